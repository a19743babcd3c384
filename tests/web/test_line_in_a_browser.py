"""In Chromium: what a page does when its line fails, is refused, or the game is started again."""

import socket
from contextlib import ExitStack

import pytest

from tests.support.browser import PHONE
from tests.support.hosted import Hosted, until
from tests.support.sockets import opened, refusing_sockets
from voicegm.frontends.web import limits

DOMINO = ("play", "domino", "--players=tiger,panda", "--seed=1", "--text", "--phones")
SEATED = "[data-line=open][data-role=seat]"
HAND = """() => [...document.querySelectorAll("#actions .held")].map(
    (card) => card.ariaLabel ?? card.querySelector("[aria-label]").ariaLabel)"""
COUNT_LOCKS = """
    window.locks = [];
    navigator.wakeLock.request = async () => {
        const lock = {released: false, release: async () => { lock.released = true; }};
        locks.push(lock);
        return lock;
    };"""
HELD = "() => window.locks?.map((lock) => !lock.released)"


def seats(hosted):
    until(lambda: hosted.of_type("listen"))
    return hosted.web["seats"]


def hand_on(phone):
    phone.wait_for_selector(f"{SEATED} #actions .held")
    return phone.evaluate(HAND)


def test_phones_find_their_seats_again_when_the_saved_game_is_started_on_the_same_port(browser):
    with socket.create_server(("127.0.0.1", 0)) as free:
        program = refusing_sockets("panda", port=free.getsockname()[1])
    with Hosted(*DOMINO, program=program) as hosted:
        phones = [browser.open(address, PHONE) for address in seats(hosted).values()]
        hands = [hand_on(phone) for phone in phones]
    assert hands[0] != hands[1]
    for phone in phones:
        phone.wait_for_selector("[data-line=evening_over]")
    with Hosted("play", "--resume", "--text", "--phones", program=program):
        assert [hand_on(phone) for phone in phones] == hands


def test_a_socket_that_never_answers_gives_way_to_requests(browser):
    with Hosted(*DOMINO) as hosted:
        phone = browser.open(seats(hosted)["tiger"], PHONE)
        hand = hand_on(phone)
        phone.add_init_script("window.WebSocket = class { close() {} };")
        phone.reload()
        assert hand_on(phone) == hand


def test_a_page_on_requests_gives_its_place_up_when_it_is_reloaded(browser):
    with Hosted(*DOMINO, program=refusing_sockets("tiger")) as hosted:
        phone, statuses = browser.open(seats(hosted)["tiger"], PHONE), set()
        phone.on("response", lambda response: statuses.add(response.status))
        for _ in range(limits.MOST_PAGES["seat"] + 1):
            phone.wait_for_selector(SEATED)
            phone.reload()
        phone.wait_for_selector(SEATED)
    assert 429 not in statuses


def test_a_refused_tab_says_what_to_do_and_carries_on_when_that_is_done(browser):
    with Hosted(*DOMINO) as hosted, ExitStack() as tabs:
        address = seats(hosted)["tiger"]
        for _ in range(limits.MOST_PAGES["seat"]):
            tabs.enter_context(opened(address))
        phone = browser.open(address, PHONE)
        phone.wait_for_selector("[data-line=too_many_pages]", state="attached")
        assert "Close one" in phone.inner_text("#notice")
        tabs.close()
        assert hand_on(phone)


@pytest.mark.parametrize("event", ["visibilitychange", "pointerup"])
def test_the_screen_is_kept_awake_until_the_evening_is_over(browser, event):
    with Hosted(*DOMINO) as hosted:
        table = browser.open(hosted.web["url"])
        table.add_init_script(COUNT_LOCKS)
        table.reload()
        until(lambda: table.evaluate(HELD) == [True])
        table.evaluate("() => locks[0].release()")  # as a browser does when the page is hidden
        for _ in range(2):
            table.evaluate("(event) => document.dispatchEvent(new Event(event))", event)
        until(lambda: table.evaluate(HELD) == [False, True])
    until(lambda: table.evaluate(HELD) == [False, False])
