"""`voicegm hear`."""

from argparse import Namespace
from pathlib import Path

from voicegm.cli.recogniser import recogniser_for
from voicegm.devices.audio_files import read_audio
from voicegm.devices.terminal import Terminal
from voicegm.language.narrator import Narrator
from voicegm.language.pack import DEFAULT_LANGUAGE, load_language
from voicegm.language.templates import TemplateProblem
from voicegm.language.wordings import fillers_of
from voicegm.table.problem import FAILED, Problem
from voicegm.tools.clip_hearer import LONGEST_CLIP, ClipHearer
from voicegm.tools.phrase_file import read_templates


def run(arguments: Namespace) -> int:
    pack = load_language(arguments.language or DEFAULT_LANGUAGE)
    terminal, narrator = Terminal(as_json=True), Narrator(pack)

    def warn(problem: Problem) -> str:
        terminal.warn(text := narrator.problem(problem.key, problem.details).text)
        return text

    templates = read_templates(arguments.phrases)
    texts = [template for _, template in templates.values()]
    recogniser = recogniser_for(arguments.asr, pack.code, arguments.vosk_model, texts)
    if recogniser is None:
        raise Problem("nothing_to_hear_with")
    try:
        hearer = ClipHearer(recogniser, list(templates.values()), fillers_of(pack))
    except TemplateProblem as fault:
        line, cause = list(templates)[fault.index], narrator.problem(fault.key, fault.details).text
        file = str(arguments.phrases)
        raise Problem("phrases_template", file=file, line=line, cause=cause) from fault
    if hearer.unheard:
        warn(Problem("unheard_words", words=hearer.unheard))
    status = 0
    for file in arguments.clips:
        try:
            answer = hearer.hear(read_audio(Path(file), LONGEST_CLIP))
            terminal.report({"file": file} | answer._asdict())
        except Problem as problem:
            terminal.report({"file": file, "error": warn(problem)})
            status = FAILED
    return status
