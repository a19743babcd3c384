"""Putting the real devices together, for play by voice."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from voicegm.cli.messages import complain
from voicegm.cli.plan import Plan
from voicegm.devices.keyboard import keyboard
from voicegm.devices.no_card import NoCard, unspoken
from voicegm.devices.portaudio import NO_MICROPHONE
from voicegm.devices.room import RealRoom
from voicegm.devices.sound_card import SoundCard, start_worker
from voicegm.frontends.terminal.display import Captions
from voicegm.host.dialogue.questions import agrees
from voicegm.host.dialogue.talk import Talk
from voicegm.language.pack import Pack
from voicegm.models.catalogue import Model, known_models
from voicegm.models.finding import find_piper_voice, find_vosk_model
from voicegm.speaking.natural import open_engine
from voicegm.speaking.synthesiser import Synthesiser
from voicegm.speaking.voice import Voice
from voicegm.storage.keeper import Keeper
from voicegm.table.problem import Problem, UsageProblem
from voicegm.table.stage_events import Paused
from voicegm.table.taps import Key

if TYPE_CHECKING:
    from voicegm.frontends.room.stage import RoomStage
    from voicegm.frontends.web.site import Site
    from voicegm.hearing.recognisers import Recogniser

_PROGRESS_STEPS = 4  # times that a download's progress is spoken


def open_live(
    arguments: Namespace,
    plan: Plan,
    keeper: Keeper,
    display: Captions,
    devices: ExitStack,
    site: "Site | None",
) -> tuple["RoomStage", Callable[[Talk], None]]:
    """The stage, and what is to be offered once, after the first game."""
    pack = plan.pack
    is_silent = _is_none(arguments.output_device)
    if is_silent and not (site and _is_none(arguments.input_device)):
        raise UsageProblem("no_way_to_play")
    # The two workers start up while this process loads the libraries for hearing.
    workers = [] if is_silent else [devices.enter_context(closing(start_worker()))]
    render = unspoken if is_silent else _open_engine(arguments, pack, keeper, devices).render
    from voicegm.cli.recogniser import recogniser_for, resolved, without_a_model
    from voicegm.frontends.room.stage import RoomStage
    from voicegm.hearing.interpreter import Interpreter
    from voicegm.hearing.judge import shipped_judge
    from voicegm.storage.journal import Hardware
    from voicegm.storage.recording import Recorder

    def open_card() -> SoundCard | NoCard:
        if _is_none(arguments.output_device):
            return NoCard()
        channels = plan.voices.channels if plan.voices else None
        worker = workers.pop() if workers else None
        return SoundCard(arguments.input_device, arguments.output_device, channels, worker)

    def on_lost(problem: Problem) -> None:
        display.read(Paused())
        complain(Problem("waiting_for_device"), arguments)

    asr = resolved(arguments.asr, pack.code, arguments.vosk_model)
    keys = devices.enter_context(keyboard())

    def presses() -> list[tuple[Key, float]]:
        return [*keys(), *(site.taps() if site else ())]

    room = None
    while room is None:
        try:
            room = RealRoom(open_card, presses, on_lost, display.level)
        except Problem as problem:
            if not (site and _do_without(problem, arguments, keeper)):
                raise
    render = unspoken if _is_none(arguments.output_device) else render
    devices.callback(room.close)
    recorder = None
    if arguments.record:
        hardware = Hardware(room.channels, room.latency, asr, pack.code, room.has_microphone)
        recorder = devices.enter_context(closing(Recorder(arguments.record, hardware)))

    def open_recogniser() -> "Recogniser | None":
        try:
            return recogniser_for(arguments.asr, pack.code, arguments.vosk_model)
        except Problem as problem:
            if arguments.asr != "auto" or arguments.vosk_model:
                raise
            keeper.warn(problem)  # what nobody asked for must not spoil the evening
            return recogniser_for(without_a_model(pack.code), pack.code)

    interpreter = Interpreter(open_recogniser, shipped_judge)
    stage = RoomStage(display.read, pack, keeper, recorder, room, Voice(render), interpreter)
    stage.is_by_touch = bool(site) and not room.has_microphone
    if plan.voices:
        stage.known.use_folder(plan.voices)
    if room.is_filtered:
        keeper.warn(Problem("microphone_filtered"))
    if keeper.is_one_of_several:
        keeper.warn(Problem("another_copy"))

    def first_run(talk: Talk) -> None:
        is_open = arguments.asr == "auto" and not (arguments.vosk_model or arguments.record)
        if is_open and room.has_microphone and _offer_model(talk, keeper):
            del interpreter.recogniser  # the next use opens Vosk

    return stage, first_run


def _is_none(device: str | None) -> bool:
    return (device or "").casefold() == NO_MICROPHONE


def _do_without(problem: Problem, arguments: Namespace, keeper: Keeper) -> bool:
    """The page can stand in for a device that the computer lacks, unless one was named."""
    if problem.key == "no_input_device" and arguments.input_device is None:
        arguments.input_device = NO_MICROPHONE
        keeper.warn(Problem("page_without_microphone"))
    elif problem.key in ("no_output_device", "no_portaudio") and arguments.output_device is None:
        arguments.input_device = arguments.output_device = NO_MICROPHONE
        keeper.warn(Problem("page_without_sound"))
    else:
        return False
    return True


def _open_engine(arguments: Namespace, pack: Pack, keeper: Keeper, stack: ExitStack) -> Synthesiser:
    natural = _natural_voice(arguments, pack.code, keeper)
    fall_back = partial(keeper.warn, Problem("natural_voice_failed"))
    engine = open_engine(pack.entry("language", "accents"), natural, fall_back)
    return stack.enter_context(closing(engine))


def _natural_voice(arguments: Namespace, language: str, keeper: Keeper) -> Path | None:
    if arguments.voice:
        keeper.remember(replace(keeper.settings, natural_voice=arguments.voice == "natural"))
    voice = find_piper_voice(language) if keeper.settings.natural_voice else None
    if arguments.voice == "natural" and voice is None:
        keeper.warn(Problem("no_natural_voice"))
    return voice


def _offer_model(talk: Talk, keeper: Keeper) -> bool:
    """Whether a Vosk model has just been downloaded. It asks once, and takes only a clear yes."""
    code = talk.pack.code
    models = [model for model in known_models() if (model.kind, model.language) == ("vosk", code)]
    if not models or find_vosk_model(code) or talk.settings.model_offered:
        return False
    wants_it = agrees(talk, talk.line("offer_model", megabytes=models[0].megabytes))
    talk.change_settings(model_offered=True)
    if wants_it:
        with keeper.or_warn():
            _download(talk, models[0])
            return True
    return False


def _download(talk: Talk, model: Model) -> None:
    from voicegm.models.download import download_model

    told = 0

    def tell(share: float) -> None:
        nonlocal told
        if told < (step := int(share * _PROGRESS_STEPS)) < _PROGRESS_STEPS:
            told = step
            talk.say("downloaded", percent=100 * step // _PROGRESS_STEPS)

    talk.say("downloading")
    download_model(model, tell)
    talk.say("downloaded", percent=100)
