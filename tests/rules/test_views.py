"""No view, and no event that a seat is given, tells it what it may not know."""

from dataclasses import is_dataclass, replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import PANDA, TIGER, Table, card, cards, last
from tests.support.random_play import play_at_random
from voicegm.rules.calls import Audience, Event
from voicegm.rules.cards import Card
from voicegm.rules.catalogue import GAMES
from voicegm.rules.common import Drew, Hand, Play, Playable
from voicegm.rules.games.last.calls import TopCard
from voicegm.rules.piles import Piles

# For each game, the parts of its state that hold cards which some seat cannot see.
UNSEEN = {
    "find-it": ("table", "piles"),  # not even one's own cards may be looked at
    "thats-mine": ("deck", "piles"),
    "call-out": ("deck", "face_down"),
    "domino": ("pile", "hands"),
    "last": ("pile", "hands"),
}
NOT_CARDS = ("dice", "as_card", "neighbours")  # fields that name a roll or a place
MOMENTS = 40  # of each game


def unseen_places(game, seat):
    """Lists of the cards that the seat cannot see, by field and by holder."""
    places = {}
    for field in UNSEEN[game.rules.name]:
        part = getattr(game.state, field)
        for holder, held in enumerate(part.held) if isinstance(part, Piles) else [(None, part)]:
            if not (field == "hands" and holder == seat):
                places[field, holder] = held
    return places


def unseen_cards(game, seat):
    return {one for held in unseen_places(game, seat).values() for one in held}


def twin(game, seat, rng):
    """A game that differs only in where the cards lie that the seat cannot see."""
    places, state = unseen_places(game, seat), game.state
    mixed = [one for held in places.values() for one in held]
    rng.shuffle(mixed)
    for (field, holder), held in places.items():
        dealt = tuple(mixed.pop() for _ in held)
        if holder is not None:
            piles = getattr(state, field).held
            dealt = Piles((*piles[:holder], dealt, *piles[holder + 1 :]))
        state = replace(state, **{field: dealt})
    if game.rules.name == "find-it":  # nor may it know which cards will be read next
        state = replace(state, search=state.search[:1])
    return replace(game, state=state)


def given_to(seat, game, events):
    return [event for event in events if game.audience(event) in (None, seat)]


def all_it_can_find_out(game, seat):
    expectation = game.expects()
    events = [event for question in game.questions() for event in game.answer(question)]
    events += [offer.reading for offer in expectation.offers]
    if expectation.turn is not None:
        events += [game.objection(move) for move in expectation.misfits if isinstance(move, Play)]
    return game.view(seat), given_to(seat, game, events)


def cards_named(value):
    if isinstance(value, Card):
        return {value}
    if is_dataclass(value):
        value = [part for name, part in vars(value).items() if name not in NOT_CARDS]
    return set().union(*map(cards_named, value)) if isinstance(value, tuple | list) else set()


def leaks(name, players, seed):
    rng, before = Random(seed), Table(name, players, seed).game
    for game, events in islice(play_at_random(before, rng), MOMENTS):
        seat = rng.choice([None, *game.rules.seats])
        if all_it_can_find_out(game, seat) != all_it_can_find_out(twin(game, seat, rng), seat):
            yield "asked", seat
        if "deck" in UNSEEN[name] or "pile" in UNSEEN[name]:
            secret = unseen_cards(before, seat) & unseen_cards(game, seat)
            # The dice may name any card, and a tie is broken by showing the one that they name.
            told = (
                e for e in given_to(seat, game, events) if e.key() not in ("rolled", "tie_broken")
            )
            yield from (("told", event) for event in told if cards_named(event) & secret)
        before = game


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=6)
@given(players=st.integers(2, 10), seed=st.integers(0, 10**6))
def test_nothing_that_a_seat_is_given_depends_on_cards_that_it_cannot_see(name, players, seed):
    assert list(leaks(name, players, seed)) == []


@pytest.mark.parametrize("kind", [Hand, Drew, Playable])
def test_a_secret_that_is_given_to_the_table_is_noticed(kind, monkeypatch):
    monkeypatch.setattr(kind, "audience", Audience.TABLE)
    assert any(leaks("last", 3, 1))


def test_a_seat_sees_its_own_hand_and_only_the_size_of_the_others():
    game = last("red happy", "red sad, blue angry", "green sad").game
    top = TopCard(card("red happy"))
    assert game.view(TIGER).shown == (top, Hand(TIGER, cards("red sad, blue angry")))
    assert game.view(TIGER).moves == (Play(card("red sad")),)
    assert game.view(PANDA).shown == (top, Hand(PANDA, cards("green sad")))
    assert (game.view(PANDA).moves, game.view(PANDA).offers) == ((), ())
    assert (game.view(None).shown, game.view(None).counts) == ((top,), (2, 1))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("real_cards", [False, True])
def test_a_game_that_is_over_has_a_view_with_nothing_to_do(name, real_cards):
    *_, (game, _) = play_at_random(Table(name, real_cards=real_cards, max_rolls=5).game, Random(1))
    view = game.view(TIGER)
    assert (view.cue, view.moves, view.counts) == (None, (), game.outcome.cards)


def test_an_event_for_its_own_player_names_one():
    private = [kind for kind in Event.kinds().values() if kind.audience is Audience.PLAYER]
    assert len(private) >= 3
    assert all("player" in kind.__annotations__ for kind in private)
