"""The steps of a game so far, for undo, disputes and corrections."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from operator import lt

from voicegm.rules.calls import Act, Action
from voicegm.rules.engine import Game, NotAcceptedError

RECENT = 2  # steps in which a verdict can be questioned, as the next race opens at once


@dataclass(frozen=True)
class Step:
    before: Game
    action: Action

    @property
    def was_shout(self) -> bool:
        accepted = self.before.expects().accepted
        return any(option.act == self.action and option.is_shout for option in accepted)

    def has_won(self, after: Game) -> bool:
        """Whether it was a right call in a race, which brought cards where they are counted."""
        act, before, expectation = self.action, self.before, self.before.expects()
        is_right = any(option.act == act and not option.fined for option in expectation.accepted)
        if not (isinstance(act, Act) and is_right):
            return False
        was, now = before.rules.counts(before.state), before.rules.counts(after.state)
        if was is None or now is None:
            return expectation.is_race and self.was_shout
        return expectation.lapses and now[act.seat] > was[act.seat]


@dataclass(frozen=True)
class FreshPlay:
    """A person's move that has only just been announced, so that "no" still takes it back."""

    step: Step
    act: Act
    was_sure: bool


@dataclass(frozen=True)
class History:
    steps: tuple[Step, ...] = ()

    @classmethod
    def of(cls, game: Game) -> "History":
        """By playing its actions again. Empty if the rules have changed since it was saved."""
        steps: list[Step] = []
        replayed, _ = Game.start(game.rules)
        with suppress(NotAcceptedError):
            for action in game.actions:
                after, _ = replayed.apply(action)
                steps.append(Step(replayed, action))
                replayed = after
        return cls(tuple(steps) if replayed.state == game.state else ())

    def latest_call(self, wanted: Callable[[Step, Act], bool]) -> Step | None:
        steps = reversed(self.steps)
        return next((s for s in steps if isinstance(s.action, Act) and wanted(s, s.action)), None)

    def has_a_draw(self, after: Game) -> bool:
        """Whether some hand grew in one of its steps, the last of which led to that game."""
        games = (*(step.before for step in self.steps), after)
        counts = (game.rules.counts(game.state) or () for game in games)
        return any(any(map(lt, before, then)) for before, then in pairwise(counts))

    def split_at(self, step: Step) -> tuple["History", tuple[Step, ...]]:
        """The history before that step, and the steps after it."""
        index = next(index for index, other in enumerate(self.steps) if other is step)
        return History(self.steps[:index]), self.steps[index + 1 :]
