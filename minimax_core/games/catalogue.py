"""The built-in board games, by name."""

import re
from typing import Any

from minimax_core.games.board import BoardGame
from minimax_core.games.connect_four import ConnectFour
from minimax_core.games.hex import Hex
from minimax_core.games.nim import Nim
from minimax_core.games.tic_tac_toe import TicTacToe
from minimax_core.model.errors import InputError, quote

GAME_NAMES = (TicTacToe.name, ConnectFour.name, Nim.name, Hex.name)


def make_game(
    name: str, size: str | None = None, misere: bool = False, position: str = ""
) -> BoardGame[Any]:
    """A game on a board of `size`, such as "5x4". Only Nim uses `position`, to size its board."""
    if name not in GAME_NAMES:
        raise InputError(f"{quote(name)} is not a game. Choose from {', '.join(GAME_NAMES)}.")
    if name == Nim.name:
        if size:
            raise InputError("Nim has no board size. Give its piles instead, as in 3,4,5.")
        return Nim(position, misere)
    if misere:
        raise InputError("Only Nim can be played misère.")
    sides = _read_size(size) if size else ()
    if name == TicTacToe.name:
        if sides not in ((), (3, 3)):
            raise InputError("Tic-tac-toe is played on a 3×3 board only.")
        return TicTacToe()
    return Hex(*sides) if name == Hex.name else ConnectFour(*sides)


def _read_size(size: str) -> tuple[int, int]:
    if found := re.fullmatch(r"\s*(\d{1,4})\s*[xX×]\s*(\d{1,4})\s*", size):
        return int(found[1]), int(found[2])
    raise InputError(f"{quote(size)} is not a size. Give the width and the height, as in 4x4.")
