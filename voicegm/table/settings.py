"""What is remembered from one evening to the next."""

from dataclasses import dataclass, replace

from voicegm.rules.house import JokerEffects
from voicegm.table.house_rules import REAL_CARDS
from voicegm.table.party import Player

STEPS = {"speed": (-4, 8), "volume": (-5, 2), "detail": (-1, 1)}  # the least and the most


@dataclass(frozen=True)
class Settings:
    speed: int = 0  # steps faster than usual
    volume: int = 0  # steps louder than usual
    detail: int = 0  # -1 is brief, and 1 is full
    language: str | None = None
    natural_voice: bool = False
    house_rules: tuple[str, ...] = ()  # as `--rule` takes them
    real_cards: bool = False
    real_jokers: JokerEffects | None = None  # how the jokers of the table's own deck act
    players: tuple[Player, ...] = ()  # of the last evening
    games_taught: tuple[str, ...] = ()
    last_game: str | None = None
    commentary: bool = True
    catch_up_offered: bool = False
    model_offered: bool = False

    def with_rule(self, rule: str) -> "Settings":
        name, _, value = rule.partition("=")
        if name == REAL_CARDS:
            return replace(self, real_cards=value == "on")
        others = (other for other in self.house_rules if not other.startswith(f"{name}="))
        return replace(self, house_rules=(*others, rule))
