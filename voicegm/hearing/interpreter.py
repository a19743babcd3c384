"""Makes sense of an utterance: the judge for shouts, and the recogniser for all other speech."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from voicegm.hearing.decision import Command, Evidence, rule
from voicegm.hearing.judge import Judge
from voicegm.hearing.listener import Listener
from voicegm.hearing.recognisers import Attempt, Guess, Recogniser
from voicegm.hearing.sentences import BREATH, follow_sentence
from voicegm.hearing.table_talk import TableTalk
from voicegm.hearing.taught_words import TaughtWords
from voicegm.hearing.utterances import Utterance
from voicegm.sound import Samples, to_seconds
from voicegm.table.listening import TAUGHT, Heard, Listening, Speech
from voicegm.table.verdict import Call, Verdict
from voicegm.table.voices import Take, Voices
from voicegm.table.window import Window

SURE = 0.8  # the chance at which speech is acted on, and a call is learned
_WELL_FITTING = 0.95  # the chance that a phrase was meant
_LONGEST_ATTEMPT = 3.0  # seconds: longer speech that is no phrase was not meant for us
_LONGEST_PHRASE = 5.0  # seconds, of a listed phrase said slowly by a child
_LONGEST_ANSWER = 1.5  # seconds, of speech that is no phrase but was plainly meant for us
_OF_NO_USE = Speech(None, sure=False)  # which gets a soft sound, and no words


@dataclass(frozen=True, eq=False)
class Examined:
    """What the judge and the recogniser each make of an utterance in a race."""

    utterance: Utterance
    evidence: Evidence
    attempt: Attempt


class Interpreter:
    def __init__(
        self,
        open_recogniser: Callable[[], Recogniser | None],
        new_judge: Callable[[list[Take]], Judge],
    ) -> None:
        self.last_race: Examined | None = None
        self.unsaved: set[str] = set()  # players whose voices have gained a learned call
        self._open_recogniser, self._new_judge = open_recogniser, new_judge
        self._voices = Voices()
        self._judge = new_judge([])
        self._taught_words = TaughtWords(self._voices, new_judge)
        self._doubted_word: tuple[str, Samples] | None = None
        self._confirmed_word: tuple[str, Samples] | None = None
        self._confirmed: tuple[Samples, str, str] | None = None  # a call that is yet to be learned
        self._foreseen: Examined | None = None
        self._talk = TableTalk(self._judge.has_a_voice)

    @cached_property
    def recogniser(self) -> Recogniser | None:
        return self._open_recogniser()

    def meet(self, voices: Voices, players: Mapping[str, str], channels: int) -> None:
        """Get ready for a match. `players` gives each one's nickname as it stands in phrases."""
        self._voices = voices
        takes = [take for take in voices.takes_with(channels) if take.player in players]
        self._judge = self._new_judge(takes)
        self._taught_words = TaughtWords(Voices() if self.recogniser else voices, self._new_judge)
        self._confirmed = None
        for player, name in players.items():
            recording = voices.nicknames.get(player)
            if self.recogniser and (recording is not None or not self.recogniser.knows(name)):
                own_takes = (take.samples for take in voices.of(player, name))
                self.recogniser.teach(name, next(own_takes, recording))

    def understands(self, phrase: str) -> bool:
        recorded = self._taught_words.phrases | self._judge.phrases
        return self.recogniser is not None or phrase in recorded

    def hear(self, listener: Listener, window: Window, listening: Listening) -> Heard:
        self.study()
        self._foreseen = None
        ahead = partial(self._foresee, listening) if listening.is_race else None
        while utterance := listener.next_utterance(window, ahead):
            if listening.is_race:
                heard = self._race(listener, utterance, window, listening)
            else:
                heard = self._turn(listener, utterance, window, listening)
            if not heard.is_silence:
                return heard
        return Heard()

    def pick_out(self, utterance: Utterance, phrases: Collection[str]) -> str | None:
        """One of the phrases, if it was surely said."""
        if _seconds(utterance) > _LONGEST_ATTEMPT:
            return None
        guess = self.guess(utterance, {phrase: phrase for phrase in phrases})
        return guess.words if guess and guess.sure else None

    def confirm(self, player: str, phrase: str) -> None:
        if self.last_race:
            self._confirmed = self.last_race.utterance.samples, player, phrase

    def confirm_words(self) -> None:
        self._confirmed_word, self._doubted_word = self._doubted_word, None

    def study(self) -> None:
        """Learning is put off until the verdict is being said, so that it holds nobody up."""
        confirmed, self._confirmed = self._confirmed, None
        if confirmed and (call := self._judge.learn(*confirmed)):
            self._voices.learn(call)
            self.unsaved.add(call.player)
        word, self._confirmed_word = self._confirmed_word, None
        if word:
            self._taught_words.learn(*word)
            self.unsaved.add(TAUGHT)

    def _race(
        self, listener: Listener, said: Utterance, window: Window, listening: Listening
    ) -> Heard:
        race = self._evidence_of(listener, said, listening)
        ruling = rule(race.evidence, listening.stakes)
        if _must_be_heard_out(ruling, race.evidence, listening):
            first, said = said, listener.whole_sentence(said, BREATH)
            if said is not first:
                race = self._evidence_of(listener, said, listening)
                ruling = rule(race.evidence, listening.stakes)
        self.last_race = race
        if isinstance(ruling, Command):
            assert race.attempt.guess
            self._talk.note_addressed(said)
            return Heard(_speech(race.attempt.guess, said, window, listening))
        if ruling.kind != "none":
            self._talk.note_addressed(said)
        elif not ruling.voices:
            self._talk.note_noise(said)
        if (ruling.confidence or 0) >= SURE and ruling.player and ruling.phrase:
            self.confirm(ruling.player, ruling.phrase)
        verdict = ruling.later_by(to_seconds(said.offset - window.opens))
        is_unused = ruling.kind == "none" and bool(ruling.voices)
        if is_unused and self._is_a_try(race.attempt, said, listener, listening):
            return Heard(_OF_NO_USE, verdict)
        return Heard(verdict=verdict)

    def _is_a_try(
        self, attempt: Attempt, said: Utterance, listener: Listener, listening: Listening
    ) -> bool:
        """Brief speech at a quiet table that is no remark, and so may have been meant for us."""
        guess = attempt.guess
        is_a_remark = guess is not None and guess.sure and listening.meanings(guess.words) == {None}
        is_speech = attempt.is_speech and not (is_a_remark or said.over_own_voice)
        return is_speech and _is_brief(said) and self._talk.was_hushed(said, listener.lately)

    def _evidence_of(self, listener: Listener, said: Utterance, listening: Listening) -> Examined:
        race = self._foreseen
        if not (race and _holds(race.utterance, said)):
            race = self._examine(said, listening)
        attempt, is_amid_talk = race.attempt, False
        if self._talk.may_hold(said, listener.lately):
            attempt = self._talk.warily(attempt, said, listener.lately, listening)
            is_amid_talk = self._talk.may_hold_speech(said, listener.lately)
        command = _command_in(attempt.guess, listening)
        evidence = replace(race.evidence, command=command, is_amid_talk=is_amid_talk)
        return Examined(race.utterance, evidence, attempt)

    def _foresee(self, listening: Listening, said: Utterance) -> None:
        """Long talk has many lulls, and is examined only when it ends."""
        if _is_brief(said):
            self._foreseen = self._examine(said, listening)

    def _examine(self, said: Utterance, listening: Listening) -> Examined:
        attempt = self._recognise(said, listening) if _is_brief(said) else Attempt(None)
        return Examined(said, self._judge.examine(said.samples), attempt)

    def _turn(
        self, listener: Listener, first: Utterance, window: Window, listening: Listening
    ) -> Heard:
        amid_talk = self._talk.may_hold(first, listener.lately)
        attempt_at = partial(self._attempt, listener, listening, amid_talk)
        sentence, attempt = follow_sentence(listener, first, attempt_at)
        shouts = self._spot(sentence, window, listening)
        if sentence.end <= window.opens:  # said before the cue, when only a shout counts
            return Heard(shouts=shouts)
        speech = self._by_takes(sentence, window, listening)
        if speech and amid_talk and not speech.sure:
            speech = None
        guess, was_hushed = attempt.guess, self._talk.was_hushed(sentence, listener.lately)
        if was_hushed and attempt.is_speech and not (speech and speech.sure):
            guess = self._in_rarer_words(guess, sentence, listening)
        is_heeded = guess and (was_hushed or guess.meant >= SURE)
        if guess and is_heeded and not (speech and speech.sure):
            speech = _speech(guess, sentence, window, listening)
        if speech is None and self._is_a_try(attempt, sentence, listener, listening):
            speech = Speech(None) if _seconds(sentence) < _LONGEST_ANSWER else _OF_NO_USE
        if speech and speech.words and listening.meanings(speech.words) != {None}:
            self._talk.note_addressed(sentence)  # but a remark is table talk too
        return Heard(speech=speech, shouts=shouts)

    def _in_rarer_words(
        self, guess: Guess | None, sentence: Utterance, listening: Listening
    ) -> Guess | None:
        """What fits the commonest wording badly is heard again, against all of it."""
        recogniser, whole = self.recogniser, listening.whole_wording
        fits = guess is not None and guess.meant >= _WELL_FITTING
        if fits or not (recogniser and whole):
            return guess
        again = recogniser.follow(sentence.samples, whole()).guess
        return again if again and again.sure and again.meant >= _WELL_FITTING else guess

    def _spot(self, utterance: Utterance, window: Window, listening: Listening) -> tuple[Call, ...]:
        phrases = dict.fromkeys(phrase for _, phrase in listening.shouts)
        found = (call for p in phrases for call in self._judge.spot(utterance.samples, p))
        seconds = to_seconds(utterance.offset - window.opens)
        return tuple(sorted((call.later_by(seconds) for call in found), key=lambda c: c.onset))

    def _by_takes(
        self, utterance: Utterance, window: Window, listening: Listening
    ) -> Speech | None:
        """Takes know an invented nickname better than any recogniser does."""
        recorded = self._judge.phrases.intersection(listening.phrases)
        recorded -= {phrase for _, phrase in listening.shouts}
        if not recorded:
            return None
        verdict = self._judge.hear(utterance.samples)
        if verdict.phrase not in recorded:
            return None
        # Whose voice it was does not matter here, and a verdict in doubt names only a sure phrase.
        sure = verdict.kind == "too_close" or (verdict.confidence or 0) >= SURE
        return Speech(verdict.phrase, sure, round(to_seconds(utterance.start - window.opens), 3))

    def _attempt(
        self, listener: Listener, listening: Listening, is_wary: bool, utterance: Utterance
    ) -> Attempt:
        heard = self._recognise(utterance, listening)
        return self._talk.warily(heard, utterance, listener.lately, listening) if is_wary else heard

    def _recognise(self, utterance: Utterance, listening: Listening) -> Attempt:
        if not self._judge.has_a_voice(utterance.samples):  # a recogniser takes a bark for "stop"
            return Attempt(None, is_speech=False)
        if not (self.recogniser and listening.wording):
            wishes = (p for p in self._taught_words.phrases if listening.meanings(p) - {None})
            return Attempt(self.guess(utterance, {**dict.fromkeys(wishes), **listening.phrases}))
        heard = self.recogniser.follow(utterance.samples, listening.wording, listening.phrases)
        if heard.guess and heard.pause != "long" and _may_go_on(heard.guess, listening):
            return replace(heard, pause="comma")
        return heard

    def guess(self, utterance: Utterance, phrases: Mapping[str, Hashable]) -> Guess | None:
        if _seconds(utterance) > _LONGEST_PHRASE:
            return None
        if self.recogniser:
            return self.recogniser.hear(utterance.samples, phrases)
        nearest = self._taught_words.nearest(utterance.samples)
        if not nearest or nearest[0] not in phrases:
            return None
        words, chance = nearest
        if chance < SURE:
            self._doubted_word = words, utterance.samples
        return Guess(words, chance >= SURE, starts=(), meant=chance)


