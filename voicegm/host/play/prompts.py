"""What the game master says after each silence of a turn."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, repeat

from voicegm.host.dialogue.talk import LONGEST_SPEECH, Talk
from voicegm.host.dialogue.timing import REMINDERS, THINKING_TIME
from voicegm.host.play.sitting import Sitting
from voicegm.host.play.turn_states import AwaitingPlay, Course, OfferingCard, Prompt
from voicegm.language.line import Line
from voicegm.rules.calls import Expectation, Move, Offer

TIME_TO_PLAY = 3.0  # seconds of silence before the playable cards are read
_TIME_FOR_A_YES = 1.0  # seconds between two cards that are read out
_TIME_FOR_A_CHILD = 3.0
_AT_A_TIME = 3  # cards that are offered in one typed line
_LONG_SILENCE = 60.0  # seconds


def next_prompt(sitting: Sitting, expectation: Expectation, course: Course) -> Prompt:
    if not course.prompts:
        course = replace(course, room=sitting.presenter.room(sitting.game))
    prompt = next(islice(_prompts(sitting, expectation, course.room), course.prompts, None))
    if prompt.course.read:
        course = replace(course, read=prompt.course.read, focus=prompt.course.focus)
    return replace(prompt, course=replace(course, prompts=course.prompts + 1))


def _prompts(sitting: Sitting, expectation: Expectation, room: int) -> Iterator[Prompt]:
    """It never runs out. Nobody can play for a player, so after one nudge it waits in silence."""
    talk = sitting.talk
    cue = talk.narrator.tell(expectation.cue) if expectation.cue else None
    if expectation.lapses:
        yield AwaitingPlay(cue and cue.then(sitting.hint()), sitting.now.window)
    elif cue and expectation.offers and talk.is_secret(expectation.offers[0].reading):
        yield AwaitingPlay(cue)
        yield AwaitingPlay(talk.line("your_move", player=expectation.turn), None)
    elif cue and expectation.offers and sitting.now.is_young_turn:
        offers = sitting.now.offers
        yield from _one_by_one(talk, offers, cue, _TIME_FOR_A_CHILD)
        nudge = talk.line("young_nudge", player=expectation.turn, card=offers[0].reading)
        offering = OfferingCard(nudge, None, offers[0].moves, course=_having_read(offers[:1]))
        yield offering
        yield from repeat(replace(offering, cue=None))
    elif cue and expectation.offers:
        if not expectation.offers_at_once:
            yield AwaitingPlay(cue, TIME_TO_PLAY)
            cue, room = Line(), LONGEST_SPEECH
        if talk.is_spoken:
            yield from _one_by_one(talk, expectation.offers, cue, _TIME_FOR_A_YES)
        else:
            yield from _a_few_at_a_time(talk, expectation.offers, cue, room)
        nudge = talk.line("your_move", player=expectation.turn)
        offering = OfferingCard(nudge, None, _moves_of(expectation.offers))
        yield offering
        yield from repeat(replace(offering, cue=None))
    elif cue:
        yield from repeat(AwaitingPlay(cue), 1 + REMINDERS)
    else:  # with real cards, a long silence is people thinking
        yield AwaitingPlay(patience=_LONG_SILENCE)
        yield AwaitingPlay(talk.line("still_here"), patience=None)
    yield from repeat(AwaitingPlay(patience=None))


def _one_by_one(talk: Talk, offers: tuple[Offer, ...], cue: Line, gap: float) -> Iterator[Prompt]:
    """So that a "yes" can follow each card."""
    for index, offer in enumerate(offers):
        is_last = index == len(offers) - 1
        patience = THINKING_TIME if is_last else gap
        course = _having_read(offers[: index + 1], offer.moves)
        if index:
            line = talk.line("or_you_have", card=offer.reading)
            earlier = offers[index - 1].moves if talk.is_spoken else ()
            yield OfferingCard(line, patience, offer.moves, earlier, course=course)
        else:
            line = talk.line("you_have", cards=(offer.reading,))
            yield OfferingCard(cue.then(line), patience, offer.moves, course=course)


def _a_few_at_a_time(
    talk: Talk, offers: tuple[Offer, ...], cue: Line, room: int
) -> Iterator[Prompt]:
    """In typed play. An empty line brings the next few."""

    def reading(first: int, end: int) -> Line:
        line = talk.line("you_have", cards=tuple(offer.reading for offer in offers[first:end]))
        return line.then(talk.line("more_cards", cards=len(offers[end:])))

    first, end = 0, _AT_A_TIME
    while end > 1 and cue.then(reading(first, end)).words > room:
        end -= 1
    opening = cue.then(reading(first, end))
    if opening.words > room:  # the whole hand has just been read
        opening = cue.then(talk.line("you_have", cards=(offers[0].reading,)))
    read = offers[:end]
    yield OfferingCard(opening, THINKING_TIME, _moves_of(read), course=_having_read(read))
    for first in range(end, len(offers), _AT_A_TIME):
        line, read = reading(first, first + _AT_A_TIME), offers[first:][:_AT_A_TIME]
        yield OfferingCard(line, THINKING_TIME, _moves_of(read), course=_having_read(read))


def _having_read(offers: tuple[Offer, ...], focus: tuple[Move, ...] = ()) -> Course:
    read = tuple(offer.moves for offer in offers)
    return Course(read=read, focus=read[0] if len(read) == 1 else focus)


def _moves_of(offers: tuple[Offer, ...]) -> tuple[Move, ...]:
    return tuple(move for offer in offers for move in offer.moves)
