from hypothesis import strategies as st

from voicegm.rules.calls import Silence
from voicegm.rules.cards import ALL_CARDS, BASE_CARDS, Face
from voicegm.rules.house import Effect

MOST_ACTIONS = 20_000

HOUSE_RULES = st.fixed_dictionaries(
    {},
    optional={
        "sit_out": st.booleans(),
        "dice_match": st.sampled_from(["both", "either"]),
        "reminders": st.sampled_from(["lap", "always", "off"]),
        "target": st.integers(1, 36),
        "max_rolls": st.integers(1, 60),
        "joker_effects": st.dictionaries(st.sampled_from(Face), st.sampled_from(Effect)).map(
            lambda effects: tuple(effects.items())
        ),
        "needless_last": st.integers(0, 1),
    },
)

# For each game: every place where a card can be, and the cards that it is played with.
CENSUS = {
    "find-it": (lambda s: (*s.table, *s.piles.cards), BASE_CARDS),
    "thats-mine": (
        lambda s: (*s.deck, *s.centre, *s.piles.cards, *s.jokers.cards, *s.set_aside),
        ALL_CARDS,
    ),
    "domino": (lambda s: (*s.hands.cards, *s.pile, *s.layout.cards, *s.thrown_away), ALL_CARDS),
    "last": (lambda s: (*s.hands.cards, *s.pile, *s.discards), ALL_CARDS),
    "call-out": (lambda s: (*s.deck, *filter(None, s.face_up), *s.face_down.cards), BASE_CARDS),
}


def play_at_random(game, rng):
    """Each game on the way, with the events that led to it."""
    for _ in range(MOST_ACTIONS):
        expectation = game.expects()
        is_silent = expectation.lapses and (not expectation.options or rng.random() < 0.3)
        options = expectation.accepted if rng.random() < 0.1 else expectation.options
        # Random players who mostly forgot "Last!" would draw for ever.
        owed = [o for o in expectation.options if o.is_shout and not expectation.is_race]
        options = owed if owed and rng.random() < 0.7 else options
        game, events = game.apply(Silence() if is_silent else rng.choice(options).act)
        yield game, events
        if game.outcome:
            return
    raise AssertionError("the game did not end")
