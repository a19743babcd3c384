"""Whole games in Chromium, through a table's page and phones, in real time and with no sound."""

import time
from contextlib import suppress
from random import Random

import pytest
from playwright.sync_api import Error

from tests.support.browser import ANY_CHOICE, PHONE, SMALL_PHONE, inspect
from tests.support.commands import voicegm
from tests.support.hosted import LONGEST_GAME, NO_SOUND, Hosted, talk_fast, until
from voicegm.rules.catalogue import GAMES

PLAYERS = {"en": ("tiger", "<b>Tom</b>", "koala"), "he": ("נמר", "פנדה", "Zoe")}
RULES = ("--rule=max-rolls=4", "--rule=time=off")  # so that a slow machine misses no race
MOVES = f"#actions button.fits, {ANY_CHOICE}"
ENOUGH = "#actions .enough"
IN_A_RACE = "[data-status=go] :is(.buzzer, #commands .next), button.is-down"
RELOAD_AFTER = 2  # calls


def press_something(page, game, rng):
    buttons = page.query_selector_all(".way:visible") or page.query_selector_all(MOVES)
    buttons = buttons or page.query_selector_all(IN_A_RACE if game != "last" else ".call_last")
    press_one(buttons, page, rng)


def press_one(buttons, page, rng):
    """Whatever it would press may be gone a moment later, as it may be for a person."""
    if buttons:
        button = rng.choice(buttons)
        with suppress(Error):
            press = button.tap if page.viewport_size["width"] < 500 else button.click
            press(force=True, timeout=2000)


@pytest.mark.parametrize(("game", "language"), list(zip(GAMES, ["en", "he"] * 3, strict=False)))
def test_a_game_is_played_to_its_end_with_a_reload_and_replays_the_same(
    game, language, browser, tmp_path
):
    talk_fast()
    players, rng = PLAYERS[language], Random(1)
    flags = ("--players", ",".join(players), "--language", language, "--record", tmp_path / "r")
    with Hosted("play", game, "--phones", "--seed=3", *NO_SOUND, *RULES, *flags) as hosted:
        table = browser.open(hosted.web["url"])
        phones = []
        for seat, size in enumerate((PHONE, SMALL_PHONE)):
            phones.append(phone := browser.open(hosted.invitation, size))
            phone.locator(".sit", has_text=players[seat]).tap()
            phone.wait_for_selector("[data-role=seat]")
        is_reloaded, deadline = False, time.monotonic() + LONGEST_GAME
        while not hosted.of_type("game_over"):
            assert time.monotonic() < deadline, hosted.said[-500:]
            assert not hosted.is_over, hosted.said[-500:]
            if not is_reloaded and len(hosted.of_type("heard")) >= RELOAD_AFTER:
                for page in (table, *phones):
                    page.reload()
                    page.wait_for_selector(f"[data-game={game}][data-line=open]")
                for page in (table, phones[1]):
                    inspect(page, f"{game}-{language}")
                is_reloaded = True
            press_something(rng.choice((table, *phones)), game, rng)
            table.wait_for_timeout(150)
        until(lambda: hosted.is_over or press_one(table.query_selector_all(ENOUGH), table, rng))
        for page in (table, *phones):
            page.wait_for_selector("[data-line=evening_over] .podium")
            assert page.locator("b", has_text="Tom").count() == 0
        (ending,) = hosted.of_type("game_over")
        (winner, *_) = ending["winners"]
        assert winner.casefold() in table.inner_text(".podium").casefold()
        assert is_reloaded
        callers = {record["player"] for record in hosted.of_type("heard")}
        assert callers & {*players[:2]}
        assert hosted.process.wait() == 0
    replayed = voicegm("replay", tmp_path / "r", "--json")
    assert replayed.status == 0
    assert replayed.of_type("heard", "game_over") == hosted.of_type("heard", "game_over")
