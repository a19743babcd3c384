from hypothesis import strategies as st

from voicegm.rules.calls import Silence
from voicegm.rules.cards import BASE_CARDS

MOST_ACTIONS = 5000

HOUSE_RULES = st.fixed_dictionaries(
    {},
    optional={
        "sit_out": st.booleans(),
        "dice_match": st.sampled_from(["both", "either"]),
        "reminders": st.sampled_from(["lap", "always", "off"]),
    },
)

# For each game: every place where a card can be, and the cards that it is played with.
CENSUS = {
    "call-out": (lambda s: (*s.deck, *filter(None, s.face_up), *s.face_down.cards), BASE_CARDS),
}


def play_at_random(game, rng):
    """Each game on the way, with the events that led to it."""
    for _ in range(MOST_ACTIONS):
        expectation = game.expects()
        is_silent = expectation.lapses and (not expectation.options or rng.random() < 0.3)
        options = expectation.accepted if rng.random() < 0.1 else expectation.options
        game, events = game.apply(Silence() if is_silent else rng.choice(options).act)
        yield game, events
        if game.outcome:
            return
    raise AssertionError("the game did not end")
