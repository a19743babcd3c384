"""Writing a table's takes and labelled clips, and nothing else of its evening."""

import shutil
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import chain
from pathlib import Path

from msgspec import structs

from voicegm.devices.audio_files import as_wav
from voicegm.sound import Samples, to_seconds
from voicegm.storage.files import as_json, make_folder, write_document, write_file, writing
from voicegm.storage.journal import RACES, SAYS
from voicegm.storage.listening_record import StakesRecord
from voicegm.storage.voices import read_takes, write_take
from voicegm.table.problem import Problem, UsageProblem
from voicegm.table.voices import Take
from voicegm.tools.expectations import Record
from voicegm.tools.review.evening import Evening, Race, Say
from voicegm.tools.review.labels import LABELS, Labels
from voicegm.tools.review.names import Names
from voicegm.tools.review.phrases import phrases_text
from voicegm.tools.review.table import (
    TABLE,
    TABLE_VERSION,
    RaceRecord,
    Ruling,
    TableRecord,
    rejudged,
)
from voicegm.tools.review.telling import Teller


class Export:
    def __init__(self, evening: Evening, labels: Labels, names: Names) -> None:
        self._evening, self._labels, self._names = evening, labels, names
        self._races = [race for race in evening.races if race in labels]
        # A say that is filed under another name could no longer be heard.
        self._says = [
            s for s in evening.says if s in labels and not names.are_in(labels.says[s] or "")
        ]
        if not self._races:
            raise Problem("review_no_labels")
        self._takes: dict[bytes, Take] = {}  # each once, though every match has its own copy
        self._takes_of: dict[Race, list[bytes]] = {race: [] for race in self._races}
        takes_in = cache(lambda file: [(_digest(t), t) for t in read_takes([file]).takes])
        for race in self._races:
            for digest, take in chain.from_iterable(map(takes_in, race.wait.takes)):
                if take.player in race.players:
                    self._takes[digest] = take
                    self._takes_of[race].append(digest)

    def describe(self, teller: Teller) -> None:
        takes = list(self._takes.values())
        learned = sum(take.learned for take in takes)
        sounds = (item.clip.read() for item in (*self._races, *self._says))
        samples = sum(map(len, sounds)) + sum(len(take.samples) for take in takes)
        players = tuple(dict.fromkeys(self._names.player(take.player) for take in takes))
        counts = {"takes": len(takes) - learned, "learned": learned, "races": len(self._races)}
        fields = counts | {"says": len(self._says), "seconds": round(to_seconds(samples))}
        teller.say("export_holds", players=players, **fields)
        teller.record("export", {"players": list(players)} | fields)

    def write(self, out: Path) -> int:
        """Whole or not at all. Gives how many races are judged otherwise now than in the game."""
        with writing(out):
            made = not out.exists()
            make_folder(out)
        try:
            return self._write_into(out)
        except BaseException:  # a full disk, or Ctrl-C
            for name in ("voices", "learned", RACES, SAYS):
                shutil.rmtree(out / name, ignore_errors=True)
            with writing(out):
                for name in (LABELS, TABLE):
                    (out / name).unlink(missing_ok=True)
                if made:
                    out.rmdir()
            raise

    def _write_into(self, out: Path) -> int:
        evening, names = self._evening, self._names
        files = [self._write_take(out, take) for take in self._takes.values()]
        numbers = {digest: number for number, digest in enumerate(self._takes)}
        races = [
            self._write_race(out, race, map(numbers.__getitem__, self._takes_of[race]))
            for race in self._races
        ]
        labels = [names.label(self._labels.races[race]) for race in self._races]
        _write_lines(
            out / LABELS, ({"file": r.file} | x for r, x in zip(races, labels, strict=True))
        )
        if self._says:
            _write_lines(out / SAYS / LABELS, [self._write_say(out, say) for say in self._says])
        table = TableRecord(
            TABLE_VERSION, evening.pack.code, evening.channels, (*files,), (*races,)
        )
        write_document(out / TABLE, table)
        races = [structs.replace(race.record, when_exported=race.now) for race in rejudged(out)]
        write_document(out / TABLE, structs.replace(table, races=tuple(races)))
        return sum(race.when_exported != race.in_the_game for race in races)

    def _write_take(self, out: Path, take: Take) -> str:
        """Learned calls stay out of `voices`, or a race would be compared with itself."""
        names = self._names
        named = replace(take, player=names.player(take.player), phrase=names.words(take.phrase))
        file = write_take(out / ("learned" if take.learned else "voices"), named)
        return file.relative_to(out).as_posix()

    def _write_race(self, out: Path, race: Race, takes: Iterable[int]) -> RaceRecord:
        names, ruled = self._names, race.ruled
        named = names.label({"player": ruled.player, "phrase": ruled.phrase})
        return RaceRecord(
            file=_write_clip(out, f"{RACES}/{race.file}", race.clip.read()),
            takes=tuple(takes),
            stakes=StakesRecord.of(names.stakes(self._evening.stakes(race))),
            surroundings=names.surroundings(race.surroundings),
            was_judged=race.was_judged,
            in_the_game=Ruling(ruled.kind, named["player"], named["phrase"]),
        )

    def _write_say(self, out: Path, say: Say) -> Record:
        words = self._labels.says[say]
        file = out / _write_clip(out, f"{SAYS}/{say.file}", say.clip.read())
        lines = phrases_text(self._evening.listening(say), words).splitlines(keepends=True)
        nameless = "".join(line for line in lines if not self._names.are_in(line))
        write_file(file.with_suffix(".txt"), nameless.encode())
        return {"file": say.file, "words": words}


def check_free(out: Path) -> None:
    with writing(out):
        if out.exists() and any(not entry.name.startswith(".") for entry in out.iterdir()):
            raise UsageProblem("review_folder_in_use", folder=str(out))


def _digest(take: Take) -> bytes:
    return sha256(as_json((take.player, take.phrase)) + take.samples.tobytes()).digest()


def _write_clip(out: Path, name: str, sound: Samples) -> str:
    write_file(out / name, as_wav(sound))
    return name


def _write_lines(file: Path, lines: Iterable[Record]) -> None:
    write_file(file, b"".join(as_json(line) + b"\n" for line in lines))
