"""What is remembered from one evening to the next."""

from dataclasses import dataclass, replace
from typing import Any

from voicegm.rules.house import JokerEffects
from voicegm.table.house_rules import REAL_CARDS
from voicegm.table.names import Renaming
from voicegm.table.party import Player
from voicegm.table.progress import people_of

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
    young: tuple[str, ...] = ()  # the players who are marked so, seated or not
    by_ear: tuple[str, ...] = ()  # the players who cannot search by eye
    games_taught: tuple[str, ...] = ()
    last_game: str | None = None
    commentary: bool = True
    catch_up_offered: bool = False
    model_offered: bool = False

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*people_of(self.players), *self.young, *self.by_ear)))

    @property
    def rules(self) -> tuple[str, ...]:
        return (*self.house_rules, *[f"{REAL_CARDS}=on"] * self.real_cards)

    def renamed(self, now: Renaming) -> "Settings":
        named = ((p, p.nickname if p.level else now(p.nickname)) for p in self.players)
        players = {name: replace(player, nickname=name) for player, name in named if name}
        young, by_ear = (tuple(filter(None, map(now, own))) for own in (self.young, self.by_ear))
        return replace(self, players=tuple(players.values()), young=young, by_ear=by_ear)

    def with_change(self, before: "Settings", after: "Settings") -> "Settings":
        """These settings, changed in just the way that `before` was changed to `after`."""
        changes: dict[str, Any] = {k: v for k, v in vars(after).items() if v != getattr(before, k)}
        for field in changes.keys() & {"games_taught", "young", "by_ear"}:
            was, now = getattr(before, field), getattr(after, field)
            kept = (item for item in getattr(self, field) if item in now or item not in was)
            changes[field] = tuple(dict.fromkeys((*kept, *(i for i in now if i not in was))))
        changes.pop("house_rules", None)
        settings = replace(self, **changes)
        for rule in (rule for rule in after.house_rules if rule not in before.house_rules):
            settings = settings.with_rule(rule)
        return settings

    def with_rule(self, rule: str) -> "Settings":
        name, _, value = rule.partition("=")
        if name == REAL_CARDS:
            return replace(self, real_cards=value == "on")
        others = (other for other in self.house_rules if not other.startswith(f"{name}="))
        return replace(self, house_rules=(*others, rule))
