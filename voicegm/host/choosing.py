"""Choosing aloud: the games of a tournament, and the house rules."""

from dataclasses import replace

from voicegm.host.talk import Talk
from voicegm.language.vocabulary import Phrases, Vocabulary
from voicegm.rules.cards import Face
from voicegm.rules.catalogue import GAMES
from voicegm.rules.house import Effect, JokerEffects

_ENOUGH = "enough"


def game_phrases(talk: Talk, games: tuple[str, ...]) -> dict[str, Phrases]:
    return {game: Vocabulary(talk.pack, game=game).keyword("game") for game in games}


def choose_tournament(talk: Talk) -> tuple[str, ...]:
    if talk.confirm(talk.line("all_games")):
        return GAMES
    picked: tuple[str, ...] = ()
    while len(picked) < len(GAMES):
        enough = {_ENOUGH: talk.vocabulary.keyword(_ENOUGH)} if picked else {}
        game = talk.choose(
            talk.line("pick_a_game", picked=picked), game_phrases(talk, GAMES) | enough
        )
        if game == _ENOUGH:
            break
        picked += (game,)
    return picked


def choose_house_rule(talk: Talk, jokers: JokerEffects) -> None:
    """One rule, which goes into the settings."""
    rules, expand = talk.pack.shared["house_rules"], talk.vocabulary.expand
    names = {name: expand(rule["words"]) for name, rule in rules.items()}
    cue = talk.line("which_rule", rules=tuple(rule["words"] for rule in rules.values()))
    name = talk.choose(cue, names | {_ENOUGH: talk.vocabulary.keyword("nothing")})
    if name == _ENOUGH:
        return
    if name == "joker-effects":
        value = ",".join(f"{face}:{effect}" for face, effect in ask_joker_effects(talk, jokers))
    else:
        values = rules[name]["values"]
        cue = talk.narrator.name(rules[name]["question"]).then(
            talk.line("which_value", values=tuple(values.values()))
        )
        value = talk.choose(
            cue, {value: (*expand(words), value) for value, words in values.items()}
        )
    settings = talk.stage.settings
    if name == "real-cards":
        talk.stage.remember(replace(settings, real_cards=value == "on"))
    else:
        talk.stage.remember(settings.with_rule(name, value))
    talk.say("rule_changed")


def ask_joker_effects(talk: Talk, usual: JokerEffects) -> JokerEffects:
    pairs = tuple(talk.line("joker_does", face=face, effect=effect) for face, effect in usual)
    if talk.confirm(talk.line("usual_jokers", jokers=pairs)):
        return usual
    effects: dict[Face, Effect] = {}
    for effect in (Effect.REVERSE, Effect.SKIP, Effect.DRAW_TWO):
        faces = {f: talk.vocabulary.keyword("face", face=f) for f in Face if f not in effects}
        effects[talk.choose(talk.line("which_joker", effect=effect), faces)] = effect
    return tuple(effects.items())
