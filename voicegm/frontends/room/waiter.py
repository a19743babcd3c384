"""Waiting for the table's answer, whether it comes by voice, by buzzer or by choosing with keys."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from voicegm.frontends.room.announcer import seconds_after
from voicegm.frontends.room.keys import KeyChoice, ReadOut, buzzer_of
from voicegm.frontends.room.mouth import Mouth
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import NOTICE, Listener
from voicegm.language.text import normalise
from voicegm.sound import to_samples, to_seconds
from voicegm.storage.journal import Listened
from voicegm.table.listening import Heard, Listening, Speech
from voicegm.table.taps import LONGEST_TRIP, Key, Tap
from voicegm.table.verdict import Call
from voicegm.table.window import Window

_BROWSING_TIME = 30.0  # seconds after an arrow key, in which no time limit runs out


class Waiter:
    def __init__(
        self,
        interpreter: Interpreter,
        listener: Listener,
        mouth: Mouth,
        shortcuts: Mapping[str, str],
        read_out: Callable[[str], None],
    ) -> None:
        self._interpreter = interpreter
        self._listener = listener
        self._mouth = mouth
        self._shortcuts = shortcuts
        self._read_out = read_out

    def wait(
        self, window: Window, listening: Listening, phones: Collection[str] | None = None
    ) -> Listened:
        """Until there is an answer or the window closes. It has no window if a key settled it.

        `phones` are the players who have one, and None where there is no page at all.
        """
        # The arrow keys read each choice aloud.
        is_secret = listening.audience in (phones or ())
        choice = KeyChoice(
            replace(listening, offered=()) if is_secret else listening, self._shortcuts
        )
        while True:
            began = self._listener.now
            heard = self._interpreter.hear(self._listener, window, listening)
            is_from_sound, ended = not heard.is_silence, self._listener.now
            if phones is not None:
                self._await_earlier_taps(listening)
            presses = sorted(self._mouth.take_keys(), key=lambda press: press[1])
            for key, moment in presses:
                if isinstance(key, Tap):
                    tapped = self._with_tap(heard, key, moment, window, listening)
                    is_from_sound &= replace(tapped, buzzes=heard.buzzes) == heard
                    heard = tapped
                elif (buzzer := buzzer_of(key, listening.buzzers)) and moment >= window.since:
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

    def _await_earlier_taps(self, listening: Listening) -> None:
        """A shout that is owed in a turn is in time if it was made before the next card's tap."""
        is_owed = any(normalise(words) in listening.shouted for _, words in listening.offered)
        moments = [at for key, at in self._mouth.pressed() if isinstance(key, Tap)]
        if moments and is_owed and not listening.is_race:
            self._listener.advance(min(moments) + to_samples(LONGEST_TRIP))
            self._mouth.pressed()

    def _with_tap(
        self, heard: Heard, tap: Tap, moment: int, window: Window, listening: Listening
    ) -> Heard:
        onset = round(to_seconds(moment - window.opens), 3)
        if tap.kind == "choice" and not _is_meant(heard) and _is_on_offer(tap, listening):
            return replace(heard, speech=Speech(tap.words, True, onset, tap.player), verdict=None)
        if tap.kind != "shout" or not tap.player or not listening.shouted:
            return heard
        call = Call(tap.player, tap.words or None, onset)
        if listening.is_race and moment >= window.since:
            return replace(heard, buzzes=(*heard.buzzes, call))
        if not listening.is_race and tap.words in listening.shouted:
            return replace(heard, shouts=(*heard.shouts, call))
        return heard


def wakes_at(key: Key, moment: int, buzzers: Collection[str | None]) -> int:
    """Only a buzzer is timed against a voice. Any other key need not wait for talk to end."""
    if isinstance(key, Tap):
        return moment + to_samples(LONGEST_TRIP) - NOTICE if key.kind == "shout" else 0
    return moment if buzzer_of(key, buzzers) else 0


def _is_on_offer(tap: Tap, listening: Listening) -> bool:
    """It may have been made a moment ago, for something that is no longer asked."""
    offered = {(player, normalise(words)) for player, words in listening.offered}
    is_command = tap.player is None and tap.words in listening.extras
    is_own_turn = tap.player is not None and tap.player == listening.audience
    if is_own_turn and normalise(tap.words) in listening.phrases:
        return True  # such as the side in Domino, which is understood but not offered
    return is_command or (tap.player, normalise(tap.words)) in offered


def _is_meant(heard: Heard) -> bool:
    """Whether it is more than a noise. A noise must not make a key be ignored."""
    is_a_call = heard.verdict is not None and heard.verdict.kind != "none"
    return is_a_call or bool(heard.speech and heard.speech.words and heard.speech.sure)
