"""Measuring how much slower each player is, so that a five-year-old wins a fair share."""

from statistics import median

from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.timing import unpredictable_pause
from voicegm.host.setup.interruptions import interruptions, take_interruption
from voicegm.host.stage import TakeRecorder
from voicegm.language.narrator import Nickname
from voicegm.rules.chance import Chance
from voicegm.table.listening import Speech
from voicegm.table.party import Player

_RACES = 3  # for each player. The median counts, so one slow start does no harm
_MOST_TRIES = 6
_TIME_TO_REACT = 3.0  # seconds


def measure_head_starts(
    talk: Talk, recorder: TakeRecorder, seats: tuple[Player, ...], chance: Chance
) -> tuple[Player, ...]:
    talk.say("timing_begins")
    times = {p: _reaction(talk, recorder, p, chance) for p in seats if p.level is None}
    quickest = min((time for time in times.values() if time is not None), default=0)
    seats = tuple(
        player if (time := times.get(player)) is None else player.with_head_start(time - quickest)
        for player in seats
    )
    for player in seats:
        if player.level is None:
            tenths = round(player.head_start * 10)
            talk.say("head_start_is", player=Nickname(player.nickname), tenths=tenths)
    return seats


def _reaction(talk: Talk, recorder: TakeRecorder, player: Player, chance: Chance) -> float | None:
    cue = talk.line("your_timing", player=Nickname(player.nickname))
    times: list[float] = []
    for _ in range(_MOST_TRIES):
        pause = unpredictable_pause(chance.fraction())
        patience = talk.pace().allow(_TIME_TO_REACT)
        time = recorder.time_reaction(cue, pause, patience, interruptions(talk))
        if isinstance(time, Speech):
            take_interruption(talk, time)
            continue
        times += [] if time is None else [time]
        if len(times) == _RACES:
            break
        cue = talk.line("timing_again", missed=time is None)
    return median(times) if times else None
