"""Running a network that is stored as ONNX."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def onnx_runtime() -> Any:
    """The only way to import it. Left alone, it reports its use over the internet."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reads this as it loads
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


class Network:
    """It runs on one thread, so that its results never depend on how the work was shared out."""

    def __init__(self, file: Path) -> None:
        onnxruntime = onnx_runtime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3  # errors alone
        self._session = onnxruntime.InferenceSession(
            file.read_bytes(), options, providers=["CPUExecutionProvider"]
        )
        self._outputs = [output.name for output in self._session.get_outputs()]

    def __call__(self, **inputs: NDArray[Any]) -> dict[str, Floats]:
        arrays = {name: np.asarray(value, np.float32) for name, value in inputs.items()}
        return dict(zip(self._outputs, self._session.run(None, arrays), strict=True))
