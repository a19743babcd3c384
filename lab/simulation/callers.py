"""Real speakers who play Call Out. They follow the `--json` records, and note how each race ends.

They answer questions with keys, so that nothing but their calls is ever heard.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.random import Generator
from scipy import signal

from lab.simulation.corpus import LEAD_IN, frame_powers
from lab.simulation.lineups import Lineup
from lab.simulation.room import LEVEL_DB, POSES, Room, equalise
from voicegm.language.text import normalise
from voicegm.rules.calls import Option
from voicegm.rules.engine import Game
from voicegm.sound import RATE, Samples, to_samples
from voicegm.table.verdict import Call

Ending = Literal["right", "wrong", "asked", "run-off", "ignored"]
Vice = Literal["shouts", "mumbles"]

REACTION = (0.3, 1.2)  # seconds from a card's first word, which is mostly over the game master
GAP = (0.08, 0.3)  # seconds from the first caller to the second
JOINED = 0.4  # of the races that a second player could win
WRONG_CALLS = 0.1  # of the cards
CARELESS_LEAD = 0.2  # seconds by which a player who does not look at the cards is quicker
PATIENT_TRIES, LOUDER = 2, 3.0  # of a take, after which the player shouts so much louder
_MUFFLE = signal.butter(4, 600, fs=RATE, output="sos")


@dataclass
class PlayedRace:
    """One card. Its times are seconds on the room's clock."""

    calls: tuple[Call, ...] = ()  # the truth, earliest first
    is_fresh: bool = True  # no recording in it was heard before, so none can have been learned
    earns_a_fine: bool = False
    speech_ends: float = 0
    ending: Ending | None = None
    wait: float | None = None  # from the end of the speech to a verdict that came at once
    fined: str | None = None

    @property
    def is_fined_unfairly(self) -> bool:
        earned = self.calls[0].player if self.earns_a_fine else None
        return self.fined not in (None, earned)


@dataclass(frozen=True)
class Surroundings:
    """What the callers can do and see."""

    speak: Callable[[Samples], None]
    press: Callable[[str], None]
    game: Callable[[], Game | None]
    now: Callable[[], float]
    clock: Callable[[], float]  # as `now`, but it counts the time that the work takes too


