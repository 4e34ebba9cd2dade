"""What every kind of problem has: a tree, blanks, their true answers, and help with each."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from minimax_core.analysis.exact import exact_values
from minimax_core.model.game import CHANCE, MAX, MIN
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Payoffs, Value, show_value
from minimax_core.practice.marking import (
    MOVE,
    Answer,
    Marking,
    Numbers,
    exact_text,
    key_of,
    read_number,
)
from minimax_core.practice.trees import leaves_of, tempting_moves
from minimax_core.textbook.solution import Solution
from minimax_core.views.narration.search_animation import SearchAnimation
from minimax_core.views.narration.words import join_words, move_name, visit_text
from minimax_core.views.tree.animation import Animation, Mark, Step
from minimax_core.views.tree.scene import Scene


@dataclass(frozen=True)
class FormRow:
    """A row of a form, with the key of each blank. An empty key leaves a cell without one.

    With `choices`, the first blank is one of them, and the second the number that it may need.
    """

    heading: str
    keys: list[str]
    board: str = ""  # any board that the row asks about, as SVG
    choices: Sequence[tuple[str, str, bool]] = ()  # text, label, and whether a number follows


@dataclass(frozen=True)
class FormView:
    """A table of blanks outside the picture. Without columns it is a list of labelled ones."""

    caption: str
    columns: list[str]
    rows: list[FormRow]


class Help(NamedTuple):
    """Help with one step of the work, which `what` names.

    The hints go from the rule to the answer, and `step` is its place in the worked solution.
    """

    what: str
    hints: list[str]
    step: int


class Problem(ABC):
    """A tree with blanks for a student to fill in. Each blank is known by a key."""

    task: str
    conventions: tuple[str, ...] = ("root", "scores")  # those that bear on the answer
    asks_cuts = False
    has_windows = False
    guide = "Select a ? and type its value."  # for blanks in the picture
    choices: tuple[str, ...] = ()  # all that a blank may hold, where that is not a number
    description = ""  # the picture in words, where it is not a plain game tree

    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.tree = tree
        self.settings = settings
        self.root = tree.root
        self.scene = Scene(tree)
        self.inner = [node for node in self.root.walk() if node.children]
        self.leaves = leaves_of(self.root)
        self.truth: Numbers = {}  # the number, or tuple of payoffs, that belongs in each blank
        self.asked_nodes: list[Node] = []  # those whose values the student writes in the picture
        self.marked_nodes: list[Node] = []  # those that the question points at
        self.pruned: set[Node] = set()
        self.best_moves: list[str] = []  # the paths of the root's best moves
        self.asks_move = False

    @cached_property
    def answers(self) -> dict[str, str]:
        """What the answer key has in each blank."""
        return {key: exact_text(number) for key, number in self.truth.items()}

    @cached_property
    @abstractmethod
    def worked(self) -> Animation:
        """The solution, step by step."""

    @abstractmethod
    def mark_steps(self, marking: Marking) -> None:
        """Mark each step of an answer."""

    @abstractmethod
    def help(self, key: str) -> Help:
        """The hints for one blank."""

    @abstractmethod
    def diagnose(self, marking: Marking) -> str | None:
        """The name of a mistake in the catalogue that gives this wrong answer."""

    @abstractmethod
    def solved_values(self) -> dict[Node, str]:
        """The text that the answer key writes at each node of the picture that gets one."""

    def mark(self, answer: Answer) -> Marking:
        marking = Marking(answer, self.truth, self.read)
        self.mark_steps(marking)
        return marking

    def forms(self) -> list[FormView]:
        """The blanks outside the picture."""
        return []

    def rules(self) -> list[str]:
        """The sentences under the task, which state the conventions in force."""
        if self.settings.scores == "mover":
            return [
                "A leaf holds the score of the player whose turn it would be. Answer "
                "with Max's scores."
            ]
        return []

    def sign_reminder(self, nodes: Iterable[Node]) -> str:
        """A sentence to end a hint with, if it would mislead about a leaf among these nodes."""
        has_min_leaf = any(node.player is MIN and not node.children for node in nodes)
        if self.settings.scores == "mover" and has_min_leaf:
            return " Where it would be Min's turn, a leaf is Min's score: change its sign first."
        return ""

    def read(self, text: str) -> Value | Payoffs | None:
        """What the student means by the text in a blank, or None if it cannot be read."""
        return read_number(text)

    def how_to_write(self, answer: Answer) -> tuple[str, str]:
        """A headline and advice, for an answer with a blank that cannot be read."""
        advice = "Write a number such as 3, -2.5, 1/3 or inf."
        if re.search("[≤≥<>]", "".join(answer.values())):
            advice += " For a bound, write just the number that is returned, without ≤ or ≥."
        return "Not a number", advice

    def steps_at(self, node: Node) -> list[int]:
        """The places in the worked solution of the steps that are about a node."""
        number = self.scene.item_of[node].number
        return [place for place, step in enumerate(self.worked.steps) if step.item == number]

    def node_at(self, key: str) -> Node:
        return self.tree.find(key.partition(":")[2]) or self.root

    def widest_value(self) -> str:
        """The text for which every blank gets room, so that its size gives nothing away."""
        leaves = [leaf.value for leaf in self.leaves if leaf.value is not None]
        return max(["−0", *map(show_value, leaves)], key=len)

    def picture(self, solved: bool = False, room_for_windows: bool = True) -> Animation:
        """The tree with its blanks empty or, for an answer key, filled in."""
        animation = Animation(self.scene)
        animation.stresses_payoffs = solved  # which payoff counts is for the student to know
        widest = self.widest_value()
        note = f"α {max('−00', widest, key=len)}" if self.has_windows and room_for_windows else ""
        for item in self.scene.items:
            if item.children or item.node in self.asked_nodes:
                animation.mark(item, Mark("", widest, note, note))
                animation.mark(item, Mark())
            if item.node in self.marked_nodes:
                animation.restate(item, "now")
        if solved:
            self._fill_in(animation)
        animation.add(Step("The answer." if solved else self.task, []))
        return animation

    def _fill_in(self, animation: Animation) -> None:
        values = self.solved_values()
        for item in self.scene.items:
            if item.node in values:
                animation.mark(item, Mark(animation.marks[item.number].state, values[item.node]))
            elif item.node in self.pruned:
                animation.prune(item)

    @cached_property
    def moves(self) -> dict[str, str]:
        """The names of the root's moves, by path."""
        names = {child.path: move_name(child) for child in self.root.children}
        are_distinct = len(set(names.values())) == len(names)
        return names if are_distinct else {path: f"{path}: {name}" for path, name in names.items()}

    def best_moves_text(self) -> str:
        return join_words([self.moves[path] for path in self.best_moves], "or")


