"""What the game master says after each silence of a turn."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, repeat

from voicegm.host.dialogue.timing import REMINDERS, THINKING_TIME
from voicegm.host.play.sitting import Sitting
from voicegm.host.play.turn_states import AwaitingPlay, Course, OfferingCard, Prompt
from voicegm.language.line import Line
from voicegm.rules.calls import Expectation

TIME_TO_PLAY = 3.0  # seconds of silence before the playable cards are read
_TIME_FOR_A_YES = 1.0  # seconds between two cards that are read out
_LONG_SILENCE = 60.0  # seconds


def next_prompt(sitting: Sitting, expectation: Expectation, course: Course) -> Prompt:
    prompt = next(islice(_prompts(sitting, expectation), course.prompts, None))
    return replace(prompt, course=replace(course, prompts=course.prompts + 1))


def _prompts(sitting: Sitting, expectation: Expectation) -> Iterator[Prompt]:
    """It never runs out."""
    cue = sitting.talk.narrator.tell(expectation.cue) if expectation.cue else None
    if expectation.lapses:
        yield AwaitingPlay(cue and cue.then(sitting.hint()), sitting.party.pace.answer_window)
    elif cue and expectation.offers:
        if not expectation.offers_at_once:
            yield AwaitingPlay(cue, TIME_TO_PLAY)
        for reading in range(1 + REMINDERS):
            again = cue if reading or expectation.offers_at_once else Line()
            yield from _offers(sitting, expectation, again)
    elif cue:
        yield from repeat(AwaitingPlay(cue), 1 + REMINDERS)
    else:  # with real cards, a long silence is people thinking
        yield AwaitingPlay(patience=_LONG_SILENCE)
        yield AwaitingPlay(sitting.talk.line("still_here"), patience=None)
    yield from repeat(AwaitingPlay(patience=None))


def _offers(sitting: Sitting, expectation: Expectation, cue: Line) -> Iterator[Prompt]:
    """Aloud the cards are read one at a time, and in typed play all at once."""
    talk, offers = sitting.talk, expectation.offers
    if not talk.stage.is_spoken:
        line = talk.line("you_have", cards=tuple(offer.reading for offer in offers))
        moves = tuple(move for offer in offers for move in offer.moves)
        yield OfferingCard(cue.then(line), THINKING_TIME, moves)
        return
    for index, offer in enumerate(offers):
        is_last = index == len(offers) - 1
        patience = THINKING_TIME if is_last else _TIME_FOR_A_YES
        if index:
            line = talk.line("or_you_have", card=offer.reading)
            yield OfferingCard(line, patience, offer.moves, offers[index - 1].moves)
        else:
            line = talk.line("you_have", cards=(offer.reading,))
            yield OfferingCard(cue.then(line), patience, offer.moves)
