"""The races and the says of a recording, with how the game took each. No sound is read for it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from voicegm.frontends.replay.moments import Moment, Wait, moments_of
from voicegm.frontends.replay.story import last_game_of, story_of
from voicegm.hearing.interpreter import SURE
from voicegm.language.pack import DEFAULT_LANGUAGE, load_language
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.sound import to_samples, to_seconds
from voicegm.storage import journal
from voicegm.storage.journal import Entry, MatchBegan, Reported, Surroundings
from voicegm.storage.playback import Playback
from voicegm.storage.voices import phrase_of
from voicegm.table.listening import Listening, Speech
from voicegm.table.stakes import Stakes
from voicegm.table.verdict import Verdict
from voicegm.text_files import read_text
from voicegm.tools.review.clips import LEAD_IN, ClipSource

Flag = Literal["marked_wrong", "disputed", "undone", "doubtful"]
FLAGS: tuple[Flag, ...] = ("marked_wrong", "disputed", "undone", "doubtful")  # the gravest first

_LONGEST_CUT = to_samples(10)
_TAKEN_BACK: dict[str, Flag] = {"disputed": "disputed", "undone": "undone", "corrected": "undone"}


@dataclass(eq=False, kw_only=True)
class Item:
    """A race or a say."""

    clip: ClipSource
    wait: Wait
    number: int  # among the races, or among the says, from 1
    flags: set[Flag] = field(default_factory=set)

    @property
    def file(self) -> str:
        return self.clip.name.rpartition("/")[2]

    @property
    def flag(self) -> Flag | None:
        return next((flag for flag in FLAGS if flag in self.flags), None)


@dataclass(eq=False, kw_only=True)
class Race(Item):
    ruled: Verdict  # with onsets from the start of its clip
    was_judged: bool  # else the ear found no voice in it
    surroundings: Surroundings
    phrases: tuple[str, ...]  # that could be called
    settled: Verdict | None = None  # what the table answered, when the game asked
    seconds: float | None = None  # from the start of the call until the game acted on it

    @property
    def players(self) -> tuple[str, ...]:
        return self.wait.progress.party.speakers


@dataclass(eq=False, kw_only=True)
class Say(Item):
    speech: Speech

    @property
    def offered(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(words for _, words in self.wait.asked.offered))


class Evening:
    def __init__(self, folder: Path) -> None:
        playback = Playback(folder)
        self.folder, hardware = folder, playback.hardware
        self.channels = hardware.channels if hardware else 1
        self.pack = load_language(hardware.language if hardware else DEFAULT_LANGUAGE)
        self.races: list[Race] = []
        self.says: list[Say] = []
        self._is_first_version = playback.version == 1
        self._keeps_says = playback.version >= 4
        self._nobody = set(Vocabulary(self.pack).keyword("nobody"))
        self._phrase_of = cache(lambda file: normalise(phrase_of(file)))
        self._calls: list[Item | None] = []  # behind each call that a person made and that stands
        self._open: Item | None = None  # the last that the game has not yet acted on
        self._last_ruled: Item | None = None
        self._people: set[str] = set()
        self._was_answered = False
        self._now = 0
        self._with_states: dict[int, Wait] = {}  # by the clock, as far as they have been needed
        if hardware:
            entries = story_of(playback) if self._is_first_version else _rounded_off(playback)
            for moment in moments_of(entries):
                self._take(moment)

    @cached_property
    def players(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(player for race in self.races for player in race.players))

    @property
    def everyone(self) -> tuple[str, ...]:
        """With those who play by key, and the computers."""
        parties = (item.wait.progress.party for item in (*self.races, *self.says))
        return tuple(dict.fromkeys(player for party in parties for player in party.players))

    def in_order(self) -> list[Item]:
        """Whatever was questioned or in doubt comes first."""

        def rank(item: Item) -> tuple[bool, bool, int]:
            return not item.flag, isinstance(item, Say), FLAGS.index(item.flag or FLAGS[0])

        return sorted((*self.races, *self.says), key=rank)

    def listening(self, item: Item) -> Listening:
        """For an old recording the game is followed up to that moment, which can take seconds."""
        if item.wait.stored or self._is_first_version:
            return item.wait.listening()
        began = item.wait.listened.began
        while began not in self._with_states and (moment := next(self._story, None)):
            if moment.wait:
                self._with_states[moment.wait.listened.began] = moment.wait
        return self._with_states.get(began, item.wait).listening()

    def stakes(self, race: Race) -> Stakes:
        return (race.wait.asked if race.wait.stored else self.listening(race)).stakes

    @cached_property
    def _story(self) -> Iterator[Moment]:
        return moments_of(story_of(Playback(self.folder)))

    @cached_property
    def _first_onsets(self) -> dict[str, float]:
        """In each race's file. They are only a help, so a list that was edited is passed over."""
        with suppress(OSError, ValueError, TypeError, LookupError):
            text = read_text(self.folder / journal.RACES / journal.VERDICTS)
            lines = (json.loads(line) for line in text.splitlines() if line.endswith("}"))
            return {f"{journal.RACES}/{x['file']}": float(x["onset"] or 0) for x in lines}
        return {}

    def _take(self, moment: Moment) -> None:
        surroundings, say_file = Surroundings(), None
        for entry in moment.entries:
            match entry:
                case MatchBegan():
                    self._calls, self._open, self._last_ruled = [], None, None
                    self._people = {p.nickname for p in entry.progress.party.seats if not p.level}
                case Reported():
                    self._follow(entry)
                case Surroundings():
                    surroundings = entry
                case journal.SayKept(file):
                    say_file = file
        if not (wait := moment.wait):
            return
        listened, speech = wait.listened, wait.listened.heard.speech
        self._now = listened.ended
        is_an_answer = isinstance(self._open, Race) and wait.is_a_question
        self._was_answered = is_an_answer and speech is not None
        if is_an_answer and speech and normalise(speech.words or "") in self._nobody:
            self._act(Verdict("none"))
        if not (is_an_answer or wait.is_a_question or wait.asked.opening == "still-open"):
            self._open = None
        if listened.race or (listened.heard.verdict and listened.window):
            self._add_race(wait, surroundings)
        if listened.window and (say_file or (speech and not self._keeps_says)):
            self._add_say(wait, say_file)

    def _follow(self, event: Reported) -> None:
        if event.kind == "heard" and event.event["player"] in self._people:
            self._calls.append(self._open)
            self._act(Verdict("call", event.event["player"], normalise(event.event["words"])))
        elif event.kind in _TAKEN_BACK and self._calls and (item := self._calls.pop()):
            item.flags.add(_TAKEN_BACK[event.kind])
            if isinstance(item, Race):
                item.settled = None
        elif event.kind == "marked_wrong":
            for item in [self._last_ruled] if self._last_ruled else self.races[-1:]:
                item.flags.add("marked_wrong")

    def _act(self, outcome: Verdict) -> None:
        item, self._open = self._open, None
        self._last_ruled = item or self._last_ruled
        if not isinstance(item, Race):
            return
        verdict, window = item.wait.listened.heard.verdict, item.wait.listened.window
        if verdict and window and verdict.onset is not None:
            item.seconds = to_seconds(self._now - window.opens) - verdict.onset
        if self._was_answered and item.ruled.kind != "call" and not item.flags - {"doubtful"}:
            phrase = outcome.player and (item.ruled.phrase or outcome.phrase)
            item.settled = Verdict(outcome.kind, outcome.player, phrase)

    def _add_race(self, wait: Wait, surroundings: Surroundings) -> None:
        listened, number = wait.listened, len(self.races) + 1
        verdict = listened.heard.verdict or Verdict("none")
        name = listened.race or f"{journal.RACES}/{number:04}.wav"
        clip = self._clip(name, wait, verdict.onset)
        if verdict.onset is not None:
            has_file = listened.race and (self.folder / name).exists()
            onset = self._first_onsets.get(name, LEAD_IN) if has_file else LEAD_IN
            verdict = verdict.later_by(onset - verdict.onset)
        offered = (normalise(words) for _, words in wait.asked.offered)
        recorded = set(map(self._phrase_of, wait.takes))
        phrases = [phrase for _, phrase in wait.asked.shouts] or filter(
            recorded.__contains__, offered
        )
        race = Race(
            clip=clip,
            wait=wait,
            number=number,
            ruled=verdict,
            was_judged=listened.heard.verdict is not None,
            surroundings=surroundings,
            phrases=tuple(dict.fromkeys(phrases)),
        )
        is_sure = verdict.kind == "call" and (verdict.confidence or 0) >= SURE
        if not is_sure and (verdict.kind != "none" or verdict.voices):
            race.flags.add("doubtful")
        if verdict.kind != "none":
            self._open = self._last_ruled = race
        self.races.append(race)

    def _add_say(self, wait: Wait, file: str | None) -> None:
        speech, number = wait.listened.heard.speech or Speech(None), len(self.says) + 1
        name = file or f"{journal.SAYS}/{number:04}.wav"
        clip = self._clip(name, wait, speech.onset if speech.words else None)
        say = Say(clip=clip, wait=wait, number=number, speech=speech)
        if wait.listened.heard.speech and not (speech.words and speech.sure):
            say.flags.add("doubtful")
        if not wait.is_a_question:
            self._open = say
        self.says.append(say)

    def _clip(self, name: str, wait: Wait, onset: float | None) -> ClipSource:
        listened = wait.listened
        opens = listened.window.opens if listened.window else listened.began
        start = max(opens, listened.ended - _LONGEST_CUT)
        if onset is not None:
            start = opens + to_samples(onset - LEAD_IN)
        end = min(listened.ended, start + 2 * _LONGEST_CUT)
        return ClipSource(self.folder, name, max(start, 0), max(end, start + 1), self.channels)


def _rounded_off(playback: Playback) -> Iterable[Entry]:
    """The lobby and the practice round count as the start of the match that they lead to."""
    before: list[Entry] = []
    last_game = None
    for entry in playback.entries(with_states=False):
        if isinstance(entry, MatchBegan):
            yield from (entry, *before)
            before, last_game = [], last_game_of(entry)
        elif last_game:
            yield entry
        elif not isinstance(entry, journal.VoicesChanged):
            before.append(entry)
        if isinstance(entry, Reported) and entry.event.get("game") == last_game:
            last_game = None if entry.kind == "game_over" else last_game
    yield from before
