"""Choosing games, tournaments and real cards, typed."""

import json
from collections import Counter, deque

import pytest

from tests.support.commands import Run, Typist, at_random, typed_game, voicegm
from tests.support.family import lobby
from tests.support.marks import quick_only
from voicegm.language.pack import load_language
from voicegm.rules.catalogue import GAMES
from voicegm.storage.saves import read_save
from voicegm.storage.settings import read_settings
from voicegm.table.house_rules import RULE_NAMES


def evening(*answers, flags=()):
    """Plays at random, and gives these answers to the questions between games."""
    answers, (player, _) = deque(answers), at_random(1)

    def choose(options):
        if options and options[0]["player"]:
            return player.choose(options)
        return answers.popleft() if answers else None

    typist = Typist(choose)
    words = ("play", "--text", "--json", "--players=tiger,panda", "--seed=1", *flags)
    return voicegm(*words, typed=typist)


def games(run):
    return [record["game"] for record in run.of_type("game_over")]


@pytest.mark.slow
def test_a_tournament_is_five_games_with_a_point_for_each_win():
    run = typed_game("tournament", at_random(1)[0])
    *endings, final = run.of_type("game_over")
    points = Counter(winner for ending in endings for winner in ending["winners"])
    assert games(run) == [*GAMES, "tournament"]
    assert len(run.of_type("standings")) == 5
    assert set(final["winners"]) == {
        name for name in points if points[name] == max(points.values())
    }
    assert final["cards"] is None


def test_a_table_picks_the_games_of_its_tournament():
    run = evening("a tournament", "no", "domino", "call out", "that's all", "that's all")
    assert games(run) == ["domino", "call-out", "tournament"]
    assert run.said.endswith("Thanks for playing!")


@pytest.mark.slow
def test_again_deals_anew_and_another_game_asks_which():
    run = evening("that's mine", "again", "another game", "domino", "surprise us", "enough")
    assert games(run)[:3] == ["thats-mine", "thats-mine", "domino"]
    assert len(games(run)) == 4
    assert run.of_type("turned")[:36] != run.of_type("turned")[36:72]


def test_before_last_with_real_cards_it_asks_once_about_the_jokers():
    first = evening("last", "no", "happy", "sad", "in love", flags=["--real-cards"])
    assert first.said.count("Do your face jokers act like mine?") == 1
    assert "like mine" not in evening("last", flags=["--real-cards"]).said
    later = typed_game("last", "red happy", "happy joker", flags=["--real-cards"])
    assert later.of_type("reversed")


def test_house_rules_are_read_as_people_type_them():
    rules = ["--rule", "Joker-Effects = Happy:Skip, in love:draw two", "--real-cards"]
    assert typed_game("last", "red happy", "happy joker", flags=rules).of_type("skipped")
    assert typed_game("find-it", flags=["--rule=target=3"]).of_type("target")[0]["cards"] == 3


def test_the_terminal_draws_the_domino_layout():
    typist, typed = at_random(1, most_lines=4)
    last_drawn = typed_game("domino", typist).of_type("layout")[-1]["rows"]
    words = ("play", "domino", "--text", "--players=tiger,panda,koala", "--seed=1")
    screen = voicegm(*words, typed="".join(f"{line}\n" for line in typed)).out
    for row in last_drawn:
        labels = [spot["label"] if spot else "." for spot in row]
        assert labels in [
            [cell.strip() for cell in line.split("|")[1:-1]] for line in screen.splitlines()
        ]


def test_players_join_and_leave_between_games():
    run = evening("new player", "Zoë", "tiger is leaving", "computer player", "easy", "domino")
    assert list(run.of_type("game_over")[0]["cards"]) == ["panda", "Zoë", "Robo"]


def test_house_rules_are_chosen_aloud_and_remembered_but_not_where_flags_settle_the_game():
    evening("house rules", "cards to win", "three")
    assert evening("find it").of_type("target")[0]["cards"] == 3
    assert typed_game("find-it").of_type("target")[0]["cards"] == 9


