"""How well speech in turn, and nicknames, are understood in the standard room, with no takes.

python -m lab.benchmarks.turns --speech DIR [--split tune] [--only choices chatter voices nicknames]
"""

import argparse
import itertools
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pocketsphinx
from numpy.random import Generator

from lab.benchmarks.echo import say
from lab.simulation import corpus
from lab.simulation.room import Room, Voice
from voicegm.hearing.ear import Ear
from voicegm.hearing.nicknames import guess_spelling, sure_name
from voicegm.hearing.recognisers import Guess, Recogniser
from voicegm.hearing.recognisers.sphinx import PocketSphinx
from voicegm.sound import RATE, Samples, to_samples


def _listed(text: str) -> list[str]:
    return text.split(", ")


COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
FACES = ("happy", "angry", "winking", "sad", "surprised", "in love")
COMMANDS = _listed(
    "yes, no, help, rules, repeat, again, say that again, what, score, the score, whose turn, "
    "whose turn is it, my cards, my hand, the table, pause, wait, continue, carry on, go on, "
    "undo, slower, faster, louder, quieter, more detail, less detail, quit, stop, skip, next, "
    "draw, pass, roll, deal, game over, why, that was me, last, mine, i know, call out, find it, "
    "domino, another game, left, right, above, below, swap, throw away, where is green, "
    "where is red, read the sad row, read the happy row, what can i play, how do we play, "
    "who is winning"
)
SAID = _listed(
    "green happy, i play the blue winking one last, sad purple, red in love, yes, no, "
    "where is green, call out, help, undo, pause, score"
)
LETTERS = "abcdefghijklmnopqrstuvwxyz"
FLITE_VOICES = ("slt", "rms", "awb", "kal16")
NAMES = _listed(
    "tiger, panda, koala, zebra, lion, monkey, rabbit, turtle, dolphin, penguin, crocodile, fox, "
    "bear, wolf, owl, cat, dog, bird, pizza, mango, banana, cookie, noodle, pickle, waffle, "
    "marvin, sheila, anna, david, lucy"
)
CHOICES = 15
CHOICE_SIZE = 6
INTRODUCTIONS = ("i'm", "my name is")


def card_phrases() -> dict[str, Hashable]:
    """A turn's worth: about 3,000 ways to name a card, and the standing commands."""
    openings, closings = ("", "i play", "play"), ("", "one", "card")
    ways = itertools.product(COLOURS, FACES, openings, ("", "the"), closings, ("", "last"))
    phrases: dict[str, Hashable] = {command: command for command in COMMANDS}
    for colour, face, opening, article, closing, last in ways:
        for card in (f"{colour} {face}", f"{face} {colour}"):
            words = f"{opening} {article} {card} {closing} {last}".split()
            phrases[" ".join(words)] = (colour, face, last)
    return phrases


@cache
def _room(seed: int) -> Room:
    return Room(seed=seed)


def in_room(clip: Samples, rng: Generator) -> Samples:
    voice = Voice(clip, seat=int(rng.integers(4)), onset=0.5)
    return _room(int(rng.integers(4))).record([voice], rng, seconds=len(clip) / RATE + 1.1)


def through_ear(heard: Samples) -> list[Samples]:
    """The utterances in it, each on its own, as a recogniser meets them."""
    return [found.samples for found in Ear(1).feed(heard, np.zeros(len(heard), np.float32))]


def as_heard(clip: Samples, rng: Generator) -> Samples:
    """One word in the room, as the ear hands it on. Silence if the ear missed it."""
    utterances = through_ear(in_room(clip, rng))
    return max(utterances, key=lambda u: np.sum(u**2), default=np.zeros((to_samples(1), 1), "f"))


@cache
def load_commands(folder: Path, split: str) -> dict[str, list[Samples]]:
    """By word. Half of the speakers are for tuning, and the others for reporting."""
    clips: dict[str, list[Samples]] = {}
    for path in sorted(folder.glob("commands/*/*")):
        speaker = path.stem.rpartition("-")[0]
        if (zlib.crc32(speaker.encode()) % 2 == 0) == (split == "tune"):
            clips.setdefault(path.parent.name, []).append(corpus.prepare(corpus.read(path)))
    return clips


def choices(folder: Path, split: str, count: int) -> Iterator[tuple[list[str], str, Samples]]:
    """The words on offer, the one said, and its sound. Some words said are not on offer."""
    clips = load_commands(folder, split)
    for seed in range(count):
        rng = np.random.default_rng([seed, split == "report"])
        words = rng.permutation(sorted(clips)).tolist()
        offered, others = words[:CHOICE_SIZE], words[CHOICE_SIZE : 3 * CHOICE_SIZE]
        said = [(word, clip) for word in offered for clip in clips[word]]
        said += [(word, clips[word][rng.integers(len(clips[word]))]) for word in others]
        for word, clip in said:
            yield offered, word, as_heard(clip, rng)


def chatter(folder: Path, split: corpus.Split) -> Iterator[Samples]:
    rng = np.random.default_rng(0)
    for sentences in corpus.load_talk(folder, split).values():
        for sentence in sentences:
            yield from through_ear(in_room(sentence, rng))


