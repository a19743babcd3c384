"""Who gets in, what each may do, and what is refused."""

import asyncio
import json
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest
from websockets import ClientProtocol, ConnectionClosed
from websockets.uri import parse_uri

from tests.support.commands import voicegm
from tests.support.hosted import Hosted, until
from tests.support.scripted import ScriptedStage
from tests.support.sockets import PolledLine, RefusedError, get, opened, polled, request
from voicegm.frontends.web import limits, lines
from voicegm.frontends.web.addresses import LOOPBACK, open_port
from voicegm.frontends.web.server import PAGE
from voicegm.frontends.web.site import Site
from voicegm.frontends.web.traffic import EVENING_OVER, SEAT_GONE
from voicegm.host.setup.presets import Presets
from voicegm.language.pack import load_language
from voicegm.table.party import Player
from voicegm.table.sights import Seated
from voicegm.table.taps import Tap

ENGLISH = load_language("en")
TYPED = ("play", "last", "--text", "--players=tiger,panda")
POLICY_VIOLATION, TOO_BIG = 1008, 1009


@pytest.fixture
def game():
    """Last!, held at its first turn."""
    told = []
    with closing(Site(ENGLISH, 0, True, told.append)) as site:
        site.set_up(ENGLISH)
        stage = ScriptedStage()
        stage.watchers.append(site.watch)
        stage.resume(Presets(22, "last", (Player("tiger"), Player("panda"))).match(ENGLISH))
        turn, door = stage.listenings[0].audience, site.url.rpartition("/")[0]
        seats, guest = told[-1]["seats"], f"{door}/{site.passes.guest}"
        other = next(player for player in seats if player != turn)
        yield SimpleNamespace(
            site=site, door=door, guest=guest, seats=seats, turn=turn, other=other
        )


@pytest.fixture(params=[opened, polled], ids=["socket", "requests"])
def line(request):
    return request.param


def refusal(line, address, **options):
    with pytest.raises(RefusedError) as refused, line(address, **options):
        pass
    return refused.value.status


def taps_after(page, game, *buttons):
    """A last press that must count shows that the others have been dealt with."""
    known = page.until(bool)
    known = (known["commands"] or [b for seat in known["seats"] for b in seat["buzzers"]])[0]["id"]
    for button in (*buttons, known):
        page.send("press", button=button, at=0)
    taps = []
    until(
        lambda: (
            taps.extend(tap for tap, _ in game.site.taps()) or (taps and taps[-1].words in known)
        )
    )
    return taps[:-1]


def test_every_page_file_and_line_needs_its_secret(game, line):
    secret = game.site.passes.table
    for path in ("{}", "files/{}/main.js"):
        assert get(f"{game.door}/{path.format(secret)}").status == 200
        for wrong in (secret[:-1], f"{secret}0", "%D7%90", "None"):
            assert get(f"{game.door}/{path.format(wrong)}").status == 403
    assert get(f"{game.door}/").status == 403
    assert get(f"{game.door}/files/{secret}/..%2Fserver.py").status == 404
    assert refusal(line, game.site.url[:-1]) == 403


@pytest.mark.parametrize("host", ["example.test", "127.0.0.1.example.test", "a@localhost", "[", ""])
def test_a_host_that_is_not_this_computers_is_refused(game, host):
    assert 400 <= get(game.site.url, Host=host).status < 500
    assert get(game.site.url, Host="localhost").status == 200


def test_another_sites_origin_is_refused(game, line):
    for origin in ("http://example.test", "null", "http://127.0.0.1:1"):
        assert get(game.site.url, Origin=origin).status == 403
        assert refusal(line, game.site.url, origin=origin) == 403
    with line(game.site.url, origin=game.door) as page:
        assert page.until(bool)["game"]["name"] == "last"


def test_the_policy_is_strict_and_the_page_names_nothing_outside(game):
    for address in (game.site.url, f"{game.door}/"):
        policy = get(address).getheader("Content-Security-Policy")
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
    text = "".join(file.read_text("utf-8") for file in PAGE.iterdir())
    assert "innerHTML" not in text
    assert "://" not in text.replace("http://www.w3.org/2000/svg", "").replace("ws://${", "")


