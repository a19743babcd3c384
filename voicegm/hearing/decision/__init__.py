"""The one decision about an utterance in a race: `rule(evidence, stakes)`. It has no state."""

from voicegm.hearing.decision.evidence import Command, Evidence, Start
from voicegm.hearing.decision.ruling import rule

__all__ = ["Command", "Evidence", "Start", "rule"]
