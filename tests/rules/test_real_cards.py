from random import Random

import pytest

from tests.support.games import KOALA, PANDA, TIGER, Table, card, layout
from tests.support.random_play import play_at_random
from voicegm.rules.calls import Act
from voicegm.rules.catalogue import GAMES
from voicegm.rules.common import Draw, Mine, Name, Pass, Play, Rolled
from voicegm.rules.games.domino.calls import NoPlace, Swap
from voicegm.rules.games.find_it.calls import Know
from voicegm.rules.games.last.calls import CallLast, DoesNotFit, ForgotLast
from voicegm.rules.games.last.state import Round
from voicegm.rules.games.thats_mine.calls import FaceRolled
from voicegm.rules.real_cards import CalledFirst, Deal, EndGame, Roll


def real(name):
    return Table(name, real_cards=True)


def real_last(*hands):
    round_ = Round.starting_on(card("red sad"), TIGER)
    return real("last").plays("red sad").arrange(round=round_, hands=hands or (5, 5, 5))


def test_find_it_rolls_on_roll_and_says_who_knew_first():
    game = real("find-it").call(TIGER, Roll())
    assert game.events == (Rolled(game.state.dice),)
    assert game.call(PANDA, Know()).events == (CalledFirst(PANDA, None),)
    assert Know() in game.moves(KOALA)


def test_thats_mine_rolls_the_face_die_and_says_who_called_first():
    game = real("thats-mine").call(TIGER, Roll())
    assert game.events == (FaceRolled(game.state.dice.face),)
    assert game.call(KOALA, Mine()).events == (CalledFirst(KOALA, None),)


def test_call_out_listens_from_deal_to_the_first_call():
    game = real("call-out")
    assert game.told(Rolled)
    assert Name(TIGER) not in game.moves()
    assert game.call(TIGER, Deal()).call(PANDA, Name(TIGER)).events == (CalledFirst(PANDA, TIGER),)
    assert Name(TIGER) not in game.moves()


def test_domino_rolls_until_someone_lays_that_card():
    game = real("domino").call(TIGER, Roll())
    assert game.moves(PANDA) == [Play(game.state.dice), Roll(), EndGame()]
    assert game.call(PANDA, Play(game.state.dice)).state.layout.cards == (game.state.dice,)


def test_domino_tracks_the_layout_and_rejects_what_does_not_fit():
    game = real("domino").arrange(layout=layout("green happy", "green joker as green sad"))
    assert not game.expects.accepts(Act(TIGER, Play(card("red angry"))))
    assert game.game.objection(Play(card("red angry"))) == NoPlace(card("red angry"))
    game.plays("red sad").call(PANDA, Swap(card("green sad"))).call(KOALA, Draw())
    assert Play(card("red angry")) in game.moves()


def test_last_tracks_the_top_card_the_turn_the_effects_and_the_hands():
    game = real_last().plays("sad joker")
    assert (game.expects.turn, game.counts) == (KOALA, [4, 5, 5])
    assert isinstance(game.game.objection(Play(card("blue happy"))), DoesNotFit)
    game.plays("red angry").plays("angry joker").call(PANDA, Draw())
    assert (game.expects.turn, game.counts) == (KOALA, [3, 7, 4])
    assert game.call(KOALA, Draw()).expects.turn == KOALA
    assert (game.call(KOALA, Pass()).expects.turn, game.counts) == (TIGER, [3, 7, 5])


def test_last_rules_on_last_and_knows_the_winner():
    assert real_last(2, 5, 5).plays("red happy").plays("red angry").told(ForgotLast)
    game = real_last(2, 1, 5).plays("red happy").call(TIGER, CallLast()).plays("red angry")
    assert (game.winners, game.game.outcome.cards) == ([PANDA], (1, 0, 5))


@pytest.mark.parametrize("name", GAMES[:4])
def test_game_over_ends_it_and_with_no_count_the_table_names_the_winner(name):
    game = real(name).call(TIGER, EndGame()).call(TIGER, Name(KOALA))
    assert (game.winners, game.game.outcome.cards) == ([KOALA], None)


def test_game_over_in_last_asks_who_won_whatever_the_count():
    table = real_last(3, 2, 4).call(TIGER, EndGame())
    assert table.winners is None
    assert table.call(TIGER, Name(TIGER)).winners == [TIGER]


@pytest.mark.parametrize("name", GAMES)
def test_random_play_ends(name):
    for seed in range(5):
        *_, (game, _) = play_at_random(Table(name, 2 + seed, seed, True).game, Random(seed))
        assert game.outcome.winners
