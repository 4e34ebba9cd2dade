"""One call of a student's function: its tree, its arguments and its right answer."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any, NamedTuple

from minimax_core.checker.exercises import Exercise
from minimax_core.formats.outline import write_outline
from minimax_core.model.errors import InputError
from minimax_core.model.game import MAX, MIN, Game, Player
from minimax_core.model.tree import Node, Tree


class Twig(NamedTuple):
    """An immutable tree. An inner node's `value` is its estimate."""

    value: float
    children: tuple["Twig", ...] = ()
    again: bool = False  # the parent's player moves here too

    def walk(self) -> Iterator["Twig"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def revalued(self, change: Callable[[float], float]) -> "Twig":
        children = tuple([child.revalued(change) for child in self.children])
        return Twig(change(self.value), children, self.again)

    def nested(self, leaf: Callable[[Any], Any] = lambda value: value) -> Any:
        """A number or a list of nodes, as the student gets it."""
        return [child.nested(leaf) for child in self.children] or leaf(self.value)


class Case(NamedTuple):
    """Only depth-limited cases have a `depth`. `earlier` is a call to make before this one."""

    twig: Twig
    maximizing: bool = True
    depth: int | None = None
    earlier: "Case | None" = None

    def tree(self) -> Tree:
        def node(twig: Twig, player: Player) -> Node:
            children = [node(c, player if c.again else player.opponent) for c in twig.children]
            if self.depth is None:
                return Node(None if children else twig.value, children)
            return Node(twig.value, children, stated_player=player if children else None)

        first = MAX if self.maximizing else MIN
        return Tree(node(self.twig, first), first)

    def text(self) -> str:
        return str(self.twig.nested()) if self.depth is None else write_outline(self.tree())


def twig_of(nested: Any) -> Twig:
    return Twig(0, tuple(map(twig_of, nested))) if isinstance(nested, list) else Twig(nested)


def read_case(data: Any) -> Case:
    """A case that has been through JSON."""

    def twig(value: float, children: list[Any], again: bool) -> Twig:
        return Twig(value, tuple([twig(*child) for child in children]), again)

    root, maximizing, depth, earlier = data
    return Case(twig(*root), maximizing, depth, earlier and read_case(earlier))


def right_answer(exercise: Exercise, case: Case) -> float:
    def value(twig: Twig, maximizing: bool, depth: float) -> float:
        if not twig.children or depth == 0:
            return twig.value
        values = [value(child, maximizing == child.again, depth - 1) for child in twig.children]
        return max(values) if maximizing else min(values)

    answer = value(case.twig, case.maximizing, inf if case.depth is None else case.depth)
    return -answer if exercise.name == "negamax" and not case.maximizing else answer


def arguments_after_node(exercise: Exercise, case: Case) -> tuple[Any, ...]:
    if case.depth is not None:
        return (case.depth,)
    if exercise.name == "negamax":
        return (1 if case.maximizing else -1,)
    return (-inf, inf, case.maximizing) if exercise.name == "alphabeta" else (case.maximizing,)


def call_text(exercise: Exercise, case: Case) -> str:
    subject = case.text() if case.depth is None else "game, game.start()"
    rest = ", ".join(map(str, arguments_after_node(exercise, case)))
    return f"{exercise.function}({subject}, {rest})"


class PracticeGame(Game[Node, int]):
    """A case as a game. A move is no state, so that the student has to play it.

    The score of an unfinished game and the estimate of a finished one are both 0: asking the
    wrong question gives a wrong value, and printing both does no harm.
    """

    def __init__(self, tree: Tree) -> None:
        self._root = tree.root

    def __repr__(self) -> str:
        return "game"

    def start(self) -> Node:
        return self._root

    def player(self, state: Node) -> Player:
        return _checked(state).player

    def moves(self, state: Node) -> list[int]:
        return list(range(1, len(_checked(state).children) + 1))

    def play(self, state: Node, move: int) -> Node:
        if move not in self.moves(state):
            raise InputError("game.play(state, move) needs one of game.moves(state).")
        return state.children[move - 1]

    def score(self, state: Node) -> Any:
        return 0 if _checked(state).children else state.value

    def estimate(self, state: Node) -> Any:
        return state.value if _checked(state).children else 0


def _checked(state: object) -> Node:
    if not isinstance(state, Node):
        raise InputError(
            f"The game expected a state and got a value of type {type(state).__name__}. "
            "game.play(state, move) gives the state after a move."
        )
    return state
