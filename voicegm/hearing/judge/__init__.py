"""The judge: it compares a race with the players' takes, and gives the evidence to rule on."""

from collections.abc import Iterable

from voicegm.hearing.judge.checks import are_one_word, take_fault, takes_agree
from voicegm.hearing.judge.judge import Judge
from voicegm.hearing.judge.voice_model import shipped_model
from voicegm.table.voices import Take

__all__ = [
    "Judge",
    "Take",
    "are_one_word",
    "shipped_judge",
    "shipped_model",
    "take_fault",
    "takes_agree",
]


def shipped_judge(takes: Iterable[Take]) -> Judge:
    return Judge(takes, shipped_model())
