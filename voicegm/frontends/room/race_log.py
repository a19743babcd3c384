"""Keeping every race and every say of a recorded game as a file."""

from functools import reduce

from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import LONGEST_SENTENCE, Listener
from voicegm.hearing.utterances import Utterance
from voicegm.sound import to_samples, to_seconds
from voicegm.storage.journal import Surroundings
from voicegm.storage.recording import Recorder
from voicegm.table.listening import Heard, Listening
from voicegm.table.verdict import Verdict
from voicegm.table.window import Window


class RaceLog:
    def __init__(self, interpreter: Interpreter, listener: Listener) -> None:
        self._interpreter = interpreter
        self._listener = listener
        self._has_file = False  # for the race that is open
        self._kept_until = 0  # on the clock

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
            command = race.evidence.command
            words = (command.words, float(command.meant)) if command else None
            recorder.surroundings(Surroundings(words, bool(race.evidence.is_amid_talk)))
        elif listening.is_race and listening.shouts and not (had_file or heard.speech):
            samples = self._listener.ear.cleaned_since(window.opens)
            name = recorder.race(samples, Verdict("none")) if len(samples) else None
        may_hold_a_say = not listening.is_race or (heard.speech and not heard.verdict)
        if may_hold_a_say and (say := self._say_in(window, heard)):
            recorder.say(say.samples)
        self._has_file = had_file or name is not None
        self._kept_until = self._listener.dealt_with
        return name

    def _say_in(self, window: Window, heard: Heard) -> Utterance | None:
        """The sentence that was understood, or else the last that was let pass."""
        listener, since = self._listener, max(window.opens, self._kept_until)
        said = [one for one in listener.lately if since < one.end <= listener.dealt_with]
        if not (heard.speech and heard.speech.words):
            return said[-1] if said else None
        began = window.opens + to_samples(heard.speech.onset)
        sentence = [one for one in said if one.end > max(began, said[-1].end - LONGEST_SENTENCE)]
        return reduce(listener.joined, sentence) if sentence else None
