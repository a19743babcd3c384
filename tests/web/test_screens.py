"""Real cards, joining and a lost line, held still by typed play."""

import pytest

from tests.support.browser import PHONE, SMALL_PHONE, TELEVISION, inspect
from tests.support.hosted import Hosted, until

PLAYERS = {
    "en": "tiger,panda,koala,zebra,fox,crocodile,owl,hippo,mouse,dolphin",
    "he": "נמר,פנדה,קואלה,זברה,שועל,תנין,ינשוף,פיל,עכבר,Zoe",
}


def typed(game, language, players, *flags):
    names = ",".join(PLAYERS[language].split(",")[:players])
    words = ("play", game, "--text", "--seed=4", "--players", names, "--language", language)
    return Hosted(*words, *flags)


def play_some(hosted, moves):
    for _ in range(moves):
        asked = until(lambda: hosted.records[-1]["type"] == "listen" and hosted.of_type("listen"))
        options = asked[-1]["options"]
        is_race = len({option["player"] for option in options}) > 1
        hosted.type("" if is_race else f"{options[0]['player']}: {options[0]['words']}")
        until(lambda asked=asked: len(hosted.of_type("listen")) > len(asked))


def look(page, name, *sizes):
    page.wait_for_selector("[data-line=open][data-game]")
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        inspect(page, name)


@pytest.mark.parametrize("game", ["call-out", "last"])
def test_real_cards_are_called_from_the_page(game, browser):
    with typed(game, "en", 3, "--web", "--real-cards") as hosted:
        table = browser.open(hosted.web["url"])
        look(table, f"real-{game}", TELEVISION)
        table.locator("#actions button").first.click()
        until(lambda: hosted.of_type("heard"))


@pytest.mark.parametrize("language", PLAYERS)
def test_a_phone_joins_by_the_short_code_and_finds_its_seat_again(language, browser):
    with typed("last", language, 3, "--phones") as hosted:
        phone = browser.open(hosted.web["url"].rpartition("/")[0], SMALL_PHONE)
        inspect(phone, f"door-{language}")
        phone.fill("#code", hosted.web["code"])
        phone.press("#code", "Enter")
        look(phone, f"guest-{language}", SMALL_PHONE)
        phone.locator(".sit").first.tap()
        browser.open(hosted.web["url"]).click("#actions .yes")  # the hand is dealt already
        phone.wait_for_selector(".held")
        seat, hand = phone.url, phone.locator(".held").all_text_contents()
        until(lambda: seat == next(iter(hosted.web["seats"].values())))

        phone.goto(hosted.invitation)
        phone.wait_for_selector(".held")
        assert (phone.url, phone.locator(".held").all_text_contents()) == (seat, hand)

        phone.tap(".more")
        phone.tap(".release")
        phone.wait_for_selector("[data-line=seat_gone]")
        inspect(phone, f"seat-gone-{language}")
        assert phone.goto(seat).status == 403


def test_a_seat_can_be_picked_just_as_the_game_moves_on(browser):
    with typed("last", "en", 3, "--phones") as hosted:
        until(lambda: hosted.of_type("listen"))
        phone = browser.open(hosted.invitation, SMALL_PHONE)
        phone.wait_for_selector(".has-turn", state="attached")
        phone.wait_for_selector(".sit:not([aria-disabled])")
        phone.evaluate("""() => {
            const first = document.querySelector(".has-turn");
            const observer = new MutationObserver(() => {
                if (first.matches(".has-turn")) return;
                observer.disconnect();
                document.querySelector(".sit").click();
            });
            observer.observe(first, {attributes: true});
        }""")
        play_some(hosted, 1)
        phone.wait_for_selector("#actions [role=status] h2")


def test_a_phone_gives_a_wrong_seat_back_and_asks_the_table_for_its_own(browser):
    with typed("last", "en", 3, "--phones") as hosted:
        phone = browser.open(hosted.web["seats"]["tiger"], SMALL_PHONE)
        phone.tap(".more")
        phone.tap(".not-me")
        phone.locator(".sit", has_text="Panda").tap()
        look(phone, "asking-the-table", SMALL_PHONE)
        table = browser.open(hosted.web["url"])
        table.click("#actions .yes")
        phone.wait_for_selector(".held")
        assert phone.inner_text("#title") == "Panda"


def test_a_phone_that_loses_the_network_comes_back_to_a_game_that_went_on(browser):
    with typed("last", "en", 3, "--web") as hosted:
        player = until(lambda: hosted.of_type("listen"))[-1]["options"][0]["player"]
        phone = browser.open("about:blank", PHONE, origin=hosted.web["url"])
        lines = []
        phone.route_web_socket("**/socket/*", lambda line: lines.append(line.connect_to_server()))
        phone.goto(hosted.web["seats"][player])
        phone.wait_for_selector(".fits")
        cards = phone.locator(".held").count()
        lines[0].on_message(lambda message: None)  # the line is dead, and nobody has closed it
        play_some(hosted, 1)
        phone.wait_for_selector(f"[data-line=open] .held:nth-child({cards - 1}):last-child")


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_a_played_card_flies_unless_motion_is_unwanted(motion, flies, browser):
    with typed("last", "en", 3, "--web") as hosted:
        table = browser.open(hosted.web["url"], reduced_motion=motion)
        table.wait_for_selector(".fits")
        table.evaluate("""() => {
            window.flights = 0;
            new MutationObserver(() => flights++).observe(sky, {childList: true});
        }""")
        scores = table.locator(".score").all_inner_texts()
        play_some(hosted, 1)
        table.wait_for_selector("#heard .badge")
        # What was heard can be drawn before the card has left the hand.
        until(lambda: table.locator(".score").all_inner_texts() != scores)
        assert bool(table.evaluate("flights")) == flies
