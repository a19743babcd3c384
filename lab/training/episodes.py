"""One step's worth of training data: a roll call and some races, in one random room."""

from dataclasses import dataclass, field, replace

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator
from scipy import fft

from lab.simulation import noises
from lab.simulation.corpus import LEAD_IN, SPEECH_RMS
from lab.simulation.room import Room
from lab.training.casts import PHRASES, PLAYERS, SPARE_PHRASES, Cast, Troupe
from voicegm.hearing.judge import spectrum
from voicegm.hearing.judge.network import STEP, STEP_FRAMES
from voicegm.sound import RATE, Samples, to_samples

LENGTH = to_samples(1.28)
FFT_SIZE = 27_648  # holds LENGTH and 0.45 s of reverberation
RACES = 28
TAKES = PLAYERS * PHRASES
NO_TAKE = TAKES  # the label of a voice that says none of the phrases
ROOMS = 110
SEATS = 5  # the last is for whatever is no player
POSES = 4
_OCTAVES = np.log2(np.maximum(np.fft.rfftfreq(FFT_SIZE, 1 / RATE), 1) / 62.5)
_BAND_SHAPES = np.array([np.interp(_OCTAVES, range(8), band) for band in np.eye(8)], np.float32)


@dataclass(frozen=True)
class Source:
    clip: Samples
    seat: int
    onset: float
    gain_db: float
    label: int | None = None  # None: not a voice


@dataclass
class Script:
    voices: list[Source]  # earliest first
    others: list[Source] = field(default_factory=list)
    shouted: bool = False
    anywhere: bool = False  # the call is looked for all through the first voice's speech
    run_up: Source | None = None  # what the first voice says in the same breath before it

    def sources(self) -> list[Source]:
        return self.voices + self.others + ([self.run_up] if self.run_up else [])

    def delayed(self, seconds: float) -> "Script":
        voices = [replace(voice, onset=voice.onset + seconds) for voice in self.voices]
        run_up = self.run_up and replace(self.run_up, onset=self.run_up.onset + seconds)
        return replace(self, voices=voices, run_up=run_up)


@dataclass(frozen=True)
class Episode:
    scripts: list[Script]  # the takes, by player and then phrase, and then the races
    shared: bool
    levels: torch.Tensor  # (scripts, frames, bands)
    dry: torch.Tensor  # (scripts, 2, steps, bands): the first voice's mel power, and the others'


