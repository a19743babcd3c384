"""Choosing games, tournaments and real cards, typed."""

from collections import Counter, deque

from tests.support.commands import Typist, at_random, typed_game, voicegm
from voicegm.rules.catalogue import GAMES


def evening(*answers, flags=()):
    """Plays at random, and gives these answers to the questions between games."""
    answers, (player, _) = deque(answers), at_random(1)

    def choose(options):
        if options[0]["player"]:
            return player.choose(options)
        return answers.popleft() if answers else None

    words = ("play", "--text", "--json", "--players=tiger,panda", "--seed=1", *flags)
    return voicegm(*words, typed=Typist(choose))


def games(run):
    return [record["game"] for record in run.of_type("game_over")]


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


def test_again_deals_anew_and_another_game_asks_which():
    run = evening("that's mine", "again", "another game", "domino", "surprise us", "enough")
    assert games(run)[:3] == ["thats-mine", "thats-mine", "domino"]
    assert len(games(run)) == 4
    assert run.of_type("turned")[:36] != run.of_type("turned")[36:72]


def test_before_last_with_real_cards_it_asks_once_about_the_jokers():
    first = evening("last", "no", "happy", "sad", "in love", flags=["--real-cards"])
    assert first.said.count("Do your face jokers act like mine?") == 1
    assert "jokers" not in evening("last", flags=["--real-cards"]).said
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
