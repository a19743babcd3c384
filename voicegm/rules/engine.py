"""The one engine. A game is its set-up plus its actions, and each step gives a new game."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from voicegm.rules.calls import (
    Act,
    Action,
    Audience,
    Event,
    Expectation,
    Move,
    Offer,
    Picture,
    Question,
    Reshuffle,
    Silence,
)
from voicegm.rules.chance import Chance
from voicegm.rules.common import AskCards, AskScore, AskTable, GameOver, Holds, NoCount, Score
from voicegm.rules.consistency import check_per_seat
from voicegm.rules.house import Setup
from voicegm.rules.memory import Notes
from voicegm.rules.mind import Mind
from voicegm.rules.seats import Seat, Seats, all_seats
from voicegm.rules.view import View

S = TypeVar("S")

Steps = Generator[Event, None, S]
"""A rule yields what the table is told, and returns the state that it leaves."""

Events = tuple[Event, ...]


class NotAcceptedError(ValueError):
    """The game did not expect this action."""


class Rules(ABC, Generic[S]):
    """One game's rules, over a frozen state `S`. Yielding `GameOver` ends the game."""

    name: ClassVar[str]
    state_type: ClassVar[type]
    has_turns: ClassVar[bool] = True  # some calls are speech, and not shouts
    asks_about_jokers: ClassVar[bool] = False  # it must know how the table's own jokers act
    has_a_spread: ClassVar[bool] = False  # it can be played by eye
    mind: ClassVar[Mind | None] = None  # with none, a computer player picks its moves at random

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.house = setup.house
        self.players = setup.players
        self.seats = all_seats(setup.players)

    @abstractmethod
    def shouts(self) -> tuple[Move, ...]:
        """The calls that the voice decides, which every player records at the roll call."""

    @abstractmethod
    def begin(self, chance: Chance) -> Steps[S]: ...

    @abstractmethod
    def expects(self, state: S) -> Expectation: ...

    @abstractmethod
    def on_call(self, state: S, act: Act, chance: Chance) -> Steps[S]: ...

    def check(self, state: S) -> None:
        """Raises ValueError for a state that no game can reach, as from a damaged save."""
        if (counts := self.counts(state)) is not None:
            check_per_seat(self.players, counts)

    def expects_unseen(self, state: S) -> Expectation:
        """For someone who cannot see the hand whose turn it is: any card may be in it."""
        return self.expects(state)

    def best_first(self, state: S) -> tuple[Offer, ...]:
        """This turn's offers for a beginner: each plainly read, and with just its best move."""
        return tuple(replace(offer, moves=offer.moves[:1]) for offer in self.expects(state).offers)

    def helped(self, state: S) -> Seats:
        """The young players who have not lost their help by calling wrongly."""
        return self.setup.young

    def further_help(self) -> Events:
        """What this game does for them beyond what all do. The table is told at the start."""
        return ()

    def undealt(self, state: S) -> int | None:
        """How many cards are still to be turned, drawn or found, where the game master knows."""
        return None

    def sitting_out(self, state: S) -> Seats:
        return ()

    def on_silence(self, state: S, chance: Chance) -> Steps[S]:
        raise NotAcceptedError(Silence())

    def reshuffle(self, state: S, chance: Chance) -> S:
        """The dice need nothing here: every action, this one too, gives the next ones new luck."""
        return state

    def objection(self, state: S, misfit: Move) -> Event:
        """Why one of the expectation's misfits is not legal."""
        raise NotAcceptedError(misfit)

    @abstractmethod
    def counts(self, state: S) -> tuple[int, ...] | None:
        """How many cards each player holds, where the game master knows."""

    @abstractmethod
    def table(self, state: S) -> Iterator[Event]:
        """What everyone could see on the table."""

    def questions(self, state: S) -> tuple[Question, ...]:
        return (AskScore(), AskTable(), *map(AskCards, self.seats))

    def answer(self, state: S, question: Question) -> Iterator[Event]:
        counts = self.counts(state) or ()
        match question:
            case AskTable():
                yield from self.table(state)
            case AskScore() | AskCards() if not counts:
                yield NoCount()
            case AskScore():
                yield Score.of(counts)
            case AskCards(player):
                yield Holds(player, counts[player])

    def digest(self, events: Events) -> Events:
        """What is worth saying of one step's events. A question must bring out all the rest."""
        return events

    def lessons(self, event: Event) -> Iterator[Event]:
        """The rules that this event makes a newcomer wonder about."""
        return iter(())

    def match_point(self, state: S) -> Seats:
        """Who could win with their next card, if the table may be told so."""
        return ()

    def picture(self, state: S) -> Picture:
        return ()

    def before_the_cue(self, state: S) -> S:
        """As the table knows it until the race opens: without its card. It is only to be read."""
        return state

    def view(
        self, state: S, seat: Seat | None, is_over: bool = False, is_open: bool = True
    ) -> View:
        """What that seat may know: what anyone could ask, less the secrets of the others."""
        expectation = Expectation(()) if is_over else self.expects(state)
        if expectation.is_race and not is_open:
            state, expectation = self.before_the_cue(state), replace(expectation, cue=None)
        own = (o.act.move for o in expectation.asides if o.act.seat == seat and not o.is_shout)
        counts = self.counts(state)
        asked = (AskTable(), *map(AskCards, self.seats if counts else ()))
        answers = (event for question in asked for event in self.answer(state, question))
        return View(
            seat=seat,
            cue=expectation.cue,
            turn=expectation.turn,
            moves=tuple(o.act.move for o in expectation.options if o.act.seat == seat),
            offers=expectation.offers if expectation.turn == seat else (),
            counts=counts,
            shown=tuple(e for e in answers if e.secret_of(expectation.turn) in (None, seat)),
            picture=self.picture(state),
            side_moves=tuple(move for move in own if "card" in vars(move)),
            left=self.undealt(state),
            sitting_out=self.sitting_out(state),
        )

    def note(self, notes: Notes, events: Iterable[Event | None]) -> Notes:
        """All computer players share the notes, so these hold nobody's secret."""
        for event in filter(None, events):
            is_public = event.audience is Audience.TABLE
            topic = self.mind.topic(event, notes) if self.mind and is_public else None
            notes = notes.add(event, topic)
        return notes


