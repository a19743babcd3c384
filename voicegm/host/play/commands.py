"""What a player may say at any moment of a game. None of it costs anything."""

from collections.abc import Callable, Iterator
from functools import partial

from voicegm.host.dialogue.questions import agrees
from voicegm.host.dialogue.standing import PAUSE, pause
from voicegm.host.dialogue.talk import Command
from voicegm.host.dialogue.timing import TIME_COMMANDS, time_rule
from voicegm.host.dialogue.wishes import NEW_WORD
from voicegm.host.play import answers, by_ear, dispute
from voicegm.host.play.deeds import NO_ANSWER, WHICH_IS_BEST, YOU_CHOOSE
from voicegm.host.play.rulings import Undone
from voicegm.host.play.sitting import Sitting
from voicegm.language.line import Line
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Phrases
from voicegm.rules.calls import Act, Question
from voicegm.rules.common import AskScore, AskTable
from voicegm.rules.seats import Seat, all_seats
from voicegm.table.progress import Wish
from voicegm.table.stage_events import MarkedWrong

NEXT, HELP = Command("next"), Command("help")  # the first closes a race
HEAD_START_STEP = 0.1  # seconds
_MOST_EXAMPLES = 6  # calls that the help reads out
_FEW_EXAMPLES = 3
_ABOUT_A_HAND = ("what_fits", "last_play")
_WISHES_IN_HELP = ("another_game", "start_again", "new_player", "leaving", "house_rules")


def unlisted_commands(is_race: bool) -> tuple[Command, ...]:
    keys = ("are_you_there", "too_hard", "not_fair", "is_it_saved", *["it_was_me"] * is_race)
    return tuple(map(Command, keys))


def commands_of(sitting: Sitting) -> Iterator[tuple[Command, Phrases]]:
    vocabulary = sitting.talk.vocabulary
    expectation = sitting.game.expects()
    for key in _COMMANDS:
        if key not in _ABOUT_A_HAND or expectation.offers:
            yield Command(key), vocabulary.keyword(key)
    if expectation.offers and expectation.turn in sitting.now.people:  # a turn takes these itself
        yield from ((c, vocabulary.keyword(c.key)) for c in (WHICH_IS_BEST, YOU_CHOOSE))
    for key in _ABOUT_A_SPREAD if sitting.game.rules.has_a_spread else ():
        yield Command(key), vocabulary.keyword(key)
    yield from sitting.talk.commands().items()
    if expectation.is_race and expectation.lapses:
        yield NEXT, vocabulary.keyword(NEXT.key)
    if sitting.game.rules.shouts():
        for seat in all_seats(len(sitting.party.seats)):
            for key in () if sitting.now.is_computer(seat) else _ABOUT_A_PLAYER:
                yield Command(key, seat), vocabulary.keyword(key, player=seat)


def obey(sitting: Sitting, order: Command | Question | Wish, speaker: Seat | None) -> None:
    if isinstance(order, Question):
        sitting.talk.announce(sitting.game.answer(order))
        if order == AskScore() and _do_head_starts_adapt(sitting):
            tell_head_starts(sitting)
    elif isinstance(order, Wish):
        sitting.talk.obey(order)
    elif order.key in _UNLISTED:
        _UNLISTED[order.key](sitting, speaker)
    elif order.player is not None:
        _ABOUT_A_PLAYER[order.key](sitting, order.player)
    elif order.key in _COMMANDS:
        _COMMANDS[order.key](sitting, speaker)
    elif order.key in _ABOUT_A_SPREAD:
        _ABOUT_A_SPREAD[order.key](sitting, speaker)
    elif order == PAUSE:
        pause_the_game(sitting)
    else:
        sitting.talk.obey(order)


