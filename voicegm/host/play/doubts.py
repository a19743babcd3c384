"""The questions for a race that the judge alone cannot settle."""

from dataclasses import replace

from voicegm.host.dialogue.questions import agrees, ask
from voicegm.host.play.menu import Menu
from voicegm.host.play.race_states import Stranger
from voicegm.host.play.sitting import Sitting
from voicegm.language.vocabulary import Phrases
from voicegm.rules.calls import Option
from voicegm.rules.seats import Seat

_TRIES = 2
_TIME_TO_OWN_UP = 5.0  # seconds. It may have been a noise, so silence must not hold the game up


def ask_who(sitting: Sitting, stranger: Stranger) -> Seat | None:
    """It gives nothing of the call away, so that nobody can choose whether to own it."""
    talk, speakers = sitting.talk, sitting.party.speakers
    likeliest = (player for player in stranger.likeliest if player in speakers)
    seats = map(sitting.now.seat_of, dict.fromkeys((*likeliest, *speakers)))
    answers: dict[Seat | None, Phrases] = {
        seat: talk.vocabulary.keyword("it_was", player=seat) for seat in seats
    }
    answers[None] = talk.vocabulary.keyword("nobody")
    seat = ask(talk, talk.line("who_was_that"), answers, _TRIES, time_limit=_TIME_TO_OWN_UP)
    if seat is not None:
        player = sitting.party.seats[seat]
        sitting.change_player(seat, replace(player, doubts=player.doubts + 1))
        if stranger.phrase and stranger.is_latest:
            talk.stage.confirm_call(player.nickname, stranger.phrase)
    return seat


def ask_the_table(sitting: Sitting, menu: Menu, caller: Seat) -> Option | None:
    """Asking the caller would give them a second try, so the table hears the call again."""
    talk, vocabulary = sitting.talk, sitting.talk.vocabulary
    talk.say("listen_again", player=caller)
    talk.stage.play_back()
    if only := menu.only_option(caller, None):
        cue = talk.line("was_that", words=sitting.now.own_word(only.act) or only.act.move)
        found = only if agrees(talk, cue, _TRIES) else None
    else:
        calls = {
            option: (*vocabulary.phrases(option.act.move), menu.phrase_of(option.act))
            for option in menu.shouts_of(caller)
        }
        nothing = {None: vocabulary.keyword("nothing")}
        found = ask(talk, talk.line("what_was_that"), calls | nothing, _TRIES)
    if found:
        sitting.races.note_mix_up(sitting.now, found.act.move)
        talk.stage.confirm_call(talk.players[caller], menu.phrase_of(found.act))
    return found


def ask_the_buzzer(sitting: Sitting, menu: Menu, caller: Seat) -> Option | None:
    """A key says who was first, but not what they call."""
    talk, options = sitting.talk, menu.shouts_of(caller)
    calls = {option: talk.vocabulary.phrases(option.act.move) for option in options}
    numbered = tuple(
        talk.line("numbered", number=number % 10, words=option.act.move)
        for number, option in enumerate(options, start=1)
    )
    return ask(talk, talk.line("which_call", player=caller, calls=numbered), calls, tries=1)
