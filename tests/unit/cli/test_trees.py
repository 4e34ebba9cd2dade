import pytest

from tests.support.commands import minimax, minimax_json
from tests.support.searching_programs import program
from tests.support.trees import TWO_PLY


def test_json():
    result = minimax_json("tree", "-", "--algorithm", "alphabeta", text="[[5,6],[4,7]]")
    assert result["visited"] == ["root", "1", "1.1", "1.2", "2", "2.1"]
    assert (result["value"], result["best_move"], result["leaves_evaluated"]) == (5, "1", 3)


@pytest.mark.parametrize(("text", "value"), [("[5.5]", "11/2"), ("[-inf]", "-inf"), ("[4/2]", 2)])
def test_json_values_are_exact(text, value):
    assert minimax_json("tree", "-", text=text)["value"] == value


def test_flags_reach_the_search():
    assert minimax_json("tree", "-", "--root", "min", text=TWO_PLY)["value"] == 6
    assert minimax_json("tree", "-", "--branching", "4", text="1 2 3 4")["value"] == 4


def test_a_window_and_the_orders():
    failed = minimax_json("tree", "-", "--window=-1,1", text="[[3, 4], [0, 1]]")
    assert (failed["value"], failed["bound"], failed["fails"]) == (3, "lower", "high")
    found = minimax_json("tree", "-", "--orders", text="[[6,7],[[1,2,0,1],5]]")
    assert (found["fewest_leaves"], found["most_leaves"]) == (3, 7)
    assert found["fewest_order"] == "[[6, 7], [5, [1, 2, 0, 1]]]"


def test_text_for_a_person():
    assert minimax("tree", "-", text="MAX\n A -> 3\n B -> 7").stdout.startswith(
        "▲ 7\n├─ A → 3\n└─ B → 7  ← best line\n\nValue 7, best move B\n"
    )


@pytest.mark.parametrize(
    ("ending", "mark"), [("svg", "<svg"), ("tex", "{forest}"), ("dot", "digraph"), ("efg", "EFG 2")]
)
def test_draw(tmp_path, ending, mark):
    assert minimax("draw", "-", "-o", tmp_path / f"t.{ending}", text=TWO_PLY).returncode == 0
    assert mark in (tmp_path / f"t.{ending}").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tree", "-"], "Line 1, column 4"),
        (["tree", "missing.txt"], "Cannot read missing.txt"),
        (["tree", "-", "--depth", "-1"], "from 0 up"),
        (["draw", "-", "-o", "t.bmp"], ".svg"),
    ],
)
def test_bad_input_exits_2(arguments, cause):
    done = minimax(*arguments, text="[1,oops]")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_run_takes_the_tree_that_a_program_searches():
    source = program("alpha-beta", "[[3, 5], [i * i for i in range(1, 4)]]")
    result = minimax_json("tree", "-", "--run", text=source)
    assert (result["value"], result["leaves_evaluated"]) == (3, 5)
    assert "held open" in result["notes"][1]
    assert "▲" in minimax("draw", "-", "--run", text=source).stdout


def test_a_program_is_run_only_when_asked_and_then_confined(tmp_path):
    file, trace = tmp_path / "search.py", tmp_path / "trace"
    file.write_text(f"def mark():\n    open({str(trace)!r}, 'w')\nmark()\n")
    unasked, asked = minimax("tree", file), minimax("tree", file, "--run")
    assert (unasked.returncode, asked.returncode) == (2, 2)
    assert unasked.stderr.count("--run") == 1
    assert "outside its scratch folder" in asked.stderr
    assert not trace.exists()
    assert "--run" not in minimax("tree", "-", text="[1, 2").stderr
