"""The shape of every conversation: named states, and one function from state and input to the next.

A state is a frozen value. `wait` says what the state has to say, and gives back the table's input.
"""

import logging
from collections.abc import Generator
from typing import Protocol, TypeVar

State = TypeVar("State")
Input = TypeVar("Input")
Effect = TypeVar("Effect")

log = logging.getLogger(__name__)


class Final:
    """A state that ends its conversation."""


class Machine(Protocol[State, Input]):
    def wait(self, state: State) -> Input: ...

    def step(self, state: State, given: Input, /) -> State: ...


def run(machine: Machine[State, Input], state: State) -> State:
    """Gives the final state."""
    while True:
        log.debug("%s is in state %s", type(machine).__name__, type(state).__name__)
        if isinstance(state, Final):
            return state
        state = machine.step(state, machine.wait(state))


def outcome(steps: Generator[Effect, None, State]) -> tuple[State, tuple[Effect, ...]]:
    """A pure step yields what is to be done, and returns the next state."""
    effects: list[Effect] = []
    try:
        while True:
            effects.append(next(steps))
    except StopIteration as done:
        return done.value, tuple(effects)
