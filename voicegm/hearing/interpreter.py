"""Makes sense of an utterance: the judge for shouts, and the recogniser for all other speech."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from voicegm.hearing.judge import Judge
from voicegm.hearing.listener import Listener, Window
from voicegm.hearing.recognisers import Recogniser
from voicegm.hearing.utterances import Utterance
from voicegm.hearing.voices import Voices
from voicegm.listening import Heard, Listening, Speech
from voicegm.sound import to_seconds
from voicegm.verdict import Call, Verdict

_BREATH = 0.4  # seconds of silence that a sentence may hold: "green happy... last!"
_BEYOND_DOUBT = 0.8  # confidence at which a match with a take needs no second opinion
_LONGEST_ATTEMPT = 3.0  # seconds: longer speech that is no phrase was not meant for us


class Interpreter:
    def __init__(self, open_recogniser: Callable[[], Recogniser | None]) -> None:
        self._open_recogniser = open_recogniser
        self._judge: Judge | None = None
        self._recorded: set[str] = set()
        self.last_utterance: Utterance | None = None

    @cached_property
    def recogniser(self) -> Recogniser | None:
        return self._open_recogniser()

    def meet(self, voices: Voices, players: Mapping[str, str], channels: int) -> None:
        """Get ready for a match. `players` gives each one's nickname as it stands in phrases."""
        takes = [take for take in voices.takes_with(channels) if take.player in players]
        self._judge = Judge(takes) if takes else None
        self._recorded = {take.phrase for take in takes}
        for player, words in players.items():
            recording = voices.nicknames.get(player)
            if self.recogniser and (recording is not None or not self.recogniser.knows(words)):
                own_takes = (take.samples for take in voices.of(player, words))
                self.recogniser.teach(words, next(own_takes, recording))

    def hear(self, listener: Listener, window: Window, listening: Listening) -> Heard:
        while utterance := listener.next_utterance(window):
            if not listening.is_race:
                utterance = listener.whole_sentence(utterance, _BREATH)
            self.last_utterance = utterance
            heard = (self._race if listening.is_race else self._turn)(utterance, window, listening)
            if not heard.is_silence:
                return heard
        return Heard()

    def _race(self, utterance: Utterance, window: Window, listening: Listening) -> Heard:
        verdict = Verdict("none")
        if self._judge:
            verdict = self._judge.hear(utterance.samples, listening.shouts)
        if verdict.kind != "call" or (verdict.confidence or 0) < _BEYOND_DOUBT:
            speech = self._recognise(utterance, window, listening)
            shouted = {listening.phrases.get(phrase) for _, phrase in listening.shouts}
            if speech and speech.sure and listening.phrases[speech.words or ""] not in shouted:
                return Heard(speech=speech)
        return Heard(verdict=_shifted(verdict, to_seconds(utterance.offset - window.opens)))

    def _turn(self, utterance: Utterance, window: Window, listening: Listening) -> Heard:
        shouts = self._spot(utterance, window, listening)
        if utterance.end <= window.opens:  # said before the cue, when only a shout counts
            return Heard(shouts=shouts)
        speech = self._by_takes(utterance, window, listening)
        speech = speech or self._recognise(utterance, window, listening)
        is_attempt = to_seconds(utterance.end - utterance.start) < _LONGEST_ATTEMPT
        if speech is None and is_attempt and not utterance.over_own_voice:
            speech = Speech(None)
        return Heard(speech=speech, shouts=shouts)

    def _spot(self, utterance: Utterance, window: Window, listening: Listening) -> tuple[Call, ...]:
        if not self._judge:
            return ()
        phrases = dict.fromkeys(phrase for _, phrase in listening.shouts)
        found = (call for p in phrases for call in self._judge.spot(utterance.samples, p))
        return _later(found, to_seconds(utterance.offset - window.opens))

    def _by_takes(
        self, utterance: Utterance, window: Window, listening: Listening
    ) -> Speech | None:
        """Takes know an invented nickname better than any recogniser does."""
        recorded = self._recorded.intersection(listening.phrases)
        recorded -= {phrase for _, phrase in listening.shouts}
        if not self._judge or not recorded:
            return None
        verdict = self._judge.hear(utterance.samples)
        if verdict.phrase not in recorded:
            return None
        sure = (verdict.confidence or 0) >= _BEYOND_DOUBT
        if not sure and self.recogniser:
            return None
        return Speech(verdict.phrase, sure, to_seconds(utterance.start - window.opens))

    def _recognise(
        self, utterance: Utterance, window: Window, listening: Listening
    ) -> Speech | None:
        guess = self.recogniser and self.recogniser.hear(utterance.samples, listening.phrases)
        if not guess:
            return None
        start = to_seconds(utterance.start - window.opens)
        for _, shout in listening.shouts:
            if guess.words.startswith(f"{shout} "):  # "Last! Green happy" is two players
                start = (
                    to_seconds(utterance.offset - window.opens) + guess.starts[len(shout.split())]
                )
        return Speech(guess.words, guess.sure, round(start, 3))


def _shifted(verdict: Verdict, seconds: float) -> Verdict:
    onset = None if verdict.onset is None else round(verdict.onset + seconds, 3)
    return replace(verdict, onset=onset, calls=_later(verdict.calls, seconds))


def _later(calls: Iterable[Call], seconds: float) -> tuple[Call, ...]:
    moved = (replace(call, onset=round(call.onset + seconds, 3)) for call in calls)
    return tuple(sorted(moved, key=lambda call: call.onset))
