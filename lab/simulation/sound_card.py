"""A virtual sound card: a PulseAudio server of our own, whose microphone hears its speaker."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

import soundfile
import soxr

from voicegm.sound import RATE, to_16_bits

DEVICES = ("--input-device", "pulse", "--output-device", "pulse")
_LONGEST_GAME = 1500  # seconds, after which a game has hung: Domino can take 700 on an unlucky deal


class VirtualSoundCard:
    def __enter__(self):
        self._folder = TemporaryDirectory()  # pytest's own paths are too long for a socket
        self._socket = Path(self._folder.name) / "socket"
        self._players = []
        self._speaker = "room"
        self.more_environment = {}
        self.plug_in()
        return self

    def __exit__(self, *error):
        self.unplug()
        self._folder.cleanup()

    @property
    def environment(self):
        server = f"unix:{self._socket}"
        return (
            os.environ
            | {
                "PULSE_SERVER": server,
                "PULSE_SOURCE": "room.monitor",
                "PULSE_SINK": self._speaker,
            }
            | self.more_environment
        )

    def plug_in(self):
        modules = (
            f"module-native-protocol-unix auth-anonymous=1 socket={self._socket}",
            "module-null-sink sink_name=room rate=48000 channels=2 norewinds=1",
        )
        own_folders = dict.fromkeys(
            ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), self._folder.name
        )
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
            + [f"--load={module}" for module in modules],
            env=os.environ | own_folders,
            stderr=subprocess.DEVNULL,
        )
        while "room" not in self.pactl("list", "short", "sinks"):
            assert self._server.poll() is None, "PulseAudio did not start"
            time.sleep(0.05)

    def echo_through(self, response):
        """The speaker reaches the microphone through this (taps,) impulse response."""
        file = Path(self._folder.name) / "response.wav"
        soundfile.write(file, soxr.resample(response, RATE, 48_000) / 3, 48_000, subtype="FLOAT")
        module = ("module-virtual-surround-sink", "sink_name=speaker", "sink_master=room")
        assert self.pactl("load-module", *module, f"hrir_left={file}", f"hrir_right={file}")
        self._speaker = "speaker"

    def unplug(self):
        for process in (*self._players, self._server):
            process.kill()
            process.wait()
        self._socket.unlink(missing_ok=True)

    def pactl(self, *words):
        done = subprocess.run(
            ["pactl", *words], env=self.environment, capture_output=True, text=True
        )
        return done.stdout

    def speak(self, sound):
        file = Path(self._folder.name) / f"{len(self._players)}.raw"
        file.write_bytes(to_16_bits(sound).tobytes())
        raw = ["--raw", "--format=s16le", f"--rate={RATE}", "--channels=1"]
        command = ["paplay", "--device=room", *raw, file]
        self._players.append(subprocess.Popen(command, env=self.environment))

    def press(self, keys):
        self.game.stdin.write(keys.encode())
        self.game.stdin.flush()

    def play(self, table, *arguments, until=None):
        """Runs `voicegm play --json`, hands each record to the table, and gives the exit status."""
        command = [sys.executable, "-m", "voicegm", "play", "--json", *map(str, arguments)]
        with subprocess.Popen(
            command, env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as self.game:
            watchdog = Timer(_LONGEST_GAME, self.game.kill)
            watchdog.start()
            try:
                for line in self.game.stdout:
                    print(f"{time.monotonic() % 1000:.1f}", line.decode()[:200].strip(), flush=True)
                    table.report(json.loads(line))
                    if until and until():
                        self.game.send_signal(signal.SIGINT)
                        until = None
                return self.game.wait()
            finally:
                watchdog.cancel()
                self.game.kill()
