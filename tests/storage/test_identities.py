"""A player is one identity: renaming and forgetting are whole or not at all."""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest

from tests.support.commands import Typist, at_random, typed_game, voicegm
from tests.support.family import files_that_name, killed_after, lobby, store, voices, wins
from voicegm.storage.family_records import records_file
from voicegm.storage.identities import identities_file
from voicegm.storage.keeper import Keeper
from voicegm.storage.remembered import recall_voice
from voicegm.storage.saves import read_save, used_slots
from voicegm.storage.settings import read_settings


def finish(*flags, seed=1):
    return voicegm("play", "--resume", "--text", "--json", *flags, typed=at_random(seed)[0])


def test_a_stored_players_name_is_refused_as_a_new_name():
    store("Koala", wins=9, voice=1)
    store("Tiger", wins=1, voice=2)
    run = lobby("Tiger,Panda", "rename Tiger", "koala", "Sam")
    assert "I know another Koala." in run.said
    assert (wins(), voices()) == ({"Koala": 9, "Sam": 1}, {"Koala": 1, "Sam": 2})


def test_a_stored_players_name_is_never_offered_to_a_newcomer():
    store("Tiger", wins=3)
    assert "How about Panda?" in lobby("", "two", "").said


def test_a_name_that_was_misheard_takes_nothing_from_whoever_has_it():
    store("Noah", wins=4, voice=1)
    run = lobby("", "two", "Sam", "Noah", "no wait, you got her name wrong", "Noa")
    assert run.of_type("renamed") == [{"type": "renamed", "was": "Noah", "player": "Noa"}]
    assert read_settings().people == ("Sam", "Noa")
    assert (wins(), voices()) == ({"Noah": 4}, {"Noah": 1})


def test_nothing_is_left_of_a_player_who_was_renamed_and_forgotten():
    store("Tiger", wins=2, voice=1)
    store("Panda", wins=1, voice=2, phrases=("mine", "tiger"))
    run = lobby("Tiger,Panda", "rename Tiger", "Sam", "forget Sam", "yes", "find it")
    assert "Sam is forgotten." in run.said
    assert files_that_name("Tiger") == files_that_name("Sam") == []
    assert (wins(), voices()) == ({"Panda": 1}, {"Panda": 2})
    assert [take.phrase for take in recall_voice("Panda").takes] == ["mine"]


def test_a_forgotten_players_seat_in_a_save_goes_to_a_guest_and_the_game_plays_on():
    lobby("Tiger,Panda", "call out", "")
    typed_game("last", players="Panda,Koala")
    assert "Tiger is forgotten." in lobby("", "forget Tiger", "yes").said
    assert files_that_name("Tiger") == []
    tables = [read_save(slot).progress.party.players for slot in used_slots()]
    assert tables == [("Panda", "Koala"), ("Guest 1", "Panda")]
    assert finish("call-out").of_type("game_over")


def test_a_player_who_is_forgotten_in_a_game_plays_on_and_is_stored_nowhere():
    (typist, _), lines = at_random(1), ["forget tiger", "yes"]

    def choose(options):
        if lines:
            return lines.pop(0)
        assert files_that_name("tiger") == []
        return typist.choose(options)

    run = typed_game("call-out", Typist(choose), players="tiger,panda")
    assert "tiger" in run.of_type("game_over")[0]["cards"]
    assert files_that_name("tiger") == []


def test_it_says_what_it_could_not_remove_and_finishes_once_that_is_mended():
    store("Tiger", wins=2, voice=1)
    whole = records_file().read_text()
    records_file().write_text(whole[:-1])
    run = lobby("Tiger,Panda", "forget Tiger", "yes")
    assert "Tiger is forgotten, but I couldn't remove the name from records.json." in run.said
    assert files_that_name("Tiger") == ["records.json"]
    records_file().write_text(whole)
    assert "No champion yet" in lobby("", "who's the champion").said
    assert files_that_name("Tiger") == []


@pytest.mark.parametrize("content", ["{", '{"version": 2}'])
def test_with_identities_that_cannot_be_read_nothing_changes_and_it_says_so(content):
    store("Tiger", wins=2, voice=1)
    identities_file().write_text(content)
    run = lobby("Tiger,Panda", "forget Tiger", "yes", "rename Tiger", "Sam")
    assert "I couldn't forget Tiger" in run.said
    assert "Sam it is, but only tonight" in run.said
    assert (wins(), voices(), identities_file().read_text()) == (
        {"Tiger": 2},
        {"Tiger": 1},
        content,
    )


