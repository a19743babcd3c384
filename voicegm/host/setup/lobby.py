"""Before and between games: who plays, what, and by which house rules."""

from dataclasses import replace

from voicegm.host.dialogue import wishes as keys
from voicegm.host.dialogue.machine import run
from voicegm.host.dialogue.questions import Cancelled, confirm
from voicegm.host.dialogue.standing import QUIT
from voicegm.host.dialogue.talk import CANCEL, Talk
from voicegm.host.dialogue.timing import TIME_COMMANDS, time_rule
from voicegm.host.dialogue.wishes import Wishes, any_time_wishes, plain_wishes
from voicegm.host.setup import menus
from voicegm.host.setup.choosing import choose_house_rule
from voicegm.host.setup.evening_state import EveningState
from voicegm.host.setup.head_starts import measure_head_starts
from voicegm.host.setup.joining import (
    NewName,
    ask_for_computer,
    ask_for_new_name,
    ask_for_player,
    ask_how_many,
    say_goodbye_to,
    welcome,
)
from voicegm.host.setup.lobby_states import (
    Agenda,
    AskingLevel,
    AskingNickname,
    ChangingLanguage,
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
    OfferingToCarryOn,
    PickingGames,
    Ready,
    Renaming,
    Resuming,
    TimingPlayers,
)
from voicegm.host.setup.phones import grant_phone_wish, phone_wishes
from voicegm.host.setup.stored_players import ask_to_forget, rename
from voicegm.host.setup.teaching import learn_a_word
from voicegm.host.setup.young import mark_aloud
from voicegm.host.stage import NicknameTaker, TakeRecorder
from voicegm.language.narrator import Nickname
from voicegm.language.text import normalise
from voicegm.rules.catalogue import GAMES
from voicegm.rules.chance import Chance
from voicegm.rules.match import TOURNAMENT
from voicegm.rules.seats import FEWEST_PLAYERS, MOST_PLAYERS
from voicegm.table.house_rules import REAL_CARDS
from voicegm.table.party import Player
from voicegm.table.progress import STOOD_IN_FOR, Progress, Wish, match_name, people_of
from voicegm.table.sights import MenuShown, Preferences, RecordsShown, Seated
from voicegm.table.stage_events import Renamed

LobbyInput = Wish | Player | NewName | tuple[Player, ...] | int | str | None

_ABOUT_SEATS = ("new_player", keys.JOINING, "computer_player", "leaving", "rename", "head_starts")
_DECKS = {"real_cards": f"{REAL_CARDS}=on", "dealt_cards": f"{REAL_CARDS}=off"}


class Wished(Exception):  # noqa: N818
    """Breaks off a question, the roll call or a practice round, for the lobby to grant a wish."""

    def __init__(self, wish: Wish) -> None:
        super().__init__(wish)
        self.wish = wish


