"""Makes `fixtures/` from flite's voices: `python -m scripts.make_fixtures [NAME...]`.

What is expected comes from the script that the voices follow, and a fixture that voicegm hears
otherwise is an error. The games are played live in a simulated room, and recorded.
"""

import json
import os
import shutil
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import soundfile

from lab.simulation.mouths import FLITE_VOICES, LEAD_IN, SyntheticMouth, knock, mix
from lab.simulation.voice_table import ENGLISH, VoiceTable, in_quiet, takes_of, wishes
from scripts.fixture_games import GAMES
from tests.support.commands import voicegm
from voicegm.devices.audio_files import read_audio
from voicegm.host.setup.presets import Presets
from voicegm.rules.engine import Game
from voicegm.sound import RATE, Samples, silence
from voicegm.tools.review.evening import Evening

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
PLAYERS = ("tiger", "panda", "crocodile", "fox")
ONSET = 0.5  # seconds into a race's file
SQUEEZES = (0.9, 0.8, 0.6)  # Opus's compression levels for what the microphone heard
PLAYED_SQUEEZE = 0.97  # only the players are judged, so the game master's own track can bear more

# Each caller is (seconds after the first, player, phrase).
RACES = {
    "one-caller": ("call", [(0, "tiger", "panda")]),
    "short-name-after-long": ("call", [(0, "fox", "crocodile"), (0.15, "crocodile", "fox")]),
    "dead-heat": ("too_close", [(0, "tiger", "panda"), (0, "panda", "tiger")]),
    "knock": ("none", []),
    "silence": ("none", []),
}


def make_races() -> None:
    mouths = dict(zip(PLAYERS, map(SyntheticMouth, FLITE_VOICES), strict=True))
    for index, take in enumerate(takes_of(mouths.values(), PLAYERS, PLAYERS)):
        name = f"{take.phrase}-{index % 2 + 1}.flac"
        _write(FIXTURES / "voices" / take.player / name, take.samples)
    expected = []
    for name, (verdict, callers) in RACES.items():
        sounds = [(delay, mouths[player](phrase)) for delay, player, phrase in callers]
        sound = mix(*sounds) if sounds else knock() if name == "knock" else silence(0.5)
        _write(FIXTURES / "races" / f"{name}.flac", in_quiet(sound, ONSET - LEAD_IN, seed=1))
        expected.append({"file": f"{name}.flac", "verdict": verdict})
        if verdict == "call":
            expected[-1] |= {"player": callers[0][1], "phrase": callers[0][2], "onset": ONSET}
    _write_lines(FIXTURES / "races" / "expected.jsonl", expected)


def make_scenes() -> None:
    """The first race of a game of Call Out, in which the first card goes to Tiger."""
    plain, for_dice = _seed(dice_race=False), _seed(dice_race=True)
    _scene("wrong-name", plain, VoiceTable(PLAYERS[:2], [[(0.3, 0, "panda")]]), "wrong_name")
    _scene("dice-race", for_dice, VoiceTable(PLAYERS[:2], [[(0.3, 1, "panda")]]), "dice_race_won")
    table = VoiceTable(PLAYERS[:2], [None, None])
    table.call_before_the_tone(0, "panda")
    _scene("false-start", plain, table, "false_start")


def _seed(dice_race: bool) -> int:
    def opens_with_a_dice_race(seed: int) -> bool:
        match = wishes("call-out", PLAYERS[:2], seed).match(ENGLISH).match
        state = Game.start(match.rules_ahead()[0])[0].state
        return state.just_turned == state.dice

    return next(seed for seed in count() if opens_with_a_dice_race(seed) == dice_race)


def _scene(name: str, seed: int, table: VoiceTable, event: str) -> None:
    wished = wishes("call-out", PLAYERS[:2], seed, "start=tone")
    _record(FIXTURES / "scenes" / name, table, wished, [event], lambda r: r.of_type(event))
    _compress(FIXTURES / "scenes" / name, SQUEEZES[0])


