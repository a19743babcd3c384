"""How often a race keeps its verdict when it is saved in another format.

VOICEGM_SPEECH=... python -m lab.benchmarks.formats [TABLES]
"""

import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
import soxr

from lab.simulation.corpus import Speech, load_words, speech_folder
from lab.simulation.races import Setting, Table
from voicegm import RaceJudge
from voicegm.sound import RATE

RACES_A_TABLE = 10
GAIN = 2  # peaks of about half of full scale, as a recorder's level is set


@dataclass(frozen=True)
class Form:
    suffix: str
    rate: int = RATE
    subtype: str | None = None

    def save(self, stem, sound):
        file = Path(f"{stem}.{self.suffix}")
        file.parent.mkdir(parents=True, exist_ok=True)
        sound = sound if self.rate == RATE else soxr.resample(sound, RATE, self.rate)
        if self.suffix == "m4a":
            raw = ["-f", "f32le", "-ar", str(self.rate), "-ac", str(sound.shape[1]), "-i", "-"]
            command = ["ffmpeg", "-v", "error", "-y", *raw, "-b:a", "64k", f"file:{file}"]
            subprocess.run(command, input=sound.astype("<f4").tobytes(), check=True)
        else:
            soundfile.write(file, np.clip(sound, -1, 1), self.rate, self.subtype)
        return file


CLEAN = Form("wav", RATE, "FLOAT")
NARROW = Form("wav", 8_000, "PCM_16")
CASES = {  # the form of the races, and that of the takes
    "WAV, 16 bits, 16 kHz": (Form("wav", RATE, "PCM_16"), CLEAN),
    "FLAC, 16 bits, 44.1 kHz": (Form("flac", 44_100, "PCM_16"), CLEAN),
    "AIFF, 24 bits, 96 kHz": (Form("aiff", 96_000, "PCM_24"), CLEAN),
    "Ogg Vorbis, 48 kHz": (Form("ogg", 48_000), CLEAN),
    "MP3, 44.1 kHz": (Form("mp3", 44_100), CLEAN),
    "M4A, 64 kbit/s, 44.1 kHz": (Form("m4a", 44_100), CLEAN),
    "WAV, 8 bits, 16 kHz": (Form("wav", RATE, "PCM_U8"), CLEAN),
    "8 kHz races, 16 kHz takes": (NARROW, CLEAN),
    "16 kHz races, 8 kHz takes": (CLEAN, NARROW),
}


def real_tables(folder, count):
    """The takes and the races of each table. Every other race has a second caller."""
    speech = Speech("report", load_words(folder, "report"), [])
    for seed in range(count):
        table = Table(speech, Setting(), seed)
        races = [table.race(Setting(callers=1 + n % 2)) for n in range(RACES_A_TABLE)]
        yield table.takes, [GAIN * race.samples for race in races]


def measure(tables, cases):
    """For each case, how many races came out the `same`, `undecided` on one side, or `other`."""
    tallies = {name: Counter() for name in cases}
    for takes, races in tables:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            forms = {CLEAN, *(CASES[name][1] for name in cases)}
            judges = {form: _judge(folder / str(form.rate), takes, form) for form in forms}
            for race in races:
                clean = judges[CLEAN].judge(CLEAN.save(folder / "race", race))
                for name in cases:
                    race_form, take_form = CASES[name]
                    verdict = judges[take_form].judge(race_form.save(folder / "race", race))
                    tallies[name][_compared(clean, verdict)] += 1
    return tallies


def _judge(folder, takes, form):
    for number, take in enumerate(takes):
        form.save(folder / take.player / f"{take.phrase}-{number}", GAIN * take.samples)
    return RaceJudge(folder)


def _compared(one, other):
    if (one.kind, one.player, one.phrase) == (other.kind, other.player, other.phrase):
        return "same"
    return "other" if one.kind == other.kind == "call" else "undecided"


def main(tables=20):
    print(f"| Form | Same verdict, of {tables * RACES_A_TABLE} | Another call |\n|---|---|---|")
    for name, tally in measure(real_tables(speech_folder(), tables), CASES).items():
        print(f"| {name} | {tally['same'] / tally.total():.1%} | {tally['other']} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
