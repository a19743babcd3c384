import random

import pytest
from hassil.parse_expression import parse_sentence
from hassil.sample import sample_expression

from voicegm.language.templates import TemplateProblem, unambiguous_wording, wording_of
from voicegm.table.wording import Wording


def listed(wording, state=0):
    found = {("", wording.endings[state])} if state in wording.endings else set()
    for source, target, word in wording.arcs:
        if source == state:
            assert target > source
            found |= {(f"{word} {rest}".strip(), meant) for rest, meant in listed(wording, target)}
    return found


def random_template(rng, depth):
    if not depth or rng.random() < 0.25:
        return rng.choice(["a", "b", "c", "a b"])
    one, other = (random_template(rng, depth - 1) for _ in range(2))
    return rng.choice(["({}|{})", "[{}] {}", "{} a[b|c] {}", "{} {}", "[{}|{}]", "({};{})"]).format(
        one, other
    )


@pytest.mark.parametrize("seed", range(60))
def test_the_graph_holds_just_the_phrases_that_hassil_lists(seed):
    rng = random.Random(seed)
    templates = [(meaning, f"{random_template(rng, 2)} [c]") for meaning in ("x", "y", None, "x")]
    expected = {
        (" ".join(phrase.split()), meaning)
        for meaning, template in templates
        for phrase in sample_expression(parse_sentence(template).expression)
        if phrase.strip()
    }
    assert listed(wording_of(templates)) == listed(unambiguous_wording(templates)) == expected


def test_listed_phrases_share_their_starts_and_ends():
    wording = Wording.of({"i play red sad": 1, "i put red sad": 1, "i play": None}, fillers=("um",))
    assert wording.read("um i play um red sad um") == (1,)
    assert wording.read("i play") == (None,)
    assert wording.read("i play red") == wording.read("red sad") == ()
    assert [wording.is_unfinished(text) for text in ("i put", "i play", "red")] == [1, 0, 0]
    assert len(wording.arcs) == 6


def test_a_template_of_millions_stays_small():
    digit = "(one|two|three|four|five|six|seven|eight|nine|ten)"
    assert len(wording_of([("number", " ".join([digit] * 12))]).arcs) == 120


def test_eight_groups_in_any_order_take_a_state_for_each_subset():
    wording = wording_of([("all", "(" + ";".join(f"(a{n}|b{n})" for n in range(8)) + ")")])
    assert len({arc.target for arc in wording.arcs}) == 2**8 - 1
    assert wording.read("b7 a0 a3 b2 a1 b6 a5 a4") == ("all",)
    assert not wording.read("b7 a7 a3 b2 a1 b6 a5 a4")


def test_spelling_is_kept_when_asked():
    templates = [("robot", "Call R2-D2['s] !")]
    assert wording_of(templates, keep_spelling=True).words == {"Call", "R2-D2", "R2-D2's"}
    assert wording_of(templates).read("call r2 d2") == ("robot",)


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        *((template, "malformed") for template in ("(a", "a]", "(a]", "a) (b", "a ()", "a\\")),
        *((template, "unknown_name") for template in ("a <rule>", "a {list}")),
        *((template, "empty") for template in ("", "  ", "?!", "(|)")),
        ("(" + ";".join("abcdefghijklmnopqrst") + ")", "too_big"),
        ("(a|b|c)" * 30, "too_big"),
        ("(" * 500 + "a" + ")" * 500, "too_big"),
        pytest.param("a " * 20_000, "too_big", id="long"),
    ],
)
def test_a_bad_template_is_refused_with_its_cause(template, cause):
    with pytest.raises(TemplateProblem) as refusal:
        wording_of([("x", template)])
    assert refusal.value.key == f"template_{cause}"
