"""Turning a file's bytes into text, however it was saved."""

import json
import re
from pathlib import Path
from typing import Any, TextIO, cast

_MOST_BYTES = 40_000_000  # more than the largest document takes, in any encoding


def open_text(file: Path) -> TextIO:
    """UTF-8, -16 or -32, with or without a byte-order mark, and with any line ends."""
    text: Any = file.open(encoding="utf-8")
    try:
        encoding = json.detect_encoding(text.buffer.peek(4)[:4])  # a pipe cannot be opened twice
    except OSError:
        text.close()
        raise
    text.reconfigure(encoding=encoding)
    return cast(TextIO, text)


def read_text(file: Path) -> str:
    with open_text(file) as text:
        return text.read()


def read_by_hand(file: Path) -> str:
    """A file that a person typed, which may also be in an old Notepad's western code page.

    Every line end becomes a newline. Only the start of a file too big for any document is read.
    """
    from bs4 import UnicodeDammit  # late, since a game reads no such file

    with file.open("rb") as raw:
        content = raw.read(_MOST_BYTES)
    # It tries these in order. A statistical detector takes "£5" in UTF-8 for the code page.
    read = UnicodeDammit(content, user_encodings=[json.detect_encoding(content), "cp1252"])
    return re.sub("\r\n?", "\n", read.unicode_markup or "")
