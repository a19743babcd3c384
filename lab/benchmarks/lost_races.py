"""Where a race that was not ruled rightly at once was lost: the first step that went wrong."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lab.simulation.callers import PlayedRace
from voicegm.hearing.decision import Command, Evidence, rule
from voicegm.hearing.decision.chances import FirstCall, weigh
from voicegm.hearing.interpreter import Examined
from voicegm.sound import to_seconds
from voicegm.table.stakes import Stakes
from voicegm.table.verdict import Call

CAUSES = ONSET, TALK, CALL, DEAD_HEAT, WHO, WORD = (
    *("onset", "taken for talk", "is it a call"),
    *("dead heat or order", "who", "word"),
)
FOUND_WITHIN = 0.15  # seconds of the true onset


@dataclass(frozen=True, eq=False)
class Hearing:
    race: Examined
    stakes: Stakes


def cause_of_loss(race: PlayedRace, hearings: Sequence[Hearing]) -> str:
    onset = race.calls[0].onset
    for hearing in hearings:
        evidence, began = hearing.race.evidence, to_seconds(hearing.race.utterance.offset)
        if any(abs(began + start.onset - onset) < FOUND_WITHIN for start in evidence.starts):
            return cause_in(evidence, hearing.stakes, race.calls)
    return ONSET


def cause_in(evidence: Evidence, stakes: Stakes, calls: Sequence[Call]) -> str:
    """The kind of mistake that has the greatest chance."""
    first, *later = [(call.player, call.phrase) for call in calls]
    if evidence.command or evidence.is_amid_talk:
        alone = rule(replace(evidence, command=None, is_amid_talk=False), stakes)
        if not isinstance(alone, Command) and (alone.player, alone.phrase) == first:
            return TALK
    shares: Counter[str] = Counter()
    for truth, chance in weigh(evidence, stakes).of.items():
        if not isinstance(truth, FirstCall):
            shares[CALL] += chance
        elif truth.company == "level" or truth.pair in later:
            shares[DEAD_HEAT] += chance
        elif truth.pair != first:
            shares[WORD if truth.pair[0] == first[0] else WHO] += chance
    return max(shares, key=shares.__getitem__)