def test_the_short_code_lets_a_guest_in_and_guessing_is_slowed(game):
    code = game.site.passes.code
    entry = get(f"{game.door}/?code={code[:3]}+{code[3:]}")
    assert entry.getheader("Location") == f"/{game.site.passes.guest}"
    guesses = [get(f"{game.door}/?code=x").status for _ in range(limits.GUESSES[0] + 1)]
    assert guesses == [403] * limits.GUESSES[0] + [429]
    assert get(f"{game.door}/?code={code}").status == 429


def test_an_allowance_comes_back_at_its_rate():
    allowance = limits.Allowance(2, 0.1)
    assert [allowance.take(at) for at in (0, 0, 0, 9, 11, 11)] == [1, 1, 0, 0, 1, 0]


def test_a_guest_can_take_only_a_free_seat_and_the_table_is_told(game, line):
    game.site.watch(Seated((Player("panda"), Player("tiger"))))
    with line(game.guest) as first, line(game.guest) as second:
        assert first.until(bool)["game"] is None
        first.send("sit", player="tiger")
        secret = until(lambda: [n["seat"]["secret"] for n in first.news if "seat" in n])[0]
        assert game.seats["tiger"].endswith(secret)
        with line(game.seats["tiger"]) as seated:
            seated.until(bool)
            second.send("sit", player="tiger")
            second.send("sit", player="panda")
            secret = until(lambda: [n["seat"]["secret"] for n in second.news if "seat" in n])[0]
        assert game.seats["panda"].endswith(secret)
    assert list(game.site.notices()) == [("phone_joined", "tiger"), ("phone_joined", "panda")]


def test_a_seats_secret_gives_that_seats_actions_and_nothing_more(game, line):
    with (
        line(game.seats[game.turn]) as player,
        line(game.seats[game.other]) as other,
        line(game.site.url) as table,
    ):
        move = next(m for card in player.until(bool)["hand"]["cards"] for m in card["moves"])
        last = f"shout/{game.turn}/last"
        assert taps_after(player, game, move["id"]) == [Tap("choice", move["label"], game.turn)]
        other.send("release", player=game.turn)
        assert taps_after(other, game, move["id"], last, "choice//quit") == []
        table.send("release", player=game.turn)
        assert taps_after(table, game, move["id"], last) == []
        assert game.site.passes.phones == {"tiger", "panda"}
        sent = json.dumps(table.news + other.news)
        assert not any(secret in sent for secret in game.site.passes.seats.values())
        assert game.site.passes.code not in json.dumps(other.news)


def test_a_hand_stays_secret_while_its_phone_sleeps_until_the_table_gives_up_on_it(game, line):
    with line(game.site.url) as table:
        table.until(lambda scene: scene["hand"])
        with line(game.seats[game.turn]):
            table.until(lambda scene: not scene["hand"])
        assert not table.until(lambda s: False in [seat["is_here"] for seat in s["seats"]])["hand"]
        table.send("release", player=game.turn)
        table.until(lambda scene: scene["hand"])
    assert refusal(line, game.seats[game.turn]) == 403


