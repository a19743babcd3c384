"""The steps of a game so far, for undo, disputes, corrections and the computer players."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from voicegm.rules.calls import Act, Action, Event
from voicegm.rules.engine import Events, Game, NotAcceptedError


@dataclass(frozen=True)
class Step:
    before: Game
    action: Action
    events: Events

    @property
    def was_shout(self) -> bool:
        accepted = self.before.expects().accepted
        return any(option.act == self.action and option.by_voice for option in accepted)


class History:
    def __init__(self, game: Game) -> None:
        """A saved game is played through again. If the rules have changed, it starts blank."""
        self.steps: list[Step] = []
        replayed, self._opening = Game.start(game.rules)
        try:
            for action in game.actions:
                after, events = replayed.apply(action)
                self.steps.append(Step(replayed, action, events))
                replayed = after
        except NotAcceptedError:
            pass
        if replayed.state != game.state:
            self.steps, self._opening = [], tuple(game.rules.table(game.state))

    def latest_call(self, wanted: Callable[[Step, Act], bool]) -> Step | None:
        calls = (step for step in reversed(self.steps) if isinstance(step.action, Act))
        return next((s for s in calls if isinstance(s.action, Act) and wanted(s, s.action)), None)

    def cut_at(self, step: Step) -> list[Step]:
        """Drops that step and all after it, and gives them."""
        index = next(index for index, other in enumerate(self.steps) if other is step)
        self.steps, dropped = self.steps[:index], self.steps[index:]
        return dropped

    def told(self, game: Game) -> Iterator[Event]:
        """All that the table has heard, up to the cue of this moment."""
        yield from self._opening
        for step in self.steps:
            yield from filter(None, [step.before.expects().cue])
            yield from step.events
        yield from filter(None, [game.expects().cue])
