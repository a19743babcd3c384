"""The wishes that a table may have about its evening, and the phrases for each."""

from collections.abc import Iterable, Mapping, Sequence

from voicegm.host.dialogue.talk import Talk
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Phrases, Vocabulary
from voicegm.rules.catalogue import GAMES
from voicegm.rules.match import TOURNAMENT
from voicegm.table.listening import TAUGHT
from voicegm.table.progress import STOOD_IN_FOR, Wish

Wishes = dict[Wish, Phrases]

GAME = "game"  # the key of a wish that names a game
LANGUAGE = "language"  # and of one that names a language
JOINING = "joining"  # and of one that names a newcomer
PHONE_FOR, NO_PHONE = "phone_for", "no_phone"
NEW_WORD = "new_word"
ABOUT_GAME = "about_game"
# Questions about what else the menu offers. Each key is also that of its answer.
EXPLANATIONS = (
    *("about_real_cards", "about_tournament", "about_practice", "about_house_rules"),
    *("about_computers", "about_head_starts"),
)
_RETURNING = 8  # stored players, the latest, who can join by name

# Nobody says these. A game adds them to its promises, so that the lobby learns of a change.
RULE_CHANGED = "rule_changed"
FORGOTTEN = "forgotten"  # the game has used their voice for the last time
CALL_WORD = "call_word"  # the host's own wish, for a nickname that it keeps confusing
UNSPOKEN = (RULE_CHANGED, STOOD_IN_FOR, FORGOTTEN)

_PLAIN = (
    *("another_game", "start_again", "new_player", "computer_player", "house_rules"),
    *("practice", "surprise", "enough"),
)


def plain_wishes(talk: Talk, *keys: str) -> Wishes:
    return {Wish(key): talk.vocabulary.keyword(key) for key in keys}


def timing_wishes(talk: Talk) -> Wishes:
    """Head starts are measured on a shout or a key, after a beep."""
    can_measure = talk.is_spoken and not talk.stage.is_by_touch
    return plain_wishes(talk, "head_starts") if can_measure else {}


def player_wishes(talk: Talk, key: str, nicknames: Iterable[str]) -> Wishes:
    return {
        Wish(key, nickname): talk.vocabulary.keyword(key, player=(normalise(nickname),))
        for nickname in nicknames
    }


def game_wishes(talk: Talk, games: Iterable[str]) -> Wishes:
    return {Wish(GAME, game): Vocabulary(talk.pack, game=game).keyword("game") for game in games}


def any_time_wishes(
    talk: Talk, players: Sequence[str], stored: Sequence[str], languages: Iterable[str]
) -> Wishes:
    """Without the short forms, such as "another", which would be heard in table talk."""
    wishes = plain_wishes(talk, *_PLAIN) | timing_wishes(talk)
    if (recorder := talk.stage.take_recorder) and recorder.phrases_of(TAUGHT):
        wishes |= plain_wishes(talk, NEW_WORD)
    wishes |= player_wishes(talk, "forget", _unlike(players, stored))
    for key in ("leaving", "rename", "young", "not_young"):
        wishes |= player_wishes(talk, key, players)
    relatives = map(talk.pack.written, talk.pack.entry("nicknames", "relatives"))
    newcomers = _unlike(players, stored[-_RETURNING:], relatives)[len(players) :]
    wishes |= player_wishes(talk, JOINING, newcomers)
    wishes |= {Wish(LANGUAGE, c): talk.vocabulary.keyword(f"language_{c}") for c in languages}
    # A game's bare name may be a call, as "Last" is.
    games = game_wishes(talk, (game for game in (*GAMES, TOURNAMENT) if game != talk.game))
    return {
        wish: (phrases[0], *_of_several_words(phrases[1:])) for wish, phrases in wishes.items()
    } | of_several_words({wish: phrases[1:] for wish, phrases in games.items()})


def of_several_words(wishes: Mapping[Wish, Phrases]) -> Wishes:
    """Where players shout, one word alone is too easily heard in a shout."""
    return {wish: kept for wish, all_ in wishes.items() if (kept := _of_several_words(all_))}


def for_keys(wishes: Mapping[Wish, Phrases]) -> Phrases:
    """What the arrow keys go through. Games and newcomers have questions of their own."""
    return tuple(phrases[0] for wish, phrases in wishes.items() if wish.key not in (GAME, JOINING))


def _unlike(*groups: Iterable[str]) -> list[str]:
    """Of names that are said alike, the first."""
    names: dict[str, str] = {}
    for name in (name for group in groups for name in group):
        names.setdefault(normalise(name), name)
    return list(names.values())


def _of_several_words(phrases: Phrases) -> Phrases:
    return tuple(phrase for phrase in phrases if " " in phrase)
