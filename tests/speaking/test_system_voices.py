"""pyttsx3's own drivers for macOS and Windows, over stand-ins for what those systems offer."""

import sys
from types import SimpleNamespace
from unittest import mock

import pytest
import pyttsx3

from voicegm.speaking.pace import words_a_minute
from voicegm.speaking.system_voices import system_voice
from voicegm.table.settings import STEPS

ENGLISH, HEBREW = ("en-us", "en-gb", "en"), ("he-il", "he")
APPLE_VOICES = {
    "com.apple.speech.synthesis.voice.Albert": "en_US",
    "com.apple.eloquence.en-US.Eddy": "en_US",
    "com.apple.voice.compact.he-IL.Carmit": "he_IL",
    "com.apple.voice.compact.en-AU.Karen": "en_AU",
    "com.apple.voice.compact.en-US.Samantha": "en_US",
}


class Mac:
    """AppKit's synthesiser, which finishes a sentence only while the run loop turns."""

    def __init__(self, default):
        self.saved, self.due, self.speaking, self.stopper = [], [], None, None
        self.chosen = next((voice for voice in APPLE_VOICES if voice.endswith(default)), None)

    def modules(self):
        class NSObject:
            alloc = classmethod(lambda kind: kind())

        class Stopper(NSObject):
            addRunLoopStopper_toRunLoop_ = staticmethod(  # noqa: N815
                lambda stopper, loop: setattr(self, "stopper", stopper)
            )
            removeRunLoopStopperFromRunLoop_ = mock.Mock()  # noqa: N815
            shouldRun = lambda stopper: not stopper.shouldStop  # noqa: E731, N815

        objc = SimpleNamespace(
            python_method=lambda method: method,
            super=lambda kind, instance: SimpleNamespace(init=lambda: instance),
        )
        helper = SimpleNamespace(
            PyObjCAppHelperRunLoopStopper=Stopper, stopEventLoop=lambda: self.stopper.stop()
        )
        foundation, appkit = mock.Mock(NSObject=NSObject), mock.Mock()
        foundation.NSRunLoop.currentRunLoop().runMode_beforeDate_ = self._turn
        foundation.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = (
            lambda _, driver, *rest: self.due.append(lambda: driver.onPumpFirst_(None))
        )
        kind = appkit.NSSpeechSynthesizer
        kind.availableVoices = lambda: APPLE_VOICES
        kind.attributesForVoice_ = lambda voice: {
            "VoiceIdentifier": voice,
            "VoiceName": voice.rpartition(".")[2],
            "VoiceLocaleIdentifier": APPLE_VOICES[voice],
        }
        kind.alloc().initWithVoice_(None).configure_mock(
            voice=lambda: self.chosen,
            setVoice_=lambda voice: setattr(self, "chosen", voice),
            setDelegate_=lambda driver: setattr(self, "driver", driver),
            startSpeakingString_toURL_=lambda text, url: setattr(self, "speaking", text),
            stopSpeaking=lambda: setattr(self, "speaking", None),
        )
        tools = {"PyObjCTools": SimpleNamespace(AppHelper=helper), "PyObjCTools.AppHelper": helper}
        return {"objc": objc, "AppKit": appkit, "Foundation": foundation, **tools}

    def _turn(self, mode, date):
        if self.due:
            self.due.pop(0)()
        elif self.speaking:
            self.saved.append(self.speaking)
            self.speaking = None
            self.driver.speechSynthesizer_didFinishSpeaking_(None, True)
        else:
            return False
        return True


class ComError(Exception):
    pass


def token(name, language):
    def attribute(key):
        if language is None:
            raise ComError
        return language if key == "Language" else ""

    return SimpleNamespace(Id=name, GetDescription=lambda: name, GetAttribute=attribute)


class Windows:
    def __init__(self, has_one_core=True):
        self.saved, self.has_one_core = [], has_one_core
        listed = [token("Hazel", "809"), token("David", "409;9"), token("Nameless", None)]
        self.sapi = mock.Mock(Voice=listed[0], GetVoices=lambda: listed, Speak=self._speak)

    def modules(self):
        category = mock.Mock(EnumerateTokens=lambda: iter([token("Asaf", "40D")]))
        category.SetId.side_effect = None if self.has_one_core else ComError
        objects = {"SAPI.SPVoice": self.sapi, "SAPI.SpObjectTokenCategory": category}
        comtypes = mock.Mock(COMError=ComError)
        comtypes.client.CreateObject = lambda name: objects.get(name, mock.Mock())
        parts = {"comtypes.client": comtypes.client, "comtypes.gen": comtypes.gen}
        return {"comtypes": comtypes, "pythoncom": mock.Mock(), **parts}

    def _speak(self, text):
        self.saved.append((text, self.sapi.Voice.Id, self.sapi.Rate))


def engine_on(system):
    with mock.patch.dict(sys.modules, system.modules()):
        engine = pyttsx3.Engine("nsss" if isinstance(system, Mac) else "sapi5", debug=True)
        return engine, system_voice(engine)


def test_a_mac_finishes_every_sentence_where_pyttsx3_alone_cancels_the_second():
    sentences, plain, mac = ["One.", "Two.", "Three."], Mac("Karen"), Mac("Karen")
    (engine, _), (_, voice) = engine_on(plain), engine_on(mac)
    for sentence in sentences:
        engine.save_to_file(sentence, "file")
        engine.runAndWait()
        voice.save(sentence, 165, "file")
    assert "Two." not in plain.saved
    assert mac.saved == sentences


@pytest.mark.parametrize(
    ("default", "accents", "chosen"),
    [
        ("Karen", ENGLISH, "Karen"),
        ("Carmit", ENGLISH, "Samantha"),
        ("Siri", ENGLISH, "Samantha"),
        ("Karen", HEBREW, "Carmit"),
    ],
)
def test_a_mac_keeps_its_own_voice_if_that_fits_and_takes_no_novelty(default, accents, chosen):
    _, voice = engine_on(mac := Mac(default))
    voice.choose(accents)
    voice.save("Go.", 165, "file")
    assert mac.chosen.endswith(chosen)
    assert voice.name == chosen


@pytest.mark.parametrize(("accents", "chosen"), [(ENGLISH, "Hazel"), (HEBREW, "Asaf")])
def test_windows_finds_a_voice_where_the_list_of_pyttsx3_fails(accents, chosen):
    engine, voice = engine_on(windows := Windows())
    with pytest.raises(ValueError, match="409;9"):
        engine.getProperty("voices")
    voice.choose(accents)
    for sentence in ("One.", "Two."):
        voice.save(sentence, 165, "file")
    assert windows.saved == [("One.", chosen, 0), ("Two.", chosen, 0)]


def test_a_language_that_no_voice_speaks_leaves_the_name_empty():
    _, voice = engine_on(Windows(has_one_core=False))
    voice.choose(HEBREW)
    assert voice.name == ""


def test_on_windows_every_step_of_speed_changes_the_rate():
    _, voice = engine_on(windows := Windows())
    speeds = range(STEPS["speed"][0], STEPS["speed"][1] + 1)
    for speed in speeds:
        voice.save("Go.", words_a_minute(speed), "file")
    assert [rate for _, _, rate in windows.saved] == list(speeds)
