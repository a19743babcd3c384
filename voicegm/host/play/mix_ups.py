"""Two nicknames that keep being confused in a race: one gets a call word, for this match only."""

from voicegm.host.dialogue.wishes import CALL_WORD
from voicegm.host.play.sitting import Sitting
from voicegm.language.nickname_checks import spelled_alike
from voicegm.table.progress import Wish

_MIX_UPS = 2  # calls of either nickname that the table had to settle, or take back


def offer_a_call_word(sitting: Sitting, offered: set[str]) -> None:
    """`offered` holds the players whom that has been asked about, and gains these two."""
    players = sitting.party.players
    for player in dict.fromkeys(sitting.races.mix_ups):
        other = spelled_alike(player, (name for name in players if name != player))
        mix_ups = sum(name in (player, other) for name in sitting.races.mix_ups)
        has_word = any(spelled_alike(player, [name]) for name, _ in sitting.party.call_words)
        if other and mix_ups >= _MIX_UPS and player not in offered and not has_word:
            offered.update((player, other))
            sitting.talk.obey(Wish(CALL_WORD, player))
