"""Compares a burst with the takes, and gives the features that the weigher reads."""

from dataclasses import dataclass, replace

import numpy as np

from voicegm.hearing.judge.bursts import LEAD_STEPS, NOISE_FRAMES, Burst, pinpoint
from voicegm.hearing.judge.matching import Matches
from voicegm.hearing.judge.rebuilding import Rebuilder
from voicegm.hearing.judge.roster import Roster
from voicegm.hearing.judge.seats import Cues, SeatMap
from voicegm.hearing.judge.spectrum import HOP, STEP, Floats, loudness
from voicegm.hearing.judge.takes import USUAL_STEPS
from voicegm.hearing.judge.voice_model import FIRST, LATER, unit
from voicegm.sound import RATE

LATEST_STEPS = 14  # a burst is heard for this long beyond the usual take, to hold a later call
JOIN_SLACK = 3  # steps between where a take fits and where a later voice is heard to start
LEAST_JOIN = 0.15  # below this chance of an onset there, the take's own timing is the better guess
# Frames from the onset between which a seat's votes are counted, and from a later call's onset.
SEAT_SPANS = np.array([(-1, 8), (-1, 3), (8, 20), (20, 56)])
JOINING_SPAN = (-1, 8)


@dataclass(frozen=True)
class Features:
    onset: float
    later_onsets: Floats  # (pairs,): seconds at which each began, if it was a later call
    of_pairs: dict[str, Floats]  # each (players, phrases, numbers)
    of_burst: dict[str, Floats]  # each (numbers,), whatever the takes

    def inputs(self) -> dict[str, Floats]:
        return {
            "pairs": np.concatenate(list(self.of_pairs.values()), axis=-1),
            "burst": np.concatenate(list(self.of_burst.values())),
        }

    def without_seats(self) -> "Features":
        return replace(self, of_pairs=self.of_pairs | {"seat": 0 * self.of_pairs["seat"]})

    @property
    def seat_shares(self) -> Floats:
        """(players,): how much of the opening's direct sound came from each seat."""
        return self.of_pairs["seat"][:, 0, 0]


