"""Make the judge's model. It needs flite and the `train` extra.

python -m lab.training --speech DIR [--start-from models/judge]

It is seeded, and goes on from its checkpoints. Delete those of the parts that are to be made anew:
`scanner.pt`, `describer.pt`, and `trials/` after any change to those two or to the features.
"""

import argparse
import pickle
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch

from lab import ROOT
from lab.simulation.corpus import speech_folder
from lab.training.ablation import print_ablation
from lab.training.calibrating import calibrate, layer_scale
from lab.training.dataset import TableTrials, trials_at
from lab.training.exporting import export_listening, export_weigher, read_weights, write_manifest
from lab.training.fitting import new_describer, train_describer, train_scanner
from lab.training.networks import Describer, Scanner
from lab.training.weigher import batches, fit_weigher
from voicegm.hearing.judge.voice_model import LAYER_SCALE, VoiceModel
from voicegm.hearing.recognisers.builtin.model import shipped_model as recogniser


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab.training", description=__doc__)
    add = parser.add_argument
    add("--speech", type=Path, default=speech_folder(), help="or VOICEGM_SPEECH")
    add("--checkpoints", type=Path, default=ROOT / "build" / "checkpoints")
    add("--out", type=Path, default=ROOT / "models" / "judge")
    add("--start-from", type=Path, metavar="DIR", help="train this model further")
    add("--scanner-steps", type=int, default=12_000)
    add("--describer-steps", type=int, default=8000)
    add("--tables", type=int, default=850, help="for the weigher")
    add("--ablation", action="store_true", help="print what each of the weigher's features adds")
    options = parser.parse_args()
    speech, checkpoints, out = options.speech, options.checkpoints, options.out
    if speech is None or not (speech / "excited").is_dir():
        parser.error("--speech must name the folder of recordings")
    torch.set_num_threads(1)  # the matrices are too small to share out
    torch.set_flush_denormal(True)
    (checkpoints / "trials").mkdir(parents=True, exist_ok=True)

    scanner, describer = _first_networks(speech, options.start_from)
    train_scanner(scanner, speech, options.scanner_steps, checkpoints / "scanner.pt")
    before = deepcopy(describer.state_dict())
    train_describer(describer, speech, options.describer_steps, checkpoints / "describer.pt")
    if options.start_from:  # half way between the two does better than either on new speakers
        describer.load_state_dict(
            {n: (own + before[n]) / 2 for n, own in describer.state_dict().items()}
        )
    export_listening(scanner, describer, out)
    np.save(out / LAYER_SCALE, layer_scale(speech))
    write_manifest(out)
    with ProcessPoolExecutor(mp_context=get_context("fork")) as workers:
        found = workers.map(partial(_trials, speech, checkpoints, out), range(options.tables))
        tables = [table for own in found for table in own]
    export_weigher(fit_weigher(batches(tables)), out)
    write_manifest(out, calibrate(speech, _model(out)))
    if options.ablation:
        print_ablation(tables)


def _first_networks(speech: Path, earlier: Path | None) -> tuple[Scanner, Describer]:
    torch.manual_seed(1)
    if earlier is None:
        return Scanner(), new_describer(speech)
    scanner, describer = Scanner(), Describer()
    read_weights(scanner, earlier / "scanner.onnx")
    read_weights(describer, earlier / "describer.onnx")
    return scanner, describer


def _trials(speech: Path, checkpoints: Path, out: Path, index: int) -> list[TableTrials]:
    file = checkpoints / "trials" / f"{index}.pickle"
    if not file.exists():
        draft = file.with_suffix(".draft")
        draft.write_bytes(pickle.dumps(trials_at(speech, _model(out), index)))
        draft.replace(file)
    return pickle.loads(file.read_bytes())


@cache
def _model(folder: Path) -> VoiceModel:
    return VoiceModel(folder, recogniser())


if __name__ == "__main__":
    main()
