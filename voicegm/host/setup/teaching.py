"""With no recogniser, the table teaches each word once: a few at first, and more when wanted."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from voicegm.host.dialogue.questions import ask
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.timing import REMINDERS, TIME_COMMANDS
from voicegm.host.dialogue.wishes import NEW_WORD, for_keys
from voicegm.host.setup.interruptions import interruptions, take_interruption
from voicegm.host.stage import TakeRecorder
from voicegm.language.line import Line
from voicegm.language.text import normalise
from voicegm.rules.cards import Colour, Face
from voicegm.rules.catalogue import is_race_game
from voicegm.table.listening import TAUGHT, Speech
from voicegm.table.progress import Progress

Prompts = dict[str, Line]  # each phrase, and how it is said

_TIME_FOR_A_WORD = 4.0  # seconds
_MOST_TRIES = 3  # at one word, which can be taught again later
_ABOUT_SPEECH = (
    *("repeat", "skip", "slower", "faster", "louder", "quieter"),
    *("more_detail", "less_detail", "commentary", "no_commentary"),
)


def learn_first_words(talk: Talk, recorder: TakeRecorder, progress: Progress | None = None) -> None:
    """Those without which the table cannot go on. With dealt cards, "yes" plays any card."""
    pack = talk.pack
    words = [*pack.entry("taught", "always"), pack.entry("keywords", NEW_WORD)["words"]]
    for rules in progress.match.rules_ahead() if progress and progress.party.speakers else ():
        game, is_real = rules.name, rules.setup.real_cards
        if rules.has_turns and is_real:
            words += pack.entry("taught", "in_turns", game) + pack.entry(
                "taught", "real_cards", game
            )
        names_players = rules.has_turns and (is_real or is_race_game(game))
        if progress and names_players and pack.entry("taught", "nicknames", game):
            words += progress.party.players
    if all(talk.stage.understands(normalise(word)) for word in words):
        return
    recorder.recall(TAUGHT)
    if prompts := _untaught(talk, words):
        is_first = not recorder.phrases_of(TAUGHT)
        talk.say("teach_me_first" if is_first else "teach_me_more")
        _learn(talk, recorder, prompts, is_patient=True)
        if is_first:
            talk.say("teach_me_later", words=talk.narrator.keyword(NEW_WORD))


def learn_a_word(talk: Talk, in_the_game: Iterable[str] = ()) -> None:
    """The table finds it by yes and no. `in_the_game` is what can be asked of the game."""
    recorder, keyword = talk.stage.take_recorder, talk.vocabulary.keyword
    assert recorder
    speech = [keyword(key)[0] for key in _ABOUT_SPEECH]
    time = [keyword(key)[0] for key in (*TIME_COMMANDS, "next", "continue")]
    evening = [*(phrases[0] for phrases in talk.commands().values()), *for_keys(talk.wishes())]
    groups = {"speech": speech, "time": time}
    groups["evening"] = [phrase for phrase in evening if phrase not in (*speech, *time)]
    elsewhere = {phrase for group in groups.values() for phrase in group}
    groups = {"game": [phrase for phrase in in_the_game if phrase not in elsewhere], **groups}
    for question, choices in (*_card_words(talk), *_one_by_one(talk, groups)):
        if is_wanted := _is_wanted(talk, question):
            for line, prompts in choices:
                if is_it := line is None or _is_wanted(talk, line):
                    if _learn(talk, recorder, prompts, is_patient=False):
                        talk.say("word_learned")
                    return
                if is_it is None:
                    return
        elif is_wanted is None:
            return
    talk.say("no_more_words")


_Group = tuple[Line, list[tuple[Line | None, Prompts]]]  # a question, and its choices in turn


def _card_words(talk: Talk) -> Iterator[_Group]:
    """Half of the colours would be of no use, so a set is taught whole."""
    in_turns = talk.pack.entry("taught", "in_turns", talk.game) if talk.game else ()
    untaught = _untaught(talk, in_turns)
    for kind, terms in (("colours", Colour), ("faces", Face)):
        names = (normalise(talk.narrator.name(term).text) for term in terms)
        if prompts := {name: untaught.pop(name) for name in names if name in untaught}:
            yield talk.line("teach_which", kind=kind), [(None, prompts)]
    yield from _one_by_one(talk, {"turn": untaught})


def _one_by_one(talk: Talk, groups: Mapping[str, Iterable[str]]) -> Iterator[_Group]:
    for kind, phrases in groups.items():
        if prompts := _untaught(talk, phrases).items():
            yield (
                talk.line("teach_which", kind=kind),
                [(talk.line("this_one", words=said), {phrase: said}) for phrase, said in prompts],
            )


def _untaught(talk: Talk, words: Iterable[str]) -> Prompts:
    prompts = {normalise(text): talk.narrator.name(text) for text in words}
    return {phrase: said for phrase, said in prompts.items() if not talk.stage.understands(phrase)}


def _is_wanted(talk: Talk, question: Line) -> bool | None:
    answers = {True: talk.vocabulary.keyword("yes"), False: talk.vocabulary.keyword("no")}
    return ask(talk, question, answers, tries=2)


def _learn(talk: Talk, recorder: TakeRecorder, prompts: Prompts, is_patient: bool) -> bool:
    """Whether all were learned. The words so far are kept, even if this is broken off."""
    try:
        learned = [_take(talk, recorder, *prompt, is_patient) for prompt in prompts.items()]
        return all(learned)
    finally:
        recorder.store(TAUGHT)


def _take(talk: Talk, recorder: TakeRecorder, phrase: str, said: Line, is_patient: bool) -> bool:
    cue, again, tries = talk.line("take", words=said), talk.line("take_again", words=said), 0
    for waits in count():
        is_waiting = is_patient and waits > REMINDERS
        patience = None if is_waiting else talk.pace().allow(_TIME_FOR_A_WORD)
        fault = recorder.record_take(cue, TAUGHT, phrase, patience, interruptions(talk))
        if fault is None:
            return True
        if isinstance(fault, Speech):
            take_interruption(talk, fault)
            cue = again
            continue
        tries += not (is_patient and fault == "silent")
        why = (
            talk.line("sounds_like_another")
            if fault == "taken"
            else talk.line("bad_take", fault=fault)
        )
        if tries == _MOST_TRIES:
            talk.say_line(why.then(talk.line("word_left_out")))
            break
        cue = why.then(again)
    return False
