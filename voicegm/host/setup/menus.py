"""The lobby's questions about what to play."""

from voicegm.host.dialogue.questions import choose, confirm
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.wishes import game_wishes, plain_wishes, player_wishes
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator, Nickname
from voicegm.rules.catalogue import GAMES
from voicegm.rules.match import TOURNAMENT
from voicegm.table.party import Player
from voicegm.table.progress import Progress, Wish


def offer_save(talk: Talk, saved: Progress) -> bool:
    title = _title(talk, saved.match.rules_ahead()[0].name)
    players = tuple(map(Nickname, saved.party.players))
    return confirm(talk, talk.line("carry_on", game=title, players=players))


def main_menu(talk: Talk, seats: tuple[Player, ...], has_played: bool) -> Wish:
    titles = tuple(_title(talk, game) for game in GAMES)
    wishes = plain_wishes(talk, "again", "another_game") if has_played else {}
    wishes |= game_wishes(talk, (*GAMES, TOURNAMENT))
    wishes |= plain_wishes(talk, "surprise", "enough", "new_player", "computer_player")
    wishes |= plain_wishes(talk, "house_rules", "practice")
    wishes |= player_wishes(talk, "leaving", (player.nickname for player in seats))
    wishes |= plain_wishes(talk, "head_starts") if talk.stage.is_spoken else {}
    wishes |= player_wishes(talk, "forget", talk.stage.remembered_voices())
    cue = talk.line("what_next") if has_played else talk.line("which_game", games=titles)
    hint = talk.line("lobby_help", games=titles, player=Nickname(seats[-1].nickname))
    return choose(talk, cue, wishes, hint)


def pick_a_game(talk: Talk, picked: tuple[str, ...]) -> Wish:
    """The next game of a tournament, or "that's all"."""
    wishes = game_wishes(talk, GAMES) | (plain_wishes(talk, "enough") if picked else {})
    return choose(talk, talk.line("pick_a_game", picked=picked), wishes)


def _title(talk: Talk, game: str) -> Line:
    return Narrator(talk.pack, game=game).line("title")
