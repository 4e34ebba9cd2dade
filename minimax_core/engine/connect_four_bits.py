"""Bitboard facts that both Connect Four searches look up, worked out on first use."""

from typing import NamedTuple

from minimax_core.games.connect_four import ConnectFour, Stones

# A table that reaches this many entries is emptied. A full one takes about 20 MB.
TABLE_LIMIT = 250_000


class Position(NamedTuple):
    """A state from the mover's side. A threat is a cell, empty or not, that completes a four."""

    ours: int
    theirs: int
    our_threats: int
    their_threats: int
    playable: int
    cells_left: int


class Lookups:
    """Plain dictionaries with a method for a miss: `__missing__` would be slower on a hit."""

    def __init__(self, game: ConnectFour) -> None:
        self.game = game
        self.threats: dict[int, int] = {}
        self.drops: dict[int, list[int]] = {}
        self._steps = [(step, 2 * step) for step in (game.stride, game.stride - 1, game.stride + 1)]
        self._centre_first = sorted(
            game.columns, key=lambda column: abs(2 * game.columns.index(column) + 1 - game.width)
        )

    def learn_threats(self, stones: int) -> int:
        """`ConnectFour.threats`, for stones that obey gravity: a column only grows upwards."""
        cells = (stones & (stones & stones << 1) << 1) << 1
        for step, double in self._steps:
            before = stones << step
            after = stones >> step
            pairs = stones & before
            cells |= pairs << step & (after | before << double)
            cells |= pairs >> double & (before | after >> double)
        if len(self.threats) >= TABLE_LIMIT:
            self.threats.clear()
        self.threats[stones] = cells = cells & self.game.whole_board
        return cells

    def learn_drops(self, cells: int) -> list[int]:
        """Playable cells one by one: those on most lines first, then those nearest the centre."""
        drops = [cell for column in self._centre_first if (cell := cells & column)]
        drops.sort(key=self.game.lines_through.__getitem__, reverse=True)
        if len(self.drops) >= TABLE_LIMIT // 8:  # a list is larger than the other tables' entries
            self.drops.clear()
        self.drops[cells] = drops
        return drops

    def position(self, state: Stones) -> Position:
        game = self.game
        filled = state.red | state.yellow
        played = filled.bit_count()
        ours = state[played & 1]
        return Position(
            ours,
            filled ^ ours,
            self.learn_threats(ours),
            self.learn_threats(filled ^ ours),
            (filled + game.bottom_row) & game.whole_board,
            game.width * game.height - played,
        )

    def column(self, cell: int) -> int:
        return (cell.bit_length() - 1) // self.game.stride

    def obvious_move(self, position: Position) -> int:
        """A win, else a block, else the most central move that does not open a win above it."""
        playable = position.playable
        cells = (
            playable & position.our_threats
            or playable & position.their_threats
            or playable & ~(position.their_threats >> 1)
            or playable
        )
        return self.column(self.learn_drops(cells)[0])

    def is_symmetric(self, position: Position) -> bool:
        mirror = self.game.mirror
        return mirror(position.ours) == position.ours and mirror(position.theirs) == position.theirs
