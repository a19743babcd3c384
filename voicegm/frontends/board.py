"""How the evening stands, for any screen to draw. It shows no word of a race before it is said."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from math import inf
from typing import Any, Literal

from voicegm.frontends.records import record_of
from voicegm.frontends.verdicts import CONSEQUENCES, OUTCOMES, Verdict
from voicegm.host.play.history import RECENT
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.calls import Event
from voicegm.rules.cards import Card, Colour, Face
from voicegm.rules.common import GameOver
from voicegm.rules.seats import Seats
from voicegm.rules.view import View
from voicegm.table import sights
from voicegm.table import stage_events as events
from voicegm.table.family_records import FamilyRecords
from voicegm.table.listening import Listening
from voicegm.table.party import Player

Status = Literal["speaking", "listening", "paused", "wait", "go"]

_CAPTIONS_KEPT = 4
_CLOSE_RACE = 0.3  # seconds between the first two, up to which there is a photo finish


@dataclass(frozen=True)
class Caption:
    number: int
    text: str
    due: float


@dataclass(frozen=True)
class _Reveal:
    """The moments from which each part of a race's cue may be seen."""

    cue: float = inf
    colour: float = inf
    face: float = inf


class Board:
    """All moments are `time.perf_counter()`."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.players: tuple[Player, ...] = ()
        self.shown: sights.GameShown | None = None
        self.winners: Seats | None = None
        self.listening: Listening | None = None  # the latest, whose commands still hold
        self.is_asking = False  # its answers are still wanted
        self.wants_name = False
        self.heard: tuple[str | None, str] | None = None  # who, if that is known, and what
        self.whispers: dict[str, str] = {}  # by player
        self.photo: sights.RaceTimed | None = None
        self.photos = 0
        self.close_race = _CLOSE_RACE
        self.aim = 0  # changes whenever a press would come to mean something else
        self.question = ""  # that `answers` belong to
        self.game_commands: tuple[str, ...] = ()  # of the latest race or turn
        self.verdict: Verdict | None = None
        self.tie_break: Mapping[str, object] | None = None
        self.menu = sights.MenuShown()
        self.preferences: sights.Preferences | None = None
        self.records = FamilyRecords()
        self.shows_how_to_play = False
        self.is_paused = False
        self.is_in_a_pause = False  # also while a question that was raised in it is asked
        self._table_played = View(None)  # that the latest call was made on
        self._caller: str | None = None  # whose call has no verdict yet
        self._go_on = Vocabulary(pack).keyword("continue")[0]
        self._captions: deque[Caption] = deque(maxlen=_CAPTIONS_KEPT)
        self._caption_numbers, self._verdict_numbers = count(), count()
        self._reveal = _Reveal()
        self._unread_cue: str | None = None
        self._opens: float | None = None  # of the race under way
        self._status: Status = "speaking"

    @property
    def answers(self) -> tuple[str, ...]:
        """To a question that is put to the whole table."""
        offered = self.listening.offered if self.listening and self.is_asking else ()
        return tuple(words for player, words in offered if player is None)

    def take(self, news: events.StageEvent | sights.Sight, now: float) -> None:
        match news:
            case sights.Seated(players):
                if self.winners is None or players != self.players:
                    self._clear_the_table()
                self.players, self.menu = players, sights.MenuShown(is_after_a_game=True)
                self.is_paused = self.is_in_a_pause = False
            case sights.MenuShown():
                self.menu = news
                if not news.is_after_a_game:
                    self._clear_the_table()
            case sights.Preferences():
                self.preferences = news
            case sights.RecordsShown(records):
                self.records = records
            case sights.HowToPlay(is_shown):
                self.shows_how_to_play, self.is_in_a_pause = is_shown, False
                self.is_paused = False
            case sights.Recorded(record):
                self._take_record(record)
            case sights.GameShown():
                self._show(news)
            case sights.Asked(listening, cue):
                self._ask(listening, cue)
            case sights.NameAsked():
                self.listening, self.is_asking, self.wants_name = None, False, True
                self.heard = None
            case sights.Answered():
                self._take_answer(news)
            case sights.CueTimed():
                self._time_cue(news, now)
            case sights.RaceTimed((first, second, *_)):
                lead = (second.onset - second.head_start) - (first.onset - first.head_start)
                if lead <= self.close_race:
                    self.photo, self.photos = news, self.photos + 1
                else:
                    self.photo = None
            case sights.RaceTimed() if self.close_race < inf:
                self.photo = None
            case events.StageEvent():
                self._take_event(news, now)

    def captions(self, now: float) -> list[Caption]:
        return [caption for caption in self._captions if caption.due <= now]

    def status(self, now: float) -> Status:
        if self.is_paused:
            return "paused"
        if self._opens is not None and self.listening and self.listening.is_race:
            if self._opens <= now:
                return "go"
            if self.listening.opening == "tone":
                return "wait"
        return self._status

    def cue(self, now: float) -> Event | None:
        """In a race, its card lacks the colour or the face that is still to be said."""
        cue = self._table.cue
        if not (cue and self.shown and self.shown.is_race):
            return cue
        if now < self._reveal.cue:
            return None
        if card := _card_of(cue):
            colour = card.colour if self._reveal.colour <= now else None
            face = card.face if self._reveal.face <= now else None
            return replace(cue, **{"card": Card(colour, face)})
        return cue

    def facts(self) -> tuple[Event, ...]:
        """The table's view, less the card that has just been dealt to a player: that is the cue."""
        view = self._table
        is_dealt = self.shown and self.shown.is_race and view.cue and "player" in vars(view.cue)
        return _without(view.shown, view.cue) if view.cue and is_dealt else view.shown

    def next_change(self, now: float) -> float | None:
        moments = (*vars(self._reveal).values(), self._opens, *(c.due for c in self._captions))
        moments += (self.verdict and self.verdict.fresh_until,)
        return min((at for at in moments if at and now < at < inf), default=None)

    @property
    def _table(self) -> View:
        return self.shown.view(None) if self.shown else View(None)

    def _clear_the_table(self) -> None:
        self.shown = self.winners = self.verdict = self.tie_break = self.photo = None
        self.game_commands, self.shows_how_to_play = (), False

    def _ask(self, listening: Listening, cue: str) -> None:
        before = self.answers
        self.listening, self.is_asking, self.wants_name = listening, True, False
        if self.answers != before:  # a reminder is no new question
            self.question, self.aim = cue, self.aim + 1
        if listening.opening in ("tone", "first-word"):
            self._unread_cue, self._opens = cue, inf
        elif listening.opening == "still-open":
            self._opens = -inf
        if is_for_players(listening):
            self.game_commands, self.is_in_a_pause = listening.extras, False
            self._table_played = self._table
        self.is_paused = self.is_in_a_pause and self.answers == (self._go_on,)
        if self.verdict and not listening.is_race and is_for_players(listening):
            self.verdict.fresh_until = 0

    def _show(self, shown: sights.GameShown) -> None:
        shown = replace(shown, view=cache(shown.view))
        if self._table != shown.view(None):
            self._reveal, self._opens, self.whispers = _Reveal(), None, {}
            self._table_played, self.aim, self.is_paused = self._table, self.aim + 1, False
            if self.verdict and (self._table.cue or not shown.is_race):
                self.verdict.steps_since += 1
                self.verdict = self.verdict if self.verdict.steps_since < RECENT else None
        if not self.shown or self.winners is not None:
            self.photo = self.heard = self.verdict = self.tie_break = None
        self.shown, self.players, self.winners = shown, shown.players, shown.winners
        self.wants_name = False

    def _take_answer(self, answered: sights.Answered) -> None:
        self._status, self.wants_name = "speaking", False
        if speech := answered.heard.speech:
            self.is_asking = False
            # A guess at a card is drawn from the hand, and so would give it away.
            if speech.words and speech.sure and not (self.listening and self.listening.audience):
                self.heard = speech.player, speech.words

    def _take_event(self, event: events.StageEvent, now: float) -> None:
        match event:
            case events.Said(text) | events.Warned(text):
                is_cue = text == self._unread_cue
                number = next(self._caption_numbers)
                self._captions.append(Caption(number, text, inf if is_cue else now))
                self._status, self._opens = "speaking", self._opens if is_cue else None
            case events.Whispered(text) if event.audience:
                self.whispers[event.audience] = text
            case events.Awaited():
                self._status = "listening"
                if self._unread_cue is not None:  # nothing is spoken, so nothing has been timed
                    self._time_cue(sights.CueTimed("", 0, 0, 0), now)
            case events.CallHeard(player, words):
                self.heard, self._caller, self.verdict = (player, words), player, None
            case events.Paused():
                self.is_paused = self.is_in_a_pause = True
                self._reveal, self._unread_cue, self._opens = _Reveal(), None, None
            case events.Happened(GameOver(winners)):  # a tournament's too
                self.winners = winners
            case events.Happened() if event.audience is None:
                self._take_record(record_of(event))

    def _take_record(self, record: Mapping[str, object]) -> None:
        match record["type"]:
            case "undone" | "disputed":
                self.verdict = self.photo = None
            case "tie_broken":
                self.tie_break = record
            case kind if kind in OUTCOMES and (self._caller or not self._is_just_ruled(kind)):
                number, caller, self._caller = next(self._verdict_numbers), self._caller, None
                self.verdict = Verdict(number, record, self._table_played, caller)

    def _is_just_ruled(self, kind: object) -> bool:
        """What follows from a verdict, such as sitting a roll out, does not replace it."""
        return self.verdict is not None and self.verdict.fresh_until == inf and kind in CONSEQUENCES

    def _time_cue(self, timed: sights.CueTimed, now: float) -> None:
        def said_at(term: Colour | Face | None) -> float:
            """The middle of its word, going by the letters: the start could be too early."""
            word = Narrator(self.pack).name(term).text.casefold() if term else ""
            place = timed.text.casefold().find(word) if word else -1
            share = 1 if place < 0 else (place + len(word) / 2) / len(timed.text)
            return now + timed.starts + share * (timed.ends - timed.starts)

        card = _card_of(self._table.cue) or Card(None, None)
        was, colour, face = self._reveal, said_at(card.colour), said_at(card.face)
        self._reveal = _Reveal(
            min(was.cue, colour, face), min(was.colour, colour), min(was.face, face)
        )
        self._unread_cue, self._opens = None, now + timed.opens
        if verdict := self.verdict:
            verdict.fresh_until = min(verdict.fresh_until, self._reveal.cue)
        for index, caption in enumerate(tuple(self._captions)):
            if caption.due == inf:
                self._captions[index] = replace(caption, due=max(colour, face))


def is_for_players(listening: Listening) -> bool:
    """A race or a turn, and not a question to the table."""
    return listening.is_race or any(player for player, _ in listening.offered)


def _without(facts: tuple[Any, ...], dealt: Event) -> tuple[Any, ...]:
    def pruned(fact: object) -> object:
        if not isinstance(fact, Event):
            return fact
        lists = {name: part for name, part in vars(fact).items() if isinstance(part, tuple)}
        changes: dict[str, Any] = {name: _without(part, dealt) for name, part in lists.items()}
        return replace(fact, **changes)

    return tuple(pruned(f) for f in facts if not (isinstance(f, Event) and vars(f) == vars(dealt)))


def _card_of(cue: Event | None) -> Card | None:
    card: Card | None = vars(cue).get("card") if cue else None
    return card
