"""From "hello" to "goodbye": asks for whatever the flags left out, then plays."""

from dataclasses import dataclass, field, replace

from voicegm.host.choosing import ask_joker_effects, choose_games, choose_next
from voicegm.host.match import play_match
from voicegm.host.nicknames import ask_for_players
from voicegm.host.stage import Memory, NicknameTaker, Stage, TakeRecorder
from voicegm.host.table import Pace, Progress, Table
from voicegm.host.takes import record_takes, shouts_of
from voicegm.host.talk import Talk
from voicegm.language.pack import Pack
from voicegm.rules.catalogue import GAMES
from voicegm.rules.chance import Chance
from voicegm.rules.house import HouseRules, Setup
from voicegm.rules.match import TOURNAMENT, Match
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


def games_named(name: str | None) -> tuple[str, ...]:
    return GAMES if name == TOURNAMENT else (name,) if name else ()


def plan_match(wishes: Wishes, games: tuple[str, ...], pack: Pack) -> Progress:
    players = wishes.players
    first = Seat(players.index(min(players, key=pack.alphabetical)))
    setup = Setup(len(players), wishes.seed, first, wishes.house, wishes.real_cards)
    return Progress(Table(players, pack.code, wishes.pace), Match(games, setup))


class Evening:
    """Typed play has no `recorder`, since it needs no takes."""

    def __init__(
        self,
        stage: Stage,
        pack: Pack,
        taker: NicknameTaker,
        recorder: TakeRecorder | None,
        memory: Memory,
    ) -> None:
        self._talk = Talk(stage, pack)
        self._pack = pack
        self._taker = taker
        self._recorder = recorder
        self._memory = memory

    def host(self, wishes: Wishes) -> None:
        """With the game and the players given, it asks nothing and plays just that game."""
        talk, is_settled = self._talk, bool(wishes.game and wishes.players)
        if not is_settled:
            talk.say("welcome")
        if not wishes.players:
            wishes = replace(wishes, players=ask_for_players(talk, self._taker))
        games = games_named(wishes.game) or choose_games(talk, Chance(wishes.seed, "choice"))
        while games:
            progress = plan_match(wishes, games, self._pack)
            self.play(self._with_real_jokers(progress, may_ask=not is_settled))
            if is_settled:
                return
            wishes = replace(wishes, seed=wishes.seed + len(GAMES))
            games = choose_next(talk, games, Chance(wishes.seed, "choice"))
        talk.say("goodbye")

    def play(self, progress: Progress) -> None:
        if self._recorder:
            players = progress.table.players
            shouts = shouts_of(progress.match, self._pack, players)
            record_takes(self._talk, self._recorder, players, shouts)
        play_match(self._talk.stage, self._pack, progress)

    def _with_real_jokers(self, progress: Progress, may_ask: bool) -> Progress:
        match, settings = progress.match, self._memory.settings
        usual = HouseRules().joker_effects
        is_open = any(rules.asks_about_jokers for rules in match.rules_ahead())
        if not is_open or match.setup.house.joker_effects != usual:
            return progress
        if settings.real_jokers is None and may_ask:
            settings = replace(settings, real_jokers=ask_joker_effects(self._talk, usual))
            self._memory.remember(settings)
        house = replace(match.setup.house, joker_effects=settings.real_jokers or usual)
        return replace(progress, match=replace(match, setup=replace(match.setup, house=house)))
