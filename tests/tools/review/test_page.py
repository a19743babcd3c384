import json
import os
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.support.hosted import Hosted, until
from tests.support.reviews import as_ruled, calls_in, labels_in, rework


@pytest.fixture
def served(old):
    rework(old, next(iter(calls_in(old))), confidence=0.5)
    with Hosted("review", old, "--web", env=os.environ | {"BROWSER": "true"}) as hosted:
        hosted.url = until(lambda: hosted.of_type("web"))[0]["url"]
        yield hosted


def ask(served, path, body=None, **headers):
    address = urlsplit(served.url)
    connection = HTTPConnection(address.netloc)
    path = path if path.startswith("/") else address.path + path
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    status = connection.getresponse().status
    connection.close()
    return status


def test_it_answers_only_its_own_page_and_only_sound_labels(served, old):
    nobody = {"verdict": "none"}
    assert urlsplit(served.url).hostname == "127.0.0.1"
    assert ask(served, "") == ask(served, "files/wavesurfer/wavesurfer.esm.js") == 200
    assert ask(served, "/clips") == ask(served, "/wrong/clips/0/sound") == 403
    assert ask(served, "clips/0/sound", Host="other.example") == 403
    assert ask(served, "clips/0", nobody, Origin="http://other.example") == 403
    assert ask(served, "clips/999") == ask(served, "files/../server.py") == 404
    for label in ({"verdict": "call"}, {"verdict": "call", "player": "koala"}, {"words": 1}):
        assert ask(served, "clips/0", label) == 400
    assert not (old / "races" / "labels.jsonl").exists()
    assert ask(served, "clips/0", nobody) == 200
    assert list(labels_in(old).values()) == [nobody]


def test_races_and_says_are_labelled_in_a_browser(served, old, browser):
    from tests.support.browser import PHONE, photograph, violations

    def check(page, name):
        """The page plays its clips from blobs. The checker itself copies a style, with no nonce."""
        assert [fault for fault in browser.faults if not fault.startswith("blob:")] == []
        photograph(page, name)
        assert page.evaluate("document.body.scrollWidth") <= page.viewport_size["width"]
        assert violations(page, name) == []
        browser.faults.clear()

    page, (first, second, *_) = browser.open(served.url), as_ruled(old)
    page.wait_for_selector("#name:has-text('In doubt')")
    page.click("#players >> text=panda")
    flag = page.locator("#waveform [part~=marker] span")
    before, box = float(page.input_value(".onset input")), flag.bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + 105, box["y"] + 5, steps=5)
    page.mouse.up()
    check(page, "review")
    page.click("#save")
    page.wait_for_selector("#name:has-text('Race 2.')")
    page.keyboard.press("Enter")
    page.wait_for_selector("#name:has-text('Race 3.')")
    labels = labels_in(old)
    assert before + 0.05 < labels[first].pop("onset") < before + 0.4
    assert labels == {
        first: as_ruled(old)[first] | {"player": "panda"},
        second: as_ruled(old)[second],
    }

    phone = browser.open(served.url, PHONE)
    phone.wait_for_selector("#name:has-text('Race 3.')")
    phone.click("nav >> text=Say 1.")
    phone.click("#offered >> text=panda")
    check(phone, "review-say")
    phone.click("#save")
    phone.wait_for_selector("#count:has-text('3 /')")
    assert labels_in(old, "says") == {"0001.wav": {"words": "panda"}}
    phone.click("#done")
    assert served.process.wait() == 0
    browser.faults[:] = [fault for fault in browser.faults if not fault.startswith("blob:")]
