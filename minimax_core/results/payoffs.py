"""The result of a tree with payoff tuples."""

from minimax_core.analysis.ties import Ties
from minimax_core.formats.stages.payoffs import have_one_sum, payoff_sum
from minimax_core.model.game import CHANCE
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree, has_names, seat_label
from minimax_core.model.values import json_value, show_value
from minimax_core.results.report import SearchReport
from minimax_core.results.view import DrawnView, PayoffView
from minimax_core.textbook.payoff_search import PayoffSolution, payoff_listing
from minimax_core.views.answer.exam import begin_answer
from minimax_core.views.answer.sheet import AnswerSheet
from minimax_core.views.narration.payoffs import PayoffAnimation
from minimax_core.views.narration.words import (
    describe_moves,
    move_name,
    mover_title,
    node_name,
    place_name,
    shorten,
)
from minimax_core.views.table import Table
from minimax_core.views.tree.animation import Animation
from minimax_core.views.tree.scene import Folds, Scene
from minimax_core.views.tree.seats import look_of


class PayoffReport(SearchReport):
    """The payoffs and the moves that backward induction found."""

    solution: PayoffSolution

    def summary(self) -> list[str]:
        solution = self.solution
        if solution.best_move is None:
            return [self.headline(), self.method_name()]
        move = describe_moves(solution)
        if len(solution.best_moves) > 1:  # they may pay the other players differently
            move = f"by move {move_name(solution.best_move)}"
        return [self.headline(), move, self.method_name()]

    def steps(self, scene: Scene) -> PayoffAnimation:
        return PayoffAnimation(self.solution, scene)

    def answer(self, folds: Folds | None = None) -> AnswerSheet:
        solution = self.solution
        sheet = begin_answer(solution)
        table = Table(["Node", "Mover", "Choice", "Payoffs"], title="Node values")
        for visit in solution.visits():
            if not visit.children:
                continue
            if visit.player is CHANCE:
                mover, choice = "chance", ""
            else:
                mover = solution.tree.mover_name(visit.state)
                choice = move_name(visit.children[visit.best[0]].state)
            table.rows.append([node_name(visit.state), mover, choice, show_value(visit.value)])
        if table.rows:
            sheet.tables.append(table)
        sheet.remarks += self.remarks()
        return sheet

    def what_if(self, node: Node | None) -> str:
        return ""  # a tuple has no one range to move in

    def json_value(self) -> list[int | str]:
        return [json_value(payoff) for payoff in self.solution.payoffs]

    def method_name(self) -> str:
        return "backward induction"

    def remarks(self) -> list[str]:
        return [say for say in (_other_algorithm(self.solution), _ties(self.solution)) if say]

    @classmethod
    def drawn_view(
        cls, animation: Animation, settings: Settings, summary: list[str], written: Tree
    ) -> DrawnView:
        tree = animation.scene.tree
        seats = range(len(tree.players))
        players = [f"{look_of(seat).symbol} {seat_label(seat)}" for seat in seats]
        return {
            **super().drawn_view(animation, settings, summary, written),
            "legend": [],
            "notes": tree.notes,
            "source": payoff_listing(tree).source,
            "payoffs": {"players": players, "legend": _legend(tree)},
        }

    def view(self, folds: Folds) -> PayoffView:
        tree, settings = self.solution.tree, self.solution.settings
        return {
            **self.drawn_view(self.steps(Scene(tree, folds)), settings, self.summary(), tree),
            "kind": "payoffs",
            "value": f"({', '.join(map(str, self.json_value()))})",
            "remarks": self.remarks(),
        }


def _legend(tree: Tree) -> str:
    """What a reader must know to read the picture."""
    say = "In each tuple, the underlined payoff is that of the player who chooses it."
    if not has_names(tree):
        return say
    names = [f"{seat_label(seat)} is {shorten(name)}" for seat, name in enumerate(tree.players)]
    return f"{say} {', '.join(names)}."


def _other_algorithm(solution: PayoffSolution) -> str:
    """Say why the algorithm that the reader chose did not run."""
    method = solution.asked.method
    if not (method.prunes or method.negates):
        return ""
    tuples = [node.payoffs for node in solution.tree.root.walk() if node.payoffs]
    if len(tuples[0]) > 2:
        cause = f"this game has {len(tuples[0])} players"
    elif have_one_sum(tuples):  # only a tree made by hand keeps such pairs
        cause = "this tree holds pairs in place of the first player's score"
    else:
        odd = next(pair for pair in tuples if payoff_sum(pair) != payoff_sum(tuples[0]))
        cause = f"{show_value(tuples[0])} and {show_value(odd)} have different sums"
        if odd is tuples[0]:
            cause = f"{show_value(odd)} has no finite sum"
    harm = "A move not yet searched may suit both players, so none can be pruned."
    if len(tuples[0]) > 2:
        harm = "What the mover loses, the next player need not gain, so no move is pruned."
    if method.negates:
        harm = "One player's payoff is not the negative of the other's."
    return (
        f"{method.title} does not apply: it needs two players whose payoffs have a constant sum, "
        f"and {cause}. {harm} This is backward induction."
    )


def _ties(solution: PayoffSolution) -> str:
    """Say whether the result rests on how a tie was broken."""
    ties = Ties(solution)
    if not ties.other:
        unsure = "This tree has too many ways to break its ties to tell whether one matters."
        return "" if ties.is_complete else unsure
    tie, payoffs, move = ties.other
    tied = f"{mover_title(solution.tree, tie)} has equally good moves at {place_name(tie)}"
    by = f" by move {move_name(move)}" if move else ""
    if payoffs == solution.payoffs:
        return (
            f"A tie changes the move, though not the payoffs: {tied}. With ties broken another "
            f"way, the game goes{by}."
        )
    return (
        f"A tie changes the outcome: {tied}, and takes the first one searched. With ties broken "
        f"another way, the game is worth {show_value(payoffs)}{by}."
    )
