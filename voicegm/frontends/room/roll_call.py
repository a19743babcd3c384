"""Hearing the set-up in a room: nicknames as they are invented, takes, and reaction times."""

from collections.abc import Collection, Sequence

import numpy as np

from voicegm.frontends.room.keys import is_buzzer, shortcuts_of
from voicegm.frontends.room.stage import RoomStage
from voicegm.hearing.judge import (
    are_one_word,
    shipped_judge,
    shipped_model,
    take_fault,
    takes_agree,
)
from voicegm.hearing.nicknames import guess_spelling, sure_name
from voicegm.hearing.utterances import Utterance
from voicegm.language.line import Line
from voicegm.language.name_sentences import introductions
from voicegm.language.nickname_checks import spelled_alike
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.sound import Samples, silence, to_seconds
from voicegm.speaking.tones import CHIME, RACE_TONE
from voicegm.table.listening import TAUGHT, Invention, Speech
from voicegm.table.stage_events import Awaited
from voicegm.table.taps import Key, Tap
from voicegm.table.voices import Take

_ANY_WORD = Awaited(())
_INTRODUCTIONS = 2  # that are listened for: each makes the grammar larger by all the names


class RoomRollCall:
    def __init__(self, stage: RoomStage, pack: Pack) -> None:
        self._stage = stage
        stage.take_recorder = self
        self._voices = stage.voices
        self._pack = pack
        self._shortcuts = shortcuts_of(pack)
        self._latest: Samples | None = None
        self._was_command = False

    def hear_nickname(
        self,
        cue: Line,
        taken: Sequence[str],
        reserved: Sequence[str],
        patience: float | None,
        commands: Collection[str],
    ) -> Invention | Speech | None:
        patience = None if self._stage.is_by_touch else patience
        heard, _ = self._stage.hear_after(CHIME, cue, _ANY_WORD, patience)
        while isinstance(heard, Tap) and heard.kind != "name" and heard.words not in commands:
            heard, _ = self._stage.hear_after(silence(0), None, _ANY_WORD, None)
        if isinstance(heard, Tap):
            self._latest = None
            if heard.kind != "name":
                return Speech(heard.words)
            return Invention(heard.words, is_sure=True, key=heard.key) if heard.words else None
        if not isinstance(heard, Utterance):
            return Invention(None, key=heard) if heard and is_buzzer(heard, self._pack) else None
        self._latest = samples = heard.samples
        if fault := _fault_of(samples):
            return Invention(None, fault=fault)
        recogniser = self._stage.interpreter.recogniser
        lists = [self._pack.entry("nicknames", key) for key in ("offered", "likely")]
        lists.append(self._stage.stored_players())
        # Without the names that are taken, so that Tom is not heard as Tim.
        unlikely = {*map(normalise, taken), *reserved}
        names = dict.fromkeys(normalise(name) for listed in lists for name in listed)
        likely = [name for name in names if name not in unlikely]
        before = introductions(self._pack)[:_INTRODUCTIONS]
        if name := sure_name(samples, recogniser, likely, before, [*reserved]):
            return Invention(name, is_sure=not spelled_alike(name, taken))
        spelling = guess_spelling(samples, recogniser, [*likely, *reserved])
        if spelling in reserved:  # "Noah" may have been heard as "no"
            spelling = sure_name(samples, recogniser, likely) or spelling
        # Among a few commands alone, "panda" passes for "undo". A known name outweighs that.
        if spelling in likely:
            return Invention(spelling)
        return self._command_in(heard, commands) or Invention(spelling)

    def adopt_nickname(self, nickname: str, spelled: bool) -> None:
        if self._latest is None:  # it was typed on the page
            return
        if not spelled:
            self.recall(nickname)  # or the takes of a renamed player would be stored as none
            self._voices.nicknames[nickname] = self._latest
            self.store(nickname)

    def phrases_of(self, player: str) -> list[str]:
        return [take.phrase for take in self._voices.of(player)]

    def record_take(
        self,
        cue: Line | None,
        player: str,
        phrase: str,
        patience: float | None,
        commands: Collection[str],
    ) -> Speech | str | None:
        awaited = Awaited(((None if player == TAUGHT else player, phrase),))
        heard, _ = self._stage.hear_after(CHIME, cue, awaited, patience)
        if not isinstance(heard, Utterance):
            return self._pressed_command(heard) or "silent"
        if fault := _fault_of(heard.samples, is_shout=player != TAUGHT):
            return fault
        if player == TAUGHT and self._is_another_word(heard.samples):
            return "taken"
        if command := self._command_in(heard, commands, phrase):
            return command
        self._voices.takes.append(Take(player, phrase, heard.samples))
        return None

    def takes_agree(self, player: str, phrase: str) -> bool:
        first, *others = self._voices.of(player, phrase)
        return all(takes_agree(first.samples, other.samples, shipped_model()) for other in others)

    def drop_takes(self, player: str, phrase: str | None = None) -> None:
        self._voices.drop(player, phrase)

    def alike_voices(self, players: Sequence[str]) -> list[tuple[str, str]]:
        return shipped_judge(
            take for take in self._voices.takes if take.player in players
        ).alike_voices()

    def time_reaction(
        self, cue: Line | None, pause: float, patience: float | None, commands: Collection[str]
    ) -> Speech | float | None:
        signal = np.concatenate([silence(pause), RACE_TONE])
        heard, seconds = self._stage.hear_after(signal, cue, _ANY_WORD, patience)
        if not isinstance(heard, Utterance) and (command := self._pressed_command(heard)):
            return command
        if isinstance(heard, Utterance) and (command := self._command_in(heard, commands)):
            return command
        seconds += to_seconds(len(RACE_TONE))
        return seconds if heard is not None and seconds > 0 else None

    def recall(self, player: str) -> bool:
        return self._stage.known.recall(player)

    def sounds_the_same(self, player: str, phrase: str) -> bool:
        newest = self._voices.takes.pop()
        verdict = shipped_judge(t for t in self._voices.takes if t.player != TAUGHT).hear(
            newest.samples
        )
        # A doubt in their favour is enough, or alike voices would lose their takes each evening.
        likeliest = verdict.contenders[:1] if verdict.voices == 1 else ()
        return verdict.phrase == phrase and player in (verdict.player, *likeliest)

    def store(self, player: str) -> None:
        self._stage.known.store(player)

    def _is_another_word(self, samples: Samples) -> bool:
        takes = self._voices.of(TAUGHT)
        return any(are_one_word(take.samples, samples, shipped_model()) for take in takes)

    def _pressed_command(self, key: Key | None) -> Speech | None:
        if isinstance(key, Tap):
            return Speech(key.words) if key.kind == "choice" else None
        return Speech(self._shortcuts[key]) if key in self._shortcuts else None

    def _command_in(
        self, utterance: Utterance, commands: Collection[str], *expected: str
    ) -> Speech | None:
        """Never twice running, or a word that sounds like a command could never be recorded."""
        may_be, self._was_command = not self._was_command, False
        words = may_be and self._stage.interpreter.pick_out(utterance, (*expected, *commands))
        if not words or words in expected:
            return None
        self._was_command = True
        return Speech(words, sure=False)


def _fault_of(samples: Samples, is_shout: bool = True) -> str | None:
    """A shout that clips is kept: it is just how that player will sound in a race."""
    fault = take_fault(samples, shipped_model())
    return None if is_shout and fault == "clipped" else fault
