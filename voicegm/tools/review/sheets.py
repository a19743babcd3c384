"""What the review's page is told of a clip, and what it answers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from voicegm.race_files import LONGEST_RACE
from voicegm.table.verdict import Verdict
from voicegm.tools.expectations import Record
from voicegm.tools.review.evening import Item, Race, Say
from voicegm.tools.review.labels import Labels, label_of, truth_of
from voicegm.tools.review.telling import Teller


class Onset(Struct, frozen=True):
    player: str
    onset: Annotated[float, Meta(ge=0, le=LONGEST_RACE)]


class RaceAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    verdict: Literal["call", "too_close", "none"]
    player: str | None = None
    phrase: str | None = None
    onsets: tuple[Onset, ...] = ()  # all that are shown, if the person has moved any

    def label(self, race: Race) -> Record:
        players = {self.player, *(onset.player for onset in self.onsets)} - {None}
        is_a_call = self.verdict == "call"
        if is_a_call != (self.player is not None) or not players <= {*race.players}:
            raise ValueError(players)
        if self.phrase not in (None, *race.phrases):
            raise ValueError(self.phrase)
        label = label_of(Verdict(self.verdict, self.player, self.phrase))
        onsets = sorted(self.onsets if self.verdict != "none" else (), key=lambda o: o.onset)
        calls = [{"player": own.player, "onset": round(own.onset, 3)} for own in onsets]
        label |= next((call for call in calls if call["player"] == self.player), {})
        return label | ({"calls": calls} if len(calls) > 1 else {})


class SayAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    words: str | None


def row(item: Item, labels: Labels, teller: Teller) -> Record:
    """Its line in the list of clips."""
    label = None
    if isinstance(item, Race) and item in labels:
        label = teller.verdict(truth_of(labels.races[item])).text
    elif isinstance(item, Say) and item in labels:
        label = labels.says[item] or teller.label("nothing")
    return {"title": teller.title(item).text, "is_flagged": bool(item.flag), "label": label}


def sheet(item: Item, labels: Labels, teller: Teller) -> Record:
    shown = row(item, labels, teller) | {"taken": teller.as_taken(item).text}
    if isinstance(item, Say):
        words = labels.says.get(item, item.speech.words)
        return shown | {"kind": "say", "offered": item.offered, "words": words}
    assert isinstance(item, Race)
    truth = truth_of(labels.races[item]) if item in labels else None
    guess = truth or item.settled or (item.ruled if item.ruled.kind != "too_close" else None)
    onsets = {call.player: call.onset for call in reversed(item.ruled.calls)}
    if guess and guess.player and guess.player not in onsets and len(onsets) < 2:
        onsets = {} if item.ruled.onset is None else {guess.player: item.ruled.onset}
    placed = {call.player: call.onset for call in truth.calls} if truth else {}
    if truth and truth.player and truth.onset is not None:
        placed[truth.player] = truth.onset
    return shown | {
        "kind": "race",
        "players": item.players,
        "phrases": item.phrases,
        "guess": guess and label_of(guess),
        "onsets": [{"player": p, "onset": max(at, 0)} for p, at in (placed or onsets).items()],
        "are_placed": bool(placed),
    }
