"""Any game as an explicit tree, so that every view of trees serves it too."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from minimax_core.model.errors import MAX_DEPTH, InputError
from minimax_core.model.game import CHANCE, Game
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Value

MOST_NODES = 60_000


@dataclass(frozen=True)
class Unrolling:
    """How to turn a game's states into nodes. Of siblings with one `key`, the first is kept."""

    game: Game[Any, Any]
    move_name: Callable[[Any, Any], str]
    score: Callable[[Any, int], Value]  # of a finished game, and the plies that led there
    estimate: Callable[[Any], Value | None]
    key: Callable[[Any], Hashable] | None = None

    def tree(self, start: Any, depth: int | None) -> Tree:
        game = self.game
        root = Node(state=start)
        level, count = [root], 1
        for ply in range(MAX_DEPTH + 2):
            for node in level:
                moves = game.moves(node.state)
                node.stated_player = game.player(node.state)
                node.value = self.estimate(node.state) if moves else self.score(node.state, ply)
                node.unfinished = bool(moves) and ply == depth
                if not node.unfinished:
                    node.children = self._children(node, moves)
                count += len(node.children)
                if count > MOST_NODES:
                    raise InputError(
                        f"At depth {ply + 1} this tree passes {MOST_NODES:,} nodes, too many to "
                        f"draw. Choose a depth of {ply} or less."
                    )
            level = [child for node in level for child in node.children]
        return Tree(root)

    def _children(self, node: Node, moves: Any) -> list[Node]:
        children: dict[Hashable, Node] = {}
        for place, move in enumerate(moves):
            state = self.game.play(node.state, move)
            key = self.key(state) if self.key else place
            if key not in children:
                child = children[key] = Node(move=self.move_name(node.state, move), state=state)
                if node.stated_player is CHANCE:
                    child.stated_probability = self.game.probability(node.state, move)
        return list(children.values())
