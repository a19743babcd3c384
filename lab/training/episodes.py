"""One step's worth of training data: scripts played out in one random room, with its noise."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator
from scipy import fft

from lab.simulation import noises
from lab.simulation.corpus import LEAD_IN, SPEECH_RMS, Split, faded, speech_level
from lab.simulation.room import Room
from lab.simulation.surroundings import load_noises, load_rooms
from lab.training import scripts as scripting
from lab.training.scripts import BYSTANDER, TAKES, Script, Source
from lab.training.tables import PLAYERS, Speakers, TrainingTable
from voicegm.hearing.judge import spectrum
from voicegm.hearing.judge.spectrum import STEP, STEP_FRAMES
from voicegm.sound import RATE, Samples, to_samples

RACES = 30
ROOMS = 48
SEATS = PLAYERS + 1
POSES = 3
ECHO = to_samples(0.45)  # of a room's response is used
EPISODE_STEPS = (52, 56, 60)  # several, so that the network cannot count back from the end
STRETCH_STEPS = 100
VOICE_LIKE = "baby-cry"  # a child's shout is too like it, so it is never as loud as a call


@dataclass(frozen=True)
class Episode:
    table: TrainingTable
    scripts: list[Script]  # the takes, and then the races
    levels: torch.Tensor  # (scripts, frames, bands)
    dry: torch.Tensor  # (scripts, 2, steps, bands): the first voice's mel power, and the others'
    position: int  # of the first step, for the encoder: longer bursts reach later positions


class Acoustics:
    """Rooms and noises, for clips of up to so many steps."""

    def __init__(self, folder: Path, split: Split, steps: int, rng: Generator) -> None:
        self._length = to_samples(steps * STEP)
        self._size = fft.next_fast_len(self._length + ECHO, real=True)
        self._hertz = fft.rfftfreq(self._size, 1 / RATE).astype(np.float32) + 1
        octaves = np.log2(self._hertz / 62.5)
        self._bands = np.array([np.interp(octaves, range(8), b) for b in np.eye(8)], np.float32)
        rooms = [_room(index, rng) for index in range(ROOMS if split == "train" else ROOMS // 6)]
        measured = [place for room in load_rooms(folder, split).values() for place in room]
        rooms += [_measured_room(measured, rng) for _ in range(len(rooms) // 6)]
        self._rooms = [fft.rfft(room, self._size) for room in rooms]
        recorded = dict(load_noises(folder, split))
        cries = recorded.pop(VOICE_LIKE)
        self._recorded = [clip for own in recorded.values() for clip in own]
        self._steady = [noises.room_noise(4 * RATE, 1, rng)[:, 0] for _ in range(100)]
        self._steady += [rng.standard_normal(4 * RATE, dtype=np.float32) for _ in range(10)]
        self._steady += [noises.motor(4 * RATE, rng) for _ in range(25)]
        makers = (noises.clatter, noises.ticking, noises.washing_up)
        self._busy = [make(5 * RATE, rng) for make in makers for _ in range(100)]
        makers = (noises.knock, noises.clap, noises.tick, noises.clink)
        self._events = [make(rng) * SPEECH_RMS for make in makers for _ in range(200)]
        self._events += [_loudest_moment(clip, rng) for clip in self._recorded]
        self._recorded += cries
        self._breaths = [noises.breath(rng) * SPEECH_RMS for _ in range(200)]

    def episode(self, speakers: Speakers, rng: Generator, kind: str | None = None) -> Episode:
        table = speakers.table(rng, kind)
        scripts = scripting.roll_call(table, rng)
        scripts += [scripting.race(table, speakers.sentences, rng) for _ in range(RACES)]
        heard = self._render(scripts, speakers, rng)
        for row, script in zip(heard, scripts, strict=True):
            if script.voices and not script.run_up and rng.random() < 0.07:  # a late recording
                row[: max(to_samples(script.voices[0].onset - rng.uniform(0.005, 0.15)), 0)] = 0
        steps = rng.choice(EPISODE_STEPS)
        levels = spectrum.levels(_mel_power(heard, spectrum.HOP)[:, : steps * STEP_FRAMES])
        levels += rng.normal(0, 0.07, (len(scripts), 1, 1)).astype(np.float32)
        dry = _mel_power(self._dry(scripts), to_samples(STEP))[:, :, :steps]
        position = max(int(rng.integers(-50, 30)), 0)
        return Episode(table, scripts, torch.from_numpy(levels), torch.from_numpy(dry), position)

    def stretches(self, speakers: Speakers, rng: Generator) -> tuple[list[Script], torch.Tensor]:
        """Races that start at any time, in recordings that may start and end in silence."""
        table, seconds = speakers.table(rng), self._length / RATE
        scripts = [
            scripting.race(table, speakers.sentences, rng).delayed(rng.uniform(-0.1, seconds - 0.6))
            for _ in range(RACES // 2)
        ]
        scripts += [Script([]) for _ in range(RACES // 10)]
        heard = self._render(scripts, speakers, rng)
        for row, script in zip(heard, scripts, strict=True):
            onset = min(script.onsets, default=1)
            if rng.random() < 0.6:
                lead = rng.uniform(0.005, 0.06) if rng.random() < 0.15 else rng.uniform(0, 1)
                row[: max(to_samples(onset - lead), to_samples(0.16) * (onset > 0.17), 0)] = 0
            if rng.random() < 0.3:
                row[to_samples(max(onset, 0) + rng.uniform(0.5, 1.5)) :] = 0
        levels = spectrum.levels(_mel_power(heard, spectrum.HOP))
        # In a long recording, something louder may lie out of sight.
        fainter = rng.exponential(0.2, (len(scripts), 1, 1)).astype(np.float32) - 0.1
        fainter = np.where(levels > spectrum.SILENT_LEVEL, levels - fainter, levels)
        return scripts, torch.from_numpy(np.maximum(fainter, spectrum.SILENT_LEVEL))

    def _render(self, scripts: list[Script], speakers: Speakers, rng: Generator) -> Samples:
        """What is heard, as (scripts, samples)."""
        for script in scripts:
            self._disturb(script, speakers, rng)
        sources = [(n, s) for n, script in enumerate(scripts) for s in script.sources()]
        owners = np.array([index for index, _ in sources], int)
        placed = np.zeros((len(sources), self._size), np.float32)
        for row, (_, source) in zip(placed, sources, strict=True):
            self._place(source, row)
        sounds = fft.rfft(placed) * self._equalisers(len(sources), 3.5, rng)
        if rng.random() < 0.92:
            room, seats = self._rooms[rng.integers(len(self._rooms))], rng.permutation(SEATS)
            poses = np.where(owners < TAKES, 0, rng.integers(1, POSES, len(sources)))
            poses = (poses + rng.integers(POSES)) % POSES
            sounds *= room[seats[[source.seat for _, source in sources]], poses]
        mixed = fft.rfft(self._noise(len(scripts), rng), self._size)
        mixed *= self._equalisers(1, 6, rng)
        for owner, sound in zip(owners, sounds, strict=True):
            mixed[owner] += sound
        heard = fft.irfft(mixed * self._microphone(rng), self._size)[:, : self._length]
        clipping = 0.6 if rng.random() < 0.12 else 0.02
        for row in heard:
            if rng.random() < clipping:
                limit = np.abs(row).max() * rng.uniform(0.15, 0.7)
                row.clip(-limit, limit, out=row)
        return heard

    def _place(self, source: Source, track: Samples) -> None:
        start = to_samples(source.onset - LEAD_IN)
        part = source.clip[max(-start, 0) : max(self._length - start, 0)]
        track[max(start, 0) :][: len(part)] += part * 10 ** (source.gain_db / 20)

    def _dry(self, scripts: list[Script]) -> Samples:
        """The first voice alone and the others alone, as (scripts, 2, samples)."""
        dry = np.zeros((len(scripts), 2, self._length), np.float32)
        for tracks, script in zip(dry, scripts, strict=True):
            for source in script.sources():
                if source.label is not None:
                    self._place(source, tracks[int(source.seat != script.voices[0].seat)])
        return dry

    def _disturb(self, script: Script, speakers: Speakers, rng: Generator) -> None:
        """Add knocks, barks and breaths, mostly just before the call, and faint talk."""
        onset = script.voices[0].onset if script.voices else rng.uniform(0.2, 0.6)
        for _ in range(rng.poisson(0.16) if script.voices else rng.integers(3)):
            clip, gain_db = self._events[rng.integers(len(self._events))], rng.uniform(-15, 8)
            when = onset - (rng.uniform(0.03, 0.4) if rng.random() < 0.7 else rng.uniform(-0.8, 0))
            if rng.random() < 0.22:
                clip, gain_db = (
                    self._breaths[rng.integers(len(self._breaths))],
                    rng.uniform(-24, -8),
                )
                when = onset - len(clip) / RATE - rng.uniform(0, 0.15)
            script.others.append(Source(clip, rng.integers(SEATS), when, gain_db))
        if script.voices and rng.random() < 0.07:
            talk = speakers.sentences[rng.integers(len(speakers.sentences))]
            gain_db = script.voices[0].gain_db + rng.uniform(-32, -15)
            script.others.append(Source(talk, BYSTANDER, -rng.uniform(0, 1.5), gain_db))

    def _noise(self, count: int, rng: Generator) -> Samples:
        """A steady noise, and at some tables a busy one too, which may start after the takes."""
        steady_db = rng.choice(
            [rng.uniform(20, 31), rng.uniform(8, 20), rng.uniform(31, 65)], p=[0.68, 0.1, 0.22]
        )
        rows = self._cuts(self._steady, np.full(count, steady_db), rng)
        if rng.random() < 0.55:
            below_db = np.full(count, rng.uniform(7, 21))
            below_db[:TAKES] += 30 * (count > TAKES and rng.random() < 0.35)
            rows += self._cuts(self._recorded if rng.random() < 0.55 else self._busy, below_db, rng)
        return rows

    def _cuts(self, clips: list[Samples], below_db: np.ndarray, rng: Generator) -> Samples:
        """A row of noise for each level, from a few clips played at one random speed."""
        usual, speed = rng.integers(len(clips), size=3), 2 ** rng.uniform(-0.5, 0.3)
        moments = np.arange(self._length) * speed
        whole, part = moments.astype(int), (moments % 1).astype(np.float32)
        rows = np.empty((len(below_db), self._length), np.float32)
        for row, level in zip(rows, below_db + rng.normal(0, 2, len(rows)), strict=True):
            clip = clips[rng.choice(usual)]
            cut = np.resize(np.roll(clip, rng.integers(len(clip))), whole[-1] + 2)
            row[:] = cut[whole] + part * np.diff(cut)[whole]
            row *= SPEECH_RMS * 10 ** (-level / 20) / (max(row.std(), 0.3 * clip.std()) + 1e-9)
        return rows

    def _equalisers(self, count: int, most_db: float, rng: Generator) -> Samples:
        decibels = rng.uniform(-most_db, most_db, (count, 8))
        return np.exp((decibels * np.log(10) / 20).astype(np.float32) @ self._bands)

    def _microphone(self, rng: Generator) -> Samples:
        low = rng.uniform(100, 350) if rng.random() < 0.25 else 40
        high = rng.uniform(3400, 7500) if rng.random() < 0.15 else 12_000
        edges = (1 + (low / self._hertz) ** 4) * (1 + (self._hertz / high) ** 20)
        return self._equalisers(1, 4, rng) / np.sqrt(edges)


def _room(index: int, rng: Generator) -> Samples:
    """The responses of a random room, as (SEATS, POSES, ECHO)."""
    size, close = rng.uniform([3.4, 3.2, 2.3], [7, 5.5, 3.2]), rng.random() < 0.06
    layout, reflections = "close" if close else "mono", rng.choice([10, 17, 24, 32])
    room = Room(SEATS, layout, rng.uniform(0.18, 0.75), 10_000 + index, size, reflections)
    responses = [
        [room.response(seat, pose)[:, seat * close] for pose in range(POSES)]
        for seat in range(SEATS)
    ]
    return np.array([[_cut(response) for response in own] for own in responses])


def _measured_room(places: list[Samples], rng: Generator) -> Samples:
    """The same, where a place's two microphones stand for two poses."""
    return np.array(
        [
            [_cut(places[place] @ np.float32([share, 1 - share])) for share in (0, 1, 0.8)]
            for place in rng.integers(len(places), size=SEATS)
        ]
    )


def _cut(response: Samples) -> Samples:
    return np.pad(response, (0, ECHO))[:ECHO]


def _loudest_moment(clip: Samples, rng: Generator) -> Samples:
    start = max(int(np.abs(clip).argmax()) - to_samples(0.1), 0)
    moment = faded(clip[start:][: to_samples(rng.uniform(0.2, 0.5))])
    return moment * (SPEECH_RMS / speech_level(moment))


def _mel_power(sound: Samples, hop: int) -> Samples:
    """The judge's spectrogram, for (..., samples) at once. SciPy's transform is the quickest."""
    length = sound.shape[-1]
    rows = np.pad(sound.reshape(-1, length), ((0, 0), (spectrum.WINDOW // 2,) * 2))
    frames = sliding_window_view(rows, spectrum.WINDOW, axis=1)[:, :length:hop]
    power = np.zeros((*frames.shape[:2], spectrum.BANDS), np.float32)
    for index in np.flatnonzero(rows.any(axis=1)):
        power[index] = spectrum.mel_power(fft.rfft(frames[index] * spectrum.TAPER))
    return power.reshape(*sound.shape[:-1], -1, spectrum.BANDS)
