"""The review's words: a sentence for a person, or a record for a program."""

from collections.abc import Callable, Mapping

from voicegm.devices.terminal import Terminal
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator, Nickname
from voicegm.language.pack import Pack
from voicegm.table.problem import Problem
from voicegm.table.verdict import Verdict
from voicegm.tools.review.evening import Item, Race, Say


class Teller:
    def __init__(self, pack: Pack, as_json: bool = False) -> None:
        self.pack, self.terminal = pack, Terminal(as_json)
        self.speak: Callable[[Line], None] = lambda line: None
        self._narrator = Narrator(pack)

    def line(self, key: str, /, **fields: object) -> Line:
        return self._narrator.line(f"review_{key}", **fields)

    def say(self, key: str, /, **fields: object) -> None:
        self.say_line(self.line(key, **fields))

    def say_line(self, line: Line) -> None:
        self.terminal.report({"type": "say", "text": line.text})
        self.speak(line)

    def record(self, kind: str, fields: Mapping[str, object]) -> None:
        self.terminal.report({"type": kind, **fields})

    def problem(self, problem: Problem) -> Line:
        return self._narrator.problem(problem.key, problem.details)

    def label(self, key: str) -> str:
        return self.pack.written(self.pack.entry("review", key))

    def title(self, item: Item) -> Line:
        title = self.line("race" if isinstance(item, Race) else "say", number=item.number)
        return title.then(self.line("flag", flag=item.flag)) if item.flag else title

    def as_taken(self, item: Item) -> Line:
        """What the game made of it."""
        if isinstance(item, Say):
            words, sure = item.speech.words, item.speech.sure
            return self.line("understood", words=words, sure=sure) if words else self.line("missed")
        assert isinstance(item, Race)
        line = self.line("ruled", verdict=self.verdict(item.ruled))
        if item.settled:
            return line.then(self.line("table_said", verdict=self.verdict(item.settled)))
        return line

    def verdict(self, verdict: Verdict) -> Line:
        kind: str = verdict.kind if verdict.kind in ("none", "too_close") else "call"
        if kind == "call" and not (verdict.player and verdict.phrase):
            kind = "player" if verdict.player else "somebody"
        player = Nickname(verdict.player or "")
        return self.line("verdict", kind=kind, player=player, phrase=verdict.phrase)
