"""What one prompt of a turn adds to the menu: yes, no, pointing, and "no, red sad"."""

from collections.abc import Iterable, Iterator

from voicegm.host.dialogue.talk import CANCEL
from voicegm.host.play.card_talk import Plays
from voicegm.host.play.deeds import NO, YES, Correction, Deed, Meaning, card_of, move_of
from voicegm.host.play.mending import correctable
from voicegm.host.play.menu import Extras, is_on_a_phone
from voicegm.host.play.pointing import pointed_at
from voicegm.host.play.sitting import Sitting
from voicegm.host.play.turn_states import (
    AskingWhich,
    AwaitingPlay,
    Clarifying,
    ComputerThinking,
    Confirming,
    OfferingCard,
    Prompt,
)
from voicegm.language.phrasebook import Phrasebook
from voicegm.language.vocabulary import Phrases
from voicegm.language.wordings import OTHER
from voicegm.rules.calls import Expectation, Move
from voicegm.rules.common import Pass
from voicegm.rules.seats import Seat
from voicegm.table.listening import Speech

_OVER_THE_CUE = 1.0  # seconds into a cue, before which its card cannot have been heard


def replies_to(sitting: Sitting, expectation: Expectation, state: Prompt) -> Extras:
    # "No, red sad" mends what was just asked about, or else the move before.
    is_about_now = isinstance(state, Confirming) and not isinstance(state.deeds[0], Correction)
    earlier = [] if is_about_now else correctable(sitting)
    is_earlier_first = sitting.now.has_real_cards or _is_about_last_play(sitting, state)
    phrases = [*_answers(sitting, expectation, state)]
    vocabulary = sitting.talk.vocabulary
    for deed in _plain_corrections(sitting, expectation, state, is_about_now):
        plain = vocabulary.plain(move_of(deed))
        phrases.append((deed, vocabulary.keyword("correction", call=plain)))
    is_open = not (isinstance(state, ComputerThinking) or is_on_a_phone(sitting))
    pointing = tuple(pointed_at(expectation, state)) if is_open else ()
    has_tried = bool(state.course.misses or state.course.remarks or state.course.focus)
    awaits_no = has_tried or isinstance(state, OfferingCard | Clarifying)
    corrections = _corrections(sitting, earlier)
    return Extras(tuple(phrases), pointing, corrections, is_earlier_first, awaits_no)


def drawn_card(expectation: Expectation) -> tuple[Move, ...]:
    """The ways to play a card that was just drawn and fits, to which "yes" is answer enough."""
    is_a_choice = len(expectation.offers) == 1 and Pass() in _moves(expectation)
    return expectation.offers[0].moves if is_a_choice else ()


def takes_back(sitting: Sitting, state: Prompt, speech: Speech, speaker: Seat | None) -> bool:
    """Whether a "no" is for the card that was just played, and not for one that is on offer."""
    if (play := sitting.fresh_play) is None:
        return False
    if _is_about_last_play(sitting, state):
        return True
    if isinstance(state, Clarifying) or play.act.seat == sitting.game.expects().turn:
        return False
    return speech.onset < _OVER_THE_CUE if speaker is None else speaker == play.act.seat


def _is_about_last_play(sitting: Sitting, state: Prompt) -> bool:
    if (play := sitting.fresh_play) is None or isinstance(state, Clarifying):
        return False
    return not (play.was_sure and isinstance(state, OfferingCard))


def _answers(
    sitting: Sitting, expectation: Expectation, state: Prompt
) -> Iterator[tuple[Meaning, Phrases]]:
    vocabulary = sitting.talk.vocabulary
    for deed in state.deeds if isinstance(state, AskingWhich) else ():
        yield deed, (*vocabulary.briefs(move_of(deed)), *vocabulary.phrases(move_of(deed)))
    if isinstance(state, OfferingCard | Clarifying) or sitting.fresh_play:
        yield NO, vocabulary.keyword("no")
    if isinstance(state, Clarifying) and CANCEL in sitting.talk.wishes():
        yield NO, vocabulary.keyword(CANCEL.key)
    has_drawn = isinstance(state, AwaitingPlay) and drawn_card(expectation)
    if isinstance(state, OfferingCard | Clarifying) or has_drawn:
        yield YES, _yes(sitting)


def _yes(sitting: Sitting) -> Phrases:
    """In answer to a card, "go on" is a yes, and not the command that it is otherwise."""
    talk = sitting.talk
    yes, going_on = talk.vocabulary.keyword("yes"), talk.vocabulary.keyword("continue")
    everyday = talk.wordings.paraphrases(dict.fromkeys(yes), (), None)
    return (*yes, *(phrase for wording in everyday for phrase in going_on if wording.read(phrase)))


def _plain_corrections(
    sitting: Sitting, expectation: Expectation, state: Prompt, is_about_now: bool
) -> Iterable[Deed]:
    """Only where one is to be expected: in some languages "no" is also the word for "not"."""
    if not is_about_now:
        return map(Correction, correctable(sitting) if sitting.now.has_real_cards else ())
    assert isinstance(state, Confirming)
    doubted = move_of(state.deeds[0])
    return dict.fromkeys(move for move in _moves(expectation) if move != doubted)


def _corrections(sitting: Sitting, moves: list[Move]) -> Plays:
    vocabulary, play = sitting.talk.vocabulary, sitting.fresh_play
    played = play and card_of(play.act.move)
    book: Phrasebook[Correction] = Phrasebook()
    for move in moves:
        book.add(Correction(move), vocabulary.phrases(move))
    # After a joker, "no, blue" changes only what it stands for.
    same_card = (move for move in moves if played and card_of(move) == played)
    known = book.overridden((Correction(m), vocabulary.briefs(m)) for m in same_card).phrases
    offers = play.step.before.expects().offers if play and moves else ()
    others = tuple(Correction(m) for offer in offers for m in offer.moves if card_of(m) != played)
    return Plays(
        tuple((text, known[text]) for text in sitting.talk.wordings.card_phrases if text in known),
        tuple(Correction(move) for move in moves if card_of(move)),
        ((OTHER, others),) if others else (),
    )


def _moves(expectation: Expectation) -> Iterator[Move]:
    return (option.act.move for option in expectation.options)
