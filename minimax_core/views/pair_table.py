"""A normal form with a pair of payoffs in each cell, and its equilibria in words."""

from collections.abc import Mapping, Sequence

from minimax_core.analysis.normal_form import Equilibrium, PairForm
from minimax_core.analysis.perfection import Threat
from minimax_core.analysis.strategies import play_out
from minimax_core.model.game import MAX, MIN, Player
from minimax_core.model.values import Value, show_value
from minimax_core.views.narration.words import choice_names, count_of, move_name, shorten
from minimax_core.views.strategy_table import MOST_CHOICES_NAMED, Labels, StrategyTable
from minimax_core.views.table import Cell, Content, Table, Tag

_MOST_EXPLAINED = 8
NASH_MARK = Tag("span", "NE", {"class": "mm-nash"})
_MARKS = {  # by whether an equilibrium is subgame perfect
    True: Tag("span", "SPE", {"class": "mm-perfect"}),
    False: NASH_MARK,
    None: Tag("span", "NE?", {"class": "mm-nash"}),
}


def marked_pair(
    payoffs: Sequence[Value], are_best: Sequence[bool], mark: Tag | None
) -> tuple[Content, Content]:
    """A pair with its best responses starred, and for HTML underlined, and then any `mark`."""
    (first, second), (row_is_best, column_is_best) = payoffs, are_best
    plain: list[Content] = [
        [first, "*"] if row_is_best else first,
        ", ",
        [second, "*"] if column_is_best else second,
    ]
    in_html: list[Content] = [
        Tag("u", first, {"class": "max"}) if row_is_best else first,
        ", ",
        Tag("u", second, {"class": "min"}) if column_is_best else second,
    ]
    after: list[Content] = [" ", mark] if mark else []
    return ["(", *plain, ")", *after], in_html + after


