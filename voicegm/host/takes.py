"""The second half of the roll call: each player, from their seat, says what they will shout."""

from collections.abc import Mapping, Sequence
from itertools import count

from voicegm.host.stage import TakeRecorder
from voicegm.host.talk import REMINDERS, Talk
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator, Nickname
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.match import Match
from voicegm.table.listening import TAUGHT
from voicegm.table.party import Party, Player

_MOST_PLAYERS_FOR_TWO_TAKES = 4
_TIME_FOR_A_TAKE = 4.0  # seconds
_CHECKS = 2  # that a returning player may fail, before all their takes are made anew


def shouts_of(match: Match, pack: Pack, players: Sequence[str]) -> dict[str, Line]:
    """The phrases that the match needs takes of, each with how it is prompted."""
    shouts: dict[str, Line] = {}
    for rules in match.rules_ahead():
        vocabulary = Vocabulary(pack, players, rules.name)
        narrator = Narrator(pack, players, rules.name)
        shouts |= {vocabulary.shout(move): narrator.name(move) for move in rules.shouts()}
    return shouts


class RollCall:
    def __init__(self, talk: Talk, recorder: TakeRecorder) -> None:
        self._talk = talk
        self._recorder = recorder
        self._greeted: set[str] = set()

    def recall(self, seats: Sequence[Player]) -> None:
        """Before they are named: a nickname may need its recording."""
        for player in seats:
            if player.speaks:
                self._recorder.recall(player.nickname)

    def hear_everyone(self, table: Party, shouts: Mapping[str, Line], check: bool = True) -> None:
        """Asks only for what it lacks. Without `check`, remembered voices are taken on trust."""
        talk, recorder = self._talk, self._recorder
        self.recall(table.seats)
        for player in table.speakers if shouts else ():
            if player not in self._greeted and recorder.recall(player) and check:
                self._check(player, shouts)
            self._greeted.add(player)
        takes = 2 if len(table.speakers) <= _MOST_PLAYERS_FOR_TWO_TAKES else 1
        lacking = {
            player: phrases
            for player in table.speakers
            if (phrases := {p: w for p, w in shouts.items() if not recorder.has_takes(player, p)})
        }
        if lacking:
            talk.say("takes_intro", takes=takes)
        for player, phrases in lacking.items():
            talk.say("your_takes", player=Nickname(player))
            self._record(player, phrases, takes)
        for one, other in recorder.alike_voices(table.speakers) if lacking else ():
            if one in lacking or other in lacking:
                self._tell_apart(one, other, shouts, takes)

    def learn_words(self, words: Sequence[str]) -> None:
        """With no recogniser, one player teaches the words that it needs, once."""
        talk = self._talk
        if all(talk.stage.understands(normalise(text)) for text in words):
            return
        self._recorder.recall(TAUGHT)
        prompts = {normalise(text): talk.narrator.name(text) for text in words}
        if lacking := {p: w for p, w in prompts.items() if not self._recorder.has_takes(TAUGHT, p)}:
            talk.say("teach_me", words=len(lacking))
            self._record(TAUGHT, lacking, takes=2)

    def _check(self, player: str, shouts: Mapping[str, Line]) -> None:
        talk, recorder = self._talk, self._recorder
        phrase = next((phrase for phrase in shouts if recorder.has_takes(player, phrase)), None)
        if phrase is None:
            return
        cue = talk.line("welcome_back", player=Nickname(player), words=shouts[phrase])
        for _ in range(_CHECKS):
            self._take(cue, player, phrase, shouts[phrase])
            if recorder.sounds_the_same(player, phrase):
                return
            cue = talk.line("check_again", words=shouts[phrase])
        talk.say("sounds_different")
        recorder.drop_takes(player)

    def _tell_apart(self, one: str, other: str, shouts: Mapping[str, Line], takes: int) -> None:
        talk = self._talk
        talk.say("alike_voices", one=Nickname(one), other=Nickname(other))
        can_answer = talk.stage.understands(talk.vocabulary.keyword("yes")[0])
        if can_answer and talk.confirm(talk.line("record_again", player=Nickname(other)), tries=1):
            for phrase in shouts:
                self._recorder.drop_takes(other, phrase)
            own = {phrase: talk.line("your_call_for", words=w) for phrase, w in shouts.items()}
            self._record(other, own, takes)

    def _record(self, player: str, phrases: Mapping[str, Line], takes: int) -> None:
        for phrase, words in phrases.items():
            for is_second_go in (False, True):
                for take in range(takes):
                    self._take(
                        None if take else self._talk.line("take", words=words),
                        player,
                        phrase,
                        words,
                    )
                if is_second_go or self._recorder.takes_agree(player, phrase):
                    break
                # Nobody can tell which of the two was the cough, so both are done again, once.
                self._recorder.drop_takes(player, phrase)
                self._talk.say("takes_differ")
        self._recorder.store(player)

    def _take(self, cue: Line | None, player: str, phrase: str, words: Line) -> None:
        talk = self._talk
        for failures in count():
            patience = None if failures > REMINDERS else talk.pace.allow(_TIME_FOR_A_TAKE)
            fault = self._recorder.record_take(cue, player, phrase, patience)
            if fault is None:
                return
            if fault in talk.commands:
                talk.obey(fault)
            again = talk.line("take_again", words=words)
            cue = (
                again if fault in talk.commands else talk.line("bad_take", fault=fault).then(again)
            )
