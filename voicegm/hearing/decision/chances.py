"""The chance of each thing that may have happened, from the evidence and the cards' odds.

A call's odds count the same whether it came first or joined another. So the cards help to say
which calls were made, and never in which order.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from voicegm.hearing.decision.evidence import Command, Evidence, Grid, Start
from voicegm.table.stakes import Pair, Stakes

Company = Literal["alone", "ahead", "level"]  # of other callers

ODDS_OF_OTHER_SPEECH = 1.2  # against its share of the races that the weigher was fitted to
ODDS_AMID_TALK = 0.03  # of a call, against its odds at a quiet table
ODDS_OF_ANOTHER_GAME = 0.01  # of a phrase that is no call in this race, which is other speech
ODDS_OF_A_COMMAND = 0.5  # in a race, against those in a turn
_SUREST = 0.999  # no recogniser's figure is believed beyond this


@dataclass(frozen=True)
class FirstCall:
    pair: Pair
    company: Company


Truth = FirstCall | Command | None  # None: noise or talk


@dataclass(frozen=True)
class StartChances:
    """What happens at one start, given that no call has come before it."""

    start: Start
    first: dict[Company, Grid]  # that each call starts here
    under_speech: Grid  # that other speech does, and that this is the call which joins it
    joins: Grid  # (players, players, phrases): that each call joins, given who was first
    noise: float

    @property
    def starting(self) -> Grid:
        return np.asarray(sum(self.first.values()))

    @property
    def calls(self) -> Grid:
        return self.starting + self.under_speech


@dataclass(frozen=True)
class Chances:
    of: dict[Truth, float]  # they add up to 1
    starts: tuple[StartChances, ...]
    winning: Grid  # (starts, players, phrases): that the first call is that one, at that start


def weigh(evidence: Evidence, stakes: Stakes) -> Chances:
    pairs = [(player, phrase) for player in evidence.players for phrase in evidence.phrases]
    shape, listed = (len(evidence.players), len(evidence.phrases)), list(map(stakes.of, pairs))
    odds = np.reshape([stake.odds if stake else 0.0 for stake in listed], shape)
    matters = np.reshape([bool(s and s.effect != "changes_nothing") for s in listed], shape)
    prior = odds / max(odds.sum(), 1) * (ODDS_AMID_TALK if evidence.is_amid_talk else 1)
    starts = tuple(_at(start, prior, matters, stakes.dead_heats) for start in evidence.starts)
    *reached, no_call = np.cumprod([1, *(max(1 - own.calls.sum(), 0) for own in starts)]).tolist()

    chances: dict[Truth, float] = defaultdict(float, {None: no_call})
    for own, reach in zip(starts, reached, strict=True):
        for company, grid in (*own.first.items(), ("ahead", own.under_speech)):
            for index in np.flatnonzero(grid):
                chances[FirstCall(pairs[index], company)] += reach * float(grid.flat[index])
    if command := evidence.command:
        room = sum(chance for truth, chance in chances.items() if _allows(truth, command))
        if evidence.players:  # the judge has looked, and what is no voice is no command
            room = max(room - float(np.prod([own.noise for own in starts])), 0)
        meant = min(command.meant, _SUREST)
        chances[command] = room * ODDS_OF_A_COMMAND * meant / (1 - meant)
    total = sum(chances.values())
    winning = np.array([reach * own.calls for reach, own in zip(reached, starts, strict=True)])
    return Chances({truth: chance / total for truth, chance in chances.items()}, starts, winning)


def _allows(truth: Truth, command: Command) -> bool:
    """To the judge, "Tiger, that was me" may well sound like one player's call."""
    if not isinstance(truth, FirstCall):
        return True
    return truth.company == "alone" and f" {truth.pair[1]} " in f" {command.words} "


def _at(start: Start, prior: Grid, matters: NDArray[np.bool_], dead_heats: float) -> StartChances:
    later, level = prior * np.exp(start.later), dead_heats * prior * np.exp(start.level)
    third, joining = np.exp(start.third), later + level
    # For each player as the first voice, and last for other speech: who else could join it.
    others = 1 - np.eye(len(prior) + 1, len(prior))
    each = others * joining.sum(axis=1)
    ways = _ways(each, third)
    # A dead heat matters only between two calls that each change the game.
    untied = _ways(others * (later + level * ~matters).sum(axis=1), third)
    untied = np.where(matters, untied[:-1, None], ways[:-1, None])
    joins = ((others + third * others * (each @ others[:-1])) / ways[:, None])[..., None] * joining

    fits = np.exp(start.first)
    speech = ODDS_OF_OTHER_SPEECH * np.exp(start.other_speech)
    speech += ODDS_OF_ANOTHER_GAME * fits[prior == 0].sum()
    total = 1 + (prior * fits).sum(axis=1) @ ways[:-1] + speech * ways[-1]
    first = prior * fits / total
    tied = (ways[:-1, None] - untied).clip(0)
    return StartChances(
        start,
        {"alone": first, "ahead": first * (untied - 1), "level": first * tied},
        speech * (ways[-1] - 1) / total * joins[-1] / (joins[-1].sum() + 1e-300),
        joins[:-1],
        float(1 / total),
    )


def _ways(each: Grid, third: float) -> Grid:
    """The summed odds that nobody joins, or one player, or two, from (first voices, players)."""
    two = (each[:, 1:] * each.cumsum(axis=1)[:, :-1]).sum(axis=1)
    return np.asarray(1 + each.sum(axis=1) + third * two)
