"""A word of one's own for a call that everyone shares, so that the word tells who called.

A player has such a word for as long as they have a take of it. So it comes back with their voice
on the next evening, and goes when their voice is forgotten.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from voicegm.language.nickname_checks import spelled_alike
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.match import Match
from voicegm.table.party import Player

SpareWords = Mapping[str, Sequence[str]]  # for each shared call, the words that may stand for it


def spare_words(match: Match, pack: Pack, players: Sequence[str]) -> SpareWords:
    words: dict[str, list[str]] = {}
    for rules in match.rules_ahead():
        vocabulary = Vocabulary(pack, players, rules.name)
        for move in rules.shouts():
            if pack.has("own_calls", move.key(), rules.name):
                listed = map(normalise, pack.entry("own_calls", move.key(), rules.name))
                words[vocabulary.shout(move)] = [w for w in listed if not spelled_alike(w, players)]
    return words


def with_recorded_calls(
    seats: Sequence[Player], spare: SpareWords, phrases_of: Callable[[str], Sequence[str]]
) -> tuple[Player, ...]:
    """If two players have takes of the same word, the first keeps it."""
    settled: list[Player] = []
    for player in seats:
        recorded = phrases_of(player.nickname) if player.speaks else ()
        usable = {call: [word for word in spare[call] if word in recorded] for call in spare}
        settled.append(replace(player, own_calls=free_calls(usable, settled)))
    return tuple(settled)


def free_calls(spare: SpareWords, seats: Sequence[Player]) -> tuple[tuple[str, str], ...]:
    """For each shared call, the first word that is nobody's."""
    taken = {word for player in seats for _, word in player.own_calls}
    free = {call: [word for word in words if word not in taken] for call, words in spare.items()}
    return tuple((call, words[0]) for call, words in free.items() if words)