def test_every_house_rule_that_is_offered_aloud_is_one_that_the_flag_takes():
    for name, rule in load_language("en").shared["house_rules"].items():
        for value, words in rule.get("values", {}).items():
            evening("house rules", rule["words"], words)
            settings = read_settings()
            assert f"{name}={value}" in settings.house_rules or settings.real_cards == (
                value == "on"
            )
    assert {*RULE_NAMES} - {"answer-window"} <= load_language("en").shared["house_rules"].keys()


@pytest.mark.parametrize("game", quick_only(GAMES, "thats-mine"))
def test_a_practice_round_has_hints_and_counts_for_nothing(game):
    typist, _ = at_random(1)
    answers, play = iter(["practice", game]), typist.choose
    typist.choose = lambda options: play(options) if options[0]["player"] else next(answers, None)
    run = voicegm("play", "--text", "--json", "--seed=1", typed=_with_players(typist))
    records = run.records
    ends = records.index({"type": "say", "text": "That's all there is to it. Now for real!"})
    practice = Run(0, "\n".join(map(json.dumps, records[:ends])), "")
    assert "Hint:" in practice.said or "?" in practice.said.partition("Practice!")[2]
    assert not practice.of_type("heard", "wrong_name", "wrong_slap", "wrong_card", "wrong_answer")
    assert len(run.of_type("game_over")) == 1


def _with_players(typist):
    setting_up, choose = deque(["2", "tiger", "panda"]), typist.choose
    typist.choose = lambda options: setting_up.popleft() if setting_up else choose(options)
    return typist


def test_yes_at_the_next_start_carries_on_from_the_same_place():
    first = typed_game("call-out", "", "tiger: panda", "")
    again = voicegm("play", "--text", "--json", typed="yes\n")
    assert "Shall we carry on with Call Out, for Tiger, Panda and Koala?" in again.said
    assert again.of_type("dealt") == first.of_type("dealt")[-1:]


def test_a_resumed_game_leaves_the_evenings_house_rules_alone():
    typed_game("domino", "another game", "yes", "house rules", "cards to win", "three")
    for flags, lines in (((), ("yes",)), (("--resume",), ())):
        typed = "\n".join((*lines, "play find it", "yes", "quit", "yes", ""))
        run = voicegm("play", "--text", "--json", *flags, typed=typed)
        assert run.of_type("target")[0]["cards"] == 3
        voicegm("play", "find-it", "--resume", "--text", "--json", typed=at_random(1)[0])


def test_an_old_saves_change_of_rule_does_not_undo_a_later_one():
    typed_game("call-out", "house rules", "cards to win", "five")
    lobby("a,b", "house rules", "cards to win", "three")
    run = voicegm("play", "--resume", "--text", "--json", typed="play find it\nyes\n")
    assert run.of_type("target")[0]["cards"] == 3


def test_whoever_sat_out_a_resumed_game_is_still_at_the_table():
    lobby("tiger,panda", "call out", "another game", "yes")
    lobby("tiger,panda,Sam", "call out", "carry on", *[""] * 36, "domino")
    assert read_save().progress.party.players == ("tiger", "panda", "Sam")


def test_the_same_table_goes_on_in_hebrew():
    lines = ("new player", "Sam", "panda is leaving", "house rules", "cards to win", "three")
    run = lobby("tiger,panda", *lines, "speak hebrew", "תמצאו את זה")
    party = read_save().progress.party
    assert (party.players, party.language) == (("tiger", "Sam"), "he")
    assert run.of_type("target")[0]["cards"] == 3


def test_a_promise_that_came_after_the_one_to_speak_hebrew_is_kept():
    typed_game("call-out", "speak hebrew", "new player", *[""] * 36, "דנה", "עוד פעם")
    party = read_save().progress.party
    assert (party.players, party.language) == (("tiger", "panda", "koala", "דנה"), "he")
