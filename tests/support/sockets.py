"""A page's WebSocket and its requests, with no browser."""

import json
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

from websockets import ConnectionClosed
from websockets.sync.client import connect

from tests.support.hosted import until


def get(address, **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc)
    connection.request("GET", f"{parts.path}?{parts.query}", headers=headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


class Page:
    def __init__(self, line):
        self.line, self.news = line, []
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def scenes(self):
        return [news["scene"] for news in self.news[:] if "scene" in news]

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
                    self.send("pong", ping=news["ping"], at=0)


@contextmanager
def opened(address, **options):
    parts = urlsplit(address)
    with connect(f"ws://{parts.netloc}/socket{parts.path}", proxy=None, **options) as line:
        yield Page(line)
