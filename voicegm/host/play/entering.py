"""Entering what was heard in a race: the judge's verdict and the buzzers."""

import logging
from dataclasses import replace

from voicegm.host.play.entries import DEAD_HEAT_GAP, Origin, RaceEntry
from voicegm.host.play.menu import Menu
from voicegm.host.play.position import Position
from voicegm.host.play.race_states import Heat, Stranger
from voicegm.rules.calls import Silence
from voicegm.rules.seats import Seats
from voicegm.table.listening import Heard
from voicegm.table.verdict import Call, Verdict

log = logging.getLogger(__name__)

_FIRST_SOUND = 0.15  # seconds into a card's first word, before which nothing of it can be known


def people_in(now: Position, heat: Heat) -> Seats:
    return tuple(seat for seat in heat.runners if not now.is_computer(seat))


def enter_calls(now: Position, menu: Menu, heat: Heat, heard: Heard) -> Heat:
    if heat.stranger and (heard.verdict or heard.speech):
        heat = replace(heat, stranger=replace(heat.stranger, is_latest=False))
    for buzz in heard.buzzes:
        heat = _enter(now, menu, heat, buzz, "tap" if buzz.phrase else "key")
    match heard.verdict:
        case None | Verdict(kind="none") | Verdict(onset=None):
            return heat
        case Verdict(kind="too_close", voices=1, onset=onset) if onset is not None:
            stranger = Stranger(onset, heard.verdict.phrase, heard.verdict.contenders)
            could_be_a_runner = any(now.party.seats[seat].speaks for seat in heat.runners)
            if heat.stranger or onset < 0 or not could_be_a_runner:
                return heat
            return replace(heat, stranger=stranger, heard_until=max(heat.heard_until, onset))
    for call, origin in _calls_in(now, heat, heard.verdict):
        heat = _enter(now, menu, heat, call, origin)
    return heat


def safe_at(now: Position, heat: Heat) -> float | None:
    """The moment after which no further call can change the result. None while there is no call."""
    people, entries = people_in(now, heat), heat.entries
    if heat.stranger and not is_stranger_beaten(heat):
        head_starts = [entries.head_starts[seat] for seat in people]
        return heat.stranger.onset + max(head_starts, default=0) - min(head_starts, default=0)
    return entries.safe_at(people)


def is_stranger_beaten(heat: Heat) -> bool:
    """Whoever it was, a call that is already entered came first."""
    assert heat.stranger
    entries = heat.entries
    best = heat.stranger.onset - max(entries.head_starts)
    return any(entries.time(entry) + DEAD_HEAT_GAP <= best for entry in entries.entries)


def _calls_in(now: Position, heat: Heat, verdict: Verdict) -> list[tuple[Call, Origin]]:
    assert verdict.onset is not None
    party = now.party
    later = [call for call in verdict.calls if call.player != verdict.player]
    first: list[tuple[Call, Origin]] = []
    if verdict.player:
        first = [(Call(verdict.player, verdict.phrase, verdict.onset), "verdict")]
    elif verdict.onset >= 0:
        named = verdict.contenders or party.speakers
        level = [party.seats[s] for s in people_in(now, heat) if party.players[s] in named]
        is_even = len({player.head_start for player in level}) == 1
        # With unequal head starts, each one's own onset may put them in order after all.
        if len(level) > 1 and (is_even or len(later) < len(level)):
            said = {call.player: call.phrase for call in later}
            later = [call for call in later if call.player not in named]
            for name in (player.nickname for player in level):
                first.append((Call(name, said.get(name, verdict.phrase), verdict.onset), "overlap"))
    if not verdict.player and len(verdict.calls) <= 1:  # one call, but not surely that player's
        later = []
    return [*first, *((call, "overlap") for call in later)]


def _earliest(now: Position, heat: Heat) -> float:
    return 0 if heat.on_tone or now.game.expects().cue is None else _FIRST_SOUND


def _is_false_start(now: Position, heat: Heat, call: Call) -> bool:
    """On the card, a race follows at once on one that lapsed, so an early call is late for that."""
    may_be_late = not heat.on_tone and heat.openings == 1 and now.game.actions[-1:] == (Silence(),)
    has_a_cue = heat.on_tone or now.game.expects().cue is not None
    return call.onset < _earliest(now, heat) and has_a_cue and not may_be_late


def _enter(now: Position, menu: Menu, heat: Heat, call: Call, origin: Origin) -> Heat:
    seat, move = now.seat_of(call.player), menu.raced.get(call.phrase or "")
    heat = replace(heat, heard_until=max(heat.heard_until, call.onset))
    if seat not in heat.runners:
        log.debug("passed over, as that player is not in this race: %s", call)
    elif _is_false_start(now, heat, call):
        log.debug("a false start: %s", call)
        runners = tuple(runner for runner in heat.runners if runner != seat)
        return replace(heat, runners=runners, early=(*heat.early, seat))
    elif call.onset < _earliest(now, heat):
        log.debug("passed over, as a late call for the race before: %s", call)
    elif move is None or menu.option(move, seat):
        return replace(heat, entries=heat.entries.plus(RaceEntry(seat, call.onset, move, origin)))
    return heat
