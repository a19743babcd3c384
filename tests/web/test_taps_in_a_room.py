"""Taps among voices, in the simulated room."""

import time
from types import SimpleNamespace

import pytest

from lab.simulation.mouths import LEAD_IN
from lab.simulation.robots import Robots
from lab.simulation.voice_table import ENGLISH, VoiceTable, game_master, wishes
from tests.support.commands import voicegm
from voicegm.frontends.board import Board
from voicegm.frontends.web.passes import Passes
from voicegm.rules.cards import Card
from voicegm.sound import RATE
from voicegm.table.party import Player
from voicegm.table.sights import CueTimed, GameShown, RaceTimed
from voicegm.table.taps import Tap

TWO = ("tiger", "panda")
KEYS = (Player("tiger", "a"), Player("panda", "l"))


def first_race(act, players=TWO, record=None):
    """Who won it, and all that the screens were shown."""
    acts, shown = [act], []

    class Once(Robots):
        def _answer(self, options):
            return acts and acts.pop()(table)

    table = VoiceTable(TWO, robots=Once)
    table.pages, table.watchers = (
        SimpleNamespace(notices=tuple, has_table_page=False),
        [shown.append],
    )
    wished = wishes("thats-mine", players, 1, "start=tone")
    robots = table.play(wished, record=record, until=lambda r: r.of_type("heard", "run_off"))
    return [call["player"] for call in robots.of_type("heard")], shown


def mine(player):
    return Tap("shout", "mine", player)


def with_phones(players):
    passes = Passes(invites_phones=False)
    passes.seat(players)
    for player in players:
        passes.give_phone(player)
    return passes


@pytest.mark.parametrize(("gap", "winners"), [(0.03, ["tiger"]), (0.005, [])])
def test_the_earlier_tap_wins_though_it_arrives_last(gap, winners):
    def tap(table):
        table.room.press(mine("tiger"), 0.3, trip=0.2)
        table.room.press(mine("panda"), 0.3 + gap, trip=0.02)

    heard, shown = first_race(tap, KEYS)
    assert heard == winners
    timed = next(sight for sight in shown if isinstance(sight, RaceTimed))
    assert [starter.player for starter in timed.starters] == ["tiger", "panda"]
    assert timed.starters[1].onset - timed.starters[0].onset == pytest.approx(gap, abs=0.002)


@pytest.mark.parametrize(("tap_lead", "winner"), [(0.06, "panda"), (-0.06, "tiger")])
def test_a_tap_and_a_voice_race_on_one_clock_and_replay_alike(tap_lead, winner, tmp_path):
    def both(table):
        table.room.speak(table.mouths[0]("mine"), after=0.4 - LEAD_IN)
        table.room.press(mine("panda"), 0.4 - tap_lead, trip=0.2)

    assert first_race(both, record=tmp_path / "r")[0] == [winner]
    replay = voicegm("replay", tmp_path / "r", "--json")
    assert (replay.status, replay.of_type("heard")[0]["player"]) == (0, winner)


def test_last_is_in_time_if_tapped_before_the_next_card_whichever_arrives_first():
    class Fingers(Robots):
        def _answer(self, options):
            plays = [option for option in options if option["words"] != "last"]
            table.room.press(Tap("choice", plays[0]["words"], plays[0]["player"]), 0.2, trip=0.02)
            for owed in (option for option in options if option not in plays):
                table.room.press(Tap("shout", "last", owed["player"]), 0.1, trip=0.2)

    table = VoiceTable(TWO, robots=Fingers, noise=0)
    table.pages = SimpleNamespace(notices=tuple, has_table_page=False)
    table.passes = with_phones(TWO)
    robots = table.play(wishes("last", KEYS, 22), until=lambda r: r.of_type("called_last"))
    assert robots.of_type("called_last")
    assert not robots.of_type("forgot_last")


def test_the_arrow_keys_read_no_secret_card_aloud():
    def said_after_arrows(phones):
        class Arrows(Robots):
            def _answer(self, options):
                self.card = options[0]["words"]
                table.room.press("next", 0.1)

        table = VoiceTable(TWO, robots=Arrows, noise=0, longest=25)
        table.passes = with_phones(phones)
        robots = table.play(wishes("last", KEYS, 22))
        return robots.card in [record["text"] for record in robots.of_type("say")]

    assert said_after_arrows(frozenset())
    assert not said_after_arrows(frozenset(TWO))


@pytest.mark.parametrize("game", ["find-it", "thats-mine", "call-out"])
@pytest.mark.parametrize("start", ["card", "tone"])
def test_each_half_of_a_card_is_seen_only_once_its_word_has_begun(game, start):
    board, table, checked = Board(ENGLISH), VoiceTable(TWO, script=[None] * 9, noise=0), []

    def watch(news):
        now = table.room.now / RATE
        board.take(news, now)
        if isinstance(news, GameShown):
            assert board.cue(time.time()) is None
            showing = str([vars(fact).get("showing") for fact in board.facts()])
            cue = news.view(None).cue  # None until the race opens
            assert cue is None or str(cue.card) not in showing
        if isinstance(news, CueTimed):
            check(news, now, board.shown.view(None).cue.card)

    def check(timed, now, card):
        text = timed.text.lower()
        for half in ("colour", "face"):
            term = getattr(card, half)
            earlier = timed.text[: text.index(term.value.replace("-", " "))].rstrip(" ,:")
            begins = now + timed.starts + len(game_master().speak([earlier])) / RATE - 0.06
            seen = board.cue(max(begins, now + timed.starts))
            assert getattr(seen.card if seen else Card(None, None), half) is None
            assert text not in [caption.text.lower() for caption in board.captions(begins)[-1:]]
        assert board.cue(now + timed.ends).card == card
        checked.append(card)

    table.watchers = [watch]
    table.play(
        wishes(game, KEYS, 1, f"start={start}", "call-window=0.1"), until=lambda r: checked[3:]
    )
    assert len(checked) == 4
