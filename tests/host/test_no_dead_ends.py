"""A walk through every place where the game master waits."""

import inspect
import re
from collections import defaultdict
from contextlib import suppress
from random import Random

from tests.support.commands import ROOT
from tests.support.scripted import SILENCE, ScriptedStage, buzz, call, too_close, words
from voicegm.host.evening import Evening, Wishes, plan_match
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.table.listening import Invention
from voicegm.table.party import Player
from voicegm.table.settings import Settings

HOST = ROOT / "voicegm" / "host"
WAITS = re.compile(
    r"(?:talk|self|stage)\.(?:ask|choose|confirm|listen)\(|r\.(?:hear_nickname|record_take|time_reaction)\("
)
ENGLISH = load_language("en")
STEPS = 700


class Wanderer(ScriptedStage):
    """Answers at random, and notes what follows a silence or nonsense at each place in the code."""

    def __init__(self, seed, visits, dead_ends):
        super().__init__()
        self._rng = Random(seed)
        self._visits, self._dead_ends = visits, dead_ends
        self._steps = 0
        self._probe = None
        self._takes = set()
        self._knows_all = seed % 4 != 3

    def report(self, record):
        if record["type"] in ("say", "dealt", "read", "turned", "gone"):
            self._probe = None

    def understands(self, phrase):
        return self._knows_all or phrase in ("yes", "no")

    def _arrive(self, cue):
        """The kind of probe to make here, or None for a real answer."""
        self.caption(cue)
        if self._probe:
            self._dead_ends.add(self._probe)
        self._steps += 1
        if self._steps > STEPS:
            raise Stop
        frame, places = inspect.currentframe(), []
        while frame := frame.f_back:
            if frame.f_code.co_filename.startswith(str(HOST)):
                places.append((frame.f_code.co_filename, frame.f_lineno))
        for kind in ("silence", "nonsense"):
            if any(kind not in self._visits[place] for place in places) and not self._just_probed:
                for place in places:
                    self._visits[place].add(kind)
                self._probe, self._just_probed = (kind, *places[:3]), True
                return kind
        self._just_probed = False
        return None

    _just_probed = False

    def listen(self, cue, listening):
        kind, rng = self._arrive(cue), self._rng
        if kind:
            if kind == "silence" and listening.patience is None:
                self._probe = None  # such a wait has no end: it comes after the hints
            return SILENCE if kind == "silence" else words(None)
        if rng.random() < 0.15:
            return words(rng.choice(listening.extras))
        if not listening.offered or (
            listening.is_race and listening.patience and rng.random() < 0.3
        ):
            return SILENCE
        player, said = rng.choice(listening.offered)
        if not listening.is_race or said.lower() not in listening.shouted:
            if said in ("that's all", "game over") and rng.random() < 0.9:
                player, said = listening.offered[0]
            return words(said, sure=rng.random() < 0.9)
        if player in listening.buzzers.values():
            return buzz(player)
        speakers = dict(listening.shouts)
        return rng.choice([call(player, said.lower()), call(player, None), too_close(**speakers)])

    def hear_nickname(self, cue, taken, reserved, patience):
        if kind := self._arrive(cue):
            return None if kind == "silence" else Invention(None, fault="long")
        name = self._rng.choice(["wizard", "pirate", "mango", "ninja", "daisy", "honey"])
        return self._rng.choice([None, Invention(None), Invention(name), Invention(None, key="a")])

    def record_take(self, cue, player, phrase, patience):
        if kind := self._arrive(cue):
            return "silent" if kind == "silence" else "long"
        self._takes.add((player, phrase))
        return None

    def time_reaction(self, cue, pause, patience):
        return None if self._arrive(cue) else 0.4

    def has_takes(self, player, phrase):
        return (player, phrase) in self._takes

    def alike_voices(self, players):
        return [tuple(players[:2])] if len(players) > 1 else []

    def remembered(self):
        return ["wizard"]

    def takes_agree(self, player, phrase):
        return True

    def recall(self, player):
        return False

    adopt_nickname = drop_takes = store = forget = lambda *arguments, **options: None


def test_in_every_state_silence_or_nonsense_leads_to_a_hint_or_the_next_card():
    everywhere = {
        (str(file), number)
        for file in HOST.glob("*.py")
        for number, line in enumerate(file.read_text().splitlines(), start=1)
        if WAITS.search(line)
    }
    visits, dead_ends = defaultdict(set), set()
    seats = (Player("wizard"), Player("mango", key="k"), Player("daisy"))
    unvisited = everywhere
    for seed in range(60):
        stage = Wanderer(seed, visits, dead_ends)
        stage.settings = Settings(players=seats, real_cards=seed % 3 == 2)
        saved = plan_match(Wishes(seed, seats=seats), ("thats-mine",), ENGLISH)
        with suppress(Stop):
            Evening(stage, ENGLISH, stage, stage).host(Wishes(seed, rules=("max-rolls=3",)), saved)
        if not (unvisited := {place for place in everywhere if len(visits[place]) < 2}):
            break
    assert len(everywhere) > 30
    assert not dead_ends
    assert not unvisited
