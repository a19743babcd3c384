"""House rules and settings as a form. A change is made by the words that a player would say."""

from functools import lru_cache

from voicegm.frontends.board import Board
from voicegm.frontends.records import JsonLine, plain
from voicegm.frontends.web.controls import Controls
from voicegm.frontends.web.phrases import vocabulary_of
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.table.house_rules import RuleSet
from voicegm.table.settings import STEPS

# A rule that is not named here is for every game.
_GAMES = {
    "target": ("find-it",),
    "max-rolls": ("find-it",),
    "search": ("find-it",),
    "sit-out": ("thats-mine", "call-out"),
    "dice-match": ("call-out",),
    "reminders": ("call-out",),
    "needless-last": ("last",),
    "joker-effects": ("last",),
} | dict.fromkeys(("call-window", "start", "catch-up"), ("find-it", "thats-mine", "call-out"))


def form_of(board: Board, controls: Controls) -> JsonLine | None:
    if not board.preferences:
        return None
    pack, rule_set, settings = board.pack, board.preferences.rules(), board.preferences.settings()
    vocabulary = vocabulary_of(pack, (), None)
    opening, rules = vocabulary.keyword("house_rules")[0], []
    for name, rule in pack.shared["house_rules"].items():
        words = _first_phrase(pack, rule["words"])
        values = [
            {
                "id": controls.in_turn(opening, words, _first_phrase(pack, label)),
                "label": pack.written(label),
                "is_chosen": _is_in_force(rule_set, f"{name}={value}"),
            }
            for value, label in rule.get("values", {}).items()
        ]
        rules.append(
            {
                "name": name,
                "label": pack.written(rule["words"]),
                "games": [_title(pack, game) for game in _GAMES.get(name, ())],
                "values": values,
                "value": _value(rule_set, name),
                "asks": None if values else controls.in_turn(opening, words),
            }
        )
    dials = {name: [getattr(settings, name), *ends] for name, ends in STEPS.items()}
    return {"rules": rules, "dials": dials, "has_commentary": settings.commentary}


def _value(rules: RuleSet, name: str) -> object:
    """For one that was given by `--rule`, and that no words stand for."""
    return plain((vars(rules.house) | vars(rules.pace)).get(name.replace("-", "_")), ())


@lru_cache(256)
def _is_in_force(rules: RuleSet, rule: str) -> bool:
    return rules.with_rules([rule]) == rules


@lru_cache(256)
def _first_phrase(pack: Pack, template: str) -> str:
    return vocabulary_of(pack, (), None).expand(template)[0]


@lru_cache(16)
def _title(pack: Pack, game: str) -> str:
    return Narrator(pack, game=game).line("title").text
