"""Questions that the reader answers by editing a tree's leaves, or by turning them over."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from math import inf

from minimax_core.analysis.exact import exact_values
from minimax_core.lessons.on_trees import leaf_name, node_called, read_subject
from minimax_core.lessons.question import LessonQuestion, QuestionSpec, Response
from minimax_core.model.errors import InputError
from minimax_core.model.game import CHANCE, MAX, MIN
from minimax_core.model.tree import Node
from minimax_core.model.values import Value, read_value, require_value, show_value
from minimax_core.practice.trees import back_up, back_up_tree, leaves_of
from minimax_core.textbook.algorithms.alphabeta import ALPHABETA
from minimax_core.textbook.solution import Solution
from minimax_core.views.narration.search_animation import SearchAnimation
from minimax_core.views.narration.words import choice_names, count_of, join_words
from minimax_core.views.tree.animation import Animation, Mark, Step
from minimax_core.views.tree.scene import Scene

IMPOSSIBLE = "It cannot be done"
_HUGE = 10**250  # beyond any number that a leaf can hold
Range = tuple[Value, Value]


class ChangeOfMind(LessonQuestion):
    """A question that is solved by edits after which the best move is no longer among the best.

    If no edit can do that, it is solved by saying so.
    """

    def __init__(self, spec: QuestionSpec) -> None:
        self._spec, first = spec, Solution(*read_subject(spec))
        tree, self._mover = first.tree, first.tree.root.player
        if first.depth < tree.height or first.settings.bounds or self._mover is CHANCE:
            raise InputError("This question needs a player at the root, and no limit or bounds.")
        self._names, worth = choice_names(tree.root), self._worth(first)
        if worth.count(max(worth)) > 1 or len(worth) < 2:
            raise InputError("This question needs a tree in which one of several moves is best.")
        self._best = worth.index(max(worth))
        named = [node_called(tree, name) for name in spec.of.split() or [""]]
        leaves = [leaf for node in named for leaf in leaves_of(node)]
        self.editable = [leaf.path for leaf in leaves]
        # A move's worth only rises with its leaves, so the extremes show if any edit will do.
        under_best, extremes = leaves_of(tree.root.children[self._best]), {}
        for leaf in leaves:
            score = self._mover.sign * (-_HUGE if leaf in under_best else _HUGE)
            is_mins = first.settings.scores == "mover" and leaf.player is MIN
            extremes[leaf.path] = -score if is_mins else score
        worth = self._worth(self._solved_with(extremes))
        self._is_possible = worth[self._best] < max(worth)
        super().__init__("edit", "It can be done." if self._is_possible else f"{IMPOSSIBLE}.")
        self.choices = (IMPOSSIBLE,)

    def _worth(self, solution: Solution) -> list[Value]:
        """What each of the root's moves is worth to the player who chooses."""
        values = exact_values(solution)
        return [self._mover.sign * values[child] for child in solution.tree.root.children]

    def _solved_with(self, values: Mapping[str, Value]) -> Solution:
        tree, settings = read_subject(self._spec)
        for node in tree.root.walk():
            node.value = values.get(node.path, node.value)
        return Solution(tree, settings)

    def _edited(self, leaves: Mapping[str, str]) -> Solution:
        typed = {path: leaves[path].strip() for path in self.editable if path in leaves}
        return self._solved_with({path: require_value(text) for path, text in typed.items()})

    def respond(self, answer: str, leaves: Mapping[str, str]) -> Response:
        worth, mover = self._worth(self._edited(leaves)), self._mover
        old, new = self._names[self._best], self._names[worth.index(max(worth))]
        shown = show_value(mover.sign * max(worth))
        if worth[self._best] < max(worth):
            return Response(True, f"{mover.title} now plays {new}, which is worth {shown}.")
        if answer == IMPOSSIBLE:
            return Response(
                not self._is_possible, "It can. Try again." if self._is_possible else ""
            )
        if not leaves:
            return Response(None, "")
        if worth.count(max(worth)) > 1:
            return Response(False, f"That is a tie, so {mover.title} may still play {old}.")
        return Response(False, f"{mover.title} still plays {old}, which is worth {shown}.")

    def picture(self, leaves: Mapping[str, str]) -> Animation:
        solution = self._edited(leaves)
        searched = SearchAnimation(solution, Scene(solution.tree))
        still = Animation(searched.scene)
        for item, mark in zip(still.scene.items, searched.marks, strict=True):
            state = f"{mark.state} editable" if item.path in self.editable else mark.state
            still.mark(item, Mark(state, mark.value, note="" if item.children else mark.note))
        still.add(Step(searched.steps[-1].say, []))
        return still


