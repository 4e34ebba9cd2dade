"""Where unknown leaves meet names, boards, bounds, deepening, edits and exports."""

import re
import subprocess
import sys

import pytest

from minimax_core import InputError, always_read, cases, draw, exam_answer, read_tree, solve
from minimax_core.cli import main
from minimax_core.jobs import tree as jobs
from minimax_core.model.formula import FORMULA, LOOSE_FORMULA


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(x (y 3 4) (z 5 6))", 5),
        ("(x(y(4)(8))(z(1)(6)))", 4),
        ("[(x, y), (x, z), (y, 4), (y, 8), (z, 1), (z, 6)]", 4),
        ('[("x", None, None), ("y", "x", 3), ("z", "x", 5)]', 5),
        ('digraph {r -> a; r -> b; a [label="3: x"]; b [label="4\\ny"]}', 4),
        ("bounds = [3, 5]\nb = [2, 4]\ntree = [bounds, b]", 3),
    ],
)
def test_names_stay_names(text, value):
    solution = solve(text)
    assert (solution.value, solution.tree.unknowns) == (value, [])


@pytest.mark.parametrize("label", ["Leaf 1: 2x + 1", "B 2x + 1", "3: 2x + 1"])
def test_a_label_s_formula_is_not_cut_down_to_its_last_number(label):
    assert solve(f"A\n├── {label}\n└── 2", let="x=3").value == 7


def test_letters_read_as_names_are_offered_as_unknowns():
    text = "[x, [y, 3], [z, 5]]"
    (ambiguity,) = read_tree(text).ambiguities
    assert read_tree(text, format=ambiguity.offers[0].format).unknowns == ["x", "y", "z"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[2x3, 1], 4]", "not a number"),
        ("['X', 2, 'O', 4, 'X', 6, 7, 8, 9]", "looks like a board"),
        ("A: x y z\nx: 3\ny: 4", "“z” has neither"),
    ],
)
def test_slips_are_no_unknowns(text, cause):
    with pytest.raises(InputError, match=cause):
        read_tree(text)


def test_a_letter_that_looks_like_a_digit_is_pointed_out():
    assert "“l2” starts with a letter" in read_tree("[[3, l2], [2, 4]]").notes[0]


def test_a_multiple_of_a_numbered_unknown_reopens():
    assert solve(draw(solve("[1, 2*x1]", let="x1=4"), "tree")).value == 8


@pytest.mark.parametrize("pattern", [FORMULA, LOOSE_FORMULA])
@pytest.mark.parametrize("text", ["(x+1)+" * 999, "(" + "x+" * 999 + "1)"])
def test_the_look_for_a_formula_does_not_run_along_a_whole_sum(pattern, text):
    found = re.match(pattern, text)
    assert not found or found.end() < 999


@pytest.mark.parametrize("text", ["CHANCE\n  (0) 3\n  (1) -2", "CHANCE = 7\n  (0/2) 3\n  (2/2) -2"])
def test_the_odds_0_and_1_are_no_line_numbers(text):
    assert solve(text).value == solve(draw(solve(text), "tree")).value == -2


def test_an_edit_does_not_turn_the_other_unknowns_into_names():
    edited = jobs.edit("[[a,5],[b,c]]", {}, "2.2", "value", "4")
    assert read_tree(edited["text"]).unknowns == ["a", "b"]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: cases("[2, [x, y]]"), "y has no value"),
        (lambda: always_read("[(1, 2), [(3, 4), (0, 1)]]"), "nothing is pruned"),
        (lambda: jobs.view("[2, [x, 1]]", {"vary": ["x"]}, {}), "one unknown's name"),
        (lambda: jobs.edit("[(1, -1), (2, -2)]", {}, "1", "vary", "1"), "cannot have an unknown"),
    ],
)
def test_what_cannot_be_answered_is_refused(ask, cause):
    with pytest.raises(InputError, match=cause):
        ask()


def test_a_value_that_breaks_the_bounds_can_still_be_changed():
    view = jobs.view("[2, [x, 1]]", {"let": "x=9", "bounds": "0,3"}, {})
    assert "outside the bounds" in view["problem"]["message"]
    assert view["unknowns"]["values"] == {"x": "9"}


def test_bounds_let_a_pair_of_functions_answer_questions_on_chance():
    text = "MAX\n  CHANCE\n    1\n    = x\n  2"
    settings = {"algorithm": "alphabeta", "form": "pair", "bounds": "0,5"}
    assert "Worth x/2 + 0.5" in jobs.what_if(text, settings, "1")["say"]
    assert jobs.ordering(text, settings)["now"] == 3


def test_an_efg_file_says_that_it_loses_the_unknowns(tmp_path, capsys):
    assert "at x = 3." in jobs.export("[2, [x, 1]]", {"let": "x=3"}, {}, "efg", -1)["warning"]
    (tmp_path / "tree").write_text("[2, [x, 1]]", encoding="utf-8")
    main(["draw", str(tmp_path / "tree"), "--let", "x=3", "-o", str(tmp_path / "out.efg")])
    assert "at x = 3." in capsys.readouterr().err


def test_the_answer_to_deepening_says_how_leaves_are_counted():
    text = "R\n  = 1\n    A = x\n    B = 2\n  = 3\n    C = 4"
    answer = exam_answer(solve(text, deepen=True, let="x=1"))
    assert "Never read" in answer
    assert "Leaves read at depth 1, in order: D, E" in answer


def test_a_plain_tree_loads_no_answer_sheet():
    code = (
        "import sys; from minimax_core.jobs import dispatch, tree; tree.view('[1, 2]', {}, {}); "
        "sys.exit('minimax_core.views.answer' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
