"""Algorithms as listings: the recipe for a new one, their forms, and marks that go missing."""

import importlib
import json
from pathlib import Path

import pytest

from minimax_core import InputError, solve
from minimax_core.cli import main
from minimax_core.jobs import tree as tree_jobs
from minimax_core.jobs.menus import algorithm_facts
from minimax_core.model.algorithm import ALGORITHMS
from minimax_core.textbook.listing import ListingError
from tests.extensions import algorithm

TIE = "[[5, 6], [5, 1], [4, 9]]"


def sentences(text, **settings):
    return [step["say"] for step in tree_jobs.view(text, settings, {})["steps"]]


@pytest.mark.parametrize("cutoff", ["equal", "strict"])
@pytest.mark.parametrize("fail", ["soft", "hard"])
def test_a_new_algorithm_is_one_file_and_one_line(monkeypatch, capsys, tmp_path, cutoff, fail):
    monkeypatch.setitem(ALGORITHMS, "reworded", algorithm.REWORDED)
    rules = {"cutoff": cutoff, "fail": fail}
    assert sentences(TIE, algorithm="reworded", **rules) == sentences(
        TIE, algorithm="alphabeta", **rules
    )
    source = tree_jobs.view(TIE, {"algorithm": "reworded", **rules}, {})["source"]
    assert ("if beta < alpha:" in source) == (cutoff == "strict")
    assert "@" not in source
    assert algorithm_facts()["reworded"] == {
        "title": "Reworded",
        "prunes": True,
        "forms": ["single"],
    }
    (tmp_path / "tree").write_text(TIE)
    flags = ["--algorithm", "reworded", "--cutoff", cutoff, "--json"]
    assert main(["tree", str(tmp_path / "tree"), *flags]) == 0
    read = json.loads(capsys.readouterr().out)["leaves_evaluated"]
    assert read == {"equal": 4, "strict": 5}[cutoff]


def test_an_algorithm_without_a_chance_branch_refuses_chance(monkeypatch):
    monkeypatch.setitem(ALGORITHMS, "reworded", algorithm.REWORDED)
    with pytest.raises(InputError, match=r"Line 2.*no place for chance"):
        solve("max\n  chance\n    1\n    3\n  0", algorithm="reworded")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("  # @strict if beta < alpha:", "", "no line marked @strict"),
        ("@strict if beta < alpha:", "@strict if beta <= alpha:", "@strict changes nothing"),
        ("@cut", "@cutoff", "unknown mark @cutoff"),
        ("  # @choose", "", "no line marked @choose"),
        (", prunes=True", "", "must take game, state and depth"),
        ("prunes=True", "prunes=True, negates=True", "would be false"),
        ("value", "result", "needs a variable value"),
    ],
)
def test_a_mismatch_fails_loudly(monkeypatch, tmp_path, old, new, cause):
    name = f"changed_{tmp_path.name}"
    (tmp_path / f"{name}.py").write_text(Path(algorithm.__file__).read_text().replace(old, new))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(ALGORITHMS, "reworded", importlib.import_module(name).REWORDED)
    with pytest.raises(ListingError, match=cause):
        solve(TIE, algorithm="reworded")


def test_a_pair_of_functions_runs_the_lines_that_it_shows():
    view = tree_jobs.view(TIE, {"algorithm": "alphabeta", "form": "pair", "root": "min"}, {})
    lines = view["source"].split("\n")
    entered = [step for step in view["steps"] if "to try, with" in step["say"]]
    assert [step["call"].partition("(")[0] for step in entered] == ["min_value", *3 * ["max_value"]]
    assert all(lines[step["line"] - 1].startswith(f"def {step['call'][:9]}") for step in entered)
    [cut] = [step for step in view["steps"] if "cause" in step]
    assert lines[cut["line"] - 1].strip() == "break"
    assert cut["line"] < lines.index("")


def test_a_pair_of_functions_refuses_a_player_who_moves_twice():
    with pytest.raises(InputError, match=r"Line 2.*Max moves twice"):
        solve("max\n  max\n    1\n    3\n  0", form="pair")


def test_the_short_form_has_six_lines_and_compares_all_values_at_once():
    view = tree_jobs.view(TIE, {"form": "short"}, {})
    assert len(view["source"].split("\n")) == 6
    last = view["steps"][-2]
    assert last["say"] == "Max takes the largest of 5, 1 and 4, so A is worth 5."
    assert (last["line"], view["items"][last["option"]]["path"]) == (6, "1")


def test_a_depth_can_count_up():
    text = "MAX\n  a -> = 6\n    1\n  b -> = 2\n    9"
    view = tree_jobs.view(text, {"form": "count-up", "depth": 1}, {})
    assert (view["value"], "depth + 1" in view["source"]) == ("6", True)
    assert [step["call"] for step in view["steps"][1:3]] == [
        "minimax(root, depth=0)",
        "minimax(a, depth=1)",
    ]


@pytest.mark.parametrize("form", ["short", "count-up", "pair"])
@pytest.mark.parametrize(
    ("text", "settings", "value"),
    [
        ("max\n  chance\n    1\n    3\n  0", {}, "2"),
        ("max\n  max\n    1\n    3\n  0", {}, "3"),
        ("[[1, 3], 0]", {"opponent": "random"}, "2"),
        ("A\n  B = 4\n    3\n  C = 1\n    5", {"deepen": True}, "5"),
        ("[" * 200 + "7" + "]" * 200, {}, "7"),
    ],
    ids=["chance", "two moves", "random opponent", "deepening", "deep"],
)
def test_a_course_s_form_never_keeps_a_tree_from_being_solved(form, text, settings, value):
    assert tree_jobs.view(text, settings, {}, {"form": form})["value"] == value


def test_the_window_closes_at_a_cut_off():
    view = tree_jobs.view("[[5, 6], [4, 700]]", {"algorithm": "alphabeta"}, {})
    numbers, steps = view["window"]["numbers"], view["window"]["steps"]
    shown = [[numbers[place][0] for place in step] for step in steps]
    [cut] = [place for place, step in enumerate(view["steps"]) if "cause" in step]
    assert (shown[0], shown[cut], len(shown)) == (["−∞", "∞"], ["5", "4", "4"], len(view["steps"]))
    assert [place for _, place in numbers] == [0, 14, 50, 86, 100]
