"""A race game and a hand game in Firefox and in WebKit. Panda's WebSocket fails in each."""

import time
from random import Random

import pytest

from tests.support.browser import ANY_CHOICE, LAPTOP, PHONE
from tests.support.hosted import LONGEST_GAME, NO_SOUND, Hosted, talk_fast, until
from tests.support.sockets import refusing_sockets
from tests.support.webdriver import Window, firefox, webkit

pytestmark = pytest.mark.browser

PLAYERS = ("tiger", "panda")
RULES = ("--rule=max-rolls=3", "--rule=time=off")  # so that a slow machine misses no race
# The first of these that matches a button is the one to press.
MOVES = (".way", "button.fits", ANY_CHOICE)
# The middle of each of those buttons that a finger could press.
TARGETS = """(selectors) => selectors.map((selector) => [...document.querySelectorAll(selector)])
    .find((buttons) => buttons.length)?.flatMap((button) => {
        button.scrollIntoView({block: "nearest", behavior: "instant"});
        const {x, y, width, height} = button.getBoundingClientRect();
        const middle = [x + width / 2, y + height / 2];
        const isReady = button.getAttribute("aria-disabled") !== "true";
        return isReady && button.contains(document.elementFromPoint(...middle)) ? [middle] : [];
    })"""
SOUGHT = (
    """() => document.querySelector("[data-status=go] .wanted .whole [aria-label]")?.ariaLabel"""
)
WATCH_FOR_FAULTS = """() => {
    window.faults = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(kind, (e) => faults.push(`${kind}: ${e.message ?? e.reason}`));
}"""
HAS_POLLED = (
    """() => performance.getEntriesByType("resource").some((r) => r.name.includes("/line/"))"""
)
SIDEWAYS = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(params=[firefox, webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as started:
        yield started


def press(window, selectors, rng):
    """Whatever it would press may be gone a moment later, as it may be for a person."""
    if targets := window.run(TARGETS, selectors):
        window.click(*rng.choice(targets))


def sit_down(phone, rng):
    until(lambda: phone.has("[data-role=seat]") or press(phone, [".sit:first-of-type"], rng))


def search(hosted, phones, rng):
    """They take turns, so that each one's taps must get through."""
    phone = phones[len(hosted.of_type("heard")) % len(phones)]
    if card := phone.run(SOUGHT):
        press(phone, [f'button.lying[aria-label$=": {card}"]'], rng)


def lay_cards(hosted, phones, rng):
    for phone in phones:
        press(phone, MOVES, rng)


@pytest.mark.parametrize(("game", "play"), [("find-it", search), ("domino", lay_cards)])
def test_a_game_is_played_to_its_end_on_a_socket_and_on_requests(game, play, driver):
    talk_fast()
    flags, rng = ("--players", ",".join(PLAYERS), "--seed=3", *NO_SOUND, *RULES), Random(1)
    with Hosted("play", game, "--phones", *flags, program=refusing_sockets("panda")) as hosted:
        table = Window(driver, hosted.web["url"], LAPTOP)
        tiger = Window(driver, hosted.invitation, PHONE)
        sit_down(tiger, rng)
        panda = Window(driver, hosted.web["seats"]["panda"], PHONE)
        for window in (table, tiger, panda):
            until(lambda window=window: window.has("[data-line=open]"))
            window.run(WATCH_FOR_FAULTS)
        assert panda.run(HAS_POLLED)
        assert not (table.run(HAS_POLLED) and tiger.run(HAS_POLLED)), "no WebSocket works"

        deadline = time.monotonic() + LONGEST_GAME
        while not hosted.of_type("game_over"):
            assert time.monotonic() < deadline, hosted.said[-500:]
            assert not hosted.is_over, hosted.said[-500:]
            press(table, ["#actions .continue"], rng)
            play(hosted, (tiger, panda), rng)
            time.sleep(0.15)
        until(lambda: hosted.is_over or press(table, ["#actions .enough"], rng))

        assert hosted.process.wait() == 0
        assert {record["player"] for record in hosted.of_type("heard")} >= {*PLAYERS}
        (ending,) = hosted.of_type("game_over")
        (winner,) = ending["winners"]  # with no card won, both would win
        for window in (table, tiger, panda):
            until(lambda window=window: window.has("[data-line=evening_over] .podium"))
            assert winner in window.text(".podium").casefold()
            assert window.run(SIDEWAYS) <= 0
            assert window.run("() => faults") == []
