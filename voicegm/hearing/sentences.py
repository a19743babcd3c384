"""Where a sentence ends: at once if it is finished, and not at a pause if it has only begun."""

from collections.abc import Callable

import numpy as np

from voicegm.hearing.listener import Listener
from voicegm.hearing.recognisers import Attempt
from voicegm.hearing.utterances import Utterance
from voicegm.sound import Samples, to_samples, to_seconds
from voicegm.table.window import Window

BREATH = 0.4  # seconds of silence that any sentence may hold: "green happy... last!"
_PAUSES = {"none": 0.0, "breath": BREATH, "comma": 0.9, "long": 2.0}
_SETTLING = to_samples(0.1)  # of a clip's quietest sound, repeated so that the ear knows its noise
_SETTLINGS = 5


def follow_sentence(
    listener: Listener, sentence: Utterance, attempt_at: Callable[[Utterance], Attempt]
) -> tuple[Utterance, Attempt]:
    """The sentence that starts with this utterance, and what was made of it."""
    attempt = attempt_at(sentence)
    while more := listener.continuation(sentence, _PAUSES[attempt.pause]):
        was_parted = to_seconds(more.start - sentence.end) > BREATH
        sentence = listener.joined(sentence, more)
        if _is_nothing(attempt):  # likely table talk, which is not worth hearing piece by piece
            sentence = listener.whole_sentence(sentence, BREATH)
        attempt = attempt_at(sentence)
        if was_parted and _is_nothing(attempt):  # they gave that sentence up, and began another
            sentence, attempt = more, attempt_at(more)
    return sentence, attempt


def whole_say(clip: Samples) -> Utterance | None:
    """All the speech that the ear finds in a (samples, channels) clip, as one sentence."""
    pieces = np.array_split(clip, max(len(clip) // _SETTLING, 1))
    quietest = min(pieces, key=lambda piece: float(np.square(piece).sum()))
    room = np.concatenate([quietest, quietest[::-1]] * _SETTLINGS)
    heard = np.concatenate([room, clip, room])

    def source(count: int) -> tuple[Samples, Samples]:
        block = heard[listener.now :][:count]
        return np.pad(block, ((0, count - len(block)), (0, 0))), np.zeros(count, np.float32)

    listener: Listener = Listener(source, clip.shape[1], latency=0)
    window = Window(0, 0, len(room) + len(clip))
    say = None
    while more := listener.next_utterance(window):
        say = listener.joined(say, more) if say else more
    return say


def _is_nothing(attempt: Attempt) -> bool:
    return attempt.guess is None and attempt.pause != "long"
