"""Compare a burst with the takes, and list the clues for the weigher.

The clues to the word are kept apart from those to the player. The first can show that there was a
call by themselves, so that a voice which fits nobody cannot erase a clear word.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from voicegm.hearing.judge.bursts import LEAD_STEPS, NOISE_FRAMES, Burst, pinpoint
from voicegm.hearing.judge.layers import Layers
from voicegm.hearing.judge.matching import Matches
from voicegm.hearing.judge.rebuilding import Rebuilder
from voicegm.hearing.judge.roster import Roster
from voicegm.hearing.judge.seats import Cues, SeatMap
from voicegm.hearing.judge.spectral import Spectral
from voicegm.hearing.judge.spectrum import HOP, STEP, Floats, loudness
from voicegm.hearing.judge.takes import USUAL_STEPS, spoken_steps
from voicegm.hearing.judge.voice_model import FIRST, LATER, log_shares
from voicegm.sound import RATE

LATEST_STEPS = 14  # a burst is heard for this long beyond the usual take, to hold a later call
TELLING_MISFIT = 0.15  # nepers: a rebuilt race that is this much worse than the best is wrong
JOIN_SLACK = 3  # steps between where a take fits and where a later voice is heard to start
LEAST_JOIN = 0.15  # below this chance of an onset there, the take's own timing is the better guess
ROUGH_ODDS = 10  # log odds for each unit of likeness, as the describer was trained
JOINT_ODDS = slice(2, 4)  # where among the clues of a pair those odds stand, for each stream
# Frames from the onset between which a seat's votes are counted, and from a later call's onset.
SEAT_SPANS = np.array([(-1, 8), (-1, 2), (2, 5), (5, 9), (9, 15), (15, 26), (26, 56), (-1, 56)])
JOINING_SPAN = (-1, 8)
SEAT_CLUES = 4 * (len(SEAT_SPANS) + 1) + 1


@dataclass(frozen=True)
class Evidence:
    of_words: Floats  # (phrases, clues), whoever speaks
    of_pairs: Floats  # (pairs, clues)
    of_seats: Floats  # (pairs, SEAT_CLUES), all zero where no seat is known
    of_burst: Floats  # (clues,), whatever the takes
    later_onsets: Floats  # (pairs,): seconds at which each began, if it was a later call

    def without_seats(self) -> "Evidence":
        return replace(self, of_seats=np.zeros_like(self.of_seats))

    @property
    def seat_shares(self) -> Floats:
        """(players,): how much of the opening's direct sound came from each seat."""
        return self.of_seats[:: len(self.of_words), 0]


