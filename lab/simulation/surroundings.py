"""Recorded noises and measured rooms, split as the speakers are."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

from lab.simulation.corpus import Split, frame_powers, prepare, read, recordings, speech_level
from voicegm.sound import RATE, Samples

# A file of `sounds/` starts with its fold, and no source recording is in two folds.
FOLDS = {"train": "123", "tune": "4", "report": "5"}
ROOMS = {"train": ("booth", "office"), "tune": ("lecture",), "report": ("meeting", "surrey")}
MACHINE = "machine"  # the kind of what is in `noise/`, which is never reported on
_RISE = 8  # taps that are kept before the first arrival
_ARRIVAL = 0.3  # of the greatest tap: in a far seat an echo can be louder than the direct sound
_LEVELLING_CLIPS = 40


@cache
def load_noises(folder: Path, split: Split) -> dict[str, list[Samples]]:
    """(samples,) clips by kind, without the digital silence that some were filled up with."""
    noises = defaultdict(list)
    for path in recordings(folder / "sounds", f"*/[{FOLDS[split]}]-*"):
        clip = read(path)
        sounding = np.flatnonzero(frame_powers(clip) > 1e-9)
        noises[path.parent.name].append(clip[: (sounding[-1] + 1) * RATE // 200])
    for path in recordings(folder / "noise", "*") if split != "report" else ():
        early, late = np.array_split(read(path), 2)
        noises[MACHINE] += np.array_split(early if split == "train" else late, 8)
    return dict(noises)


@cache
def load_rooms(folder: Path, split: Split) -> dict[str, list[Samples]]:
    """Each room's (taps, 2) responses, with the first arrival at 0. Speech keeps its level."""
    rooms = {name: recordings(folder / "rooms" / name, "*") for name in ROOMS[split]}
    words = recordings(folder / "words", "*/*/*")
    clips = [prepare(read(path)) for path in words[:: len(words) // _LEVELLING_CLIPS + 1]]
    speech = np.concatenate([np.pad(clip, (0, RATE // 2)) for clip in clips])
    return {
        name: [_response(path, speech) for path in paths] for name, paths in rooms.items() if paths
    }


def _response(path: Path, speech: Samples) -> Samples:
    """Levelled by real speech, since a dummy head has most of its energy at higher frequencies."""
    response, _ = soundfile.read(path, dtype="float32", always_2d=True)
    size = np.abs(response).max(axis=1)
    response = response[max(int(np.argmax(size > _ARRIVAL * size.max())) - _RISE, 0) :]
    heard = signal.oaconvolve(speech[:, None], response, axes=0)
    return response * (speech_level(speech) / max(map(speech_level, heard.T)))
