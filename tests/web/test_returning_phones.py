"""A secret hand through a restart, and through a tap on the wrong name."""

import re

import pytest

from tests.support.commands import voicegm
from tests.support.hosted import Hosted, until
from tests.support.sockets import get, opened
from voicegm.storage.saves import read_save

DOMINO = ("domino", "--players=tiger,panda", "--seed=1")
A_CARD = re.compile(r"(red|orange|yellow|green|blue|purple) \w+", re.I)


def secret_of(address):
    return address.rpartition("/")[2]


def at(hosted, secret):
    return f"{hosted.web['url'].rpartition('/')[0]}/{secret}"


def started(hosted):
    until(lambda: hosted.of_type("listen"))
    return hosted.web


def say(hosted, *lines):
    for line in lines:
        waits = len(hosted.of_type("listen"))
        hosted.type(line)
        until(lambda waits=waits: len(hosted.of_type("listen")) > waits)


def own_hand(page):
    return page.until(lambda scene: scene["hand"])["hand"]


@pytest.fixture
def phones():
    """Each player's secret and hand. The game is killed before anyone has moved."""
    with Hosted("play", *DOMINO, "--text", "--phones") as hosted:
        seats = started(hosted)["seats"]
        with opened(seats["tiger"]) as tiger, opened(seats["panda"]) as panda:
            hands = {"tiger": own_hand(tiger), "panda": own_hand(panda)}
        hosted.process.kill()
    return {player: (secret_of(seats[player]), hands[player]) for player in seats}


@pytest.mark.parametrize(("flags", "lines"), [(["--resume"], []), ([], ["yes"])])
def test_after_a_restart_the_hands_wait_and_the_phones_find_their_seats(phones, flags, lines):
    with Hosted("play", *flags, "--text", "--phones") as hosted:
        started(hosted)
        say(hosted, *lines)
        assert "Secret hands wait for their phones: Tiger and Panda." in hosted.said
        before = hosted.said
        say(hosted, "", "my cards", "what fits")
        assert not A_CARD.search(hosted.said.removeprefix(before))
        with opened(hosted.web["url"]) as table:
            assert table.until(lambda scene: scene["game"])["hand"] is None
        for secret, hand in phones.values():
            with opened(at(hosted, secret)) as phone:
                assert own_hand(phone) == hand


def test_with_no_page_they_stay_secret_until_the_table_gives_a_phone_up(phones):
    def said_after(*lines):
        typed = "".join(f"{line}\n" for line in (*lines, "tiger's cards"))
        run = voicegm("play", "--resume", "--text", "--json", typed=typed)
        return run.of_type("say")[-3]["text"]

    assert said_after("tiger has no phone", "no") == "Tiger has 8 cards."
    assert A_CARD.search(said_after("tiger has no phone", "yes"))
    assert read_save().phones.keys() == {"panda"}


def test_a_new_game_awaits_no_phone(phones):
    voicegm("play", "--resume", "--text", typed="play last\nyes\n")
    assert [read_save(slot).phones.keys() for slot in (1, 2)] == [{"tiger", "panda"}, set()]


def test_a_player_who_leaves_and_comes_back_still_has_a_secret_hand(phones):
    with Hosted("play", "--resume", "--text", "--phones") as hosted:
        started(hosted)
        say(hosted, "tiger is leaving", "yes", "tiger is back")
        assert get(at(hosted, phones["tiger"][0])).status == 403
    assert read_save().phones.keys() == {"tiger", "panda"}


def test_a_dealt_hand_goes_to_a_phone_only_when_the_table_agrees_and_not_me_shows_it_to_nobody():
    with Hosted("play", *DOMINO, "--text", "--phones") as hosted:
        started(hosted)
        with opened(hosted.invitation) as guest:
            for asked, answer in enumerate(("no", "yes"), 1):
                guest.until(lambda scene: not scene["is_asking"])
                guest.send("sit", player="tiger")
                until(lambda n=asked: hosted.said.count("A phone wants Tiger's cards.") == n)
                guest.until(lambda scene: scene["is_asking"])
                assert not any(news.get("seat") for news in guest.news)
                say(hosted, answer)
            secret = until(lambda: [n["seat"] for n in guest.news if n.get("seat")])[0]["secret"]
        with opened(at(hosted, secret)) as phone, opened(hosted.web["url"]) as table:
            assert own_hand(phone)["player"] == "tiger"
            phone.send("notme")
            back = until(lambda: [news["seat"] for news in phone.news if news.get("seat")])
            assert back == [{"secret": secret_of(hosted.invitation)}]
            assert get(at(hosted, secret)).status == 403
            before = hosted.said
            say(hosted, "tiger's cards")
            assert "That phone wasn't Tiger's. Tiger has 8 cards." in hosted.said.removeprefix(
                before
            )
            assert "tiger" not in {s["hand"]["player"] for s in table.scenes if s["hand"]}
