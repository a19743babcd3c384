"""Labels and journals for the tests of `voicegm review`."""

import json

from tests.support.commands import read_lines, voicegm


def write_labels(folder, labels):
    lines = (json.dumps({"file": file} | label) + "\n" for file, label in labels.items())
    (folder / "races" / "labels.jsonl").write_text("".join(lines))


def labels_in(folder, kind="races"):
    return {line.pop("file"): line for line in read_lines(folder / kind / "labels.jsonl")}


def as_ruled(folder):
    """A label for every race, which agrees with the game."""
    fields = ("verdict", "player", "phrase")
    lines = read_lines(folder / "races" / "expected.jsonl")
    return {line["file"]: {key: line[key] for key in fields if line[key]} for line in lines}


def calls_in(folder):
    return {file: label for file, label in as_ruled(folder).items() if label["verdict"] == "call"}


def summary_of(folder):
    run = voicegm("review", folder, "--report", "--json")
    assert (run.status, run.err) == (0, "")
    return run.records[-1]


def rework(folder, file, after=(), **verdict):
    """Changes how the game ruled on that race, and puts lines into the journal after it."""
    lines = []
    for line in read_lines(folder / "journal.jsonl"):
        lines.append(line)
        if line.get("race") == f"races/{file}":
            line["heard"]["verdict"] |= verdict
            lines += after
    (folder / "journal.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


def event(kind, **fields):
    return {"type": "event", "event": {"type": kind, "audience": None} | fields}


def question(answer, *others):
    """The journal's lines for a question that a key answered."""
    options = [{"player": None, "words": words} for words in (answer, *others)]
    heard = {"speech": {"words": answer}}
    return [event("listen", options=options), {"type": "listened", "heard": heard}]
