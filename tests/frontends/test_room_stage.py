"""The stage in the simulated room: keys, interruptions and a microphone at fault."""

import numpy as np
import pytest

from lab.simulation.robots import Robots
from lab.simulation.voice_table import VoiceTable, game_master, wishes
from tests.support.commands import voicegm
from tests.support.marks import quick_only
from voicegm.rules.catalogue import GAMES
from voicegm.sound import Clip, to_seconds
from voicegm.speaking.tones import CHIME, RACE_TONE, SIGNALS
from voicegm.speaking.voice import Voice
from voicegm.table.party import Player
from voicegm.table.problem import Problem

TWO = ("tiger", "panda")
KEYS = (Player("tiger", "a"), Player("panda", "l"))
MUMBLE = Voice(lambda text, speed: Clip(0.3 * np.hanning(800).astype(np.float32)))  # quick to play


def after(kind, times=1):
    return lambda robots: len(robots.of_type(kind)) >= times


class Fingers(Robots):
    """They never speak: a buzzer in a race or for "Last!", and arrows and Enter for the rest."""

    press = None

    def _answer(self, options):
        game = self._peek()
        offered = list(dict.fromkeys(o["words"] for o in options if o["words"] != "last"))
        if not options[0]["player"]:
            return self.press(str(offered.index(self._meant.lower()) + 1), 0.1)
        if good := self.good_acts(game):
            act = self._rng.choice(good)
            self._meant = self.words(game, act)
            if any(option.act == act and option.is_shout for option in game.expects().options):
                return self.press(KEYS[act.seat].key, 0.3)
            steps = offered.index(self._meant) + 1
            for step, key in enumerate(["next"] * steps + ["enter"]):
                self.press(key, 0.1 + 0.2 * step)
        return None


def with_keys():
    table = VoiceTable(TWO, robots=Fingers, noise=0)
    table.robots.press, table.voice, table.room.has_microphone = table.room.press, MUMBLE, False
    return table


@pytest.mark.parametrize("name", quick_only(GAMES, "domino"))
def test_each_game_is_finished_with_keys_alone_and_replays(name, tmp_path):
    rules = ("target=3", "call-window=0.6")
    robots = with_keys().play(wishes(name, KEYS, 22, *rules), record=tmp_path / "r")
    assert robots.of_type("game_over")
    assert len(robots.of_type("heard")) >= 3
    replay = voicegm("replay", tmp_path / "r", "--json")
    assert replay.status == 0
    assert replay.of_type("heard", "game_over") == robots.of_type("heard", "game_over")


@pytest.mark.parametrize(
    ("key", "lead", "winner"), [("l", 0.08, "panda"), ("l", -0.08, "tiger"), ("ך", 0.08, "panda")]
)
def test_a_key_and_a_voice_are_on_one_clock_in_any_layout(key, lead, winner):
    class Both(Robots):
        def play(self, game):
            table.room.press(key, 0.42 - lead)  # a clip's first sound is 20 ms in
            return [(0.4, 0, "mine")]

    table = VoiceTable(TWO, robots=Both)
    robots = table.play(
        wishes("thats-mine", ("tiger", KEYS[1]), 1, "start=tone"), until=after("heard")
    )
    assert robots.of_type("heard")[0]["player"] == winner


@pytest.mark.slow
def test_with_the_call_window_off_a_key_closes_a_race():
    table = VoiceTable(TWO, script=[None])
    table.room.press("space", after=60)
    table.play(wishes("call-out", TWO, 1, "call-window=off"), until=after("dealt", 2))
    assert 60 < to_seconds(table.room.now) < 70


@pytest.mark.parametrize("how", quick_only([None, "stop", "skip", "key"], "stop"))
def test_a_long_explanation_is_cut_short_through_a_loudspeaker(how):
    class Impatient(Robots):
        def report(self, record):
            super().report(record)
            if "Cards are dealt" in record.get("text", ""):
                self.began = table.room.now
                if how == "key":
                    table.room.press("x", after=3)
                elif how:
                    table.room.speak(self.mouths[0](how), after=3)

    table = VoiceTable(TWO, script=[[(0.3, 0, "rules")]], robots=Impatient, echo=0.7)
    robots = table.play(
        wishes("call-out", TWO, 1, "start=card"), until=lambda r: "Cards are dealt" in r.said
    )
    assert (to_seconds(table.room.now - robots.began) < 6) == bool(how)
    assert not robots.of_type("heard")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("gain", "remedy"), [(0, "Unmute it"), (0.005, "Turn the microphone up"), (30, "Turn it down")]
)
def test_a_microphone_at_fault_is_named_once_aloud_and_the_game_goes_on(gain, remedy):
    table, spoken = VoiceTable(TWO, script=[None] * 9, echo=0.5), []
    table.room.gain, usual = gain, game_master()
    table.voice = Voice(lambda text, speed: spoken.append(text) or Clip(usual.speak([text])))
    table.play(wishes("call-out", TWO), until=after("dealt", 6))
    assert len(table.warnings) == 1
    assert remedy in table.warnings[0]
    assert table.warnings[0] in " ".join(spoken)


def test_an_overflow_voids_the_race_and_runs_it_again():
    class Overflowing(Robots):
        def play(self, game):
            table.room.overflows += not table.room.overflows
            return [(0.3, 0, "panda")]

        def _once_more(self, game):
            return self.play(game)

    table = VoiceTable(TWO, robots=Overflowing)
    robots = table.play(wishes("call-out", TWO), until=after("heard"))
    assert "I lost some sound there, so once more. Tiger:" in robots.said
    assert len(robots.of_type("listen")) == 2


def test_with_no_voice_the_captions_carry_the_game_and_the_cause_is_printed_once():
    def broken(text, speed):
        raise Problem("no_voice")

    table = VoiceTable(TWO)
    table.voice = Voice(broken)
    robots = table.play(wishes("call-out", TWO), until=after("heard", 2))
    assert len(robots.of_type("heard")) == 2
    assert len(table.warnings) == 1
    assert "apt install espeak-ng" in table.warnings[0]


def test_frequent_events_have_short_distinct_sounds():
    sounds = [*SIGNALS.values(), CHIME, RACE_TONE]
    assert max(to_seconds(len(sound)) for sound in sounds) <= 0.3
    assert len({sound.tobytes() for sound in sounds}) == len(sounds)
    table = VoiceTable(TWO)
    played, play = [], table.room.play
    table.room.play = lambda clip, follows=False: played.append(clip.samples) or play(clip, follows)
    table.play(wishes("call-out", TWO), until=after("right_name"))
    assert any(np.array_equal(sound[: len(SIGNALS["gain"])], SIGNALS["gain"]) for sound in played)
