"""Playing a match through, game by game."""

from voicegm.host.race import Race
from voicegm.host.sitting import Sitting
from voicegm.host.stage import Stage
from voicegm.host.table import Progress
from voicegm.host.talk import Talk
from voicegm.language.pack import Pack
from voicegm.rules.engine import Game


def play_match(stage: Stage, pack: Pack, progress: Progress) -> None:
    stage.begin(progress)
    while not progress.match.is_over:
        progress = _play_game(stage, pack, progress)


def _play_game(stage: Stage, pack: Pack, progress: Progress) -> Progress:
    table, match = progress.table, progress.match
    rules = match.rules_ahead()[0]
    talk = Talk(stage, pack, table.players, rules.name)
    if match.game:
        game, events = match.game, tuple(rules.table(match.game.state))
        talk.say("carrying_on", game=talk.line("title"))
    else:
        game, events = Game.start(rules)
        talk.say("intro")
    if stage.by_voice:
        talk.say("wait_for_the_tone")
    sitting = Sitting(talk, table, match, game)
    sitting.open_with(events)
    while not sitting.game.outcome:
        Race(sitting).run()
    return sitting.progress
