"""HTTP and WebSocket, and all that keeps strangers out."""

import asyncio
import logging
import socket
import time
from base64 import b64encode
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256
from html import escape
from itertools import count
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from voicegm.frontends.web import limits
from voicegm.frontends.web.addresses import own_names
from voicegm.frontends.web.clock import ping_gap
from voicegm.frontends.web.hub import Client, Hub
from voicegm.frontends.web.limits import Allowance
from voicegm.frontends.web.messages import DECODER
from voicegm.frontends.web.passes import CODE_DIGITS, Passes

PAGE = Path(__file__).with_name("page")
EVENING_OVER, SEAT_GONE = 4000, 4001  # close codes after which a page does not come back

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_SILENCE = 5.0  # seconds without an answer to a ping, after which a page is taken to have gone
_LAST_WORDS = 1.0  # seconds for the pages to get the final picture
_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

# A stranger's malformed request must not print a traceback over the game.
_quiet = logging.getLogger(f"{__name__}.requests")
_quiet.disabled = True


class Server:
    def __init__(self, hub: Hub, passes: Passes, port: socket.socket, on_network: bool) -> None:
        self._hub = hub
        self._passes = passes
        self._port = port
        self._on_network = on_network
        self._names = own_names(on_network)
        self._files = {file.name: file.read_text("utf-8") for file in PAGE.glob("*.*")}
        self._guesses: dict[str | None, Allowance] = defaultdict(lambda: Allowance(*limits.GUESSES))
        self._is_closing = False

    async def serve(self, until: asyncio.Event) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.LONGEST_MESSAGE)
        app.on_response_prepare.append(self._add_headers)
        app.router.add_get("/", self._door)
        app.router.add_get("/{secret}", self._page)
        app.router.add_get("/socket/{secret}", self._socket)
        app.router.add_get("/files/{secret}/{name}", self._file)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_quiet,
            keepalive_timeout=_SILENCE,
            shutdown_timeout=_LAST_WORDS,
        )
        await runner.setup()

        def connect() -> asyncio.BaseProtocol:
            assert runner.server
            is_full = len(runner.server.connections) >= limits.MOST_CONNECTIONS
            return _HangUp() if is_full else runner.server()

        listener = await asyncio.get_running_loop().create_server(connect, sock=self._port)
        await until.wait()
        listener.close()
        self._is_closing = True
        self._hub.refresh()
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_WORDS):
                while self._hub.clients:
                    await asyncio.sleep(0.01)
        await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        """Any site can send requests here, and can give this computer a name of its own."""
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if not self._is_own(host) or origin not in (None, f"http://{host}"):
            raise web.HTTPForbidden
        secret = request.match_info.get("secret")
        if secret is not None and not self._passes.viewer_of(secret):
            return self._shut_door("wrong_address")
        return await handler(request)

    def _is_own(self, host: str) -> bool:
        with suppress(ValueError):
            parts = urlsplit(f"//{host}")
            if parts.netloc == host and parts.username is None and parts.port != 0:
                if parts.hostname not in self._names:  # the computer may have changed networks
                    self._names = own_names(self._on_network)
                return parts.hostname in self._names
        return False

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        door_style = b64encode(sha256(self._files["door.css"].encode()).digest()).decode()
        host = request.headers.get("Host", "")
        # Older Safari does not count a page's own WebSocket as 'self'.
        socket_source = f"ws://{host}" if self._is_own(host) else ""
        policy = (
            f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{door_style}'; "
            f"img-src 'self'; connect-src 'self' {socket_source}; form-action 'self'; "
            "base-uri 'none'; frame-ancestors 'none'"
        )
        response.headers.update(
            {
                "Content-Security-Policy": policy,
                "Referrer-Policy": "no-referrer",
                "X-Content-Type-Options": "nosniff",
                "Cache-Control": "no-store",
                "Server": "voicegm",
            }
        )

    async def _door(self, request: web.Request) -> web.StreamResponse:
        if not self._passes.guest or "code" not in request.query:
            return self._shut_door("type_code")
        allowance, now = self._guesses[request.remote], time.monotonic()
        if not allowance.has_some(now):
            return self._shut_door("too_many_guesses", status=429)
        if self._passes.is_code("".join(request.query["code"].split())):
            raise web.HTTPSeeOther(f"/{self._passes.guest}")
        allowance.take(now)
        return self._shut_door("wrong_code")

    def _shut_door(self, label: str, status: int = 403) -> web.Response:
        """A refusal that has a field for the short code, if phones are invited."""
        is_open = self._passes.guest is not None
        text = self._filled(
            "door.html",
            style=self._files["door.css"],
            message=escape(self._label(label if is_open else "no_entry")),
            hidden="" if is_open else "hidden",
            digits=str(CODE_DIGITS),
            code=escape(self._label("code")),
            join=escape(self._label("join")),
        )
        return web.Response(text=text, status=status, content_type="text/html")

    async def _page(self, request: web.Request) -> web.StreamResponse:
        text = self._filled("index.html", secret=request.match_info["secret"])
        return web.Response(text=text, content_type="text/html")

    async def _file(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"]
        if name not in self._files or Path(name).suffix not in _TYPES:
            raise web.HTTPNotFound
        return web.Response(text=self._files[name], content_type=_TYPES[Path(name).suffix])

    def _filled(self, file: str, **fields: str) -> str:
        language, direction = escape(self._hub.board.pack.code), escape(self._label("direction"))
        return Template(self._files[file]).substitute(fields, lang=language, dir=direction)

    def _label(self, key: str) -> str:
        return self._hub.board.pack.written(self._hub.board.pack.entry("page", key))

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        client = Client(request.match_info["secret"])
        viewer = self._passes.viewer_of(client.secret)
        line = web.WebSocketResponse(
            timeout=_LAST_WORDS,
            receive_timeout=_SILENCE,
            max_msg_size=limits.LONGEST_MESSAGE,
            compress=False,
        )
        if not (viewer and line.can_prepare(request)):
            raise web.HTTPBadRequest
        others = sum(other.secret == client.secret for other in self._hub.clients)
        if others >= limits.MOST_SOCKETS[viewer.role]:
            raise web.HTTPTooManyRequests
        self._hub.admit(client)
        tasks: list[asyncio.Task[None]] = []
        try:
            await line.prepare(request)
            tasks += (asyncio.create_task(job(client, line)) for job in (self._send, self._ping))
            for task in tasks:  # a fault of ours is printed, and not lost with its task
                task.add_done_callback(lambda done: done.cancelled() or done.result())
            with suppress(TimeoutError):
                await self._receive(client, line)
        finally:
            self._hub.dismiss(client)
            for task in tasks:
                task.cancel()
        return line

    async def _receive(self, client: Client, line: web.WebSocketResponse) -> None:
        allowance = Allowance(*limits.MESSAGES)
        async for frame in line:
            now, message = time.perf_counter(), None
            if frame.type is WSMsgType.TEXT and allowance.take(now):
                with suppress(msgspec.DecodeError, RecursionError):
                    message = DECODER.decode(frame.data)
            if message is None:
                await line.close(code=WSCloseCode.POLICY_VIOLATION)
            else:
                self._hub.receive(client, message, now)

    async def _send(self, client: Client, line: web.WebSocketResponse) -> None:
        """A slow page holds nobody up, and misses only pictures that are already out of date."""
        with suppress(ConnectionError):
            while await client.is_stale.wait():
                client.is_stale.clear()
                is_closing, news = self._is_closing, self._hub.news_for(client)
                for message in news or ():
                    await line.send_frame(message, WSMsgType.TEXT)
                if is_closing or news is None:
                    await line.close(code=EVENING_OVER if is_closing else SEAT_GONE)

    async def _ping(self, client: Client, line: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            for ping in count():
                client.pings.append((ping, time.perf_counter()))
                await line.send_json({"ping": ping})
                await asyncio.sleep(ping_gap(ping))


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()
