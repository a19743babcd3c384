"""Playing a match through, game by game."""

from dataclasses import replace

from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.talk import Talk
from voicegm.host.play.game import play_to_the_end, remind_of_own_calls
from voicegm.host.play.sitting import Sitting
from voicegm.host.setup.phones import tell_of_awaited_phones
from voicegm.host.stage import Stage
from voicegm.host.wishes import GameWishes
from voicegm.language.pack import Pack
from voicegm.rules.common import GameOver
from voicegm.rules.engine import Game
from voicegm.rules.match import TOURNAMENT
from voicegm.table.progress import Progress


def play_match(
    stage: Stage, pack: Pack, progress: Progress, languages: tuple[str, ...] = ()
) -> Progress:
    """To its end, or until `Stop` or `MatchLeft`. The table may wish for one of the `languages`."""
    stage.meet(progress.party)
    stage.begin(progress)
    tournament = Talk(stage, pack, STANDING_COMMANDS, progress.party.players, TOURNAMENT)
    while not progress.match.is_over:
        progress = _play_game(stage, pack, progress, languages)
        if progress.match.is_tournament:
            tournament.announce([progress.match.standings()])
    if progress.match.is_tournament:
        tournament.announce([GameOver(progress.match.leaders, None)])
    return progress


def _play_game(
    stage: Stage, pack: Pack, progress: Progress, languages: tuple[str, ...]
) -> Progress:
    under_way, rules = progress.match.game, progress.match.rules_ahead()[0]
    if under_way:
        game, events = under_way, tuple(rules.table(under_way.state))
    else:
        game, events = Game.start(rules)
    sitting = Sitting(stage, pack, progress, game)
    talk = sitting.talk
    sitting.keep()
    if under_way:
        talk.say("carrying_on", game=talk.line("title"))
    else:
        sitting.presenter.open()
    remind_of_own_calls(sitting)
    tell_of_awaited_phones(talk, game)
    if under_way:
        talk.announce(events)
    else:
        sitting.presenter.present(game, events)
    try:
        with talk.wishes_go_to(GameWishes(sitting, languages)):
            play_to_the_end(sitting)
    finally:
        if not sitting.game.outcome:  # a record call stands, even if the game is broken off
            sitting.enter_records()
    if rules.name not in (taught := stage.settings.games_taught):
        stage.remember(replace(stage.settings, games_taught=(*taught, rules.name)))
    return sitting.progress
