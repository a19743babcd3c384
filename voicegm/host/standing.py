"""The commands that work at every moment, in a game or not."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from voicegm.host.stage import Stop

if TYPE_CHECKING:
    from voicegm.host.talk import Talk

# Each command's setting, its step, and how far that setting goes in this direction.
_DIALS = {
    "slower": ("speed", -1, 4),
    "faster": ("speed", 1, 8),
    "quieter": ("volume", -1, 5),
    "louder": ("volume", 1, 2),
    "less_detail": ("detail", -1, 1),
    "more_detail": ("detail", 1, 1),
}


def standing_commands(talk: "Talk") -> dict[str, Callable[[], None]]:
    return {
        "repeat": lambda: talk.say_line(talk.last_news),
        "pause": partial(pause, talk, "paused"),
        **{key: partial(_turn_dial, talk, key) for key in _DIALS},
        "quit": partial(_quit, talk),
    }


def pause(talk: "Talk", why: str) -> None:
    talk.stage.report({"type": "paused"})
    talk.say(why)
    going_on = {True: talk.vocabulary.keyword("continue") + talk.vocabulary.keyword("yes")}
    talk.choose(talk.line("say_continue"), going_on, hint=talk.line("still_paused"))


def _turn_dial(talk: "Talk", key: str) -> None:
    setting, step, furthest = _DIALS[key]
    value = getattr(talk.stage.settings, setting) + step
    if value * step > furthest:
        talk.say("no_further")
        return
    change: dict[str, Any] = {setting: value}
    talk.stage.remember(replace(talk.stage.settings, **change))
    talk.say("dial_turned", dial=key)


def _quit(talk: "Talk") -> None:
    if talk.confirm(talk.line("really_quit"), tries=2, also=talk.vocabulary.keyword("quit")):
        raise Stop
