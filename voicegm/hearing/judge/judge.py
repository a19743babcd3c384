"""The judge's steps, put together."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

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
from voicegm.hearing.judge.checks import likeness
from voicegm.hearing.judge.evidence import Roll
from voicegm.hearing.judge.leniency import leniency
from voicegm.hearing.judge.network import STEP
from voicegm.hearing.judge.ruling import LIKELY, Ruling
from voicegm.hearing.judge.seats import Cues, Seats, Tally, distinct_channels
from voicegm.hearing.judge.takes import Pair, Pattern, find_take
from voicegm.hearing.judge.weighing import pool, weigh
from voicegm.sound import Samples
from voicegm.table.verdict import Call, Verdict
from voicegm.table.voices import Take

NOT_ALLOWED = -1.5  # log odds against a call that does not count now: people seldom make one
SAME_CALL = 0.35  # seconds: nobody calls twice so fast
LEARNED_A_PAIR = 4  # the newest are kept
LEARNING_CHANCE = 0.8  # what the roll call alone must say for a call that is to be learned
LEARNING_COMPANY = 0.2  # the most chance that a second voice is in it
ALIKE = 1.03  # word and manner added: two people stay under 1, and one person is near 1.2


class Judge:
    """Compares races with the takes of a roll call. All sound is (samples, channels)."""

    def __init__(self, takes: Iterable[Take]) -> None:
        takes = list(takes)
        counts = {take.samples.shape[1] for take in takes}
        self._width = counts.pop() if len(counts) == 1 else None
        self._channels = distinct_channels([t.samples for t in takes]) if self._width else []
        self._takes: dict[Pair, list[Burst]] = defaultdict(list)
        tallies = defaultdict(list)
        for take in takes:
            if burst := find_take(self._distinct(take.samples)):
                if len(self._channels) > 1:
                    tallies[take.player].append(Tally.of(Cues.of(burst.spectra)))
                self._takes[take.player, take.phrase].append(burst.without_spectra())
        self._players = sorted({player for player, _ in self._takes})
        self._seats = Seats([tallies[player] for player in self._players]) if tallies else None
        self._leniency = np.array([leniency(self._takes_of(p)) for p in self._players], np.float32)
        self._patterns = [(p, Pattern.of(take)) for p, own in self._takes.items() for take in own]
        self.roll_call = Roll(self._patterns, self._seats) if self._patterns else None
        self._roll = self.roll_call
        self._learned = {pair: deque[Pattern](maxlen=LEARNED_A_PAIR) for pair in self._takes}

    def hear(self, race: Samples, allowed: Collection[Pair] | None = None) -> Verdict:
        """The verdict on the earliest call among the `allowed` pairs of player and phrase."""
        if self._roll is None:
            return Verdict("none")
        verdicts = [verdict for _, _, verdict in self._rulings(self._roll, race, allowed)]
        if not verdicts:
            return Verdict("none")
        calls = list(verdicts[0].calls)
        for call in (call for verdict in verdicts[1:] for call in verdict.calls):
            if not any(_same(call, other) for other in calls):
                calls.append(call)
        return replace(verdicts[0], calls=tuple(sorted(calls, key=lambda call: call.onset)))

    def spot(self, speech: Samples, phrase: str) -> tuple[Call, ...]:
        """Wherever the phrase is said, even in the middle of other speech or over it."""
        entries = [entry for entry in self._entries() if entry[0][1] == phrase]
        if not entries:
            return ()
        return spotting.spot(Roll(entries, None), Recording.of(self._distinct(speech)))

    def nearest_phrase(self, speech: Samples, phrases: Collection[str]) -> tuple[str, float] | None:
        """Which of the phrases was said, in any voice, and how surely. None if none was."""
        entries = [entry for entry in self._entries() if entry[0][1] in phrases]
        burst = find_take(self._distinct(speech)) if entries else None
        return None if burst is None else spotting.nearest_phrase(Roll(entries, None), burst)

    def learn(self, race: Samples, player: str, phrase: str) -> bool:
        """Keep a call as one more take, and say whether it was kept.

        Only the roll call's takes may vouch for it, so one mistake cannot lead to another.
        """
        if self.roll_call is None or (player, phrase) not in self.roll_call.pairs:
            return False
        pair = self.roll_call.pairs.index((player, phrase))
        for burst, ruling, _ in self._rulings(self.roll_call, race, None):
            chances = ruling.chances
            if chances.first[pair] < LEARNING_CHANCE or chances.later.sum() > LEARNING_COMPANY:
                break
            self._learned[player, phrase].append(Pattern.of(burst))
            self._roll = Roll(self._entries(), self._seats)
            return True
        return False

    def alike_voices(self) -> list[tuple[str, str]]:
        """Players who share a phrase, and whom neither voice nor seat tells apart."""
        alike = []
        for (one, first), (other, second) in combinations(enumerate(self._players), 2):
            if self._seats is not None and self._seats.tell_apart(one, other):
                continue
            shared = [
                likeness(takes, self._takes[second, phrase])
                for (player, phrase), takes in self._takes.items()
                if player == first and (second, phrase) in self._takes
            ]
            if shared and np.mean(shared) >= ALIKE:
                alike.append((first, second))
        return alike

    def _rulings(
        self, roll: Roll, race: Samples, allowed: Collection[Pair] | None
    ) -> Iterator[tuple[Burst, Ruling, Verdict]]:
        """Each burst that holds a call, earliest first."""
        samples = self._distinct(race)
        recording, by_seat = Recording.of(samples), samples.shape[1] > 1
        counts = np.array([allowed is None or pair in allowed for pair in roll.pairs])
        bias = np.where(counts, 0, NOT_ALLOWED).astype(np.float32)
        waiting = starts(recording.onsets)
        while waiting:
            steps = waiting.pop(0)
            bursts = rivals(recording, steps, roll.burst_steps)
            evidence = [roll.examine(burst, self._leniency, by_seat=by_seat) for burst in bursts]
            chances = [weigh(own, roll.player_of, roll.phrase_of, bias) for own in evidence]
            best = int(np.argmax([own.on_time for own in chances]))
            burst, later_onsets = bursts[best], evidence[best].later_onsets
            ruling = Ruling(roll, pool(chances), counts, burst.onset, later_onsets)
            verdict = ruling.verdict()
            if verdict.kind != "none":
                yield burst, ruling, verdict
            if verdict.kind != "none" or ruling.chances.nobody < LIKELY:
                # The next call may follow without a silence, so make one.
                end = max(_end(roll, ruling, verdict), min(steps) + APART_STEPS)
                recording = recording.after(end)
                groups = starts(recording.onsets, least_alone=LEAST_ONSET)
                waiting = [group for group in groups if min(group) >= end - 1]

    def _distinct(self, samples: Samples) -> Samples:
        """The channels that differ. Sound in another layout than the takes' is mixed to one."""
        if samples.shape[1] == self._width:
            return samples[:, self._channels]
        return np.asarray(samples.mean(axis=1, keepdims=True))

    def _takes_of(self, player: str) -> list[list[Burst]]:
        return [takes for (owner, _), takes in self._takes.items() if owner == player]

    def _entries(self) -> list[tuple[Pair, Pattern]]:
        learned = [(pair, pattern) for pair, own in self._learned.items() for pattern in own]
        return self._patterns + learned


def _end(roll: Roll, ruling: Ruling, verdict: Verdict) -> int:
    """The step of the recording at which a burst's calls should be over."""
    ends = [ruling.onset + roll.seconds[ruling.chances.first.argmax()]]
    for call in verdict.calls:
        may_be = [who == call.player and call.phrase in (what, None) for who, what in roll.pairs]
        ends.append(call.onset + roll.seconds[may_be].mean())
    return round(float(max(ends)) / STEP) + LEAD_STEPS


def _same(one: Call, other: Call) -> bool:
    return one.player == other.player and abs(one.onset - other.onset) < SAME_CALL
