"""Turning a file's bytes into text, however it was saved."""

import codecs
import json
from pathlib import Path
from typing import Any, TextIO, cast


def open_text(file: Path, may_be_legacy: bool = False) -> TextIO:
    """UTF-8, -16 or -32, with or without a byte-order mark, and with any line ends.

    If it `may_be_legacy`, what is not valid is read as an old Notepad's western code page.
    """
    text: Any = file.open(encoding="utf-8")
    try:
        encoding = json.detect_encoding(text.buffer.peek(4)[:4])  # a pipe cannot be opened twice
    except OSError:
        text.close()
        raise
    text.reconfigure(encoding=encoding, errors="voicegm-legacy" if may_be_legacy else "strict")
    return cast(TextIO, text)


def read_text(file: Path) -> str:
    with open_text(file) as text:
        return text.read()


def _as_legacy(fault: UnicodeError) -> tuple[str, int]:
    assert isinstance(fault, UnicodeDecodeError)
    return fault.object[fault.start : fault.end].decode("cp1252", "replace"), fault.end


codecs.register_error("voicegm-legacy", _as_legacy)