class PairTable(StrategyTable):
    """Both players' payoffs for each pair of strategies, and the pure equilibria among those.

    Attributes:
        rows: The first player's strategies, such as "root→Up".
        columns: The second player's.
        cells: By row and column, the pair of (expected) payoffs.
        equilibria: Each pure Nash equilibrium's `row` and `column`, counted from 0, its `payoffs`
            and `is_subgame_perfect`. That is None if the ties were too many to tell.
    """

    form: PairForm
    css_class = "mm-table mm-pairs"

    def __init__(
        self, form: PairForm, labels: Labels, names: Mapping[Player, Sequence[str]] | None = None
    ) -> None:
        super().__init__(form, labels, names)
        self.cells = form.cells
        self.equilibria = form.equilibria
        self._equilibrium_at = {(found.row, found.column): found for found in form.equilibria}

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.html()

    def conclusion(self, mark: str = "An underlined") -> str:
        first, second = (self.labels.player(side) for side in (MAX, MIN))
        return (
            f"{first} picks the row and gets the first payoff, and {second} the column and the "
            f"second. {mark} payoff is a best response to the other's strategy. A cell with two is "
            "a Nash equilibrium (NE), and is subgame perfect (SPE) if each choice is best even at "
            "nodes that play never reaches."
        )

    def remarks(self) -> list[str]:
        """How many equilibria there are, and a paragraph on each of the first few."""
        perfect = [found for found in self.equilibria if found.is_subgame_perfect]
        others = [found for found in self.equilibria if not found.is_subgame_perfect]
        # Each kind gets half of the room, and whatever the other kind leaves.
        shown = perfect[: max(_MOST_EXPLAINED // 2, _MOST_EXPLAINED - len(others))]
        shown += others[: _MOST_EXPLAINED - len(shown)]
        says = [self._tally(perfect)]
        says += [
            f"{self._profile(e)}, with payoffs {show_value(e.payoffs)}, is {self._standing(e)}"
            for e in shown
        ]
        if more := len(self.equilibria) - len(shown):
            says.append(f"The table marks {more:,} more.")
        return says

    def verdict(self, row: int, column: int) -> str:
        """Whether one cell is an equilibrium, and why not."""
        if found := self._equilibrium_at.get((row, column)):
            omits_choices = found.is_subgame_perfect and self._omits_choices(found)
            subject = "With the right choices elsewhere, this" if omits_choices else "This"
            return f"{subject} is {self._standing(found)}"
        row_is_best, _ = self.form.best_responses(row, column)
        if row_is_best:
            side, most = MIN, self.form.most_against_row[row]
        else:
            side, most = MAX, self.form.most_against_column[column]
        return (
            f"This is no equilibrium: by changing strategy alone, "
            f"{self.labels.player(side)} could get {show_value(most)}."
        )

    def _tally(self, perfect: list[Equilibrium]) -> str:
        found, is_whole = self.equilibria, self.form.is_whole
        say = f"{'The table' if is_whole else 'This part of the table'} has "
        say += count_of(len(found), "pure Nash equilibrium", "pure Nash equilibria")
        if len(found) > 1:
            at_least = "at least " if any(e.is_subgame_perfect is None for e in found) else ""
            verb = "is" if len(perfect) == 1 else "are"
            say += f", of which {at_least}{len(perfect)} {verb} subgame perfect"
        say += "."
        if not is_whole:
            say += " Best responses are judged against all strategies, also those left out."
        if any(map(self._omits_choices, perfect)):
            say += (
                " A reduced strategy omits the nodes that it rules out, so SPE means that some "
                "choices there make it so. The table of full strategies shows which."
            )
        return say

    def _omits_choices(self, cell: Equilibrium) -> bool:
        made = len(self.form.rows[cell.row]) + len(self.form.columns[cell.column])
        return made < sum(len(side.nodes) for side in self.form.sides.values())

    def _profile(self, cell: Equilibrium) -> str:
        """The pair of strategies that meet in a cell, such as (Up, Left)."""
        first, second = self._short_name(MAX, cell.row), self._short_name(MIN, cell.column)
        separator = ";" if "," in first + second else ","
        return f"({first}{separator} {second})"

    def _short_name(self, side: Player, place: int) -> str:
        """A strategy by just its moves, where those have labels that tell them apart."""
        strategy = self.form.lines[side][place]
        if name := self.names[side][place]:
            return name
        if len(strategy) > MOST_CHOICES_NAMED:
            return f"{'row' if side is MAX else 'column'} {place + 1}"
        moves = [child for node in self.form.sides[side].nodes for child in node.children]
        are_labelled = all(move.move or move.name for move in moves)
        if strategy and are_labelled and len(set(map(move_name, moves))) == len(moves):
            return ", ".join(map(move_name, strategy.values()))
        return self.labels.of(strategy)

    def _standing(self, cell: Equilibrium) -> str:
        """The kind of an equilibrium, in words that follow "is"."""
        if cell.threat:
            return f"a Nash equilibrium, but not subgame perfect. {self._why(cell, cell.threat)}"
        if cell.is_subgame_perfect:
            return "a subgame-perfect equilibrium."
        return "a Nash equilibrium. The ties are too many to tell if it is subgame perfect."

    def _why(self, cell: Equilibrium, threat: Threat) -> str:
        """The choice that keeps an equilibrium from being subgame perfect."""
        node = threat.chosen.parent or threat.chosen
        player = self.labels.player(node.player)
        at_most, at_least = ("at most ", "at least ") if threat.has_ties else ("", "")
        place = f"At {self.labels.place(node)}"
        if node.move and not node.name and not node.tag:
            place = f"After {move_name(node)}"
        chosen, better = (
            shorten(choice_names(node)[m.index]) for m in (threat.chosen, threat.better)
        )
        say = (
            f"{place}, {player} would get {at_most}{show_value(threat.gets)} by move {chosen} but "
            f"{at_least}{show_value(threat.could_get)} by move {better}"
        )
        lines = (self.form.rows[cell.row], self.form.columns[cell.column])
        _, passed = play_out(self.form.solution, *lines)
        if node in passed:  # it is then free only as its probability is 0, or a payoff is ∞
            return f"{say}."
        return f"{say}. That choice is not credible, and is harmless only as play never gets there."

    def _paragraphs(self) -> list[str]:
        return [self.conclusion("A starred"), *self.remarks()]

    def _cell(self, row: int, column: int) -> tuple[Content, Content]:
        found = self._equilibrium_at.get((row, column))
        mark = _MARKS[found.is_subgame_perfect] if found else None
        return marked_pair(self.cells[row][column], self.form.best_responses(row, column), mark)

    def _frame(self, table: Table) -> None:
        first, second = (Tag("b", self.labels.player(s), {"class": s.value}) for s in (MAX, MIN))
        table.header[0] = Cell("", in_html=[first, " \\ ", second])
