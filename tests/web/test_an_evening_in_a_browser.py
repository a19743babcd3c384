"""A whole evening on the table's page, with no sound card and no terminal."""

import pytest

from tests.support.browser import LAPTOP, SMALL_PHONE, TELEVISION, inspect
from tests.support.hosted import NO_SOUND, Hosted, talk_fast, until
from voicegm.language.pack import load_language
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.storage.family_records import read_records
from voicegm.storage.saves import read_save

PLAYERS = {"en": ("Maya", "<b>Tom</b>"), "he": ("מאיה", "תום")}
TWO_TAPS = """([first, second]) => {
    const [early, late] = [0, 1].map(() => new PointerEvent("pointerdown"));
    Object.defineProperty(early, "timeStamp", {value: late.timeStamp - 40});
    document.querySelector(second).dispatchEvent(late);
    document.querySelector(first).dispatchEvent(early);
}"""


class Table:
    def __init__(self, browser, hosted, language):
        self.page = browser.open(hosted.web["url"], TELEVISION)
        self.pack = load_language(language)
        self._language = language

    def phrase(self, key, **fields):
        return Vocabulary(self.pack, PLAYERS[self._language]).keyword(key, **fields)[0]

    def answer(self, words):
        button = self.page.wait_for_selector(f'#actions [data-button="choice//{words}"]')
        button.click()
        button.wait_for_element_state("hidden")

    def command(self, words):
        self.page.wait_for_selector("#commands .pause")
        self.page.click(".more")
        button = self.page.locator(f'[data-button="choice//{words}"]')
        if not self.page.locator("#dialog").locator(button).is_visible():
            self.page.locator("details", has=button).locator("summary").click()
        self.page.locator("#dialog").locator(button).click()

    def look(self, name, at):
        self.page.wait_for_selector(at)
        for width, height in (SMALL_PHONE, LAPTOP, TELEVISION):
            self.page.set_viewport_size({"width": width, "height": height})
            inspect(self.page, f"{name}-{self._language}")


@pytest.mark.parametrize("language", PLAYERS)
def test_players_house_rules_pause_dispute_undo_resuming_and_records(language, browser):
    talk_fast()
    flags = ("play", "--phones", "--seed=3", "--language", language, *NO_SOUND)
    maya, tom = PLAYERS[language]
    with Hosted(*flags, "--rule=time=off", "--rule=target=1") as hosted:
        table = Table(browser, hosted, language)
        page, pack, phrase = table.page, table.pack, table.phrase
        table.look("how-many", "#actions .choice")
        page.keyboard.press("2")
        table.look("nickname", "#nickname")
        for seated, name in enumerate((maya, tom), start=1):
            page.fill("#nickname", name)
            page.keyboard.press("Enter")
            page.wait_for_selector(f".seat:nth-child({seated})")
        table.look("lobby", "#actions .game")
        assert list(hosted.web["seats"]) == [maya, tom]
        assert page.locator(".name").all_inner_texts() == [maya, tom]

        rule = pack.entry("house_rules", "sit-out")
        table.answer(phrase("house_rules"))
        table.answer(normalise(rule["words"]))
        table.answer(normalise(rule["values"]["off"]))
        table.answer(Vocabulary(pack, game="thats-mine").keyword("game")[0])

        page.wait_for_selector("[data-status=go]")
        assert read_save().progress.match.setup.house.sit_out is False
        page.click("#commands .pause")
        table.look("paused", "[data-status=paused] #actions .continue")
        table.answer(phrase("continue"))

        page.wait_for_selector("[data-status=go]")
        # The early tap is dated back, and would not count if that put it before the race's start.
        page.wait_for_timeout(200)
        page.evaluate(TWO_TAPS, [".seat:nth-child(2) .buzzer", ".seat:nth-child(1) .buzzer"])
        page.wait_for_selector("#photo li")
        assert page.locator("#photo bdi").all_inner_texts() == [tom, maya]
        assert "0.04" in page.inner_text("#photo li b")
        inspect(page, f"photo-finish-{language}")
        assert [call["player"] for call in hosted.of_type("heard")] == [tom]

        table.command(phrase("dispute", player=(normalise(maya),)))
        page.wait_for_selector("[data-status=wait]")
        page.wait_for_selector("[data-status=go]")
        page.keyboard.press("q")
        until(lambda: hosted.of_type("heard")[-1]["player"] == maya)

        page.click("#commands .undo")
        table.look("question", "#actions .yes")
        page.keyboard.press("y")
        until(lambda: hosted.of_type("undone"))
        page.wait_for_selector("[data-status=go]")
        page.click(".more")
        table.look("menu", "#dialog[open]")
        page.keyboard.press("Escape")
        table.command(phrase("quit"))
        table.answer(phrase("yes"))
        page.wait_for_selector("[data-line=evening_over]")
        assert hosted.process.wait() == 0

    with Hosted(*flags, "--rule=target=1") as hosted:
        table = Table(browser, hosted, language)
        page = table.page
        table.answer(phrase("yes"))
        page.wait_for_selector("[data-game=thats-mine][data-status=go]")
        table.command(phrase("another_game"))
        table.answer(phrase("yes"))
        table.answer(Vocabulary(pack, game="find-it").keyword("game")[0])
        while not page.query_selector(".podium"):
            page.wait_for_selector("[data-status=go], .podium")
            if sought_is_read(hosted):
                page.click(".seat:nth-child(1) .mine")
                page.wait_for_selector(".podium")
            elif closer := page.query_selector("#commands .next"):
                closer.click()
            page.wait_for_timeout(100)
        table.look("winner", "#actions .no")
        table.answer(phrase("no"))  # to head starts
        page.wait_for_selector("#actions .again")
        said = len(hosted.said)
        table.command(phrase("champion"))
        until(lambda: maya in hosted.said[said:])
        assert read_records().wins_of(maya) == 1
        table.answer(phrase("enough"))
        assert hosted.process.wait() == 0


def sought_is_read(hosted):
    sought, *read = hosted.of_type("sought")[-1:] + hosted.of_type("read")[-1:]
    return hosted.records[-1]["type"] == "listen" and [sought["card"]] == [r["card"] for r in read]


def test_the_demo_is_shown_at_the_pace_of_its_sound_and_has_no_buttons(browser):
    with Hosted("demo", "--web") as hosted:
        page = browser.open(hosted.web["url"], TELEVISION)
        page.wait_for_selector(".face-up.is-new .card")
        assert len(hosted.of_type("dealt")) < 5
        page.wait_for_selector("#heard .badge")
        inspect(page, "demo")
        assert page.locator("button").count() == 0
        assert hosted.web["seats"] == {}
