"""Phones with no browser, in a process of their own. On Linux it shares `time.perf_counter()`."""

import asyncio
import json
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from multiprocessing import get_context
from random import Random
from urllib.parse import urlsplit

import aiohttp


class Line:
    """One way over a network: each message is late, and none overtakes another."""

    def __init__(self, jitter, rng, deliver):
        self._jitter, self._rng, self._deliver = jitter, rng, deliver
        self._queue = asyncio.Queue()
        self._task = asyncio.create_task(self._carry())

    def send(self, message):
        self._queue.put_nowait((time.perf_counter() + self._rng.uniform(*self._jitter), message))

    async def _carry(self):
        while True:
            due, message = await self._queue.get()
            await _sleep_until(due)
            await self._deliver(message)


def start_phones(addresses, jitter=(0, 0), taps=None, polls=False):
    """A future of, for each phone, the moment at which each caption's number reached it.

    `taps` gives, for each phone, (moment, button). It ends when the server closes.
    With `polls`, they use ordinary requests in place of a WebSocket.
    """
    pool = ProcessPoolExecutor(1, get_context("spawn"))
    future = pool.submit(_run, addresses, jitter, taps or [()] * len(addresses), polls)
    pool.shutdown(wait=False)
    return future


def _run(addresses, jitter, taps, polls):
    async def together():
        async with aiohttp.ClientSession() as session:
            phones = zip(addresses, taps, strict=True)
            return await asyncio.gather(
                *(
                    _phone(session, a, jitter, t, Random(n), polls)
                    for n, (a, t) in enumerate(phones)
                )
            )

    return asyncio.run(together())


async def _phone(session, address, jitter, taps, rng, polls):
    offset, seen = rng.uniform(0, 1e4), {}

    async def answer(news):
        if "ping" in news:
            up.send({"type": "pong", **news, "at": 1000 * (time.perf_counter() + offset)})

    async def tap():
        for moment, button in taps:
            await _sleep_until(moment)
            up.send({"type": "press", "button": button, "at": 1000 * (moment + offset)})

    async with (_polled if polls else _socket)(session, address) as (arrivals, upload):
        up, down = Line(jitter, rng, upload), Line(jitter, rng, answer)
        finger = asyncio.create_task(tap())
        async for news in arrivals:
            now = time.perf_counter()
            down.send(news)
            for caption in news.get("scene", {}).get("captions", ()):
                seen.setdefault(caption["number"], now)
        finger.cancel()
    return seen


@asynccontextmanager
async def _socket(session, address):
    """The news as it arrives, and the function that sends a message."""
    parts = urlsplit(address)

    async def upload(message):
        if not socket.closed:
            await socket.send_json(message)

    async with session.ws_connect(f"ws://{parts.netloc}/socket{parts.path}") as socket:
        yield (json.loads(frame.data) async for frame in socket), upload


@asynccontextmanager
async def _polled(session, address):
    door, _, secret = address.rpartition("/")
    async with session.post(f"{door}/lines/{secret}") as opening:
        line = door + (await opening.json())["line"]

    async def arrivals():
        is_open = True
        while is_open:
            async with session.get(line) as response:
                body = await response.json()
            is_open = not body["close_code"]
            for news in body["news"]:
                yield news

    async def upload(message):
        with suppress(aiohttp.ClientConnectionError):  # the server has closed
            (await session.post(line, json=message)).release()

    yield arrivals(), upload


async def _sleep_until(moment):
    await asyncio.sleep(moment - time.perf_counter())
