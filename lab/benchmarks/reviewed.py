"""What does `voicegm review --learn` gain? `python -m lab.benchmarks.reviewed --speech DIR`.

Real speakers play the benchmark's whole game of Call Out, which is recorded, and each race gets its
true label. Each is then judged by voices that hold nothing of it: those that the game itself left,
and the same after learning from the other labels. A race that repeats a recording gets no label,
and what the game learned from it is dropped, so that no race is compared with a copy of itself.
"""

import argparse
import json
import os
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from lab.benchmarks.games import Scene, Tally, simulated
from lab.markdown import heading, row
from lab.simulation.corpus import Speech, speech_folder
from voicegm.sound import to_seconds
from voicegm.storage.keeper import Keeper
from voicegm.tools.review import learning
from voicegm.tools.review.endings import ENDINGS, counted
from voicegm.tools.review.evening import Evening
from voicegm.tools.review.labels import LABELS, Labels

SHORTEST_CALL = 0.2  # seconds: a wait that ended sooner after an onset was ended by another sound


def label_truly(evening: Evening, tally: Tally) -> None:
    lines = {}
    for played in tally.scored:
        first = played.calls[0]
        for race in evening.races:
            listened = race.wait.listened
            opens, ended = listened.window.opens if listened.window else 0, listened.ended
            if to_seconds(opens) <= first.onset < to_seconds(ended) - SHORTEST_CALL:
                lines[race.file] = {"player": first.player, "phrase": first.phrase}
                break
    text = "".join(json.dumps({"file": file} | label) + "\n" for file, label in lines.items())
    (evening.folder / "races" / LABELS).write_text(text)


def held_out(folder: Path) -> learning.HeldOut:
    evening = Evening(folder / "recording")
    with (
        mock.patch.dict(os.environ, VOICEGM_HOME=str(folder / "home")),
        closing(Keeper()) as keeper,
    ):
        voices = learning.family_voices(evening, keeper)
    lessons = learning.lessons_of(Labels(evening), voices)
    fresh = {id(take) for lesson in lessons for take in lesson.learned_in_play}
    voices.takes = [take for take in voices.takes if not take.learned or id(take) in fresh]
    return learning.held_out(evening, voices, lessons)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab.benchmarks.reviewed", description=__doc__)
    add = parser.add_argument
    add("--speech", type=Path, default=speech_folder(), required=not speech_folder())
    add("--split", choices=["report", "tune"], default="report")
    add("--voices", choices=("excited", "calm"), default="excited")
    add("--games", type=int, default=10)
    options = parser.parse_args()
    speech, found = Speech.load(options.speech, options.split), learning.HeldOut([], [])
    for seed in range(options.games):
        with TemporaryDirectory() as name:
            simulated(Scene.of(speech, options.voices, seed), tally := Tally(), keep_in=Path(name))
            label_truly(Evening(Path(name) / "recording"), tally)
            game = held_out(Path(name))
        found.before.extend(game.before)
        found.after.extend(game.after)
        print(seed, counted(found.before), counted(found.after), file=sys.stderr, flush=True)
    heading("Voices", "Races", *map(str.capitalize, ENDINGS))
    for name, endings in (("As the game left them", found.before), ("After --learn", found.after)):
        row(name, len(endings), *(count / len(endings) for count in counted(endings).values()))
    pairs = zip(found.before, found.after, strict=True)
    changes = Counter((was == "right", now == "right") for was, now in pairs)
    print(f"\nBecame right: {changes[False, True]}. Stopped being right: {changes[True, False]}.")


if __name__ == "__main__":
    main()
