"""The Hebrew pack: whole games, gender and number, the alphabet, and the vowel points."""

import re
import subprocess
from random import Random

import pytest

from tests.support.commands import Typist, typed_game, voicegm
from tests.support.marks import quick_only
from voicegm.bundled import GRAMMARS
from voicegm.language.check import check_pack
from voicegm.language.narrator import Narrator, Nickname
from voicegm.language.nickname_checks import reserved_words, spelled_alike
from voicegm.language.pack import load_language
from voicegm.language.text import normalise, without_marks
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.cards import Card, Colour, Face
from voicegm.rules.catalogue import GAMES
from voicegm.rules.common import Holds
from voicegm.rules.match import Points
from voicegm.rules.seats import Seat
from voicegm.speaking.engine import Engine
from voicegm.speaking.hebrew import in_phonemes

HEBREW = load_language("he")
PLAYERS = ("נמר", "פנדה", "ינשוף")
LATIN_OR_POINT_OR_DIGIT = re.compile(r"[A-Za-z0-9\u0591-\u05c7]")
MOST_LINES = 3000


def play(game, *lines, players=PLAYERS, flags=()):
    return typed_game(game, *lines, players=",".join(players), flags=["--language", "he", *flags])


def random_player():
    rng, typed = Random(1), []

    def choose(options):
        owed = [option for option in options if option["words"] == "אחרון"]
        option = rng.choice(owed or options)
        typed.append("" if rng.random() < 0.2 else f"{option['player']}: {option['words']}")
        return typed[-1] if len(typed) < MOST_LINES else None

    return Typist(choose)


def heard(run):
    return [(record["player"], record["words"]) for record in run.of_type("heard")]


def spoken(line):
    return "".join(part.spoken or part.text for part in line.parts)


def phonemes(text):
    command = ["espeak-ng", "-v", "he", "-q", "-x"]
    run = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True)
    return run.stdout


def test_the_pack_is_complete():
    assert check_pack(GRAMMARS / "he") == []


@pytest.mark.parametrize("game", quick_only(GAMES, "call-out", "domino"))
def test_each_game_is_finished_in_hebrew_alone(game):
    run = play(game, random_player())
    assert (run.status, run.err, run.records[-1]["type"]) == (0, "", "game_over")
    assert "כל הכבוד לכולם. ניצחון ראשון של" in run.said
    assert "לא הבנתי" not in run.said
    assert LATIN_OR_POINT_OR_DIGIT.findall(run.said) == []


def test_a_game_with_real_cards_is_finished_in_hebrew_alone():
    lines = ("פנדה: אני יודעת", "נמר: קוביות", "נמר: סוף המשחק", "נמר: פנדה")
    run = play("find-it", *lines, flags=["--real-cards"])
    assert (run.status, run.records[-1]["winners"]) == (0, ["פנדה"])
    assert "הכי מהר: פנדה!" in run.said
    assert LATIN_OR_POINT_OR_DIGIT.findall(run.said) == []


@pytest.mark.parametrize(
    "line",
    [
        "פנדה: אני יודע!",
        "פנדה: אני יודעת!",
        "פַּנְדָּה: אֲנִי יוֹדַעַת",
        "\u200f{}\u200f: \u202b{}\u202c".format("פנדה", "אני יודעת"),
    ],
    ids=["masculine", "feminine", "vowel points", "direction marks"],
)
def test_i_know_as_people_type_it(line):
    assert heard(play("find-it", line)) == [("פנדה", "אני יודע")]


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        (0, "אין קלפים"),
        (1, "קלף אחד"),
        (2, "שני קלפים"),
        (3, "שלושה קלפים"),
        (12, "שנים עשר קלפים"),
        (22, "עשרים ושניים קלפים"),
        (48, "ארבעים ושמונה קלפים"),
    ],
)
def test_cards_are_counted_in_the_masculine(cards, words):
    assert Narrator(HEBREW, PLAYERS).tell(Holds(Seat(0), cards)).text == f"אצל נמר {words}."


@pytest.mark.parametrize(
    ("number", "words"),
    [(1, "נקודה אחת"), (2, "שתי נקודות"), (3, "שלוש נקודות"), (11, "אחת עשרה נקודות")],
)
def test_points_are_counted_in_the_feminine(number, words):
    told = Narrator(HEBREW, PLAYERS, "tournament").tell(Points(Seat(0), number))
    assert told.text == f"נמר: {words}."


