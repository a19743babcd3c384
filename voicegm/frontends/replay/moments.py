"""A recording as one wait after another, each with all that is known of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from voicegm.frontends.replay.plain_phrases import PlainPhrases, with_what_was_heard
from voicegm.language.pack import load_language
from voicegm.language.vocabulary import Vocabulary
from voicegm.sound import to_seconds
from voicegm.storage.journal import (
    Entry,
    Listened,
    MatchBegan,
    Phones,
    Reported,
    Stands,
    VoicesChanged,
)
from voicegm.storage.listening_record import StoredListening
from voicegm.table.listening import Listening, Opening
from voicegm.table.progress import Progress
from voicegm.table.window import Window

_SHORTEST_PAUSE = 0.4  # seconds before a tone


@dataclass(frozen=True)
class Wait:
    """A time at which the game master listened."""

    listened: Listened
    asked: Listening  # with no grammar
    progress: Progress
    takes: tuple[Path, ...]  # all that the judge knew, as far as the recording tells
    is_secret: bool  # what could be said gives a secret hand away
    stored: StoredListening | None
    is_by_known_voices: bool  # nobody has joined since the match began

    @property
    def is_a_question(self) -> bool:
        return _is_a_question(self.asked.offered)

    def listening(self) -> Listening:
        """As it was stored, or else made of the plain phrases."""
        if self.stored:
            return self.stored.whole()
        party, game, asked = self.progress.party, self.progress.match.game, self.asked
        vocabulary = _vocabulary(party.language, party.players, game and game.rules.name)
        if game and not self.is_a_question:
            asked = PlainPhrases(game, party, vocabulary).listening(asked)
        return with_what_was_heard(asked, self.listened, tuple(sorted(vocabulary.fillers)))


@dataclass(frozen=True)
class Moment:
    """What happened since the last wait, and the next one. A match's last moment has none."""

    entries: tuple[Entry, ...]
    wait: Wait | None


def moments_of(story: Iterable[Entry]) -> Iterator[Moment]:
    entries: list[Entry] = []
    progress: Progress | None = None
    takes: tuple[Path, ...] = ()
    phones: tuple[str, ...] = ()
    stored: StoredListening | None = None
    awaited: Reported | None = None
    window: Window | None = None
    has_newcomer = False
    for entry in story:
        match entry:
            case MatchBegan():
                if entries:
                    yield Moment(tuple(entries), None)
                progress, takes, phones = entry.progress, entry.takes, ()
                entries, has_newcomer = [], False
            case Stands():
                progress = entry.progress
            case VoicesChanged():
                takes = entry.takes
            case Phones():
                phones = entry.players
            case StoredListening():
                stored = entry
            case Reported():
                awaited = entry if entry.kind == "listen" else awaited
                has_newcomer |= entry.kind in ("joined", "renamed")
            case Listened() if progress:
                asked = (
                    stored.without_grammar if stored else _asked(awaited, entry, progress, window)
                )
                is_secret = asked.audience in phones
                wait = Wait(entry, asked, progress, takes, is_secret, stored, not has_newcomer)
                yield Moment(tuple(entries), wait)
                entries, stored, window = [], None, entry.window
                continue
        entries.append(entry)
    if entries:
        yield Moment(tuple(entries), None)


def _asked(
    awaited: Reported | None, listened: Listened, progress: Progress, before: Window | None
) -> Listening:
    event, game, window = awaited.event if awaited else {}, progress.match.game, listened.window
    offered = tuple((option["player"], option["words"]) for option in event.get("options", ()))
    is_race = listened.heard.verdict is not None or (
        not _is_a_question(offered) and game is not None and game.expects().is_race
    )
    pause = to_seconds(window.opens - window.since) if window and is_race else 0
    opening: Opening = "tone" if pause >= _SHORTEST_PAUSE else "first-word"
    if not is_race:
        opening = "after-cue"
    elif window and before and window.opens == before.opens:
        opening = "still-open"
    asked = Listening(opening, 0, offered=offered, is_race=is_race, pause=pause)
    return replace(asked, audience=event.get("audience"))


def _is_a_question(offered: tuple[tuple[str | None, str], ...]) -> bool:
    return bool(offered) and not any(player for player, _ in offered)


@lru_cache(2)
def _vocabulary(language: str, players: tuple[str, ...], game: str | None) -> Vocabulary:
    return Vocabulary(load_language(language), players, game)
