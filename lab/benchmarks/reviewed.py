"""Is the next evening better after `voicegm review --learn`?

python -m lab.benchmarks.reviewed --speech DIR [--tables 20]

Four excited actors sit in a measured room with a household noise, and have a game's takes. On the
first evening the judge learns as it does in play, and the table answers every question truly. Each
race then gets its true label. The next evening has recordings that the first did not use.
There are no cards, and the races are put straight to the judge.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from lab.markdown import heading, row
from lab.simulation.corpus import Speech, speech_folder
from lab.simulation.races import HOUSEHOLD, Race, Setting, Table
from voicegm.hearing.interpreter import SURE
from voicegm.hearing.judge import shipped_judge
from voicegm.table.verdict import Verdict
from voicegm.table.voices import Voices
from voicegm.tools.review.endings import ENDINGS, Ending, counted, ending_of
from voicegm.tools.review.learning import lesson_of, taught

SETTING = Setting(
    style="excited", warm_up=True, as_in_a_game=True, measured=True, noise_db=15, noises=HOUSEHOLD
)
FIRST_EVENING, NEXT_EVENING = 24, 15  # races
JOINED = 0.25  # of the races have a second caller
KINDS = "The takes alone", "What the game learned", "After --learn"


def races(table: Table, clips: slice) -> Iterator[Race]:
    """Only of words that have a recording for each evening."""
    for _ in range(100 * FIRST_EVENING):
        with table.using_clips(clips):
            race = table.race(replace(SETTING, callers=1 + (table.rng.random() < JOINED)))
        if all(len(table._clips[call.player, call.phrase]) > 1 for call in race.calls):
            yield race


def truth_of(race: Race) -> Verdict:
    """As it is labelled in the terminal, with no onset and no second caller."""
    return Verdict("call", race.calls[0].player, race.calls[0].phrase)


def two_evenings(table: Table) -> list[list[Ending]]:
    """How the next evening's races end, for each of `KINDS`."""
    judge, voices, played = shipped_judge(table.takes), Voices(list(table.takes)), []
    for race in islice(races(table, slice(1)), FIRST_EVENING):
        ruled, truth = judge.hear(race.samples), truth_of(race)
        is_asked = ruled.kind == "unclear" or (ruled.kind == "too_close" and ruled.voices == 1)
        if is_asked or (ruled.kind == "call" and ruled.confidence >= SURE):
            player, phrase = ruled.player or truth.player, ruled.phrase or truth.phrase
            if call := judge.learn(race.samples, player, phrase):
                voices.learn(call)
        played.append((race.samples, ruled, truth))
    reviewed = taught(voices, [lesson_of(*race, voices, judge) for race in played])
    later = list(islice(races(table, slice(1, None)), NEXT_EVENING))
    judges = map(shipped_judge, (table.takes, voices.takes, reviewed.takes))
    return [[ending_of(own.hear(r.samples), truth_of(r)) for r in later] for own in judges]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab.benchmarks.reviewed", description=__doc__)
    add = parser.add_argument
    add("--speech", type=Path, default=speech_folder(), required=not speech_folder())
    add("--split", choices=["report", "tune"], default="report")
    add("--tables", type=int, default=20)
    options = parser.parse_args()
    speech = Speech.load(options.speech, options.split)
    found: list[list[Ending]] = [[] for _ in KINDS]
    for seed in range(options.tables):
        for endings, more in zip(found, two_evenings(Table(speech, SETTING, seed)), strict=True):
            endings += more
        print(seed, *(list(counted(own).values()) for own in found), file=sys.stderr, flush=True)
    heading("The next evening, with", "Races", *map(str.capitalize, ENDINGS))
    for kind, endings in zip(KINDS, found, strict=True):
        row(kind, len(endings), *(count / len(endings) for count in counted(endings).values()))
    changes = Counter((was == "right", now == "right") for was, now in zip(*found[1:], strict=True))
    print(f"\nBecame right: {changes[False, True]}. Stopped being right: {changes[True, False]}.")


if __name__ == "__main__":
    main()
