"""Judging a race again as a game judges it: with its cards, and with what was heard round it."""

from dataclasses import replace

from voicegm.hearing.decision import Command, rule
from voicegm.hearing.judge import Judge
from voicegm.sound import Samples
from voicegm.storage.journal import Surroundings
from voicegm.table.stakes import Stakes
from voicegm.table.verdict import Verdict


def ruling_on(judge: Judge, race: Samples, stakes: Stakes, around: Surroundings) -> Verdict:
    """A race that is taken for a command holds no call."""
    command = around.command and Command(*around.command)
    evidence = replace(judge.examine(race), command=command, is_amid_talk=around.is_amid_talk)
    ruling = rule(evidence, stakes)
    return Verdict("none") if isinstance(ruling, Command) else ruling
