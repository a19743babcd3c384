"""pyttsx3's three drivers, each used in the one way that gives every sentence whole."""

import ctypes
import locale
import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any, cast

from voicegm.speaking.hebrew import EARLY_STRESS, in_phonemes
from voicegm.speaking.pace import FASTER, WORDS_A_MINUTE

_ONE_CORE = r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech_OneCore\Voices"
_SAPI_STEPS = 10  # each way from its usual rate
_APPLE_SPEAKERS = "com.apple.voice."  # the novelty voices and the robotic ones are named otherwise


@dataclass(frozen=True)
class Installed:
    handle: Any  # what the driver selects it by
    name: str
    accents: tuple[str, ...]  # such as "en-us"


class SystemVoice:
    """`name` is the chosen voice's, or "" if none speaks the language."""

    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._installed = self._list()
        self.name = ""

    def choose(self, accents: Sequence[str]) -> None:
        if voice := self._best(accents):
            self._select(voice)
            self.name = voice.name

    def save(self, text: str, words_a_minute: int, file: str) -> None:
        self._engine.setProperty("rate", words_a_minute)
        self._engine.save_to_file(self._prepared(text), file)
        self._run()

    def _prepared(self, text: str) -> str:
        return text.replace(EARLY_STRESS, "")

    def _list(self) -> list[Installed]:
        return [
            Installed(str(voice.id), str(voice.name), _accents(voice.languages))
            for voice in self._engine.getProperty("voices")
        ]

    def _best(self, accents: Sequence[str]) -> Installed | None:
        exact = (
            voice for accent in accents for voice in self._installed if accent in voice.accents
        )
        return next(exact, None) or _first_in_language(self._installed, accents)

    def _select(self, voice: Installed) -> None:
        self._engine.setProperty("voice", voice.handle)

    def _run(self) -> None:
        # `runAndWait` returns before a first long sentence is written, and cancels about one
        # later sentence in ten. The driver's own loop ends when the file is there.
        self._engine.proxy.startLoop(useDriverLoop=True)


class _Espeak(SystemVoice):
    _is_hebrew = False

    def _select(self, voice: Installed) -> None:
        super()._select(voice)
        self._is_hebrew = "he" in _languages(voice.accents)
        if self._is_hebrew:
            self._library = cast(Any, import_module("pyttsx3.drivers._espeak"))
            self._library.SetVoiceByName(voice.handle.encode())  # the driver waits for its loop
            # The driver has no way to pass a flag, and always passes this one.
            self._library.ENDPAUSE |= self._library.PHONEMES

    def _prepared(self, text: str) -> str:
        return in_phonemes(text, self._phonemes) if self._is_hebrew else super()._prepared(text)

    def _phonemes(self, word: str) -> str:
        translate = self._library.dll.espeak_TextToPhonemes
        translate.restype = ctypes.c_char_p
        text = ctypes.c_char_p(word.encode())
        return str(translate(ctypes.byref(text), self._library.CHARS_UTF8, 0).decode().strip())


class _Mac(SystemVoice):
    def _list(self) -> list[Installed]:
        return sorted(super()._list(), key=lambda v: not v.handle.startswith(_APPLE_SPEAKERS))

    def _best(self, accents: Sequence[str]) -> Installed | None:
        own = [v for v in self._installed if v.handle == self._engine.getProperty("voice")]
        return _first_in_language(own, accents) or super()._best(accents)

    def _run(self) -> None:
        self._engine.runAndWait()
        # Left idle, it would start the next sentence before its loop, whose end then cancels it.
        self._engine.proxy.setBusy(True)


class _Windows(SystemVoice):
    """The driver's loop can leave a second sentence silent, and saving needs no loop."""

    def __init__(self, engine: Any) -> None:
        self._driver = engine.proxy._driver
        self._sapi = self._driver._tts
        self._sapi.EventInterests = 0  # with no loop they would pile up
        super().__init__(engine)

    def save(self, text: str, words_a_minute: int, file: str) -> None:
        # The driver rounds towards 0, which makes the usual pace and the next slower one the same.
        steps = round(math.log(words_a_minute / WORDS_A_MINUTE, FASTER))
        self._sapi.Rate = min(max(steps, -_SAPI_STEPS), _SAPI_STEPS)
        self._driver.save_to_file(self._prepared(text), file)

    def _list(self) -> list[Installed]:
        """The driver's own list lacks the OneCore voices, and fails on one of two languages."""
        com_error, tokens = import_module("comtypes").COMError, list(self._sapi.GetVoices())
        with suppress(com_error):  # a Windows without them
            category = import_module("comtypes.client").CreateObject("SAPI.SpObjectTokenCategory")
            category.SetId(_ONE_CORE, False)
            tokens += category.EnumerateTokens()
        voices = []
        for token in tokens:
            with suppress(com_error, ValueError):  # another maker's voice may name no language
                codes = token.GetAttribute("Language").split(";")
                names = (locale.windows_locale.get(int(code, 16), "") for code in codes)
                voices.append(Installed(token, token.GetDescription(), _accents(names)))
        return voices

    def _best(self, accents: Sequence[str]) -> Installed | None:
        own = [voice for voice in self._installed if voice.handle.Id == self._sapi.Voice.Id]
        return _first_in_language(own, accents) or super()._best(accents)

    def _select(self, voice: Installed) -> None:
        self._sapi.Voice = voice.handle


def system_voice(engine: Any) -> SystemVoice:
    return {"nsss": _Mac, "sapi5": _Windows}.get(engine.driver_name, _Espeak)(engine)


def _accents(codes: Iterable[object]) -> tuple[str, ...]:
    return tuple(str(code).lower().replace("_", "-") for code in codes)


def _first_in_language(voices: Iterable[Installed], accents: Sequence[str]) -> Installed | None:
    wanted = _languages(accents)
    return next((voice for voice in voices if wanted & _languages(voice.accents)), None)


def _languages(accents: Iterable[str]) -> set[str]:
    return {accent.partition("-")[0] for accent in accents}
