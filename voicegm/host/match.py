"""Playing a match through, game by game."""

from voicegm.host.race import Race
from voicegm.host.sitting import Sitting
from voicegm.host.stage import Stage
from voicegm.host.table import Progress
from voicegm.host.talk import Talk
from voicegm.host.turn import Turn
from voicegm.language.pack import Pack
from voicegm.rules.common import GameOver
from voicegm.rules.engine import Game
from voicegm.rules.match import TOURNAMENT


def play_match(stage: Stage, pack: Pack, progress: Progress) -> None:
    stage.begin(progress)
    tournament = Talk(stage, pack, progress.table.players, TOURNAMENT)
    while not progress.match.is_over:
        progress = _play_game(stage, pack, progress)
        if progress.match.is_tournament:
            tournament.announce([progress.match.standings()])
    if progress.match.is_tournament:
        tournament.announce([GameOver(progress.match.leaders, None)])


def _play_game(stage: Stage, pack: Pack, progress: Progress) -> Progress:
    table, match = progress.table, progress.match
    rules = match.rules_ahead()[0]
    talk = Talk(stage, pack, table.players, rules.name)
    if match.game:
        game, events = match.game, tuple(rules.table(match.game.state))
    else:
        game, events = Game.start(rules)
    sitting = Sitting(talk, table, match, game)
    stage.keep(sitting.progress)
    if match.game:
        talk.say("carrying_on", game=talk.line("title"))
    else:
        talk.say("intro", real_cards=rules.setup.real_cards)
    if stage.by_voice and game.expects().is_race and game.expects().cue:
        talk.say("wait_for_the_tone")
    talk.announce(events)
    while not sitting.game.outcome:
        (Race if sitting.game.expects().is_race else Turn)(sitting).run()
    return sitting.progress
