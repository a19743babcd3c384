"""The pages as the game sees them. The server has a thread of its own, and is never waited for."""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from threading import Thread

import segno

from voicegm.frontends.records import JsonLine
from voicegm.frontends.web.addresses import LOOPBACK, address_for_phones, open_port
from voicegm.frontends.web.hub import Hub
from voicegm.frontends.web.passes import Passes
from voicegm.frontends.web.server import Server
from voicegm.language.pack import Pack
from voicegm.table.sights import GameShown, Seated, Sight
from voicegm.table.stage_events import Awaited, Left, Renamed, StageEvent
from voicegm.table.taps import Tap


class Site:
    """`tell` is given the addresses before the first wait, and whenever they change."""

    def __init__(
        self,
        pack: Pack,
        port: int | None,
        invites_phones: bool,
        tell: Callable[[JsonLine], None],
        address: str | None = None,
    ) -> None:
        self.passes = Passes(invites_phones)
        self._tell = tell
        self._is_recording = False  # then no seat can be taken
        self._told: JsonLine | None = None
        self.network_address = address_for_phones(address) if invites_phones else None
        opened = open_port(port, on_network=invites_phones)
        self._port = opened.getsockname()[1]
        self.door = f"http://{self.network_address or LOOPBACK}:{self._port}"
        self.invitation = self.passes.guest and f"{self.door}/{self.passes.guest}"
        self._hub = Hub(pack, self.passes, self._invitation_to_show)
        server = Server(self._hub, self.passes, opened, invites_phones)
        # Windows' default loop closes the listening socket when one connection is aborted.
        self._loop, self._is_over = asyncio.SelectorEventLoop(), asyncio.Event()
        serving = server.serve(until=self._is_over)
        self._thread = Thread(target=self._loop.run_until_complete, args=(serving,), daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        return self._address_of(self.passes.table)

    @property
    def has_viewers(self) -> bool:
        return bool(self._hub.clients)

    @property
    def has_table_page(self) -> bool:
        return any(client.secret == self.passes.table for client in tuple(self._hub.clients))

    def set_up(
        self,
        pack: Pack,
        has_microphone: bool = False,
        is_typed: bool = False,
        is_recording: bool = False,
    ) -> None:
        self._is_recording = is_recording
        self._loop.call_soon_threadsafe(
            self._hub.set_up, pack, has_microphone, is_typed, is_recording
        )

    def watch(self, news: StageEvent | Sight) -> None:
        if isinstance(news, Seated | GameShown) and not self._is_recording:
            self.passes.seat(player.nickname for player in news.players if not player.level)
        elif isinstance(news, Renamed):
            self.passes.rename(news.was, news.player)
        elif isinstance(news, Left):
            self.passes.lose_phone(news.player)
        self._loop.call_soon_threadsafe(self._hub.take, news, time.perf_counter())
        if isinstance(news, Seated | GameShown | Awaited):
            self._tell_addresses()

    def once_all_have_phones(self, answer: str | None) -> None:
        """Gives this answer to the next question, as soon as every player has a phone."""
        self._hub.when_all_are_in = Tap("choice", answer) if answer else None

    def taps(self) -> list[tuple[Tap, float]]:
        """Those since the last look, each with its `time.perf_counter()`."""
        return [self._hub.taps.popleft() for _ in range(len(self._hub.taps))]

    def notices(self) -> Iterator[tuple[str, str]]:
        while self._hub.notices:
            yield self._hub.notices.popleft()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._is_over.set)
        self._thread.join()
        self._loop.close()

    def _tell_addresses(self) -> None:
        seats = {player: self._address_of(own) for player, own in self.passes.seats.items()}
        record: JsonLine = {"type": "web", "url": self.url, "seats": seats}
        if self.invitation:
            record |= {"join": self.invitation, "code": self.passes.code}
        if record != self._told:
            self._told = record
            self._tell(record)

    def _address_of(self, secret: str) -> str:
        return f"http://{LOOPBACK}:{self._port}/{secret}"

    def _invitation_to_show(self) -> JsonLine | None:
        if not self.invitation:
            return None
        address = self.door.removeprefix("http://")
        return {"address": address, "code": self.passes.code, "squares": _squares(self.invitation)}


@lru_cache(1)
def _squares(address: str) -> list[str]:
    """The rows of its QR code, with 1 for dark."""
    return ["".join(map(str, row)) for row in segno.make_qr(address).matrix]
