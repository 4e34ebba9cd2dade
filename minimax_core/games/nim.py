"""Nim: take stones from one pile, any number or one of some amounts.

A player who cannot move loses or, in misère play, wins.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, reduce
from itertools import product
from math import ceil
from operator import xor
from typing import Self, TypeAlias

from minimax_core.formats.boards.grid import Size
from minimax_core.formats.boards.piles import (
    MISERE_WORDS,
    MOST_STONES,
    NimText,
    read_amounts,
    read_piles,
)
from minimax_core.formats.boards.position import Found, read_board
from minimax_core.formats.reading import Reading
from minimax_core.games.board import Argument, BoardGame, Heuristic
from minimax_core.games.layouts import numbered, split_rows
from minimax_core.model.diagram import Cell, Diagram, Layout, Piece
from minimax_core.model.errors import InputError
from minimax_core.model.game import MAX, MIN, Player

_MOVES_PER_PILE = MOST_STONES + 1
_STONES_IN_A_ROW = 8  # as many as a finger can tell apart on a phone
# "+" is a place to put a stone, in setting up.
_PIECES = {"X": Piece("", "stone"), ".": Piece("none", "none"), "+": Piece("none", "outline")}
_SUM = "Add in binary, without carrying. The player to move loses exactly when the sum is 0."
_MISERE = "Misère play has one exception: once no pile exceeds one stone, 1 loses and 0 wins."
_GRUNDY = "A pile counts as its Grundy number, the smallest that none of its moves leads to."

Piles: TypeAlias = tuple[tuple[int, ...], int]  # the piles, and 1 if P1 moves or −1 if P2 does


class Nim(BoardGame[Piles]):
    """Piles of stones to take from. A move is 100 × the pile's index + the stones taken.

    The board is as large as the position that the game starts from, with a row for each pile.
    """

    name, title = "nim", "Nim"
    sides = ("P1", "P2")
    notation, example = "the piles", "3,4,5"
    has_misere = has_amounts = True
    starts_from_position = True
    pieces = _PIECES
    lists_moves = is_impartial = True
    move_advice = "Select a stone to take it and all after it."
    setup_advice = "Select a place to end its pile there."

    def __init__(
        self, position: str | NimText = "", misere: bool = False, amounts: tuple[int, ...] = ()
    ) -> None:
        if isinstance(position, str):
            position = read_board(position, (), read_piles, essence=tuple)[0]
        self.amounts = position.amounts or amounts
        self.misere = misere or position.is_misere
        self._start = position.piles, -1 if position.is_p2s_turn else 1
        self.width = max(1, *self._start[0])
        self.height = len(self._start[0])

    @classmethod
    def create(cls, size: Size | None, misere: bool) -> Self:
        if size:
            raise InputError("Nim has no board size. Give its piles instead, as in 3,4,5.")
        return cls("", misere)

    def with_amounts(self, text: str) -> Self:
        return type(self)(self.write(self._start), self.misere, read_amounts(text))

    @property
    def is_always_solved(self) -> bool:
        return not self.amounts

    @cached_property
    def heuristics(self) -> Mapping[str, Heuristic[Piles]]:
        return {"nim-sum": self.estimate, "zero": lambda state: 0}

    @cached_property
    def layout(self) -> Layout:
        return _rows_of_stones(self.width, self.height)

    def start(self) -> Piles:
        return self._start

    def piles(self, state: Piles) -> tuple[int, ...]:
        return state[0]

    def player(self, state: Piles) -> Player:
        return MAX if state[1] > 0 else MIN

    def moves(self, state: Piles) -> Sequence[int]:
        moves: list[int] = []
        for pile, stones in enumerate(state[0]):
            first = pile * _MOVES_PER_PILE
            if self.amounts:
                moves += [first + taken for taken in self.amounts if taken <= stones]
            else:
                moves += range(first + 1, first + stones + 1)
        return moves

    def play(self, state: Piles, move: int) -> Piles:
        piles = list(state[0])
        piles[move // _MOVES_PER_PILE] -= move % _MOVES_PER_PILE
        return tuple(piles), -state[1]

    def score(self, state: Piles) -> int:
        return state[1] if self.misere else -state[1]

    def estimate(self, state: Piles) -> int:
        """1 or −1 by Bouton's rule. It is never wrong, except in misère play with amounts."""
        return -state[1] if self.mover_loses(self._plain_piles(state)) else state[1]

    def _plain_piles(self, state: Piles) -> Sequence[int]:
        return [self._grundy_numbers[stones] for stones in state[0]] if self.amounts else state[0]

    @cached_property
    def _grundy_numbers(self) -> list[int]:
        """For each size of pile, the size of a pile in plain Nim that plays alike."""
        grundy: list[int] = []
        for stones in range(MOST_STONES + 1):
            reached = {grundy[stones - taken] for taken in self.amounts if taken <= stones}
            grundy.append(min(set(range(len(reached) + 1)) - reached))  # the least not reached
        return grundy

    def mover_loses(self, piles: Sequence[int]) -> bool:
        """Whether the piles XOR to 0; in misère play the reverse, once no pile exceeds 1."""
        if self.misere and max(piles) <= 1:
            return nim_sum(piles) != 0
        return nim_sum(piles) == 0

    def argument(self, state: Piles, best_move: int) -> Argument | None:
        if self.misere and self.amounts:
            return None  # Grundy numbers do not decide misère play
        rule = f"{_SUM} {_MISERE}" if self.misere else _SUM
        if self.amounts:
            numbers = ", ".join(map(str, self._grundy_numbers[: max(state[0]) + 1]))
            rule = f"{_GRUNDY} From 0 stones up, these are {numbers}. {rule}"
        sums, findings = {"Now": self._in_binary(state)}, [self._plan(state)]
        winning = [m for m in self.moves(state) if self.estimate(self.play(state, m)) == state[1]]
        if winning:
            after = self.play(state, best_move)
            sums[f"After {self.move_name(state, best_move)}"] = self._in_binary(after)
            names = "; ".join([self.move_name(state, move) for move in winning])
            findings.append(f"Winning moves: {names}." if winning[1:] else f"Only {names} wins.")
        return Argument(rule, sums, findings)

    def _plan(self, state: Piles) -> str:
        piles, value = self._plain_piles(state), self.estimate(state)
        winner, loser = self.winner(value), self.winner(-value)
        ending = f"{winner} leaves an odd number of single stones, and {loser} takes the last"
        if self.misere and sum([stones > 1 for stones in piles]) < 2:
            return f"At most one pile exceeds one stone. So {ending}."
        opening = f"{nim_sum(piles)}, and {winner} makes it 0" if nim_sum(piles) else "0"
        return (
            f"The sum is {opening}. Any move by {loser} changes that, and {winner} restores it. "
            f"In the end {ending if self.misere else f'{loser} cannot move'}."
        )

    def _in_binary(self, state: Piles) -> list[list[str]]:
        piles = self._plain_piles(state)
        places = [f"{2**place}s" for place in reversed(range(max(1, *piles).bit_length()))]
        rows = [["", "Grundy" if self.amounts else "Size", *places]]
        names = [f"Pile of {stones}" for stones in state[0]]
        for name, number in zip([*names, "Nim-sum"], [*piles, nim_sum(piles)], strict=True):
            rows.append([name, str(number), *f"{number:0{len(places)}b}"])
        return rows

    def key(self, state: Piles) -> Hashable:
        return tuple(sorted(state[0])), state[1]

    def read(self, position: str) -> Piles:
        if not position.strip():
            return self._start
        game = Nim(position, self.misere, self.amounts)
        if game.amounts != self.amounts:
            raise InputError("The text names other amounts than this game's. Use read_position.")
        if game.misere != self.misere:
            raise InputError("The text says misère, and this game is not. Use read_position.")
        return game.start()

    def read_notation(self, reading: Reading, keeps_size: bool) -> Found:
        game = Nim(read_piles(reading), self.misere, self.amounts)
        return Found(game, game.start())

    def printout(self, state: Piles) -> list[str]:
        piles = enumerate(self.piles(state), 1)
        lines = [f"Pile {number}: {'|' * stones or 'none'} ({stones})" for number, stones in piles]
        if self.player(state) is MIN:
            lines.append("P2 to move")
        if self.misere:
            lines.append(MISERE_WORDS)
        if self.amounts:
            lines.append(f"Take {', '.join(map(str, self.amounts))}")
        return lines

    def write(self, state: Piles) -> str:
        return self.arrangement(state) + ("" if state[1] > 0 else " P2")

    def arrangement(self, state: Piles) -> str:
        return ",".join(map(str, state[0]))

    def cells(self, state: Piles) -> str:
        return "".join([("X" * stones).ljust(self.width, ".") for stones in state[0]])

    def move_name(self, state: Piles, move: int) -> str:
        pile, taken = divmod(move, _MOVES_PER_PILE)
        return f"{taken} from pile {pile + 1}"

    def move_cell(self, state: Piles, move: int) -> int:
        pile, taken = divmod(move, _MOVES_PER_PILE)
        return pile * self.width + state[0][pile] - taken

    def setup_diagram(self, cells: Sequence[str]) -> Diagram:
        """The piles with a place to add a stone to each, and a row to start another."""
        width, height = self.width + 1, self.height + 1
        rows = [("X" * stones).ljust(width, "+") for stones in [*self._piles_in(cells), 0]]
        return self.diagram("".join(rows), _rows_of_stones(width, height))

    def set_up(self, cells: Sequence[str], selected: int, mover: Player) -> str:
        pile, stone = divmod(selected, self.width + 1)
        piles = [*self._piles_in(cells), 0]
        # Selecting a pile's last stone takes it away.
        piles[pile] = stone if piles[pile] == stone + 1 else stone + 1
        while len(piles) > 1 and not piles[-1]:
            piles.pop()
        return self.write((tuple(piles), mover.sign))

    def _piles_in(self, cells: Sequence[str]) -> list[int]:
        return [row.count("X") for row in split_rows(cells, self.width)]


def nim_sum(piles: Sequence[int]) -> int:
    return reduce(xor, piles, 0)


def _rows_of_stones(width: int, height: int) -> Layout:
    """A row for each pile, or as many rows as the longest pile needs, and then a gap."""
    rows = ceil(width / _STONES_IN_A_ROW)
    across, gap = ceil(width / rows), 0.5 if rows > 1 else 0
    cells = []
    for pile, stone in product(range(height), range(width)):
        centre = stone % across + 0.5, pile * (rows + gap) + stone // across + 0.5
        cells.append(Cell(f"Pile {pile + 1}, stone {stone + 1}", centre))
    size = across, height * (rows + gap) - gap
    return Layout(tuple(cells), width, size, 38, "bare", row_names=numbered(height))
