"""Firefox over WebDriver BiDi, and WebKit over WebDriver. Windows, scripts and clicks."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

from websockets.sync.client import connect

from tests.support.hosted import PATIENCE, until
from tests.support.sockets import request

_OFF = (
    "app.normandy.enabled app.update.enabled browser.newtabpage.enabled browser.search.update"
    " browser.region.update.enabled browser.safebrowsing.malware.enabled"
    " browser.safebrowsing.phishing.enabled browser.safebrowsing.downloads.enabled"
    " browser.safebrowsing.blockedURIs.enabled datareporting.healthreport.uploadEnabled"
    " datareporting.policy.dataSubmissionEnabled dom.push.connection.enabled"
    " extensions.getAddons.cache.enabled extensions.systemAddon.update.enabled"
    " extensions.update.enabled media.gmp-manager.updateEnabled"
    " network.captive-portal-service.enabled network.connectivity-service.enabled"
    " network.prefetch-next toolkit.telemetry.enabled"
)
_PREFERENCES = dict.fromkeys(_OFF.split(), False) | {
    "network.dns.disabled": True,  # whatever else it would fetch, it finds no host
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "ui.prefersReducedMotion": 1,
}


class Window:
    def __init__(self, driver, address, size):
        self._driver, self._handle = driver, driver.open(size)
        self.go(address)

    def go(self, address):
        self._driver.go(self._handle, address)

    def run(self, function, *arguments):
        """What a JavaScript function returns. None while the page is being replaced."""
        call = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        return json.loads(self._driver.evaluate(self._handle, call) or "null")

    def has(self, selector):
        return self.run("(selector) => document.querySelector(selector) !== null", selector)

    def text(self, selector):
        return self.run("(selector) => document.querySelector(selector).textContent", selector)

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._driver.act(self._handle, [{"type": "pointer", "id": "mouse", "actions": steps}])


class _Firefox:
    def __init__(self, line):
        self._line, self._numbers = line, count()
        self._ask("session.new", capabilities={})

    def open(self, size):
        handle = self._ask("browsingContext.create", type="window")["context"]
        viewport = {"width": size[0], "height": size[1]}
        self._ask("browsingContext.setViewport", context=handle, viewport=viewport)
        return handle

    def go(self, handle, address):
        self._ask("browsingContext.navigate", context=handle, url=address, wait="complete")

    def evaluate(self, handle, expression):
        target = {"context": handle}
        found = self._ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert found["type"] == "success", found
        return found["result"]["value"]

    def act(self, handle, actions):
        self._ask("input.performActions", context=handle, actions=actions)

    def _ask(self, method, **params):
        self._line.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        answer = json.loads(self._line.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


class _WebKit:
    def __init__(self, address):
        self._address = f"{address}/session"
        self._address += "/" + self._ask("", capabilities={})["sessionId"]

    def open(self, size):
        handle = self._ask("/window/new", type="window")["handle"]
        self._ask("/window", handle=handle)
        self._ask("/window/rect", width=size[0], height=size[1])
        return handle

    def go(self, handle, address):
        self._ask("/window", handle=handle)
        self._ask("/url", url=address)

    def evaluate(self, handle, expression):
        self._ask("/window", handle=handle)
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def act(self, handle, actions):
        self._ask("/window", handle=handle)
        self._ask("/actions", actions=actions)

    def _ask(self, path, **body):
        answer = request("POST", self._address + path, json.dumps(body))
        assert answer.status == 200, answer.text
        return json.loads(answer.text)["value"]


@contextmanager
def firefox(home):
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _PREFERENCES.items())
    (home / "user.js").write_text("".join(lines))
    flags = ("--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0")
    # Without this variable, a release of Firefox ignores the preference for its settings server.
    with _started("firefox-esr", *flags, home=home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1") as browser:
        told = home / "WebDriverBiDiServer.json"
        until(lambda: _is_running(browser) and told.exists() and told.read_text().endswith("}"))
        address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(told.read_text()))
        with connect(address, proxy=None, ping_interval=None) as line:
            yield _Firefox(line)


@contextmanager
def webkit(home):
    """Its small browser fetches nothing by itself. It cannot run without a screen."""
    with ExitStack() as stack:
        screen = ("-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24")
        display = stack.enter_context(_started("Xvfb", *screen, home=home)).stdout.readline()
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        settings = {
            "DISPLAY": f":{int(display)}",
            "GDK_BACKEND": "x11",
            "GIO_USE_PROXY_RESOLVER": "dummy",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        driver = _started("WebKitWebDriver", f"--port={port}", home=home, **settings)
        process, address = stack.enter_context(driver), f"http://127.0.0.1:{port}"
        until(lambda: _is_running(process) and _answers(f"{address}/status"))
        yield _WebKit(address)


@contextmanager
def _started(name, *flags, home, **settings):
    """In a process group of its own, which ends with it."""
    program = shutil.which(name)
    assert program, f"there is no {name}: scripts/test --all installs it"
    env = {"PATH": os.environ["PATH"], "HOME": str(home)} | settings
    with subprocess.Popen(
        [program, *flags], stdout=subprocess.PIPE, env=env, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _is_running(process):
    assert process.poll() is None, f"{process.args[0]} has ended"
    return True


def _answers(address):
    with suppress(ConnectionError):
        return request("GET", address).status == 200
    return False
