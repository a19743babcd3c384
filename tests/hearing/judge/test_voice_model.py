import hashlib
import os
import subprocess
import sys

from voicegm.bundled import MODELS
from voicegm.hearing.judge.voice_model import shipped_model


def test_the_calibration_belongs_to_these_weights_and_they_fit_the_wheel():
    weights = b"".join(file.read_bytes() for file in sorted((MODELS / "judge").glob("*.onnx")))
    assert hashlib.sha256(weights).hexdigest().startswith(shipped_model().manifest.identity)
    assert len(weights) < 25e6


def test_onnxruntime_is_told_to_report_nothing_before_it_loads():
    program = """
import numpy, os, sys
seen = []
def note(event, details):
    if event == "import" and details[0].startswith("onnxruntime"):
        seen.append(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(note)
from voicegm import RaceJudge
from voicegm.hearing.judge.voice_model import shipped_model
shipped_model().scan(numpy.ones((20, 80), 'float32'))
print(seen[0])
"""
    plain = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    done = subprocess.run([sys.executable, "-c", program], env=plain, capture_output=True)
    assert done.stdout.strip() == b"1"
