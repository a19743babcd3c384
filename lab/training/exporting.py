"""Write networks as ONNX, and the manifest that goes with them."""

import hashlib
import io
from pathlib import Path

import msgspec
import numpy as np
import onnx
import torch
from torch import Tensor, nn

from lab.training.networks import Describer, Scanner
from lab.training.weigher import OUTPUTS, Weigher
from voicegm.hearing.judge.spectrum import BANDS
from voicegm.hearing.judge.voice_model import MANIFEST, Calibration, Manifest

UNCALIBRATED = Calibration(0, 1, (), ())
DESCRIBED = ("words", "manners", "voices", "weight", "going", "onsets", "gap", "dry")
_HALF = ".16"  # ends the name of an array at half precision
_LEAST_HALVED = 5000  # numbers in an array: a smaller one is not worth its loss of precision


class _Named(nn.Module):
    """Gives some of a network's named outputs, in order."""

    def __init__(self, network: nn.Module, names: tuple[str, ...]) -> None:
        super().__init__()
        self.network, self.names = network, names

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        outputs = self.network(*inputs)
        return tuple(map(outputs.get, self.names)) if isinstance(outputs, dict) else (outputs,)


def export_listening(scanner: Scanner, describer: Describer, folder: Path) -> None:
    heard = {"levels": torch.zeros(1, 120, BANDS)}
    _export(scanner, heard, ("onsets",), folder / "scanner.onnx")
    _export(describer, heard, DESCRIBED, folder / "describer.onnx")


def export_weigher(weigher: Weigher, folder: Path) -> None:
    inputs = {
        "pairs": torch.zeros(1, 3, 4, len(weigher.usual_pairs)),
        "burst": torch.zeros(1, len(weigher.usual_burst)),
    }
    _export(weigher, inputs, OUTPUTS, folder / "weigher.onnx")


def read_weights(network: nn.Module, file: Path) -> None:
    """Gives a network the weights that it was exported with."""
    stored = {
        own.name.removeprefix("network.").removesuffix(_HALF): onnx.numpy_helper.to_array(own)
        for own in onnx.load(file).graph.initializer
    }
    network.load_state_dict({name: torch.tensor(own).float() for name, own in stored.items()})


def write_manifest(folder: Path, calibration: Calibration = UNCALIBRATED) -> None:
    weights = b"".join(file.read_bytes() for file in sorted(folder.glob("*.onnx")))
    manifest = Manifest(1, hashlib.sha256(weights).hexdigest()[:16], calibration)
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")


def _export(
    network: nn.Module, inputs: dict[str, Tensor], outputs: tuple[str, ...], file: Path
) -> None:
    """Every axis of an input may vary, but for the first and the last."""
    varying = {n: {axis: f"{n}{axis}" for axis in range(1, v.ndim - 1)} for n, v in inputs.items()}
    written = io.BytesIO()
    torch.onnx.export(
        _Named(network, outputs).eval(),
        tuple(inputs.values()),
        written,
        input_names=list(inputs),
        output_names=list(outputs),
        dynamic_axes=varying,
        opset_version=17,
        dynamo=False,
        do_constant_folding=False,  # so that the weights keep their names
    )
    model = onnx.load_from_string(written.getvalue())
    _halve(model.graph)
    file.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(model, file)


def _halve(graph: onnx.GraphProto) -> None:
    """Store the weights at half precision. They are widened again as the network loads."""
    for weights in graph.initializer:
        values, name = onnx.numpy_helper.to_array(weights), weights.name
        if values.dtype == np.float32 and values.size >= _LEAST_HALVED:
            weights.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), name + _HALF))
            cast = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, cast)