@pytest.mark.parametrize(
    ("players", "dealer"),
    [
        (("תמר", "גמל", "אריה"), "אריה"),
        (("Anna", "תמר"), "תמר"),
        # Unicode puts a final letter before its usual form, and a dictionary does not.
        (("בן דוד", "בנ אור"), "בנ אור"),
        (("רם", "רלי"), "רלי"),
    ],
)
def test_the_first_nickname_in_the_alphabet_deals(players, dealer):
    assert f"החלוקה אצל {dealer}." in play("call-out", players=players).said


def test_a_latin_nickname_stands_apart_from_the_hebrew_around_it():
    players = (Nickname("נמר"), Nickname("Zoe"))
    assert Narrator(HEBREW).line("same_players", players=players).text.endswith("נמר וגם Zoe?")


def test_only_the_spoken_form_has_vowel_points():
    line = Narrator(HEBREW).line("bye_player", player=Nickname("נמר"))
    assert line.text == without_marks(spoken(line)) == "להתראות, נמר!"
    assert re.findall("[aeiou]", phonemes(spoken(line))) == list("eiaoae")  # lehitraot, namer


def test_the_speech_engine_spells_out_no_pointed_word():
    text = " ".join(file.read_text("utf-8") for file in (GRAMMARS / "he").rglob("*.toml"))
    words = {word for word in re.findall(r"[\u05b0-\u05ea']+", text) if word != without_marks(word)}
    assert len(words) > 900
    assert "(en)" not in phonemes(".\n".join(sorted(words)))  # it names the points in English


def stressed(value):
    text = spoken(Narrator(HEBREW).name(value))
    return phonemes(in_phonemes(text, lambda word: phonemes(word).strip())).strip()


def test_colours_and_faces_are_stressed_where_hebrew_has_it():
    assert " ".join(map(stressed, Colour)) == """ad'om kat'om tsa'ov jaQ"'ok kaX'ol sag'ol"""
    assert " ".join(map(stressed, Face)) == """sam'eaX ko'es koQ"'ets ?ats'uv muft?'a meo'av"""
    assert stressed(Card(Colour.RED, None)) == """dZ'okeQ" ad'om"""


def test_a_name_that_is_typed_without_points_gets_vowels():
    assert [stressed(Nickname(name)) for name in ("ליאור", "הדס")] == ["lij'oQ\"", "ad'as"]


def test_the_engine_takes_the_phonemes_and_does_not_spell_them_out():
    engine = Engine(HEBREW.entry("language", "accents"))
    try:
        clip = engine.render(spoken(Narrator(HEBREW).name(Card(Colour.PURPLE, None))), 175)
    finally:
        engine.close()
    assert 0.5 < len(clip.samples) / clip.rate < 1.6


@pytest.mark.parametrize("game", GAMES)
def test_every_taught_word_means_something(game):
    vocabulary = Vocabulary(HEBREW, PLAYERS, game)
    entries = [
        entry
        for table in (HEBREW.shared, HEBREW.games[game])
        for section in ("keywords", "terms", "calls")
        for entry in table.get(section, {}).values()
    ]
    templates = [entry["words"] for entry in entries if "{" not in entry["words"]]
    meant = {phrase for template in templates for phrase in vocabulary.expand(template)}
    taught = [*HEBREW.entry("taught", "always"), *HEBREW.entry("taught", "in_turns", game)]
    half_a_card = "ג'וקר"
    assert set(map(normalise, taught)) - meant <= {half_a_card}
    assert half_a_card in HEBREW.entry("cards", "face_joker")["also"]
    assert vocabulary.keyword("language_en")[0] in map(normalise, taught)


def test_the_offered_nicknames_are_unlike_each_other_and_the_commands():
    names = [*HEBREW.entry("nicknames", "offered"), *HEBREW.entry("nicknames", "computers")]
    for index, name in enumerate(names):
        assert spelled_alike(name, [*names[:index], *reserved_words(HEBREW)]) is None


def test_the_name_of_english_switches_back_to_it():
    run = voicegm("play", "--text", "--json", "--language", "he", typed="אנגלית\n")
    assert run.said.startswith("שלום!")
    assert "How many are playing?" in run.said


def test_an_offered_nickname_is_printed_without_points():
    words = ("play", "call-out", "--text", "--json", "--language", "he")
    run = voicegm(*words, typed="\n".join(["שניים", "", "כן", "", "כן", ""]))
    assert [record["player"] for record in run.of_type("joined")] == ["נמר", "פנדה"]
    assert LATIN_OR_POINT_OR_DIGIT.findall(run.said) == []
