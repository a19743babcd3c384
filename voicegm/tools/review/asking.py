"""Labelling by typed lines. Each label is stored at once, so it can be left at any moment."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

from voicegm.devices.terminal import LongLineError
from voicegm.language.line import Line
from voicegm.language.narrator import Nickname
from voicegm.language.text import find_name, normalise
from voicegm.sound import Samples
from voicegm.table.problem import Problem
from voicegm.table.verdict import Verdict
from voicegm.tools.review.evening import Evening, Item, Race, Say
from voicegm.tools.review.labels import Labels, label_of
from voicegm.tools.review.telling import Teller

_Step = Literal["skip", "back", "quit"]
_STEPS: tuple[_Step, ...] = ("skip", "back", "quit")
_MOST_READ_OUT = 10  # of what could be said


class _Leave(Exception):  # noqa: N818
    """This clip is left as it is."""

    def __init__(self, step: _Step) -> None:
        self.step = step


class Asker:
    def __init__(
        self, evening: Evening, labels: Labels, teller: Teller, play: Callable[[Samples], None]
    ) -> None:
        self._evening, self._labels, self._teller, self._play = evening, labels, teller, play
        self._keys = {
            key: teller.label(f"key_{key}") for key in (*_STEPS, "nobody", "tie", "again")
        }

    def run(self) -> None:
        in_order, teller = self._evening.in_order(), self._teller
        done = [item for item in in_order if item in self._labels]
        items = [*done, *(item for item in in_order if item not in self._labels)]
        at = len(done)
        teller.say("begins", left=len(items) - at, labelled=at)
        if at < len(items):
            teller.say("keys", **self._keys)
        while at < len(items):
            try:
                self._ask(items[at])
                at += 1
            except _Leave as leave:
                at = {"skip": at + 1, "back": max(at - 1, 0), "quit": len(items)}[leave.step]
        teller.say("ends", labelled=sum(item in self._labels for item in items), clips=len(items))

    def _ask(self, item: Item) -> None:
        teller = self._teller
        teller.record("clip", {"file": item.clip.name, "flag": item.flag})
        teller.say_line(teller.title(item))
        try:
            sound = item.clip.read()
        except Problem as problem:
            teller.terminal.warn(teller.problem(problem).text)
            raise _Leave("skip") from problem
        self._play(sound)
        if isinstance(item, Race):
            self._labels.label_race(item, label_of(self._ask_who(item, sound)))
        elif isinstance(item, Say):
            self._labels.label_say(item, self._ask_words(item, sound))

    def _ask_who(self, race: Race, sound: Samples) -> Verdict:
        teller = self._teller
        guess = race.settled or (race.ruled if race.ruled.kind in ("call", "none") else None)
        who = teller.line("who", players=self._numbered(list(map(Nickname, race.players))))
        question = teller.as_taken(race).then(teller.line("right") if guess else who)
        while True:
            answer = self._read(question, sound)
            if not answer and guess:
                return guess
            if self._is_key(answer, "nobody") or self._is_key(answer, "tie"):
                return Verdict("none" if self._is_key(answer, "nobody") else "too_close")
            if call := _call_in(answer, race):
                player, phrase = call
                return Verdict("call", player, phrase or self._ask_what(race, player, sound))
            question = who.then(teller.line("keys", **self._keys))

    def _ask_what(self, race: Race, player: str, sound: Samples) -> str | None:
        if len(race.phrases) < 2:
            return next(iter(race.phrases), None)
        phrases = self._numbered(race.phrases)
        question = self._teller.line("what", player=Nickname(player), phrases=phrases)
        while answer := self._read(question, sound):
            if phrase := _chosen(answer, race.phrases):
                return phrase
        return None

    def _ask_words(self, say: Say, sound: Samples) -> str | None:
        teller, offered = self._teller, say.offered[:_MOST_READ_OUT]
        question = teller.as_taken(say)
        if offered:
            question = question.then(teller.line("offered", phrases=self._numbered(offered)))
        question = question.then(teller.line("words", nobody=self._keys["nobody"]))
        while answer := self._read(question, sound):
            if self._is_key(answer, "nobody"):
                return None
            words = _chosen(answer, offered) if answer.isdecimal() else answer
            if words and normalise(words):
                return normalise(words)
        return say.speech.words

    def _read(self, question: Line, sound: Samples) -> str:
        self._teller.say_line(question)
        while True:
            self._teller.record("listen", {"options": []})
            with suppress(LongLineError):
                answer = self._teller.terminal.read_line()
                for step in _STEPS:
                    if self._is_key(answer, step) if answer is not None else step == "quit":
                        raise _Leave(step)
                assert answer is not None
                if not self._is_key(answer, "again"):
                    return answer
                self._play(sound)

    def _is_key(self, answer: str, key: str) -> bool:
        return answer.casefold() == self._keys[key].casefold()

    def _numbered(self, choices: Sequence[str]) -> tuple[Line, ...]:
        numbered = enumerate(choices, 1)
        return tuple(self._teller.line("choice", number=n, words=words) for n, words in numbered)


def _call_in(answer: str, race: Race) -> tuple[str, str | None] | None:
    """A player, and perhaps their call after it, each by name or by number."""
    words = answer.replace(":", " ").split()
    for length in range(len(words), 0, -1):
        player = _chosen(" ".join(words[:length]), race.players)
        phrase = _chosen(" ".join(words[length:]), race.phrases)
        if player and (phrase or length == len(words)):
            return player, phrase
    return None


def _chosen(answer: str, choices: Sequence[str]) -> str | None:
    by_number = {str(number): choice for number, choice in enumerate(choices, 1)}
    return by_number.get(answer) or (find_name(answer, choices) if normalise(answer) else None)