class Examiner:
    def __init__(self, roster: Roster, seats: SeatMap | None) -> None:
        self.roster, self.seats = roster, seats
        self.burst_steps = max(int(np.median(roster.matcher.lengths)) + LATEST_STEPS, USUAL_STEPS)
        self._spectral = Spectral(roster.matcher)
        self._layers = Layers(roster.matcher)
        self._rebuilder = Rebuilder(roster)
        self._usual_voices = roster.by_player.means(roster.matcher.voices)
        self.voice_likeness = _unit(self._usual_voices) @ _unit(self._usual_voices).T
        self._of_players = self._player_clues()
        self._clarity = [  # a take that is hard to make out fits nothing well
            np.average(np.linalg.norm(own.words, axis=1), weights=own.weight + 1e-6)
            for own in roster.matcher.templates
        ]

    def examine(self, burst: Burst) -> Evidence:
        matches = self.roster.matcher.match(burst.heard)
        onsets, timing = self._time(burst, matches)
        layers = self._layers.compare(burst.heard, matches.paths)
        of_words = self._word_clues(burst, matches, layers[0])
        of_pairs = np.hstack([self._voice_clues(burst, matches, np.hstack(layers)), timing])
        of_seats = self._seat_clues(burst, onsets)
        return Evidence(of_words, of_pairs, of_seats, _burst_clues(burst), onsets)

    def _word_clues(self, burst: Burst, matches: Matches, layers: Floats) -> Floats:
        matcher, by_phrase = self.roster.matcher, self.roster.by_phrase
        ends = matches.paths[matcher.lengths - 1, FIRST, np.arange(len(matcher.lengths))]
        to_come = np.cumsum(np.append(burst.heard.going, 0)[::-1])[::-1]
        left_over = np.log1p(to_come[ends])  # the voice goes on after the take has ended
        likeness = np.vstack([matches.word, matches.word_parts.min(axis=0), layers.T]).T
        others = [*matches.word_parts[:, FIRST], left_over, matcher.lengths * STEP, self._clarity]
        fits = np.hstack([by_phrase.means(likeness), by_phrase.greatest(likeness)])
        rest: list[ArrayLike] = [
            by_phrase.means(np.array(others).T),
            np.float32(1) / by_phrase.sizes[:, None],
        ]
        return np.hstack([fits, fits - fits.max(axis=0), *rest], dtype=np.float32)

    def _voice_clues(self, burst: Burst, matches: Matches, layers: Floats) -> Floats:
        roster = self.roster
        own_takes = roster.by_pair.sizes[:, None]
        whole = np.vstack([matches.word, matches.manner]).T
        parts = matches.manner_parts.reshape(-1, len(whole)).T
        spectral = self._spectral.compare(burst, matches.paths)
        means = roster.for_pairs(np.hstack([whole, parts, spectral, layers]))
        best = np.where(own_takes > 0, roster.by_pair.greatest(whole), means[:, :4])
        voices = np.hstack(
            [roster.by_player.means(matches.voice.T), self._voice_fits(burst, matches)]
        )
        voices = voices[roster.player_of]
        compared = np.hstack([means, best, voices])
        by_phrase = compared.reshape(len(roster.players), len(roster.phrases), -1)
        behind = (by_phrase - by_phrase.max(axis=0)).reshape(compared.shape)
        in_any_voice = roster.by_phrase.means(matches.word.T)[roster.phrase_of]
        scores = ROUGH_ODDS * (means[:, :2] + means[:, 2:4] + in_any_voice + voices[:, :2]).T
        fits = self._rebuilder.fits(burst, matches.paths, scores)
        best_fit = fits.max(axis=(0, 1))
        misfits = np.log1p((best_fit - fits) / TELLING_MISFIT).reshape(len(fits), -1)
        of_table = np.tile([*best_fit, 1 / len(roster.players)], (len(fits), 1))
        counts = [own_takes > 0, np.log1p(own_takes), self._of_players[roster.player_of]]
        clues = [self._odds(scores), compared, behind, misfits, of_table, *counts]
        return np.hstack(clues, dtype=np.float32)

    def _voice_fits(self, burst: Burst, matches: Matches) -> Floats:
        """(players, clues): to the nearest take, and in what sets each apart from the table."""
        centre = self._usual_voices.mean(axis=0)
        apart = _unit(self._usual_voices - centre) @ _unit(burst.heard.voices - centre).T
        cosines = _unit(self._usual_voices) @ _unit(burst.heard.voices).T
        return np.hstack([self.roster.by_player.greatest(matches.voice.T), apart, cosines])

    def _player_clues(self) -> Floats:
        """(players, clues): how steady each voice is, how like the others, and how well known."""
        likeness = self._usual_voices @ self._usual_voices.T
        own = np.diagonal(likeness)
        others = (likeness.sum(axis=1) - own) / max(len(own) - 1, 1)
        return np.column_stack([own, others, np.log(self.roster.by_player.sizes)])

    def _odds(self, scores: Floats) -> Floats:
        """Each pair's rough log chance in each stream: alone, and if no player can be in both."""
        by_player = scores.reshape(2, len(self.roster.players), -1)
        players = np.logaddexp.reduce(by_player, axis=2)
        is_other = ~np.eye(players.shape[1], dtype=bool)
        others = np.logaddexp.reduce(np.where(is_other, players[:, None], -1e3), axis=2)
        jointly = scores + others[::-1, self.roster.player_of]
        return np.maximum(log_shares(np.vstack([scores, jointly])), -15).T

    def _time(self, burst: Burst, matches: Matches) -> tuple[Floats, Floats]:
        """`Evidence.later_onsets`, and (pairs, clues) on how the takes lie against the burst."""
        roster, matcher = self.roster, self.roster.matcher
        starts = np.minimum(matches.paths[0, LATER], burst.heard.onsets.shape[1] - 1)
        found = {
            s: pinpoint(burst.heard.onsets[LATER], s, JOIN_SLACK) for s in set(starts.tolist())
        }
        steps, joins = np.array([found[start] for start in starts.tolist()]).T
        fitted = starts + np.array([template.lag for template in matcher.templates]) / STEP
        of_takes = burst.time_of(0) + STEP * np.where(joins >= LEAST_JOIN, steps, fitted)
        # The take that fits best says when, so the others are all but left out of the mean.
        say = np.exp(2 * ROUGH_ODDS * (matches.word + matches.manner)[LATER].clip(0))[:, None]
        onsets, joins = (roster.for_pairs(np.c_[of_takes, joins] * say) / roster.for_pairs(say)).T
        onsets = np.maximum(onsets, burst.onset)
        weight = matcher.weight[:, None]
        slips = matches.paths - np.arange(matcher.steps)[:, None, None] - LEAD_STEPS
        slip = (slips * weight).sum(axis=0) / weight.sum(axis=0)
        wander = (abs(slips - slip) * weight).sum(axis=0) / weight.sum(axis=0)
        lying = roster.for_pairs(np.vstack([np.arcsinh(slip / 3), np.log1p(wander)]).T)
        gaps = np.arcsinh((onsets - burst.onset) / (2 * STEP))
        return onsets, np.column_stack([lying, gaps, joins]).astype(np.float32)

    def _seat_clues(self, burst: Burst, later_onsets: Floats) -> Floats:
        player_of = self.roster.player_of
        if self.seats is None or len(burst.spectra) == 1:
            return np.zeros((len(player_of), SEAT_CLUES), np.float32)
        votes = self.seats.votes(Cues.of(burst.spectra))
        joined = np.rint((later_onsets - burst.onset) * RATE / HOP).astype(int)
        spans = votes.within(*SEAT_SPANS.T).reshape(-1, len(self.roster.players))
        joining = votes.within(*(joined + edge for edge in JOINING_SPAN))
        own = np.hstack([spans.T[player_of], joining[np.arange(len(player_of)), :, player_of]])
        best = np.hstack([np.tile(spans.max(axis=1), (len(own), 1)), joining.max(axis=2)])
        return np.hstack([own, own - best, np.ones((len(own), 1))], dtype=np.float32)


def _burst_clues(burst: Burst) -> Floats:
    heard = burst.heard
    gap = np.log1p(-heard.gap[LEAD_STEPS - 1 : LEAD_STEPS + 3].mean(axis=0))
    noise = burst.power[:NOISE_FRAMES].sum(axis=1).mean()
    noise_share = np.log10(noise / (loudness(burst.power) + 1e-12) + 1e-4)
    length = min(spoken_steps(heard.going[LEAD_STEPS:]) * STEP, 1.2)
    joins = [min(heard.onsets[LATER].sum(), 3), heard.onsets[LATER].max()]
    spoken = heard.going / (heard.going.sum() + 1)
    sureness = [np.linalg.norm(heard.voices, axis=1), np.linalg.norm(heard.words, axis=2) @ spoken]
    elsewhere = heard.onsets[FIRST].sum() - burst.strength
    onset = [burst.strength, elsewhere, *burst.scanned]
    return np.hstack([gap, onset, noise_share, length, joins, *sureness], dtype=np.float32)


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-3)
    return unit
