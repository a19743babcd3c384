"""A wish in the middle of a game: granted at once where it can be, and else promised."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from voicegm.host.dialogue.questions import Cancelled, agrees
from voicegm.host.dialogue.standing import QUIT
from voicegm.host.dialogue.wishes import (
    CALL_WORD,
    FORGOTTEN,
    GAME,
    NEW_WORD,
    NO_PHONE,
    PHONE_FOR,
    UNSPOKEN,
    Wishes,
    any_time_wishes,
    player_wishes,
)
from voicegm.host.play.commands import commands_of
from voicegm.host.play.sitting import Sitting
from voicegm.host.setup.choosing import choose_house_rule
from voicegm.host.setup.joining import say_goodbye_to, unused_nickname, welcome
from voicegm.host.setup.phones import grant_phone_wish, phone_wishes
from voicegm.host.setup.stored_players import ask_to_forget
from voicegm.host.setup.teaching import learn_a_word
from voicegm.host.setup.young import as_marked, mark_aloud
from voicegm.language.narrator import Nickname
from voicegm.language.text import normalise
from voicegm.rules.computer import Level
from voicegm.table.house_rules import is_about_time
from voicegm.table.progress import STOOD_IN_FOR, Progress, Wish, people_of

_STAND_IN: Level = "medium"


class MatchLeft(Exception):  # noqa: N818
    """The table has left the match, which stays saved, and the lobby is to grant these wishes."""

    def __init__(self, progress: Progress, wishes: tuple[Wish, ...]) -> None:
        super().__init__(wishes)
        self.progress = progress
        self.wishes = wishes


class TakeNeeded(MatchLeft):
    """The match goes on as soon as the roll call has recorded what it now lacks."""


def spoken_promises(progress: Progress) -> list[Wish]:
    """Those that the table is waiting for."""
    return [wish for wish in progress.promises if wish.key not in UNSPOKEN]


class GameWishes:
    def __init__(self, sitting: Sitting, languages: tuple[str, ...]) -> None:
        self._sitting = sitting
        self._talk = sitting.talk
        self._languages = languages
        self._seated = sitting.party.seats  # when the game began

    def possible_wishes(self) -> Wishes:
        talk, progress = self._talk, self._sitting.progress
        absent = (wish.about or "" for wish in progress.promises if wish.key == STOOD_IN_FOR)
        wishes = player_wishes(talk, "back", absent)
        return self._possible | wishes | phone_wishes(talk, people_of(progress.party.seats))

    def take_wish(self, wish: Wish) -> None:
        talk = self._talk
        match wish:
            case Wish("cancel"):
                self._withdraw_a_promise()
            case Wish("enough"):
                talk.obey(QUIT)
            case Wish("start_again"):
                self._leave_match("really_start_again", wish)
            case Wish(key) if key in ("another_game", "surprise", GAME):
                self._leave_match("really_leave_game", wish)
            case Wish("leaving", str(player)):
                self._let_player_go(player, wish)
            case Wish("forget", str(player)):
                if (forgotten := ask_to_forget(talk, player, is_in_use=True)) in talk.players:
                    self._sitting.promise(Wish(FORGOTTEN, forgotten))
            case Wish("back", str(player)):
                self._take_back(player)
            case Wish("young" | "not_young" as key, str(player)):
                mark_aloud(talk, player, key == "young")
                seat = self._sitting.now.seat_of(player)
                self._sitting.change_player(
                    seat, as_marked(talk.stage, self._sitting.party.seats)[seat]
                )
            case Wish(key) if key in (PHONE_FOR, NO_PHONE):
                grant_phone_wish(talk, wish)
            case Wish(key, str(player)) if key == CALL_WORD:
                self._offer_call_word(player)
            case Wish(key) if key == NEW_WORD:
                learn_a_word(talk, self._game_phrases())
            case Wish("house_rules"):
                with suppress(Cancelled):
                    self._change_a_rule()
            case _:
                self._promise(wish)

    @cached_property
    def _possible(self) -> Wishes:
        talk = self._talk
        return any_time_wishes(talk, talk.players, talk.stage.stored_players(), self._languages)

    def _game_phrases(self) -> list[str]:
        questions = map(self._talk.vocabulary.phrases, self._sitting.game.questions())
        commands = (phrases for _, phrases in commands_of(self._sitting))
        return [phrases[0] for phrases in (*questions, *commands)]

    def _leave_match(self, question: str, wish: Wish) -> None:
        if agrees(self._talk, self._talk.line(question), also=self._possible[wish]):
            progress = self._sitting.progress
            for promise in spoken_promises(progress):  # the lobby keeps them now
                self._sitting.withdraw(promise)
            raise MatchLeft(self._sitting.progress, (*progress.promises, wish))

    def _promise(self, wish: Wish) -> None:
        self._sitting.promise(wish)
        self._talk.say("promised", is_tournament=self._sitting.progress.match.is_tournament)

    def _withdraw_a_promise(self) -> None:
        if promises := spoken_promises(self._sitting.progress):
            self._sitting.withdraw(promises[-1])
        self._talk.say("promise_withdrawn" if promises else "okay")

    def _let_player_go(self, player: str, wish: Wish) -> None:
        """A computer plays on in their place, unless the cards are real or nobody would be left."""
        sitting, talk, seat = self._sitting, self._talk, self._sitting.now.seat_of(player)
        people = [other.nickname for other in sitting.party.seats if other.level is None]
        if people == [player]:
            self._leave_match("really_leave_game", wish)
        elif player not in people or sitting.progress.match.setup.real_cards:
            self._promise(wish)
        elif agrees(talk, talk.line("really_leaving", player=seat), also=self._possible[wish]):
            stand_in = replace(sitting.party.seats[seat], key=None, level=_STAND_IN, head_start=0.0)
            sitting.change_player(seat, stand_in)
            sitting.promise(Wish(STOOD_IN_FOR, player))
            say_goodbye_to(talk, player)
            talk.say("standing_in", player=Nickname(player))

    def _take_back(self, player: str) -> None:
        """From the computer that stood in, with the key that they had."""
        sitting, stage, seat = self._sitting, self._talk.stage, self._sitting.now.seat_of(player)
        known = (*self._seated, *stage.settings.players)
        key = next((one.key for one in known if one.nickname == player and not one.level), None)
        back = replace(sitting.party.seats[seat], key=key, level=None)
        sitting.withdraw(Wish(STOOD_IN_FOR, player))
        sitting.change_player(seat, *as_marked(stage, [back]))
        welcome(self._talk, back, seat)
        raise TakeNeeded(sitting.progress, ())

    def _offer_call_word(self, player: str) -> None:
        sitting, talk = self._sitting, self._talk
        word = unused_nickname(talk.pack, (*talk.players, *dict(sitting.party.call_words).values()))
        swap = talk.line("word_for_call", word=word, call=Nickname(player))
        if agrees(talk, talk.line("offer_call_word", swap=swap)):
            sitting.give_call_word(normalise(player), normalise(word))
            raise TakeNeeded(sitting.progress, ())

    def _change_a_rule(self) -> None:
        sitting = self._sitting
        rule = choose_house_rule(self._talk, sitting.game.rules.house.joker_effects)
        sitting.change_rule(rule)
        self._talk.say("rule_changed" if is_about_time(rule) else "rule_changed_for_later")
