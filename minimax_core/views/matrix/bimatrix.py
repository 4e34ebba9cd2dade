"""A solved table of pairs: its best responses, its equilibria, and the reasoning in sentences."""

from collections.abc import Callable

from minimax_core.analysis.bimatrix_game import BimatrixSolution
from minimax_core.analysis.dominance import COLUMNS, ROWS
from minimax_core.model.values import Value
from minimax_core.views.matrix.words import dominance, headings, show_exact
from minimax_core.views.narration.words import count_of, shorten
from minimax_core.views.pair_table import NASH_MARK, marked_pair
from minimax_core.views.table import Cell, Content, Table, Tag

_MOST_SHOWN = 16  # equilibria, on a page


def summary(solved: BimatrixSolution) -> list[str]:
    pure = sum(1 in found.rows and 1 in found.columns for found in solved.equilibria)
    count, mixed = len(solved.equilibria), len(solved.equilibria) - pure
    if solved.infinitely_many:
        return ["Infinitely many Nash equilibria", f"blends of {count}", f"{pure} pure"]
    kinds = [f"{number} {kind}" for number, kind in ((pure, "pure"), (mixed, "mixed")) if number]
    return [count_of(count, "Nash equilibrium", "Nash equilibria"), *kinds]


def reasoning(solved: BimatrixSolution, *, on_page: bool) -> list[str]:
    """Paragraphs: how to read the table, what is dominated, and what the list leaves out."""
    says = [
        "One player picks a row and gets the first payoff; the other picks a column, unseen, and "
        f"gets the second. Both want more. {'An underlined' if on_page else 'A starred'} payoff "
        "is a best response, and a cell with two is a pure Nash equilibrium (NE).",
        dominance(solved.matrix, solved.dominated) or "No row or column dominates another.",
    ]
    if any(struck.kind == "weak" for struck in solved.dominated):
        says[-1] += (
            " With weak dominance, another order may leave other strategies, and equilibria can "
            "be lost. Those listed are the whole table's."
        )
    if solved.infinitely_many:
        says.append(
            "The others are blends of those listed, which are called extreme. Two that share one "
            "player's strategy can be blended in any proportions. So can any group in which each "
            "row strategy is listed with each column strategy."
        )
    if on_page and len(solved.equilibria) > _MOST_SHOWN:
        says.append(
            f"The first {_MOST_SHOWN} are listed. An export from the tree lab has them all."
        )
    return says


def _payoff_table(solved: BimatrixSolution) -> Table:
    """The pairs, with best responses marked and dominated lines struck out."""
    firsts, seconds = solved.matrix.cells, solved.matrix.second_payoffs
    struck = {(line.side, line.line) for line in solved.dominated}
    columns = range(len(firsts[0]))

    def heading(side: int, line: int) -> Cell:
        name = headings(solved.matrix, side)[line]
        shown = Tag("s", shorten(name)) if (side, line) in struck else shorten(name)
        return Cell(name, {"class": "mm-line-name"}, in_html=shown)

    def entry(row: int, column: int) -> Cell:
        first, second = firsts[row][column], seconds[row][column]
        are_best = (first == max(line[column] for line in firsts), second == max(seconds[row]))
        mark = NASH_MARK if all(are_best) else None
        plain, in_html = marked_pair((first, second), are_best, mark)
        kind = "mm-struck" if {(ROWS, row), (COLUMNS, column)} & struck else ""
        return Cell(plain, {"class": "mm-in-mix" if mark else kind}, in_html)

    return Table(
        ["", *[heading(COLUMNS, c) for c in columns]],
        [[heading(ROWS, r), *[entry(r, c) for c in columns]] for r in range(len(firsts))],
        has_row_headings=True,
    )


def _equilibrium_table(
    solved: BimatrixSolution, show: Callable[[Value], str] = show_exact, most: int | None = None
) -> Table:
    """A numbered row for each extreme equilibrium, or for the first `most`."""

    def strategy(side: int, mix: tuple[Value, ...]) -> Content:
        shares = zip(headings(solved.matrix, side), mix, strict=True)
        noun = ("Row ", "Column ")[side]
        named = [(noun + name if name.isdecimal() else name, p) for name, p in shares if p]
        parts = [name if p == 1 else f"{name}: {show(p)}" for name, p in named]
        return [Tag("span", part) for part in [*[f"{p}, " for p in parts[:-1]], parts[-1]]]

    table = Table(["", "Row player", "Column player", "Payoffs"], has_row_headings=True)
    for number, (rows, columns, payoffs) in enumerate(solved.equilibria[:most], 1):
        pair = f"({', '.join(map(show, payoffs))})"
        table.rows.append([number, strategy(ROWS, rows), strategy(COLUMNS, columns), pair])
    return table


def html(solved: BimatrixSolution) -> str:
    caption = "Extreme Nash equilibria" if solved.infinitely_many else "Nash equilibria"
    payoffs = _payoff_table(solved).html({"class": "mm-table mm-matrix-table mm-pairs"})
    listed = _equilibrium_table(solved, most=_MOST_SHOWN)
    return payoffs + listed.html({"class": "mm-table mm-equilibria"}, caption=caption)


def write(solved: BimatrixSolution, kind: str) -> str:
    """Both tables, with every equilibrium and no rounding, as a txt, csv or tex file."""
    tables = [_payoff_table(solved), _equilibrium_table(solved, str)]
    if kind == "csv":
        return "\r\n".join(table.csv() for table in tables)
    if kind == "tex":
        return "\n\n".join(table.latex() for table in tables) + "\n"
    payoffs, listed = (table.text(gap=" | ") for table in tables)
    says = reasoning(solved, on_page=False)
    return "\n".join([payoffs, "", ", ".join(summary(solved)), listed, "", *says, ""])
