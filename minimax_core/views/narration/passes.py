"""What happens between the passes of iterative deepening: the sorting, and a fresh start."""

from minimax_core.model.game import MAX
from minimax_core.model.tree import Node
from minimax_core.model.values import show_value
from minimax_core.textbook.search import Visit
from minimax_core.textbook.solution import Solution
from minimax_core.views.narration.sentences import worth_text
from minimax_core.views.narration.words import (
    count_of,
    describe_moves,
    join_words,
    move_name,
    place_name,
)
from minimax_core.views.tree.animation import Animation, Mark, Step

_MOST_LISTED = 6


def begin_pass(animation: Animation, search: Solution, previous: Solution | None) -> None:
    depth = search.settings.depth
    say = f"The first pass searches to depth {depth}."
    if previous:
        is_sorted = _tell_sorting(animation, search, previous)
        order = "in the new order" if is_sorted else "in the same order, as sorting changes nothing"
        say = f"The search starts again, now to depth {depth}, {order}."
    animation.start_afresh(search.depth)
    for node in search.game.orders:
        _mark_order(animation, search, node)
    animation.add(Step(say, []))


def end_pass(animation: Animation, search: Solution) -> None:
    found = ", with ".join(filter(None, [show_value(search.value), describe_moves(search)]))
    work = count_of(search.leaves_evaluated, "evaluation")
    animation.add(Step(f"The pass to depth {search.settings.depth} finds {found}, in {work}.", []))


def total(solution: Solution) -> str:
    """The sentence that adds up the work of all passes, after a space."""
    if len(solution.passes) == 1:
        return ""
    counts = [f"{search.leaves_evaluated:,}" for search in solution.passes]
    terms = f"{' + '.join(counts)} = " if len(counts) <= _MOST_LISTED else ""
    return (
        f" The passes took {terms}{solution.leaves_evaluated:,} evaluations, and would take "
        f"{unsorted_total(solution):,} without sorting."
    )


def unsorted_total(solution: Solution) -> int:
    return sum([search.leaves_evaluated for search in solution.unsorted_passes])


def order_text(search: Solution, node: Node) -> str:
    """The node's moves as this search tries them, such as "D, B, C"."""
    names = [move_name(child) for child in search.game.moves(node)]
    return ", ".join(names if len(names) <= _MOST_LISTED else [*names[: _MOST_LISTED - 1], "…"])


def _tell_sorting(animation: Animation, search: Solution, previous: Solution) -> bool:
    """Add a step for each node on show whose order changes. Return whether any node's does."""
    old = previous.game.orders
    changed = {node for node, order in search.game.orders.items() if order != old.get(node)}
    for item in animation.scene.items:
        if item.node in changed and item.children:
            _mark_order(animation, search, item.node)
            say = _sorting(previous.visit_of[item.node], order_text(search, item.node))
            animation.add(Step(say, [], item=item.number))
    return bool(changed)


def _sorting(visit: Visit[Node], order: str) -> str:
    found = [
        f"{worth_text(c.relation, c.value)} for move {move_name(c.state)}" for c in visit.children
    ]
    first = "highest" if visit.player is MAX else "lowest"
    return (
        f"At {place_name(visit.state)}, that pass found {join_words(found)}. "
        f"{visit.player.title} sorts the {first} first"
        f"{' and the pruned last' if visit.skipped else ''}: {order}."
    )


def _mark_order(animation: Animation, search: Solution, node: Node) -> None:
    """Note each move's turn beside it, since the picture keeps the reader's order."""
    for turn, child in enumerate(search.game.moves(node), 1):
        if item := animation.scene.item_of.get(child):
            state, value = animation.marks[item.number][:2]
            animation.mark(item, Mark(state, value, f"try {_ordinal(turn)}"))


def _ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
