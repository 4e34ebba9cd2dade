"""Back up the values of a tree, and pick the move."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from minimax_core.model.game import CHANCE
from minimax_core.model.tree import Node
from minimax_core.model.values import Value, show_probability
from minimax_core.practice.marking import (
    MOVE,
    Marking,
    Numbers,
    exact_text,
    key_of,
)
from minimax_core.practice.problem import Help, Problem, SearchProblem, extreme
from minimax_core.practice.trees import ProblemRequest, Recipe, back_up, back_up_tree
from minimax_core.textbook.flawed import FlawedSearch
from minimax_core.textbook.mistakes import mistakes_named
from minimax_core.textbook.solution import Solution
from minimax_core.views.narration.words import join_words, place_name

_RECIPES = {
    1: Recipe(((3,), (2, 3)), range(6, 9), range(1, 16)),
    2: Recipe(((2, 3), (2,), (2, 2, 3)), range(9, 14), range(-9, 10)),
    3: Recipe(((3,), (2,), (0, 2, 2), (0, 2, 2, 3)), range(15, 20), range(-20, 21)),
}


def make_backup(request: ProblemRequest) -> Problem:
    return Backup(request.solve(_RECIPES, "minimax"), knows_negamax=request.settings.method.negates)


class Backup(SearchProblem):
    """The problem of giving each inner node its minimax value, and choosing the best move."""

    task = "Give each triangle its minimax value for Max, then choose the best move at the root."
    mistakes = mistakes_named(
        "negamax-values",
        "swapped-players",
        "always-max",
        "always-min",
        "from-zero",
        "wrong-side",
        "alternates",
        "rounds",
        "average",
    )

    def __init__(self, solution: Solution, knows_negamax: bool = False) -> None:
        super().__init__(solution)
        self.knows_negamax = knows_negamax
        self.asked_nodes = self.inner
        self.truth = {key_of("value", node): self.values[node] for node in self.inner}

    def rules(self) -> list[str]:
        if not self.knows_negamax:
            return super().rules()
        warning = "Unlike negamax, give Max's score at a ▼ too: do not change its sign."
        return [warning, *super().rules()]

    def mark_steps(self, marking: Marking) -> None:
        own = back_up_tree(self.root, partial(self.mark_node, marking), self.settings.order)
        if self.asks_move:
            gains = {move: self.solution.gain(self.root, own[move]) for move in self.root.children}
            most = max(gains.values())
            follow = [m.path for m in gains if gains[m] == most or own[m] == own[self.root]]
            marking.move(self.best_moves, follow)

    def mark_node(self, marking: Marking, node: Node, below: list[Value]) -> Value:
        """Mark a node by the student's values for its children, and return their value for it."""
        if not below:
            return self.solution.game.score(node)
        return marking.number(key_of("value", node), back_up(node, below))

    def help(self, key: str) -> Help:
        if key == MOVE:
            return self.help_with_move(*self.move_hints())
        node = self.node_at(key)
        name, player = place_name(node), node.player.title
        values = [self.values[child] for child in node.children]
        if node.player is CHANCE:
            rule = f"Nobody chooses at {name}. "
            rule += "Multiply each value below it by its probability, and add."
            facts = weighing(node, [_factor(value) for value in values])
        else:
            rule = f"{player} chooses at {name}, so it takes the {extreme(node)} value below it."
            worths = join_words([exact_text(value) for value in values])
            facts = f"To Max, the moves at {name} are worth {worths}."
        rule += self.sign_reminder(node.children)
        hints = [rule, facts, f"So {name} is worth {self.answers[key]}."]
        return Help(f"the value of {name}", hints, self.steps_at(node)[-1])

    def diagnose(self, marking: Marking) -> str | None:
        if marking.having("wrong")[0] == MOVE:
            return self.diagnose_move(marking)
        # One slip can look like any mistake. A habit shows only in a whole answer.
        if any(key_of("value", node) not in marking.given for node in self.inner):
            return None
        for name, values in self.wrong_values(marking):
            if self.agrees(marking, {key_of("value", node): values[node] for node in self.inner}):
                return name
        return None

    def wrong_values(self, marking: Marking) -> Iterator[tuple[str, Mapping[Node, Any]]]:
        """The name of each mistake that may explain an answer, with the values that it gives."""
        for mistake in self.mistakes:
            if mistake.name != "average" or not self._are_all_choices(marking):
                yield mistake.name, FlawedSearch(self.tree, self.settings, mistake.rules).values

    def agrees(self, marking: Marking, numbers: Numbers) -> bool:
        """Whether an answer has these numbers in their blanks, and the true ones in any others."""
        return marking.agrees_with(self.truth | numbers)

    def _are_all_choices(self, marking: Marking) -> bool:
        """Whether each value is one child's. A wrong choice is then likelier than an average."""

        def value(node: Node) -> Value:
            if node.children:
                return marking.given[key_of("value", node)]
            return self.solution.game.score(node)

        return all(value(node) in map(value, node.children) for node in self.inner)


def weighing(node: Node, factors: list[str]) -> str:
    """The hint that spells out a chance node's weighted sum, given its children's values."""
    odds = [show_probability(child.probability) for child in node.children]
    terms = [f"{chance} × {factor}" for chance, factor in zip(odds, factors, strict=True)]
    return f"That is {' + '.join(terms)}."


def _factor(value: Value) -> str:
    return f"({exact_text(value)})" if value < 0 else exact_text(value)
