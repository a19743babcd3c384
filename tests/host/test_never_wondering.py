"""Every question gets a reply, useless speech a soft sound, and no remark ends a game."""

import pytest

from lab.benchmarks.wording import what_follows
from tests.support.commands import typed_game
from tests.support.games import Table, call_out, domino, find_it, last, thats_mine
from tests.support.scripted import SILENCE, ScriptedStage, call, words
from voicegm.language.narrator import Narrator
from voicegm.language.pack import load_language
from voicegm.rules.seats import Seat
from voicegm.table.listening import Heard, Speech
from voicegm.table.party import Pace

TABLES = {
    "race": lambda: find_it("", "", dice="red sad", search="red happy, red sad"),
    "turn": lambda: last("red happy", "green happy, red angry, happy joker", "green sad, red sad"),
    "real": lambda: Table("domino", 2, real_cards=True),
}
REMARKS = (
    *("that's it", "I don't mind", "done", "finished", "panda is out", "I'm out", "whatever"),
    *("quiet", "quite", "shop", "step", "forget it panda", "I think panda leaves", "no more"),
)


class Typed(ScriptedStage):
    is_spoken = False


class Hearing(ScriptedStage):
    shrugs = 0

    def say(self, line):
        self.shrugs += [part.signal for part in line.parts] == ["shrug"]
        super().say(line)


def typed(text, player=None):
    return Heard(Speech(text, player=player))


def reply(table, *script, stage=Typed, **players):
    """What is said after the last line."""
    before = stage(*script[:-1]).host(table, **players).said
    return stage(*script).host(table, **players).said.removeprefix(before).strip()


def sam_and_noa(game, seed, *lines, flags=(), players="Sam,Noa"):
    return typed_game(game, *lines, players=players, flags=[f"--seed={seed}", *flags])


def heard(run):
    return [f"{record['player']}: {record['words']}" for record in run.of_type("heard")]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    "line", ["is it raining outside?", "who played green happy?", "yes?", "last?!", "why do I lose"]
)
def test_a_typed_question_always_gets_words(table, line):
    assert reply(TABLES[table](), typed(line))


@pytest.mark.parametrize("command", ["undo", "pause", "no time limits", "faster", "commentary"])
@pytest.mark.parametrize("question", ["what's {}?", "what is {}", "what does {} do?"])
def test_a_question_about_a_command_does_not_give_it(question, command):
    asked = reply(TABLES["turn"](), typed(question.format(command)))
    assert asked != reply(TABLES["turn"](), typed(command))
    assert asked == reply(TABLES["turn"](), typed(question.format("the weather today")))


@pytest.mark.parametrize("word", ["none", "eighty"])
def test_an_ordinary_word_is_no_slip_for_a_number(word):
    assert what_follows("en", "how_many", word)[0] is None
    assert what_follows("en", "how_many", "eihgt")[0] == 8


def test_a_question_that_it_does_not_know_gets_what_it_can_do():
    said = reply(TABLES["race"](), typed("is it raining outside?"))
    assert said.startswith("I can't answer that. You can call mine or I know, or say help.")


@pytest.mark.parametrize("moment", ["yes_or_no", "how_many", "menu"])
def test_a_question_in_answer_to_a_question_gets_words(moment):
    asked, chatted = (what_follows("en", moment, f"is it raining outside{end}") for end in "?.")
    assert len(asked[1]) > len(chatted[1])


@pytest.mark.parametrize("table", ["race", "turn"])
@pytest.mark.parametrize(
    ("speech", "shrugs"),
    [(words(None, sure=False), 1), (words("score", sure=False), 1), (words("well done"), 0)],
)
def test_speech_of_no_use_gets_a_soft_sound_and_table_talk_nothing(table, speech, shrugs):
    stage = Hearing(speech).host(TABLES[table]())
    assert (stage.shrugs, stage.said) == (shrugs, Hearing().host(TABLES[table]()).said)


def test_after_three_apologies_it_still_shows_that_it_hears():
    assert Hearing(*[words(None)] * 5).host(TABLES["turn"]()).shrugs == 2


@pytest.mark.parametrize("table", ["race", "turn"])
def test_no_remark_and_no_slip_leads_to_leaving(table):
    for line in REMARKS:
        said = reply(TABLES[table](), typed(line, "panda"))
        assert "Yes or no?" not in said, (line, said)


@pytest.mark.parametrize("line", ["quit", "okay let's stop now", "yep we're done", "forget panda"])
def test_their_own_words_still_do(line):
    assert "Yes or no?" in reply(TABLES["turn"](), typed(line))


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("I hate this game", "Leave this game?"),
        ("let's play something easier", "Leave this game?"),
        ("can I stop and come back later?", "Stop playing?"),
    ],
)
def test_a_player_who_has_had_enough_is_heard(line, question):
    assert question in sam_and_noa("find-it", 11, f"Noa: {line}").said


