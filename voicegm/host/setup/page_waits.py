"""Two questions that are asked only while the table's page is open."""

from dataclasses import replace

from voicegm.host.dialogue.questions import ask
from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.wishes import plain_wishes
from voicegm.host.stage import Stage
from voicegm.language.pack import Pack
from voicegm.table.progress import Wish

_TIME_TO_LOOK = 20.0  # seconds
_TIME_TO_CHOOSE = 30.0  # seconds


def show_how_to_play(talk: Talk, waits_for_the_table: bool) -> None:
    ready = {True: talk.vocabulary.keyword("continue") + talk.vocabulary.keyword("yes")}
    limit, pace = None if waits_for_the_table else _TIME_TO_LOOK, talk.pace
    talk.pace = lambda: replace(pace(), time=pace().time or 1)  # it starts even with no time limits
    try:
        ask(talk, talk.line("say_continue"), ready, tries=None, time_limit=limit)
    finally:
        talk.pace = pace


def offer_to_play_again(stage: Stage, pack: Pack) -> Wish | None:
    """None lets the command end."""
    talk = Talk(stage, pack, STANDING_COMMANDS)
    wishes = plain_wishes(talk, "again", "another_game", "enough")
    wish = ask(talk, talk.line("what_next"), wishes, tries=None, time_limit=_TIME_TO_CHOOSE)
    return None if wish == Wish("enough") else wish
