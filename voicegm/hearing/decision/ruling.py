"""The ruling with the least expected cost. The unit of cost is one question to the table."""

import logging
from dataclasses import dataclass

from voicegm.hearing.decision.chances import Chances, Company, FirstCall, Truth, weigh
from voicegm.hearing.decision.evidence import Command, Evidence
from voicegm.hearing.decision.verdicts import verdict_of
from voicegm.table.stakes import Effect, Pair, Stakes
from voicegm.table.verdict import Verdict

log = logging.getLogger(__name__)

QUESTION = 1.0
NEEDLESS_QUESTION = 1.5  # about noise or talk
NO_MATTER = 0.2  # a mistake that leaves the outcome as it should be: never worth a question
# Acting on a call that was not made, acting on another than was, and not responding at all.
UNEARNED: dict[Effect, float] = {"wins": 3.5, "is_fined": 5.0, "changes_nothing": NO_MATTER}
MISSED: dict[Effect, float] = {"wins": 3.5, "is_fined": 2.5, "changes_nothing": NO_MATTER}
IGNORED: dict[Effect, float] = {"wins": 5.0, "is_fined": 3.0, "changes_nothing": NO_MATTER}
DEAD_HEAT = 4.5  # naming either of two who were level
UNMEANT_COMMAND, MISSED_COMMAND = 3.0, 2.0
# "Who was that?" suits one voice, and a run-off suits several.
WHO_WAS_THAT: dict[Company, float] = {"alone": QUESTION, "ahead": 1.5, "level": 3.0}
RUN_OFF: dict[Company, float] = {"alone": 2.0, "ahead": QUESTION, "level": QUESTION}

_CANDIDATES = 4  # of the likeliest calls, on which a ruling is considered
_NEGLIGIBLE = 1e-4  # a chance


@dataclass(frozen=True)
class OnCall:
    """A ruling that this call was first. The table settles the parts of it that are in doubt."""

    pair: Pair
    doubts_player: bool = False
    doubts_phrase: bool = False
    is_run_off: bool = False  # which settles the player, in place of "Who was that?"


Ruling = OnCall | Command | None


def rule(evidence: Evidence, stakes: Stakes) -> Verdict | Command:
    chances = weigh(evidence, stakes)
    truths = {truth: chance for truth, chance in chances.of.items() if chance > _NEGLIGIBLE}

    def expected_cost(ruling: Ruling) -> float:
        return sum(chance * cost(ruling, truth, stakes) for truth, chance in truths.items())

    best = min(_rulings(evidence, chances), key=expected_cost)
    log.debug("%s, from %s", best, {t: round(c, 2) for t, c in truths.items() if c > 0.01})
    if isinstance(best, Command):
        return best
    if best is None:
        return Verdict("none", voices=int(any(own.noise < 0.5 for own in chances.starts)))
    player, phrase = best.pair
    return verdict_of(
        evidence,
        chances,
        None if best.doubts_player else player,
        None if best.doubts_phrase else phrase,
        best.is_run_off,
    )


def cost(ruling: Ruling, truth: Truth, stakes: Stakes) -> float:
    missed = 0.0
    if isinstance(truth, FirstCall):
        missed = IGNORED[_effect(truth.pair, stakes)]
    elif isinstance(truth, Command):
        missed = MISSED_COMMAND
    match ruling, truth:
        case OnCall() as call, FirstCall() as first:
            return _cost_of_call(call, first, stakes)
        case OnCall(pair, doubts_player, doubts_phrase), _:
            # Whoever spoke may own up to "Who was that?", and then the phrase is acted on.
            acted = 0 if doubts_phrase else UNEARNED[_effect(pair, stakes)]
            return max(acted, NEEDLESS_QUESTION * (doubts_player or doubts_phrase), missed)
        case Command(), _:
            return 0 if ruling == truth else max(UNMEANT_COMMAND, missed)
    return missed


def _cost_of_call(ruling: OnCall, truth: FirstCall, stakes: Stakes) -> float:
    settled = (
        (truth if ruling.doubts_player else ruling).pair[0],
        (truth if ruling.doubts_phrase else ruling).pair[1],
    )
    asking = QUESTION * ruling.doubts_phrase
    if ruling.doubts_player:
        asking += (RUN_OFF if ruling.is_run_off else WHO_WAS_THAT)[truth.company]
    elif truth.company == "level":
        return asking + max(UNEARNED[_effect(settled, stakes)], DEAD_HEAT)
    if settled == truth.pair:
        return asking
    acted, earned = _effect(settled, stakes), _effect(truth.pair, stakes)
    if acted == earned == "is_fined" and settled[0] == truth.pair[0]:
        return asking + NO_MATTER
    missed = IGNORED if acted == "changes_nothing" else MISSED
    return asking + max(UNEARNED[acted], missed[earned])


def _rulings(evidence: Evidence, chances: Chances) -> list[Ruling]:
    truths = sorted(chances.of, key=lambda truth: -chances.of[truth])
    pairs = list(dict.fromkeys(t.pair for t in truths if isinstance(t, FirstCall)))
    rulings: list[Ruling] = [None, evidence.command]
    for pair in pairs[:_CANDIDATES]:
        for doubts_phrase in (False, True):
            rulings.append(OnCall(pair, False, doubts_phrase))
            if len(evidence.players) > 1:
                rulings += (OnCall(pair, True, doubts_phrase, run_off) for run_off in (False, True))
    return rulings


def _effect(pair: Pair, stakes: Stakes) -> Effect:
    stake = stakes.of(pair)
    return stake.effect if stake else "changes_nothing"