def make_game(name: str) -> None:
    """Compression can tip a word that was barely sure, so it is eased until none is."""
    folder = FIXTURES / "games" / name
    for squeeze in SQUEEZES:
        table, wished, events = GAMES[name]()
        _record(folder, table, wished, [*events, "game_over"], None)
        _compress(folder, squeeze)
        if (replay := voicegm("replay", folder)).status == 0:
            return
    sys.exit(f"{name}: {replay.err}")


def make_table() -> None:
    """An export of `voicegm review`, labelled by the script that the voices follow."""
    folder, players = FIXTURES / "tables" / "synthetic", PLAYERS[:2]
    shutil.rmtree(folder, ignore_errors=True)
    script = [[(0.3, 0, "mine")], [(0.3, 0, knock())], [(0.3, 1, "mine"), (0.5, 0, "mine")]]
    script += [[(0.3, 1, "mine")]]
    wished = wishes("thats-mine", players, 1, "start=tone", "call-window=1.2", "sit-out=off")
    with TemporaryDirectory() as name:
        recording = Path(name) / "recording"
        table = VoiceTable(players, script)
        table.play(wished, record=recording, until=lambda robots: len(robots.of_type("heard")) == 3)
        races = [race for race in Evening(recording).races if race.was_judged]
        truths = [
            {"verdict": "call", "player": players[seat], "phrase": words}
            if isinstance(words, str)
            else {"verdict": "none"}
            for (_, seat, words), *_ in script
        ]
        labels = [{"file": race.file} | truth for race, truth in zip(races, truths, strict=True)]
        _write_lines(recording / "races" / "labels.jsonl", labels)
        if (export := voicegm("review", recording, "--export", folder)).status:
            sys.exit(export.err)


def _record(folder: Path, table: VoiceTable, wished: Presets, events: list[str], until) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    robots = table.play(wished, record=folder, until=until)
    heard = [(record["player"], record["words"]) for record in robots.of_type("heard")]
    remaining = iter(heard)
    if missed := [event for event in events if not robots.of_type(event)]:
        sys.exit(f"{folder.name}: these never happened: {missed}\n{robots.said}")
    if not all(call in remaining for call in robots.meant):
        sys.exit(f"{folder.name}: the players meant {robots.meant}, but it heard {heard}")
    _write_lines(folder / "expected.jsonl", robots.of_type("heard", *events))


def _compress(folder: Path, squeeze: float) -> None:
    for clips in ("races", "says"):
        shutil.rmtree(folder / clips, ignore_errors=True)
    for file in list(folder.rglob("*.wav")):
        level = PLAYED_SQUEEZE if file.stem == "played" else squeeze
        _write(file.with_suffix(".ogg"), read_audio(file, 3600), "OPUS", compression_level=level)
        file.unlink()
    entries = map(json.loads, (folder / "journal.jsonl").read_text().splitlines())
    entries = [{key: value for key, value in e.items() if key != "race"} for e in entries]
    for entry in entries:
        for field in entry.keys() & {"takes", "added", "dropped"}:
            entry[field] = [take.replace(".wav", ".ogg") for take in entry[field]]
    _write_lines(folder / "journal.jsonl", entries)


def _write(file: Path, sound: Samples, subtype: str = "PCM_16", **options: float) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with soundfile.SoundFile(file, "w", RATE, sound.shape[1], subtype, **options) as out:
        for at in range(0, len(sound), RATE):  # libsndfile can crash on one long write of Ogg
            out.write(sound[at : at + RATE])


def _write_lines(file: Path, records: list) -> None:
    file.write_text("".join(json.dumps(record) + "\n" for record in records))


if __name__ == "__main__":
    makers = {"races": make_races, "scenes": make_scenes, "table": make_table}
    with TemporaryDirectory() as home:
        os.environ["VOICEGM_HOME"] = home
        for name in sys.argv[1:] or [*makers, *GAMES]:
            makers[name]() if name in makers else make_game(name)
