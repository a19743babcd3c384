"""Makes sense of an utterance: the judge for shouts, and the recogniser for all other speech."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial

from voicegm.hearing.judge import Judge
from voicegm.hearing.listener import Listener
from voicegm.hearing.recognisers import Attempt, Guess, Meanings, Recogniser
from voicegm.hearing.sentences import BREATH, follow_sentence
from voicegm.hearing.table_talk import TableTalk
from voicegm.hearing.utterances import Utterance
from voicegm.sound import Samples, to_seconds
from voicegm.table.listening import TAUGHT, Heard, Listening, Speech
from voicegm.table.verdict import Call, Verdict
from voicegm.table.voices import Voices
from voicegm.table.window import Window

BEYOND_DOUBT = 0.8  # confidence at which a match with a take needs no second opinion
SURE_ENOUGH_TO_LEARN = 0.85  # and at which the judge may learn from it
_WELL_FITTING = 0.95  # the chance that a phrase was meant
_LONGEST_SHOUTS = 2.0  # seconds, even of several callers one after another
_LONGEST_ATTEMPT = 3.0  # seconds: longer speech that is no phrase was not meant for us
_LONGEST_PHRASE = 5.0  # seconds, of a listed phrase said slowly by a child
_LONGEST_ANSWER = 1.5  # seconds, of speech that is no phrase but was plainly meant for us


class Interpreter:
    def __init__(self, open_recogniser: Callable[[], Recogniser | None]) -> None:
        self.last_race: Utterance | None = None
        self.unsaved: set[str] = set()  # players whose voices have gained a learned call
        self._open_recogniser = open_recogniser
        self._voices = Voices()
        self._judge: Judge | None = None
        self._recorded: set[str] = set()
        self._teacher: Judge | None = None  # knows the words that the table has taught
        self._taught: set[str] = set()
        self._lesson: tuple[Samples, str, str] | None = None
        self._foreseen: tuple[Utterance, Verdict] | None = None
        self.last_sentence: Utterance | None = None  # of a turn
        self._talk = TableTalk()

    @cached_property
    def recogniser(self) -> Recogniser | None:
        return self._open_recogniser()

    def meet(self, voices: Voices, players: Mapping[str, str], channels: int) -> None:
        """Get ready for a match. `players` gives each one's nickname as it stands in phrases."""
        self._voices = voices
        takes = [take for take in voices.takes_with(channels) if take.player in players]
        self._judge, self._recorded = Judge(takes) if takes else None, {t.phrase for t in takes}
        words = [] if self.recogniser else Voices(voices.of(TAUGHT)).takes_with(1)
        self._teacher, self._taught = Judge(words) if words else None, {t.phrase for t in words}
        self._lesson = None
        for player, name in players.items():
            recording = voices.nicknames.get(player)
            if self.recogniser and (recording is not None or not self.recogniser.knows(name)):
                own_takes = (take.samples for take in voices.of(player, name))
                self.recogniser.teach(name, next(own_takes, recording))

    def understands(self, phrase: str) -> bool:
        return self.recogniser is not None or phrase in self._taught or phrase in self._recorded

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
            self._lesson = self.last_race.samples, player, phrase

    def study(self) -> None:
        """Learning is put off until the verdict is being said, so that it holds nobody up."""
        lesson, self._lesson = self._lesson, None
        if lesson and self._judge and (call := self._judge.learn(*lesson)):
            self._voices.learn(call)
            self.unsaved.add(call.player)

    def _race(
        self, listener: Listener, utterance: Utterance, window: Window, listening: Listening
    ) -> Heard:
        verdict = self._verdict(utterance, listening)
        # Before a fine it hears the sentence out, and asks the recogniser as well: neither "help"
        # nor "Tiger... that was me" may be taken for a wrong call.
        is_costly = (verdict.player, verdict.phrase) in listening.costly
        in_doubt = _confidence(verdict) < BEYOND_DOUBT and _seconds(utterance) < _LONGEST_ATTEMPT
        is_wary = self._talk.may_hold(utterance, listener.lately)
        # The recogniser goes first, so that its work is done while the breath passes.
        is_asked = is_costly or in_doubt
        attempt_at = partial(self._attempt, listener, listening, is_wary)
        guess = attempt_at(utterance).guess if is_asked else None
        is_heard_out = is_costly or (is_wary and _is_command(guess, listening))
        sentence = listener.whole_sentence(utterance, BREATH) if is_heard_out else utterance
        if sentence is not utterance:
            verdict = self._verdict(sentence, listening)
            guess = attempt_at(sentence).guess
        if guess and _is_command(guess, listening):
            return self._addressed(sentence, Heard(_speech(guess, sentence, window, listening)))
        # A lively table must lose no call, so for most only the talk just before it counts.
        is_a_mumble = is_wary and verdict.voices == 1 and not verdict.phrase
        amid_talk = is_a_mumble or self._talk.surrounds(utterance, listener.lately)
        if _is_table_talk(verdict, guess, sentence, amid_talk):
            verdict = Verdict("none", voices=verdict.voices)
        if _confidence(verdict) >= SURE_ENOUGH_TO_LEARN and verdict.player and verdict.phrase:
            self.confirm(verdict.player, verdict.phrase)
        verdict = _shifted(verdict, to_seconds(sentence.offset - window.opens))
        return self._addressed(sentence, Heard(verdict=verdict))

    def _addressed(self, sentence: Utterance, heard: Heard) -> Heard:
        is_call = heard.verdict is not None and heard.verdict.kind != "none"
        if is_call or (heard.speech and heard.speech.words):
            self._talk.note_addressed(sentence)
        return heard

    def _verdict(self, utterance: Utterance, listening: Listening) -> Verdict:
        if not (self._foreseen and _holds(self._foreseen[0], utterance)):
            self._foresee(listening, utterance)
        assert self._foreseen
        self.last_race, verdict = self._foreseen
        return verdict

    def _foresee(self, listening: Listening, utterance: Utterance) -> None:
        judge = self._judge
        verdict = judge.hear(utterance.samples, listening.shouts) if judge else Verdict("none")
        self._foreseen = utterance, verdict

    def _turn(
        self, listener: Listener, first: Utterance, window: Window, listening: Listening
    ) -> Heard:
        amid_talk = self._talk.may_hold(first, listener.lately)
        attempt_at = partial(self._attempt, listener, listening, amid_talk)
        sentence, attempt = follow_sentence(listener, first, attempt_at)
        self.last_sentence = sentence
        shouts = self._spot(sentence, window, listening)
        if sentence.end <= window.opens:  # said before the cue, when only a shout counts
            return Heard(shouts=shouts)
        speech = self._by_takes(sentence, window, listening)
        if speech and amid_talk and not speech.sure:
            speech = None
        guess, was_hushed = attempt.guess, self._talk.was_hushed(sentence, listener.lately)
        if was_hushed and attempt.is_speech and not (speech and speech.sure):
            guess = self._in_rarer_words(guess, sentence, listening)
        is_heeded = guess and (was_hushed or guess.meant >= BEYOND_DOUBT)
        if guess and is_heeded and not (speech and speech.sure):
            speech = _speech(guess, sentence, window, listening)
        is_brief = _seconds(sentence) < _LONGEST_ANSWER and not sentence.over_own_voice
        if speech is None and attempt.is_speech and is_brief and was_hushed:
            speech = Speech(None)
        if speech and speech.words and listening.meanings(speech.words) == {None}:
            return Heard(speech=speech, shouts=shouts)  # a remark is table talk too
        return self._addressed(sentence, Heard(speech=speech, shouts=shouts))

    def _in_rarer_words(
        self, guess: Guess | None, sentence: Utterance, listening: Listening
    ) -> Guess | None:
        """What fits the commonest wording badly is heard again, against all of it."""
        recogniser, whole = self.recogniser, listening.whole_wording
        fits = guess is not None and guess.meant >= _WELL_FITTING
        if fits or not (recogniser and whole) or recogniser.keeps_to_phrases:
            return guess
        again = recogniser.follow(sentence.samples, whole()).guess
        return again if again and again.sure and again.meant >= _WELL_FITTING else guess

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
        # Whose voice it was does not matter here, and a verdict in doubt names only a sure phrase.
        sure = verdict.kind == "too_close" or _confidence(verdict) >= BEYOND_DOUBT
        return Speech(verdict.phrase, sure, round(to_seconds(utterance.start - window.opens), 3))

    def _attempt(
        self, listener: Listener, listening: Listening, is_wary: bool, utterance: Utterance
    ) -> Attempt:
        if self.recogniser and listening.wording:
            heard = self.recogniser.follow(utterance.samples, listening.wording, listening.phrases)
            if heard.guess and heard.pause != "long" and _may_go_on(heard.guess, listening):
                heard = replace(heard, pause="comma")
        else:
            heard = Attempt(self.guess(utterance, listening.phrases))
        return self._talk.warily(heard, utterance, listener.lately, listening) if is_wary else heard

    def guess(
        self, utterance: Utterance, phrases: Mapping[str, Hashable], unless: Meanings = ()
    ) -> Guess | None:
        if _seconds(utterance) > _LONGEST_PHRASE:
            return None
        if self.recogniser:
            return self.recogniser.hear(utterance.samples, phrases, unless)
        # Among all that was taught, or a word that does not count now would pass for one that does.
        nearest = self._teacher and self._teacher.nearest_phrase(utterance.samples, self._taught)
        if not nearest or nearest[0] not in phrases or phrases[nearest[0]] in unless:
            return None
        return Guess(nearest[0], nearest[1] >= BEYOND_DOUBT, starts=())


