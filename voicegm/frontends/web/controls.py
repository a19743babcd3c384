"""The buttons that one viewer may press. A press of any other is ignored."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from voicegm.frontends.board import Board
from voicegm.frontends.records import JsonLine, plain
from voicegm.frontends.web.passes import Viewer
from voicegm.frontends.web.phrases import as_written, known_phrases, vocabulary_of
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.calls import Move
from voicegm.rules.cards import Card
from voicegm.rules.common import Hand, Touch
from voicegm.rules.seats import Seat, all_seats
from voicegm.table.taps import Tap

_MOST_BUZZERS = 4  # for each player on the table's page. With more, one asks which was meant
# A pause may not take these, so the game goes on for them.
_ONLY_IN_PLAY = ("undo", "more_head_start", "less_head_start", "by_ear", "by_eye")
_normalised = lru_cache(1024)(normalise)  # every page asks for the same few, again and again


@dataclass(frozen=True)
class Meaning:
    """A tap, or several that answer one question after another."""

    taps: tuple[Tap, ...]
    is_aimed: bool  # at one card or question, and void once that has gone


class Controls:
    """A recording has no buttons: it is only watched."""

    def __init__(
        self, board: Board, viewer: Viewer, phones: frozenset[str], is_recording: bool
    ) -> None:
        self.meanings: dict[str, Meaning] = {}  # by button
        self._board = board
        self._viewer = Viewer("guest") if is_recording else viewer
        self._phones = phones
        self._names = tuple(player.nickname for player in board.players)
        game = board.shown.game if board.shown else None
        self._vocabulary = vocabulary_of(board.pack, self._names, game)
        self._known = known_phrases(board.pack, self._names)
        self._answers = board.answers
        self._extras = board.listening.extras if board.listening else ()

    @property
    def is_table(self) -> bool:
        return self._viewer.role == "table"

    def answers(self) -> list[JsonLine]:
        """To a question that is put to the whole table. A phone can end a pause, or play again."""
        if self.is_table or (self._viewer.player and self._board.is_paused):
            return self._choices(self._answers, is_aimed=True)
        again = (words for words in self._answers if self._kind_of(words) == "again")
        has_ended = self._viewer.player and self._board.winners is not None
        return self._choices(again if has_ended else (), is_aimed=True)

    def commands(self) -> list[JsonLine]:
        """Those that the page has a place for. It shows what the others would tell."""
        board = self._board
        if not self.is_table:
            return []
        cancel = self._vocabulary.keyword("cancel")[:1] if board.wants_name else ()
        in_play = (w for w in board.game_commands if self._kind_of(w) in _ONLY_IN_PLAY)
        phrases = (*self._extras, *cancel, *(in_play if board.is_paused else ()))
        return self._choices(
            words
            for words in phrases
            if words not in self._answers and self._kind_of(words) not in (None, "dispute")
        )

    def objections(self) -> list[JsonLine]:
        """A dispute for each player, and an undo. Each is for this verdict and no other."""
        verdict, players = self._board.verdict, self._board.players
        if not (verdict and verdict.caller) or self._viewer.role == "guest":
            return []
        people = [player.nickname for player in players if not player.level]
        is_race = verdict.table.turn is None

        def is_open(about: JsonLine) -> bool:
            if about.get("kind") == "undo":
                return self.is_table and verdict.caller in people
            player = about.get("player")
            is_own = self.is_table or player == self._viewer.player
            return (
                about.get("kind") == "dispute" and is_race and is_own and player != verdict.caller
            )

        return [
            self._button([Tap("choice", words)], as_written(words, self._names), verdict.number)
            | self._known[words]
            for words in self._extras
            if is_open(self._known.get(words, {}))
        ]

    def in_turn(self, *phrases: str) -> str:
        """The id of a button that says these to the game master, each when it is awaited."""
        return str(self._button([Tap("choice", words) for words in phrases], "")["id"])

    def buzzers(self, seat: Seat) -> list[JsonLine]:
        """They stay as they are from race to race, so they hint at nothing."""
        shown, name, is_table = self._board.shown, self._names[seat], self._viewer.role == "table"
        if not shown or shown.players[seat].level or not (is_table or name == self._viewer.player):
            return []
        if is_table and len(shown.shouts) > _MOST_BUZZERS:
            return [self.bare_buzzer(seat)]
        return [
            self._aimed(Tap("shout", _normalised(words), name), words, shown.is_race)
            | _details(move, self._names)
            for move in shown.shouts
            for words in [self._vocabulary.words(move)]
        ]

    def bare_buzzer(self, seat: Seat) -> JsonLine:
        label = self._board.pack.entry("page", "buzz")
        return self._aimed(Tap("shout", "", self._names[seat]), label)

    def hand(self) -> JsonLine | None:
        """The cards of whoever plays from this page, each with its moves, and the other moves."""
        shown, seat = self._board.shown, self._acting_seat()
        if not shown or seat is None or shown.winners is not None:
            return None
        view = shown.view(seat)
        cards: dict[Card, list[JsonLine]] = {c: [] for h in view.sees(Hand) for c in h.cards}
        others: list[JsonLine] = []
        for move in () if self._answers else (*view.moves, *view.side_moves):
            if move not in shown.shouts and not isinstance(move, Touch):
                words, card = self._vocabulary.words(move), vars(move).get("card")
                button = self._aimed(Tap("choice", _normalised(words), self._names[seat]), words)
                moves = cards.setdefault(card, []) if card else others
                moves.append(button | _details(move, self._names))
        if not (cards or others):
            return None
        return {
            "player": self._names[seat] if view.sees(Hand) else None,
            "cards": [{"card": plain(card, ()), "moves": moves} for card, moves in cards.items()],
            "moves": others,
        }

    def places(self) -> dict[int, str]:
        """Of a spread. A face-up card is touched on one's own screen, which claims it."""
        shown, seat = self._board.shown, self._acting_seat()
        if not shown or seat is None or self._answers:
            return {}
        view, name = shown.view(seat), self._names[seat]
        is_own_screen = not self.is_table or sum(not p.level for p in shown.players) == 1
        is_asked = any(isinstance(move, Touch) for move in view.moves)
        if not is_asked and not (is_own_screen and view.turn is None and view.moves):
            return {}
        buttons = {}
        for lying in view.spread:
            words = _place_words(self._vocabulary, lying.place)
            tap = Tap("choice" if is_asked else "shout", words, name)
            buttons[lying.place] = str(self._aimed(tap, words)["id"])
        return buttons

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

    def _kind_of(self, words: str) -> object:
        return self._known.get(words, {}).get("kind")

    def _choices(self, phrases: Iterable[str], is_aimed: bool = False) -> list[JsonLine]:
        return [
            self._aimed(
                Tap("choice", words),
                as_written(words, self._names),
                is_aimed or self._kind_of(words) == "next",
            )
            | self._known.get(words, {})
            for words in dict.fromkeys(phrases)
        ]

    def _aimed(self, tap: Tap, label: str, is_aimed: bool = True) -> JsonLine:
        button = self._button([tap], label)
        self.meanings[str(button["id"])] = Meaning((tap,), is_aimed)
        return button

    def _button(self, taps: list[Tap], label: str, verdict: int | None = None) -> JsonLine:
        button = f"{taps[0].kind}/{taps[0].player or ''}/{'/'.join(tap.words for tap in taps)}"
        button += "" if verdict is None else f"#{verdict}"
        self.meanings[button] = Meaning(tuple(taps), is_aimed=False)
        return {"id": button, "label": label}


@lru_cache(64)
def _place_words(vocabulary: Vocabulary, place: int) -> str:
    return normalise(vocabulary.words(Touch(place)))


def _details(move: Move, names: tuple[str, ...]) -> JsonLine:
    return {"kind": move.key()} | {name: plain(value, names) for name, value in vars(move).items()}
