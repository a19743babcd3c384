"""A whole table by voice in the simulated room: only the sound card is not the real one."""

from contextlib import ExitStack, closing, suppress
from functools import cache, partial

import numpy as np

from lab.simulation.live_room import SimulatedRoom
from lab.simulation.mouths import FLITE_VOICES, SyntheticMouth
from lab.simulation.robots import Robots
from voicegm.frontends.records import record_of
from voicegm.frontends.room.roll_call import RoomRollCall
from voicegm.frontends.room.stage import RoomStage
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.judge import shipped_judge
from voicegm.hearing.recognisers import open_recogniser
from voicegm.host.evening import Evening
from voicegm.host.setup.presets import Presets
from voicegm.host.setup.takes import shouts_of
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.sound import to_samples, to_seconds
from voicegm.speaking.engine import Engine
from voicegm.speaking.tones import RACE_TONE
from voicegm.speaking.voice import Voice
from voicegm.storage.journal import Hardware
from voicegm.storage.keeper import Keeper
from voicegm.storage.recording import Recorder
from voicegm.table.party import Player
from voicegm.table.voices import Take, Voices

ENGLISH = load_language("en")


def new_engine():
    """eSpeak's sound depends on all that it has said, so only a new one gives the same game."""
    return Engine(ENGLISH.entry("language", "accents"))


@cache
def game_master():
    return Voice(new_engine().render)


def in_quiet(sound, before=0.3, after=0.3, seed=0):
    """(samples, 1), with the faint noise that every microphone has."""
    padded = np.pad(sound, (to_samples(before), to_samples(after)))
    noise = np.random.default_rng(seed).standard_normal(len(padded), np.float32)
    return (padded + 3e-4 * noise)[:, None]


def takes_of(mouths, players, phrases):
    return [
        Take(player, phrase, in_quiet(mouth(phrase)))
        for mouth, player in zip(mouths, players, strict=False)
        for phrase in phrases
        for _ in range(2)
    ]


def wishes(game, players=(), seed=1, *rules):
    seats = tuple(Player(player) if isinstance(player, str) else player for player in players)
    return Presets(seed, game, seats, rules)


class VoiceTable:
    def __init__(
        self, nicknames, script=(), named=True, robots=Robots, new_judge=shipped_judge, **room
    ):
        self._new_judge = new_judge
        self.room = SimulatedRoom(**room)
        self.mouths = [SyntheticMouth(voice) for voice in FLITE_VOICES[: len(nicknames)]]
        self.progress = None
        self.warnings = []
        self.pages, self.passes, self.watchers = None, None, []
        self.on_heard = lambda heard: None
        self.voice = None  # eSpeak's, unless another is given
        self.robots = robots(self.mouths, nicknames, self.room.speak, self.game, script, named)

    def play(self, wished, roll_call=False, record=None, until=None, asr="builtin"):
        """Plays to the end, or `until` that is true of the robots at a `listen`."""
        self._until = until
        hardware = Hardware(1, self.room.latency, asr, "en")
        with ExitStack() as stack, suppress(Stop):
            recorder = record and stack.enter_context(closing(Recorder(record, hardware)))
            keeper = stack.enter_context(closing(Keeper()))
            interpreter = Interpreter(lambda: open_recogniser(asr, "en", None), self._new_judge)
            voice = self.voice or Voice(stack.enter_context(closing(new_engine())).render)
            parts = (self._read, ENGLISH, keeper, recorder, self.room, voice, interpreter)
            self.stage = RoomStage(*parts)
            self.stage.keep = self._keep
            self.stage.listen = partial(self._listen, self.stage.listen)
            self.stage.pages, self.stage.watchers = self.pages, self.watchers
            self.stage.passes = self.passes
            ears = RoomRollCall(self.stage, ENGLISH)
            evening = Evening(self.stage, ENGLISH, ears, ears)
            if wished.is_settled:
                progress = wished.match(ENGLISH)
                phrases = (
                    {} if roll_call else shouts_of(progress.match, ENGLISH, progress.party.players)
                )
                takes = takes_of(self.mouths, progress.party.speakers, phrases)
                self.stage.known.use_folder(Voices(takes))
                evening.play_just(progress)
            else:
                evening.host(wished)
        return self.robots

    def call_before_the_tone(self, seat, words):
        """In the first race, as soon as the card has been read."""
        play = self.room.play

        def play_and_call(clip, follows=False):
            start = play(clip, follows)
            if np.array_equal(clip.samples[-len(RACE_TONE) :], RACE_TONE):
                reading = start + self.room.latency - self.room.now
                self.room.speak(self.mouths[seat](words), after=to_seconds(reading) + 0.1)
                self.room.play = play
            return start

        self.room.play = play_and_call

    def _read(self, event):
        record = record_of(event)
        if record["type"] == "warning":
            self.warnings.append(record["text"])
        if record["type"] == "listen" and self._until and self._until(self.robots):
            raise Stop
        self.robots.report(record)

    def _listen(self, listen, cue, listening):
        self.listening = listening
        self.on_heard(heard := listen(cue, listening))
        return heard

    def _keep(self, progress):
        self.progress = progress

    def game(self):
        return self.progress and self.progress.match.game
