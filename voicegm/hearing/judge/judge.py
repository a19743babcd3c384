"""The judge's steps, put together."""

import logging
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from voicegm.hearing.judge import spotting
from voicegm.hearing.judge.bursts import (
    APART_STEPS,
    LEAD_STEPS,
    LEAST_ONSET,
    Burst,
    Recording,
    rivals,
    starts,
)
from voicegm.hearing.judge.evidence import Evidence, Examiner
from voicegm.hearing.judge.learning import SeatWatch, believable
from voicegm.hearing.judge.roster import Pair, Roster
from voicegm.hearing.judge.ruling import LIKELY, Ruling
from voicegm.hearing.judge.seats import SeatMap, distinct_channels
from voicegm.hearing.judge.spectrum import STEP, Floats
from voicegm.hearing.judge.takes import Enrolment, enrol, find_take
from voicegm.hearing.judge.voice_model import VoiceModel, shipped_model
from voicegm.hearing.judge.weighing import pool, weigh
from voicegm.sound import Samples, mixed_down, to_samples
from voicegm.table.verdict import Call, Verdict
from voicegm.table.voices import Take, Voices

NOT_ALLOWED = -1.5  # log odds against a call that does not count now: people seldom make one
NOT_THEIR_WORD = -6  # and against a player saying the word that is another's own call
SAME_CALL = 0.35  # seconds: nobody calls twice so fast
PLAUSIBLE = 0.25  # of an even chance: what a voice needs to be learned as the player it is given to
AROUND_A_CALL = (0.3, 1.5)  # seconds before and after its onset that are kept of a learned call
SEAT_CALLS = 3  # once a player's calls are learned, the newest few show where they sit

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Finding:
    """What was made of one burst."""

    burst: Burst
    evidence: Evidence
    ruling: Ruling
    verdict: Verdict


