"""Putting the page together: `--web`, `--phones`, `--port` and `--address`."""

import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, closing
from functools import cache
from threading import Thread
from typing import TYPE_CHECKING, Protocol

from voicegm.devices.terminal import Terminal
from voicegm.frontends.terminal.display import Captions
from voicegm.host.dialogue.questions import ask
from voicegm.host.dialogue.talk import Talk
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.table.party import Player
from voicegm.table.problem import UsageProblem
from voicegm.table.sights import Seated

if TYPE_CHECKING:
    from voicegm.frontends.web.site import Site

_TIME_TO_OPEN = 10.0  # seconds that a recording waits for the browser
_TIME_TO_JOIN = 30.0  # seconds that a game which the flags have settled waits for phones
_GLANCE = 0.02  # seconds between two looks for a tap or a page


class HasAddress(Protocol):
    @property
    def url(self) -> str: ...


def wants_page(arguments: Namespace) -> bool:
    is_wanted = bool(arguments.web or getattr(arguments, "phones", False))
    if arguments.port is not None and not is_wanted:
        raise UsageProblem("port_without_page")
    if getattr(arguments, "address", None) is not None and not arguments.phones:
        raise UsageProblem("address_without_phones")
    return is_wanted


def open_site(arguments: Namespace, pack: Pack, display: Captions, stack: ExitStack) -> "Site":
    # Imported late: the server's libraries take a third of a second.
    from voicegm.frontends.web.addresses import network_addresses
    from voicegm.frontends.web.site import Site

    phones, address = getattr(arguments, "phones", False), getattr(arguments, "address", None)
    site = Site(pack, arguments.port, phones, display.terminal.report, address)
    stack.enter_context(closing(site))
    narrator = Narrator(pack)
    if phones and not site.network_address:
        display.terminal.warn(narrator.problem("no_network", {}).text)
    if not arguments.json:
        print(narrator.line("page_is_at", address=site.url).text, flush=True)
        if site.invitation:
            line = narrator.line("phones_join_at", address=site.door, code=site.passes.code)
            print(line.text, flush=True)
            display.draw_qr_code(site.invitation)
            if address is None and (others := ", ".join(network_addresses()[1:])):
                print(narrator.line("other_addresses", addresses=others).text, flush=True)
    return site


def open_browser(site: HasAddress) -> None:
    """From a process of its own: a browser may print, or take the terminal over."""
    command = [sys.executable, "-I", "-m", "webbrowser", "-t", site.url]
    null = subprocess.DEVNULL
    opener = subprocess.Popen(command, stdin=null, stdout=null, stderr=null, start_new_session=True)
    Thread(target=opener.wait, daemon=True).start()


def wait_for_a_viewer(site: "Site") -> None:
    deadline = time.monotonic() + _TIME_TO_OPEN
    while not site.has_viewers and time.monotonic() < deadline:
        time.sleep(_GLANCE)


def invite_phones(talk: Talk, site: "Site", seats: tuple[Player, ...], is_dealing: bool) -> None:
    """A hand that is read out before its phone has joined is no secret, so a new deal waits."""
    talk.show(Seated(seats))
    talk.say("phone_code", digits=tuple(site.passes.code))
    if is_dealing and talk.is_spoken:
        going_on = talk.vocabulary.keyword("continue")
        site.once_all_have_phones(going_on[0])
        answers = {True: going_on + talk.vocabulary.keyword("yes")}
        ask(talk, talk.line("phones_ready"), answers, tries=None, time_limit=_TIME_TO_JOIN)
        site.once_all_have_phones(None)


@cache  # a line that is being waited for must outlast a change of language
def typed_or_tapped(site: "Site", as_json: bool) -> Callable[[], str | None]:
    """For `--text`: a tap stands for the line that would have been typed."""
    typed: list[Future[str | None]] = []  # the one that is being waited for
    tapped: list[str] = []

    def read_into(line: Future[str | None]) -> None:
        try:
            line.set_result(Terminal(as_json).read_line())
        except Exception as fault:  # it is raised again where the line is taken
            line.set_exception(fault)

    def next_line() -> str | None:
        if not typed:
            typed.append(Future())
            Thread(target=read_into, args=typed[:], daemon=True).start()
        while not tapped:
            if wait(typed, _GLANCE).done:
                return typed.pop().result()
            taps = (tap for tap, _ in site.taps() if tap.words or tap.kind == "name")
            tapped.extend(f"{t.player}: {t.words}" if t.player else t.words for t in taps)
        return tapped.pop(0)

    return next_line