def test_yes_takes_the_card_that_was_read_and_i_dont_mind_plays_one():
    run = sam_and_noa("domino", 3, "green sad", "yes", "I don't mind")
    assert heard(run) == ["Sam: green sad", "Noa: purple sad", "Sam: green angry"]


def test_a_card_that_does_not_fit_leaves_the_offer_standing():
    table = domino("green happy", "red happy, blue sad", "yellow happy")
    assert Typed(typed("blue sad"), typed("yes")).host(table).heard == ["tiger: red happy"]


@pytest.mark.parametrize("line", ["that's it!", "there it is", "found it"])
def test_a_claim_in_ones_own_words(line):
    assert heard(sam_and_noa("find-it", 11, "", "", f"Noa: {line}")) == ["Noa: mine"]


def test_find_it_in_everyday_hebrew():
    lines = ("מה מחפשים?", "לא זה", "", "נועה: מצאתי")
    run = sam_and_noa("find-it", 11, *lines, flags=["--language=he"], players="סם,נועה")
    assert (len(run.of_type("rolled")), heard(run)) == (1, ["נועה: שלי"])


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("which is best?", "I'd play green happy. Yes?"),
        ("I've only got the angry one", "Yes, red angry fits. Play it?"),
        ("shh, turn it down a bit", "Quieter, like this."),
        ("who won tonight?", "Nobody has won yet tonight."),
        ("am I out?", "Nobody is out."),
        ("are you there", "I'm here"),
        ("save the game", "I save after every move."),
        ("do I have any reds?", "Tiger has green happy, red angry"),
        ("what do I shout?", "You can call"),
        ("what happened?", "Red happy is on top."),
        ("how many cards are left in the pile", "6 cards left."),
        ("what does a joker do", "Play a card with"),
        ("how many rows are there", "I can't answer that."),
        ("I never win", "I can make it easier. Just say: go easy on Tiger."),
        ("it's not fair", "I can make it easier. Just say: go easy on Tiger."),
    ],
)
def test_questions_in_a_turn(line, answer):
    assert reply(TABLES["turn"](), typed(line)).startswith(answer)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("what's the score?", "Tiger has 3 cards."),
        ("where were we?", "It's Tiger's turn."),
        ("what's on top?", "Red happy is on top."),
        ("what are my cards?", "Tiger has green happy"),
        ("rules", "Play a card with"),
    ],
)
def test_questions_in_a_pause_are_answered_and_it_stays_paused(line, answer):
    said = reply(TABLES["turn"](), typed("pause"), typed(line))
    assert said.startswith(answer)
    assert said.endswith("Say continue when you're ready.")


@pytest.mark.parametrize("line", ["score", "the table", "my cards"])
def test_a_pause_in_a_race_tells_nothing_of_the_cards(line):
    assert reply(TABLES["race"](), typed("pause"), typed(line)).startswith("We're still paused.")


def test_you_choose_also_answers_which_one():
    stage = ScriptedStage(words("the joker"), words("you choose")).host(TABLES["turn"]())
    assert stage.heard == ["tiger: happy joker red"]


def test_what_was_played():
    said = reply(TABLES["turn"](), typed("green happy"), typed("what did tiger play"))
    assert said.startswith("Tiger: green happy.")


@pytest.mark.parametrize("complaint", ["that's not fair", "no fair", "but it's so unfair"])
def test_a_complaint_after_a_race_gets_the_reason(complaint):
    table, won = thats_mine("red joker", "sad joker", centre="red sad"), typed("mine", "tiger")
    assert reply(table, won, typed(complaint, "panda")).startswith("Tiger's was the first call")


def test_i_said_it_first_is_a_dispute_where_the_speaker_is_known():
    table, won = thats_mine("red joker", "sad joker", centre="red sad"), typed("mine", "tiger")
    assert "Let's settle it, Panda." in reply(table, won, typed("I said it first", "panda"))
    assert "Tiger, that was me" in reply(table, won, typed("I said it first"))


def test_doubles():
    table = domino("green happy, green angry, red happy", "red angry, blue happy", "yellow happy")
    assert reply(table, typed("have I got any doubles")).startswith("Doubles: red angry.")


def test_whats_my_card_tells_the_askers_or_else_everyones():
    table = call_out("red sad", "blue happy")
    mine = reply(table, typed("what's my card?", "panda"))
    assert mine.startswith("Panda has one card. Panda shows blue happy.")
    everyones = reply(table, words("what's my card"), stage=ScriptedStage)
    assert "Tiger shows red sad." in everyones
    assert "Panda shows blue happy." in everyones


def test_am_i_out():
    table = thats_mine("blue joker", "red joker", centre="red sad")
    said = reply(table, call("tiger", "mine"), words("am i out"), stage=ScriptedStage)
    assert said.startswith("Tiger sits this one out.")
    said = reply(table, typed("mine", "tiger"), typed("am i out", "panda"))
    assert said.startswith("You're in, Panda!")


