"""Choosing aloud what to play."""

from voicegm.host.talk import Talk
from voicegm.language.narrator import Narrator
from voicegm.language.vocabulary import Phrases, Vocabulary
from voicegm.rules.cards import Face
from voicegm.rules.catalogue import GAMES
from voicegm.rules.chance import Chance
from voicegm.rules.house import Effect, JokerEffects
from voicegm.rules.match import TOURNAMENT

AGAIN, ANOTHER, SURPRISE, ENOUGH = "again", "another_game", "surprise", "enough"


def choose_games(talk: Talk, chance: Chance) -> tuple[str, ...]:
    titles = tuple(Narrator(talk.pack, game=game).line("title") for game in GAMES)
    answers = _games(talk, (*GAMES, TOURNAMENT)) | _keywords(talk, SURPRISE)
    return games_for(talk, talk.choose(talk.line("which_game", games=titles), answers), chance)


def games_for(talk: Talk, choice: str, chance: Chance) -> tuple[str, ...]:
    if choice == SURPRISE:
        return (chance.pick(GAMES),)
    if choice != TOURNAMENT:
        return (choice,)
    if talk.confirm(talk.line("all_games")):
        return GAMES
    picked: tuple[str, ...] = ()
    while len(picked) < len(GAMES):
        answers = _games(talk, GAMES) | (_keywords(talk, ENOUGH) if picked else {})
        game = talk.choose(talk.line("pick_a_game", picked=picked), answers)
        if game == ENOUGH:
            break
        picked += (game,)
    return picked


def choose_next(talk: Talk, played: tuple[str, ...], chance: Chance) -> tuple[str, ...]:
    """No games: the table has had enough."""
    answers = _keywords(talk, AGAIN, ANOTHER, ENOUGH, SURPRISE) | _games(talk, (*GAMES, TOURNAMENT))
    choice = talk.choose(talk.line("what_next"), answers)
    if choice in (AGAIN, ENOUGH):
        return played if choice == AGAIN else ()
    return choose_games(talk, chance) if choice == ANOTHER else games_for(talk, choice, chance)


def ask_joker_effects(talk: Talk, usual: JokerEffects) -> JokerEffects:
    pairs = tuple(talk.line("joker_does", face=face, effect=effect) for face, effect in usual)
    if talk.confirm(talk.line("usual_jokers", jokers=pairs)):
        return usual
    effects: dict[Face, Effect] = {}
    for effect in (Effect.REVERSE, Effect.SKIP, Effect.DRAW_TWO):
        faces = {f: talk.vocabulary.keyword("face", face=f) for f in Face if f not in effects}
        effects[talk.choose(talk.line("which_joker", effect=effect), faces)] = effect
    return tuple(effects.items())


def _games(talk: Talk, games: tuple[str, ...]) -> dict[str, Phrases]:
    return {game: Vocabulary(talk.pack, game=game).keyword("game") for game in games}


def _keywords(talk: Talk, *keys: str) -> dict[str, Phrases]:
    return {key: talk.vocabulary.keyword(key) for key in keys}
