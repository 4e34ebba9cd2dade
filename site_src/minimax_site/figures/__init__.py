"""Fences as HTML. Each is complete without JavaScript, and carries what its widget starts from."""

from collections.abc import Callable

from minimax_core.model.errors import InputError, quote
from minimax_site.figures.board import board_figure
from minimax_site.figures.code import code_figure
from minimax_site.figures.cost import cost_figure
from minimax_site.figures.fence import Fence, Prose
from minimax_site.figures.practice import practice_figure, worksheet_figure
from minimax_site.figures.question import question_figure
from minimax_site.figures.tree import tree_figure
from minimax_site.figures.unfolding import unfolding_figure
from minimax_site.figures.way import way_figure

__all__ = ["InputError", "Prose", "render"]

_FIGURES: dict[str, Callable[[Fence], str | list[str]]] = {
    "minimax-tree": tree_figure,
    "minimax-board": board_figure,
    "minimax-code": code_figure,
    "minimax-cost": cost_figure,
    "minimax-practice": practice_figure,
    "minimax-question": question_figure,
    "minimax-unfolding": unfolding_figure,
    "minimax-way": way_figure,
    "minimax-worksheet": worksheet_figure,
}


def render(header: str, body: str, labs: str) -> list[str]:
    """Draw one fence, as pieces of HTML with any `Prose` between them."""
    fence = Fence(header, body, labs)
    if fence.kind not in _FIGURES:
        raise InputError(f"{quote(fence.kind)} is no fence. Use {', '.join(_FIGURES)}.")
    try:
        pieces = _FIGURES[fence.kind](fence)
    except InputError as error:
        raise InputError(" ".join([str(error), *fence.formats_to_add(error)])) from None
    return [pieces] if isinstance(pieces, str) else pieces
