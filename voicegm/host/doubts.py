"""The rulings for a race that the judge alone cannot settle, and the reasons for a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicegm.host.entries import Entries, Entry
from voicegm.host.menu import Menu
from voicegm.host.sitting import Sitting
from voicegm.language.line import Line
from voicegm.rules.calls import Act, Event, Option
from voicegm.rules.seats import Seat

_TRIES = 2


@dataclass(frozen=True)
class LotDrawn(Event):
    player: Seat


def ask_the_table(sitting: Sitting, menu: Menu, caller: Seat) -> Option | None:
    """Asking the caller would give them a second try, so the table hears the call again."""
    talk, vocabulary = sitting.talk, sitting.talk.vocabulary
    talk.say("listen_again", player=caller)
    talk.stage.play_back()
    if only := menu.only_option(caller, None):
        found = only if talk.confirm(talk.line("was_that", words=only.act.move), _TRIES) else None
    else:
        calls = {option: vocabulary.phrases(option.act.move) for option in menu.shouts_of(caller)}
        nothing = {None: vocabulary.keyword("nothing")}
        found = talk.ask(talk.line("what_was_that"), calls | nothing, _TRIES)
    if found:
        talk.stage.confirm_call(talk.players[caller], vocabulary.shout(found.act.move))
    else:
        talk.say("no_call")
    return found


def ask_the_buzzer(sitting: Sitting, menu: Menu, caller: Seat) -> Option | None:
    """A key says who was first, but not what they call."""
    talk, options = sitting.talk, menu.shouts_of(caller)
    calls = {option: talk.vocabulary.phrases(option.act.move) for option in options}
    numbered = tuple(
        talk.line("numbered", number=number % 10, words=option.act.move)
        for number, option in enumerate(options, start=1)
    )
    found = talk.ask(talk.line("which_call", player=caller, calls=numbered), calls, tries=1)
    if found is None:
        talk.say("no_call")
    return found


def draw_lots(sitting: Sitting, menu: Menu, leaders: Sequence[Entry]) -> Act | None:
    winner = sitting.luck("lots").pick(leaders)
    sitting.talk.announce([LotDrawn(winner.seat)])
    sitting.why = sitting.talk.line("why_by_lot")
    ask = ask_the_buzzer if winner.source == "key" else ask_the_table
    option = menu.only_option(winner.seat, winner.move) or ask(sitting, menu, winner.seat)
    if option and option.fined:
        sitting.talk.say("no_fine_by_lot")
        return None
    return option.act if option else None


def explanation(sitting: Sitting, entries: Entries, winner: Entry) -> Line:
    """The answer to "why?"."""
    talk = sitting.talk
    others = (e for e in entries.in_order() if e.seat != winner.seat and e.source != "computer")
    second = next(others, None)
    if second is None:
        return talk.line("why_alone", player=winner.seat)
    gap = second.onset - winner.onset
    if gap <= 0:
        return talk.line("why_head_start", player=winner.seat, second=second.seat)
    tenths, hundredths = round(gap * 10), max(round(gap * 100), 1)
    return talk.line(
        "why_first", player=winner.seat, second=second.seat, tenths=tenths, hundredths=hundredths
    )
