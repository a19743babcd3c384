"""The judge's other duties: spotting a phrase, checking takes, learning, and warning of twins."""

from collections import defaultdict
from dataclasses import replace
from itertools import combinations

import numpy as np

from lab.benchmarks.trials import Bench, Outcome, Result, Sitting
from lab.simulation.corpus import Talker, load_talkers, pieces_of
from lab.simulation.races import RACES_A_TABLE, Race, Setting
from lab.simulation.room import Room, Voice
from lab.simulation.spoken import FOUND_WITHIN, sayings
from voicegm.hearing.interpreter import SURE
from voicegm.hearing.judge import Take, shipped_judge, shipped_model, take_fault, takes_agree
from voicegm.hearing.judge.takes import enrol
from voicegm.table.verdict import Call

Shares = dict[str, list[bool]]  # for each kind of case, whether it went the way that is named

EARLIER_RACES = 19  # races played before learning is measured
AGES = {"Children of 12 or under": range(13), "Adults": range(18, 120)}
KNOWN_PIECES = 3
CALM_TAKES = Setting(style="excited")
LEARNERS = {"After 19 races": 0, "The same, with one answer in five a lie": 0.2}
AFTER_MOVING = {"The first 5 races": slice(5), "The next 10": slice(5, None)}


def spotting(bench: Bench) -> Shares:
    shares: Shares = defaultdict(list)
    for sitting in bench.sittings("spotting"):
        for saying in (own for _ in range(RACES_A_TABLE // 3) for own in sayings(sitting.table)):
            calls, truth = sitting.judge.spot(saying.samples, saying.phrase), saying.call
            if truth is None:
                shares[f"Falsely found in {saying.case}"].append(bool(calls))
                continue
            found = [c.player for c in calls if abs(c.onset - truth.onset) < FOUND_WITHIN]
            shares[f"Found {saying.case}"].append(bool(found))
            shares[f"Found {saying.case}, with the right voice"].append(truth.player in found)
    return shares


def checking(bench: Bench) -> Shares:
    shares: Shares = defaultdict(list)
    model = shipped_model()
    for sitting in bench.sittings("checking"):
        table = sitting.table
        for first, second in zip(table.takes[::6], table.takes[1::6], strict=True):
            shares["A good take is refused"].append(take_fault(first.samples, model) is not None)
            others = {
                "Two good takes": second.samples,
                "A take and another word": table.record([table.spare_word(first.player, 0.3)]),
                "A take and a clap": table.race(Setting(callers=0, stray="clap")).samples,
            }
            for case, samples in others.items():
                shares[f"{case} disagree"].append(not takes_agree(first.samples, samples, model))
    return shares


def warning(bench: Bench) -> Shares:
    """Twins are one speaker's other clips, from the next seat."""
    shares: Shares = defaultdict(list)
    for sitting in bench.sittings("warning"):
        table = sitting.table
        alike = sitting.judge.alike_voices()
        shares["Warned of two different people"] += [
            pair in alike for pair in combinations(sorted(table.players), 2)
        ]
        for seat, player in enumerate(table.players[:2]):
            own = [take for take in table.takes if take.player == player][::2]
            voices = [replace(table.voice(Call(player, t.phrase, 0.3)), seat=seat + 1) for t in own]
            twins = [
                Take("twin", t.phrase, table.record([v])) for t, v in zip(own, voices, strict=True)
            ]
            shares["Warned of one voice in two seats"].append(
                bool(shipped_judge(own + twins).alike_voices())
            )
    return shares


def ages(bench: Bench) -> Shares:
    """Who of four said a piece of a sentence, by the voice alone: no child says a phrase twice."""
    shares: Shares = defaultdict(list)
    rng, room, model = np.random.default_rng(0), Room(), shipped_model()
    talkers = load_talkers(bench.speech.folder, bench.speech.split) if bench.speech.folder else []

    def voices_of(talker: Talker, seat: int) -> np.ndarray:
        sentences = rng.permutation(len(talker.sentences))[: KNOWN_PIECES + RACES_A_TABLE]
        clips = [pieces_of(talker.sentences[index])[0] for index in sentences]
        heard = (room.record([Voice(clip, seat % 4, 0.3)], rng) for clip in clips)
        return np.array([enrol(samples, model).template.voice for samples in heard])

    for name, years in AGES.items():
        group = [voices_of(t, n) for n, t in enumerate(t for t in talkers if t.age in years)]
        for table in combinations(group, 4):
            usual = np.array([own[:KNOWN_PIECES].mean(axis=0) for own in table])
            for seat, own in enumerate(table):
                guesses = (own[KNOWN_PIECES:] @ usual.T).argmax(axis=1)
                shares[f"{name}: {len(group)} speakers"] += (guesses == seat).tolist()
    return shares


def learning(bench: Bench) -> dict[str, dict[int, Result]]:
    """By case and number of callers. No scored race has a clip of an earlier one."""
    results: dict[str, dict[int, Result]] = defaultdict(lambda: defaultdict(Result))
    for plain in bench.sittings("learning", CALM_TAKES):
        table, rng = plain.table, plain.table.rng
        sittings = {"Calm takes only": plain} | {case: Sitting(table) for case in LEARNERS}
        with table.using_clips(slice(1, None)):
            for _ in range(EARLIER_RACES):
                race = table.race(replace(CALM_TAKES, callers=1 + (rng.random() < 0.3)))
                for case, lies in LEARNERS.items():
                    play(sittings[case], race, lies)
        with table.using_clips(slice(1)):
            for callers in (1, 2):
                races = [
                    table.race(replace(CALM_TAKES, callers=callers)) for _ in range(RACES_A_TABLE)
                ]
                for case, sitting in sittings.items():
                    results[case][callers].outcomes += map(sitting.hear, races)
    return results


def moving(bench: Bench, setting: Setting) -> dict[str, Result]:
    """Everyone moves one seat along, as they also seem to when the laptop is turned."""
    results: dict[str, Result] = defaultdict(Result)
    for plain in bench.sittings("moving", setting):
        table, sitting, seats = plain.table, Sitting(plain.table), plain.table.seats
        table.seats = {player: (seat + 1) % len(seats) for player, seat in seats.items()}
        outcomes = [play(sitting, table.race()) for _ in range(RACES_A_TABLE)]
        table.seats = seats
        for case, which in AFTER_MOVING.items():
            results[case].outcomes += outcomes[which]
    return results


def play(sitting: Sitting, race: Race, lies: float = 0) -> Outcome:
    """A race as in a game: the judge learns from a sure call, and from "Who was that?"."""
    outcome, rng = sitting.hear(race), sitting.table.rng
    verdict, caller = outcome.verdict, race.calls[0].player
    if verdict.kind == "call" and verdict.confidence >= SURE:
        sitting.judge.learn(race.samples, verdict.player, verdict.phrase)
    elif verdict.kind == "too_close" and verdict.voices == 1 and verdict.phrase:
        liar = str(rng.choice([player for player in sitting.table.players if player != caller]))
        sitting.judge.learn(race.samples, liar if rng.random() < lies else caller, verdict.phrase)
    return outcome
