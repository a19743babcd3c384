"""All that can be said for each player and phrase, as numbers that name no voice and no word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from voicegm.hearing.judge.bursts import LEAD_STEPS, NOISE_FRAMES, Burst, pinpoint
from voicegm.hearing.judge.matching import Matcher, Matches
from voicegm.hearing.judge.network import FIRST, LATER, STEP, log_shares, weights
from voicegm.hearing.judge.rebuilding import Rebuilder
from voicegm.hearing.judge.seats import SPANS, Cues, Seats
from voicegm.hearing.judge.spectral import Spectral
from voicegm.hearing.judge.spectrum import Floats, loudness
from voicegm.hearing.judge.takes import ENDING_STEPS, USUAL_STEPS, Pair, Pattern, spoken_steps
from voicegm.hearing.judge.warp import Indices

LATEST_STEPS = 18  # a burst is heard for this long beyond the longest take, to hold a later call
TELLING_MISFIT = 0.15  # nepers: a rebuilt race that is this much worse than the best is wrong
JOIN_SLACK = 3  # steps between where a take fits and where a later voice is heard to start
LEAST_JOIN = 0.15  # below this chance of an onset there, the take's own timing is the better guess


@dataclass(frozen=True)
class Evidence:
    scores: Floats  # (stream, pairs + 1): the network's log odds; the last is for no take at all
    of_pairs: Floats  # (pairs, clues)
    of_burst: Floats  # (clues,)
    later_onsets: Floats  # (pairs,): seconds at which each began, if it was a later call


class Roll:
    """The patterns of a roll call, ready to be compared with bursts."""

    def __init__(self, entries: Sequence[tuple[Pair, Pattern]], seats: Seats | None) -> None:
        """`seats` has the players in sorted order."""
        self.pairs = sorted({pair for pair, _ in entries})
        self.players = sorted({player for player, _ in self.pairs})
        self.phrases = sorted({phrase for _, phrase in self.pairs})
        self.player_of = np.array([self.players.index(player) for player, _ in self.pairs])
        self.phrase_of = np.array([self.phrases.index(phrase) for _, phrase in self.pairs])
        self.pair_of = np.array([self.pairs.index(pair) for pair, _ in entries])
        self.matcher = Matcher([pattern for _, pattern in entries])
        self.burst_steps = max(self.matcher.steps + LATEST_STEPS, USUAL_STEPS)
        self._spectral = Spectral(self.matcher)
        self._seats = seats
        self._owns = self.pair_of == np.arange(len(self.pairs))[:, None]  # (pairs, takes)
        self.shares = _means(self._owns, np.eye(len(entries), dtype=np.float32))
        self._rebuilder = Rebuilder(self.matcher, self.shares, self.player_of)
        spoken = [[len(pattern.weight) - ENDING_STEPS] for _, pattern in entries]
        self.seconds = _means(self._owns, np.array(spoken) * STEP)[:, 0]  # how long each pair lasts

    def examine(
        self, burst: Burst, leniency: Floats | None = None, *, by_seat: bool = True
    ) -> Evidence:
        """`leniency` has a factor for each player."""
        matches = self.matcher.match(burst.heard)
        if leniency is not None:
            factors = leniency[self.player_of[self.pair_of]]
            matches = replace(matches, word=matches.word * factors, manner=matches.manner * factors)
        scores, likeness = self.score(matches)
        onsets, timing = self._time(burst, matches)
        spectral = self.shares @ self._spectral.compare(burst, matches.paths)
        seated = self._seats is not None and by_seat
        votes = np.zeros((len(self.players), len(SPANS) - 1), np.float32)
        if self._seats is not None and seated:
            votes = self._seats.votes(Cues.of(burst.spectra))
        compared = np.hstack([likeness, spectral, votes[self.player_of]])
        behind = compared - compared.max(axis=0)
        fits = self._rebuilder.fits(burst, matches.paths, scores[:, :-1])
        best_fit = fits.max(axis=(0, 1))
        misfits = _softened_misfit(best_fit - fits).reshape(len(fits), -1)
        counts = self._owns.sum(axis=1, keepdims=True)
        of_pairs = np.hstack([compared, behind, misfits, timing, self._odds(scores), 1 / counts])
        table = [seated, 1 / len(self.players), 1 / (self.phrase_of.max() + 1)]
        of_ways = _softened_misfit(best_fit - fits.max(axis=0)).ravel()
        nobody = _softened(log_shares(scores)[:, -1])
        of_burst = np.hstack([_burst_clues(burst), nobody, best_fit, of_ways, table])
        return Evidence(scores, of_pairs.astype(np.float32), of_burst.astype(np.float32), onsets)

    def score(self, matches: Matches) -> tuple[Floats, Floats]:
        """`Evidence.scores`, and the (pairs, clues) likenesses that went into them."""
        word, manner, voice = (
            _means(self._owns, likeness.T)
            for likeness in (matches.word, matches.manner, matches.voice)
        )
        in_any_voice = _means(self.phrase_of == self.phrase_of[:, None], word)
        in_any_phrase = _means(self.player_of == self.player_of[:, None], voice)
        each_take = np.where(self._owns[..., None], (matches.word + matches.manner).T, -np.inf)
        own, phrase, player, nobody = 10 * weights("describer")["blend"].T
        scores = own * (word + manner) + phrase * in_any_voice + player * in_any_phrase
        likeness = [word, manner, voice, in_any_voice, in_any_phrase, each_take.max(axis=1)]
        return np.vstack([scores, nobody]).T, np.hstack(likeness)

    def _odds(self, scores: Floats) -> Floats:
        """Each pair's log chance in each stream: alone, and if no player can be in both."""
        apart = np.pad(self.player_of != self.player_of[:, None], (0, 1), constant_values=True)
        both = np.where(apart, scores[FIRST, :, None] + scores[LATER], -np.inf)
        jointly = np.stack([np.logaddexp.reduce(both, axis=axis) for axis in (1, 0)])
        among_takes = log_shares(scores[:, :-1])
        odds = np.vstack([log_shares(scores)[:, :-1], log_shares(jointly)[:, :-1], among_takes])
        return _softened(odds.T)

    def _time(self, burst: Burst, matches: Matches) -> tuple[Floats, Floats]:
        """`Evidence.later_onsets`, and (pairs, clues) on how the takes lie against the burst."""
        later = (matches.word + matches.manner)[LATER]
        best_take = np.where(self._owns, later, -np.inf).argmax(axis=1)
        onsets, joins = np.array([self._join(burst, matches.paths, take) for take in best_take]).T
        weight = self.matcher.weight[:, None]
        slips = matches.paths - np.arange(self.matcher.steps)[:, None, None] - LEAD_STEPS
        slip = (slips * weight).sum(axis=0) / weight.sum(axis=0)
        wander = (abs(slips - slip) * weight).sum(axis=0) / weight.sum(axis=0)
        lengths = weight.sum(axis=0) * STEP
        of_takes = np.vstack([np.arcsinh(slip / 3), np.log1p(wander), lengths]).T
        gaps = np.arcsinh((onsets - burst.onset) / (2 * STEP))
        return onsets, np.column_stack([_means(self._owns, of_takes), gaps, joins])

    def _join(self, burst: Burst, paths: Indices, take: int) -> tuple[float, float]:
        """When a take began as a later call, and the chance that a voice joined there."""
        start = min(int(paths[0, LATER, take]), burst.heard.onsets.shape[1] - 1)
        step, chance = pinpoint(burst.heard.onsets[LATER], start, JOIN_SLACK)
        fitted = burst.time_of(start) + self.matcher.patterns[take].lag
        return max(burst.time_of(step) if chance >= LEAST_JOIN else fitted, burst.onset), chance


