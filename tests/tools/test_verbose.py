"""`--verbose` adds a log on standard error, and changes nothing else."""

import logging

import pytest

from tests.support.commands import typed_game, voicegm
from voicegm.cli.arguments import build_parser


def test_it_logs_to_standard_error_and_leaves_the_output_as_it_was():
    logged = typed_game("call-out", "", flags=["--verbose"])
    quiet = typed_game("call-out", "")
    assert (logged.out, quiet.err) == (quiet.out, "")
    assert " INFO voicegm: version " in logged.err
    assert " DEBUG voicegm.storage.saves: saving a new match in " in logged.err
    assert logging.getLogger("voicegm").handlers == []


def test_a_failure_is_logged_with_its_cause_and_still_ends_with_the_plain_message(home):
    home.mkdir()
    (home / "saved-game.json").write_text("{")
    run = voicegm("play", "--resume", "--text", "--verbose")
    assert run.status == 1
    assert "JSONDecodeError" in run.err
    assert "is damaged" in run.err.splitlines()[-1]


@pytest.mark.parametrize(
    "command",
    [
        "play",
        "demo",
        "replay folder",
        "judge --voices folder",
        "doctor",
        "models get name",
        "voices split file --players a --game last",
    ],
)
def test_every_command_that_does_work_takes_it(command):
    assert build_parser().parse_args([*command.split(), "--verbose"]).verbose
