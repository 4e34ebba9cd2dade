"""A starting window, the extremes over all orders, and leaves that are wins and losses."""

import json

import pytest

from minimax_core import InputError, exam_answer, solve
from minimax_core.analysis.generate import random_tree
from minimax_core.analysis.ordering import leaves_by_order
from minimax_core.formats.nested import write_nested
from minimax_core.model.errors import AmbiguousError
from minimax_core.practice.spec import Spec, make_problem
from minimax_core.results.document import view
from minimax_core.results.edits import edit
from minimax_core.results.kinds import report_of
from minimax_core.views.strategy_choices import StrategyChoices

TREE = "[[[3,-2],[0,4]],[[-3,-5],[2,1]]]"
RAGGED = "[[6,7],[[1,2,0,1],5]]"


def leaves_read(solution):
    leaves = [node for node in solution.tree.root.walk() if not node.children]
    return [leaves.index(leaf) + 1 for leaf in solution.leaves_read]


def test_known_bounds():
    text = "[[4,10],[10,10],[3,7]]"
    assert leaves_read(solve(text, algorithm="alphabeta", bounds=(None, 10))) == [1, 2, 3, 4]
    assert leaves_read(solve(text, algorithm="alphabeta")) == [1, 2, 3, 4, 5]


def test_a_search_that_fails_high_gives_a_bound_everywhere():
    found = solve(TREE, window=(-1, 1))
    assert leaves_read(found) == [1, 3, 4]
    assert leaves_read(solve(TREE, algorithm="alphabeta")) == [1, 2, 3, 4, 5, 6]
    assert "value≥3" in repr(found)
    assert "≥ 3" in exam_answer(found)
    report = report_of(found).json()
    assert [report[key] for key in ("value", "bound", "fails")] == [3, "lower", "high"]
    assert report["best_move"] is None
    shown = view(f"window: -1, 1\n{TREE}", {}, {})
    assert (shown["value"], shown["summary"][:2]) == ("≥3", ["Value ≥ 3", "fails high"])
    assert any("too high for the starting window" in step["say"] for step in shown["steps"])


def test_the_windows_that_the_lesson_suggests():
    assert solve(TREE, window="-1,1", fail="hard").shown_value == "≥ 1"
    assert solve(TREE, window="2,4").shown_value == "3"
    assert solve(TREE, window="4,6").fails == "low"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"window": "1,1"}, "α = 1 is not below β = 1"),
        ({"window": "3"}, "two numbers"),
        ({"window": "9,12", "bounds": "-5,5"}, "no score within the bounds"),
    ],
)
def test_a_bad_window_gets_its_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        solve(TREE, **settings)


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (TREE, {"algorithm": "minimax"}),
        ("[[3,x],[5,4]]", {}),
        ("[[(3,1),(4,4)],[(5,0),(2,2)]]", {}),
        ("A\n  B = 4\n    3\n    5\n  C = 1\n    2\n    9", {"deepen": True}),
        ("A -> B\nB -> A\nA -> C\nC = 3", {}),
    ],
)
def test_what_cannot_honour_a_window_says_so(text, settings):
    settings = {"algorithm": "alphabeta"} | settings
    shown = view(text, settings | {"window": "-1,1"}, {})
    assert shown["summary"] == view(text, settings, {})["summary"]
    assert any("window" in note for note in shown["reading"]["notes"])


def test_strategies_take_the_true_value():
    assert StrategyChoices(solve(TREE, window="-1,1", fail="hard"), {}).solution.value == 3


def test_a_problem_is_set_from_the_full_window():
    spec = Spec(kind="alphabeta", text=f"window: -1, 1\n{TREE}")
    assert make_problem(spec).solution.leaves_evaluated == 6


def test_a_stored_text_and_a_node_called_window_keep_their_meaning():
    assert solve(f"# window: -1, 1\n{TREE}", format="stored").settings.window is None
    assert solve("A: window door\nwindow: 3, 5\ndoor: 1, 2").value == 3


def test_fewest_and_most_leaves():
    counts = leaves_by_order(solve(RAGGED))
    assert [counts[key] for key in ("fewest", "best", "most")] == [3, 6, 7]
    assert json.loads(edit(RAGGED, {}, "", "order", "fewest")["text"]) == [
        [6, 7],
        [5, [1, 2, 0, 1]],
    ]


def test_orders_beyond_the_limits_are_refused():
    assert "20,000 nodes" in leaves_by_order(solve(write_nested(random_tree(9, 3, 1))))["refusal"]
    wide = solve([[n, n + 1] for n in range(300)])
    assert "500,000 steps" in leaves_by_order(wide)["refusal"]


@pytest.mark.parametrize(
    "text",
    [
        "[[W, L], [D, W]]",
        '[["win", "loss"], ["Draw", "win"]]',
        "W L D W",
        "A\n  D\n    win\n    lose\n  L\n    draw\n    win",
        "Root: Left Right\nLeft: W L\nRight: D W",
    ],
)
def test_wins_losses_and_draws(text):
    found = solve(text)
    assert [leaf.value for leaf in found.leaves_read] == [1, -1, 0, 1]
    assert any("A win was read as 1" in note for note in found.tree.notes)
    assert solve(edit(text, {}, "1.2", "value", "5")["text"]).value == 1


def test_a_letter_that_may_be_a_name_or_an_unknown():
    assert solve("A: B D\nB: W L\nD: W W").value == 1
    with pytest.raises(AmbiguousError, match="may be a node's name"):
        solve("A: B C\nB: W L\nC: D W")
    for word in ("stored", "no-outcomes"):
        assert view("[W, L, D]", {"format": word}, {})["kind"] == "cases"
    assert solve("[[W, L, D], [D, W, D], [L, L, W]]").best_move.index == 1
    with pytest.raises(InputError):
        solve("[[win, 777], [draw, loss]]")


@pytest.mark.parametrize(
    "line", ["alpha = 0, beta = 2", "(α, β) = (0, 2)", "Run alpha-beta with initial window [0, 2]"]
)
def test_a_window_as_homework_states_it(line):
    assert view(f"{line}\n[[3, 4], [2, 5]]", {}, {})["summary"][:2] == ["Value ≥ 3", "fails high"]
