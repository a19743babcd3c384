"""Seeded games as text. `python -m tests.support.transcripts` writes the pinned ones anew."""

import json
import os
from dataclasses import replace
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

from tests.support.commands import ROOT, Typist, voicegm
from tests.support.games import Table
from tests.support.scripted import SILENCE, ScriptedStage, buzz, call, too_close, words
from voicegm.host.stage import Stop
from voicegm.rules.catalogue import GAMES
from voicegm.table.listening import Heard
from voicegm.table.verdict import Call

FOLDER = ROOT / "tests" / "host" / "transcripts"
COMMANDS = ("score", "repeat", "undo", "pause", "panda that was me", "tiger that was me", "next")
SEATS = {"panda": {"head_start": 0.2}, "koala": {"key": "k"}}


class NoisyTable(ScriptedStage):
    """Seeded verdicts of every kind, with false starts, doubts, keys and commands among them."""

    def __init__(self, seed, listens):
        super().__init__()
        self._rng = Random(seed)
        self._left = listens

    def listen(self, cue, listening):
        self.caption(cue)
        if not self._left:
            raise Stop
        self._left -= 1
        heard = self._answer(listening)
        waits = f"{listening.opening}, {listening.patience} s"
        until = "" if listening.until is None else f", until {listening.until:.2f}"
        self.records.append({"type": "input", "text": f"[{waits}{until}] {_brief(heard)}"})
        return heard

    def _answer(self, listening):
        rng, luck = self._rng, self._rng.random()
        if luck < 0.2 or not listening.offered:
            return SILENCE
        if luck < 0.3:
            return words(rng.choice((*COMMANDS, "yes", "no", None)))
        player, said = rng.choice(listening.offered)
        onset = rng.choice((0.3, 0.3, 0.4, 0.6, -0.1))
        if said.lower() not in listening.shouted:
            said = rng.choice((said, said, said.split()[0]))
            return words("yes" if luck < 0.35 else said, sure=luck < 0.85)
        if player in listening.buzzers.values():
            return buzz(player, onset)
        if not listening.is_race:
            return Heard(shouts=(Call(player, said.lower(), onset),))
        rival, phrase = rng.choice(listening.shouts)
        if luck < 0.5 and rival != player:
            return too_close(**{player: said.lower(), rival: phrase})
        later = [(rival, phrase, onset + rng.choice((0.1, 0.2)))] if luck < 0.7 else []
        heard = call(player, said.lower() if luck < 0.9 else None, onset, later)
        return replace(heard, is_spoiled=luck > 0.98)


def spoken(game, real_cards=False, seed=1, listens=45, seats=SEATS):
    stage = NoisyTable(seed, listens).host(Table(game, 3, seed, real_cards), **seats)
    return _text(stage.records)


def typed(*lines):
    """An evening, in which the lines answer the questions and the games are played at random."""
    rng, lines, given = Random(1), list(lines), []

    def choose(options):
        if options and options[0]["player"]:
            option = rng.choice(options)
            given.append("" if rng.random() < 0.3 else f"{option['player']}: {option['words']}")
        else:
            given.append(lines.pop(0) if lines else None)
        return given[-1]

    flags = ("--text", "--json", "--seed=1", "--rule=max-rolls=1")
    records = voicegm("play", *flags, typed=Typist(choose)).records
    return _text(
        {"type": "input", "text": given.pop(0) or ""} if record["type"] == "listen" else record
        for record in records
    )


def _brief(heard):
    parts = [f"{c.player} {c.phrase or 'key'} {c.onset}" for c in (*heard.shouts, *heard.buzzes)]
    if heard.speech:
        parts.append(f"{heard.speech.words}{'' if heard.speech.sure else '?'}")
    if verdict := heard.verdict:
        parts += [verdict.kind, *(f"{c.player} {c.phrase} {c.onset:.1f}" for c in verdict.calls)]
    return ", ".join([*parts, *["spoiled"] * heard.is_spoiled])


def _text(records):
    lines = []
    for record in records:
        kind, *fields = record.values()
        if kind in ("say", "input"):
            lines.append(f"{'> ' * (kind == 'input')}{record['text']}".strip())
        elif kind != "layout":
            flat = json.dumps(fields).translate(dict.fromkeys(map(ord, '"[]{}')))
            lines.append(f"  {kind} {flat}".replace("colour: ", "").replace(", face:", "").rstrip())
    return "\n".join(lines) + "\n"


EVENING = (
    *("three", "2", "Zoë", "help", "", "no", "", "yes", "rubbish", "new player", "Max"),
    *("computer player", "hard", "robo is leaving", "house rules", "sitting out", "yes", "find it"),
    *("another game", "practice", "tournament", "no", "find it", "that's all", "that's all"),
)
PINNED = {
    **{game: partial(spoken, game) for game in GAMES},
    **{f"real-{game}": partial(spoken, game, True, 3, 20) for game in ("call-out", "last")},
    "evening": partial(typed, *EVENING),
}

if __name__ == "__main__":
    for name, play in PINNED.items():
        with TemporaryDirectory() as os.environ["VOICEGM_HOME"]:
            (FOLDER / f"{name}.txt").write_text(play(), "utf-8")
