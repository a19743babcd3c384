"""What the game master says while it waits for a turn, and what "yes" then means."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Literal

from voicegm.host.menu import Deed
from voicegm.host.sitting import Sitting
from voicegm.host.talk import REMINDERS, THINKING_TIME
from voicegm.language.line import Line
from voicegm.rules.calls import Expectation

TIME_TO_PLAY = 3.0  # seconds of silence before the playable cards are read
_TIME_FOR_A_YES = 1.0  # seconds between two cards that are read out
_LONG_SILENCE = 60.0  # seconds


@dataclass(frozen=True)
class Prompt:
    cue: Line | None = None
    patience: float | None = THINKING_TIME
    asks: Literal["nothing", "offer", "confirm", "which"] = "nothing"
    choices: tuple[Deed, ...] = ()
    earlier_choices: tuple[Deed, ...] = ()  # of the card that was read just before


def prompts_for(sitting: Sitting, expectation: Expectation) -> Iterator[Prompt]:
    """Each follows a silence. It never runs out."""
    cue = sitting.talk.narrator.tell(expectation.cue) if expectation.cue else None
    if expectation.lapses:
        yield Prompt(cue and cue.then(sitting.hint()), sitting.table.pace.answer_window)
    elif cue and expectation.offers:
        if not expectation.offers_at_once:
            yield Prompt(cue, TIME_TO_PLAY)
        for reading in range(1 + REMINDERS):
            again = cue if reading or expectation.offers_at_once else Line()
            yield from _offers(sitting, expectation, again)
    elif cue:
        yield from repeat(Prompt(cue), 1 + REMINDERS)
    else:  # with real cards, a long silence is people thinking
        yield Prompt(patience=_LONG_SILENCE)
        yield Prompt(sitting.talk.line("still_here"), patience=None)
    yield from repeat(Prompt(patience=None))


def _offers(sitting: Sitting, expectation: Expectation, cue: Line) -> Iterator[Prompt]:
    talk, offers = sitting.talk, expectation.offers
    if not talk.stage.by_voice:
        line = talk.line("you_have", cards=tuple(offer.reading for offer in offers))
        moves = tuple(move for offer in offers for move in offer.moves)
        yield Prompt(cue.then(line), THINKING_TIME, "offer", moves)
        return
    for index, offer in enumerate(offers):
        is_last = index == len(offers) - 1
        patience = THINKING_TIME if is_last else _TIME_FOR_A_YES
        if index:
            line = talk.line("or_you_have", card=offer.reading)
            yield Prompt(line, patience, "offer", offer.moves, offers[index - 1].moves)
        else:
            line = talk.line("you_have", cards=(offer.reading,))
            yield Prompt(cue.then(line), patience, "offer", offer.moves)
