"""What is known of the players' voices."""

from dataclasses import dataclass, field, replace

from voicegm.sound import Samples, with_channels
from voicegm.table.listening import TAUGHT
from voicegm.table.names import Renaming, is_same_name

MOST_LEARNED = 8  # calls of one player


@dataclass(frozen=True)
class Take:
    player: str
    phrase: str
    samples: Samples  # (samples, channels)
    learned: bool = False  # a call from a game, and no take of the roll call


@dataclass
class Voices:
    takes: list[Take] = field(default_factory=list)
    nicknames: dict[str, Samples] = field(default_factory=dict)  # those that cannot be spelled

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(take.player for take in self.takes if take.player != TAUGHT))

    @property
    def channels(self) -> int | None:
        """Takes that disagree about their channels are of use only as one."""
        counts = {take.samples.shape[1] for take in self.takes if take.player != TAUGHT}
        return None if not counts else counts.pop() if len(counts) == 1 else 1

    def of(self, player: str, phrase: str | None = None) -> list[Take]:
        """The takes of the roll call."""
        return [take for take in self.takes if _is_of(take, player, phrase) and not take.learned]

    def renamed(self, now: Renaming) -> "Voices":
        takes = [replace(take, player=name) for take in self.takes if (name := now(take.player))]
        return Voices(takes, {name: s for old, s in self.nicknames.items() if (name := now(old))})

    def of_one(self, player: str, called: str) -> "Voices":
        return self.renamed(lambda name: called if is_same_name(name, player) else None)

    def learn(self, call: Take) -> None:
        """Keep a call from a game, in place of that player's oldest if there are many."""
        own = [take for take in self.takes if take.learned and take.player == call.player]
        old = {id(take) for take in own[: 1 - MOST_LEARNED]}
        self.takes = [*(take for take in self.takes if id(take) not in old), call]

    def drop(self, player: str, phrase: str | None = None) -> None:
        self.takes = [take for take in self.takes if not _is_of(take, player, phrase)]

    def takes_with(self, channels: int) -> list[Take]:
        return [replace(take, samples=with_channels(take.samples, channels)) for take in self.takes]


def _is_of(take: Take, player: str, phrase: str | None) -> bool:
    return take.player == player and phrase in (None, take.phrase)
