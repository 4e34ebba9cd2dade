"""What every kind of result supplies, and what those that come from a search share."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from minimax_core.formats.notations import FORMAT_TITLES
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.results.text_marks import marks_of
from minimax_core.results.view import DrawnView, SearchView, TreeReading, TreeView, format_offer
from minimax_core.textbook.listing import listing_for
from minimax_core.textbook.solution import Solution
from minimax_core.views.narration.search_animation import SearchAnimation
from minimax_core.views.narration.words import (
    count_of,
    describe_moves,
    describe_work,
    move_name,
    rests_on_estimates,
)
from minimax_core.views.tree.animation import Animation
from minimax_core.views.tree.as_json import Drawing, drawing, show_as_written
from minimax_core.views.tree.scene import Folds, Scene

if TYPE_CHECKING:
    from minimax_core.views.answer.sheet import AnswerSheet

_ROWS = ("leaves", "numbers")  # the notations whose shape is the reader's to give


class Report(ABC):
    """A result, as the lab shows it and as the shell prints it."""

    @abstractmethod
    def view(self, folds: Folds) -> TreeView:
        """The result for a tree widget."""

    @abstractmethod
    def text(self) -> str:
        """The result for a terminal, without a last line break."""

    @abstractmethod
    def json(self) -> dict[str, Any]:
        """The result for `--json`. The command line's reference explains the keys."""


class SearchReport(Report):
    """The result of searching a tree.

    `asked` holds the settings as the reader gave them, before any unknown was given a value.
    """

    may_abridge = False  # the view may leave its steps blank, but for the first and the last

    def __init__(self, solution: Solution, asked: Settings | None = None) -> None:
        self.solution = solution
        self.asked = asked or solution.settings

    @abstractmethod
    def view(self, folds: Folds) -> SearchView: ...

    @abstractmethod
    def summary(self) -> list[str]:
        """The headline, and the short phrases that follow it."""

    @abstractmethod
    def steps(self, scene: Scene) -> SearchAnimation:
        """The steps of the search through a picture."""

    @abstractmethod
    def answer(self, folds: Folds | None = None) -> "AnswerSheet":
        """The result as an exam asks for it, beside a picture with these folds."""

    @abstractmethod
    def what_if(self, node: Node | None) -> str:
        """How the result depends on a node that the reader has selected, or nothing."""

    @abstractmethod
    def json_value(self) -> int | str | list[int | str]:
        """The root's value, exactly."""

    @abstractmethod
    def method_name(self) -> str:
        """What the shell calls the algorithm that ran."""

    def remarks(self) -> list[str]:
        """What the reader must be told beside the result."""
        return []

    @classmethod
    def drawn_view(
        cls, animation: Animation, settings: Settings, summary: list[str], written: Tree
    ) -> DrawnView:
        """The picture, code and reading of a tree of this kind, whether searched or not."""
        tree = animation.scene.tree
        legend = [settings.method.legend] if settings.method.legend else []
        drawn = drawing(animation)
        if tree.root is not written.root:
            show_as_written(drawn["items"], written)
        return {
            **drawn,
            "summary": summary,
            "reading": reading_of(tree),
            "settings": vars(settings),
            "defaults": tree.defaults,
            "legend": legend,
            "notes": tree.notes + legend,
            "height": tree.height,
            "hasChance": tree.has_chance,
            "source": listing_for(settings, tree.has_chance).source,
            "payoffs": None,
            "marks": marks_of(written),
        }

    def headline(self) -> str:
        name = "Estimate" if rests_on_estimates(self.solution) else "Value"
        return f"{name} {self.solution.shown_value}"

    def text(self) -> str:
        tree = self.solution.tree
        return "\n".join([*self.lines(), f"Read as {FORMAT_TITLES[tree.format]}.", *notes_of(tree)])

    def lines(self) -> list[str]:
        """The searched tree and what was found, for a terminal."""
        solution = self.solution
        found = f"Value {solution.shown_value}"
        if moves := describe_moves(solution):
            found += f", {moves}"
        lines = [self.text_picture(step=-1), found]
        if solution.principal_variation:
            lines.append(f"Best line: {', '.join(map(move_name, solution.principal_variation))}")
        visited = count_of(solution.nodes_visited, "node")
        work = f"{self.method_name()}: {visited} visited, {describe_work(solution)}"
        return [*lines, *self.remarks(), work]

    def text_picture(self, step: int) -> str:
        from minimax_core.views.tree.files import write_picture  # which a page does not start with

        return write_picture(self.steps(Scene(self.solution.tree)), "txt", step)

    def json(self) -> dict[str, Any]:
        solution, best = self.solution, self.solution.best_move
        return {
            "value": self.json_value(),
            "best_move": None if best is None else str(best),
            "best_moves": [str(move) for move in solution.best_moves],
            "principal_variation": [str(move) for move in solution.principal_variation],
            "visited": [visit.state.title for visit in solution.visits()],
            "leaves_evaluated": solution.leaves_evaluated,
            "format": solution.tree.format,
            "notes": notes_of(solution.tree) + self.remarks(),
            "settings": vars(solution.settings),
        }


def notes_of(tree: Tree) -> list[str]:
    """Every assumption made in reading a tree, and all that was left unused."""
    return [*map(str, tree.ambiguities), *tree.notes]


def view_without_search(
    drawn: Drawing, tree: Tree, settings: Settings, summary: list[str]
) -> DrawnView:
    """The view of a picture that no listing made, so the lab offers no code, depth or bounds."""
    return {
        **drawn,
        "summary": summary,
        "reading": reading_of(tree),
        "settings": vars(settings),
        "defaults": tree.defaults,
        "legend": [],
        "notes": tree.notes,
        "height": 0,
        "hasChance": False,
        "source": "",
        "payoffs": None,
        "marks": marks_of(tree),
    }


def reading_of(tree: Tree) -> TreeReading:
    return {
        "notation": tree.format,
        "title": FORMAT_TITLES[tree.format],
        "isRow": tree.format in _ROWS,
        "ambiguities": [
            {"say": ambiguity.say, "offers": [format_offer(offer) for offer in ambiguity.offers]}
            for ambiguity in tree.ambiguities
        ],
        "notes": tree.notes,
    }
