"""All that can be said at one moment of a game."""

from collections import defaultdict
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from typing import Self, cast

from voicegm.host.dialogue.leeway import leeway_of, needs_plain_words
from voicegm.host.dialogue.wishes import for_keys, of_several_words
from voicegm.host.play.card_talk import CardTalk, Plays
from voicegm.host.play.commands import NEXT, commands_of, unlisted_commands
from voicegm.host.play.deeds import (
    NO,
    NO_ANSWER,
    TAKE_BACK,
    YES,
    YOU_CHOOSE,
    Breath,
    Correction,
    Deed,
    Meaning,
    Meanings,
    Query,
    card_of,
    move_of,
)
from voicegm.host.play.sitting import Sitting
from voicegm.language.matcher import Leeway, has_question_mark, is_question
from voicegm.language.phrasebook import Phrasebook
from voicegm.language.text import normalise
from voicegm.language.understanding import Group, Moment, Understanding, pairs
from voicegm.language.vocabulary import Phrases
from voicegm.rules.calls import NEAR_MISS, Act, Move, Option, Question
from voicegm.rules.seats import Seat, Seats, all_seats
from voicegm.table.listening import Listening, Opening
from voicegm.table.party import Party
from voicegm.table.progress import Wish
from voicegm.table.stakes import Stake, Stakes

_RACE_DEPTH, _TURN_DEPTH = 1, 2  # everyday templates of each command that a recogniser is given


@dataclass(frozen=True)
class Extras:
    """What one prompt of a turn adds."""

    phrases: tuple[tuple[Meaning, Phrases], ...] = ()  # they mean this, whatever they meant before
    pointing: tuple[tuple[str, Meanings], ...] = ()  # "the first one", by its key
    corrections: Plays = field(default_factory=Plays)
    is_correction_first: bool = False  # where "no, green" would also be a legal move now
    awaits_no: bool = False  # if not, "no red sad" may as well mean that there is none


