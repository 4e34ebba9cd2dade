"""Strategies in words, and the table that sets one player's against the other's."""

import json
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from math import log10

from minimax_core.analysis.normal_form import NormalForm, StrategyPairs
from minimax_core.analysis.strategies import Strategy
from minimax_core.model.game import MAX, MIN, Player
from minimax_core.model.matrix import Matrix
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Value, show_value
from minimax_core.views.narration.words import choice_names, shorten
from minimax_core.views.table import Cell, Content, Raw, Row, Table, Tag

STAR = Tag("span", "★", {"class": "mm-star"})
LINE_BREAK = Raw("<br>")
MOST_CHOICES_NAMED = 8
_LONGEST_MATRIX_LABEL = 30
_PLAIN_LABEL = re.compile(r'[^→,"]+')
_LIGHTS = ("", "mm-lit", "mm-outcome")  # the class of a cell that lies on 0, 1 or 2 lit lines


def show_count(number: int) -> str:
    """A count in full, or by its order of magnitude if it is too long to read."""
    return f"{number:,}" if number < 10**15 else show_magnitude(log10(number))


def show_magnitude(logarithm: float) -> str:
    """Roughly the number that has this logarithm to base 10."""
    power = int(logarithm)
    if power >= 10**6:
        return f"a number of about {power:,} digits"
    leading = int(10 ** (logarithm - power + 1) + 1e-9) / 10
    return f"about {leading} × 10{superscript(power)}"


def superscript(number: int) -> str:
    return "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(digit)] for digit in str(number))


class Labels:
    """Names for strategies, such as "t→w, n→e". Two different ones never get the same name.

    Programs get them `by_path`: there an unnamed node goes by its path, and its move by a number.
    """

    def __init__(self, tree: Tree, by_path: bool = False) -> None:
        self._players, self._by_path = tree.players, by_path
        self._titles = {n: n.title if by_path else n.label for n in tree.root.walk() if n.children}
        self._uses = Counter(self._titles.values())

    def player(self, side: Player) -> str:
        if not self._players:
            return side.title
        return shorten(self._players[0 if side is MAX else 1])

    def choices(self, strategy: Strategy) -> list[str]:
        return [
            f"{self.place(node)}→{_quoted(self._moves(node)[child.index])}"
            for node, child in strategy.items()
        ]

    def of(self, strategy: Strategy) -> str:
        return ", ".join(self.choices(strategy)) or "no choice to make"

    def place(self, node: Node) -> str:
        """A node's title, with its path if another node has that title too."""
        title = self._titles[node]
        return _quoted(title) + ("" if self._uses[title] == 1 else f" at {node.path or 'root'}")

    def _moves(self, node: Node) -> list[str]:
        if not self._by_path:
            return choice_names(node)
        names = [child.move or child.name or str(child) for child in node.children]
        return names if len(set(names)) == len(names) else [str(n + 1) for n in range(len(names))]


def _quoted(label: str) -> str:
    return label if _PLAIN_LABEL.fullmatch(label) else json.dumps(label, ensure_ascii=False)


