"""Before and between games: who plays, what, and by which house rules."""

from dataclasses import replace

from voicegm.host.dialogue import wishes as keys
from voicegm.host.dialogue.machine import run
from voicegm.host.dialogue.questions import Cancelled, confirm
from voicegm.host.dialogue.standing import QUIT
from voicegm.host.dialogue.talk import CANCEL, Talk
from voicegm.host.dialogue.timing import TIME_COMMANDS, time_rule
from voicegm.host.dialogue.wishes import (
    Wishes,
    any_time_wishes,
    plain_wishes,
)
from voicegm.host.setup import menus
from voicegm.host.setup.choosing import choose_house_rule
from voicegm.host.setup.head_starts import measure_head_starts
from voicegm.host.setup.joining import (
    ask_for_computer,
    ask_for_new_name,
    ask_for_player,
    ask_how_many,
    ask_to_forget,
    say_goodbye_to,
)
from voicegm.host.setup.lobby_states import (
    Agenda,
    AskingLevel,
    AskingNickname,
    ChangingRule,
    ChoosingGame,
    CountingPlayers,
    Finished,
    Forgetting,
    LobbyQuestion,
    LobbyState,
    OfferingAllGames,
    OfferingCatchUp,
    OfferingSameAgain,
    OfferingSamePlayers,
    OfferingSave,
    PickingGames,
    Ready,
    Renaming,
    Resuming,
    TimingPlayers,
)
from voicegm.host.stage import NewLanguage, NicknameTaker, TakeRecorder
from voicegm.language.narrator import Nickname
from voicegm.language.text import normalise
from voicegm.rules.catalogue import GAMES
from voicegm.rules.chance import Chance
from voicegm.rules.match import TOURNAMENT
from voicegm.rules.seats import FEWEST_PLAYERS, MOST_PLAYERS
from voicegm.table.catching_up import after_rule_change
from voicegm.table.house_rules import RuleSet
from voicegm.table.names import renaming
from voicegm.table.party import Player
from voicegm.table.progress import Wish
from voicegm.table.sights import Seated

LobbyInput = Wish | Player | tuple[Player, ...] | int | str

_ABOUT_SEATS = ("new_player", "computer_player", "leaving", "rename", "head_starts")


class Wished(Exception):  # noqa: N818
    """Breaks off a question, the roll call or a practice round, for the lobby to grant a wish."""

    def __init__(self, wish: Wish) -> None:
        super().__init__(wish)
        self.wish = wish


