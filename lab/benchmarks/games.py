"""Whole games of Call Out with every default: the ear, the judge, the recogniser and the host.

python -m lab.benchmarks.games --speech DIR [--voices excited calm] [--games 20] [--sound-card]
python -m lab.benchmarks.games --tables [OUT ...]

Four real speakers sit in a measured room, with a household noise and the game master's own echo.
It runs faster than real time, but for `--sound-card`, which needs Linux with PulseAudio.
With `--tables`, the races are those of exports of `voicegm review`, by default `fixtures/tables`.
"""

import argparse
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args
from unittest import mock

import numpy as np

from lab.benchmarks.baselines import NearestTakeJudge
from lab.benchmarks.lost_races import CAUSES, Hearing, cause_of_loss
from lab.markdown import heading, row
from lab.simulation.callers import Callers, Ending, PlayedRace, Surroundings, Vice
from lab.simulation.corpus import SPEECH_RMS, Speech, speech_folder
from lab.simulation.lineups import Lineup, calm_lineup, excited_lineup
from lab.simulation.live_room import WorkClock
from lab.simulation.races import HOUSEHOLD
from lab.simulation.room import POSES, MeasuredRoom, Room
from lab.simulation.sound_card import DEVICES, VirtualSoundCard
from lab.simulation.surroundings import load_noises, load_rooms
from lab.simulation.voice_table import VoiceTable, wishes
from voicegm.hearing.judge import shipped_judge
from voicegm.sound import RATE, Samples, to_seconds
from voicegm.storage.saves import read_save, save_file
from voicegm.tools.review import endings
from voicegm.tools.review.table import rejudged

TABLES = Path(__file__).resolve().parents[2] / "fixtures" / "tables"
PLAYERS = 4
NOISE_DB = 15  # below the speech
ECHO = 0.5  # of the game master's own level
LONGEST = 1200  # seconds, of a game and its warm-up
ENDINGS = get_args(Ending)


@dataclass(frozen=True)
class Scene:
    seed: int
    lineup: Lineup
    room: Room
    noise: Samples  # which goes round and round
    vice: Vice | None = None

    @classmethod
    def of(cls, speech: Speech, voices: str, seed: int, vice: Vice | None = None) -> "Scene":
        """The games take turns in the rooms and the noises."""
        rng = np.random.default_rng([seed, voices == "calm"])
        if voices == "calm":
            lineup = calm_lineup(speech, PLAYERS, PLAYERS, 1, (), rng, ("ar", "en"))
        else:
            lineup = excited_lineup(speech, PLAYERS, PLAYERS, "excited", True, rng)
        rooms = list(load_rooms(speech.folder, speech.split).values())
        clips = load_noises(speech.folder, speech.split)[HOUSEHOLD[seed % len(HOUSEHOLD)]]
        levelled = [clips[n] / clips[n].std() for n in rng.permutation(len(clips))]
        noise = np.concatenate(levelled) * np.float32(SPEECH_RMS * 10 ** (-NOISE_DB / 20))
        room = MeasuredRoom(rooms[seed % len(rooms)], PLAYERS, "mono")
        return cls(seed, lineup, room, noise, vice)

    @property
    def echo(self) -> Samples:
        return ECHO * self.room.response(0, POSES)[:, 0]

    def callers(self, world: Surroundings) -> Callers:
        return Callers(self.lineup, self.room, np.random.default_rng(self.seed), world, self.vice)


@dataclass
class Tally:
    races: list[PlayedRace] = field(default_factory=list)
    causes: Counter[str] = field(default_factory=Counter)
    cards: list[list[int]] = field(default_factory=list)  # at the end of each game, by seat

    @property
    def scored(self) -> list[PlayedRace]:
        return [race for race in self.races if race.calls and race.is_fresh]

    def share(self, ending: Ending) -> float:
        return float(np.mean([race.ending == ending for race in self.scored]))

    @property
    def unfair_fines(self) -> float:
        """On any card, for each race that had a call."""
        unfair = sum(race.is_fined_unfairly for race in self.races)
        return unfair / sum(bool(race.calls) for race in self.races)

    def add(self, callers: Callers, hearings: Sequence[Hearing] = ()) -> None:
        if callers.cards is None:
            raise SystemExit("A game did not reach its end.")
        self.races += callers.races
        self.cards.append(list(callers.cards.values()))
        for race in callers.races if hearings else ():
            if race.calls and race.is_fresh and race.ending != "right":
                self.causes[cause_of_loss(race, hearings)] += 1


def simulated(scene: Scene, tally: Tally, new_judge: Callable = shipped_judge) -> None:
    table, hearings = VoiceTable((), longest=LONGEST, new_judge=new_judge), []
    room, clock = table.room, WorkClock(table.room)
    room.echo_through(scene.echo)
    room.speak(np.resize(scene.noise, LONGEST * RATE))

    def note(heard: object) -> None:
        if (race := table.stage.interpreter.last_race) and race not in [
            h.race for h in hearings[-1:]
        ]:
            hearings.append(Hearing(race, table.listening.stakes))

    world = Surroundings(
        room.speak,
        lambda key: room.press(key, 0.3),
        table.game,
        lambda: to_seconds(room.now),
        clock,
    )
    table.robots, table.on_heard = scene.callers(world), note
    with TemporaryDirectory() as home, mock.patch.dict(os.environ, VOICEGM_HOME=home):
        table.play(wishes("call-out", scene.lineup.nicknames, scene.seed), roll_call=True)
    tally.add(table.robots, hearings)


