"""The roll call's ears and memory: nicknames as they are invented, and takes."""

from collections.abc import Sequence

import numpy as np

from voicegm.hearing.judge import Judge, Take, take_fault, takes_agree
from voicegm.hearing.nicknames import guess_spelling, sounds_like
from voicegm.hearing.utterances import Utterance
from voicegm.language.line import Line
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.sound import Samples, silence, to_seconds
from voicegm.speaking.tones import CHIME, RACE_TONE
from voicegm.stages.keys import is_buzzer
from voicegm.stages.live import LiveStage
from voicegm.storage import remembered
from voicegm.table.listening import TAUGHT, Invention


class LiveRollCall:
    def __init__(self, stage: LiveStage, pack: Pack) -> None:
        self._stage = stage
        self._pack = pack
        self._invented: dict[str, Samples] = {}
        self._latest: Samples | None = None
        self._recalled: set[str] = set()
        self._taken_for_quit: set[str] = set()

    def hear_nickname(
        self, cue: Line, taken: Sequence[str], reserved: Sequence[str], patience: float | None
    ) -> Invention | None:
        heard, _ = self._stage.hear_after(CHIME, cue, (), patience)
        if not isinstance(heard, Utterance):
            return Invention(None, key=heard) if heard and is_buzzer(heard, self._pack) else None
        self._latest = samples = heard.samples
        if fault := take_fault(samples):
            return Invention(None, fault=fault)
        recogniser = self._stage.interpreter.recogniser
        names = {normalise(name): name for name in (*taken, *reserved)}
        others = {words: self._invented.get(name) for words, name in names.items()}
        clash = names.get(sounds_like(samples, others, recogniser) or "")
        if clash in taken:
            return Invention(None, sounds_like=clash)
        lists = (self._pack.entry("nicknames", key) for key in ("offered", "likely"))
        likely = [
            normalise(name) for list_ in (*lists, self.remembered(), reserved) for name in list_
        ]
        spelling = guess_spelling(samples, recogniser, list(dict.fromkeys(likely)))
        # Among a few commands alone, "panda" passes for "undo". A known name outweighs that.
        if spelling in reserved or spelling not in likely:
            return Invention(spelling, sounds_like=spelling if spelling in reserved else clash)
        return Invention(spelling)

    def adopt_nickname(self, nickname: str, spelled: bool) -> None:
        assert self._latest is not None, "only a nickname that was heard can be adopted"
        self._invented[nickname] = self._latest
        if not spelled:
            self._stage.voices.nicknames[nickname] = self._latest
            self.store(nickname)

    def has_takes(self, player: str, phrase: str) -> bool:
        return bool(self._stage.voices.of(player, phrase))

    def record_take(
        self, cue: Line | None, player: str, phrase: str, patience: float | None
    ) -> str | None:
        offered = [(None if player == TAUGHT else player, phrase)]
        heard, _ = self._stage.hear_after(CHIME, cue, offered, patience)
        if not isinstance(heard, Utterance):
            return "silent"
        if fault := take_fault(heard.samples):
            return fault
        if self._means_quit(heard, phrase):
            return "quit"
        self._stage.voices.takes.append(Take(player, phrase, heard.samples))
        return None

    def takes_agree(self, player: str, phrase: str) -> bool:
        first, *others = self._stage.voices.of(player, phrase)
        return all(takes_agree(first.samples, other.samples) for other in others)

    def drop_takes(self, player: str, phrase: str | None = None) -> None:
        self._stage.voices.drop(player, phrase)

    def alike_voices(self, players: Sequence[str]) -> list[tuple[str, str]]:
        return Judge(t for t in self._stage.voices.takes if t.player in players).alike_voices()

    def time_reaction(self, cue: Line | None, pause: float, patience: float | None) -> float | None:
        signal = np.concatenate([silence(pause), RACE_TONE])
        heard, seconds = self._stage.hear_after(signal, cue, (), patience)
        seconds += to_seconds(len(RACE_TONE))
        return seconds if heard is not None and seconds > 0 else None

    def recall(self, player: str) -> bool:
        stage = self._stage
        if not stage.voices.of(player):
            with stage.keeper.or_warn():
                known = remembered.recall_voice(player)
                # Takes through other microphones cannot be compared with races through these.
                if player == TAUGHT or known.channels == stage.room.channels:
                    stage.voices.takes += [Take(player, t.phrase, t.samples) for t in known.takes]
                    self._recalled.add(player)
                for recording in known.nicknames.values():
                    stage.voices.nicknames.setdefault(player, recording)
                stage.meet()
        return player in self._recalled

    def sounds_the_same(self, player: str, phrase: str) -> bool:
        newest = self._stage.voices.takes.pop()
        verdict = Judge(t for t in self._stage.voices.takes if t.player != TAUGHT).hear(
            newest.samples
        )
        return (verdict.kind, verdict.player, verdict.phrase) == ("call", player, phrase)

    def store(self, player: str) -> None:
        self._stage.meet()
        with self._stage.keeper.or_warn():
            remembered.remember_voice(player, self._stage.voices)

    def remembered(self) -> list[str]:
        return [player for player in remembered.remembered_players() if player != TAUGHT]

    def forget(self, player: str) -> None:
        for known in (*self._stage.voices.players, *self._stage.voices.nicknames):
            if normalise(known) == normalise(player):
                self._stage.voices.drop(known)
                self._stage.voices.nicknames.pop(known, None)
        with self._stage.keeper.or_warn():
            remembered.forget_voice(player)

    def _means_quit(self, utterance: Utterance, phrase: str) -> bool:
        """Once for each phrase at most, or a nickname that sounds like it could never be taken."""
        # One word alone is too easily heard in an invented nickname.
        quits = [words for words in Vocabulary(self._pack).keyword("quit") if " " in words]
        if phrase in self._taken_for_quit or phrase in quits:
            return False
        means_it = self._stage.interpreter.pick_out(utterance, (phrase, *quits)) in quits
        self._taken_for_quit |= {phrase} if means_it else set()
        return means_it
