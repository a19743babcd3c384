"""Playing one game through, moment by moment."""

from voicegm.host.play.commands import pause_the_game
from voicegm.host.play.last_word import hear_objections
from voicegm.host.play.mix_ups import offer_a_call_word
from voicegm.host.play.race import Race
from voicegm.host.play.sitting import Sitting
from voicegm.host.play.starts import Start, next_start
from voicegm.host.play.turn import TurnTaker
from voicegm.rules.calls import Act
from voicegm.rules.catalogue import is_race_game
from voicegm.rules.seats import Seats, all_seats


def play_to_the_end(sitting: Sitting) -> None:
    start, offered = Start.UNTOLD, set[str]()
    known_as_young: Seats = ()
    if sitting.now.is_catching_up and sitting.game.expects().is_race:
        sitting.talk.say("catching_up")
    while not sitting.game.outcome:
        sitting.follow_the_screens()
        _tell_how_the_young_are_helped(sitting, known_as_young)
        known_as_young = sitting.game.rules.setup.young
        if sitting.races.silent_races == sitting.party.pace.auto_pause and sitting.talk.is_spoken:
            sitting.races.silent_races = 0
            pause_the_game(sitting, "nobody_spoke")
            continue
        if sitting.talk.is_spoken:
            offer_a_call_word(sitting, offered)
        start = next_start(sitting, start)
        play_moment(sitting, on_tone=start is not Start.ON_CARD)
        if sitting.is_ending:
            hear_objections(sitting)


def _tell_how_the_young_are_helped(sitting: Sitting, known: Seats) -> None:
    now, talk, rules = sitting.now, sitting.talk, sitting.game.rules
    players = tuple(seat for seat in rules.helped(now.game.state) if seat not in known)
    if not players:
        return
    if is_race_game(rules.name):
        if now.is_spoken:
            talk.say("young_head_start", players=players)
        if not now.has_real_cards:
            talk.say("young_free_slips", players=players, is_named=now.is_spoken)
    elif not now.has_real_cards:
        talk.say("young_turns", players=players)
    talk.announce(rules.further_help())


def play_moment(sitting: Sitting, on_tone: bool) -> None:
    if sitting.game.expects().is_race:
        Race(sitting, on_tone).run()
    else:
        TurnTaker(sitting).run()


def remind_of_own_calls(sitting: Sitting) -> None:
    talk = sitting.talk
    shouts = {talk.vocabulary.shout(move): move for move in sitting.game.rules.shouts()}
    for phrase, word in sitting.party.call_words:
        if phrase in shouts:
            talk.say(
                "shout_call_word", swap=talk.line("word_for_call", word=word, call=shouts[phrase])
            )
    for seat in all_seats(len(sitting.party.seats)):
        words = {
            move: sitting.now.own_word(Act(seat, move))
            for phrase, move in shouts.items()
            if phrase not in dict(sitting.party.call_words)
        }
        swaps = tuple(talk.line("word_for_call", word=w, call=m) for m, w in words.items() if w)
        if swaps:
            talk.say("your_own_call", player=seat, swaps=swaps)
