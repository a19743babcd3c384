"""Sounds that are no call. Each is (samples,) with an RMS of 1 while it sounds."""

import numpy as np
from numpy.random import Generator
from scipy import fft

from voicegm.sound import RATE, Samples, to_samples

BUMPS_A_SECOND = 1.5
BUMP_DB = (0, 14)  # how far a tick or a bump stands above the steady noise


def room_noise(length: int, channels: int, rng: Generator) -> Samples:
    """Coloured noise with ticks and bumps, as (length, channels)."""
    size = fft.next_fast_len(length, real=True)
    hertz = fft.rfftfreq(size, 1 / RATE)
    colour = np.maximum(hertz, 100) ** -rng.uniform(0.25, 0.9) * (hertz > 40)
    white = rng.standard_normal((channels, size), dtype=np.float32)
    noise = _unit(fft.irfft(fft.rfft(white) * colour.astype(np.float32), size)[:, :length].T)
    for _ in range(rng.poisson(BUMPS_A_SECOND * length / RATE)):
        start = rng.integers(length)
        bump = (tick if rng.random() < 0.6 else knock)(rng)[: length - start]
        noise[start : start + len(bump)] += bump[:, None] * 10 ** (rng.uniform(*BUMP_DB) / 20)
    return _unit(noise)


def tick(rng: Generator) -> Samples:
    return _decay(_band(0.04, rng.uniform(800, 6000), rng.uniform(0.3, 2), rng), 0.004, rng)


def clap(rng: Generator) -> Samples:
    return _decay(_band(0.08, rng.uniform(800, 2500), rng.uniform(0.6, 1.5), rng), 0.008, rng)


def knock(rng: Generator) -> Samples:
    """Knuckles or a cup on a table: a click and a few ringing modes."""
    time = np.arange(to_samples(0.2)) / RATE
    modes = rng.uniform(80, 350) * np.cumprod([1, *rng.uniform(1.3, 2.4, 3)])
    ring = rng.uniform(0.1, 1, 4) @ np.sin(2 * np.pi * modes[:, None] * time)
    click = rng.standard_normal(len(time)) * np.exp(-time / 0.004) * rng.uniform(0, 1.5)
    return _decay(ring + click, 0.018, rng)


def breath(rng: Generator) -> Samples:
    """A gasp before a shout."""
    seconds = rng.uniform(0.12, 0.35)
    air = _band(seconds, rng.uniform(900, 2200), rng.uniform(0.6, 1.4), rng)
    return _unit(air * np.hanning(len(air)))


def clink(rng: Generator) -> Samples:
    """Crockery or cutlery: a click, and high modes that ring on."""
    time = np.arange(to_samples(0.4)) / RATE
    modes = np.minimum(rng.uniform(500, 3000) * np.cumprod([1, *rng.uniform(1.1, 1.7, 5)]), 7800)
    ring = rng.random(6) ** 2 @ np.sin(2 * np.pi * modes[:, None] * time)
    click = rng.standard_normal(len(time)) * np.exp(-time / 0.006) * rng.uniform(0, 2)
    return _decay(ring + click, 0.04, rng)


def clatter(length: int, rng: Generator) -> Samples:
    """Things being handled, over a steady noise."""
    times = rng.integers(length, size=rng.poisson(rng.uniform(2, 9) * length / RATE))
    makers = [clink, clink, knock, tick, clap, breath]
    return _over_noise(length, [(at, rng.choice(makers)(rng)) for at in times], 6, rng)


def washing_up(length: int, rng: Generator) -> Samples:
    """Clatter, with a tap that runs and splashes."""
    water = _band(length / RATE, rng.uniform(1000, 5000), rng.uniform(0.8, 2.5), rng)[:length]
    splashes = rng.normal(0, rng.uniform(0.2, 0.7), length // to_samples(rng.uniform(0.02, 0.2)))
    swell = np.exp(np.interp(np.linspace(0, len(splashes), length), range(len(splashes)), splashes))
    return _unit(clatter(length, rng) + _unit(water * swell) * rng.uniform(0.2, 1.5))


def ticking(length: int, rng: Generator) -> Samples:
    """A machine that makes the same few sounds over and over."""
    sounds = [rng.choice([tick, tick, knock, clap, clink])(rng) for _ in range(rng.integers(1, 4))]
    times = np.arange(rng.integers(1000), length, to_samples(2 ** rng.uniform(-3.5, -0.5)))
    return _over_noise(
        length, [(at, sounds[n % len(sounds)]) for n, at in enumerate(times)], 2, rng
    )


def motor(length: int, rng: Generator) -> Samples:
    """Wavering harmonics over noise that swells and fades."""
    time = np.arange(length) / RATE
    phase = 2 * np.pi * 50 * 2 ** rng.uniform(0, 3.5) * (time + 0.001 * np.sin(5 * time))
    tones = rng.random(8) ** 3 @ np.sin(np.arange(1, 9)[:, None] * phase)
    swell = 1 + rng.uniform(0, 0.7) * np.sin(2 * np.pi * rng.uniform(0.5, 8) * time)
    return _unit(tones * rng.uniform(0, 2) + room_noise(length, 1, rng)[:, 0] * swell)


def _over_noise(
    length: int, sounds: list[tuple[int, Samples]], spread_db: float, rng: Generator
) -> Samples:
    noise = room_noise(length, 1, rng)[:, 0] * 10 ** (rng.uniform(-35, -8) / 20)
    for start, sound in sounds:
        noise[start:][: len(sound)] += sound[: length - start] * 10 ** (
            rng.normal(0, spread_db) / 20
        )
    return _unit(noise)


def _band(seconds: float, centre: float, octaves: float, rng: Generator) -> Samples:
    size = fft.next_fast_len(to_samples(seconds), real=True)
    distance = np.log2(np.maximum(fft.rfftfreq(size, 1 / RATE), 1) / centre) / octaves
    return fft.irfft(fft.rfft(rng.standard_normal(size)) * np.exp(-(distance**2) / 2))


def _decay(sound: Samples, typical_seconds: float, rng: Generator) -> Samples:
    decay = typical_seconds * 2 ** rng.uniform(-1, 1) * RATE
    faded = sound * np.exp(-np.arange(len(sound)) / decay)
    return (faded / np.sqrt(np.mean(faded[: round(2 * decay)] ** 2))).astype(np.float32)


def _unit(sound: Samples) -> Samples:
    return (sound / np.sqrt(np.mean(np.square(sound)))).astype(np.float32)