class Menu:
    """For a hand on a phone it holds what any hand could play, so no reply depends on the hand."""

    def __init__(self, sitting: Sitting) -> None:
        self._now = now = sitting.now
        self.is_secret = is_on_a_phone(sitting)
        game = now.game
        expectation = game.rules.expects_unseen(game.state) if self.is_secret else sitting.expects()
        self.expectation = expectation
        self._sitting = sitting
        self._party = sitting.party
        self._vocabulary = vocabulary = sitting.talk.vocabulary
        self._options: dict[Move, dict[Seat, Option]] = {}
        for option in expectation.accepted:
            if not now.is_computer(option.act.seat):
                self._options.setdefault(option.act.move, {})[option.act.seat] = option
        shouted_moves = {option.act.move for option in expectation.accepted if option.is_shout}
        shouts = [
            m for m in sitting.game.rules.shouts() if expectation.is_race or m in shouted_moves
        ]
        seats = all_seats(len(self._party.seats))
        self._shouting = [Act(s, m) for s in seats if self._party.seats[s].speaks for m in shouts]
        self._own_words = {w: act.move for act in self._shouting if (w := now.own_word(act))}
        self.shouts = {vocabulary.shout(move): move for move in shouts} | self._own_words

        # A touch is raced like a shout, but by finger: aloud, its number would be nobody's.
        touches = [m for m in shouted_moves if expectation.is_race and m not in shouts]
        self.raced = self.shouts | {vocabulary.shout(move): move for move in touches}

        self._book: Phrasebook[Meaning] = Phrasebook()
        sayable = (move for move in self._options if not (now.is_spoken and move in touches))
        calls: list[Move | Question] = [*sayable, *self.shouts.values()]
        self._misfits = () if now.is_computer(expectation.turn) else expectation.misfits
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
        self._in_breath = () if expectation.is_race else tuple(shouted_moves)
        for shout in self._in_breath:
            self._add_breaths(shout)
        wishes = sitting.talk.wishes()
        wishes = of_several_words(wishes) if sitting.talk.is_spoken else wishes
        self._book = self._book.backed_by(wishes.items())
        self._extras = (*(words[0] for words in commands.values()), *questions, *for_keys(wishes))
        self._take_up(Extras())

    def is_for(self, party: Party) -> bool:
        """Not if a computer has taken a seat over since it was made, or given one back."""
        return [p.level for p in party.seats] == [p.level for p in self._party.seats]

    def phrase_of(self, act: Act) -> str:
        """The phrase under which that player's takes of a shout are filed."""
        return self._now.own_word(act) or self._vocabulary.shout(act.move)

    def plus(self, extras: Extras) -> Self:
        menu = copy(self)
        menu._book = self._book.overridden(extras.phrases)
        menu._take_up(extras)
        return menu

    def understand(self, words: str | None) -> Meanings | None:
        """None is table talk, which gets no reply."""
        if not words:
            return ()
        if (meanings := self._read(words)) is None:
            return None
        meanings = self._likeliest(meanings)
        if has_question_mark(words):
            meanings = tuple(m for m in meanings if not (isinstance(m, Move) and m.puts_right))
            if normalise(words) in self._book.phrases:  # a typed "red sad?"
                meanings = tuple(
                    Query(m) if self.is_legal(m) and card_of(m) and isinstance(m, Move) else m
                    for m in meanings
                )
        return meanings or ((NO_ANSWER,) if is_question(self._sitting.talk.pack, words) else ())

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
            own = (o for o in self.expectation.accepted if o.is_shout)
            return next((option for option in own if option.act == Act(seat, move)), None)
        return self.shouts_of(seat)[0] if len(self.shouts_of(seat)) == 1 else None

    def listening(
        self, opening: Opening, patience: float | None, runners: Seats | None = None
    ) -> Listening:
        seats, words, turn = self._party.seats, self._vocabulary.words, self.expectation.turn
        options = [
            option
            for option in self._now.game.expects().options
            if seats[option.act.seat].level is None
            and (runners is None or option.act.seat in runners or not option.is_shout)
        ]
        return Listening(
            opening,
            patience,
            phrases=self._phrases(),
            wording=self._understanding.wording if self._sitting.talk.is_spoken else None,
            whole_wording=self._understanding.whole_wording,
            # Everyone is listened for, so that a player who sits out is not taken for another.
            shouts=tuple((seats[act.seat].nickname, self.phrase_of(act)) for act in self._shouting),
            shouted=tuple(self.shouts),
            stakes=self._stakes(options),
            offered=tuple(
                (seats[o.act.seat].nickname, self._now.own_word(o.act) or words(o.act.move))
                for o in options
            ),
            buzzers={player.key: player.nickname for player in seats if player.key},
            extras=self._extras,
            closer=self._closer,
            is_race=self.expectation.is_race,
            audience=seats[turn].nickname if self.expectation.offers and turn is not None else None,
        )

    def _stakes(self, options: list[Option]) -> Stakes:
        by_act, seats = {o.act: o for o in options if o.is_shout}, self._party.seats
        return Stakes(
            {
                (seats[act.seat].nickname, self.phrase_of(act)): _stake_of(by_act.get(act))
                for act in self._shouting
            }
        )

    def _read(self, words: str) -> Meanings | None:
        """Only the graph knows that "I play the joker" means whatever "joker" means just now."""
        phrase = normalise(words)
        first = next(iter(self._likeliest(self._book.phrases.get(phrase, ()))), None)
        is_a_card = isinstance(first, Deed) and card_of(first)
        if is_a_card and phrase not in self._vocabulary.plain(move_of(cast(Deed, first))):
            return self._understanding.read(words)
        return self._understanding.understand(words)

    def _take_up(self, extras: Extras) -> None:
        self._phrases = cache(self._as_heard)
        self._understanding = Understanding(self._book, partial(self._moment, extras), _leeway)

    def _as_heard(self) -> dict[str, Meanings]:
        """For a recogniser, to which phrases that lead to the same action must mean the same."""
        matters = self._shout_matters()

        @cache
        def action(meanings: Meanings) -> Meanings:
            return tuple(
                m.move if isinstance(m, Breath) and not (matters and self.is_legal(m)) else m
                for m in self._likeliest(meanings)
            )

        return {text: action(meanings) for text, meanings in self._book.phrases.items()}

    def _shout_matters(self) -> bool:
        """Whether one is owed now, or would be after some move."""
        if not self._in_breath:
            return False
        game, options = self._now.game, self._now.game.expects().options
        after = (o for move in options for o in game.apply(move.act)[0].expects().options)
        return any(option.is_shout for option in chain(options, after))

    def _moment(self, extras: Extras) -> Moment:
        talk, is_race = self._sitting.talk, self.expectation.is_race
        answers = {meaning for meaning, _ in extras.phrases if not card_of(meaning)}
        kinds: dict[str, dict[str, Meanings]] = defaultdict(dict)
        for text, meanings in self._phrases().items():
            kinds[_kind_of(meanings[0], answers)][text] = meanings
        groups = (
            Group(pairs(kinds["answer"]), _TURN_DEPTH),
            Group(pairs(kinds["order"]), _RACE_DEPTH if is_race else _TURN_DEPTH),
            Group(pairs(kinds["wish"]), 0 if is_race else 1),
            Group(pairs(kinds["plain"]), 0, is_plain_only=True),
        )
        unlisted = (*unlisted_commands(is_race), *(() if is_race else (TAKE_BACK,)))
        named = tuple((command.key, (command,)) for command in unlisted)
        cards = self._card_talk(kinds["card"], extras) if kinds["card"] else None
        return Moment(talk.wordings, groups, talk.nicknames(), named, branch=cards)

    def _card_talk(self, phrases: dict[str, Meanings], extras: Extras) -> CardTalk:
        legal: dict[str, Meanings] = {}
        misfits: dict[str, Meanings] = {}
        for text in filter(phrases.__contains__, self._sitting.talk.wordings.card_phrases):
            (legal if self.is_legal(phrases[text][0]) else misfits)[text] = phrases[text]
        now = Plays(pairs(legal), tuple(filter(card_of, self._options)), extras.pointing)
        earlier, later = extras.corrections, now if extras.awaits_no else now.as_queries()
        after_no = earlier.over(later) if extras.is_correction_first else later.over(earlier)
        seats, turn = self._party.seats, self.expectation.turn
        named = self._now.people if self._now.has_real_cards else ()
        return CardTalk(
            now,
            pairs(misfits),
            after_no if earlier.phrases or not extras.awaits_no else Plays(),
            pairs(phrases),
            tuple((shout, self._phrases_of_shout(shout)) for shout in self._in_breath),
            self._shout_matters(),
            in_turn=tuple(seats[seat].nickname for seat in named if turn in (seat, None)),
            out_of_turn=tuple(seats[seat].nickname for seat in named if turn not in (seat, None)),
        )

    def _phrases_of_shout(self, shout: Move) -> Phrases:
        own_words = (word for word, move in self._own_words.items() if move == shout)
        return (*self._vocabulary.phrases(shout), *own_words)

    def _add_breaths(self, shout: Move) -> None:
        vocabulary = self._vocabulary
        own_words = (word for word, move in self._own_words.items() if move == shout)
        shouted = (*vocabulary.plain(shout), *own_words)
        for move in (*self._options, *self._misfits):
            if move not in self.shouts.values() and not move.puts_right:
                # The rarer forms are left out where they matter less, to keep the grammar small.
                plain = vocabulary.plain(move)
                forms = vocabulary.phrases(move) if move in self._options else plain
                phrases = [f"{form} {end}" for form in forms for end in shouted]
                if move in self._options:
                    phrases += [f"{start} {form}" for form in plain for start in shouted]
                self._book.add(Breath(move, shout), phrases)

    def _likeliest(self, meanings: Meanings) -> Meanings:
        """One colour alone means the card of that colour that can be played, if there is one."""
        return tuple(filter(self.is_legal, meanings)) or meanings


def is_on_a_phone(sitting: Sitting) -> bool:
    """Whether it is a person's turn to play from a secret hand."""
    expectation = sitting.game.expects()
    if expectation.turn is None or not expectation.offers:
        return False
    return sitting.has_secret_hand(expectation.turn) and expectation.turn in sitting.now.people


def _stake_of(option: Option | None) -> Stake:
    """With no option, that player is not in the race, and has forgotten it."""
    if option is None:
        return Stake("changes_nothing", NEAR_MISS)
    if option.is_free_mistake:
        return Stake("changes_nothing", option.odds)
    return Stake("is_fined" if option.fined else "wins", option.odds)


def _kind_of(meaning: Meaning, answers: Collection[Meaning]) -> str:
    if card_of(meaning):
        return "card"
    if needs_plain_words(meaning):
        return "plain"
    return "answer" if meaning in answers else "wish" if isinstance(meaning, Wish) else "order"


def _leeway(meaning: Meaning) -> Leeway:
    is_a_play = isinstance(meaning, Deed) or meaning in (YES, NO, TAKE_BACK, YOU_CHOOSE)
    return Leeway.SLIPS if is_a_play else leeway_of(meaning, is_in_a_game=True)
