"""An offline game master that families play with by voice alone.

The names in `__all__` are the whole of its Python API. `docs/tools.md` describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voicegm.race_files import RaceJudge
    from voicegm.table.problem import Problem
    from voicegm.table.verdict import Call, Verdict

__version__ = "0.2.0"
__all__ = ["Call", "Problem", "RaceJudge", "Verdict"]

_MODULES = {
    "Call": "table.verdict",
    "Problem": "table.problem",
    "RaceJudge": "race_files",
    "Verdict": "table.verdict",
}


def __getattr__(name: str) -> object:
    """Each is loaded on first use, so that the command line starts quickly."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
