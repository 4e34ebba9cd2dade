"""The board that a reader plays on, with each move's verdict in its cell."""

import re
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from html import escape
from math import dist
from typing import NamedTuple

from minimax_core.model.diagram import Colour, Diagram, Layout, Point
from minimax_core.views.board.drawing import BoardDrawing
from minimax_core.views.board.shapes import Dot, Slab, shapes_svg
from minimax_core.views.narration.words import count_of

_PHONE_WIDTH = 343
_LEAST_UNIT = 38  # a board that is still too wide then scrolls
_ROOM_FOR_NAMES = 20
_MARGIN = 3
_VERDICT_SIZE = 12
_LINE_HEIGHT = 13
_TAG_HEIGHT = 32
_GAP_BETWEEN_VERDICTS = 12
# In cells: how wide a verdict may be, and how far an open line stays from one.
_VERDICT_WIDTHS = {"hole": 0.8, "hexagon": 0.92}
_USUAL_VERDICT_WIDTH = 0.94
_LINE_CLEARANCE = 0.36


class CellLabel(NamedTuple):
    """What is said of the move at a cell, in short lines."""

    lines: Sequence[str] = ()
    is_best: bool = False
    is_safe: bool = False  # it is certain not to lose
    is_written: bool = True  # if not, only a screen reader gets it


def draw_board(
    diagram: Diagram,
    labels: Mapping[int, CellLabel] | None = None,
    lines: Sequence[tuple[Colour, Sequence[int]]] = (),
) -> str:
    """Draws a board as SVG, with `labels` in their cells and `lines` through theirs.

    A position has the same elements with and without labels, so a page can update it in place and
    a falling disc does not restart.
    """
    layout, labels = diagram.layout, labels or {}
    if not layout.cells:
        return ""
    drawing = BoardDrawing(diagram, _unit(layout))
    left, top, width, height = _view_box(drawing)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="mm-svg mm-board {diagram.game}" '
        f'role="img" aria-label="{diagram.game} board" data-ground="{layout.cell_shape}" '
        f'viewBox="{left} {top} {width} {height}" '
        f'style="--mm-width:{width}px;--mm-ratio:{width / height:.2f}">'
        f'<g aria-hidden="true" class="over">{_behind_cells(drawing)}</g>'
    ]
    for number in range(len(layout.cells)):
        parts.append(_cell(drawing, number, labels.get(number, CellLabel())))
    parts.append(f'<g aria-hidden="true" class="over">{shapes_svg(drawing.borders())}')
    parts.append(_captions(drawing))
    written = [cell for cell, label in labels.items() if label.is_written]
    parts.extend(_line(drawing, colour, cells, written) for colour, cells in lines)
    return "".join(parts) + "</g></svg>"


def verdict_width(text: str) -> float:
    """An upper bound on the width of a verdict's line in bold, in pixels."""
    narrow = len([letter for letter in text if letter in " .,/ilr"])
    return _VERDICT_SIZE * (0.64 * len(text) - 0.34 * narrow)


def fit_verdict(lines: Sequence[str], room: float) -> list[str]:
    """The lines, with a long one broken at its space or else cut short."""
    # A line that filled its cell would run into its neighbours.
    most = room - _GAP_BETWEEN_VERDICTS
    if len(lines) == 1 and verdict_width(lines[0]) > most:
        closed_up = lines[0].replace("≈ ", "≈")
        lines = [closed_up] if verdict_width(closed_up) <= most else lines[0].split(" ", 1)
    return [_cut_short(round_to_fit(line, room), room) for line in lines]


def round_to_fit(line: str, room: float) -> str:
    """The line, or a rounded decimal in place of a fraction that is too wide."""
    if verdict_width(line) <= room or not re.fullmatch(r"−?\d+/\d+|≈ −?\d+\.\d+", line):
        return line
    number = float(Fraction(line.removeprefix("≈ ").replace("−", "-")))
    shorter = [f"≈{number:.{places}f}".replace("-", "−") for places in (3, 2, 1, 0)]
    return next((text for text in shorter if verdict_width(text) <= room), line)


def _cut_short(line: str, room: float) -> str:
    if verdict_width(line) <= room:
        return line
    if line.isalpha():
        return line.removesuffix("s")  # "draw" for "draws"
    shorter = [line.replace(" ", "")]
    # Only decimals can go without changing a number's size.
    if re.fullmatch(r"−?\d+\.\d+", line):
        number = float(line.replace("−", "-"))
        shorter += [f"{number:.{places}f}".replace("-", "−") for places in (2, 1, 0)]
    return next((text for text in shorter if verdict_width(text) <= room), "…")


def _unit(layout: Layout) -> int:
    room = _PHONE_WIDTH - _MARGIN - (_ROOM_FOR_NAMES if layout.row_names else _MARGIN)
    return min(layout.cell_pixels, max(_LEAST_UNIT, int(room / layout.size[0])))


def _view_box(drawing: BoardDrawing) -> tuple[int, int, int, int]:
    layout, (width, height) = drawing.diagram.layout, drawing.size
    left = _ROOM_FOR_NAMES if layout.row_names else _MARGIN
    edges = [-_ROOM_FOR_NAMES if layout.column_names else -_MARGIN, height + _MARGIN]
    for cell in layout.cells:
        if cell.verdict_at:
            y, half = drawing.scaled(cell.verdict_at)[1], _TAG_HEIGHT / 2 + 1
        else:
            y, half = drawing.scaled(cell.centre)[1], drawing.scaled(cell.size)[1] / 2
        edges += [y - half, y + half]
    for caption in layout.captions:
        y = drawing.scaled(caption.centre)[1]
        edges += [y - _LINE_HEIGHT * 0.7, y + _LINE_HEIGHT * 0.7]
    top = round(min(edges))
    return -left, top, round(width) + left + _MARGIN, round(max(edges)) - top


