"""The buttons that one viewer may press. A press of any other is ignored."""

from collections.abc import Iterable
from functools import lru_cache

from voicegm.frontends.board import Board
from voicegm.frontends.records import JsonLine, plain
from voicegm.frontends.web.passes import Viewer
from voicegm.language.line import Line, Part
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.calls import Move
from voicegm.rules.cards import Card
from voicegm.rules.catalogue import GAMES
from voicegm.rules.common import Hand
from voicegm.rules.match import TOURNAMENT
from voicegm.rules.seats import Seat, all_seats
from voicegm.table.taps import Tap

_MOST_BUZZERS = 4  # for each player on the table's page. With more, one asks which was meant
_WITH_ICONS = ("yes", "no", "pause", "continue", "undo", "repeat", "help", "next", "again")
# The menu's sections. Any other command is about the game under way, or about one player.
_GROUPS = {
    "evening": "another_game start_again new_player computer_player house_rules practice surprise"
    " head_starts champion enough quit language_en language_he real_cards dealt_cards"
    " for_a_child misheard_name",
    "pace": "slower faster quieter louder less_detail more_detail commentary no_commentary"
    " more_time less_time no_time_limits",
}
_normalised = lru_cache(1024)(normalise)  # every page asks for the same few, again and again


class Controls:
    """A recording has no buttons: it is only watched."""

    def __init__(
        self, board: Board, viewer: Viewer, phones: frozenset[str], is_recording: bool
    ) -> None:
        self.taps: dict[str, Tap] = {}  # by button
        self._board = board
        self._viewer = Viewer("guest") if is_recording else viewer
        self._phones = phones
        self._names = tuple(player.nickname for player in board.players)
        self._vocabulary = _vocabulary(board.pack, self._names, board.shown and board.shown.game)
        offered = board.listening.offered if board.listening and board.is_asking else ()
        self._answers = [words for player, words in offered if player is None]

    def answers(self) -> list[JsonLine]:
        """To a question that is put to the whole table."""
        return self._choices(self._answers) if self._viewer.role == "table" else []

    def commands(self) -> list[JsonLine]:
        listening, shown = self._board.listening, self._board.shown
        extras = listening.extras if listening else ()
        if self._viewer.role == "table":
            cancel = self._vocabulary.keyword("cancel")[:1] if self._board.wants_name else ()
            # The page has its own buttons for phones.
            hidden = {*self._answers, *_phone_wishes(self._board.pack, self._names)}
            return self._choices(words for words in (*extras, *cancel) if words not in hidden)
        if self._viewer.player in self._names and shown and shown.is_race:
            seat = Seat(self._names.index(self._viewer.player))
            own = self._vocabulary.keyword("dispute", player=seat)
            label = Narrator(self._board.pack, self._names).keyword("dispute", player=seat).text
            return [self._button(Tap("choice", w), label) for w in own[:1] if w in extras]
        return []

    def buzzers(self, seat: Seat) -> list[JsonLine]:
        """They stay as they are from race to race, so they hint at nothing."""
        shown, name, is_table = self._board.shown, self._names[seat], self._viewer.role == "table"
        if not shown or shown.players[seat].level or not (is_table or name == self._viewer.player):
            return []
        if is_table and len(shown.shouts) > _MOST_BUZZERS:
            return [self.bare_buzzer(seat)]
        return [
            self._button(Tap("shout", _normalised(words), name), words)
            | _details(move, self._names)
            for move in shown.shouts
            for words in [self._vocabulary.words(move)]
        ]

    def bare_buzzer(self, seat: Seat) -> JsonLine:
        label = self._board.pack.entry("page", "buzz")
        return self._button(Tap("shout", "", self._names[seat]), label)

    def hand(self) -> JsonLine | None:
        """The cards of whoever plays from this page, each with its moves, and the other moves."""
        shown, seat = self._board.shown, self._acting_seat()
        if not shown or seat is None or shown.winners is not None:
            return None
        view = shown.view(seat)
        cards: dict[Card, list[JsonLine]] = {c: [] for h in view.sees(Hand) for c in h.cards}
        others: list[JsonLine] = []
        for move in () if self._answers else view.moves:
            if move not in shown.shouts:
                words, card = self._vocabulary.words(move), vars(move).get("card")
                button = self._button(Tap("choice", _normalised(words), self._names[seat]), words)
                moves = cards.setdefault(card, []) if card else others
                moves.append(button | _details(move, self._names))
        if not (cards or others):
            return None
        return {
            "player": self._names[seat] if view.sees(Hand) else None,
            "cards": [{"card": plain(card, ()), "moves": moves} for card, moves in cards.items()],
            "moves": others,
        }

    def _acting_seat(self) -> Seat | None:
        shown, viewer = self._board.shown, self._viewer
        if viewer.role != "table" or not shown:
            return Seat(self._names.index(viewer.player)) if viewer.player in self._names else None
        people = [s for s in all_seats(len(self._names)) if not shown.players[s].level]
        turn = shown.view(None).turn
        if turn is None:  # with real cards, anyone makes the table's calls
            return next(iter(people), None)
        is_secret = self._names[turn] in self._phones and shown.view(turn).sees(Hand)
        return turn if turn in people and not is_secret else None

    def _choices(self, phrases: Iterable[str]) -> list[JsonLine]:
        known = _known_phrases(self._board.pack)
        return [
            self._button(Tap("choice", words), _as_written(words, self._names))
            | {"player": _named_in(words, self._names)}
            | known.get(words, {})
            for words in dict.fromkeys(phrases)
        ]

    def _button(self, tap: Tap, label: str) -> JsonLine:
        button = f"{tap.kind}/{tap.player or ''}/{tap.words}"
        self.taps[button] = tap
        return {"id": button, "label": label}


