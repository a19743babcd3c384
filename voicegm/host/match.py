"""Playing a match through, game by game."""

from dataclasses import replace

from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.wishes import RULE_CHANGED
from voicegm.host.play.game import play_to_the_end, remind_of_own_calls
from voicegm.host.play.sitting import Sitting
from voicegm.host.setup.page_waits import offer_to_play_again, show_how_to_play
from voicegm.host.setup.phones import tell_of_awaited_phones
from voicegm.host.stage import Stage
from voicegm.host.wishes import GameWishes, spoken_promises
from voicegm.language.pack import Pack
from voicegm.rules.common import GameOver
from voicegm.rules.engine import Game
from voicegm.rules.match import TOURNAMENT
from voicegm.table.house_rules import RuleSet
from voicegm.table.progress import Progress
from voicegm.table.sights import HowToPlay, Preferences, RecordsShown


def play_match(
    stage: Stage,
    pack: Pack,
    progress: Progress,
    languages: tuple[str, ...] = (),
    waits_for_the_table: bool = False,
) -> Progress:
    """To its end, or until `Stop` or `MatchLeft`. The table may wish for one of the `languages`.

    A match that the lobby has started `waits_for_the_table`, and the lobby follows it.
    """
    stage.meet(progress.party)
    stage.begin(progress)
    tournament = Talk(stage, pack, STANDING_COMMANDS, progress.party.players, TOURNAMENT)
    while not progress.match.is_over:
        progress = _play_game(stage, pack, progress, languages, waits_for_the_table)
        if progress.match.is_tournament:
            tournament.announce([progress.match.standings()])
    if progress.match.is_tournament:
        tournament.announce([GameOver(progress.match.leaders, None)])
    if _has_a_live_page(stage) and not (waits_for_the_table or spoken_promises(progress)):
        stage.show(RecordsShown(stage.family_records()))
        wish = offer_to_play_again(stage, pack)
        progress = replace(progress, promises=(*progress.promises, *filter(None, [wish])))
    return progress


def _play_game(
    stage: Stage, pack: Pack, progress: Progress, languages: tuple[str, ...], waits: bool
) -> Progress:
    under_way, rules = progress.match.game, progress.match.rules_ahead()[0]
    game, events = (under_way, ()) if under_way else Game.start(rules)
    sitting = Sitting(stage, pack, progress, game)
    talk = sitting.talk
    is_first = not under_way and rules.name not in dict(stage.winners_tonight())
    sitting.keep()
    stage.show(Preferences(lambda: _rules_as_wished(sitting.progress), lambda: stage.settings))
    stage.show(HowToPlay(is_first and stage.is_spoken))
    if under_way:
        talk.say("carrying_on", game=talk.line("title"))
    else:
        sitting.presenter.open()
    if stage.is_watched:  # a page that the command has opened has had the introduction to load
        stage.show(RecordsShown(stage.family_records()))
    if is_first and _has_a_live_page(stage):
        with talk.wishes_go_to(GameWishes(sitting, languages)):
            show_how_to_play(talk, waits)
    stage.show(HowToPlay(False))
    remind_of_own_calls(sitting)
    tell_of_awaited_phones(talk, game)
    if under_way:
        talk.announce(game.table())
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


def _has_a_live_page(stage: Stage) -> bool:
    """Typed play has no clock, so nothing there could go on by itself."""
    return stage.is_watched and stage.is_spoken


def _rules_as_wished(progress: Progress) -> RuleSet:
    """With the changes that wait for the next match."""
    changes = (wish.about or "" for wish in progress.promises if wish.key == RULE_CHANGED)
    return RuleSet.of(progress).with_rules(changes)
