"""What Last! is, whoever holds the cards: what fits, what a card does, and calling "Last!"."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Generic, TypeVar

from voicegm.rules.calls import Act, Event, Move, Option
from voicegm.rules.cards import Card, Colour
from voicegm.rules.chance import Chance
from voicegm.rules.common import GameOver, Play
from voicegm.rules.digests import jokers_in, with_runs_summed_up
from voicegm.rules.engine import Events, Rules, Steps
from voicegm.rules.games.last.calls import (
    CalledLast,
    CallLast,
    DrewCards,
    EarlyLast,
    ForgotLast,
    JokerActs,
    LateLast,
    MayPlayIt,
    MustDraw,
    NeedlessLast,
    Played,
    PlayWild,
    Reversed,
    Skipped,
    ToFollow,
    TopCard,
)
from voicegm.rules.games.last.state import Round, WithRound
from voicegm.rules.house import Effect
from voicegm.rules.seats import Seat, left_of

FINE = 2  # cards, for not calling "Last!"
DRAW_TWO = 2
S = TypeVar("S", bound=WithRound)


class LastRules(Rules[S], Generic[S]):
    name = "last"

    def shouts(self) -> tuple[Move, ...]:
        return (CallLast(),)

    @abstractmethod
    def counts(self, state: S) -> tuple[int, ...]: ...

    @abstractmethod
    def _take(self, state: S, seat: Seat, cards: int, chance: Chance) -> S:
        """Into the player's hand: so many cards, or what there is."""

    def digest(self, events: Events) -> Events:
        """What to follow is said only after a face joker, as any other card shows it."""
        is_hidden = any(isinstance(e, Played) and not e.card.colour for e in events)
        follow = next((e for e in events if isinstance(e, ToFollow) and is_hidden), None)
        kept = [
            event
            for event, following in zip(events, (*events[1:], None), strict=False)
            if (event is follow or not isinstance(event, ToFollow))
            and not (isinstance(event, MustDraw) and isinstance(following, DrewCards))
        ]
        end = -2 if MayPlayIt() in kept else len(kept)  # a drawn card that fits is named
        return (*with_runs_summed_up(kept[:end]), *kept[end:])

    def lessons(self, event: Event) -> Iterator[Event]:
        if not isinstance(event, Played):  # one that is played shows what it does
            for joker in jokers_in(event):
                if effect := self._effect(joker):
                    yield JokerActs(joker, effect)

    def _effect(self, card: Card) -> Effect | None:
        if card.colour or not card.face:
            return None
        return dict(self.house.joker_effects).get(card.face, Effect.WILD)

    def _plays(self, round_: Round, cards: Iterable[Card], hand: int) -> dict[Card, list[Move]]:
        """The cards that fit, each with the ways to play it."""
        plays: dict[Card, list[Move]] = {}
        for card in cards:
            if round_.pending:
                fits = card.face == round_.face
            else:
                fits = card.matches(Card(round_.colour, round_.face))
                fits |= self._effect(card) is Effect.WILD
            if fits and self._effect(card) is Effect.WILD:
                plays[card] = [PlayWild(card, colour) for colour in Colour]
                if hand == 1:  # nothing follows the winning card, so it needs no colour
                    plays[card].insert(0, Play(card))
            elif fits:
                plays[card] = [Play(card)]
        return plays

    def _last_calls(self, state: S) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
        """The one that is owed, which is offered, and the needless ones, which are not."""
        round_, owed, needless = state.round, [], []
        for seat in self.seats:
            if seat == round_.owes_last:
                owed.append(Option(Act(seat, CallLast()), is_shout=True))
            else:
                fined = self.house.needless_last > 0 and seat != round_.just_fined
                fined &= not self._may_call_early(state, seat)
                needless.append(Option(Act(seat, CallLast()), is_shout=True, fined=fined))
        return tuple(owed), tuple(needless)

    def _may_call_early(self, state: S, seat: Seat) -> bool:
        return seat == state.round.turn and self.counts(state)[seat] == 2

    def _on_last(self, state: S, seat: Seat, chance: Chance) -> Steps[S]:
        if seat == state.round.owes_last:
            yield CalledLast(seat)
            return replace(state, round=replace(state.round, owes_last=None))
        if self._may_call_early(state, seat):
            yield EarlyLast(seat)
            return replace(state, round=replace(state.round, has_called=True))
        if seat == state.round.just_fined:
            yield LateLast(seat)
            return state
        yield NeedlessLast(seat)
        if self.house.needless_last:
            state = yield from self._draw(state, seat, self.house.needless_last, chance)
        return state

    def _after_play(self, state: S, move: Play | PlayWild, chance: Chance) -> Steps[S]:
        """The card has left the hand of the player whose turn it is."""
        seat, card, forgetful = state.round.turn, move.card, state.round.owes_last
        yield Played(seat, card)
        forgetful = None if forgetful == seat else forgetful
        if forgetful is not None:
            yield ForgotLast(forgetful)
            state = yield from self._draw(state, forgetful, FINE, chance)
        counts = self.counts(state)
        if has_called := state.round.has_called and counts[seat] == 1:
            yield CalledLast(seat)
        round_ = replace(
            state.round,
            top=card,
            colour=move.colour if isinstance(move, PlayWild) else card.colour or state.round.colour,
            face=None if self._effect(card) is Effect.WILD else card.face,
            owes_last=seat if counts[seat] == 1 and not has_called else None,
            just_fined=forgetful,
        )
        if counts[seat]:
            round_ = yield from self._take_effect(round_)
        else:
            yield GameOver((seat,), counts)
        return replace(state, round=round_)

    def _take_effect(self, round_: Round) -> Steps[Round]:
        effect = self._effect(round_.top)
        if effect is Effect.REVERSE:
            yield Reversed()
            round_ = replace(round_, direction=-round_.direction)
        round_ = self._next_turn(round_)
        if effect is Effect.SKIP:
            yield Skipped(round_.turn)
            round_ = self._next_turn(round_)
        if effect is Effect.DRAW_TWO or round_.pending:
            round_ = replace(round_, pending=round_.pending + DRAW_TWO)
        if round_.top.is_joker or round_.pending:
            yield round_.wanted
        return round_

    def _draw(self, state: S, seat: Seat, cards: int, chance: Chance) -> Steps[S]:
        before = self.counts(state)[seat]
        state = self._take(state, seat, cards, chance)
        hand = self.counts(state)[seat]
        yield DrewCards(seat, hand - before, hand)
        return self._with_hand_grown(state, seat)

    def _with_hand_grown(self, state: S, seat: Seat) -> S:
        if seat == state.round.owes_last and self.counts(state)[seat] > 1:
            return replace(state, round=replace(state.round, owes_last=None))
        return state

    def _draw_pending(self, state: S, chance: Chance) -> Steps[S]:
        state = yield from self._draw(state, state.round.turn, state.round.pending, chance)
        return replace(state, round=self._next_turn(replace(state.round, pending=0)))

    def _next_turn(self, round_: Round) -> Round:
        turn = left_of(round_.turn, self.players, round_.direction)
        return replace(round_, turn=turn, has_called=False)

    def _top(self, round_: Round) -> Iterator[Event]:
        yield TopCard(round_.top)
        if round_.top.is_joker or round_.pending:
            yield round_.wanted


def hand_size(players: int) -> int:
    return 4 if players == 10 else 5  # 50 cards do not exist
