"""A speech worker that fails as real engines do. Its voice is a file that lists what to do."""

import sys
from pathlib import Path
from threading import Event

import numpy as np
import soundfile

from voicegm.worker import messages_from


def serve(parent):
    messages = messages_from(parent)
    (plan,) = next(messages)
    for _, _, file in messages:
        step, *rest = Path(plan).read_text().split()
        Path(plan).write_text(" ".join(rest))
        match step:
            case "hang":
                Event().wait()
            case "die":
                sys.exit(1)
            case "empty":
                Path(file).touch()
            case "silent":
                soundfile.write(file, np.zeros(8_000), 8_000)
            case "speak":
                print("Saved!")
                soundfile.write(file, 0.5 * np.sin(np.arange(8_000)), 8_000, format="AIFF")
        parent.send("faulty")
