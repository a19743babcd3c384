"""Moments of seeded random games, each as a table that is ready to listen."""

from random import Random

from tests.support.games import Table
from tests.support.random_play import play_at_random
from tests.support.scripted import PLAYERS, ScriptedStage
from voicegm.host.play.sitting import Sitting
from voicegm.language.pack import load_language
from voicegm.rules.match import Match
from voicegm.table.party import Party, Player
from voicegm.table.progress import Progress


def moments(name, real_cards, language, seeds, share):
    pack, rng = load_language(language), Random(0)
    seated = Party(tuple(map(Player, PLAYERS)), language)
    for seed in range(seeds):
        start = Table(name, len(PLAYERS), seed, real_cards, max_rolls=12)
        match = Match((name,), start.game.rules.setup)
        for game, events in [(start.game, start.events), *play_at_random(start.game, rng)][:150]:
            if not game.actions or rng.random() < share:
                yield Sitting(ScriptedStage(), pack, Progress(seated, match), game), events
