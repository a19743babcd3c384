"""What a player may say at any moment of a game. None of it costs anything."""

from collections.abc import Callable

from voicegm.host.sitting import Sitting
from voicegm.host.talk import Command
from voicegm.rules.calls import Question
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
    talk, vocabulary = sitting.talk, sitting.talk.vocabulary
    options = sitting.game.expects().options
    calls = tuple(dict.fromkeys(talk.narrator.name(option.act.move) for option in options))
    one_of_each_kind = {type(question): question for question in sitting.game.questions()[::-1]}
    questions = [talk.narrator.name(question) for question in reversed(one_of_each_kind.values())]
    commands = [vocabulary.keyword(key)[0] for key in ("rules", "repeat", "quit")]
    talk.say("help", calls=calls[:_MOST_EXAMPLES], others=(*questions, *commands))


def _read_rules(sitting: Sitting, speaker: Seat | None) -> None:
    sitting.talk.say("rules")


GAME_COMMANDS: dict[str, Callable[[Sitting, Seat | None], None]] = {
    "help": offer_help,
    "rules": _read_rules,
}
