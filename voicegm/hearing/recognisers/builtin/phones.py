"""The sounds of English, as the CMU Pronouncing Dictionary writes them."""

from collections.abc import Iterable

BLANK = 0  # what the network gives for a step in which no new phone starts
_WRITTEN = (
    "- AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW "
    "V W Y Z ZH"
)
PHONES = tuple(_WRITTEN.split())
_NUMBERS = {phone: number for number, phone in enumerate(PHONES)}

Way = tuple[int, ...]  # one way to say a word


def numbered(phones: Iterable[str]) -> Way:
    return tuple(_NUMBERS[phone] for phone in phones)
