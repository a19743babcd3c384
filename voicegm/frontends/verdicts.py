"""The latest ruling, with what lay on the table when it was made."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Literal

from voicegm.rules.view import View

Outcome = Literal["right", "wrong", "open"]

# The events that a screen shows as a verdict, by their type in `--json`.
_RIGHT = "found remembered claimed right_name dice_race_won called_last"
_WRONG = (
    "wrong_card wrong_answer no_answer wrong_slap wrong_name false_start let_off out_for_roll"
    " forgot_last late_last needless_last"
)
_OPEN = "run_off lot_drawn called_first"
_KINDS: dict[Outcome, str] = {"right": _RIGHT, "wrong": _WRONG, "open": _OPEN}
OUTCOMES = {kind: outcome for outcome, kinds in _KINDS.items() for kind in kinds.split()}
CONSEQUENCES = ("let_off", "out_for_roll")  # a verdict only where no other has been given


@dataclass
class Verdict:
    number: int
    record: Mapping[str, object]
    table: View
    caller: str | None  # whose call it ruled on. None: there is none to dispute or to undo
    fresh_until: float = inf  # the moment at which the next card takes the screen over
    steps_since: int = 0

    @property
    def outcome(self) -> Outcome:
        return OUTCOMES[str(self.record["type"])]
