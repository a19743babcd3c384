"""A player who cannot see says "by ear". That is remembered, and holds while they are seated."""

from voicegm.host.dialogue.questions import ask
from voicegm.host.play.searching import is_among
from voicegm.host.play.sitting import Sitting
from voicegm.rules.seats import Seat


def search_by_ear(sitting: Sitting, speaker: Seat | None) -> None:
    talk, people = sitting.talk, sitting.now.people
    seat = people[0] if len(people) == 1 else speaker
    if seat is None:
        names = {one: talk.vocabulary.keyword("it_was", player=one) for one in people}
        seat = ask(talk, talk.line("by_ear_for_whom"), names, tries=1)
    if seat is None:
        sitting.wants_ears = True
    elif not is_among(talk.players[seat], talk.settings.by_ear):
        talk.change_settings(by_ear=(*talk.settings.by_ear, talk.players[seat]))
    talk.say("by_ear_now", player=seat)
    sitting.follow_the_screens()


def search_by_eye(sitting: Sitting, speaker: Seat | None) -> None:
    talk, sitting.wants_ears = sitting.talk, False
    absent = (name for name in talk.settings.by_ear if not is_among(name, talk.players))
    talk.change_settings(by_ear=tuple(absent))
    sitting.follow_the_screens()
    talk.say("by_eye_now", is_on=sitting.game.rules.setup.by_eye)
