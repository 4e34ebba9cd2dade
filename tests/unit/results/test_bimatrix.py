"""Tables with two payoffs, in the lab, the shell and Python."""

import json
from fractions import Fraction

import pytest

from minimax_core import AmbiguousError, InputError, solve_matrix
from minimax_core.cli import main
from minimax_core.jobs.tree import export_matrix
from minimax_core.lessons.catalogue import question_of
from minimax_core.lessons.question import QuestionSpec
from minimax_core.model.errors import LimitError
from minimax_core.results.document import view

EXAM = "(4,1) (0,0)\n(1,0) (2,3)"
LISTS = [[(4, 1), (0, 0)], [(1, 0), (2, 3)]]
PAYOFFS = [(4, 1), (2, 3), (Fraction(8, 5), Fraction(3, 4))]


def payoffs(source, format=None):
    return [found.payoffs for found in solve_matrix(source, format).equilibria]


def test_all_equilibria_of_an_exam(tmp_path, capsys):
    (file := tmp_path / "game.txt").write_text(EXAM)
    main(["matrix", str(file), "--json"])
    assert json.loads(capsys.readouterr().out) == {
        "equilibria": [
            {"rows": [1, 0], "columns": [1, 0], "payoffs": [4, 1]},
            {"rows": [0, 1], "columns": [0, 1], "payoffs": [2, 3]},
            {"rows": ["3/4", "1/4"], "columns": ["2/5", "3/5"], "payoffs": ["8/5", "3/4"]},
        ],
        "infinitely_many": False,
        "dominated": [],
        "notes": [],
    }
    assert view(EXAM, {}, {})["summary"] == ["3 Nash equilibria", "2 pure", "1 mixed"]


@pytest.mark.parametrize(
    "source",
    [
        LISTS,
        tuple(map(tuple, LISTS)),
        dict(zip("UD", LISTS, strict=True)),
        f"game = {LISTS}",
        "| | L | R |\n|-|-|-|\n| U | 4, 1 | 0, 0 |\n| D | 1, 0 | 2, 3 |",
        r"\begin{pmatrix} (4,1) & (0,0) \\ (1,0) & (2,3) \end{pmatrix}",
        ',L,R\nU,"(4,1)","(0,0)"\nD,"(1,0)","(2,3)"',
        EXAM + "\nThe first payoff is the row player's, and the second is of the column player.",
    ],
)
def test_notations(source):
    assert payoffs(source) == PAYOFFS


@pytest.mark.parametrize(
    "text",
    [
        "4,1 0,0\n1,0 2,3",
        "4,1\t0,0\n1,0\t2,3",
        ',L,R\nU,"4,1","0,0"\nD,"1,0","2,3"',
        "| | L | R |\n|-|-|-|\n| U | 4,1 | 0,0 |\n| D | 1,0 | 2,3 |",
        r"\begin{array}{cc} 4,1 & 0,0 \\ 1,0 & 2,3 \end{array}",
    ],
)
def test_pairs_that_may_be_decimals_are_asked_about(text):
    with pytest.raises(AmbiguousError) as caught:
        solve_matrix(text)
    assert [offer.format for offer in caught.value.offers] == ["decimal-commas", "pairs"]
    assert payoffs(text, "pairs") == PAYOFFS
    assert solve_matrix(text, "stored").value == solve_matrix(text, "decimal-commas").value


@pytest.mark.parametrize("words", ["Years in prison", "The column player's payoff comes first."])
def test_words_that_would_change_the_game_are_asked_about(words):
    with pytest.raises(AmbiguousError):
        solve_matrix(f"{EXAM}\n{words}")


def test_a_tree_of_pairs_stays_one_and_offers_the_table():
    shown = view(str(LISTS), {}, {})
    [offer] = shown["reading"]["ambiguities"][0]["offers"]
    assert shown["kind"] == "payoffs"
    assert view(str(LISTS), {"format": offer["format"]}, {})["summary"][0] == "3 Nash equilibria"


def test_weak_dominance_loses_no_equilibrium_from_the_list():
    text = "(1,1) (0,0)\n(0,0) (0,0)"
    assert payoffs(text) == [(1, 1), (0, 0)]
    assert "Row 2 is weakly dominated by row 1" in view(text, {}, {})["matrix"]["says"][1]


def test_infinitely_many():
    text = "(0,4) (0,4)\n(-1,1) (2,2)"
    solved = solve_matrix(text)
    mixes = [found.columns for found in solved.equilibria if found.rows == (1, 0)]
    assert mixes == [(1, 0), (Fraction(2, 3), Fraction(1, 3))]
    assert view(text, {}, {})["summary"][0] == "Infinitely many Nash equilibria"


def test_the_largest_table_and_one_more():
    def coordination(size):
        return [[(int(r == c),) * 2 for c in range(size)] for r in range(size)]

    assert len(payoffs(coordination(7))) == 2**7 - 1
    assert "\n127 " in export_matrix(str(coordination(7)), "txt")["text"]
    with pytest.raises(LimitError, match="14 together"):
        solve_matrix(coordination(8))


def test_labels_stay_text():
    text = "| | <i> | R&D |\n|-|-|-|\n| =<img> | 4, 1 | 0, 0 |\n| D | 1, 0 | 2, 3 |"
    shown = view(text, {"format": "matrix"}, {})["matrix"]["table"]
    assert "<i" not in shown
    assert "'=<img>" in export_matrix(text, "csv")["text"]
    assert r"R\&D" in export_matrix(text, "tex")["text"]


def test_no_question_gives_such_a_table_a_value():
    with pytest.raises(InputError, match="no value"):
        question_of(QuestionSpec("value", EXAM, {"format": "matrix"}))


def test_cells_of_three_payoffs_are_not_taken_for_rows_unasked():
    with pytest.raises(InputError, match="three or more payoffs"):
        solve_matrix("(4,1,1) (0,0,1)\n(1,0,1) (2,3,1)")


def test_the_players_may_be_named_above_and_beside_the_table():
    text = (
        "         Player 2\n          C      D\nPlayer 1  C  -1,-1  -3,0\n          D  0,-3  -2,-2"
    )
    assert [tuple(found.payoffs) for found in solve_matrix(text).equilibria] == [(-2, -2)]
