"""The first half of the roll call: how many play, and what they are called."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle

from voicegm.host.stage import NicknameTaker
from voicegm.host.talk import Talk
from voicegm.language.narrator import Nickname
from voicegm.language.nicknames import check_nickname, reserved_words, spelled_alike
from voicegm.language.text import normalise
from voicegm.listening import Invention
from voicegm.problem import UsageProblem
from voicegm.rules.seats import FEWEST_PLAYERS, MOST_PLAYERS

_REFUSALS_BEFORE_AN_OFFER = 2


def ask_for_players(talk: Talk, taker: NicknameTaker) -> tuple[str, ...]:
    players: tuple[str, ...] = ()
    for _ in range(_how_many(talk)):
        players += (ask_for_nickname(talk, taker, players),)
    return players


def _how_many(talk: Talk) -> int:
    numbers = talk.pack.entry("language", "numbers")
    answers = {
        number: (*talk.vocabulary.keyword("players", number=(normalise(word),)), str(number))
        for number, word in enumerate(numbers, start=1)
    }
    while (
        not FEWEST_PLAYERS
        <= (players := talk.choose(talk.line("how_many"), answers))
        <= MOST_PLAYERS
    ):
        talk.say("player_count", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
    return players


def ask_for_nickname(talk: Talk, taker: NicknameTaker, taken: Sequence[str]) -> str:
    reserved = reserved_words(talk.pack)
    offers = _offers(talk, [*taken, *reserved])
    nickname, refusals = None, 0
    while nickname is None:
        invention = None
        if refusals < _REFUSALS_BEFORE_AN_OFFER:
            key = "ask_nickname" if talk.stage.by_voice else "type_nickname"
            cue = talk.line(key, seat=len(taken) + 1, again=refusals > 0)
            invention = taker.hear_nickname(cue, taken, reserved)
        if invention is None:
            offer = Nickname(next(offers))
            nickname = str(offer) if talk.confirm(talk.line("offer", player=offer)) else None
            refusals = 1
        else:
            nickname = _accept(talk, taker, invention, taken, reserved)
            refusals += 1
    talk.stage.report({"type": "joined", "player": nickname})
    talk.say("hello", player=Nickname(nickname))
    return nickname


def _offers(talk: Talk, unlike: Sequence[str]) -> Iterator[str]:
    offered = talk.pack.entry("nicknames", "offered")
    return cycle([nickname for nickname in offered if not spelled_alike(nickname, unlike)])


def _accept(
    talk: Talk,
    taker: NicknameTaker,
    invention: Invention,
    taken: Sequence[str],
    reserved: Sequence[str],
) -> str | None:
    if invention.fault:
        talk.say("bad_take", fault=invention.fault)
        return None
    spelling, clash = invention.spelling, invention.sounds_like
    if spelling and not clash and talk.stage.by_voice:
        is_right = talk.confirm(talk.line("is_your_name", player=Nickname(spelling)))
        spelling = spelling if is_right else None
    clash = clash or (spelled_alike(spelling, [*taken, *reserved]) if spelling else None)
    if clash in taken:
        talk.say("like_a_player", player=Nickname(clash))
        return None
    if clash:
        if clash == talk.vocabulary.keyword("quit")[0]:
            talk.commands["quit"]()
        talk.say("like_a_command", words=clash)
        return None
    nickname = spelling or _by_first_letter(talk, taken)
    try:
        check_nickname(nickname, taken, talk.pack)
    except UsageProblem as problem:
        talk.say_line(talk.narrator.problem(problem.key, problem.details))
        return None
    taker.adopt_nickname(nickname, spelled=spelling is not None)
    return nickname


def _by_first_letter(talk: Talk, taken: Sequence[str]) -> str:
    """The letter settles who deals, and stands for the player on the screen."""
    answers = {
        letter: talk.vocabulary.keyword("letter", letter=(letter,), example=(normalise(example),))
        for letter, example in talk.pack.shared["letters"].items()
    }
    letter = talk.choose(talk.line("first_letter"), answers).upper()
    names = (letter if number == 1 else f"{letter}{number}" for number in count(1))
    return next(name for name in names if normalise(name) not in map(normalise, taken))
