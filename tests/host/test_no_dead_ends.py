"""Every command, wish and nonsense, in every state of every conversation."""

import logging
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tests.support.games import call_out, last, thats_mine
from tests.support.scripted import PLAYERS, SILENCE, buzz, call, too_close, whose, words
from tests.support.scripted_evening import ScriptedEvening, presets
from voicegm.host.dialogue import machine
from voicegm.host.evening import Evening
from voicegm.host.play import dispute, race_states, turn_states
from voicegm.host.setup import lobby_states, roll_call_states
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.catalogue import GAMES
from voicegm.rules.match import Match
from voicegm.table.party import Pace, Party, Player
from voicegm.table.progress import Progress
from voicegm.table.settings import Settings

ENGLISH = load_language("en")
TWO, YES, NO = PLAYERS[:2], words("yes"), words("no")
KNOWN = dict.fromkeys(PLAYERS, (*PLAYERS, "mine", "i know", "last"))
MOST_INPUTS = 70  # in which an obliging table must get a game moving again

WISHES = ("another game", "start again", "new player", "panda is leaving", "house rules")
WISHES += ("never mind", "computer player", "play domino", "head starts", "speak hebrew")
WISHES += ("rename panda",)
COMMANDS = tuple(
    Vocabulary(ENGLISH).keyword(key, player=("panda",))[0]
    for key, entry in ENGLISH.shared["keywords"].items()
    if "{" not in entry["words"].replace("{player}", "")
)
ORDERS = (*dict.fromkeys((*WISHES, *COMMANDS)), "score", "silence", "nonsense")
REMARKS = ("yes", "no")  # table talk, where nothing was asked


class Prober(ScriptedEvening):
    """Follows its script to one state, says one thing there, and from then on is obliging."""

    def __init__(self, *script, understood=None, **options):
        super().__init__(*script, **options)
        self.settings = Settings(games_taught=GAMES)
        self._understood = understood
        self.probed_at = self.answered_at = None
        self._inputs = 0

    def probe(self, start, state, order, log):
        self._state, self._order, self._log = state, order, log
        self._rng = Random(f"{state}/{order}")
        with suppress(Stop):
            start(Evening(self, ENGLISH, self, self, ("he",)), self)
        assert self.probed_at is not None, f"{state} was not reached"
        return " ".join(r.get("text", "") for r in self.records[self.probed_at : self.answered_at])

    def understands(self, phrase):
        return not self._understood or phrase in self._understood

    def keep(self, progress):
        game, before = progress.match.game, getattr(self, "progress", None)
        super().keep(progress)
        if self.answered_at and game and before and game.actions and game != before.match.game:
            raise Stop

    def listen(self, cue, listening):
        self.caption(cue)
        return self._input() or self._obliging(listening)

    def hear_nickname(self, cue, taken, reserved, patience, commands):
        self.caption(cue)
        return self._any_word(commands, fault=None)

    def record_take(self, cue, player, phrase, patience, commands):
        self.caption(cue)
        if self._script or not (answer := self._any_word(commands, fault="long")):
            return super().record_take(None, player, phrase, patience, commands)
        return answer

    def time_reaction(self, cue, pause, patience, commands):
        self.caption(cue)
        return self._any_word(commands, fault=None) or 0.4

    def _any_word(self, commands, fault):
        heard = self._input()
        return heard and (
            heard.speech if heard.speech and heard.speech.words in commands else fault
        )

    def _input(self):
        """None when the table is just to oblige."""
        if self._script:
            return self._script.popleft()
        if self.probed_at is None:
            if self._log.records[-1].args[1] != self._state:
                return None
            self.probed_at = len(self.records)
            return SILENCE if self._order == "silence" else words(self._order)
        self.answered_at = self.answered_at or len(self.records)
        self._inputs += 1
        assert self._inputs < MOST_INPUTS, f"a dead end: {self.said[-400:]}"
        return None

    def _obliging(self, listening):
        if listening.is_race and not listening.closer:  # the cards are real
            return words("roll")
        if listening.is_race or not listening.offered:
            return SILENCE
        offered = [said for _, said in listening.offered]
        if "that's mine" in offered:
            return words("that's all" if "And then" in self.said[-30:] else "that's mine")
        if offered == ["yes", "no"]:
            return self._rng.choice([YES, YES, NO])
        return words(offered[0])


def in_game(table, **players):
    def start(evening, stage):
        setup = table.game.rules.setup
        seats = tuple(Player(name, **players.get(name, {})) for name in PLAYERS[: setup.players])
        match = replace(Match((table.game.rules.name,), setup), game=table.game)
        evening.play_just(Progress(Party(seats, "en", Pace("tone")), match), is_resumed=True)

    return start


def in_lobby(players=TWO, saved=None, **settings):
    def start(evening, stage):
        stage.settings = replace(stage.settings, **settings)
        evening.host(presets(None, players), saved)

    return start


def in_game_of_an_evening(table):
    match = replace(Match((table.game.rules.name,), table.game.rules.setup), game=table.game)
    return in_lobby((), Progress(Party(tuple(map(Player, TWO)), "en", Pace("tone")), match))


def in_roll_call(evening, stage):
    evening.play_just(presets("thats-mine", TWO).match(ENGLISH))


