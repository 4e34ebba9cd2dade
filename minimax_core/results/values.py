"""The result of a tree with one number on each leaf."""

from math import inf
from typing import TYPE_CHECKING, Any

from minimax_core.model.interval import Interval
from minimax_core.model.tree import Node
from minimax_core.model.values import json_value, show_value
from minimax_core.results.report import SearchReport
from minimax_core.results.view import NumberView, PassTable, SearchView, ValueView
from minimax_core.textbook.solution import Solution
from minimax_core.views.narration.passes import order_text, unsorted_total
from minimax_core.views.narration.search_animation import SearchAnimation
from minimax_core.views.narration.window_line import window_line
from minimax_core.views.narration.words import (
    describe_failure,
    describe_moves,
    describe_work,
    move_name,
)
from minimax_core.views.tree.scene import Folds, Scene

if TYPE_CHECKING:
    from minimax_core.views.answer.sheet import AnswerSheet

_PASS_HEADINGS = ["Pass", "Order", "Value", "Evaluations", "Without sorting"]


class ValueReport(SearchReport):
    """The value and the best move that a textbook algorithm found."""

    def summary(self) -> list[str]:
        solution, headline = self.solution, self.headline()
        if "/" in show_value(solution.value) and not solution.bound:
            headline += f" ≈ {show_value(round(float(solution.value), 3))}"
        fails = f"fails {solution.fails}" if solution.fails else ""
        return list(
            filter(None, [headline, fails, describe_moves(solution), describe_work(solution)])
        )

    def remarks(self) -> list[str]:
        return [describe_failure(self.solution)] if self.solution.fails else []

    def steps(self, scene: Scene) -> SearchAnimation:
        return SearchAnimation(self.solution, scene, self.may_abridge)

    def answer(self, folds: Folds | None = None) -> "AnswerSheet":
        from minimax_core.views.answer.exam import value_answer  # which a page does not start with

        return value_answer(self.solution, folds)

    def what_if(self, node: Node | None) -> str:
        from minimax_core.analysis.what_if import stable_range  # which a page does not start with

        if self.solution.settings.deepen:  # a change may also reorder moves that tie
            return ""
        if self.solution.fails:
            return "The search fails outside its window. Widen that to see what keeps a move best."
        kept = stable_range(self.solution, node) if node else None
        best = self.solution.best_move
        if kept is None or best is None:
            return "Nobody chooses at the root, so there is no best move to change."
        return f"Move {move_name(best)} stays best {_while(kept)}."

    def json_value(self) -> int | str:
        return json_value(self.solution.value)

    def method_name(self) -> str:
        return self.solution.settings.algorithm

    def view(self, folds: Folds) -> SearchView:
        return {**self.number_view(Scene(self.solution.tree, folds)), "kind": "values"}

    def number_view(self, scene: Scene) -> NumberView:
        solution, animation = self.solution, self.steps(scene)
        passes: PassTable | None = None
        if solution.settings.deepen:
            ends = animation.pass_ends
            steps = [*ends, ends[-1] + 1]  # the total comes with the conclusion
            passes = {"headings": _PASS_HEADINGS, "rows": _pass_rows(solution), "steps": steps}
        windows = animation.windows
        return {
            **self.drawn_view(animation, solution.settings, self.summary(), solution.written_tree),
            "value": f"{solution.root.relation if solution.bound else ''}{self.json_value()}",
            "passes": passes,
            "window": window_line(windows, len(animation.steps)) if windows else None,
            "isAbridged": animation.is_abridged,
        }

    def lines(self) -> list[str]:
        lines = super().lines()
        if self.solution.settings.deepen:
            from minimax_core.views.table import Table  # which a page does not start with

            table = Table(_PASS_HEADINGS, _pass_rows(self.solution))
            lines += [f"  {line}" for line in table.text().split("\n")]
        return lines

    def json(self) -> dict[str, Any]:
        solution, found = self.solution, super().json()
        if solution.settings.window:
            found |= {"bound": solution.bound, "fails": solution.fails}
        if solution.settings.deepen:
            found["passes"] = [
                {
                    "value": json_value(search.value),
                    "order": [str(move) for move in search.game.moves(solution.tree.root)],
                    "leaves_evaluated": search.leaves_evaluated,
                    "without_sorting": unsorted.leaves_evaluated,
                }
                for search, unsorted in zip(solution.passes, solution.unsorted_passes, strict=True)
            ]
        return found


def value_view(solution: Solution, folds: Folds, show_all: int) -> ValueView:
    """The view of a search. A tree of more than `show_all` nodes folds by itself."""
    scene = Scene(solution.tree, folds, show_all)
    return {**ValueReport(solution).number_view(scene), "kind": "values"}


def _while(kept: list[Interval]) -> str:
    """Word the values that keep a move best. They have at most one finite end."""
    if not kept:
        return "only while this is infinite"
    ray = kept[0]
    if ray.low != -inf:
        return f"while this is {'at least' if ray.includes_low else 'above'} {show_value(ray.low)}"
    if ray.high != inf:
        return f"while this is {'at most' if ray.includes_high else 'below'} {show_value(ray.high)}"
    return "whatever number this is"


def _pass_rows(solution: Solution) -> list[list[str]]:
    """A row for each pass of iterative deepening, and one for the total."""
    rows = [
        [
            f"Depth {search.settings.depth}",
            order_text(search, solution.tree.root),
            show_value(search.value),
            f"{search.leaves_evaluated:,}",
            f"{unsorted.leaves_evaluated:,}",
        ]
        for search, unsorted in zip(solution.passes, solution.unsorted_passes, strict=True)
    ]
    totals = [f"{solution.leaves_evaluated:,}", f"{unsorted_total(solution):,}"]
    return [*rows, ["Total", "", "", *totals]]
