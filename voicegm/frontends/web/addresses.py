"""Opening the port, and the names by which this computer can be reached."""

import errno
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import cast

import netifaces

from voicegm.table.problem import Problem, UsageProblem

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8123


def open_port(port: int | None, on_network: bool) -> socket.socket:
    """With none given: the usual one, or any other if that is taken."""
    host = "" if on_network else LOOPBACK
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT))
    try:
        return socket.create_server((host, port or 0))
    except OSError as fault:
        if fault.errno == errno.EADDRINUSE:
            raise Problem("port_taken", port=port) from None
        raise Problem("port_refused", port=port, cause=fault.strerror) from None


def network_addresses() -> list[str]:
    """The likeliest to reach a phone comes first: that of the default route's adapter."""
    defaults = cast(dict[int, tuple[str, str]], netifaces.gateways()["default"])
    _, routed = defaults.get(netifaces.AF_INET, (None, None))
    # With no default route, as on a hotspot, the range decides. Virtual machines and containers
    # mostly take 172.16/12, and private tunnels 100.64/10.
    ranked = sorted(
        (adapter != routed, not ip.startswith("192.168."), not ip.startswith("10."), ip)
        for adapter in netifaces.interfaces()
        for ip in _usable_addresses(adapter)
    )
    return [ip for *_, ip in ranked]


def _usable_addresses(adapter: str) -> list[str]:
    try:
        found = netifaces.ifaddresses(adapter).get(netifaces.AF_INET, ())
    except ValueError:  # it was unplugged a moment ago
        return []
    addresses = (IPv4Address(entry["addr"]) for entry in found if "addr" in entry)
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]


def address_for_phones(chosen: str | None) -> str | None:
    """None on a computer that is on no network."""
    found = network_addresses()
    if chosen is None:
        return next(iter(found), None)
    if chosen.lower() not in own_names(on_network=True):
        raise UsageProblem("address_not_own", address=chosen, own=", ".join(found or [LOOPBACK]))
    return chosen.lower()


def own_names(on_network: bool) -> set[str]:
    names = {LOOPBACK, "localhost"}
    if on_network:
        name = socket.gethostname().lower()
        names |= {*network_addresses(), name, f"{name.removesuffix('.local')}.local"}
    return names