def through_the_card(scene: Scene, tally: Tally) -> None:
    def game():
        return read_save().progress.match.game if save_file().exists() else None

    with (
        TemporaryDirectory() as home,
        mock.patch.dict(os.environ, VOICEGM_HOME=home),
        VirtualSoundCard() as card,
        redirect_stdout(sys.stderr),
    ):
        card.echo_through(scene.echo)
        card.speak(np.resize(scene.noise, LONGEST * RATE))
        callers = scene.callers(Surroundings(card.speak, card.press, game, *[time.monotonic] * 2))
        flags = "--players", ",".join(scene.lineup.nicknames), f"--seed={scene.seed}"
        card.play(callers, "call-out", *flags, *DEVICES)
    tally.add(callers)


def measure(
    speech: Speech, voices: str, seeds: range, play: Callable = simulated, vice: Vice | None = None
) -> Tally:
    tally = Tally()
    for seed in seeds:
        play(Scene.of(speech, voices, seed, vice), tally)
        so_far = Counter(race.ending for race in tally.scored)
        print(voices, seed, dict(so_far), dict(tally.causes), file=sys.stderr, flush=True)
    return tally


def _print_races(tallies: dict[str, Tally]) -> None:
    titles = "Spread of right", "Unfair fines", "Cards with no call", "Called all the same"
    heading("Voices", "Races", *map(str.capitalize, ENDINGS), *titles)
    for name, tally in tallies.items():
        right, count = tally.share("right"), len(tally.scored)
        spread = 2 * (right * (1 - right) / count) ** 0.5
        quiet = [race.ending for race in tally.races if not race.calls]
        shares = *map(tally.share, ENDINGS), spread, tally.unfair_fines
        row(name, count, *shares, len(quiet), quiet.count("wrong"))
    heading("Right at once", "Calls that win", "Calls that are fined")
    for name, tally in tallies.items():
        kinds = ([r for r in tally.scored if r.earns_a_fine == fined] for fined in (False, True))
        row(name, *(f"{sum(r.ending == 'right' for r in own)} of {len(own)}" for own in kinds))
    heading("Where the lost races went", *map(str.capitalize, CAUSES))
    for name, tally in tallies.items():
        if tally.causes:
            row(name, *(tally.causes[cause] / len(tally.scored) for cause in CAUSES))


def _print_vices(tallies: dict[str, Tally]) -> None:
    heading("Voices", "Games", "Won by the careless player", "Their cards", "The others'")
    for name, tally in tallies.items():
        cards = np.array(tally.cards)
        won = (cards[:, 0] == cards.max(axis=1)).sum()
        row(name, len(cards), won, f"{cards[:, 0].mean():.1f}", f"{cards[:, 1:].mean():.1f}")


def print_tables(folders: Sequence[Path], new_judge: Callable = shipped_judge) -> None:
    heading("Table", "Races", "Judged", *map(str.capitalize, endings.ENDINGS))
    for folder in folders:
        races = list(rejudged(folder, new_judge))
        then, now = [race.record.in_the_game for race in races], [race.now for race in races]
        for when, rulings in (("In the game", then), ("Now", now)):
            found = (ruling.ending(r.truth) for ruling, r in zip(rulings, races, strict=True))
            shares = (count / len(races) for count in endings.counted(found).values())
            row(folder.name, len(races), when, *shares)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab.benchmarks.games", description=__doc__)
    add, both = parser.add_argument, ("excited", "calm")
    add("--speech", type=Path, default=speech_folder())
    add("--tables", nargs="*", type=Path, metavar="OUT", help="judge these exports again")
    add("--split", choices=["report", "tune"], default="report")
    add("--voices", nargs="+", choices=both, default=both)
    add("--games", type=int, default=10)
    add("--seed", type=int, default=0, help="of the first game")
    add("--careless", choices=get_args(Vice), help="one player does this at every card")
    way = parser.add_mutually_exclusive_group().add_argument
    way("--sound-card", action="store_true", help="in real time, through PulseAudio")
    way("--baseline", action="store_true", help="with plain DTW in the judge's place")
    options = parser.parse_args()
    new_judge = NearestTakeJudge if options.baseline else shipped_judge
    if options.tables is not None:
        return print_tables(options.tables or sorted(TABLES.glob("*/")), new_judge)
    if not options.speech:
        parser.error("name a folder of real speech with --speech, or give --tables")

    def play(scene: Scene, tally: Tally) -> None:
        if options.sound_card:
            return through_the_card(scene, tally)
        return simulated(scene, tally, new_judge)

    speech = Speech.load(options.speech, options.split)
    seeds = range(options.seed, options.seed + options.games)
    tallies = {
        v.capitalize(): measure(speech, v, seeds, play, options.careless) for v in options.voices
    }
    (_print_vices if options.careless else _print_races)(tallies)
    return None


if __name__ == "__main__":
    main()
