"""Races that are set up by hand: over the game master, and between unequal callers."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from scipy import signal

from lab.benchmarks.trials import Bench, Result
from lab.simulation.corpus import SPEECH_RMS, speech_level
from lab.simulation.races import RACES_A_TABLE, SILENCE, Race, Setting, Table
from lab.simulation.room import Room, Voice
from lab.simulation.voices import flite
from voicegm.hearing.echo import remove_own_voice
from voicegm.sound import Samples, to_samples
from voicegm.table.verdict import Call

ANNOUNCEMENTS = (
    "Tiger was first, two cards from Panda. Koala turns up green happy.",
    "Nobody called, so the next card comes. The dice show purple and surprised.",
    "That card does not fit, try another one. Zebra turns up yellow winking.",
)
SPEAKER_DELAY = (0.02, 0.3)  # seconds
CALL_AFTER = (1.5, 2.8)  # seconds into the announcement
SOFT_STARTS = ("speech", "speaker", "signal", "shanghai", "shuzi")
HARD_STARTS = ("process", "print", "project", "close", "beijing")
LOUDER_DB = 6  # the most by which two callers differ in the standard room

Rivals = Callable[[Table, list[str]], tuple[Call, Call] | None]


def over_the_game_master(table: Table, setting: Setting) -> Race:
    """One caller while a loudspeaker talks as loudly, with that taken out as the ear would."""
    rng = table.rng
    played = _announcement(ANNOUNCEMENTS[rng.integers(len(ANNOUNCEMENTS))])
    delay = rng.uniform(*SPEAKER_DELAY)
    player, phrase = str(rng.choice(table.players)), str(rng.choice(table.phrases))
    call = Call(player, phrase, delay + rng.uniform(*CALL_AFTER))
    heard = table.record([table.voice(call)])
    echo = signal.fftconvolve(played, _loudspeakers().response(rng.integers(4))[:, 0])
    echo = np.pad(echo * (SPEECH_RMS / speech_level(echo)), (to_samples(delay), len(heard)))
    return Race(remove_own_voice(heard + echo[: len(heard), None], played), (call,))


def short_and_long(table: Table, players: list[str]) -> tuple[Call, Call]:
    def length(player: str) -> Callable[[str], float]:
        return lambda phrase: table.seconds(player, phrase)

    one, other = players
    return (
        Call(one, min(table.phrases, key=length(one)), 0),
        Call(other, max(table.phrases, key=length(other)), 0),
    )


def soft_and_hard(table: Table, players: list[str]) -> tuple[Call, Call] | None:
    kinds = [[p for p in table.phrases if p in kind] for kind in (SOFT_STARTS, HARD_STARTS)]
    if not all(kinds):
        return None
    soft, hard = (str(table.rng.choice(kind)) for kind in kinds)
    return Call(players[0], soft, 0), Call(players[1], hard, 0)


def any_two(table: Table, players: list[str]) -> tuple[Call, Call]:
    one, other = (Call(player, str(table.rng.choice(table.phrases)), 0) for player in players)
    return one, other


def both_ways(
    bench: Bench, name: str, setting: Setting, rivals: Rivals, louder_db: float = 0
) -> tuple[Result, Result]:
    """The same clips and gaps twice: with the first rival first, and with the second first."""
    results = Result(), Result()
    for sitting in bench.sittings(name, setting):
        table = sitting.table
        for _ in range(RACES_A_TABLE):
            calls = rivals(table, table.rng.permutation(table.players)[:2].tolist())
            if calls is None:
                break
            voices = [
                replace(table.voice(call), gain_db=gain_db)
                for call, gain_db in zip(calls, (-louder_db / 2, louder_db / 2), strict=True)
            ]
            for result, race in zip(results, _swapped(table, calls, voices), strict=True):
                result.outcomes.append(sitting.hear(race))
    return results


def _swapped(table: Table, calls: tuple[Call, Call], voices: list[Voice]) -> Iterator[Race]:
    start = table.rng.uniform(*SILENCE)
    onsets = start, start + table.rng.uniform(*table.setting.gap)
    for order in ((0, 1), (1, 0)):
        timed = list(zip(order, onsets, strict=True))
        samples = table.record([replace(voices[n], onset=onset) for n, onset in timed])
        yield Race(samples, tuple(replace(calls[n], onset=onset) for n, onset in timed))


@cache
def _announcement(text: str) -> Samples:
    return flite(text, "kal16")


@cache
def _loudspeakers() -> Room:
    return Room(seed=77)
