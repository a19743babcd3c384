"""Turn evidence into chances, with a small network that was fitted to voices new to the big one.

It treats all pairs alike, so it serves any number of players and phrases in any order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from voicegm.hearing.judge.evidence import Evidence
from voicegm.hearing.judge.network import FIRST, LATER, chance, dense, log_shares, weights
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.warp import Indices

MEMBERS = 4  # networks fitted apart, whose log odds are averaged
LEAST_SHARE = 0.01  # so that rivals of which none is on time count alike
TRUST = 0.6  # how much of the big network's log odds the small ones start from


@dataclass(frozen=True)
class Chances:
    first: Floats  # (pairs,): that each began the burst
    nobody: float  # that no take did
    later: Floats  # (pairs,): that each joined it. One player's add up to less than 1
    dead_heat: float  # that two voices began together
    on_time: float  # that the burst starts where a call does


def weigh(evidence: Evidence, player_of: Indices, phrase_of: Indices, bias: Floats) -> Chances:
    """The arrays are (pairs,). `bias` is log odds for or against a pair before any was heard."""
    groups = [of == np.arange(of.max() + 1)[:, None] for of in (player_of, phrase_of)]
    opinions = [_opinion(f"{member}.", evidence, groups) for member in range(MEMBERS)]
    of_pairs, (nobody, *others) = (np.mean(part, axis=0) for part in zip(*opinions, strict=True))
    odds = TRUST * (evidence.scores[:, :-1] - evidence.scores[:, -1:]) + of_pairs.T + bias
    first = np.exp(log_shares(np.append(odds[FIRST], nobody)))
    of_players = np.logaddexp.reduce(np.where(groups[0], odds[LATER], -np.inf), axis=1)
    later = np.exp(odds[LATER] - np.logaddexp(of_players, 0)[player_of])
    return Chances(first[:-1], float(first[-1]), later, *map(float, chance(np.array(others))))


def pool(rivals: Sequence[Chances]) -> Chances:
    """The chances from rival guesses at one onset, each as far as it is likely to be on time."""
    shares = np.array([rival.on_time + LEAST_SHARE for rival in rivals])
    first, nobody, later, dead_heat, on_time = (
        np.average([getattr(rival, part.name) for rival in rivals], axis=0, weights=shares)
        for part in fields(Chances)
    )
    return Chances(first, float(nobody), later, float(dead_heat), float(on_time))


def _opinion(member: str, evidence: Evidence, groups: list[np.ndarray]) -> tuple[Floats, Floats]:
    """Log odds: (pairs, stream) to add to the scores, and of no call, a dead heat, on time."""

    def layer(name: str, inputs: Floats) -> Floats:
        return dense(weights("weighing"), member + name, inputs)

    burst = layer("burst", evidence.of_burst)
    own = np.maximum(layer("pair", evidence.of_pairs) + burst, 0)
    # Each pair is set beside the strongest of its player, of its phrase, and of the other players.
    of_player, of_phrase = ((own * group[..., None]).max(axis=1) for group in groups)
    of_others = (of_player * (1 - np.eye(len(of_player), dtype=np.float32))[..., None]).max(axis=1)
    beside = [own, groups[0].T @ of_player, groups[1].T @ of_phrase, groups[0].T @ of_others]
    compared = np.maximum(layer("compare", np.hstack(beside)), 0)
    summary = np.maximum(layer("sum_up", np.hstack([compared.max(axis=0), burst])), 0)
    return layer("pair_odds", compared), layer("burst_odds", summary)