def pause_the_game(sitting: Sitting, why: str = "paused") -> None:
    """The last verdict can still be questioned. In a race, an answer could tell the next card."""
    keys = {"undo", "dispute", "that_was_wrong", "rules"}
    is_turn = not sitting.game.expects().is_race
    keys |= {"whose_turn", "my_cards", "last_play"} if is_turn else set()
    orders = {
        command: (phrases, partial(obey, sitting, command, None))
        for command, phrases in commands_of(sitting)
        if command.key in keys
    }
    for question in (AskScore(), AskTable()) if is_turn else ():
        if question in sitting.game.questions():
            answer = partial(obey, sitting, question, None)
            orders[Command(question.key())] = sitting.talk.vocabulary.phrases(question), answer
    with sitting.talk.with_commands(orders, instead_of=PAUSE):
        pause(sitting.talk, why)


def tell_head_starts(sitting: Sitting) -> None:
    for seat, head_start in enumerate(sitting.now.head_starts):
        if tenths := round(head_start * 10):
            sitting.talk.say("head_start_is", player=Seat(seat), tenths=tenths)


def _do_head_starts_adapt(sitting: Sitting) -> bool:
    now = sitting.now
    has_young_racer = now.game.rules.setup.young and now.game.expects().is_race
    return now.is_catching_up or bool(now.is_spoken and has_young_racer)


def _say_what_can_be_done(sitting: Sitting, speaker: Seat | None) -> None:
    calls = () if _is_hand_secret(sitting) else help_phrases(sitting)[0][:_FEW_EXAMPLES]
    sitting.talk.say(NO_ANSWER.key, calls=calls)


def _is_hand_secret(sitting: Sitting) -> bool:
    return any(sitting.talk.is_secret(offer.reading) for offer in sitting.game.expects().offers)


def offer_help(sitting: Sitting, speaker: Seat | None = None) -> None:
    calls, others, rarer = help_phrases(sitting)
    if not all(sitting.talk.understands((normalise(line.text),)) for line in others):
        # With no recogniser, it offers only what it was taught.
        lines = (*others, *rarer)
        others = tuple(x for x in lines if sitting.talk.understands((normalise(x.text),))) or others
        others += (sitting.talk.narrator.keyword(NEW_WORD),)
    if _is_hand_secret(sitting):
        sitting.talk.say("help_in_secret", others=others)
    else:
        sitting.talk.say("help", calls=calls, others=others)


def help_phrases(sitting: Sitting) -> tuple[tuple[Line, ...], ...]:
    """The calls of the moment, what is most often wanted besides, and all the rest."""
    narrator, expectation = sitting.talk.narrator, sitting.game.expects()
    # A shout that is owed in a turn is left out: the game master never hints at "Last!".
    moves = (o.act.move for o in expectation.options if expectation.is_race or not o.is_shout)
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
    talk = sitting.talk
    talk.say("more_help", commands=help_phrases(sitting)[-1])
    if talk.wishes():
        wishes = (talk.narrator.keyword(key, player=Seat(0)) for key in _WISHES_IN_HELP)
        talk.say("wishes_help", wishes=tuple(wishes))


def _read_rules(sitting: Sitting, speaker: Seat | None) -> None:
    sitting.talk.say("rules", real_cards=sitting.now.has_real_cards)
    if sitting.game.rules.setup.by_eye:
        sitting.talk.say("rules_by_eye")


def _mark_wrong(sitting: Sitting, speaker: Seat | None) -> None:
    sitting.talk.note(MarkedWrong())
    sitting.talk.say("marked_wrong")


def _undo(sitting: Sitting, speaker: Seat | None) -> None:
    talk = sitting.talk
    step = sitting.history.latest_call(lambda _, act: act.seat in sitting.now.people)
    if step is None or not isinstance(step.action, Act):
        talk.say("nothing_to_undo")
        return
    cue = talk.line("really_undo", player=step.action.seat, words=step.action.move)
    if agrees(talk, cue, also=talk.vocabulary.keyword("undo")):
        sitting.races.note_mix_up(sitting.now, step.action.move)
        sitting.take_back(step)
        talk.announce([Undone(), *sitting.game.table()])


