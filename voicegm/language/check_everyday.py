"""What can be wrong with a pack's everyday wording. Each template is compiled, as in a game."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from voicegm.language.check_wording import WRONG_TYPE, Fault, bad_template
from voicegm.language.graphs import is_crowded
from voicegm.language.pack import Pack
from voicegm.language.templates import TemplateProblem, wording_of
from voicegm.language.vocabulary import SLOT
from voicegm.language.wordings import CALL, parts_of

SECTIONS = ("everyday", "everyday_terms", "everyday_cards", "everyday_rules", "around")
_ANY_CARD = ("card", "whole_card")  # the slots that every entry of `[around]` is given
_MOST_STATES = 300  # that some words may lead to: play refuses a template with more


class EverydayCheck:
    def __init__(self, pack: Pack) -> None:
        self._parts = tuple((n, t) for n, t in parts_of(pack).items() if isinstance(t, str))

    def faults(self, section: str, key: str, model: list[str], entry: Any) -> Iterator[Fault]:
        """A list may be empty, where a language has no other way to put something."""
        if not isinstance(entry, list) or not all(isinstance(one, str) for one in entry):
            yield WRONG_TYPE
            return
        is_frame = any(CALL in template for template in model)
        slots = {slot for template in model for slot in SLOT.findall(template)} - {"call"}
        slots.update(_ANY_CARD if section == "around" else ())
        for template in entry:
            if not is_frame:
                yield from _faults(template, template, frozenset(slots), self._parts)
            elif template.count(CALL) != 1:
                yield bad_template(template)
            else:  # each side stands alone, and may be empty
                for side in template.split(CALL):
                    yield from _faults(f"{side} x", template, frozenset(slots), self._parts)

    def faults_of_part(self, template: str) -> tuple[Fault, ...]:
        return _faults(template, template, frozenset(), self._parts)


@lru_cache(maxsize=2048)
def _faults(
    template: str, shown: str, slots: frozenset[str], parts: tuple[tuple[str, str], ...]
) -> tuple[Fault, ...]:
    try:
        names = dict(parts) | {f"{{{slot}}}": "x" for slot in slots}
        wording = wording_of([(True, template)], names=names)
    except TemplateProblem as problem:
        if name := problem.details.get("name"):
            return (("pack_unknown_slot", {"slot": name}),)
        return (bad_template(shown),)
    return (bad_template(shown),) if is_crowded(wording, _MOST_STATES) else ()
