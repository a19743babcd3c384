"""Put races to the judge, and count how it did."""

import time
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lab.benchmarks.baselines import NearestTake
from lab.simulation.corpus import Speech
from lab.simulation.races import RACES_A_TABLE, Race, Setting, Table
from voicegm.hearing.judge import shipped_judge
from voicegm.table.verdict import Call, Verdict

STANDARD = Setting()


@dataclass(frozen=True)
class Outcome:
    truth: tuple[Call, ...]
    verdict: Verdict
    seconds: float  # of processor time

    @property
    def right(self) -> bool:
        said = (self.verdict.player, self.verdict.phrase)
        return self.verdict.kind == "call" and [said] == [
            (c.player, c.phrase) for c in self.truth[:1]
        ]

    @property
    def wrong(self) -> bool:
        return self.verdict.kind == "call" and not self.right


@dataclass
class Result:
    outcomes: list[Outcome] = field(default_factory=list)
    baseline: list[Outcome] = field(default_factory=list)  # plain DTW's, of the same races

    def share(self, test: Callable[[Outcome], bool]) -> float:
        return float(np.mean([test(outcome) for outcome in self.outcomes]))

    @property
    def right(self) -> float:
        return self.share(lambda outcome: outcome.right)

    @property
    def wrong(self) -> float:
        return self.share(lambda outcome: outcome.wrong)

    @property
    def too_close(self) -> float:
        return self.share(lambda outcome: outcome.verdict.kind == "too_close")

    @property
    def ignored(self) -> float:
        return self.share(lambda outcome: outcome.verdict.kind == "none")

    @property
    def second_named(self) -> float:
        return self.share(lambda o: o.truth[1].player in [c.player for c in o.verdict.calls[1:]])

    @property
    def lost_to_second(self) -> float:
        return self.share(lambda o: o.verdict.player == o.truth[1].player)

    @property
    def onset_errors(self) -> list[float]:
        """In seconds, wherever the verdict gave an onset."""
        timed = [o for o in self.outcomes if o.truth and o.verdict.onset is not None]
        return [abs(o.verdict.onset - o.truth[0].onset) for o in timed]

    @property
    def slow_seconds(self) -> float:
        """The 95th percentile of the processor time for a race."""
        return float(np.percentile([outcome.seconds for outcome in self.outcomes], 95))


class Sitting:
    """A table, with its judge and the baseline."""

    def __init__(self, table: Table) -> None:
        self.table, self.judge = table, shipped_judge(table.takes)

    def hear(self, race: Race) -> Outcome:
        return _timed(self.judge.hear, race)

    def hear_by_baseline(self, race: Race) -> Outcome:
        return _timed(self._nearest.hear, race)

    @cached_property
    def _nearest(self) -> NearestTake:
        return NearestTake(self.table.takes)


class Bench:
    """Runs trials of `races` each. A trial's races depend only on the seed and on its name."""

    def __init__(self, speech: Speech, races: int, seed: int = 0) -> None:
        self.speech, self.races, self._seed = speech, races, seed
        self._kept: dict[Setting, dict[int, Sitting]] = {STANDARD: {}}

    def sittings(self, name: str, setting: Setting = STANDARD) -> Iterator[Sitting]:
        """As many tables as the races need, at `RACES_A_TABLE` each."""
        roll_call = setting.roll_call()
        self._kept = {own: self._kept.get(own, {}) for own in (STANDARD, roll_call)}
        kept = self._kept[roll_call]
        for index in range(-(-self.races // RACES_A_TABLE)):
            if index not in kept:
                kept[index] = Sitting(Table(self.speech, roll_call, 1000 * self._seed + index))
            seed = [self._seed, index, zlib.crc32(name.encode())]
            kept[index].table.rng = np.random.default_rng(seed)
            yield kept[index]

    def run(
        self,
        name: str,
        setting: Setting = STANDARD,
        make: Callable[[Table, Setting], Race] = Table.race,
        *,
        baseline: bool = False,
    ) -> Result:
        result = Result()
        for sitting in self.sittings(name, setting):
            races = [make(sitting.table, setting) for _ in range(RACES_A_TABLE)]
            result.outcomes += map(sitting.hear, races)
            result.baseline += map(sitting.hear_by_baseline, races * baseline)
        return result


def _timed(hear: Callable[..., Verdict], race: Race) -> Outcome:
    started = time.process_time()
    verdict = hear(race.samples)
    return Outcome(race.calls, verdict, time.process_time() - started)
