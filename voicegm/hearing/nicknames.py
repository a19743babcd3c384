"""Makes what it can of a nickname that a player has just invented aloud."""

from collections.abc import Mapping, Sequence

from voicegm.hearing.recognisers import Recogniser
from voicegm.sound import Samples


def guess_spelling(
    samples: Samples, recogniser: Recogniser | None, likely: Sequence[str]
) -> str | None:
    """One of the `likely` names, or else a word of the recogniser's. None without a good guess."""
    if recogniser is None:
        return None
    guess = recogniser.hear(samples, likely)
    if guess is not None and guess.sure:
        return guess.words
    words = recogniser.transcribe(samples).split()
    if len(words) == 1:
        return words[0]
    return None if guess is None else guess.words


def sounds_like(
    samples: Samples, others: Mapping[str, Samples | None], recogniser: Recogniser | None
) -> str | None:
    """The key of the name or command that this recording could be taken for."""
    guess = None if recogniser is None else recogniser.hear(samples, list(others))
    return guess.words if guess is not None and guess.sure else None
