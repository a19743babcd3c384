"""Chromium, and the checks that every screen must pass."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.support.hosted import PATIENCE

TELEVISION, LAPTOP, PHONE, SMALL_PHONE = (1920, 1080), (1280, 720), (390, 700), (320, 553)
# Once a game has ended, the same place holds "Play again", which is no move.
ANY_CHOICE = "body:not(:has(.podium)) #actions .choice:not(.how_to_play)"
_STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
_OUT_OF_BOUNDS = Path(__file__).with_name("out_of_bounds.js").read_text("utf-8")


class Browser:
    def __init__(self, chromium):
        self._chromium = chromium
        self.faults = []

    def open(self, address, size=LAPTOP, origin=None, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"has_touch": size[0] < 500, "reduced_motion": "reduce"} | options
        page = self._chromium.new_context(viewport=viewport, **options).new_page()
        origin = "/".join((origin or address).split("/")[:3])
        page.on("pageerror", lambda fault: self.faults.append(str(fault)))
        page.on("console", lambda line: "Policy" in line.text and self.faults.append(line.text))
        page.on("request", lambda ask: ask.url.startswith(origin) or self.faults.append(ask.url))
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(address)
        return page


@contextmanager
def chromium():
    program = os.environ.get("VOICEGM_CHROMIUM") or shutil.which("chromium")
    assert program, "install Chromium, or name yours in VOICEGM_CHROMIUM"
    with sync_playwright() as playwright:
        browser = Browser(playwright.chromium.launch(executable_path=program, args=_FLAGS))
        yield browser
        assert browser.faults == []


def photograph(page, name):
    """`VOICEGM_SCREENSHOTS` names a folder in which to keep a picture of each screen."""
    if folder := os.environ.get("VOICEGM_SCREENSHOTS"):
        file = Path(folder) / f"{name}-{page.viewport_size['width']}.png"
        page.screenshot(path=file, full_page=True)


def measure(page, name):
    faults = page.evaluate(_OUT_OF_BOUNDS)
    photograph(page, name)
    return [f"{name} at {page.viewport_size['width']}: {fault}" for fault in faults]


def violations(page, name):
    found = Axe().run(page, options={"runOnly": _STANDARDS, "resultTypes": ["violations"]})
    return [
        f"{name}: {rule['id']}: {[node['html'][:200] for node in rule['nodes']]}"
        for rule in found.response["violations"]
    ]


def inspect(page, name):
    faults = measure(page, name) + violations(page, name)
    assert not faults, "\n".join(faults)
