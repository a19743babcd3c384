"""Whole games in real time through the virtual sound card, where the game master hears itself."""

from rapidfuzz.distance import LCSseq

from lab.simulation.mouths import FLITE_VOICES, SyntheticMouth, mix, people
from lab.simulation.robots import REACTION, Robots
from lab.simulation.sound_card import DEVICES
from tests.support.commands import saved_game, voicegm


def test_call_out_from_the_roll_call_to_the_winner_and_its_replay(sound_card, tmp_path):
    robots = Robots(*people(), sound_card.speak, saved_game, named=False)
    rules = ("--rule=start=tone", "--rule=reminders=off", "--rule=call-window=1.5")
    status = sound_card.play(
        robots, "call-out", "--seed=4", *rules, *DEVICES, "--record", tmp_path / "r"
    )

    assert status == 0, robots.said
    assert len(robots.players) == 3
    (ending,) = robots.of_type("game_over")
    assert sum(ending["cards"].values()) == 36
    assert robots.overlaps >= 2
    heard = [(record["player"], record["words"]) for record in robots.of_type("heard")]
    assert len(robots.of_type("right_name", "dice_race_won")) >= 0.8 * len(heard) >= 6, robots.said
    assert LCSseq.similarity(heard, robots.meant) >= 0.8 * len(heard)  # in the order they were made

    replay = voicegm("replay", tmp_path / "r", "--json")
    assert (replay.status, replay.err) == (0, "")
    assert replay.of_type("heard", "game_over") == robots.of_type("heard", "game_over")


class Newcomers(Robots):
    """They cut the rules short, ask for help and a repeat, and take their first play back."""

    def report(self, record):
        super().report(record)
        if "Each colour has a column" in record.get("text", ""):
            self._speak(mix((4, self.mouths[0]("skip")), (9, self.mouths[1]("skip"))))

    def _once_more(self, game):
        if "Each colour has a column" not in self.said:
            return [(REACTION, 0, "rules")]
        if "You can also say" not in self.said:
            return [(REACTION, 1, "help")]
        if self.said.count("You can also say") < 2:
            return [(REACTION, 0, "repeat")]
        if self.of_type("heard") and not self.of_type("undone"):
            return [(REACTION, 1, "undo")]
        return super()._once_more(game)


def test_a_seeded_cold_start_to_the_end_of_domino_by_voice_alone(sound_card):
    mouths = list(map(SyntheticMouth, FLITE_VOICES[:2]))
    robots = Newcomers(mouths, ("tiger", "panda"), sound_card.speak, saved_game, named=False)
    assert sound_card.play(robots, "--seed=1") == 0, robots.said
    assert robots.of_type("game_over")[0]["game"] == "domino"
    assert robots.of_type("undone")
    assert robots.of_type("interrupted"), robots.said
    assert robots.said.endswith("Thanks for playing!")
