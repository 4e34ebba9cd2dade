"""The steps of a Monte Carlo round on a tree of wins and visits, for a game's or an exam's tree."""

from collections.abc import Mapping
from typing import NamedTuple

from minimax_core.model.tree import Node
from minimax_core.views.narration.words import place_name
from minimax_core.views.tree.animation import Animation, Mark, Step


class Ucb1(NamedTuple):
    """The two terms of a child's UCB1."""

    mean: float
    bonus: float

    def __str__(self) -> str:
        return f"{self.mean:.3f} + {self.bonus:.3f} = {self.mean + self.bonus:.3f}"


def show_tally(animation: Animation, node: Node, wins: float, visits: int, state: str) -> None:
    """Writes a node's wins and visits in it, if it is on show."""
    if item := animation.scene.item_of.get(node):
        animation.mark(item, Mark(state, f"{wins:g}/{visits}"))


def add_selection(
    animation: Animation, sums: Mapping[Node, Ucb1], chosen: Node, line: int = 0
) -> None:
    """Adds the step in which each child shows its UCB1, and the highest is chosen."""
    items = animation.scene.item_of
    for child, terms in sums.items():
        if item := items.get(child):
            note = f"{terms.mean + terms.bonus:.3f}"
            state = "open best" if child is chosen else "done"
            animation.mark(item, Mark(state, animation.marks[item.number].value, note))
    each = "; ".join([f"{terms} for {place_name(child)}" for child, terms in sums.items()])
    say = f"Selection. UCB1 is the share of wins plus a bonus: {each}. "
    say += f"So the search goes to {place_name(chosen)}."
    animation.add(Step(say, [], line, animation.scene.number_of(chosen)))
