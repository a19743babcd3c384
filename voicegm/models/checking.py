"""The one check of whether a model's folder is usable, short of loading it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Kind = Literal["vosk", "piper"]


@dataclass(frozen=True)
class _VoskLayout:
    network: str
    settings: tuple[str, ...]
    graph_folder: str


_VOSK_LAYOUTS = (
    _VoskLayout("am/final.mdl", ("conf/mfcc.conf", "conf/model.conf"), "graph"),
    _VoskLayout("final.mdl", ("mfcc.conf",), "."),  # the older one
)
_VOSK_GRAPHS = (("HCLr.fst", "Gr.fst", "disambig_tid.int"), ("HCLG.fst",))  # small, or large
_IVECTOR_FILES = ("final.ie", "final.dubm", "final.mat", "global_cmvn.stats", "splice.conf")
_IVECTOR_INPUT = b"input-node name=ivector"
_NETWORK_HEAD = 4_000_000  # bytes, within which a network lists its inputs


def is_usable(folder: Path, kind: Kind) -> bool:
    try:
        if kind == "vosk":
            return _holds_vosk(vosk_root(folder))
        voices = folder.glob("[!.]*.onnx")
        return any(_has(folder, voice.name, f"{voice.name}.json") for voice in voices)
    except OSError:  # such as a folder that may not be listed
        return False


def vosk_root(folder: Path) -> Path:
    """Unpacking by hand often leaves the model in a folder inside the folder."""
    return next(filter(_holds_vosk, (folder, *sorted(folder.glob("vosk-model-*")))), folder)


def _holds_vosk(folder: Path) -> bool:
    return any(
        _has(folder, layout.network, *layout.settings)
        and any(_has(folder / layout.graph_folder, *graph) for graph in _VOSK_GRAPHS)
        and (
            _has(folder / "ivector", *_IVECTOR_FILES) or not _needs_ivector(folder / layout.network)
        )
        for layout in _VOSK_LAYOUTS
    )


def _needs_ivector(network: Path) -> bool:
    """Vosk loads such a network without its i-vector files, and fails only at the first word."""
    try:
        with network.open("rb") as content:
            return _IVECTOR_INPUT in content.read(_NETWORK_HEAD)
    except OSError:
        return True


def _has(folder: Path, *files: str) -> bool:
    try:
        return all((folder / file).stat().st_size > 0 for file in files)
    except OSError:
        return False
