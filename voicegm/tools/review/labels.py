"""What a person says really happened. They may also write these files by hand."""

import json
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import Generic, TypeVar

from voicegm.devices.audio_files import as_wav
from voicegm.language.text import find_name, normalise
from voicegm.storage.files import write_file
from voicegm.storage.journal import RACES, SAYS
from voicegm.table.problem import Problem
from voicegm.table.verdict import Call, Kind, Verdict
from voicegm.tools.expectations import Record
from voicegm.tools.expected_file import RACE_FIELDS, ListedLine, lines_in, read_list
from voicegm.tools.review.evening import Evening, Item, Race, Say
from voicegm.tools.review.phrases import phrases_text

LABELS = "labels.jsonl"
_SAY_FIELDS = ("file", "words", "note")

T = TypeVar("T", bound=Item)


class Labels:
    """Of several lines for one clip, the last counts."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._races = _File(evening.folder / RACES / LABELS, RACE_FIELDS, evening.races)
        self._says = _File(evening.folder / SAYS / LABELS, _SAY_FIELDS, evening.says)
        self.races: dict[Race, Record] = {}
        self.says: dict[Say, str | None] = {}  # the words, or None if nothing was meant
        self.refresh()

    def __contains__(self, item: Item) -> bool:
        return item in self.races or item in self.says

    def refresh(self) -> None:
        self.races = {race: self._checked(race, line) for race, line in self._races.read()[1]}
        self.says = {say: line.fields["words"] for say, line in self._says.read()[1]}

    def label_race(self, race: Race, label: Record) -> None:
        self._keep_clip(race)
        self._races.write(race, label)
        self.races[race] = label

    def label_say(self, say: Say, words: str | None) -> None:
        """With the clip and the phrases that `voicegm hear` needs to hear it again."""
        self._keep_clip(say)
        phrases = phrases_text(self._evening.listening(say), words)
        write_file((self._evening.folder / say.clip.name).with_suffix(".txt"), phrases.encode())
        self._says.write(say, {"words": words})
        self.says[say] = words

    def _keep_clip(self, item: Item) -> None:
        if not (file := self._evening.folder / item.clip.name).exists():
            write_file(file, as_wav(item.clip.read()))

    def _checked(self, race: Race, line: ListedLine) -> Record:
        """With each player spelt as the recording spells them."""

        def spelt(fields: Record) -> Record:
            if not (typed := fields.get("player")):
                return fields
            if not (player := find_name(typed, race.players)):
                place = {"file": str(self._races.path), "line": line.number}
                raise Problem("review_no_player", player=typed, known=race.players, **place)
            return fields | {"player": player}

        label = {name: v for name, v in spelt(line.fields).items() if name not in ("file", "note")}
        if "calls" in label:
            label["calls"] = list(map(spelt, label["calls"]))
        if not (label.keys() & {"verdict", "player", "phrase", "calls"}):
            raise Problem("expect_no_file", file=str(self._races.path), line=line.number)
        return label


def truth_of(label: Record) -> Verdict:
    """A label may leave out whatever its writer does not know."""
    calls = label.get("calls") or []
    first = (calls[0] if calls else {}) | label
    player, phrase = first.get("player"), first.get("phrase")
    kind: Kind = label.get("verdict") or ("call" if player or phrase else "none")
    known = (
        Call(c["player"], c.get("phrase"), c.get("onset") or 0) for c in calls if "player" in c
    )
    if kind == "none":
        return Verdict(kind)
    return Verdict(kind, player, phrase and normalise(phrase), first.get("onset"), None, (*known,))


def label_of(verdict: Verdict) -> Record:
    """No onset: a person who agrees by ear has not checked it."""
    label = {"verdict": verdict.kind, "player": verdict.player, "phrase": verdict.phrase}
    return {name: value for name, value in label.items() if value is not None}


class _File(Generic[T]):
    def __init__(self, path: Path, fields: tuple[str, ...], items: Sequence[T]) -> None:
        self.path, self._fields = path, fields
        self._items = {_stem(item.file): item for item in items}

    def read(self) -> tuple[str, list[tuple[T, ListedLine]]]:
        text = read_list(self.path) if self.path.exists() else ""
        lines = lines_in(text, self.path, self._fields)
        for line in lines:
            if _stem(name := line.fields["file"]) not in self._items:
                raise Problem("review_no_clip", file=str(self.path), line=line.number, clip=name)
        return text, [(self._items[_stem(line.fields["file"])], line) for line in lines]

    def write(self, item: T, label: Record) -> None:
        """Into the file as it is now, so that other lines, comments and notes all stay."""
        text, lines = self.read()
        old = [line for about, line in lines if about is item]
        note = {name: v for line in old for name, v in line.fields.items() if name == "note"}
        written = json.dumps({"file": item.file} | label | note, ensure_ascii=False)
        if not old:
            text += "\n" * bool(text and not text.endswith("\n")) + f"{written}\n"
        for line in reversed(old):
            text = text[: line.span.start] + written * (line is old[-1]) + text[line.span.stop :]
        write_file(self.path, text.encode(errors="backslashreplace"))


def _stem(name: str) -> str:
    """Whatever folder, suffix or letter case it is given with."""
    return PureWindowsPath(name).stem.casefold()
