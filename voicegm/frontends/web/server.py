"""HTTP and WebSocket, and all that keeps strangers out."""

import asyncio
import logging
import secrets
import socket
import time
from base64 import b64encode
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from aiohttp import WSCloseCode, web

from voicegm.frontends.web import limits
from voicegm.frontends.web.addresses import own_names
from voicegm.frontends.web.hub import Client, Hub
from voicegm.frontends.web.limits import Allowance
from voicegm.frontends.web.lines import SILENCE, PolledLine, SocketLine
from voicegm.frontends.web.passes import CODE_DIGITS, Passes
from voicegm.frontends.web.traffic import Traffic, print_fault

PAGE = Path(__file__).with_name("page")

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_LAST_WORDS = 1.0  # seconds for a connection to close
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
        self._traffic = Traffic(hub)
        self._polled: dict[str, PolledLine] = {}
        self._carriers: set[asyncio.Task[None]] = set()  # one for each polled line

    async def serve(self, until: asyncio.Event) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.LONGEST_MESSAGE)
        app.on_response_prepare.append(self._add_headers)
        app.router.add_get("/", self._door)
        app.router.add_get("/{secret}", self._page)
        app.router.add_get("/socket/{secret}", self._socket)
        app.router.add_post("/lines/{secret}", self._open_line)
        app.router.add_get("/line/{key}", self._poll, allow_head=False)
        app.router.add_post("/line/{key}", self._post)
        app.router.add_delete("/line/{key}", self._close_line)
        app.router.add_get("/files/{secret}/{name}", self._file)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_quiet,
            keepalive_timeout=SILENCE,
            shutdown_timeout=_LAST_WORDS,
        )
        await runner.setup()

        def connect() -> asyncio.BaseProtocol:
            assert runner.server
            is_full = len(runner.server.connections) >= limits.MOST_CONNECTIONS
            return _HangUp() if is_full else runner.server()

        listener = await asyncio.get_running_loop().create_server(connect, sock=self._port)
        await until.wait()
        self._traffic.end_evening()
        with suppress(TimeoutError):
            async with asyncio.timeout(SILENCE):
                while self._hub.clients:
                    await asyncio.sleep(0.01)
        listener.close()  # only now, since a last poll may need a new connection
        for carrier in self._carriers:
            carrier.cancel()
        await asyncio.gather(*self._carriers, return_exceptions=True)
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

    def _admit(self, request: web.Request) -> Client:
        """Lines of both kinds count towards one limit."""
        client = Client(request.match_info["secret"])
        if not (viewer := self._passes.viewer_of(client.secret)):
            raise web.HTTPForbidden
        others = sum(other.secret == client.secret for other in self._hub.clients)
        if others >= limits.MOST_PAGES[viewer.role]:
            raise web.HTTPTooManyRequests(text=self._label("too_many_pages"))
        self._hub.admit(client)
        return client

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            timeout=SILENCE,
            receive_timeout=SILENCE,
            max_msg_size=limits.LONGEST_MESSAGE,
            compress=False,
        )
        if not socket.can_prepare(request):
            raise web.HTTPBadRequest
        client = self._admit(request)
        try:
            await socket.prepare(request)
            line = SocketLine(socket)
            await line.run(self._traffic.carry(client, line))
        finally:
            self._hub.dismiss(client)
        return socket

    async def _open_line(self, request: web.Request) -> web.StreamResponse:
        """A line has a secret of its own, since its page's may change while it is open."""
        client, line, key = self._admit(request), PolledLine(), secrets.token_hex(16)

        async def carry() -> None:
            try:
                await self._traffic.carry(client, line)
            finally:
                del self._polled[key]
                self._hub.dismiss(client)
                await line.close(WSCloseCode.GOING_AWAY)

        self._polled[key] = line
        self._carriers.add(task := asyncio.create_task(carry()))
        task.add_done_callback(self._carriers.discard)
        task.add_done_callback(print_fault)
        return web.json_response({"line": f"/line/{key}"})

    def _line_of(self, request: web.Request) -> PolledLine:
        if not (line := self._polled.get(request.match_info["key"])):
            raise web.HTTPForbidden
        return line

    async def _poll(self, request: web.Request) -> web.StreamResponse:
        if (line := self._line_of(request)).is_polled:
            raise web.HTTPTooManyRequests
        return web.Response(body=await line.poll(), content_type="application/json")

    async def _post(self, request: web.Request) -> web.StreamResponse:
        line = self._line_of(request)
        try:
            line.post(await request.read())
        except web.HTTPRequestEntityTooLarge:
            await line.close(WSCloseCode.MESSAGE_TOO_BIG)
            raise
        return web.Response(status=204)

    async def _close_line(self, request: web.Request) -> web.StreamResponse:
        await self._line_of(request).close(WSCloseCode.OK)
        return web.Response(status=204)


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()
