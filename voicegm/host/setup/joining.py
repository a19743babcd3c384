"""Joining and leaving the table: how many play, and what they are called."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, cycle
from typing import get_args

from voicegm.host.dialogue.questions import Cancelled, agrees, ask, choose, confirm
from voicegm.host.dialogue.standing import QUIT
from voicegm.host.dialogue.talk import Talk
from voicegm.host.setup.interruptions import interruptions, take_interruption
from voicegm.host.setup.young import mark_aloud
from voicegm.host.stage import NicknameTaker
from voicegm.language.line import Line
from voicegm.language.name_sentences import may_be_talk, name_in, wants_an_offer
from voicegm.language.narrator import Nickname
from voicegm.language.nickname_checks import check_nickname, reserved_words, spelled_alike
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.rules.seats import FEWEST_PLAYERS, MOST_PLAYERS
from voicegm.rules.skill import Level
from voicegm.table.listening import Heard, Invention, Speech
from voicegm.table.names import is_same_name
from voicegm.table.party import Player
from voicegm.table.problem import UsageProblem
from voicegm.table.sights import Answered, NameAsked
from voicegm.table.stage_events import Joined, Left

_TIME_TO_INVENT = 6.0  # seconds, before a nickname is offered
_REFUSALS_BEFORE_AN_OFFER = 2


@dataclass(frozen=True)
class NewName:
    nickname: str
    key: str | None = None
    is_spelled: bool | None = None  # None for a name that was offered
    is_young: bool = False  # by the age that came with it

    def adopt(self, taker: NicknameTaker) -> None:
        if self.is_spelled is not None:
            taker.adopt_nickname(self.nickname, self.is_spelled)


def ask_how_many(talk: Talk) -> int:
    numbers = talk.pack.entry("language", "numbers")
    answers = {
        number: (*talk.vocabulary.keyword("players", number=(normalise(word),)), str(number))
        for number, word in enumerate(numbers, start=1)
    }
    answers[1] += talk.vocabulary.keyword("alone")
    answers[2] += talk.vocabulary.keyword("a_pair")
    while (players := choose(talk, talk.line("how_many"), answers)) > MOST_PLAYERS:
        talk.say("player_count", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
    return players


def ask_for_computer(talk: Talk, seats: Sequence[Player]) -> Player:
    levels = {level: talk.vocabulary.keyword(level) for level in get_args(Level)}
    levels["easy"] += talk.vocabulary.keyword("you_choose")
    level: Level = choose(talk, talk.line("which_level"), levels, default="easy")
    return welcome(talk, computer_player(level, seats, talk.pack), len(seats))


def computer_player(level: Level, seats: Sequence[Player], pack: Pack) -> Player:
    taken = [player.nickname for player in seats]
    return Player(next(_unused_nicknames(pack, ("computers", "offered"), taken)), level=level)


def unused_nickname(pack: Pack, unlike: Sequence[str]) -> str:
    return next(_unused_nicknames(pack, ("offered",), [*unlike, *reserved_words(pack)]))


def ask_for_player(
    talk: Talk, taker: NicknameTaker, seats: Sequence[Player], is_counted: bool
) -> Player:
    """Only a player who `is_counted` is known to be there, and so gets a name by silence."""
    name = _ask_for_name(talk, taker, seats, None, is_counted)
    name.adopt(taker)
    player = welcome(talk, Player(name.nickname, name.key), len(seats))
    if name.is_young:
        mark_aloud(talk, name.nickname, is_young=True)
    return player


def ask_for_new_name(
    talk: Talk, taker: NicknameTaker, seats: Sequence[Player], old: str, was_misheard: bool
) -> NewName:
    """A stored player's name would join two players into one, unless this is that player."""
    others = [other for other in seats if other.nickname != old]
    stored = [] if was_misheard else talk.stage.stored_players()
    question = talk.line("say_name_again" if was_misheard else "new_name", player=Nickname(old))
    while True:
        name = _ask_for_name(talk, taker, others, question, is_counted=False)
        if is_same_name(name.nickname, old) or not any(
            is_same_name(name.nickname, s) for s in stored
        ):
            return name
        talk.say("name_is_stored", player=Nickname(name.nickname))


