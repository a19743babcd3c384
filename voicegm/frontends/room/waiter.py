"""Waiting for the table's answer, whether it comes by voice, by buzzer or by choosing with keys."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from voicegm.frontends.room.announcer import seconds_after
from voicegm.frontends.room.keys import KeyChoice, ReadOut, buzzer_of
from voicegm.frontends.room.mouth import Mouth
from voicegm.frontends.sentences import SentenceListener, hear
from voicegm.hearing.interpreter import Interpreter
from voicegm.sound import to_seconds
from voicegm.storage.journal import Listened
from voicegm.table.listening import Heard, Listening, Speech
from voicegm.table.verdict import Call
from voicegm.table.window import Window

_BROWSING_TIME = 30.0  # seconds after an arrow key, in which no time limit runs out


class Waiter:
    def __init__(
        self,
        interpreter: Interpreter,
        listener: SentenceListener,
        mouth: Mouth,
        shortcuts: Mapping[str, str],
        read_out: Callable[[str], None],
    ) -> None:
        self._interpreter = interpreter
        self._listener = listener
        self._mouth = mouth
        self._shortcuts = shortcuts
        self._read_out = read_out

    def wait(self, window: Window, listening: Listening) -> Listened:
        """Until there is an answer or the window closes. It has no window if a key settled it."""
        choice = KeyChoice(listening, self._shortcuts)
        while True:
            began = self._listener.now
            heard = hear(self._interpreter, self._listener, window, listening)
            is_from_sound, ended = not heard.is_silence, self._listener.now
            presses = self._mouth.take_keys()
            for key, moment in presses:
                if (buzzer := buzzer_of(key, listening.buzzers)) and moment >= window.since:
                    onset = round(to_seconds(moment - window.opens), 3)
                    buzz = Call(listening.buzzers[buzzer], None, onset)
                    heard = replace(heard, buzzes=(*heard.buzzes, buzz))
                elif not _is_meant(heard) and moment >= window.opens:
                    step = choice.press(key)
                    if isinstance(step, Speech):
                        heard, is_from_sound = replace(heard, speech=step, verdict=None), False
                    elif isinstance(step, ReadOut):
                        self._read_out(step.words)
                        closes = window.closes and seconds_after(ended, _BROWSING_TIME)
                        window = replace(window, closes=closes)
            if not heard.is_silence or not presses:
                is_from_sound |= heard.is_silence
                return Listened(heard, window if is_from_sound else None, began, ended)


def _is_meant(heard: Heard) -> bool:
    """Whether it is more than a noise. A noise must not make a key be ignored."""
    is_a_call = heard.verdict is not None and heard.verdict.kind != "none"
    return is_a_call or bool(heard.speech and heard.speech.words and heard.speech.sure)
