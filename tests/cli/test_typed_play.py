import subprocess
import sys

import pytest

from tests.support.commands import at_random, typed_game, voicegm
from tests.support.marks import quick_only
from voicegm.rules.catalogue import GAMES


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "players", quick_only(["Tiger,panda", "a,b,c,d,e,f,g,h,i,j"], "Tiger,panda")
)
def test_every_offered_option_is_accepted_up_to_the_winner(game, players):
    typist, typed = at_random(1)
    run = typed_game(game, typist, players=players)
    assert (run.status, run.err) == (0, "")
    assert [f"{r['player']}: {r['words']}" for r in run.of_type("heard")] == list(
        filter(None, typed)
    )
    assert len(run.of_type("listen")) == len(typed)
    assert run.records[-1].keys() == {"type", "game", "winners", "cards"}
    assert (run.records[-1]["game"], list(run.records[-1]["cards"])) == (game, players.split(","))


@pytest.mark.parametrize("game", quick_only(GAMES, "call-out", "domino"))
def test_the_end_of_input_saves_and_resuming_gives_the_same_game(game):
    typist, typed = at_random(2)
    whole = typed_game(game, typist)
    first = typed_game(game, *typed[:5])
    rest = voicegm("play", "--resume", "--text", "--json", typed="\n".join(typed[5:]) + "\n")
    assert (first.status, rest.status) == (0, 0)
    assert first.said.endswith("Your game is saved. Bye for now!")
    kinds = ("heard", "game_over")
    assert first.of_type(*kinds) + rest.of_type(*kinds) == whole.of_type(*kinds)


def test_a_typed_game_replays(tmp_path):
    run = typed_game("call-out", at_random(3)[0], flags=["--record", tmp_path / "game"])
    assert voicegm("replay", tmp_path / "game", "--json").records == run.records


def test_the_terminal_shows_the_same_text_as_json():
    plain = voicegm("play", "call-out", "--text", "--players=tiger,panda,koala", "--seed=1")
    assert " ".join(plain.out.splitlines()) == typed_game("call-out").said


@pytest.mark.parametrize("line", ["TIGER: Panda!", "\ufeff tiger :panda\r", "Tiger: pnada"])
def test_lines_as_people_type_them(line):
    assert typed_game("call-out", line).of_type("heard") == [
        {"type": "heard", "player": "tiger", "words": "panda"}
    ]


def test_a_carriage_return_alone_ends_a_line():
    flags = ["play", "call-out", "--text", "--json", "--players=tiger,panda"]
    typed = b"score\rtiger: panda\r"
    output = subprocess.check_output([sys.executable, "-m", "voicegm", *flags], input=typed)
    assert b'{"type": "heard", "player": "tiger", "words": "panda"}' in output


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("tiger: banana", "didn't catch that"),
        ("nobody: panda", "Start the line with a nickname"),
        ("tiger: " + "panda " * 10_000, "too long"),
    ],
    ids=["words", "nickname", "length"],
)
def test_a_line_that_is_not_understood_costs_nothing(line, answer):
    run = typed_game("call-out", line)
    assert answer in run.said
    assert (len(run.of_type("listen")), len(run.of_type("dealt")), run.of_type("heard")) == (
        2,
        1,
        [],
    )


@pytest.mark.parametrize("name", ["../x", "[red]", "{0}", "<break/>", "[[h@loU]]", "נמר", "McFly"])
def test_a_nickname_stays_text(name):
    run = typed_game("call-out", f"{name}: {name}", players=f"{name},panda")
    assert run.of_type("heard") == [{"type": "heard", "player": name, "words": name}]
    assert f"No match, {name}" in run.said


def test_a_nickname_cannot_turn_the_terminal_round():
    name = "a\u202eb"
    run = voicegm("play", "call-out", "--text", f"--players={name},panda", typed="ab: panda\n")
    assert "    ab: panda" in run.out
    assert "\u202e" not in run.out + run.err


@pytest.mark.parametrize(("typed", "player"), [("annas cards", "anna"), ("anns cards", "ann")])
def test_a_name_without_its_apostrophe_is_still_that_name(typed, player):
    assert typed_game("last", typed, players="ann,anna").of_type("hand")[0]["player"] == player


def test_with_no_players_given_it_asks_for_them():
    run = voicegm("play", "call-out", "--text", "--json", typed="2\nZoë\nzoe\n\nyes\n")
    assert [record["player"] for record in run.of_type("joined")] == ["Zoë", "Tiger"]
    assert "We have a Zoë already" in run.said
    assert run.of_type("dealt")
