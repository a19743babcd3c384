"""Recordings of a whole roll call, and how often `voices split` finds just their takes.

VOICEGM_SPEECH=... python -m lab.benchmarks.roll_calls [RECORDINGS]
"""

import sys

import numpy as np

from lab.simulation import noises
from lab.simulation.corpus import SPEECH_RMS, load_words, speech_folder
from lab.simulation.room import Room, Voice
from voicegm.sound import RATE
from voicegm.tools.splitting import find_takes

PAUSE = (0.9, 1.8)  # seconds between takes
KNOCKS = 0.2  # of the pauses hold a knock or a clap


def roll_call(players, rng, noise_db=25):
    """From each player's clips in order: the recording, and the onset of each take."""
    voices, onsets, now = [], [], rng.uniform(0.1, 1)
    for seat, clips in enumerate(players):
        for clip in clips:
            voices.append(Voice(clip, seat, now))
            onsets.append(now)
            pause = rng.uniform(*PAUSE)
            now += len(clip) / RATE + pause
            if rng.random() < KNOCKS:
                sound = (noises.knock if rng.random() < 0.5 else noises.clap)(rng) * SPEECH_RMS
                voices.append(Voice(sound, seat, now - pause / 2, rng.uniform(-5, 8)))
    room = Room(len(players), seed=int(rng.integers(3)))
    return room.record(voices, rng, noise_db=noise_db, roll_call=True), onsets


def real_roll_call(folder, seed, noise_db=25):
    """Three speakers, each with two takes of three words."""
    rng = np.random.default_rng(seed)
    speakers = [own for group in load_words(folder, "report").values() for own in group.values()]
    players = []
    for index in rng.permutation(len(speakers))[:3]:
        words = [clips for clips in speakers[index].values() if len(clips) >= 2]
        players.append([clip for n in rng.permutation(len(words))[:3] for clip in words[n][:2]])
    return roll_call(players, rng, noise_db)


def outcome(recording, onsets):
    found = find_takes(recording, len(onsets))
    if len(found) != len(onsets):
        return "refused"
    pairs = zip(found, onsets, strict=True)
    return "right" if all(take.first <= at * RATE < take.end for take, at in pairs) else "wrong"


def main(recordings=40):
    for noise_db in (25, 15):
        made = (real_roll_call(speech_folder(), seed, noise_db) for seed in range(recordings))
        outcomes = [outcome(*call) for call in made]
        counts = {kind: outcomes.count(kind) for kind in ("right", "refused", "wrong")}
        print(f"Noise {noise_db} dB below the speech: {counts}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
