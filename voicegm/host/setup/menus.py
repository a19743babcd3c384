"""The lobby's questions about what to play."""

from functools import reduce

from voicegm.host.dialogue.questions import choose, confirm
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.wishes import (
    ABOUT_GAME,
    EXPLANATIONS,
    GAME,
    Wishes,
    game_wishes,
    plain_wishes,
    player_wishes,
    timing_wishes,
)
from voicegm.host.setup.evening_state import EveningState
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator, Nickname
from voicegm.rules.catalogue import GAMES, is_race_game
from voicegm.rules.match import TOURNAMENT
from voicegm.table.party import Player
from voicegm.table.progress import Progress, Wish
from voicegm.table.settings import Settings

_BIG_TABLE = 7  # players


def offer_save(talk: Talk, saved: Progress) -> bool:
    title = _title(talk, saved.match.rules_ahead()[0].name)
    players = tuple(map(Nickname, saved.party.players))
    return confirm(talk, talk.line("carry_on", game=title, players=players), default=True)


def offer_to_carry_on(talk: Talk, saves: tuple[Progress, ...]) -> Wish:
    """The first of them. Silence loses nothing."""
    wishes = plain_wishes(talk, "continue", "new_one", *["earlier_one"] * (len(saves) > 1))
    wishes[Wish("continue")] += talk.vocabulary.keyword("yes")
    players = tuple(map(Nickname, saves[0].party.players))
    question = talk.line("carry_on_or_new", has_earlier=len(saves) > 1)
    talk.say("one_is_saved", players=players)
    return choose(talk, question, wishes, default=Wish("continue"))


def offer_same_again(talk: Talk, game: str) -> bool:
    return confirm(talk, talk.line("same_again", game=_title(talk, game)), default=False)


def suggestion(settings: Settings, players: int) -> str:
    """A game that is new to the table, or else the next one. A big table gets no long waits."""
    fitting = [game for game in GAMES if players < _BIG_TABLE or is_race_game(game)]
    new = [game for game in fitting if game not in settings.games_taught]
    after = fitting.index(settings.last_game) + 1 if settings.last_game in fitting else 0
    return new[0] if new else fitting[after % len(fitting)]


def questions_about_the_menu(talk: Talk) -> Wishes:
    """Plain "rules" is about the game that it suggests."""
    return plain_wishes(talk, "rules", *EXPLANATIONS) | {
        Wish(ABOUT_GAME, wish.about): talk.vocabulary.keyword(ABOUT_GAME, game=names[:1])
        for wish, names in game_wishes(talk, GAMES).items()
    }


def explain(talk: Talk, game: str | None, evening: EveningState) -> str:
    game = game or suggestion(talk.settings, len(evening.seats))
    rules = Narrator(talk.pack, game=game).line("rules", real_cards=evening.rule_set.real_cards)
    talk.say_line(talk.line("lets_play", game=_title(talk, game)).then(rules))
    return game


def main_menu(
    talk: Talk,
    seats: tuple[Player, ...],
    has_played: bool,
    readings: int,
    explained: str | None = None,
) -> Wish:
    """Aloud, it first just suggests a game, and on a no says once what each game is."""
    titles = tuple(_title(talk, game) for game in GAMES)
    wishes = plain_wishes(talk, "again", "another_game") if has_played else {}
    wishes |= game_wishes(talk, (*GAMES, TOURNAMENT))
    wishes |= plain_wishes(talk, "surprise", "enough", "new_player", "computer_player")
    wishes |= plain_wishes(talk, "house_rules", "practice")
    wishes |= player_wishes(talk, "leaving", (player.nickname for player in seats))
    wishes |= timing_wishes(talk)
    hint = talk.line("lobby_help", games=titles, player=Nickname(seats[-1].nickname))
    if has_played:
        wishes[Wish("again")] += talk.vocabulary.keyword("yes")
        return choose(talk, talk.line("what_next"), wishes, hint)
    cue = talk.line("which_game", games=titles)
    if talk.pack.borrows_its_short_forms:
        return choose(talk, cue, wishes, hint)
    settings = talk.settings
    if not (readings or explained or settings.last_game or settings.games_taught):
        talk.say("first_tips_by_touch" if talk.stage.is_by_touch else "first_tips")
    suggested = Wish(GAME, game := explained or suggestion(settings, len(seats)))
    wishes[suggested] += talk.vocabulary.keyword("yes")
    question = talk.line("suggestion", game=_title(talk, game))
    if explained or (talk.is_spoken and not readings):
        others = plain_wishes(talk, "another_game")
        wishes |= {wish: words + talk.vocabulary.keyword("no") for wish, words in others.items()}
        cue = question if explained else talk.line("first_suggestion", blurb=_blurb(talk, game))
        return choose(talk, cue, wishes, hint, again=question)
    if readings == int(talk.is_spoken) and not {*GAMES} <= {*settings.games_taught}:
        cue = reduce(Line.then, (_blurb(talk, game) for game in GAMES))
    return choose(talk, cue.then(question), wishes, hint, again=question)


def pick_a_game(talk: Talk, picked: tuple[str, ...]) -> Wish:
    """The next game of a tournament, or "that's all"."""
    wishes = game_wishes(talk, GAMES) | (plain_wishes(talk, "enough") if picked else {})
    return choose(
        talk,
        talk.line("pick_a_game", picked=picked),
        wishes,
        default=Wish("enough") if picked else None,
    )


def _blurb(talk: Talk, game: str) -> Line:
    return Narrator(talk.pack, game=game).line("blurb", game=_title(talk, game))


def _title(talk: Talk, game: str) -> Line:
    return Narrator(talk.pack, game=game).line("title")
