"""What a press comes to, from a page's socket to the game."""

import pytest

from tests.support.hosted import Hosted, until
from tests.support.sockets import opened
from tests.support.stepped import Stepped
from voicegm.frontends.records import plain
from voicegm.table.listening import Heard
from voicegm.table.stage_events import CallHeard
from voicegm.table.verdict import Call

PLAYERS = ("tiger", "panda")


def press(page, button, scene):
    page.send("press", button=button["id"], at=0, aim=scene["aim"])


def of_kind(buttons, kind):
    return next((button for button in buttons if button.get("kind") == kind), None)


def answer(page, kind):
    scene = page.until(lambda scene: of_kind(scene["answers"], kind))
    press(page, of_kind(scene["answers"], kind), scene)


def calls(stepped):
    return [(event.player, event.words) for event in stepped.events if isinstance(event, CallHeard)]


def is_a_dice_race(stepped):
    view = stepped.shown.view(None)
    dice, card = next(fact.dice for fact in view.shown if fact.key() == "reminder"), view.cue.card
    return dice.colour == card.colour or dice.face == card.face


def at_go(page):
    return page.until(lambda scene: scene["status"] == "go")


def pause(page):
    """Presses are taken in order, so after this every earlier one has been dealt with."""
    scene = page.until(lambda scene: of_kind(scene["commands"], "pause"))
    press(page, of_kind(scene["commands"], "pause"), scene)
    return page.until(lambda scene: scene["status"] == "paused" and scene["answers"])


def test_a_press_for_a_card_that_has_gone_is_not_for_the_next():
    with Stepped(PLAYERS, "thats-mine", seed=5) as stepped, opened(stepped.web["url"]) as table:
        answer(table, "continue")
        seen = at_go(table)
        stepped.step(Heard())
        table.until(lambda scene: scene["status"] == "go" and scene["aim"] != seen["aim"])
        press(table, seen["seats"][0]["buzzers"][0], seen)
        pause(table)
        assert calls(stepped) == []
        answer(table, "continue")
        seen = at_go(table)
        press(table, seen["seats"][0]["buzzers"][0], seen)
        assert until(lambda: calls(stepped)) == [("tiger", "mine")]


def test_two_buzzes_in_typed_play_claim_one_card():
    words = ("play", "thats-mine", "--text", "--web", "--seed=5", "--players=tiger,panda")
    with Hosted(*words) as hosted, opened(hosted.web["url"]) as table:
        seen = at_go(table)
        for seat in (0, 0, 1):
            press(table, seen["seats"][seat]["buzzers"][0], seen)
        table.until(lambda scene: scene["status"] == "go" and scene["aim"] != seen["aim"])
        pause(table)
        assert [call["player"] for call in hosted.of_type("heard")] == ["tiger"]


@pytest.mark.parametrize("game", ["find-it", "thats-mine", "call-out"])
def test_a_pause_shows_no_card_that_is_raced_for(game):
    with Stepped(PLAYERS, game) as stepped, opened(stepped.web["url"]) as table:
        answer(table, "continue")
        assert at_go(table)["game"]["cue"]["card"]
        paused = pause(table)["game"]
        assert paused["cue"] is None
        assert not any(lying["card"] for lying in paused["spread"])


def test_a_free_mistake_leaves_the_card_and_its_race_on_the_page():
    with (
        Stepped(PLAYERS, "call-out", rules=["dice-match=either"]) as stepped,
        opened(stepped.web["url"]) as table,
    ):
        stepped.hear("continue")
        while not is_a_dice_race(stepped):
            stepped.play_on()
        card = stepped.shown.view(None).cue.card
        stepped.step(Heard(buzzes=(Call("tiger", "panda", 1.0),)))
        mistake = {"player": "tiger", "words": "panda"}
        seen = table.until(lambda scene: scene["heard"] == mistake and scene["status"] == "go")
        assert seen["game"]["cue"]["card"] == plain(card, ())
        press(table, seen["seats"][0]["buzzers"][0], seen)
        until(lambda: stepped.happened("dice_race_won"))


def test_an_open_panel_holds_the_game_and_a_phone_can_end_the_pause():
    with Stepped(PLAYERS, "call-out") as stepped, opened(stepped.web["url"]) as table:
        answer(table, "continue")
        at_go(table)
        table.send("hold", is_open=True)
        table.until(lambda scene: scene["status"] == "paused" and scene["has_panel_open"])
        table.send("hold", is_open=False)
        at_go(table)
        table.send("hold", is_open=True)
        with opened(stepped.web["seats"]["tiger"]) as phone:
            answer(phone, "continue")
            assert not at_go(table)["has_panel_open"]
            phone.send("hold", is_open=True)
            table.until(lambda scene: scene["status"] == "paused")
        at_go(table)  # a phone that goes away holds nothing


def test_closing_a_panel_does_not_end_a_pause_that_the_table_made():
    with Stepped(PLAYERS, "call-out") as stepped, opened(stepped.web["url"]) as table:
        answer(table, "continue")
        at_go(table)
        pause(table)
        waits = len(stepped.waits)
        for is_open in (True, False):
            table.send("hold", is_open=is_open)
            scene = table.until(lambda scene, is_open=is_open: scene["has_panel_open"] == is_open)
        press(table, of_kind(scene["commands"], "louder"), scene)
        until(lambda: stepped.settings.volume == 1)
        assert not any(wait.is_race for wait in stepped.waits[waits:])


