"""All that one viewer is sent. `page/types.d.ts` describes it."""

from collections.abc import Collection, Iterator
from dataclasses import asdict
from functools import lru_cache
from string import ascii_lowercase

from voicegm.frontends.board import Board
from voicegm.frontends.records import JsonLine, plain
from voicegm.frontends.web.controls import Controls
from voicegm.frontends.web.forms import form_of
from voicegm.frontends.web.passes import Viewer
from voicegm.language.line import Line, Part
from voicegm.language.narrator import Narrator, Nickname
from voicegm.language.pack import Pack
from voicegm.language.touch_words import for_touch
from voicegm.rules.calls import Event
from voicegm.rules.cards import Colour, Face
from voicegm.rules.seats import Seat, all_seats
from voicegm.table.party import Player

_FAR_APART = "qpzmalxocv"  # keys, so that neighbours at one keyboard have room


def wording(pack: Pack, has_microphone: bool) -> JsonLine:
    """The page's own labels, and the pieces from which it names a card."""
    labels = {key: pack.written(text) for key, text in pack.shared["page"].items()}
    if not has_microphone:
        labels = {key: for_touch(Line((Part(text),)), pack).text for key, text in labels.items()}
    terms = {term.value: Narrator(pack).name(term).text for term in (*Colour, *Face)}
    cards = {kind: pack.written(entry["words"]) for kind, entry in pack.shared["cards"].items()}
    return {"language": pack.code, "labels": labels, "terms": terms, "cards": cards}


def free_keys(players: Collection[Player], pack: Pack) -> Iterator[str]:
    taken = {*(player.key for player in players), *pack.entry("keys", "shortcuts")}
    return (key for key in dict.fromkeys(_FAR_APART + ascii_lowercase) if key not in taken)


def public_scene(board: Board, now: float) -> JsonLine:
    """The part that is the same for everyone who is at the table."""
    names, shown = tuple(player.nickname for player in board.players), board.shown
    scene: JsonLine = {
        "status": board.status(now),
        "captions": [{"number": c.number, "text": c.text} for c in board.captions(now)],
        "heard": board.heard and {"player": board.heard[0], "words": board.heard[1]},
        "photo": board.photo and asdict(board.photo) | {"number": board.photos},
        "game": None,
        "aim": board.aim,
        "verdict": None,
    }
    if verdict := board.verdict:
        scene["verdict"] = {
            "number": verdict.number,
            "outcome": verdict.outcome,
            "is_fresh": now < verdict.fresh_until and not board.is_in_a_pause,
            "event": dict(verdict.record),
            "cue": verdict.table.cue and _record(verdict.table.cue, names),
            "facts": [_record(fact, names) for fact in verdict.table.shown],
        }
    if shown:
        view, cue = shown.view(None), board.cue(now)
        is_covered = board.is_in_a_pause  # or it could be searched meanwhile
        scene["game"] = {
            "name": shown.game,
            "title": Narrator(board.pack, game=shown.game).line("title").text,
            "is_race": shown.is_race,
            "facts": [_record(fact, names) for fact in board.facts()],
            "cue": cue and _record(cue, names),
            "layout": plain(view.picture, names),
            "winners": plain(board.winners, names),
            "tie_break": board.tie_break and dict(board.tie_break),
            "is_practice": shown.is_practice,
            "shows_how_to_play": board.shows_how_to_play,
            "target": view.target,
            "undealt": view.left,
            "is_by_eye": view.is_by_eye,
            "spread": [
                {"place": lying.place, "card": None if is_covered else plain(lying.card, ())}
                for lying in view.spread
            ],
        }
    return scene


def own_scene(
    board: Board, viewer: Viewer, controls: Controls, phones: dict[str, bool]
) -> JsonLine:
    """`phones` tells, for each player who has one, whether it is connected."""
    keys = free_keys(board.players, board.pack)
    seats = []
    for seat in all_seats(len(board.players)):
        player = board.players[seat]
        key = player.key or next(keys)
        # A player who has a phone in their hand needs no buzzer on the table.
        is_elsewhere = viewer.role == "table" and phones.get(player.nickname)
        buzzers = [] if is_elsewhere else controls.buzzers(seat)
        on_key = None
        if buzzers and viewer.role == "table":
            on_key = buzzers[0] if len(buzzers) == 1 else controls.bare_buzzer(seat)
        seats.append(
            _seat(board, seat)
            | {"has_phone": player.nickname in phones, "is_here": phones.get(player.nickname)}
            | {"buzzers": buzzers, "key": on_key and {"letter": key, "button": on_key["id"]}}
        )
    answers = controls.answers()
    return (_for_the_table(board, controls) if controls.is_table else {}) | {
        "me": viewer.player,
        "seats": seats,
        "hand": controls.hand(),
        "question": board.question if answers else None,
        "answers": answers,
        "places": controls.places(),
        "objections": controls.objections(),
        "commands": controls.commands(),
        "whisper": board.whispers.get(viewer.player or ""),
        "wants_name": board.wants_name and viewer.role != "seat",
        "has_no_limit": bool(board.listening and board.listening.patience is None),
    }


def _for_the_table(board: Board, controls: Controls) -> JsonLine:
    records = board.records

    def named(nickname: str) -> str:
        return _label(board.pack, nickname)

    fastest, closest = records.fastest, records.closest
    return {
        "menu": asdict(board.menu),
        "form": form_of(board, controls),
        "records": {
            "wins": [{"player": named(one.player), "games": one.games} for one in records.wins],
            "fastest": fastest and asdict(fastest) | {"player": named(fastest.player)},
            "closest": closest
            and asdict(closest)
            | {"player": named(closest.player), "second": named(closest.second)},
        },
    }


def _seat(board: Board, seat: Seat) -> JsonLine:
    player, shown = board.players[seat], board.shown
    view = shown and shown.view(None)
    return {
        "name": player.nickname,
        "label": _label(board.pack, player.nickname),
        "is_computer": player.level is not None,
        "is_young": player.is_young,
        "head_start": player.head_start,
        "cards": view.counts[seat] if view and view.counts else None,
        "points": shown.points[seat] if shown and shown.points else None,
        "has_turn": bool(view and view.turn == seat),
        "sits_out": bool(view and seat in view.sitting_out and board.winners is None),
        "owes": view.debts[seat] if view and view.debts and not board.winners else 0,
    }


@lru_cache(64)
def _label(pack: Pack, nickname: str) -> str:
    return Narrator(pack).name(Nickname(nickname)).capitalised().text


def _record(event: Event, names: tuple[str, ...]) -> JsonLine:
    return {"type": event.key()} | {name: plain(v, names) for name, v in vars(event).items()}