class Lobby:
    """The only owner of the evening's state."""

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
        self._evening = EveningState(talk.pack.code)
        self._chance = Chance(0, "choice")
        self._menu_readings = 0
        self._is_at_the_menu = False

    @property
    def evening(self) -> EveningState:
        return self._evening

    def adopt(self, evening: EveningState) -> None:
        self._evening = evening
        self._talk.show(Seated(evening.seats))

    def promise(self, *wishes: Wish) -> None:
        self._evening = replace(self._evening, promises=(*self._evening.promises, *wishes))

    def run(self, agenda: Agenda, seed: int) -> LobbyState:
        self._chance = Chance(seed, "choice")
        return run(self, self._next(agenda))

    def possible_wishes(self) -> Wishes:
        talk, seats = self._talk, self._evening.seats
        players = [player.nickname for player in seats or talk.settings.players]
        wishes = any_time_wishes(talk, players, talk.stage.stored_players(), self._languages)
        wishes |= plain_wishes(talk, *TIME_COMMANDS, *_DECKS, "for_a_child")
        wishes |= menus.questions_about_the_menu(talk) if self._is_at_the_menu else {}
        wishes |= plain_wishes(talk, "misheard_name") if people_of(seats) else {}
        return wishes | phone_wishes(talk, people_of(seats))

    def take_wish(self, wish: Wish) -> None:
        """One that leaves the question open is granted at once."""
        talk = self._talk
        match wish:
            case Wish("young" | "not_young" as key, str(player)):
                mark_aloud(talk, player, key == "young")
            case Wish(keys.PHONE_FOR | keys.NO_PHONE):
                grant_phone_wish(talk, wish)
            case Wish(key) if key in ("for_a_child", *keys.EXPLANATIONS):
                talk.say(key)
            case Wish(keys.NEW_WORD):
                learn_a_word(talk)
            case _:
                raise Cancelled if wish == CANCEL else Wished(wish)

    def wait(self, state: LobbyState) -> LobbyInput:
        self._show(state)
        self._is_at_the_menu = isinstance(state, ChoosingGame)
        try:
            return self._ask(state)
        except Wished as wished:
            return wished.wish
        except Cancelled:
            return CANCEL
        finally:
            self._is_at_the_menu = False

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
                return self._next(agenda.picking(picked))
            case OfferingSamePlayers() | OfferingSameAgain(), Wish(key) as wish if (
                key in _ABOUT_SEATS
            ):
                self._seat(agenda.last_players)
                return self._grant(wish, agenda)
            case OfferingToCarryOn(_, (save, *_)), Wish("new_one" | "start_again"):
                # Another table's game is not this one's to give up.
                is_own = {*map(normalise, save.party.players)} <= {
                    *map(normalise, self._evening.players)
                }
                agenda = replace(agenda, is_new=True, replaces=save if is_own else None)
            case OfferingToCarryOn(_, (save, *_)), Wish("continue"):
                return Resuming(save)
            case OfferingToCarryOn(_, (save, *earlier)), Wish("earlier_one"):
                return OfferingToCarryOn(agenda, (*earlier, save))
            case ChoosingGame(), Wish("enough") if not talk.stage.is_watched:  # a tap may be a slip
                return Finished()
            case _, Wish("enough"):
                return self._offer_to_quit(state)
            case ChoosingGame(), Wish(key) as wish if key not in ("again", "start_again"):
                return self._grant(wish, replace(agenda, played=None))
            case _, Wish() as wish:
                return self._grant(wish, agenda)
            case OfferingSave(), True if agenda.saved:
                return Resuming(agenda.saved)
            case OfferingSave(), _:
                agenda = replace(agenda, saved=None)
            case OfferingSameAgain(), True if agenda.last_game:
                self._seat(agenda.last_players)
                agenda = agenda.picking((agenda.last_game,))
            case OfferingSameAgain(), _:
                agenda = replace(agenda, last_game=None)
            case OfferingCatchUp(), True:
                self._change_rule("catch-up=on")
                talk.say("rule_changed")
            case Renaming() as renaming, NewName() as name:
                agenda = self._rename(renaming, name)
            case Forgetting(), str():
                agenda = self._with_stored_names(agenda)
            case OfferingSamePlayers(), _:
                self._seat(agenda.last_players if answer else ())
                agenda = replace(agenda, last_players=())
            case CountingPlayers(), int(players):
                agenda = replace(agenda, newcomers=players, is_seating=True)
            case AskingNickname() | AskingLevel(), Player() as player:
                self._seat((*self._evening.seats, player))
                agenda = replace(agenda, newcomers=max(agenda.newcomers - 1, 0))
            case OfferingAllGames(), False:
                return PickingGames(agenda)
            case OfferingAllGames(), True:
                agenda = agenda.picking(GAMES)
            case ChangingRule(), str(rule):
                self._change_rule(rule)
                talk.say("rule_changed")
            case TimingPlayers(), tuple(seats):
                self._seat(seats)
        return self._next(agenda)

    def _show(self, state: LobbyState) -> None:
        assert isinstance(state, LobbyQuestion)
        stage, agenda = self._talk.stage, state.agenda
        is_after_a_game = isinstance(state, ChoosingGame | OfferingCatchUp) and not agenda.left
        menu = MenuShown(is_after_a_game and agenda.played is not None)
        if isinstance(state, PickingGames):
            menu = replace(menu, picked=state.picked)
        elif isinstance(state, ChoosingGame) and stage.is_watched:
            saved = (match_name(save.match.games) for save in stage.saved_games())
            menu = replace(menu, saved=tuple(dict.fromkeys(saved)))
        stage.show(Seated(self._evening.seats))
        stage.show(menu)
        stage.show(Preferences(lambda: self._evening.rule_set, lambda: stage.settings))
        if stage.is_watched:
            stage.show(RecordsShown(stage.family_records()))

    def _ask(self, state: LobbyState) -> LobbyInput:
        talk, seats = self._talk, self._evening.seats
        match state:
            case OfferingSave(Agenda(saved=saved)) if saved:
                return menus.offer_save(talk, saved)
            case OfferingToCarryOn(_, saves):
                return menus.offer_to_carry_on(talk, saves)
            case OfferingSamePlayers(agenda):
                players = tuple(Nickname(player.nickname) for player in agenda.last_players)
                return confirm(talk, talk.line("same_players", players=players), default=True)
            case OfferingSameAgain(Agenda(last_game=str(game))):
                return menus.offer_same_again(talk, game)
            case OfferingCatchUp():
                talk.change_settings(catch_up_offered=True)
                return confirm(talk, talk.line("offer_catch_up"), default=False)
            case Renaming(_, player, was_misheard):
                return ask_for_new_name(talk, self._taker, seats, player, was_misheard)
            case CountingPlayers():
                return ask_how_many(talk)
            case AskingNickname(agenda):
                return ask_for_player(talk, self._taker, seats, is_counted=agenda.is_seating)
            case AskingLevel():
                return ask_for_computer(talk, seats)
            case OfferingAllGames():
                return confirm(talk, talk.line("all_games"), default=True)
            case PickingGames(_, picked):
                return menus.pick_a_game(talk, picked)
            case ChangingRule():
                return choose_house_rule(talk, self._evening.rule_set.house.joker_effects)
            case TimingPlayers() if self._recorder:
                return measure_head_starts(talk, self._recorder, seats, self._chance)
            case Forgetting(_, player):
                return ask_to_forget(talk, player)
            case ChoosingGame(agenda):
                talk.change_settings(players=seats)
                readings = self._menu_readings
                self._menu_readings += not agenda.played
                return menus.main_menu(talk, seats, bool(agenda.played), readings, agenda.explained)
        raise AssertionError(state)

    def _next(self, agenda: Agenda) -> LobbyState:
        seats, promises = self._evening.seats, self._evening.promises
        if promises:
            self._evening = replace(self._evening, promises=promises[1:])
            return self._grant(promises[0], agenda)
        if agenda.saved:
            return OfferingSave(agenda)
        if agenda.games and not agenda.is_new and (saves := self._saves_of(agenda.games)):
            return OfferingToCarryOn(agenda, saves)
        if not seats and agenda.last_players:
            if self._recorder:  # a nickname may have to be played from its recording
                for player in (player for player in agenda.last_players if player.speaks):
                    self._recorder.recall(player.nickname)
            is_open = agenda.last_game and not agenda.games
            return OfferingSameAgain(agenda) if is_open else OfferingSamePlayers(agenda)
        agenda = replace(agenda, last_players=())
        if not seats and not agenda.newcomers:
            return CountingPlayers(agenda)
        if agenda.newcomers or all(player.level for player in seats):
            return AskingNickname(agenda)
        agenda = replace(agenda, is_seating=False)
        if len(seats) < FEWEST_PLAYERS:
            self._talk.say("playing_alone")
            return AskingLevel(agenda)
        if agenda.offers_catch_up:
            return OfferingCatchUp(replace(agenda, offers_catch_up=False))
        return Ready(agenda) if agenda.games else ChoosingGame(agenda)

    def _grant(self, wish: Wish, agenda: Agenda) -> LobbyState:
        talk, evening = self._talk, self._evening
        if wish.key in _ABOUT_SEATS:
            agenda = replace(agenda, left=None)
        match wish:
            case Wish(keys.LANGUAGE, str(code)) if code in self._languages:
                talk.change_settings(language=code)
                self._evening = replace(evening, language=code)
                return ChangingLanguage(agenda)
            case Wish(keys.GAME, game) if game == TOURNAMENT:
                return OfferingAllGames(agenda.picking(()))
            case Wish(keys.GAME | "surprise", game):
                agenda = agenda.picking((game or self._chance.pick(GAMES),))
            case Wish("another_game"):
                agenda = replace(agenda.picking(()), played=None, last_game=None)
            case Wish(keys.ABOUT_GAME | "rules", game):
                explained = menus.explain(talk, game or agenda.explained, evening)
                agenda = replace(agenda, explained=explained)
            case Wish("again" | "start_again"):
                agenda = self._start_again(agenda)
            case Wish("new_player" | keys.JOINING | "computer_player") if self._is_full(agenda):
                talk.say("player_count", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
            case Wish("new_player"):
                agenda = replace(agenda, newcomers=agenda.newcomers + 1)
            case Wish(keys.JOINING, str(player)) if evening.seats or agenda.newcomers:
                if normalise(player) not in map(normalise, evening.players):
                    self._seat((*evening.seats, welcome(talk, Player(player), len(evening.seats))))
                    agenda = replace(agenda, newcomers=max(agenda.newcomers - 1, 0))
            case Wish("computer_player"):
                return AskingLevel(agenda)
            case Wish(key, str(player)) if key in ("leaving", STOOD_IN_FOR):
                if key == "leaving":
                    say_goodbye_to(talk, player)
                self._evening = evening.with_seat(player, None)
            case Wish("rename", str(player)):
                return Renaming(agenda, player)
            case Wish("misheard_name"):
                return Renaming(agenda, people_of(evening.seats)[-1], was_misheard=True)
            case Wish("forget", str(player)):
                return Forgetting(agenda, player)
            case Wish(keys.FORGOTTEN, str(player)):
                talk.stage.forget_player(player, is_in_use=False)
            case Wish("head_starts") if self._recorder and evening.seats:
                return TimingPlayers(agenda)
            case Wish("house_rules"):
                return ChangingRule(agenda)
            case Wish(keys.RULE_CHANGED, str(rule)):
                self._evening = replace(evening, rules=(*evening.rules, rule))
            case Wish(key) if key in _DECKS:
                self._change_rule(_DECKS[key])
                talk.say("deck_is", is_real=self._evening.rule_set.real_cards)
            case Wish("practice"):
                agenda = replace(agenda, wants_practice=True)
                talk.say("practice_next")
            case Wish(key) if key in TIME_COMMANDS:
                self._change_rule(time_rule(evening.rule_set.pace, key))
                time = self._evening.rule_set.pace.time
                talk.say("time_is", times=time and round(time))
        return self._next(agenda)

    def _start_again(self, agenda: Agenda) -> Agenda:
        """The saved or the last match, or else the seating that is under way."""
        if saved := agenda.saved:
            self.adopt(self._evening.with_players_of(saved.party.seats))
            self.promise(*(wish for wish in saved.promises if wish.key != keys.RULE_CHANGED))
            return agenda.repeating(saved)
        if agenda.is_seating:
            self._seat(())
            return replace(agenda, newcomers=0)
        if agenda.played and not agenda.games:
            agenda = agenda.repeating(agenda.played)
        return replace(agenda, last_players=())

    def _cancel(self, state: LobbyQuestion) -> LobbyState:
        agenda, seats = replace(state.agenda, newcomers=0), self._evening.seats
        match state:
            case ChoosingGame() if agenda.left:
                return Resuming(agenda.left)
            case ChoosingGame() | CountingPlayers():  # nothing comes before these
                return self._offer_to_quit(state)
            case OfferingSave() | OfferingSamePlayers() | OfferingSameAgain():
                return self.step(state, False)
            case OfferingToCarryOn():
                agenda = state.agenda.picking(())
            case AskingNickname() if all(player.level for player in seats):
                self._seat(())
            case AskingLevel() if len(seats) == 1:
                return ChoosingGame(agenda.picking(()))  # where a person can be added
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

    def _rename(self, state: Renaming, name: NewName) -> Agenda:
        talk, old, new = self._talk, state.player, name.nickname
        if state.was_misheard:
            talk.note(Renamed(old, new))
            talk.say("renamed", player=Nickname(new))
        else:
            rename(talk, old, new)
        name.adopt(self._taker)
        for seat in (seat for seat in self._evening.seats if seat.nickname == old):
            renamed = replace(seat, nickname=new, key=name.key or seat.key)
            self._evening = self._evening.with_seat(old, renamed)
        promises = tuple(wish.renamed({old: new}) for wish in self._evening.promises)
        self._evening = replace(self._evening, promises=promises)
        return self._with_stored_names(state.agenda)

    def _with_stored_names(self, agenda: Agenda) -> Agenda:
        """What is still to be offered, as it is stored after a rename or a forget."""
        stage = self._talk.stage
        saved = agenda.saved and next(stage.saved_games(), None)
        return replace(
            agenda, saved=saved, last_players=agenda.last_players and stage.settings.players
        )

    def _saves_of(self, games: tuple[str, ...]) -> tuple[Progress, ...]:
        saves = self._talk.stage.saved_games(name := match_name(games))
        return tuple(save for save in saves if match_name(save.match.games) == name)

    def _seat(self, seats: tuple[Player, ...]) -> None:
        self._evening = replace(self._evening, seats=seats)

    def _is_full(self, agenda: Agenda) -> bool:
        return len(self._evening.seats) + agenda.newcomers >= MOST_PLAYERS

    def _change_rule(self, rule: str) -> None:
        self._evening = self._evening.with_rule(rule)
        self._talk.stage.remember(self._talk.settings.with_rule(rule))
