"""The judge: the takes of one table, and what it does with them."""

import logging
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import combinations

import numpy as np

from voicegm.hearing.decision import Evidence, Start, rule
from voicegm.hearing.decision.chances import weigh
from voicegm.hearing.judge import spotting
from voicegm.hearing.judge.bursts import LEAST_ONSET, Burst, Recording, find_bursts
from voicegm.hearing.judge.features import Comparer, Features
from voicegm.hearing.judge.learning import SeatWatch, believable
from voicegm.hearing.judge.roster import Roster
from voicegm.hearing.judge.seats import SeatMap, distinct_channels
from voicegm.hearing.judge.takes import Enrolment, enrol, find_take
from voicegm.hearing.judge.voice_model import VoiceModel
from voicegm.sound import Samples, mixed_down, to_samples
from voicegm.table.stakes import EVEN, Stakes
from voicegm.table.verdict import Call, Verdict
from voicegm.table.voices import Take, Voices

LIKELY = 0.5  # the chance of its word, and of its being alone, that a call needs to be learned
PLAUSIBLE = 0.25  # of an even chance: what its voice needs
AROUND_A_CALL = (0.3, 1.5)  # seconds before and after its onset that are kept of a learned call
SEAT_CALLS = 3  # once a player's calls are learned, the newest few show where they sit

log = logging.getLogger(__name__)


class Judge:
    """All sound is (samples, channels)."""

    def __init__(self, takes: Iterable[Take], model: VoiceModel) -> None:
        self._model = model
        self._voices = Voices(list(takes))
        samples = [take.samples for take in self._voices.takes]
        counts = {own.shape[1] for own in samples}
        self._width = counts.pop() if len(counts) == 1 else None
        self._channels = distinct_channels(samples) if self._width else []
        self._watch = SeatWatch()
        self._before_moving: list[Take] = []  # takes that no longer show where anyone sits
        self._enrol()

    @property
    def phrases(self) -> set[str]:
        return {take.phrase for take, _ in self._enrolled}

    @cached_property
    def comparer(self) -> Comparer:
        """It needs at least one take."""
        roster = self._roster()
        return Comparer(roster, self._seat_map(roster.players))

    def bursts(self, race: Samples) -> list[Burst]:
        return find_bursts(self._recording(race), self.comparer.burst_steps)

    def examine(self, race: Samples) -> Evidence:
        if not self._enrolled:
            return Evidence()
        return self._evidence(map(self.comparer.compare, self.bursts(race)))

    def hear(self, race: Samples, stakes: Stakes = EVEN) -> Verdict:
        """The ruling on a race with nothing known round it: no talk, and no recogniser."""
        verdict = rule(self.examine(race), stakes)
        assert isinstance(verdict, Verdict)
        return verdict

    def has_a_voice(self, sound: Samples) -> bool:
        """Whoever's it is. It needs no takes."""
        return self._recording(sound).voice_chance >= LEAST_ONSET

    def spot(self, speech: Samples, phrase: str) -> tuple[Call, ...]:
        """Wherever the phrase is said, even in the middle of other speech or over it."""
        if phrase not in self.phrases:
            return ()
        return spotting.spot(self._roster({phrase}), self._recording(speech))

    def nearest_phrase(self, speech: Samples) -> tuple[str, float] | None:
        """Which phrase was said, in any voice, and how surely. None if none was."""
        burst = find_take(self._recording(speech)) if self._enrolled else None
        if burst is None:
            return None
        return spotting.nearest_phrase(self.comparer.roster, burst, self._model.calibration)

    def learn(self, race: Samples, player: str, phrase: str) -> Take | None:
        """Take note that a race was this player's call, and give the take if one is kept of it.

        The word must fit, no other voice may join, and the voice must at least be possible.
        """
        if not self._enrolled or (player, phrase) not in self.comparer.roster.pairs:
            return None
        roster, compared = self.comparer.roster, list(map(self.comparer.compare, self.bursts(race)))
        # The seats are left out, as this call may be what shows that they have changed.
        chances = weigh(self._evidence(own.without_seats() for own in compared), EVEN)
        if not compared:
            return None
        index = int(chances.winning.sum(axis=(1, 2)).argmax())
        features, at = compared[index], chances.starts[index]
        if at.first["alone"].sum() <= LIKELY * at.calls.sum():
            return None
        shares = at.calls / at.calls.sum()
        caller, by_voice = roster.players.index(player), shares.sum(axis=1)
        if self._watch.has_moved(features.seat_shares, by_voice, caller):
            log.debug("the voices no longer fit their seats, which are learned anew")
            self._before_moving, self._watch = list(self._voices.takes), SeatWatch()
            self._enrol()
        is_the_word = shares[:, roster.phrases.index(phrase)].sum() >= LIKELY
        if not is_the_word or by_voice[caller] < PLAUSIBLE / len(by_voice):
            return None
        start = max(to_samples(at.start.onset - AROUND_A_CALL[0]), 0)
        call = Take(player, phrase, race[start:][: to_samples(sum(AROUND_A_CALL))], learned=True)
        self._voices.learn(call)
        self._enrol()
        return call

    def alike_voices(self) -> list[tuple[str, str]]:
        """Players whom neither voice nor seat tells apart."""
        if not self._enrolled:
            return []
        comparer, least = self.comparer, self._model.calibration.alike_voices
        return [
            (first, second)
            for (one, first), (other, second) in combinations(enumerate(comparer.roster.players), 2)
            if comparer.voice_likeness[one, other] >= least
            and not (comparer.seats and comparer.seats.tell_apart(one, other))
        ]

    def _evidence(self, compared: Iterable[Features]) -> Evidence:
        starts = []
        for features in compared:
            fits = self._model.weigh(features.inputs())
            first, later, level = fits["calls"]
            speech, third = float(fits["other_speech"]), float(fits["third"])
            onsets = features.later_onsets.reshape(first.shape).astype(np.float64)
            starts.append(Start(features.onset, first, speech, later, level, third, onsets))
        roster = self.comparer.roster
        return Evidence(tuple(roster.players), tuple(roster.phrases), tuple(starts))

    def _enrol(self) -> None:
        takes = self._voices.takes
        found = ((take, enrol(self._distinct(take.samples), self._model)) for take in takes)
        self._enrolled: list[tuple[Take, Enrolment]] = believable([(t, e) for t, e in found if e])
        vars(self).pop("comparer", None)

    def _roster(self, phrases: Collection[str] | None = None) -> Roster:
        wanted = (own for own in self._enrolled if phrases is None or own[0].phrase in phrases)
        return Roster([((take.player, take.phrase), found.template) for take, found in wanted])

    def _seat_map(self, players: list[str]) -> SeatMap | None:
        """None unless it is known where everyone sits."""
        moved, tallies = set(map(id, self._before_moving)), []
        for player in players:
            own = [(t, e) for t, e in self._enrolled if t.player == player and id(t) not in moved]
            newest = own[-SEAT_CALLS:] if any(take.learned for take, _ in own) else own
            tallies.append([found.tally for _, found in newest if found.tally])
        return SeatMap(tallies) if len(players) > 1 and all(tallies) else None

    def _recording(self, samples: Samples) -> Recording:
        return Recording.of(self._distinct(samples), self._model)

    def _distinct(self, samples: Samples) -> Samples:
        """The channels that differ. Sound in another layout than the takes' is mixed to one."""
        if samples.shape[1] == self._width:
            return samples[:, self._channels]
        return mixed_down(samples)[:, None]
