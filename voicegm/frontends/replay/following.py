"""Working out how the cards lay, from the events of a recording that holds no states.

Events do not tell everything: nobody announces a silence, or how far an undo went back. So every
course of the game that fits the events so far is kept, the likeliest first.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from voicegm.frontends.records import JsonLine, record_of
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.calls import Act, Action, Event, Reshuffle, Silence
from voicegm.rules.engine import Game, NotAcceptedError
from voicegm.table.stage_events import Happened

_MOST_COURSES = 24
_GOING_BACK = ("undone", "disputed", "corrected")


@dataclass(frozen=True)
class _Course:
    game: Game
    before: "_Course | None" = None
    untold: tuple[JsonLine, ...] = ()  # the events of its last step that are still to come


class Follower:
    def __init__(self, game: Game, players: tuple[str, ...], vocabulary: Vocabulary) -> None:
        self._players, self._vocabulary = players, vocabulary
        self._courses = [self._with_its_past(game)]

    @property
    def game(self) -> Game | None:
        """None once the events fit no course, as after a change of the rules."""
        return self._courses[0].game if self._courses else None

    def follow(self, event: JsonLine) -> None:
        if event["type"] == "heard":
            self._courses = self._after_call(str(event["player"]), str(event["words"]))
        elif event["type"] in _GOING_BACK:
            self._courses = [back for course in self._courses for back in self._gone_back(course)]
        elif event["type"] in Event.kinds():
            # One that fits no course is the host's own, such as a false start.
            fitting = [after for course in self._courses for after in self._told(course, event)]
            self._courses = fitting or self._courses
        distinct: dict[object, _Course] = {}
        for course in self._courses:
            distinct.setdefault((course.game.actions, len(course.untold)), course)
        self._courses = list(distinct.values())[:_MOST_COURSES]

    def _with_its_past(self, game: Game) -> _Course:
        """An undo may reach back to before a saved game was taken up."""
        start, events = Game.start(game.rules)
        course = _Course(start, untold=tuple(self._records(start, events)))
        try:
            for action in game.actions:
                course = replace(self._step(course, action), untold=())
        except NotAcceptedError:
            return _Course(game)
        return course if course.game.state == game.state else _Course(game)

    def _after_call(self, player: str, words: str) -> list[_Course]:
        calls = [
            (course, option.act)
            for known in self._courses
            for course in (known, *self._with_unannounced_shouts(known))
            for option in course.game.expects().accepted
            if self._players[option.act.seat] == player
        ]
        # Where a call has been reworded since, the events that follow tell which it was.
        named = [call for call in calls if self._vocabulary.words(call[1].move) == words]
        return [self._step(course, act) for course, act in named or calls]

    def _told(self, course: _Course, event: JsonLine) -> Iterator[_Course]:
        if (now := self._telling(course, event)) or self._is_an_answer(course.game, event):
            yield now or course
        if not now and course.game.expects().lapses:
            yield from filter(None, [self._telling(self._step(course, Silence()), event)])

    def _telling(self, course: _Course, event: JsonLine) -> _Course | None:
        """The course after that event, if it is one of its last step's, or its cue."""
        for index, untold in enumerate(course.untold):
            if _agree(untold, event):
                return replace(course, untold=course.untold[index + 1 :])
        cues = self._records(course.game, filter(None, [course.game.expects().cue]))
        return replace(course, untold=()) if any(_agree(cue, event) for cue in cues) else None

    def _is_an_answer(self, game: Game, event: JsonLine) -> bool:
        answers = (answer for question in game.questions() for answer in game.answer(question))
        return any(_agree(record, event) for record in self._records(game, answers))

    def _with_unannounced_shouts(self, course: _Course) -> Iterator[_Course]:
        """A "Last!" that may have been called counts, and is not announced."""
        expectation = course.game.expects()
        for option in () if expectation.is_race else expectation.options:
            if option.is_shout:
                yield self._step(course, option.act)

    def _gone_back(self, course: _Course) -> Iterator[_Course]:
        while course.before:
            if isinstance(course.game.actions[-1], Act):
                yield self._step(course.before, Reshuffle())
                yield replace(course.before, untold=())
            course = course.before

    def _step(self, course: _Course, action: Action) -> _Course:
        game, events = course.game.apply(action)
        return _Course(game, course, tuple(self._records(game, events)))

    def _records(self, game: Game, events: Iterable[Event]) -> Iterator[JsonLine]:
        return (record_of(Happened(event, game.rules.name, self._players)) for event in events)


def _agree(one: Any, other: Any) -> bool:
    """In the fields that both have, since an event may gain one."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_agree(one[key], other[key]) for key in one.keys() & other.keys())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_agree, one, other))
    return bool(one == other)
