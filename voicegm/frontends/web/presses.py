"""Hands presses on to the game, each in the wait that it is for, and pauses it behind a panel."""

from collections import deque
from collections.abc import Callable

from voicegm.frontends.board import Board, is_for_players
from voicegm.frontends.web.controls import Meaning
from voicegm.frontends.web.phrases import vocabulary_of
from voicegm.table.taps import Tap

_MOST_QUEUED = 8  # changes to a form that the game has not yet taken


class Presses:
    def __init__(self, hand_on: Callable[[tuple[Tap, float]], None]) -> None:
        self.is_typed = False
        self.has_resumed = False  # the latest pause was ended from here
        self._hand_on = hand_on
        self._queued: deque[tuple[Tap, ...]] = deque(maxlen=_MOST_QUEUED)
        self._to_answer: tuple[Tap, ...] = ()  # the rest of the press that is being carried out
        self._made: set[Tap] = set()  # in this wait
        self._has_paused = False

    def begin_wait(self) -> None:
        self._made.clear()

    def take(self, meant: Meaning, moment: float, board: Board) -> None:
        """A second press must not answer whatever is asked next."""
        tap, *more = meant.taps
        if more or (board.is_paused and tap.words not in _on_offer(board) and not tap.player):
            self._queued.append(meant.taps)
        elif self.is_typed:  # each tap is a whole line, which ends the wait
            if tap.words and not self._made:
                self._make(tap, moment)
        elif tap.kind == "shout":
            self._hand_on((tap, moment))
        elif tap not in self._made:
            self._make(tap, moment)

    def follow(self, board: Board, has_panel_open: bool, now: float) -> None:
        """At most one tap in each wait."""
        if self._made or not board.listening:
            return
        keyword = vocabulary_of(board.pack, (), None).keyword
        is_playing, on_offer = is_for_players(board.listening), _on_offer(board)
        if is_playing:
            self.has_resumed = self._has_paused = False
        if board.is_asking and self._to_answer and self._to_answer[0].words not in on_offer:
            self._to_answer = ()
        if board.is_asking and self._queued and not self._to_answer:
            if self._queued[0][0].words in on_offer:
                self._to_answer = self._queued.popleft()
            elif not board.is_paused:
                self._queued.clear()
        if self._to_answer:
            if board.is_asking:
                self._make(self._to_answer[0], now)
                self._to_answer = self._to_answer[1:]
        elif board.is_paused and board.is_asking:
            if self._queued or (self._has_paused and not has_panel_open):
                self.has_resumed = True
                self._make(Tap("choice", keyword("continue")[0]), now)
        elif has_panel_open and is_playing and not (self.is_typed or board.is_in_a_pause):
            self._has_paused = True
            self._make(Tap("choice", keyword("pause")[0]), now)

    def _make(self, tap: Tap, moment: float) -> None:
        self._made.add(tap)
        self._hand_on((tap, moment))


def _on_offer(board: Board) -> tuple[str, ...]:
    return (*board.answers, *(board.listening.extras if board.listening else ()))
