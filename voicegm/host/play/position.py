"""A game and its players at one moment: all that a step may read. It is a frozen value."""

from dataclasses import dataclass

from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.calls import Act, Move, Offer
from voicegm.rules.catalogue import has_real_cards
from voicegm.rules.chance import Chance
from voicegm.rules.computer import choose_move
from voicegm.rules.engine import Game
from voicegm.rules.seats import Seat, Seats
from voicegm.table.catching_up import head_starts
from voicegm.table.listening import Speech
from voicegm.table.party import Party


@dataclass(frozen=True)
class Position:
    game: Game
    party: Party
    vocabulary: Vocabulary
    is_spoken: bool

    @property
    def people(self) -> Seats:
        return tuple(seat for seat in self.game.rules.seats if not self.is_computer(seat))

    @property
    def has_real_cards(self) -> bool:
        return self.game.rules.setup.real_cards and has_real_cards(self.game.rules.name)

    @property
    def is_catching_up(self) -> bool:
        """Typed calls have no onsets, and real cards are mostly won by hand."""
        return self.party.pace.catch_up and self.is_spoken and not self.has_real_cards

    @property
    def head_starts(self) -> tuple[float, ...]:
        return head_starts(self.party.seats, self.game.rules.helped(self.game.state))

    @property
    def window(self) -> float | None:
        """Seconds until this race or this floor lapses. A slower player is never hurried."""
        expectation, pace = self.game.expects(), self.party.pace
        usual = pace.call_window if expectation.is_race else pace.answer_window
        is_unhurried = any(self.head_starts) or self.game.rules.setup.young
        return usual and usual * max(expectation.length, 1 if is_unhurried else 0)

    @property
    def is_young_turn(self) -> bool:
        return self.game.expects().turn in self.game.rules.setup.young

    @property
    def offers(self) -> tuple[Offer, ...]:
        """As they are read out."""
        game = self.game
        is_for_beginner = self.is_young_turn and game.expects().offers
        return game.rules.best_first(game.state) if is_for_beginner else game.expects().offers

    @property
    def best_moves(self) -> tuple[Move, ...]:
        """One for each card that can be played, the best first."""
        return tuple(offer.moves[0] for offer in self.game.rules.best_first(self.game.state))

    def seat_of(self, player: str) -> Seat:
        return Seat(self.party.players.index(player))

    def speaker_of(self, speech: Speech) -> Seat | None:
        return None if speech.player is None else self.seat_of(speech.player)

    def is_computer(self, seat: Seat | None) -> bool:
        return seat is not None and self.party.seats[seat].level is not None

    def luck(self, purpose: str) -> Chance:
        """The host's own luck, apart from the game's."""
        return Chance(self.game.rules.setup.seed, f"{purpose}/{len(self.game.actions)}")

    def computer_move(self, seat: Seat) -> Move | None:
        level = self.party.seats[seat].level
        return None if level is None else choose_move(self.game, seat, level)

    def own_word(self, act: Act) -> str | None:
        """What that player shouts in place of the usual call. Typing needs no such word."""
        player = self.party.seats[act.seat]
        words = dict(player.own_calls + self.party.call_words)
        if not (words and player.speaks and self.is_spoken):
            return None
        return words.get(self.vocabulary.shout(act.move))
