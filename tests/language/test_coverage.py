"""Every event has a sentence, and every phrase that is offered is understood."""

import json

import pytest

from tests.support.marks import quick_only
from tests.support.moments import moments
from tests.support.scripted import PLAYERS
from voicegm.frontends.records import record_of
from voicegm.host.dialogue.wishes import of_several_words
from voicegm.host.play.commands import help_phrases
from voicegm.host.play.menu import Menu
from voicegm.host.wishes import GameWishes
from voicegm.language.pack import languages, load_language
from voicegm.rules.calls import Event, Message
from voicegm.rules.catalogue import GAMES
from voicegm.table.stage_events import Happened

everywhere = pytest.mark.parametrize("language", languages())
every_game = pytest.mark.parametrize("name", GAMES)
either_deck = pytest.mark.parametrize("real_cards", quick_only([False, True], False))


def subclasses(kind):
    return [found for sub in kind.__subclasses__() for found in (sub, *subclasses(sub))]


def test_no_two_messages_share_a_key_or_take_a_fixed_one():
    keys = [kind.key() for kind in subclasses(Message)]
    assert len(keys) == len(set(keys)) > 90
    assert {"say", "listen", "heard"}.isdisjoint(keys)


@everywhere
def test_every_kind_of_event_has_a_sentence(language):
    pack = load_language(language)
    worded = {key for part in (pack.shared, *pack.games.values()) for key in part["events"]}
    assert worded == Event.kinds().keys()


@everywhere
@every_game
@either_deck
def test_all_that_random_play_tells_is_put_into_words_and_json(language, name, real_cards):
    for sitting, events in moments(name, real_cards, language, seeds=3, share=0.5):
        game, expectation = sitting.game, sitting.game.expects()
        told = [*events, *filter(None, [expectation.cue]), *(o.reading for o in expectation.offers)]
        if not game.outcome:
            told += [event for question in game.questions() for event in game.answer(question)]
            told += map(game.objection, expectation.misfits[::7])
        for event in told:
            text = sitting.talk.narrator.tell(event).text
            assert text.strip(" .")
            assert not {"{", "}", "_", "("} & set(text)
            assert "None" not in text
            record = record_of(Happened(event, name, PLAYERS))
            assert json.loads(json.dumps(record)) == record


@everywhere
@every_game
@either_deck
def test_every_option_and_every_phrase_of_the_help_has_just_its_meaning(language, name, real_cards):
    for sitting, _ in moments(name, real_cards, language, seeds=2, share=0.1):
        if sitting.game.outcome:
            continue
        with sitting.talk.wishes_go_to(GameWishes(sitting, ())):
            menu, wishes = Menu(sitting), sitting.talk.wishes()
        for wish, phrases in of_several_words(wishes).items():
            assert menu.understand(phrases[0]) == (wish,)
        for option in menu.expectation.accepted:
            assert menu.understand(sitting.talk.vocabulary.words(option.act.move)) == (
                option.act.move,
            )
        for phrases in help_phrases(sitting):
            assert all(len(menu.understand(phrase.text)) == 1 for phrase in phrases)
