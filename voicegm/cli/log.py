"""`--verbose`: the log of every module of voicegm, on standard error."""

import logging
import platform
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from voicegm import __version__

_FORMAT = "%(asctime)s.%(msecs)03d %(levelname)s %(name)s: %(message)s"
_log = logging.getLogger("voicegm")


@contextmanager
def verbose_log(arguments: Namespace) -> Iterator[None]:
    """Without the flag nothing is logged, not even a warning. Libraries' logs are left alone."""
    is_verbose = getattr(arguments, "verbose", False)
    handler = logging.StreamHandler(sys.stderr) if is_verbose else logging.NullHandler()
    handler.setFormatter(logging.Formatter(_FORMAT, "%H:%M:%S"))
    level = _log.level
    _log.addHandler(handler)
    if is_verbose:
        _log.setLevel(logging.DEBUG)
        python = platform.python_version()
        _log.info("version %s, Python %s, %s", __version__, python, platform.platform())
        _log.info("arguments: %r", vars(arguments))
    try:
        yield
    except Exception:
        _log.debug("the command failed", exc_info=True)
        raise
    finally:
        _log.removeHandler(handler)
        _log.setLevel(level)
