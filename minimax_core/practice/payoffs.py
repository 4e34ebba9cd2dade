"""Backward induction: back up a tuple of payoffs to each node, and pick the move."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeAlias

from minimax_core.analysis.generate import Dice
from minimax_core.model.game import CHANCE
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Payoffs, Value, show_value
from minimax_core.practice.backup import Backup, weighing
from minimax_core.practice.marking import MOVE, Answer, Marking, exact_text, key_of, read_number
from minimax_core.practice.problem import Help, Problem
from minimax_core.practice.trees import (
    ProblemRequest,
    Recipe,
    back_up,
    back_up_tree,
    name_nodes,
    tempting_moves,
)
from minimax_core.textbook.payoff_search import PayoffSolution
from minimax_core.views.narration.payoffs import PayoffAnimation
from minimax_core.views.narration.words import join_words, place_name, shorten
from minimax_core.views.tree.animation import Animation

# Takes a player's seat and options, and returns the one that they choose. The first wins a tie.
Chooser: TypeAlias = Callable[[int, list[Payoffs]], Payoffs]


def _maximising(worth: Callable[[int, Payoffs], Value]) -> Chooser:
    return lambda seat, options: max(options, key=lambda payoffs: worth(seat, payoffs))


_RIGHT = _maximising(lambda seat, payoffs: payoffs[seat])
# Where two give the same tuples, the earlier is named.
_WRONG_CHOOSERS: dict[str, Chooser] = {
    "other-tie": lambda seat, options: _RIGHT(seat, options[::-1]),
    "third-as-first": _maximising(lambda seat, payoffs: payoffs[0 if seat == 2 else seat]),
    "spiteful": _maximising(lambda seat, payoffs: -payoffs[0] if seat else payoffs[0]),
    "first-payoff": _maximising(lambda seat, payoffs: payoffs[0]),
    "smallest-payoff": _maximising(lambda seat, payoffs: -payoffs[seat] if seat else payoffs[0]),
    "others-payoff": _maximising(lambda seat, payoffs: payoffs[(seat + 1) % len(payoffs)]),
    "largest-sum": _maximising(lambda seat, payoffs: sum(payoffs)),
    "largest-lead": _maximising(lambda seat, payoffs: 2 * payoffs[seat] - sum(payoffs)),
    "mixed-tuples": lambda seat, options: tuple(map(max, zip(*options, strict=True))),
}


def _back_up(choose: Chooser, order: str, node: Node, below: list[Payoffs]) -> Payoffs:
    if not below:
        return node.payoffs
    if node.player is CHANCE:
        return tuple([back_up(node, list(paid)) for paid in zip(*below, strict=True)])
    return choose(node.seat, below[::-1] if order == "right" else below)


def _values(tree: Tree, choose: Chooser, order: str = "left") -> dict[Node, Payoffs]:
    return back_up_tree(tree.root, partial(_back_up, choose, order))


def _has_tie(node: Node, values: dict[Node, Payoffs]) -> bool:
    paid = [values[child][node.seat] for child in node.children]
    return node.player is not CHANCE and paid.count(max(paid, default=0)) > 1


@dataclass(frozen=True)
class PayoffRecipe(Recipe):
    """A recipe for trees without a tie, on which the usual wrong methods show."""

    players: int = 2

    def draw(self, dice: Dice) -> Tree:
        root = super().draw(dice).root
        for node in root.walk():
            if node.value is not None:
                others = [dice.pick(self.values) for _ in range(1, self.players)]
                node.payoffs, node.value = (node.value, *others), None
        return Tree(root)

    def teaches(self, tree: Tree) -> bool:
        right = _values(tree, _RIGHT)
        if any(_has_tie(node, right) for node in right):
            return False
        spiteful, selfless, shared = (
            _values(tree, _WRONG_CHOOSERS[name])
            for name in ("spiteful", "first-payoff", "largest-sum")
        )
        misses_outcome = all(wrong[tree.root] != right[tree.root] for wrong in (spiteful, selfless))
        return misses_outcome and shared != right


_RECIPES = {
    1: PayoffRecipe(((3,), (2,)), range(6, 7), range(10)),
    2: PayoffRecipe(((2, 3), (2,), (0, 2, 2)), range(8, 10), range(-3, 10)),
    3: PayoffRecipe(((2, 3), (2,), (0, 2, 2)), range(8, 10), range(10), players=3),
}


def make_payoffs(request: ProblemRequest) -> Problem:
    if request.own_tree is not None:
        return Induction(PayoffSolution(request.own_tree, request.settings))
    tree = _RECIPES[request.level].find(request.dice)
    name_nodes(tree)
    problem = Induction(PayoffSolution(tree, Settings()))
    problem.conventions = ()
    return problem


class Induction(Backup):
    """The problem of giving each inner node the payoffs that play from there leads to."""

    conventions: tuple[str, ...] = ("order", "root")
    values: dict[Node, Any]  # payoffs

    def __init__(self, solution: PayoffSolution) -> None:
        super().__init__(solution)
        self.best_moves = [move.path for move in solution.best_moves]
        self.players = [shorten(name) for name in self.tree.players]
        then = f", then choose {self.players[self.root.seat]}'s best move" if self.asks_move else ""
        self.task = f"Give each node its payoffs by backward induction{then}."
        self._example = ", ".join("314".ljust(len(self.players), "0")[: len(self.players)])
        self.guide = f"Select a ? and type its payoffs, such as {self._example}."

    def rules(self) -> list[str]:
        rules = [
            f"A tuple holds the payoffs of {join_words(self.players)}, in that order. Each "
            "player wants their own to be as large as possible."
        ]
        if any(_has_tie(node, self.values) for node in self.inner):
            rules.append(f"In a tie, a player takes the move furthest {self.settings.order}.")
        if self.tree.has_chance:
            rules.append("A chance node averages each payoff. Write exact numbers.")
        return rules

    @cached_property
    def worked(self) -> Animation:
        return PayoffAnimation(self.solution, self.scene)

    def widest_value(self) -> str:
        return max(map(show_value, self.values.values()), key=len)

    def how_to_write(self, answer: Answer) -> tuple[str, str]:
        advice = f"Write a number for each of the {len(self.players)} players: {self._example}."
        return "Not a tuple", advice

    def read(self, text: str) -> Payoffs | None:
        words = re.findall(r"[^\s,;]+", text.strip().lstrip("([").rstrip(")]"))
        numbers = [number for word in words if (number := read_number(word)) is not None]
        return tuple(numbers) if len(numbers) == len(words) == len(self.players) else None

    def mark_node(self, marking: Marking, node: Node, below: list[Any]) -> Any:
        own: Any = _back_up(_RIGHT, self.settings.order, node, below)
        return marking.number(key_of("value", node), own) if below else own

    def help(self, key: str) -> Help:
        node = self.node_at(key)
        name, player = place_name(node), self.players[node.seat]
        paid = join_words([exact_text(self.values[child][node.seat]) for child in node.children])
        if key == MOVE:
            rule = f"{player} moves first, and compares its own payoffs in the backed-up tuples."
            return self.help_with_move(rule, f"The moves pay {player} {paid}.")
        if node.player is CHANCE:
            rule = f"Nobody chooses at {name}. Average each player's payoff, by the probabilities."
            facts = weighing(node, [exact_text(self.values[child]) for child in node.children])
        else:
            rule = f"{player} chooses at {name}, so compare the {_place(node.seat)} of each tuple "
            rule += "below it. The tuple with the largest goes up whole."
            if _has_tie(node, self.values):
                rule += f" In a tie, take the one furthest {self.settings.order}."
            facts = f"The moves at {name} pay {player} {paid}."
        hints = [rule, facts, f"So {name} is worth {self.answers[key]}."]
        return Help(f"the payoffs at {name}", hints, self.steps_at(node)[-1])

    def diagnose_move(self, marking: Marking) -> str | None:
        gains = {leaf: self.solution.gain(self.root, leaf.payoffs) for leaf in self.leaves}
        is_tempted = self.tree.find(marking.answer[MOVE]) in tempting_moves(self.root, gains)
        return "counts-on-help" if is_tempted and not self.tree.has_chance else None

    def wrong_values(self, marking: Marking) -> Iterator[tuple[str, dict[Node, Payoffs]]]:
        for name, choose in _WRONG_CHOOSERS.items():
            yield name, _values(self.tree, choose, self.settings.order)


def _place(seat: int) -> str:
    return f"{('first', 'second', 'third')[seat]} number" if seat < 3 else f"number {seat + 1}"
