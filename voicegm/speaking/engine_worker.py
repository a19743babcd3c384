"""pyttsx3, in a process of its own: it can hang, and it prints when it saves."""

from collections.abc import Sequence
from typing import Any

from voicegm.worker import Parent


def main() -> None:
    parent = Parent()
    import pyttsx3

    voice_ids: dict[tuple[str, ...], str | None] = {}
    for text, accents, words_a_minute, file in parent.messages():
        # A new engine each time: on Windows an engine's second utterance can be silent.
        engine = pyttsx3.Engine()
        if accents not in voice_ids:
            voice_ids[accents] = _voice_for(accents, engine.getProperty("voices"))
        if voice_ids[accents]:
            engine.setProperty("voice", voice_ids[accents])
        engine.setProperty("rate", words_a_minute)
        engine.save_to_file(text, file)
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
