"""What a worksheet or its key prints. The browser or LaTeX breaks it into pages."""

from dataclasses import replace
from itertools import product
from math import ceil

from minimax_core.model.errors import InputError
from minimax_core.practice.marking import key_of
from minimax_core.practice.problem import FormRow, FormView, Problem
from minimax_core.practice.worksheet import SetProblem, Worksheet
from minimax_core.views.tree.geometry import VALUE_SIZE, Geometry

# The millimetres that a tree may take on both A4 and Letter, across its leaves and down its levels.
_UPRIGHT, _SIDEWAYS = (180, 185), (250, 100)
_USUAL_HEIGHT = 70  # at which two problems share a page
# Millimetres a pixel. The first prints a tree's values at 7 pt.
_READABLE, _COMFORTABLE, _LARGEST = 7 * 25.4 / 72 / VALUE_SIZE, 0.19, 0.29
_MOST_ROWS = 10  # a longer table is cut into several, which can stand side by side
_LONGEST_FOOTER = 60


class PrintedProblem:
    """A problem ready to print. Each row of its `forms` holds the cells' texts in place of keys."""

    def __init__(self, placed: SetProblem, solved: bool) -> None:
        problem = placed.problem
        self.title = placed.title
        self.task = " ".join([problem.task, *problem.rules()])
        self.forms = _printed_forms(problem, solved)
        self.animation = problem.picture(solved, room_for_windows=False)
        geometry = Geometry(self.animation)
        self.scale, self.is_sideways = _fit(geometry, has_boards=bool(problem.tree.illustrate))
        # The tree's width and height in millimetres, before it is turned.
        self.size = (geometry.width * self.scale, geometry.height * self.scale)


class Printout:
    """The first `count` variants of a worksheet, or of its key, fitted to paper."""

    def __init__(self, sheet: Worksheet, count: int, is_key: bool) -> None:
        refuse_unreadable(sheet)
        self.sheet = sheet
        self.is_key = is_key
        self.variants = [
            [PrintedProblem(one, is_key) for one in alike] for alike in sheet.first_variants(count)
        ]

    def heading(self, variant: int) -> str:
        return f"Variant {variant}" if self.is_key else f"{self.sheet.name}: variant {variant}"

    def footer(self, variant: int) -> str:
        """The words before a page's number."""
        name = self.sheet.name
        if len(name) > _LONGEST_FOOTER:
            name = name[:_LONGEST_FOOTER].rstrip() + "…"
        if self.is_key:
            return f"Answer key to {name}, page "
        return f"{name}: variant {variant}, page "


def refuse_unreadable(sheet: Worksheet) -> None:
    """Refuse a sheet with a tree that would be printed too small to read.

    Only the first variant is judged, as a shuffle of the leaves hardly changes a tree's size.
    """
    for placed, solved in product(sheet.first_variants(1)[0], (False, True)):
        if PrintedProblem(placed, solved).scale < _READABLE:
            raise InputError(
                f"The tree of problem {placed.title} is too large to read on paper, even "
                "sideways. A page holds about 32 leaves with short values, and 12 levels. Use a "
                "smaller tree, or save a question bank."
            )


def _printed_forms(problem: Problem, solved: bool) -> list[FormView]:
    def written(key: str) -> str:
        return problem.answers.get(key, "pruned") if solved else ""

    # On paper a value that has a place in the picture needs no second one.
    in_picture = {key_of("value", node) for node in problem.asked_nodes}
    tables, lines = [], []
    for form in problem.forms():
        rows = [replace(row, keys=[written(key) for key in row.keys]) for row in form.rows]
        if form.columns:
            step = ceil(len(rows) / ceil(len(rows) / _MOST_ROWS))
            tables += [replace(form, rows=rows[n : n + step]) for n in range(0, len(rows), step)]
        elif form.rows[0].keys[0] not in in_picture:
            lines.extend(rows)
    if problem.asks_move:
        lines.append(FormRow("Best move", [problem.best_moves_text() if solved else ""]))
    return [*tables, FormView("", [], lines)]


def _fit(geometry: Geometry, has_boards: bool) -> tuple[float, bool]:
    """The millimetres a pixel at which to print a picture, and whether to turn it sideways."""
    width, height = geometry.width, geometry.height
    wanted = _LARGEST if has_boards else min(_LARGEST, max(_COMFORTABLE, _USUAL_HEIGHT / height))
    upright, sideways = (
        min(wanted, across / width, down / height) for across, down in (_UPRIGHT, _SIDEWAYS)
    )
    if upright < _COMFORTABLE and sideways > upright:
        return sideways, True
    return upright, False
