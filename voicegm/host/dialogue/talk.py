"""Saying things, listening, and obeying the commands and wishes that may come at any moment."""

import logging
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Protocol

from voicegm.host.stage import Stage
from voicegm.language.line import Line
from voicegm.language.matcher import has_question_mark
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.language.touch_words import for_touch
from voicegm.language.vocabulary import Phrases, Vocabulary
from voicegm.language.wordings import wordings_of
from voicegm.rules.calls import Event
from voicegm.rules.common import Drew, GameOver, Hand, Holds
from voicegm.rules.seats import Seat
from voicegm.table.listening import Heard, Listening
from voicegm.table.party import Pace
from voicegm.table.progress import Wish
from voicegm.table.settings import Settings
from voicegm.table.sights import Answered, Asked, Sight
from voicegm.table.stage_events import Happened, StageEvent, Whispered

log = logging.getLogger(__name__)

CANCEL = Wish("cancel")
LONGEST_SPEECH = 35  # words between two chances to speak: about 14 seconds


@dataclass(frozen=True)
class Command:
    key: str  # its keyword in the grammar
    player: Seat | None = None


LentCommands = Mapping[Command, tuple[Phrases, Callable[[], None]]]


class WishTaker(Protocol):
    def possible_wishes(self) -> Mapping[Wish, Phrases]: ...

    def take_wish(self, wish: Wish) -> None: ...


