"""From "hello" to "goodbye": asks for whatever the flags left out, then plays."""

from dataclasses import dataclass, field, replace

from voicegm.host.match import play_match
from voicegm.host.nicknames import ask_for_players
from voicegm.host.stage import NicknameTaker, Stage, TakeRecorder
from voicegm.host.table import Pace, Progress, Table
from voicegm.host.takes import record_takes, shouts_of
from voicegm.host.talk import Talk
from voicegm.language.pack import Pack
from voicegm.rules.catalogue import GAMES
from voicegm.rules.house import HouseRules, Setup
from voicegm.rules.match import Match
from voicegm.rules.seats import Seat


@dataclass(frozen=True)
class Wishes:
    """What the command line has settled already."""

    seed: int
    game: str | None = None
    players: tuple[str, ...] = ()
    house: HouseRules = field(default_factory=HouseRules)
    pace: Pace = field(default_factory=Pace)
    real_cards: bool = False


def plan_match(wishes: Wishes, games: tuple[str, ...], pack: Pack) -> Progress:
    players = wishes.players
    first = Seat(players.index(min(players, key=pack.alphabetical)))
    setup = Setup(len(players), wishes.seed, first, wishes.house, wishes.real_cards)
    return Progress(Table(players, pack.code, wishes.pace), Match(games, setup))


class Evening:
    """Typed play has no `recorder`, since it needs no takes."""

    def __init__(
        self, stage: Stage, pack: Pack, taker: NicknameTaker, recorder: TakeRecorder | None
    ) -> None:
        self._talk = Talk(stage, pack)
        self._pack = pack
        self._taker = taker
        self._recorder = recorder

    def host(self, wishes: Wishes) -> None:
        if not wishes.players:
            self._talk.say("welcome")
            wishes = replace(wishes, players=ask_for_players(self._talk, self._taker))
        self.play(plan_match(wishes, (wishes.game or GAMES[0],), self._pack))

    def play(self, progress: Progress) -> None:
        if self._recorder:
            players = progress.table.players
            shouts = shouts_of(progress.match, self._pack, players)
            record_takes(self._talk, self._recorder, players, shouts)
        play_match(self._talk.stage, self._pack, progress)
