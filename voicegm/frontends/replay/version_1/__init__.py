"""The migration of a version 1 recording, which holds what was heard and no events.

It turns each call into the action that it led to in that release, and today's rules give the
events. How that release ruled is part of the format, so nothing here follows a change of the host.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from voicegm.frontends.replay.version_1.races import Race
from voicegm.frontends.replay.version_1.table import EndOfCalls, OldTable
from voicegm.frontends.replay.version_1.turns import Turn
from voicegm.storage.journal import Entry, MatchBegan


def migrated(entries: Iterable[Entry], is_spoken: bool) -> Iterator[Entry]:
    for began, calls in _matches(entries):
        yield began
        table = OldTable(began.progress, calls, is_spoken)
        with suppress(EndOfCalls):
            for _ in table.moments():
                (Race if table.game.expects().is_race else Turn)(table).run()
        yield from table.story


def _matches(entries: Iterable[Entry]) -> Iterator[tuple[MatchBegan, list[Entry]]]:
    began, calls = None, list[Entry]()
    for entry in entries:
        if isinstance(entry, MatchBegan):
            if began:
                yield began, calls
            began, calls = entry, []
        else:
            calls.append(entry)
    if began:
        yield began, calls