class Talk:
    """`pace` and `audience` are functions, because their answers change as a game goes on."""

    def __init__(
        self,
        stage: Stage,
        pack: Pack,
        commands: Mapping[str, Callable[["Talk"], None]],
        players: tuple[str, ...] = (),
        game: str | None = None,
        pace: Callable[[], Pace] = Pace,
        audience: Callable[[Event], Seat | None] = lambda event: None,
        is_secret: Callable[[Seat], bool] = lambda seat: False,
    ) -> None:
        self.stage = stage
        self.pack = pack
        self.players = players
        self.game = game
        self.pace = pace
        self.narrator = Narrator(pack, players, game, is_brief=lambda: stage.settings.detail < 0)
        self.vocabulary = Vocabulary(pack, players, game)
        self.wordings = wordings_of(pack, game)
        self.line = self.narrator.line
        self._commands = commands
        self._audience = audience
        self._is_secret = is_secret
        self._wish_taker: WishTaker | None = None
        self._obeying: list[str] = []
        self._lent: LentCommands = {}
        self._news = Line()  # said since the table last had a chance to speak
        self._last_news = Line()  # said just before that chance
        self._doubted: Hashable = None
        self.last_words = ""  # as they were typed or heard

    @property
    def room(self) -> int:
        """The words that may still be said before the table has a chance to speak."""
        return LONGEST_SPEECH - self._news.words

    @property
    def is_spoken(self) -> bool:
        return self.stage.is_spoken

    @property
    def settings(self) -> Settings:
        return self.stage.settings

    def change_settings(self, **changes: Any) -> None:
        self.stage.remember(replace(self.settings, **changes))

    def note(self, event: StageEvent) -> None:
        self.stage.report(event)

    def show(self, sight: Sight) -> None:
        self.stage.show(sight)

    def nicknames(self) -> tuple[str, ...]:
        """All that a phrase may hold just now. In the lobby, only the wishes know them."""
        wished = (wish.player for wish in self.wishes() if wish.player)
        return tuple(dict.fromkeys((*self.players, *wished)))

    def say(self, key: str, /, **fields: object) -> None:
        self.say_line(self.line(key, **fields))

    def say_line(self, line: Line) -> None:
        if line.text:
            self._news = self._news.then(line)
            self.stage.say(self._for_this_table(line))

    def shrug(self) -> None:
        """A soft sound for speech that is of no use, which shows that the microphone works."""
        if self.is_spoken:
            self.stage.say(self.narrator.sounds("not_taken"))

    def repeat(self) -> None:
        self.say_line(self._last_news)

    def is_secret(self, event: Event) -> bool:
        return (seat := self._audience(event)) is not None and self._is_secret(seat)

    def tell(self, event: Event) -> Line:
        """As much of it as the table may hear."""
        if not self.is_secret(event):
            return self.narrator.tell(event)
        match event:
            case Drew(player):
                drew = self.line("drew_in_secret", player=player)
                return self.narrator.sounds(event.key()).then(drew)
            case Hand(player, cards):
                return self.narrator.tell(Holds(player, len(cards)))
            case Event(is_prompt=True):
                return Line()
        return self.discreetly(self._audience(event), self.narrator.tell(event))

    def discreetly(self, seat: Seat | None, line: Line) -> Line:
        """A line about that seat's hand. If that is secret, the line goes to their phone."""
        if seat is None or not self._is_secret(seat):
            return line
        if self.players[seat] not in self.stage.phones():
            return self.line("hand_is_secret", player=seat)
        self.note(Whispered(line.text, audience=self.players[seat]))
        return self.line("see_your_phone", player=seat)

    def announce(self, events: Iterable[Event], line: Line | None = None) -> None:
        """Every event is reported. It is said too, unless `line` is to be said for them all."""
        events = tuple(events)
        if line is None:
            line = reduce(Line.then, map(self.tell, events), Line())
        endings = [event for event in events if isinstance(event, GameOver)]
        for event in events:
            if event not in endings:
                self.report(event)
        self.say_line(line)
        for ending in endings:  # last of all, since a program may stop reading there
            self.report(ending)

    def report(self, event: Event) -> None:
        seat = self._audience(event)
        audience = None if seat is None else self.players[seat]
        self.note(Happened(event, self.game or "", self.players, audience=audience))

    def listen(self, cue: Line | None, listening: Listening) -> Heard:
        if has_question_mark(self.last_words) and not (self._news.text or (cue and cue.text)):
            self.say("cannot_answer", calls=())
        if self._news.parts:
            self._last_news, self._news = self._news, Line()
        cue = cue and self._for_this_table(cue)
        patience = self.pace().allow(listening.patience)
        listening = replace(listening, patience=patience)
        self.show(Asked(listening, cue.text if cue else ""))
        heard = self.stage.listen(cue, listening)
        self.show(Answered(heard))
        self.last_words = (heard.speech and heard.speech.words) or ""
        log.debug("heard %s", "nothing" if heard == Heard() else heard)
        return self._sure_if_repeated(heard, listening)

    def confirm_words(self) -> None:
        self.stage.confirm_words()

    def understands(self, phrases: Phrases) -> bool:
        return any(map(self.stage.understands, phrases))

    def commands(self) -> dict[Command, Phrases]:
        """A command is not on offer inside itself: "quit" is no answer to "really quit?"."""
        keys = (key for key in self._commands if key not in self._obeying)
        lent = {c: words for c, (words, _) in self._lent.items() if c.key not in self._obeying}
        return {Command(key): self.vocabulary.keyword(key) for key in keys} | lent

    @contextmanager
    def with_commands(self, lent: LentCommands, instead_of: Command) -> Iterator[None]:
        """A game's own commands, for the questions that are asked meanwhile."""
        before, self._lent = self._lent, lent
        self._obeying.append(instead_of.key)
        try:
            yield
        finally:
            self._lent = before
            self._obeying.pop()

    def wishes(self) -> dict[Wish, Phrases]:
        possible = self._wish_taker.possible_wishes() if self._wish_taker else {}
        wishes = {wish: words for wish, words in possible.items() if wish.key not in self._obeying}
        return {CANCEL: self.vocabulary.keyword(CANCEL.key), **wishes}

    @contextmanager
    def wishes_go_to(self, taker: WishTaker) -> Iterator[None]:
        before, self._wish_taker = self._wish_taker, taker
        try:
            yield
        finally:
            self._wish_taker = before

    def obey(self, order: Command | Wish) -> None:
        log.debug("obeying %s", order)
        self._obeying.append(order.key)
        try:
            if isinstance(order, Command) and order in self._lent:
                self._lent[order][1]()
            elif isinstance(order, Command):
                self._commands[order.key](self)
            elif self._wish_taker:
                self._wish_taker.take_wish(order)
        finally:
            self._obeying.pop()

    def _for_this_table(self, line: Line) -> Line:
        return for_touch(line, self.pack) if self.stage.is_by_touch else line

    def _sure_if_repeated(self, heard: Heard, listening: Listening) -> Heard:
        """What is in doubt stands when it is said twice running, in whatever words."""
        speech, before, self._doubted = heard.speech, self._doubted, None
        if speech and speech.words and not speech.sure:
            meant = self._gist(speech.words, listening)
            if meant and meant == before:
                self.confirm_words()
                return replace(heard, speech=replace(speech, sure=True))
            self._doubted = meant
        return heard

    def _gist(self, words: str, listening: Listening) -> Hashable:
        if listening.wording:
            return listening.wording.read(words)
        keys = ("yes", "no", "continue")
        return next((key for key in keys if words in self.vocabulary.keyword(key)), None)
