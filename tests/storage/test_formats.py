"""What each released version stored still opens. Never make these samples anew: add new ones."""

import shutil
from contextlib import closing

import pytest

from lab.simulation.mouths import flite
from lab.simulation.voice_table import in_quiet
from tests.support.commands import FIXTURES, at_random, read_lines, voicegm
from voicegm.storage.family_records import read_records
from voicegm.storage.keeper import Keeper
from voicegm.storage.remembered import recall_voice, remember_voice, remembered_players
from voicegm.storage.saves import read_save, save_file
from voicegm.storage.settings import read_settings
from voicegm.table.family_records import ClosestRace, FamilyRecords, FastestCall, Wins
from voicegm.table.party import Player
from voicegm.table.voices import Take, Voices

V1 = FIXTURES / "formats" / "v1"


@pytest.mark.parametrize("sample", sorted(V1.glob("saves/*.json")), ids=lambda file: file.stem)
def test_a_saved_game_is_played_to_its_end(sample, home):
    home.mkdir()
    shutil.copy(sample, save_file())
    run = voicegm("play", "--resume", "--text", "--json", typed=at_random(1)[0])
    assert (run.status, run.err) == (0, "")
    assert run.said.startswith("Back to")
    assert run.records[-1]["game"] == sample.stem.removeprefix("real-")


def test_settings_and_remembered_voices(home):
    shutil.copytree(V1, home)
    settings = read_settings()
    assert (settings.speed, settings.house_rules) == (-1, ("target=3",))
    assert settings.players[:2] == (Player("Zoë"), Player("../x", key="a", head_start=0.3))
    assert [take.phrase for take in recall_voice("zoë").takes] == ["mine"]


def test_the_records_and_the_learned_calls_open_and_follow_a_new_name(home):
    shutil.copytree(FIXTURES / "formats" / "family-1", home)

    def expect(name):
        wins = (Wins(name, 9), Wins("Panda", 2))
        fastest, closest = FastestCall(name, 0.412), ClosestRace("Panda", name, 0.045)
        assert read_records() == FamilyRecords(wins, fastest, closest)
        takes = [(take.phrase, take.learned) for take in recall_voice(name).takes]
        assert takes == [("mine", False), ("mine", True), ("i know", True)]
        assert read_save().progress.party.players == (name, "Panda")
        assert [player.nickname for player in read_settings().players] == [name, "Panda"]

    expect("Zoë")
    voicegm("play", "--text", "--players=Zoë,Panda", typed="rename Zoë\nAda\n")
    expect("Ada")


def test_a_recording():
    run = voicegm("replay", V1 / "recording", "--json")
    assert run.of_type("heard") == read_lines(V1 / "recording" / "expected.jsonl") != []


@pytest.mark.parametrize(
    "name", ["../x", "..", "[red]", "a/b\\c", "con", "_learned", "100%", "נמר"]
)
def test_a_nickname_stays_a_name_in_files(name, home):
    remember_voice(name, Voices([Take(name, "x", in_quiet(flite("mine")))]))
    assert [file.parent.parent for file in home.parent.rglob("*.wav")] == [home / "voices"]
    assert (remembered_players(), recall_voice(name).players) == ([name], (name,))
    with closing(Keeper()) as keeper:
        keeper.forget(name)
    assert not list(home.parent.rglob("*.wav"))
