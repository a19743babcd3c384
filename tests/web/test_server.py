"""Who gets in, what each may do, and what is refused."""

import json
import socket
import sys
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest
from websockets import ConnectionClosed, InvalidStatus

from tests.support.commands import voicegm
from tests.support.hosted import Hosted, until
from tests.support.scripted import ScriptedStage
from tests.support.sockets import get, opened
from voicegm.frontends.web import limits
from voicegm.frontends.web.addresses import LOOPBACK, open_port
from voicegm.frontends.web.server import PAGE, SEAT_GONE
from voicegm.frontends.web.site import Site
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


def refusal(address, **options):
    with pytest.raises(InvalidStatus) as refused, opened(address, **options):
        pass
    return refused.value.response.status_code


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


def test_every_page_file_and_socket_needs_its_secret(game):
    secret = game.site.passes.table
    for path in ("{}", "files/{}/main.js"):
        assert get(f"{game.door}/{path.format(secret)}").status == 200
        for wrong in (secret[:-1], f"{secret}0", "%D7%90", "None"):
            assert get(f"{game.door}/{path.format(wrong)}").status == 403
    assert get(f"{game.door}/").status == 403
    assert get(f"{game.door}/files/{secret}/..%2Fserver.py").status == 404
    assert refusal(game.site.url[:-1]) == 403


@pytest.mark.parametrize("host", ["example.test", "127.0.0.1.example.test", "a@localhost", "[", ""])
def test_a_host_that_is_not_this_computers_is_refused(game, host):
    assert 400 <= get(game.site.url, Host=host).status < 500
    assert get(game.site.url, Host="localhost").status == 200


def test_another_sites_origin_is_refused(game):
    for origin in ("http://example.test", "null", "http://127.0.0.1:1"):
        assert get(game.site.url, Origin=origin).status == 403
        assert refusal(game.site.url, origin=origin) == 403
    with opened(game.site.url, origin=game.door) as page:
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


def test_a_guest_can_take_only_a_free_seat_and_the_table_is_told(game):
    game.site.watch(Seated((Player("panda"), Player("tiger"))))
    with opened(game.guest) as first, opened(game.guest) as second:
        assert first.until(bool)["game"] is None
        first.send("sit", player="tiger")
        secret = until(lambda: [n["seat"]["secret"] for n in first.news if "seat" in n])[0]
        assert game.seats["tiger"].endswith(secret)
        second.send("sit", player="tiger")
        second.send("sit", player="panda")
        secret = until(lambda: [n["seat"]["secret"] for n in second.news if "seat" in n])[0]
        assert game.seats["panda"].endswith(secret)
    assert list(game.site.notices()) == [("phone_joined", "tiger"), ("phone_joined", "panda")]


def test_a_seats_secret_gives_that_seats_actions_and_nothing_more(game):
    with (
        opened(game.seats[game.turn]) as player,
        opened(game.seats[game.other]) as other,
        opened(game.site.url) as table,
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


def test_a_hand_stays_secret_while_its_phone_sleeps_until_the_table_gives_up_on_it(game):
    with opened(game.site.url) as table:
        table.until(lambda scene: scene["hand"])
        with opened(game.seats[game.turn]):
            table.until(lambda scene: not scene["hand"])
        assert not table.until(lambda s: False in [seat["is_here"] for seat in s["seats"]])["hand"]
        table.send("release", player=game.turn)
        table.until(lambda scene: scene["hand"])
    assert refusal(game.seats[game.turn]) == 403


def test_a_phone_that_gives_up_its_seat_is_cut_off(game):
    with opened(game.seats["tiger"]) as phone:
        phone.send("release", player="tiger")
        assert phone.close_code() == SEAT_GONE


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (["{"], POLICY_VIOLATION),
        ([b"\x00"], POLICY_VIOLATION),
        (['{"type": "press", "button": 1, "at": 0}'], POLICY_VIOLATION),
        (['{"type": "press", "button": "a", "at": 1e999}'], POLICY_VIOLATION),
        (['{"type": "name", "nickname": "\\ud800"}'], POLICY_VIOLATION),
        (["[" * 1000], POLICY_VIOLATION),
        ([" " * (limits.LONGEST_MESSAGE + 1)], TOO_BIG),
        (['{"type": "typing"}'] * 5 * limits.MESSAGES[0], POLICY_VIOLATION),
    ],
    ids=["cut", "binary", "type", "infinite", "surrogate", "deep", "long", "flood"],
)
def test_a_client_past_a_limit_is_closed_and_the_others_go_on(game, messages, code):
    with opened(game.site.url) as table, opened(game.seats["tiger"]) as phone:
        with suppress(ConnectionClosed):
            for message in messages:
                phone.line.send(message)
        assert phone.close_code() == code
        assert taps_after(table, game, "choice//pause") == [Tap("choice", "pause")]


def test_sockets_and_connections_are_limited(game):
    with ExitStack() as stack:
        pages = [
            stack.enter_context(opened(game.site.url)) for _ in range(limits.MOST_SOCKETS["table"])
        ]
        assert refusal(game.site.url) == 429
        port = (LOOPBACK, int(game.door.rpartition(":")[2]))

        def is_refused():
            line = stack.enter_context(socket.create_connection(port))
            with suppress(ConnectionError):
                line.sendall(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
                return not line.recv(1)
            return True

        assert any(is_refused() for _ in range(limits.MOST_CONNECTIONS))
        assert taps_after(pages[0], game, "choice//pause") == [Tap("choice", "pause")]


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