class Comparer:
    def __init__(self, roster: Roster, seats: SeatMap | None) -> None:
        self.roster, self.seats = roster, seats
        self.burst_steps = max(int(np.median(roster.matcher.lengths)) + LATEST_STEPS, USUAL_STEPS)
        self._rebuilder = Rebuilder(roster)
        self._usual_voices = roster.by_player.means(roster.matcher.voices)
        self.voice_likeness = unit(self._usual_voices) @ unit(self._usual_voices).T
        self._of_takes = self._take_features()

    def compare(self, burst: Burst) -> Features:
        roster, matcher = self.roster, self.roster.matcher
        matches, sounds = matcher.match(burst.heard), matcher.match_sounds(burst.sounds)
        later_onsets = self._later_onsets(burst, matches)
        words = np.vstack([matches.word, matches.worst_part]).T
        whole = np.vstack([matches.word, matches.manner, matches.opening_manner]).T
        voices = self._voice_fits(burst, matches)[roster.player_of]
        of_pairs = {
            "word in any voice": self._in_any_voice(words),
            "recogniser's layer": np.hstack(
                [self._in_any_voice(sounds), roster.nearest(sounds[:, :2])]
            ),
            "nearest take": roster.nearest(whole),
            "mean of takes": roster.for_pairs(whole),
            "voice": voices,
            "rebuilt": self._rebuilder.misfits(burst, matches),
            "seat": self._seat_fits(burst, later_onsets),
            "takes": self._of_takes,
        }
        shape = len(roster.players), len(roster.phrases), -1
        grids = {name: own.astype(np.float32).reshape(shape) for name, own in of_pairs.items()}
        return Features(burst.onset, later_onsets, grids, _burst_features(burst))

    def _in_any_voice(self, values: Floats) -> Floats:
        """(takes, numbers) -> (pairs, 2 * numbers): the best and the mean of each phrase."""
        by_phrase = self.roster.by_phrase
        both = np.hstack([by_phrase.greatest(values), by_phrase.means(values)])
        return both[self.roster.phrase_of]

    def _voice_fits(self, burst: Burst, matches: Matches) -> Floats:
        """(players, numbers): to the nearest take, to the usual voice, and to what is its own."""
        usual, heard = self._usual_voices, burst.heard.voices
        centre = usual.mean(axis=0)
        apart = unit(usual - centre) @ unit(heard - centre).T
        nearest = self.roster.by_player.greatest(matches.voice.T)
        return np.hstack([nearest, usual @ heard.T, unit(usual) @ unit(heard).T, apart])

    def _take_features(self) -> Floats:
        """(pairs, numbers): how much the takes can be trusted, whatever the race."""
        roster, matcher = self.roster, self.roster.matcher
        likeness = self._usual_voices @ self._usual_voices.T
        steadiness = np.diagonal(likeness)
        others = (likeness.sum(axis=1) - steadiness) / max(len(likeness) - 1, 1)
        clarity = [  # a take that is hard to make out fits nothing well
            np.average(np.linalg.norm(own.words, axis=1), weights=own.weight + 1e-6)
            for own in matcher.templates
        ]
        return np.column_stack(
            [
                roster.by_pair.sizes > 0,
                np.log1p(roster.by_pair.sizes),
                np.log(roster.by_phrase.sizes)[roster.phrase_of],
                np.c_[steadiness, others, np.log(roster.by_player.sizes)][roster.player_of],
                roster.for_pairs(np.c_[matcher.lengths * STEP, clarity]),
                np.tile(np.log([len(roster.players), len(roster.phrases)]), (len(roster.pairs), 1)),
            ]
        )

    def _later_onsets(self, burst: Burst, matches: Matches) -> Floats:
        roster, matcher = self.roster, self.roster.matcher
        starts = np.minimum(matches.paths[0, LATER], burst.heard.onsets.shape[1] - 1)
        found = {
            s: pinpoint(burst.heard.onsets[LATER], s, JOIN_SLACK) for s in set(starts.tolist())
        }
        steps, joins = np.array([found[start] for start in starts.tolist()]).T
        fitted = starts + np.array([template.lag for template in matcher.templates]) / STEP
        of_takes = burst.time_of(0) + STEP * np.where(joins >= LEAST_JOIN, steps, fitted)
        best = roster.best_takes((matches.word + matches.manner)[LATER])
        onsets: Floats = np.maximum(of_takes[best], burst.onset)
        return onsets

    def _seat_fits(self, burst: Burst, later_onsets: Floats) -> Floats:
        """(pairs, numbers), all zero where no seat is known."""
        player_of = self.roster.player_of
        if self.seats is None or len(burst.spectra) == 1:
            return np.zeros((len(player_of), 2 * len(SEAT_SPANS) + 3), np.float32)
        votes = self.seats.votes(Cues.of(burst.spectra))
        joined = np.rint((later_onsets - burst.onset) * RATE / HOP).astype(int)
        spans = votes.within(*SEAT_SPANS.T).reshape(-1, len(self.roster.players))
        joining = votes.within(*(joined + edge for edge in JOINING_SPAN))
        own = joining[np.arange(len(player_of)), :, player_of]
        return np.hstack([spans.T[player_of], own, np.ones((len(own), 1))])


def _burst_features(burst: Burst) -> dict[str, Floats]:
    heard = burst.heard
    noise = burst.power[:NOISE_FRAMES].sum(axis=1).mean()
    spoken = heard.going / (heard.going.sum() + 1)
    clarity = [np.linalg.norm(heard.voices, axis=1), np.linalg.norm(heard.words, axis=2) @ spoken]
    features = {
        "onset": [burst.strength, heard.onsets[FIRST].sum() - burst.strength, *burst.scanned],
        "gap": np.log1p(-heard.gap[LEAD_STEPS - 1 : LEAD_STEPS + 3].mean(axis=0)),
        "joins": [min(heard.onsets[LATER].sum(), 3), heard.onsets[LATER].max()],
        "noise": [np.log10(noise / (loudness(burst.power) + 1e-12) + 1e-4)],
        "length": [min(burst.spoken_steps * STEP, 1.2), burst.follows_a_voice],
        "clarity": np.hstack(clarity),
    }
    return {name: np.asarray(own, np.float32) for name, own in features.items()}
