"""The stage for a room: it puts the announcer, the waiter and the known voices on one clock."""

from dataclasses import replace

from voicegm.frontends.base import Reader
from voicegm.frontends.kept import KeptStage
from voicegm.frontends.room.announcer import Announcer, seconds_after
from voicegm.frontends.room.devices import Room
from voicegm.frontends.room.keys import shortcuts_of
from voicegm.frontends.room.known_voices import KnownVoices
from voicegm.frontends.room.mouth import Mouth
from voicegm.frontends.room.race_log import RaceLog
from voicegm.frontends.room.waiter import Waiter, wakes_at
from voicegm.hearing.health import Health
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener
from voicegm.hearing.utterances import Utterance
from voicegm.language.line import Line
from voicegm.language.pack import Pack
from voicegm.language.vocabulary import Vocabulary
from voicegm.sound import Samples, to_seconds
from voicegm.speaking.voice import Voice
from voicegm.storage.keeper import Keeper
from voicegm.storage.recording import Recorder
from voicegm.storage.saves import Save
from voicegm.table.listening import Heard, Listening, Speech
from voicegm.table.names import NameChange
from voicegm.table.party import Party
from voicegm.table.problem import Problem
from voicegm.table.progress import Progress
from voicegm.table.stage_events import Awaited, Interrupted
from voicegm.table.taps import Key, Tap
from voicegm.table.window import Window


class RoomStage(KeptStage):
    is_spoken = True

    def __init__(
        self,
        reader: Reader,
        pack: Pack,
        keeper: Keeper,
        recorder: Recorder | None,
        room: Room,
        voice: Voice,
        interpreter: Interpreter,
    ) -> None:
        super().__init__(reader, pack, keeper, recorder)
        self.interpreter = interpreter
        self.known = KnownVoices(interpreter, keeper, room.channels)
        self.voices = self.known.voices
        self._room = room
        self._health = Health()
        listener = Listener(self._read, room.channels, room.latency, self._woken_at)
        self._listener = listener
        stop_words = Vocabulary(pack).keyword("skip")
        self._mouth = mouth = Mouth(room, listener, interpreter, stop_words, self.known.get_ready)
        self._announcer = announcer = Announcer(
            self, voice, self.voices, mouth, listener, room.seconds_until
        )
        self._waiter = Waiter(interpreter, listener, mouth, shortcuts_of(pack), announcer.read_out)
        self._races = RaceLog(interpreter, listener)
        self._buzzers: set[str | None] = set()
        self._outages_told = 0
        self._last_said = Line()

    def meet(self, party: Party) -> None:
        self._buzzers = {player.key for player in party.seats}
        self.known.listen_for(party)

    def begin(self, progress: Progress) -> None:
        self.note_match(lambda recorder: recorder.match(progress, self.settings, self.voices))

    def understands(self, phrase: str) -> bool:
        self.known.get_ready()
        return not self._room.has_microphone or self.interpreter.understands(phrase)

    def hears_through_own_voice(self) -> bool:
        is_clear = self.is_by_touch or self._listener.ear.hears_through_own_voice
        self.journal.write(lambda recorder: recorder.echo_check(is_clear))
        return is_clear

    def confirm_call(self, player: str, phrase: str) -> None:
        self.interpreter.confirm(player, phrase)

    def confirm_words(self) -> None:
        self.interpreter.confirm_words()

    def use_voices_of(self, save: Save) -> None:
        if voices := self.keeper.voices_of(save):
            self.known.use_folder(voices)

    def rename_player(self, player: str, nickname: str) -> NameChange:
        self.known.rename(player, nickname)
        return super().rename_player(player, nickname)

    def forget_player(self, player: str, is_in_use: bool) -> NameChange:
        if (change := super().forget_player(player, is_in_use)).is_stored and not is_in_use:
            self.known.forget(player)
        return change

    def say(self, line: Line) -> None:
        self._say_what_went_wrong()
        self._last_said = line
        if self._announcer.say(line).was_cut:
            self.report(Interrupted())

    def play_back(self) -> None:
        if race := self.interpreter.last_race:
            self._announcer.play(race.utterance.samples)

    def listen(self, cue: Line | None, listening: Listening) -> Heard:
        if listening.opening != "still-open":
            self._say_what_went_wrong()
        if listening.is_race and (order := self._take_early_order(listening)):
            self.journal.write(lambda recorder: recorder.typed(order))
            return order
        room = self._room
        faults = room.overflows + room.outages
        window = self._announcer.open(cue, listening)
        self.report_listening(listening)
        phones = self.phones()
        listened = self._waiter.wait(window, listening, phones if phones or self.pages else None)
        heard = replace(listened.heard, is_spoiled=room.overflows + room.outages != faults)
        if heard.is_silence and self._outages_told != room.outages:
            listened = replace(listened, window=None)  # there is no sound for a replay to hear

        def record(recorder: Recorder) -> None:
            race = self._races.keep(recorder, listening, window, heard)
            recorder.listened(replace(listened, heard=heard), race)

        self.journal.write(record)
        return heard

    def hear_after(
        self, signal: Samples, cue: Line | None, awaited: Awaited, patience: float | None
    ) -> tuple[Utterance | Key | None, float]:
        """Whatever is said or pressed after the cue and a signal, and how long after it ends."""
        self._say_what_went_wrong()
        if cue:
            self._announcer.say(cue)
        presses = self._mouth.pressed()  # a name may be typed on the page while it is asked for
        presses[:] = [(key, at) for key, at in presses if isinstance(key, Tap) and not key.player]
        span = self._mouth.play(signal)
        self.report(awaited)
        window = Window(span.start, span.end, seconds_after(span.end, patience))
        if utterance := self._listener.next_utterance(window):
            return utterance, to_seconds(utterance.start - span.end)
        presses = sorted(self._mouth.take_keys(), key=lambda press: press[0] == Tap("typing"))
        key, moment = next(iter(presses), (None, span.end))
        return key, to_seconds(moment - span.end)

    def _take_early_order(self, listening: Listening) -> Heard | None:
        """A pause or an undo that was tapped during a verdict comes before the next card."""
        presses = self._mouth.pressed()
        for press in presses:
            match press:
                case Tap("choice", words, None), _ if words in listening.extras:
                    presses.remove(press)
                    return Heard(Speech(words))
        return None

    def _say_what_went_wrong(self) -> None:
        if self._room.has_microphone and (fault := self._health.fault):
            self.keeper.warn(Problem(f"microphone_{fault}"))
        for line in self.warnings():
            self._announcer.speak(line)
        for line in self.notices():
            self._announcer.say(line)
        if self._outages_told != self._room.outages:
            self._outages_told = self._room.outages
            self._announcer.say(self.narrator.line("back_again").then(self._last_said))

    def _woken_at(self) -> int | None:
        """The moment at which a key or an outage ends the wait for a voice. 0 is at once."""
        if self._outages_told != self._room.outages:
            return 0
        moments = (wakes_at(key, at, self._buzzers) for key, at in self._mouth.pressed())
        return min(moments, default=None)

    def _read(self, samples: int) -> tuple[Samples, Samples]:
        heard, played = self._room.read(samples)
        self._health.feed(heard)
        self.journal.write(lambda recorder: recorder.sound(heard, played))
        return heard, played
