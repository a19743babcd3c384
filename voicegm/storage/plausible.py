"""A record of the right shape can still be nonsense, which must not show only in mid-game."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass

from voicegm.language.nickname_checks import is_sayable
from voicegm.rules.engine import Game
from voicegm.rules.match import Match
from voicegm.rules.seats import FEWEST_PLAYERS, MOST_PLAYERS, Seat
from voicegm.table.party import LONGEST_HEAD_START, Party, Player
from voicegm.table.progress import Progress

_OPTIONS_TRIED = 12


def check_players(players: Sequence[Player], fewest: int) -> None:
    names = {player.nickname for player in players}
    if not fewest <= len(names) == len(players) <= MOST_PLAYERS or not all(map(is_sayable, names)):
        raise ValueError("no table has these players")
    if not all(0 <= player.head_start <= LONGEST_HEAD_START for player in players):
        raise ValueError("no player has such a head start")
    if not all(is_sayable(word) for player in players for _, word in player.own_calls):
        raise ValueError("nobody can shout such a call")


def check_party(party: Party, match: Match) -> None:
    check_players(party.seats, FEWEST_PLAYERS)
    if not all(is_sayable(word) for _, word in party.call_words):
        raise ValueError("nobody can shout such a word")
    if not {*party.winless} <= {*party.players}:
        raise ValueError("the table has no such player")
    if len(party.seats) != match.setup.players or len(match.winners) >= len(match.games):
        raise ValueError("the table does not fit the match")


def check_progress(progress: Progress) -> None:
    """It tries the game out."""
    match, players, dispute = progress.match, len(progress.party.seats), progress.open_dispute
    game = match.game or Game.start(match.rules_ahead()[0])[0]
    if any(seat >= players for seat in _seats_in((game.state, progress.disputes, dispute))):
        raise ValueError("there is no such seat")
    game.rules.check(game.state)
    expectation, counts = game.expects(), game.rules.counts(game.state)
    if not (expectation.options or expectation.lapses) or (counts and len(counts) != players):
        raise ValueError("the game cannot go on")
    if dispute and not (expectation.accepts(dispute.verdict) and len(set(dispute.contenders)) > 1):
        raise ValueError("there can be no such run-off")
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
