import pytest

from tests.support.games import KOALA, PANDA, TIGER, ZEBRA, Table, call_out, card, cards
from voicegm.rules.cards import BASE_CARDS
from voicegm.rules.common import Dealer, Name, Rolled, SitsOut, TieBroken
from voicegm.rules.games.call_out.calls import AllTurnedDown, Reminder, Shows, TurnedDown


def before_next_card(game):
    """Counts without the card that opens the next race."""
    counts = game.counts
    counts[game.state.dealt_to] -= 1
    return counts


def test_the_36_base_cards_are_shuffled_and_both_dice_are_rolled():
    game = Table("call-out")
    deck = (game.expects.cue.card, *game.state.deck)
    assert sorted(deck, key=BASE_CARDS.index) == list(BASE_CARDS) != list(deck)
    assert game.told(Rolled) == [Rolled(game.state.dice)]


def test_first_in_the_alphabet_deals_one_card_at_a_time_from_their_left():
    game = Table("call-out", first=PANDA)
    assert game.told(Dealer) == [Dealer(PANDA)]
    dealt = [game.expects.cue.player] + [game.silence().expects.cue.player for _ in range(3)]
    assert dealt == [KOALA, TIGER, PANDA, KOALA]


def test_every_card_opens_a_race_whether_or_not_there_is_a_match():
    game = call_out("red sad", "green happy")
    assert game.expects.is_race
    assert len(game.expects.options) == 4


@pytest.mark.parametrize("theirs", ["red happy", "blue sad"])
@pytest.mark.parametrize(("caller", "named"), [(TIGER, PANDA), (PANDA, TIGER)])
def test_either_owner_of_a_shared_colour_or_face_takes_two_cards(theirs, caller, named):
    game = call_out("green angry, green sad, red sad", f"blue angry, blue happy, {theirs}")
    counts = before_next_card(game.call(caller, Name(named)))
    assert (counts[caller], counts[named]) == (5, 1)


def test_the_first_call_ends_the_round_right_or_wrong():
    for named in (PANDA, KOALA):
        game = call_out("red sad", "red happy", "").call(TIGER, Name(named))
        assert game.expects.cue.card == card("orange surprised")


def test_wrong_caller_pays_clockwise_until_out_of_cards():
    game = call_out("red sad, blue happy", "green angry", "", "").call(TIGER, Name(PANDA))
    assert before_next_card(game) == [0, 2, 1, 0]


def test_wrong_caller_gives_each_other_player_one_card_and_no_more():
    game = call_out("red sad, red happy, red angry, blue happy", "green angry", "")
    assert before_next_card(game.call(TIGER, Name(PANDA))) == [2, 2, 1]


@pytest.mark.parametrize(
    ("caller", "named"), [(TIGER, TIGER), (KOALA, TIGER), (TIGER, KOALA), (ZEBRA, PANDA)]
)
def test_any_other_nickname_is_wrong(caller, named):
    game = call_out("red sad", "red happy", "blue angry", "")
    assert game.call(caller, Name(named)).events[0].key() == "wrong_name"


def test_a_new_card_covers_the_old_one_and_both_count():
    game = call_out("red sad", "green happy").silence()
    assert game.state.face_up[PANDA] == card("orange surprised")
    assert game.state.face_down[PANDA] == cards("green happy")
    assert game.counts == [1, 2]


def test_a_match_that_nobody_calls_stays_open_while_both_cards_show():
    game = call_out("red sad", "green happy", "red angry").silence()
    assert game.call(KOALA, Name(TIGER)).events[0].key() == "right_name"
    covered = call_out("red sad", "red happy").silence()
    assert covered.call(TIGER, Name(PANDA)).events[0].key() == "wrong_name"


def test_cards_are_paid_from_the_face_up_card_down_and_go_face_down():
    game = call_out("red sad", "", "blue sad, blue happy, red angry").call(TIGER, Name(KOALA))
    assert game.state.face_down[TIGER] == cards("red sad, red angry, blue happy")
    assert game.state.face_down[KOALA] == cards("blue sad")
    assert game.state.face_up[TIGER] is game.state.face_up[KOALA] is None
    assert game.told(TurnedDown) == [TurnedDown((TIGER, KOALA))]


