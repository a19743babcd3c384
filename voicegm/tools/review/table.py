"""An exported table: its format, and judging its races again as the game judged them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from msgspec import Struct

from voicegm.devices.audio_files import read_audio
from voicegm.hearing.judge import Judge, shipped_judge
from voicegm.race_files import LONGEST_RACE
from voicegm.storage.files import read_document, reading, typed
from voicegm.storage.journal import Surroundings
from voicegm.storage.listening_record import StakesRecord
from voicegm.storage.playback import inside
from voicegm.storage.voices import read_takes
from voicegm.table.verdict import Kind, Verdict
from voicegm.table.voices import Take, Voices
from voicegm.tools.expected_file import lines_in, read_list
from voicegm.tools.review.endings import Ending, ending_of
from voicegm.tools.review.judging import ruling_on
from voicegm.tools.review.labels import LABELS, truth_of

TABLE_VERSION = 1
TABLE = "table.json"


class Ruling(Struct, frozen=True):
    verdict: Kind
    player: str | None
    phrase: str | None

    @classmethod
    def of(cls, verdict: Verdict) -> "Ruling":
        return cls(verdict.kind, verdict.player, verdict.phrase)

    def ending(self, truth: Verdict) -> Ending:
        return ending_of(Verdict(self.verdict, self.player, self.phrase), truth)


class RaceRecord(Struct, frozen=True):
    file: str
    takes: tuple[int, ...]  # that the judge knew, by their place in the table's list
    stakes: StakesRecord
    surroundings: Surroundings
    was_judged: bool  # else the ear found no voice in it
    in_the_game: Ruling
    when_exported: Ruling | None = None  # an older recording does not hold all that the judge knew


class TableRecord(Struct, frozen=True):
    version: int
    language: str
    channels: int
    takes: tuple[str, ...]  # files, with the learned calls
    races: tuple[RaceRecord, ...]


@dataclass(frozen=True)
class Rejudged:
    file: str
    truth: Verdict
    now: Ruling
    record: RaceRecord

    @property
    def has_regressed(self) -> bool:
        earlier = (self.record.in_the_game, self.record.when_exported or self.record.in_the_game)
        was_right = all(ruling.ending(self.truth) == "right" for ruling in earlier)
        return was_right and self.now.ending(self.truth) != "right"


def rejudged(
    folder: Path, new_judge: Callable[[list[Take]], Judge] = shipped_judge
) -> Iterator[Rejudged]:
    """Each race that still has a label."""
    document = read_document(folder / TABLE, TABLE_VERSION)
    lines = lines_in(read_list(folder / LABELS), folder / LABELS)
    truths = {line.fields["file"]: truth_of(line.fields) for line in lines}
    with reading(folder / TABLE):
        table = typed(document, TableRecord)
        take = cache(lambda number: read_takes([inside(folder, table.takes[number])]).takes[0])
        for race in (race for race in table.races if race.file in truths):
            verdict = Verdict("none")
            if race.was_judged:
                judge = new_judge(Voices(list(map(take, race.takes))).takes_with(table.channels))
                sound = read_audio(inside(folder, race.file), LONGEST_RACE)
                verdict = ruling_on(judge, sound, race.stakes.stakes(), race.surroundings)
            yield Rejudged(race.file, truths[race.file], Ruling.of(verdict), race)
