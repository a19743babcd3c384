"""A match as JSON. It holds the state as well as the actions, so it opens after a rule changes."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass, replace
from typing import Any

from voicegm.language.nickname_checks import is_sayable
from voicegm.rules.calls import Act, Action, Move, Reshuffle, Silence
from voicegm.rules.engine import Game
from voicegm.rules.house import Setup
from voicegm.rules.match import Match
from voicegm.rules.seats import FEWEST_PLAYERS, MOST_PLAYERS, Seat, Seats
from voicegm.storage.files import plain, typed
from voicegm.table.party import LONGEST_HEAD_START, Party, Player
from voicegm.table.progress import Progress

_OPTIONS_TRIED = 12


def encode_progress(progress: Progress) -> dict[str, Any]:
    match, game = progress.match, progress.match.game
    return {
        "table": plain(progress.party),
        "games": match.games,
        "setup": plain(match.setup),
        "winners": plain(match.winners),
        "disputes": plain(progress.disputes),
        "game": game and {"state": plain(game.state), "actions": list(map(_encode, game.actions))},
    }


def decode_progress(document: Any) -> Progress:
    table = typed(document["table"], Party)
    match = Match(
        typed(document["games"], tuple[str, ...]),
        typed(document["setup"], Setup),
        typed(document["winners"], tuple[Seats, ...]),
    )
    check_players(table.seats, FEWEST_PLAYERS)
    if len(table.seats) != match.setup.players or len(match.winners) >= len(match.games):
        raise ValueError("the table does not fit the match")
    rules = match.rules_ahead()[0]
    if stored := document["game"]:
        actions = tuple(map(_decode, stored["actions"]))
        match = replace(match, game=Game(rules, typed(stored["state"], rules.state_type), actions))
    _try_out(match.game or Game.start(rules)[0], len(table.seats))
    return Progress(table, match, typed(document["disputes"], Seats))


def check_players(players: Sequence[Player], fewest: int) -> None:
    names = {player.nickname for player in players}
    if not fewest <= len(names) == len(players) <= MOST_PLAYERS or not all(map(is_sayable, names)):
        raise ValueError("no table has these players")
    if not all(0 <= player.head_start <= LONGEST_HEAD_START for player in players):
        raise ValueError("no player has such a head start")


def _try_out(game: Game, players: int) -> None:
    """A state of the right shape can still be nonsense, which must not show only in mid-game."""
    expectation = game.expects()
    counts = game.rules.counts(game.state)
    if not (expectation.options or expectation.lapses) or (counts and len(counts) != players):
        raise ValueError("the game cannot go on")
    if any(seat >= players for seat in _seats_in(game.state)):
        raise ValueError("there is no such seat")
    for question in game.questions():
        game.answer(question)
    for option in expectation.options[:_OPTIONS_TRIED]:
        game.apply(option.act)


def _seats_in(value: object) -> Iterator[Seat]:
    if isinstance(value, Seat):
        yield value
    elif isinstance(value, tuple) or is_dataclass(value):
        for part in value if isinstance(value, tuple) else vars(value).values():
            yield from _seats_in(part)


def _encode(action: Action) -> dict[str, Any] | str:
    if not isinstance(action, Act):
        return "silence" if isinstance(action, Silence) else "reshuffle"
    return {"seat": int(action.seat), "move": action.move.key(), "with": plain(action.move)}


def _decode(stored: Any) -> Action:
    if stored in ("silence", "reshuffle"):
        return Silence() if stored == "silence" else Reshuffle()
    return Act(typed(stored["seat"], Seat), typed(stored["with"], Move.kinds()[stored["move"]]))
