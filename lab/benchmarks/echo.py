"""How well the ear hears players, and not itself, through a loudspeaker.

python -m lab.benchmarks.echo --speech DIR [--split tune] [--games 6] [--tables 10]
"""

import argparse
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np
import soxr
from numpy.random import Generator
from scipy import signal

from lab.markdown import heading, row
from lab.simulation import corpus
from lab.simulation.races import Setting, Table
from lab.simulation.room import Layout, Room, Voice
from voicegm.hearing.ear import Ear
from voicegm.hearing.echo import remove_own_voice
from voicegm.hearing.judge import shipped_judge
from voicegm.hearing.utterances import Utterance
from voicegm.sound import RATE, Samples, to_samples, to_seconds
from voicegm.table.verdict import Call

SENTENCES = (
    "Welcome to the game. Who is playing?",
    "Tiger was first! Two cards from Panda.",
    "Panda: green happy.",
    "The dice show purple and surprised.",
    "Koala, it is your turn.",
    "Zebra: yellow winking.",
    "Say your nickname after the chime.",
    "That card does not fit. Try another.",
    "Red sad.",
    "Nobody called, so the next card comes.",
)
MOMENTS = ("first", "after", "tone", "over")  # at which a player calls: see `play_game`
RACES_A_TABLE = 10
REPORT_SEED = 1200  # each 600 seeds have rooms of their own, and nothing was tuned in these
TRUE_START = 0.05  # seconds within which an utterance's start counts as the call's
DEAD_HEAT = 0.03  # seconds: an onset that is further off can change who was first
TABLES = {
    "One microphone": Setting(),
    "Two, and one voice for all": Setting(layout="stereo", twins=3),  # only the seat tells who
}


@dataclass(frozen=True)
class Loudspeaker:
    """Whatever is None is drawn anew for each game."""

    level_db: float = 0  # of the echo over the players; -inf for headphones
    delay: float | None = None  # seconds, 0 to 0.3
    reverberation: float | None = None  # seconds, 0.2 to 0.7
    drift_ppm: float = 0
    distortion: float = 0  # 0.1 squashes the peaks by about a tenth
    jump: float = 0  # seconds by which the delay changes during the game
    earlier_db: float = 0  # added to the level until the volume is changed, mid-game
    moves: bool = False  # to another place in the room, mid-game
    noise_db: float = 25  # of the players over the room's noise
    dry: bool = False  # a virtual sound card: no room between loudspeaker and microphone


CONDITIONS = {
    "headphones": Loudspeaker(level_db=-np.inf),
    "virtual card": Loudspeaker(level_db=10, dry=True, noise_db=200),
    "as loud": Loudspeaker(),
    "10 dB louder": Loudspeaker(level_db=10),
    "20 dB louder": Loudspeaker(level_db=20),
    "50 ppm drift": Loudspeaker(drift_ppm=50),
    "distorting": Loudspeaker(distortion=0.2),
    "delay jumps": Loudspeaker(jump=0.04),
    "all, 10 dB louder": Loudspeaker(level_db=10, drift_ppm=50, distortion=0.2, jump=0.04),
    "turned up 12 dB": Loudspeaker(level_db=12, earlier_db=-12),
    "unplugged headphones": Loudspeaker(level_db=6, earlier_db=-np.inf),
    "laptop moved": Loudspeaker(level_db=6, moves=True),
    "still room, distorting": Loudspeaker(level_db=10, distortion=0.4, noise_db=50),
}


@dataclass
class Game:
    heard: Samples
    played: Samples
    calls: list[tuple[str, int, int]] = field(default_factory=list)  # moment, start, end


