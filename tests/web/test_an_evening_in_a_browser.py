"""A whole evening on the table's page, with no sound card and no terminal."""

import pytest

from tests.support.browser import LAPTOP, inspect
from tests.support.hosted import NO_SOUND, Hosted, talk_fast, until
from voicegm.language.pack import load_language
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

# None until both of the card's words have been said.
PLACE_OF_THE_ROLLED_CARD = """() => {
    const card = document.querySelector("[data-status=go] .whole .card")?.ariaLabel;
    return document.querySelector(`.lying[aria-label$=": ${card}"]`)?.innerText;
}"""


class Table:
    def __init__(self, browser, hosted, language):
        self.page = browser.open(hosted.web["url"], LAPTOP)
        self.pack = load_language(language)
        self._language = language

    def phrase(self, key, **fields):
        return Vocabulary(self.pack, PLAYERS[self._language]).keyword(key, **fields)[0]

    def answer(self, words):
        self.page.click(f'#actions [data-button="choice//{words}"]')

    def key(self, key):
        self.page.wait_for_selector("[aria-disabled]", state="detached")
        self.page.keyboard.press(key)

    def command(self, kind):
        self.page.click(".more")
        self.page.click(f"#dialog .{kind}")

    def look(self, name, at):
        self.page.wait_for_selector(at)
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
        table.key("2")
        table.look("nickname", "#nickname")
        for seated, name in enumerate((maya, tom), start=1):
            page.fill("#nickname", name)
            page.keyboard.press("Enter")
            page.wait_for_selector(f".seat:nth-child({seated})")
        table.look("lobby", "#actions .game")
        assert list(hosted.web["seats"]) == [maya, tom]
        assert page.locator(".name").all_inner_texts() == [maya, tom]

        rule = pack.entry("house_rules", "sit-out")
        page.click("#actions .settings")
        page.select_option("[data-key=sit-out]", label=pack.written(rule["values"]["off"]))
        page.wait_for_selector("[data-key=sit-out] option:disabled", state="detached")
        page.keyboard.press("Escape")
        table.answer(Vocabulary(pack, game="thats-mine").keyword("game")[0])
        table.look("how-to", ".steps")
        table.answer(phrase("continue"))

        page.wait_for_selector("[data-status=go]")
        assert read_save().progress.match.setup.house.sit_out is False
        page.click("#commands .pause")
        table.look("paused", "[data-status=paused] #actions .continue")
        table.answer(phrase("continue"))

        page.wait_for_selector("[data-status=go]")
        # The early tap is dated back, and would not count if that put it before the race's start.
        page.wait_for_selector("[aria-disabled]", state="detached")
        page.wait_for_timeout(500)
        page.evaluate(TWO_TAPS, [".seat:nth-child(2) .buzzer", ".seat:nth-child(1) .buzzer"])
        page.wait_for_selector("#photo li", state="attached")
        assert page.locator("#photo bdi").all_text_contents() == [tom, maya]
        assert "0.04" in page.text_content("#photo li b")
        assert [call["player"] for call in hosted.of_type("heard")] == [tom]

        page.click("#verdict .dispute")
        page.wait_for_selector("[data-status=wait]")
        page.wait_for_selector("[data-status=go]")
        table.key("q")
        until(lambda: hosted.of_type("heard")[-1]["player"] == maya)

        page.click("#verdict .undo")
        table.look("question", "#actions .yes")
        table.key("y")
        until(lambda: hosted.of_type("undone"))
        page.wait_for_selector("[data-status=go]")
        page.click(".more")
        table.look("menu", "[data-status=paused] #dialog[open]")
        page.click("#dialog .quit")
        table.answer(phrase("yes"))
        page.wait_for_selector("[data-line=evening_over]")
        assert hosted.process.wait() == 0

    with Hosted(*flags, "--rule=time=off", "--rule=target=1") as hosted:
        table = Table(browser, hosted, language)
        page = table.page
        table.answer(phrase("yes"))
        page.wait_for_selector("[data-game=thats-mine][data-status=go]")
        table.command("another_game")
        table.answer(phrase("yes"))
        table.answer(Vocabulary(pack, game="find-it").keyword("game")[0])
        table.answer(phrase("continue"))
        place = page.wait_for_function(PLACE_OF_THE_ROLLED_CARD).json_value()
        page.click(".seat:nth-child(1) .mine")
        page.click(f"[data-place='{place}'] button.is-down")
        table.look("winner", "#actions .no")
        table.answer(phrase("no"))  # to head starts
        page.wait_for_selector("#actions .again")
        page.click("#actions .records")
        assert page.inner_text(".champion bdi") == maya
        page.keyboard.press("Escape")
        assert read_records().wins_of(maya) == 1
        table.answer(phrase("enough"))
        table.answer(phrase("yes"))
        assert hosted.process.wait() == 0


def test_the_demo_is_shown_at_the_pace_of_its_sound_and_has_no_buttons(browser):
    with Hosted("demo", "--web") as hosted:
        page = browser.open(hosted.web["url"], LAPTOP)
        page.wait_for_selector("#photo .lane")
        inspect(page, "demo-start")
        page.wait_for_selector(".face-up.is-new .card")
        assert len(hosted.of_type("dealt")) < 5
        page.wait_for_selector("#reason .card")
        inspect(page, "demo")
        assert page.locator("button").count() == 0
        assert hosted.web["seats"] == {}
