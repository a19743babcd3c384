"""What could be said at a moment of a game, for a recording that does not hold it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from voicegm.frontends.replay.plain_book import PlainBook
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Phrases, Vocabulary
from voicegm.rules.calls import NEAR_MISS, Act, Move, Option, Question
from voicegm.rules.engine import Game
from voicegm.rules.seats import Seat, all_seats
from voicegm.storage.journal import Listened
from voicegm.table.listening import Listening
from voicegm.table.party import Party
from voicegm.table.stakes import Stake, Stakes
from voicegm.table.wording import Wording

# The keywords that every release has had.
_DIALS = ("slower", "faster", "quieter", "louder", "less_detail", "more_detail")
STANDING = ("repeat", "pause", *_DIALS, "quit")
_IN_A_GAME = ("help", "more_help", "rules", "whose_turn", "my_cards", "why", "undo", "continue")
_ABOUT_TIME = ("more_time", "less_time", "no_time_limits")
_ABOUT_A_PLAYER = ("dispute", "more_head_start", "less_head_start")


@dataclass(frozen=True)
class Keyword:
    key: str
    player: Seat | None = None


@dataclass(frozen=True)
class Breath:
    """A move with a shout in the same breath: "green happy, last!"."""

    move: Move
    shout: Move


class PlainPhrases:
    """The calls, the questions and the commands, with no everyday wording."""

    def __init__(self, game: Game, party: Party, vocabulary: Vocabulary) -> None:
        self.expectation = expectation = game.expects()
        self._game, self._party, self._vocabulary = game, party, vocabulary
        self._people = [s for s in all_seats(len(party.seats)) if not party.seats[s].level]
        self.options = [o for o in expectation.accepted if o.act.seat in self._people]
        self.moves = dict.fromkeys(option.act.move for option in self.options)
        shouted = {option.act.move for option in expectation.accepted if option.is_shout}
        self.shouts = {
            vocabulary.shout(move): move
            for move in game.rules.shouts()
            if expectation.is_race or move in shouted
        }

    @cached_property
    def book(self) -> PlainBook[Hashable]:
        game, expectation, vocabulary = self._game, self.expectation, self._vocabulary
        book: PlainBook[Hashable] = PlainBook(vocabulary.fillers)
        misfits = expectation.misfits if expectation.turn in (None, *self._people) else ()
        calls: list[Move | Question] = [*self.moves, *self.shouts.values(), *misfits]
        for call in (*calls, *game.questions()):
            book.add(call, vocabulary.phrases(call))
        for keyword, phrases in self._keywords(game):
            book.add(keyword, phrases)
        for shout in () if expectation.is_race else self.shouts.values():
            for move in (*self.moves, *misfits):
                if move not in self.shouts.values():
                    book.add(Breath(move, shout), self._in_one_breath(move, shout))
        return book

    def is_legal(self, meaning: Hashable) -> bool:
        return (meaning.move if isinstance(meaning, Breath) else meaning) in self.moves

    def likeliest(self, meanings: tuple[Hashable, ...]) -> tuple[Hashable, ...]:
        """One colour alone means the card of that colour that can be played, if there is one."""
        return tuple(filter(self.is_legal, meanings)) or meanings

    def listening(self, asked: Listening) -> Listening:
        """With the phrases, the shouts and the stakes."""
        in_race = {player for player, _ in asked.offered}
        by_act = {option.act: option for option in self.expectation.options if option.is_shout}
        phrases = {words: self.likeliest(meant) for words, meant in self.book.phrases.items()}
        stakes = {}
        for seat in self._people:
            player = self._party.seats[seat]
            own_words = dict(player.own_calls + self._party.call_words)
            for phrase, move in self.shouts.items() if player.speaks else ():
                option = by_act.get(Act(seat, move)) if player.nickname in in_race else None
                word = own_words.get(phrase, phrase)
                stakes[player.nickname, word] = _stake_of(option)
                phrases.setdefault(word, (move,))
        shouts, shouted = tuple(stakes), tuple(self.shouts)
        return replace(
            asked, phrases=phrases, shouts=shouts, shouted=shouted, stakes=Stakes(stakes)
        )

    def _keywords(self, game: Game) -> Iterator[tuple[Keyword, Phrases]]:
        closers = ("next",) if self.expectation.is_race and self.expectation.lapses else ()
        for key in (*_IN_A_GAME, *_ABOUT_TIME, *STANDING, *closers):
            yield Keyword(key), self._vocabulary.keyword(key)
        for seat in self._people if game.rules.shouts() else ():
            for key in _ABOUT_A_PLAYER:
                yield Keyword(key, seat), self._vocabulary.keyword(key, player=seat)

    def _in_one_breath(self, move: Move, shout: Move) -> list[str]:
        plain, shouted = self._vocabulary.plain(move), self._vocabulary.plain(shout)
        if move not in self.moves:
            return [f"{form} {end}" for form in plain for end in shouted]
        after = [f"{form} {end}" for form in self._vocabulary.phrases(move) for end in shouted]
        return after + [f"{start} {form}" for form in plain for start in shouted]


def with_what_was_heard(listening: Listening, listened: Listened, fillers: Phrases) -> Listening:
    """Whatever was offered or understood then could be said, in whatever wording."""
    phrases = dict(listening.phrases)
    speech = listened.heard.speech
    for words in (*(normalise(words) for _, words in listening.offered), speech and speech.words):
        if words:
            phrases.setdefault(words, (words,))
    return replace(listening, phrases=phrases, wording=Wording.of(phrases, fillers))


def _stake_of(option: Option | None) -> Stake:
    """With no option, that player was not in the race."""
    if option is None:
        return Stake("changes_nothing", NEAR_MISS)
    if option.is_free_mistake:
        return Stake("changes_nothing", option.odds)
    return Stake("is_fined" if option.fined else "wins", option.odds)