class Callers:
    """Each of the lineup's first words is a nickname. The first player may have a `vice`."""

    def __init__(
        self,
        lineup: Lineup,
        room: Room,
        rng: Generator,
        world: Surroundings,
        vice: Vice | None = None,
    ) -> None:
        self.races: list[PlayedRace] = []
        self.cards: dict[str, int] | None = None  # at the end
        self._names = lineup.nicknames
        self._lineup, self._room, self._rng, self._world = lineup, room, rng, world
        self._vice = vice
        self._uses: Counter[tuple[int, int, bool]] = Counter()
        self._is_due = self._is_run_off = False

    def report(self, record: dict) -> None:
        race = self.races[-1] if self.races else PlayedRace()
        match record:
            case {"type": "dealt"}:
                self._end(race, "ignored")
                self.races.append(PlayedRace())
                self._is_due, self._is_run_off = True, False
            case {"type": "game_over", "cards": cards}:
                self._end(race, "ignored")
                self.cards = cards
            case {"type": "heard", "player": player, "words": words}:
                said = [(call.player, call.phrase) for call in race.calls[:1]]
                if not race.ending:
                    race.wait = self._world.clock() - race.speech_ends
                self._end(race, "right" if [(player, normalise(words))] == said else "wrong")
            case {"type": "wrong_name", "player": player}:
                race.fined = player
            case {"type": "run_off"}:
                self._end(race, "run-off")
                self._is_run_off = True
            case {"type": "listen", "options": [{"player": None}, *_] as options}:
                self._end(race, "asked")
                self._answer([normalise(option["words"]) for option in options], race)
            case {"type": "listen", "options": [take]} if not self.races:
                self._give_a_take(take["player"], normalise(take["words"]))
            case {"type": "listen"} if self._is_due:
                self._is_due = False
                self._call(race)
            case {"type": "listen"} if self._is_run_off and race.calls:
                self._is_run_off, first = False, race.calls[0]
                if not (self._vice and first.player == self._names[0]):
                    self._speak([(REACTION[0], *map(self._seat_of, (first.player, first.phrase)))])

    def _end(self, race: PlayedRace, ending: Ending) -> None:
        race.ending = race.ending or ending

    def _give_a_take(self, player: str, phrase: str) -> None:
        self._speak([(REACTION[0], self._seat_of(player), self._seat_of(phrase))], is_take=True)

    def _call(self, race: PlayedRace) -> None:
        options = self._callers(self._world.game().expects().options)
        onset, gap = self._rng.uniform(*REACTION), self._rng.uniform(*GAP)
        gap = CARELESS_LEAD if self._vice else gap
        calls = [(onset + n * gap, o.act.seat, o.act.move.player) for n, o in enumerate(options)]
        if calls:
            now, names = self._world.now(), self._names
            race.calls = tuple(Call(names[s], normalise(names[n]), now + at) for at, s, n in calls)
            race.is_fresh = all(
                self._uses[seat, named, False] < len(self._clips(seat, named, False))
                for _, seat, named in calls
            )
            race.earns_a_fine = options[0].fined
            race.speech_ends = now + self._speak(calls)

    def _callers(self, options: tuple[Option, ...]) -> list[Option]:
        def any_of(some: list[Option]) -> list[Option]:
            return [some[self._rng.integers(len(some))]] if some else []

        game, wrong = self._world.game(), [option for option in options if option.fined]
        right = [o for o in options if o not in wrong and game.apply(o.act)[0].state != game.state]
        if self._vice:
            guesses = [o for o in options if o.act.seat == 0 and o.act.move.player != 0]
            return any_of(guesses) + any_of([option for option in right if option.act.seat])
        if wrong and self._rng.random() < WRONG_CALLS:
            return any_of(wrong)
        first = any_of(right)
        rivals = [option for option in right if option.act.seat != first[0].act.seat]
        return first + any_of(rivals) * (self._rng.random() < JOINED)

    def _answer(self, answers: list[str], race: PlayedRace) -> None:
        """Truthfully, but nobody can make out a mumble."""
        wanted = ["nobody", "nothing", "no", answers[0]]
        for call in race.calls[:1]:
            if "nobody" in answers:
                wanted.insert(0, normalise(call.player))
            elif not (self._vice == "mumbles" and call.player == self._names[0]):
                wanted.insert(0, call.phrase)
        index = next(answers.index(answer) for answer in wanted if answer in answers)
        self._world.press(str((index + 1) % 10))

    def _speak(self, calls: list[tuple[float, int, int]], is_take: bool = False) -> float:
        """Each call is its delay, its seat and the seat that it names. Gives when the last ends."""
        rng, sounds, ends = self._rng, [], []
        for delay, seat, named in calls:
            clips = self._clips(seat, named, is_take)
            clip = equalise(clips[self._uses[seat, named, is_take] % len(clips)], rng)
            self._uses[seat, named, is_take] += 1
            if is_take and self._uses[seat, named, is_take] > PATIENT_TRIES:
                clip = clip * LOUDER
            if self._vice == "mumbles" and seat == 0 and not is_take:
                clip = signal.sosfilt(_MUFFLE, clip)
            powers = frame_powers(clip)
            ends.append(delay - LEAD_IN + 0.005 * np.flatnonzero(powers > powers.max() / 1000)[-1])
            response = self._room.response(seat, rng.integers(POSES) + POSES * is_take)[:, 0]
            wet = signal.fftconvolve(clip, response) * 10 ** (rng.uniform(-1, 1) * LEVEL_DB / 20)
            sounds.append(np.pad(wet, (to_samples(delay - LEAD_IN), 0)))
        length = max(map(len, sounds))
        self._world.speak(np.float32(sum(np.pad(own, (0, length - len(own))) for own in sounds)))
        return max(ends)

    def _clips(self, seat: int, named: int, is_take: bool) -> list[Samples]:
        pair = self._lineup.players[seat], self._lineup.words[named]
        return self._lineup.takes[pair][-1:] if is_take else self._lineup.calls[pair]

    def _seat_of(self, name: str) -> int:
        return [*map(normalise, self._names)].index(normalise(name))
