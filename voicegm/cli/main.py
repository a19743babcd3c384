"""Runs a command, and turns whatever goes wrong into a plain message and an exit status."""

import os
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from voicegm.cli.stopping import Stopping, discard_output
from voicegm.table.problem import FAILED, Problem


def main(words: Sequence[str] | None = None) -> int:
    stopping = Stopping()
    # The matrices are small, so more threads would only spin, and hold up the sound card.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = Namespace()
    try:
        return _run(words, arguments, stopping)
    except KeyboardInterrupt:
        return _cut_short(arguments)
    except BrokenPipeError:  # the reader has had enough, as `head` does
        discard_output()
        return _cut_short(arguments)


def _cut_short(arguments: Namespace) -> int:
    """The exit status. A check or an export that did not reach its end has failed."""
    given = vars(arguments)
    is_unfinished = any(given.get(flag) for flag in ("expect", "export", "learn"))
    return FAILED if given.get("command") in ("doctor", "replay") or is_unfinished else 0


def _run(words: Sequence[str] | None, arguments: Namespace, stopping: Stopping) -> int:
    # Imported here, so that Ctrl-C is safe from the first moment.
    from voicegm.cli.arguments import build_parser
    from voicegm.cli.log import verbose_log
    from voicegm.cli.messages import complain, diagnose
    from voicegm.devices.terminal import use_utf8

    use_utf8()
    try:
        vars(arguments).update(vars(build_parser().parse_args(words)))
        with verbose_log(arguments):
            # Each command loads only what it needs, so that it starts quickly.
            return int(import_module(f"voicegm.cli.{arguments.command}").run(arguments))
    except Problem as problem:
        complain(problem, arguments)
        return problem.status
    except BrokenPipeError:
        raise
    except Exception as fault:
        if stopping.has_lost_the_terminal():  # a read or a write can fail before the signal comes
            return _cut_short(arguments)
        complain(diagnose(fault, arguments), arguments)
        return FAILED
