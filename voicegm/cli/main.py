"""Runs a command, and turns whatever goes wrong into a plain message and an exit status."""

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from voicegm.cli.arguments import build_parser
from voicegm.cli.messages import complain
from voicegm.devices.terminal import use_utf8
from voicegm.problem import Problem


def main(words: Sequence[str] | None = None) -> int:
    use_utf8()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    arguments = Namespace()
    try:
        arguments = build_parser().parse_args(words)
        # Each command loads only what it needs, so that it starts quickly.
        return int(import_module(f"voicegm.cli.{arguments.command}").run(arguments))
    except Problem as problem:
        complain(problem, arguments)
        return problem.status
    except KeyboardInterrupt:
        return 0
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
