"""Asking a question that has a few answers. Every question can be cancelled."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import TypeVar

from voicegm.host.dialogue.leeway import leeway_of, needs_plain_words
from voicegm.host.dialogue.talk import CANCEL, Command, Talk
from voicegm.host.dialogue.timing import REMINDERS, THINKING_TIME
from voicegm.host.dialogue.wishes import for_keys
from voicegm.language.line import Line
from voicegm.language.matcher import Leeway
from voicegm.language.phrasebook import Phrasebook
from voicegm.language.text import normalise
from voicegm.language.understanding import Group, Moment, Pairs, Understanding, pairs
from voicegm.language.vocabulary import Phrases
from voicegm.language.wordings import LAST, ORDINALS, THAT
from voicegm.table.listening import Listening, Speech
from voicegm.table.progress import Wish

T = TypeVar("T", bound=Hashable)

MOST_MISSES = 3  # in a row, after which talk that is no answer is taken for chat and ignored
_MOST_READ_OUT = 10  # answers in a hint. Of more, such as the alphabet, it gives a few examples
_MOST_POINTED_AT = 6  # answers, of which "the second one" can still be told
_HELP = Command("help")


class Cancelled(Exception):  # noqa: N818
    """The table has cancelled a question that has no default answer."""


@dataclass(frozen=True)
class _Order:
    """A command or a wish, marked as no answer: the answers of the lobby are wishes too."""

    order: Command | Wish


def choose(
    talk: Talk,
    cue: Line,
    answers: Mapping[T, Phrases],
    hint: Line | None = None,
    default: T | None = None,
    again: Line | None = None,
) -> T:
    """Waits for an answer, or raises `Cancelled`. A table that stays silent gets the `default`."""
    answer = ask(talk, cue, answers, tries=None, hint=hint, default=default, again=again)
    if answer is None:
        raise Cancelled
    return answer


def confirm(talk: Talk, cue: Line, default: bool | None = None) -> bool:
    """Waits for a yes or a no, or raises `Cancelled`."""
    return choose(talk, cue, _yes_or_no(talk), default=default)


def agrees(talk: Talk, cue: Line, tries: int = 2, also: Phrases = ()) -> bool:
    """Anything but a yes is a no. The phrases of `also` count as a yes."""
    return bool(ask(talk, cue, _yes_or_no(talk, also), tries))


def ask(
    talk: Talk,
    cue: Line,
    answers: Mapping[T, Phrases],
    tries: int | None,
    hint: Line | None = None,
    time_limit: float | None = None,
    default: T | None = None,
    again: Line | None = None,
) -> T | None:
    """The answer, or None: after a cancel, the last of its tries, or `time_limit` of silence.

    Each answer's first phrase is the one that is offered. After a silence it asks once more, with
    `again` if that is shorter, and then gives the `default`, or with none waits quietly.
    """
    is_understood = all(map(talk.understands, answers.values()))
    if len(answers) > 2 and not is_understood and talk.understands(talk.vocabulary.keyword("yes")):
        return _ask_one_by_one(talk, cue, answers, tries, time_limit, default)
    offered = tuple(phrases[0] for phrases in answers.values())
    understand, listening = _ready_for(talk, answers, time_limit or THINKING_TIME)
    silences = misses = 0
    is_yes_or_no = {*answers} == {True, False}
    nudge = (
        talk.line("yes_or_no")
        if is_yes_or_no and not talk.pack.borrows_its_short_forms
        else again or cue
    )
    line: Line | None = cue
    while tries is None or silences + misses < tries:
        is_chat = misses > MOST_MISSES and talk.is_spoken
        patient = replace(listening, patience=None) if silences > REMINDERS else listening
        speech = talk.listen(None if is_chat else line, patient).speech
        line = again or cue
        meanings = understand(speech.words or "") if speech else ()
        is_awaited = silences <= REMINDERS
        if speech and _is_let_pass(talk, speech, meanings, offered, is_awaited):
            if meanings is not None:
                talk.shrug()
            misses, line = misses + (tries is not None), None
            continue
        match meanings:
            case (answer,) if speech and not isinstance(answer, _Order):
                if speech.sure or _was_meant(talk, answers[answer][0], len(answers)):
                    return answer
            case (_Order(order),) if speech and speech.sure:
                if order == CANCEL:
                    talk.say("okay")
                    return None
                misses = 0
                _hint(talk, offered, hint) if order == _HELP else talk.obey(order)
            case _ if time_limit and not speech:
                return None
            case _ if not speech:
                silences, misses = silences + 1, 0
                if silences > REMINDERS and default is not None:
                    return default
                line = nudge if silences <= REMINDERS else None
            case _:
                misses += 1
                if misses <= MOST_MISSES or not talk.is_spoken:
                    _hint(talk, offered, hint)
                else:
                    talk.shrug()
    return None


def _ready_for(
    talk: Talk, answers: Mapping[T, Phrases], patience: float
) -> tuple[Callable[[str], tuple[T | _Order, ...] | None], Listening]:
    commands, wishes = {_HELP: talk.vocabulary.keyword("help"), **talk.commands()}, talk.wishes()
    book: Phrasebook[T | _Order] = Phrasebook()
    for command, phrases in commands.items():
        book.add(_Order(command), phrases)
    book = book.overridden(answers.items())
    backup = [(_Order(wish), phrases) for wish, phrases in wishes.items()]
    whole = book.backed_by(backup)

    def leeway(meaning: T | _Order) -> Leeway:
        return leeway_of(_unmarked(meaning), is_in_a_game=talk.game is not None)

    understanding = Understanding(whole, lambda: _moment(talk, whole, answers), leeway)
    return understanding.understand, Listening(
        "after-cue",
        patience,
        book.phrases,
        offered=tuple((None, phrases[0]) for phrases in answers.values()),
        extras=(*(phrases[0] for phrases in commands.values()), *for_keys(wishes)),
        wording=understanding.wording if talk.is_spoken else None,
        whole_wording=understanding.whole_wording,
    )


def _unmarked(meaning: object) -> object:
    return meaning.order if isinstance(meaning, _Order) else meaning


def _moment(talk: Talk, book: Phrasebook[T | _Order], answers: Mapping[T, Phrases]) -> Moment:
    known = book.phrases
    replies = {phrase: known[phrase] for phrases in answers.values() for phrase in phrases}
    orders = {phrase: meant for phrase, meant in known.items() if phrase not in replies}
    plain = {p: orders.pop(p) for p, m in [*orders.items()] if needs_plain_words(_unmarked(m[0]))}
    yes, no = _yes_or_no(talk).values()
    choices = {phrase: meant for phrase, meant in replies.items() if phrase not in (*yes, *no)}
    pointing: Pairs = ()
    if len(choices) == len(replies) and 1 < len(answers) <= _MOST_POINTED_AT:
        in_order = [(answer,) for answer in answers]
        pointing = (*zip(ORDINALS, in_order, strict=False), (LAST, in_order[-1]))
    elif len(answers) > 2 and yes[0] in replies:  # one of several was suggested
        pointing = ((THAT, replies[yes[0]]),)
    return Moment(
        talk.wordings,
        (Group(pairs(replies), 2), Group(pairs(orders), 1), Group(pairs(plain), 0, True)),
        talk.nicknames(),
        named=pointing,
        answers=pairs(choices),
    )


def _is_let_pass(
    talk: Talk,
    speech: Speech,
    meanings: tuple[object, ...] | None,
    offered: Phrases,
    is_awaited: bool,
) -> bool:
    """Table talk, and whatever is in doubt unless it answers a question that was just asked."""
    if meanings is None:
        return not (is_awaited and speech.sure and _is_a_try(talk, speech.words or "", offered))
    is_order = any(isinstance(meaning, _Order) for meaning in meanings)
    return not speech.sure and (is_order or not (meanings and is_awaited))


def _is_a_try(talk: Talk, words: str, offered: Phrases) -> bool:
    """It opens with a yes or a no, or it holds any other answer."""
    phrase, (yes, no) = f" {normalise(words)} ", _yes_or_no(talk).values()
    opens = any(phrase.startswith(f" {answer} ") for answer in (*yes, *no))
    return opens or any(f" {answer} " in phrase for answer in {*offered} - {*yes, *no})


def _yes_or_no(talk: Talk, also: Phrases = ()) -> dict[bool, Phrases]:
    return {True: talk.vocabulary.keyword("yes") + also, False: talk.vocabulary.keyword("no")}


def _ask_one_by_one(
    talk: Talk,
    cue: Line,
    answers: Mapping[T, Phrases],
    tries: int | None,
    time_limit: float | None,
    default: T | None,
) -> T | None:
    """For a table that can only be understood when it says yes or no."""
    yes = talk.vocabulary.keyword("yes")[0]
    # Where the cue suggests an answer, it is itself the question about that one.
    offers: list[tuple[T | None, Line]] = [(a, cue) for a, words in answers.items() if yes in words]
    if not offers:
        talk.say_line(cue)
    offers += [(a, talk.line("this_one", words=w[0])) for a, w in answers.items() if yes not in w]
    if tries is None:
        offers.append((None, talk.line("this_one", words=talk.vocabulary.keyword(CANCEL.key)[0])))
    for answer, line in islice(cycle(offers), tries and len(offers)):
        if_silent = None if default is None else answer == default
        is_it = ask(talk, line, _yes_or_no(talk), tries, time_limit=time_limit, default=if_silent)
        if is_it:
            return answer
        if is_it is None and (tries is None or time_limit):
            break
    return None


def _hint(talk: Talk, answers: Phrases, hint: Line | None) -> None:
    if hint:
        talk.say_line(hint)
    elif len(answers) <= _MOST_READ_OUT:
        talk.say("you_can_say", phrases=answers)
    else:
        talk.say("you_can_say_any", phrases=answers[1:4])


def _was_meant(talk: Talk, words: str, answers: int) -> bool:
    if answers <= 2:  # "did you say yes?" would need a yes of its own
        talk.say("say_again")
        return False
    if was_meant := agrees(talk, talk.line("did_you_say", words=words)):
        talk.confirm_words()
    return was_meant
