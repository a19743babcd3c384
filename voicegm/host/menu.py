"""All that can be said at one moment of a game."""

from voicegm.host.commands import GAME_COMMANDS
from voicegm.host.sitting import Sitting
from voicegm.host.talk import Command
from voicegm.language.phrasebook import Phrasebook
from voicegm.listening import Listening, Opening
from voicegm.rules.calls import Move, Option, Question
from voicegm.rules.seats import Seat, Seats

Meaning = Move | Question | Command


class Menu:
    def __init__(self, sitting: Sitting) -> None:
        self.expectation = sitting.game.expects()
        self._players = sitting.table.players
        self._vocabulary = vocabulary = sitting.talk.vocabulary
        self._options: dict[Move, dict[Seat, Option]] = {}
        for option in self.expectation.accepted:
            self._options.setdefault(option.act.move, {})[option.act.seat] = option
        self.shouts = {vocabulary.shout(move): move for move in sitting.game.rules.shouts()}

        self.book: Phrasebook[Meaning] = Phrasebook(vocabulary.fillers)
        calls: list[Move | Question] = [*self._options, *self.shouts.values()]
        calls += [*self.expectation.misfits, *sitting.game.questions()]
        for call in calls:
            self.book.add(call, vocabulary.phrases(call))
        for key in (*GAME_COMMANDS, *sitting.talk.commands):
            self.book.add(Command(key), vocabulary.keyword(key))

    def understand(self, words: str | None) -> tuple[Meaning, ...]:
        return self._likeliest(self.book.understand(words or ""))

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
        phrases = {words: self._likeliest(all_) for words, all_ in self.book.phrases.items()}
        is_race = self.expectation.is_race
        return Listening(opening, patience, phrases, shouts, offered, is_race, pause)

    def _likeliest(self, meanings: tuple[Meaning, ...]) -> tuple[Meaning, ...]:
        """ "Green" means the green card that can be played, if there is one."""
        return tuple(meaning for meaning in meanings if meaning in self._options) or meanings
