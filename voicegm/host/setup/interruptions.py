"""Commands and wishes at the moments when any word is an answer: a nickname, a take, a "go"."""

from voicegm.host.dialogue.questions import Cancelled, agrees
from voicegm.host.dialogue.standing import QUIT
from voicegm.host.dialogue.talk import CANCEL, Command, Talk
from voicegm.host.dialogue.wishes import of_several_words
from voicegm.language.vocabulary import Phrases
from voicegm.table.listening import Speech
from voicegm.table.progress import Wish


def interruptions(talk: Talk) -> Phrases:
    """Phrases of several words, since one word alone is too easily heard in a nickname."""
    commands = (phrase for all_ in talk.commands().values() for phrase in all_ if " " in phrase)
    wishes = of_several_words(talk.wishes()) if talk.is_spoken else talk.wishes()
    return (*commands, *(phrase for phrases in wishes.values() for phrase in phrases))


def take_interruption(talk: Talk, speech: Speech) -> None:
    """One that is in doubt is confirmed first. "Quit" asks its own question anyway."""
    orders: list[tuple[Command | Wish, Phrases]] = [*talk.commands().items()]
    orders += talk.wishes().items()
    order = next((order for order, phrases in orders if speech.words in phrases), None)
    cue = talk.line("did_you_say", words=speech.words)
    if order is None or not (speech.sure or order == QUIT or agrees(talk, cue, tries=1)):
        return
    if order == CANCEL:
        talk.say("okay")
        raise Cancelled
    talk.obey(order)
