"""Joining and leaving the table: how many play, and what they are called."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, cycle
from typing import get_args

from voicegm.host.dialogue.questions import Cancelled, agrees, choose, confirm
from voicegm.host.dialogue.standing import QUIT
from voicegm.host.dialogue.talk import Talk
from voicegm.host.setup.interruptions import interruptions, take_interruption
from voicegm.host.stage import NicknameTaker
from voicegm.language.line import Line
from voicegm.language.narrator import Nickname
from voicegm.language.nickname_checks import (
    check_nickname,
    reserved_words,
    spelled_alike,
    without_introduction,
)
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.rules.seats import FEWEST_PLAYERS, MOST_PLAYERS
from voicegm.rules.skill import Level
from voicegm.table.listening import Heard, Invention, Speech
from voicegm.table.names import renaming
from voicegm.table.party import Player
from voicegm.table.problem import UsageProblem
from voicegm.table.sights import Answered, NameAsked
from voicegm.table.stage_events import Joined, Left, Renamed

_TIME_TO_INVENT = 6.0  # seconds, before a nickname is offered
_REFUSALS_BEFORE_AN_OFFER = 2


def ask_how_many(talk: Talk) -> int:
    numbers = talk.pack.entry("language", "numbers")
    answers = {
        number: (*talk.vocabulary.keyword("players", number=(normalise(word),)), str(number))
        for number, word in enumerate(numbers, start=1)
    }
    while (players := choose(talk, talk.line("how_many"), answers)) > MOST_PLAYERS:
        talk.say("player_count", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
    return players


def ask_for_computer(talk: Talk, seats: Sequence[Player]) -> Player:
    levels = {level: talk.vocabulary.keyword(level) for level in get_args(Level)}
    level: Level = choose(talk, talk.line("which_level"), levels, default="easy")
    return _joined(talk, computer_player(level, seats, talk.pack), len(seats))


def computer_player(level: Level, seats: Sequence[Player], pack: Pack) -> Player:
    taken = [player.nickname for player in seats]
    return Player(next(_unused_nicknames(pack, ("computers", "offered"), taken)), level=level)


def unused_nickname(pack: Pack, unlike: Sequence[str]) -> str:
    return next(_unused_nicknames(pack, ("offered",), [*unlike, *reserved_words(pack)]))


def ask_for_player(talk: Talk, taker: NicknameTaker, seats: Sequence[Player]) -> Player:
    return _joined(talk, _ask_for_name(talk, taker, seats, None), len(seats))


def ask_for_new_name(talk: Talk, taker: NicknameTaker, seats: Sequence[Player], old: str) -> Player:
    player = next(player for player in seats if player.nickname == old)
    others = [other for other in seats if other != player]
    named = _ask_for_name(talk, taker, others, talk.line("new_name", player=Nickname(old)))
    talk.stage.report(Renamed(old, named.nickname))
    talk.say("renamed", player=Nickname(named.nickname))
    return replace(player, nickname=named.nickname, key=named.key or player.key)


def _ask_for_name(
    talk: Talk, taker: NicknameTaker, seats: Sequence[Player], question: Line | None
) -> Player:
    """`question` is for a player who has a name already, and keeps it by staying silent."""
    taken, reserved = [player.nickname for player in seats], reserved_words(talk.pack)
    offers = _unused_nicknames(talk.pack, ("offered",), [*taken, *reserved])
    nickname = key = None
    refusals = 0
    while nickname is None:
        invention = None
        if refusals < _REFUSALS_BEFORE_AN_OFFER and key is None:
            wording = "ask_nickname" if talk.stage.is_spoken else "type_nickname"
            wording = "page_nickname" if talk.stage.is_by_touch else wording
            cue = question or talk.line(wording, seat=len(taken) + 1, again=refusals > 0)
            patience = talk.pace().allow(_TIME_TO_INVENT)
            talk.stage.show(NameAsked())
            invention = taker.hear_nickname(cue, taken, reserved, patience, interruptions(talk))
            talk.stage.show(Answered(Heard()))
        if isinstance(invention, Speech):
            take_interruption(talk, invention)
            refusals += not invention.sure  # a name that keeps being misheard ends in an offer
        elif invention and invention.key and not invention.spelling:
            is_free = invention.key not in (player.key for player in seats)
            key = invention.key if is_free else None
            talk.say("your_key" if is_free else "key_taken", key=invention.key.upper())
        elif invention:
            nickname = _accept(talk, taker, invention, taken, reserved)
            refusals, key = refusals + 1, invention.key if nickname else None
        elif question:
            talk.say("okay")
            raise Cancelled
        else:
            offer = Nickname(next(offers))
            nickname = (
                str(offer)
                if confirm(talk, talk.line("offer", player=offer), default=True)
                else None
            )
            refusals = 1
    return Player(nickname, key)


def say_goodbye_to(talk: Talk, player: str) -> None:
    talk.stage.report(Left(player))
    talk.say("bye_player", player=Nickname(player))


def ask_to_forget(talk: Talk, player: str, is_in_use: bool = False) -> bool:
    """Whether their voice and their records have been deleted."""
    if is_meant := agrees(talk, talk.line("really_forget", player=Nickname(player))):
        talk.stage.forget_voice(player, is_in_use)
        talk.stage.change_records(lambda records: records.renamed(renaming(player, None)))
        talk.say("forgotten", player=Nickname(player))
    return is_meant


def _joined(talk: Talk, player: Player, seat: int) -> Player:
    talk.stage.report(Joined(player.nickname))
    hello = talk.line("hello", player=Nickname(player.nickname))
    talk.say_line(talk.narrator.sounds("hello", seat).then(hello))
    return player


def _unused_nicknames(pack: Pack, lists: Sequence[str], unlike: Sequence[str]) -> Iterator[str]:
    names = [pack.written(name) for key in lists for name in pack.entry("nicknames", key)]
    unused = [name for name in names if normalise(name) not in map(normalise, unlike)]
    return cycle([name for name in unused if not spelled_alike(name, unlike)] or unused)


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
    spelling = invention.spelling and without_introduction(invention.spelling, talk.pack)
    words = normalise(spelling or "")
    if same := next((name for name in taken if normalise(name) == words), None):
        talk.say("like_a_player", player=Nickname(same))
        return None
    if words in reserved:
        if words == talk.vocabulary.keyword(QUIT.key)[0]:
            talk.obey(QUIT)
        talk.say("like_a_command", words=words)
        return None
    if spelling and talk.stage.is_spoken and not invention.is_sure:
        is_right = confirm(talk, talk.line("is_your_name", player=Nickname(spelling)), default=True)
        spelling = spelling if is_right else None
    nickname = spelling or _by_first_letter(talk, taken)
    try:
        check_nickname(nickname, taken, talk.pack)
    except UsageProblem as problem:
        talk.say_line(talk.narrator.problem(problem.key, problem.details))
        return None
    taker.adopt_nickname(nickname, spelled=spelling is not None)
    return nickname


def _by_first_letter(talk: Talk, taken: Sequence[str]) -> str:
    """A name for a nickname with no known spelling. Its letter settles who deals first."""
    answers = {
        letter: talk.vocabulary.keyword("letter", letter=(letter,), example=(normalise(example),))
        for letter, example in talk.pack.shared["letters"].items()
    }
    can_spell = all(map(talk.understands, answers.values()))  # by yes and no, it takes too long
    if can_spell and (letter := choose(talk, talk.line("first_letter"), answers, default="")):
        names = (f"{letter.upper()}{number if number > 1 else ''}" for number in count(1))
    else:
        names = (talk.line("unspelled", seat=seat).text for seat in count(len(taken) + 1))
    return next(name for name in names if normalise(name) not in map(normalise, taken))