@cache
def say(text: str, voice: str | None = None) -> Samples:
    """eSpeak NG, or one of flite's voices, without the silence round it and at half full scale."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "said.wav"
        espeak = ["espeak-ng", "-w", str(path), text]
        flite = ["flite", "-voice", str(voice), "-t", text, "-o", str(path)]
        subprocess.run(flite if voice else espeak, check=True)
        said = corpus.read(path)
    said = said * (0.5 / np.abs(said).max())
    sounding = np.flatnonzero(np.abs(said) > 0.005)
    return said[sounding[0] : sounding[-1]]


def tone(hertz: float = 1320, seconds: float = 0.09) -> Samples:
    times = np.arange(to_samples(seconds)) / RATE
    fade = np.minimum(np.minimum(times, times[::-1]) / 0.005, 1)
    return (0.3 * fade * np.sin(2 * np.pi * hertz * times)).astype(np.float32)


def chime() -> Samples:
    return np.concatenate([tone(880, 0.06), tone(1175, 0.06)])


def echo_of(
    played: Samples, speaker: Loudspeaker, room: Room, delay: int, rng: Generator
) -> Samples:
    """What the microphones hear of `played`, as (samples, channels). It stands at seat 0."""
    shape = played.astype(np.float64) / 0.5
    sound = 0.5 * (shape - speaker.distortion * (shape**3 + shape**2 / 2))
    if speaker.drift_ppm:
        sound = soxr.resample(sound, RATE, RATE * (1 + speaker.drift_ppm * 1e-6), "VHQ")
    sound = np.pad(sound, (delay, RATE))
    change = int(rng.uniform(0.3, 0.6) * len(played))
    shift = to_samples(speaker.jump)
    shift = -shift if delay > shift and rng.random() < 0.5 else shift
    sound *= (
        10 ** (speaker.level_db / 20) * corpus.SPEECH_RMS / corpus.speech_level(say("Red sad."))
    )
    earlier = sound[:change] * 10 ** (speaker.earlier_db / 20)
    later = np.pad(sound[change - shift :], (change, 0))
    echo = np.zeros((len(played), room.channels), np.float32)
    for part, pose in ((earlier, 0), (later, int(speaker.moves))):
        response = np.ones((1, room.channels)) if speaker.dry else room.response(0, pose)
        wet = signal.fftconvolve(part[:, None], response, axes=0)[: len(played)]
        echo[: len(wet)] += wet
    return echo


@cache
def room_of(reverberation: float, seed: int, layout: Layout = "mono") -> Room:
    return Room(5, layout, reverberation, seed, most_reflections=60)


def play_game(speaker: Loudspeaker, clips: Sequence[Samples], seed: int, rounds: int = 13) -> Game:
    """Sentences and tones, with a call in most rounds.

    It comes 0 to 100 ms after the very `first` sentence or `after` a later one, 0 to 400 ms after
    the start of a `tone`, or `over` a sentence.
    """
    rng = np.random.default_rng(seed)
    room = room_of(speaker.reverberation or (0.2, 0.4, 0.7)[seed % 3], seed % 6 + 6 * (seed // 600))
    delay = to_samples(rng.uniform(0, 0.3) if speaker.delay is None else speaker.delay)
    played, voices, calls = np.zeros(to_samples(0.5), np.float32), [], []
    for moment in ["first", *["tone", "after", None, "over"] * rounds][:rounds]:
        sentence = say(SENTENCES[rng.integers(len(SENTENCES))])
        start = len(played) + delay + int(rng.uniform(0.1, 0.7) * len(sentence))
        played = np.append(played, sentence)
        if moment == "tone":
            played = np.pad(played, (0, to_samples(rng.uniform(0.3, 1))))
            start = len(played) + delay + to_samples(rng.uniform(0, 0.4))
            played = np.append(played, tone() if rng.random() < 0.5 else chime())
        elif moment != "over":
            start = len(played) + delay + to_samples(rng.uniform(0, 0.1))
        end = len(played)
        if moment:
            clip = clips[rng.integers(len(clips))]
            voices.append(Voice(clip, int(rng.integers(1, 5)), to_seconds(start)))
            calls.append((moment, start, start + len(clip)))
            end = max(end, start + len(clip))
        played = np.pad(played, (0, end - len(played) + to_samples(rng.uniform(0.8, 1.2))))
    heard = room.record(voices, rng, seconds=len(played) / RATE, noise_db=speaker.noise_db)
    return Game(heard + echo_of(played, speaker, room, delay, rng), played, calls)


def tally(game: Game, utterances: Sequence[Utterance]) -> Counter[str]:
    """Calls by moment, those `found` with their true start, and utterances that were no call."""
    counts: Counter[str] = Counter()
    for moment, start, _ in game.calls:
        counts[moment] += 1
        errors = [abs(to_seconds(utterance.start - start)) for utterance in utterances]
        counts[f"found {moment}"] += min(errors, default=np.inf) <= TRUE_START
    for utterance in utterances:
        if any(utterance.start < end and start < utterance.end for _, start, end in game.calls):
            continue
        lately = game.played[max(utterance.start - to_samples(0.6), 0) : utterance.start]
        counts["own" if lately.any() else "noise"] += 1
    return counts


def ears() -> dict[str, Callable[[int], Ear]]:
    from lab.benchmarks.webrtc import WebRtcEar  # the tests use this module, and have no livekit

    return {"voicegm": Ear, "WebRTC": WebRtcEar}


def report_listening(clips: Sequence[Samples], games: int, first_seed: int) -> None:
    heading("Echo", "Canceller", "Own sound", "Noise", *MOMENTS, "Hears through", "CPU")
    for name, speaker in CONDITIONS.items():
        played = [play_game(speaker, clips, first_seed + game) for game in range(games)]
        for canceller, new_ear in ears().items():
            counts: Counter[str] = Counter()
            began = time.process_time()
            for game in played:
                ear = new_ear(1)
                counts += tally(game, ear.feed(game.heard, game.played))
                counts["through"] += new_ear is Ear and ear.hears_through_own_voice
            cost = (time.process_time() - began) / to_seconds(sum(len(g.played) for g in played))
            found = (f"{counts[f'found {moment}']}/{counts[moment]}" for moment in MOMENTS)
            through = f"{counts['through']}/{games}" if new_ear is Ear else ""
            row(name, canceller, counts["own"], counts["noise"], *found, through, cost)


def races_over_voice(table: Table) -> Iterator[tuple[str, Call | None, Samples]]:
    """Each race in every way, and its echo alone. The ears have heard three sentences before.

    A call's onset counts from the start of the sound that it is given with.
    """
    rng, began = table.rng, 0
    live = {f"live, {name}": new_ear(table.room.channels) for name, new_ear in ears().items()}
    delay = to_samples(rng.uniform(0, 0.3))
    room = room_of(0.4, int(rng.integers(6)), table.setting.layout)
    for index in range(-3, RACES_A_TABLE):
        sentence = say(SENTENCES[rng.integers(len(SENTENCES))])
        onset = to_seconds(delay + int(rng.uniform(0.1, 0.8) * len(sentence)))
        call = Call(str(rng.choice(table.players)), str(rng.choice(table.phrases)), onset)
        seconds = max(to_seconds(delay + len(sentence)), onset + 1) + 0.7
        noise = table.room.record([], rng, seconds=seconds)
        played = np.pad(sentence, (0, len(noise) - len(sentence)))
        echo = echo_of(played, Loudspeaker(), room, delay, rng)
        clean = noise if index < 0 else table.room.record([table.voice(call)], rng, seconds=seconds)
        found = {name: ear.feed(clean + echo, played) for name, ear in live.items()}
        if index >= 0:
            yield "no echo", call, clean
            yield "echo left in", call, clean + echo
            for name, utterances in found.items():
                yield name, *_nearest(utterances, call, began, clean)
            yield "from a file", call, remove_own_voice(clean + echo, sentence)
        if index >= 0 and index % 2:
            yield "from a file, with no caller", None, remove_own_voice(noise + echo, sentence)
        began += len(played)


def _nearest(
    utterances: Sequence[Utterance], call: Call, began: int, race: Samples
) -> tuple[Call, Samples]:
    """The utterance that starts nearest to the call, so that a stray one before it does no harm."""
    onset = began + to_samples(call.onset)
    nearest = min(utterances, key=lambda utterance: abs(utterance.start - onset), default=None)
    if nearest is None:
        return call, np.zeros_like(race)
    return replace(call, onset=to_seconds(onset - nearest.offset)), nearest.samples


def report_races(speech: corpus.Speech, tables: int) -> None:
    heading("Table", "Race", "Count", "Right", "Wrong", "Onset in time")
    for title, setting in TABLES.items():
        rows: dict[str, Counter[str]] = defaultdict(Counter)
        for seed in range(tables):
            table = Table(speech, setting, seed)
            judge = shipped_judge(table.takes)
            for name, call, sound in races_over_voice(table):
                verdict = judge.hear(sound)
                is_right = call and (verdict.player, verdict.phrase) == (call.player, call.phrase)
                rows[name]["all"] += 1
                rows[name]["right" if is_right else "wrong"] += verdict.kind == "call"
                if call and verdict.onset is not None:
                    rows[name]["in time"] += abs(verdict.onset - call.onset) <= DEAD_HEAT
        for name, counts in rows.items():
            shares = (counts[key] / counts["all"] for key in ("right", "wrong", "in time"))
            row(title, name, counts["all"], *shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speech", type=Path, default=corpus.speech_folder())
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--games", type=int, default=6, help="for each kind of echo")
    parser.add_argument("--tables", type=int, default=10, help="of races over its voice")
    options = parser.parse_args()
    if options.speech is None:
        parser.error("name the recordings with --speech or VOICEGM_SPEECH")
    speech = corpus.Speech.load(options.speech, options.split)
    speakers = [words for speakers in speech.languages.values() for words in speakers.values()]
    clips = [clip for words in speakers for takes in words.values() for clip in takes]
    if options.games:
        report_listening(clips, options.games, 0 if options.split == "tune" else REPORT_SEED)
    report_races(speech, options.tables)


if __name__ == "__main__":
    main()
