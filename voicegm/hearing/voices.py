"""What is known of the players' voices."""

from dataclasses import dataclass, field

from voicegm.hearing.judge import Take
from voicegm.sound import Samples, with_channels
from voicegm.table.listening import TAUGHT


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
        return [take for take in self.takes if _is_of(take, player, phrase)]

    def drop(self, player: str, phrase: str | None = None) -> None:
        self.takes = [take for take in self.takes if not _is_of(take, player, phrase)]

    def takes_with(self, channels: int) -> list[Take]:
        return [Take(t.player, t.phrase, with_channels(t.samples, channels)) for t in self.takes]


def _is_of(take: Take, player: str, phrase: str | None) -> bool:
    return take.player == player and phrase in (None, take.phrase)
