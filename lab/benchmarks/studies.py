"""The judge's other duties: spotting a phrase, checking takes, learning, and warning of twins."""

from collections import defaultdict
from dataclasses import replace
from itertools import combinations

from lab.benchmarks.trials import Bench, Result, Sitting
from lab.simulation.races import RACES_A_TABLE, Setting, Table
from lab.simulation.room import Voice
from voicegm.hearing.judge import Judge, Take, take_fault, takes_agree
from voicegm.sound import RATE
from voicegm.table.verdict import Call

Shares = dict[str, list[bool]]  # for each kind of case, whether it went the way that is named

FOUND_WITHIN = 0.15  # seconds of the true onset
LESSONS = 60  # races played before learning is measured
BREATH_GAP = (-0.08, 0.1)  # seconds between one clip's end and the next one's first sound


def spotting(bench: Bench) -> Shares:
    shares: Shares = defaultdict(list)
    for sitting in bench.sittings("spotting"):
        table, rng = sitting.table, sitting.table.rng
        for _ in range(RACES_A_TABLE // 3):
            player, other = rng.permutation(table.players)[:2].tolist()
            phrase = str(rng.choice(table.phrases))
            own, others = _two_words(table, player), _two_words(table, other)
            cases = {
                "after two other words, in one breath": (own, _next_onset(table, own[1])),
                "over another player's words": (others, rng.uniform(0.5, 1.3)),
            }
            for case, (words, onset) in cases.items():
                heard = table.record([*words, table.voice(Call(player, phrase, onset))])
                calls = sitting.judge.spot(heard, phrase)
                found = [call for call in calls if abs(call.onset - onset) < FOUND_WITHIN]
                shares[f"Found {case}"].append(bool(found))
                shares[f"Found {case}, with the right voice"].append(
                    player in [c.player for c in found]
                )
            for case, heard in (
                ("two other words", table.record(own)),
                ("chatter", table.race(Setting(callers=0, stray="chatter")).samples),
            ):
                shares[f"Falsely found in {case}"].append(bool(sitting.judge.spot(heard, phrase)))
    return shares


def checking(bench: Bench) -> Shares:
    shares: Shares = defaultdict(list)
    for sitting in bench.sittings("checking"):
        table = sitting.table
        for first, second in zip(table.takes[::6], table.takes[1::6], strict=True):
            shares["A good take is refused"].append(take_fault(first.samples) is not None)
            others = {
                "Two good takes": second.samples,
                "A take and another word": table.record([table.spare_word(first.player, 0.3)]),
                "A take and a clap": table.race(Setting(callers=0, stray="clap")).samples,
            }
            for case, samples in others.items():
                shares[f"{case} disagree"].append(not takes_agree(first.samples, samples))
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
            own = [take for take in table.takes if take.player == player]
            voices = [replace(table.voice(Call(player, t.phrase, 0.3)), seat=seat + 1) for t in own]
            twins = [
                Take("twin", t.phrase, table.record([v])) for t, v in zip(own, voices, strict=True)
            ]
            shares["Warned of one voice in two seats"].append(
                bool(Judge(own + twins).alike_voices())
            )
    return shares


def learning(bench: Bench) -> tuple[dict[str, Result], Shares]:
    """With one take each: as it was, after learning its own verdicts, and after being lied to."""
    setting, results, shares = Setting(takes=1), defaultdict(Result), defaultdict(list)
    for plain in bench.sittings("learning", setting):
        table, rng = plain.table, plain.table.rng
        taught, misled = Sitting(table), Sitting(table)
        with table.using_clips(slice(0, None, 2)):
            for _ in range(LESSONS):
                race = table.race(replace(setting, callers=1 + (rng.random() < 0.3)))
                outcome, truth = taught.hear(race), race.calls[0]
                if outcome.verdict.kind == "call":
                    kept = taught.judge.learn(
                        race.samples, outcome.verdict.player, outcome.verdict.phrase
                    )
                    if kept:
                        shares["Of the verdicts that were kept, wrong"].append(outcome.wrong)
                rival = str(rng.choice([p for p in table.players if p != truth.player]))
                kept = misled.judge.learn(race.samples, rival, truth.phrase)
                shares["Of calls credited to the wrong player, kept"].append(kept)
        with table.using_clips(slice(1, None, 2)):
            races = [table.race(replace(setting, callers=2)) for _ in range(RACES_A_TABLE)]
        for case, sitting in (
            ("No learning", plain),
            ("After learning from its own verdicts", taught),
            ("After being told the wrong player every time", misled),
        ):
            results[case].outcomes += [sitting.hear(race) for race in races]
    return results, shares


def _two_words(table: Table, player: str) -> list[Voice]:
    first = table.spare_word(player, 0.3)
    return [first, table.spare_word(player, _next_onset(table, first))]


def _next_onset(table: Table, voice: Voice) -> float:
    return voice.onset + len(voice.clip) / RATE + table.rng.uniform(*BREATH_GAP)
