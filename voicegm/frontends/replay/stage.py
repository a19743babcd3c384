"""Hearing a recording again. Where the judge now differs, it says so and follows the recording."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace

from voicegm.frontends.base import BaseStage, Reader
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener, Source
from voicegm.host.stage import Stop
from voicegm.language.line import Line
from voicegm.language.text import normalise
from voicegm.sound import to_samples, to_seconds
from voicegm.storage.journal import EchoCheck, Entry, Listened, MatchBegan, Phones
from voicegm.storage.playback import Playback
from voicegm.storage.voices import read_takes
from voicegm.table.listening import Heard, Listening
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress
from voicegm.table.sights import CueTimed

_READING = 1.2  # seconds that a cue takes, about. A recording tells only when the waiting began

OnDifference = Callable[[float, Heard, Heard], None]  # seconds in, as recorded, as heard now


class ReplayStage(BaseStage):
    def __init__(
        self,
        reader: Reader,
        playback: Playback,
        source: Source,
        interpreter: Interpreter,
        on_difference: OnDifference,
    ) -> None:
        super().__init__(reader)
        self.is_spoken = playback.hardware is not None
        self.replays_version_1 = playback.version == 1
        self.replays_version_2 = playback.version == 2
        self._hardware = hardware = playback.hardware
        self._listener = hardware and Listener(source, hardware.channels, hardware.latency)
        self._interpreter = interpreter
        self._on_difference = on_difference
        self._entries = playback.entries()
        self._next = next(self._entries, None)
        self._phones: frozenset[str] = frozenset()

    def matches(self) -> Iterator[Progress]:
        """Each match, for the host to play. What was said between them is passed over."""
        while entry := self._take():
            if isinstance(entry, MatchBegan):
                self.settings, self._phones = entry.settings, frozenset()
                if self._hardware:
                    players = {name: normalise(name) for name in entry.progress.party.players}
                    self._interpreter.meet(
                        read_takes(entry.takes), players, self._hardware.channels
                    )
                yield entry.progress

    def understands(self, phrase: str) -> bool:
        hardware = self._hardware
        return not (hardware and hardware.has_microphone) or self._interpreter.understands(phrase)

    def hears_through_own_voice(self) -> bool:
        """As recorded, since the players went by what the game master then told them."""
        if isinstance(check := self._next, EchoCheck):
            self._take()
            return check.is_clear
        return False

    def phones(self) -> frozenset[str]:
        while isinstance(noted := self._next, Phones):
            self._take()
            self._phones = frozenset(noted.players)
        return self._phones

    def confirm_call(self, player: str, phrase: str) -> None:
        self._interpreter.confirm(player, phrase)

    def listen(self, cue: Line | None, listening: Listening) -> Heard:
        self.phones()
        if not isinstance(stored := self._next, Listened):
            raise Stop
        self._take()
        self._read_cue(cue, listening, stored.began)
        self._interpreter.study()  # as the game did while it spoke
        self.report_listening(listening)
        if self._listener and stored.window:
            heard = self._hear_again(self._listener, stored, listening)
            if _differs(heard, stored.heard, listening):
                self._on_difference(to_seconds(stored.began), stored.heard, heard)
        return stored.heard

    def play_out(self) -> None:
        """Go on to the end of the sound, where the winner is announced."""
        with suppress(Problem):
            while self._listener:
                self._listener.advance(self._listener.now + 1)

    def _read_cue(self, cue: Line | None, listening: Listening, until: int) -> None:
        """At about the moment of its sound, for whoever watches."""
        lead = {"tone": _READING + listening.pause, "first-word": 0}.get(
            listening.opening, _READING
        )
        if self._listener:
            self._listener.advance(until - to_samples(lead))
        self.caption(cue)
        if self._listener:
            if cue and listening.opening == "tone":
                self.show(CueTimed(cue.text, 0, _READING / 2, lead))
            self._listener.advance(until)

    def _hear_again(self, listener: Listener, stored: Listened, listening: Listening) -> Heard:
        assert stored.window
        window = stored.window
        if window.closes is None or window.closes > stored.ended:
            window = replace(window, closes=stored.ended)
        was_a_noise = not stored.heard.is_silence and not _gist(stored.heard, listening)
        while True:
            heard = self._interpreter.hear(listener, window, listening)
            # A knock that only this hearing noticed is no difference.
            if heard.is_silence or was_a_noise or _gist(heard, listening):
                return heard

    def _take(self) -> Entry | None:
        entry, self._next = self._next, next(self._entries, None)
        return entry


def _differs(fresh: Heard, stored: Heard, listening: Listening) -> bool:
    """To be sure now of the very words that were in doubt is no difference."""
    if stored.speech and fresh.speech and fresh.speech.sure:
        stored = replace(stored, speech=replace(stored.speech, sure=True))
    return _gist(fresh, listening) != _gist(stored, listening)


def _gist(heard: Heard, listening: Listening) -> tuple[Hashable, ...]:
    """What the host would act on."""
    gist: list[Hashable] = [(call.player, call.phrase) for call in heard.shouts]
    if heard.speech and heard.speech.words:
        gist.append((listening.meanings(heard.speech.words), heard.speech.sure))
    if (verdict := heard.verdict) and verdict.kind != "none":
        gist.append((verdict.kind, verdict.player, verdict.phrase, (verdict.onset or 0) < 0))
    return tuple(gist)
