"""How the evening stands, for any screen to draw. It shows no word of a race before it is said."""

from collections import deque
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from math import inf
from typing import Any, Literal

from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.rules.calls import Event
from voicegm.rules.cards import Card, Colour, Face
from voicegm.rules.common import GameOver
from voicegm.rules.seats import Seats
from voicegm.rules.view import View
from voicegm.table import sights
from voicegm.table import stage_events as events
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
        self._captions: deque[Caption] = deque(maxlen=_CAPTIONS_KEPT)
        self._numbers = count()
        self._reveal = _Reveal()
        self._unread_cue: str | None = None
        self._opens: float | None = None  # of the race under way
        self._status: Status = "speaking"
        self._is_paused = False

    def take(self, news: events.StageEvent | sights.Sight, now: float) -> None:
        match news:
            case sights.Seated(players):
                if self.winners is None or players != self.players:
                    self.shown = self.winners = None
                self.players = players
            case sights.GameShown():
                self._show(news)
            case sights.Asked(listening, cue):
                self.listening, self.is_asking, self.wants_name = listening, True, False
                if listening.opening in ("tone", "first-word"):
                    self._unread_cue, self._opens = cue, inf
                self._is_paused &= not listening.is_race and not any(dict(listening.offered))
            case sights.NameAsked():
                self.listening, self.is_asking, self.wants_name = None, False, True
                self.heard = None
            case sights.Answered():
                self._take_answer(news)
            case sights.CueTimed():
                self._time_cue(news, now)
            case sights.RaceTimed((first, second, *_)):
                lead = (second.onset - second.head_start) - (first.onset - first.head_start)
                if lead <= _CLOSE_RACE:
                    self.photo, self.photos = news, self.photos + 1
            case events.StageEvent():
                self._take_event(news, now)

    def captions(self, now: float) -> list[Caption]:
        return [caption for caption in self._captions if caption.due <= now]

    def status(self, now: float) -> Status:
        if self._is_paused:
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
        return min((at for at in moments if at and now < at < inf), default=None)

    @property
    def _table(self) -> View:
        return self.shown.view(None) if self.shown else View(None)

    def _show(self, shown: sights.GameShown) -> None:
        shown = replace(shown, view=cache(shown.view))
        if self._table != shown.view(None):
            self._reveal, self._opens, self.whispers = _Reveal(), None, {}
        if not self.shown or self.winners is not None:
            self.photo = self.heard = None
        self.shown, self.players, self.winners = shown, shown.players, shown.winners
        self.wants_name = False

    def _take_answer(self, answered: sights.Answered) -> None:
        self._status, self.wants_name = "speaking", False
        if speech := answered.heard.speech:
            self.is_asking = self._is_paused = False
            # A guess at a card is drawn from the hand, and so would give it away.
            if speech.words and speech.sure and not (self.listening and self.listening.audience):
                self.heard = speech.player, speech.words
            if speech.words and self.winners is not None:
                self.shown = self.winners = None

    def _take_event(self, event: events.StageEvent, now: float) -> None:
        match event:
            case events.Said(text) | events.Warned(text):
                is_cue = text == self._unread_cue
                self._captions.append(Caption(next(self._numbers), text, inf if is_cue else now))
                self._status, self._opens = "speaking", self._opens if is_cue else None
            case events.Whispered(text) if event.audience:
                self.whispers[event.audience] = text
            case events.Awaited():
                self._status = "listening"
                if self._unread_cue is not None:  # nothing is spoken, so nothing has been timed
                    self._time_cue(sights.CueTimed("", 0, 0, 0), now)
            case events.CallHeard(player, words):
                self.heard = player, words
            case events.Paused():
                self._is_paused = True
            case events.Happened(GameOver(winners)):  # a tournament's too
                self.winners = winners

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
        for index, caption in enumerate(tuple(self._captions)):
            if caption.due == inf:
                self._captions[index] = replace(caption, due=max(colour, face))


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
