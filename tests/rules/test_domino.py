from random import Random

import pytest

from tests.support.games import KOALA, PANDA, TIGER, Table, card, cards, domino
from tests.support.random_play import play_at_random
from voicegm.rules.cards import Colour, Face
from voicegm.rules.common import Draw, Drew, MustPlay, Pass, Passed, Play, Rolled
from voicegm.rules.games.domino.calls import (
    AnotherTurn,
    CanSwap,
    EarnsATurn,
    Laid,
    LayAtSide,
    NotThere,
    Swap,
    ThrowAway,
)
from voicegm.rules.games.domino.layout import Side

SPARE = "yellow winking"  # fits nowhere here, so that nobody wins by accident
OTHER = "green angry, yellow surprised"  # Panda can always go on
CORNER = "green happy, green sad, red happy"  # red sad fits two
FULL_GREEN = "green happy, green angry, green winking, green sad, green surprised, green in love"


def tiger_holds(hand, laid="green happy", **rest):
    return domino(laid, f"{hand}, {SPARE}", OTHER, **rest)


@pytest.mark.parametrize(("players", "each"), [(2, 8), (6, 8), (7, 6), (9, 5), (10, 4)])
def test_eight_each_or_an_equal_share_and_the_rest_is_the_pile(players, each):
    game = Table("domino", players)
    dealt = game.counts
    dealt[game.told(Laid)[0].player] += 1
    for drew in game.told(Drew):
        dealt[drew.player] -= 1
    assert dealt == [each] * players
    assert len(game.state.pile) + len(game.told(Drew)) == 48 - each * players


def test_the_holder_of_the_rolled_card_lays_it_and_play_goes_on_clockwise():
    game = Table("domino", seed=1)
    (start,) = game.told(Laid)
    assert game.told(Rolled) == [Rolled(start.card)]
    assert game.expects.turn == (start.player + 1) % 3


def test_a_card_goes_next_to_one_of_its_colour_or_its_face():
    game = tiger_holds("green sad, red happy, red sad")
    assert game.moves() == [Play(card("green sad")), Play(card("red happy"))]
    assert game.plays("green sad").told(Laid)[0].neighbours == cards("green happy")
    assert game.expects.turn == PANDA


def test_next_to_is_never_across_a_corner_or_a_gap():
    laid = "green happy, green sad, green angry, red happy, blue happy"
    assert tiger_holds("blue angry, blue sad", laid).moves() == [Play(card("blue sad"))]


def test_each_colour_has_one_column_and_each_face_one_row():
    for game, _ in play_at_random(Table("domino", 6).game, Random(0)):
        layout = game.state.layout
        assert len(set(layout.columns)) == len(layout.columns) <= 6
        assert len(set(layout.rows)) == len(layout.rows) <= 6
        assert len(dict(layout.laid)) == len(layout.laid)


def test_a_new_line_goes_right_or_below_unless_a_side_is_named():
    assert tiger_holds("red happy").plays("red happy").state.layout.columns == ("green", "red")
    assert tiger_holds("green sad").plays("green sad").state.layout.rows == ("happy", "sad")
    left = tiger_holds("red happy").call(TIGER, LayAtSide(card("red happy"), Side.LEFT))
    above = tiger_holds("green sad").call(TIGER, LayAtSide(card("green sad"), Side.ABOVE))
    assert (left.state.layout.columns, above.state.layout.rows) == (
        ("red", "green"),
        ("sad", "happy"),
    )


def test_a_new_line_is_added_only_at_an_edge_where_it_has_a_neighbour():
    game = tiger_holds("blue sad", CORNER)
    assert game.game.objection(LayAtSide(card("blue sad"), Side.RIGHT)) == NotThere(
        card("blue sad")
    )
    assert game.plays("blue sad").state.layout.columns == ("blue", "green", "red")


def test_a_joker_goes_next_to_a_card_of_its_own_colour_or_face():
    game = tiger_holds("green joker, happy joker, red joker, sad joker")
    places = {(move.card, move.place) for move in game.moves()}
    assert places == {
        *((card("green joker"), card(f"green {face}")) for face in Face if face != "happy"),
        *((card("happy joker"), card(f"{colour} happy")) for colour in Colour if colour != "green"),
    }


