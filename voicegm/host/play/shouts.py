"""Shouts in a turn, such as "Last!": ruled by whose voice it was, and by when it began."""

from voicegm.host.play.menu import Menu
from voicegm.host.play.sitting import Sitting
from voicegm.rules.calls import Act, Move
from voicegm.rules.seats import Seat
from voicegm.table.verdict import Call

_BENEFIT_OF_DOUBT = 0.05  # seconds: a dead heat with the next play must not cost a fine


class Shouts:
    """Holds the shouts that began after a play, until that play is settled."""

    def __init__(self, sitting: Sitting, menu: Menu) -> None:
        self._sitting = sitting
        self._moves = menu.shouts
        self._owed = [option.act for option in menu.expectation.options if option.is_shout]
        game = sitting.game
        self._early = [  # of the player whose turn it is, for the play that is still to come
            option.act
            for option in game.expects().asides
            if option.is_shout
            and not option.fined
            and game.apply(option.act)[0].state != game.state
        ]
        self._held: list[Act] = []

    def hear(self, calls: tuple[Call, ...], play_began: float | None, is_certain: bool) -> None:
        """`is_certain`: the recogniser heard the word too, so it counts even if it is not owed."""
        for call in calls:
            act = Act(self._sitting.now.seat_of(call.player), self._moves[call.phrase or ""])
            if play_began is not None and call.onset - _BENEFIT_OF_DOUBT > play_began:
                self._held.append(act)
            elif is_certain or self._matters(act):
                self._apply(act)

    def hear_from_nobody_known(self, move: Move, is_sure: bool) -> None:
        """The player who owes it gets it: nobody is fined because their voice was not known."""
        for act in self._owed or self._early:
            if act.move == move:
                self._apply(act, is_sure)

    def release(
        self, in_breath: Move | None = None, player: Seat | None = None, is_sure: bool = True
    ) -> None:
        """The play is settled. A shout in its breath is its player's, unless another made it."""
        held, self._held = [act for act in self._held if self._matters(act)], []
        if in_breath and player is not None and not held and not self._was_called(in_breath):
            act = Act(player, in_breath)
            # A recogniser can add the word to any card, so aloud it counts only where it is owed.
            if self._matters(act) or not self._sitting.talk.is_spoken:
                self._apply(act, is_sure)
        for act in dict.fromkeys(held):
            self._apply(act)

    def _was_called(self, move: Move) -> bool:
        recent = self._sitting.game.actions[-2:-1]
        return any(act.move == move and act in recent for act in (*self._owed, *self._early))

    def _matters(self, act: Act) -> bool:
        offered = self._sitting.game.expects().options
        is_early = act in self._early and self._sitting.game.expects().turn == act.seat
        return act in self._owed or is_early or any(option.act == act for option in offered)

    def _apply(self, act: Act, is_sure: bool = True) -> None:
        if not self._sitting.game.expects().accepts(act):
            return
        if is_sure:
            self._sitting.apply(act)
        else:  # it may have been made, so it costs no fine, but is not announced
            self._sitting.apply_quietly(act)
