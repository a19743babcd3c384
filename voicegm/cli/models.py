"""`voicegm models`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from voicegm.devices.terminal import Terminal
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, load_language
from voicegm.models.catalogue import Model, known_models
from voicegm.models.checking import is_usable
from voicegm.models.download import download_model
from voicegm.models.finding import find_model, present_models
from voicegm.speaking.natural import has_piper
from voicegm.table.problem import Problem, UsageProblem

_STEP = 20  # percent between lines of progress, since a screen reader reads out every one


def run(arguments: Namespace) -> int:
    narrator = Narrator(load_language(arguments.language or DEFAULT_LANGUAGE))
    if arguments.action == "list":
        _list(narrator)
    else:
        _get(_named(arguments.name), arguments, narrator)
    return 0


def _say(narrator: Narrator, key: str, **fields: object) -> None:
    Terminal(as_json=False).report({"type": "say", "text": narrator.line(key, **fields).text})


def _warn(narrator: Narrator, problem: Problem) -> None:
    Terminal(as_json=False).warn(narrator.problem(problem.key, problem.details).text)


def _list(narrator: Narrator) -> None:
    folders = {model: find_model(model) for model in known_models()}
    for model, folder in folders.items():
        state = narrator.line("model_state", folder=folder, name=model.name)
        purpose = narrator.line("model_purpose", kind=model.kind)
        _say(narrator, "model_listed", **_facts(model), purpose=purpose, state=state)
    for folder, kind in present_models().items():
        if not is_usable(folder, kind):
            _warn(narrator, Problem("broken_model", folder=folder))
        elif folder not in folders.values():
            _say(narrator, "model_own", folder=folder)


def _get(model: Model, arguments: Namespace, narrator: Narrator) -> None:
    if not arguments.again and (folder := find_model(model)):
        _say(narrator, "model_present", folder=folder)
        return
    _say(narrator, "model_fetching", **_facts(model))
    try:
        with _progress(narrator, arguments.plain) as on_progress:
            folder = download_model(model, on_progress)
    except KeyboardInterrupt:
        _say(narrator, "model_paused", name=model.name)
        raise
    _say(narrator, "model_ready", folder=folder)
    if model.kind == "piper":
        if not has_piper():
            _warn(narrator, Problem("no_piper"))
        _say(narrator, "model_use_voice")


def _named(name: str) -> Model:
    models, wanted = known_models(), name.strip().casefold()
    found = [model for model in models if model.name.casefold() == wanted]
    found = found or [model for model in models if wanted and wanted in model.name.casefold()]
    if len(found) != 1:
        known = tuple(model.name for model in found or models)
        raise UsageProblem("no_such_model", name=repr(name), known=known)
    return found[0]


def _facts(model: Model) -> dict[str, object]:
    return {fact: getattr(model, fact) for fact in ("name", "language", "megabytes", "licence")}


@contextmanager
def _progress(narrator: Narrator, is_plain: bool) -> Iterator[Callable[[float], None]]:
    """A bar at a terminal that takes colour, and a few plain lines anywhere else."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    console = Console()
    if sys.stdout.isatty() and not (is_plain or console.is_dumb_terminal or console.no_color):
        with Progress(
            BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), console=console
        ) as bar:
            task = bar.add_task("", total=1)
            yield lambda share: bar.update(task, completed=share)
        return
    told = 0

    def tell(share: float) -> None:
        nonlocal told
        if (percent := int(100 * share) // _STEP * _STEP) > told:
            told = percent
            _say(narrator, "model_progress", percent=percent)

    yield tell
