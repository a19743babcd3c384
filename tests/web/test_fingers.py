"""Quick fingers and mixed scripts, in Chromium."""

from tests.support.browser import PHONE
from tests.support.hosted import until
from tests.support.stepped import Stepped
from voicegm.language.line import Line, Part
from voicegm.table.stage_events import CallHeard

# Clicks whatever comes up at that selector, in the very frame in which it is drawn.
AT_ONCE = """(selector) => new Promise((done) => {
    const look = () => {
        const button = document.querySelector(selector);
        button ? done(button.click()) : requestAnimationFrame(look);
    };
    look();
})"""
EDGES = "(names) => names.map((name) => name.getBoundingClientRect().left)"


def calls(stepped):
    return [event.words for event in stepped.events if isinstance(event, CallHeard)]


def test_a_button_that_has_just_come_ignores_a_press(browser):
    with Stepped(("tiger", "panda"), "last") as stepped:
        table = browser.open(stepped.web["url"])
        table.evaluate(f"void ({AT_ONCE})('.fits').then(() => window.wasClicked = true)")
        table.click("#actions .continue")
        table.wait_for_function("() => window.wasClicked")
        table.click("#commands .pause")
        table.click("#actions .continue")
        assert calls(stepped) == []
        table.locator(".fits").first.click()
        until(lambda: calls(stepped) or table.query_selector("dialog[open] .way"))


def test_a_domino_card_is_laid_at_the_side_that_is_tapped(browser):
    with Stepped(("tiger", "crocodile"), "domino", seed=9) as stepped:
        phone = browser.open(stepped.web["seats"]["tiger"], PHONE)
        phone.wait_for_selector(".steps")
        stepped.hear("continue")
        phone.locator(".fits").first.tap()
        assert phone.locator(".layout .way").count() == 2
        phone.locator(".layout .way").first.tap()
        assert until(lambda: calls(stepped)) == ["red in love left"]


def test_a_found_card_goes_to_its_winner(browser):
    with Stepped(("tiger", "panda"), "find-it") as stepped:
        phone = browser.open(stepped.web["seats"]["tiger"], PHONE, reduced_motion="no-preference")
        stepped.hear("continue")
        sought = phone.get_attribute("[data-status=go] .whole .card", "aria-label")
        phone.evaluate("""() => new MutationObserver(() => {
            window.hasFlown ||= Boolean(document.querySelector(".flying.won"));
        }).observe(document.getElementById("sky"), {childList: true})""")
        phone.tap(f"button.lying[aria-label$='{sought}']")
        phone.wait_for_function("() => window.hasFlown")
        assert phone.locator(".place:empty").count() == 1


def test_names_in_another_script_keep_their_order(browser):
    with Stepped(("דן", "רון", "Sam"), "last") as stepped:
        table = browser.open(stepped.web["url"])
        table.wait_for_selector(".steps")
        stepped.say(Line((Part("דן, רון and Sam win."),)))
        table.wait_for_selector("#captions p:last-child bdi")
        edges = table.locator("#captions p:last-child bdi").evaluate_all(EDGES)
        assert len(edges) == 3
        assert edges == sorted(edges)
