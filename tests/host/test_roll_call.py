"""The warm-up, more takes from those who are hard to tell, and calls of one's own."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.games import last
from tests.support.scripted import ScriptedStage, call, whose, words
from tests.support.scripted_evening import ScriptedEvening, presets
from voicegm.host.setup.takes import plan_warm_up
from voicegm.language.nickname_checks import reserved_words, spelled_alike
from voicegm.language.pack import languages, load_language
from voicegm.language.text import normalise
from voicegm.rules.catalogue import GAMES
from voicegm.table.listening import Speech
from voicegm.table.party import Player

YES, NO = words("yes"), words("no")
TWO = ("tiger", "panda")
TEN = tuple("abcdefghij")
ALIKE = [TWO]


def roll_call(*script, game="thats-mine", players=TWO, **options):
    return ScriptedEvening(*script, **options).evening(presets(game, players))


def test_a_game_with_one_phrase_gets_two_takes_of_each_player():
    stage = roll_call()
    assert stage.takes == {"tiger": ["mine"] * 2, "panda": ["mine"] * 2}
    assert stage.stored == {*TWO}
    assert "Tiger, shout mine! Again! Panda, shout mine! Bigger! What voices!" in stage.said


@pytest.mark.parametrize("players", [4, 5, 10])
def test_in_call_out_each_shouts_three_other_nicknames_and_every_nickname_is_said(players):
    takes = roll_call(game="call-out", players=TEN[:players]).takes
    assert all(len({*own} - {player}) == len(own) == 3 for player, own in takes.items())
    assert {name for own in takes.values() for name in own} == {*TEN[:players]}


@given(st.integers(2, 10), st.sets(st.sampled_from(["mine", "i know", "last"])), st.booleans())
def test_any_match_is_covered_by_three_takes_each(count, shared, has_names):
    players = TEN[:count]
    phrases = [*sorted(shared), *(players if has_names else ())]
    plan = plan_warm_up(players, dict.fromkeys(players, ()), phrases)
    assert all(2 <= len(own) <= 3 for own in plan.values())
    assert {phrase for own in plan.values() for phrase in own} == {*phrases}
    assert len(plan) == (count if phrases else 0)


def test_the_only_speaker_says_every_nickname():
    assert sorted(plan_warm_up(TEN, {"a": []}, TEN)["a"]) == [*TEN]


@pytest.mark.parametrize(
    ("game", "asked"),
    [("last", ["last"]), ("find-it", ["mine", "i know"]), ("thats-mine", ["mine"])],
)
def test_a_known_voice_gives_one_word_as_a_greeting_and_one_take_of_each_new_phrase(game, asked):
    stage = roll_call(game=game, takes=dict.fromkeys(TWO, ("mine", "mine")))
    assert [phrase for player, phrase in stage.asked if player == "tiger"] == asked


def test_known_voices_share_the_nicknames_out():
    stage = roll_call(game="call-out", players=TEN[:4], takes=dict.fromkeys(TEN[:4], ("mine",)))
    assert stage.asked == [("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")]


def test_a_returning_player_who_sounds_different_is_learned_anew():
    stage = roll_call(takes=dict.fromkeys(TWO, ("mine",)), changed=["panda"])
    assert stage.takes == {"tiger": ["mine"], "panda": ["mine", "mine"]}
    assert "I'll learn your voice again" in stage.said


def test_a_bad_take_is_asked_for_again_with_the_reason():
    stage = roll_call(bad_takes=["quiet"])
    assert stage.takes["tiger"] == ["mine"] * 2
    assert "A bit louder, please. Say mine." in stage.said


def test_takes_that_differ_are_both_done_again_once():
    stage = roll_call(disagreements=9)
    assert Counter(stage.asked) == {("tiger", "mine"): 4, ("panda", "mine"): 4}
    assert stage.takes["tiger"] == ["mine"] * 2


@pytest.mark.parametrize(("answer", "ends_with"), [(YES, "Let's try Find It"), (NO, "Say mine.")])
def test_a_wish_that_may_have_been_a_shout_is_confirmed(answer, ends_with):
    stage = roll_call(answer, bad_takes=[Speech("never mind", sure=False)])
    assert "Did you say never mind?" in stage.said
    assert ("Let's play" in stage.said) == (answer is NO)
    assert ends_with in stage.said


def test_only_players_who_sound_alike_are_asked_for_more():
    stage = roll_call(players=(*TWO, "koala"), alike=[ALIKE])
    assert [len(stage.takes[player]) for player in (*TWO, "koala")] == [4, 4, 2]
    assert "word of your own" not in stage.said


def test_a_player_who_was_often_in_doubt_is_asked_for_more_before_the_next_game():
    doubts = [whose("mine", *TWO), words("panda")] * 3
    stage = roll_call(*doubts, words("start again"), YES, players=TWO, game="find-it")
    assert [len(stage.takes[player]) for player in TWO] == [2, 4]
    assert [player.doubts for player in stage.progress.party.seats] == [0, 0]


def test_voices_that_are_still_alike_are_each_offered_a_word_that_then_counts_as_the_call():
    stage = roll_call(YES, NO, call("tiger", "bingo"), alike=[ALIKE, ALIKE])
    assert "Tiger, want a word of your own? You'd shout bingo in place of mine." in stage.said
    assert "Panda, want a word of your own? You'd shout jackpot in place of mine." in stage.said
    assert "Remember, Tiger: shout bingo in place of mine." in stage.said
    race = stage.listenings[2]
    assert race.shouts == race.offered == (("tiger", "bingo"), ("panda", "mine"))
    assert stage.takes["tiger"][-2:] == ["bingo", "bingo"]
    assert stage.heard == ["tiger: mine"]


def test_find_it_needs_a_word_for_each_of_its_calls_and_call_out_has_none_to_offer():
    stage = roll_call(YES, NO, game="find-it", alike=[ALIKE, ALIKE])
    assert dict(stage.progress.party.seats[0].own_calls) == {"mine": "bingo", "i know": "eureka"}
    said = roll_call(game="call-out", alike=[ALIKE, ALIKE]).said
    assert "I may still mix up Tiger and Panda. If I'm not sure, I'll ask. Let's play" in said


def test_a_word_comes_back_with_its_takes_but_to_one_player_only_and_never_as_a_nickname():
    takes = dict.fromkeys((*TWO, "jackpot"), ("mine", "bingo", "jackpot"))
    stage = roll_call(takes=takes, players=takes)
    assert [p.own_calls for p in stage.progress.party.seats] == [(("mine", "bingo"),), (), ()]
    assert "Tiger, shout bingo!" in stage.said


@pytest.mark.parametrize(
    "script",
    [[words("red happy solo")], [words("red happy"), words("solo", shouts=[("tiger", "solo", 1)])]],
)
def test_a_word_of_ones_own_calls_last(script):
    game = last("red sad", "red happy, blue angry", "red angry, green sad")
    stage = ScriptedStage(*script).host(game, tiger={"own_calls": (("last", "solo"),)})
    assert stage.heard == ["tiger: red happy", "tiger: last"]


def test_a_voice_that_is_forgotten_in_a_game_is_deleted_at_once_and_not_used_after_that_game():
    forget = (words("forget tiger"), YES)
    stage = roll_call(*forget)
    assert (stage.stored, stage.takes["tiger"]) == ({"panda"}, ["mine"] * 2)
    assert Counter(roll_call(*forget, words("start again"), YES).asked)["tiger", "mine"] == 4


def test_a_word_goes_with_a_forgotten_voice():
    seats = (Player("tiger", own_calls=(("mine", "bingo"),)), Player("panda"))
    stage = ScriptedEvening(
        words("forget tiger"), YES, words("that's mine"), takes={"tiger": ["bingo"]}
    )
    stage.settings = replace(stage.settings, games_taught=GAMES)
    assert stage.evening(presets(None, seats)).progress.party.seats[0].own_calls == ()


@pytest.mark.parametrize("language", languages())
def test_the_spare_words_are_unlike_each_other_the_commands_and_the_offered_nicknames(language):
    pack = load_language(language)
    spare = [normalise(word) for listed in pack.shared["own_calls"].values() for word in listed]
    others = [*reserved_words(pack), *pack.entry("nicknames", "offered")]
    assert [w for at, w in enumerate(spare) if spelled_alike(w, [*spare[:at], *others])] == []