class StrategyTable(ABC):
    """A normal form, with the first player's strategies as rows and the second's as columns.

    `names` may give each of a player's strategies a name of its own, such as 1A.
    """

    css_class: str

    def __init__(
        self,
        form: StrategyPairs,
        labels: Labels,
        names: Mapping[Player, Sequence[str]] | None = None,
    ) -> None:
        self.form = form
        self.labels = labels
        self.names = names or {side: [""] * len(lines) for side, lines in form.lines.items()}
        self.rows, self.columns = self._titles(MAX), self._titles(MIN)

    @abstractmethod
    def _paragraphs(self) -> list[str]:
        """What goes under the table in a terminal."""

    @abstractmethod
    def _cell(self, row: int, column: int) -> tuple[Content, Content]:
        """What a cell holds in plain formats, and in HTML."""

    @abstractmethod
    def _frame(self, table: Table) -> None:
        """Add what stands around the cells and their headings."""

    def html(self, lit_rows: Container[int] = (), lit_columns: Container[int] = ()) -> str:
        return self._table(lit_rows, lit_columns).html({"class": self.css_class})

    def csv(self) -> str:
        return self._table().csv()

    def latex(self) -> str:
        return self._table().latex() + "\n"

    def text(self) -> str:
        """The table for a terminal. Its columns go by number, as their titles would not fit."""
        table = self._table()
        table.header[1:] = [f"({n})" for n in range(1, len(self.columns) + 1)]
        if table.footer:
            table.header.append("min")
        legend = [f"column {n}: {title}" for n, title in enumerate(self.columns, 1)]
        return "\n".join([table.text(), "", *legend, "", *self._paragraphs()])

    def _titles(self, side: Player) -> list[str]:
        labels = map(self.labels.of, self.form.lines[side])
        return [
            f"{name}: {label}" if name else label
            for name, label in zip(self.names[side], labels, strict=True)
        ]

    def _table(self, lit_rows: Container[int] = (), lit_columns: Container[int] = ()) -> Table:
        columns = range(len(self.columns))
        header: Row = ["", *[self._heading(MIN, c, is_lit=c in lit_columns) for c in columns]]
        table = Table(header, has_row_headings=True, align="right")
        for r in range(len(self.rows)):
            row = [self._heading(MAX, r, is_lit=r in lit_rows)]
            for c in columns:
                plain, in_html = self._cell(r, c)
                light = _LIGHTS[(r in lit_rows) + (c in lit_columns)]
                attributes = {"class": light, "data-row": str(r), "data-column": str(c)}
                row.append(Cell(plain, attributes, in_html=in_html))
            table.rows.append(row)
        self._frame(table)
        return table

    def _heading(self, side: Player, place: int, is_lit: bool) -> Cell:
        """On a page, a heading is a button that puts its strategy on the tree."""
        choices = self.labels.choices(self.form.lines[side][place]) or ["no choice"]
        if len(choices) > MOST_CHOICES_NAMED:
            choices[MOST_CHOICES_NAMED - 1 :] = ["…"]
        name = self.names[side][place]
        words: list[Content] = [Tag("b", name), " "] if name else []
        for choice in choices:
            words += [Tag("span", choice), " "]
        key, titles = ("data-row", self.rows) if side is MAX else ("data-column", self.columns)
        button = Tag("button", words[:-1], {key: place, "aria-pressed": str(is_lit).lower()})
        return Cell(titles[place], in_html=button)


class ValueTable(StrategyTable):
    """A normal form of Max's scores, with each line's worst case in the margin.

    A part of a table proves nothing about the game, so it promises nothing and has no stars.
    """

    form: NormalForm
    css_class = "mm-table"

    def conclusion(self) -> str:
        maximin, minimax = show_value(self.form.maximin), show_value(self.form.minimax)
        meet = self.form.maximin == self.form.minimax
        if not self.form.is_whole:
            gap = "" if meet else ", so it has no saddle point"
            return (
                f"This is only a part of the table. Its maximin is {maximin} and its minimax is "
                f"{minimax}{gap}. With all strategies, the game is worth "
                f"{show_value(self.form.solution.value)}."
            )
        saddle = "They meet, at each saddle point ★." if meet else "There is no saddle point."
        return (
            f"Max can be sure of {maximin} (maximin), and Min can hold Max to {minimax} "
            f"(minimax). {saddle}"
        )

    def matrix(self) -> Matrix:
        """The table as a matrix game of its own."""
        cells = tuple(map(tuple, self.form.cells))
        return Matrix(cells, self._matrix_labels(MAX), self._matrix_labels(MIN))

    def _matrix_labels(self, side: Player) -> tuple[str, ...]:
        """A line goes by its name, else by its choices, or by its number if those are long."""
        found = []
        for place, strategy in enumerate(self.form.lines[side]):
            label = self.labels.of(strategy)
            unnamed = f"({label})" if len(label) <= _LONGEST_MATRIX_LABEL else str(place + 1)
            found.append(self.names[side][place] or unnamed)
        return tuple(found)

    def _paragraphs(self) -> list[str]:
        return [self.conclusion().replace(" ★", "")]

    def _cell(self, row: int, column: int) -> tuple[Content, Content]:
        value = self.form.cells[row][column]
        has_star = self.form.is_whole and self.form.is_saddle(row, column)
        return value, [value, STAR] if has_star else value

    def _frame(self, table: Table) -> None:
        form = self.form
        table.header.append(Cell("row minimum", in_html=["Row", LINE_BREAK, "min"]))
        table.rows = [
            [*row, margin_cell(least, form.maximin, MAX)]
            for row, least in zip(table.rows, form.row_minima, strict=True)
        ]
        maxima = [margin_cell(most, form.minimax, MIN) for most in form.column_maxima]
        table.footer.append([Cell("column maximum", in_html="Column max"), *maxima, ""])


def margin_cell(worst_case: Value, best: Value, side: Player) -> Cell:
    """A line's worst case, which stands out if it is the player's `best`."""
    shown = Tag("b", worst_case, {"class": side.value}) if worst_case == best else worst_case
    return Cell(worst_case, {"class": "mm-margin"}, in_html=shown)
