"""Hearing a sentence a second time, for a wish, when it is no sure answer to the question.

Among the wishes, the recogniser would be less sure of every yes and no.
"""

from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener
from voicegm.hearing.utterances import Utterance
from voicegm.table.listening import Heard, Listening, Speech
from voicegm.table.window import Window


class SentenceListener(Listener):
    """It keeps the last sentence that it handed out."""

    last_sentence: Utterance | None = None

    def whole_sentence(self, first: Utterance, longest_gap: float) -> Utterance:
        self.last_sentence = super().whole_sentence(first, longest_gap)
        return self.last_sentence


def hear(
    interpreter: Interpreter, listener: SentenceListener, window: Window, listening: Listening
) -> Heard:
    heard = interpreter.hear(listener, window, listening)
    speech, sentence = heard.speech, listener.last_sentence
    if listening.wishes and speech and sentence and not (speech.words and speech.sure):
        phrases = {**listening.wishes, **listening.phrases}
        guess = interpreter.guess(sentence, phrases, unless=set(listening.phrases.values()))
        if guess and guess.sure:
            return Heard(Speech(guess.words, onset=speech.onset))
    return heard
