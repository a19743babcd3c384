"""What could be said at a moment, as a file for `voicegm hear --phrases`."""

from collections.abc import Hashable

from voicegm.language.text import normalise
from voicegm.table.listening import Listening


def phrases_text(listening: Listening, said: str | None) -> str:
    """The listed phrases, and what was `said` if that is everyday wording for one of them."""
    phrases = dict(listening.phrases)
    if said and len(meanings := listening.meanings(normalise(said)) - {None}) == 1:
        phrases.setdefault(normalise(said), next(iter(meanings)))
    names: dict[Hashable, str] = {}  # a meaning goes by its words on offer, or else its first
    for words in (*(normalise(words) for _, words in listening.offered), *phrases):
        if words in phrases:
            names.setdefault(phrases[words], words)
    return "".join(f"{names[meaning]}: {words}\n" for words, meaning in phrases.items())
