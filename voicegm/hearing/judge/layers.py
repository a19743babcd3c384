"""A witness with a wider ear: how alike are the encoder's own layers, in a take and in the race?

The describer keeps only what told the training speakers apart. The layers hold all that was heard.
"""

import numpy as np

from voicegm.hearing.judge.matching import Matcher
from voicegm.hearing.judge.spectral import OPENING_STEPS
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.voice_model import FIRST, Description
from voicegm.hearing.judge.warp import Indices


class Layers:
    def __init__(self, matcher: Matcher) -> None:
        self._takes = [template.layers for template in matcher.templates]
        self._shares = matcher.weight / matcher.weight.sum(axis=0)

    def compare(self, heard: Description, paths: Indices) -> tuple[Floats, Floats]:
        """Cosines along the first voice's paths, as (takes, layers): in all, and in the opening."""
        race = np.pad(heard.layers, ((0, 1), (0, 0), (0, 0)))
        cosines = np.zeros((*self._shares.shape, race.shape[1]), np.float32)
        for index, take in enumerate(self._takes):
            met = race[paths[: len(take), FIRST, index]]
            cosines[: len(take), index] = np.einsum("sld,sld->sl", met, take)
        cosines *= self._shares[..., None]
        return cosines.sum(axis=0), cosines[:OPENING_STEPS].sum(axis=0)
