"""The review's page. It answers only on this computer, and only to the address that it printed."""

import asyncio
import logging
import secrets
import socket
from collections.abc import Awaitable, Callable
from html import escape
from io import BytesIO
from pathlib import Path
from string import Template

import msgspec
import soundfile
from aiohttp import web

from voicegm.frontends.web.addresses import LOOPBACK, own_names
from voicegm.language.text import normalise
from voicegm.sound import RATE, mixed_down, to_16_bits
from voicegm.table.problem import Problem
from voicegm.tools.review import sheets
from voicegm.tools.review.evening import Evening, Item, Race, Say
from voicegm.tools.review.labels import Labels
from voicegm.tools.review.telling import Teller

PAGE = Path(__file__).with_name("page")

_TYPES = {".js": "text/javascript", ".css": "text/css"}
_LONGEST_LABEL = 4096  # bytes
_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

# A stranger's malformed request must not print a traceback.
_quiet = logging.getLogger(f"{__name__}.requests")
_quiet.disabled = True


class ReviewServer:
    def __init__(
        self, evening: Evening, labels: Labels, teller: Teller, port: socket.socket
    ) -> None:
        self._labels, self._teller, self._port = labels, teller, port
        self._items = evening.in_order()
        self._secret, self._nonce = secrets.token_hex(16), secrets.token_hex(16)
        number = port.getsockname()[1]
        self._hosts = {f"{name}:{number}" for name in own_names(on_network=False)}
        self.url = f"http://{LOOPBACK}:{number}/{self._secret}/"
        files = (file for file in PAGE.rglob("*") if file.suffix in _TYPES)
        self._files = {file.relative_to(PAGE).as_posix(): file for file in files}
        self._is_done = asyncio.Event()

    async def serve(self) -> None:
        """Until the page says that the person has finished."""
        app = web.Application(middlewares=[self._guard], client_max_size=_LONGEST_LABEL)
        app.on_response_prepare.append(self._add_headers)
        app.router.add_get("/{secret}/", self._page)
        app.router.add_get("/{secret}/files/{name:.+}", self._file)
        app.router.add_get("/{secret}/clips", self._contents)
        app.router.add_get("/{secret}/clips/{number}", self._sheet)
        app.router.add_get("/{secret}/clips/{number}/sound", self._sound)
        app.router.add_post("/{secret}/clips/{number}", self._label)
        app.router.add_post("/{secret}/done", self._finish)
        runner = web.AppRunner(app, access_log=None, logger=_quiet, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.SockSite(runner, self._port).start()
            await self._is_done.wait()
        finally:
            await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        """Any site can send requests here, and can give this computer a name of its own."""
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        secret = request.match_info.get("secret", "").encode(errors="replace")
        is_own = host in self._hosts and origin in (None, f"http://{host}")
        if not (is_own and secrets.compare_digest(secret, self._secret.encode())):
            raise web.HTTPForbidden
        try:
            return await handler(request)
        except Problem as problem:
            return web.json_response({"problem": self._teller.problem(problem).text}, status=409)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        policy = (
            f"default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{self._nonce}'; "
            "connect-src 'self'; media-src blob:; img-src data:; base-uri 'none'; "
            "form-action 'none'; frame-ancestors 'none'"
        )
        response.headers.update(
            {
                "Content-Security-Policy": policy,
                "Referrer-Policy": "same-origin",
                "X-Content-Type-Options": "nosniff",
                "Cache-Control": "no-store",
                "Server": "voicegm",
            }
        )

    async def _page(self, request: web.Request) -> web.StreamResponse:
        pack = self._teller.pack
        fields = {key: self._teller.label(key) for key in pack.shared["review"]}
        fields |= {"lang": pack.code, "dir": pack.entry("page", "direction"), "nonce": self._nonce}
        page = Template((PAGE / "index.html").read_text("utf-8"))
        text = page.substitute({key: escape(value) for key, value in fields.items()})
        return web.Response(text=text, content_type="text/html")

    async def _file(self, request: web.Request) -> web.StreamResponse:
        if not (file := self._files.get(request.match_info["name"])):
            raise web.HTTPNotFound
        return web.Response(text=file.read_text("utf-8"), content_type=_TYPES[file.suffix])

    async def _contents(self, request: web.Request) -> web.StreamResponse:
        self._labels.refresh()
        return web.json_response([sheets.row(i, self._labels, self._teller) for i in self._items])

    async def _sheet(self, request: web.Request) -> web.StreamResponse:
        return web.json_response(sheets.sheet(self._item(request), self._labels, self._teller))

    async def _sound(self, request: web.Request) -> web.StreamResponse:
        content = BytesIO()
        sound = to_16_bits(mixed_down(self._item(request).clip.read()))
        soundfile.write(content, sound, RATE, format="WAV")
        return web.Response(body=content.getvalue(), content_type="audio/wav")

    async def _label(self, request: web.Request) -> web.StreamResponse:
        item, body = self._item(request), await request.read()
        try:
            if isinstance(item, Race):
                label = msgspec.json.decode(body, type=sheets.RaceAnswer).label(item)
                self._labels.label_race(item, label)
            elif isinstance(item, Say):
                words = msgspec.json.decode(body, type=sheets.SayAnswer).words
                self._labels.label_say(item, normalise(words or "") or None)
        except ValueError as fault:
            raise web.HTTPBadRequest from fault
        return web.json_response(sheets.row(item, self._labels, self._teller))

    async def _finish(self, request: web.Request) -> web.StreamResponse:
        self._is_done.set()
        return web.json_response({})

    def _item(self, request: web.Request) -> Item:
        number = request.match_info["number"][:9]
        if not (number.isdecimal() and int(number) < len(self._items)):
            raise web.HTTPNotFound
        return self._items[int(number)]
