"""What a player may say at any moment of a game. None of it costs anything."""

from collections.abc import Callable

from voicegm.host.sitting import Sitting
from voicegm.host.talk import Command
from voicegm.language.line import Line
from voicegm.rules.calls import Question
from voicegm.rules.common import AskCards
from voicegm.rules.seats import Seat

_MOST_EXAMPLES = 6  # calls that the help reads out


def obey(sitting: Sitting, order: Command | Question, speaker: Seat | None) -> None:
    if isinstance(order, Question):
        sitting.talk.announce(sitting.game.answer(order))
    elif order.key in GAME_COMMANDS:
        GAME_COMMANDS[order.key](sitting, speaker)
    else:
        sitting.talk.commands[order.key]()


def offer_help(sitting: Sitting, speaker: Seat | None = None) -> None:
    calls, others = help_phrases(sitting)
    sitting.talk.say("help", calls=calls, others=others)


def help_phrases(sitting: Sitting) -> tuple[tuple[Line, ...], tuple[Line, ...]]:
    """The calls of the moment, and one example of everything else."""
    talk, expectation = sitting.talk, sitting.game.expects()
    # A shout that is owed in a turn is left out: the game master never hints at "Last!".
    moves = (o.act.move for o in expectation.options if expectation.is_race or not o.by_voice)
    calls = tuple(map(talk.narrator.name, dict.fromkeys(moves)))
    if len(calls) > _MOST_EXAMPLES:
        calls = (*calls[: _MOST_EXAMPLES // 2], *calls[-_MOST_EXAMPLES // 2 :])
    questions: dict[type, Line] = {}
    for question in sitting.game.questions():
        questions.setdefault(type(question), talk.narrator.name(question))
    commands = map(talk.narrator.keyword, ("rules", "repeat", "quit"))
    return calls, (*questions.values(), *commands)


def _read_rules(sitting: Sitting, speaker: Seat | None) -> None:
    sitting.talk.say("rules", real_cards=sitting.game.rules.setup.real_cards)


def _tell_whose_turn(sitting: Sitting, speaker: Seat | None) -> None:
    sitting.talk.say("whose_turn", player=sitting.game.expects().turn)


def _read_my_cards(sitting: Sitting, speaker: Seat | None) -> None:
    """A voice that is not known speaks for the player whose turn it is."""
    seat = sitting.game.expects().turn if speaker is None else speaker
    if AskCards(Seat(0)) not in sitting.game.questions():
        sitting.talk.say("cannot_see")
    elif seat is None:
        sitting.talk.say("whose_cards", example=AskCards(Seat(0)))
    else:
        obey(sitting, AskCards(seat), speaker)


GAME_COMMANDS: dict[str, Callable[[Sitting, Seat | None], None]] = {
    "help": offer_help,
    "rules": _read_rules,
    "whose_turn": _tell_whose_turn,
    "my_cards": _read_my_cards,
}
