"""How quick, how attentive and how forgetful each level is."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

from voicegm.rules.chance import Chance

Level = Literal["easy", "medium", "hard"]

_READING = 0.9  # seconds that a card takes to say, which a race on the card begins with
_QUICKEST = 0.2  # seconds: no person is faster
_SEARCH = 5  # reaction times
_SPREAD = 0.2  # of the reaction time


@dataclass(frozen=True)
class Skill:
    reaction: float  # seconds, from knowing to calling
    retention: float  # the chance to keep a fact in mind while one more thing is announced
    slips: float  # the chance to miss a chance, to forget "Last!", or to play without thought
    thinking: float  # seconds that a turn takes: a person's time to call "Last!"


SKILLS: dict[Level, Skill] = {
    "easy": Skill(reaction=1.4, retention=0.90, slips=0.35, thinking=3.0),
    "medium": Skill(reaction=0.8, retention=0.97, slips=0.15, thinking=2.0),
    "hard": Skill(reaction=0.45, retention=0.995, slips=0.04, thinking=1.2),
}


def reaction_time(level: Level, on_tone: bool, luck: Chance) -> float:
    usual = SKILLS[level].reaction
    drawn = NormalDist(usual, _SPREAD * usual).inv_cdf(0.01 + 0.98 * luck.fraction())
    return max(drawn, _QUICKEST) + (0 if on_tone else _READING)


def search_time(level: Level, luck: Chance) -> float:
    """Seconds to come upon one card in a spread, which may lie first or last in its way."""
    return SKILLS[level].reaction * _SEARCH * (0.5 + luck.fraction())
