"""`voicegm doctor`."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict
from functools import partial, reduce
from pathlib import Path

from voicegm.cli import messages
from voicegm.cli.recogniser import recogniser_for
from voicegm.devices.portaudio import (
    NO_MICROPHONE,
    Device,
    Direction,
    devices,
    find_device,
    sounddevice,
)
from voicegm.devices.terminal import Terminal
from voicegm.language.check import check_pack
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, load_language
from voicegm.models.checking import is_usable
from voicegm.models.finding import find_piper_voice
from voicegm.models.running import onnx_runtime
from voicegm.sound import Samples
from voicegm.speaking.engine import Engine
from voicegm.speaking.natural import has_piper, piper_engine
from voicegm.speaking.synthesiser import Synthesiser
from voicegm.speaking.voice import Voice
from voicegm.storage.files import home
from voicegm.table.problem import FAILED, Problem, UsageProblem
from voicegm.tools import stored_check
from voicegm.tools.findings import Finding, fault, note, ok
from voicegm.tools.report import write_report
from voicegm.tools.sound_check import assess, try_sound

_MOST_SPOKEN = 4  # faults and notes: the rest are only printed
_REPORT = "doctor-report.txt"
_SIDES: dict[Direction, str] = {"input": "microphone", "output": "speaker"}


def run(arguments: Namespace) -> int:
    folders = _packs_named(arguments.language)
    doctor = _Doctor(arguments, folders[0] if arguments.language else None)
    doctor.examine(
        {
            "voice": doctor.check_voice,
            "microphone": doctor.check_sound,
            "runtime": doctor.check_runtime,
            "natural_voice": doctor.check_natural_voice,
            "recogniser": doctor.check_recogniser,
            "models": stored_check.check_models,
            "data": stored_check.check_data_folder,
            "stored": stored_check.check_stored_files,
            "copies": stored_check.check_other_copies,
            "language": partial(stored_check.check_packs, folders),
        }
    )
    doctor.examine({"report": doctor.write_report})
    return FAILED if doctor.conclude() else 0


def _packs_named(code: str | None) -> list[Path]:
    folders = stored_check.pack_folders()
    named = [folder for folder in folders if code is None or folder.name == code.lower()]
    if not named:
        raise UsageProblem("no_such_language", language=code, known=tuple(f.name for f in folders))
    return named


class _Doctor:
    def __init__(self, arguments: Namespace, pack: Path | None) -> None:
        self._arguments = arguments
        self._language = pack.name if pack else DEFAULT_LANGUAGE
        # A pack with faults cannot be trusted to word them.
        self._pack = load_language(
            DEFAULT_LANGUAGE if pack and check_pack(pack) else self._language
        )
        self._narrator = Narrator(self._pack)
        self._terminal = Terminal(arguments.json)
        self._sentence: Samples | None = None  # once the voice is known to work
        self._findings: list[Finding] = []
        self._printed: list[str] = []  # as JSON, for the report

    def examine(self, checks: dict[str, Callable[[], Iterable[Finding]]]) -> None:
        """Prints each finding as it is made. No fault keeps a later check from running."""
        for name, check in checks.items():
            try:
                for finding in check():
                    self._report(finding)
            except Problem as problem:
                self._report(fault(name, problem))
            except ImportError as error:
                self._report(fault(name, messages.unloadable(error)))
            except BrokenPipeError:
                raise
            except OSError as error:
                unread = Problem("cannot_read", file=error.filename, cause=error.strerror)
                self._report(fault(name, unread))

    def conclude(self) -> int:
        """Gives the number of faults."""
        faults = [finding for finding in self._findings if finding.status == "fault"]
        notes = [finding for finding in self._findings if finding.status == "note"]
        summary = self._narrator.line("doctor_summary", faults=len(faults))
        self._print(summary, {"type": "summary", "faults": len(faults)})
        if self._sentence is not None:
            spoken = reduce(Line.then, map(self._line, (faults + notes)[:_MOST_SPOKEN]), summary)
            messages.say_aloud(spoken, self._pack, self._arguments.output_device)
        return len(faults)

    def check_voice(self) -> Iterator[Finding]:
        with closing(Engine(self._pack.entry("language", "accents"))) as engine:
            self._sentence = self._render(engine, "doctor_testing")
        if engine.voice_name:
            yield ok("voice", "doctor_voice_name", name=engine.voice_name)
        else:
            yield note("voice", "doctor_foreign_voice")

    def check_runtime(self) -> Iterator[Finding]:
        onnx_runtime()
        yield ok("runtime", "doctor_runtime")

    def check_natural_voice(self) -> Iterator[Finding]:
        voice = find_piper_voice(self._language)
        if voice is None or not is_usable(voice, "piper"):
            return  # the check of the models speaks of these
        if not has_piper():
            raise Problem("no_piper")
        try:
            with closing(piper_engine(voice)) as engine:
                self._render(engine, "doctor_natural_voice")
        except Problem:
            raise Problem("piper_failed", folder=voice) from None
        yield ok("natural_voice", "doctor_natural_voice")

    def check_recogniser(self) -> Iterator[Finding]:
        arguments = self._arguments
        if recogniser := recogniser_for(arguments.asr, self._language, arguments.vosk_model):
            yield ok("recogniser", "doctor_recogniser", name=recogniser.name)
        else:
            yield note("recogniser", "doctor_no_recogniser")

    def check_sound(self) -> Iterator[Finding]:
        try:
            sounddevice()
        except Problem as problem:
            yield fault("portaudio", problem)
            return
        yield ok("portaudio", "doctor_portaudio")
        names = {"input": self._arguments.input_device, "output": self._arguments.output_device}
        chosen: list[Device] = []
        for direction, side in _SIDES.items():
            self._list_devices(direction)
            if direction == "input" and (names[direction] or "").casefold() == NO_MICROPHONE:
                continue
            try:
                chosen.append(find_device(direction, names[direction]))
            except Problem as problem:
                yield fault(side, problem)
        if len(chosen) == len(_SIDES):
            self._print(self._narrator.line("doctor_testing"), {"type": "say"})
            yield from assess(try_sound(names["input"], names["output"], self._sentence), *chosen)

    def write_report(self) -> Iterator[Finding]:
        file = self._arguments.report or home() / _REPORT
        write_report(file, self._printed)
        yield ok("report", "doctor_report", file=file)

    def _render(self, engine: Synthesiser, key: str) -> Samples:
        parts = self._narrator.line(key).parts
        return Voice(engine.render).speak(part.spoken or part.text for part in parts)

    def _list_devices(self, direction: Direction) -> None:
        present = devices(direction)
        names = tuple(dict.fromkeys(f'"{device.name}"' for device in present))
        line = self._narrator.line(f"doctor_{_SIDES[direction]}s", names=names)
        listed = [{k: v for k, v in asdict(device).items() if k != "index"} for device in present]
        self._print(line, {"type": "devices", "direction": direction, "devices": listed})

    def _report(self, finding: Finding) -> None:
        if any(
            (told.key, told.details) == (finding.key, finding.details) for told in self._findings
        ):
            return  # one cause can fail several checks
        self._findings.append(finding)
        line = self._line(finding)
        if finding.status == "fault" and not self._arguments.json:
            line = self._narrator.line("doctor_fault", problem=line)
        self._print(line, {"type": "check", "check": finding.check, "status": finding.status})

    def _line(self, finding: Finding) -> Line:
        if self._pack.has("problems", finding.key):
            return self._narrator.problem(finding.key, finding.details)
        return self._narrator.line(finding.key, **finding.details)

    def _print(self, line: Line, record: dict[str, object]) -> None:
        shown = record if self._arguments.json else {"type": "say"}
        self._terminal.report({**shown, "text": line.text})
        self._printed.append(json.dumps({**record, "text": line.text}, ensure_ascii=False))
