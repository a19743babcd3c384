"""What passes over one open line: news and pings to the page, and its messages to the hub."""

import asyncio
import time
from contextlib import suppress
from itertools import count

import msgspec
from aiohttp import WSCloseCode

from voicegm.frontends.web import limits
from voicegm.frontends.web.clock import ping_gap
from voicegm.frontends.web.hub import Client, Hub
from voicegm.frontends.web.limits import Allowance
from voicegm.frontends.web.lines import Line
from voicegm.frontends.web.messages import DECODER

EVENING_OVER, SEAT_GONE = 4000, 4001  # close codes that tell a page why


class Traffic:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._is_closing = False

    async def carry(self, client: Client, line: Line) -> None:
        """Until the line closes or falls silent."""
        tasks = [asyncio.create_task(job(client, line)) for job in (self._send, self._ping)]
        for task in tasks:
            task.add_done_callback(print_fault)
        try:
            with suppress(TimeoutError):
                await self._receive(client, line)
        finally:
            for task in tasks:
                task.cancel()

    def end_evening(self) -> None:
        """Each line closes once its page has the final picture."""
        self._is_closing = True
        self._hub.refresh()

    async def _receive(self, client: Client, line: Line) -> None:
        allowance = Allowance(*limits.MESSAGES)
        async for text in line.messages():
            now, message = time.perf_counter(), None
            if allowance.take(now):
                with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                    message = DECODER.decode(text)
            if message is None:
                await line.close(WSCloseCode.POLICY_VIOLATION)
                return
            self._hub.receive(client, message, now)

    async def _send(self, client: Client, line: Line) -> None:
        """A slow page holds nobody up, and misses only pictures that are already out of date."""
        with suppress(ConnectionError):
            while await client.is_stale.wait():
                await line.ready()
                client.is_stale.clear()
                is_closing, news = self._is_closing, self._hub.news_for(client)
                await line.send(news or ())
                if is_closing or news is None:
                    await line.close(EVENING_OVER if is_closing else SEAT_GONE)

    async def _ping(self, client: Client, line: Line) -> None:
        with suppress(ConnectionError):
            for ping in count():
                await line.ready()
                client.pings.append((ping, time.perf_counter()))
                await line.send([msgspec.json.encode({"ping": ping})])
                await asyncio.sleep(ping_gap(ping))


def print_fault(done: asyncio.Task[None]) -> None:
    """Raises it in the loop, which prints it. Otherwise it is lost with its task."""
    if not done.cancelled():
        done.result()
