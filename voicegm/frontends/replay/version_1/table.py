"""One match of a version 1 recording: its game, its questions, and the commands that changed it."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import reduce
from typing import TypeVar

from voicegm.frontends.records import record_of
from voicegm.frontends.replay.plain_book import PlainBook
from voicegm.frontends.replay.plain_phrases import STANDING, Keyword, PlainPhrases
from voicegm.host.play.rulings import Corrected, Disputed, Undone
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator
from voicegm.language.pack import load_language
from voicegm.language.vocabulary import Phrases, Vocabulary
from voicegm.rules.calls import Act, Action, Event, Move, Option, Picture, Question, Reshuffle
from voicegm.rules.cards import Card
from voicegm.rules.chance import Chance
from voicegm.rules.common import GameOver
from voicegm.rules.computer import choose_move
from voicegm.rules.engine import Game, NotAcceptedError
from voicegm.rules.match import TOURNAMENT
from voicegm.rules.real_cards import EndGame
from voicegm.rules.seats import Seat, Seats
from voicegm.storage.journal import EchoCheck, Entry, Listened, Reported, Stands
from voicegm.table import stage_events as events
from voicegm.table.listening import Heard, Speech
from voicegm.table.progress import Progress

T = TypeVar("T", bound=Hashable)
Offered = tuple[tuple[str | None, str], ...]
Step = tuple[Game, Action]  # an action, with the game before it

_MOST_DISPUTES = 2  # a game, for each player
_HEAD_START_STEP = 0.1  # seconds


class EndOfCalls(Exception):  # noqa: N818
    """The table quit, or the recording of this match ends."""


class OldTable:
    game: Game  # the one under way, from the first of its `moments`

    def __init__(self, progress: Progress, calls: Iterable[Entry], is_spoken: bool) -> None:
        self.story: list[Entry] = []
        self.is_spoken = is_spoken
        self.party = progress.party
        self.on_tone = True
        self.silent_races = 0
        self.disputed: tuple[Seats, Act] | None = None  # who must run off, and the verdict so far
        self._progress, self._match, self._calls = progress, progress.match, deque(calls)
        self._pack = load_language(progress.party.language)
        self._disputes = progress.disputes
        self._steps: list[Step] = []
        self._layout: Picture = ()
        self._doubted: str | None = None
        self._obeying: list[str] = []

    def moments(self) -> Iterator[None]:
        """Pauses at each race and each turn of the match."""
        while not self._match.is_over:
            self._begin_game()
            is_start_told = False
            while not self.game.outcome:
                if self.silent_races == self.party.pace.auto_pause and self.is_spoken:
                    self.silent_races = 0
                    self._pause()
                is_start_told = self._settle_start(is_start_told)
                yield
            self._match, self._disputes = self._match.with_game(self.game), ()
            if self._match.is_tournament:
                self._speak_of(TOURNAMENT)
                self.announce([self._match.standings()])
        if self._match.is_tournament:
            self.announce([GameOver(self._match.leaders, None)])

    def listen(self, cue: Event | None, offered: Offered, audience: Seat | None = None) -> Heard:
        if cue:
            self._say(self._narrator.tell(cue))
        whose = None if audience is None else self.party.players[audience]
        self._add(events.Awaited(offered, audience=whose))
        if not (self._calls and isinstance(listened := self._calls.popleft(), Listened)):
            raise EndOfCalls
        self.story.append(listened)
        # A doubtful yes or no stood when it was said twice running.
        speech, before, self._doubted = listened.heard.speech, self._doubted, None
        for key in ("yes", "no", "continue"):
            if speech and not speech.sure and speech.words in self.vocabulary.keyword(key):
                if key == before:
                    return replace(listened.heard, speech=replace(speech, sure=True))
                self._doubted = key
        return listened.heard

    def ask(self, answers: Mapping[T, Phrases], tries: int | None) -> T | None:
        book: PlainBook[T | Keyword] = PlainBook(self.vocabulary.fillers)
        for key in ("help", *(key for key in STANDING if key not in self._obeying)):
            book.add(Keyword(key), self.vocabulary.keyword(key))
        book = book.overridden(answers.items())
        offered = tuple((None, phrases[0]) for phrases in answers.values())
        silences = misses = 0
        while tries is None or silences + misses < tries:
            speech = self.listen(None, offered).speech
            match book.understand(speech.words or "") if speech else ():
                case (meaning,) if speech and not isinstance(meaning, Keyword):
                    if speech.sure or (len(answers) > 2 and self.agrees()):
                        return meaning
                case (Keyword() as keyword,) if speech and speech.sure:
                    misses = 0
                    self.obey(keyword)
                case _:
                    silences, misses = (silences, misses + 1) if speech else (silences + 1, 0)
        return None

    def agrees(self, also: Phrases = ()) -> bool:
        keyword = self.vocabulary.keyword
        return bool(self.ask({True: keyword("yes") + also, False: keyword("no")}, tries=2))

    def obey(self, order: Keyword | Question) -> None:
        """Most commands changed only what was said."""
        if isinstance(order, Question):
            self.announce(self.game.answer(order))
            return
        self._obeying.append(order.key)
        match order:
            case Keyword("pause"):
                self._pause()
            case Keyword("quit") if self.agrees(also=self.vocabulary.keyword("quit")):
                raise EndOfCalls
            case Keyword("undo"):
                self._undo()
            case Keyword("dispute", Seat() as seat):
                self._dispute(seat)
            case Keyword(key, Seat() as seat):
                player = self.party.seats[seat]
                seconds = player.head_start + _HEAD_START_STEP if key == "more_head_start" else 0
                self.party = self.party.with_player(seat, player.with_head_start(seconds))
        self._obeying.pop()

    def apply(self, action: Action) -> None:
        self._steps.append((self.game, action))
        counts = self.game.rules.counts(self.game.state)
        self.game, happened = self.game.apply(action)
        if counts and isinstance(action, Act) and action.move == EndGame():
            happened = (ending := GameOver.by_fewest(counts),)  # nobody was asked who won
            self.game = replace(self.game, outcome=ending)
        self._show()
        if isinstance(action, Act):
            player = self.party.players[action.seat]
            self._add(events.CallHeard(player, self.vocabulary.words(action.move)))
        self.announce(happened)

    def announce(self, happened: Iterable[Event]) -> None:
        happened = tuple(happened)
        for event in happened:
            if not isinstance(event, GameOver):
                self.report(event)
        self._say(reduce(Line.then, map(self._narrator.tell, happened), Line()))
        for event in happened:
            if isinstance(event, GameOver):
                self.report(event)

    def report(self, event: Event) -> None:
        players, seat = self.party.players, self.game.audience(event)
        audience = None if seat is None else players[seat]
        self._add(events.Happened(event, self._game_name, players, audience=audience))

    def show_layout(self, picture: Picture) -> None:
        if picture and picture != self._layout:
            self._layout = picture
            rows = (tuple(lying and self._drawn(*lying) for lying in row) for row in picture)
            self._add(events.LayoutChanged(tuple(rows)))

    def menu(self) -> PlainPhrases:
        return PlainPhrases(self.game, self.party, self.vocabulary)

    def offered(self, runners: Seats | None = None) -> Offered:
        return tuple(
            (self.party.players[option.act.seat], self.vocabulary.words(option.act.move))
            for option in self.game.expects().options
            if not self.is_computer(option.act.seat)
            and (runners is None or option.act.seat in runners or not option.is_shout)
        )

    def option(self, menu: PlainPhrases, move: Move, speaker: Seat | None) -> Option | None:
        """The speaker's own, where the voice decides. In a turn, any voice will do."""
        options = [option for option in menu.options if option.act.move == move]
        own = (option for option in options if option.act.seat == speaker)
        return next(own, None) or next((o for o in options if not o.is_shout), None)

    def shouts_of(self, seat: Seat, move: Move | None = None) -> list[Option]:
        options = (o for o in self.game.expects().options if o.is_shout and o.act.seat == seat)
        return [option for option in options if move in (None, option.act.move)]

    def seat_of(self, player: str) -> Seat:
        return Seat(self.party.players.index(player))

    def speaker_of(self, speech: Speech) -> Seat | None:
        return None if speech.player is None else self.seat_of(speech.player)

    def is_computer(self, seat: Seat | None) -> bool:
        return seat is not None and self.party.seats[seat].level is not None

    def computer_move(self, seat: Seat) -> Move | None:
        level = self.party.seats[seat].level
        return None if level is None else choose_move(self.game, seat, level)

    def luck(self, purpose: str) -> Chance:
        return Chance(self.game.rules.setup.seed, f"{purpose}/{len(self.game.actions)}")

    def correctable(self) -> list[Move]:
        """With real cards, what may have been played in place of the move last heard in a turn."""
        index = self._last_turn() if self.game.rules.setup.real_cards else None
        options = () if index is None else self._steps[index][0].expects().accepted
        return list(dict.fromkeys(option.act.move for option in options if not option.is_shout))

    def correct(self, move: Move) -> None:
        (_, mistake), *since = self._go_back_to(self._last_turn() or 0)
        assert isinstance(mistake, Act)
        self.announce([Corrected()])
        self.apply(replace(mistake, move=move))
        for _, shout in since:  # "Last!" still counted, if it was still owed
            if any(option.act == shout for option in self.game.expects().options):
                self.apply(shout)

    def _begin_game(self) -> None:
        rules, under_way = self._match.rules_ahead()[0], self._match.game
        self._speak_of(rules.name)
        self.game, happened = Game.start(rules)
        self._steps, self._layout, self.on_tone, self.silent_races = [], (), True, 0
        if under_way:
            self._steps = _steps_of(self.game, under_way)
            self.game, happened = under_way, tuple(rules.table(under_way.state))
        self._show()
        title = self._narrator.line("title")
        self._say(self._narrator.line("carrying_on" if under_way else "lets_play", game=title))
        self.announce(happened)

    def _settle_start(self, is_told: bool) -> bool:
        """Whether the table now knows how races start. Once on the tone, they stayed on it."""
        expectation, wish = self.game.expects(), self.party.pace.start
        if not (self.is_spoken and expectation.is_race and expectation.cue):
            return is_told
        if wish != "auto":
            self.on_tone = wish == "tone"
        elif not (is_told and self.on_tone):
            self.on_tone = True
            if self._calls and isinstance(check := self._calls[0], EchoCheck):
                self.on_tone = not check.is_clear
                self._calls.popleft()
        return True

    def _pause(self) -> None:
        self._add(events.Paused())
        keyword = self.vocabulary.keyword
        self.ask({True: keyword("continue") + keyword("yes")}, tries=None)

    def _undo(self) -> None:
        calls = [index for index, act in self._calls_made() if not self.is_computer(act.seat)]
        if calls and self.agrees(also=self.vocabulary.keyword("undo")):
            self._go_back_to(calls[-1])
            self.apply(Reshuffle())
            self.announce([Undone(), *self.game.rules.table(self.game.state)])

    def _dispute(self, seat: Seat) -> None:
        for index, verdict in self._calls_made()[-1:]:
            race = self._steps[index][0].expects()
            is_open = index >= len(self._steps) - 2 and race.is_race and self._was_shout(index)
            could_call = any(o.is_shout and o.act.seat == seat for o in race.options)
            may_dispute = verdict.seat != seat and self._disputes.count(seat) < _MOST_DISPUTES
            if is_open and could_call and may_dispute:
                self._disputes += (seat,)
                self._go_back_to(index)
                self.apply(Reshuffle())
                self.disputed = tuple(sorted((seat, verdict.seat))), verdict
                self.announce([Disputed(seat), *filter(None, [race.cue])])

    def _calls_made(self) -> list[tuple[int, Act]]:
        return [(index, act) for index, (_, act) in enumerate(self._steps) if isinstance(act, Act)]

    def _was_shout(self, index: int) -> bool:
        before, action = self._steps[index]
        return any(option.act == action and option.is_shout for option in before.expects().accepted)

    def _last_turn(self) -> int | None:
        turns = [index for index, _ in self._calls_made() if not self._was_shout(index)]
        return turns[-1] if turns and not self._steps[turns[-1]][0].expects().is_race else None

    def _go_back_to(self, index: int) -> list[Step]:
        """Gives that step and those after it."""
        self._steps, dropped = self._steps[:index], self._steps[index:]
        self.game = dropped[0][0]
        return dropped

    def _speak_of(self, game: str) -> None:
        self._game_name = game
        self._narrator = Narrator(self._pack, self.party.players, game)
        self.vocabulary = Vocabulary(self._pack, self.party.players, game)

    def _show(self) -> None:
        match = replace(self._match, game=self.game)
        self.story.append(Stands(replace(self._progress, party=self.party, match=match)))

    def _drawn(self, place: Card, card: Card) -> events.DrawnCard:
        label = self._narrator.line("drawn_card", place=place, is_joker=card.is_joker).text
        return events.DrawnCard(place, card.is_joker, label)

    def _say(self, line: Line) -> None:
        if line.text:
            self._add(events.Said(line.text))

    def _add(self, event: events.StageEvent) -> None:
        self.story.append(Reported(record_of(event) | {"audience": event.audience}))


def _steps_of(start: Game, saved: Game) -> list[Step]:
    """None, if its actions no longer lead to its state."""
    steps, game = [], start
    try:
        for action in saved.actions:
            steps.append((game, action))
            game, _ = game.apply(action)
    except NotAcceptedError:
        return []
    return steps if game.state == saved.state else []
