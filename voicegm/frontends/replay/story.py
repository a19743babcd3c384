"""The entries of each match, as today's recordings hold them, whatever version this one is."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from voicegm.frontends.replay.following import Follower
from voicegm.frontends.replay.version_1 import migrated
from voicegm.language.pack import load_language
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.engine import Game
from voicegm.rules.match import TOURNAMENT
from voicegm.rules.seats import Seat, Seats
from voicegm.storage.journal import Confirmed, Entry, Listened, MatchBegan, Reported, Stands
from voicegm.storage.playback import Playback
from voicegm.table.progress import Progress
from voicegm.table.verdict import Verdict


def story_of(playback: Playback) -> Iterator[Entry]:
    """What was said between a match's end and the next one is passed over."""
    entries = playback.entries()
    if playback.version == 1:
        return migrated(entries, is_spoken=playback.hardware is not None)
    entries = _in_matches(entries)
    return _with_states(_with_confirmations(entries) if playback.version < 4 else entries)


def last_game_of(began: MatchBegan) -> str:
    """The `game` of the `game_over` that ends that match."""
    match = began.progress.match
    return TOURNAMENT if match.is_tournament else match.games[0]


def _in_matches(entries: Iterable[Entry]) -> Iterator[Entry]:
    last_game = None  # of the match under way
    for entry in entries:
        if isinstance(entry, MatchBegan):
            last_game = last_game_of(entry)
        if last_game:
            yield entry
        if isinstance(entry, Reported) and entry.kind == "game_over":
            last_game = None if entry.event.get("game") == last_game else last_game


def _with_confirmations(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The judge learned a call in doubt, once the table had said whose or what it was."""
    doubt: Verdict | None = None
    was_asked = False
    for entry in entries:
        match entry:
            case Listened(heard) if heard.verdict:
                verdict = heard.verdict
                is_one_call = verdict.kind == "unclear" or verdict.voices == 1
                doubt = verdict if is_one_call and verdict.kind != "call" else None
                was_asked = False
            case Listened(heard):
                was_asked = heard.speech is not None
            case Reported({"type": "heard", "player": str(player), "words": str(words)}):
                if doubt and was_asked:
                    yield Confirmed(player, doubt.phrase or normalise(words))
                doubt = None
        yield entry


def _with_states(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Until a match gives states of its own, they are worked out from its events."""
    progress: Progress | None = None
    follower: Follower | None = None
    for entry in entries:
        match entry:
            case MatchBegan():
                yield entry
                progress, follower = entry.progress, None
                continue
            case Stands():
                progress = None
            case Reported(event) if progress and not progress.match.is_over:
                shown = follower and follower.game
                is_between_games = entry.kind == "standings"
                if not follower and not is_between_games:
                    follower = _follower(progress)
                if follower:
                    follower.follow(event)
                    if follower.game is not shown:
                        yield Stands(_with_game(progress, follower.game))
                if entry.kind == "game_over":
                    progress, follower = _after_game(progress, event.get("winners", ())), None
        yield entry


def _follower(progress: Progress) -> Follower:
    party, match = progress.party, progress.match
    game = match.game or Game.start(match.rules_ahead()[0])[0]
    vocabulary = Vocabulary(load_language(party.language), party.players, game.rules.name)
    return Follower(game, party.players, vocabulary)


def _with_game(progress: Progress, game: Game | None) -> Progress:
    return replace(progress, match=replace(progress.match, game=game))


def _after_game(progress: Progress, winners: Iterable[str]) -> Progress:
    match, seats = progress.match, seats_of(progress, winners)
    return replace(progress, match=replace(match, winners=(*match.winners, seats), game=None))


def seats_of(progress: Progress, players: Iterable[str]) -> Seats:
    named = set(players)
    return tuple(Seat(s) for s, player in enumerate(progress.party.players) if player in named)