def test_a_card_that_is_received_does_not_cover_the_face_up_card():
    game = call_out("red sad, red happy", "", "green angry").call(TIGER, Name(PANDA))
    assert game.state.face_up[KOALA] == card("green angry")


def test_a_player_who_owes_more_than_they_hold_pays_what_they_hold():
    assert before_next_card(call_out("red sad", "red happy").call(TIGER, Name(PANDA))) == [2, 0]


def test_dice_race_winner_takes_one_from_each_rolls_again_and_deals():
    game = call_out("red sad", "blue happy, blue sad", "", "green angry", dice="red sad")
    game.call(ZEBRA, Name(ZEBRA))
    assert before_next_card(game) == [0, 1, 0, 3]
    assert game.told(Rolled) == [Rolled(game.state.dice)]
    assert game.told(Dealer) == [Dealer(ZEBRA)]
    assert game.told(AllTurnedDown)


def test_after_a_dice_race_dealing_goes_on_left_of_the_new_dealer():
    game = call_out("red sad", "", "", "", dice="red sad").call(KOALA, Name(KOALA))
    assert game.expects.cue.player == ZEBRA


def test_dice_race_overrides_a_pair_and_is_won_even_after_mistakes():
    game = call_out("red sad", "red happy", dice="red sad")
    before = game.state
    assert game.call(PANDA, Name(TIGER)).state == before
    assert game.call(PANDA, Name(PANDA)).state.dealer == PANDA


def test_only_the_card_just_turned_opens_a_dice_race():
    game = call_out("red sad", "", "", dice="red sad").silence()
    assert game.call(TIGER, Name(TIGER)).events[0].key() == "wrong_name"


@pytest.mark.parametrize(("rule", "event"), [("both", "wrong_name"), ("either", "dice_race_won")])
def test_matching_the_dice_means_both_or_by_house_rule_either(rule, event):
    game = call_out("red sad", "", dice="red happy", dice_match=rule)
    assert game.call(TIGER, Name(TIGER)).events[0].key() == event


@pytest.mark.parametrize(("rule", "reminders"), [("lap", 2), ("always", 6), ("off", 0)])
def test_dice_and_face_up_cards_are_read_again_once_a_lap(rule, reminders):
    game = Table("call-out", players=3, reminders=rule)
    assert sum(len(game.silence().told(Reminder)) for _ in range(6)) == reminders


def test_a_reminder_holds_the_dice_and_every_face_up_card():
    game = call_out("red sad", "", "blue sad, blue happy", reminders="always").silence()
    showing = (Shows(TIGER, card("red sad")), Shows(KOALA, card("blue happy")))
    assert game.told(Reminder) == [Reminder(card("purple in love"), showing)]


def test_the_last_card_gets_its_race_before_the_count():
    game = call_out("red sad", "blue sad, red happy", deck="")
    assert game.winners is None
    assert game.call(TIGER, Name(PANDA)).winners == [TIGER]
    assert game.game.outcome.cards == (3, 0)


def test_a_tie_goes_to_the_tied_player_who_holds_the_rolled_card():
    winners = set()
    for seed in range(12):
        game = call_out(
            "red sad, red happy", "blue sad, blue angry", "green sad", deck="", seed=seed
        )
        (roll,) = game.silence().told(TieBroken)
        assert game.winners == [game.state.piles.holder(roll.card)]
        winners.update(game.winners)
    assert winners == {TIGER, PANDA}


def test_nobody_sits_out_by_default():
    assert call_out("red sad", "").call(TIGER, Name(PANDA)).callers == {TIGER, PANDA}


def test_by_house_rule_a_fined_player_sits_out_one_race_then_two():
    game = Table("call-out", players=2, sit_out=True)
    assert game.call(TIGER, Name(TIGER)).told(SitsOut) == [SitsOut(TIGER, 1)]
    assert game.callers == {PANDA}
    game.silence().call(TIGER, Name(TIGER))
    assert [TIGER in game.callers] + [TIGER in game.silence().callers for _ in range(2)] == [
        False,
        False,
        True,
    ]
