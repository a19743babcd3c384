"""Reading a list of expected verdicts, as `judge` prints it and as people and Windows save it."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from voicegm.language.text import normalise
from voicegm.storage.files import LARGEST_DOCUMENT, reading
from voicegm.table.problem import Problem
from voicegm.table.verdict import Kind
from voicegm.text_files import read_by_hand
from voicegm.tools.expectations import Record

_CALL_FIELDS = ("player", "phrase", "onset")
RACE_FIELDS = ("file", "verdict", *_CALL_FIELDS, "confidence", "voices", "calls", "error", "note")
_KINDS = {normalise(kind): kind for kind in get_args(Kind)}
_BETWEEN = re.compile(r"(?:[\s,\[\]\ufeff\x1a]+|(?:#|//|```).*)*")  # so one JSON array will do too
_SHOWN = 60  # letters of a wrong value


@dataclass(frozen=True)
class ListedLine:
    fields: Record
    number: int
    span: slice  # of the list's text


def read_expected(file: Path) -> list[Record]:
    lines = [line.fields for line in lines_in(read_list(file), file)]
    if not lines:
        raise Problem("expect_empty", file=str(file))
    return [{field: line[field] for field in line if field != "note"} for line in lines]


def read_list(file: Path) -> str:
    with reading(file):
        text = read_by_hand(file)
    if len(text) > LARGEST_DOCUMENT:
        raise Problem("damaged_file", file=str(file))
    return text


def lines_in(text: str, file: Path, known: tuple[str, ...] = RACE_FIELDS) -> list[ListedLine]:
    lines = []
    with reading(file):
        for number, span, value in _values(text, file):
            fields = _fields(value, known, {"file": str(file), "line": number})
            if not fields.get("file") or not fields.keys() - {"file", "note"}:
                raise Problem("expect_no_file", file=str(file), line=number)
            lines.append(ListedLine(fields, number, span))
    return lines


def _values(text: str, file: Path) -> Iterator[tuple[int, slice, Any]]:
    """Each with the number of the line on which it starts."""
    decoder, at, number = json.JSONDecoder(), 0, 1
    while (gap := _BETWEEN.match(text, at)) and (start := gap.end()) < len(text):
        number += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError:
            raise Problem("expect_syntax", file=str(file), line=number) from None
        yield number, slice(start, at), value
        number += text.count("\n", start, at)


def _fields(value: Any, known: tuple[str, ...], place: Mapping[str, object]) -> Record:
    if not isinstance(value, dict):
        raise Problem("expect_syntax", **place)
    fields = {}
    for name, content in value.items():
        if (field := name.strip().casefold()) not in known:
            raise Problem("expect_field", field=name[:_SHOWN], known=known, **place)
        try:
            fields[field] = _checked(field, content, place)
        except (ValueError, KeyError, OverflowError):
            shown = json.dumps(content, ensure_ascii=False)[:_SHOWN]
            raise Problem("expect_value", field=field, value=shown, **place) from None
    return fields


def _checked(field: str, value: Any, place: Mapping[str, object]) -> Any:
    match field, value:
        case "note", _:
            return value
        case "verdict", str():
            return _KINDS[normalise(value)]
        case "file", str() if "\0" not in value:
            return value.strip()
        case "player" | "phrase" | "words", str() | None:
            return (value or "").strip() or None
        case "player" | "phrase" | "words", int() if not isinstance(value, bool):
            return str(value)
        case "onset" | "confidence", None | "":
            return None
        case "onset" | "confidence", int() | float() | str() if not isinstance(value, bool):
            if math.isfinite(float(value)):
                return float(value)
        case "voices", int() | str() if not isinstance(value, bool):
            return int(value)
        case "error", str() | bool() | None:
            return bool(value)
        case "calls", list():
            return [_fields(call, _CALL_FIELDS, place) for call in value]
    raise ValueError(value)
