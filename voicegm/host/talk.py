"""Saying things, and asking questions that have a few answers."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import TypeVar

from voicegm.host.records import record_of
from voicegm.host.stage import Stage
from voicegm.host.standing import standing_commands
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.language.phrasebook import Phrasebook
from voicegm.language.vocabulary import Phrases, Vocabulary
from voicegm.rules.calls import Event
from voicegm.rules.common import GameOver
from voicegm.rules.seats import Seat
from voicegm.table.listening import Heard, Listening
from voicegm.table.party import Pace

T = TypeVar("T", bound=Hashable)

THINKING_TIME = 10.0  # seconds of silence before a question is asked again
REMINDERS = 2  # after these it waits without a word: an empty room needs no nagging
MOST_MISSES = 3  # after these, talk that is no answer gets none: the table is just chatting
_MOST_READ_OUT = 10  # answers: of more, such as the alphabet, a few examples do


@dataclass(frozen=True)
class Command:
    key: str
    player: Seat | None = None


class Talk:
    def __init__(
        self,
        stage: Stage,
        pack: Pack,
        players: Sequence[str] = (),
        game: str | None = None,
        pace: Pace | None = None,
    ) -> None:
        self.stage = stage
        self.pack = pack
        self.players = players
        self.game = game
        self.pace = pace or Pace()
        self.narrator = Narrator(pack, players, game, is_brief=lambda: stage.settings.detail < 0)
        self.vocabulary = Vocabulary(pack, players, game)
        self.line = self.narrator.line
        self.commands: dict[str, Callable[[], None]] = standing_commands(self)
        self.last_news = Line()  # what was said before the table last had a chance to speak
        self._news = Line()
        self._doubted: str | None = None

    def say(self, key: str, /, **fields: object) -> None:
        self.say_line(self.line(key, **fields))

    def say_line(self, line: Line) -> None:
        if line.text:
            self._news = self._news.then(line)
            self.stage.say(line)

    def announce(self, events: Iterable[Event]) -> None:
        line, endings = Line(), []
        for event in events:
            line = line.then(self.narrator.tell(event))
            if isinstance(event, GameOver):
                endings.append(event)  # last of all, since a program may stop reading there
            else:
                self.report(event)
        self.say_line(line)
        for ending in endings:
            self.report(ending)

    def report(self, event: Event) -> None:
        self.stage.report(record_of(event, self.players, self.game or ""))

    def listen(self, cue: Line | None, listening: Listening) -> Heard:
        if self._news.parts:
            self.last_news, self._news = self._news, Line()
        patience = self.pace.allow(listening.patience)
        return self._surer(self.stage.listen(cue, replace(listening, patience=patience)))

    def obey(self, key: str) -> None:
        """A command is not on offer inside itself: "quit" is no answer to "really quit?"."""
        commands = self.commands
        self.commands = {other: act for other, act in commands.items() if other != key}
        try:
            commands[key]()
        finally:
            self.commands = commands

    def ask(
        self,
        cue: Line,
        answers: Mapping[T, Phrases],
        tries: int | None = None,
        hint: Line | None = None,
    ) -> T | None:
        """The answer, or None after so many tries. Each answer's first phrase is offered."""
        understood = [any(map(self.stage.understands, phrases)) for phrases in answers.values()]
        if len(answers) > 2 and not all(understood) and self._understands("yes"):
            return self._ask_one_by_one(cue, answers, tries)
        book: Phrasebook[T | Command] = Phrasebook(self.vocabulary.fillers)
        for key in ("help", *self.commands):
            book.add(Command(key), self.vocabulary.keyword(key))
        book = book.overridden(answers.items())
        offered = tuple(phrases[0] for phrases in answers.values())
        extras = tuple(self.vocabulary.keyword(key)[0] for key in ("help", *self.commands))
        listening = Listening("after-cue", THINKING_TIME, book.phrases, extras=extras)
        listening = replace(listening, offered=tuple((None, words) for words in offered))
        silences = misses = 0
        while tries is None or silences + misses < tries:
            is_chat = misses > MOST_MISSES and self.stage.by_voice
            patient = replace(listening, patience=None) if silences >= REMINDERS else listening
            speech = self.listen(None if is_chat else cue, patient).speech
            match book.understand(speech.words or "") if speech else ():
                case (meaning,) if speech and not isinstance(meaning, Command):
                    if speech.sure or self._was_meant(speech.words or "", len(answers)):
                        return meaning
                case (Command(key),) if speech and speech.sure:
                    misses = 0
                    self.obey(key) if key in self.commands else self._hint(offered, hint)
                case _:
                    silences, misses = (silences, misses + 1) if speech else (silences + 1, 0)
                    if misses <= MOST_MISSES or not self.stage.by_voice:
                        self._hint(offered, hint)
        return None

    def choose(self, cue: Line, answers: Mapping[T, Phrases], hint: Line | None = None) -> T:
        answer = self.ask(cue, answers, hint=hint)
        assert answer is not None, "with no limit to its tries, `ask` waits for an answer"
        return answer

    def confirm(self, cue: Line, tries: int | None = None, also: Phrases = ()) -> bool:
        """`also`: saying the command once more is as good as a yes."""
        answers = {
            True: self.vocabulary.keyword("yes") + also,
            False: self.vocabulary.keyword("no"),
        }
        return bool(self.ask(cue, answers, tries))

    def _surer(self, heard: Heard) -> Heard:
        """A doubtful yes or no stands when it is said twice running: no question can confirm it."""
        speech, before, self._doubted = heard.speech, self._doubted, None
        for key in ("yes", "no", "continue"):
            if speech and not speech.sure and speech.words in self.vocabulary.keyword(key):
                if key == before:
                    return replace(heard, speech=replace(speech, sure=True))
                self._doubted = key
        return heard

    def _understands(self, keyword: str) -> bool:
        return any(map(self.stage.understands, self.vocabulary.keyword(keyword)))

    def _ask_one_by_one(
        self, cue: Line, answers: Mapping[T, Phrases], tries: int | None
    ) -> T | None:
        self.say_line(cue)
        for answer in islice(cycle(answers), tries and len(answers)):
            if self.confirm(self.line("this_one", words=answers[answer][0]), tries):
                return answer
        return None

    def _hint(self, answers: Phrases, hint: Line | None) -> None:
        if hint:
            self.say_line(hint)
        elif len(answers) <= _MOST_READ_OUT:
            self.say("you_can_say", phrases=answers)
        else:
            self.say("you_can_say_any", phrases=answers[1:4])

    def _was_meant(self, words: str, answers: int) -> bool:
        if answers <= 2:  # "did you say yes?" helps nobody
            self.say("say_again")
            return False
        return self.confirm(self.line("did_you_say", words=words), tries=2)
