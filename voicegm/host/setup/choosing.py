"""Choosing a house rule aloud."""

from voicegm.host.dialogue.questions import Cancelled, choose, confirm
from voicegm.host.dialogue.talk import Talk
from voicegm.rules.cards import Face
from voicegm.rules.house import Effect, JokerEffects

_NO_RULE = "nothing"


def choose_house_rule(talk: Talk, jokers: JokerEffects) -> str:
    """As `NAME=VALUE`. Raises `Cancelled` if the table wants none after all."""
    rules, expand = talk.pack.shared["house_rules"], talk.vocabulary.expand
    names = {name: expand(rule["words"]) for name, rule in rules.items()}
    cue = talk.line("which_rule", rules=tuple(rule["words"] for rule in rules.values()))
    name = choose(
        talk,
        cue,
        names | {_NO_RULE: talk.vocabulary.keyword(_NO_RULE)},
        default=_NO_RULE,
        again=talk.line("which_rule_again"),
    )
    if name == _NO_RULE:
        raise Cancelled
    if name == "joker-effects":
        effects = ask_joker_effects(talk, jokers)
        return f"{name}={','.join(f'{face}:{effect}' for face, effect in effects)}"
    values = rules[name]["values"]
    cue = talk.narrator.name(rules[name]["question"]).then(
        talk.line("which_value", values=tuple(values.values()))
    )
    answers = {value: (*expand(words), value) for value, words in values.items()}
    if (value := choose(talk, cue, answers, default=_NO_RULE)) == _NO_RULE:
        raise Cancelled
    return f"{name}={value}"


def ask_joker_effects(talk: Talk, usual: JokerEffects) -> JokerEffects:
    pairs = tuple(talk.line("joker_does", face=face, effect=effect) for face, effect in usual)
    if confirm(talk, talk.line("usual_jokers", jokers=pairs), default=True):
        return usual
    effects: dict[Face, Effect] = {}
    for effect in (Effect.REVERSE, Effect.SKIP, Effect.DRAW_TWO):
        faces = {f: talk.vocabulary.keyword("face", face=f) for f in Face if f not in effects}
        effects[choose(talk, talk.line("which_joker", effect=effect), faces)] = effect
    return tuple(effects.items())
