"""What is known of the players' voices."""

from dataclasses import dataclass, field

from voicegm.hearing.judge import Take
from voicegm.sound import Samples, with_channels


@dataclass
class Voices:
    takes: list[Take] = field(default_factory=list)
    nicknames: dict[str, Samples] = field(default_factory=dict)  # those that cannot be spelled

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(take.player for take in self.takes))

    @property
    def channels(self) -> int | None:
        """Takes that disagree about their channels are of use only as one."""
        counts = {take.samples.shape[1] for take in self.takes}
        return None if not counts else counts.pop() if len(counts) == 1 else 1

    def of(self, player: str, phrase: str) -> list[Take]:
        return [take for take in self.takes if (take.player, take.phrase) == (player, phrase)]

    def drop(self, player: str, phrase: str) -> None:
        self.takes = [take for take in self.takes if (take.player, take.phrase) != (player, phrase)]

    def takes_with(self, channels: int) -> list[Take]:
        return [Take(t.player, t.phrase, with_channels(t.samples, channels)) for t in self.takes]
