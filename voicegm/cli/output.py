"""The terminal that suits whoever is reading."""

import os
import sys
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from voicegm.devices.terminal import Terminal
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.rules.cards import Card, Colour, Face


def open_terminal(arguments: Namespace, pack: Pack) -> Terminal:
    is_plain = arguments.plain or not sys.stdout.isatty() or os.environ.get("TERM") == "dumb"
    if arguments.json or is_plain:
        return Terminal(arguments.json)
    from voicegm.devices.screen import Screen

    def name_of(card: Mapping[str, Any]) -> str:
        colour, face = card["colour"], card["face"]
        return Narrator(pack).name(Card(colour and Colour(colour), face and Face(face))).text

    return Screen(pack.shared["screen"], name_of)
