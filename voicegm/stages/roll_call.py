"""The roll call's ears: nicknames as they are invented, and takes."""

from collections.abc import Sequence

from voicegm.hearing.judge import Take, take_fault, takes_agree
from voicegm.hearing.nicknames import guess_spelling, sounds_like
from voicegm.language.line import Line
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.listening import Invention
from voicegm.sound import Samples
from voicegm.stages.live import LiveStage

_TIME_TO_INVENT = 6.0  # seconds, before a nickname is offered
_TIME_FOR_A_TAKE = 4.0


class LiveRollCall:
    def __init__(self, stage: LiveStage, pack: Pack) -> None:
        self._stage = stage
        names = (*pack.entry("nicknames", "offered"), *pack.entry("nicknames", "likely"))
        self._likely = list(dict.fromkeys(map(normalise, names)))
        self._invented: dict[str, Samples] = {}
        self._latest: Samples | None = None

    def hear_nickname(
        self, cue: Line, taken: Sequence[str], reserved: Sequence[str]
    ) -> Invention | None:
        utterance = self._stage.hear_after_chime(cue, (), _TIME_TO_INVENT)
        if utterance is None:
            return None
        self._latest = samples = utterance.samples
        if fault := take_fault(samples):
            return Invention(None, fault=fault)
        recogniser = self._stage.interpreter.recogniser
        names = {normalise(name): name for name in (*taken, *reserved)}
        others = {words: self._invented.get(name) for words, name in names.items()}
        if clash := sounds_like(samples, others, recogniser):
            return Invention(None, sounds_like=names[clash])
        return Invention(guess_spelling(samples, recogniser, self._likely))

    def adopt_nickname(self, nickname: str, spelled: bool) -> None:
        assert self._latest is not None, "only a nickname that was heard can be adopted"
        self._invented[nickname] = self._latest
        if not spelled:
            self._stage.voices.nicknames[nickname] = self._latest

    def has_takes(self, player: str, phrase: str) -> bool:
        return bool(self._stage.voices.of(player, phrase))

    def record_take(self, cue: Line | None, player: str, phrase: str, patient: bool) -> str | None:
        patience = None if patient else _TIME_FOR_A_TAKE
        utterance = self._stage.hear_after_chime(cue, [(player, phrase)], patience)
        if utterance is None:
            return "silent"
        if fault := take_fault(utterance.samples):
            return fault
        self._stage.voices.takes.append(Take(player, phrase, utterance.samples))
        return None

    def takes_agree(self, player: str, phrase: str) -> bool:
        first, *others = self._stage.voices.of(player, phrase)
        return all(takes_agree(first.samples, other.samples) for other in others)

    def drop_takes(self, player: str, phrase: str) -> None:
        self._stage.voices.drop(player, phrase)
