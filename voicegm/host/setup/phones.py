"""What the table decides about phones: which gets a hand that is dealt, and when none does."""

from collections.abc import Iterable

from voicegm.host.dialogue.questions import agrees
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.wishes import NO_PHONE, PHONE_FOR, Wishes, player_wishes
from voicegm.language.narrator import Nickname
from voicegm.rules.common import Hand
from voicegm.rules.engine import Game
from voicegm.rules.seats import all_seats
from voicegm.table.progress import Wish


def phone_wishes(talk: Talk, players: Iterable[str]) -> Wishes:
    """A phone that asks for a seat makes its wish by a tap."""
    passes, players = talk.stage.passes, tuple(players)
    if passes and passes.invites_phones:
        return player_wishes(talk, NO_PHONE, players) | player_wishes(talk, PHONE_FOR, players)
    return player_wishes(talk, NO_PHONE, (p for p in players if p in talk.stage.phones()))


def grant_phone_wish(talk: Talk, wish: Wish) -> None:
    passes, player = talk.stage.passes, Nickname(wish.about or "")
    assert passes
    if wish.key == NO_PHONE:
        has_phone = player in talk.stage.phones()
        if has_phone and not agrees(talk, talk.line("really_no_phone", player=player)):
            return
        passes.take_phone(player)
        talk.say("phone_left", player=player)
    elif passes.is_asked_for(player):
        is_granted = False
        try:
            is_granted = agrees(talk, talk.line("phone_asks", player=player))
        finally:
            passes.answer_request(player, is_granted)
    else:
        talk.say("no_phone_asks", player=player)


def tell_of_awaited_phones(talk: Talk, game: Game) -> None:
    if passes := talk.stage.passes:
        holders = (seat for seat in all_seats(len(talk.players)) if game.view(seat).sees(Hand))
        if seats := tuple(seat for seat in holders if talk.players[seat] in passes.awaited):
            wish = talk.narrator.keyword(NO_PHONE, player=seats[0])
            talk.say("phones_awaited", players=seats, wish=wish, can_join=passes.invites_phones)
