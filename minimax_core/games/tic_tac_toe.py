"""Tic-tac-toe. Whatever depends on one side's marks alone is looked up by their bit mask."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import or_
from typing import TypeAlias

from minimax_core.games.board import ROWS_EXERCISE, Heuristic, Line
from minimax_core.games.grid_game import GridGame
from minimax_core.games.layouts import numbered, squares
from minimax_core.games.marks import (
    cells_in,
    check_winner_moved_last,
    mirror_images,
    read_marks,
)
from minimax_core.model.diagram import Layout
from minimax_core.model.errors import InputError

Marks: TypeAlias = tuple[int, int]  # the first player's cells and the second's

_LINE_NAMES: dict[Line, str] = {
    (0, 1, 2): "the top row",
    (3, 4, 5): "the middle row",
    (6, 7, 8): "the bottom row",
    (0, 3, 6): "the left column",
    (1, 4, 7): "the middle column",
    (2, 5, 8): "the right column",
    (0, 4, 8): "the diagonal from the top left",
    (2, 4, 6): "the diagonal from the top right",
}
LINES = tuple(_LINE_NAMES)
_LINE_MASKS = [1 << a | 1 << b | 1 << c for a, b, c in LINES]
_MASKS = range(1 << 9)
CENTRE_CORNERS_EDGES = (4, 0, 2, 6, 8, 1, 3, 5, 7)


def _images() -> list[tuple[int, ...]]:
    """For each mask, what the square's eight symmetries make of it."""
    images: list[tuple[int, ...]] = [(0,) * 8]
    for cell in range(9):
        bits = mirror_images(cell, width=3)
        images += [tuple(map(or_, image, bits)) for image in images]
    return images


def _lines_touched() -> list[int]:
    """For each mask, a bit for every line that holds one of its marks."""
    touched = [0]
    for cell in range(9):
        through = sum([1 << number for number, line in enumerate(LINES) if cell in line])
        touched += [lines | through for lines in touched]
    return touched


_O_IMAGES = _images()
_X_IMAGES = [[image << 9 for image in images] for images in _O_IMAGES]
_TOUCHED = _lines_touched()
_HAS_LINE = [_TOUCHED[511 ^ mask] != 255 for mask in _MASKS]
_EMPTY = [tuple(cells_in(511 ^ mask)) for mask in _MASKS]
_EMPTY_BEST_FIRST = [[c for c in CENTRE_CORNERS_EDGES if c in empty] for empty in _EMPTY]
# For each mask, the cells outside it that would complete a line.
THREATS = [sum([1 << c for c in _EMPTY[mask] if _HAS_LINE[mask | 1 << c]]) for mask in _MASKS]


class TicTacToe(GridGame[Marks]):
    """Three in a row on a 3×3 board. A move is a cell, from 0 to 8."""

    name = title = "tic-tac-toe"
    notation, example = "the cells by rows", "XO..X...."
    widths = heights = range(3, 4)
    size_rule = "Tic-tac-toe is played on a 3×3 board only, not on {}."
    naming = "Here the cells are numbered 1 to 9, by rows from the top left."
    win_score = 100
    is_small = True
    heuristic_exercise = ROWS_EXERCISE
    open_lines_heuristic = "owl"
    line_names = _LINE_NAMES

    @cached_property
    def heuristics(self) -> Mapping[str, Heuristic[Marks]]:
        return {"owl": self.estimate, "twos-and-ones": self.twos_and_ones}

    @cached_property
    def layout(self) -> Layout:
        grid = squares([f"Cell {number}" for number in numbered(9)], 3, cell_pixels=84)
        cells = [cell._replace(caption=str(n)) for n, cell in enumerate(grid.cells, 1)]
        return grid._replace(cells=tuple(cells), cell_shape="hash")

    def start(self) -> Marks:
        return 0, 0

    def moves(self, state: Marks) -> Sequence[int]:
        x, o = state
        return () if _HAS_LINE[x] or _HAS_LINE[o] else _EMPTY[x | o]

    def promising_moves(self, state: Marks) -> Sequence[int]:
        """An unfinished game's moves: wins, else blocks, then the centre, corners and edges."""
        x, o = state
        taken = x | o
        ours, theirs = (o, x) if taken.bit_count() & 1 else state
        urgent = THREATS[ours] & ~taken or THREATS[theirs] & ~taken
        return _EMPTY_BEST_FIRST[511 ^ urgent] + _EMPTY_BEST_FIRST[taken | urgent]

    def play(self, state: Marks, move: int) -> Marks:
        x, o = state
        return (x, o | 1 << move) if (x | o).bit_count() & 1 else (x | 1 << move, o)

    def score(self, state: Marks) -> int:
        return _HAS_LINE[state[0]] - _HAS_LINE[state[1]]

    def estimate(self, state: Marks) -> int:
        """The first player's open lines less the second's. Those that both have touched cancel."""
        return _TOUCHED[state[0]].bit_count() - _TOUCHED[state[1]].bit_count()

    def twos_and_ones(self, state: Marks) -> int:
        """Russell and Norvig's 3·X₂ + X₁ − 3·O₂ − O₁: open lines, those of two marks thrice."""
        worth = {(1, 0): 1, (2, 0): 3, (0, 1): -1, (0, 2): -3}
        counts = [
            ((state[0] & line).bit_count(), (state[1] & line).bit_count()) for line in _LINE_MASKS
        ]
        return sum([worth.get(marks, 0) for marks in counts])

    def open_lines(self, state: Marks) -> tuple[list[Line], list[Line]]:
        x, o = _TOUCHED[state[0]], _TOUCHED[state[1]]
        return [LINES[n] for n in cells_in(x & ~o)], [LINES[n] for n in cells_in(o & ~x)]

    def key(self, state: Marks) -> int:
        least: int = min(map(or_, _X_IMAGES[state[0]], _O_IMAGES[state[1]]))
        return least

    def judge(self, cells: str) -> Marks:
        x, o = read_marks(cells, self.sides)
        if _HAS_LINE[x] and _HAS_LINE[o]:
            raise InputError("Both X and O have a line, but the game ends at the first line.")
        check_winner_moved_last(x, o, self.score((x, o)), self.sides)
        return x, o

    def write_cells(self, cells: str) -> str:
        return cells

    def rows(self, state: Marks) -> list[str]:
        numbers = ["1 2 3", "4 5 6", "7 8 9"]
        return [f"{row}    {key}" for row, key in zip(super().rows(state), numbers, strict=True)]

    def winning_cells(self, state: Marks) -> Sequence[int]:
        won = 0
        for line in _LINE_MASKS:
            if line in (state[0] & line, state[1] & line):
                won |= line
        return cells_in(won)