def _may_go_on(guess: Guess, listening: Listening) -> bool:
    """As in "the joker... make it blue", "okay... the red one", or "well..." when misheard."""
    words = guess.words
    is_a_doubtful_word = not guess.sure and " " not in words
    return is_a_doubtful_word or listening.leaves_a_choice(words) or listening.is_a_lead_in(words)


def _is_command(guess: Guess | None, listening: Listening) -> bool:
    """Whether something other than a shout or a remark was surely said in a race."""
    shouted = {listening.phrases.get(phrase) for _, phrase in listening.shouts}
    return (
        guess is not None and guess.sure and not listening.meanings(guess.words) <= {None, *shouted}
    )


def _is_table_talk(verdict: Verdict, guess: Guess | None, said: Utterance, amid_talk: bool) -> bool:
    """The judge would rather ask than ignore a call, but talk must not stop the game."""
    is_long = _seconds(said) > _LONGEST_SHOUTS
    if verdict.kind == "none" or not verdict.phrase:
        return verdict.kind != "none" and (is_long or amid_talk)
    is_dead_heat = verdict.kind == "too_close" and verdict.voices > 1 and not is_long
    is_borne_out = guess is not None and verdict.phrase in guess.words
    return amid_talk and not (_confidence(verdict) >= BEYOND_DOUBT or is_dead_heat or is_borne_out)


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


def _confidence(verdict: Verdict) -> float:
    return (verdict.confidence or 0) * (verdict.kind == "call")


def _seconds(utterance: Utterance) -> float:
    return to_seconds(utterance.end - utterance.start)


def _shifted(verdict: Verdict, seconds: float) -> Verdict:
    onset = None if verdict.onset is None else round(verdict.onset + seconds, 3)
    return replace(verdict, onset=onset, calls=_later(verdict.calls, seconds))


def _later(calls: Iterable[Call], seconds: float) -> tuple[Call, ...]:
    moved = (replace(call, onset=round(call.onset + seconds, 3)) for call in calls)
    return tuple(sorted(moved, key=lambda call: call.onset))
