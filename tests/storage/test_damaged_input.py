"""Seeded damage to all that is read as text. A plain message is fine, and a traceback is not."""

import json
import shutil
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.commands import ROOT, at_random, typed_game, voicegm
from tests.support.marks import quick_only
from voicegm.language import pack
from voicegm.rules.catalogue import GAMES
from voicegm.storage.saves import save_file
from voicegm.storage.settings import read_settings, settings_file

ODD_VALUES = [None, -1, 0, 1, 99, 1e300, "", "x", "{0}", True, [], [0], [[]], {}, {"a": 1}]
WORDS = ["tiger:", "panda", "green", "joker", "as", "last", "undo", "yes", "no", ":", "\ufeff", "7"]


def damage(document, rng):
    """Changes or removes one value, anywhere."""
    places, open_ = [], [document]
    while open_:
        holder = open_.pop()
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            if isinstance(holder[key], dict | list) and (key != "deck" or rng.random() < 0.2):
                open_.append(holder[key])
    holder, key = rng.choice(places)
    if rng.random() < 0.3:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD_VALUES)
    return document


@pytest.mark.parametrize("game", quick_only(GAMES, "call-out", "last"))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(lines=st.lists(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join), max_size=8))
def test_the_typed_parser(game, lines):
    run = typed_game(game, *lines)
    assert (run.status, run.err) == (0, "")


@pytest.mark.parametrize("game", quick_only(GAMES, "call-out", "thats-mine"))
@pytest.mark.parametrize("flags", [[], ["--real-cards"]])
def test_the_save_loader(game, flags):
    typed_game(game, at_random(0, most_lines=0 if flags else 4)[0], flags=flags)
    whole, statuses = save_file().read_text(), set()
    for seed in range(40):
        save_file().write_text(json.dumps(damage(json.loads(whole), Random(seed))))
        for other in save_file().parent.glob("saved-game-*"):
            other.unlink()
        run = voicegm("play", "--resume", "--text", "--json", typed=at_random(seed, 3)[0])
        assert run.status == 0 or run.err.count("\n") == 1
        statuses.add(run.status)
    assert 1 in statuses


def test_the_settings_loader(home):
    home.mkdir()
    whole = (ROOT / "fixtures" / "formats" / "v1" / "settings.json").read_text()
    for seed in range(60):
        settings_file().write_text(json.dumps(damage(json.loads(whole), Random(seed))))
        save_file().unlink(missing_ok=True)
        run = voicegm("play", "--text", typed="yes\ndomino\nno\n")
        assert run.status == 0


@pytest.fixture
def english(tmp_path, monkeypatch):
    """A copy of the English pack, as the language `xx`."""
    shutil.copytree(pack.GRAMMARS, tmp_path / "grammars")
    monkeypatch.setattr(pack, "GRAMMARS", tmp_path / "grammars")
    yield shutil.copytree(tmp_path / "grammars" / "en", tmp_path / "grammars" / "xx")
    pack.load_language.cache_clear()


@pytest.mark.parametrize("first_seed", quick_only((0, 30, 60, 90), 0))
def test_the_pack_loader(english, first_seed):
    files, statuses = sorted(english.rglob("*.toml")), set()
    for seed in range(first_seed, first_seed + 30):
        rng = Random(seed)
        file = rng.choice([f for f in files if f.stem in ("host", "language", "last", "nicknames")])
        whole = file.read_text()
        lines = whole.splitlines()
        at = rng.randrange(len(lines))
        key = lines[at].partition(" = ")[0]
        other = rng.choice(["3", "[]", "{}", '"{nobody}"', '"{"', '"(a|"', "true", '["x", 1]'])
        lines[at] = rng.choice(["", f"{key} = {other}", f"{key} = {other}", lines[at][:-1]])
        file.write_text("\n".join(lines))
        pack.load_language.cache_clear()
        run = typed_game("last", "help", "", "tiger: red", flags=["--language=xx"])
        assert run.status == 0 or run.err.count("\n") == 1
        statuses.add(run.status)
        file.write_text(whole)
    assert statuses >= {0, 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them_give_the_same_game(encoding, english):
    clean = typed_game("last", "less detail", "", "help", flags=["--language=xx"])
    for file in (*english.rglob("*.toml"), settings_file()):
        file.write_text(file.read_text("utf-8"), encoding, newline="\r\n")
    pack.load_language.cache_clear()
    again = typed_game("last", "LESS  Detail\r", "\r", "\ufeffHélp \r", flags=["--language=XX"])
    assert (again.err, again.of_type("say")[-3:]) == ("", clean.of_type("say")[-3:])
    assert "as far as it goes" in again.said


@pytest.mark.parametrize(
    "change",
    [{"head_start": float("nan")}, {"head_start": 99}, {"nickname": ""}, {"nickname": "\x1b[2Jo"}],
)
def test_a_stored_player_whom_no_table_would_seat_is_damage(change):
    typed_game("call-out")
    save = json.loads(save_file().read_text())
    seats = save["table"]["seats"]
    seats[0] |= change
    save_file().write_text(json.dumps(save))
    settings_file().write_text(json.dumps({"version": 1, "players": seats}))
    assert f"{save_file()} is damaged" in voicegm("play", "--resume", "--text").err
    assert f"{settings_file()} is damaged" in typed_game("call-out").err


def test_the_language_in_the_settings_may_be_in_any_case():
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    settings_file().write_text('{"version": 1, "language": " HE "}')
    assert read_settings().language == "he"