def _details(move: Move, names: tuple[str, ...]) -> JsonLine:
    return {"kind": move.key()} | {name: plain(value, names) for name, value in vars(move).items()}


@lru_cache(1024)
def _as_written(phrase: str, names: tuple[str, ...]) -> str:
    """A phrase is in lower case, and has lost whatever else a nickname is spelled with."""
    for name in names:
        written = Line((Part(name, player=name, verbatim=True),)).capitalised().text
        for end in (" ", "'s "):
            phrase = f" {phrase} ".replace(f" {normalise(name)}{end}", f" {written}{end}")[1:-1]
    return phrase


@lru_cache(1024)
def _named_in(phrase: str, names: tuple[str, ...]) -> str | None:
    words = f" {phrase} ".replace("'s ", " ")
    named = (name for name in names if f" {normalise(name)} " in words)
    return max(named, key=len, default=None)


@lru_cache(4)
def _vocabulary(pack: Pack, players: tuple[str, ...], game: str | None) -> Vocabulary:
    return Vocabulary(pack, players, game)


@lru_cache(4)
def _phone_wishes(pack: Pack, players: tuple[str, ...]) -> tuple[str, ...]:
    keyword, names = Vocabulary(pack).keyword, map(normalise, players)
    return tuple(keyword(key, player=(n,))[0] for n in names for key in ("phone_for", "no_phone"))


@lru_cache(4)
def _known_phrases(pack: Pack) -> dict[str, JsonLine]:
    """Those that the page has a picture or a place for."""
    keyword = Vocabulary(pack).keyword
    known: dict[str, JsonLine] = {keyword(key)[0]: {"kind": key} for key in _WITH_ICONS}
    for group, keys in _GROUPS.items():
        for words in (words for key in keys.split() for words in keyword(key)):
            known.setdefault(words, {"group": group})
    for game in (*GAMES, TOURNAMENT):
        words = Vocabulary(pack, game=game).keyword("game")[0]
        title = Narrator(pack, game=game).line("title").text if game in GAMES else words
        known[words] = {"kind": "game", "game": game, "label": title}
    return known
