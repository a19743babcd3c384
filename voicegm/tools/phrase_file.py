"""Reading the phrases for `voicegm hear`: lines of `meaning: template`."""

import re
from pathlib import Path

from voicegm.storage.files import LARGEST_DOCUMENT, reading
from voicegm.table.problem import Problem
from voicegm.text_files import read_by_hand

_LINE = re.compile(r"([^:\uff1a]*[^:\uff1a\s])\s*[:\uff1a]\s*(.+)")
_PADDING = " \t\xa0\ufeff\u200b\x1a\0"


def read_templates(file: Path) -> dict[int, tuple[str, str]]:
    """Each with its meaning, by line. Empty lines and those that start with # are passed over."""
    with reading(file):
        content = read_by_hand(file)
    if len(content) > LARGEST_DOCUMENT:
        raise Problem("damaged_file", file=str(file))
    templates = {}
    for number, line in enumerate(content.split("\n"), 1):
        line = line.strip(_PADDING)
        if line and not line.startswith("#"):
            if not (parts := _LINE.fullmatch(line)):
                raise Problem("phrases_syntax", file=str(file), line=number)
            templates[number] = parts[1], parts[2]
    if not templates:
        raise Problem("phrases_empty", file=str(file))
    return templates
