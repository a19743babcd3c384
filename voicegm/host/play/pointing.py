"""What "the first one" and "the other one" point at: the cards that were just read out."""

from collections.abc import Iterator
from dataclasses import replace

from voicegm.host.dialogue.talk import Command
from voicegm.host.play.deeds import Deed, Meaning, Meanings, card_of
from voicegm.host.play.sitting import Sitting
from voicegm.host.play.turn_states import AskingWhich, Confirming, Course, Prompt
from voicegm.language.wordings import LAST, ORDINALS, OTHER, THAT
from voicegm.rules.calls import Expectation, Move
from voicegm.rules.cards import Card
from voicegm.rules.common import AskCards, Hand, Play

WHAT_FITS, _MY_CARDS = Command("what_fits"), Command("my_cards")


def first_course(sitting: Sitting) -> Course:
    expectation, hand = sitting.expects(), sitting.presenter.hand_just_read
    card = card_of(sitting.taken_back)
    return Course(
        read=tuple(_ways_to_play(expectation, card) for card in hand.cards) if hand else (),
        focus=_ways_to_play(expectation, card) if card else (),
    )


def course_after(sitting: Sitting, order: Meaning, before: Course) -> Course:
    """The prompts begin again, and an answer that has listed cards can be pointed at."""
    expectation, course = sitting.expects(), Course(read=before.read, focus=before.focus)
    if order == WHAT_FITS:
        return Course(read=tuple(offer.moves for offer in sitting.now.offers))
    if expectation.turn is not None and order in (_MY_CARDS, AskCards(expectation.turn)):
        for hand in sitting.game.answer(AskCards(expectation.turn)) if expectation.offers else ():
            if isinstance(hand, Hand):
                course = replace(
                    course, read=tuple(_ways_to_play(expectation, c) for c in hand.cards)
                )
    return course


def pointed_at(expectation: Expectation, state: Prompt) -> Iterator[tuple[str, Meanings]]:
    """Pointing at nothing asks for the cards to be read."""
    read: list[tuple[Deed, ...]] = [*state.course.read]
    choices: list[tuple[Deed, ...]] = [offer.moves for offer in expectation.offers]
    focus = state.deeds if isinstance(state, Confirming) else state.course.focus
    if isinstance(state, AskingWhich):
        read = choices = [(deed,) for deed in state.deeds]
        focus = ()
    if not choices:
        return
    nothing = (WHAT_FITS,)
    for index, key in enumerate(ORDINALS[: max(len(read), 2)]):
        yield key, read[index] if index < len(read) else nothing
    yield LAST, read[-1] if read else nothing
    yield THAT, focus or (choices[0] if len(choices) == 1 else nothing)
    if not focus and len(read) == 2:
        yield OTHER, read[1]
    else:
        others = (deed for deeds in choices if not {*deeds} & {*focus} for deed in deeds)
        yield OTHER, (focus and tuple(others)) or nothing


def _ways_to_play(expectation: Expectation, card: Card) -> tuple[Move, ...]:
    moves = (option.act.move for option in expectation.options)
    return tuple(move for move in moves if card_of(move) == card) or (Play(card),)
