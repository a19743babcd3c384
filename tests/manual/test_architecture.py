import re
import tomllib

from tests.support.commands import ROOT


def test_the_page_lists_every_folder_in_the_order_that_the_import_check_holds():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    table = page.partition("| In `voicegm/`")[2].partition("\n\n")[0]
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    layers = " | ".join(settings["tool"]["importlinter"]["contracts"][0]["layers"]).split(" | ")
    folders = [name for name in layers if (ROOT / "voicegm" / name).is_dir()]
    assert re.findall(r"(?m)^\| `(\w+)/`", table) == folders != []
