"""All that can be said at one moment of a game."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from itertools import product
from typing import Self

from voicegm.host.commands import NEXT, commands_of
from voicegm.host.sitting import Sitting
from voicegm.host.talk import Command
from voicegm.language.phrasebook import Phrasebook
from voicegm.rules.calls import Move, Option, Question
from voicegm.rules.seats import Seat, Seats
from voicegm.table.listening import Listening, Opening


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
        self.expectation = expectation = sitting.expects()
        self._table = sitting.table
        self._vocabulary = vocabulary = sitting.talk.vocabulary
        self._options: dict[Move, dict[Seat, Option]] = {}
        for option in expectation.accepted:
            if not sitting.is_computer(option.act.seat):
                self._options.setdefault(option.act.move, {})[option.act.seat] = option
        by_voice = {option.act.move for option in expectation.accepted if option.by_voice}
        self.shouts = {
            vocabulary.shout(move): move
            for move in sitting.game.rules.shouts()
            if expectation.is_race or move in by_voice
        }

        self._book: Phrasebook[Meaning] = Phrasebook(vocabulary.fillers)
        calls: list[Move | Question] = [*self._options, *self.shouts.values()]
        self._misfits = () if sitting.is_computer(expectation.turn) else expectation.misfits
        calls += [*self._misfits, *sitting.game.questions()]
        for call in calls:
            self._book.add(call, vocabulary.phrases(call))
        commands = dict(commands_of(sitting))
        for command, phrases in commands.items():
            self._book.add(command, phrases)
        self._closer = commands[NEXT][0] if NEXT in commands else None
        questions = (vocabulary.phrases(question)[0] for question in sitting.game.questions())
        self._extras = (*(phrases[0] for phrases in commands.values()), *questions)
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

    def shouts_of(self, seat: Seat) -> list[Option]:
        return [o for o in self.expectation.options if o.by_voice and o.act.seat == seat]

    def only_option(self, seat: Seat, move: Move | None) -> Option | None:
        """The option for this move or, where that is not known, the player's only one."""
        if move is not None:
            return next((o for o in self.shouts_of(seat) if o.act.move == move), None)
        return self.shouts_of(seat)[0] if len(self.shouts_of(seat)) == 1 else None

    def listening(
        self, opening: Opening, patience: float | None, runners: Seats | None = None
    ) -> Listening:
        seats, words = self._table.seats, self._vocabulary.words
        options = [
            option
            for option in self.expectation.options
            if seats[option.act.seat].level is None
            and (runners is None or option.act.seat in runners or not option.by_voice)
        ]
        return Listening(
            opening,
            patience,
            phrases={text: self._likeliest(all_) for text, all_ in self._book.phrases.items()},
            # Everyone is listened for, so that a player who sits out is not taken for another.
            shouts=tuple(product(self._table.speakers, self.shouts)),
            shouted=tuple(self.shouts),
            costly=tuple(
                (seats[o.act.seat].nickname, self._vocabulary.shout(o.act.move))
                for o in options
                if o.fined and o.by_voice
            ),
            offered=tuple((seats[o.act.seat].nickname, words(o.act.move)) for o in options),
            buzzers={player.key: player.nickname for player in seats if player.key},
            extras=self._extras,
            closer=self._closer,
            is_race=self.expectation.is_race,
        )

    def _add_breaths(self, shout: Move) -> None:
        vocabulary = self._vocabulary
        shouted = vocabulary.plain(shout)
        for move in (*self._options, *self._misfits):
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
