"""A computer player of Call Out. Like a player who goes by ear, it forgets the others' cards."""

from collections.abc import Hashable

from voicegm.rules.calls import Event, Move
from voicegm.rules.cards import Card
from voicegm.rules.chance import Chance
from voicegm.rules.common import Name
from voicegm.rules.games.call_out.calls import AllTurnedDown, Dealt, Reminder, TurnedDown
from voicegm.rules.memory import Memory, Notes
from voicegm.rules.mind import Mind, with_slips
from voicegm.rules.seats import Seat
from voicegm.rules.skill import Skill
from voicegm.rules.view import View


def _topic(event: Event, notes: Notes) -> Hashable | None:
    return event if isinstance(event, Dealt | Reminder | TurnedDown | AllTurnedDown) else None


def _face_up(memory: Memory) -> dict[Seat, Card | None]:
    showing: dict[Seat, Card | None] = {}
    for event, in_mind in memory.review():
        match event:
            case Dealt(player, card):
                showing[player] = card if in_mind or player == memory.seat else None
            case Reminder(_, shown) if in_mind:
                showing = {one.player: one.card for one in shown}
            case TurnedDown(players):
                showing |= dict.fromkeys(players)
            case AllTurnedDown():
                showing = {}
    return showing


def _decide(view: View, memory: Memory, skill: Skill, luck: Chance) -> Move | None:
    if isinstance(view.cue, Dealt) and view.cue.card == view.sees(Reminder)[0].dice:
        return with_slips(view, Name(memory.seat), skill, luck)
    showing = _face_up(memory)
    mine = showing.pop(memory.seat, None)
    matches = (Name(seat) for seat, card in showing.items() if mine and card and card.matches(mine))
    return with_slips(view, next(matches, None), skill, luck)


MIND = Mind(_decide, _topic)