def _behind_cells(drawing: BoardDrawing) -> str:
    """The backing, and any frame with its discs behind it. The last disc falls from the top."""
    diagram, discs = drawing.diagram, []
    for cell in range(len(diagram.pieces) if diagram.layout.cell_shape == "hole" else 0):
        disc = shapes_svg(drawing.piece(cell))
        if disc and cell == diagram.last:
            fall = drawing.centre(cell)[1] + drawing.unit / 2
            seconds = 0.2 * (fall / drawing.unit) ** 0.5
            style = f"--mm-fall:{-fall:.0f}px;--mm-fall-time:{seconds:.2f}s"
            disc = f'<g class="falling" style="{style}">{disc}</g>'
        discs.append(disc)
    return shapes_svg(drawing.backing()) + "".join(discs) + shapes_svg(drawing.frame())


def _cell(drawing: BoardDrawing, number: int, label: CellLabel) -> str:
    diagram, unit = drawing.diagram, drawing.unit
    cell, piece = diagram.layout.cells[number], diagram.pieces[number]
    shape = diagram.layout.cell_shape
    is_last, written = number == diagram.last, label.lines if label.is_written else ()
    spoken = [cell.name]
    if piece.shape == "seeds":
        spoken.append(count_of(int(piece.name), "seed"))
    elif not (cell.is_button and cell.name):
        spoken.append(piece.name)
    if is_last:
        spoken.append("last move")
    spoken.append(" ".join(label.lines))
    if label.is_best:
        spoken.append("best")
    centre = x, y = drawing.centre(number)
    shapes = drawing.ground(number)
    if shape == "hole":
        shapes.insert(0, Slab("reach", centre, (unit, unit)))
    else:
        shapes += drawing.piece(number)
    shapes += drawing.highlight(number)
    if number in diagram.legal and shape == "clear":
        shapes += drawing.missing_line(number, has_words=bool(written))
    if is_last and shape == "felt":
        shapes.append(Dot("last-move", centre, 0.09 * unit))
    if number in diagram.legal and shape == "felt" and not written:
        shapes.append(Dot("legal-move", centre, 0.13 * unit, 1.5))
        spoken.append("legal move")
    if cell.verdict_at:
        centre = drawing.scaled(cell.verdict_at)
        # A finger may land between the cell and its verdict.
        between = Slab("reach", (x, (y + centre[1]) / 2), (unit, abs(y - centre[1])))
        shapes.insert(0, between)
        paint = "verdict-tag" if written else "reach"
        shapes.append(Slab(paint, centre, (unit - 2, _TAG_HEIGHT), 6))
    room = unit * _VERDICT_WIDTHS.get(shape, _USUAL_VERDICT_WIDTH)
    words = _verdict(centre, fit_verdict(written, room))
    if cell.caption and piece.shape == "none":
        words += _note(x - unit / 2 + 13, y - unit / 2 + 14, cell.caption)
    standing = ("best good" if label.is_safe else "best") if label.is_best else ""
    return (
        f'<g data-cell="{number}" class="{standing}">'
        f"<title>{escape(', '.join(filter(None, spoken)))}</title>{shapes_svg(shapes)}{words}</g>"
    )


def _verdict(centre: Point, lines: Sequence[str]) -> str:
    """A verdict as two elements of text, of which one or both may be empty."""
    x, y = centre
    first = y - _LINE_HEIGHT * (len(lines) - 1) / 2
    return "".join(
        f'<text class="{"verdict" if line else ""}" x="{x:.1f}" '
        f'y="{first + _LINE_HEIGHT * place:.1f}" dy=".35em">{escape(line)}</text>'
        for place, line in enumerate([*lines, *[""] * (2 - len(lines))])
    )


def _note(x: float, y: float, text: str, colour: Colour | None = None) -> str:
    kind = f"note side-{colour}" if colour else "note"
    return f'<text class="{kind}" x="{x:.1f}" y="{y:.1f}" dy=".35em">{escape(text)}</text>'


def _captions(drawing: BoardDrawing) -> str:
    layout = drawing.diagram.layout
    notes = [_note(drawing.centre(n)[0], -12, name) for n, name in enumerate(layout.column_names)]
    for row, name in enumerate(layout.row_names):
        x, y = drawing.centre(row * layout.columns)
        notes.append(_note(x - drawing.unit / 2 - 12, y, name))
    for text, centre, colour in layout.captions:
        notes.append(_note(*drawing.scaled(centre), text, colour))
    return "".join(notes)


def _line(
    drawing: BoardDrawing, colour: Colour, cells: Sequence[int], written: Collection[int]
) -> str:
    """An open line's stroke. It leaves a gap at each verdict, or it could pass for a minus."""
    start, end = drawing.centre(cells[0]), drawing.centre(cells[-1])
    length, gap = dist(start, end), _LINE_CLEARANCE * drawing.unit
    stops = [-gap]
    for cell in cells:
        if cell in written:
            along = dist(start, drawing.centre(cell))
            stops += [along - gap, along + gap]
    stops.append(length + gap)
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    path = "".join(
        f"M{start[0] + across * near:.0f} {start[1] + down * near:.0f}"
        f"L{start[0] + across * far:.0f} {start[1] + down * far:.0f}"
        for near, far in zip(stops[::2], stops[1::2], strict=True)
        if far - near > 1
    )
    return f'<path class="open-line {colour}" d="{path}"/>'
