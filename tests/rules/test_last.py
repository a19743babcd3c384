import pytest

from tests.support.games import KOALA, PANDA, TIGER, Table, card, cards, last
from voicegm.rules.cards import Colour, Face
from voicegm.rules.common import Draw, Drew, Pass, Play
from voicegm.rules.games.last.calls import (
    CallLast,
    DrewCards,
    ForgotLast,
    LateLast,
    PlayWild,
    TopCard,
)
from voicegm.rules.house import Effect

SPARE = "yellow surprised, orange surprised"  # fit nothing here
RED = "red happy, red winking, red in love"
RED_TOO = "red joker, red surprised, red angry"


def playable(game):
    return [offer.reading.card for offer in game.expects.offers]


def after(joker, panda=RED, koala=RED_TOO, top="red sad", **house):
    return last(top, f"{joker}, {SPARE}", panda, koala, **house).plays(joker)


def down_to_one(**house):
    return last("red sad", "red angry, red surprised", RED, **house).plays("red angry")


@pytest.mark.parametrize(("players", "each"), [(2, 5), (9, 5), (10, 4)])
def test_five_each_or_four_for_ten_players(players, each):
    game = Table("last", players)
    assert sum(game.counts) - len(game.told(Drew)) == each * players
    assert min(game.counts) == each


def test_the_starting_card_is_a_base_card_and_the_first_player_is_drawn_by_lot():
    games = [Table("last", seed=seed) for seed in range(30)]
    assert not any(game.told(TopCard)[0].card.is_joker for game in games)
    assert {game.expects.turn for game in games if not game.told(Drew)} == {TIGER, PANDA, KOALA}


def test_a_card_needs_the_colour_or_the_face_and_a_colour_joker_counts_as_its_colour():
    game = last("red sad", "red happy, blue sad, blue happy, red joker, blue joker", RED)
    assert playable(game) == list(cards("red happy, blue sad, red joker"))
    assert Draw() not in game.moves()


def test_only_its_colour_or_a_wild_follows_a_colour_joker():
    game = after("red joker", "blue sad, red happy, sad joker, happy joker", "red angry")
    assert playable(game) == list(cards("red happy, happy joker"))


def test_with_nothing_to_play_a_player_draws_and_the_turn_passes():
    game = after("red joker", "blue sad", "red angry", pile="green happy")
    assert (game.told(Drew), game.expects.turn) == ([Drew(PANDA, card("green happy"), 2)], KOALA)


def test_a_drawn_card_that_fits_may_be_played_at_once_or_kept():
    game = after("red joker", "blue sad", "red angry", pile="red happy")
    assert game.moves(PANDA) == [Play(card("red happy")), Pass()]
    assert (game.call(PANDA, Pass()).expects.turn, game.counts[PANDA]) == (KOALA, 2)


def test_a_face_joker_that_is_not_wild_goes_only_on_its_face():
    game = last("red sad", "sad joker, winking joker, angry joker", RED)
    assert playable(game) == list(cards("sad joker"))


def test_the_colour_in_force_carries_on_through_a_face_joker():
    game = after("sad joker", koala="red angry, red joker, blue sad, blue happy")
    assert playable(game) == list(cards("red angry, red joker, blue sad"))


def test_winking_reverses_the_order():
    game = after("winking joker", top="red winking")
    assert game.expects.turn == KOALA
    assert game.plays("red surprised").expects.turn == PANDA


def test_with_two_players_reverse_simply_passes_the_turn():
    game = last("red winking", f"winking joker, {SPARE}", "red happy").plays("winking joker")
    assert game.expects.turn == PANDA


def test_sad_skips_the_next_player():
    assert after("sad joker").expects.turn == KOALA


def test_angry_makes_the_next_player_draw_two_and_lose_their_turn():
    game = after("angry joker", top="red angry")
    assert (game.told(DrewCards), game.expects.turn) == ([DrewCards(PANDA, 2, 5)], KOALA)


def test_each_angry_card_on_a_pending_draw_adds_two():
    game = after(
        "angry joker", f"blue angry, {RED}", "green angry, green sad, green happy", "red angry"
    )
    assert game.moves(PANDA) == [Play(card("blue angry")), Draw()]
    assert game.plays("blue angry").state.round.pending == 4
    assert game.plays("green angry").told(DrewCards) == [DrewCards(TIGER, 6, 8)]


