"""The result of a typed graph with a loop, which is solved backwards from its ends."""

from collections import Counter
from typing import Any

from minimax_core.analysis.graph_values import GraphValues
from minimax_core.engine.graph_solver import SolvedGraph
from minimax_core.model.errors import InputError
from minimax_core.model.game import plain_key
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.tree_game import TreeGame
from minimax_core.model.values import Value, json_value, show_value
from minimax_core.results.report import Report, notes_of, reading_of, view_without_search
from minimax_core.results.view import GraphView
from minimax_core.views.graph.picture import MOST_MOVES, MOST_POSITIONS, TOO_LARGE, GraphPicture
from minimax_core.views.graph.steps import Look
from minimax_core.views.narration.words import count_of, join_words, shorten
from minimax_core.views.tree.as_json import Drawing
from minimax_core.views.tree.scene import Folds

# Settings that would make it another game, and those that only say how to search a tree.
_REFUSED = {
    "depth": "a depth limit",
    "opponent": "a random opponent",
    "scores": "scores for the mover",
}
_UNUSED = ("algorithm", "cutoff", "fail", "order", "bounds", "window", "deepen", "let", "vary")


class GraphSolution(Report):
    """What `solve` returns for a graph with a loop. Endless play is a draw, worth 0.

    Attributes:
        value: What the game is worth to Max.
        values: The value of each node by its name. Ends without a name are left out.
        best_move: The first of the `best_moves`, or None if chance moves first.
        best_moves: Those that get the value: soonest for a winner, and latest for a loser.
        principal_variation: Best play, until it ends, repeats a position or meets chance.
        notes: Where the loop is, and what was assumed or left unused.
    """

    def __init__(self, tree: Tree, settings: Settings) -> None:
        for name, words in _REFUSED.items():
            if getattr(settings, name) != getattr(Settings, name):
                raise InputError(f"{tree.loop} Such a graph cannot have {words}. Turn that off.")
        if unused := [n for n in _UNUSED if getattr(settings, n) != getattr(Settings, n)]:
            names = f"setting{'s' if unused[1:] else ''} {join_words(unused)}"
            tree = tree.with_notes([f"No tree is searched, so the {names} had no effect."])
        self.tree, self.settings, self.notes = tree, settings, notes_of(tree)
        self._solved = solved = GraphValues(SolvedGraph(TreeGame(tree), tree.root, plain_key))
        self._nodes: list[Node] = solved.graph.states
        counts = Counter([node.title for node in self._nodes])
        self.value = solved.values[0]
        self.values: dict[str, Value] = {
            node.title if counts[node.title] == 1 else f"{node.title} ({node.path or 'root'})": v
            for node, v in zip(self._nodes, solved.values, strict=True)
            if node.name or node.children
        }
        self.best_moves = [tree.root.children[place] for place in solved.best_moves(0)]
        self.best_move = next(iter(self.best_moves), None)
        line = solved.best_line().items()
        self.principal_variation = [self._nodes[number].children[place] for number, place in line]

    def __repr__(self) -> str:
        best = self.best_move and _name_of(self.best_move)
        return f"<GraphSolution value={self.value} best_move={best} positions={len(self._nodes)}>"

    def _repr_svg_(self) -> str | None:
        return self.draw() if self._fits else None

    @property
    def _fits(self) -> bool:
        return len(self._nodes) <= MOST_POSITIONS and self.tree.root.size - 1 <= MOST_MOVES

    def draw(self, kind: str = "svg", step: int = -1) -> str:
        if kind != "svg":
            raise InputError("A graph with a loop is drawn only as SVG.")
        return self._picture().svg(step, standalone=True)

    def _picture(self) -> GraphPicture:
        if not self._fits:
            raise InputError(TOO_LARGE)
        return GraphPicture(self._solved, [_look(node) for node in self._nodes])

    def _summary(self) -> list[str]:
        summary = [f"Value {show_value(self.value)}"]
        if moves := [_name_of(node) for node in self.best_moves]:
            summary.append(f"best move{'s' if moves[1:] else ''} {join_words(moves)}")
        return [*summary, count_of(len(self._nodes), "position")]

    def view(self, folds: Folds) -> GraphView:
        unseen: Drawing = {"svg": "", "steps": [{"say": TOO_LARGE, "changes": []}], "items": []}
        drawn = self._picture().drawing() if self._fits else unseen
        shown = view_without_search(drawn, self.tree, self.settings, self._summary())
        return {**shown, "kind": "graph", "value": str(json_value(self.value))}

    def text(self) -> str:
        lines = [f"{name} = {show_value(value)}" for name, value in self.values.items()]
        lines += ["", ", ".join(self._summary())]
        if self.principal_variation:
            lines.append(f"Best line: {', '.join(map(_name_of, self.principal_variation))}")
        return "\n".join([*lines, f"Read as {reading_of(self.tree)['title']}.", *self.notes])

    def json(self) -> dict[str, Any]:
        return {
            "value": json_value(self.value),
            "best_move": None if self.best_move is None else str(self.best_move),
            "best_moves": [str(move) for move in self.best_moves],
            "principal_variation": [str(move) for move in self.principal_variation],
            "values": {name: json_value(value) for name, value in self.values.items()},
            "format": self.tree.format,
            "notes": self.notes,
            "settings": vars(self.settings),
        }


def _target(child: Node) -> str:
    """Return what the picture calls the position after a move: its name, or an end's value."""
    node = child.same_as or child
    return shorten(node.name) or ("" if node.children else show_value(node.value or 0))


def _name_of(child: Node) -> str:
    """Return what all words call a move: the label on its arrow, or else where it leads."""
    return shorten(str(child)) if child.move or not _target(child) else f"to {_target(child)}"


def _look(node: Node) -> Look:
    labels = [child.move if child.move or _target(child) else str(child) for child in node.children]
    return Look(node.path, node.name, list(map(_name_of, node.children)), labels)


def graph_solution(tree: Tree, given: dict[str, Any]) -> GraphSolution:
    """Solve what a `GraphTextError` carries, under the text's settings and those `given`."""
    return GraphSolution(tree, Settings.of(tree.defaults | given | tree.fixed))