def outcome(guess: Guess | None, is_right: bool) -> Counter[str]:
    sure = guess is not None and guess.sure
    return Counter(
        all=1,
        right=is_right,
        sure_and_right=sure and is_right,
        sure_and_wrong=sure and not is_right,
        confirmed=guess is not None and not sure,
        nothing=guess is None,
    )


def show(name: str, counts: Counter[str]) -> None:
    keys = ("right", "sure_and_right", "sure_and_wrong", "confirmed", "nothing")
    shares = " | ".join(f"{counts[key] / counts['all']:.1%}" for key in keys)
    print(
        f"| {name} | {counts['all']} | {shares} | {counts['ms'] / counts['all']:.0f} |", flush=True
    )


def tried(
    recogniser: Recogniser, sound: Samples, phrases: dict[str, Hashable], said: str
) -> Counter[str]:
    began = time.process_time()
    guess = recogniser.hear(sound, phrases)
    spent = Counter(ms=round(1000 * (time.process_time() - began)))
    return spent + outcome(guess, guess is not None and phrases[guess.words] == phrases.get(said))


def tried_plainly(
    decoder: pocketsphinx.Decoder, sound: Samples, offered: Sequence[str], said: str
) -> Counter[str]:
    """The baseline: the library as it comes, with a grammar, and believed."""
    began = time.process_time()
    decoder.add_fsg("words", decoder.create_fsg("words", 0, 1, [(0, 1, 1.0, w) for w in offered]))
    decoder.activate_search("words")
    decoder.reinit_feat()
    decoder.start_utt()
    decoder.process_raw((sound[:, 0] * 32767).astype("<i2").tobytes(), full_utt=True)
    decoder.end_utt()
    words = decoder.hyp().hypstr if decoder.hyp() else ""
    spent = Counter(ms=round(1000 * (time.process_time() - began)))
    return spent + outcome(Guess(words, True, ()) if words else None, words == said)


def report_choices(folder: Path, split: corpus.Split) -> None:
    recogniser, plain = PocketSphinx(), pocketsphinx.Decoder(lm=None, loglevel="FATAL")
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for offered, word, sound in choices(folder, split, CHOICES):
        name = "One of 6 words" if word in offered else "Another word"
        rows[name] += tried(recogniser, sound, {word: word for word in offered}, word)
        rows[f"{name}, plain PocketSphinx"] += tried_plainly(plain, sound, offered, word)
    clips, rng = load_commands(folder, split), np.random.default_rng(0)
    phrases = card_phrases() | {word: word for word in clips}
    for word, takes in clips.items():
        for clip in takes:
            rows["One word among a turn's phrases"] += tried(
                recogniser, as_heard(clip, rng), phrases, word
            )
    for name, counts in rows.items():
        show(name, counts)


def report_chatter(folder: Path, split: corpus.Split) -> None:
    recogniser, phrases = PocketSphinx(), card_phrases()
    counts = (tried(recogniser, sound, phrases, "") for sound in chatter(folder, split))
    show("Chatter, against a turn's phrases", sum(counts, Counter()))


def report_voices(folder: Path, split: corpus.Split) -> None:
    recogniser, rng = PocketSphinx(), np.random.default_rng(0)
    letters: dict[str, Hashable] = {letter: letter for letter in LETTERS}
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for voice in FLITE_VOICES:
        for text in SAID:
            rows["flite's game phrases, dry"] += tried(
                recogniser, say(text, voice), card_phrases(), text
            )
            sound = as_heard(corpus.prepare(say(text, voice)), rng)
            rows["flite's game phrases"] += tried(recogniser, sound, card_phrases(), text)
        for letter in LETTERS:
            rows["flite's letters, dry"] += tried(
                recogniser, say(f"{letter.upper()}.", voice), letters, letter
            )
    for name, counts in rows.items():
        show(name, counts)


def report_nicknames(folder: Path, split: corpus.Split) -> None:
    """Words that stand for names, of which some are among the likely ones."""
    rng, counts = np.random.default_rng(0), Counter[str]()
    recogniser = PocketSphinx()
    for word, clips in load_commands(folder, split).items():
        for clip in clips[: 5 if word in NAMES else 1]:
            sound = as_heard(clip, rng)
            sure = sure_name(sound, recogniser, NAMES, INTRODUCTIONS)
            guess = sure or guess_spelling(sound, recogniser, NAMES)
            result = "none" if guess is None else "right" if guess == word else "wrong"
            result += ", at once" if sure else ""
            counts[f"spelling, {'listed' if word in NAMES else 'unlisted'}, {result}"] += 1
    print(*(f"{key}: {count}" for key, count in sorted(counts.items())), sep="\n")


REPORTS = {
    "choices": report_choices,
    "chatter": report_chatter,
    "voices": report_voices,
    "nicknames": report_nicknames,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speech", type=Path, default=corpus.speech_folder())
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--only", nargs="+", choices=REPORTS, default=list(REPORTS))
    options = parser.parse_args()
    if options.speech is None:
        parser.error("name the recordings with --speech or VOICEGM_SPEECH")
    print("| Said | Count | Right | Sure, right | Sure, wrong | Confirmed | Nothing | CPU ms |")
    print("|---" * 8 + "|")
    for name in options.only:
        REPORTS[name](options.speech, options.split)


if __name__ == "__main__":
    main()