def test_a_player_with_an_angry_card_may_still_draw():
    game = after("angry joker", "blue angry", top="red angry").call(PANDA, Draw())
    assert (game.counts[PANDA], game.expects.turn) == (3, KOALA)


def test_an_angry_base_card_with_nothing_pending_does_nothing():
    assert after("red angry").state.round.pending == 0


def test_a_wild_does_not_answer_a_pending_draw():
    assert after("angry joker", "happy joker", top="red angry").counts[PANDA] == 3


@pytest.mark.parametrize("wild", ["happy joker", "surprised joker", "in love joker"])
def test_a_wild_goes_on_anything_and_only_its_named_colour_or_a_wild_follows(wild):
    other_wild = "happy joker" if wild != "happy joker" else "in love joker"
    theirs = f"blue angry, red sad, green happy, green surprised, green in love, {other_wild}"
    game = last("red sad", f"{wild}, {SPARE}", theirs)
    assert game.moves() == [PlayWild(card(wild), colour) for colour in Colour]
    game.call(TIGER, PlayWild(card(wild), Colour.BLUE))
    assert playable(game) == list(cards(f"blue angry, {other_wild}"))


def test_the_effects_of_the_jokers_are_a_house_rule():
    game = after("happy joker", top="red happy", joker_effects=((Face.HAPPY, Effect.SKIP),))
    assert game.expects.turn == KOALA


def test_last_is_owed_at_one_card_only_by_that_voice_and_does_not_use_the_turn():
    game = down_to_one()
    assert [(o.act.seat, o.is_shout) for o in game.expects.options if o.act.move == CallLast()] == [
        (TIGER, True)
    ]
    assert game.call(TIGER, CallLast()).expects.turn == PANDA
    assert game.plays("red happy").counts == [1, 2]


def test_if_another_player_plays_first_the_one_who_did_not_call_draws_two():
    game = down_to_one().call(PANDA, CallLast()).plays("red happy")
    assert (game.told(ForgotLast), game.counts) == ([ForgotLast(TIGER)], [3, 2])


def test_another_players_draw_is_no_play():
    game = last("red sad", "red angry, red happy", "blue sad").plays("red angry")
    assert game.told(Drew)[0].player == PANDA
    assert game.plays("red happy").winners == [TIGER]


def test_last_is_owed_after_every_play_that_leaves_one_card():
    game = last("red sad", "red angry, blue sad", RED, pile="red joker").plays("red angry")
    game.call(TIGER, CallLast()).plays("red happy").plays("red joker")
    assert game.state.round.owes_last == TIGER


@pytest.mark.parametrize(("house", "hand"), [({}, 3), ({"needless_last": 2}, 5)])
def test_a_needless_last_costs_nothing_unless_the_house_fines_it(house, hand):
    assert down_to_one(**house).call(PANDA, CallLast()).counts[PANDA] == hand


def test_a_late_last_is_not_fined_twice():
    game = down_to_one(needless_last=2).plays("red happy").call(TIGER, CallLast())
    assert (game.events, game.counts[TIGER]) == ((LateLast(TIGER),), 3)


def test_an_empty_pile_is_made_anew_from_all_but_the_top_card():
    game = after("red joker", "blue happy", "red angry", pile="", under="green happy, green angry")
    assert game.state.discards == cards("red joker")
    assert len(game.state.pile) == 2


def test_with_too_little_to_draw_a_player_draws_what_there_is():
    assert after("angry joker", top="red angry", pile="").told(DrewCards) == [
        DrewCards(PANDA, 1, 4)
    ]


def test_if_everyone_passes_in_a_row_the_fewest_cards_wins():
    game = last("red sad", f"red joker, {SPARE}", "blue happy", pile="").arrange(discards=())
    assert game.plays("red joker").winners == [PANDA]


def test_the_first_with_no_cards_wins_and_a_last_wild_needs_no_colour():
    assert last("red sad", "happy joker", RED).plays("happy joker").winners == [TIGER]
