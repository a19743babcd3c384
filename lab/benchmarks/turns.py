"""How well is speech in turn heard? It is `voicegm hear`, on real speakers in a room.

python -m lab.benchmarks.turns --speech DIR [--split tune] [--asr builtin whisper]

The baseline is slow, so it hears only the first clips of each row. It needs the `whisper` extra.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

from lab.markdown import heading, row
from lab.simulation.corpus import speech_folder
from lab.simulation.says import ONSET, Say, Says, Templates
from voicegm.hearing.listener import Listener
from voicegm.hearing.recognisers import Recogniser, open_recogniser
from voicegm.hearing.sentences import follow_sentence, whole_say
from voicegm.hearing.table_talk import is_clear
from voicegm.language.pack import load_language
from voicegm.language.wordings import fillers_of
from voicegm.sound import Samples, to_samples, to_seconds
from voicegm.table.listening import Listening
from voicegm.table.window import Window
from voicegm.tools.clip_hearer import ClipHearer

# For each row: its kind of `Says`, and how many clips the built-in recogniser and a baseline hear.
ROWS = {
    "One word, adults": ("words", 600, 150),
    "Up to four words, children": ("children", 300, 100),
    "Chatter": ("chatter", 500, 100),
    "Twenty words, joined": ("joined_words", 105, 21),
    "Learners' sentences, joined": ("joined_sentences", 105, 21),
    "One word, held out of training": ("held_out_words", 200, 50),
    "A word that is not on offer": ("other_words", 200, 50),
}
OUTCOMES = AT_ONCE, WRONG, ASKED, IGNORED = "At once", "Wrong", "Asked back", "Ignored"
AMID_TALK = ("One word, adults", "One word, held out of training", "Up to four words, children")
TIMED = {"One word, adults": 200, "Up to four words, children": 100, "Twenty words, joined": 28}


@lru_cache
def hearer_for(recogniser: Recogniser, templates: Templates) -> ClipHearer:
    return ClipHearer(recogniser, templates, fillers_of(load_language("en")))


def outcomes(recogniser: Recogniser, says: Iterable[Say]) -> Counter[str]:
    tally = Counter[str]()
    for say in says:
        answer = hearer_for(recogniser, say.templates).hear(say.sound)
        if answer.sure:
            tally[AT_ONCE if say.is_answered_by(answer.meaning, answer.words) else WRONG] += 1
        else:
            tally[IGNORED if answer.meaning is None else ASKED] += 1
    return tally


def clear_amid_talk(recogniser: Recogniser, says: Iterable[Say]) -> list[bool]:
    """For each that is heard at once, whether it would count after table talk, at the first try."""
    verdicts = []
    for say in says:
        wording, heard = hearer_for(recogniser, say.templates).wording, whole_say(say.sound)
        guess = heard and recogniser.follow(heard.samples, wording).guess
        if guess and guess.sure and say.is_answered_by(wording.read(guess.words)[0], guess.words):
            plain = {meaning: meaning for meaning, _ in say.templates}
            verdicts.append(is_clear(guess, Listening("after-cue", None, plain, wording=wording)))
    return verdicts


class LiveClip:
    """Gives a clip as a microphone would, and keeps the time that a game would have reached."""

    def __init__(self, sound: Samples) -> None:
        self._sound, self._given = sound, 0
        self._clock, self._worked = 0.0, time.process_time()

    def __call__(self, count: int) -> tuple[Samples, Samples]:
        block = np.take(self._sound, range(self._given, self._given + count), 0, mode="wrap")
        self._given += count
        self._clock = max(self.seconds(), to_seconds(self._given))
        self._worked = time.process_time()
        return block, np.zeros(count, np.float32)

    def seconds(self) -> float:
        return self._clock + time.process_time() - self._worked


def answered_live(recogniser: Recogniser, say: Say) -> tuple[float | None, float, float]:
    """The wait for a sure and right answer, if one comes, and the seconds of work and of sound."""
    wording = hearer_for(recogniser, say.templates).wording
    quiet = np.resize(say.sound[: to_samples(ONSET - 0.1)], (to_samples(3), 1))
    source, began = LiveClip(np.concatenate([say.sound, quiet])), time.process_time()
    listener, wait = Listener(source, 1, latency=0), None
    while wait is None and (first := listener.next_utterance(Window(0, 0, to_samples(say.ends)))):
        _, attempt = follow_sentence(
            listener, first, lambda so_far: recogniser.follow(so_far.samples, wording)
        )
        guess = attempt.guess
        if guess and guess.sure and say.is_answered_by(wording.read(guess.words)[0], guess.words):
            wait = source.seconds() - say.ends
    return wait, time.process_time() - began, to_seconds(listener.now)


def _opened(name: str) -> Recogniser:
    if name == "whisper":
        from lab.benchmarks.stock_whisper import StockWhisper

        return StockWhisper()
    return open_recogniser(name, "en", None)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab.benchmarks.turns", description=__doc__)
    folder, names = speech_folder(), ("builtin", "whisper")
    parser.add_argument("--speech", type=Path, default=folder, required=not folder)
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--asr", nargs="+", choices=names, default=names)
    options = parser.parse_args()
    says = Says(options.speech, options.split)
    recognisers = {name: _opened(name) for name in options.asr}
    heading("Speech", "Recogniser", "Clips", *OUTCOMES)
    for title, (kind, count, fewer) in ROWS.items():
        for name, recogniser in recognisers.items():
            heard = islice(getattr(says, kind)(count), count if name == "builtin" else fewer)
            tally = outcomes(recogniser, heard)
            row(title, name, tally.total(), *(f"{tally[o] / tally.total():.1%}" for o in OUTCOMES))
    if own := recognisers.get("builtin"):
        heading("Speech", "Heard at once", "Clear enough amid talk")
        for title in AMID_TALK:
            clear = clear_amid_talk(own, getattr(says, ROWS[title][0])(150))
            row(title, len(clear), f"{np.mean(clear):.0%}")
    heading("Speech", "Recogniser", "Tried", "Answered", "Median", "95th percentile", "Of a core")
    for title, count in TIMED.items():
        for name, recogniser in recognisers.items():
            tried = count if name == "builtin" else count // 10
            heard = islice(getattr(says, ROWS[title][0])(count), tried)
            waits, work, sound = zip(*map(partial(answered_live, recogniser), heard), strict=True)
            waits = [wait for wait in waits if wait is not None]
            times = [f"{1000 * np.percentile(waits, p):.0f} ms" if waits else "" for p in (50, 95)]
            row(title, name, tried, len(waits), *times, f"{sum(work) / sum(sound):.1%}")


if __name__ == "__main__":
    main()
