"""Everyday wording: how much of it is understood, and the graph that a recogniser is given."""

from random import Random

import pytest

from lab.benchmarks.wording import try_sayings, what_follows
from tests.support.commands import typed_game
from tests.support.games import last
from tests.support.marks import quick_only
from tests.support.moments import moments
from tests.support.scripted import SILENCE, ScriptedStage, words
from voicegm.host.play.deeds import Breath
from voicegm.host.play.menu import Menu
from voicegm.language.graphs import Walker, meaning, merged
from voicegm.language.pack import languages, load_language
from voicegm.language.wordings import fillers_of
from voicegm.rules.catalogue import GAMES
from voicegm.table.stage_events import CallHeard
from voicegm.table.wording import Wording

MOST_ARCS = 4200
MOST_IN_A_RACE = 1000


def phrases_with_two_meanings(wording):
    walker = Walker(wording.arcs)
    phrase_of, found = {walker.start: ""}, [walker.start]
    for states in found:
        if len({wording.endings[state] for state in states if state in wording.endings}) > 1:
            yield phrase_of[states]
        for word in walker.words_from(states):
            if (reached := walker.step(states, word)) not in phrase_of:
                phrase_of[reached] = f"{phrase_of[states]} {word}"
                found.append(reached)


def any_phrase(wording, rng):
    walker, said = Walker(wording.arcs), []
    states = walker.start
    while onward := sorted(walker.words_from(states)):
        if not states.isdisjoint(wording.endings) and rng.random() < 0.5:
            break
        said.append(rng.choice(onward))
        states = walker.step(states, said[-1])
    return " ".join(said)


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_the_listed_sayings_are_understood(language):
    results = [was_understood for _, was_understood in try_sayings(language)]
    assert sum(results) >= 0.97 * len(results) > 100


@pytest.mark.parametrize(
    ("language", "moment", "plain", "saying"),
    [
        ("en", "turn", "green happy", "Er, okay, how about the happy green one?"),
        ("en", "turn", "pause", "hang on hang on"),
        ("en", "turn", "my cards", "could you possibly tell me whats in my hnad"),
        ("en", "yes_or_no", "no", "nooo"),
        ("en", "how_many", "three", "there are just the three of us"),
        ("en", "menu", "domino", "how about a game of dominoes"),
        ("he", "turn", "ירוק שמח", "אדום כועס, לא, ירוק שמח"),
        ("he", "turn", "תור מי", "זה התור שלי?"),
        ("he", "yes_or_no", "כן", "סבבה"),
    ],
)
def test_a_saying_comes_to_its_plain_phrase(language, moment, plain, saying):
    followed = what_follows(language, moment, saying)
    assert followed == what_follows(language, moment, plain) != what_follows(language, moment, "x")


@pytest.mark.parametrize(
    "line", ["pass the salt", "who wants more juice", "I'm so happy", "the sky is blue", "oh no"]
)
def test_typed_table_talk_gets_no_reply_and_a_failed_attempt_does(line):
    *before, sorry = what_follows("en", "turn", "green banana")[1]
    assert sorry.text == "Sorry, I didn't catch that."
    assert what_follows("en", "turn", line)[1] == before


@pytest.mark.parametrize("line", ["לא ירוק שמח", "אל תשים את הירוק", "אפשר לשים ירוק שמח"])
def test_a_hebrew_negation_or_question_plays_nothing(line):
    assert not any(isinstance(event, CallHeard) for event in what_follows("he", "turn", line)[1])


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", quick_only(GAMES, "call-out", "last"))
def test_the_wording_holds_every_phrase_and_the_host_reads_it_alike(language, name):
    rng = Random(0)
    for sitting, _ in moments(name, False, language, seeds=1, share=0.04):
        if sitting.game.outcome:
            continue
        listening, unheard = Menu(sitting).listening("after-cue", None), Menu(sitting)
        wording = listening.wording
        assert len(wording.arcs) < (MOST_IN_A_RACE if listening.is_race else MOST_ARCS)
        assert all(arc.source < arc.target for arc in wording.arcs)
        assert wording.fillers == fillers_of(load_language(language)) != ()
        assert all(wording.read(p) for p in rng.sample(sorted(listening.phrases), 40))
        assert list(phrases_with_two_meanings(wording)) == []
        for phrase in (any_phrase(wording, rng) for _ in range(60)):
            (meant,), typed = wording.read(phrase), unheard.understand(phrase)
            if not any(isinstance(one, Breath) for one in typed or ()):
                assert typed == meant or (typed and {*typed} < {*meant}), phrase


def test_the_same_wording_comes_back_while_nothing_changes():
    table = last("red happy", "green happy, red angry", "green sad")
    stage = ScriptedStage(words("score"), SILENCE).host(table)
    first, second, third = (listening.wording for listening in stage.listenings)
    assert first is second is not third


@pytest.mark.parametrize("nickname", ["(a|b)", "<lay>", "{card}", "[x", "R2-D2"])
def test_a_nickname_is_never_a_template(nickname):
    run = typed_game("last", f"what has {nickname} got", players=f"tiger,{nickname}")
    assert (run.status, run.of_type("hand")[-1]["player"]) == (0, nickname)


def test_a_phrase_of_two_merged_wordings_has_the_earlier_ones_meaning():
    one, other = Wording.of({"go on": 1, "go": 1}), Wording.of({"go on": 2, "go on then": 2})
    both = merged([one, meaning(other, 3)])
    assert [both.read(phrase) for phrase in ("go", "go on", "go on then")] == [(1,), (1,), (3,)]
