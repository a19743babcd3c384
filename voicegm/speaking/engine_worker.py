"""pyttsx3, in a process of its own: it can hang, and it prints when it saves."""

from voicegm.speaking.system_voices import system_voice
from voicegm.worker import Parent


def main() -> None:
    parent = Parent()
    import pyttsx3

    messages = parent.messages()
    voice = system_voice(pyttsx3.Engine())  # while the parent is still loading
    voice.choose(next(messages))
    for text, words_a_minute, file in messages:
        voice.save(text, words_a_minute, file)
        parent.send(voice.name)


if __name__ == "__main__":
    main()
