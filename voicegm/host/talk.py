"""Saying things, and asking questions that have a few answers."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from voicegm.host.records import record_of
from voicegm.host.stage import Stage, Stop
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.language.phrasebook import Phrasebook
from voicegm.language.vocabulary import Phrases, Vocabulary
from voicegm.listening import Heard, Listening
from voicegm.rules.calls import Event
from voicegm.rules.common import GameOver

T = TypeVar("T", bound=Hashable)

THINKING_TIME = 10.0  # seconds of silence before a question is asked again
REMINDERS = 2  # after these it waits without a word: an empty room needs no nagging
_MOST_READ_OUT = 10  # answers: of more, such as the alphabet, a few examples do


@dataclass(frozen=True)
class Command:
    key: str


class Talk:
    def __init__(
        self, stage: Stage, pack: Pack, players: Sequence[str] = (), game: str | None = None
    ) -> None:
        self.stage = stage
        self.pack = pack
        self.players = players
        self.game = game
        self.narrator = Narrator(pack, players, game)
        self.vocabulary = Vocabulary(pack, players, game)
        self.line = self.narrator.line
        self.commands: dict[str, Callable[[], None]] = {"repeat": self._repeat, "quit": self._quit}
        self._news = Line()  # since the table last had a chance to speak
        self._last_news = Line()

    def say(self, key: str, /, **fields: object) -> None:
        self.say_line(self.line(key, **fields))

    def say_line(self, line: Line) -> None:
        if line.parts:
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
            self._last_news, self._news = self._news, Line()
        return self.stage.listen(cue, listening)

    def ask(self, cue: Line, answers: Mapping[T, Phrases], tries: int | None = None) -> T | None:
        """The answer, or None after so many tries. Each answer's first phrase is offered."""
        book: Phrasebook[T | Command] = Phrasebook(self.vocabulary.fillers)
        for answer, phrases in answers.items():
            book.add(answer, phrases)
        for key in ("help", *self.commands):
            book.add(Command(key), self.vocabulary.keyword(key))
        offered = tuple(phrases[0] for phrases in answers.values())
        silences = 0
        for _ in count() if tries is None else range(tries):
            patience = THINKING_TIME if silences < REMINDERS else None
            options = tuple((None, words) for words in offered)
            speech = self.listen(
                cue, Listening("after-cue", patience, book.phrases, (), options)
            ).speech
            silences = 0 if speech else silences + 1
            match book.understand(speech.words or "") if speech else ():
                case (Command(key),) if key in self.commands:
                    self.commands[key]()
                case (meaning,) if speech and not isinstance(meaning, Command):
                    if speech.sure or self._was_meant(answers[meaning][0], len(answers)):
                        return meaning
                case _:
                    self._list_answers(offered)
        return None

    def choose(self, cue: Line, answers: Mapping[T, Phrases]) -> T:
        answer = self.ask(cue, answers)
        assert answer is not None, "with no limit to its tries, `ask` waits for an answer"
        return answer

    def confirm(self, cue: Line, tries: int | None = None) -> bool:
        answers = {True: self.vocabulary.keyword("yes"), False: self.vocabulary.keyword("no")}
        return bool(self.ask(cue, answers, tries))

    def _list_answers(self, answers: Phrases) -> None:
        if len(answers) <= _MOST_READ_OUT:
            self.say("you_can_say", phrases=answers)
        else:
            self.say("you_can_say_any", phrases=answers[1:4])

    def _was_meant(self, words: str, answers: int) -> bool:
        if answers <= 2:  # "did you say yes?" helps nobody
            self.say("say_again")
            return False
        return self.confirm(self.line("did_you_say", words=words), tries=2)

    def _repeat(self) -> None:
        self.say_line(self._last_news)

    def _quit(self) -> None:
        quit_command = self.commands.pop("quit")
        try:
            cue = self.line("really_quit")
            answers = {
                True: self.vocabulary.keyword("yes") + self.vocabulary.keyword("quit"),
                False: self.vocabulary.keyword("no"),
            }
            if self.ask(cue, answers, tries=2):
                raise Stop
        finally:
            self.commands["quit"] = quit_command
