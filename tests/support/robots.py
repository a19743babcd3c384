"""Test players. They follow the `--json` records, and answer with sound."""

from collections import deque
from random import Random

from tests.support.mouths import mix
from voicegm.language.pack import load_language
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary

REACTION = 0.25  # seconds
NUMBERS = load_language("en").entry("language", "numbers")


class Robots:
    """`nicknames` are the words that the mouths say, which the game master may spell otherwise.

    `peek` gives the game as it stands, which spares the robots from following the cards.
    `script` holds what to do at the next `listen`s of the game: None for silence, or a list of
    (seconds, seat, words or sound). When it runs out they play well, and often together.
    """

    def __init__(self, mouths, nicknames, speak, peek, script=(), named=True):
        self.mouths = mouths
        self.nicknames = list(nicknames)
        self.players = list(nicknames) if named else []
        self.script = deque(script)
        self.answers = deque()  # to the next questions, in place of the obvious ones
        self.records = []
        self.meant = []  # the (player, words) that should have been heard
        self.overlaps = 0
        self._speak = speak
        self._peek = peek
        self._rng = Random(1)
        self._last_said = ""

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
            return self.script.popleft() if self.script else self.play(game)
        newcomer = min(len(self.players), len(self.mouths) - 1)
        if self.answers:
            answer = self.answers.popleft()
            return answer is not None and [(REACTION, newcomer, answer)]
        if not options:
            return [(REACTION, newcomer, self.nicknames[newcomer])]
        if options[0]["player"]:
            return [(REACTION, self.players.index(options[0]["player"]), options[0]["words"])]
        return [(REACTION, 0, self._obvious([option["words"] for option in options], newcomer))]

    def _obvious(self, answers, newcomer):
        nickname = self.nicknames[newcomer]
        if "two" in answers:
            return NUMBERS[len(self.mouths) - 1]
        if "z" in answers:
            return f"{nickname[0]} for {load_language('en').shared['letters'][nickname[0]]}"
        if "Is that right" in self._last_said:
            return "yes" if normalise(self._last_said).startswith(f"{nickname} ") else "no"
        return answers[0]

    def play(self, game):
        words = Vocabulary(load_language("en"), self.players, game.rules.name).words
        good = [
            option.act
            for option in game.expects().options
            if not option.fined and game.apply(option.act)[0].state != game.state
        ]
        if not good:
            return None
        first = self._rng.choice(good)
        self.meant.append((self.players[first.seat], words(first.move)))
        calls = [(REACTION, first.seat, words(first.move))]
        rivals = [act for act in good if act.seat != first.seat]
        if game.expects().is_race and rivals and self._rng.random() < 0.4:
            self.overlaps += 1
            rival = self._rng.choice(rivals)
            calls.append((REACTION + self._rng.uniform(0.2, 0.3), rival.seat, words(rival.move)))
        return calls
