"""The judge: who started first, what they said and when, or that it cannot tell."""

from voicegm.hearing.judge.checks import take_fault, takes_agree
from voicegm.hearing.judge.judge import Judge
from voicegm.table.voices import Take

__all__ = ["Judge", "Take", "take_fault", "takes_agree"]
