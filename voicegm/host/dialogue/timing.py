"""The waits that the set-up and the games share."""

from voicegm.table.party import MOST_TIME, Pace

THINKING_TIME = 7.0  # seconds of silence before a question is asked again
REMINDERS = 1  # times that it is asked again, after which the game master goes on, or waits

TIME_COMMANDS = {"more_time": 2, "less_time": 0.5, "no_time_limits": None}  # each one's factor

_SHORTEST_PAUSE = 0.5  # seconds before a tone: time to take the card in
_LONGEST_PAUSE = 1.4


def unpredictable_pause(fraction: float) -> float:
    return _SHORTEST_PAUSE + fraction * (_LONGEST_PAUSE - _SHORTEST_PAUSE)


def time_rule(pace: Pace, command: str) -> str:
    """The house rule that one of the `TIME_COMMANDS` asks for. Nothing is more than no limit."""
    factor = TIME_COMMANDS[command]
    if factor is None or (pace.time is None and factor > 1):
        return "time=off"
    return f"time={min(max((pace.time or MOST_TIME) * factor, 1), MOST_TIME):g}"
