"""A board as shapes, at any size: the board that readers play on, and those inside a tree."""

from dataclasses import dataclass
from math import cos, pi, sin

from minimax_core.games.layouts import hexagon_corner
from minimax_core.model.diagram import Diagram, Point
from minimax_core.views.board.shapes import BoardShape, Dot, Lettering, Polylines, Slab, shapes_svg

# In cells, as are the other lengths here that are multiplied by `unit`.
_HOLE_RADIUS = 0.42
_PIT_WIDTH = 0.93
_SEED_RADIUS = 0.058
_SEEDS_ROUND_A_PIT = 14
_SEEDS_IN_A_STORE = 40
# Below this many pixels to a cell, details would only blur.
_LEAST_UNIT_FOR_DETAIL = 30
_PENS = {"x": "piece", "o": "piece piece-o"}
_SMALL_UNITS = {"pit": 19, "hole": 13, "felt": 12, "hexagon": 14}


@dataclass(frozen=True)
class BoardDrawing:
    """A diagram at a scale: neighbouring cells lie `unit` pixels apart."""

    diagram: Diagram
    unit: float

    @property
    def size(self) -> Point:
        return self.scaled(self.diagram.layout.size)

    def scaled(self, point: Point) -> Point:
        return point[0] * self.unit, point[1] * self.unit

    def centre(self, cell: int) -> Point:
        return self.scaled(self.diagram.layout.cells[cell].centre)

    def shapes(self) -> list[BoardShape]:
        """The board as a small picture, from the back to the front."""
        shapes = self.backing() + self.frame()
        has_grounds = self.diagram.layout.cell_shape not in ("hole", "felt")
        for cell in range(len(self.diagram.pieces)):
            if has_grounds or cell in self.diagram.lit:
                shapes += self.ground(cell)
            shapes += self.piece(cell) + self.highlight(cell)
        return shapes + self.borders()

    def whole(self) -> str:
        return f'<g class="board">{shapes_svg(self.shapes())}</g>'

    def backing(self) -> list[BoardShape]:
        """What lies behind the cells."""
        layout, unit, (width, height) = self.diagram.layout, self.unit, self.size
        centre = width / 2, height / 2
        if layout.cell_shape == "pit":
            return [Slab("wood", centre, self.size, 0.6 * unit)]
        if layout.cell_shape == "hole":
            return [Slab("behind-frame", centre, self.size, 0.2 * unit)]
        runs = [((n * unit, 0.0), (n * unit, height)) for n in range(1, int(layout.size[0]))]
        runs += [((0, n * unit), (width, n * unit)) for n in range(1, int(layout.size[1]))]
        if layout.cell_shape == "hash" and self._has_detail:
            return [Polylines("drawn-line", tuple(runs), 0.04 * unit)]
        if layout.cell_shape != "felt":
            return []
        return [
            Slab("felt", centre, self.size, 0.06 * unit, 2.5 if self._has_detail else 1),
            Polylines("felt-line", tuple(runs), 1 if self._has_detail else 0.5),
        ]

    def frame(self) -> list[BoardShape]:
        """What stands in front of a falling disc."""
        if self.diagram.layout.cell_shape != "hole":
            return []
        (width, height), unit = self.size, self.unit
        holes = tuple([self.centre(cell) for cell in range(len(self.diagram.pieces))])
        size, pen = (width + 0.1 * unit, height + 0.1 * unit), 1.5 if self._has_detail else 0.5
        centre = width / 2, height / 2
        return [Slab("frame", centre, size, 0.25 * unit, pen, holes, _HOLE_RADIUS * unit)]

    def ground(self, cell: int) -> list[BoardShape]:
        """What the cell's piece stands on."""
        layout, unit, centre = self.diagram.layout, self.unit, self.centre(cell)
        place = layout.cells[cell]
        width, height = size = self.scaled(place.size)
        lit = " lit" if cell in self.diagram.lit else ""
        if place.is_button:
            return [Slab("cell control", centre, (width - 6, height - 6), 7)]
        match layout.cell_shape:
            case "hexagon":
                corners = [self.scaled(hexagon_corner(place.centre, n)) for n in range(6)]
                return [Polylines(f"cell{lit}", (tuple(corners),), is_closed=True)]
            case "hash" if self._has_detail:
                return [Slab(f"cell bare{lit}", centre, (0.88 * width, 0.88 * height), 0.08 * unit)]
            case "hole":
                return [Dot("cell clear", centre, _HOLE_RADIUS * unit)]
            case "felt":
                paint = "cell clear felt-lit" if lit else "cell clear"
                return [Slab(paint, centre, (width - 1, height - 1))]
            case "pit":
                across = _PIT_WIDTH * unit
                size = across, height - unit + across
                rim = f" rim-{place.owner}" if place.owner else ""
                pen = unit * (0.06 if place.owner else 0.03)
                return [Slab(f"cell pit{rim}{lit}", centre, size, across / 2, pen)]
            case "clear" if not lit:
                if self.diagram.pieces[cell].shape == "dot":  # which leaves room for its lines
                    size = 0.3 * width, 0.3 * height
                return [Slab("cell clear", centre, size)]
            case "bare" | "clear":
                return [Slab(f"cell bare{lit}", centre, size)]
        return [Slab(f"cell{lit}", centre, size)]

    def missing_line(self, cell: int, has_words: bool) -> list[BoardShape]:
        """A dotted line where one can be drawn between two dots, with a gap for any words."""
        unit, (x, y) = self.unit, self.centre(cell)
        dots = {place for place, piece in enumerate(self.diagram.pieces) if piece.shape == "dot"}
        for step, dx, dy, gap in ((1, unit, 0, 0.5), (self.diagram.layout.columns, 0, unit, 0.32)):
            if {cell - step, cell + step} <= dots:
                near = gap if has_words else 0.06
                stops = [(x + dx * along, y + dy * along) for along in (-near, -0.86, near, 0.86)]
                runs = tuple(stops[:2]), tuple(stops[2:])
                reach = Slab("reach", (x, y), (1.2 * dx + 0.5 * unit, 1.2 * dy + 0.5 * unit))
                return [reach, Polylines("no-stone", runs, 2.5, is_dotted=True)]
        return []

    def highlight(self, cell: int) -> list[BoardShape]:
        """A ring for a lit cell whose piece hides its ground."""
        if self.diagram.layout.cell_shape != "hole" or cell not in self.diagram.lit:
            return []
        pen = max(1.5, 0.08 * self.unit)
        return [Dot("picked", self.centre(cell), _HOLE_RADIUS * self.unit + pen / 4, pen)]

    def borders(self) -> list[BoardShape]:
        """The sides' stretches of the rim. O's are dotted, so that nothing rests on colour."""
        pen = max(1.5, self.unit * 0.08)
        return [
            Polylines(_PENS[side], (tuple(map(self.scaled, points)),), pen, is_dotted=side == "o")
            for side, points in self.diagram.layout.borders
        ]

    def piece(self, cell: int) -> list[BoardShape]:
        name, shape, colour = self.diagram.pieces[cell]
        layout, centre, unit = self.diagram.layout, self.centre(cell), self.unit
        match shape:
            case "cross" | "ring":
                reach = unit * (0.26 if layout.cell_shape == "hexagon" else 0.29)
                pen = max(1.5, unit * 0.1)
                return [_mark(_PENS[colour], shape == "cross", centre, reach, pen)]
            case "disc":
                mark = _mark("emboss", colour == "x", centre, 0.19 * unit, max(1.2, 0.075 * unit))
                rim = 0.04 * unit if self._has_detail else 0
                return [Dot(f"disc-{colour}", centre, _HOLE_RADIUS * unit - rim, rim), mark]
            case "black" | "white":
                return [Dot(f"{shape}-disc", centre, 0.41 * unit, 1 if self._has_detail else 0.5)]
            case "stone" | "outline":
                return [Dot("stone" if shape == "stone" else "no-stone", centre, 0.36 * unit)]
            case "dot":
                return [Dot("stone", centre, max(1.5, 0.11 * unit))]
            case "across" | "down":
                (x, y), (dx, dy) = centre, (unit, 0.0) if shape == "across" else (0.0, unit)
                ends = (x - dx, y - dy), (x + dx, y + dy)
                return [Polylines("drawn-line", (ends,), max(1.5, 0.09 * unit))]
            case "seeds":
                count = Lettering(name, centre, max(11, 0.37 * unit), is_bold=name != "0")
                return [*self._seeds(cell, int(name)), count]
            case "label" if layout.cells[cell].is_button:
                return [Lettering(name, centre, 13 if len(name) > 1 else 18)]
            case "label":
                return [Lettering(name, centre, max(9, unit * 0.4))]
        return []

    @property
    def _has_detail(self) -> bool:
        return self.unit >= _LEAST_UNIT_FOR_DETAIL

    def _seeds(self, cell: int, count: int) -> list[BoardShape]:
        """The seeds as dots, if all fit: round a pit's rim, or above and below a store's count."""
        is_store = self.diagram.layout.cells[cell].size[1] > 1
        if not self._has_detail or count > (_SEEDS_IN_A_STORE if is_store else _SEEDS_ROUND_A_PIT):
            return []
        (x, y), unit, seeds = self.centre(cell), self.unit, list[BoardShape]()
        for seed in range(count):
            if is_store:
                row, column = divmod(seed, 4)
                across = (column - (min(4, count - 4 * row) - 1) / 2) * 0.135
                down = (0.29 + 0.128 * (row // 2)) * (-1 if row % 2 else 1)
            else:
                angle = 2 * pi * (seed - (count - 1) / 2) / _SEEDS_ROUND_A_PIT
                across, down = 0.335 * sin(angle), 0.335 * cos(angle)
            seeds.append(Dot("seed", (x + across * unit, y + down * unit), _SEED_RADIUS * unit))
        return seeds


def _mark(paint: str, is_cross: bool, centre: Point, reach: float, pen: float) -> BoardShape:
    if not is_cross:
        return Dot(paint, centre, reach, pen)
    (x, y), arm = centre, 0.9 * reach
    falling, rising = (
        ((x - arm, y - arm), (x + arm, y + arm)),
        ((x - arm, y + arm), (x + arm, y - arm)),
    )
    return Polylines(paint, (falling, rising), pen)


def small_drawing(diagram: Diagram) -> BoardDrawing:
    """The board as a node of a tree."""
    usual = _SMALL_UNITS.get(diagram.layout.cell_shape, 11)
    return BoardDrawing(diagram, max(usual, 15) if len(diagram.pieces) <= 9 else usual)
