"""What is said of each step of a game: the news, and then whatever else there is room for."""

from collections.abc import Callable, Hashable, Iterator
from functools import reduce

from voicegm.host.dialogue.talk import Talk
from voicegm.host.play.position import Position
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator
from voicegm.rules.calls import Event
from voicegm.rules.common import AskCards, Hand
from voicegm.rules.engine import Events, Game
from voicegm.rules.seats import Seat

_REAL = "real cards"  # the topic of the lesson on what the table must tell the game master
_NEXT_QUESTION = 6  # words that the lobby needs after a game
_GREETING = 2  # words that it may have said just before one


class Presenter:
    """A rule or a hand that finds no room waits until it next comes up."""

    def __init__(self, talk: Talk, now: Callable[[], Position]) -> None:
        self._talk = talk
        self._now = now
        self._has_real_cards = now().has_real_cards
        self._is_new = talk.game not in talk.settings.games_taught
        self._told: set[Hashable] = set()  # the lessons, and the seats whose hands have been read
        self.hand_just_read: Hand | None = None
        # Counting a sentence's words with the table's narrator would use up its variant.
        self._counter = Narrator(talk.pack, talk.players, talk.game)

    def open(self) -> None:
        talk, has_real_cards = self._talk, self._has_real_cards
        if self._now().game.rules.setup.by_eye:  # each time, for a player who cannot see
            line = talk.line("intro_by_eye")
        elif self._is_new or has_real_cards or talk.pack.borrows_its_short_forms:
            line = talk.line("intro", real_cards=has_real_cards)
        else:
            line = talk.line("lets_play", game=talk.line("title"))
        talk.say_line(talk.narrator.sounds("intro").then(line))

    def room(self, game: Game) -> int:
        """The words that are left for this speech."""
        return self._talk.room - (0 if game.actions else _GREETING)

    def present(
        self, game: Game, events: Events, player: Seat | None = None, remark: Line | None = None
    ) -> None:
        """`game` is what the events led to. `player` has just had a turn."""
        talk, turn, cue = self._talk, game.expects().turn, self._now().game.expects().cue
        events = tuple(event for event in events if event != cue)  # that one opens its race
        is_in_full = talk.settings.detail > 0 or talk.pack.borrows_its_short_forms
        news = events if is_in_full else game.rules.digest(events)
        news = tuple(e for e in news if not (e.is_prompt and self._now().is_computer(turn)))
        lines = [talk.tell(event) for event in news]
        if lines and self._now().is_computer(player):  # a person has just been heard to play
            lines[0] = talk.line("computer_plays", player=player).then(lines[0])
        if not talk.pack.borrows_its_short_forms:
            lines = self._filled_out(game, news, lines, remark or Line())
        talk.announce(events, reduce(Line.then, lines, Line()))

    def _filled_out(self, game: Game, news: Events, lines: list[Line], remark: Line) -> list[Line]:
        room = self.room(game) - sum(line.words for line in lines) - self._words_to_come(game)

        def fitted(line: Line, topic: Hashable = None) -> Line:
            nonlocal room
            if line.words > room:
                return Line()
            room -= line.words
            self._told.add(topic)
            return line

        def lessons(event: Event) -> Line:
            found = (fitted(line, topic) for topic, line in self._lessons(game, event))
            return reduce(Line.then, found, Line())

        hand = self._unread_hand(game)
        reading = fitted(self._talk.narrator.tell(hand), hand.player) if hand else Line()
        if not any(event.waives_a_fine for event in news):  # a tip would tell of a fine
            lines = [line.then(lessons(event)) for event, line in zip(news, lines, strict=True)]
        self.hand_just_read = hand if reading.text else None
        if hand and reading.text:
            reading = reading.then(lessons(hand))
        coming = [lessons(event) for event in self._coming(game, with_all_offers=True)]
        # A remark is about what has just been won, so it comes before the next roll.
        lines.insert(len(lines) if game.outcome else 1, fitted(remark))
        return [*lines, reading, *coming]

    def _lessons(self, game: Game, event: Event) -> Iterator[tuple[Hashable, Line]]:
        talk = self._talk
        if self._has_real_cards and game.actions and not game.outcome and _REAL not in self._told:
            yield _REAL, talk.line("real_race_tip" if game.expects().is_race else "real_turn_tip")
        if not self._is_new or talk.settings.detail < 0 or game.outcome:
            return
        expectation = game.expects()
        if not expectation.is_race and any(option.is_shout for option in expectation.options):
            return  # a tip could hint at the shout that is owed
        if talk.is_secret(event):  # the rule for a card would tell who holds it
            return
        if event.key() not in self._told and not self._has_real_cards:
            yield event.key(), talk.narrator.tip(event)
        for lesson in game.rules.lessons(event):
            if lesson not in self._told:
                yield lesson, talk.narrator.tell(lesson)

    def _unread_hand(self, game: Game) -> Hand | None:
        turn = game.expects().turn
        if turn is None or turn in self._told or self._now().is_young_turn:
            return None
        answers = game.answer(AskCards(turn)) if game.expects().offers else ()
        hands = (answer for answer in answers if isinstance(answer, Hand))
        return next((hand for hand in hands if not self._talk.is_secret(hand)), None)

    def _coming(self, game: Game, with_all_offers: bool = False) -> Events:
        """What the prompt that follows will say, at the least."""
        expectation = game.expects()
        if not expectation.cue or self._now().is_computer(expectation.turn):
            return ()
        offers = tuple(o for o in self._now().offers if not self._talk.is_secret(o.reading))
        if not with_all_offers:
            offers = offers[:1] if expectation.offers_at_once else ()
        return (expectation.cue, *(offer.reading for offer in offers))

    def _words_to_come(self, game: Game) -> int:
        if game.outcome:
            return _NEXT_QUESTION
        return sum(self._counter.tell(event).words for event in self._coming(game))
