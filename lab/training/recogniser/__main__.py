"""Make the recogniser's model. It needs flite and the `train` extra.

python -m lab.training.recogniser --speech DIR

It is seeded, and goes on from `recogniser.pt` among its checkpoints. After a change to the search
or to its features, `--calibrate` fits the thresholds again and leaves the network as it is.
"""

import argparse
from pathlib import Path

from lab import ROOT
from lab.simulation.corpus import speech_folder
from lab.training.recogniser.calibrating import calibrate, write_manifest
from voicegm.hearing.recognisers.builtin.model import DICTIONARY, NETWORK, PhoneModel


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab.training.recogniser", description=__doc__)
    parser.add_argument("--speech", type=Path, default=speech_folder(), help="or VOICEGM_SPEECH")
    parser.add_argument("--checkpoints", type=Path, default=ROOT / "build" / "checkpoints")
    parser.add_argument("--out", type=Path, default=ROOT / "models" / "recogniser")
    parser.add_argument("--calibrate", action="store_true", help="do nothing else")
    options = parser.parse_args()
    speech, out = options.speech, options.out
    if speech is None or not (speech / "more-talk").is_dir():
        parser.error("--speech must name the folder of recordings")
    if not options.calibrate:
        _train(speech, options.checkpoints, out)
    write_manifest(out)
    write_manifest(out, calibrate(speech, PhoneModel(out)))


def _train(speech: Path, checkpoints: Path, out: Path) -> None:
    import torch  # which calibrating does not need

    from lab.training.recogniser.dictionary import write_dictionary
    from lab.training.recogniser.exporting import export
    from lab.training.recogniser.network import LOWER
    from lab.training.recogniser.teaching import Course

    torch.set_num_threads(1)  # the matrices are too small to share out
    torch.set_flush_denormal(True)
    for folder in (checkpoints, out):
        folder.mkdir(parents=True, exist_ok=True)
    course = Course(speech, checkpoints)
    network = course.train()
    course.round(network, network.layers[LOWER:])
    export(network, out / NETWORK)
    write_dictionary(out / DICTIONARY)


if __name__ == "__main__":
    main()
