"""Trace alpha-beta: what is pruned, and perhaps α, β and the value returned at each node."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from minimax_core.analysis.generate import Dice
from minimax_core.model.game import MAX
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Value
from minimax_core.practice.marking import MOVE, Answer, Marking, Numbers, exact_text, key_of
from minimax_core.practice.problem import (
    FormRow,
    FormView,
    Help,
    Problem,
    SearchProblem,
    cutoff_test,
    direction,
    extreme,
)
from minimax_core.practice.trees import ProblemRequest, Recipe, leaves_of, only_best_move
from minimax_core.textbook.flawed import FlawedSearch, SearchRules, Window
from minimax_core.textbook.mistakes import MISTAKES, mistakes_named
from minimax_core.textbook.solution import Solution
from minimax_core.textbook.trace import trace
from minimax_core.views.narration.words import join_words, place_name
from minimax_core.views.strategy_table import Labels

_BOUNDS = {"alpha": ("α", "largest", "Max"), "beta": ("β", "smallest", "Min")}
_NUMBERS = (*_BOUNDS, "value")
_RIGHT_PRUNING = SearchRules(prunes=True)


# The conventions that differ in what they prune. The first prunes least, and rules out most trees.
_COURSES = (Settings(cutoff="strict", fail="hard"), Settings(cutoff="strict"), Settings())
_MOST_CHANGES = 150


@dataclass(frozen=True)
class PruningRecipe(Recipe):
    """A recipe for trees that alpha-beta prunes, under every convention."""

    least_pruned: int  # leaves
    needs_tie: bool = False  # α = β decides a prune
    needs_deep_cut: bool = False  # a prune needs a bound from above the parent

    def teaches(self, tree: Tree) -> bool:
        return all(self._demands(tree))

    def find(self, dice: Dice, best_at: float | None = None) -> Tree:
        """Draw a tree and improve it, since few prune much unless their first move is best."""
        if best_at is None:
            return super().find(dice, best_at)
        while True:
            tree = self.draw(dice)
            if self._improve(
                tree, dice, tree.root.children[int(best_at * len(tree.root.children))]
            ):
                return tree

    def _improve(self, tree: Tree, dice: Dice, best: Node) -> bool:
        """Change a leaf at a time until the tree meets every demand, and say whether it does."""
        leaves = leaves_of(tree.root)
        most_met = 0
        for _ in range(_MOST_CHANGES):
            leaf = dice.pick(leaves)
            before, leaf.value = leaf.value, dice.pick(self.values)
            demands = chain([only_best_move(tree.root) is best], self._demands(tree))
            met = next((count for count, is_met in enumerate(demands) if not is_met), None)
            if met is None:
                return True
            if met < most_met:
                leaf.value = before
            most_met = max(met, most_met)
        return False

    def _demands(self, tree: Tree) -> Iterator[bool]:
        """Whether the tree meets each demand, in an order in which it can grow into them."""
        pruned = []
        for course in _COURSES:
            skipped = FlawedSearch(tree, course, _RIGHT_PRUNING).skipped
            leaves = len([node for node in skipped if not node.children])
            yield from (leaves > count for count in range(self.least_pruned))
            pruned.append(skipped)
        *when_strict, when_equal = pruned
        if self.needs_tie:
            yield when_equal not in when_strict
        if self.needs_deep_cut:
            for course, skipped in zip(_COURSES, pruned, strict=True):
                yield not skipped <= FlawedSearch(tree, course, MISTAKES["shallow"].rules).skipped
        yield super().teaches(tree)


_RECIPES = {
    1: PruningRecipe(((3,), (2, 3)), range(7, 9), range(1, 16), least_pruned=2),
    2: PruningRecipe(
        ((3,), (2,), (2, 2, 2, 3)), range(12, 16), range(1, 10), least_pruned=3, needs_tie=True
    ),
    3: PruningRecipe(
        ((2,), (2,), (2,), (2, 2, 2, 3)),
        range(16, 20),
        range(-6, 10),
        least_pruned=5,
        needs_tie=True,
        needs_deep_cut=True,
    ),
}


def make_pruning(request: ProblemRequest) -> Problem:
    return Pruning(request.solve(_RECIPES, "alphabeta", heeds_order=True), request.windows)


class Pruning(SearchProblem):
    """The problem of tracing alpha-beta. With `windows` it asks for each node's numbers too."""

    task = "Mark the edges that alpha-beta prunes, then give the root's value and the best move."
    conventions = ("cutoff", "fail", "order", "root", "scores")
    asks_cuts = True
    mistakes = mistakes_named(
        "cuts-on-tie",
        "misses-tie",
        "other-fail",
        "shallow",
        "forgetful-root",
        "min-cuts-only",
        "other-order",
        "wrong-side",
    )

    def __init__(self, solution: Solution, windows: bool) -> None:
        super().__init__(solution)
        self.has_windows = windows
        self.pruned = {node for node in self.root.walk() if node not in solution.visit_of}
        self._events = trace(solution, self.scene.item_of, self.inner)
        self._test = cutoff_test(self.settings)
        least, most = map(exact_text, solution.window)
        self._start = f"The scores have bounds, so start with α = {least} and β = {most}."
        self.truth = {key_of("value", self.root): solution.value}
        for event in self._events:
            node = event.visit.state
            if windows and event.kind == "enter" and node.parent:
                self.truth |= {key_of(bound, node): event.after[bound] for bound in _BOUNDS}
                self.truth[key_of("value", node)] = event.visit.value

    def rules(self) -> list[str]:
        rules = [f"Search {direction(self.settings)}, and cut off when {self._test}."]
        if self.solution.uses_bounds:
            rules.append(self._start)
        if self.has_windows or self.settings.cutoff == "strict":  # else it changes no answer
            rules.append(
                "Fail-soft: a node returns the best value it saw."
                if self.settings.fail == "soft"
                else "Fail-hard: a triangle returns a value between its α and β."
            )
        return rules + super().rules()

    def forms(self) -> list[FormView]:
        forms = [FormView("", [], [FormRow("Value of the root", [key_of("value", self.root)])])]
        if self.has_windows and self.inner[1:]:
            labels = Labels(self.tree)
            rows = [
                FormRow(labels.place(node), [key_of(what, node) for what in _NUMBERS])
                for node in self.inner[1:]
            ]
            columns = ["α on arrival", "β on arrival", "Returns"]
            forms.insert(0, FormView("Each node that the search reaches", columns, rows))
        return forms

    def mark_steps(self, marking: Marking) -> None:
        values = _MarkedSearch(self, marking).values
        tried = [move for move in self.solution.game.moves(self.root) if move in values]
        ranked = sorted(tried, key=lambda move: -self.root.player.sign * values[move])
        marking.move(self.best_moves, [move.path for move in ranked[:1]])

    def diagnose(self, marking: Marking) -> str | None:
        if marking.having("wrong")[0] == MOVE:
            return self.diagnose_move(marking)
        crossed = _crossed_out(self.root, marking.answer)
        if not crossed and not marking.given:
            return None
        for mistake in self.mistakes:
            # To prune nothing is no sign of having searched from the other side.
            if mistake.name == "other-order" and not crossed and len(marking.given) < 2:
                continue
            search = FlawedSearch(self.tree, self.settings, replace(mistake.rules, prunes=True))
            if search.skipped == crossed and marking.agrees_with(_numbers(search)):
                return mistake.name
        return None

    def help(self, key: str) -> Help:
        if key == MOVE:
            return self.help_with_move(*self.move_hints())
        what, node = key.partition(":")[0], self.node_at(key)
        if what == "cut":
            return self._help_with_cut(node.parent or self.root, node)
        name, number = place_name(node), exact_text(self.truth[key])
        if what in _BOUNDS:
            sign, most, player = _BOUNDS[what]
            hints = [
                "A node arrives with the α and β that its parent holds at that moment."
                + self.sign_reminder(self.root.walk()),
                f"{sign} is the {most} value that {player} is already sure of, at any "
                f"node above {name}." + (f" {self._start}" if self.solution.uses_bounds else ""),
                f"The search reaches {name} with {sign} = {number}.",
            ]
            return Help(f"{sign} at {name}", hints, self.steps_at(node)[0])
        seen = [exact_text(child.value) for child in self.solution.visit_of[node].children]
        limit = ", kept between α and β" if self.settings.fail == "hard" else ""
        hints = [
            f"{name} returns the {extreme(node)} value among the moves that it searched{limit}."
            + self.sign_reminder(node.children),
            f"The moves searched at {name} return {join_words(seen)}.",
            f"So {name} returns {number}.",
        ]
        return Help(f"the value that {name} returns", hints, self.steps_at(node)[-1])

    def _help_with_cut(self, node: Node, child: Node) -> Help:
        name, below = place_name(node), place_name(child)
        moved = "raises α" if node.player is MAX else "lowers β"
        rule = (
            f"Each better move at {name} {moved}. Once {self._test}, all its other moves are "
            f"pruned.{self.sign_reminder(self.root.walk())}"
        )
        if child in self.pruned:
            step = self.worked.reasons[self.scene.item_of[child].number]
            verdict = self.worked.steps[step].say
        else:
            step = self.steps_at(child)[0] - 1  # where the search decides to go on
            verdict = f"{self._test} does not hold there, so {below} is searched."
        place = list(self.solution.game.moves(node)).index(child)
        if place == 0:
            state = "A node's first move is always searched: nothing is known about the node yet."
            verdict = f"So {below} is searched."
        else:
            window = [
                event.after
                for event in self._events
                if event.visit.state is node and event.kind == "bound" and event.searched <= place
            ][-1]
            alpha, beta = exact_text(window["alpha"]), exact_text(window["beta"])
            state = f"Before the move to {below}, {name} holds α = {alpha} and β = {beta}."
        return Help(f"the pruning at {name}", [rule, state, verdict], step)


