"""The commands that work at every moment, in a game or not."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from voicegm.host.dialogue.questions import agrees, ask
from voicegm.host.dialogue.talk import Command, Talk
from voicegm.host.stage import Stop
from voicegm.table.settings import STEPS
from voicegm.table.stage_events import Paused

QUIT = Command("quit")

# Each command's setting, and its step.
_DIALS = {
    "slower": ("speed", -1),
    "faster": ("speed", 1),
    "quieter": ("volume", -1),
    "louder": ("volume", 1),
    "less_detail": ("detail", -1),
    "more_detail": ("detail", 1),
}


def pause(talk: Talk, why: str = "paused") -> None:
    talk.stage.report(Paused())
    talk.say(why)
    going_on = {True: talk.vocabulary.keyword("continue") + talk.vocabulary.keyword("yes")}
    ask(talk, talk.line("say_continue"), going_on, tries=None, hint=talk.line("still_paused"))


def _turn_dial(key: str, talk: Talk) -> None:
    setting, step = _DIALS[key]
    least, most = STEPS[setting]
    value = getattr(talk.stage.settings, setting) + step
    if not least <= value <= most:
        talk.say("no_further")
        return
    change: dict[str, Any] = {setting: value}
    talk.stage.remember(replace(talk.stage.settings, **change))
    talk.say("dial_turned", dial=key)


def _quit(talk: Talk) -> None:
    if agrees(talk, talk.line("really_quit"), also=talk.vocabulary.keyword(QUIT.key)):
        raise Stop


STANDING_COMMANDS: dict[str, Callable[[Talk], None]] = {
    "repeat": Talk.repeat,
    "pause": pause,
    **{key: partial(_turn_dial, key) for key in _DIALS},
    QUIT.key: _quit,
}
