"""Going through a recording: it is heard again, and what it says happened is followed."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from voicegm.frontends.replay.hearing_again import brief, difference
from voicegm.frontends.replay.moments import Wait, moments_of
from voicegm.frontends.replay.showing import Showing
from voicegm.frontends.replay.story import story_of
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener, Source
from voicegm.language.text import normalise
from voicegm.sound import to_samples, to_seconds
from voicegm.storage.journal import Confirmed, Entry, MatchBegan, Reported, Stands, VoicesChanged
from voicegm.storage.playback import Playback
from voicegm.storage.voices import read_takes
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress
from voicegm.table.sights import Asked, CueTimed
from voicegm.table.stage_events import HeardDifferently

_READING = 1.2  # seconds that a cue takes, about. A recording tells only when the waiting began


class Replayer:
    def __init__(
        self,
        playback: Playback,
        source: Source,
        interpreter: Interpreter,
        showing: Showing,
        on_match: Callable[[Progress], None],
        on_difference: Callable[[HeardDifferently], None],
    ) -> None:
        self._playback, self._interpreter, self._showing = playback, interpreter, showing
        self._on_match, self._on_difference = on_match, on_difference
        hardware = playback.hardware
        self._listener = hardware and Listener(source, hardware.channels, hardware.latency)
        self._players: tuple[str, ...] = ()

    def run(self) -> None:
        for moment in moments_of(story_of(self._playback)):
            news, cue, awaiting = _split_at_cue(moment.entries)
            for entry in news:
                self._follow(entry)
            if wait := moment.wait:
                self._open(wait, cue)
            elif cue:
                self._follow(cue)
            for entry in awaiting:
                self._follow(entry)
            if wait:
                self._hear(wait)

    def play_out(self) -> None:
        """Go on to the end of the sound, where the winner is announced."""
        with suppress(Problem):
            while self._listener:
                self._listener.advance(self._listener.now + 1)

    def _follow(self, entry: Entry) -> None:
        match entry:
            case MatchBegan(progress, _, takes):
                self._players = progress.party.players
                self._meet(takes)
                self._on_match(progress)
            case Stands(progress):
                self._showing.stands(progress)
            case Reported():
                self._showing.tell(entry)
            case Confirmed(player, phrase):
                self._interpreter.confirm(player, phrase)
            case VoicesChanged(takes, added):
                match read_takes(added).takes:
                    case [call] if call.learned:  # from the last race, which has been heard again
                        self._interpreter.confirm(call.player, call.phrase)
                    case _:
                        self._meet(takes)

    def _meet(self, takes: tuple[Path, ...]) -> None:
        if hardware := self._playback.hardware:
            players = {name: normalise(name) for name in self._players}
            self._interpreter.meet(read_takes(takes), players, hardware.channels)

    def _open(self, wait: Wait, cue: Reported | None) -> None:
        """The cue is shown at about the moment of its sound, for whoever watches."""
        asked, began, text = wait.asked, wait.listened.began, cue.event["text"] if cue else ""
        lead = {"tone": _READING + asked.pause, "first-word": 0}.get(asked.opening, _READING)
        if self._listener:
            self._listener.advance(began - to_samples(lead))
        if asked.is_race:
            self._showing.open_the_race()
        self._showing.show(Asked(asked, text))
        if cue:
            self._showing.tell(cue)
        if self._listener:
            if cue and asked.opening == "tone":
                self._showing.show(CueTimed(text, 0, _READING / 2, lead))
            self._listener.advance(began)

    def _hear(self, wait: Wait) -> None:
        stored = wait.listened
        if self._listener and stored.window and wait.is_by_known_voices:
            is_exact = wait.stored is not None
            heard = difference(
                self._interpreter, self._listener, stored, wait.listening(), is_exact
            )
            if heard is not None:
                was, now = brief(stored.heard, wait.is_secret), brief(heard, wait.is_secret)
                self._on_difference(HeardDifferently(round(to_seconds(stored.began), 3), was, now))
        self._showing.answered(stored.heard)


def _split_at_cue(
    entries: tuple[Entry, ...],
) -> tuple[tuple[Entry, ...], Reported | None, tuple[Entry, ...]]:
    """The news, the sentence that came just before the last `listen`, and all from there on."""
    kinds = [entry.kind if isinstance(entry, Reported) else None for entry in entries]
    at = max((index for index, kind in enumerate(kinds) if kind == "listen"), default=len(kinds))
    cue = entries[at - 1] if at else None
    if isinstance(cue, Reported) and cue.kind == "say":
        return entries[: at - 1], cue, entries[at:]
    return entries[:at], None, entries[at:]
