"""House rules as `NAME=VALUE`: from a flag, from the settings, or as chosen aloud."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from voicegm.rules.cards import BASE_CARDS, Face
from voicegm.rules.house import Effect, HouseRules, JokerEffects
from voicegm.table.party import MOST_TIME, Pace
from voicegm.table.problem import UsageProblem
from voicegm.table.progress import Progress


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


_SWITCH = _one_of(on=True, off=False, yes=True, no=False, true=True, false=False)
_RULES = {
    "start": _words("auto", "card", "tone"),
    "call-window": _or_off(_number(float, 0.1, 600)),
    "answer-window": _or_off(_number(float, 1, 600)),
    "time": _or_off(_number(float, 1, int(MOST_TIME))),
    "auto-pause": _or_off(_number(int, 1, 1000)),
    "catch-up": _SWITCH,
    "sit-out": _SWITCH,
    "target": _or_off(_number(int, 1, len(BASE_CARDS)), "usual"),
    "search": _words("auto", "eyes", "ears"),
    "max-rolls": _number(int, 1, 1000),
    "dice-match": _words("both", "either"),
    "reminders": _words("lap", "always", "off"),
    "joker-effects": _Rule("winking:reverse,sad:skip,angry:draw-two,in-love:wild", _joker_effects),
    "needless-last": _number(int, 0, 10),
}
RULE_NAMES = tuple(_RULES)


REAL_CARDS = "real-cards"  # chosen aloud like a rule, but a flag and a setting of its own


@dataclass(frozen=True)
class RuleSet:
    """All the house rules that a match is played by."""

    house: HouseRules = field(default_factory=HouseRules)
    pace: Pace = field(default_factory=Pace)
    real_cards: bool = False

    @classmethod
    def of(cls, progress: Progress) -> "RuleSet":
        setup = progress.match.setup
        return cls(setup.house, progress.party.pace, setup.real_cards)

    def with_rules(self, typed: Iterable[str]) -> "RuleSet":
        rules = self
        for text in typed:
            name, _, value = text.partition("=")
            if name == REAL_CARDS:
                rules = replace(rules, real_cards=value == "on")
            else:
                rules = RuleSet(*read_rules([text], rules), rules.real_cards)
        return rules


def is_about_time(rule: str) -> bool:
    return rule.partition("=")[0].replace("-", "_") in (known.name for known in fields(Pace))


def read_rules(typed: Iterable[str], base: RuleSet | None = None) -> tuple[HouseRules, Pace]:
    """Where a rule is named twice, the later one counts."""
    house, pace = (base.house, base.pace) if base else (HouseRules(), Pace())
    for text in typed:
        name, _, value = (part.strip().lower() for part in text.partition("="))
        rule = _RULES.get(name := name.replace("_", "-"))
        if rule is None:
            raise UsageProblem("no_such_rule", rule=repr(name), known=RULE_NAMES)
        try:
            change: dict[str, Any] = {name.replace("-", "_"): rule.read(value)}
        except (ValueError, KeyError):
            raise UsageProblem("bad_rule", rule=name, value=repr(value), takes=rule.takes) from None
        if is_about_time(name):
            pace = replace(pace, **change)
        else:
            house = replace(house, **change)
    return house, pace
