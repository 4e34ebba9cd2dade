"""Count each player's strategies, and fill in the normal form."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product

from minimax_core.analysis.generate import Dice
from minimax_core.analysis.normal_form import NormalForm
from minimax_core.analysis.strategies import Strategies, Strategy, play_out
from minimax_core.model.game import MAX, MIN
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.practice.marking import Marking, exact_text
from minimax_core.practice.problem import FormRow, FormView, Help, Problem, SearchProblem
from minimax_core.practice.trees import ProblemRequest, Recipe
from minimax_core.textbook.solution import Solution
from minimax_core.views.narration.words import join_words, place_name
from minimax_core.views.strategy_table import Labels
from minimax_core.views.tree.animation import Animation, Step

MAXIMIN = "maximin"
# From the key of a count to its player, and whether it is of reduced strategies.
_COUNTS = {
    f"{size}:{player.value}": (player, size == "reduced")
    for player in (MAX, MIN)
    for size in ("full", "reduced")
}


@dataclass(frozen=True)
class TableRecipe(Recipe):
    """A recipe for trees whose reduced normal form is small, and smaller than the full one."""

    cells: range  # how many that table has
    lines: range  # how many rows it has, and columns

    def teaches(self, tree: Tree) -> bool:
        solution = Solution(tree, Settings())
        first, second = Strategies(solution, MAX), Strategies(solution, MIN)
        rows, columns = first.count(reduced=True), second.count(reduced=True)
        fits = rows * columns in self.cells and rows in self.lines and columns in self.lines
        return fits and first.count(reduced=False) > rows

    def value_source(self, dice: Dice) -> Callable[[], int]:
        """Deal out distinct scores, so that a cell of the normal form shows its leaf."""
        unused = dice.shuffled(self.values)
        return lambda: unused.pop() if unused else dice.pick(self.values)

    def label(self, tree: Tree) -> None:
        for node in tree.root.walk():
            moves = "LR" if len(node.children) == 2 else "LMR"
            for child in node.children:
                child.move = moves[child.index]
        super().label(tree)


# The trees have many shapes, so that a neighbour's counts are no help.
_SHALLOW, _DEEP = ((2, 3), (0, 2, 3), (0, 0, 2, 3)), ((2, 3), (0, 2), (0, 2, 3), (0, 0, 2))
_RECIPES = {
    1: TableRecipe(_SHALLOW, range(4, 8), range(1, 10), range(6, 17), range(2, 9)),
    2: TableRecipe(_SHALLOW, range(8, 11), range(-4, 10), range(12, 55), range(3, 13)),
    3: TableRecipe(_DEEP, range(8, 13), range(-9, 10), range(24, 101), range(4, 17)),
}


def make_counting(request: ProblemRequest) -> Problem:
    # Only a part is asked for, since the whole table would show how many strategies there are.
    part = 3 if request.level == 3 and not request.own_tree else 2
    return Counting(request.solve(_RECIPES, "minimax"), most_lines=part)


def _spread(side: Strategies, most: int) -> list[Strategy]:
    """A player's reduced strategies or, if there are too many, some from across their range."""
    total = side.count(reduced=True)
    shown = min(total, most)
    return [side.at(line * total // shown, reduced=True) for line in range(shown)]


class Counting(SearchProblem):
    """The problem of counting each player's strategies, and filling in the normal form."""

    task = (
        "Count each player's strategies, then fill in this part of the normal form with Max's "
        "scores."
    )
    table_title = "Part of the normal form"
    maximin_title = "Largest row minimum of this part"

    def __init__(self, solution: Solution, most_lines: int) -> None:
        super().__init__(solution)
        self.asks_move = False
        self.sides = {player: Strategies(solution, player) for player in (MAX, MIN)}
        self.labels = Labels(solution.tree)
        rows, columns = (_spread(side, most_lines) for side in self.sides.values())
        self.table = NormalForm(solution, rows, columns)
        self.cell_rows = [[f"cell:{r}:{c}" for c in range(len(columns))] for r in range(len(rows))]
        # From the key of a cell to its row and column.
        self.cells = dict(zip(chain(*self.cell_rows), product(rows, columns), strict=True))
        self.truth = {k: self.sides[side].count(reduced) for k, (side, reduced) in _COUNTS.items()}
        self.truth |= zip(self.cells, chain(*self.table.cells), strict=True)
        self.truth[MAXIMIN] = self.table.maximin

    def rules(self) -> list[str]:
        return [
            "A full strategy chooses at every node of its player. A reduced one leaves out the "
            "nodes that its own choices avoid.",
            *super().rules(),
        ]

    def forms(self) -> list[FormView]:
        counts = [
            FormRow(side.title, [f"full:{side.value}", f"reduced:{side.value}"])
            for side in self.sides
        ]
        columns = [self.labels.of(strategy) for strategy in self.table.columns]
        rows = [
            FormRow(self.labels.of(strategy), keys)
            for strategy, keys in zip(self.table.rows, self.cell_rows, strict=True)
        ]
        return [
            FormView("Number of strategies", ["Full", "Reduced"], counts),
            FormView(f"{self.table_title}: Max's rows, Min's columns", columns, rows),
            FormView("", [], [FormRow(self.maximin_title, [MAXIMIN])]),
        ]

    def mark_steps(self, marking: Marking) -> None:
        for key in _COUNTS:
            marking.number(key)
        rows = [[marking.number(key) for key in keys] for keys in self.cell_rows]
        marking.number(MAXIMIN, max([min(row) for row in rows]))

    def diagnose(self, marking: Marking) -> str | None:
        key = marking.having("wrong")[0]
        if key not in _COUNTS:
            is_negated = all(marking.given.get(cell) == -self.truth[cell] for cell in self.cells)
            return "negated-table" if is_negated and key != MAXIMIN else None
        player, reduced = _COUNTS[key]
        side = self.sides[player]
        given = marking.given[key]
        if given == side.count(not reduced):
            return "unreduced" if reduced else "reachable-only"
        # Small counts often coincide, and then neither method is shown by the number.
        is_sum = given == sum([len(node.children) for node in side.nodes])
        is_leaf_count = given == self.solution.tree.leaf_count
        if is_sum and not is_leaf_count and not reduced:  # to reduce does take sums
            return "added"
        return "outcomes" if is_leaf_count and not is_sum else None

    def help(self, key: str) -> Help:
        step, number = list(self.truth).index(key), exact_text(self.truth[key])
        if key in _COUNTS:
            return self._help_with_count(key, number, step)
        if key == MAXIMIN:
            minima = join_words([exact_text(least) for least in self.table.row_minima])
            hints = [
                "Take the smallest cell of each row, and then the largest of those.",
                f"The row minima are {minima}.",
                f"The largest is {number}, so Max can be sure of that."
                if self.table.is_whole
                else f"The largest is {number}. In the whole table it may be another.",
            ]
            return Help("the largest row minimum", hints, step)
        row, column = self.cells[key]
        route = " → ".join([place_name(node) for node in play_out(self.solution, row, column)[1]])
        hints = [
            "Start at the root. The row chooses at each ▲, and the column at each ▼."
            + self.sign_reminder(self.root.walk()),
            f"Play goes {route}.",
            f"Max scores {number}.",
        ]
        return Help(
            f"the cell for {self.labels.of(row)} against {self.labels.of(column)}", hints, step
        )

    def _help_with_count(self, key: str, number: str, step: int) -> Help:
        player, reduced = _COUNTS[key]
        who, side = player.title, self.sides[player]
        if not side.nodes:
            hints = [
                f"A strategy is a plan for all of {who}'s nodes, however few they are.",
                f"{who} never moves, and the plan to do nothing is one strategy.",
            ]
        elif reduced:
            below = [str(side.reduced_below(child)) for child in self.root.children]
            total = (" + " if self.root.player is player else " × ").join(below)
            hints = [
                f"Count 1 at a leaf, and work upwards: add at {who}'s nodes, and multiply "
                "at the opponent's.",
                f"At the root that gives {total}.",
            ]
        else:
            factors = " × ".join([str(len(node.children)) for node in side.nodes])
            hints = [
                f"Multiply the numbers of moves at all of {who}'s nodes, reachable or not.",
                f"{who} chooses at {join_words([place_name(node) for node in side.nodes])}: "
                f"{factors}.",
            ]
        size = "reduced" if reduced else "full"
        return Help(
            f"the number of {who}'s {size} strategies", [*hints, f"That makes {number}."], step
        )

    @cached_property
    def worked(self) -> Animation:
        """The solution, with a step for each blank."""
        animation = Animation(self.scene)
        for key in self.truth:
            states: dict[Node, str] = {}
            if key in _COUNTS:
                states = dict.fromkeys(self.sides[_COUNTS[key][0]].nodes, "done outcome")
            elif key in self.cells:
                row, column = self.cells[key]
                for node, child in {**row, **column}.items():
                    states[child] = f"chosen by-{node.player.value}"
                for node in play_out(self.solution, row, column)[1]:
                    on_path = "done path" if node.children else "done path outcome"
                    states[node] = f"{states.get(node, '')} {on_path}"
            for item in self.scene.items:
                animation.restate(item, states.get(item.node, ""))
            what, hints, _ = self.help(key)
            if key in self.cells:
                hints = hints[1:]  # the first is the same for every cell
            told = " ".join(hints)
            animation.add(Step(f"{what[0].upper()}{what[1:]}. {told}", []))
        return animation
