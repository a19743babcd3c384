"""Whether races open on the card's first word, or on a tone."""

from enum import Enum, auto

from voicegm.host.play.sitting import Sitting


class Start(Enum):
    UNTOLD = auto()
    ON_CARD = auto()
    ON_TONE = auto()


def next_start(sitting: Sitting, start: Start) -> Start:
    """On the card only while the game master hears through its own voice. It tells of a change."""
    stage, expectation, rule = sitting.talk.stage, sitting.expects(), sitting.party.pace.start
    if not (stage.is_spoken and expectation.is_race and expectation.cue):
        return start
    if rule != "auto":
        on_tone = rule == "tone"
    else:  # it never goes back to the card, or the table's rule would keep changing
        on_tone = start is Start.ON_TONE or not stage.hears_through_own_voice()
    following = Start.ON_TONE if on_tone else Start.ON_CARD
    is_usual = (
        start is Start.UNTOLD and not on_tone and sitting.talk.game in stage.settings.games_taught
    )
    if following is not start and not is_usual:
        sitting.talk.say("how_to_start", on_tone=on_tone)
    return following
