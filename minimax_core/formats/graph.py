"""Turns named states and the moves between them into a tree."""

from dataclasses import dataclass, field

from minimax_core.model.errors import (
    MAX_DEPTH,
    MAX_NODES,
    TOO_DEEP,
    TOO_MANY_NODES,
    error_at,
    quote,
)
from minimax_core.model.game import Player
from minimax_core.model.tree import Node
from minimax_core.model.values import Value


@dataclass(slots=True, eq=False)
class Vertex:
    name: str
    offset: int
    value: Value | None = None
    value_span: tuple[int, int] | None = None
    player: Player | None = None
    moves: list[tuple[str, "Vertex"]] = field(default_factory=list)


def measure(text: str, start: Vertex, sizes: dict[Vertex, int]) -> None:
    """Add to `sizes` how large a tree each vertex from `start` on unfolds to. Refuses a cycle."""
    if start in sizes:
        return
    trail = {start: iter(start.moves)}
    while trail:
        vertex = next(reversed(trail))
        for _, child in trail[vertex]:
            if child in trail:
                names = [step.name for step in trail][list(trail).index(child) :]
                names = names if len(names) < 9 else [*names[:4], "…", *names[-3:]]
                raise error_at(
                    text,
                    vertex.offset,
                    f"The moves go round in a cycle: {' → '.join([*names, child.name])}. "
                    f"Remove one, such as that from {quote(vertex.name)}.",
                )
            if child not in sizes:
                trail[child] = iter(child.moves)
                break
        else:
            trail.popitem()
            sizes[vertex] = min(MAX_NODES + 1, 1 + sum([sizes[c] for _, c in vertex.moves]))


def unfold(text: str, start: Vertex) -> tuple[Node, list[str]]:
    """The tree from `start`, with a copy of a state for each way to it, and notes on that."""
    sizes: dict[Vertex, int] = {}
    measure(text, start, sizes)
    if sizes[start] > MAX_NODES:
        raise error_at(text, start.offset, TOO_MANY_NODES)
    top = Node()
    pending = [(top, "", start, 0)]
    while pending:
        parent, move, vertex, depth = pending.pop()
        if depth > MAX_DEPTH:
            raise error_at(text, vertex.offset, TOO_DEEP)
        node = Node(
            vertex.value,
            name=vertex.name,
            move=move,
            stated_player=vertex.player,
            offset=vertex.offset,
            value_span=vertex.value_span,
        )
        parent.children.append(node)
        pending.extend([(node, label, child, depth + 1) for label, child in reversed(vertex.moves)])
    note = "A state with several parents is a transposition, and is drawn under each of them."
    return top.children[0], [note] if sizes[start] > len(sizes) else []
