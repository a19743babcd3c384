"""What the command line has settled, and the match that comes of it."""

from dataclasses import dataclass

from voicegm.language.pack import Pack
from voicegm.rules.catalogue import GAMES
from voicegm.rules.house import Setup
from voicegm.rules.match import TOURNAMENT, Match
from voicegm.rules.seats import Seat
from voicegm.table.house_rules import REAL_CARDS, RuleSet
from voicegm.table.party import Party, Player
from voicegm.table.progress import Progress


@dataclass(frozen=True)
class Presets:
    seed: int
    game: str | None = None
    seats: tuple[Player, ...] = ()
    rules: tuple[str, ...] = ()  # as `--rule` takes them
    real_cards: bool = False
    young: tuple[str, ...] = ()

    @property
    def all_rules(self) -> tuple[str, ...]:
        return (*self.rules, *[f"{REAL_CARDS}=on"] * self.real_cards)

    @property
    def games(self) -> tuple[str, ...]:
        return GAMES if self.game == TOURNAMENT else (self.game,) if self.game else ()

    @property
    def is_settled(self) -> bool:
        """Then nothing is asked or offered, defaults apply, and just that match is played."""
        return bool(self.game and self.seats)

    def match(self, pack: Pack) -> Progress:
        rules = RuleSet().with_rules(self.all_rules)
        return plan_match(self.games, self.seats, rules, self.seed, pack)


def plan_match(
    games: tuple[str, ...], seats: tuple[Player, ...], rules: RuleSet, seed: int, pack: Pack
) -> Progress:
    party = Party(seats, pack.code, rules.pace)
    first = Seat(party.players.index(min(party.players, key=pack.alphabetical)))
    return Progress(
        party, Match(games, Setup(len(seats), seed, first, rules.house, rules.real_cards))
    )