def _change_time(command: str, sitting: Sitting, speaker: Seat | None) -> None:
    sitting.change_rule(time_rule(sitting.party.pace, command))
    time = sitting.party.pace.time
    sitting.talk.say("time_is", times=time and round(time))


def _dispute(sitting: Sitting, seat: Seat) -> None:
    dispute.step(sitting, dispute.state_of(sitting), dispute.Objection(seat))


def _claim_the_last_race(sitting: Sitting, speaker: Seat | None) -> None:
    people = sitting.now.people
    seat = people[0] if len(people) == 1 else speaker
    if seat is None:
        sitting.talk.say(
            "how_to_dispute", words=sitting.talk.narrator.keyword("dispute", player=people[0])
        )
    else:
        _dispute(sitting, seat)


def _offer_to_go_easy(sitting: Sitting, speaker: Seat | None) -> None:
    """For a player who is losing heart. It names whoever has it hardest."""
    now, counts = sitting.now, sitting.game.rules.counts(sitting.game.state)
    worst = min if now.game.expects().is_race else max
    seat = worst(now.people, key=lambda seat: counts[seat] if counts else 0)
    if speaker in now.game.rules.setup.young or seat in now.game.rules.setup.young:
        sitting.talk.say("cheer_up")
    else:
        sitting.talk.say(
            "how_to_go_easy", words=sitting.talk.narrator.keyword("young", player=seat)
        )


def _answer_a_complaint(sitting: Sitting, speaker: Seat | None) -> None:
    """It is taken to be about the last race, if there was one."""
    if reason := sitting.races.reason_in(sitting.game):
        sitting.talk.say_line(reason)
    else:
        _offer_to_go_easy(sitting, speaker)


def _change_head_start(step: float | None, sitting: Sitting, seat: Seat) -> None:
    player = sitting.party.seats[seat]
    player = player.with_head_start(player.head_start + step if step else 0)
    sitting.change_player(seat, player)
    sitting.talk.say("head_start_is", player=seat, tenths=round(player.head_start * 10))


_COMMANDS: dict[str, Callable[[Sitting, Seat | None], None]] = {
    "help": offer_help,
    "more_help": _offer_more_help,
    "rules": _read_rules,
    "whose_turn": answers.tell_whose_turn,
    "my_cards": answers.read_my_cards,
    "am_i_out": answers.tell_who_is_out,
    "what_fits": answers.read_what_fits,
    "last_play": answers.tell_last_plays,
    "cards_left": answers.tell_cards_left,
    "why": answers.tell_why,
    "undo": _undo,
    "that_was_wrong": _mark_wrong,
    "continue": lambda sitting, speaker: None,  # the cue follows every command
    **{command: partial(_change_time, command) for command in TIME_COMMANDS},
}
# No help and no page offers these. Their words are entries of `[around]`.
_UNLISTED: dict[str, Callable[[Sitting, Seat | None], None]] = {
    NO_ANSWER.key: _say_what_can_be_done,
    "are_you_there": lambda sitting, speaker: sitting.talk.say("i_am_here"),
    "is_it_saved": lambda sitting, speaker: sitting.talk.say("always_saved"),
    "it_was_me": _claim_the_last_race,
    "too_hard": _offer_to_go_easy,
    "not_fair": _answer_a_complaint,
}
_ABOUT_A_SPREAD: dict[str, Callable[[Sitting, Seat | None], None]] = {
    "by_ear": by_ear.search_by_ear,
    "by_eye": by_ear.search_by_eye,
}
_ABOUT_A_PLAYER: dict[str, Callable[[Sitting, Seat], None]] = {
    "dispute": _dispute,
    "more_head_start": partial(_change_head_start, HEAD_START_STEP),
    "less_head_start": partial(_change_head_start, -HEAD_START_STEP),
}
