"""Makes what it can of a nickname that a player has just invented aloud."""

from collections.abc import Mapping, Sequence

import jellyfish

from voicegm.hearing.judge.checks import word_likeness
from voicegm.hearing.judge.takes import enrol
from voicegm.hearing.judge.voice_model import shipped_model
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
    return final.words if final is not None and (final.sure or final.words != words) else None


def sounds_like(
    samples: Samples, others: Mapping[str, Samples | None], recogniser: Recogniser | None
) -> str | None:
    """The key of the name or command that this recording could be taken for.

    A value is another speaker's recording of its key, or None. Without a recogniser, only those
    with a recording can be compared. All sound is (samples, channels).
    """
    model = shipped_model()
    own = enrol(samples, model)
    if own is None:
        return None
    takes = {key: enrol(other, model) for key, other in others.items() if other is not None}
    alike = {key: word_likeness(own, take) for key, take in takes.items() if take is not None}
    if recogniser is not None:
        keys = {" ".join(key.lower().split()): key for key in others}
        guess = recogniser.hear(samples, list(keys))
        # A name taught from a recording fits too much, so the recording must agree.
        if guess and guess.sure and alike.get(keys[guess.words], 1) > model.calibration.near_word:
            return keys[guess.words]
    nearest = max(alike, key=alike.__getitem__, default=None)
    is_same = nearest is not None and alike[nearest] > model.calibration.same_word
    return nearest if is_same else None
