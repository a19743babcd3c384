"""All that lasts from one match of an evening to the next."""

from dataclasses import dataclass, replace
from functools import cached_property

from voicegm.language.text import normalise
from voicegm.rules.seats import MOST_PLAYERS
from voicegm.table.catching_up import after_rule_change
from voicegm.table.house_rules import RuleSet
from voicegm.table.party import Player
from voicegm.table.progress import Wish


@dataclass(frozen=True)
class EveningState:
    language: str
    seats: tuple[Player, ...] = ()
    rules: tuple[str, ...] = ()  # as `--rule` takes them. Of two about one rule, the later counts
    promises: tuple[Wish, ...] = ()  # still to be granted, in this order

    @cached_property
    def rule_set(self) -> RuleSet:
        return RuleSet().with_rules(self.rules)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player.nickname for player in self.seats)

    def with_rule(self, rule: str) -> "EveningState":
        evening = replace(self, rules=(*self.rules, rule))
        seats = after_rule_change(self.seats, self.rule_set.pace, evening.rule_set.pace)
        return replace(evening, seats=seats)

    def with_players_of(self, match_seats: tuple[Player, ...]) -> "EveningState":
        """Whoever sat out a resumed match is still at the table, as far as there is room."""
        playing = {normalise(player.nickname) for player in match_seats}
        others = (player for player in self.seats if normalise(player.nickname) not in playing)
        return replace(self, seats=(*match_seats, *others)[:MOST_PLAYERS])

    def with_seat(self, nickname: str, player: Player | None) -> "EveningState":
        """That player's seat goes to this one, or to nobody."""
        seats = (player if seat.nickname == nickname else seat for seat in self.seats)
        return replace(self, seats=tuple(filter(None, seats)))
