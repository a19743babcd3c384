"""pyttsx3, in a process of its own: it can hang, and it prints when it saves."""

import sys
from collections.abc import Sequence
from typing import Any

from voicegm.worker import Parent


def main() -> None:
    parent = Parent()
    import pyttsx3

    engine = pyttsx3.Engine()  # while the parent is still loading
    voices = engine.getProperty("voices")
    for index, (text, accents, words_a_minute, file) in enumerate(parent.messages()):
        if is_new := index > 0 and sys.platform == "win32":  # a second utterance can be silent
            engine = pyttsx3.Engine()
        if (is_new or index == 0) and (voice := _voice_for(accents, voices)):
            engine.setProperty("voice", voice)
        engine.setProperty("rate", words_a_minute)
        engine.save_to_file(text, file)
        if engine.driver_name == "espeak":
            # `runAndWait` returns before a first long sentence is written, and cancels about one
            # later sentence in ten. The driver's own loop ends when the file is there.
            engine.proxy.startLoop(useDriverLoop=True)
        else:
            engine.runAndWait()
        parent.send(file)


def _voice_for(accents: Sequence[str], voices: Sequence[Any]) -> str | None:
    for accent in accents:
        for voice in voices:
            if accent in (str(code).lower().replace("_", "-") for code in voice.languages):
                return str(voice.id)
    return None


if __name__ == "__main__":
    main()
