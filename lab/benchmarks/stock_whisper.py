"""A baseline: whisper-base as it comes, whose transcript is matched to the nearest phrase."""

from collections import defaultdict

import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor
from transformers.utils import logging

from lab.training.loop import quickly
from voicegm.hearing.recognisers import Attempt, Guess
from voicegm.language.text import normalise
from voicegm.sound import RATE, Samples
from voicegm.table.wording import Wording

SOURCE = "openai/whisper-base"
SURE, NEAR = 0.25, 0.5  # of the transcript's words may differ from the phrase
_DIGITS = "zero one two three four five six seven eight nine"


class StockWhisper:
    name = "whisper"

    def __init__(self) -> None:
        torch.set_num_threads(1)
        logging.set_verbosity_error()
        self._processor = WhisperProcessor.from_pretrained(SOURCE)
        self._model = WhisperForConditionalGeneration.from_pretrained(SOURCE)

    def knows(self, word: str) -> bool:
        return True

    def follow(self, samples: Samples, wording: Wording) -> Attempt:
        heard = self._processor(samples[:, 0], sampling_rate=RATE, return_tensors="pt")
        with torch.no_grad(), quickly():
            tokens = self._model.generate(heard.input_features, language="en", max_new_tokens=60)
        text = self._processor.batch_decode(tokens, skip_special_tokens=True)[0]
        spelt = {ord(str(n)): f" {word} " for n, word in enumerate(_DIGITS.split())}
        words = normalise(text.translate(spelt)).split()
        edits, phrase = _nearest(words, wording)
        if edits > NEAR * len(words):
            return Attempt(None)
        return Attempt(
            Guess(" ".join(phrase), edits <= SURE * len(words), (), meant=1 - edits / len(words)),
            "none",
        )


def _nearest(words: list[str], wording: Wording) -> tuple[float, tuple[str, ...]]:
    """The phrase that takes the fewest changes of a word, and how many."""
    best = defaultdict(lambda: (float("inf"), ()))  # by state, and by words that are used up
    best.update({(0, used): (used, ()) for used in range(len(words) + 1)})
    for source, target, word in sorted(wording.arcs):
        for used in range(len(words) + 1):
            edits, phrase = best[source, used]
            ways = [best[target, used], (edits + bool(word), (*phrase, *word.split()))]
            if used:
                edits, phrase = best[target, used - 1]
                ways.append((edits + 1, phrase))
            if used and word:
                edits, phrase = best[source, used - 1]
                ways.append((edits + (word != words[used - 1]), (*phrase, word)))
            best[target, used] = min(ways)
    return min(best[end, len(words)] for end in wording.endings)
