"""Finding the takes in one recording of a roll call."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from voicegm.hearing.ear import Ear
from voicegm.hearing.judge.bursts import LEAST_ONSET, Recording
from voicegm.hearing.judge.voice_model import shipped_model
from voicegm.sound import RATE, Samples, mixed_down, to_samples

_SETTLING = to_samples(0.5)  # of the room alone, which the ear hears first and last
_FRAME = to_samples(0.01)
_HELD = 8  # frames: a vowel lasts this long, and a knock does not
_DISTANT = 10 ** (-22 / 10)  # of the usual take's power: talk in another room
_BRIEF = to_samples(0.25)  # a sound this short that is also soft may be a cough or a cup
_SOFT = 10 ** (-4 / 10)
_WORD_GAP = to_samples(0.25)  # a shorter silence is always inside a phrase
_LONGEST_WORD_GAP = to_samples(0.7)
_CLEARLY_SHORTER = 0.6  # a silence inside a phrase, against the shortest between takes
_LEAD_IN, _TAIL = to_samples(0.45), to_samples(0.25)  # in noise, a soft start is found late


@dataclass(frozen=True)
class Stretch:
    """Of speech, in samples from the start of the recording."""

    start: int
    end: int
    first: int  # with the quiet around it, up to any other sound
    stop: int

    def of(self, recording: Samples) -> Samples:
        return recording[self.first : self.stop]


def find_takes(recording: Samples, wanted: int) -> list[Stretch]:
    """In (samples, channels). `wanted` settles only what is in doubt."""
    mono = mixed_down(recording)[:, None]
    powers = {s: _held_power(s.of(mono)) for s in _sounds(mono) if _is_voice(s.of(mono))}
    usual = np.median(list(powers.values()) or [0])
    near = [voice for voice, power in powers.items() if power >= _DISTANT * usual]
    sure = [v for v in near if v.end - v.start >= _BRIEF or powers[v] >= _SOFT * usual]
    readings = [_joined(voices, _longest_pause(voices, wanted)) for voices in (sure, near)]
    return next((takes for takes in readings if len(takes) == wanted), readings[0])


def _sounds(mono: Samples) -> list[Stretch]:
    """Whatever stands out of the room's noise."""
    room = _quietest(mono)
    ear, padded = Ear(channels=1), np.concatenate([room, mono, room])
    utterances = ear.feed(padded, np.zeros(len(padded), np.float32))
    spans = [(max(u.start - len(room), 0), u.end - len(room)) for u in utterances]
    spans = [(start, min(end, len(mono))) for start, end in spans if end > 0 and start < len(mono)]
    ends, nexts = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(mono)]
    return [
        Stretch(start, end, max(start - _LEAD_IN, ends[n]), min(end + _TAIL, nexts[n + 1]))
        for n, (start, end) in enumerate(spans)
    ]


def _quietest(mono: Samples) -> Samples:
    pieces = np.array_split(mono, max(len(mono) // _SETTLING, 1))
    sounding = [piece for piece in pieces if np.count_nonzero(piece) > len(piece) // 2]
    return min(sounding or pieces, key=lambda piece: float(piece.var()))


def _is_voice(sound: Samples) -> bool:
    return Recording.of(sound, shipped_model()).voice_chance >= LEAST_ONSET


def _held_power(sound: Samples) -> float:
    powers = np.square(sound[: len(sound) // _FRAME * _FRAME]).reshape(-1, _FRAME).mean(axis=1)
    return float(np.sort(np.pad(powers, (_HELD, 0)))[-_HELD])


def _longest_pause(voices: Sequence[Stretch], wanted: int) -> int:
    """People pause inside "I know". That is believed only where the count and the gaps agree."""
    gaps = sorted(later.start - earlier.end for earlier, later in pairwise(voices))
    spare = len(voices) - wanted
    if spare <= 0:
        return _WORD_GAP if spare else 0
    inside, between = gaps[spare - 1], min(gaps[spare:], default=10 * RATE)
    return inside if inside <= min(_LONGEST_WORD_GAP, _CLEARLY_SHORTER * between) else _WORD_GAP


def _joined(voices: Sequence[Stretch], longest_pause: int) -> list[Stretch]:
    takes: list[Stretch] = []
    for voice in voices:
        if takes and voice.start - takes[-1].end <= longest_pause:
            takes[-1] = Stretch(takes[-1].start, voice.end, takes[-1].first, voice.stop)
        else:
            takes.append(voice)
    return takes