class Judge:
    """Compares races with the takes of a roll call. All sound is (samples, channels)."""

    def __init__(self, takes: Iterable[Take], model: VoiceModel | None = None) -> None:
        self._model = model or shipped_model()
        self._voices = Voices(list(takes))
        samples = [take.samples for take in self._voices.takes]
        counts = {own.shape[1] for own in samples}
        self._width = counts.pop() if len(counts) == 1 else None
        self._channels = distinct_channels(samples) if self._width else []
        self._watch = SeatWatch()
        self._before_moving: list[Take] = []  # takes that no longer show where anyone sits
        self._study()

    @cached_property
    def examiner(self) -> Examiner:
        """It needs at least one take."""
        roster = self._roster()
        return Examiner(roster, self._seat_map(roster.players))

    def hear(self, race: Samples, allowed: Collection[Pair] | None = None) -> Verdict:
        """The verdict on the earliest call among the `allowed` pairs of player and phrase."""
        verdicts = [finding.verdict for finding in self._findings(race, allowed)]
        on_calls = [verdict for verdict in verdicts if verdict.kind != "none"]
        if not on_calls:
            return Verdict("none", voices=max((v.voices for v in verdicts), default=0))
        first, calls = on_calls[0], list(on_calls[0].calls)
        for call in (call for verdict in on_calls[1:] for call in verdict.calls):
            if not any(_same(call, other) for other in calls):
                calls.append(call)
        calls.sort(key=lambda call: call.onset)
        known = {call.player for call in first.calls} | set(first.contenders[:2])
        newcomers = len({call.player for call in calls} - known)
        return replace(first, calls=tuple(calls), voices=first.voices + newcomers)

    def spot(self, speech: Samples, phrase: str) -> tuple[Call, ...]:
        """Wherever the phrase is said, even in the middle of other speech or over it."""
        if phrase not in self._phrases():
            return ()
        return spotting.spot(self._roster({phrase}), self._recording(speech))

    def nearest_phrase(self, speech: Samples, phrases: Collection[str]) -> tuple[str, float] | None:
        """Which of the phrases was said, in any voice, and how surely. None if none was."""
        known = self._phrases().intersection(phrases)
        burst = find_take(self._recording(speech)) if known else None
        if burst is None:
            return None
        return spotting.nearest_phrase(self._roster(known), burst, self._model.calibration)

    def learn(self, race: Samples, player: str, phrase: str) -> Take | None:
        """Take note that a race was this player's call, and give the take if one is kept of it.

        The word must fit, no other voice may join, and the voice must at least be possible.
        """
        finding = next((f for f in self._findings(race, None) if f.verdict.kind != "none"), None)
        if finding is None or finding.verdict.voices > 1:
            return None
        roster, evidence = self.examiner.roster, finding.evidence
        if (player, phrase) not in roster.pairs:
            return None
        unbiased = np.zeros(len(roster.pairs), np.float32)
        first = weigh(evidence.without_seats(), self._model, unbiased).first
        grid = first.reshape(len(roster.players), -1) / (first.sum() + 1e-9)
        caller, by_voice = roster.players.index(player), grid.sum(axis=1)
        if evidence.of_seats.any() and self._watch.has_moved(
            evidence.seat_shares, by_voice, caller
        ):
            log.debug("the voices no longer fit their seats, which are learned anew")
            self._before_moving, self._watch = list(self._voices.takes), SeatWatch()
            self._study()
        is_the_word = grid[:, roster.phrases.index(phrase)].sum() >= LIKELY
        if not is_the_word or by_voice[caller] < PLAUSIBLE / len(by_voice):
            return None
        start = max(to_samples(finding.burst.onset - AROUND_A_CALL[0]), 0)
        call = Take(player, phrase, race[start:][: to_samples(sum(AROUND_A_CALL))], learned=True)
        self._voices.learn(call)
        self._study()
        return call

    def alike_voices(self) -> list[tuple[str, str]]:
        """Players whom neither voice nor seat tells apart."""
        if not self._enrolled:
            return []
        examiner, least = self.examiner, self._model.calibration.alike_voices
        return [
            (first, second)
            for (one, first), (other, second) in combinations(enumerate(examiner.roster.players), 2)
            if examiner.voice_likeness[one, other] >= least
            and not (examiner.seats and examiner.seats.tell_apart(one, other))
        ]

    def _findings(self, race: Samples, allowed: Collection[Pair] | None) -> Iterator[Finding]:
        """Of each burst, earliest first."""
        if not self._enrolled:
            return
        examiner, recording = self.examiner, self._recording(race)
        roster = examiner.roster
        counts = np.array([allowed is None or pair in allowed for pair in roster.pairs])
        bias = _bias(roster, counts)
        waiting = starts(recording.onsets)
        while waiting:
            steps = waiting.pop(0)
            bursts = rivals(recording, steps, examiner.burst_steps)
            evidence = [examiner.examine(burst) for burst in bursts]
            chances = [weigh(own, self._model, bias) for own in evidence]
            best = int(np.argmax([own.on_time for own in chances]))
            burst, later_onsets = bursts[best], evidence[best].later_onsets
            ruling = Ruling(roster, pool(chances), counts, burst.onset, later_onsets)
            verdict = ruling.verdict()
            log.debug("%s: %s", ruling, verdict.kind)
            yield Finding(burst, evidence[best], ruling, verdict)
            if verdict.kind != "none" or ruling.chances.nobody < LIKELY:
                # The next call may follow without a silence, so make one.
                end = max(_end(ruling, verdict), min(steps) + APART_STEPS)
                recording = recording.after(end)
                groups = starts(recording.onsets, least_alone=LEAST_ONSET)
                waiting = [group for group in groups if min(group) >= end - 1]

    def _study(self) -> None:
        takes = self._voices.takes
        found = ((take, enrol(self._distinct(take.samples), self._model)) for take in takes)
        self._enrolled: list[tuple[Take, Enrolment]] = believable([(t, e) for t, e in found if e])
        vars(self).pop("examiner", None)

    def _phrases(self) -> set[str]:
        return {take.phrase for take, _ in self._enrolled}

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


def _bias(roster: Roster, allowed: NDArray[np.bool_]) -> Floats:
    """Log odds against each pair. A phrase is one's own if nobody else has a take or may say it."""
    involved = (allowed | (roster.by_pair.sizes > 0)).reshape(len(roster.players), -1)
    is_owned = (involved.sum(axis=0) == 1)[roster.phrase_of] & ~involved.ravel()
    return np.select([allowed, is_owned], [0, NOT_THEIR_WORD], NOT_ALLOWED).astype(np.float32)


def _end(ruling: Ruling, verdict: Verdict) -> int:
    """The step of the recording at which a burst's calls should be over."""
    roster = ruling.roster
    ends = [ruling.onset + roster.seconds[ruling.chances.first.argmax()]]
    for call in verdict.calls:
        may_be = [who == call.player and call.phrase in (what, None) for who, what in roster.pairs]
        ends.append(call.onset + roster.seconds[may_be].mean())
    return round(float(max(ends)) / STEP) + LEAD_STEPS


def _same(one: Call, other: Call) -> bool:
    return one.player == other.player and abs(one.onset - other.onset) < SAME_CALL
