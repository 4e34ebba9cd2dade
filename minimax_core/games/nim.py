"""Nim: take any number of stones from one pile. The last stone wins, or in misère play loses."""

import re
from collections.abc import Hashable, Sequence
from typing import TypeAlias

from minimax_core.games.board import BoardGame
from minimax_core.model.errors import InputError, error_at, quote
from minimax_core.model.game import MAX, MIN, Player

MOST_PILES = 10
MOST_STONES = 99
USUAL_PILES = "3,4,5"
_MOVES_PER_PILE = MOST_STONES + 1

Piles: TypeAlias = tuple[tuple[int, ...], int]  # the piles, and 1 if P1 moves or −1 if P2 does


class Nim(BoardGame[Piles]):
    """A move is 100 × the pile's index + the stones taken.

    The board is as large as the position that the game starts from, with a row for each pile.
    """

    name = "nim"
    sides = ("P1", "P2")
    win_score = 1000

    def __init__(self, position: str = "", misere: bool = False) -> None:
        self.misere = misere
        self._start = _read_piles(position if position.strip() else USUAL_PILES)
        self.width = max(1, *self._start[0])
        self.height = len(self._start[0])
        self.heuristics = {"nim-sum": self.estimate, "zero": lambda state: 0}

    def start(self) -> Piles:
        return self._start

    def piles(self, state: Piles) -> tuple[int, ...]:
        return state[0]

    def player(self, state: Piles) -> Player:
        return MAX if state[1] > 0 else MIN

    def moves(self, state: Piles) -> Sequence[int]:
        moves: list[int] = []
        for pile, stones in enumerate(state[0]):
            moves += range(pile * _MOVES_PER_PILE + 1, pile * _MOVES_PER_PILE + stones + 1)
        return moves

    def play(self, state: Piles, move: int) -> Piles:
        piles = list(state[0])
        piles[move // _MOVES_PER_PILE] -= move % _MOVES_PER_PILE
        return tuple(piles), -state[1]

    def score(self, state: Piles) -> int:
        return state[1] if self.misere else -state[1]

    def estimate(self, state: Piles) -> int:
        """1 or −1 by Bouton's rule, which is never wrong."""
        return -state[1] if self.mover_loses(state[0]) else state[1]

    def mover_loses(self, piles: Sequence[int]) -> bool:
        """Whether the piles XOR to 0; in misère play the reverse, once no pile exceeds 1."""
        nim_sum = 0
        for stones in piles:
            nim_sum ^= stones
        return (nim_sum == 0) != (self.misere and max(piles) <= 1)

    def key(self, state: Piles) -> Hashable:
        return tuple(sorted(state[0])), state[1]

    def read(self, position: str) -> Piles:
        return _read_piles(position) if position.strip() else self._start

    def write(self, state: Piles) -> str:
        return ",".join(map(str, state[0])) + ("" if state[1] > 0 else " P2")

    def cells(self, state: Piles) -> str:
        return "".join([("X" * stones).ljust(self.width, ".") for stones in state[0]])

    def move_name(self, state: Piles, move: int) -> str:
        pile, taken = divmod(move, _MOVES_PER_PILE)
        return f"{taken} from pile {pile + 1}"

    def move_cell(self, state: Piles, move: int) -> int:
        pile, taken = divmod(move, _MOVES_PER_PILE)
        return pile * self.width + state[0][pile] - taken


def _read_piles(text: str) -> Piles:
    if gap := re.search(r"^\s*[,;]|[,;]\s*[,;](?=\s*\d)", text):
        raise error_at(text, gap.end() - 1, "A pile is missing. Write 0 for an empty pile.")
    words = list(re.finditer(r'[^\s,;"()\[\]]+', text))
    mover = words.pop()[0].upper() if words and words[-1][0].upper() in Nim.sides else "P1"
    if not 1 <= len(words) <= MOST_PILES:
        raise InputError(
            f"Nim has 1 to {MOST_PILES} piles, and this has {len(words):,}. Write them like 3,4,5."
        )
    for word in words:
        if not word[0].isdecimal():
            cause = f"{quote(word[0])} is not a number of stones. Write the piles like 3,4,5."
            raise error_at(text, word.start(), cause)
        if len(word[0]) > 9 or int(word[0]) > MOST_STONES:
            cause = f"A pile holds at most {MOST_STONES} stones, so {quote(word[0])} is too many."
            raise error_at(text, word.start(), cause)
    return tuple([int(word[0]) for word in words]), 1 if mover == "P1" else -1