class Lobby:
    """The only owner of the seats and the house rules from one match to the next."""

    def __init__(
        self,
        talk: Talk,
        taker: NicknameTaker,
        recorder: TakeRecorder | None,
        languages: tuple[str, ...],
    ) -> None:
        self._talk = talk
        self._taker = taker
        self._recorder = recorder
        self._languages = languages
        self._seats: tuple[Player, ...] = ()
        self._rules = RuleSet()
        self._chance = Chance(0, "choice")
        self._menu_readings = 0

    @property
    def seats(self) -> tuple[Player, ...]:
        return self._seats

    @property
    def rules(self) -> RuleSet:
        return self._rules

    def adopt(self, seats: tuple[Player, ...], rules: RuleSet | None = None) -> None:
        self._seats, self._rules = seats, rules or self._rules
        self._talk.stage.show(Seated(seats))

    def run(self, agenda: Agenda, seed: int) -> LobbyState:
        self._chance = Chance(seed, "choice")
        return run(self, self._next(agenda))

    def possible_wishes(self) -> Wishes:
        talk = self._talk
        players = [player.nickname for player in self._seats or talk.stage.settings.players]
        known = (*players, *talk.stage.family_records().players, *talk.stage.remembered_voices())
        spellings = {normalise(name): name for name in known}  # a stored voice's comes first
        wishes = any_time_wishes(talk, players, spellings.values(), self._languages)
        return wishes | plain_wishes(talk, *TIME_COMMANDS)

    def take_wish(self, wish: Wish) -> None:
        raise Cancelled if wish == CANCEL else Wished(wish)

    def wait(self, state: LobbyState) -> LobbyInput:
        self._talk.stage.show(Seated(self._seats))
        try:
            return self._ask(state)
        except Wished as wished:
            return wished.wish
        except Cancelled:
            return CANCEL

    def step(self, state: LobbyState, answer: LobbyInput) -> LobbyState:
        assert isinstance(state, LobbyQuestion)
        agenda, talk = state.agenda, self._talk
        match state, answer:
            case _, Wish("cancel"):
                return self._cancel(state)
            case PickingGames(_, picked), Wish("game", str(game)) if game != TOURNAMENT:
                state = PickingGames(agenda, (*picked, game))
                return state if len(state.picked) < len(GAMES) else self.step(state, Wish("enough"))
            case PickingGames(_, picked), Wish("enough") if picked:
                return self._next(replace(agenda, games=picked))
            case OfferingSamePlayers() | OfferingSameAgain(), Wish(key) as wish if (
                key in _ABOUT_SEATS
            ):
                self._seats = agenda.last_players
                return self._grant(wish, agenda)
            case ChoosingGame(), Wish("enough"):
                return Finished()
            case _, Wish("enough"):
                return self._offer_to_quit(state)
            case ChoosingGame(), Wish(key) as wish if key not in ("again", "start_again"):
                return self._grant(wish, replace(agenda, played=()))
            case _, Wish() as wish:
                return self._grant(wish, agenda)
            case OfferingSave(), True if agenda.saved:
                return Resuming(agenda.saved)
            case OfferingSave(), _:
                agenda = replace(agenda, saved=None)
            case OfferingSameAgain(), True if agenda.last_game:
                self._seats = agenda.last_players
                agenda = replace(agenda, games=(agenda.last_game,))
            case OfferingSameAgain(), _:
                agenda = replace(agenda, last_game=None)
            case OfferingCatchUp(), True:
                self._change_rule("catch-up=on")
                talk.say("rule_changed")
            case Renaming(_, old), Player() as player:
                self._rename(old, player)
            case OfferingSamePlayers(), _:
                self._seats = agenda.last_players if answer else ()
                agenda = replace(agenda, last_players=())
            case CountingPlayers(), int(players):
                agenda = replace(agenda, newcomers=players, is_seating=True)
            case AskingNickname() | AskingLevel(), Player() as player:
                self._seats += (player,)
                agenda = replace(agenda, newcomers=max(agenda.newcomers - 1, 0))
            case OfferingAllGames(), False:
                return PickingGames(agenda)
            case OfferingAllGames(), True:
                agenda = replace(agenda, games=GAMES)
            case ChangingRule(), str(rule):
                self._change_rule(rule)
                talk.say("rule_changed")
            case TimingPlayers(), tuple(seats):
                self._seats = seats
        return self._next(agenda)

    def _ask(self, state: LobbyState) -> LobbyInput:
        talk, seats = self._talk, self._seats
        match state:
            case OfferingSave(Agenda(saved=saved)) if saved:
                return menus.offer_save(talk, saved)
            case OfferingSamePlayers(agenda):
                players = tuple(Nickname(player.nickname) for player in agenda.last_players)
                return confirm(talk, talk.line("same_players", players=players), default=True)
            case OfferingSameAgain(Agenda(last_game=str(game))):
                return menus.offer_same_again(talk, game)
            case OfferingCatchUp():
                talk.stage.remember(replace(talk.stage.settings, catch_up_offered=True))
                return confirm(talk, talk.line("offer_catch_up"), default=False)
            case Renaming(_, player):
                return ask_for_new_name(talk, self._taker, seats, player)
            case CountingPlayers():
                return ask_how_many(talk)
            case AskingNickname():
                return ask_for_player(talk, self._taker, seats)
            case AskingLevel():
                return ask_for_computer(talk, seats)
            case OfferingAllGames():
                return confirm(talk, talk.line("all_games"), default=True)
            case PickingGames(_, picked):
                return menus.pick_a_game(talk, picked)
            case ChangingRule():
                return choose_house_rule(talk, self._rules.house.joker_effects)
            case TimingPlayers() if self._recorder:
                return measure_head_starts(talk, self._recorder, seats, self._chance)
            case Forgetting(_, player):
                return ask_to_forget(talk, player)
            case ChoosingGame(agenda):
                talk.stage.remember(replace(talk.stage.settings, players=seats))
                readings = self._menu_readings
                self._menu_readings += not agenda.played
                return menus.main_menu(talk, seats, bool(agenda.played), readings)
        raise AssertionError(state)

    def _next(self, agenda: Agenda) -> LobbyState:
        if agenda.wishes:
            return self._grant(agenda.wishes[0], replace(agenda, wishes=agenda.wishes[1:]))
        if agenda.saved:
            return OfferingSave(agenda)
        if not self._seats and agenda.last_players:
            if self._recorder:  # a nickname may have to be played from its recording
                for player in (player for player in agenda.last_players if player.speaks):
                    self._recorder.recall(player.nickname)
            is_open = agenda.last_game and not agenda.games
            return OfferingSameAgain(agenda) if is_open else OfferingSamePlayers(agenda)
        agenda = replace(agenda, last_players=())
        if not self._seats and not agenda.newcomers:
            return CountingPlayers(agenda)
        if agenda.newcomers or all(player.level for player in self._seats):
            return AskingNickname(agenda)
        agenda = replace(agenda, is_seating=False)
        if len(self._seats) < FEWEST_PLAYERS:
            self._talk.say("playing_alone")
            return AskingLevel(agenda)
        if agenda.offers_catch_up:
            return OfferingCatchUp(replace(agenda, offers_catch_up=False))
        return Ready(agenda.games, agenda.wants_practice) if agenda.games else ChoosingGame(agenda)

    def _grant(self, wish: Wish, agenda: Agenda) -> LobbyState:
        talk = self._talk
        if wish.key in _ABOUT_SEATS:
            agenda = replace(agenda, left=None)
        match wish:
            case Wish(keys.LANGUAGE, str(code)):
                talk.stage.remember(replace(talk.stage.settings, language=code))
                raise NewLanguage(code)
            case Wish(keys.GAME, game) if game == TOURNAMENT:
                return OfferingAllGames(replace(agenda, saved=None))
            case Wish(keys.GAME | "surprise", game):
                agenda = replace(agenda, games=(game or self._chance.pick(GAMES),), saved=None)
            case Wish("another_game"):
                agenda = replace(agenda, games=(), played=(), saved=None, last_game=None)
            case Wish("again" | "start_again"):
                agenda = self._start_again(agenda)
            case Wish("new_player" | "computer_player") if self._is_full(agenda):
                talk.say("player_count", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
            case Wish("new_player"):
                agenda = replace(agenda, newcomers=agenda.newcomers + 1)
            case Wish("computer_player"):
                return AskingLevel(agenda)
            case Wish("leaving" | keys.STOOD_IN_FOR, str(player)):
                if wish.key == "leaving":
                    say_goodbye_to(talk, player)
                self._seats = tuple(other for other in self._seats if other.nickname != player)
            case Wish("rename", str(player)) if player in (seat.nickname for seat in self._seats):
                return Renaming(agenda, player)
            case Wish("forget", str(player)):
                return Forgetting(agenda, player)
            case Wish(keys.FORGOTTEN, str(player)):
                talk.stage.forget_voice(player, is_in_use=False)
            case Wish("head_starts") if self._recorder and self._seats:
                return TimingPlayers(agenda)
            case Wish("house_rules"):
                return ChangingRule(agenda)
            case Wish(keys.RULE_CHANGED, str(rule)):
                self._rules = self._rules.with_rules([rule])
            case Wish("practice"):
                agenda = replace(agenda, wants_practice=True)
                talk.say("practice_next")
            case Wish(key) if key in TIME_COMMANDS:
                self._change_rule(time_rule(self._rules.pace, key))
                time = self._rules.pace.time
                talk.say("time_is", times=time and round(time))
        return self._next(agenda)

    def _start_again(self, agenda: Agenda) -> Agenda:
        """The saved or the last games, or else the seating that is under way."""
        if saved := agenda.saved:
            self.adopt(saved.party.seats, RuleSet.of(saved))
            return replace(agenda, saved=None, games=saved.match.games)
        if agenda.is_seating:
            self._seats = ()
            return replace(agenda, newcomers=0)
        return replace(agenda, games=agenda.games or agenda.played, last_players=())

    def _cancel(self, state: LobbyQuestion) -> LobbyState:
        agenda = replace(state.agenda, newcomers=0)
        match state:
            case ChoosingGame() if agenda.left:
                return Resuming(agenda.left)
            case ChoosingGame() | CountingPlayers():  # nothing comes before these
                return self._offer_to_quit(state)
            case OfferingSave() | OfferingSamePlayers() | OfferingSameAgain():
                return self.step(state, False)
            case AskingNickname() if agenda.is_seating or all(p.level for p in self._seats):
                self._seats = ()
            case AskingLevel() if len(self._seats) == 1:
                return ChoosingGame(replace(agenda, games=()))  # where a person can be added
            case AskingNickname():
                pass
            case _:
                agenda = state.agenda
        return self._next(agenda)

    def _offer_to_quit(self, state: LobbyQuestion) -> LobbyState:
        try:
            self._talk.obey(QUIT)
        except Wished as wished:
            return Finished() if wished.wish.key == "enough" else self.step(state, wished.wish)
        return state

    def _rename(self, old: str, player: Player) -> None:
        self._seats = tuple(player if seat.nickname == old else seat for seat in self._seats)
        self._talk.stage.change_records(
            lambda records: records.renamed(renaming(old, player.nickname))
        )
        if self._recorder:
            self._recorder.rename(old, player.nickname)

    def _is_full(self, agenda: Agenda) -> bool:
        return len(self._seats) + agenda.newcomers >= MOST_PLAYERS

    def _change_rule(self, rule: str) -> None:
        was, self._rules = self._rules, self._rules.with_rules([rule])
        self._seats = after_rule_change(self._seats, was.pace, self._rules.pace)
        self._talk.stage.remember(self._talk.stage.settings.with_rule(rule))
