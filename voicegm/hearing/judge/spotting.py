"""Listen for words outside a race: one phrase anywhere in speech, or any phrase in any voice."""

import numpy as np

from voicegm.hearing.judge.bursts import LEAD_STEPS, Burst, Recording
from voicegm.hearing.judge.evidence import Roll
from voicegm.hearing.judge.network import FIRST, STEP, STEP_FRAMES, describe, log_shares
from voicegm.table.verdict import Call

STARTS = range(10, 26)  # steps of a window at which the describer learned to find a phrase
# The log odds that a fit is the phrase, by logistic regression on the tuning speakers and flite.
WORD_ODDS, MANNER_ODDS, ANY_VOICE_ODDS = 20.5, 12.5, 6  # for each unit of likeness
STREAM_ODDS = (-19.3, -10.4)  # at no likeness; a voice that is talked over fits less well
APART = 0.4  # seconds: two finds closer than this are one,
VOICES_APART = 0.15  # or than this, if they are in different voices
MANNER_SHARE = 0.3  # against the word, when the voice may be anyone's
NO_PHRASE = 0.43  # what no phrase at all scores: 95% of right words in a strange voice score more
SHARPNESS = 22  # log odds for each unit of score


def spot(roll: Roll, recording: Recording) -> tuple[Call, ...]:
    """`roll` holds the takes of one phrase."""
    calls: list[Call] = []
    for odds, call in sorted(_finds(roll, recording), key=lambda find: -find[0]):
        if odds > 0 and all(_apart(call, other) for other in calls):
            calls.append(call)
    return tuple(sorted(calls, key=lambda call: call.onset))


def nearest_phrase(roll: Roll, burst: Burst) -> tuple[str, float] | None:
    matches = roll.matcher.match(burst.heard)
    fits = matches.word[FIRST] + MANNER_SHARE * matches.manner[FIRST]
    phrase_of = roll.phrase_of[roll.pair_of]
    of_phrases = [fits[phrase_of == phrase] for phrase in range(len(roll.phrases))]
    scores = [(own.max() + own.mean()) / 2 for own in of_phrases]
    chances = np.exp(log_shares(SHARPNESS * np.array([*scores, NO_PHRASE], np.float32)))
    best = int(chances.argmax())
    return None if best == len(scores) else (roll.phrases[best], float(chances[best]))


def _apart(one: Call, other: Call) -> bool:
    return abs(one.onset - other.onset) > (APART if one.player == other.player else VOICES_APART)


def _finds(roll: Roll, recording: Recording) -> list[tuple[float, Call]]:
    """The best fit to any of the roll's takes in each window, with its log odds."""
    power = np.pad(recording.power.mean(axis=0), ((STARTS.start * STEP_FRAMES, 0), (0, 0)))
    length = (STARTS.stop + roll.matcher.steps) * STEP_FRAMES
    found = []
    for first in range(LEAD_STEPS - 1, len(power) // STEP_FRAMES - STARTS.stop, len(STARTS)):
        window = power[first * STEP_FRAMES :][:length]
        matches = roll.matcher.match(describe(window), STARTS)
        fits = WORD_ODDS * matches.word + MANNER_ODDS * matches.manner
        fits += ANY_VOICE_ODDS * matches.word.mean(axis=1, keepdims=True)
        odds = fits @ roll.shares.T + np.array(STREAM_ODDS)[:, None]
        stream, pair = np.unravel_index(odds.argmax(), odds.shape)
        step = first - STARTS.start + np.median(matches.paths[0, stream, roll.pair_of == pair])
        onset = max(float(step - LEAD_STEPS) * STEP, 0)
        found.append((float(odds.max()), Call(*roll.pairs[pair], onset)))
    return found