def test_a_phone_that_gives_up_its_seat_is_cut_off(game, line):
    with line(game.seats["tiger"]) as phone:
        phone.send("release", player="tiger")
        assert phone.close_code() == SEAT_GONE


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (["{"], POLICY_VIOLATION),
        ([b'{"type": "name", "nickname": "\xff"}'], POLICY_VIOLATION),
        ([b"\x00"], POLICY_VIOLATION),
        (['{"type": "press", "button": 1, "at": 0}'], POLICY_VIOLATION),
        (['{"type": "press", "button": "a", "at": 1e999}'], POLICY_VIOLATION),
        (['{"type": "name", "nickname": "\\ud800"}'], POLICY_VIOLATION),
        (["[" * 1000], POLICY_VIOLATION),
        ([" " * (limits.LONGEST_MESSAGE + 1)], TOO_BIG),
        (['{"type": "typing"}'] * 5 * limits.MESSAGES[0], POLICY_VIOLATION),
    ],
    ids=["cut", "encoding", "binary", "type", "infinite", "surrogate", "deep", "long", "flood"],
)
def test_a_client_past_a_limit_is_closed_and_the_others_go_on(game, line, messages, code):
    with line(game.site.url) as table, line(game.seats["tiger"]) as phone:
        with suppress(ConnectionClosed):
            for message in messages:
                phone.line.send(message)
        # A page that is between two polls learns only that its line has gone.
        assert phone.close_code() in ({code} if line is opened else {code, None})
        assert taps_after(table, game, "choice//pause") == [Tap("choice", "pause")]


def test_pages_of_both_kinds_and_connections_are_limited(game, line):
    with ExitStack() as stack:
        pages = [
            stack.enter_context((opened, polled)[n % 2](game.site.url))
            for n in range(limits.MOST_PAGES["table"])
        ]
        assert refusal(line, game.site.url) == 429
        port = (LOOPBACK, int(game.door.rpartition(":")[2]))

        def is_refused():
            line = stack.enter_context(socket.create_connection(port))
            with suppress(ConnectionError):
                line.sendall(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
                return not line.recv(1)
            return True

        assert any(is_refused() for _ in range(limits.MOST_CONNECTIONS))
        assert taps_after(pages[0], game, "choice//pause") == [Tap("choice", "pause")]


def test_a_polled_line_has_a_secret_of_its_own_and_the_same_guards(game):
    with polled(game.site.url) as table:
        address = table.line.address
        pause = json.dumps({"type": "press", "button": "choice//pause", "at": 0})
        for method in ("GET", "POST", "DELETE"):
            for wrong in (address[:-1], f"{game.door}/line/{game.site.passes.table}"):
                assert request(method, wrong, pause).status == 403
            assert request(method, address, pause, Origin="http://example.test").status == 403
            assert request(method, address, pause, Host="example.test").status == 403
        assert taps_after(table, game, "choice//repeat") == [Tap("choice", "repeat")]
    until(lambda: not game.site.has_viewers)
    assert request("POST", address, pause).status == 403


def test_a_line_takes_one_poll_at_a_time(game):
    with closing(PolledLine(game.site.url)) as line, ThreadPoolExecutor(2) as pool:
        until(lambda: 429 in [answer.status for answer in pool.map(get, [line.address] * 2)])


def test_a_page_that_stops_polling_loses_its_place(game, monkeypatch):
    monkeypatch.setattr(lines, "SILENCE", 0.05)
    line = PolledLine(game.site.url)
    until(lambda: not game.site.has_viewers)
    assert get(line.address).status == 403


def test_a_tap_is_timed_by_the_pings_and_not_by_its_arrival(game, line):
    with line(game.site.url) as table:
        until(lambda: sum("ping" in news for news in table.news) > 5)
        finger = time.perf_counter()
        time.sleep(0.4)
        table.send("press", button="choice//pause", at=table.clock(finger))
        ((_, moment),) = until(game.site.taps)
    assert moment == pytest.approx(finger, abs=0.2)


def test_not_me_sends_a_page_back_though_its_secret_no_longer_holds(game, line):
    with line(game.seats["tiger"]) as phone:
        phone.until(bool)
        phone.send("notme")
        moves = until(lambda: [news["seat"] for news in phone.news if news.get("seat")])
    assert moves == [{"secret": game.site.passes.guest}]


def test_a_page_is_told_that_the_evening_is_over(line):
    with ExitStack() as stack:
        with closing(Site(ENGLISH, 0, False, print)) as site:
            table = stack.enter_context(line(site.url))
            until(lambda: table.news)
        assert table.close_code() == EVENING_OVER


def test_the_server_hangs_up_only_when_the_page_has_answered_its_close():
    site = Site(ENGLISH, 0, False, lambda record: None)
    uri = parse_uri(f"ws{site.door.removeprefix('http')}/socket/{site.passes.table}")
    page = ClientProtocol(uri)
    page.send_request(page.connect())
    with socket.create_connection((uri.host, uri.port)) as wire, ThreadPoolExecutor() as pool:
        wire.sendall(b"".join(page.data_to_send()))
        until(lambda: site.has_viewers)
        pool.submit(site.close)
        until(lambda: page.receive_data(wire.recv(4096)) or page.close_rcvd)
        assert page.close_rcvd.code == EVENING_OVER
        wire.settimeout(0.3)
        with pytest.raises(TimeoutError):
            wire.recv(1)
        wire.settimeout(None)
        wire.sendall(b"".join(page.data_to_send()))
        assert wire.recv(1) == b""


def test_the_server_runs_on_the_selector_loop_whatever_the_systems_default(monkeypatch):
    monkeypatch.setattr(asyncio, "new_event_loop", asyncio.BaseEventLoop)  # it can open no socket
    with closing(Site(ENGLISH, 0, False, print)) as site:
        assert isinstance(site._loop, asyncio.SelectorEventLoop)
        assert get(site.url).status == 200


def test_web_alone_is_for_this_computer_and_invites_nobody():
    with open_port(0, on_network=False) as port:
        assert port.getsockname()[0] == LOOPBACK
    with closing(Site(ENGLISH, 0, False, print)) as site:
        assert get(f"{site.door}/?code={site.passes.code}").status == 403
        assert get(site.url, Host="192.168.1.2").status == 403


def test_a_port_that_is_taken_is_named_with_the_remedy():
    with open_port(0, on_network=False) as taken:
        port = taken.getsockname()[1]
        run = voicegm(*TYPED, "--web", "--port", port)
    assert run.status == 1
    assert f"Port {port} is in use" in run.err
    assert "--port 0" in run.err


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ((*TYPED, "--port=8000"), "Add --web"),
        ((*TYPED, "--web", "--address=127.0.0.1"), "Add --phones"),
        ((*TYPED, "--phones", "--address=example.test"), "not this computer's address"),
        ((*TYPED, "--web", "--port=65536"), "invalid port"),
        (("play", "--input-device=none", "--output-device=none"), "--web too"),
    ],
)
def test_flags_that_make_no_sense_are_refused(words, remedy):
    run = voicegm(*words)
    assert run.status == 2
    assert remedy in run.err


