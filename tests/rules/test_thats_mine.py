import pytest

from tests.support.games import KOALA, PANDA, TIGER, Table, cards, thats_mine
from voicegm.rules.cards import Card, Colour, Face
from voicegm.rules.common import AskCards, Dealer, Mine, TieBroken
from voicegm.rules.games.thats_mine.calls import AskJokers, FaceRolled, Jokers

JOKERS = ("red joker", "sad joker", "blue joker")
THREE = "green sad, green happy, green angry"


@pytest.mark.parametrize(
    ("players", "each"), [(2, 6), (3, 4), (4, 3), (5, 2), (6, 2), (7, 1), (10, 1)]
)
def test_jokers_are_shared_equally_and_the_rest_set_aside(players, each):
    state = Table("thats-mine", players).state
    assert state.jokers.counts == (each,) * players
    assert len(state.set_aside) == 12 - each * players


def test_the_holder_of_the_rolled_face_deals_and_a_face_set_aside_is_rolled_again():
    for seed in range(20):
        state = Table("thats-mine", 7, seed).state
        assert Card(None, state.die) in state.jokers[state.dealer]


@pytest.mark.parametrize("seat", [TIGER, PANDA])
def test_the_joker_of_its_colour_or_its_face_takes_the_card(seat):
    assert thats_mine(*JOKERS, centre="red sad").call(seat, Mine()).counts[seat] == 1


def test_a_slap_with_no_joker_puts_two_cards_in_the_centre_and_the_next_winner_takes_four():
    game = thats_mine(*JOKERS, centre="red sad", hands=["", "", THREE]).call(KOALA, Mine())
    assert game.state.piles[KOALA] == cards("green sad")
    assert game.call(TIGER, Mine()).counts == [4, 0, 1]


def test_only_the_first_slap_counts():
    game = thats_mine(*JOKERS, centre="red sad").call(KOALA, Mine())
    assert game.expects.cue.card == cards("red angry")[0]


def test_on_the_face_of_the_die_anyone_may_slap_and_collects_rolls_and_deals():
    game = thats_mine(*JOKERS, centre="yellow winking", die="winking", hands=[THREE, "", ""])
    game.call(KOALA, Mine())
    assert game.counts == [2, 0, 2]
    assert (game.told(Dealer), game.told(FaceRolled)) == (
        [Dealer(KOALA)],
        [FaceRolled(game.state.die)],
    )


def test_an_unclaimed_card_stays_for_the_next_winner():
    assert thats_mine(*JOKERS, centre="red sad").silence().call(TIGER, Mine()).counts[TIGER] == 2


def test_most_cards_wins_without_the_centre_or_the_jokers():
    game = thats_mine(*JOKERS, centre="red sad", hands=["", THREE, ""], deck="").silence()
    assert (game.winners, game.game.outcome.cards) == ([PANDA], (0, 3, 0))


def test_a_tie_goes_to_the_dice():
    game = thats_mine(*JOKERS, centre="red sad", hands=["blue sad", "", ""], deck="")
    assert game.call(PANDA, Mine()).told(TieBroken)[0].tied == (TIGER, PANDA)


def test_colour_or_face_comes_first_at_random_but_the_face_on_the_die_always():
    game, orders = Table("thats-mine"), {True: set(), False: set()}
    while not game.winners:
        orders[game.state.is_open_round].add(game.expects.cue.face_first)
        game.silence()
    assert orders == {True: {True}, False: {True, False}}


@pytest.mark.parametrize(("house", "sits_out"), [({}, True), ({"sit_out": False}, False)])
def test_a_fined_player_sits_out_by_default(house, sits_out):
    game = thats_mine(*JOKERS, centre="red sad", **house).call(KOALA, Mine())
    assert (KOALA not in game.callers) == sits_out


def test_jokers_are_read_out_at_the_start_and_on_request():
    game = Table("thats-mine")
    assert game.told(Jokers) == list(game.game.answer(AskJokers())) != []
    answer = thats_mine("sad joker, red joker", "", centre="red sad").game.answer(AskCards(TIGER))
    assert answer[-1] == Jokers(TIGER, (Colour.RED, Face.SAD))
