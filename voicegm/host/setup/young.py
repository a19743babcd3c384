"""Which players are marked as young."""

from collections.abc import Iterable
from dataclasses import replace

from voicegm.host.dialogue.talk import Talk
from voicegm.host.stage import Stage
from voicegm.language.narrator import Nickname
from voicegm.table.names import is_same_name
from voicegm.table.party import Player


def mark(stage: Stage, player: str, is_young: bool) -> None:
    young = stage.settings.young
    others = tuple(name for name in young if not is_same_name(name, player))
    if is_young == (others == young):
        stage.remember(replace(stage.settings, young=(*others, player) if is_young else others))


def mark_aloud(talk: Talk, player: str, is_young: bool) -> None:
    mark(talk.stage, player, is_young)
    talk.say("marked_young", player=Nickname(player), is_young=is_young)


def as_marked(stage: Stage, seats: Iterable[Player]) -> tuple[Player, ...]:
    def is_young(player: Player) -> bool:
        names = stage.settings.young
        return not player.level and any(is_same_name(name, player.nickname) for name in names)

    return tuple(replace(player, is_young=is_young(player)) for player in seats)
