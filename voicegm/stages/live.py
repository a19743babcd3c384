"""Play by voice and keys, in a room."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voicegm.hearing.health import Health
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener
from voicegm.hearing.utterances import Utterance
from voicegm.language.line import Line, Part
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.sound import Samples, silence, to_samples, to_seconds
from voicegm.speaking.tones import RACE_TONE
from voicegm.speaking.voice import Piece, Signal, Voice
from voicegm.stages.base import Output
from voicegm.stages.kept import KeptStage
from voicegm.stages.keys import KeyChoice, ReadOut
from voicegm.stages.mouth import Mouth
from voicegm.stages.room import Room
from voicegm.storage.keeper import Keeper
from voicegm.storage.recording import Listened, Recorder
from voicegm.table.listening import Heard, Listening, Speech
from voicegm.table.party import Party
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress
from voicegm.table.verdict import Call
from voicegm.table.voices import Voices
from voicegm.table.window import Window

_BROWSING_TIME = 30.0  # seconds after an arrow key, in which no time limit runs out


class LiveStage(KeptStage):
    by_voice = True

    def __init__(
        self,
        output: Output,
        pack: Pack,
        keeper: Keeper,
        recorder: Recorder | None,
        room: Room,
        voice: Voice,
        interpreter: Interpreter,
    ) -> None:
        super().__init__(output, pack, keeper, recorder)
        self.voices = Voices()
        self.interpreter = interpreter
        self.room = room
        self._voice = voice
        self._health = Health()
        self._listener = Listener(self._read, room.channels, room.latency, self._woken_at)
        vocabulary = Vocabulary(pack)
        self._shortcuts = {
            key: normalise(pack.entry("keywords", word)["words"])
            for key, word in pack.entry("keys", "shortcuts").items()
        }
        self._mouth = Mouth(
            room, self._listener, interpreter, vocabulary.keyword("skip"), self._get_ready
        )
        self._window = Window(0, 0, 0)
        self._table: Party | None = None
        self._has_met = False
        self._outages = 0
        self._last_said = Line()

    def meet(self, table: Party | None = None) -> None:
        """With no table: the same players, with the takes as they now stand."""
        self._table, self._has_met = table or self._table, False

    def begin(self, progress: Progress) -> None:
        self.record(lambda recorder: recorder.match(progress, self.settings, self.voices))

    def understands(self, phrase: str) -> bool:
        self._get_ready()
        return not self.room.has_microphone or self.interpreter.understands(phrase)

    def hears_through_own_voice(self) -> bool:
        is_clear = self._listener.ear.hears_through_own_voice
        self.record(lambda recorder: recorder.echo_check(is_clear))
        return is_clear

    def confirm_call(self, player: str, phrase: str) -> None:
        self.interpreter.confirm(player, phrase)

    def say(self, line: Line) -> None:
        self._say_what_went_wrong()
        self._last_said = line
        self.caption(line)
        if self._mouth.explain(self._sound_of(line)).was_cut:
            self.report({"type": "interrupted"})

    def play_back(self) -> None:
        if race := self.interpreter.last_race:
            self._mouth.play(self._voice.speak([race.samples], volume=self.settings.volume))

    def listen(self, cue: Line | None, listening: Listening) -> Heard:
        if listening.opening != "still-open":
            self._say_what_went_wrong()
        faults = self.room.overflows + self.room.outages
        self._window = window = self._open(cue, listening)
        if listening.until is not None:
            window = replace(window, closes=window.opens + to_samples(listening.until))
        self.await_(listening.offered)
        listened = self._wait(window, listening)
        is_spoiled = self.room.overflows + self.room.outages != faults
        heard = replace(listened.heard, is_spoiled=is_spoiled)
        last_race = self.interpreter.last_race
        race = last_race.samples if last_race and heard.verdict else None
        self.record(lambda r: r.listened(replace(listened, heard=heard), race))
        return heard

    def hear_after(
        self,
        signal: Samples,
        cue: Line | None,
        offered: Sequence[tuple[str | None, str]],
        patience: float | None,
    ) -> tuple[Utterance | str | None, float]:
        """Whatever is said or pressed after the cue and a signal, and how long after it ends."""
        self._say_what_went_wrong()
        self.caption(cue)
        if cue:
            self._mouth.explain(self._sound_of(cue))
        self._mouth.pressed().clear()
        span = self._mouth.play(signal)
        self.await_(offered)
        window = Window(span.start, span.end, _after(span.end, patience))
        if utterance := self._listener.next_utterance(window):
            return utterance, to_seconds(utterance.start - span.end)
        key, moment = self._mouth.keys.pop(0) if self._mouth.keys else (None, span.end)
        return key, to_seconds(moment - span.end)

    def _wait(self, window: Window, listening: Listening) -> Listened:
        """Until there is a voice, a buzzer or a choice by keys, or the window closes."""
        choice = KeyChoice(listening, self._shortcuts)
        while True:
            began = self._listener.now
            heard = self.interpreter.hear(self._listener, window, listening)
            by_voice, ended = not heard.is_silence, self._listener.now
            presses, self._mouth.keys = self._mouth.keys, []
            for key, moment in presses:
                if key in listening.buzzers and moment >= window.since:
                    onset = round(to_seconds(moment - window.opens), 3)
                    buzz = Call(listening.buzzers[key], None, onset)
                    heard = replace(heard, buzzes=(*heard.buzzes, buzz))
                elif not _is_meant(heard) and moment >= window.opens:
                    step = choice.press(key)
                    if isinstance(step, Speech):
                        heard, by_voice = replace(heard, speech=step, verdict=None), False
                    elif isinstance(step, ReadOut):
                        self._read_out(step.words)
                        window = replace(
                            window, closes=window.closes and _after(ended, _BROWSING_TIME)
                        )
            if not heard.is_silence or not presses:
                # A replay hears again only what a voice, or a whole silence, settled.
                is_sound = by_voice or (heard.is_silence and self._outages == self.room.outages)
                return Listened(heard, window if is_sound else None, began, ended)

    def _read_out(self, words: str) -> None:
        line = self.narrator.name(words)
        self.caption(line)
        self._mouth.start(self._sound_of(line))

    def _open(self, cue: Line | None, listening: Listening) -> Window:
        """Play the cue, up to the moment at which the table should be told that calls count."""
        if listening.opening == "still-open":
            closes = _after(self._listener.now, listening.patience)
            if closes is not None and self._window.closes is not None:
                closes = max(closes, self._window.closes)
            return replace(self._window, closes=closes)
        self.caption(cue)
        if listening.opening == "tone":
            wait = np.concatenate([silence(listening.pause), RACE_TONE])
            end = self._mouth.play(np.concatenate([self._sound_of(cue), wait])).end
            return Window(end - len(wait), end - len(RACE_TONE), _after(end, listening.patience))
        if listening.opening == "first-word":
            before, card = map(self._sound_of, (cue or Line()).split_at_card())
            opens = self._mouth.heard_at(
                self._mouth.start(np.concatenate([before, card])) + len(before)
            )
            return Window(opens, opens, _after(opens + len(card), listening.patience))
        span = self._mouth.explain(self._sound_of(cue), listening.phrases, is_cue=True)
        # In a turn, a shout counts even if it was made over what the game master said before.
        since = self._listener.dealt_with if listening.shouts or listening.buzzers else span.start
        return Window(min(since, span.start), span.start, _after(span.end, listening.patience))

    def _say_what_went_wrong(self) -> None:
        if self.room.has_microphone and (fault := self._health.fault):
            self.keeper.warn(Problem(f"microphone_{fault}"))
        for line in self.warnings():
            self._mouth.explain(self._sound_of(line))
        if self._outages != self.room.outages:
            self._outages = self.room.outages
            line = self.narrator.line("back_again").then(self._last_said)
            self.caption(line)
            self._mouth.explain(self._sound_of(line))

    def _woken_at(self) -> int | None:
        if self._outages != self.room.outages:
            return 0
        # Only a buzzer is timed against a voice. Any other key need not wait for talk to end.
        buzzers = [player.key for player in self._table.seats] if self._table else []
        moments = (moment if key in buzzers else 0 for key, moment in self._mouth.pressed())
        return min(moments, default=None)

    def _get_ready(self) -> None:
        """Loads the recogniser and the judge. A sentence plays meanwhile, so nobody waits."""
        if not self._has_met:
            players = {name: normalise(name) for name in self._table.players} if self._table else {}
            self.interpreter.meet(self.voices, players, self.room.channels)
            self._has_met = True
        self.interpreter.study()

    def _sound_of(self, line: Line | None) -> Samples:
        pieces = map(self._piece, line.parts if line else ())
        try:
            return self._voice.speak(pieces, self.settings.speed, self.settings.volume)
        except Problem as problem:  # the captions carry the game, and the next sentence tries again
            self.keeper.warn(problem)
            return silence(0)

    def _piece(self, part: Part) -> Piece:
        if part.signal:
            return Signal(part.signal)
        return self.voices.nicknames.get(part.player or "", part.spoken or part.text)

    def _read(self, samples: int) -> tuple[Samples, Samples]:
        heard, played = self.room.read(samples)
        self._health.feed(heard)
        self.record(lambda recorder: recorder.sound(heard, played))
        return heard, played


def _is_meant(heard: Heard) -> bool:
    """And not just a noise, which must not swallow a key."""
    is_a_call = heard.verdict is not None and heard.verdict.kind != "none"
    return is_a_call or bool(heard.speech and heard.speech.words and heard.speech.sure)


def _after(moment: int, seconds: float | None) -> int | None:
    return None if seconds is None else moment + to_samples(seconds)
