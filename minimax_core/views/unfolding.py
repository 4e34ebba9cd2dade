"""A tiny game told level by level: it unfolds to its ends, and their values come back up.

Each part of the picture names the step from which it shows, so a page steps it by one number.
"""

from collections.abc import Callable
from statistics import fmean

from minimax_core.model.diagram import Diagram
from minimax_core.model.game import MAX
from minimax_core.model.tree import Node
from minimax_core.model.values import show_value
from minimax_core.textbook.solution import Solution
from minimax_core.views.board.drawing import BoardDrawing
from minimax_core.views.tree.svg import svg_text, whole_svg

_CELL, _BOARD, _COLUMN, _ROW, _GUTTER, _TAG = 17, 51, 60, 100, 36, 20


class Unfolding:
    """The story of a minimax search to the end of a game whose two `sides` take turns."""

    def __init__(
        self, solution: Solution, sides: tuple[str, str], illustrate: Callable[[Node], Diagram]
    ) -> None:
        self._solution, self._sides, self._illustrate = solution, sides, illustrate
        self._root, self._height = solution.tree.root, solution.tree.height
        self._ends = [node for node in self._root.walk() if not node.children]

    def _is_max_at(self, depth: int) -> bool:
        return (self._root.player is MAX) == (depth % 2 == 0)

    def _mover(self, depth: int) -> str:
        return self._sides[not self._is_max_at(depth)]

    def _value(self, node: Node) -> str:
        return show_value(self._solution.visit_of[node].value)

    def sentences(self) -> list[str]:
        first, second = self._sides
        says = [f"{self._mover(0)} is to move. Which move is best?"]
        for depth in range(self._height):
            says.append(f"{'Then try' if depth else 'Try'} each move of {self._mover(depth)}.")
        says.append(f"Score the ends: 1 if {first} has won, −1 if {second} has, 0 for a draw.")
        for depth in reversed(range(self._height)):
            pick = "largest" if self._is_max_at(depth) else "smallest"
            says.append(f"{self._mover(depth)} takes the {pick} value from below.")
        says[-1] += " The bold line is best play."
        return says

    def svg(self) -> str:
        parts = self._subtree(self._root, 0, is_best=True)
        for depth in range(self._height):
            kind, sign = ("max", "▲") if self._is_max_at(depth) else ("min", "▼")
            label = svg_text(f"level {kind}", 0, depth * _ROW + 34, f"{sign} {self._mover(depth)}")
            parts.append(_from_step(depth, label))
        size = _GUTTER + _COLUMN * len(self._ends), self._height * _ROW + _BOARD + _TAG + 8
        return whole_svg(parts, size, "Every way in which this game can go on.", standalone=False)

    def _x(self, node: Node) -> float:
        if node.children:
            return fmean([self._x(child) for child in node.children])
        return _GUTTER + _COLUMN * (self._ends.index(node) + 0.5)

    def _subtree(self, node: Node, depth: int, is_best: bool) -> list[str]:
        x, top, last = self._x(node), depth * _ROW + 2, 2 * self._height + 1
        chosen = next((c for c in node.children if self._value(c) == self._value(node)), None)
        parts = []
        for child in node.children:
            edge = f'<path class="edge" d="M{x:g} {top + _BOARD}L{self._x(child):g} {top + _ROW}"/>'
            parts.append(_from_step(depth + 1, edge, "ghost"))
            if is_best and child is chosen:
                parts.append(_from_step(last, edge, "best"))
            parts += self._subtree(child, depth + 1, is_best and child is chosen)
        board = BoardDrawing(self._illustrate(node), _CELL).whole()
        placed = f'<g transform="translate({x - _BOARD / 2:g} {top})">{board}</g>'
        tag = f'<rect x="{x - 15:g}" y="{top + _BOARD + 3}" width="30" height="{_TAG}" rx="10"/>'
        tag += svg_text("value", x, top + _BOARD + 18, self._value(node))
        kind = "max" if self._is_max_at(depth) else "min"
        step, kind = (last - depth, kind) if node.children else (self._height + 1, "end")
        return [*parts, _from_step(depth, placed, "ghost"), _from_step(step, tag, f"score {kind}")]


def _from_step(step: int, shapes: str, css: str = "") -> str:
    return f'<g class="stage {css}" style="--from:{step}">{shapes}</g>'
