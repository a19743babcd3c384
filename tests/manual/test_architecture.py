import ast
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


def libraries_imported_by_a_part(file):
    """Those that a function imports by a dotted name before it has imported them whole."""
    for function in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            whole = {"voicegm"}
            for node in ast.walk(function):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    name = getattr(node, "module", None) or node.names[0].name
                    if "." not in name:
                        whole.add(name)
                    elif name.partition(".")[0] not in whole:
                        yield f"{file.name}: {name}"


def test_what_the_pages_thread_can_reach_imports_a_library_whole():
    """Two threads that each import a part of a library that is still loading can deadlock."""
    on_the_main_thread_alone = {"cli", "devices"}
    files = [
        file
        for file in (ROOT / "voicegm").rglob("*.py")
        if file.parent.name not in on_the_main_thread_alone
    ]
    assert files
    assert [found for file in files for found in libraries_imported_by_a_part(file)] == []