class FaceDown(LessonQuestion):
    """A question that is solved by proving a move best, without turning over a needless leaf.

    For each leaf, `leaves` holds how many were turned over before it.
    """

    def __init__(self, spec: QuestionSpec) -> None:
        solution = Solution(*read_subject(spec))
        self._tree = tree = solution.tree
        if tree.has_chance or tree.root.player is not MAX or solution.depth < tree.height:
            raise InputError("This question needs Max at the root, no chance and no depth limit.")
        if solution.settings.scores == "mover":
            raise InputError("This question needs Max's scores on the leaves.")
        names = choice_names(tree.root)
        pruning = Solution(tree, replace(solution.settings, algorithm=ALPHABETA.name))
        self._enough, values = pruning.leaves_evaluated, exact_values(solution)
        moves = zip(names, tree.root.children, strict=True)
        best = join_words([name for name, child in moves if values[child] == solution.value], "or")
        scores = [show_value(leaf.value or 0) for leaf in leaves_of(tree.root)]
        super().__init__(
            "turn",
            f"Max's best move is {best}. From the {solution.settings.order}, {self._enough} of the "
            f"{tree.leaf_count} leaves are enough to be sure. The leaves are {', '.join(scores)}.",
        )
        self.choices = names

    def ranges(self, turned: Collection[str]) -> dict[Node, Range]:
        """The least and the most that each node can be worth, whatever is still face down."""

        def range_of(node: Node, below: list[Range]) -> Range:
            if not below and node.path not in turned:
                return -inf, inf
            lows, highs = [low for low, _ in below], [high for _, high in below]
            return back_up(node, lows), back_up(node, highs)

        return back_up_tree(self._tree.root, range_of)

    def respond(self, answer: str, leaves: Mapping[str, str]) -> Response:
        root, answer = self._tree.root, self._named(answer)
        count = sum(leaf.path in leaves for leaf in leaves_of(root))
        if answer not in self.choices:
            return Response(None, f"{count} of {self._tree.leaf_count} leaves turned over.")
        known = self.ranges(leaves)
        moves = dict(zip(self.choices, [known[child] for child in root.children], strict=True))
        low, high = moves.pop(answer)
        if any(other_low > high for other_low, _ in moves.values()):
            return Response(False, "The leaves on show prove that another move is better.")
        if low == -inf and any(other_high > low for _, other_high in moves.values()):
            return Response(False, f"A face-down leaf could still make move {answer} a disaster.")
        for name, (_, other_high) in moves.items():
            if other_high > low:
                return Response(False, f"You cannot be sure yet: move {name} might be better.")
        used = count_of(count, "leaf", "leaves")
        if wasted := self._first_wasted(leaves):
            say = f"That is the move, but when you turned over {leaf_name(wasted)}, it could no"
            return Response(False, f"{say} longer matter. When can you give up on a move?")
        luck = f" In a luckier order, {self._enough} are enough." if count > self._enough else ""
        return Response(True, f"You were sure after {used}, and wasted none.{luck}")

    def _first_wasted(self, leaves: Mapping[str, str]) -> Node | None:
        """The first leaf that was turned over when α ≥ β held above it, if any."""
        turned = [leaf for leaf in leaves_of(self._tree.root) if leaf.path in leaves]
        turned.sort(key=lambda leaf: read_value(leaves[leaf.path]) or 0)
        for count, leaf in enumerate(turned):
            known = self.ranges([earlier.path for earlier in turned[:count]])
            alpha: Value = -inf
            beta: Value = inf
            node = leaf.parent
            while node:
                low, high = known[node]
                if node.player is MAX:
                    alpha = max(alpha, low)
                else:
                    beta = min(beta, high)
                node = node.parent
            if alpha >= beta:
                return leaf
        return None

    def picture(self, leaves: Mapping[str, str]) -> Animation:
        animation, known = Animation(Scene(self._tree)), self.ranges(leaves)
        widest = max([show_value(leaf.value or 0) for leaf in leaves_of(self._tree.root)], key=len)
        # A first step that is never shown keeps room for any value, so that nothing moves or tells.
        for item in animation.scene.items:
            animation.mark(item, Mark("idle", widest if item.is_leaf else f"≤ {widest}"))
        animation.add(Step("", []))
        for item in animation.scene.items:
            low, high = known[item.node]
            if item.is_leaf and item.path not in leaves:
                animation.mark(item, Mark("hidden", "?"))
            elif low == high:
                animation.mark(item, Mark("done", show_value(low)))
            else:
                animation.mark(item, Mark("idle", _bound(item.node, low, high)))
        animation.add(Step("Some leaves are face down.", []))
        return animation


def _bound(node: Node, low: Value, high: Value) -> str:
    """The text of a node's finite bound. Of two, it is the one that its player is sure of."""
    if low > -inf and (node.player is MAX or high == inf):
        return f"≥ {show_value(low)}"
    return f"≤ {show_value(high)}" if high < inf else ""
