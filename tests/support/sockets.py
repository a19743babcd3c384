"""A page's line of either kind, and its other requests, with no browser."""

import json
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.hosted import until

_REFUSING_SOCKETS = """
import runpy, sys
from aiohttp import web
from voicegm.frontends.web.server import Server

async def refuse(server, request, accept=Server._socket):
    if server._passes.viewer_of(request.match_info["secret"]).player in {players}:
        raise web.HTTPBadGateway
    return await accept(server, request)

Server._socket = refuse
sys.argv += ["--port={port}"]
runpy.run_module("voicegm", run_name="__main__")
"""


def refusing_sockets(*players, port=0):
    """A `program` for `Hosted`, in which these players' WebSockets fail."""
    return sys.executable, "-c", _REFUSING_SOCKETS.format(players=players, port=port)


def request(method, address, body=None, **headers):
    parts = urlsplit(address)
    with closing(HTTPConnection(parts.netloc)) as connection:
        connection.request(method, f"{parts.path}?{parts.query}", body, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
    return response


def get(address, **headers):
    return request("GET", address, **headers)


class RefusedError(Exception):
    def __init__(self, status, text):
        super().__init__(status, text)
        self.status, self.text = status, text


class PolledLine:
    """As much of a WebSocket as `Page` uses, over ordinary requests."""

    def __init__(self, address, origin=None):
        door, _, secret = address.rpartition("/")
        opening = request("POST", f"{door}/lines/{secret}", **{"Origin": origin} if origin else {})
        if opening.status != 200:
            raise RefusedError(opening.status, opening.text)
        self.address, self.close_code = door + json.loads(opening.text)["line"], None

    def __iter__(self):
        with suppress(ConnectionError):
            while not self.close_code and (response := get(self.address)).status == 200:
                body = json.loads(response.text)
                self.close_code = body["close_code"] or None
                yield from map(json.dumps, body["news"])

    def send(self, message):
        with suppress(ConnectionError):
            request("POST", self.address, message)

    def close(self):
        with suppress(ConnectionError):
            request("DELETE", self.address)


class Page:
    def __init__(self, line):
        self.line, self.news, self._opened = line, [], time.perf_counter()
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def scenes(self):
        return [news["scene"] for news in self.news[:] if "scene" in news]

    def clock(self, moment):
        """Milliseconds on the page's own clock, which is not this computer's."""
        return 1000 * (moment - self._opened)

    def until(self, is_so):
        return until(lambda: next((s for s in self.scenes[-1:] if is_so(s)), None))

    def send(self, kind, **fields):
        self.line.send(json.dumps({"type": kind, **fields}))

    def close_code(self):
        until(lambda: not self._reader.is_alive())
        return self.line.close_code

    def _read(self):
        with suppress(ConnectionClosed):
            for message in self.line:
                self.news.append(news := json.loads(message))
                if "ping" in news:
                    self.send("pong", ping=news["ping"], at=self.clock(time.perf_counter()))


@contextmanager
def opened(address, **options):
    parts = urlsplit(address)
    try:
        with connect(f"ws://{parts.netloc}/socket{parts.path}", proxy=None, **options) as line:
            yield Page(line)
    except InvalidStatus as fault:
        raise RefusedError(fault.response.status_code, fault.response.body.decode()) from None


@contextmanager
def polled(address, **options):
    with closing(PolledLine(address, **options)) as line:
        yield Page(line)