@pytest.mark.parametrize(("game", "language"), [(None, "en"), ("last", "he")])
def test_every_value_of_the_form_can_be_chosen_and_then_shows(game, language):
    def chosen(scene):
        return {
            v["id"] for rule in scene["form"]["rules"] for v in rule["values"] if v["is_chosen"]
        }

    with Stepped(PLAYERS, game, language) as stepped, opened(stepped.web["url"]) as table:
        if game:
            answer(table, "continue")
            table.send("hold", is_open=True)
        scene = table.until(lambda scene: scene["form"] and scene["answers"])
        for value in (value for rule in scene["form"]["rules"] for value in rule["values"]):
            press(table, value, scene)
            table.until(lambda scene, value=value: value["id"] in chosen(scene))


def test_an_objection_is_for_its_own_verdict_alone():
    with (
        Stepped(PLAYERS, "thats-mine", rules=["sit-out=off"]) as stepped,
        opened(stepped.web["url"]) as table,
    ):
        answer(table, "continue")
        at_go(table)
        stepped.hear("mine", "tiger")
        first = table.until(lambda scene: scene["objections"] and scene["status"] == "go")
        assert [(b["kind"], b.get("player")) for b in first["objections"]] == [
            ("undo", None),
            ("dispute", "panda"),
        ]
        stepped.hear("mine", "tiger")
        table.until(lambda s: s["objections"] and s["objections"] != first["objections"])
        press(table, of_kind(first["objections"], "dispute"), first)
        paused = pause(table)
        assert stepped.happened("disputed") == []
        press(table, of_kind(paused["objections"], "dispute"), paused)
        until(lambda: stepped.happened("disputed"))


def test_a_card_is_claimed_by_a_touch_on_a_phone_and_by_a_call_at_the_table():
    def place_of_the_rolled_card(scene):
        game = scene["game"]
        return next(str(x["place"]) for x in game["spread"] if x["card"] == game["cue"]["card"])

    with (
        Stepped(PLAYERS, "find-it") as stepped,
        opened(stepped.web["url"]) as table,
        opened(stepped.web["seats"]["tiger"]) as phone,
    ):
        answer(table, "continue")
        seen = at_go(phone)
        assert at_go(table)["places"] == {}
        press(phone, {"id": seen["places"][place_of_the_rolled_card(seen)]}, seen)
        seen = table.until(lambda s: s["status"] == "go" and len(s["game"]["spread"]) == 35)
        assert (seen["verdict"]["outcome"], seen["seats"][0]["cards"]) == ("right", 1)
        press(table, of_kind(seen["seats"][1]["buzzers"], "mine"), seen)
        asked = table.until(lambda scene: scene["places"])
        assert not any(lying["card"] for lying in asked["game"]["spread"])
        assert phone.until(lambda scene: scene["seats"][1]["has_turn"])["places"] == {}
        until(lambda: stepped.is_waiting)
        press(table, {"id": asked["places"][place_of_the_rolled_card(seen)]}, asked)
        table.until(lambda scene: scene["seats"][1]["cards"] == 1)


def test_a_command_that_a_pause_does_not_take_is_given_after_it():
    with Stepped(PLAYERS, "find-it") as stepped, opened(stepped.web["url"]) as table:
        answer(table, "continue")
        at_go(table)
        paused = pause(table)
        press(table, of_kind(paused["commands"], "by_ear"), paused)
        asked = table.until(lambda scene: any(one.get("player") for one in scene["answers"]))
        press(table, asked["answers"][0], asked)
        table.until(lambda scene: not scene["game"]["is_by_eye"])


def test_thats_all_in_the_lobby_is_asked_about():
    with Stepped(PLAYERS) as stepped, opened(stepped.web["url"]) as table:
        answer(table, "enough")
        assert table.until(lambda s: of_kind(s["answers"], "no"))["question"].startswith("Stop")
        answer(table, "no")
        answer(table, "enough")
        answer(table, "yes")
        until(lambda: stepped.is_over)


def test_a_game_that_the_flags_named_is_played_again_and_then_carried_on():
    with Stepped(PLAYERS, "domino") as stepped, opened(stepped.web["url"]) as table:
        answer(table, "continue")
        table.until(lambda scene: scene["hand"] and not scene["game"]["shows_how_to_play"])
        stepped.play_out()
        assert table.until(lambda scene: scene["game"]["winners"])["game"]["layout"]
        answer(table, "again")
        scene = table.until(lambda s: s["hand"] and of_kind(s["commands"], "another_game"))
        assert not scene["game"]["shows_how_to_play"]
        press(table, of_kind(scene["commands"], "another_game"), scene)
        answer(table, "yes")
        assert table.until(lambda s: of_kind(s["answers"], "game"))["menu"]["saved"] == ["domino"]


def test_a_phone_can_play_again_but_cannot_end_the_evening():
    with Stepped(PLAYERS, "domino") as stepped, opened(stepped.web["seats"]["panda"]) as phone:
        stepped.hear("continue")
        stepped.play_out()
        ending = phone.until(lambda scene: scene["game"]["winners"] and scene["answers"])
        assert [button["kind"] for button in ending["answers"]] == ["again"]
        answer(phone, "again")
        assert phone.until(lambda scene: not scene["game"]["winners"])["hand"]


def test_a_game_that_the_flags_named_starts_and_ends_by_itself_even_with_no_time_limits():
    with Stepped(PLAYERS, "domino", rules=["time=off"]) as stepped:
        assert stepped.waits[-1].patience == 20
        stepped.step(Heard())
        stepped.play_out()
        assert stepped.waits[-1].patience == 30
        stepped.step(Heard())
        assert stepped.is_over