def _may_go_on(guess: Guess, listening: Listening) -> bool:
    """As in "the joker... make it blue", "okay... the red one", or "well..." when misheard."""
    words = guess.words
    is_a_doubtful_word = not guess.sure and " " not in words
    return is_a_doubtful_word or listening.leaves_a_choice(words) or listening.is_a_lead_in(words)


def _command_in(guess: Guess | None, listening: Listening) -> Command | None:
    """Whatever was heard that is neither a shout nor a remark."""
    shouted = {listening.phrases.get(phrase) for _, phrase in listening.shouts}
    if guess and guess.sure and not listening.meanings(guess.words) <= {None, *shouted}:
        return Command(guess.words, guess.meant)
    return None


def _must_be_heard_out(ruling: Verdict | Command, evidence: Evidence, listening: Listening) -> bool:
    """A fined call may go on as "Tiger... that was me", and a command amid talk as more talk."""
    if isinstance(ruling, Command):
        return evidence.is_amid_talk
    stake = listening.stakes.of((ruling.player or "", ruling.phrase or ""))
    return stake is not None and stake.effect == "is_fined"


def _speech(guess: Guess, utterance: Utterance, window: Window, listening: Listening) -> Speech:
    start = to_seconds(utterance.start - window.opens)
    for _, shout in listening.shouts:
        words = len(shout.split())
        if guess.words.startswith(f"{shout} ") and len(guess.starts) > words:
            # "Last! Green happy" is two players, and the play starts with its own first word.
            start = to_seconds(utterance.offset - window.opens) + guess.starts[words]
    return Speech(guess.words, guess.sure, round(start, 3))


def _holds(early: Utterance, whole: Utterance) -> bool:
    """Whether nothing but silence came after what was heard early."""
    return early.offset == whole.offset and whole.end <= early.offset + len(early.samples)


def _is_brief(utterance: Utterance) -> bool:
    return _seconds(utterance) < _LONGEST_ATTEMPT


def _seconds(utterance: Utterance) -> float:
    return to_seconds(utterance.end - utterance.start)
