"""A stage that hears just what a test tells it to: the host alone, with no sound."""

from collections import deque
from contextlib import suppress
from dataclasses import replace

from voicegm.frontends.base import BaseStage
from voicegm.frontends.records import record_of
from voicegm.host.match import play_match
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.rules.match import Match
from voicegm.table.listening import Heard, Speech
from voicegm.table.party import Pace, Party, Player
from voicegm.table.progress import Progress
from voicegm.table.verdict import Call, Verdict

PLAYERS = ("tiger", "panda", "koala", "zebra")
SILENCE = Heard()


def call(player, phrase, onset=0.3, later=()):
    calls = (Call(player, phrase, onset), *(Call(*other) for other in later))
    kind = "call" if phrase else "unclear"
    return Heard(verdict=Verdict(kind, player, phrase, onset, 0.99 if phrase else 0.4, calls))


def too_close(onset=0.3, **said):
    calls = tuple(Call(player, phrase, onset) for player, phrase in said.items())
    return Heard(verdict=Verdict("too_close", onset=onset, calls=calls, contenders=tuple(said)))


def words(text, sure=True, onset=1.0, shouts=()):
    return Heard(Speech(text, sure, onset), shouts=tuple(Call(*shout) for shout in shouts))


def whose(phrase, *likeliest, onset=0.3):
    """One voice, whose owner is in doubt."""
    return Heard(verdict=Verdict("too_close", None, phrase, onset, contenders=likeliest, voices=1))


def buzz(player, onset=0.3):
    return Heard(buzzes=(Call(player, None, onset),))


class ScriptedStage(BaseStage):
    is_spoken = True

    def __init__(self, *script):
        super().__init__(self.read)
        self.events = []
        self.records = []
        self.listenings = []
        self.played_back = 0
        self.confirmed = []
        self._script = deque(script)

    def host(self, play, pace=None, **players):
        """Takes up an arranged game, until the script runs out. `players` changes a `Player`."""
        setup = play.game.rules.setup
        seats = tuple(Player(name, **players.get(name, {})) for name in PLAYERS[: setup.players])
        table = Party(seats, "en", pace or Pace(start="tone"))
        match = replace(Match((play.game.rules.name,), setup), game=play.game)
        return self.resume(Progress(table, match))

    def resume(self, progress):
        with suppress(Stop):
            play_match(self, load_language("en"), progress)
        assert not self._script, "the game ended before the script did"
        return self

    def read(self, event):
        self.events.append(event)
        self.records.append(record_of(event))

    def listen(self, cue, listening):
        self.caption(cue)
        self.listenings.append(listening)
        return self.next()

    def next(self):
        if not self._script:
            raise Stop
        return self._script.popleft()

    def play_back(self):
        self.played_back += 1

    def confirm_call(self, player, phrase):
        self.confirmed.append((player, phrase))

    def of_type(self, *types):
        return [record for record in self.records if record["type"] in types]

    @property
    def said(self):
        return " ".join(record["text"] for record in self.of_type("say"))

    @property
    def heard(self):
        return [f"{record['player']}: {record['words']}" for record in self.of_type("heard")]

    @property
    def game(self):
        return self.progress.match.game

    def keep(self, progress):
        self.progress = progress
