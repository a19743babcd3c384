"""Remarks on what has really happened. None is about a mistake, and none is made twice a game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from voicegm.host.dialogue.talk import Talk
from voicegm.host.play.entries import Finish
from voicegm.host.play.history import Step
from voicegm.language.line import Line
from voicegm.rules.calls import Act
from voicegm.rules.engine import Game
from voicegm.rules.seats import Seat, seats_with

_PHOTO_FINISH = 0.15  # seconds between the first two calls, at most
_STREAKS = (3, 5)  # races won in a row
_FAR_BEHIND = 3  # cards, from where taking the lead is a comeback


@dataclass(frozen=True)
class WonRace:
    actions: int  # of the game before it
    seat: Seat
    finish: Finish | None  # None: it was typed, or the table had to settle it
    counts: tuple[int, ...] | None  # of everyone's cards after it


class Commentary:
    def __init__(self, talk: Talk, earlier: tuple[str, ...]) -> None:
        """`earlier` are the kinds of remark that were made before this game was resumed."""
        self._talk = talk
        self._earlier = earlier
        self.races: tuple[WonRace, ...] = ()
        self._made: Counter[str] = Counter()
        self._at_match_point: set[Seat] = set()

    @property
    def kinds_made(self) -> tuple[str, ...]:
        return (*self._earlier, *self._made)

    def follow(self, step: Step, after: Game, finish: Finish | None) -> WonRace | None:
        """The race that this step has won, if any. One that was taken back is forgotten."""
        before, act, actions = step.before, step.action, len(step.before.actions)
        self.races = tuple(race for race in self.races if race.actions < actions)
        if not isinstance(act, Act) or not step.has_won(after):
            return None
        won = WonRace(actions, act.seat, finish, before.rules.counts(after.state))
        self.races += (won,)
        return won

    def remark(self, game: Game, won: WonRace | None, winless: tuple[str, ...]) -> Line:
        """The best that has a wording left."""
        talk = self._talk
        for key, fields in self._occasions(game, won, winless):
            wordings = talk.pack.entry("say", key, talk.game)
            most = len(wordings) if isinstance(wordings, list) else 1
            is_fresh = key not in self._earlier and self._made[key] < most
            if talk.settings.commentary and is_fresh:
                self._made[key] += 1
                return talk.line(key, **fields)
        return Line()

    def _occasions(
        self, game: Game, won: WonRace | None, winless: tuple[str, ...]
    ) -> Iterator[tuple[str, dict[str, object]]]:
        if game.outcome:
            firsts = tuple(s for s in game.outcome.winners if self._talk.players[s] in winless)
            if firsts:
                yield "first_win", {"players": firsts}
        else:
            for seat in game.rules.match_point(game.state):
                if seat not in self._at_match_point:
                    self._at_match_point.add(seat)
                    yield "match_point", {"player": seat}
        if won is None:
            return
        if won.finish and won.finish.margin and won.finish.margin <= _PHOTO_FINISH:
            yield "photo_finish", {"hundredths": max(round(won.finish.margin * 100), 1)}
        if self._is_comeback(won):
            yield "comeback", {"player": won.seat}
        if (streak := self._streak(won.seat)) in _STREAKS:
            yield "streak", {"player": won.seat, "races": streak}

    def _streak(self, seat: Seat) -> int:
        others = (at for at, race in enumerate(reversed(self.races)) if race.seat != seat)
        return next(others, len(self.races))

    def _is_comeback(self, won: WonRace) -> bool:
        """They lead alone, for the first time since they were far behind."""
        for counts in (race.counts for race in reversed(self.races[:-1]) if race.counts):
            if seats_with(max(counts), counts) == (won.seat,):
                return False
            if won.counts and max(counts) - counts[won.seat] >= _FAR_BEHIND:
                return seats_with(max(won.counts), won.counts) == (won.seat,)
        return False
