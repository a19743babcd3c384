"""The second half of the roll call: each player, from their seat, says what they will shout."""

from collections.abc import Mapping, Sequence
from itertools import count

from voicegm.host.stage import TakeRecorder
from voicegm.host.talk import REMINDERS, Talk
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator, Nickname
from voicegm.language.pack import Pack
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.match import Match

_MOST_PLAYERS_FOR_TWO_TAKES = 4


def shouts_of(match: Match, pack: Pack, players: Sequence[str]) -> dict[str, Line]:
    """The phrases that the match needs takes of, each with how it is prompted."""
    shouts: dict[str, Line] = {}
    for rules in match.rules_ahead():
        vocabulary = Vocabulary(pack, players, rules.name)
        narrator = Narrator(pack, players, rules.name)
        shouts |= {vocabulary.shout(move): narrator.name(move) for move in rules.shouts()}
    return shouts


def record_takes(
    talk: Talk, recorder: TakeRecorder, players: Sequence[str], shouts: Mapping[str, Line]
) -> None:
    takes = 2 if len(players) <= _MOST_PLAYERS_FOR_TWO_TAKES else 1
    lacking = {
        player: phrases
        for player in players
        if (phrases := [phrase for phrase in shouts if not recorder.has_takes(player, phrase)])
    }
    if lacking:
        talk.say("takes_intro", takes=takes)
    for player, phrases in lacking.items():
        talk.say("your_takes", player=Nickname(player))
        for phrase in phrases:
            _record_phrase(talk, recorder, player, phrase, shouts[phrase], takes)
            if not recorder.takes_agree(player, phrase):
                # Nobody can tell which of the two was the cough, so both are done again, once.
                recorder.drop_takes(player, phrase)
                talk.say("takes_differ")
                _record_phrase(talk, recorder, player, phrase, shouts[phrase], takes)


def _record_phrase(
    talk: Talk, recorder: TakeRecorder, player: str, phrase: str, words: Line, takes: int
) -> None:
    for take in range(takes):
        cue = None if take else talk.line("take", words=words)
        for failures in count():
            fault = recorder.record_take(cue, player, phrase, patient=failures > REMINDERS)
            if fault is None:
                break
            again = talk.line("take_again", player=Nickname(player), words=words)
            cue = talk.line("bad_take", fault=fault).then(again)
