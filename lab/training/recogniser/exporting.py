"""Writes the network as ONNX, with its matrices in four bits."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from lab.training.recogniser.network import PhoneNetwork
from lab.training.recogniser.rounding import BLOCK, LOWEST, linears_of
from voicegm.hearing.recognisers.builtin.spectrogram import BANDS

_RUNTIME = "com.microsoft"  # ONNX Runtime's own operators
_EIGHT_BIT_SUMS = 4  # its name for rounding the input too, which is much quicker
_LEAST_HALVED, _LEAST_IN_BYTES = 1000, 500_000  # numbers in an array


def export(network: PhoneNetwork, file: Path) -> None:
    """Every layer must have been rounded."""
    written = io.BytesIO()
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 120, BANDS),),
        written,
        input_names=["levels"],
        output_names=["chances", "layer"],
        dynamic_axes={"levels": {1: "frames"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(written.getvalue())
    for linear in linears_of(network.layers):
        _pack(model.graph, linear)
    for weights in list(model.graph.initializer):
        _shrink(model.graph, weights)
    model.opset_import.append(helper.make_opsetid(_RUNTIME, 1))
    onnx.save(model, file)


def _pack(graph: onnx.GraphProto, linear: nn.Linear) -> None:
    weights, scales = linear.weight.detach().numpy(), linear.scales.numpy()
    plain = next(one for one in graph.initializer if one.raw_data == weights.T.tobytes())
    product = next(node for node in graph.node if plain.name in node.input)
    steps = np.rint(weights.reshape(*scales.shape, BLOCK) / scales[..., None]) - LOWEST
    pairs = (steps[..., ::2] + 16 * steps[..., 1::2]).astype(np.uint8)
    plain.CopyFrom(numpy_helper.from_array(pairs, plain.name))
    graph.initializer.append(numpy_helper.from_array(scales.ravel(), f"{plain.name}.scales"))
    packed = helper.make_node(
        "MatMulNBits",
        [*product.input, f"{plain.name}.scales"],
        product.output,
        domain=_RUNTIME,
        K=linear.in_features,
        N=linear.out_features,
        bits=4,
        block_size=BLOCK,
        accuracy_level=_EIGHT_BIT_SUMS,
    )
    product.CopyFrom(packed)


def _shrink(graph: onnx.GraphProto, weights: onnx.TensorProto) -> None:
    """Stores an array in 16 bits, or a large one in 8. It is widened as the network loads."""
    values, name = numpy_helper.to_array(weights), weights.name
    if values.dtype != np.float32 or values.size < _LEAST_HALVED:
        return
    small, wide = values.astype(np.float16), name
    if values.size >= _LEAST_IN_BYTES:
        scales, wide = np.abs(values).max(axis=(1, 2), keepdims=True) / 127, f"{name}.steps"
        small = np.rint(values / scales).astype(np.int8)
        graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
        graph.node.insert(0, helper.make_node("Mul", [wide, f"{name}.scales"], [name]))
    weights.CopyFrom(numpy_helper.from_array(small, f"{name}.small"))
    graph.node.insert(
        0, helper.make_node("Cast", [weights.name], [wide], to=onnx.TensorProto.FLOAT)
    )