class Stage:
    """Rooms and noises. Preparing it takes a minute or two."""

    def __init__(self, recorded: list[Samples], rng: Generator) -> None:
        self.rooms = [_room(index, rng) for index in range(ROOMS)]
        self.noises = [noises.room_noise(4 * RATE, 1, rng)[:, 0] for _ in range(150)]
        self.noises += [rng.standard_normal(4 * RATE, dtype=np.float32) for _ in range(15)]
        self.noises += [_hum(rng) for _ in range(25)]
        self.noises += 50 * recorded
        makers = (noises.knock, noises.clap, noises.tick, noises.breath)
        self.events = [[make(rng) * SPEECH_RMS for _ in range(300)] for make in makers]

    def episode(self, troupe: Troupe, rng: Generator) -> Episode:
        cast = troupe.cast(rng)
        scripts = [
            Script([_voice(cast, *divmod(take, PHRASES), 0, rng.uniform(0.08, 0.24), 0, False)])
            for take in range(TAKES)
        ]
        scripts += [_race(cast, troupe, rng) for _ in range(RACES)]
        for script in scripts:
            self._disturb(script, troupe, rng)
        heard, dry = self._render(scripts, rng)
        levels = spectrum.levels(_mel_power(heard, spectrum.HOP))
        levels += rng.normal(0, 0.1, (len(scripts), 1, 1)).astype(np.float32)
        steps = rng.choice([54, 58, 64])  # so that the network cannot count back from the end
        levels = torch.from_numpy(levels[:, : steps * STEP_FRAMES])
        dry = torch.from_numpy(_mel_power(dry, to_samples(STEP))[:, :, :steps])
        return Episode(scripts, cast.shared, levels, dry)

    def stretches(self, troupe: Troupe, rng: Generator) -> tuple[list[Script], torch.Tensor]:
        """Races that start at any time, some between digital silences, and their levels."""
        cast = troupe.cast(rng)
        scripts = [_race(cast, troupe, rng).delayed(rng.uniform(-0.35, 1)) for _ in range(RACES)]
        for script in scripts:
            self._disturb(script, troupe, rng)
        heard, _ = self._render(scripts, rng)
        for row, script in zip(heard, scripts, strict=True):
            first = script.run_up or next(iter(script.voices), None)
            if rng.random() < 0.3:
                row[: rng.integers(max(to_samples(first.onset if first else 1), 1))] = 0
            if first is None and rng.random() < 0.3:
                row[rng.integers(LENGTH // 3, LENGTH) :] = 0
        levels = spectrum.levels(_mel_power(heard, spectrum.HOP))
        # In a long recording, something louder may lie out of sight.
        fainter = rng.exponential(0.2, (RACES, 1, 1)).astype(np.float32) - 0.1
        return scripts, torch.from_numpy(np.maximum(levels - fainter, spectrum.SILENT_LEVEL))

    def _disturb(self, script: Script, troupe: Troupe, rng: Generator) -> None:
        """Add knocks, claps and breaths, mostly just before the call, and faint talk."""
        onset = script.voices[0].onset if script.voices else rng.uniform(0.2, 0.6)
        for _ in range(rng.poisson(0.25) if script.voices else rng.integers(4)):
            kind = rng.integers(len(self.events))
            clip = self.events[kind][rng.integers(len(self.events[kind]))]
            when = onset - rng.uniform(0.03, 0.35) if rng.random() < 0.7 else rng.uniform(0, 1)
            gain_db = rng.uniform(-15, 10)
            if kind == len(self.events) - 1:
                when = onset - len(clip) / RATE - rng.uniform(0, 0.15)
                gain_db = rng.uniform(-24, -8)
            script.others.append(Source(clip, rng.integers(SEATS), when, gain_db))
        if script.voices and rng.random() < 0.1:
            talk = troupe.sentences[rng.integers(len(troupe.sentences))]
            gain_db = script.voices[0].gain_db + rng.uniform(-32, -15)
            script.others.append(Source(talk, SEATS - 1, -rng.uniform(0, 1.5), gain_db))

    def _render(self, scripts: list[Script], rng: Generator) -> tuple[Samples, Samples]:
        """What is heard, (scripts, LENGTH), and the dry voices, (scripts, 2, LENGTH)."""
        sources = [(n, s) for n, script in enumerate(scripts) for s in script.sources()]
        placed = np.zeros((len(sources), FFT_SIZE), np.float32)
        dry = np.zeros((len(scripts), 2, LENGTH), np.float32)
        for row, (index, source) in zip(placed, sources, strict=True):
            start = to_samples(source.onset - LEAD_IN)
            part = source.clip[max(-start, 0) : max(LENGTH - start, 0)]
            row[max(start, 0) :][: len(part)] = part * 10 ** (source.gain_db / 20)
            if source.label is not None:
                dry[index, int(source.seat != scripts[index].voices[0].seat)] += row[:LENGTH]
        owners = np.array([index for index, _ in sources])
        sounds = fft.rfft(placed) * _equalisers(len(sources), 3.5, rng)
        if rng.random() < 0.93:
            room, seats = self.rooms[rng.integers(len(self.rooms))], rng.permutation(SEATS)
            poses = np.where(owners < TAKES, 0, rng.integers(1, POSES, len(sources)))
            poses = (poses + rng.integers(POSES)) % POSES
            sounds *= room[seats[[source.seat for _, source in sources]], poses]
        mixed = fft.rfft(self._noise(len(scripts), rng), FFT_SIZE) * _equalisers(1, 8, rng)
        for owner, sound in zip(owners, sounds, strict=True):
            mixed[owner] += sound
        heard = fft.irfft(mixed * _microphone(rng))[:, :LENGTH]
        for row, script in zip(heard, scripts, strict=True):
            if rng.random() < (0.4 if script.shouted else 0.02):
                limit = np.abs(row).max() * rng.uniform(0.2, 0.8)
                row.clip(-limit, limit, out=row)
            if (
                script.voices and not script.run_up and rng.random() < 0.07
            ):  # the recording starts late
                row[: max(to_samples(script.voices[0].onset - rng.uniform(0.005, 0.15)), 0)] = 0
        return heard, dry

    def _noise(self, count: int, rng: Generator) -> Samples:
        usual_db = rng.choice(
            [rng.uniform(19, 31), rng.uniform(7, 19), rng.uniform(31, 65)], p=[0.62, 0.24, 0.14]
        )
        usual = rng.integers(len(self.noises), size=3)
        rows = np.empty((count, LENGTH), np.float32)
        for row in rows:
            noise = self.noises[usual[rng.integers(3)]]
            row[:] = noise[rng.integers(len(noise) - LENGTH) :][:LENGTH]
            below_db = usual_db + rng.normal(0, 2) if rng.random() < 0.88 else rng.uniform(8, 40)
            row *= SPEECH_RMS * 10 ** (-below_db / 20) / (row.std() + 1e-9)
        return rows


def _voice(
    cast: Cast, player: int, phrase: int, take: int, onset: float, gain_db: float, shouted: bool
) -> Source:
    label = player * PHRASES + phrase if phrase < PHRASES else NO_TAKE
    return Source(cast.says[player][phrase](take, shouted), player, onset, gain_db, label)


def _race(cast: Cast, troupe: Troupe, rng: Generator) -> Script:
    players, shouted = rng.permutation(PLAYERS), rng.random() < 0.13
    onset, gain_db = rng.uniform(0.06, 0.3), rng.uniform(-3, 3)

    def voice(player: int, phrase: int, onset: float, gain_db: float) -> Source:
        return _voice(cast, player, phrase, rng.integers(1, 100), onset, gain_db, shouted)

    def any_phrase(spare_chance: float) -> int:
        spare = rng.random() < spare_chance
        return PHRASES + rng.integers(SPARE_PHRASES) if spare else rng.integers(PHRASES)

    kind = rng.random()
    if kind < 0.025:
        return Script([])
    if kind < 0.14:  # other talk, and perhaps a call in it or straight after it
        if kind < 0.06:
            talk = troupe.sentences[rng.integers(len(troupe.sentences))]
            first = Source(talk, SEATS - 1, onset, gain_db, NO_TAKE)
        else:
            first = voice(players[0], any_phrase(1), onset, gain_db)
        if kind < 0.08 and rng.random() < 0.6:
            return Script([first], anywhere=rng.random() < 0.5)
        start = rng.uniform(0.2, 0.6)
        if kind > 0.105:
            gap = len(first.clip) / RATE + rng.uniform(-0.15, 0.15)
            call = voice(players[0], any_phrase(0.3), start, gain_db + rng.uniform(-3, 5))
            return Script([call], anywhere=True, run_up=replace(first, onset=start - gap))
        call = voice(players[1], any_phrase(0.25), start, rng.uniform(-4, 5))
        return Script([replace(first, onset=start - rng.uniform(0.1, 0.8)), call])
    phrase = any_phrase(0.07)
    later = rng.choice(3, p=[0.3, 0.57, 0.13])
    if later and rng.random() < 0.3:
        gain_db = rng.uniform(-12, -4)
    voices = [voice(players[0], phrase, onset, gain_db)]
    for player in players[1 : 1 + later]:
        gaps = [(0, 0.025), (0.025, 0.08), (0.08, 0.3), (0.3, 0.55)]
        gap = rng.uniform(*gaps[rng.choice(4, p=[0.17, 0.08, 0.67, 0.08])])
        said = phrase if rng.random() < 0.4 else any_phrase(0.04)
        voices.append(voice(player, said, onset + gap, rng.uniform(-4, 3)))
    return Script(sorted(voices, key=lambda source: source.onset), shouted=shouted)


def _room(index: int, rng: Generator) -> Samples:
    """The frequency responses of a random room, as (SEATS, POSES, bins)."""
    size = rng.uniform([3.4, 3.2, 2.3], [7, 5.5, 3.2])
    close = rng.random() < 0.12
    reflections = rng.choice([10, 17, 30, 40])
    room = Room(
        SEATS,
        "close" if close else "mono",
        rng.uniform(0.18, 0.75),
        10_000 + index,
        size,
        reflections,
    )
    responses = [
        [
            np.fft.rfft(room.response(seat, pose)[: FFT_SIZE - LENGTH, seat * close], FFT_SIZE)
            for pose in range(POSES)
        ]
        for seat in range(SEATS)
    ]
    return np.array(responses, np.complex64)


def _hum(rng: Generator) -> Samples:
    """A motor: wavering harmonics over noise that swells and fades."""
    time = np.arange(4 * RATE) / RATE
    phase = 2 * np.pi * 50 * 2 ** rng.uniform(0, 3.5) * (time + 0.001 * np.sin(5 * time))
    tones = rng.random(8) ** 3 @ np.sin(np.arange(1, 9)[:, None] * phase)
    swell = 1 + rng.uniform(0, 0.7) * np.sin(2 * np.pi * rng.uniform(0.5, 8) * time)
    hiss = noises.room_noise(len(time), 1, rng)[:, 0] * swell
    return (tones * rng.uniform(0, 2) + hiss).astype(np.float32)


def _equalisers(count: int, most_db: float, rng: Generator) -> Samples:
    decibels = rng.uniform(-most_db, most_db, (count, 8))
    return np.exp((decibels * np.log(10) / 20).astype(np.float32) @ _BAND_SHAPES)


def _microphone(rng: Generator) -> Samples:
    hertz = fft.rfftfreq(FFT_SIZE, 1 / RATE).astype(np.float32) + 1
    low = rng.uniform(100, 350) if rng.random() < 0.25 else 40
    high = rng.uniform(3400, 7500) if rng.random() < 0.15 else 12_000
    return _equalisers(1, 4, rng) / np.sqrt((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 20))


def _mel_power(sound: Samples, hop: int) -> Samples:
    """The judge's spectrogram, for (..., LENGTH) at once. SciPy's transform is the quickest."""
    rows = np.pad(sound.reshape(-1, LENGTH), ((0, 0), (spectrum.WINDOW // 2,) * 2))
    frames = sliding_window_view(rows, spectrum.WINDOW, axis=1)[:, :LENGTH:hop]
    power = np.zeros((*frames.shape[:2], spectrum.BANDS), np.float32)
    for index in np.flatnonzero(rows.any(axis=1)):
        power[index] = spectrum.mel_power(fft.rfft(frames[index] * spectrum.TAPER))
    return power.reshape(*sound.shape[:-1], -1, spectrum.BANDS)
