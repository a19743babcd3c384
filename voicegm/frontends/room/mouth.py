"""Speaking into the room, and falling silent when told to."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from voicegm.frontends.room.devices import Room
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener
from voicegm.sound import Clip, Samples, silence, to_samples
from voicegm.table.taps import Key, Tap

_LONG = to_samples(4)  # from this length on, a sound is an explanation that can be cut short
_HUSH = Clip(silence(0.01))


@dataclass(frozen=True)
class PlayedSound:
    """When a sound starts and ends on the clock, as the table hears it."""

    start: int
    end: int
    was_cut: bool = False


Foretelling = Callable[[PlayedSound], None]
"""Is told when some speech will be heard, as soon as it has been sent."""


class Mouth:
    def __init__(
        self,
        room: Room,
        listener: Listener,
        interpreter: Interpreter,
        stop_words: Collection[str],
        meanwhile: Callable[[], None],
    ) -> None:
        self._keys: list[tuple[Key, int]] = []  # pressed, and not yet dealt with
        self._room = room
        self._listener = listener
        self._interpreter = interpreter
        self._stop_words = stop_words
        self._meanwhile = meanwhile

    def pressed(self) -> list[tuple[Key, int]]:
        self._keys += self._room.keys()
        return self._keys

    def take_keys(self) -> list[tuple[Key, int]]:
        """Those that `pressed` has seen, which are then dealt with."""
        keys, self._keys = self._keys, []
        return keys

    def start(self, clips: Iterable[Clip]) -> None:
        """Begins to play, and does not wait for the end."""
        self._begin(clips, ahead=None)

    def play(
        self, sound: Samples, after: Iterable[Clip] = (), foretell: Foretelling | None = None
    ) -> PlayedSound:
        """Tells when `sound` was heard, which follows the clips of `after`."""
        speech = _Speech(self._room, self._now_leaving())
        speech.send(chain(after, [Clip(sound)]))
        self._while_it_plays(foretell, speech.start, speech.end - len(sound))
        end = self._heard_at(speech.end)
        return PlayedSound(end - len(sound), end)

    def lead_up(
        self, before: Iterable[Clip], rest: Iterable[Clip], foretell: Foretelling | None = None
    ) -> PlayedSound:
        """Tells when `rest` is heard, and returns as soon as it begins."""
        speech = _Speech(self._room, self._now_leaving())
        speech.send(iter(before))
        first_of_rest = len(speech.starts)
        speech.send(iter(rest))
        sent = next(iter(speech.starts[first_of_rest:]), speech.end)
        self._while_it_plays(foretell, sent, speech.end)
        start = self._heard_at(sent)
        return PlayedSound(start, start + speech.end - sent)

    def explain(
        self, clips: Iterable[Clip], answers: Collection[str] = (), is_cue: bool = False
    ) -> PlayedSound:
        """A key cuts a cue short. A key, "stop" or one of the answers cuts a long speech short."""
        listener, unsent, keys_before = self._listener, iter(clips), len(self.pressed())
        speech = self._begin(unsent, ahead=_LONG)
        is_long, checked, is_cut = speech.end - speech.start >= _LONG, speech.start, False
        while listener.now < speech.end and not is_cut:
            listener.advance(listener.now + 1)
            speech.send(unsent, ahead=_LONG, of=listener.now)
            is_cut = (is_long or is_cue) and len(self.pressed()) > keys_before
            is_cut |= is_cue and any(isinstance(key, Tap) for key, _ in self._keys)
            for utterance in listener.waiting_since(checked) if is_long else ():
                checked = utterance.end
                words = self._interpreter.pick_out(utterance, (*self._stop_words, *answers))
                if words in self._stop_words:
                    listener.pass_over(utterance)
                is_cut |= words is not None
        end = self._heard_at(self._room.play(_HUSH) if is_cut else speech.end)
        return PlayedSound(min(speech.start + listener.ear.echo_delay, end), end, is_cut)

    def _begin(self, clips: Iterable[Clip], ahead: int | None) -> "_Speech":
        """Slow work is done while the first clips play."""
        speech = _Speech(self._room, self._now_leaving())
        speech.send(iter(clips), ahead)
        self._meanwhile()
        return speech

    def _while_it_plays(self, foretell: Foretelling | None, start: int, end: int) -> None:
        if foretell:
            delay = self._listener.ear.echo_delay
            foretell(PlayedSound(start + delay, end + delay))
        self._meanwhile()

    def _now_leaving(self) -> int:
        """When the sound left that the table would hear now."""
        return self._listener.now - self._listener.ear.echo_delay

    def _heard_at(self, sent: int) -> int:
        """Waits until what left at that moment reaches the table, and tells when that is."""
        self._listener.advance(sent)
        moment = sent + self._listener.ear.echo_delay
        self._listener.advance(moment)
        return moment


class _Speech:
    """Clips that leave one after another. Each is rendered while those before it play."""

    def __init__(self, room: Room, if_silent: int) -> None:
        self._room = room
        self.starts: list[int] = []
        self.end = if_silent

    @property
    def start(self) -> int:
        return self.starts[0] if self.starts else self.end

    def send(self, clips: Iterator[Clip], ahead: int | None = None, of: int | None = None) -> None:
        """All the clips, or enough to reach so far `ahead` of that moment, or of its own start."""
        while ahead is None or self.end < (self.start if of is None else of) + ahead:
            if (clip := next(clips, None)) is None:
                return
            if clip.length:
                self.starts.append(self._room.play(clip, follows=bool(self.starts)))
                self.end = self.starts[-1] + clip.length
