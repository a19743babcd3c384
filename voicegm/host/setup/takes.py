"""Which takes the roll call asks for: as few as teach the judge every voice and every phrase."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import cycle, islice

from voicegm.language.line import Line
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.match import Match

MOST_TAKES = 3  # of one player in one warm-up
EXTRA_TAKES = 2  # of a player who is hard to tell from the others


def shouts_of(match: Match, pack: Pack, players: Sequence[str]) -> dict[str, Line]:
    """The phrases that the match needs takes of, each with how it is prompted."""
    shouts: dict[str, Line] = {}
    for rules in match.rules_ahead():
        vocabulary = Vocabulary(pack, players, rules.name)
        narrator = Narrator(pack, players, rules.name)
        shouts |= {vocabulary.shout(move): narrator.name(move) for move in rules.shouts()}
    return shouts


def plan_warm_up(
    players: Sequence[str],
    recorded: Mapping[str, Sequence[str]],
    phrases: Collection[str],
    only_essentials: bool = False,
) -> dict[str, list[str]]:
    """The phrases that each speaker is to shout. `recorded` gives the phrases of their takes.

    Anyone's take teaches a phrase, so the players share the phrases out. With `only_essentials`,
    a known voice is asked for no phrase that somebody has a take of.
    """
    names = set(map(normalise, players))
    said = Counter(phrase for own in recorded.values() for phrase in own)
    plan: dict[str, list[str]] = {}
    for player, own in recorded.items():
        in_order = _in_order_for(player, players, phrases)
        is_own_name = {phrase: phrase == normalise(player) for phrase in in_order}
        wanted = sorted(in_order, key=lambda p: (said[p] > 0, is_own_name[p], said[p]))
        if not own:
            wanted *= 2 if len(wanted) == 1 else 1
        elif only_essentials:
            wanted = []
        else:  # one take of each call that is new to them, and all the nicknames count as one call
            a_name = [] if names & {*own} else [p for p in wanted if p in names][:1]
            wanted = [p for p in wanted if p not in names and p not in own] + a_name
        plan[player] = wanted[:MOST_TAKES]
        said.update(plan[player])
    for phrase in (phrase for phrase in phrases if plan and not said[phrase]):
        plan[min(plan, key=lambda p: (normalise(p) == phrase, len(plan[p])))].append(phrase)
    return {player: wanted for player, wanted in plan.items() if wanted}


def plan_extra_takes(
    player: str, players: Sequence[str], recorded: Sequence[str], phrases: Collection[str]
) -> list[str]:
    """The phrases that this player has said least."""
    wanted = sorted(_in_order_for(player, players, phrases), key=recorded.count)
    return list(islice(cycle(wanted), EXTRA_TAKES))


def _in_order_for(player: str, players: Sequence[str], phrases: Collection[str]) -> list[str]:
    """The calls that everyone shares, then the nicknames clockwise, their own one last."""
    after = players.index(player) + 1
    names = [normalise(name) for name in (*players[after:], *players[:after])]
    return [p for p in phrases if p not in names] + [name for name in names if name in phrases]
