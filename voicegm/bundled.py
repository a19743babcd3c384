"""Where the data that ships with voicegm lies."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = _PACKAGE / "_bundled"

# A wheel carries the data inside the package. A clone keeps it at the top, where people find it.
_ROOT = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent

GRAMMARS = _ROOT / "grammars"
MODELS = _ROOT / "models"
DEMO = _ROOT / "fixtures" / "games" / "call-out"
