"""What real people say in a turn, heard in a room, with the templates that it is heard against."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.random import Generator

from lab.simulation import noises, readings
from lab.simulation.corpus import FIRST_SOUND_DB, LEAD_IN, Split, frame_powers, pieces_of
from lab.simulation.readings import HELD_OUT_WORDS, OLDEST_CHILD, Said
from lab.simulation.room import MeasuredRoom, Room, Voice
from lab.simulation.surroundings import load_noises, load_rooms
from voicegm.language.text import normalise
from voicegm.sound import Samples, to_samples, to_seconds

Templates = tuple[tuple[str, str], ...]  # each with its meaning

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
FACES = ("happy", "angry", "winking", "sad", "surprised", "in love")
CARDS = tuple(
    (f"{colour} {face}", f"[[i|i'll] play] [the] ({colour};{face}) [one|card] [last]")
    for colour in COLOURS
    for face in FACES
)
_COMMANDS = (
    "yes, no, help, rules, repeat, say that again, what, score, whose turn is it, my cards, "
    "the table, pause, wait, continue, go on, undo, slower, faster, louder, quieter, more detail, "
    "less detail, quit, stop, skip, draw, pass, game over, why, that was me, last, another game, "
    "what can i play, who is winning"
)
COMMANDS = tuple(_COMMANDS.split(", "))
ONSET = 0.6  # seconds
HOUSEHOLD_DB = (6, 9, 12, 15, 18, 21, 24)  # by which the noise is below the speech
LONG = 20  # words
_SLOTS, _CHOICES = 7, 9  # which makes nearly five million phrases
_SHORT = 4  # words
_SEEDS = {"train": 100, "tune": 200, "report": 300}


@dataclass(frozen=True, eq=False)
class Say:
    sound: Samples  # (samples, 1)
    ends: float  # seconds
    templates: Templates
    meaning: str | None  # None: it is not meant for the game master
    words: str | None = None  # if every one of them matters

    def is_answered_by(self, meaning: object, words: str | None) -> bool:
        is_same = self.meaning is not None and meaning == self.meaning
        return is_same and self.words in (None, words)


def turn_with(phrases: Iterable[str]) -> Templates:
    """About 70 meanings: the cards, these phrases, and as many commands as make up the number."""
    own = list(dict.fromkeys(phrases))
    own += [command for command in COMMANDS if command not in own][: len(COMMANDS) - len(own)]
    return CARDS + tuple((phrase, phrase) for phrase in own)


class Says:
    """Every kind is seeded by itself. Half of the rooms are measured ones."""

    def __init__(self, folder: Path, split: Split) -> None:
        self._folder, self._split = folder, split

    def words(self, count: int) -> Iterator[Say]:
        """Adults' single words, each about as often as any other."""
        rng, clips = self._rng(0), self._single_words()
        templates = turn_with(sorted({said.text for said in clips}))
        for said in _evenly(clips, count, rng):
            yield self._say([said], templates, said.text, rng)

    def held_out_words(self, count: int) -> Iterator[Say]:
        rng = self._rng(1)
        loaders = readings.load_single_words, readings.load_longer_words, readings.load_wake_words
        clips = [said for load in loaders for said in load(self._folder, self._split)]
        for said in _evenly([said for said in clips if said.text in HELD_OUT_WORDS], count, rng):
            yield self._say([said], turn_with(HELD_OUT_WORDS), said.text, rng)

    def children(self, count: int) -> Iterator[Say]:
        """Each is heard among other children's sentences. A clip comes again in another room."""
        rng = self._rng(2)
        short = [
            said
            for said in self._sentences()
            if said.age <= OLDEST_CHILD and len(said.text.split()) <= _SHORT
        ]
        groups = np.array_split(short, -(-len(short) // len(COMMANDS)))
        cases = [
            (said, turn_with(normalise(other.text) for other in group))
            for group in groups
            for said in group
        ]
        for index in np.resize(rng.permutation(len(cases)), count):
            said, templates = cases[index]
            yield self._say([said], templates, normalise(said.text), rng)

    def chatter(self, count: int) -> Iterator[Say]:
        """Learners' sentences, children's among them. One in five is an actor's."""
        rng = self._rng(3)
        kinds = [self._sentences()] * 4 + [readings.load_acted(self._folder, self._split)]
        orders = [iter(np.resize(rng.permutation(len(kind)), count)) for kind in kinds[-2:]]
        for index in range(count):
            kind = kinds[index % len(kinds)]
            yield self._say([kind[next(orders[kind is kinds[-1]])]], turn_with(()), None, rng)

    def scraps(self, count: int) -> Iterator[Say]:
        """Pieces of chatter as short as a word, such as the ear finds in halting talk."""
        rng = self._rng(7)
        pieces = (p for said in rng.permutation(self._sentences()) for p in pieces_of(said.clip))
        for piece in islice(pieces, count):
            yield self._say([Said(piece, "", "")], turn_with(()), None, rng)

    def other_words(self, count: int) -> Iterator[Say]:
        """Single words that are not on offer, which is the hardest speech to let pass."""
        rng = self._rng(4)
        clips = [said for said in self._single_words() if said.text not in COMMANDS]
        for said in _evenly(clips, count, rng):
            yield self._say([said], turn_with(()), None, rng)

    def joined_words(self, count: int) -> Iterator[Say]:
        """Twenty of one adult's words, with a pause among them."""
        rng, speakers = self._rng(5), _by_speaker(self._single_words())
        speakers = [own for own in speakers if len(own) >= LONG]
        vocabulary = sorted({said.text for said in self._single_words()})
        for index in range(count):
            clips = list(rng.choice(speakers[index % len(speakers)], LONG, replace=False))
            yield self._long(clips, vocabulary, index, rng)

    def joined_sentences(self, count: int) -> Iterator[Say]:
        """Flowing speech in words that were hardly trained on, though with a learner's accent."""
        rng = self._rng(6)
        adults = [said for said in self._sentences() if said.age >= 18]
        vocabulary = sorted({word for said in adults for word in normalise(said.text).split()})
        speakers = _by_speaker(adults)
        for index in range(count):
            clips = rng.permutation(speakers[index % len(speakers)])
            words = np.cumsum([len(said.text.split()) for said in clips])
            seconds = np.cumsum([to_seconds(len(said.clip)) for said in clips])
            fitting = max(np.sum((words <= LONG + 2) & (seconds < 12)), 1)
            yield self._long(list(clips[:fitting]), vocabulary, index, rng)

    def _long(self, clips: list[Said], others: list[str], index: int, rng: Generator) -> Say:
        """Seven of the words could each have been any of nine, and some may be left out."""
        words = normalise(" ".join(said.text for said in clips)).split()
        parts = list(words)
        for at in rng.permutation(len(words))[:_SLOTS]:
            rivals = rng.permutation([word for word in others if word != words[at]])
            parts[at] = f"({'|'.join(sorted([words[at], *rivals[: _CHOICES - 1]]))})"
        for at in rng.permutation(len(words))[:2]:
            parts[at] = f"[{rng.choice(others)}] {parts[at]}"
        templates = (("sentence", " ".join(parts)),)
        noise_db = HOUSEHOLD_DB[index % len(HOUSEHOLD_DB)]
        say = self._say(clips, templates, "sentence", rng, noise_db)
        return Say(say.sound, say.ends, templates, say.meaning, " ".join(words))

    def _say(
        self,
        clips: Sequence[Said],
        templates: Templates,
        meaning: str | None,
        rng: Generator,
        household_db: float | None = None,
    ) -> Say:
        pauses = [to_samples(rng.uniform(0, 0.06)) for _ in clips]
        pauses[rng.integers(len(clips))] += to_samples(rng.uniform(0.3, 0.9))
        pieces = [np.pad(s.clip, (0, n)) for s, n in zip(clips, [*pauses[1:], 0], strict=True)]
        speech = np.concatenate(pieces)
        powers = frame_powers(speech)
        last = np.flatnonzero(powers > powers.max() * 10 ** (-FIRST_SOUND_DB / 10))[-1]
        ends = ONSET - LEAD_IN + to_seconds(len(speech)) * (last + 1) / len(powers)
        noise = {} if household_db is None else self._household(ends + 1, household_db, rng)
        room = _room(self._folder, self._split, int(rng.integers(8)))
        voice = Voice(speech, int(rng.integers(4)), ONSET)
        return Say(room.record([voice], rng, seconds=ends + 1, **noise), ends, templates, meaning)

    def _household(self, seconds: float, below_db: float, rng: Generator) -> dict:
        """A recorded noise, over the clatter of a kitchen or the talk of another room."""
        length, kinds = to_samples(seconds), list(load_noises(self._folder, self._split).values())
        kind = kinds[rng.integers(len(kinds))]
        recorded = np.resize(kind[rng.integers(len(kind))], length)
        under = noises.clatter(length, rng)
        if rng.random() < 0.5:
            talk = (rng.choice(self._sentences(), 6) for _ in range(6))
            under = sum(np.resize(np.concatenate([s.clip for s in own]), length) for own in talk)
        return {"noise": recorded / recorded.std() + under / under.std(), "noise_db": below_db}

    def _single_words(self) -> list[Said]:
        return readings.load_single_words(self._folder, self._split)

    def _sentences(self) -> list[Said]:
        return readings.load_sentences(self._folder, self._split)

    def _rng(self, kind: int) -> Generator:
        return np.random.default_rng([_SEEDS[self._split], kind])


@cache
def _room(folder: Path, split: Split, index: int) -> Room:
    measured = list(load_rooms(folder, split).values())
    if index % 2 and measured:
        return MeasuredRoom(measured[index // 2 % len(measured)], seats=4, layout="mono")
    return Room(seed=_SEEDS[split] + index)


def _evenly(clips: list[Said], count: int, rng: Generator) -> list[Said]:
    """Every text's first clip, then every text's second, and so on."""
    seen = Counter[str]()

    def turn(said: Said) -> int:
        seen[said.text] += 1
        return seen[said.text]

    return sorted(rng.permutation(clips), key=turn)[:count]


def _by_speaker(clips: list[Said]) -> list[list[Said]]:
    speakers = defaultdict(list)
    for said in clips:
        speakers[said.speaker].append(said)
    return list(speakers.values())
