"""Opening the port, and the names by which this computer can be reached."""

import errno
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from voicegm.table.problem import Problem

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
    """The likeliest to be on the home's own network comes first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = (IPv4Address(ip) for ip in found if isinstance(ip, str))
    usable = (str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local))
    # Virtual machines and containers mostly take 172.16/12, and private tunnels 100.64/10.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def own_names(on_network: bool) -> set[str]:
    names = {LOOPBACK, "localhost"}
    if on_network:
        name = socket.gethostname().lower()
        names |= {*network_addresses(), name, f"{name.removesuffix('.local')}.local"}
    return names
