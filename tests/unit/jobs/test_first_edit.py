"""The browser solves a plain tree before it has most of the core, and without telling the steps."""

import json
import subprocess
import sys

import pytest

from minimax_core.analysis.generate import Dice
from minimax_core.jobs.dispatch import run_job
from tests.support.hosting import ROOT
from tests.support.trees import seeded_tree

# As the worker starts.
FIRST_EDIT = """
import runpy, sys
runpy.run_path("site_src/build/sitecustomize.py")["defer_api"]()
del sys.modules["asyncio"]
from minimax_core.jobs.dispatch import run_job
tree = '"text": "[[1, 2], 3]", "settings": {"algorithm": "alphabeta"}'
assert '"value":"3"' in run_job("tree.view", '{%s, "folds": {}}' % tree)
edit = '{%s, "path": "2", "action": "value", "argument": "7"}' % tree
assert "[[1, 2], 7]" in run_job("tree.edit", edit)
print(*[name for name in sys.modules if name.startswith("minimax_core.")])
from minimax_core import solve
assert solve([[1, 2], 3]).value == 3
assert not hasattr(sys.modules["minimax_core"], "nothing")
"""
MOST_MODULES = 120
NOT_NEEDED = ("api", "engine", "checker", "practice", "results.export", "views.tree.files")


def test_a_plain_trees_first_edit_imports_only_part_of_the_core():
    run = subprocess.run(
        [sys.executable, "-c", FIRST_EDIT], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    modules = [name.removeprefix("minimax_core.") for name in run.stdout.split()]
    assert [name for name in modules if name.startswith(NOT_NEEDED)] == []
    assert len(modules) <= MOST_MODULES


def view(text, settings, folds, abridge):
    arguments = {"text": text, "settings": settings, "folds": folds, "abridge": abridge}
    return json.loads(run_job("tree.view", json.dumps(arguments)))["result"]


def last_marks(steps):
    return {mark["item"]: mark for step in steps for mark in step["changes"]}


@pytest.mark.parametrize(
    "settings",
    [
        {"algorithm": "minimax"},
        {"algorithm": "negamax"},
        {"algorithm": "alphabeta"},
        {"algorithm": "alphabeta", "fail": "hard", "cutoff": "strict", "depth": 2},
        {"algorithm": "alphabeta", "bounds": "-100,100"},
        {"algorithm": "alphabeta", "deepen": True},
    ],
)
def test_an_abridged_view_differs_only_in_the_steps_between(settings):
    for seed in range(30):
        text, folds = seeded_tree(Dice(seed), 4).text(), {"1": -1} if seed % 2 else {}
        whole, short = view(text, settings, folds, False), view(text, settings, folds, True)
        assert (whole.pop("isAbridged"), short.pop("isAbridged")) == (False, True)
        told, untold = whole.pop("steps"), short.pop("steps")
        assert short == whole
        assert all(step["say"] for step in told)
        assert [step.get("depth") for step in untold] == [step.get("depth") for step in told]
        assert not any(step["say"] or step["changes"] for step in untold if "depth" in step)
        assert (untold[0], untold[-1]["say"]) == (told[0], told[-1]["say"])
        assert last_marks(untold) == last_marks(told)
