"""The answer in an exam's form."""

import csv
import io
import re

import pytest
from hypothesis import assume, given
from hypothesis.strategies import booleans

from minimax_core import InputError, exam_answer, solve
from minimax_core.jobs.tree import exam_view
from minimax_core.results.kinds import report_of
from minimax_core.views.tree.scene import CLOSED, Scene
from tests.support.commands import minimax
from tests.support.trees import HOSTILE, all_settings, any_trees, reached

EIGHT = "[[[2,3],[5,9]],[[0,1],[7,5]]]"


def test_the_leaves_read_and_the_cuts():
    sheet = report_of(solve(EIGHT, algorithm="alphabeta")).answer()
    assert dict(sheet.facts) == {
        "Value": 3,
        "Best move": "B",
        "Best line": "B → D → L2",
        "Leaves read, in order": "L1, L2, L3, L5, L6",
        "Their values": "2, 3, 5, 0, 1",
        "Leaves pruned": "L4, L7, L8",
    }
    cuts, steps = sheet.tables
    assert cuts.rows == [
        ["β-cut", "E (Max)", "L4", "α = 5 ≥ β = 3 from B"],
        ["α-cut", "C (Min)", "G: L7, L8", "β = 1 ≤ α = 3 from A"],
    ]
    assert steps.rows[8] == [16, "E (Max)", "reads 5 at L3", 5, 3]


@given(any_trees, all_settings)
def test_the_cuts_prune_exactly_the_leaves_that_are_not_reached(tree, settings):
    settings |= {"algorithm": "alphabeta", "fail": "soft"}
    solution = solve(tree.text(), **settings)
    strict, backwards = settings["cutoff"] == "strict", settings["order"] == "right"
    paths = reached(tree, strict, backwards, settings["depth"], settings["scores"])
    limit = solution.depth
    nodes = [node for node in solution.tree.root.walk() if node.depth <= limit]
    ends = [node for node in nodes if node.depth == limit or not node.children]
    cuts = [
        row
        for table in report_of(solution).answer().tables
        if table.title == "Cuts"
        for row in table.rows
    ]
    named = []
    for _, _, pruned, _ in cuts:
        for run in pruned.rpartition(": ")[2].split(", "):
            first, _, last = run.partition("–")
            named += [f"L{n}" for n in range(int(first[1:]), int(last[1:]) + 1)] if last else [run]
    assert sorted(named) == sorted(end.label for end in ends if end.path not in paths)


@given(any_trees, all_settings, booleans())
def test_each_row_has_the_number_of_its_step_in_the_player(tree, settings, deepen):
    try:
        solution = solve(tree.text(), **settings | {"algorithm": "alphabeta", "deepen": deepen})
    except InputError:  # deepening needs estimates
        assume(False)
    report, scene = report_of(solution), Scene(solution.tree)
    steps = report.steps(scene).steps
    rows = [row for table in report.answer().tables if "Step" in table.header for row in table.rows]
    numbers = [row[0] for row in rows]
    assert numbers == sorted(set(numbers))
    assert rows or not solution.root.children
    for number, node, event, *_ in rows:
        step = steps[number]
        assert node.startswith(f"{scene.items[step.item].node.label} (")
        assert (event == "starts") == bool(re.search(r"\d moves? to try|picks from", step.say))
        assert ("returns" in event) == bool(re.search(r"(so|bound:) .* is worth", step.say))


def test_a_tree_that_the_player_folds_has_no_step_numbers():
    *_, steps = report_of(solve([list(range(20))] * 20, algorithm="alphabeta")).answer().tables
    assert steps.header == ["Node", "Event", "α", "β"]
    assert steps.rows[0][:2] == ["A (Max)", "starts"]
    report = report_of(solve("[[3, 12], [2, 40]]", algorithm="alphabeta"))
    assert "Step" in report.answer().tables[-1].header
    assert "Step" not in report.answer({"1": CLOSED}).tables[-1].header


def test_a_long_run_of_leaves_is_a_range():
    answer = exam_answer(solve([5, [0, *range(12)]], algorithm="alphabeta"))
    assert "Leaves pruned: L3–L14\n" in answer


def test_a_readers_labels_stay_text():
    quoted = HOSTILE.replace("\\", "\\\\").replace('"', '\\"')
    view = exam_view(solve(f'A\n  "=1+1" -> 3\n  "{quoted}" -> 1', algorithm="alphabeta"))
    assert "<img" not in view["html"]
    assert r"\end{x}" not in view["files"]["tex"]
    assert ["Best move", "'=1+1"] in list(csv.reader(io.StringIO(view["files"]["csv"])))


def test_the_shell_writes_each_kind(tmp_path):
    done = minimax("answer", "-", "--algorithm", "alphabeta", "-o", tmp_path / "a.csv", text=EIGHT)
    assert done.returncode == 0
    assert "16,E (Max),reads 5 at L3,5,3\n" in (tmp_path / "a.csv").read_text("utf-8")


def test_a_huge_tree_is_refused():
    with pytest.raises(InputError, match="at most 2,000 nodes"):
        exam_answer(solve(list(range(2000))))


def test_the_answer_for_bounds_deepening_and_tuples():
    chance = "MAX\n  CHANCE\n    MIN: 2 2\n    MIN: 1 2\n  CHANCE\n    MIN: 0 2\n    MIN: -1 0"
    bounded = exam_answer(solve(chance, algorithm="alphabeta", bounds=(-2, 2)))
    assert "G: L7, L8  at most 1 ≤ α = 1.5" in bounded
    assert "gets 0 from F: now [−2, 1]" in bounded
    estimates = "A\n B = 4\n  3\n  5\n C = 1\n  2\n  9\n D = 8\n  6\n  7"
    deepened = exam_answer(solve(estimates, deepen=True))
    assert "Their values: 6, 7, 3, 2\n" in deepened
    assert "Evaluations: 7\nWithout sorting: 8" in deepened
    _, *nodes = report_of(solve("[[(1,1),(-2,0)],[(0,1),(-1,3)]]")).answer().tables[0].rows
    assert nodes == [["B", "P2", "L1", "(1, 1)"], ["C", "P2", "L4", "(−1, 3)"]]


def test_an_estimate_under_chance_is_not_taken_for_the_missing_odds():
    assert solve("CHANCE\n  (1) 3\n  MAX = 0\n    1\n    2", depth=1).value == 3
