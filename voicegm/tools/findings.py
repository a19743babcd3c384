"""What the doctor reports."""

from dataclasses import dataclass
from typing import Literal

from voicegm.table.problem import Problem

Status = Literal["ok", "note", "fault"]  # a note is worth hearing, but stops no game


@dataclass(frozen=True)
class Finding:
    check: str
    status: Status
    key: str  # of its wording in the language pack, under `problems` or else under `say`
    details: dict[str, object]


def ok(check: str, key: str, /, **details: object) -> Finding:
    return Finding(check, "ok", key, details)


def note(check: str, key: str, /, **details: object) -> Finding:
    return Finding(check, "note", key, details)


def fault(check: str, problem: Problem) -> Finding:
    return Finding(check, "fault", problem.key, problem.details)
