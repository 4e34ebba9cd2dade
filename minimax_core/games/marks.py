"""Grids of X and O, as text and as a bit mask for each side. Bit n stands for cell n."""

import re

from minimax_core.model.errors import InputError, error_at, quote

_CELL = re.compile(r"[XxOo._-]")
_ROW = re.compile(r"[XxOo._-][^/\r\n]*")
_STRAY = re.compile(r"[^XxOo._\-\s/,|]")
_NUMBER_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def read_marks(text: str, width: int, height: int) -> tuple[int, int]:
    """X's and O's cells in a grid given by rows, if the sides can have taken turns."""
    if stray := _STRAY.search(text):
        cause = f"{quote(stray[0])} is not a cell. Use X, O, and a full stop for an empty cell."
        raise error_at(text, stray.start(), cause)
    rows = list(_ROW.finditer(text))
    cells = "".join(_CELL.findall(text)).upper()
    if len(rows) == height:
        for number, row in enumerate(rows, 1):
            if (length := len(_CELL.findall(row[0]))) != width:
                cause = f"The board is {width} cells wide, but row {number} has {length}."
                raise error_at(text, row.start(), cause)
    elif len(cells) != width * height:
        raise InputError(
            f"A {width}×{height} board has {width * height} cells, but this has {len(cells)}. "
            "Give every cell by rows, with a full stop for an empty one."
        )
    elif len(rows) > 1:
        raise InputError(f"The board has {height} rows, but this has {len(rows)}.")
    x = sum([1 << cell for cell, mark in enumerate(cells) if mark == "X"])
    o = sum([1 << cell for cell, mark in enumerate(cells) if mark == "O"])
    _check_turns(x.bit_count() - o.bit_count())
    return x, o


def _check_turns(lead: int) -> None:
    if lead in (0, 1):
        return
    ahead, behind = "XO" if lead > 0 else "OX"
    count = _NUMBER_WORDS[abs(lead)] if abs(lead) < len(_NUMBER_WORDS) else abs(lead)
    raise InputError(
        f"{ahead} has {count} mark{'' if lead == -1 else 's'} more than {behind}. "
        "X moves first, so it has as many as O or one more."
    )


def check_winner_moved_last(x: int, o: int, score: int) -> None:
    if score and x.bit_count() - o.bit_count() != (score > 0):
        winner, loser = ("X", "O")[::score]
        raise InputError(f"Play went on after a win: {loser} has moved since {winner} won.")


def write_marks(x: int, o: int, size: int) -> str:
    return "".join(
        ["X" if x >> cell & 1 else "O" if o >> cell & 1 else "." for cell in range(size)]
    )


def cells_in(mask: int) -> list[int]:
    return [cell for cell in range(mask.bit_length()) if mask >> cell & 1]
