"""Listen for words outside a race: one phrase anywhere in speech, or any phrase in any voice."""

from collections.abc import Iterator

import numpy as np

from voicegm.hearing.judge.bursts import LEAD_STEPS, Burst, Recording
from voicegm.hearing.judge.roster import Roster
from voicegm.hearing.judge.spectrum import STEP, STEP_FRAMES, Floats
from voicegm.hearing.judge.voice_model import FIRST, Calibration, log_shares
from voicegm.table.verdict import Call

STARTS = range(10, 26)  # steps of a window at which the describer learned to find a phrase
SHORTEST_WINDOW = 52  # steps, as in training
LEAST_ODDS = 1.8  # log odds: in play the phrase is much rarer than where they were calibrated
APART = 0.4  # seconds: two finds closer than this are one,
VOICES_APART = 0.15  # or than this, if they are in different voices


def spot(roster: Roster, recording: Recording) -> tuple[Call, ...]:
    """`roster` holds the takes of one phrase."""
    odds_for_features = np.array(recording.model.calibration.spotting_odds)
    finds = [
        (float(features @ odds_for_features), call)
        for features, call in find_features(roster, recording)
    ]
    calls: list[Call] = []
    for odds, call in sorted(finds, key=lambda find: -find[0]):
        if odds > LEAST_ODDS and all(_apart(call, other) for other in calls):
            calls.append(call)
    return tuple(sorted(calls, key=lambda call: call.onset))


def find_features(roster: Roster, recording: Recording) -> Iterator[tuple[Floats, Call]]:
    """For each window and stream: the call that fits best, with the features of that fit."""
    power = np.pad(recording.power.mean(axis=0), ((STARTS.start * STEP_FRAMES, 0), (0, 0)))
    length = max(STARTS.stop + roster.matcher.steps, SHORTEST_WINDOW) * STEP_FRAMES
    for first in range(LEAD_STEPS - 1, len(power) // STEP_FRAMES - STARTS.stop, len(STARTS)):
        heard = recording.model.describe(power[first * STEP_FRAMES :][:length])
        matches = roster.matcher.match(heard, STARTS)
        for stream, word in enumerate(matches.word):
            fits = np.column_stack([word, matches.manner[stream], matches.voice[stream]])
            fits = roster.by_player.means(fits)
            player = int(fits.sum(axis=1).argmax())
            starts = matches.paths[0, stream, roster.by_player.of == player]
            onset = max(float(first - STARTS.start + np.median(starts) - LEAD_STEPS) * STEP, 0)
            features = np.zeros((2, fits.shape[1] + 3), np.float32)  # each stream has its own odds
            features[stream] = [*fits[player], word.mean(), matches.worst_part[stream].mean(), 1]
            yield features.ravel(), Call(*roster.pairs[player], onset)


def nearest_phrase(
    roster: Roster, burst: Burst, calibration: Calibration
) -> tuple[str, float] | None:
    odds = phrase_features(roster, burst) @ np.array(calibration.phrase_odds, np.float32)
    chances = np.exp(log_shares(np.append(odds, np.float32(0))))
    best = int(chances.argmax())
    return None if best == len(odds) else (roster.phrases[best], float(chances[best]))


def phrase_features(roster: Roster, burst: Burst) -> Floats:
    """(phrases, features) of whether each was said, against none of them."""
    matches = roster.matcher.match(burst.heard)
    fits = np.column_stack([matches.word[FIRST], matches.worst_part[FIRST]])
    fits = np.hstack([fits, roster.matcher.match_sounds(burst.sounds)[:, :1]])
    features = [roster.by_phrase.means(fits), roster.by_phrase.greatest(fits)]
    return np.hstack([*features, np.ones((len(roster.phrases), 1))], dtype=np.float32)


def _apart(one: Call, other: Call) -> bool:
    return abs(one.onset - other.onset) > (APART if one.player == other.player else VOICES_APART)
