"""Rebuild a race from two takes and the room's noise, and see how much is left unexplained.

Nothing here is trained. It tells most when a loud voice covers a quiet one, since a take
is not blamed for what the other caller explains.
"""

import numpy as np

from voicegm.hearing.judge.bursts import LEAD_STEPS, Burst
from voicegm.hearing.judge.matching import Matches
from voicegm.hearing.judge.roster import Roster
from voicegm.hearing.judge.spectrum import BANDS, Floats
from voicegm.hearing.judge.voice_model import FIRST, LATER, log_shares
from voicegm.hearing.judge.warp import Indices

# Of the burst: 0.7 s from just before its onset. Past the opening, every second step is enough.
STEPS = LEAD_STEPS + np.r_[-1:7, 7:35:2]
OPENING, FIRST_SYLLABLE = 8, 11  # steps of those, which are measured apart as well
HARMONIC_BANDS = 36  # up to 1.5 kHz, where a voice's harmonics are resolved
SHORTLIST = 10  # pairs that are tried, of a large table
PARTNERS = 2  # tried with each
FLOOR = np.float32(2e-6)  # of the loudest step's power
DECAY = 0.7  # of a take's amplitude at each step after its end, as a room's echo dies
GAIN_ROUNDS = 2  # of fitting each voice's level, before one of fitting its tone
MOST_TRUST = 4  # a cell's say in those grows with its amplitude over the noise, up to this
TONE_DOUBT = 35  # in units of that say: a part of the spectrum with less keeps its tone
MOST_MISFIT = 3  # in nepers of power: one tick must not outweigh a word
TELLING_MISFIT = 0.15  # nepers: a rebuilt race that is this much worse than the best is wrong
LOG_ODDS = 10  # for each unit of likeness, as the describer was trained
FITS = 6  # numbers that describe one fit

_TONES = np.array(
    [np.interp(np.arange(BANDS), np.linspace(0, BANDS - 1, 5), knob) for knob in np.eye(5)],
    np.float32,
)


class Rebuilder:
    def __init__(self, roster: Roster) -> None:
        matcher = roster.matcher
        powers = [template.power for template in matcher.templates]
        self._amplitudes = matcher.stacked([np.sqrt(p / _loudest(p)) for p in powers])
        self._lengths = np.array([len(power) for power in powers])
        self._roster = roster

    def misfits(self, burst: Burst, matches: Matches) -> Floats:
        """(pairs, 4 * FITS): how much worse each rebuilds the race than the best does.

        Each pair is tried alone, before another player, level with one, and after one.
        """
        paths, scores = matches.paths, self._scores(matches)
        loudest = _loudest(burst.step_power[STEPS])
        race = burst.step_power[STEPS] / loudest + FLOOR
        noise = 1.2 * np.median(burst.step_power[: LEAD_STEPS - 1], axis=0) / loudest + FLOOR
        tried = np.argsort(-log_shares(scores).max(axis=0), kind="stable")[:SHORTLIST]
        laid = [self._lay(paths[:, stream], tried) for stream in (FIRST, LATER)]
        players = tried // len(self._roster.phrases)
        rival = players[:, None] != players

        def with_partners(own: int, other: int, count: int) -> Floats:
            partners = np.argsort(np.where(rival, -scores[other, tried], np.inf), kind="stable")
            voices = np.broadcast_arrays(laid[own][:, None], laid[other][partners[:, :count]])
            return np.asarray(_fit(np.stack(voices, axis=2), race, noise).max(axis=1))

        ways = [
            _fit(laid[FIRST][:, None], race, noise),
            with_partners(FIRST, LATER, PARTNERS),
            with_partners(FIRST, FIRST, 1),
            with_partners(LATER, FIRST, 1),
        ]
        found = np.stack(ways, axis=1)
        fits = np.tile(found.min(axis=0), (scores.shape[1], 1, 1))
        fits[tried] = found
        behind: Floats = np.log1p((found.max(axis=(0, 1)) - fits) / TELLING_MISFIT)
        return behind.reshape(len(fits), -1)

    def _scores(self, matches: Matches) -> Floats:
        """(stream, pairs) of rough log odds, which say what is worth trying."""
        roster = self._roster
        own = roster.for_pairs((matches.word + matches.manner).T)
        word = roster.by_phrase.means(matches.word.T)[roster.phrase_of]
        voice = roster.by_player.means(matches.voice.T)[roster.player_of]
        return LOG_ODDS * (own + word + voice).T

    def _lay(self, paths: Indices, pairs: Indices) -> Floats:
        """From (take steps, takes) paths, these pairs' power at `STEPS`: (pairs, steps, BANDS)."""
        shares = self._roster.stand_ins(pairs)
        steps, takes = STEPS[:, None], np.flatnonzero(shares.any(axis=0))
        paths, lengths = paths[:, takes], self._lengths[takes]
        before, reached = (
            (paths[:, None] < steps).sum(axis=0),
            (paths[:, None] <= steps).sum(axis=0),
        )
        shown = np.clip((before + reached - 1) // 2, 0, lengths - 1)
        since_end = np.maximum(steps - paths[lengths - 1, np.arange(len(takes))], 0)
        gains = np.where(reached > 0, DECAY**since_end, 0).astype(np.float32)
        amplitudes = shares[:, takes] @ (self._amplitudes[shown, takes] * gains[..., None])
        power: Floats = np.square(amplitudes.transpose(1, 0, 2))
        return power


def _fit(voices: Floats, race: Floats, noise: Floats) -> Floats:
    """Give (..., voices, steps, BANDS) the level and tone that suit, and measure: (..., FITS)."""
    wanted, trust = np.log(race), np.minimum(np.sqrt(race / noise), MOST_TRUST)
    voices = voices * np.float32(0.7)
    for round_ in range(GAIN_ROUNDS + 1):
        rebuilt = voices.sum(axis=-3, keepdims=True) + noise
        say = voices * (trust / rebuilt)
        mass, pull = say.sum(axis=-2), (say * (wanted - np.log(rebuilt))).sum(axis=-2)
        if round_ < GAIN_ROUNDS:
            change = pull.sum(axis=-1, keepdims=True) / (mass.sum(axis=-1, keepdims=True) + 1)
        else:
            change = (pull @ _TONES.T / (mass @ _TONES.T + TONE_DOUBT)) @ _TONES
        voices *= np.exp(change)[..., None, :]
    left = wanted - np.log(voices.sum(axis=-3) + noise)
    left -= left.mean(axis=-1, keepdims=True) / 2  # nobody stresses a word the same way twice
    # Sound that the takes have and the race lacks tells most: no third voice can explain it.
    misfits = np.minimum(np.abs(left), MOST_MISFIT), np.maximum(-left, 0)
    spans = np.s_[..., :, :], np.s_[..., :OPENING, :], np.s_[..., :FIRST_SYLLABLE, :HARMONIC_BANDS]
    return -np.stack([cells[span].mean(axis=(-2, -1)) for cells in misfits for span in spans], -1)


def _loudest(power: Floats) -> np.float32:
    return np.float32(power.sum(axis=1).max() + 1e-12)