def test_without_the_file_of_identities_everyone_goes_by_their_name():
    store("Tiger", wins=2, voice=1)
    identities_file().unlink()
    lobby("Tiger,Panda", "rename Tiger", "Sam")
    assert (wins(), voices()) == ({"Sam": 2}, {"Sam": 1})


@pytest.mark.parametrize(
    ("lines", "kept"),
    [
        (("forget Zoe", "yes"), "Zoë"),
        (("forget Zoë", "yes"), "Zoe"),
        (("forget Zoe", "no", "yes"), "Zoe"),
    ],
)
def test_names_that_are_said_alike_are_two_players(lines, kept):
    store("Zoë", wins=1, voice=1)
    store("Zoe", wins=1, voice=1)
    lobby("Zoe,Panda", *lines)
    assert wins() == voices() == {kept: 1}


def test_a_renamed_player_is_the_same_player_in_a_game_that_was_left_before():
    store("Dad", wins=1)
    typed_game("call-out", "", "another game", "yes", "rename Dad", "Papa", players="Dad,Mia")
    (winner,) = finish(seed=2).of_type("game_over")[0]["winners"]
    assert (winner, wins(), files_that_name("Dad")) == ("Papa", {"Papa": 2}, ["players.json"])


def test_a_copy_that_is_playing_follows_what_another_did_to_its_players():
    typed_game("call-out", "", players="Dad,Mia")
    with closing(Keeper()) as playing:
        progress = playing.resume().progress
        playing.keep(progress)
        lobby("Dad,Sam", "rename Dad", "Papa", "forget Mia", "yes")
        assert read_save().progress.party.players == ("Papa", "Guest 1")
        playing.keep(progress)
        playing.remember(replace(playing.settings, players=progress.party.seats))
    assert read_save().progress.party.players == ("Papa", "Guest 1")
    assert (read_settings().people, files_that_name("Mia")) == (("Papa",), [])


@pytest.mark.parametrize(
    ("lines", "after"), [(("rename Tiger", "Sam"), "Sam"), (("forget Tiger", "yes"), None)]
)
def test_a_kill_at_any_moment_leaves_a_change_whole_or_undone(lines, after, home, tmp_path):
    store("Tiger", wins=2, voice=1, phrases=("mine", "last"))
    lobby("Tiger,Panda", "call out", "")
    before, outcomes = shutil.copytree(home, tmp_path / "before"), set()
    for changes in count():
        shutil.rmtree(home)
        shutil.copytree(before, home)
        with killed_after(changes) as kills:
            lobby("Tiger,Panda", *lines)
        Keeper().close()
        outcomes.add(name := next(iter(wins()), None))
        assert (wins(), voices()) == (({name: 2}, {name: 1}) if name else ({}, {}))
        assert read_save().progress.party.players == (name or "Guest 1", "Panda")
        assert read_settings().people == (name, "Panda")[not name :]
        if not kills:
            break
    assert outcomes == {"Tiger", after}


def test_a_game_that_ends_again_after_a_kill_counts_once_and_as_it_ended_last(home, tmp_path):
    typed_game("call-out", "", players="Dad,Mia")
    save, winners = (home / "saved-game.json").read_bytes(), []
    for seed in (1, 2):
        (home / "saved-game.json").write_bytes(save)
        winners += finish(seed=seed).of_type("game_over")[0]["winners"]
        assert wins() == {winners[-1]: 1}
    assert {*winners} == {"Dad", "Mia"}


def test_two_copies_each_keep_their_changes_to_the_settings():
    with closing(Keeper()) as first:
        lobby("a,b", "louder", "house rules", "cards to win", "three", "go easy on a")
        settings = replace(first.settings, speed=-1, young=("c",))
        first.remember(settings.with_rule("sit-out=off"))
    settings = read_settings()
    assert (settings.speed, settings.volume, settings.young) == (-1, 1, ("a", "c"))
    assert settings.house_rules == ("target=3", "sit-out=off")


def test_every_file_that_names_a_player_holds_their_id(home):
    store("Tiger", wins=1, voice=1)
    lobby("Tiger,Panda", "call out")
    tiger = json.loads(identities_file().read_text())["players"][0]["id"]
    files = ("records.json", "settings.json", "saved-game.json", "voices/Tiger/player.json")
    assert {json.loads((home / file).read_text())["ids"]["tiger"] for file in files} == {tiger}
