"""A match as JSON. It holds the state as well as the actions, so it opens after a rule changes."""

from dataclasses import replace
from typing import Any

from voicegm.host.table import Progress, Table
from voicegm.rules.calls import Act, Action, Move, Silence
from voicegm.rules.engine import Game
from voicegm.rules.house import Setup
from voicegm.rules.match import Match
from voicegm.rules.seats import Seat, Seats
from voicegm.storage.files import plain, typed


def encode_progress(progress: Progress) -> dict[str, Any]:
    match, game = progress.match, progress.match.game
    return {
        "table": plain(progress.table),
        "games": match.games,
        "setup": plain(match.setup),
        "winners": plain(match.winners),
        "game": game and {"state": plain(game.state), "actions": list(map(_encode, game.actions))},
    }


def decode_progress(document: Any) -> Progress:
    table = typed(document["table"], Table)
    match = Match(
        typed(document["games"], tuple[str, ...]),
        typed(document["setup"], Setup),
        typed(document["winners"], tuple[Seats, ...]),
    )
    if len(table.players) != match.setup.players or len(match.winners) >= len(match.games):
        raise ValueError("the table does not fit the match")
    rules = match.rules_ahead()[0]
    if stored := document["game"]:
        actions = tuple(map(_decode, stored["actions"]))
        match = replace(match, game=Game(rules, typed(stored["state"], rules.state_type), actions))
    return Progress(table, match)


def _encode(action: Action) -> dict[str, Any] | None:
    if isinstance(action, Silence):
        return None
    return {"seat": int(action.seat), "move": action.move.key(), "with": plain(action.move)}


def _decode(stored: Any) -> Action:
    if stored is None:
        return Silence()
    return Act(typed(stored["seat"], Seat), typed(stored["with"], Move.kinds()[stored["move"]]))
