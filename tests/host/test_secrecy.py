"""Two games that differ only in a secret hand look the same to the table, until one moves."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tests.support.games import TIGER, Table, domino, last
from tests.support.marks import quick_only
from tests.support.random_play import play_at_random
from tests.support.scripted import PLAYERS, SILENCE, ScriptedStage, words
from voicegm.frontends.web.hub import Client, Hub
from voicegm.frontends.web.passes import Passes
from voicegm.host.match import play_match
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.cards import ALL_CARDS, Colour
from voicegm.rules.common import Draw, Pass, Play
from voicegm.rules.engine import Game
from voicegm.rules.games.domino.calls import Swap, near_misses
from voicegm.rules.games.last.calls import PlayWild
from voicegm.rules.match import Match
from voicegm.rules.piles import Piles
from voicegm.rules.seats import put
from voicegm.table.party import Party, Player
from voicegm.table.progress import Progress

KEYWORDS = ("yes", "no", "help", "my_cards", "what_fits", "which_is_best", "repeat", "am_i_out")
POINTING = ("the first one", "the third one", "the other one", "that one", "can i play the joker")
SAID = 25


class Onlooker(ScriptedStage):
    """It keeps all that reaches the table: events, sounds, what is listened for, and its page."""

    def __init__(self, pack, game, holder, is_spoken, script):
        super().__init__(*script)
        self.is_spoken, self.seen, self.has_moved = is_spoken, [], False
        self._start, self._holder = game, holder
        passes = Passes(True)
        passes.seat(PLAYERS[: game.rules.players])
        for player in self.phones():
            passes.give_phone(player)
        self._hub, self._page = Hub(pack, passes, lambda: None), Client(passes.table)
        self._hub.set_up(pack, has_microphone=True, is_typed=False, is_recording=False)
        self.watchers.append(self._watch)

    def phones(self):
        return frozenset([self._holder] if self._holder else [])

    def keep(self, progress):
        self.has_moved = not progress.match.game or progress.match.game.state != self._start.state
        if self.has_moved:
            raise Stop

    def say(self, line):
        self.seen.append(line)
        super().say(line)

    def listen(self, cue, listening):
        offered = () if listening.audience == self._holder else listening.offered
        self.seen.append((cue, replace(listening, offered=offered, wording=None)))
        return super().listen(cue, listening)

    def _watch(self, news):
        if getattr(news, "audience", "a sight") is None:
            self.seen.append(news)
        self._hub.take(news, 0)
        self.seen += self._hub.news_for(self._page)


def watched(game, language, script, holder, is_spoken=True, **players):
    pack = load_language(language)
    stage = Onlooker(pack, game, holder, is_spoken, script)
    seats = tuple(Player(name, **players.get(name, {})) for name in PLAYERS[: game.rules.players])
    match = replace(Match((game.rules.name,), game.rules.setup), game=game)
    with suppress(Stop):
        play_match(stage, pack, Progress(Party(seats, language), match))
    return stage


def with_another_hand(game, seat, rng):
    """As many cards, from that hand and the pile. In their turn, a player always has a move."""
    state, held = game.state, len(game.state.hands[seat])
    for _ in range(200):
        cards = tuple(rng.sample([*state.hands[seat], *state.pile], held + len(state.pile)))
        hands = Piles(put(state.hands.held, seat, cards[:held]))
        other = Game(game.rules, replace(state, hands=hands, pile=cards[held:]), game.actions)
        if any(vars(move).get("card") for offer in other.expects().offers for move in offer.moves):
            return other
    raise AssertionError("no other hand can play")


def sayings(game, language):
    vocabulary = Vocabulary(load_language(language), PLAYERS, game.rules.name)
    moves = [*map(Play, ALL_CARDS), Draw(), Pass()]
    if game.rules.name == "domino":
        moves += near_misses(game.state.layout, ALL_CARDS)
    else:
        moves += (
            PlayWild(card, colour) for card in ALL_CARDS if not card.colour for colour in Colour
        )
    cards = [phrase for move in moves for phrase in vocabulary.phrases(move)]
    others = [vocabulary.keyword(key)[0] for key in KEYWORDS]
    others += [vocabulary.words(question) for question in game.questions()]
    return cards, [*others, *POINTING, "xyzzy", None]


@pytest.mark.parametrize("name", ["domino", "last"])
@pytest.mark.parametrize("seed", quick_only(range(8), 0))
def test_whatever_is_said_the_table_cannot_tell_two_hands_apart(name, seed):
    rng, language = Random(seed), ("en", "he")[seed % 4 == 3]
    games = [game for game, _ in play_at_random(Table(name, 2, seed).game, rng)][:12]
    one = rng.choice([g for g in games if not (g.outcome or vars(g.state).get("drawn"))])
    seat = one.expects().turn
    other = with_another_hand(one, seat, rng)
    assert one.state.hands != other.state.hands
    cards, others = sayings(one, language)
    compared = 0
    for _ in range(3):
        said = (rng.choice(rng.choice((cards, cards, others))) for _ in range(SAID))
        script = [
            words(text, rng.random() < 0.8) if rng.random() < 0.9 else SILENCE for text in said
        ]
        stages = [watched(g, language, script, PLAYERS[seat], seed < 6) for g in (one, other)]
        end = min((len(stage.seen) for stage in stages if stage.has_moved), default=None)
        assert stages[0].seen[:end] == stages[1].seen[:end]
        compared += min(len(stage.listenings) for stage in stages)
    assert compared > 5


def test_swap_gets_one_reply_for_every_card():
    game = domino("green happy, green angry", "red happy, blue sad", "yellow happy").game
    vocabulary = Vocabulary(load_language("en"), PLAYERS, "domino")
    script = [words(vocabulary.words(Swap(card))) for card in ALL_CARDS if not card.is_joker]
    stage = watched(game, "en", script, "tiger")
    replies = [record["text"] for record in stage.of_type("say")][-len(script) :]
    assert set(replies) == {"Look at your phone, Tiger."}


def test_a_play_from_a_phone_cannot_be_corrected_into_a_search_of_the_hand():
    class WithPhone(ScriptedStage):
        def phones(self):
            return frozenset(["tiger"])

    table = last("red happy", "green happy, red angry, red winking", "green sad, blue angry")
    stage = WithPhone(words("green happy"), words("no red")).host(table)
    assert stage.heard == ["tiger: green happy"]
    assert "winking" not in stage.said


@pytest.mark.parametrize("said", ["panda's cards", "how many cards has panda got"])
def test_a_computers_hand_is_never_read_out(said):
    table = last("red happy", "green happy, red angry, red sad", "blue sad, yellow winking")
    stage = ScriptedStage(words(said), words("red angry"), words("what fits"))
    stage.host(table, panda={"level": "easy"})
    assert "Panda has 2 cards." in stage.said
    assert "Panda draws" in stage.said
    assert not any(card in stage.said.lower() for card in ("blue sad", "yellow winking", "purple"))
    assert stage.game.state.hands[TIGER]
