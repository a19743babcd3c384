"""Between games: what to play next, and everything about the table that can be changed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voicegm.host.choosing import choose_house_rule, choose_tournament, game_phrases
from voicegm.host.head_starts import measure_head_starts
from voicegm.host.nicknames import ask_for_computer, ask_for_player
from voicegm.host.stage import NicknameTaker, TakeRecorder
from voicegm.host.talk import Talk
from voicegm.language.narrator import Narrator, Nickname
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Phrases
from voicegm.rules.catalogue import GAMES
from voicegm.rules.chance import Chance
from voicegm.rules.match import TOURNAMENT
from voicegm.rules.seats import FEWEST_PLAYERS, MOST_PLAYERS
from voicegm.table.house_rules import read_rules
from voicegm.table.party import Player

Games = tuple[str, ...]
Wish = Callable[[], Games | None]  # gives the games to play, or None to be asked again


class Lobby:
    def __init__(self, talk: Talk, taker: NicknameTaker, recorder: TakeRecorder | None) -> None:
        self.seats: tuple[Player, ...] = ()
        self.wants_practice = False
        self._talk = talk
        self._taker = taker
        self._recorder = recorder

    def choose(self, played: Games, chance: Chance) -> Games:
        """No games: the table has had enough."""
        talk = self._talk
        titles = tuple(Narrator(talk.pack, game=game).line("title") for game in GAMES)
        while True:
            talk.stage.remember(replace(talk.stage.settings, players=self.seats))
            cue = talk.line("what_next") if played else talk.line("which_game", games=titles)
            wishes = self._games(played, chance) | self._changes(chance)
            example = Nickname(self.seats[-1].nickname)
            hint = talk.line("lobby_help", games=titles, player=example)
            games = talk.choose(cue, wishes, hint)()
            if games is not None:
                return games
            played = ()

    def _games(self, played: Games, chance: Chance) -> dict[Wish, Phrases]:
        talk, keyword = self._talk, self._talk.vocabulary.keyword
        wishes: dict[Wish, Phrases] = {}
        if played:
            wishes |= {lambda: played: keyword("again"), lambda: None: keyword("another_game")}
        for game, phrases in game_phrases(talk, (*GAMES, TOURNAMENT)).items():
            wish = (
                partial(choose_tournament, talk) if game == TOURNAMENT else partial(tuple, [game])
            )
            wishes[wish] = phrases
        return wishes | {
            lambda: (chance.pick(GAMES),): keyword("surprise"),
            tuple: keyword("enough"),
        }

    def _changes(self, chance: Chance) -> dict[Wish, Phrases]:
        keyword = self._talk.vocabulary.keyword
        changes: dict[Wish, Phrases] = {
            partial(self._join, computer=False): keyword("new_player"),
            partial(self._join, computer=True): keyword("computer_player"),
            self._change_a_rule: keyword("house_rules"),
            self._practise: keyword("practice"),
        }
        for player in self.seats:
            changes[partial(self._leave, player)] = keyword(
                "leaving", player=(normalise(player.nickname),)
            )
        if self._recorder:
            changes[partial(self._time_everyone, self._recorder, chance)] = keyword("head_starts")
            for nickname in self._recorder.remembered():
                wish = partial(self._forget, self._recorder, nickname)
                changes[wish] = keyword("forget", player=(normalise(nickname),))
        return changes

    def _join(self, computer: bool) -> None:
        talk = self._talk
        if len(self.seats) == MOST_PLAYERS:
            talk.say("player_count", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
        elif computer:
            self.seats += (ask_for_computer(talk, self.seats),)
        else:
            self.seats += (ask_for_player(talk, self._taker, self.seats),)

    def _leave(self, player: Player) -> None:
        self._talk.stage.report({"type": "left", "player": player.nickname})
        self._talk.say("bye_player", player=Nickname(player.nickname))
        self.seats = tuple(other for other in self.seats if other != player)
        if all(other.level for other in self.seats):
            self._join(computer=False)
        if len(self.seats) < FEWEST_PLAYERS:
            self._talk.say("playing_alone")
            self._join(computer=True)

    def _forget(self, recorder: TakeRecorder, nickname: str) -> None:
        talk = self._talk
        if talk.confirm(talk.line("really_forget", player=Nickname(nickname)), tries=2):
            recorder.forget(nickname)
            talk.say("forgotten", player=Nickname(nickname))

    def _change_a_rule(self) -> None:
        talk = self._talk
        choose_house_rule(talk, read_rules(talk.stage.settings.house_rules)[0].joker_effects)
        talk.pace = read_rules(talk.stage.settings.house_rules)[1]

    def _practise(self) -> None:
        self.wants_practice = True
        self._talk.say("practice_next")

    def _time_everyone(self, recorder: TakeRecorder, chance: Chance) -> None:
        self.seats = measure_head_starts(self._talk, recorder, self.seats, chance)
