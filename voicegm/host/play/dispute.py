"""A dispute ("Tiger, that was me"): the last verdict is taken back, and a run-off decides."""

import logging
from dataclasses import dataclass

from voicegm.host.play.history import RECENT, Step
from voicegm.host.play.rulings import Disputed
from voicegm.host.play.sitting import Sitting
from voicegm.rules.calls import Act
from voicegm.rules.seats import Seat
from voicegm.table.progress import OpenDispute

log = logging.getLogger(__name__)

MOST_DISPUTES = 2  # a game, for each player


@dataclass(frozen=True)
class NoVerdict:
    """No race has been won in the last moments."""


@dataclass(frozen=True)
class Disputable:
    """A verdict that may still be disputed."""

    step: Step
    verdict: Act


DisputeState = NoVerdict | Disputable | OpenDispute


@dataclass(frozen=True)
class Objection:
    seat: Seat


class Unanswered:
    """The run-off has ended with no call that counts."""


def state_of(sitting: Sitting) -> DisputeState:
    """It follows from the saved game, so a dispute goes on after a resume."""
    return sitting.progress.open_dispute or _last_verdict(sitting)


def step(sitting: Sitting, state: DisputeState, given: Objection | Unanswered) -> DisputeState:
    """A call in the run-off needs no step of its own: it closes the dispute as it is applied."""
    log.debug("Dispute is in state %s", type(state).__name__)
    talk = sitting.talk
    match state, given:
        case OpenDispute(verdict=verdict), Unanswered():
            sitting.apply(verdict, talk.line("why_unanswered", player=verdict.seat))
            sitting.close_dispute()
        case OpenDispute(), Objection():
            talk.say("already_disputed")
        case NoVerdict(), Objection():
            talk.say("nothing_to_dispute")
        case Disputable(_, verdict), Objection(seat) if seat == verdict.seat:
            talk.say("it_was_you", player=seat)
        case Disputable(race), Objection(seat) if not _could_call(race, seat):
            talk.say("was_not_in_it", player=seat)
        case Disputable(), Objection(seat) if (
            sitting.progress.disputes.count(seat) >= MOST_DISPUTES
        ):
            talk.say("no_more_disputes", player=seat)
        case Disputable(race, verdict), Objection(seat):
            sitting.take_back(race, OpenDispute(tuple(sorted((seat, verdict.seat))), verdict))
            talk.announce([Disputed(seat), *filter(None, [race.before.expects().cue])])
    return state_of(sitting)


def _last_verdict(sitting: Sitting) -> NoVerdict | Disputable:
    for race in reversed(sitting.history.steps[-RECENT:]):
        if isinstance(race.action, Act):
            was_race = race.was_shout and race.before.expects().is_race
            return Disputable(race, race.action) if was_race else NoVerdict()
    return NoVerdict()


def _could_call(race: Step, seat: Seat) -> bool:
    return any(o.is_shout and o.act.seat == seat for o in race.before.expects().options)