def test_a_joker_counts_as_the_card_that_it_is_laid_as():
    game = tiger_holds("red sad", "green happy, green joker as green sad")
    assert game.plays("red sad").told(Laid)[0].neighbours == cards("green sad")


@pytest.mark.parametrize("laid", [CORNER, "green happy, green joker as green sad, red happy"])
def test_a_card_next_to_two_earns_another_turn_and_jokers_count(laid):
    game = tiger_holds("red sad, blue happy", laid)
    assert EarnsATurn(card("red sad")) in [offer.reading for offer in game.expects.offers]
    assert game.plays("red sad").told(AnotherTurn)
    assert game.expects.turn == TIGER


def test_an_earned_turn_is_a_full_turn_with_its_draw():
    game = tiger_holds("red sad", CORNER).plays("red sad")
    assert (game.told(Drew)[0].player, game.expects.turn) == (TIGER, PANDA)


def test_a_card_whose_place_a_joker_holds_enters_only_by_a_swap_that_costs_and_earns_nothing():
    game = tiger_holds("red sad", f"{CORNER}, red joker as red sad")
    assert game.moves() == [Swap(card("red sad")), Draw()]
    assert game.expects.offers[0].reading == CanSwap(card("red sad"), card("red joker"))
    game.call(TIGER, Swap(card("red sad")))
    assert (game.expects.turn, game.told(AnotherTurn)) == (TIGER, [])
    assert game.state.hand == cards(f"{SPARE}, red joker")


def test_a_player_may_swap_any_number_of_times():
    laid = "green happy, green joker as green sad, happy joker as red happy"
    game = tiger_holds("green sad, red happy", laid)
    game.call(TIGER, Swap(card("green sad"))).call(TIGER, Swap(card("red happy")))
    assert not any(lying.is_joker for lying in game.state.layout.cards)


def test_swapping_is_never_forced():
    game = tiger_holds("green sad", "green happy, green joker as green sad").call(TIGER, Draw())
    assert (game.counts[TIGER], game.expects.turn) == (3, PANDA)


@pytest.mark.parametrize(
    ("laid", "joker"),
    [
        (FULL_GREEN, "green joker"),
        ("red sad, orange sad, yellow sad, green sad, blue sad, purple sad", "sad joker"),
        (
            "red sad, orange sad, yellow sad, green sad, blue sad, blue happy, purple happy,"
            " purple joker as purple sad",
            "sad joker",
        ),
    ],
)
def test_a_joker_whose_line_is_full_may_be_thrown_away_and_the_turn_goes_on(laid, joker):
    game = domino(laid, f"{joker}, red happy, green happy", OTHER)
    game.call(TIGER, ThrowAway(card(joker)))
    assert (game.state.thrown_away, game.expects.turn) == (cards(joker), TIGER)


def test_a_joker_that_still_has_a_place_cannot_be_thrown_away():
    assert ThrowAway(card("green joker")) not in tiger_holds("green joker").moves()


def test_a_player_who_can_play_must():
    game = tiger_holds("green sad")
    assert game.moves() == [Play(card("green sad"))]
    assert game.game.objection(Draw()) == game.game.objection(Pass()) == MustPlay()


def test_a_player_who_cannot_play_draws_and_the_turn_passes_even_if_that_card_fits():
    game = domino("green happy", f"red happy, {SPARE}", "blue sad", OTHER, pile="green sad")
    game.plays("red happy")
    assert (game.told(Drew), game.expects.turn) == ([Drew(PANDA, card("green sad"), 2)], KOALA)


def test_with_an_empty_pile_a_player_who_cannot_play_passes():
    game = domino("green happy", f"red happy, {SPARE}", "blue sad", OTHER, pile="")
    assert game.plays("red happy").told(Passed) == [Passed(PANDA)]


def test_laying_or_throwing_away_the_last_card_wins():
    assert domino("green happy", "green sad", OTHER).plays("green sad").winners == [TIGER]
    game = domino(FULL_GREEN, "green joker", "blue sad")
    assert game.call(TIGER, ThrowAway(card("green joker"))).winners == [TIGER]


def test_if_everyone_passes_fewest_cards_wins_and_ties_share():
    game = domino(
        "green happy", f"red happy, {SPARE}", "blue sad", "blue angry, orange sad", pile=""
    )
    assert game.plays("red happy").winners == [TIGER, PANDA]
