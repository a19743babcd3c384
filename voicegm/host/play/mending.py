"""Making a play so that it can be taken back, taking it back, and playing another in its place."""

from dataclasses import replace

from voicegm.host.play.history import FreshPlay, History, Step
from voicegm.host.play.rulings import Corrected, Undone
from voicegm.host.play.sitting import Sitting
from voicegm.rules.calls import Act, Move, Reshuffle


def play(sitting: Sitting, act: Act, is_sure: bool) -> None:
    """A person's move in their turn. A guess against the clock gets no second try."""
    before = sitting.game
    sitting.apply(act)
    step = sitting.history.steps[-1]
    if not before.expects().lapses and step.before is before:
        sitting.fresh_play = FreshPlay(step, act, is_sure)


def take_back_fresh_play(sitting: Sitting) -> None:
    talk, fresh = sitting.talk, sitting.fresh_play
    assert fresh
    _go_back_to(sitting, fresh.step)
    sitting.taken_back = fresh.act.move
    sitting.keep()
    line = talk.line("taken_back", words=fresh.act.move)
    talk.announce([Undone()], talk.narrator.sounds(Undone.key()).then(line))


def correctable(sitting: Sitting) -> list[Move]:
    """What may have been played in place of the move last heard in a turn."""
    step = _mendable(sitting)
    options = step.before.expects().accepted if step else ()
    moves = (o.act.move for o in options if not (o.is_shout or o.act.move.puts_right))
    return list(dict.fromkeys(moves))


def correct(sitting: Sitting, move: Move) -> None:
    mistake = _mendable(sitting)
    assert mistake, "only what is correctable is corrected"
    assert isinstance(mistake.action, Act)
    since = _go_back_to(sitting, mistake)
    sitting.talk.announce([Corrected()])
    play(sitting, replace(mistake.action, move=move), is_sure=True)
    for shout in (step for step in since if step.was_shout):  # "Last!" counts if still owed
        if any(option.act == shout.action for option in sitting.game.expects().options):
            sitting.apply(shout.action)


def _go_back_to(sitting: Sitting, step: Step) -> tuple[Step, ...]:
    """If a card has been drawn since, and so may be known, the undealt cards are shuffled."""
    now = sitting.now
    since = sitting.rewind_to(step)
    if not now.has_real_cards and History((step, *since)).has_a_draw(now.game):
        sitting.apply_quietly(Reshuffle())
    return since


def _mendable(sitting: Sitting) -> Step | None:
    """With real cards the last move in a turn, however long ago, as nothing is hidden."""
    if not sitting.now.has_real_cards:
        fresh = sitting.fresh_play  # to try other cards in its place would search a secret hand
        return fresh.step if fresh and not sitting.has_secret_hand(fresh.act.seat) else None
    step = sitting.history.latest_call(lambda step, _: not step.was_shout)
    if step is None or step.before.expects().is_race:
        return None
    return None if isinstance(step.action, Act) and step.action.move.puts_right else step
