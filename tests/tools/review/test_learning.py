import shutil

from tests.support.commands import voicegm
from tests.support.reviews import as_ruled, calls_in, write_labels
from voicegm.storage.remembered import recall_voice
from voicegm.table.voices import Voices
from voicegm.tools.review import learning
from voicegm.tools.review.evening import Evening
from voicegm.tools.review.labels import Labels


def learned(player):
    return [(t.phrase, t.samples.tobytes()) for t in recall_voice(player).takes if t.learned]


def test_labelled_calls_are_learned_once_and_held_out_races_are_judged(new, home):
    for folder in list(home.rglob("_learned")):
        shutil.rmtree(folder)
    write_labels(new, as_ruled(new))
    run = voicegm("review", new, "--learn", "--json")
    assert (run.status, run.err) == (0, "")
    first = {record["player"]: learned(record["player"]) for record in run.of_type("learned")}
    assert [len(calls) for calls in first.values()] == [r["calls"] for r in run.of_type("learned")]
    assert all(first.values())
    (held_out,) = run.of_type("held_out")
    assert held_out["races"] == sum(held_out["after"].values()) == len(as_ruled(new))
    voicegm("review", new, "--learn")
    assert {player: learned(player) for player in first} == first


def test_what_the_game_learned_from_a_race_that_was_nobodys_is_unlearned(new):
    assert learned("tiger")
    write_labels(new, {file: {"verdict": "none"} for file in calls_in(new)})
    assert voicegm("review", new, "--learn").status == 0
    assert learned("tiger") == []


def test_no_race_is_judged_by_voices_that_hold_any_of_it(new, monkeypatch):
    write_labels(new, calls_in(new))
    evening, seen = Evening(new), []
    voices = Voices([take for player in evening.players for take in recall_voice(player).takes])

    def ruling(evening, race, known):
        sound, calls = race.clip.read().tobytes(), [take for take in known.takes if take.learned]
        seen.append((len(calls), any(call.samples.tobytes() in sound for call in calls)))
        return race.ruled

    monkeypatch.setattr(learning, "_ruling", ruling)
    learning.held_out(evening, voices, learning.lessons_of(Labels(evening), voices))
    assert len(seen) == 2 * len(calls_in(new))
    assert all(calls and not holds_it for calls, holds_it in seen)


def test_another_tiger_or_a_forgotten_one_learns_nothing(old, new, home):
    before = learned("tiger")
    write_labels(old, as_ruled(old))
    run = voicegm("review", old, "--learn")
    assert (run.status, learned("tiger")) == (1, before)
    assert "I do not remember the takes that Tiger played with" in run.out
    shutil.rmtree(home / "voices" / "tiger")
    write_labels(new, as_ruled(new))
    assert voicegm("review", new, "--learn").status == 0
    assert not (home / "voices" / "tiger").exists()


def test_with_no_label_there_is_nothing_to_learn(new):
    run = voicegm("review", new, "--learn")
    assert (run.status, "No race has a label yet" in run.err) == (1, True)
