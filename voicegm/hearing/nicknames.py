"""Makes what it can of a nickname that a player has just invented aloud."""

from collections.abc import Sequence

import jellyfish

from voicegm.hearing.recognisers import Recogniser
from voicegm.sound import Samples

_SAME_SPELLING = 0.75  # Jaro-Winkler similarity
_FEW_WORDS = 2  # in a nickname that is guessed from the whole vocabulary


def guess_spelling(
    samples: Samples, recogniser: Recogniser | None, likely: Sequence[str]
) -> str | None:
    """One of the `likely` names, or else words of the recogniser's. None without a good guess."""
    if recogniser is None:
        return None
    guess = recogniser.hear(samples, likely)
    if guess is not None and guess.sure:
        return guess.words
    words = recogniser.transcribe(samples)
    if not 0 < len(words.split()) <= _FEW_WORDS or not words.replace(" ", "").isalpha():
        return None if guess is None else guess.words
    if guess is not None and jellyfish.jaro_winkler_similarity(guess.words, words) > _SAME_SPELLING:
        return guess.words  # "tiger" is a likelier name than "tigers"
    final = recogniser.hear(samples, [words] if guess is None else [words, guess.words])
    if final is not None and final.sure:
        return final.words
    return None if guess is None else guess.words  # the game asks whether it is right


def sure_name(
    samples: Samples,
    recogniser: Recogniser | None,
    likely: Sequence[str],
    introductions: Sequence[str] = (),
    rivals: Sequence[str] = (),
) -> str | None:
    """The likely name that was surely said, alone or after an introduction, and not a rival."""
    if recogniser is None:
        return None
    for starts in (("",), introductions):
        names = {f"{start} {name}".strip(): name for start in starts for name in likely}
        guess = recogniser.hear(samples, [*names, *rivals]) if names else None
        if guess and guess.sure:
            return names.get(guess.words)
    return None
