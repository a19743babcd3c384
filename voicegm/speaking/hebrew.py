"""Hebrew for eSpeak NG, which stresses each word's last syllable but one, and guesses no vowel."""

import re
from collections.abc import Callable

EARLY_STRESS = "\u05ab"  # the accent ole: the word that has it is not stressed on its last syllable

_WORD = re.compile(r"[\u05d0-\u05ea][\u05ab\u05b0-\u05c7\u05d0-\u05ea']*")
_POINT = re.compile(r"[\u05b0-\u05c7]")
_LAST_VOWEL = re.compile(r"[aeiou][^aeiou]*$")
_CONSONANT = r'(?:Q"|ts|dZ|[^aeiou])'
# The endings that leave the stress where eSpeak NG puts it, in its own names for the sounds.
_UNSTRESSED_ENDING = re.compile(
    rf"""(
        (e|ij|o|u)(aX|\?a)                   # sameach, yodea
        | (e|em){_CONSONANT}\?a | emts\?a    # tseva, emtsa
        | (?<!b)aij[mn] | ait                # shnayim, bayit, but not arbaim
        | (?<!^v)e{_CONSONANT}e{_CONSONANT}  # shemesh, but not ve-shesh
        | .a[?X]a[dmt]                       # paam, yodaat
        | (a{_CONSONANT}{{1,2}}|ij)(tij|tem|nu)  # shamati, amartem
        | ij{_CONSONANT}u                    # tagidu
    )(?<!ej)(?<![Xj]em)$                     # nor kedei, etslechem""",
    re.VERBOSE,
)
_PATAH, _HIRIQ, _HOLAM, _DAGESH = "\u05b7", "\u05b4", "\u05b9", "\u05bc"
_VAV, _YOD, _ALEF, _HARD_AT_THE_START = "\u05d5", "\u05d9", "\u05d0", "\u05d1\u05db\u05e4"


def in_phonemes(text: str, phonemes_of: Callable[[str], str]) -> str:
    """Each Hebrew word as `[[phonemes]]`, with the stress where it belongs."""

    def sounds(word: re.Match[str]) -> str:
        letters = word[0].replace(EARLY_STRESS, "")
        phonemes = phonemes_of(letters if _POINT.search(letters) else _with_likely_points(letters))
        if "(" in phonemes:  # it has switched language, to spell the word out
            return letters
        return f"[[{phonemes if EARLY_STRESS in word[0] else _restressed(phonemes)}]]"

    return _WORD.sub(sounds, text)


def _restressed(phonemes: str) -> str:
    plain = phonemes.replace("'", "").replace(",", "")
    if _UNSTRESSED_ENDING.search(plain):
        return phonemes
    return _LAST_VOWEL.sub(r"'\g<0>", plain)


def _with_likely_points(word: str) -> str:
    """For a name that is typed without them: vav is "o", yod is "i", and all else has an "a"."""
    pointed = ""
    for at, (letter, following) in enumerate(zip(word, f"{word[1:]} ", strict=True)):
        pointed += letter + _DAGESH * (not at and letter in _HARD_AT_THE_START)
        if at and letter == _VAV:
            pointed += _HOLAM
        elif following == _YOD:
            pointed += _HIRIQ
        elif not (
            following in (_VAV, " ", "'") or letter == "'" or (at and letter in (_YOD, _ALEF))
        ):
            pointed += _PATAH
    return pointed
