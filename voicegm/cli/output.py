"""The display that suits whoever is reading."""

import os
import sys
from argparse import Namespace

from voicegm.devices.terminal import Terminal
from voicegm.frontends.terminal.display import Captions, JsonLines
from voicegm.language.pack import Pack


def open_display(arguments: Namespace, pack: Pack) -> Captions:
    if arguments.json:
        return JsonLines(Terminal(as_json=True))
    if arguments.plain or not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return Captions(Terminal(as_json=False))
    from voicegm.frontends.terminal.screen import Screen

    return Screen(pack, is_typed=getattr(arguments, "text", False))
