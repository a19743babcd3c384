"""Train the judge's weights. It needs PyTorch, flite, and the `bench` extra.

python -m lab.training --speech DIR scanner describer weighing

The weighing depends on the other two and on the judge's code, so fit it again after any change.
"""

import argparse
from pathlib import Path

import torch

import voicegm.hearing.judge
from lab.simulation.corpus import speech_folder
from lab.training.confidence import train_weighing
from lab.training.fitting import train_describer, train_scanner

PARTS = {"scanner": train_scanner, "describer": train_describer, "weighing": train_weighing}

parser = argparse.ArgumentParser(prog="python -m lab.training", description=__doc__)
parser.add_argument("parts", nargs="+", choices=PARTS, help="each replaces the judge's own file")
parser.add_argument("--speech", type=Path, default=speech_folder(), help="or VOICEGM_SPEECH")
options = parser.parse_args()
if options.speech is None or not (options.speech / "words").is_dir():
    parser.error("--speech must name the folder of recordings")
torch.set_num_threads(1)  # the matrices are too small to share out
for part in options.parts:
    PARTS[part](options.speech, Path(voicegm.hearing.judge.__file__).parent)
