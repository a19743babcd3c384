"""Every screen, in both languages and with the fewest and the most players: nothing is cut off."""

import pytest

from tests.support.browser import LAPTOP, SMALL_PHONE, TELEVISION, measure, violations
from tests.support.hosted import until
from tests.support.stepped import Stepped
from voicegm.frontends import board
from voicegm.frontends.records import record_of
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.catalogue import GAMES, is_race_game
from voicegm.table.family_records import ClosestRace, FamilyRecords, FastestCall, Wins
from voicegm.table.listening import Heard
from voicegm.table.verdict import Call

PLAYERS = {
    "en": [
        "tiger",
        "crocodile",
        "koala",
        "zebra",
        "fox",
        "panda",
        "owl",
        "hippo",
        "mouse",
        "dolphin",
    ],
    "he": ["נמר", "Zoe", "קואלה", "זברה", "שועל", "תנין", "ינשוף", "פיל", "עכבר", "פנדה"],
}
TABLES = [("en", 2), ("en", 10), ("he", 4), ("he", 10)]
WITH_AXE = {("en", 2), ("he", 10)}


class Viewers:
    """It gathers the faults of a whole evening, so that one run shows them all."""

    def __init__(self, browser, stepped, name, with_axe):
        self.table = browser.open(stepped.web["url"], TELEVISION)
        self.phone, self.faults = None, []
        self._browser, self._stepped, self._name, self._with_axe = browser, stepped, name, with_axe

    def give_phone(self, player):
        self.phone = self._browser.open(self._stepped.web["seats"][player], SMALL_PHONE)

    def look(self, screen, at, on_phone=None):
        self._look(self.table, f"{screen}-table", at, (SMALL_PHONE, LAPTOP, TELEVISION))
        if on_phone:
            self.look_at_phone(screen, on_phone)

    def look_at_phone(self, screen, at):
        self._look(self.phone, f"{screen}-phone", at, (SMALL_PHONE,))

    def _look(self, page, screen, at, sizes):
        page.wait_for_selector(at)
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            self.faults += measure(page, f"{self._name}-{screen}")
        self.faults += violations(page, f"{self._name}-{screen}") if self._with_axe else []


def word(stepped, key):
    return Vocabulary(stepped.pack).keyword(key)[0]


@pytest.mark.parametrize(("language", "players"), TABLES)
@pytest.mark.parametrize("game", GAMES)
def test_every_screen_of_a_game_fits(game, language, players, browser):
    names = PLAYERS[language][:players]
    with Stepped(names, game, language, rules=["max-rolls=6"]) as stepped:
        name = f"{game}-{language}-{players}"
        viewers = Viewers(browser, stepped, name, (language, players) in WITH_AXE)
        viewers.give_phone(names[0])
        viewers.look("how-to", ".steps", ".steps")
        assert viewers.phone.get_attribute("html", "dir") == {"en": "ltr", "he": "rtl"}[language]
        stepped.hear(word(stepped, "continue"))
        for _ in range({"call-out": players, "domino": 6, "last": 3}.get(game, 1)):
            stepped.play_on()
        while not is_race_game(game) and stepped.waits[-1].audience != names[0]:
            stepped.play_on()
        viewers.look("play", "[data-status=go], [data-status=listening]", ".buzzer, .fits")
        if game == "domino":
            viewers.phone.locator(".fits").first.tap()
            viewers.look_at_phone("chosen", ".way")
        if is_race_game(game):
            calls = dict(stepped.waits[-1].offered)
            first, second = ((n, calls[n].lower()) for n in names[:2])
            stepped.hold_verdict((*first, 1.0), (*second, 1.06))
            viewers.look("verdict", "#verdict p", "#verdict p")
            stepped.go_on()
        stepped.hear(word(stepped, "pause"))
        viewers.look("pause", "#actions .continue", "#actions .continue")
        stepped.hear(word(stepped, "continue"))
        stepped.play_out()
        viewers.look("ending", "#actions .again", "body:has(.podium) #actions .again")
        assert not viewers.faults, "\n".join(viewers.faults)


