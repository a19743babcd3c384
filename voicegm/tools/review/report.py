"""How the game did, by the labels and by what the table settled, and what would help."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from voicegm.language.line import Line
from voicegm.language.narrator import Nickname
from voicegm.table.verdict import Verdict
from voicegm.tools.review.endings import counted, ending_of, ending_of_say
from voicegm.tools.review.evening import Evening, Race
from voicegm.tools.review.labels import Labels, truth_of
from voicegm.tools.review.telling import Teller

_PATTERN = 2  # mistakes of one kind, from which it is worth a word

Truths = Mapping[Race, Verdict]


def report(evening: Evening, labels: Labels, teller: Teller) -> None:
    labelled = {race: truth_of(label) for race, label in labels.races.items()}
    settled = {r: r.settled for r in evening.races if r.settled and r not in labelled}
    teller.say("counted", races=len(evening.races), labelled=len(labelled), settled=len(settled))
    for source, truths in (("labelled", labelled), ("settled", settled)):
        if truths:
            _tell_endings(evening, source, truths, teller)
    if labels.says:
        counts = counted(ending_of_say(evening, say, said) for say, said in labels.says.items())
        teller.say("says", says=len(labels.says), endings=teller.line("endings", **counts))
        teller.record("says", {"says": len(evening.says), "labelled": len(labels.says)} | counts)
    _tell_waits(list(labelled | settled), teller)
    advice = list(_advice(labelled | settled, teller))
    for line in advice or [teller.line("all_well" if labelled else "label_first")]:
        teller.say_line(line)
    teller.record("summary", summary(evening, labels))


def summary(evening: Evening, labels: Labels) -> dict[str, int]:
    labelled = {race: truth_of(label) for race, label in labels.races.items()}
    return {"races": len(evening.races), "labelled": len(labelled)} | _counts(labelled)


def _counts(truths: Truths) -> dict[str, int]:
    return counted(ending_of(race.ruled, truth) for race, truth in truths.items())


def _tell_endings(evening: Evening, source: str, truths: Truths, teller: Teller) -> None:
    counts = _counts(truths)
    teller.say("table", source=source, endings=teller.line("endings", **counts))
    teller.record("table", {"source": source, "races": len(truths)} | counts)
    for player in evening.players:
        if own := {race: truth for race, truth in truths.items() if truth.player == player}:
            counts = _counts(own)
            teller.say("player", player=Nickname(player), endings=teller.line("endings", **counts))
            teller.record(
                "player", {"source": source, "player": player, "races": len(own)} | counts
            )


def _tell_waits(races: Sequence[Race], teller: Teller) -> None:
    for is_at_once in (True, False):
        own = (race for race in races if (race.ruled.kind == "call") == is_at_once)
        if waits := [race.seconds for race in own if race.seconds is not None]:
            usual, longest = round(median(waits), 1), round(max(waits), 1)
            fields = {"at_once": is_at_once, "races": len(waits)}
            teller.say("waits", usual=usual, longest=longest, **fields)
            teller.record("waits", fields | {"median": usual, "longest": longest})


def _advice(truths: Truths, teller: Teller) -> Iterator[Line]:
    missed, unknown = Counter[str](), Counter[str]()
    voices, words = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
    noises = mistakes = 0
    for race, truth in truths.items():
        ruled, ending = race.ruled, ending_of(race.ruled, truth)
        if ending == "right":
            continue
        mistakes += 1
        if truth.kind == "none":
            noises += 1
        elif truth.player and ending == "ignored":
            missed[truth.player] += 1
        elif truth.player and not ruled.player:
            unknown[truth.player] += ruled.voices < 2
        elif truth.player and ruled.player and ruled.player != truth.player:
            voices[tuple(sorted((truth.player, ruled.player)))] += 1
        elif truth.phrase and ruled.phrase:
            words[tuple(sorted((truth.phrase, ruled.phrase)))] += 1
    for key, counts in (("missed_most", missed), ("unknown_most", unknown)):
        for player, times in counts.most_common(1):
            if times >= _PATTERN:
                yield teller.line(key, player=Nickname(player), times=times)
    for key, pairs, named in (("alike_voices", voices, Nickname), ("alike_words", words, str)):
        for (one, other), times in pairs.most_common(1):
            if times >= _PATTERN:
                yield teller.line(key, one=named(one), other=named(other), times=times)
    if noises >= _PATTERN:
        yield teller.line("noises", times=noises)
    if mistakes:
        yield teller.line("try_learning")
