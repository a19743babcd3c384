"""How a ruling compares with what really happened."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from voicegm.language.text import normalise
from voicegm.table.verdict import Verdict
from voicegm.tools.review.evening import Evening, Say

Ending = Literal["right", "wrong", "asked", "ignored"]
ENDINGS: tuple[Ending, ...] = get_args(Ending)


def ending_of(ruled: Verdict, truth: Verdict) -> Ending:
    """To hear no call where there was none is right, and so is to doubt a dead heat."""
    if ruled.kind == "none":
        return "right" if truth.kind == "none" else "ignored"
    if ruled.kind != "call":
        is_a_fair_doubt = ruled.kind == truth.kind and truth.player in (None, ruled.player)
        return "right" if is_a_fair_doubt else "asked"
    is_the_call = truth.player in (None, ruled.player) and truth.phrase in (None, ruled.phrase)
    return "right" if is_the_call and truth.kind in ("call", "unclear") else "wrong"


def ending_of_say(evening: Evening, say: Say, said: str | None) -> Ending:
    understood, said = say.speech.words, said and normalise(said)
    if not understood:
        return "ignored" if said else "right"
    if not say.speech.sure:
        return "asked"
    if not said or understood == said:
        return "right" if said else "wrong"
    listening = evening.listening(say)
    meant = listening.meanings(said)
    return "right" if meant and meant == listening.meanings(understood) else "wrong"


def counted(endings: Iterable[Ending]) -> dict[str, int]:
    counts = Counter(endings)
    return {ending: counts[ending] for ending in ENDINGS}
