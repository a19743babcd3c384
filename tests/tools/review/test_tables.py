"""Every export of `voicegm review` that lies under `fixtures/tables` is a regression test."""

import pytest

from tests.support.commands import FIXTURES
from voicegm.tools.review.table import rejudged

TABLES = sorted(file.parent for file in (FIXTURES / "tables").glob("*/labels.jsonl"))


def test_a_table_is_shipped():
    assert TABLES


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_a_race_that_was_ruled_rightly_still_is(table):
    races = list(rejudged(table))
    assert races
    assert [(race.file, race.truth, race.now) for race in races if race.has_regressed] == []
