"""`voicegm judge`."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from voicegm.cli.recogniser import resolved
from voicegm.devices.terminal import Terminal
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, load_language
from voicegm.problem import FAILED, Problem
from voicegm.race_files import RaceJudge
from voicegm.verdict import Verdict


def run(arguments: Namespace) -> int:
    pack = load_language(arguments.language or DEFAULT_LANGUAGE)
    resolved(arguments.asr, pack.code, arguments.vosk_model)
    terminal, judge, status = Terminal(as_json=True), RaceJudge(arguments.voices), 0
    for file in arguments.files:
        try:
            terminal.report({"file": file} | _fields(judge.judge(Path(file), arguments.played)))
        except Problem as problem:
            error = Narrator(pack).problem(problem.key, problem.details).text
            terminal.report({"file": file, "error": error})
            terminal.warn(error)
            status = FAILED
    return status


def _fields(verdict: Verdict) -> dict[str, object]:
    return {
        "verdict": verdict.kind,
        "player": verdict.player,
        "phrase": verdict.phrase,
        "onset": _rounded(verdict.onset),
        "confidence": _rounded(verdict.confidence),
        "calls": [asdict(call) | {"onset": _rounded(call.onset)} for call in verdict.calls],
    }


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(float(number), 3)
