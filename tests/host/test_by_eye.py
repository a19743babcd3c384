"""Find It as a search of the spread, and who decides between eyes and ears."""

from dataclasses import replace

import pytest

from tests.support.games import PANDA, TIGER, Table, card, find_it
from tests.support.scripted import SILENCE, ScriptedStage, buzz, call, words
from tests.support.scripted_evening import ScriptedEvening, presets
from voicegm.rules.calls import Act, Silence
from voicegm.rules.common import Mine, Touch
from voicegm.rules.computer import choose_move
from voicegm.table.listening import Heard, Speech
from voicegm.table.party import Pace
from voicegm.table.verdict import Call

SOUGHT = "red sad"


class Watched(ScriptedStage):
    is_watched = True


def table(*hands, **options):
    return find_it(*(hands or ("", "")), dice=SOUGHT, search="red happy, red sad", **options)


def place_of(name):
    spread = table(by_eye=True).game.view(None).spread
    return next(one.place for one in spread if one.card == card(name))


def touch(player, name, onset=2.0):
    return Heard(buzzes=(Call(player, f"number {place_of(name)}", onset),))


def test_each_card_keeps_its_place_and_turns_down_for_a_caller():
    game = table("blue sad", "", by_eye=True)
    before = game.game.view(PANDA).spread
    assert len(before) == 35
    assert all(place_of(f"{one.card.colour} {one.card.face}") == one.place for one in before)
    after = game.call(TIGER, Mine()).game.view(TIGER)
    assert after.spread == tuple(replace(one, card=None) for one in before)
    assert after.moves == tuple(Touch(one.place) for one in before)


@pytest.mark.parametrize("number", ["{}", "number {}"])
def test_mine_and_then_the_number_wins_the_card(number):
    stage = Watched(call("tiger", "mine"), words(number.format(place_of(SOUGHT)))).host(table())
    assert [listening.patience for listening in stage.listenings[:2]] == [20, 4]
    assert "Tiger, where? Tiger found it!" in stage.said
    assert not stage.of_type("read", "gone")


def test_a_place_is_heard_in_words():
    stage = Watched(call("tiger", "mine"), words("number twenty one")).host(table())
    assert stage.heard[-1] == "tiger: number 21"


@pytest.mark.parametrize("answer", [SILENCE, words(str(place_of("red happy")))])
def test_a_wrong_place_or_none_is_mine_on_another_card(answer):
    stage = Watched(call("tiger", "mine"), answer).host(table())
    assert "Miss two rolls." in stage.said
    assert set(dict(stage.listenings[-1].offered)) == {"panda"}
    assert stage.game.state.dice == card(SOUGHT)
    assert all(one.card for one in stage.game.view(None).spread)


def test_a_touch_on_a_phone_claims_the_card_and_is_timed_against_a_buzzer():
    both = Heard(buzzes=(*buzz("tiger", 2.2).buzzes, *touch("panda", SOUGHT).buzzes))
    assert Watched(both).host(table()).game.state.piles.counts == (0, 1)
    (wrong,) = Watched(touch("panda", "red happy")).host(table()).of_type("wrong_card")
    assert wrong["card"] == {"colour": "red", "face": "happy"}


def test_a_number_that_is_said_in_the_race_claims_nothing():
    stage = Watched().host(table())
    assert "number 12" not in stage.listenings[0].phrases


def test_nothing_says_that_a_card_is_gone_and_i_know_wins_it():
    gone, there = (Watched().host(table(*hands)) for hands in (("", SOUGHT), ("", "blue sad")))
    assert (gone.said, gone.listenings[0].offered) == (there.said, there.listenings[0].offered)
    stage = Watched(call("tiger", "i know"), words("panda")).host(table("", SOUGHT))
    assert stage.game.state.piles.counts == (1, 0)


def test_with_no_call_it_rolls_again_and_both_limits_follow_the_rules_about_time():
    stage = Watched(SILENCE, call("tiger", "mine")).host(table(), Pace("card", time=2))
    assert len(stage.of_type("sought")) == 2
    assert [listening.patience for listening in stage.listenings] == [40, 40, 8]


@pytest.mark.parametrize(
    ("stage", "search", "is_by_eye"),
    [
        (Watched, "auto", True),
        (Watched, "ears", False),
        (ScriptedStage, "auto", False),
        (ScriptedStage, "eyes", True),
    ],
)
def test_the_house_rule(stage, search, is_by_eye):
    game = Table("find-it", 2, search=search)
    assert stage().host(game).game.view(None).is_by_eye == is_by_eye


def test_the_first_card_is_named_only_as_its_race_opens():
    class Stage(ScriptedEvening):
        is_watched = True

    stage = Stage(words("continue"), takes=dict.fromkeys(("tiger", "panda"), ("mine", "i know")))
    stage.evening(presets("find-it", ("tiger", "panda")))
    assert len(stage.of_type("sought")) == 1
    assert "Can't see? Say: by ear." in stage.said


def test_a_page_that_closes_brings_the_search_by_ear_with_the_dice_named():
    class Closing(Watched):
        def next(self):
            self.is_watched = False
            return super().next()

    stage = Closing(SILENCE).host(table())
    assert [r["type"] for r in stage.of_type("sought", "rolled", "read")][-2:] == ["rolled", "read"]


def test_by_ear_is_remembered_and_holds_while_that_player_is_seated():
    stage = Watched(words("by ear"), words("panda")).host(table())
    assert (stage.settings.by_ear, len(stage.of_type("read"))) == (("panda",), 1)
    for blind, is_by_eye in (("Panda", False), ("Koala", True)):
        later = Watched()
        later.settings = replace(later.settings, by_ear=(blind,))
        assert later.host(table()).game.view(None).is_by_eye == is_by_eye
    back = Watched(Heard(Speech("by ear", player="tiger")), words("by eye")).host(table())
    assert (back.settings.by_ear, back.game.view(None).is_by_eye) == ((), True)


def test_a_computer_takes_a_while_to_find_the_card():
    stage = Watched(SILENCE).host(table(seed=1), panda={"level": "hard"})
    assert 1.3 < stage.listenings[0].until < 5
    assert stage.game.state.piles[PANDA] == (card(SOUGHT),)


@pytest.mark.parametrize("players", [2, 10])
def test_computers_finish_a_game(players):
    game = Table("find-it", players, by_eye=True).game
    while not game.outcome:
        seats = dict.fromkeys(option.act.seat for option in game.expects().options)
        calls = (Act(seat, move) for seat in seats if (move := choose_move(game, seat, "medium")))
        game, _ = game.apply(next(calls, Silence()))
    assert max(game.outcome.cards) == game.rules.target
