"""Making any choice with keys: arrows or Tab to hear each, Enter or Space to take it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.table.listening import Listening, Speech

_STEPS = {"next": 1, "back": -1}
_TAKE = ("enter", "space")
_DIGITS = "1234567890"
_ONSET = 1.0  # seconds: late enough that a "yes" by key is never taken for the card before

# What the three rows of letter keys type in other layouts. A terminal tells only what was typed.
_QWERTY = "qwertyuiop[] asdfghjkl;' zxcvbnm,."
_LAYOUTS = (
    "/'קראטוןםפ[] שדגכעיחלךף, זסבהנמצתץ",
    "/׳",  # noqa: RUF001  a Mac's Hebrew differs in its second key
    "йцукенгшщзхъ фывапролджэ ячсмитьбю",
)
_PLACES = {
    typed: place
    for layout in _LAYOUTS
    for typed, place in zip(layout, _QWERTY, strict=False)
    if typed.isalpha() or place.isalpha()
}


@dataclass(frozen=True)
class ReadOut:
    words: str


class KeyChoice:
    """`shortcuts` gives the words that a key stands for, such as "yes" for Y."""

    def __init__(self, listening: Listening, shortcuts: Mapping[str, str]) -> None:
        self._listening = listening
        self._shortcuts = shortcuts
        # A shout is made by voice or by buzzer alone, or anyone could make it for anyone.
        offered = (
            words for _, words in listening.offered if normalise(words) not in listening.shouted
        )
        self._numbered = list(dict.fromkeys(offered))
        self._choices = list(dict.fromkeys((*self._numbered, *listening.extras)))
        self._cursor: int | None = None

    def press(self, key: str) -> Speech | ReadOut | None:
        listening = self._listening
        if key in _STEPS and self._choices:
            start = self._cursor if self._cursor is not None else -1 if key == "next" else 0
            self._cursor = (start + _STEPS[key]) % len(self._choices)
            return ReadOut(self._choices[self._cursor])
        if key in _TAKE and self._cursor is not None:
            return _chosen(self._choices[self._cursor])
        if len(key) == 1 and 0 <= _DIGITS.find(key) < len(self._numbered):
            return _chosen(self._numbered[_DIGITS.find(key)])
        words = self._shortcuts.get(key) or self._shortcuts.get(_place_of(key))
        if words and words in listening.phrases:
            return _chosen(words)
        if listening.closer and (key in _TAKE or listening.patience is None):
            return _chosen(listening.closer)
        return self.press("next") if key in _TAKE else None


def shortcuts_of(pack: Pack) -> dict[str, str]:
    keywords = pack.entry("keys", "shortcuts")
    return {key: normalise(pack.entry("keywords", word)["words"]) for key, word in keywords.items()}


def is_buzzer(key: str, pack: Pack) -> bool:
    """A letter that no choice needs."""
    return len(key) == 1 and key.isalpha() and key not in pack.entry("keys", "shortcuts")


def buzzer_of(key: str, buzzers: Collection[str | None]) -> str | None:
    """The buzzer that is on this key, whichever layout the keyboard is switched to."""
    if key in buzzers:
        return key
    return next((one for one in buzzers if one and _place_of(one) == _place_of(key)), None)


def _place_of(key: str) -> str:
    return _PLACES.get(key, key)


def _chosen(words: str) -> Speech:
    return Speech(words, onset=_ONSET)
