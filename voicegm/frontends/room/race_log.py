"""Keeping every race of a recorded game as a file, for `voicegm judge`."""

from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener
from voicegm.sound import to_seconds
from voicegm.storage.recording import Recorder
from voicegm.table.listening import Heard, Listening
from voicegm.table.verdict import Verdict
from voicegm.table.window import Window


class RaceLog:
    def __init__(self, interpreter: Interpreter, listener: Listener) -> None:
        self._interpreter = interpreter
        self._listener = listener
        self._has_file = False  # for the race that is open

    def keep(
        self, recorder: Recorder, listening: Listening, window: Window, heard: Heard
    ) -> str | None:
        """Each utterance that was judged gets a file, and so does a race that had none."""
        recorder.listening(listening)
        had_file = self._has_file and listening.opening == "still-open"
        race, name = self._interpreter.last_race, None
        if heard.verdict and race:
            shift = to_seconds(window.opens - race.utterance.offset)
            name = recorder.race(race.utterance.samples, heard.verdict.later_by(shift))
        elif listening.is_race and listening.shouts and not (had_file or heard.speech):
            samples = self._listener.ear.cleaned_since(window.opens)
            name = recorder.race(samples, Verdict("none")) if len(samples) else None
        self._has_file = had_file or name is not None
        return name
