"""What a player may say at any moment of a game. None of it costs anything."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from voicegm.host.sitting import Sitting
from voicegm.host.talk import Command
from voicegm.language.line import Line
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Phrases
from voicegm.rules.calls import Act, Event, Question
from voicegm.rules.common import AskCards
from voicegm.rules.seats import Seat, all_seats
from voicegm.table.party import MOST_TIME

NEXT = Command("next")  # closes a race
MOST_DISPUTES = 2  # a game, for each player
HEAD_START_STEP = 0.1  # seconds
_MOST_EXAMPLES = 6  # calls that the help reads out
_RACES_TO_DISPUTE_IN = 2  # the next race is open before anyone can object


@dataclass(frozen=True)
class Undone(Event):
    pass


@dataclass(frozen=True)
class Disputed(Event):
    player: Seat


def commands_of(sitting: Sitting) -> Iterator[tuple[Command, Phrases]]:
    vocabulary = sitting.talk.vocabulary
    for key in (*_COMMANDS, *sitting.talk.commands):
        yield Command(key), vocabulary.keyword(key)
    if sitting.game.expects().is_race and sitting.game.expects().lapses:
        yield NEXT, vocabulary.keyword(NEXT.key)
    if sitting.game.rules.shouts():
        for seat in all_seats(len(sitting.table.seats)):
            for key in () if sitting.is_computer(seat) else _ABOUT_A_PLAYER:
                yield Command(key, seat), vocabulary.keyword(key, player=seat)


def obey(sitting: Sitting, order: Command | Question, speaker: Seat | None) -> None:
    if isinstance(order, Question):
        sitting.talk.announce(sitting.game.answer(order))
    elif order.player is not None:
        _ABOUT_A_PLAYER[order.key](sitting, order.player)
    elif order.key in _COMMANDS:
        _COMMANDS[order.key](sitting, speaker)
    else:
        sitting.talk.obey(order.key)


def offer_help(sitting: Sitting, speaker: Seat | None = None) -> None:
    calls, others, rarer = help_phrases(sitting)
    if not all(sitting.talk.stage.understands(normalise(line.text)) for line in others):
        # With no recogniser, it offers only what it was taught.
        lines = (*others, *rarer)
        others = (
            tuple(x for x in lines if sitting.talk.stage.understands(normalise(x.text))) or others
        )
    sitting.talk.say("help", calls=calls, others=others)


def help_phrases(sitting: Sitting) -> tuple[tuple[Line, ...], ...]:
    """The calls of the moment, what is most often wanted besides, and all the rest."""
    narrator, expectation = sitting.talk.narrator, sitting.game.expects()
    # A shout that is owed in a turn is left out: the game master never hints at "Last!".
    moves = (o.act.move for o in expectation.options if expectation.is_race or not o.by_voice)
    calls = tuple(map(narrator.name, dict.fromkeys(moves)))
    if len(calls) > _MOST_EXAMPLES:
        calls = (*calls[: _MOST_EXAMPLES // 2], *calls[-_MOST_EXAMPLES // 2 :])
    questions: dict[type, Line] = {}
    for question in sitting.game.questions():
        questions.setdefault(type(question), narrator.name(question))
    common = ("rules", "repeat", "pause", "quit", "more_help")
    rest = {c.key: c for c, _ in reversed(list(commands_of(sitting)))}
    rarer = (c for c in reversed(rest.values()) if c.key not in (*common, "help", "continue"))
    return (
        calls,
        (*questions.values(), *map(narrator.keyword, common)),
        tuple(narrator.keyword(command.key, player=command.player) for command in rarer),
    )


def _offer_more_help(sitting: Sitting, speaker: Seat | None) -> None:
    sitting.talk.say("more_help", commands=help_phrases(sitting)[-1])


def _read_rules(sitting: Sitting, speaker: Seat | None) -> None:
    sitting.talk.say("rules")


def _tell_whose_turn(sitting: Sitting, speaker: Seat | None) -> None:
    sitting.talk.say("whose_turn", player=sitting.game.expects().turn)


def _read_my_cards(sitting: Sitting, speaker: Seat | None) -> None:
    """A voice that is not known speaks for the player whose turn it is, or for the only person."""
    people = [seat for seat in all_seats(len(sitting.table.seats)) if not sitting.is_computer(seat)]
    seat = people[0] if len(people) == 1 else speaker
    seat = sitting.game.expects().turn if seat is None else seat
    if AskCards(Seat(0)) not in sitting.game.questions():
        sitting.talk.say("cannot_see")
    elif seat is None:
        sitting.talk.say("whose_cards", example=AskCards(Seat(0)))
    else:
        obey(sitting, AskCards(seat), speaker)


def _tell_why(sitting: Sitting, speaker: Seat | None) -> None:
    sitting.talk.say_line(sitting.why or sitting.talk.line("no_verdict_yet"))


def _undo(sitting: Sitting, speaker: Seat | None) -> None:
    talk = sitting.talk
    step = sitting.history.latest_call(lambda _, act: not sitting.is_computer(act.seat))
    if step is None or not isinstance(step.action, Act):
        talk.say("nothing_to_undo")
        return
    cue = talk.line("really_undo", player=step.action.seat, words=step.action.move)
    if talk.confirm(cue, tries=2, also=talk.vocabulary.keyword("undo")):
        sitting.take_back(step)
        talk.announce([Undone(), *sitting.game.rules.table(sitting.game.state)])


def _change_time(factor: float | None, sitting: Sitting, speaker: Seat | None) -> None:
    pace = sitting.table.pace
    time = factor and min(max((pace.time or MOST_TIME) * factor, 1), MOST_TIME)
    sitting.change_table(replace(sitting.table, pace=replace(pace, time=time)))
    stage = sitting.talk.stage
    stage.remember(stage.settings.with_rule("time", f"{time:g}" if time else "off"))
    sitting.talk.say("time_is", times=time and round(time))


def _dispute(sitting: Sitting, seat: Seat) -> None:
    history = sitting.history
    step = history.latest_call(lambda step, act: True)
    is_recent = any(step is recent for recent in history.steps[-_RACES_TO_DISPUTE_IN:])
    expectation = step.before.expects() if step and is_recent and step.was_shout else None
    could_call = expectation and any(o.by_voice and o.act.seat == seat for o in expectation.options)
    if not (step and isinstance(step.action, Act) and expectation and expectation.is_race):
        sitting.talk.say("nothing_to_dispute")
    elif step.action.seat == seat:
        sitting.talk.say("it_was_you", player=seat)
    elif not could_call:
        sitting.talk.say("was_not_in_it", player=seat)
    elif sitting.disputes.count(seat) == MOST_DISPUTES:
        sitting.talk.say("no_more_disputes", player=seat)
    else:
        sitting.disputes += (seat,)
        sitting.take_back(step)
        sitting.disputed = (tuple(sorted((seat, step.action.seat))), step.action)
        sitting.talk.announce([Disputed(seat), *filter(None, [expectation.cue])])


def _change_head_start(step: float | None, sitting: Sitting, seat: Seat) -> None:
    player = sitting.table.seats[seat]
    player = player.with_head_start(player.head_start + step if step else 0)
    sitting.change_table(sitting.table.with_player(seat, player))
    sitting.talk.say("head_start_is", player=seat, tenths=round(player.head_start * 10))


_COMMANDS: dict[str, Callable[[Sitting, Seat | None], None]] = {
    "help": offer_help,
    "more_help": _offer_more_help,
    "rules": _read_rules,
    "whose_turn": _tell_whose_turn,
    "my_cards": _read_my_cards,
    "why": _tell_why,
    "undo": _undo,
    "continue": lambda sitting, speaker: None,  # the cue follows every command
    "more_time": partial(_change_time, 2),
    "less_time": partial(_change_time, 0.5),
    "no_time_limits": partial(_change_time, None),
}
_ABOUT_A_PLAYER: dict[str, Callable[[Sitting, Seat], None]] = {
    "dispute": _dispute,
    "more_head_start": partial(_change_head_start, HEAD_START_STEP),
    "less_head_start": partial(_change_head_start, -HEAD_START_STEP),
}
