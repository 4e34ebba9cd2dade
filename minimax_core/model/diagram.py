"""What a board looks like, in terms that serve any game. `views/board` draws it."""

from typing import Literal, NamedTuple, TypeAlias

# The two colours: X's is Max's, and O's is Min's.
Colour: TypeAlias = Literal["x", "o"]
# Across and down from the board's top left, where neighbouring cells lie 1 apart.
Point: TypeAlias = tuple[float, float]
# A "hole" is in an upright frame, "felt" is a square of green cloth, and a "pit" is cut in wood.
# A "bare" cell has no rim, and a "clear" one lets its neighbours' pieces reach into it.
# The cells of a "hash" have lines between them, and none round the board.
CellShape: TypeAlias = Literal["square", "hash", "hexagon", "bare", "clear", "hole", "felt", "pit"]
# A "disc" has its side's colour, with a cross or a ring on it. "seeds" are as many as their name.
# A line "across" or "down" joins the dots in the cells on either side.
PieceShape: TypeAlias = Literal[
    "none",
    "cross",
    "ring",
    "stone",
    "outline",
    "label",
    "disc",
    "black",
    "white",
    "seeds",
    "dot",
    "across",
    "down",
]


class Piece(NamedTuple):
    """What stands on a cell. `name` is what a screen reader says, and what a "label" shows."""

    name: str
    shape: PieceShape = "label"
    colour: Colour = "x"


class Cell(NamedTuple):
    """A place on a board. Its `caption` is written small in its corner."""

    name: str
    centre: Point
    caption: str = ""
    size: Point = (1, 1)
    owner: Colour | None = None  # whose colour a pit's rim has
    verdict_at: Point | None = None  # for a cell whose piece leaves no room at its centre
    is_button: bool = False  # a control for setting up, which is no part of the board


class Border(NamedTuple):
    """A stretch of a board's rim that belongs to one side."""

    colour: Colour
    points: tuple[Point, ...]


class Caption(NamedTuple):
    """A word beside a board to play on, such as a side's name in its colour."""

    text: str
    centre: Point
    colour: Colour | None = None


class Layout(NamedTuple):
    """Where a board's cells lie. They are listed by rows, with `columns` to a row."""

    cells: tuple[Cell, ...]
    columns: int
    size: Point
    cell_pixels: int  # on a board to play on, unless that would be too wide for a phone
    cell_shape: CellShape = "square"
    column_names: tuple[str, ...] = ()
    row_names: tuple[str, ...] = ()
    borders: tuple[Border, ...] = ()
    captions: tuple[Caption, ...] = ()


class Diagram(NamedTuple):
    """A position to draw: a piece for each cell of a layout, with the `lit` cells picked out."""

    game: str
    layout: Layout
    pieces: tuple[Piece, ...]
    text: str  # the cells in brief
    lit: tuple[int, ...] = ()
    remark: str = ""
    # For a board to play on: the last move's cell, and the cells of the legal moves.
    last: int | None = None
    legal: tuple[int, ...] = ()
