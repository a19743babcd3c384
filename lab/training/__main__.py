"""Make the judge's model. It needs flite, the `train` extra, and this clone's history.

python -m lab.training --speech DIR

It is seeded, and goes on from its checkpoints. Delete those of the parts that are to be made anew:
`scanner.pt`, `describer.pt`, and `lessons/` after any change to those two or to the evidence.
"""

import argparse
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import torch

from lab.release import ROOT
from lab.simulation.corpus import speech_folder
from lab.training.calibrating import calibrate
from lab.training.exporting import export_listening, export_weigher, write_manifest
from lab.training.fitting import train_describer, train_scanner
from lab.training.rehearsals import KINDS, Lesson, rehearse
from lab.training.weigher import fit_weigher
from voicegm.hearing.judge.voice_model import VoiceModel


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab.training", description=__doc__)
    parser.add_argument("--speech", type=Path, default=speech_folder(), help="or VOICEGM_SPEECH")
    parser.add_argument("--checkpoints", type=Path, default=ROOT / "build" / "checkpoints")
    parser.add_argument("--out", type=Path, default=ROOT / "models" / "judge")
    options = parser.parse_args()
    speech, checkpoints, out = options.speech, options.checkpoints, options.out
    if speech is None or not (speech / "excited").is_dir():
        parser.error("--speech must name the folder of recordings")
    torch.set_num_threads(1)  # the matrices are too small to share out
    torch.set_flush_denormal(True)
    (checkpoints / "lessons").mkdir(parents=True, exist_ok=True)
    scanner = train_scanner(speech, checkpoints / "scanner.pt")
    export_listening(scanner, train_describer(speech, checkpoints / "describer.pt"), out)
    write_manifest(out)
    with ProcessPoolExecutor(mp_context=get_context("fork")) as workers:
        tables = range(len(KINDS))
        lessons = list(workers.map(partial(lesson, speech, checkpoints, out), tables))
    export_weigher(fit_weigher(lessons), lessons[0], out)
    write_manifest(out, calibrate(speech, VoiceModel(out)))


def lesson(speech: Path, checkpoints: Path, out: Path, index: int) -> Lesson:
    file = checkpoints / "lessons" / f"{index}.pickle"
    if not file.exists():
        draft = file.with_suffix(".draft")
        draft.write_bytes(pickle.dumps(rehearse(speech, _model(out), index)))
        draft.replace(file)
    return pickle.loads(file.read_bytes())


_model = cache(VoiceModel)

if __name__ == "__main__":
    main()