def test_who_won_tonight():
    class AfterAGame(Typed):
        def winners_tonight(self):
            return (("find-it", ("panda",)), ("last", ("tiger", "panda")))

    said = reply(TABLES["turn"](), typed("who won tonight"), stage=AfterAGame)
    assert said.startswith("Panda won Find It. Tiger and Panda won Last.")


@pytest.mark.parametrize(
    ("moment", "line", "plain"),
    [
        ("menu", "the one like uno", "last"),
        ("menu", "yep we're done", "that's all"),
        ("how_many", "there's four of us, two grown-ups and two kids", "four"),
        ("how_many", "me and my two kids", "three"),
        ("how_many", "two adults and a child", "three"),
        ("how_many", "mum, dad and three kids", "five"),
        ("how_many", "me and my daughter", "two"),
        ("how_many", "we're a family of four", "four"),
    ],
)
def test_answers_in_ones_own_words(moment, line, plain):
    assert what_follows("en", moment, line)[0] == what_follows("en", moment, plain)[0] is not None


@pytest.mark.parametrize(
    ("moment", "line"),
    [
        ("how_many", "four but one is a baby"),
        ("menu", "Ben says Call Out"),
        ("yes_or_no", "no, I meant something quite different"),
    ],
)
def test_a_sentence_that_holds_an_answer_is_no_table_talk(moment, line):
    assert what_follows("en", moment, line) == what_follows("en", moment, "xyzzy")
    assert what_follows("en", moment, line) != what_follows("en", moment, "it is raining outside")


def test_a_slip_between_two_nicknames_is_asked_about():
    run = sam_and_noa("call-out", 1, "Sam: Kenny", players="Jenny,Penny,Sam")
    assert heard(run) == []
    assert "Which one: Jenny or Penny?" in run.said


def test_a_slip_in_a_nickname_is_no_wish_to_stop():
    assert heard(sam_and_noa("call-out", 1, "Sam: Dane", players="Dana,Sam")) == ["Sam: Dana"]


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("players", [("小明", "小红"), ("小明", "小名")])
def test_names_in_a_script_that_the_voice_cannot_read_are_told_apart(language, players):
    narrator = Narrator(load_language(language), players)
    (one,), (other,) = (narrator.name(Seat(seat)).parts for seat in range(2))
    assert (one.text, other.text) == players
    assert one.spoken.startswith("XiaoMing")
    assert one.spoken != other.spoken


def test_a_hebrew_name_with_no_known_points_is_better_said_by_its_recording():
    narrator = Narrator(load_language("he"), ("נועה", "גלעד"))
    assert [narrator.name(Seat(s)).parts[0].is_hard_to_say for s in range(2)] == [False, True]


def test_find_it_is_brisk_but_not_for_a_child_and_varies_its_word_order():
    table = Table("find-it", 2)
    stage = ScriptedStage(*[SILENCE] * 12).host(table, Pace("card"))
    assert stage.listenings[0].patience == pytest.approx(1.2)
    assert {record["face_first"] for record in stage.of_type("read")} == {True, False}
    assert ScriptedStage().host(table, tiger={"is_young": True}).listenings[0].patience == 2


def real_last(*lines):
    return sam_and_noa("last", 3, "blue sad", *lines, flags=["--real-cards"])


def test_game_over_asks_who_won():
    run = real_last("blue happy", "game over", "Sam")
    assert "Who won?" in run.said
    assert run.records[-1]["winners"] == ["Sam"]
    tie = real_last("game over", "a tie", "Noa", "Sam", "game over")
    assert tie.records[-1]["winners"] == ["Sam", "Noa"]


def test_the_table_puts_right_the_turn_the_top_card_and_a_hand():
    run = real_last(
        *("draw", "no, it's Sam's turn", "the top card is green angry", "I've got four cards"),
        *("Noa: I've got 2 cards", "green sad", "score"),
    )
    assert heard(run)[-1] == "Sam: green sad"
    assert "Sam has 3 cards. Noa has 2 cards." in run.said


@pytest.mark.parametrize("line", ["Sam has four", "Sam has 4", "Sam has four cards"])
def test_a_hand_is_put_right_by_its_number_alone(line):
    assert "Sam has 4 cards. Noa has 5 cards." in real_last(line, "score").said


def test_a_question_about_the_turn_puts_nothing_right():
    assert heard(real_last("it's Sam's turn?", "is it Sam's turn")) == heard(real_last())


@pytest.mark.parametrize("game", ["find-it", "thats-mine", "call-out", "domino"])
def test_the_score_with_real_cards(game):
    assert "I can't see the piles" in sam_and_noa(game, 3, "score", flags=["--real-cards"]).said
