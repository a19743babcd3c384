"""Playing a match through, game by game."""

from voicegm.host.race import Race
from voicegm.host.sitting import Sitting
from voicegm.host.stage import Stage
from voicegm.host.standing import pause
from voicegm.host.talk import Talk
from voicegm.host.turn import Turn
from voicegm.language.pack import Pack
from voicegm.rules.common import GameOver
from voicegm.rules.engine import Game
from voicegm.rules.match import TOURNAMENT
from voicegm.table.progress import Progress


def play_match(stage: Stage, pack: Pack, progress: Progress) -> Progress:
    stage.meet(progress.party)
    stage.begin(progress)
    tournament = Talk(stage, pack, progress.party.players, TOURNAMENT)
    while not progress.match.is_over:
        progress = _play_game(stage, pack, progress)
        if progress.match.is_tournament:
            tournament.announce([progress.match.standings()])
    if progress.match.is_tournament:
        tournament.announce([GameOver(progress.match.leaders, None)])
    return progress


def play_moment(sitting: Sitting) -> None:
    (Race if sitting.game.expects().is_race else Turn)(sitting).run()


def _play_game(stage: Stage, pack: Pack, progress: Progress) -> Progress:
    table, match = progress.party, progress.match
    rules = match.rules_ahead()[0]
    talk = Talk(stage, pack, table.players, rules.name, table.pace)
    if match.game:
        game, events = match.game, tuple(rules.table(match.game.state))
    else:
        game, events = Game.start(rules)
    sitting = Sitting(talk, progress, game)
    sitting.keep()
    if match.game:
        talk.say("carrying_on", game=talk.line("title"))
    else:
        talk.say("intro", real_cards=rules.setup.real_cards)
    talk.announce(events)
    start = _Start(sitting)
    while not sitting.game.outcome:
        if sitting.silent_races == sitting.table.pace.auto_pause and stage.by_voice:
            sitting.silent_races = 0
            pause(talk, "nobody_spoke")
        start.settle()
        play_moment(sitting)
    return sitting.progress


class _Start:
    """Races open on the card if the game master hears through its own voice, else on a tone."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._is_told = False

    def settle(self) -> None:
        sitting, stage = self._sitting, self._sitting.talk.stage
        expectation, wish = sitting.game.expects(), sitting.table.pace.start
        if not (stage.by_voice and expectation.is_race and expectation.cue):
            return
        # Once on the tone, always on the tone: a table cannot play by a rule that keeps changing.
        if self._is_told and (sitting.on_tone or wish != "auto"):
            return
        on_tone = not stage.hears_through_own_voice() if wish == "auto" else wish == "tone"
        if on_tone or not self._is_told:
            sitting.talk.say("how_to_start", on_tone=on_tone)
        sitting.on_tone, self._is_told = on_tone, True
