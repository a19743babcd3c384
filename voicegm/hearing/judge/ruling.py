"""From chances to a verdict. Where it is in doubt, it says so."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from voicegm.hearing.judge.roster import Roster
from voicegm.hearing.judge.spectrum import Floats
from voicegm.hearing.judge.weighing import Chances
from voicegm.table.verdict import Call, Kind, Verdict

SURE = 0.67  # the least chance of being right at which anyone is named as first,
SURELY_A_CALL = 0.65  # below this chance of any call, it may be another word, so none is named
SURE_WITHOUT_A_WORD = 0.9  # in place of SURE then, since a take of another word shows a voice badly
# Below this chance of any call there was none. It is low where a voice is heard to start, since to
# ignore a call is the worse fault, and higher where the sound may be only noise.
ANY_CALL, ANY_CALL_IN_NOISE = 0.12, 0.35
LIKELY = 0.5  # enough to list a later caller
TIE_CHANCE = 0.21  # at this chance of a dead heat, nobody is named
COMMON_PHRASE = 0.85  # of all claims to be first must be for one phrase, for it to be named
CONTENDER = 0.15  # a third player with this chance of being first joins the run-off
CLOSE_BEHIND = 0.15  # seconds: a call that seems to come so soon after the first may be level
FAR_BEHIND = 0.3  # how much of a claim to a dead heat is left to a call that seems to come later
STRANGER_DOUBT = 0.75  # a first voice that fits no take may yet be a caller, misheard


@dataclass(frozen=True)
class Ruling:
    """Rules on one burst. The arrays are (pairs,)."""

    roster: Roster
    chances: Chances
    allowed: NDArray[np.bool_]
    onset: float
    later_onsets: Floats

    def __str__(self) -> str:
        """The scores, for the log."""
        chances = self.chances

        def likeliest(of_pairs: Floats) -> str:
            best = np.argsort(-of_pairs)[:3]
            return ", ".join(f"{self.roster.pairs[pair]} {of_pairs[pair]:.2f}" for pair in best)

        return (
            f"at {self.onset:.3f} s first {likeliest(chances.first)}; no call {chances.nobody:.2f};"
            f" later {likeliest(chances.later)}; dead heat {chances.dead_heat:.2f}"
        )

    def verdict(self) -> Verdict:
        winning = self._winning()
        if winning.sum() < np.interp(self.chances.on_time, (0, 1), (ANY_CALL_IN_NOISE, ANY_CALL)):
            return Verdict("none", voices=min(int(self.chances.voices.argmax()), 1))
        verdict = self._on_a_call(winning)
        return replace(verdict, voices=max(self._voices(), len(verdict.calls)))

    def _voices(self) -> int:
        """How many people spoke, given that someone did."""
        one, two, more = self.chances.voices[1:]
        is_alone = one >= (two + more) * self._rivalry() and self._dead_heat() < TIE_CHANCE
        return 1 if is_alone else 2 if two >= more else 3

    def _on_a_call(self, winning: Floats) -> Verdict:
        players = self._by_player(winning)
        leader, best = int(players.argmax()), int(winning.argmax())
        tied = self._dead_heat() >= TIE_CHANCE
        needed = SURE if winning.sum() >= SURELY_A_CALL else SURE_WITHOUT_A_WORD
        if tied or players[leader] < needed * winning.sum():
            calls = self._calls(leader, winning, in_doubt=True)
            claims = self._claims(winning)
            phrase, contenders = self._common_phrase(claims), self._contenders(claims)
            return Verdict("too_close", None, phrase, self._onset(best), None, calls, contenders)
        calls = self._calls(leader, winning, in_doubt=False)
        first = calls[0]
        confidence = None if first.phrase is None else float(winning[best])
        kind: Kind = "unclear" if first.phrase is None else "call"
        return Verdict(kind, first.player, first.phrase, first.onset, confidence, calls)

    def _winning(self) -> Floats:
        """Each pair's chance of being the earliest call that counts."""
        first, later = self.chances.first, self.chances.later * self.allowed
        # Where only a noise began the burst, a call that follows is better judged from its own.
        stranger = STRANGER_DOUBT * self.chances.nobody * self.chances.on_time**0.5
        still_open = stranger + first[~self.allowed].sum()
        winning: Floats = first * self.allowed
        for player, _ in self._in_order(later):
            own = later * (self.roster.player_of == player)
            winning = winning + still_open * own
            still_open *= 1 - own.sum()
        return winning

    def _dead_heat(self) -> float:
        """A dead heat only matters between two players whose calls count."""
        present = self._by_player(self.chances.first + self.chances.later)
        counting = self._by_player((self.chances.first + self.chances.later) * self.allowed)
        two = np.argsort(-present)[:2]
        both_count = len(two) == 2 and (counting[two] >= present[two] / 2).all()
        return self.chances.dead_heat * self._rivalry() if both_count else 0

    def _rivalry(self) -> float:
        """From 0 to 1. A rough voice can sound like two, so a second caller must be made out."""
        return min(float(self.chances.later.sum()) / LIKELY, 1)

    def _claims(self, winning: Floats) -> Floats:
        """Each pair's chance of being first, or of being level with the first."""
        close = self.later_onsets < self.onset + CLOSE_BEHIND
        level = self.chances.later * self.allowed * np.where(close, 1, FAR_BEHIND)
        claims: Floats = winning + level * self._dead_heat()
        return claims

    def _common_phrase(self, claims: Floats) -> str | None:
        """What was said, if that is sure whoever said it."""
        phrases = np.bincount(self.roster.phrase_of, claims)
        sure = phrases.max() >= COMMON_PHRASE * phrases.sum() and phrases.sum() >= SURELY_A_CALL
        return self.roster.phrases[int(phrases.argmax())] if sure else None

    def _contenders(self, of_pairs: Floats) -> tuple[str, ...]:
        """The two likeliest to have been first, and any other with a fair chance."""
        claims = self._by_player(of_pairs)
        ranked = [p for p in np.argsort(-claims) if claims[p] > 0]
        kept = ranked[:2] + [player for player in ranked[2:] if claims[player] >= CONTENDER]
        return tuple(self.roster.players[player] for player in kept)

    def _calls(self, leader: int, winning: Floats, *, in_doubt: bool) -> tuple[Call, ...]:
        later = self.chances.later * self.allowed
        present = np.minimum(self.chances.first * self.allowed + later, 1)
        heard = self._by_player(present) >= LIKELY
        if self._voices() == 1:  # doubt between two players must not make two callers of one voice
            heard &= (self._by_player(later) >= LIKELY) | (np.arange(len(heard)) == leader)
        calls = []
        if heard[leader] or not in_doubt:
            own = (present if in_doubt else winning) * (self.roster.player_of == leader)
            needed = SURE * own.sum() if in_doubt or winning.sum() >= SURELY_A_CALL else np.inf
            calls.append(self._call(own, needed, self._onset(int(own.argmax()))))
        earliest = calls[0].onset if calls else self.onset
        for player, pair in self._in_order(present):
            if player != leader and heard[player]:
                own = present * (self.roster.player_of == player)
                onset = max(float(self.later_onsets[pair]), earliest)
                calls.append(self._call(own, SURE * own.sum(), onset))
        return tuple(calls)

    def _call(self, chances: Floats, needed: float, onset: float) -> Call:
        player, phrase = self.roster.pairs[int(chances.argmax())]
        return Call(player, phrase if chances.max() >= needed else None, onset)

    def _onset(self, pair: int) -> float:
        """The burst's, unless the first voice was no call that counts."""
        opened = self.chances.first[self.allowed].sum() >= self._winning().sum() / 2
        return self.onset if opened else float(self.later_onsets[pair])

    def _in_order(self, chances: Floats) -> list[tuple[int, int]]:
        """Each player with their likeliest pair, by when it would have joined."""
        best = [
            (player, int(np.where(self.roster.player_of == player, chances, -1).argmax()))
            for player in range(len(self.roster.players))
        ]
        return sorted(best, key=lambda entry: self.later_onsets[entry[1]])

    def _by_player(self, chances: Floats) -> Floats:
        return np.bincount(self.roster.player_of, chances).astype(np.float32)
