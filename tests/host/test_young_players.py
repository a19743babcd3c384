"""A player who is marked as young: their mistakes, their head start and their turns."""

from dataclasses import replace

import pytest

from lab.simulation.family import CHILD, SHOUTER, share_of_wins
from tests.support.games import PANDA, TIGER, Table, call_out, domino, find_it, last, thats_mine
from tests.support.scripted import PLAYERS, SILENCE, ScriptedStage, call, words
from voicegm.host.play.sitting import Sitting
from voicegm.language.pack import load_language
from voicegm.rules.common import HelpEnds, LetOff, Mine, SitsOut
from voicegm.rules.match import Match
from voicegm.table.catching_up import FIRST_HEAD_START, STEP
from voicegm.table.party import Party, Player
from voicegm.table.progress import Progress

YOUNG = {"is_young": True}
RACE_GAMES = ("find-it", "thats-mine", "call-out")


class Typed(ScriptedStage):
    is_spoken = False


def host(table, *script, stage=ScriptedStage):
    script = (words(step) if isinstance(step, str) else step for step in script)
    return stage(*script).host(table, tiger=YOUNG)


def callers(listening):
    return {player for player, _ in listening.offered}


def not_tigers(**options):
    return thats_mine("blue joker", "red joker", centre="red sad", **options)


def test_a_first_mistake_is_explained_and_the_race_goes_on_without_them():
    table = not_tigers(hands=["green sad, green angry", ""])
    stage = host(table, call("tiger", "mine"), call("panda", "mine"))
    assert "A head start for Tiger. And two free mistakes." in stage.said
    assert "Yours are blue. No harm done, Tiger! Just sit this one out." in stage.said
    assert [callers(one) for one in stage.listenings[1:]] == [{"panda"}, {"tiger", "panda"}]
    assert stage.game.state.piles.counts == (2, 1)


def test_two_mistakes_are_free_two_are_light_and_then_they_play_as_anyone():
    deck = ", ".join(f"{colour} sad" for colour in ("red", "green", "yellow") * 4)
    table = not_tigers(deck=deck, young=(TIGER,))
    told = []
    for _ in range(5):
        while TIGER not in table.callers:
            table.silence()
        told.append(table.call(TIGER, Mine()).told(LetOff | SitsOut | HelpEnds))
    light = SitsOut(TIGER, 1)
    assert told == [*[[LetOff(TIGER)]] * 2, [light], [light, HelpEnds(TIGER)], [SitsOut(TIGER, 3)]]


def test_a_young_player_who_has_lost_the_help_has_no_head_start():
    table = thats_mine("red joker", "sad joker", centre="red sad")
    both = call("panda", "mine", 0.3, later=[("tiger", "mine", 0.4)])
    assert host(table, both).heard == ["tiger: mine"]
    table.arrange(bench=replace(table.state.bench, slips=(TIGER,) * 4))
    assert host(table, both).heard == ["panda: mine"]


def test_in_find_it_a_mistake_costs_just_that_roll_and_the_same_card_is_read_again():
    table = find_it("", "", dice="red sad", search="red happy, red sad")
    stage = host(table, call("tiger", "mine"), SILENCE, call("panda", "mine"))
    assert "We want red sad. Good try, Tiger! Wait for the next roll." in stage.said
    reads = [record["card"]["face"] for record in stage.of_type("read")]
    assert (reads[:3], callers(stage.listenings[2])) == (["happy", "happy", "sad"], {"panda"})
    assert "tiger" in callers(stage.listenings[-1])


def test_in_find_it_a_wrong_answer_costs_no_card():
    stage = host(find_it("blue sad", "", dice="red sad", search="red sad"), call("tiger", "i know"))
    assert stage.game.state.piles.counts == (1, 0)
    assert "Nobody has it, Tiger. Good try, Tiger!" in stage.said


@pytest.mark.parametrize(
    ("caller", "named", "cards"), [("tiger", "panda", 3), ("panda", "tiger", 2)]
)
def test_call_out_helps_further_and_says_so(caller, named, cards):
    table = call_out("blue sad, blue angry, red sad", "green sad, green angry, red happy")
    stage = host(table, call(caller, named), *[SILENCE] * (caller == "panda"))
    assert "A young player takes 3 cards, not two." in stage.said
    assert stage.of_type("right_name")[0]["cards"] == cards


def test_find_it_helps_further_and_says_so():
    table = find_it("blue sad", "", dice="red sad", search="red sad", target=3)
    stage = host(table, call("tiger", "mine"))
    assert "A young player needs only 2 cards." in stage.said
    assert stage.of_type("game_over")[0]["winners"] == ["tiger"]


def test_the_head_start_adapts_with_no_house_rule_and_only_for_the_young():
    table = thats_mine("blue joker", "red joker", centre="red sad")
    stage = host(table, call("panda", "mine"), SILENCE)
    head_starts = [player.head_start for player in stage.progress.party.seats]
    assert head_starts == pytest.approx([FIRST_HEAD_START + STEP, 0])


def test_the_game_follows_a_mark_that_comes_and_goes_in_mid_game():
    game, party = (
        Table("thats-mine", 2).silence().game,
        Party(tuple(map(Player, PLAYERS[:2])), "en"),
    )
    progress = Progress(party, Match(("thats-mine",), game.rules.setup))
    sitting = Sitting(stage := ScriptedStage(), load_language("en"), progress, game)
    sitting.change_player(PANDA, Player("panda", is_young=True))
    assert stage.progress.match.setup.young == stage.game.rules.setup.young == (PANDA,)
    assert sitting.now.head_starts == (0, FIRST_HEAD_START)
    sitting.change_player(PANDA, replace(sitting.party.seats[PANDA], is_young=False))
    assert (stage.game.rules.setup.young, sitting.now.head_starts) == ((), (0, 0))


def dominoes():
    laid = "green happy, green angry, red happy"
    return domino(laid, "red joker, blue happy, red angry, purple sad", "yellow happy, green sad")


@pytest.mark.parametrize("stage", [ScriptedStage, Typed])
def test_domino_is_offered_a_card_at_a_time_and_the_best_first(stage):
    played = host(dominoes(), "no", SILENCE, "yes", stage=stage)
    assert "Tiger. Red angry? Or red joker? Or blue happy?" in played.said
    assert played.heard == ["tiger: blue happy"]


def test_a_child_is_not_asked_what_a_joker_stands_for():
    assert host(dominoes(), "red joker").heard == ["tiger: red joker as angry"]


def test_last_is_offered_at_once_and_a_wild_is_kept_for_later():
    table = last("red happy", "happy joker, green happy, green sad", "green angry, red sad")
    stage = host(table, "no", "yes")
    assert "Tiger. Green happy? Or happy joker?" in stage.said
    assert stage.heard == ["tiger: happy joker green"]


@pytest.mark.slow
@pytest.mark.parametrize("game", RACE_GAMES)
def test_a_child_wins_a_fair_share_of_each_game_and_a_young_shouter_does_not(game):
    assert 0.15 <= share_of_wins(game, CHILD, "medium", 40, is_young=True) <= 0.35
    assert share_of_wins(game, SHOUTER, "medium", 12, is_young=True) < 0.15
