"""Who sits at a table, and which of their clips serve the roll call and which the races."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.random import Generator

from lab.simulation.corpus import Reading, Speech
from lab.simulation.excited_words import load_excited_words
from voicegm.sound import Samples

Style = Literal["calm", "excited", "shouted"]
Clips = dict[tuple[str, str], list[Samples]]  # by player and word

_TRIES = 300


class TooFewSpeakersError(ValueError):
    """The corpus cannot fill a table of this size."""


@dataclass(frozen=True)
class Lineup:
    language: str
    players: list[str]
    words: list[str]  # the phrases first, and then any others that everyone has said
    takes: Clips
    calls: Clips  # no clip is among the takes too. A player may have none of some word

    @property
    def nicknames(self) -> list[str]:
        """For a game in which each player is called by one of the phrases."""
        return self.words[: len(self.players)]

    def with_twins(self, count: int) -> "Lineup":
        """The players after the first, up to that count, have its clips for their own."""
        first, twins = self.players[0], self.players[1 : 1 + count]

        def shared(clips: Clips) -> Clips:
            return {(who, word): clips[first if who in twins else who, word] for who, word in clips}

        return replace(self, takes=shared(self.takes), calls=shared(self.calls))


def calm_lineup(
    speech: Speech,
    players: int,
    phrases: int,
    takes: int,
    only: tuple[str, ...],
    rng: Generator,
    languages: tuple[str, ...] = (),
) -> Lineup:
    """Speakers of one language, and the words that all said often enough. `only` limits those."""
    for _ in range(_TRIES):
        language = str(rng.choice(languages or sorted(speech.languages)))
        speakers = speech.languages[language]
        chosen = rng.permutation(list(speakers)).tolist()[:players]
        known = [{w for w, clips in speakers[n].items() if len(clips) > takes} for n in chosen]
        words = rng.permutation(sorted(set.intersection(*known))).tolist()
        wanted = [word for word in words if word in only or not only]
        if len(chosen) == players and len(wanted) >= phrases:
            clips = {
                (name, word): [own[n] for n in rng.permutation(len(own))]
                for name in chosen
                for word in words
                for own in [speakers[name][word]]
            }
            return Lineup(
                language,
                chosen,
                wanted + [word for word in words if word not in wanted],
                {pair: own[:takes] for pair, own in clips.items()},
                {pair: own[takes:] for pair, own in clips.items()},
            )
    raise TooFewSpeakersError(f"no {players} speakers share {phrases} words")


def excited_lineup(
    speech: Speech, players: int, phrases: int, style: Style, warm_up: bool, rng: Generator
) -> Lineup:
    """Each take is the calm reading. A warm-up adds one in a mood that no race then uses."""
    actors = load_excited_words(speech.folder, speech.split) if speech.folder else {}
    for _ in range(_TRIES if len(actors) >= players else 0):
        chosen = rng.permutation(list(actors)).tolist()[:players]
        known = [{s for s, own in actors[name].items() if _is_whole(own)} for name in chosen]
        words, takes, calls = rng.permutation(sorted(set.intersection(*known))).tolist(), {}, {}
        for name in chosen:
            for word in words:
                takes[name, word], calls[name, word] = _share_out(
                    actors[name][word], style, warm_up, rng
                )
        can_call = all(any(calls[name, word] for word in words[:phrases]) for name in chosen)
        if len(words) >= phrases and can_call:
            return Lineup("excited", chosen, words, _clips(takes), _clips(calls))
    raise TooFewSpeakersError(f"no {players} actors share {phrases} {style} words")


def _is_whole(readings: list[Reading]) -> bool:
    moods = {reading.mood for reading in readings}
    return "calm" in moods and len(moods) > 2


def _share_out(
    readings: list[Reading], style: Style, warm_up: bool, rng: Generator
) -> tuple[list[Reading], list[Reading]]:
    takes = [reading for reading in readings if reading.mood == "calm"]
    calls = [r for r in readings if r.mood != "calm" and (style == "excited" or r.is_shout)]
    if warm_up:
        unused = ("calm",) if style == "excited" else ("calm", "angry")
        extra = rng.choice(np.array([r for r in readings if r.mood not in unused]))
        takes, calls = [*takes, extra], [r for r in calls if r.mood != extra.mood]
    return takes, calls


def _clips(readings: dict[tuple[str, str], list[Reading]]) -> Clips:
    return {pair: [reading.clip for reading in own] for pair, own in readings.items()}
