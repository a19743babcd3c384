"""A server of models on loopback, which can misbehave as real ones do."""

import hashlib
import io
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random
from threading import Thread

from voicegm.models.catalogue import Model, ModelFile

NAME = "vosk-model-small-en-test"
VOSK_FILES = {
    "am/final.mdl": Random(0).randbytes(400_000),
    "conf/mfcc.conf": b"--use-energy=false",
    "conf/model.conf": b"--beam=10.0",
    "graph/HCLG.fst": b"graph",
}


def archive(files=VOSK_FILES, extra=()):
    """`extra` holds pairs of a member and its content, which are added as they are."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as zipped:
        for member, data in (*((f"{NAME}/{name}", data) for name, data in files.items()), *extra):
            zipped.writestr(member, data)
    return content.getvalue()


class ModelServer(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {}
        self.starts = []  # the first byte that each request asked for
        self.resumes = True
        self.drops_after = None  # bytes

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def offer(self, name, content, algorithm="md5"):
        self.files[f"/{name}"] = content
        checksum = {algorithm: hashlib.new(algorithm, content).hexdigest()}
        return ModelFile(f"http://127.0.0.1:{self.server_port}/{name}", len(content), **checksum)

    def vosk_model(self, content=None):
        return Model(NAME, "vosk", "en", "MIT", (self.offer("model.zip", content or archive()),))

    def handle_error(self, request, client_address):
        """A client that hangs up is part of the tests."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        asked = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        server.starts.append(asked)
        if self.path not in server.files:
            self.send_error(404)
            return
        start = asked if server.resumes else 0
        content = server.files[self.path][start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: server.drops_after])

    def log_message(self, *details):
        pass
