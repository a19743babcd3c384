"""The one engine. A game is its set-up plus its actions, and each step gives a new game."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from voicegm.rules.calls import Act, Action, Event, Expectation, Move, Question, Reshuffle, Silence
from voicegm.rules.chance import Chance
from voicegm.rules.common import AskCards, AskScore, AskTable, GameOver, Holds, Score
from voicegm.rules.house import Setup
from voicegm.rules.seats import all_seats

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
        if self.counts(state) is None:
            return (AskTable(),)
        return (AskScore(), AskTable(), *map(AskCards, self.seats))

    def answer(self, state: S, question: Question) -> Iterator[Event]:
        counts = self.counts(state) or ()
        match question:
            case AskTable():
                yield from self.table(state)
            case AskScore():
                yield Score.of(counts)
            case AskCards(player):
                yield Holds(player, counts[player])


@dataclass(frozen=True)
class Game:
    rules: Rules[Any]
    state: Any
    actions: tuple[Action, ...] = ()
    outcome: GameOver | None = None

    @classmethod
    def start(cls, rules: Rules[Any]) -> tuple["Game", Events]:
        return cls(rules, None)._follow(rules.begin(Chance(rules.setup.seed, "begin")))

    def expects(self) -> Expectation:
        return Expectation(()) if self.outcome else self.rules.expects(self.state)

    def apply(self, action: Action) -> tuple["Game", Events]:
        if not self.expects().accepts(action):
            raise NotAcceptedError(action)
        chance = Chance(self.rules.setup.seed, len(self.actions))
        if isinstance(action, Reshuffle):
            state = self.rules.reshuffle(self.state, chance)
            return replace(self, state=state, actions=(*self.actions, action)), ()
        if isinstance(action, Silence):
            steps = self.rules.on_silence(self.state, chance)
        else:
            steps = self.rules.on_call(self.state, action, chance)
        return replace(self, actions=(*self.actions, action))._follow(steps)

    def objection(self, misfit: Move) -> Event:
        return self.rules.objection(self.state, misfit)

    def questions(self) -> tuple[Question, ...]:
        return self.rules.questions(self.state)

    def answer(self, question: Question) -> Events:
        return tuple(self.rules.answer(self.state, question))

    def _follow(self, steps: Steps[Any]) -> tuple["Game", Events]:
        events: list[Event] = []
        try:
            while True:
                events.append(next(steps))
        except StopIteration as done:
            outcome = next((event for event in events if isinstance(event, GameOver)), None)
            return replace(self, state=done.value, outcome=outcome), tuple(events)
