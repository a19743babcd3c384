"""Speaking into the room, and falling silent when told to."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from voicegm.frontends.room.devices import Room
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener
from voicegm.sound import Samples, silence, to_samples

_LONG = to_samples(4)  # from this length on, a sound is an explanation that can be cut short


@dataclass(frozen=True)
class PlayedSound:
    """When a sound starts and ends on the clock, as the table hears it."""

    start: int
    end: int
    was_cut: bool = False


class Mouth:
    def __init__(
        self,
        room: Room,
        listener: Listener,
        interpreter: Interpreter,
        stop_words: Collection[str],
        meanwhile: Callable[[], None],
    ) -> None:
        self._keys: list[tuple[str, int]] = []  # pressed, and not yet dealt with
        self._room = room
        self._listener = listener
        self._interpreter = interpreter
        self._stop_words = stop_words
        self._meanwhile = meanwhile

    def pressed(self) -> list[tuple[str, int]]:
        self._keys += self._room.keys()
        return self._keys

    def take_keys(self) -> list[tuple[str, int]]:
        """Those that `pressed` has seen, which are then dealt with."""
        keys, self._keys = self._keys, []
        return keys

    def start(self, sound: Samples) -> int:
        """Begins to play, and tells when the sound left. Slow work is done while it plays."""
        sent = self._room.play(sound) if len(sound) else None
        self._meanwhile()
        return self._listener.now - self._listener.ear.echo_delay if sent is None else sent

    def heard_at(self, sent: int) -> int:
        """Waits until what left at that moment reaches the table, and tells when that is."""
        self._listener.advance(sent)
        moment = sent + self._listener.ear.echo_delay
        self._listener.advance(moment)
        return moment

    def play(self, sound: Samples) -> PlayedSound:
        end = self.heard_at(self.start(sound) + len(sound))
        return PlayedSound(end - len(sound), end)

    def explain(
        self, sound: Samples, answers: Collection[str] = (), is_cue: bool = False
    ) -> PlayedSound:
        """A key cuts a cue short. A key, "stop" or one of the answers cuts a long sound short."""
        listener, is_long = self._listener, len(sound) >= _LONG
        keys_before, sent = len(self.pressed()), self.start(sound)
        end, checked, is_cut = sent + len(sound), sent, False
        while listener.now < end and not is_cut:
            listener.advance(listener.now + 1)
            is_cut = (is_long or is_cue) and len(self.pressed()) > keys_before
            for utterance in listener.waiting_since(checked) if is_long else ():
                checked = utterance.end
                words = self._interpreter.pick_out(utterance, (*self._stop_words, *answers))
                if words in self._stop_words:
                    listener.pass_over(utterance)
                is_cut |= words is not None
        end = self.heard_at(self._room.play(silence(0.01)) if is_cut else end)
        return PlayedSound(min(sent + listener.ear.echo_delay, end), end, is_cut)
