"""Answers to the questions that any game can be asked."""

from voicegm.host.play.sitting import Sitting
from voicegm.rules.calls import Act
from voicegm.rules.common import AskCards, AskTable, NoCount
from voicegm.rules.seats import Seat

_PLAYS_RECALLED = 3


def tell_whose_turn(sitting: Sitting, speaker: Seat | None) -> None:
    sitting.talk.say("whose_turn", player=sitting.game.expects().turn)


def read_my_cards(sitting: Sitting, speaker: Seat | None) -> None:
    """By voice, "my" means the only person at the table, or else the player whose turn it is."""
    people = sitting.now.people
    seat = people[0] if len(people) == 1 else speaker
    seat = sitting.game.expects().turn if seat is None else seat
    asking = people if seat is None else (seat,)  # in a race, it may have been anyone
    answers = (event for one in asking for event in sitting.game.answer(AskCards(one)))
    sitting.talk.announce(dict.fromkeys(answers))


def tell_who_is_out(sitting: Sitting, speaker: Seat | None) -> None:
    out = sitting.game.rules.sitting_out(sitting.game.state)
    if speaker is not None and speaker not in out:
        sitting.talk.say("you_are_in", player=speaker)
    else:
        sitting.talk.say("who_is_out", players=out)


def read_what_fits(sitting: Sitting, speaker: Seat | None) -> None:
    talk, cards = sitting.talk, tuple(offer.reading for offer in sitting.now.offers)
    talk.say_line(talk.discreetly(sitting.game.expects().turn, talk.line("you_have", cards=cards)))


def tell_why(sitting: Sitting, speaker: Seat | None) -> None:
    if reason := sitting.races.reason_in(sitting.game):
        sitting.talk.say_line(reason)
    elif sitting.game.expects().offers:  # in a game of hands, "what happened?" is about the cards
        tell_last_plays(sitting, speaker)
    else:
        sitting.talk.say("no_verdict_yet")


def tell_last_plays(sitting: Sitting, speaker: Seat | None) -> None:
    talk, steps = sitting.talk, sitting.history.steps
    acts = [step.action for step in steps if isinstance(step.action, Act)]
    plays = [act for act in acts if "card" in vars(act.move)][-_PLAYS_RECALLED:]
    for act in plays:
        talk.say("was_played", player=act.seat, words=act.move)
    if not plays:
        talk.announce(sitting.game.answer(AskTable()))


def tell_cards_left(sitting: Sitting, speaker: Seat | None) -> None:
    cards = sitting.game.rules.undealt(sitting.game.state)
    if cards is None:
        sitting.talk.announce([NoCount()])
    else:
        sitting.talk.say("cards_left", cards=cards)
