"""Speech in a turn, in which a phrase such as "Last!" may lie anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lab.simulation.races import Table
from lab.simulation.room import Voice
from voicegm.sound import RATE, Samples
from voicegm.table.verdict import Call

FOUND_WITHIN = 0.15  # seconds of the true onset
BREATH_GAP = (-0.08, 0.1)  # seconds between one clip's end and the next one's first sound


@dataclass(frozen=True)
class Saying:
    case: str
    phrase: str  # that is listened for
    call: Call | None  # the truth
    samples: Samples


def sayings(table: Table) -> Iterator[Saying]:
    """One of each case."""
    rng = table.rng
    player, other = rng.permutation(table.players)[:2].tolist()
    phrase = str(rng.choice(table.phrases))
    own, others = _two_words(table, player), _two_words(table, other)
    for case, words, onset in (
        ("alone", [], 0.3),
        ("after two other words, in one breath", own, _next_onset(table, own[1])),
        ("over another player's words", others, rng.uniform(0.5, 1.3)),
    ):
        call = Call(player, phrase, onset)
        yield Saying(case, phrase, call, table.record([*words, table.voice(call)]))
    yield Saying("two other words", phrase, None, table.record(own))
    chatter = table.race(replace(table.setting, callers=0, stray="chatter"))
    yield Saying("chatter", phrase, None, chatter.samples)


def _two_words(table: Table, player: str) -> list[Voice]:
    first = table.spare_word(player, 0.3)
    return [first, table.spare_word(player, _next_onset(table, first))]


def _next_onset(table: Table, voice: Voice) -> float:
    return voice.onset + len(voice.clip) / RATE + table.rng.uniform(*BREATH_GAP)
