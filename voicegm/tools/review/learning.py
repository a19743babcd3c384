"""Giving the labelled calls to the remembered voices, and measuring what that gains."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from voicegm.hearing.judge import Judge, shipped_judge
from voicegm.hearing.judge.judge import AROUND_A_CALL
from voicegm.sound import Samples, mixed_down, to_samples
from voicegm.storage.keeper import Keeper
from voicegm.storage.voices import read_takes
from voicegm.table.verdict import Verdict
from voicegm.table.voices import Take, Voices
from voicegm.tools.review.endings import Ending, ending_of
from voicegm.tools.review.evening import Evening, Race
from voicegm.tools.review.judging import ruling_on
from voicegm.tools.review.labels import Labels, truth_of

_PARTS = 5  # of the labelled races, each of which is held out in turn
_SAME_SOUND = 0.9  # the correlation of a take with its copy, which may have been compressed


@dataclass(frozen=True, eq=False)
class Lesson:
    """A labelled race."""

    truth: Verdict
    ending: Ending  # in the game
    call: Take | None  # None if it does not hold one known player's call and nothing else
    learned_in_play: tuple[Take, ...]  # from this very race, rightly or not


@dataclass(frozen=True)
class HeldOut:
    before: list[Ending]
    after: list[Ending]


def family_voices(evening: Evening, keeper: Keeper) -> Voices:
    """Of the players whose remembered takes the evening was played with: a name proves nothing."""
    files = dict.fromkeys(file for race in evening.races for file in race.wait.takes)
    recorded = read_takes(file for file in files if not file.parent.name.startswith("_"))
    voices = Voices()
    for player in evening.players:
        known = keeper.recall_voice(player)
        pairs = ((own, other) for own in known.of(player) for other in recorded.of(player))
        is_the_same = any(_is_a_copy(own.samples, other.samples) for own, other in pairs)
        if is_the_same and known.channels == evening.channels:
            voices.takes += known.takes
    return voices


def lessons_of(labels: Labels, voices: Voices) -> dict[Race, Lesson]:
    judge, races = shipped_judge(voices.takes), sorted(labels.races, key=lambda race: race.number)
    return {
        race: lesson_of(race.clip.read(), race.ruled, truth_of(labels.races[race]), voices, judge)
        for race in races
    }


def lesson_of(
    sound: Samples, ruled: Verdict, truth: Verdict, voices: Voices, judge: Judge
) -> Lesson:
    learned = (take for take in voices.takes if take.learned)
    in_play = tuple(take for take in learned if take.samples.tobytes() in sound.tobytes())
    return Lesson(truth, ending_of(ruled, truth), _call_in(sound, truth, judge), in_play)


def taught(voices: Voices, lessons: Collection[Lesson]) -> Voices:
    """A label takes the place of whatever the game itself learned from that race.

    The races that the game did not get right come last, as only a player's newest calls are kept.
    """
    after = _without(voices, lessons)
    for lesson in sorted(lessons, key=lambda lesson: lesson.ending != "right"):
        truth = lesson.truth
        fitting = (
            take
            for take in lesson.learned_in_play
            if truth.kind != "none"
            and truth.player in (None, take.player)
            and truth.phrase in (None, take.phrase)
        )
        if call := lesson.call or next(fitting, None):
            after.learn(call)
    return after


def held_out(evening: Evening, voices: Voices, lessons: Mapping[Race, Lesson]) -> HeldOut:
    """Each race is judged by voices that hold nothing of it, before and after the other labels."""
    found = HeldOut([], [])
    for part in range(min(_PARTS, len(lessons))):
        held = list(lessons)[part::_PARTS]
        before = _without(voices, [lessons[race] for race in held])
        after = taught(before, [lessons[race] for race in lessons if race not in held])
        for known, endings in ((before, found.before), (after, found.after)):
            for race in held:
                if set(race.players) <= set(voices.players):
                    endings.append(ending_of(_ruling(evening, race, known), lessons[race].truth))
    return found


def _ruling(evening: Evening, race: Race, voices: Voices) -> Verdict:
    if not race.was_judged:
        return race.ruled
    judge = shipped_judge(take for take in voices.takes if take.player in race.players)
    return ruling_on(judge, race.clip.read(), evening.stakes(race), race.surroundings)


def _without(voices: Voices, lessons: Collection[Lesson]) -> Voices:
    gone = {id(take) for lesson in lessons for take in lesson.learned_in_play}
    return Voices([take for take in voices.takes if id(take) not in gone])


def _call_in(sound: Samples, truth: Verdict, judge: Judge) -> Take | None:
    player, phrase = truth.player, truth.phrase
    if truth.kind != "call" or not (player and phrase) or len(truth.calls) > 1:
        return None
    evidence = judge.examine(sound)
    if player not in evidence.players or phrase not in evidence.phrases or not evidence.starts:
        return None
    if judge.hear(sound).voices > 1:
        return None
    pair = evidence.players.index(player), evidence.phrases.index(phrase)
    likeliest = max(evidence.starts, key=lambda start: start.first[pair])
    onset = likeliest.onset if truth.onset is None else truth.onset
    start = max(to_samples(onset - AROUND_A_CALL[0]), 0)
    call = sound[start:][: to_samples(sum(AROUND_A_CALL))]
    return Take(player, phrase, call, learned=True) if call.any() else None


def _is_a_copy(one: Samples, other: Samples) -> bool:
    if one.shape != other.shape:
        return False
    return bool(np.corrcoef(mixed_down(one), mixed_down(other))[0, 1] > _SAME_SOUND)