def _ask_for_name(
    talk: Talk,
    taker: NicknameTaker,
    seats: Sequence[Player],
    question: Line | None,
    is_counted: bool,
) -> NewName:
    """`question` is for a player who has a name already, and keeps it by staying silent."""
    taken, reserved = [player.nickname for player in seats], reserved_words(talk.pack)
    offers = _unused_nicknames(
        talk.pack, ("offered",), [*taken, *reserved], talk.stage.stored_players()
    )
    name: NewName | None = None
    key, refusals = None, 0
    while name is None:
        invention = None
        if refusals < _REFUSALS_BEFORE_AN_OFFER and key is None:
            wording = "ask_nickname" if talk.is_spoken else "type_nickname"
            wording = "page_nickname" if talk.stage.is_by_touch else wording
            cue = question or talk.line(wording, seat=len(taken) + 1, again=refusals > 0)
            patience = talk.pace().allow(_TIME_TO_INVENT)
            talk.show(NameAsked())
            invention = taker.hear_nickname(cue, taken, reserved, patience, interruptions(talk))
            talk.show(Answered(Heard()))
        if isinstance(invention, Speech):
            take_interruption(talk, invention)
            refusals += not invention.sure  # a name that keeps being misheard ends in an offer
        elif invention and invention.key and not invention.spelling:
            is_free = invention.key not in (player.key for player in seats)
            key = invention.key if is_free else None
            talk.say("your_key" if is_free else "key_taken", key=invention.key.upper())
        elif invention and not wants_an_offer(invention.spelling or "", talk.pack):
            name, refusals = _accept(talk, invention, taken, reserved), refusals + 1
        elif question:
            talk.say("okay")
            raise Cancelled
        else:
            offer = next(offers)
            if _takes_offer(talk, offer, is_there=is_counted or bool(key)):
                name = NewName(offer, key)
            refusals = 1
    return name


def _takes_offer(talk: Talk, nickname: str, is_there: bool) -> bool:
    cue = talk.line("offer", player=Nickname(nickname))
    if is_there:
        return confirm(talk, cue, default=True)
    answers = {True: talk.vocabulary.keyword("yes"), False: talk.vocabulary.keyword("no")}
    if (answer := ask(talk, cue, answers, tries=2)) is None:
        talk.say("nobody_joins")
        raise Cancelled
    return answer


def say_goodbye_to(talk: Talk, player: str) -> None:
    talk.note(Left(player))
    talk.say("bye_player", player=Nickname(player))


def welcome(talk: Talk, player: Player, seat: int) -> Player:
    talk.note(Joined(player.nickname))
    hello = talk.line("hello", player=Nickname(player.nickname))
    talk.say_line(talk.narrator.sounds("hello", seat).then(hello))
    return player


def _unused_nicknames(
    pack: Pack, lists: Sequence[str], unlike: Sequence[str], stored: Sequence[str] = ()
) -> Iterator[str]:
    """A stored player's name would come with their voice and their wins."""
    names = [pack.written(name) for key in lists for name in pack.entry("nicknames", key)]
    unused = [name for name in names if normalise(name) not in map(normalise, unlike)]
    new = [name for name in unused if normalise(name) not in map(normalise, stored)] or unused
    return cycle([name for name in new if not spelled_alike(name, unlike)] or new)


def _accept(
    talk: Talk, invention: Invention, taken: Sequence[str], reserved: Sequence[str]
) -> NewName | None:
    if invention.fault:
        talk.say("bad_take", fault=invention.fault)
        return None
    if not (named := name_in(invention.spelling or "", talk.pack)):
        talk.say("just_a_name")
        return None
    spelling = named.name or None
    words = normalise(spelling or "")
    if same := next((name for name in taken if normalise(name) == words), None):
        talk.say("like_a_player", player=Nickname(same))
        return None
    if words in reserved:
        if words == talk.vocabulary.keyword(QUIT.key)[0]:
            talk.obey(QUIT)
        talk.say("like_a_command", words=words)
        return None
    if spelling and talk.is_spoken and not invention.is_sure:
        is_right = confirm(talk, talk.line("is_your_name", player=Nickname(spelling)), default=True)
        spelling = spelling if is_right else None
    elif spelling and not _is_meant_as_a_name(talk, spelling):
        return None
    nickname = spelling or _by_first_letter(talk, taken)
    try:
        check_nickname(nickname, taken, talk.pack)
    except UsageProblem as problem:
        talk.say_line(talk.narrator.problem(problem.key, problem.details))
        return None
    return NewName(nickname, invention.key, spelling is not None, named.is_young)


def _is_meant_as_a_name(talk: Talk, name: str) -> bool:
    question = talk.line("really_your_name", player=Nickname(name))
    return not may_be_talk(name, talk.pack) or agrees(talk, question)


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
    in_use = {*map(normalise, (*taken, *talk.stage.stored_players()))}
    return next(name for name in names if normalise(name) not in in_use)
