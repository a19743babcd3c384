import pytest

from tests.support.games import KOALA, PANDA, TIGER, Table, card, cards, find_it
from voicegm.rules.cards import BASE_CARDS
from voicegm.rules.common import Mine, Name, TieBroken
from voicegm.rules.games.find_it.calls import Gone, Know, Read, Returned, Sought, Target

SEARCH = "red happy, red sad, blue sad"


def on_table(*hands, **house):
    """The rolled card is the second to be read."""
    return find_it(*(hands or ("", "", "")), dice="red sad", search=SEARCH, **house)


def taken(tiger="", search=""):
    """Panda holds the rolled card."""
    return find_it(tiger, "red sad, green happy", "", dice="red sad", search=search)


@pytest.mark.parametrize(("players", "target"), [(2, 10), (3, 9), (4, 8), (5, 7), (6, 5), (10, 5)])
def test_the_target_follows_the_number_of_players(players, target):
    assert Table("find-it", players).told(Target) == [Target(target)]


def test_the_first_to_hold_the_target_wins():
    assert on_table("blue happy", "", target=2).silence().call(TIGER, Mine()).winners == [TIGER]


def test_the_36_cards_lie_on_the_table_and_the_first_player_rolls():
    game = Table("find-it")
    assert game.state.table == BASE_CARDS
    assert game.told(Sought) == [Sought(TIGER, game.state.dice)]


def test_five_cards_are_read_most_of_them_near_and_the_rolled_one_at_any_place():
    places = set()
    for seed in range(40):
        state = Table("find-it", seed=seed).state
        assert len(set(state.search)) == 5
        assert sum(map(state.dice.matches, state.search)) == 4
        places.add(state.search.index(state.dice))
    assert places == {0, 1, 2, 3, 4}


def test_as_many_cards_are_read_when_the_rolled_one_is_gone():
    everything_red = ", ".join(f"red {face}" for face in ("sad", "happy", "angry", "winking"))
    states = [
        find_it(everything_red, "", dice="red sad", seed=n).silence().state for n in range(60)
    ]
    assert {len(state.search) for state in states if state.dice not in state.table} == {5}


def test_the_first_to_claim_the_rolled_card_wins_it_and_rolls_next():
    game = on_table().silence().call(KOALA, Mine())
    assert game.state.piles[KOALA] == cards("red sad")
    assert game.told(Sought)[0].player == KOALA


def test_mine_on_another_card_puts_the_caller_out_for_that_roll_and_the_next():
    game = on_table().call(TIGER, Mine())
    assert (game.expects.cue, game.callers) == (Read(card("red sad")), {PANDA, KOALA})
    is_in = {}
    while game.state.rolls < 4:
        is_in[game.state.rolls] = TIGER in game.callers
        game.silence()
    assert is_in == {1: False, 2: False, 3: True}


def test_if_nobody_calls_the_dice_are_rolled_again():
    assert on_table().silence().silence().told(Sought)
    assert taken().silence().told(Sought)


def test_a_card_that_was_not_read_is_gone_and_opens_a_last_race_for_i_know():
    game = taken(search="red happy").silence()
    assert game.expects.cue == Gone(card("red sad"))
    assert game.moves(TIGER) == [Know()]


def test_i_know_may_be_called_in_any_race_and_gives_the_floor():
    game = taken(search="red happy, blue sad").call(KOALA, Know())
    assert (game.callers, game.expects.turn) == ({KOALA}, KOALA)
    assert game.moves() == [Name(TIGER), Name(PANDA), Name(KOALA)]


def test_a_right_answer_takes_the_card_and_rolls_next():
    game = taken().call(KOALA, Know()).call(KOALA, Name(PANDA))
    assert game.counts == [0, 1, 1]
    assert game.told(Sought)[0].player == KOALA


def test_players_may_name_themselves_and_keep_the_card():
    assert taken().call(PANDA, Know()).call(PANDA, Name(PANDA)).counts == [0, 2, 0]


def test_a_wrong_answer_returns_the_newest_card_and_another_player_may_call():
    game = taken("blue sad, blue angry").call(TIGER, Know()).call(TIGER, Name(KOALA))
    assert game.told(Returned) == [Returned(TIGER, card("blue angry"), as_debt=False)]
    assert card("blue angry") in game.state.table
    assert (game.expects.cue, game.callers) == (Gone(card("red sad")), {PANDA, KOALA})
    assert TIGER in game.silence().callers


def test_if_the_card_that_goes_back_is_the_rolled_one_the_roll_ends():
    game = find_it("red sad", "", dice="red sad").call(TIGER, Know()).call(TIGER, Name(PANDA))
    assert game.told(Sought)


def test_i_know_for_a_card_on_the_table_is_a_wrong_answer():
    game = on_table("blue angry", "").silence().call(TIGER, Know())
    assert game.counts == [0, 0]
    assert (game.expects.cue, game.callers) == (Read(card("red sad")), {PANDA})


def test_with_no_cards_debts_add_up_and_are_paid_with_the_next_cards_won():
    game = on_table().arrange(debts=(1, 0, 0)).call(TIGER, Know())
    assert game.state.debts[TIGER] == 2
    game.arrange(out=(), search=cards("red sad")).call(TIGER, Mine())
    assert (game.counts[TIGER], game.state.debts[TIGER], len(game.state.table)) == (0, 1, 36)


def test_naming_nobody_in_time_is_out_for_that_roll_with_no_fine():
    game = taken("blue sad").call(TIGER, Know()).silence()
    assert (game.counts, game.callers, game.state.debts) == ([1, 2, 0], {PANDA, KOALA}, (0, 0, 0))


def test_when_everyone_is_out_the_dice_are_rolled_again():
    game = on_table("", "").call(TIGER, Know()).call(PANDA, Know())
    assert (game.state.rolls, game.callers) == (2, {TIGER, PANDA})


def test_the_game_goes_on_when_the_table_is_empty():
    game = taken().arrange(table=()).silence()
    assert (game.winners, type(game.expects.cue)) == (None, Gone)


def test_after_the_last_roll_most_cards_wins_and_a_tie_goes_to_the_dice():
    assert taken().arrange(rolls=60).silence().winners == [PANDA]
    tied = find_it("red sad", "blue sad", dice="red sad", max_rolls=1).silence()
    assert tied.winners == [tied.told(TieBroken)[0].player]


def test_tied_players_with_no_cards_share_the_win():
    assert find_it("", "", dice="red sad", max_rolls=1).silence().winners == [TIGER, PANDA]


def test_no_question_reveals_who_holds_which_card():
    one = find_it("red sad", "blue sad", dice="red sad").game
    other = find_it("green happy", "red sad", dice="red sad").game
    assert all(one.answer(question) == other.answer(question) for question in one.questions())
