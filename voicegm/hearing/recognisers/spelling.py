"""A rough English pronunciation for a word that no dictionary has."""

import re
import unicodedata

_VOWEL = "[aeiouy]"
_LONG = "(?=[^aeiouyrwx](?:e$|es$))"  # before a silent e, as in "kate"
_OPEN = "(?=[^aeiouywx][aeiouy])"  # ending its syllable, as in "kiki"

# The first pattern that matches at a letter gives its phones.
_RULES = [
    (re.compile(pattern), phones)
    for pattern, phones in (
        *[("tch|ch", "CH"), ("sh", "SH"), ("th", "TH"), ("ph", "F"), ("zh", "ZH"), ("kh|ck", "K")],
        *[("qu", "K W"), ("wh", "W"), ("^kn", "N"), ("^wr", "R"), ("ng", "NG"), ("n(?=k)", "NG")],
        *[("igh", "AY"), ("gh", "G"), ("dge|ge$", "JH"), ("c(?=[eiy])", "S"), ("^x", "Z")],
        *[("ee|ea|ie|ey$", "IY"), ("oo|ou$|ew|ue$", "UW"), ("ai|ay|ei|ey", "EY"), ("oi|oy", "OY")],
        *[("oa|ow$|oe$", "OW"), ("ou|ow|ao", "AW"), ("au|aw", "AO"), ("(?<=[^aeiou])le$", "AH L")],
        *[(f"[eiu]r+(?!{_VOWEL})", "ER"), ("ar+", "AA R"), ("or+", "AO R")],
        *[(f"a{_LONG}", "EY"), (f"e{_LONG}", "IY"), (f"[iy]{_LONG}", "AY"), (f"o{_LONG}", "OW")],
        *[(f"u{_LONG}|u{_OPEN}|u$", "UW"), (f"i{_OPEN}|i(?={_VOWEL})|[iy]$", "IY")],
        *[(f"o{_OPEN}|o$", "OW"), (f"a{_OPEN}", "AA"), ("ah?$", "AH"), ("(?<=...)e$", "")],
        *[(f"y(?={_VOWEL})", "Y"), ("a", "AE"), ("e", "EH"), ("[iy]", "IH"), ("o", "AA")],
        *[("u", "AH"), ("[ckq]+", "K"), (f"h(?={_VOWEL})", "HH"), ("h", ""), ("j+", "JH")],
        ("x+", "K S"),
        *[(f"{letter}+", letter.upper()) for letter in "bdfglmnprstvwz"],
    )
]
_UNITS = (
    "Z IY R OW,W AH N,T UW,TH R IY,F AO R,F AY V,S IH K S,S EH V AH N,EY T,N AY N,T EH N,"
    "IH L EH V AH N,T W EH L V"
)
_NUMBERS = _UNITS.split(",")
_TENS = ("T W EH N", "TH ER", "F AO R", "F IH F", "S IH K S", "S EH V AH N", "EY", "N AY N")
_NUMBERS += [f"{stem} T IY N" for stem in _TENS[1:]]
_NUMBERS += [f"{stem} T IY {unit}" for stem in _TENS for unit in ("", *_NUMBERS[1:10])]
_RULES += [(re.compile(str(digit)), phones) for digit, phones in enumerate(_NUMBERS[:10])]


def count_out(digits: str) -> tuple[str, ...]:
    """As one number up to 99, and else digit by digit."""
    return tuple(_NUMBERS[int(digits)].split()) if len(digits) <= 2 else sound_out(digits)


def sound_out(text: str) -> tuple[str, ...]:
    """Phones of the CMU set. Empty if the text has no Latin letter and no digit."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    phones: list[str] = []
    for word in re.findall(r"[a-z]+|\d", plain):
        at = 0
        while at < len(word):
            for pattern, sounds in _RULES:
                if match := pattern.match(word, at):
                    phones += sounds.split()
                    at = match.end()
                    break
    return tuple(phones)
