"""Which of this computer's addresses the phones are given."""

import netifaces
import pytest

from tests.support.commands import voicegm
from voicegm.frontends.web.addresses import network_addresses

ADAPTERS = {
    "loopback": "127.0.0.1",
    "unconfigured": "169.254.3.4",
    "virtual": "192.168.56.1",
    "wireless": "172.20.10.2",
    "wired": "10.0.0.7",
}
PHONES = ("play", "last", "--text", "--players=tiger,panda", "--phones", "--port=0")


@pytest.fixture
def default_route(monkeypatch):
    """A computer with `ADAPTERS`, one with no address, and one that is being unplugged."""
    routes = {}

    def addresses_of(adapter):
        if adapter == "unplugged":
            raise ValueError(adapter)
        return {netifaces.AF_INET: [{"addr": ADAPTERS[adapter]}]} if adapter in ADAPTERS else {}

    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.setattr(netifaces, "interfaces", lambda: [*ADAPTERS, "down", "unplugged"])
    monkeypatch.setattr(netifaces, "ifaddresses", addresses_of)
    monkeypatch.setattr(netifaces, "gateways", lambda: {"default": routes})
    return lambda adapter: routes.update({netifaces.AF_INET: ("gateway", adapter)})


def test_the_default_routes_address_comes_first_and_with_no_route_the_range_decides(default_route):
    assert network_addresses() == ["192.168.56.1", "10.0.0.7", "172.20.10.2"]
    default_route("wireless")
    assert network_addresses() == ["172.20.10.2", "192.168.56.1", "10.0.0.7"]


def test_the_terminal_gives_that_address_and_names_the_others(default_route):
    default_route("wireless")
    printed = " ".join(voicegm(*PHONES).out.split())
    assert "open http://172.20.10.2:" in printed
    assert "addresses: 192.168.56.1, 10.0.0.7" in printed


def test_the_flag_picks_another(default_route):
    default_route("wireless")
    run = voicegm(*PHONES, "--address=10.0.0.7", "--json")
    assert run.of_type("web")[0]["join"].startswith("http://10.0.0.7:")


def test_an_address_that_is_not_this_computers_is_refused_with_those_that_are(default_route):
    run = voicegm(*PHONES, "--address=10.0.0.8")
    assert run.status == 2
    assert "192.168.56.1, 10.0.0.7, 172.20.10.2" in " ".join(run.err.split())
