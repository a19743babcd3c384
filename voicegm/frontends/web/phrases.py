"""What the page knows of the phrases that the game master listens for."""

from functools import lru_cache

from voicegm.frontends.records import JsonLine
from voicegm.language.line import Line, Part
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.catalogue import GAMES
from voicegm.rules.match import TOURNAMENT
from voicegm.rules.seats import MOST_PLAYERS

# The keywords that the page has a picture or a place for.
_PLAIN = (
    "yes no pause continue undo repeat next again another_game start_again start_game new_player"
    " computer_player house_rules practice surprise head_starts enough quit cancel new_one"
    " language_en language_he slower faster quieter louder less_detail more_detail commentary"
    " no_commentary help"
)
_OF_ONE_GAME = ("by_ear", "by_eye")
_ABOUT_A_PLAYER = (
    "dispute forget rename young not_young leaving back more_head_start less_head_start"
)


@lru_cache(4)
def vocabulary_of(pack: Pack, players: tuple[str, ...], game: str | None) -> Vocabulary:
    return Vocabulary(pack, players, game)


@lru_cache(4)
def known_phrases(pack: Pack, players: tuple[str, ...]) -> dict[str, JsonLine]:
    keyword = Vocabulary(pack).keyword
    known: dict[str, JsonLine] = {keyword(key)[0]: {"kind": key} for key in _PLAIN.split()}
    for count, word in enumerate(pack.entry("language", "numbers"), start=1):
        kind = "number" if count <= MOST_PLAYERS else "too_many"
        known[keyword("players", number=(normalise(word),))[0]] = {
            "kind": kind,
            "label": str(count),
        }
    for name in players:
        known[normalise(name)] = {"player": name}
        for key in _ABOUT_A_PLAYER.split():
            known[keyword(key, player=(normalise(name),))[0]] = {"kind": key, "player": name}
    for game in (*GAMES, TOURNAMENT):
        words = Vocabulary(pack, game=game).keyword("game")[0]
        title = Narrator(pack, game=game).line("title").text if game in GAMES else words
        known[words] = {"kind": "game", "game": game, "label": title}
        for key in (key for key in _OF_ONE_GAME if pack.has("keywords", key, game)):
            known[Vocabulary(pack, game=game).keyword(key)[0]] = {"kind": key}
    return known


@lru_cache(1024)
def as_written(phrase: str, names: tuple[str, ...]) -> str:
    """A phrase is in lower case, and has lost whatever else a nickname is spelled with."""
    for name in names:
        written = Line((Part(name, player=name, verbatim=True),)).capitalised().text
        for end in (" ", "'s "):
            phrase = f" {phrase} ".replace(f" {normalise(name)}{end}", f" {written}{end}")[1:-1]
    return phrase