def test_a_wrong_touch_is_shown_beside_the_dice(browser):
    with Stepped(PLAYERS["en"][:2], "find-it") as stepped:
        viewers = Viewers(browser, stepped, "wrong-touch", with_axe=True)
        stepped.hear("continue")
        view = stepped.shown.view(None)
        wrong = next(lying for lying in view.spread if lying.card != view.cue.card)
        stepped.hold_verdict(("tiger", f"number {wrong.place}", 1.0))
        viewers.look("verdict", "#reason.wrong .compared")
        name = f"{wrong.card.colour} {wrong.card.face}".replace("_", " ").replace("-", " ")
        assert viewers.table.locator("#reason").get_by_label(name).count() == 1
        stepped.go_on()
        assert not viewers.faults, "\n".join(viewers.faults)


def test_a_wrong_claim_by_ear_shows_its_card_though_an_old_recording_names_none(
    browser, monkeypatch
):
    monkeypatch.setattr(board, "record_of", lambda event: record_of(event) | {"card": None})
    with Stepped(PLAYERS["en"][:2], "find-it") as stepped:
        table = browser.open(stepped.web["url"])
        stepped.hear("continue")
        stepped.hear("by ear")
        stepped.hear("tiger")
        read = stepped.shown.view(None).cue.card
        stepped.hold_verdict(("tiger", "mine", 1.0))
        table.wait_for_selector("#reason.wrong .compared")
        name = f"{read.colour} {read.face}".replace("_", " ").replace("-", " ")
        assert table.locator("#reason").get_by_label(name).count() == 1
        stepped.go_on()


def test_the_call_that_wins_can_be_disputed_with_one_tap(browser):
    with Stepped(PLAYERS["en"], "find-it", rules=["target=1"]) as stepped:
        viewers = Viewers(browser, stepped, "winning-call", with_axe=True)
        stepped.hear("continue")
        view = stepped.shown.view(None)
        place = next(lying.place for lying in view.spread if lying.card == view.cue.card)
        stepped.step(Heard(buzzes=(Call("tiger", f"number {place}", 1.0),)))
        viewers.look("verdict", "#verdict .row .dispute")
        viewers.table.locator("#verdict .dispute").last.click()
        until(lambda: stepped.happened("run_off"))
        viewers.look("run-off", "#verdict.open")
        assert not stepped.happened("game_over")
        assert not viewers.faults, "\n".join(viewers.faults)


@pytest.mark.parametrize(("language", "players"), TABLES)
def test_every_screen_of_the_lobby_fits(language, players, browser):
    names = PLAYERS[language][:players]
    with Stepped((), language=language) as stepped:
        wins = tuple(Wins(name, 12 - place) for place, name in enumerate(names))
        records = FamilyRecords(wins, FastestCall(names[0], 0.31), ClosestRace(*names[:2], 0.02))
        stepped.family_records = lambda: records
        name = f"lobby-{language}-{players}"
        viewers = Viewers(browser, stepped, name, (language, players) in WITH_AXE)
        table = viewers.table
        viewers.look("how-many", ".question")
        stepped.hear(str(players))
        for nickname in names[:-1]:
            stepped.hear(nickname)
        viewers.look("nickname", "#nickname")
        stepped.hear(names[-1])
        viewers.phone = browser.open(
            f"{stepped.site.url.rpartition('/')[0]}/{stepped.passes.guest}", SMALL_PHONE
        )
        viewers.look("games", ".games", ".sit")
        viewers.phone.locator(".sit").first.tap()
        viewers.look_at_phone("seated", "[data-role=seat] .seat")
        viewers.phone.tap(".more")
        viewers.look_at_phone("more", ".not-me")
        viewers.phone.tap(".close")
        for screen in ("settings", "records", "edit", "more"):
            table.locator(f".{screen}").first.click()
            viewers.look(screen, "dialog[open]")
            table.keyboard.press("Escape")
        table.locator(".game").last.click()
        table.click("#actions .no")
        table.wait_for_selector(".games .game")
        for picked, tile in enumerate((2, 0), start=1):
            table.locator(".game").nth(tile).click()
            until(lambda picked=picked: table.locator(".is-picked").count() == picked)
        viewers.look("tournament", ".is-picked")
        assert table.locator(".mark").all_inner_texts() == ["2", "1"]
        assert not viewers.faults, "\n".join(viewers.faults)
