"""Compare a race with the takes."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import numpy as np

from voicegm.hearing.judge.cepstra import describe, match
from voicegm.hearing.judge.spectrum import HOP, Floats
from voicegm.hearing.judge.takes import Take
from voicegm.sound import Samples, to_seconds
from voicegm.verdict import Call, Verdict

LEAST_LIKENESS = 0.25
SPOTTED_LIKENESS = 0.5
TEMPERATURE = 0.015
SURE = 0.45


class Judge:
    def __init__(self, takes: Iterable[Take]) -> None:
        self._takes: dict[tuple[str, str], list[Floats]] = defaultdict(list)
        for take in takes:
            if found := describe(take.samples):
                self._takes[take.player, take.phrase].append(found[1][: found[2]])

    def hear(self, race: Samples, allowed: Collection[tuple[str, str]] | None = None) -> Verdict:
        found = describe(race)
        if found is None or not self._takes:
            return Verdict("none")
        onset, pairs = to_seconds(found[0] * HOP), list(self._takes)
        scores = np.array(
            [np.mean([match(t, found[1])[:3].max() for t in self._takes[p]]) for p in pairs]
        )
        best, *others = np.argsort(-scores)
        player, phrase = pairs[best]
        if scores[best] < LEAST_LIKENESS or (allowed is not None and pairs[best] not in allowed):
            return Verdict("none")
        chance = float(1 / np.exp((scores - scores[best]) / TEMPERATURE).sum())
        if chance >= SURE:
            return Verdict("call", player, phrase, onset, chance, (Call(player, phrase, onset),))
        rival = pairs[others[0]][0]
        if rival == player:
            return Verdict("unclear", player, None, onset, calls=(Call(player, None, onset),))
        return Verdict("too_close", onset=onset, contenders=(player, rival))

    def spot(self, speech: Samples, phrase: str) -> tuple[Call, ...]:
        found = describe(speech)
        if found is None:
            return ()
        best, calls = SPOTTED_LIKENESS, []
        for (player, said), takes in self._takes.items():
            for take in takes if said == phrase else ():
                scores = match(take, found[1])
                if scores.max() > best:
                    best = float(scores.max())
                    onset = to_seconds((found[0] + int(scores.argmax())) * HOP)
                    calls = [Call(player, phrase, onset)]
        return tuple(calls)
