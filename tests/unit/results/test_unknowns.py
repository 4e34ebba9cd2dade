"""Unknown leaves: reading them, the exams' questions on them, and the lab's jobs."""

import json

import pytest

from minimax_core import InputError, always_read, cases, draw, read_tree, solve
from minimax_core.analysis import sweep
from minimax_core.cli import main
from minimax_core.jobs import tree as jobs

EIGHT_BLANKS = "[[[?,?],[?,?]],[[?,?],[?,?]]]"
HALF_RANDOM = """MAX
  Left -> CHANCE
    MIN: 4 8
    CHANCE: 4 8
  Right -> CHANCE
    MIN: x 12
    CHANCE: x 12
"""


def written(text):
    return [node.written for node in read_tree(text).root.walk() if not node.children]


@pytest.fixture
def shell(tmp_path, capsys):
    def run(text, *flags):
        (tmp_path / "tree").write_text(text, encoding="utf-8")
        status = main(["tree", str(tmp_path / "tree"), *flags])
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in flags and not status else printed

    return run


@pytest.mark.parametrize(
    ("text", "leaves"),
    [
        ("[[2x + 1, 3], [5 - x, (x+1)/2]]", "2x + 1|3|5 - x|x/2 + 0.5"),
        ("[[1, x +1], [−x, 2 * y - x]]", "1|x + 1|-x|-x + 2y"),
        ("[[x -1] [2 3]]", "x|-1|2|3"),
        ("[[3, A], [B, 5]]", "3|A|B|5"),
        ("[[a, b], [c, d]]", "a|b|c|d"),
        ("[[A, 3], [B, 5]]", "3|5"),
        ("[x - x, 1]", "0|1"),
        ("(max (min x 1) 2)", "x|1|2"),
        ("max(2, min(x, 1), min(2x + 1, y))", "2|x|1|2x + 1|y"),
        ("A\n  x - 1\n  x -1", "x - 1|-1"),
        ("3, 2x + 1, 5, 6", "3|2x + 1|5|6"),
        ("A\n  B = 2(x + 1)  # twice\n  = y\n  MIN: x -1", "2x + 2|y|x|-1"),
        ("A: B C\nB = 2x + 1\nC: [x, 1]", "2x + 1|x|1"),
        ("{'A': ['B', 'C'], 'B': 'x', 'C': 3}", "x|3"),
        ('{"children": [{"value": "2x + 1"}, {"value": 3}]}', "2x + 1|3"),
        ("A\n├── 2x + 1\n├── x\n└── D = k", "2x + 1|x|k"),
        ('digraph {A -> B; A -> C; B [label="x - 1"]; C [label=3]}', "x - 1|3"),
        (r"\begin{forest}[A [B [$x$] [1]] [$2x+1$]]\end{forest}", "x|1|2x + 1"),
        ("x = 5\ntree = [[x, 2], [3, 4]]", "5|2|3|4"),
    ],
)
def test_unknowns_are_read(text, leaves):
    assert written(text) == leaves.split("|")


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        *[(f"[[1, {leaf}], 2]", (1, 6), "not linear") for leaf in ("x^2", "x * y", "1/x", "xy")],
        ("A\n  B = x²\n  C = 1", (2, 7), "not linear"),
        ("[[1, x/0], 2]", (1, 6), "divides by zero"),
        ("[[1, 4O], 2]", (1, 6), "not a number"),
        ("A\n  x\n  3", (2, 3), "write = x"),
        ("[[(1, x), (2, 3)], [(1, 1)]]", (1, 7), "only a leaf's one score"),
        ("A = x\n  1\n  2", (1, 1), "as an estimate must be"),
        ("a = 3\ntree = [[a + 1, 2], [3, a]]", (2, 10), "a + 1"),
        ("[[1, x], 2]", (1, 6), "x has no value"),
    ],
)
def test_bad_unknowns_get_their_place_and_cause(text, place, cause):
    with pytest.raises(InputError) as raised:
        solve(text)
    assert (raised.value.line, raised.value.column) == place
    assert cause in raised.value.message


def test_letters_that_may_be_names_are_offered_as_names():
    (ambiguity,) = read_tree("[[x, 3], [y, 5]]").ambiguities
    assert solve("[[x, 3], [y, 5]]", format=ambiguity.offers[0].format).value == 5


