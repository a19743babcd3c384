"""Put races to the judge, and count how it did."""

import time
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from lab.benchmarks.baselines import NearestTake, first_word
from lab.simulation.corpus import Speech
from lab.simulation.races import RACES_A_TABLE, Race, Setting, Table
from voicegm.hearing.judge import Judge
from voicegm.table.verdict import Call, Verdict

STANDARD = Setting()
RECOGNISED = 2  # races at each English table that go to the recogniser too, which is slow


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
    nearest_take: list[bool] = field(default_factory=list)  # whether each baseline was right
    first_word: list[bool] = field(default_factory=list)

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
    def second_named(self) -> float:
        return self.share(lambda o: o.truth[1].player in [c.player for c in o.verdict.calls[1:]])

    @property
    def lost_to_second(self) -> float:
        return self.share(lambda o: o.verdict.player == o.truth[1].player)

    @property
    def invented(self) -> float:
        """How often `calls` holds a later caller who did not speak."""
        return self.share(
            lambda o: any(c.player not in [t.player for t in o.truth] for c in o.verdict.calls[1:])
        )

    @property
    def onset_errors(self) -> list[float]:
        """In seconds, wherever the verdict gave an onset."""
        timed = [o for o in self.outcomes if o.truth and o.verdict.onset is not None]
        return [abs(o.verdict.onset - o.truth[0].onset) for o in timed]


class Sitting:
    """A table, with its judge and the baseline that needs takes."""

    def __init__(self, table: Table) -> None:
        self.table = table
        started = time.process_time()
        self.judge = Judge(table.takes)
        self.seconds = time.process_time() - started

    @cached_property
    def nearest(self) -> NearestTake:
        return NearestTake(self.table.takes)

    def hear(self, race: Race) -> Outcome:
        started = time.process_time()
        verdict = self.judge.hear(race.samples)
        return Outcome(race.calls, verdict, time.process_time() - started)


class Bench:
    """Runs trials of `races` each. A trial's races depend only on the seed and on its name."""

    def __init__(self, speech: Speech, races: int, seed: int = 0) -> None:
        self.speech, self.races, self._seed = speech, races, seed
        self._standard: dict[int, Sitting] = {}

    def sittings(self, name: str, setting: Setting = STANDARD) -> Iterator[Sitting]:
        """As many tables as the races need, at `RACES_A_TABLE` each."""
        roll_call = replace(
            setting,
            callers=1,
            gap=STANDARD.gap,
            first_db=None,
            shouted=False,
            clipped=None,
            stray=None,
        )
        kept = self._standard if roll_call == STANDARD else {}
        for index in range(-(-self.races // RACES_A_TABLE)):
            sitting = kept.get(index) or Sitting(
                Table(self.speech, roll_call, 1000 * self._seed + index)
            )
            if roll_call == STANDARD:
                kept[index] = sitting
            sitting.table.rng = np.random.default_rng(
                [self._seed, index, zlib.crc32(name.encode())]
            )
            yield sitting

    def run(
        self,
        name: str,
        setting: Setting = STANDARD,
        make: Callable[[Table, Setting], Race] = Table.race,
        *,
        baselines: bool = False,
    ) -> Result:
        result = Result()
        for sitting in self.sittings(name, setting):
            table = sitting.table
            for index in range(RACES_A_TABLE):
                race = make(table, setting)
                result.outcomes.append(sitting.hear(race))
                if baselines:
                    first = race.calls[0]
                    guess = sitting.nearest.guess(race.samples)
                    result.nearest_take.append(guess == (first.player, first.phrase))
                    if table.language == "en" and index < RECOGNISED:
                        word = first_word(race.samples, table.phrases)
                        result.first_word.append(word == first.phrase)
        return result
