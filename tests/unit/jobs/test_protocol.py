"""The widgets' types are made from the jobs, and tsc then holds the widgets to them."""

import importlib.util
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict

import pytest

from minimax_core.jobs import cost
from tests.support.hosting import ROOT, node_tool

SITE_SRC = ROOT / "site_src"


@pytest.fixture(scope="module")
def protocol():
    spec = importlib.util.spec_from_file_location("protocol", SITE_SRC / "build/protocol.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def folder():
    """An empty one below `node_modules`' own, as Windows lets few users link to that."""
    (SITE_SRC / ".build").mkdir(exist_ok=True)
    with TemporaryDirectory(dir=SITE_SRC / ".build") as name:
        yield Path(name)


def test_a_job_that_no_longer_suits_its_widget_fails_the_type_check(protocol, monkeypatch, folder):
    class CostView(TypedDict):
        picture: str
        value: str
        rows: list[tuple[str, str]]

    def view(width: int, depth: int) -> CostView: ...

    monkeypatch.setitem(cost.JOBS, "view", view)
    shutil.copytree(SITE_SRC / "widgets", folder / "widgets")
    shutil.copy(SITE_SRC / "tsconfig.json", folder)
    (folder / ".build").mkdir()
    for name, text in protocol.typescript().items():
        (folder / ".build" / name).write_text(text, "utf-8")
    done = subprocess.run(
        [node_tool("tsc"), "-p", "."],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    errors = [line for line in done.stdout.splitlines() if "error TS" in line]
    assert all(error.startswith("widgets/cost/figure.ts") for error in errors)
    assert "'width'" in done.stdout
    assert "'svg' does not exist" in done.stdout


def test_a_type_without_a_json_form_is_refused(protocol):
    with pytest.raises(TypeError, match="no JSON form"):
        protocol.Declarations().type_of(set[int])