@dataclass(frozen=True)
class Game:
    rules: Rules[Any]
    state: Any
    actions: tuple[Action, ...] = ()
    outcome: GameOver | None = None
    notes: Notes = field(default_factory=Notes, compare=False)  # for the computer players

    @classmethod
    def start(cls, rules: Rules[Any]) -> tuple["Game", Events]:
        return cls(rules, None)._follow(rules.begin(Chance(rules.setup.seed, "begin")))

    @classmethod
    def restore(cls, rules: Rules[Any], state: Any, actions: tuple[Action, ...]) -> "Game":
        """A saved game. If its actions no longer lead to its state, the notes start afresh."""
        with suppress(NotAcceptedError):
            game, _ = cls.start(rules)
            for action in actions:
                game, _ = game.apply(action)
            if game.state == state:
                return game
        return cls(rules, state, actions, notes=rules.note(Notes(), rules.table(state)))

    def expects(self) -> Expectation:
        return self._expectation

    def view(self, seat: Seat | None, is_open: bool = True) -> View:
        return self.rules.view(self.state, seat, self.outcome is not None, is_open)

    def table(self) -> Events:
        """What lies on it, less the card of a race that is still to open."""
        is_waiting = self.expects().is_race
        return tuple(
            self.rules.table(self.rules.before_the_cue(self.state) if is_waiting else self.state)
        )

    def audience(self, event: Event) -> Seat | None:
        """The one seat that may know of an event that led to this game, or None for all."""
        return event.secret_of(self.expects().turn)

    def apply(self, action: Action) -> tuple["Game", Events]:
        if not self.expects().accepts(action):
            raise NotAcceptedError(action)
        chance = Chance(self.rules.setup.seed, len(self.actions))
        notes = self.rules.note(self.notes, [self.expects().cue])
        game = replace(self, actions=(*self.actions, action), notes=notes)
        if isinstance(action, Reshuffle):
            return replace(game, state=self.rules.reshuffle(self.state, chance)), ()
        if isinstance(action, Silence):
            steps = self.rules.on_silence(self.state, chance)
        else:
            steps = self.rules.on_call(self.state, action, chance)
        return game._follow(steps)

    def objection(self, misfit: Move) -> Event:
        return self.rules.objection(self.state, misfit)

    def questions(self) -> tuple[Question, ...]:
        return self.rules.questions(self.state)

    def answer(self, question: Question) -> Events:
        return tuple(self.rules.answer(self.state, question))

    @cached_property
    def _expectation(self) -> Expectation:
        return Expectation(()) if self.outcome else self.rules.expects(self.state)

    def _follow(self, steps: Steps[Any]) -> tuple["Game", Events]:
        events: list[Event] = []
        try:
            while True:
                events.append(next(steps))
        except StopIteration as done:
            outcome = next((event for event in events if isinstance(event, GameOver)), None)
            notes = self.rules.note(self.notes, events)
            return replace(self, state=done.value, outcome=outcome, notes=notes), tuple(events)