class SearchProblem(Problem):
    """A problem whose answers one search of its tree gives."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution.tree, solution.settings)
        self.solution = solution
        self.values = values = exact_values(solution)
        self.asks_move = self.root.player is not CHANCE
        if self.asks_move:
            self.best_moves = [m.path for m in self.root.children if values[m] == values[self.root]]

    @cached_property
    def worked(self) -> Animation:
        return SearchAnimation(self.solution, self.scene)

    def solved_values(self) -> dict[Node, str]:
        asked = [v for v in self.solution.visits() if key_of("value", v.state) in self.truth]
        return {visit.state: visit_text(self.solution, visit) for visit in asked}

    def help_with_move(self, rule: str, facts: str) -> Help:
        hints = [rule, facts, f"The best move is {self.best_moves_text()}."]
        return Help("the choice of move", hints, len(self.worked.steps) - 1)

    def move_hints(self) -> tuple[str, str]:
        """The rule by which to choose the move, and the facts to which it applies."""
        rule = f"{self.root.player.title} moves first, and wants the {extreme(self.root)} "
        rule += "expected value." if self.tree.has_chance else "backed-up value."
        if self.asks_cuts:
            rule += " Of moves that return the same, take the one searched first."
        gives = "gives that on average" if self.tree.has_chance else "is sure to give that"
        facts = f"The root is worth {exact_text(self.solution.value)}. Which move {gives}?"
        return rule + self.sign_reminder(self.root.children), facts

    def diagnose_move(self, marking: Marking) -> str | None:
        """The name of a mistake that leads from the right values to this wrong move."""
        chosen = self.tree.find(marking.answer[MOVE])
        if chosen is None or chosen not in self.root.children:
            return None
        visit = self.solution.visit_of.get(chosen)
        if visit and visit.value == self.solution.value:
            return "bound-as-value"
        scores = {
            leaf: self.root.player.sign * self.solution.game.score(leaf) for leaf in self.leaves
        }
        if chosen not in tempting_moves(self.root, scores):
            return None
        return "gambles" if any(node.player is CHANCE for node in chosen.walk()) else "greedy"


def cutoff_test(settings: Settings) -> str:
    return "α > β" if settings.cutoff == "strict" else "α ≥ β"


def direction(settings: Settings) -> str:
    return "left to right" if settings.order == "left" else "right to left"


def extreme(node: Node) -> str:
    return "largest" if node.player is MAX else "smallest"