MINE = thats_mine("red joker", "sad joker", "blue joker", centre="red sad")
RACE, WIN = in_game(MINE), call("tiger", "mine")
HANDS = last(
    "red happy", "green happy, red angry, red winking", "green sad, red sad", "red in love"
)
TURN = in_game(HANDS)
ALIKE = {"takes": {}, "alike": [[TWO]] * 2}

# For each state: how the evening starts, what is heard on the way there, and the stage's options.
WAYS = {
    "ReadingCard": (RACE, []),
    "ReadingCard/Disputable": (RACE, [WIN]),
    "StillOpen": (in_game(MINE, panda={"head_start": 0.5}), [WIN]),
    "RunningOff": (RACE, [too_close(tiger="mine", panda="mine")]),
    "RunningOff/OpenDispute": (RACE, [WIN, words("panda that was me")]),
    "AskingWho": (RACE, [whose("mine", *TWO)]),
    "AskingTheTable": (RACE, [call("tiger", None)]),
    "AskingTheBuzzer": (
        in_game(call_out("red sad", "red happy", ""), tiger={"key": "a"}),
        [buzz("tiger")],
    ),
    "AwaitingPlay": (TURN, []),
    "OfferingCard": (TURN, [SILENCE]),
    "Confirming": (TURN, [words("red angry", sure=False)]),
    "AskingWhich": (TURN, [words("red")]),
    "ComputerThinking": (in_game(HANDS, tiger={"level": "easy"}), []),
    "OfferingSave": (in_lobby((), presets("thats-mine", TWO).match(ENGLISH)), []),
    "OfferingToCarryOn": (lambda e, s: _with_a_save(e, s), [words("that's mine")]),
    "OfferingSamePlayers": (lambda e, s: _same_players(e, s), []),
    "OfferingSameAgain": (lambda e, s: _same_players(e, s, "thats-mine"), []),
    "OfferingCatchUp": (
        in_game_of_an_evening(thats_mine("red joker", "sad joker", centre="red sad", deck="")),
        [YES, WIN],
    ),
    "Renaming": (in_lobby(), [words("rename tiger")]),
    "CountingPlayers": (in_lobby(()), []),
    "AskingNickname": (in_lobby(), [words("new player")]),
    "AskingLevel": (in_lobby(), [words("computer player")]),
    "ChoosingGame": (in_lobby(), []),
    "OfferingAllGames": (in_lobby(), [words("tournament")]),
    "PickingGames": (in_lobby(), [words("tournament"), NO]),
    "ChangingRule": (in_lobby(), [words("house rules")]),
    "TimingPlayers": (in_lobby(), [words("head starts")]),
    "Forgetting": (in_lobby(), [words("forget tiger")]),
    "Greeting": (in_roll_call, []),
    "WarmingUp": (in_roll_call, [], {"takes": {}}),
    "AskingForMore": (in_roll_call, [], ALIKE),
    "OfferingOwnCall": (in_roll_call, [], ALIKE),
    "TryingOwnCall": (in_roll_call, [YES], ALIKE),
}


def _same_players(evening, stage, last_game=None):
    stage.settings = replace(stage.settings, players=tuple(map(Player, TWO)), last_game=last_game)
    evening.host(presets())


def _with_a_save(evening, stage):
    stage.saved_games = lambda game: iter([presets("thats-mine", TWO).match(ENGLISH)])
    evening.host(presets(None, TWO))


def states_in(module):
    kinds = [k for k in vars(module).values() if getattr(k, "__module__", "") == module.__name__]
    data = ("Heat", "Stranger", "Course", "Agenda", "Roster", "Wanted")
    data += ("Obeying",)  # it listens only through a question, as any command may
    waiting = (k for k in kinds if not (k.__subclasses__() or issubclass(k, machine.Final)))
    return {kind.__name__ for kind in waiting} - {*data}


def throw(way, orders, caplog):
    caplog.set_level(logging.DEBUG, machine.log.name)
    start, script, *options = WAYS[way]
    for order in orders:
        stage = Prober(*script, **{"takes": KNOWN, **dict(*options)})
        answer = stage.probe(start, way.partition("/")[0], order, caplog)
        is_answered = answer.strip() or stage.answered_at is None
        assert is_answered or order in REMARKS, f"no answer to {order}"
        is_seated = way not in ("OfferingSave", "CountingPlayers") or "panda" not in order
        if order in WISHES and is_seated:
            assert not any(
                x in answer for x in ("catch that", "You can say", "Name a game", "Just one")
            ), order


def test_there_is_a_way_to_every_state():
    states = set().union(
        *map(states_in, (race_states, turn_states, lobby_states, roll_call_states))
    )
    disputes = {kind.__name__ for kind in dispute.DisputeState.__args__} - {"NoVerdict"}
    assert {name for way in WAYS for name in way.split("/")} == states | disputes


@pytest.mark.parametrize("way", WAYS)
def test_a_few_orders_are_answered_and_play_goes_on(way, caplog):
    rng = Random(way)
    throw(way, ["never mind", rng.choice(WISHES), *rng.sample(ORDERS, 2)], caplog)


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_every_order_is_answered_and_play_goes_on(way, caplog):
    throw(way, ORDERS, caplog)
