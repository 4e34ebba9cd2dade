"""Game-tree search, in pure Python. The names listed here are the public API."""

from minimax_core.analysis.unknowns import UnknownCase
from minimax_core.api import (
    always_read,
    cases,
    exam_answer,
    normal_form,
    search,
    solve,
    solve_matrix,
)
from minimax_core.engine.analyse import analyse
from minimax_core.engine.verdicts import Analysis, Budget, Verdict
from minimax_core.formats.detect import read_tree
from minimax_core.model.errors import AmbiguousError, InputError
from minimax_core.model.game import CHANCE, MAX, MIN, Game, Player
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.results.export import draw
from minimax_core.textbook.search import Result, Visit
from minimax_core.textbook.solution import Solution

__version__ = "0.3.0"
__all__ = [
    "CHANCE",
    "MAX",
    "MIN",
    "AmbiguousError",
    "Analysis",
    "Budget",
    "Game",
    "InputError",
    "Node",
    "Player",
    "Result",
    "Settings",
    "Solution",
    "Tree",
    "UnknownCase",
    "Verdict",
    "Visit",
    "always_read",
    "analyse",
    "cases",
    "draw",
    "exam_answer",
    "normal_form",
    "read_tree",
    "search",
    "solve",
    "solve_matrix",
]