@pytest.mark.parametrize(
    ("text", "path", "say"),
    [
        ("[2,[x,1]]", "2.2", "Pruned when x ≤ 2."),
        ("[[5,[y,2]],1]", "1.2.2", "Pruned when y ≥ 5."),
        (
            HALF_RANDOM,
            "2",
            "Move Right is chosen when x > 8/3. "
            "Worth 3x/4 + 3 when x ≤ 12 and x/4 + 9 when x > 12.",
        ),
    ],
)
def test_for_which_x(text, path, say):
    assert jobs.what_if(text, {"algorithm": "alphabeta"}, path)["say"] == say


def test_a_strict_cutoff_leaves_out_the_breakpoint():
    first, _ = cases("[2,[x,1]]", algorithm="alphabeta", cutoff="strict")
    assert first.interval.condition("x") == "x < 2"


def test_the_shell_lists_cases_and_claims_no_value_without_one(shell):
    report = shell(HALF_RANDOM, "--json")
    assert (report["value"], report["best_move"], report["notes"]) == (None, None, [])
    keys = ("from", "to", "from_included", "to_included", "value", "best_move")
    assert [[case[key] for key in keys] for case in report["cases"]] == [
        ["-inf", "8/3", False, True, 5, "Left"],
        ["8/3", 12, False, True, "3x/4 + 3", "Right"],
        [12, "inf", False, False, "x/4 + 9", "Right"],
    ]
    assert shell(HALF_RANDOM, "--json", "--let", "x=4")["value"] == 6
    assert "8/3 < x ≤ 12  3x/4 + 3  Right" in shell(HALF_RANDOM).out
    assert "no unknown" not in shell("[1, x]", "--let", "x=1").err
    assert "has the unknown “y”" in shell("[1, x]", "--let", "y=1").err


def test_one_unknown_varies_while_the_others_are_held(shell):
    report = shell("[1, [x, y]]", "--json", "--let", "x=3")
    assert (report["unknown"], [case["to"] for case in report["cases"]]) == ("y", [1, 3, "inf"])
    assert shell("[1, [x, y]]", "--json")["notes"][0].startswith("y was held at 0.")
    assert solve("[1, [x, y]]", let={"x": 3, "y": "5/2"}).value == 2.5


def test_the_leaves_read_whatever_their_values(shell):
    assert [leaf.path for leaf in always_read(EIGHT_BLANKS)] == [
        *("1.1.1", "1.1.2", "1.2.1", "2.1.1", "2.1.2")
    ]
    assert "reads L1, L2, L3, L5, L6 whatever" in shell(EIGHT_BLANKS).out
    view = jobs.view(EIGHT_BLANKS, {"algorithm": "alphabeta"}, {})
    assert view["svg"].count("data-node") - view["svg"].count('"empty sure" transform') == 10


@pytest.mark.parametrize("kind", ["tree", "txt", "dot", "tex", "efg"])
@pytest.mark.parametrize("text", [HALF_RANDOM, "A\n  B = 5 - x\n  MIN\n    = y\n    C = x"])
def test_exports_reopen_with_the_same_value(text, kind):
    let = dict.fromkeys(read_tree(text).unknowns, "7/2")
    solution = solve(text, let=let, algorithm="alphabeta")
    again = solve(draw(solution, kind))
    assert again.value == solution.value
    assert kind == "efg" or written(draw(solution, kind)) == written(text)


def test_what_if_makes_a_leaf_an_unknown_at_its_own_value():
    edited = jobs.edit("[[3, 12], [2, x]]", {"let": "x=9"}, "1.1", "vary", "3")
    assert edited["text"] == "[[y, 12], [2, x]]"
    view = jobs.view(edited["text"], edited["settings"], {})
    assert view["summary"][0] == "Value 3 at y = 3 and x = 9"
    line = view["unknowns"]["line"]
    assert line["stops"][line["stop"]]["let"].endswith("x=9")


@pytest.mark.parametrize(
    ("action", "path", "text"),
    [
        ("add", "2.1", "[2, [[x], 1]]"),
        ("delete", "2.2", "[2, [x]]"),
        ("shift", "2.1", "[2, [1, x]]"),
    ],
)
def test_edits_keep_an_unknown(action, path, text):
    assert jobs.edit("[2, [x, 1]]", {}, path, action, "right")["text"] == text


def test_too_many_cases_leave_the_picture(monkeypatch):
    monkeypatch.setattr(sweep, "MOST_VISITS", 10)
    view = jobs.view("[7, [x, 1]]", {}, {})
    assert (view["value"], "the limit" in view["unknowns"]["problem"]) == ("7", True)