def _numbers(search: FlawedSearch) -> Numbers:
    """What someone who searched like this would write in the blanks."""
    numbers: Numbers = {}
    for node, (alpha, beta) in search.windows.items():
        numbers[key_of("alpha", node)] = alpha
        numbers[key_of("beta", node)] = beta
        numbers[key_of("value", node)] = search.values[node]
    return numbers


class _MarkedSearch(FlawedSearch):
    """An alpha-beta search that goes where the student went.

    It marks each of their decisions by what they knew at that point.
    """

    def __init__(self, problem: Pruning, marking: Marking) -> None:
        self.marking = marking
        self.pruned = problem.pruned
        self.crossed_out = _crossed_out(problem.root, marking.answer)
        self._blamed: set[Node | None] = set()
        closed = {key_of(what, node) for node in self.crossed_out for what in _NUMBERS}
        blanks = {MOVE, *marking.truth} - closed
        self._is_finished = all(marking.answer.get(key, "").strip() for key in blanks)
        rules = SearchRules(prunes=True, arrive=self._arrive, skips=self._skips, leave=self._leave)
        super().__init__(problem.tree, problem.settings, rules)

    def _arrive(self, node: Node, window: Window) -> Window:
        alpha, beta = window
        return self._mark_number("alpha", node, alpha), self._mark_number("beta", node, beta)

    def _leave(self, node: Node, value: Value) -> Value:
        return self._mark_number("value", node, value)

    def _mark_number(self, what: str, node: Node, value: Value) -> Value:
        """The student's own number where the problem asks for one, and otherwise the search's."""
        key = key_of(what, node)
        return self.marking.number(key, value) if key in self.marking.truth else value

    def _skips(self, child: Node, is_cut: bool) -> bool:
        key, skipped = key_of("cut", child), child in self.crossed_out
        # Where to stop is one decision a node, and there is none in a part that is never searched.
        is_settled = child.parent in self._blamed or child.parent in self.pruned
        if is_cut and child in self.pruned and not skipped and self._may_yet_mark(child):
            self.marking.marks[key] = "missing"
            return True
        if skipped != (child in self.pruned) and not is_settled:
            self.marking.judge(key, is_true=False, is_consistent=skipped == is_cut)
            if self.marking.marks[key] == "wrong":
                self._blamed.add(child.parent)
        return skipped

    def _may_yet_mark(self, child: Node) -> bool:
        """Whether the answer is unfinished, and shows no sign that this edge was searched."""
        if self._is_finished or child.parent is None:
            return False
        answer = self.marking.answer
        if any(answer.get(key_of(what, node)) for node in child.walk() for what in _NUMBERS):
            return False
        return not self.marking.contradicts(key_of("value", child.parent))


def _crossed_out(root: Node, answer: Answer) -> set[Node]:
    """The nodes that an answer prunes. To mark an edge is to mark all that lies below it."""
    nodes = list(root.walk())[1:]
    crossed: set[Node] = set()
    for node in nodes:
        if node.parent in crossed or answer.get(key_of("cut", node)):
            crossed.add(node)
    for node in reversed(nodes):
        if node.children and crossed.issuperset(node.children):
            crossed.add(node)
    return crossed
