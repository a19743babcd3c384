"""The steps of a game so far, for undo, disputes and corrections."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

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

    def split_at(self, step: Step) -> tuple["History", tuple[Step, ...]]:
        """The history before that step, and the steps after it."""
        index = next(index for index, other in enumerate(self.steps) if other is step)
        return History(self.steps[:index]), self.steps[index + 1 :]
