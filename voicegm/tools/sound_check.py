"""Playing a sentence, and listening to what comes back."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from voicegm.devices.portaudio import Device
from voicegm.devices.sound_card import SoundCard
from voicegm.hearing.ear import Ear
from voicegm.hearing.echo.delay import correlate
from voicegm.hearing.health import Health
from voicegm.sound import RATE, Clip, Samples, silence, to_samples, to_seconds
from voicegm.speaking.tones import CHIME
from voicegm.table.problem import Problem
from voicegm.tools.findings import Finding, fault, note, ok

_BEFORE = to_samples(0.5)  # a stream may start with a click or a gap
_ANSWER = to_samples(3)  # for the user's few words
_LONGEST_DELAY = to_samples(1)  # on top of the stream's own latency
_FOUND = 8.0  # standard deviations over chance, at which the played sound is in the input
_FIRST_LOOK = 30  # seconds, by which a game has judged its microphone
_HISS = (4.0, 0.05)  # seconds and level of what is played when there is no voice


@dataclass(frozen=True)
class Trial:
    heard: Samples  # (samples, channels)
    played: Samples  # (samples,)
    latency: int  # samples, as the sound card estimates it
    overflows: int
    is_filtered: bool = False


def try_sound(microphone: str | None, speaker: str | None, sentence: Samples | None) -> Trial:
    if sentence is None:
        seconds, level = _HISS
        sentence = level * np.random.default_rng(0).standard_normal(to_samples(seconds), np.float32)
    sound = np.concatenate([sentence, silence(0.3), CHIME], dtype=np.float32)
    with closing(SoundCard(microphone, speaker, None)) as card:
        card.read(_BEFORE)
        overflows = card.overflows
        card.play(Clip(sound))
        heard, played = card.read(len(sound) + _ANSWER)
        return Trial(heard, played, card.latency, card.overflows - overflows, card.is_filtered)


def assess(trial: Trial, microphone: Device, speaker: Device) -> Iterator[Finding]:
    if cause := _microphone_fault(trial.heard):
        yield fault("microphone", Problem(cause))
    elif microphone.rate < RATE:
        yield note("microphone", "doctor_low_rate", name=microphone.name, rate=microphone.rate)
    else:
        yield ok("microphone", "doctor_microphone", name=microphone.name, rate=microphone.rate)
    if trial.is_filtered:
        yield note("microphone", "microphone_filtered")
    if trial.overflows:
        yield note("microphone", "doctor_overflow")
    yield ok("speaker", "doctor_speaker", name=speaker.name)
    if trial.heard.any():
        yield _echo(trial)


def _microphone_fault(heard: Samples) -> str | None:
    """What a game would say, had it heard this and then nothing until it made up its mind."""
    health = Health()
    health.feed(heard)
    health.feed(silence(_FIRST_LOOK)[:, None])
    return health.fault and f"microphone_{health.fault}"


def _echo(trial: Trial) -> Finding:
    loudest = trial.heard[:, np.argmax(trial.heard.std(axis=0))]
    scores = correlate(loudest, np.pad(trial.played, (trial.latency + _LONGEST_DELAY, 0))).scores()
    if scores.max() < _FOUND:
        return note("echo", "doctor_no_echo")
    milliseconds = round(1000 * to_seconds(int(np.argmax(scores))))
    ear = Ear(trial.heard.shape[1], trial.latency)
    ear.feed(trial.heard, trial.played)
    if ear.hears_through_own_voice:
        return ok("echo", "doctor_echo_clear", milliseconds=milliseconds)
    return note("echo", "doctor_echo_masks", milliseconds=milliseconds)
