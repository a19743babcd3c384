"""A moment after the call that wins a game, in which it can still be disputed or undone."""

from voicegm.host.play import dispute
from voicegm.host.play.commands import commands_of
from voicegm.host.play.rulings import Undone
from voicegm.host.play.sitting import Sitting
from voicegm.table.listening import Listening

_TIME_TO_OBJECT = 3.0  # seconds


def hear_objections(sitting: Sitting) -> None:
    """It asks nothing back: the game is over unless it is taken back at once."""
    talk = sitting.talk
    keys = ("undo", "dispute") if sitting.history.steps[-1].was_shout else ("undo",)
    orders = {command: phrases for command, phrases in commands_of(sitting) if command.key in keys}
    meanings = {phrase: command for command, phrases in orders.items() for phrase in phrases}
    seconds = sitting.party.pace.allow(_TIME_TO_OBJECT) or _TIME_TO_OBJECT
    extras = tuple(phrases[0] for phrases in orders.values())
    try:
        listening = Listening("after-cue", _TIME_TO_OBJECT, meanings, until=seconds, extras=extras)
        speech = talk.listen(None, listening).speech
        order = meanings.get(speech.words or "") if speech and speech.sure else None
        if order and order.player is not None:
            dispute.step(sitting, dispute.state_of(sitting), dispute.Objection(order.player))
        elif order and (
            step := sitting.history.latest_call(lambda _, act: act.seat in sitting.now.people)
        ):
            sitting.take_back(step)
            talk.announce([Undone(), *sitting.game.table()])
    finally:
        sitting.end()
