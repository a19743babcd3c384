"""`voicegm judge`."""

import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from voicegm.devices.terminal import Terminal
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, load_language
from voicegm.race_files import RaceJudge
from voicegm.table.problem import FAILED, Problem, UsageProblem
from voicegm.table.verdict import Verdict
from voicegm.tools.expectations import Expectations, Record, differences
from voicegm.tools.expected_file import read_expected
from voicegm.tools.plot import check_plot, draw_races


def run(arguments: Namespace) -> int:
    pack = load_language(arguments.language or DEFAULT_LANGUAGE)
    if not arguments.files and not arguments.expect:
        raise UsageProblem("nothing_to_judge")
    listed = arguments.expect and Expectations(read_expected(arguments.expect), arguments.expect)
    files = arguments.files or listed.files()
    if arguments.plot:
        check_plot(arguments.plot, len(files))

    terminal, narrator = Terminal(as_json=True), Narrator(pack)
    judge = RaceJudge(arguments.voices)
    records: list[Record] = []
    verdicts: list[tuple[str, Verdict]] = []
    for file in files:
        try:
            verdicts.append((file, verdict := judge.judge(Path(file), arguments.played)))
            records.append({"file": file} | _fields(verdict))
        except Problem as problem:
            error = narrator.problem(problem.key, problem.details).text
            records.append({"file": file, "error": error})
            terminal.warn(error)
        terminal.report(records[-1])

    is_well = len(verdicts) == len(files)
    if listed:
        is_well = _compare(records, listed, arguments.tolerance, terminal, narrator)
    if arguments.plot and verdicts:
        draw_races(verdicts, arguments.plot, narrator)
    return 0 if is_well else FAILED


def _compare(
    records: list[Record],
    listed: Expectations,
    tolerance: float,
    terminal: Terminal,
    narrator: Narrator,
) -> bool:
    def tell(key: str, **fields: object) -> None:
        terminal.warn(narrator.line(key, **fields).text)

    same, unused = 0, list(listed.lines)
    for record in records:
        lines = listed.about(record["file"])
        unused = [line for line in unused if line not in lines]
        found = [
            difference for line in lines for difference in differences(line, record, tolerance)
        ]
        for field, wanted, got in found:
            wanted, got = (json.dumps(value, ensure_ascii=False) for value in (wanted, got))
            tell("expect_differs", file=record["file"], field=field, wanted=wanted, found=got)
        if not lines:
            tell("expect_unlisted", file=record["file"])
        same += bool(lines) and not found
    if unused:
        tell("expect_left_out", races=len(unused))
    tell("expect_summary", same=same, races=len(records))
    return same == len(records)


def _fields(verdict: Verdict) -> dict[str, object]:
    return {
        "verdict": verdict.kind,
        "player": verdict.player,
        "phrase": verdict.phrase,
        "onset": _rounded(verdict.onset),
        "confidence": _rounded(verdict.confidence),
        "voices": verdict.voices,
        "calls": [asdict(call) | {"onset": _rounded(call.onset)} for call in verdict.calls],
    }


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(float(number), 3)
