"""How a nickname is given to the speech engine, so that any two can be told apart by ear."""

from collections.abc import Sequence
from functools import lru_cache

from anyascii import anyascii

from voicegm.language.line import Part
from voicegm.language.pack import Pack
from voicegm.language.text import harmless, normalise


def name_part(pack: Pack, name: str, players: Sequence[str]) -> Part:
    """Two that would sound the same, as 小明 and 小名 do, each get the number of their seat."""
    spoken, is_hard_to_say = _spoken(pack, name)
    if is_hard_to_say and name in players:
        sounds = [normalise(_spoken(pack, player)[0] or player) for player in players]
        if sounds.count(sounds[players.index(name)]) > 1:
            spoken = f"{spoken} {pack.entry('language', 'numbers')[players.index(name)]}"
    return Part(
        harmless(name), player=name, verbatim=True, spoken=spoken, is_hard_to_say=is_hard_to_say
    )


@lru_cache(256)
def _spoken(pack: Pack, name: str) -> tuple[str | None, bool]:
    """An engine names each letter of a script that it cannot read, or just the script."""
    alphabet = {*"".join(pack.shared["letters"]), *dict(pack.entry("language", "same_letters"))}
    letters = {letter for letter in normalise(name) if letter.isalpha()}
    if not all(letter.isascii() or letter in alphabet for letter in letters):
        return anyascii(name), True
    spoken = pack.spoken(name)
    lacks_points = spoken is not None and pack.written(spoken) == spoken
    return spoken, lacks_points
