"""Fills in a ruling on a call with its onset, its contenders and everyone else who called."""

from collections.abc import Iterator

import numpy as np

from voicegm.hearing.decision.chances import Chances, FirstCall, StartChances
from voicegm.hearing.decision.evidence import Evidence, Grid
from voicegm.table.verdict import Call, Verdict

LISTED = 0.5  # the chance at which a caller is listed,
NAMED = 2 / 3  # and the share of it at which their phrase is
CONTENDER = 0.15  # the chance of being first at which a third player joins a run-off
ONE_CALL = 0.4  # seconds: a start so soon after a call is part of it


def verdict_of(
    evidence: Evidence, chances: Chances, player: str | None, phrase: str | None, is_run_off: bool
) -> Verdict:
    """`player` and `phrase` are None where the ruling leaves them to the table."""
    claims = chances.winning.sum(axis=(0, 2))
    leader = evidence.players.index(player) if player else int(claims.argmax())
    index = int(chances.winning[:, leader].sum(axis=1).argmax())
    lead = chances.starts[index]
    first, *joined = _calls_at(evidence, lead, leader)
    voices = 1 + max(round(lead.joins[leader].sum()), len(joined))
    if player:
        calls = [Call(player, phrase, first.onset), *joined]
    elif is_run_off:
        calls, voices = [first, *joined] if joined else [], max(voices, 2)
    else:
        calls, voices = [], 1
    known = {first.player, *(call.player for call in joined)}
    for call in _calls_after(evidence, chances.starts[index + 1 :], [first, *joined][-1].onset):
        calls.append(call)
        voices += call.player not in known
        known.add(call.player)
    if not player:
        contenders = _contenders(evidence, lead, claims / claims.sum(), is_run_off)
        return Verdict("too_close", None, phrase, first.onset, None, (*calls,), contenders, voices)
    if not phrase:
        return Verdict("unclear", player, None, first.onset, None, (*calls,), (), voices)
    truths = (FirstCall((player, phrase), company) for company in ("alone", "ahead"))
    confidence = sum(chances.of.get(truth, 0) for truth in truths)
    return Verdict("call", player, phrase, first.onset, confidence, (*calls,), (), voices)


def _calls_at(evidence: Evidence, at: StartChances, leader: int) -> list[Call]:
    """That player's call, and then those that join it, earliest first."""

    def call(player: int, chances: Grid, onset: float) -> Call:
        best = int(chances[player].argmax())
        is_named = chances[player, best] >= NAMED * chances[player].sum()
        phrase = evidence.phrases[best] if is_named else None
        return Call(evidence.players[player], phrase, onset)

    def joins_at(player: int) -> float:
        return float(at.start.later_onsets[player, at.start.later[player].argmax()])

    if at.under_speech[leader].sum() > at.starting[leader].sum():
        return [call(leader, at.calls, joins_at(leader))]
    onset = at.start.onset
    others = (p for p, own in enumerate(at.joins[leader]) if own.sum() >= LISTED)
    joined = [call(player, at.joins[leader], max(joins_at(player), onset)) for player in others]
    return [call(leader, at.calls, onset), *sorted(joined, key=lambda other: other.onset)]


def _calls_after(
    evidence: Evidence, starts: tuple[StartChances, ...], latest: float
) -> Iterator[Call]:
    for at in starts:
        by_player = at.calls.sum(axis=1)
        if at.start.onset > latest + ONE_CALL and by_player.max() >= LISTED:
            calls = _calls_at(evidence, at, int(by_player.argmax()))
            latest = calls[-1].onset
            yield from calls


def _contenders(
    evidence: Evidence, lead: StartChances, claims: Grid, is_run_off: bool
) -> tuple[str, ...]:
    """Likeliest first. In a run-off, whoever called at all comes before whoever may have."""
    order = np.argsort(-(claims + is_run_off * claims @ lead.joins.sum(axis=2)))
    kept = [*order[:2], *(player for player in order[2:] if claims[player] >= CONTENDER)]
    return tuple(evidence.players[player] for player in sorted(kept, key=lambda p: -claims[p]))
