"""Connect Four on bitboards.

A column takes `height + 1` bits, from the bottom up. Its spare top bit stays clear, so a shift
never carries a line from one column into the next.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from minimax_core.formats.boards.position import CellError
from minimax_core.games.board import ROWS_EXERCISE
from minimax_core.games.grid_game import GridGame
from minimax_core.games.layouts import numbered, squares
from minimax_core.games.marks import check_turns, check_winner_moved_last
from minimax_core.model.diagram import Layout, Piece
from minimax_core.model.errors import InputError
from minimax_core.model.values import Value

# More than the 13 lines through the best cell, so that a threat outweighs any one stone.
THREAT_WORTH = 16
# Answering just above the opponent's stone is often best, and counts as so many more lines.
_UPPER_CELL_BONUS = 4
_PIECES = {".": Piece("empty", "none"), "X": Piece("X", "disc", "x"), "O": Piece("O", "disc", "o")}


class Stones(NamedTuple):
    """A bitboard for each side: `x` for the first player, who is X unless O moved first."""

    x: int
    o: int


class ConnectFour(GridGame[Stones]):
    """Four in a row, with stones that drop. A move is a column, counted from 0 at the left."""

    name, title = "connect-four", "Connect Four"
    notation, example = "the columns played", "4453"
    sizes = tuple([f"{width}x{height}" for width in (7, 6, 5, 4) for height in (6, 5, 4)])
    widths, heights = range(4, 8), range(4, 7)
    size_rule = (
        "Connect Four has 4 to 7 columns and 4 to 6 rows, so {} cannot be played. "
        "The usual board is 7×6."
    )
    naming = "Here the columns are numbered from 1 at the left."
    move_noun = "a column"
    falls = True
    heuristic_exercise = ROWS_EXERCISE
    strong_position = "413751"
    estimate_name = "threats"
    pieces = _PIECES
    move_advice = "Select a column to drop a disc into it."

    def __init__(self, width: int = 7, height: int = 6, o_first: bool = False) -> None:
        super().__init__(width, height, o_first)
        self.stride = stride = height + 1
        self.columns = [((1 << height) - 1) << (column * stride) for column in range(width)]
        self.bottom_row = sum(1 << (column * stride) for column in range(width))
        self.whole_board = sum(self.columns)
        self._top_row = self.bottom_row << height - 1
        self._shift_past_board = (width + 1) * stride  # with an empty column, which no line crosses
        self._steps = (1, stride, stride - 1, stride + 1)
        self._cell_bits = [
            1 << (column * stride + row)
            for row in reversed(range(height))
            for column in range(width)
        ]
        runs = [
            bit | bit << step | bit << 2 * step | bit << 3 * step
            for bit in self._cell_bits
            for step in self._steps
        ]
        self.lines = [run for run in runs if run & self.whole_board == run]
        self.lines_through = {
            bit: len([line for line in self.lines if line & bit]) for bit in self._cell_bits
        }
        self._cells_by_lines: dict[int, int] = {}
        for bit, count in self.lines_through.items():
            self._cells_by_lines[count] = self._cells_by_lines.get(count, 0) | bit
        # Paired off from the top of each column, every cell is an upper or a lower one.
        self.upper_cells = sum([self.bottom_row << row for row in range(height - 1, -1, -2)])
        self.column_of = {bit: cell % width for cell, bit in enumerate(self._cell_bits)}
        self._lateness = {bit: self._cell_rank(bit) for bit in self._cell_bits}

    @cached_property
    def layout(self) -> Layout:
        columns = numbered(self.width)
        rows = reversed(numbered(self.height))
        names = [f"Column {column}, row {row}" for row in rows for column in columns]
        grid = squares(names, self.width, cell_pixels=56)
        return grid._replace(cell_shape="hole", column_names=columns)

    def start(self) -> Stones:
        return Stones(0, 0)

    def moves(self, state: Stones) -> Sequence[int]:
        # Random playouts spend most of their time here, so both sides are tested as one board.
        x, o = state
        both = x | o << self._shift_past_board
        for step in self._steps:
            pairs = both & both >> step
            if pairs & pairs >> 2 * step:
                return []
        filled = x | o
        if not filled & self._top_row:
            return [*range(self.width)]
        return [move for move, column in enumerate(self.columns) if column & ~filled]

    def promising_moves(self, state: Stones) -> Sequence[int]:
        """An unfinished game's moves: wins, else blocks, and then the most promising."""
        filled = state.x | state.o
        ours = state.o if filled.bit_count() & 1 else state.x
        playable = (filled + self.bottom_row) & self.whole_board
        urgent = playable & self.threats(ours) or playable & self.threats(filled ^ ours)
        cells = self.best_first(playable)
        if urgent:
            cells.sort(key=lambda cell: not cell & urgent)
        return [self.column_of[cell] for cell in cells]

    def best_first(self, playable: int) -> list[int]:
        """Playable cells one by one: the most promising first, then those nearest the centre."""
        cells = [cell for column in self.columns if (cell := playable & column)]
        return sorted(cells, key=self._lateness.__getitem__)

    def play(self, state: Stones, move: int) -> Stones:
        x, o = state
        filled = x | o
        stone = (filled + self.bottom_row) & self.columns[move]
        if filled.bit_count() & 1:
            return Stones(x, o | stone)
        return Stones(x | stone, o)

    def score(self, state: Stones) -> int:
        return 1 if self._fours(state.x) else -1 if self._fours(state.o) else 0

    def estimate(self, state: Stones) -> int:
        """The first player's total less the second's: 16 for each empty cell that would complete
        a four, and for each stone the number of lines of four through its cell."""
        empty = ~(state.x | state.o)
        x_threats = (self.threats(state.x) & empty).bit_count()
        o_threats = (self.threats(state.o) & empty).bit_count()
        return THREAT_WORTH * (x_threats - o_threats) + self.placement(*state)

    def placement(self, ours: int, theirs: int) -> int:
        """The lines of four through each of our stones, less those through each of theirs."""
        total = 0
        for count, cells in self._cells_by_lines.items():
            total += count * ((ours & cells).bit_count() - (theirs & cells).bit_count())
        return total

    def threats(self, stones: int) -> int:
        """The cells, empty or not, that make four with three of these stones."""
        cells = 0
        for step in self._steps:
            before, after = stones << step, stones >> step
            cells |= before & (before << step) & (after | before << 2 * step)
            cells |= after & (after >> step) & (before | after >> 2 * step)
        return cells & self.whole_board

    def mirror(self, stones: int) -> int:
        """The bitboard with left and right exchanged."""
        image = 0
        for _ in self.columns:
            image = image << self.stride | stones & self.columns[0]
            stones >>= self.stride
        return image

    def key(self, state: Stones) -> tuple[int, int]:
        return min((state.x, state.o), (self.mirror(state.x), self.mirror(state.o)))

    def cells(self, state: Stones) -> str:
        x, o = state
        first, second = self.sides
        return "".join(
            [first if x & bit else second if o & bit else "." for bit in self._cell_bits]
        )

    def move_cell(self, state: Stones, move: int) -> int:
        return self._cell_bits.index(self._landing(state, move))

    def move_at(self, state: Stones, cell: int | None) -> int | None:
        """The move in the cell's column, whichever of its cells is selected."""
        if cell is None or cell % self.width not in self.moves(state):
            return None
        return cell % self.width

    def rows(self, state: Stones) -> list[str]:
        return [*super().rows(state), " ".join(numbered(self.width))]

    def facts(self, state: Stones, value: Value | None, plies: int | None) -> dict[str, object]:
        """The mover's score in Pascal Pons's benchmark: 0 for a draw, else 1 for a win with the
        winner's last stone, 2 with the one before, and so on; negative for the loser."""
        if not value or plies is None:
            return {"score": 0 if value == 0 else None}
        empty_at_end = self.width * self.height - (state.x | state.o).bit_count() - plies
        return {"score": self.player(state).sign * int(value) * (empty_at_end // 2 + 1)}

    def winning_cells(self, state: Stones) -> Sequence[int]:
        won = self._fours(state.x) | self._fours(state.o)
        return [cell for cell, bit in enumerate(self._cell_bits) if won & bit]

    def objection(self, state: Stones, move: int, name: str) -> str:
        return f"is in column {name}, which is full."

    def _cell_rank(self, cell: int) -> tuple[int, int]:
        bonus = _UPPER_CELL_BONUS if cell & self.upper_cells else 0
        return -self.lines_through[cell] - bonus, abs(2 * self.column_of[cell] + 1 - self.width)

    def _landing(self, state: Stones, move: int) -> int:
        return ((state.x | state.o) + self.bottom_row) & self.columns[move]

    def _fours(self, stones: int) -> int:
        """Those of the stones that stand in a line of four."""
        found = 0
        for step in self._steps:
            pairs = stones & stones >> step
            if starts := pairs & pairs >> 2 * step:
                found |= starts | starts << step | starts << 2 * step | starts << 3 * step
        return found

    def judge(self, cells: str) -> Stones:
        x, o = (
            sum([bit for bit, mark in zip(self._cell_bits, cells, strict=True) if mark == side])
            for side in self.sides
        )
        supported = (x | o) << 1 | self.bottom_row
        for cell, bit in enumerate(self._cell_bits):
            if bit & (x | o) & ~supported:
                row, column = divmod(cell, self.width)
                raise CellError(
                    f"The stone in column {column + 1}, row {row + 1} from the top, "
                    "floats above an empty cell.",
                    cell,
                )
        check_turns(x, o, self.sides)
        if self._fours(x) and self._fours(o):
            raise InputError("Both sides have four in a row, but the game ends at the first four.")
        score = self.score(Stones(x, o))
        check_winner_moved_last(x, o, score, self.sides)
        stones = x if score > 0 else o
        on_top = stones & ~((x | o) >> 1)
        if score and all(self._fours(stones ^ bit) for bit in self._cell_bits if bit & on_top):
            raise InputError(
                f"Play went on after {self.winner(score)} made four in a row: "
                "no stone at the top of a column can have been the winning move."
            )
        return Stones(x, o)
