"""Exam questions on bounds, a random opponent and iterative deepening, and bad input to each."""

import re
from fractions import Fraction

import pytest

from minimax_core import InputError, Node, Player, Settings, Tree, draw, read_tree, search, solve
from minimax_core.boards import make_game
from minimax_core.jobs import tree as jobs
from minimax_core.practice.spec import Spec, make_problem
from minimax_core.results.kinds import report_of
from minimax_site.figures.fence import Fence
from tests.support.commands import minimax_json
from tests.support.lessons import Lesson

CARELESS = "[[3, 12, 9], [2, 4, 6], [15, 6, 0]]"
DICE = Lesson("faster-search").figure("bounds=-2,2")
ESTIMATED = Lesson("faster-search").figure("deepen")
PRUNING = {"algorithm": "alphabeta"}
RANDOM = {"opponent": "random"}


def read(solution):
    return [visit.state for visit in solution.visits() if not visit.children]


def test_pruning_under_chance_leaves_the_last_three_unread():
    solution = solve(DICE, bounds=(-2, 2), **PRUNING)
    assert solution.value == Fraction(3, 2)
    assert [leaf.path for leaf in read(solution)] == ["1.1.1", "1.1.2", "1.2.1", "1.2.2", "2.1.1"]
    assert solve(DICE, **PRUNING).leaves_evaluated == 8
    assert solve(DICE, bounds="-10,10", **PRUNING).leaves_evaluated == 7
    view = jobs.view(DICE, {"bounds": "-2,2", **PRUNING}, {})
    right = [item["path"] for item in view["items"]].index("2")
    shown = [
        c.get("value") for step in view["steps"] for c in step["changes"] if c["item"] == right
    ]
    assert shown == [None, "[−2, 2]", "[−2, 1]", "≤ 1"]
    cut = next(step for step in view["steps"] if "the last outcome is pruned" in step["say"])
    assert view["source"].split("\n")[cut["line"] - 1].strip() == "return high"


@pytest.mark.parametrize(
    "line",
    [
        "bounds: -2, 2",
        "Leaves lie in [−2, 2].",
        "# Bounds = -2..2",
        "All leaves are between -2 and 2",
    ],
)
def test_a_line_of_the_text_gives_the_bounds(line):
    for text in (f"{line}\n{DICE}", f"{DICE}{line}"):
        view = jobs.view(text, {}, {}, PRUNING)
        assert (view["summary"][-1], view["notes"]) == ("5 of 8 leaves read", [])


@pytest.mark.parametrize("bounds", ["0,10", ",10", "-inf,10", "(−∞, 10]", (None, 10)])
@pytest.mark.parametrize("form", ["single", "short", "pair"])
def test_the_search_stops_at_the_best_score_that_there_is(bounds, form):
    solution = solve("[[4,10],[10,10],[3,7]]", bounds=bounds, form=form, **PRUNING)
    assert [leaf.path for leaf in read(solution)] == ["1.1", "1.2", "2.1", "2.2"]
    assert (solution.value, str(solution.best_move), solution.tree.notes) == (10, "2", [])


def test_an_open_bound_is_told_and_limits_an_unknown():
    text = "Leaves lie in (-inf, 10]\n[[4,x],[3,7]]"
    assert jobs.view(text, PRUNING, {})["steps"][1]["say"].startswith("No score is above 10, so β")
    cases = minimax_json("tree", "-", "--algorithm", "alphabeta", text=text)["cases"]
    assert (cases[0]["from"], cases[-1]["to"], cases[-1]["to_included"]) == ("-inf", 10, True)


def test_a_node_may_be_called_bounds():
    assert solve("top: bounds other\nbounds: 1, 2\nother: 0, 5").value == 1


def test_an_efg_file_keeps_the_bounds():
    again = solve(draw(solve(DICE, bounds="-2,2", **PRUNING), "efg"))
    assert (again.leaves_evaluated, again.tree.notes) == (5, [])


@pytest.mark.parametrize(
    ("text", "settings", "note"),
    [
        (DICE, {"bounds": "-2,2"}, "Only alpha-beta uses the bounds"),
        (f"bounds: -2, 2\n{DICE}", {"bounds": "-3,3", **PRUNING}, "the text's bounds, [−2, 2]"),
        ("MAX\n 1\n 2", RANDOM, "Min never moves"),
    ],
)
def test_a_setting_that_plays_no_part_is_named(text, settings, note):
    tree = read_tree(text)
    (said,) = report_of(solve(tree, **settings)).json()["notes"]
    assert note in said
    assert tree.notes == []


