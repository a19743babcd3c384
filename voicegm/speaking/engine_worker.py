"""pyttsx3, in a process of its own: it can hang, and it prints when it saves."""

from multiprocessing.connection import Connection

import pyttsx3

from voicegm.speaking.system_voices import system_voice
from voicegm.worker import messages_from


def serve(parent: Connection) -> None:
    messages = messages_from(parent)
    voice = system_voice(pyttsx3.Engine())  # while the parent is still loading
    voice.choose(next(messages))
    for text, words_a_minute, file in messages:
        voice.save(text, words_a_minute, file)
        parent.send(voice.name)
