"""All that can be said at one moment of a game."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Self

from voicegm.host.commands import GAME_COMMANDS
from voicegm.host.sitting import Sitting
from voicegm.host.talk import Command
from voicegm.language.phrasebook import Phrasebook
from voicegm.listening import Listening, Opening
from voicegm.rules.calls import Move, Option, Question
from voicegm.rules.seats import Seat, Seats


@dataclass(frozen=True)
class Breath:
    """A move with a shout in the same breath: "green happy, last!"."""

    move: Move
    shout: Move


@dataclass(frozen=True)
class Correction:
    """With real cards: "no, red sad", in place of the move that was last heard."""

    move: Move


Deed = Move | Breath | Correction
Meaning = Deed | Question | Command


def move_of(deed: Deed) -> Move:
    return deed if isinstance(deed, Move) else deed.move


class Menu:
    def __init__(self, sitting: Sitting) -> None:
        self.expectation = expectation = sitting.game.expects()
        self._players = sitting.table.players
        self._vocabulary = vocabulary = sitting.talk.vocabulary
        self._options: dict[Move, dict[Seat, Option]] = {}
        for option in expectation.accepted:
            self._options.setdefault(option.act.move, {})[option.act.seat] = option
        by_voice = {option.act.move for option in expectation.accepted if option.by_voice}
        self.shouts = {
            vocabulary.shout(move): move
            for move in sitting.game.rules.shouts()
            if expectation.is_race or move in by_voice
        }

        self._book: Phrasebook[Meaning] = Phrasebook(vocabulary.fillers)
        calls: list[Move | Question] = [*self._options, *self.shouts.values()]
        calls += [*expectation.misfits, *sitting.game.questions()]
        for call in calls:
            self._book.add(call, vocabulary.phrases(call))
        for key in (*GAME_COMMANDS, *sitting.talk.commands):
            self._book.add(Command(key), vocabulary.keyword(key))
        if not expectation.is_race:
            for shout in by_voice:
                self._add_breaths(shout)

    def plus(self, extras: Iterable[tuple[Meaning, Iterable[str]]]) -> Self:
        """For one prompt: these phrases mean this, whatever they meant before."""
        menu = copy(self)
        menu._book = self._book.overridden(extras)
        return menu

    def understand(self, words: str | None) -> tuple[Meaning, ...]:
        return self._likeliest(self._book.understand(words or ""))

    def is_legal(self, meaning: Meaning) -> bool:
        if isinstance(meaning, Move | Breath):
            return move_of(meaning) in self._options
        return isinstance(meaning, Correction)

    def option(self, move: Move, speaker: Seat | None) -> Option | None:
        """The speaker's own, where the voice decides. In a turn, any voice will do."""
        by_seat = self._options.get(move, {})
        if speaker in by_seat:
            return by_seat[speaker]
        return next((option for option in by_seat.values() if not option.by_voice), None)

    def listening(
        self, opening: Opening, patience: float | None, barred: Seats = (), pause: float = 0.0
    ) -> Listening:
        # Everyone's voice is listened for, so that a player who sits out is not taken for another.
        shouts = tuple((player, phrase) for player in self._players for phrase in self.shouts)
        offered = tuple(
            (self._players[option.act.seat], self._vocabulary.words(option.act.move))
            for option in self.expectation.options
            if not (option.by_voice and option.act.seat in barred)
        )
        phrases = {words: self._likeliest(all_) for words, all_ in self._book.phrases.items()}
        is_race = self.expectation.is_race
        return Listening(opening, patience, phrases, shouts, offered, is_race, pause)

    def _add_breaths(self, shout: Move) -> None:
        vocabulary = self._vocabulary
        shouted = vocabulary.plain(shout)
        for move in (*self._options, *self.expectation.misfits):
            if move not in self.shouts.values():
                # The rarer forms are left out where they matter less, to keep the grammar small.
                plain = vocabulary.plain(move)
                forms = vocabulary.phrases(move) if move in self._options else plain
                phrases = [f"{form} {end}" for form in forms for end in shouted]
                if move in self._options:
                    phrases += [f"{start} {form}" for form in plain for start in shouted]
                self._book.add(Breath(move, shout), phrases)

    def _likeliest(self, meanings: tuple[Meaning, ...]) -> tuple[Meaning, ...]:
        """One colour alone means the card of that colour that can be played, if there is one."""
        return tuple(filter(self.is_legal, meanings)) or meanings
