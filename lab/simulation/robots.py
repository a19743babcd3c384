"""Test players. They follow the `--json` records, and answer with sound."""

from collections import deque
from itertools import cycle
from random import Random

from lab.simulation.everyday import turn_in_everyday_words
from lab.simulation.mouths import mix
from voicegm.language.pack import load_language
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.common import Pass
from voicegm.rules.games.last.calls import CallLast
from voicegm.sound import to_seconds

REACTION = 0.25  # seconds
DECLINED = (
    "another ear",
    "Want head starts",
    "Stop playing",
    "word of your own",
    "Leave this game",
)
DECLINED += ("mixing up",)
NUMBERS = load_language("en").entry("language", "numbers")


class Robots:
    """`nicknames` are the words that the mouths say, which the game master may spell otherwise.

    `peek` gives the game as it stands, which spares the robots from following the cards.
    `script` holds what to do at the next `listen`s of the game: None for silence, or a list of
    (seconds, seat, words or sound). When it runs out they play well, and often together.
    """

    overlapping = 0.4  # of the races that two could win

    def __init__(self, mouths, nicknames, speak, peek, script=(), named=True):
        self.mouths = mouths
        self.nicknames = list(nicknames)
        self.players = list(nicknames) if named else []
        self.script = deque(script)
        self.answers = deque()  # to the next questions, in place of the obvious ones
        self.records = []
        self.meant = []  # the (player, words) that should have been heard
        self.overlaps = 0
        self.asked_who = 0
        self._speak = speak
        self._peek = peek
        self._rng = Random(1)
        self._last_said = self._last_answer = ""
        self._asked_at = self._calls = None

    def report(self, record):
        self.records.append(record)
        if record["type"] == "say":
            self._last_said = record["text"]
        elif record["type"] == "joined":
            self.players.append(record["player"])
        elif record["type"] == "listen" and (calls := self._answer(record["options"])):
            sounds = [(delay, self._sound(seat, words)) for delay, seat, words in calls]
            self._speak(mix(*sounds))

    def of_type(self, *types):
        return [record for record in self.records if record["type"] in types]

    @property
    def said(self):
        return " ".join(record["text"] for record in self.of_type("say"))

    def _sound(self, seat, words):
        if not isinstance(words, str):
            return words
        spoken = dict(zip(map(normalise, self.players), self.nicknames, strict=False))
        return self.mouths[seat](spoken.get(normalise(words), words))

    def _answer(self, options):
        game = self._peek()
        if options and options[0]["player"] and game:
            if not self.script:
                return self._once_more(game)
            self._asked_at, self._calls = None, self.script.popleft()
            return self._calls
        newcomer = min(len(self.players), len(self.mouths) - 1)
        if self.answers:
            answer = self.answers.popleft()
            return answer is not None and [(REACTION, newcomer, answer)]
        if not options:
            return [(REACTION, newcomer, self.nicknames[newcomer])]
        if options[0]["player"]:
            return [
                (
                    REACTION,
                    [*map(normalise, self.players)].index(normalise(options[0]["player"])),
                    options[0]["words"],
                )
            ]
        self._last_answer = self._obvious([option["words"] for option in options], newcomer)
        return [(REACTION, 0, self._last_answer)]

    def _obvious(self, answers, newcomer):
        nickname = self.nicknames[newcomer]
        if self._last_said.startswith("Who was that"):
            self.asked_who += 1
            return self.players[self._calls[0][1]] if self._calls else "nobody"
        if self._last_said.startswith("Everyone else, what did you hear"):
            words = self._calls[0][2] if self._calls else None
            return words if isinstance(words, str) else "nothing"
        if self._last_said.startswith("Did you say") and not self._peek():
            return (
                "yes" if normalise(self._last_said).endswith(f"say {self._last_answer}") else "no"
            )
        if "two" in answers:
            return NUMBERS[len(self.mouths) - 1]
        if "z" in answers:
            return f"{nickname[0]} for {load_language('en').shared['letters'][nickname[0]]}"
        if any(words in self._last_said for words in DECLINED):
            return "no"
        if "Again, another game" in self._last_said or (
            "domino" in answers and self.of_type("game_over")
        ):
            return "that's all"
        if "domino" in answers:
            return "domino"
        if "Is that right" in self._last_said:
            return "yes" if normalise(self._last_said).startswith(f"{nickname} ") else "no"
        return answers[0]

    def _once_more(self, game):
        """What was not understood is said again, and only by whoever meant it."""
        if game.actions != self._asked_at:
            self._asked_at, self._calls = game.actions, self.play(game)
            return self._calls
        if self._last_said.startswith("Did you say") and self._calls:
            _, seat, words = self._calls[0]
            is_right = normalise(words).startswith(
                normalise(self._last_said)[len("did you say ") :]
            )
            return [(REACTION, seat, "yes" if is_right else "no")]
        if self._calls and game.expects().offers and self._rng.random() < 0.3:
            return [(REACTION, self._calls[0][1], "yes")]
        return self._calls and self._calls[:1]

    def play(self, game):
        good = self.good_acts(game)
        if not good:
            return None
        first = self._rng.choice(good)
        calls = [self.say(game, first)]
        rivals = [act for act in good if act.seat != first.seat]
        if game.expects().is_race and rivals and self._rng.random() < self.overlapping:
            self.overlaps += 1
            rival = self._rng.choice(rivals)
            calls.append(
                (REACTION + self._rng.uniform(0.2, 0.3), rival.seat, self.words(game, rival))
            )
        return calls

    def good_acts(self, game):
        return [
            option.act
            for option in game.expects().options
            if not option.fined and game.apply(option.act)[0].state != game.state
        ]

    def say(self, game, act):
        self.meant.append((self.players[act.seat], self.words(game, act)))
        return (REACTION, act.seat, self.words(game, act))

    def words(self, game, act):
        return Vocabulary(load_language("en"), self.players, game.rules.name).words(act.move)


class LastRobots(Robots):
    """They call "Last!" too late, then over the prompt, then in the same breath as the play."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._manners = cycle(("late", "apart", "breath"))
        self._manner = None

    def play(self, game):
        acts = self.good_acts(game)
        owed = next((act for act in acts if act.move == CallLast()), None)
        if owed and self._manner != "late":
            return [self.say(game, owed)]
        play = self._rng.choice([a for a in acts if a != owed and a.move != Pass()])
        delay, seat, words = self.say(game, play)
        calls = [(delay, seat, words)]
        if owed and owed.seat != seat:
            over = to_seconds(len(self._sound(seat, words)))
            calls.append((delay + over + 0.1, owed.seat, "last"))
        if game.apply(play)[0].state.round.owes_last == seat:
            self._manner = next(self._manners)
            if self._manner == "breath" and not owed:
                self.meant.append((self.players[seat], "last"))
                return [(delay, seat, f"{words}, last")]
        return calls


class EverydayRobots(Robots):
    """They play Last! and Domino as people talk, with "last" in the same breath as the card."""

    def play(self, game):
        act, words = turn_in_everyday_words(game, self._rng)
        self.meant.append((self.players[act.seat], self.words(game, act)))
        return [(REACTION, act.seat, words)]

    def _once_more(self, game):
        """They answer "Did you say...?" truly, and otherwise say their move again."""
        if game.actions != self._asked_at or not self._calls:
            return super()._once_more(game)
        if self._last_said.startswith("Did you say"):
            is_right = normalise(self._last_said) == f"did you say {self.meant[-1][1]}"
            return [(REACTION, self._calls[0][1], "yeah" if is_right else "no")]
        return self._calls
