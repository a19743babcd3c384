"""A picture of races, with their onsets."""

import logging
import warnings
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from voicegm.devices.audio_files import read_audio
from voicegm.language.line import Line, Part
from voicegm.language.narrator import Narrator
from voicegm.race_files import LONGEST_RACE
from voicegm.sound import RATE, Samples, to_samples
from voicegm.storage.files import writing
from voicegm.table.problem import UsageProblem
from voicegm.table.verdict import Call, Verdict

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_RACES = 30
_SUFFIXES = (".png", ".svg", ".pdf")
_PANEL = (10, 2.4)  # inches
_COLUMNS = 1_500  # of the waveform: about one for each pixel
_LEAST_HEIGHT = 0.02  # of full scale, so that silence looks like silence
_HEADROOM = 1.3  # for the labels
_BEFORE, _AFTER = 1.0, 2.0  # seconds shown around the calls
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7")  # distinct with any colour blindness
_LABEL_STEP = 0.14  # of a panel's height
_LABEL_ROWS = 6
_PLAIN_TEXT: Any = {"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none"}


def check_plot(picture: Path, races: int) -> None:
    if picture.suffix.lower() not in _SUFFIXES:
        raise UsageProblem("plot_format", file=str(picture), known=_SUFFIXES)
    if races > MOST_RACES:
        raise UsageProblem("many_plots", races=races, most=MOST_RACES)


def draw_races(races: Sequence[tuple[str, Verdict]], picture: Path, narrator: Narrator) -> None:
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it reports on its font cache
    import matplotlib  # late: it takes half a second
    from matplotlib.figure import Figure

    content = BytesIO()
    with matplotlib.rc_context(_PLAIN_TEXT), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of letters that its font lacks
        figure = Figure((_PANEL[0], _PANEL[1] * len(races)), dpi=120, layout="constrained")
        panels = figure.subplots(len(races), squeeze=False)[:, 0]
        for panel, (file, verdict) in zip(panels, races, strict=True):
            _draw_race(panel, file, verdict, narrator)
        panels[-1].set_xlabel(narrator.line("plot_time").text)
        figure.savefig(content, format=picture.suffix[1:].lower())
    with writing(picture):
        picture.write_bytes(content.getbuffer())


def _draw_race(panel: "Axes", file: str, verdict: Verdict, narrator: Narrator) -> None:
    sound = read_audio(Path(file), LONGEST_RACE)
    onsets = [call.onset for call in verdict.calls] + ([verdict.onset] if verdict.onset else [])
    start = to_samples(max(min(onsets, default=0) - _BEFORE, 0))
    stop = to_samples(max(onsets, default=LONGEST_RACE) + _AFTER)
    _draw_waveform(panel, sound[start:stop], start)
    if verdict.onset is not None and not verdict.calls:
        panel.axvline(verdict.onset, color="black", linestyle=":")
    for index, call in enumerate(verdict.calls):
        _mark(panel, index, call, narrator)
    title = narrator.line(
        "plot_title",
        file=file.encode(errors="replace").decode(),
        verdict=verdict.kind,
        confidence=f"{verdict.confidence or 0:.2f}",
    )
    panel.set_title(title.text, loc="left", fontsize=11)


def _draw_waveform(panel: "Axes", sound: Samples, start: int) -> None:
    """`sound` is (samples, channels), from sample `start` of its file."""
    edges = np.arange(0, len(sound), max(len(sound) // _COLUMNS, 1))
    low = np.minimum.reduceat(sound.min(axis=1), edges)
    high = np.maximum.reduceat(sound.max(axis=1), edges)
    panel.fill_between((start + edges) / RATE, low, high, color="0.6", linewidth=0.5)
    height = _HEADROOM * max(float(np.abs(sound).max()), _LEAST_HEIGHT)
    panel.set_ylim(-height, height)
    panel.margins(x=0)
    panel.spines[["top", "right"]].set_visible(False)


def _mark(panel: "Axes", index: int, call: Call, narrator: Narrator) -> None:
    colour = _COLOURS[index % len(_COLOURS)]
    phrase = None if call.phrase is None else Line((Part(call.phrase, verbatim=True),))
    label = narrator.line("plot_call", player=call.player, phrase=phrase, onset=f"{call.onset:.3f}")
    panel.axvline(call.onset, color=colour, linestyle="--" if index else "-")
    panel.annotate(
        label.text,
        (call.onset, 0.98 - _LABEL_STEP * (index % _LABEL_ROWS)),
        xycoords=("data", "axes fraction"),
        xytext=(5, 0),
        textcoords="offset points",
        verticalalignment="top",
        bbox={"facecolor": "white", "edgecolor": colour, "pad": 2},
    )