@pytest.mark.parametrize(
    ("text", "settings", "error"),
    [
        (DICE, {"bounds": "0,2", **PRUNING}, "Line 14, column 7: The leaf “L7” is −1, outside"),
        (
            ESTIMATED,
            {"bounds": "2,9", "deepen": True},
            "Line 5, column 3: The estimate of “C” is 1",
        ),
        (f"{DICE}bounds: 2, -2", {}, "Line 16, column 9: The lower bound comes first"),
        (f"bounds: -2, 2\nbounds: -3, 3\n{DICE}", {}, "Line 2, column 9: The text gives other"),
        (DICE, {"bounds": "2"}, "two numbers"),
        (DICE, {"bounds": "a,2"}, "In the bounds, “a” is not a number"),
        (DICE, {"bounds": "-inf,inf"}, "no finite end"),
        (DICE, {"deepen": "no"}, "true or false"),
        (ESTIMATED.replace(" = 1", ""), {"deepen": True}, "Line 5, column 3: Iterative deepening"),
        ("[" * 31 + "1" + "]" * 31, {"deepen": True}, "at most 30 passes"),
        (Tree(Node(children=[Node(0.1)])), {"bounds": "0,1"}, "exact numbers"),
    ],
)
def test_bad_input_gets_its_place_and_cause(text, settings, error):
    with pytest.raises(InputError, match=re.escape(error)):
        solve(text, **settings)


def test_deepening_counts_a_node_once_for_each_pass_that_reaches_it(monkeypatch):
    monkeypatch.setattr("minimax_core.textbook.solution.MOST_NODES_IN_PASSES", 14)
    with pytest.raises(InputError, match="at most 14 nodes"):
        solve(ESTIMATED, deepen=True)
    assert solve(ESTIMATED, deepen=True, depth=1).value == 8


def test_a_game_has_none_of_these_settings():
    with pytest.raises(InputError, match="deepen is for solve"):
        search(make_game("nim"), Settings(deepen=True))


def test_a_random_opponent_lifts_the_value_from_3_to_8():
    tree = read_tree(CARELESS)
    assert [solve(tree, **RANDOM).value, solve(tree).value] == [8, 3]
    bolder = solve(CARELESS.replace("15", "21"), **RANDOM)
    assert (bolder.value, str(bolder.best_move)) == (9, "3")
    deeper = solve("[[[1, 5], [2, 3]], 0]", **RANDOM)
    assert (deeper.value, deeper.tree.find("1.1").player) == (4, Player.MAX)


def test_edits_against_a_random_opponent_leave_min_in_the_text():
    for path, action, argument in (("", "order", "worst"), ("1", "add", ""), ("2.1", "delete", "")):
        edited = jobs.edit(CARELESS, RANDOM, path, action, argument)
        assert edited["settings"] == RANDOM
        assert re.fullmatch(r"[\[\]\d,\s]+", edited["text"])
    items = jobs.view(CARELESS, RANDOM, {})["items"]
    assert [item["path"] for item in items if item.get("isRandomMin")] == ["1", "2", "3"]
    assert not any("probability" in item for item in items)


def test_bounds_stay_with_the_text_until_an_edit_rewrites_it():
    text = f"bounds: -2, 2\n{DICE}"
    assert jobs.edit(text, {}, "1.1.1", "value", "1")["settings"] == {}
    assert jobs.edit(text, {}, "1.1.1", "delete", "")["settings"] == {"bounds": "-2,2"}


def test_a_problem_states_a_trees_bounds_and_marks_by_them():
    problem = make_problem(Spec("alphabeta", text="bounds: 0, 8\n[[4,8],[8,8],[3,7]]"))
    assert "start with α = 0 and β = 8" in " ".join(problem.rules())
    answer = {"value:": "8", "move": "2", "cut:3": "yes"}
    assert set(problem.mark(answer).marks.values()) == {"right"}
    assert problem.mark(answer | {"cut:3": ""}).having("wrong")


def test_practice_never_grades_a_random_opponent_as_min():
    try:
        problem = make_problem(Spec(text=CARELESS, settings=RANDOM))
    except InputError as error:
        assert "chance nodes" in error.message
    else:
        assert problem.solution.value == 8


def test_progressive_deepening_takes_seven_evaluations_and_eight_without_sorting():
    solution = solve(ESTIMATED, deepen=True)
    assert [node.name or node.value for node in read(solution)] == ["B", "C", "D", 6, 7, 3, 2]
    assert (solution.value, solution.best_move.name, solution.leaves_evaluated) == (6, "D", 7)
    assert solve(ESTIMATED, deepen=True, algorithm="minimax").leaves_evaluated == 9
    view = jobs.view(ESTIMATED, {"deepen": True, **PRUNING}, {})
    assert view["passes"]["rows"] == [
        ["Depth 1", "B, C, D", "8", "3", "3"],
        ["Depth 2", "D, B, C", "6", "4", "5"],
        ["Total", "", "", "7", "8"],
    ]
    assert any(step["say"].endswith("highest first: D, B, C.") for step in view["steps"])
    unfinished = jobs.view(ESTIMATED.replace(" = 1", ""), {"deepen": True}, {})
    assert unfinished["summary"] == ["No value yet", "2 of 3 estimates typed"]


def test_the_shell_and_fences_take_all_three():
    flags = ["--deepen", "--bounds=0,9", "--opponent", "random"]
    found = minimax_json("tree", "-", *flags, text=ESTIMATED)
    assert (found["value"], found["settings"]["algorithm"]) == ("13/2", "alphabeta")
    assert [search["leaves_evaluated"] for search in found["passes"]] == [3, 4]
    fence = Fence("minimax-tree deepen bounds=0,9 opponent=random", ESTIMATED, "")
    assert report_of(solve(ESTIMATED, **fence.settings())).json() == found
