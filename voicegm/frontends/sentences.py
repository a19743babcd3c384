"""Hearing a sentence a second time, for a wish, when it is no sure answer to the question.

That serves recognisers that keep to `phrases`. With the wishes among those, they would be less sure
of every yes and no.
"""

from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener
from voicegm.table.listening import Heard, Listening, Speech
from voicegm.table.window import Window


def hear(
    interpreter: Interpreter, listener: Listener, window: Window, listening: Listening
) -> Heard:
    heard = interpreter.hear(listener, window, listening)
    speech, sentence = heard.speech, interpreter.last_sentence
    if listening.wishes and speech and sentence and not (speech.words and speech.sure):
        phrases = {**listening.wishes, **listening.phrases}
        guess = interpreter.guess(sentence, phrases, unless=set(listening.phrases.values()))
        if guess and guess.sure:
            return Heard(Speech(guess.words, onset=speech.onset))
    return heard
