"""The ways to speak of a card in a turn: to play it, to ask, to correct, or just to remark."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import cast

from voicegm.host.play.deeds import WHOSE_TURN, Breath, Correction, Meanings, Query, move_of
from voicegm.language.graphs import Ends, Weave, meaning, merged
from voicegm.language.text import normalise
from voicegm.language.understanding import Pairs, pairs
from voicegm.language.wordings import Depth, Wordings
from voicegm.rules.calls import Move
from voicegm.table.wording import Wording

# With more, as with real cards, a recogniser gets everyday wording only for a card alone.
_MANY_MOVES = 40


@dataclass(frozen=True)
class Plays:
    """Some moves with cards, and how they are picked."""

    phrases: Pairs = ()  # the plain ones
    moves: tuple[Move | Correction, ...] = ()
    pointing: Pairs = ()  # entries of `[around]`, such as "the first one"

    def as_queries(self) -> "Plays":
        return Plays(tuple((phrase, _all_as(Query, meant)) for phrase, meant in self.phrases))

    def over(self, others: "Plays") -> "Plays":
        """These, and the others wherever their words differ."""
        moves = {move_of(deed): deed for deed in (*others.moves, *self.moves)}
        return Plays(
            pairs(dict((*others.phrases, *self.phrases))),
            tuple(moves.values()),
            pairs(dict((*others.pointing, *self.pointing))),
        )


@dataclass(frozen=True)
class CardTalk:
    legal: Plays
    misfits: Pairs
    after_no: Plays  # what "no, ..." can lead to, where that is not just a legal move
    plain: Pairs  # every plain phrase with a card in it
    shouts: tuple[tuple[Move, tuple[str, ...]], ...]  # that may share a breath, with their phrases
    shout_matters: bool
    # With real cards, a card may be named for a player, as a parent does for a child.
    in_turn: tuple[str, ...] = ()
    out_of_turn: tuple[str, ...] = ()

    def lay(self, weave: Weave, opened: Ends, wordings: Wordings, is_whole: bool) -> None:
        depth = None if is_whole else 1
        is_crowded = len(self.legal.moves) > _MANY_MOVES and not is_whole
        now, after_no = self.legal, self.after_no
        if is_crowded:
            now, after_no = replace(now, moves=()), replace(after_no, moves=())
        legal = _plays(wordings, now, depth if is_whole or is_crowded else 2)
        starts = [*opened, *weave.lay(opened, wordings.named("second_thoughts", depth))]
        said_no = weave.lay(opened, wordings.named("correcting", depth))
        if after_no.phrases:
            others = _plays(wordings, after_no, depth)
            for before, after in wordings.frames("playing", depth):
                weave.end(weave.lay(weave.lay(said_no, before), others), after)
        else:
            starts += said_no

        reporting = wordings.frames("reporting", depth) if self.in_turn else ()
        ways = [(starts, frame) for frame in wordings.frames("playing", depth)]
        ways += [([*weave.lay(opened, _any_of(self.in_turn))], frame) for frame in reporting]

        # A card that does not fit gets the same answer, whether it is played or asked about.
        before_misfits: list[int] = []
        for lead, (before, after) in ways:
            heads = weave.lay(lead, before)
            before_misfits += heads
            played = weave.lay(heads, legal)
            weave.end(played, after)
            self._add_shouts(weave, played, wordings, is_whole)
        for before, after in reporting:
            heads = weave.lay(weave.lay(opened, _any_of(self.out_of_turn)), before)
            weave.end(weave.lay(heads, meaning(legal, (WHOSE_TURN,))), after)
        asking = (*wordings.frames("may_i", depth), *wordings.frames("does_it_fit", depth))
        asked = _plays(wordings, now, depth)
        for before, after in asking:
            heads = weave.lay(opened, before)
            before_misfits += heads
            weave.end(_each(weave.lay(heads, asked), Query), after)
        misfits = weave.lay(before_misfits, _plays(wordings, Plays(self.misfits), depth))
        weave.end(misfits)
        frames = (*asking, *wordings.frames("playing", depth)) if is_whole else asking
        weave.end(misfits, merged(after for _, after in frames if after.arcs))

        weave.end(weave.lay(opened, meaning(wordings.named("card_remark", depth), None)))
        weave.end(weave.lay(opened, Wording.of(weave.lacking(dict(self.plain)))))

    def _add_shouts(self, weave: Weave, played: Ends, wordings: Wordings, is_whole: bool) -> None:
        for shout, phrases in self.shouts:
            plain = dict.fromkeys(phrases, True)
            if self.shout_matters or is_whole:
                everyday = wordings.paraphrases(plain, (), None if is_whole else 1)
                breaths = _each(played, partial(Breath, shout=shout))
                weave.end(breaths, merged((Wording.of(plain), *everyday)))
            else:  # aloud it changes nothing, so a recogniser need not wait for it
                weave.end(played, Wording.of(plain))


@lru_cache(maxsize=32)
def _plays(wordings: Wordings, plays: Plays, depth: Depth) -> Wording:
    return merged(
        (
            *wordings.card_names(dict(plays.phrases), depth),
            *(meaning(wordings.of_move(move_of(deed), depth), (deed,)) for deed in plays.moves),
            *(meaning(wordings.named(key, depth), meant) for key, meant in plays.pointing),
        ),
        _all_of,
    )


def _any_of(nicknames: Iterable[str]) -> Wording:
    return Wording.of(dict.fromkeys(map(normalise, nicknames), True))


def _all_of(meanings: Sequence[Hashable]) -> Meanings:
    return tuple(dict.fromkeys(one for some in cast(Iterable[Meanings], meanings) for one in some))


def _each(ends: Ends, kind: Callable[[Move], Breath | Query]) -> Ends:
    return {state: _all_as(kind, meant) for state, meant in ends.items()}


def _all_as(kind: Callable[[Move], Breath | Query], meant: Hashable) -> Meanings:
    return tuple(kind(one) if isinstance(one, Move) else one for one in cast(Meanings, meant))
