"""A whole evening with no sound: the lobby and the roll call are scripted too."""

from collections import defaultdict, deque
from contextlib import suppress

from tests.support.scripted import ScriptedStage
from voicegm.host.evening import Evening
from voicegm.host.setup.presets import Presets
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.table.listening import TAUGHT, Heard, Invention
from voicegm.table.party import Player


def presets(game=None, players=()):
    seats = tuple(Player(player) if isinstance(player, str) else player for player in players)
    return Presets(1, game, seats, ("start=tone",))


class ScriptedEvening(ScriptedStage):
    """Every take is good, but for the `bad_takes` that come first: each a fault or a `Speech`."""

    def __init__(self, *script, takes=(), bad_takes=(), alike=(), disagreements=0, changed=()):
        super().__init__(*script)
        self.takes = defaultdict(list, {player: list(own) for player, own in dict(takes).items()})
        self.asked = []  # (player, phrase) of each take that was asked for
        self.stored = set(self.takes)
        self.adopted = {}
        self._returning = set(self.takes)
        self._bad_takes = deque(bad_takes)
        self._alike = list(alike)
        self._disagreements = disagreements
        self._changed = changed  # players who no longer sound like their takes

    def evening(self, presets, saved=None, language="en"):
        pack = load_language(language)
        evening = Evening(self, pack, self, self)
        with suppress(Stop):
            if presets.is_settled:
                evening.play_just(presets.match(pack))
            else:
                evening.host(presets, saved)
        assert not self._script, "the evening ended before the script did"
        return self

    def hear_nickname(self, cue, taken, reserved, patience, commands):
        self.caption(cue)
        answer = self.next()
        if not isinstance(answer, Heard):
            return answer
        speech = answer.speech
        return speech and (speech if speech.words in commands else Invention(speech.words))

    def adopt_nickname(self, nickname, spelled):
        self.adopted[nickname] = spelled

    def record_take(self, cue, player, phrase, patience, commands):
        self.caption(cue)
        self.asked.append((player, phrase))
        if self._bad_takes:
            return self._bad_takes.popleft()
        self.takes[player].append(phrase)
        return None

    def time_reaction(self, cue, pause, patience, commands):
        self.caption(cue)
        return 0.4

    def phrases_of(self, player):
        return list(self.takes[player])

    def takes_agree(self, player, phrase):
        self._disagreements -= 1
        return self._disagreements < 0

    def drop_takes(self, player, phrase=None):
        self.takes[player] = [own for own in self.takes[player] if phrase not in (None, own)]

    def alike_voices(self, players):
        """Each of `alike` is the answer to one such question."""
        return self._alike.pop(0) if self._alike else []

    def recall(self, player):
        return player in self._returning

    def sounds_the_same(self, player, phrase):
        self.takes[player].pop()
        return player not in self._changed

    def store(self, player):
        self.stored.add(player)

    def stored_players(self):
        return list(dict.fromkeys((*sorted(self.stored - {TAUGHT}), *super().stored_players())))

    def rename_player(self, player, nickname):
        self.takes[nickname] = self.takes.pop(player, [])
        self.stored = {nickname if name == player else name for name in self.stored}
        return super().rename_player(player, nickname)

    def forget_player(self, player, is_in_use):
        self.stored.discard(player)
        if not is_in_use:
            self.drop_takes(player)
        return super().forget_player(player, is_in_use)
