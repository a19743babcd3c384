"""House rules as `NAME=VALUE`: from a flag, from the settings, or as chosen aloud."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from voicegm.rules.cards import BASE_CARDS, Face
from voicegm.rules.house import Effect, HouseRules, JokerEffects
from voicegm.table.party import MOST_TIME, Pace
from voicegm.table.problem import UsageProblem


@dataclass(frozen=True)
class _Rule:
    takes: str  # the values, as they are typed
    read: Callable[[str], object]


def _one_of(**values: object) -> _Rule:
    return _Rule(" | ".join(values), values.__getitem__)


def _words(*words: str) -> _Rule:
    return _one_of(**{word: word for word in words})


def _number(kind: Callable[[str], float], least: float, most: float) -> _Rule:
    def read(text: str) -> float:
        if not least <= (number := kind(text.replace(",", "."))) <= most:
            raise ValueError(text)
        return number

    return _Rule(f"{least} .. {most}", read)


def _or_off(rule: _Rule, word: str = "off") -> _Rule:
    return _Rule(f"{rule.takes} | {word}", lambda text: None if text == word else rule.read(text))


def _joker_effects(text: str) -> JokerEffects:
    pairs = (re.split("[:=]", pair) for pair in re.split("[,;]", text))
    named = (["-".join(word.replace("_", " ").split()) for word in pair] for pair in pairs)
    return tuple({Face(face): Effect(effect) for face, effect in named}.items())


_RULES = {
    "start": _words("auto", "card", "tone"),
    "call-window": _or_off(_number(float, 0.1, 600)),
    "answer-window": _or_off(_number(float, 1, 600)),
    "time": _or_off(_number(float, 1, int(MOST_TIME))),
    "auto-pause": _or_off(_number(int, 1, 1000)),
    "sit-out": _one_of(on=True, off=False, yes=True, no=False, true=True, false=False),
    "target": _or_off(_number(int, 1, len(BASE_CARDS)), "usual"),
    "max-rolls": _number(int, 1, 1000),
    "dice-match": _words("both", "either"),
    "reminders": _words("lap", "always", "off"),
    "joker-effects": _Rule("winking:reverse,sad:skip,angry:draw-two,in-love:wild", _joker_effects),
    "needless-last": _number(int, 0, 10),
}
RULE_NAMES = tuple(_RULES)


def read_rules(typed: Iterable[str]) -> tuple[HouseRules, Pace]:
    """Where a rule is named twice, the later one counts."""
    house, pace = HouseRules(), Pace()
    about_time = {field.name for field in fields(Pace)}
    for text in typed:
        name, _, value = (part.strip().lower() for part in text.partition("="))
        rule = _RULES.get(name := name.replace("_", "-"))
        if rule is None:
            raise UsageProblem("no_such_rule", rule=repr(name), known=RULE_NAMES)
        try:
            change: dict[str, Any] = {name.replace("-", "_"): rule.read(value)}
        except (ValueError, KeyError):
            raise UsageProblem("bad_rule", rule=name, value=repr(value), takes=rule.takes) from None
        if about_time.issuperset(change):
            pace = replace(pace, **change)
        else:
            house = replace(house, **change)
    return house, pace
