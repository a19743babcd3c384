"""`voicegm play`."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from voicegm.cli.messages import complain
from voicegm.cli.recogniser import recogniser_for, resolved
from voicegm.cli.wishes import check_resume_flags, check_takes, seated, wishes_from
from voicegm.devices.sound_card import SoundCard
from voicegm.devices.terminal import Terminal
from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.voices import Voices
from voicegm.host.evening import Evening, games_named, plan_match
from voicegm.host.stage import Stage, Stop
from voicegm.host.table import Progress
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, Pack, load_language
from voicegm.problem import Problem, UsageProblem
from voicegm.speaking.engine import Engine
from voicegm.speaking.voice import Voice
from voicegm.stages.live import LiveStage
from voicegm.stages.roll_call import LiveRollCall
from voicegm.stages.typed import TypedStage
from voicegm.storage.recording import Hardware, Recorder, check_free
from voicegm.storage.saves import Save, read_save, write_save
from voicegm.storage.settings import StoredMemory
from voicegm.storage.voices import read_voices

_NO_WAY_TO_HEAR = ("no_portaudio", "no_input_device", "no_output_device", "device_refused")


def run(arguments: Namespace) -> int:
    try:
        _play(arguments)
    except Problem as problem:
        if not (arguments.or_demo and problem.key in _NO_WAY_TO_HEAR):
            raise
        from voicegm.cli import demo

        complain(problem, arguments)
        return demo.run_instead_of_play(arguments)
    return 0


def _play(arguments: Namespace) -> None:
    progress, language, folder = None, DEFAULT_LANGUAGE, arguments.voices
    if arguments.resume:
        check_resume_flags(arguments)
        save = read_save()
        progress, language = save.progress, save.progress.table.language
        if save.voices and not folder and not arguments.text and Path(save.voices).is_dir():
            folder = Path(save.voices)
    pack = load_language(arguments.language or language)
    voices = read_voices(folder) if folder else Voices()
    wishes = wishes_from(arguments, Voices() if progress else voices, pack)
    if wishes.game and wishes.players and not progress:
        progress = plan_match(wishes, games_named(wishes.game), pack)
    has_answers = progress is None or any(r.has_turns for r in progress.match.rules_ahead())
    if folder:
        voices = seated(voices, progress.table.players if progress else wishes.players, folder)
        if progress and not arguments.text:
            check_takes(voices, progress, pack, folder)
    if arguments.record:
        check_free(arguments.record)

    saver = _Saver(folder)
    with ExitStack() as devices:
        if arguments.text:
            stage, evening = _typed(arguments, pack, saver.save, devices)
        else:
            stage, evening = _live(arguments, pack, saver.save, devices, voices, has_answers)
        try:
            evening.play(progress) if progress and arguments.resume else evening.host(wishes)
        except Stop:
            stage.say(Narrator(pack).line(saver.farewell))
        except KeyboardInterrupt:
            with suppress(BrokenPipeError):
                stage.report({"type": "say", "text": Narrator(pack).line(saver.farewell).text})


class _Saver:
    def __init__(self, voices: Path | None) -> None:
        self.farewell = "goodbye"
        self._voices = str(voices.resolve()) if voices else None

    def save(self, progress: Progress) -> None:
        write_save(Save(progress, self._voices))
        self.farewell = "goodbye" if progress.match.is_over else "saved"


def _typed(
    arguments: Namespace, pack: Pack, save: Callable[[Progress], None], devices: ExitStack
) -> tuple[Stage, Evening]:
    recorder = _recorder(arguments, None, devices)
    stage = TypedStage(Terminal(arguments.json), Narrator(pack), save, recorder)
    return stage, Evening(stage, pack, stage, None, StoredMemory())


def _live(
    arguments: Namespace,
    pack: Pack,
    save: Callable[[Progress], None],
    devices: ExitStack,
    voices: Voices,
    has_answers: bool,
) -> tuple[Stage, Evening]:
    asr = resolved(arguments.asr, pack.code, arguments.vosk_model)
    if asr == "none" and has_answers:
        raise UsageProblem("needs_recogniser")
    engine = devices.enter_context(closing(Engine(pack.entry("language", "accents"))))
    card = SoundCard(arguments.input_device, arguments.output_device, voices.channels)
    devices.callback(card.close)
    recorder = _recorder(arguments, Hardware(card.channels, card.latency, asr, pack.code), devices)
    interpreter = Interpreter(partial(recogniser_for, asr, pack.code, arguments.vosk_model))
    voice = Voice(engine.render)
    stage = LiveStage(Terminal(arguments.json), card, voice, interpreter, save, recorder)
    stage.voices = voices
    roll_call = LiveRollCall(stage, pack)
    return stage, Evening(stage, pack, roll_call, roll_call, StoredMemory())


def _recorder(
    arguments: Namespace, hardware: Hardware | None, devices: ExitStack
) -> Recorder | None:
    if not arguments.record:
        return None
    return devices.enter_context(closing(Recorder(arguments.record, hardware)))