def test_the_page_opens_by_itself_and_its_line_follows_the_players_and_the_language(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys\nprint(sys.argv[1], file=open('url', 'w'))")
    browser.chmod(0o755)
    with Hosted("play", "--text", "--web", cwd=tmp_path, env={"BROWSER": str(browser)}) as hosted:
        url = hosted.web["url"]
        assert (
            until(lambda: (tmp_path / "url").exists() and (tmp_path / "url").read_text()).strip()
            == url
        )
        for line in ("2", "tiger", "panda", "rename tiger", "lion", "panda is leaving", "easy"):
            hosted.type(line)
        until(lambda: list(hosted.web["seats"]) == ["lion"])
        hosted.type("speak hebrew")
        with opened(url) as table:
            until(lambda: "he" in [n["setting"]["language"] for n in table.news if "setting" in n])
        until(lambda: "בעברית" in hosted.said)
        assert list(hosted.web["seats"]) == ["lion"]
        assert get(hosted.of_type("web")[2]["seats"]["panda"]).status == 403
    types, lines = [record["type"] for record in hosted.records], hosted.of_type("web")
    assert types.index("web") < types.index("listen")
    seats = [[], ["tiger"], ["tiger", "panda"], ["lion", "panda"], ["lion"]]
    assert [list(line["seats"]) for line in lines[:5]] == seats
    assert lines[2]["seats"]["tiger"] == lines[4]["seats"]["lion"] == lines[-1]["seats"]["lion"]
