"""What each game tells the judge of the calls that could be made."""

from tests.support.games import call_out, thats_mine
from tests.support.scripted import ScriptedStage, call
from voicegm.rules.calls import BLUNDER, NEAR_MISS
from voicegm.table.stakes import Stake


def stakes_of(game, *script):
    return ScriptedStage(*script).host(game).listenings[-1].stakes


def test_in_call_out_a_player_with_a_match_is_the_likelier_to_get_a_name_wrong():
    stakes = stakes_of(call_out("red sad", "red happy", "blue angry"))
    assert stakes.of(("tiger", "panda")) == stakes.of(("panda", "tiger")) == Stake("wins")
    assert stakes.of(("tiger", "koala")) == Stake("is_fined", NEAR_MISS)
    assert stakes.of(("koala", "tiger")) == Stake("is_fined", BLUNDER)
    assert stakes.of(("koala", "mine")) is None


def test_a_mistake_in_a_dice_race_changes_nothing():
    stakes = stakes_of(call_out("red sad", "red happy", dice="red sad"))
    assert stakes.of(("tiger", "tiger")).effect == "wins"
    assert stakes.of(("tiger", "panda")).effect == "changes_nothing"


def test_the_call_of_a_player_who_sits_out_changes_nothing():
    game = thats_mine("red joker", "sad joker", "blue joker", centre="red sad", seed=1)
    assert stakes_of(game).of(("koala", "mine")).effect == "is_fined"
    assert stakes_of(game, call("koala", "mine")).of(("koala", "mine")).effect == "changes_nothing"
