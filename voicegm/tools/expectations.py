"""Which expected verdict belongs to a file, and how a verdict differs from it."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from pathlib import Path, PureWindowsPath
from typing import Any

from voicegm.language.text import normalise

Record = dict[str, Any]  # a line as `judge` prints it, or some of its fields
Difference = tuple[str, Any, Any]  # the field, what was expected, and what was found

CONFIDENCE_TOLERANCE = 0.1
_FLOAT_DUST = 1e-9


class Expectations:
    def __init__(self, lines: list[Record], source: Path) -> None:
        self.lines = lines
        self._folder = source.parent
        self._by_place: dict[str, list[Record]] = defaultdict(list)
        self._by_name: dict[tuple[str, ...], list[Record]] = defaultdict(list)
        for line in lines:
            self._by_place[os.path.realpath(self._locate(line["file"]))].append(line)
            self._by_name[_backwards(line["file"])[:1]].append(line)

    def files(self) -> list[str]:
        return list(dict.fromkeys(self._locate(line["file"]) for line in self.lines))

    def about(self, file: str) -> list[Record]:
        """The lines that name this very file, or else those whose path ends most like its path."""
        if exact := self._by_place.get(os.path.realpath(file)):
            return exact
        path = _backwards(str(Path(file).absolute()))
        shared = [
            (sum(takewhile(bool, map(eq, path, _backwards(line["file"])))), line)
            for line in self._by_name.get(path[:1], ())
        ]
        most = max((length for length, _ in shared), default=0)
        best = [line for length, line in shared if length == most]
        return best if len({_backwards(line["file"]) for line in best}) == 1 else []

    def _locate(self, name: str) -> str:
        """Beside the list, or else from here, or else by its bare name beside the list."""
        portable = name.replace("\\", "/")
        beside = self._folder / portable
        places = (beside, Path(name), Path(portable), self._folder / PureWindowsPath(name).name)
        return str(next((place for place in places if os.path.exists(place)), beside))  # noqa: PTH110


def differences(wanted: Record, found: Record, tolerance: float) -> Iterator[Difference]:
    """In the fields that `wanted` has. An error must be expected, though not its words."""
    if wanted.get("error", False) != ("error" in found):
        yield "error", wanted.get("error", False), "error" in found
        return
    for field, value in wanted.items():
        got = found.get(field)
        if field == "calls" and got is not None and len(got) == len(value):
            for index, calls in enumerate(zip(value, got, strict=True)):
                for inner, one, other in differences(calls[0], calls[1], tolerance):
                    yield f"calls[{index}].{inner}", one, other
        elif field not in ("file", "error") and not _agree(field, value, got, tolerance):
            yield field, value, got


def _agree(field: str, wanted: Any, found: Any, tolerance: float) -> bool:
    if wanted is None or found is None or field == "calls":
        return wanted is found
    if isinstance(wanted, str):
        return (normalise(wanted) or wanted) == (normalise(found) or found)
    allowed = tolerance if field == "onset" else CONFIDENCE_TOLERANCE
    return bool(abs(wanted - found) <= allowed + _FLOAT_DUST)


def _backwards(name: str) -> tuple[str, ...]:
    """A path's parts from the last, alike whichever system wrote it."""
    return PureWindowsPath(unicodedata.normalize("NFC", name).casefold()).parts[::-1]