def _burst_clues(burst: Burst) -> Floats:
    heard = burst.heard
    gap = heard.gap[LEAD_STEPS - 1 : LEAD_STEPS + 3].mean(axis=0)
    noise = burst.power[:NOISE_FRAMES].sum(axis=1).mean()
    noise_share = np.log10(noise / (loudness(burst.power) + 1e-12) + 1e-4)
    length = min(spoken_steps(heard.going[LEAD_STEPS:]) * STEP, 1.2)
    joins = min(heard.onsets[LATER].sum(), 3)
    sureness = np.linalg.norm(heard.voices, axis=1)
    elsewhere = heard.onsets[FIRST].sum() - burst.strength
    onset = [burst.strength, elsewhere, *burst.scanned]
    return np.hstack([_softened(gap), onset, noise_share, length, joins, sureness])


def _means(members: NDArray[np.bool_], values: Floats) -> Floats:
    """The mean of (items, columns) over each row of a (groups, items) mask."""
    means: Floats = (members @ values / members.sum(axis=1, keepdims=True)).astype(np.float32)
    return means


def _softened(log_chance: Floats) -> Floats:
    """Very unlikely and very, very unlikely are much the same."""
    softened: Floats = np.log1p(-np.minimum(log_chance, 0))
    return softened


def _softened_misfit(shortfall: Floats) -> Floats:
    """The same for a fit that falls short of the best."""
    softened: Floats = np.log1p(shortfall / np.float32(TELLING_MISFIT))
    return softened
