"""Questions on a matrix game."""

from collections.abc import Sequence
from fractions import Fraction

from minimax_core.analysis.dominance import COLUMNS, ROWS
from minimax_core.analysis.matrix_game import MatrixSolution
from minimax_core.formats.matrix import read_matrix
from minimax_core.lessons.question import LessonQuestion, NumberQuestion, QuestionSpec
from minimax_core.model.errors import InputError
from minimax_core.model.matrix import Matrix
from minimax_core.model.values import show_value, simplest
from minimax_core.views.matrix.words import headings, show_exact
from minimax_core.views.narration.words import join_words
from minimax_core.views.table import Row, Table


def _with_table(matrix: Matrix, question: LessonQuestion) -> LessonQuestion:
    entries: Sequence[Row] = matrix.cells
    if matrix.second_payoffs:
        lines = zip(matrix.cells, matrix.second_payoffs, strict=True)
        entries = [[[a, ", ", b] for a, b in zip(*line, strict=True)] for line in lines]
    rows = zip(headings(matrix, ROWS), entries, strict=True)
    table = Table(
        ["", *headings(matrix, COLUMNS)],
        [[name, *cells] for name, cells in rows],
        has_row_headings=True,
    )
    question.html = table.html({"class": "mm-table"})
    return question


def safest(spec: QuestionSpec) -> LessonQuestion:
    """Ask for the row, or for Min the column, with the best worst case."""
    solved, is_max = MatrixSolution(read_matrix(spec.text)), spec.player == "max"
    names = headings(solved.matrix, ROWS if is_max else COLUMNS)
    worst = dict(zip(names, solved.row_minima if is_max else solved.column_maxima, strict=True))
    best = solved.maximin if is_max else solved.minimax
    named = join_words([name for name in names if worst[name] == best], "or")
    question = LessonQuestion(
        "choice", f"{spec.player.title()} picks {named}, whose worst case is {show_value(best)}."
    )
    for name, case in worst.items():
        say = f"With {name}, {'Min can hold Max to' if is_max else 'Max can get'}"
        say += f" {show_value(case)}. There is a safer choice."
        question.add(name, case == best, say)
    return _with_table(solved.matrix, question)


def better(spec: QuestionSpec) -> LessonQuestion:
    """Ask which row is at least as good as every other, whatever the column."""
    matrix = read_matrix(spec.text)
    rows, columns = headings(matrix, ROWS), headings(matrix, COLUMNS)
    maxima = [max(column) for column in zip(*matrix.cells, strict=True)]
    beaten = {
        name: [c for c, cell, most in zip(columns, row, maxima, strict=True) if cell < most]
        for name, row in zip(rows, matrix.cells, strict=True)
    }
    best = [name for name in rows if not beaten[name]]
    solution = f"{best[0]} is never worse." if best else "It depends on what the opponent does."
    question = LessonQuestion("choice", solution)
    for name, against in beaten.items():
        question.add(name, not against, f"Against {against[0]}, it is not." if against else "")
    question.add("It depends", not best, "One of them is never worse.")
    return _with_table(matrix, question)


def value(spec: QuestionSpec) -> LessonQuestion:
    """Ask what the table is worth in mixed strategies."""
    solved = MatrixSolution(read_matrix(spec.text))
    method = "Find the mix that pays Max the same against each column that Min would use."
    if solved.saddles:
        method = "Compare the rows' worst cases with the columns' worst cases."
    question = NumberQuestion(solved.value, "The table is worth {} to Max.", method)
    question.add_wrong(solved.maximin, "Max is sure of that without mixing. A mix gets more.")
    question.add_wrong(solved.minimax, "Min gives up that without mixing. A mix gives up less.")
    cells = [cell for row in solved.matrix.cells for cell in row]
    mean = simplest(Fraction(1, len(cells)) * sum(cells))
    if mean not in cells:  # else it may have been read off the table
        question.add_wrong(mean, f"That is the plain average of the cells. {method}")
    return _with_table(solved.matrix, question)


def probability(spec: QuestionSpec) -> LessonQuestion:
    """Ask for the probability of the first row in Max's only optimal mix."""
    solved = MatrixSolution(read_matrix(spec.text))
    if not solved.rows_unique:
        raise InputError("Max has several best mixes in this table, so no one answer is right.")
    name, share = headings(solved.matrix, ROWS)[0], solved.rows[0]
    question = NumberQuestion(
        share,
        f"Max plays {name} with probability {show_exact(share)}.",
        "Look for a saddle point before you mix: a cell that is the smallest in its row, and the "
        "largest in its column."
        if solved.saddles
        else "Call it p. Write Max's average against each column, and make the lowest highest.",
    )
    # With more rows one share does not fix the mix, and with a saddle point Max need not mix.
    if len(solved.rows) == 2 and not solved.saddles:
        question.add_wrong(1 - share, "That is the other row's share.")
        for pure in (0, 1):
            question.add_wrong(pure, "Min could foresee that, and pick the best column against it.")
        even = "Against an even mix, Min has a column that pays Max less."
        question.add_wrong(Fraction(1, 2), even)
    return _with_table(solved.matrix, question)
