"""A page's connection to the server: a WebSocket, or ordinary requests where that fails."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Iterable
from typing import Protocol

from aiohttp import WSCloseCode, WSMsgType, web

SILENCE = 5.0  # seconds without an answer to a ping, after which a page is taken to have gone


class Line(Protocol):
    async def ready(self) -> None:
        """Waits until a message would leave at once, so that news is fresh and a ping is timed."""

    async def send(self, messages: Iterable[bytes]) -> None: ...

    async def close(self, code: int) -> None: ...

    def messages(self) -> AsyncIterator[str | bytes]:
        """From the page, until the line closes. Raises `TimeoutError` after a `SILENCE`."""


class SocketLine:
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket = socket
        self._carrier: asyncio.Task[None] | None = None
        self._close_code: int | None = None

    async def run(self, carrying: Coroutine[None, None, None]) -> None:
        """Closes only once nothing is receiving, as only then does aiohttp await the page's answer.

        Otherwise a late pong meets a closed connection, and the page loses the close code.
        """
        self._carrier = asyncio.create_task(carrying)
        try:
            await self._carrier
        except asyncio.CancelledError:
            if self._close_code is None:
                raise
        if self._close_code is not None:
            await self._socket.close(code=self._close_code)

    async def ready(self) -> None:
        pass

    async def send(self, messages: Iterable[bytes]) -> None:
        for message in messages:
            await self._socket.send_frame(message, WSMsgType.TEXT)

    async def close(self, code: int) -> None:
        assert self._carrier
        self._close_code = self._close_code or code
        self._carrier.cancel()

    async def messages(self) -> AsyncIterator[str | bytes]:
        async for frame in self._socket:
            if frame.type is not WSMsgType.TEXT:
                await self.close(WSCloseCode.POLICY_VIOLATION)
                return
            yield frame.data


class PolledLine:
    """Long polling: the page keeps one request waiting for news, and posts each of its messages."""

    def __init__(self) -> None:
        self._outbox: list[bytes] = []
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()  # None ends it
        self._has_poll = asyncio.Event()
        self._has_news = asyncio.Event()
        self._close_code: int | None = None

    @property
    def is_polled(self) -> bool:
        return self._has_poll.is_set()

    async def poll(self) -> bytes:
        """The JSON of all the waiting messages and the close code, as soon as there is any."""
        self._has_poll.set()
        try:
            await self._has_news.wait()
        finally:
            self._has_poll.clear()
        self._has_news.clear()
        news, self._outbox = b",".join(self._outbox), []
        return b'{"news":[%b],"close_code":%d}' % (news, self._close_code or 0)

    def post(self, message: bytes) -> None:
        self._inbox.put_nowait(message)

    async def ready(self) -> None:
        await self._has_poll.wait()

    async def send(self, messages: Iterable[bytes]) -> None:
        self._outbox += messages
        if self._outbox:
            self._has_news.set()

    async def close(self, code: int) -> None:
        self._close_code = self._close_code or code
        self._has_news.set()
        self._inbox.put_nowait(None)

    async def messages(self) -> AsyncIterator[str | bytes]:
        while True:
            async with asyncio.timeout(SILENCE):
                message = await self._inbox.get()
            if message is None:
                return
            yield message
