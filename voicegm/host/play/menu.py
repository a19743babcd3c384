"""All that can be said at one moment of a game."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Self

from voicegm.host.dialogue.talk import Command
from voicegm.host.dialogue.wishes import for_keys, of_several_words
from voicegm.host.play.commands import NEXT, commands_of
from voicegm.host.play.sitting import Sitting
from voicegm.language.phrasebook import Phrasebook
from voicegm.rules.calls import Act, Move, Option, Question
from voicegm.rules.seats import Seat, Seats, all_seats
from voicegm.table.listening import Listening, Opening
from voicegm.table.progress import Wish


@dataclass(frozen=True)
class Breath:
    """A move with a shout in the same breath: "green happy, last!"."""

    move: Move
    shout: Move
    is_sure: bool = True  # of the shout: the table is only ever asked to confirm the move


@dataclass(frozen=True)
class Correction:
    """With real cards: "no, red sad", in place of the move that was last heard."""

    move: Move


Deed = Move | Breath | Correction
Meaning = Deed | Question | Command | Wish


def move_of(deed: Deed) -> Move:
    return deed if isinstance(deed, Move) else deed.move


class Menu:
    def __init__(self, sitting: Sitting) -> None:
        self.expectation = expectation = sitting.expects()
        self._sitting = sitting
        self._party = sitting.party
        self._vocabulary = vocabulary = sitting.talk.vocabulary
        self._options: dict[Move, dict[Seat, Option]] = {}
        for option in expectation.accepted:
            if not sitting.is_computer(option.act.seat):
                self._options.setdefault(option.act.move, {})[option.act.seat] = option
        shouted_moves = {option.act.move for option in expectation.accepted if option.is_shout}
        shouts = [
            m for m in sitting.game.rules.shouts() if expectation.is_race or m in shouted_moves
        ]
        seats = all_seats(len(self._party.seats))
        self._shouting = [Act(s, m) for s in seats if self._party.seats[s].speaks for m in shouts]
        self._own_words = {w: act.move for act in self._shouting if (w := sitting.own_word(act))}
        self.shouts = {vocabulary.shout(move): move for move in shouts} | self._own_words

        self._book: Phrasebook[Meaning] = Phrasebook(vocabulary.fillers)
        calls: list[Move | Question] = [*self._options, *self.shouts.values()]
        self._misfits = () if sitting.is_computer(expectation.turn) else expectation.misfits
        calls += [*self._misfits, *sitting.game.questions()]
        for call in calls:
            self._book.add(call, vocabulary.phrases(call))
        for word, move in self._own_words.items():
            self._book.add(move, [word])
        commands = dict(commands_of(sitting))
        for command, phrases in commands.items():
            self._book.add(command, phrases)
        self._closer = commands[NEXT][0] if NEXT in commands else None
        questions = (vocabulary.phrases(question)[0] for question in sitting.game.questions())
        if not expectation.is_race:
            for shout in shouted_moves:
                self._add_breaths(shout)
        wishes = sitting.talk.wishes()
        wishes = of_several_words(wishes) if sitting.talk.stage.is_spoken else wishes
        self._book = self._book.backed_by(wishes.items())
        self._extras = (*(words[0] for words in commands.values()), *questions, *for_keys(wishes))

    @property
    def is_outdated(self) -> bool:
        """Whether a computer has taken over a seat since it was made."""
        now, then = self._sitting.party.seats, self._party.seats
        return [player.level for player in now] != [player.level for player in then]

    def phrase_of(self, act: Act) -> str:
        """The phrase under which that player's takes of a shout are filed."""
        return self._sitting.own_word(act) or self._vocabulary.shout(act.move)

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
        return next((option for option in by_seat.values() if not option.is_shout), None)

    def shouts_of(self, seat: Seat) -> list[Option]:
        return [o for o in self.expectation.options if o.is_shout and o.act.seat == seat]

    def only_option(self, seat: Seat, move: Move | None) -> Option | None:
        """The option for this move or, where that is not known, the player's only one."""
        if move is not None:
            return next((o for o in self.shouts_of(seat) if o.act.move == move), None)
        return self.shouts_of(seat)[0] if len(self.shouts_of(seat)) == 1 else None

    def listening(
        self, opening: Opening, patience: float | None, runners: Seats | None = None
    ) -> Listening:
        seats, words, turn = self._party.seats, self._vocabulary.words, self.expectation.turn
        options = [
            option
            for option in self.expectation.options
            if seats[option.act.seat].level is None
            and (runners is None or option.act.seat in runners or not option.is_shout)
        ]
        return Listening(
            opening,
            patience,
            phrases={text: self._likeliest(all_) for text, all_ in self._book.phrases.items()},
            # Everyone is listened for, so that a player who sits out is not taken for another.
            shouts=tuple((seats[act.seat].nickname, self.phrase_of(act)) for act in self._shouting),
            shouted=tuple(self.shouts),
            costly=tuple(
                (seats[o.act.seat].nickname, self.phrase_of(o.act))
                for o in options
                if o.fined and o.is_shout
            ),
            offered=tuple(
                (seats[o.act.seat].nickname, self._sitting.own_word(o.act) or words(o.act.move))
                for o in options
            ),
            buzzers={player.key: player.nickname for player in seats if player.key},
            extras=self._extras,
            closer=self._closer,
            is_race=self.expectation.is_race,
            audience=seats[turn].nickname if self.expectation.offers and turn is not None else None,
        )

    def _add_breaths(self, shout: Move) -> None:
        vocabulary = self._vocabulary
        own_words = (word for word, move in self._own_words.items() if move == shout)
        shouted = (*vocabulary.plain(shout), *own_words)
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
