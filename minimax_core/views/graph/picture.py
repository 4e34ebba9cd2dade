"""Draws each position once, in rows by distance from the start, with an arrow for each move.

Rows of nodes have even numbers. The rows between hold the edges' labels, if there are any. An edge
has a slot in each row that it passes, so it crosses no node or label. Edges that lead back
are curved.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import atan2, copysign, cos, sin
from operator import itemgetter

from minimax_core.analysis.graph_values import GraphValues
from minimax_core.model.diagram import Point
from minimax_core.model.values import show_probability
from minimax_core.views.board.drawing import small_drawing
from minimax_core.views.graph.layout import Slot, arrange
from minimax_core.views.graph.steps import Look, Spread
from minimax_core.views.narration.words import shorten
from minimax_core.views.tree.animation import Mark
from minimax_core.views.tree.as_json import Drawing, DrawnItem, drawn_step
from minimax_core.views.tree.geometry import LABEL_SIZE, MARGIN, VALUE_SIZE, Box, shape_box
from minimax_core.views.tree.layout import text_width
from minimax_core.views.tree.svg import node_svg, svg_text, whole_svg

MOST_POSITIONS = 150
MOST_MOVES = 400
TOO_LARGE = f"A graph is drawn only up to {MOST_POSITIONS} positions and {MOST_MOVES} moves."
_GAP = 16  # beside a node
_LANE = 7  # beside an edge
_PORTS = 14  # between the ends of edges at a node


@dataclass(eq=False)
class _Edge:
    """An arrow, which stands for all the moves from one position to another."""

    start: int
    end: int
    label: str
    is_best: bool
    slots: list[Slot] = field(default_factory=list)  # from its start to its end


class GraphPicture:
    """The picture of a solved graph, which must be no larger than the limits above."""

    def __init__(
        self, solved: GraphValues, looks: list[Look], sides: tuple[str, str] = ("Max", "Min")
    ) -> None:
        self.solved, self.graph, self.looks = solved, solved.graph, looks
        spread = Spread(solved, looks, sides)
        self.steps = spread.steps
        self.boxes = [self._box(number, value) for number, value in enumerate(spread.values)]
        self.parents = {0: -1}
        self.slots = [_node_slot(box) for box in self.boxes]
        for number, children in enumerate(self.graph.children):
            for child in children:
                if child not in self.parents:
                    self.parents[child] = number
                    self.slots[child].row = self.slots[number].row + 2
        self._box_at = dict(zip(self.slots, self.boxes, strict=True))
        self.edges = [edge for number in range(len(looks)) for edge in self._edges_from(number)]
        self.rows: list[list[Slot]] = [[] for _ in range(self.slots[-1].row + 2)]
        for slot in self.slots:
            self.rows[slot.row].append(slot)
        self._labelled = {self._rows_passed(edge)[0] for edge in self.edges if edge.label}
        for edge in self.edges:
            self._route(edge)
        arrange(self.rows)
        self.bands = self._stack_rows()
        self._ports = self._place_ports()

    def _box(self, number: int, value: str) -> Box:
        player = None if number in self.graph.scores else self.graph.players[number]
        box, look = shape_box(player, text_width(value, VALUE_SIZE)), self.looks[number]
        box.label, box.has_name_beside = shorten(look.name), True
        if look.board:
            box.board = small_drawing(look.board)
        return box

    def _edges_from(self, number: int) -> list[_Edge]:
        edges = []
        children, odds = self.graph.children[number], self.graph.odds.get(number)
        best = self.solved.best_moves(number)[:1]
        for child in dict.fromkeys(children):
            places = [place for place, other in enumerate(children) if other == child]
            label = shorten(", ".join(filter(None, [self.looks[number].labels[p] for p in places])))
            if odds:
                share = show_probability(sum([odds[place] for place in places]))
                label = f"{label} ({share})" if label else share
            edges.append(_Edge(number, child, label, is_best=places[:1] == best))
        return edges

    def _rows_passed(self, edge: _Edge) -> Sequence[int]:
        """The rows that an edge passes: those above for one that leads back, or the next."""
        start, end = self.slots[edge.start].row, self.slots[edge.end].row
        return range(start - 1, end, -1) or [start + 1]

    def _route(self, edge: _Edge) -> None:
        rows = [row for row in self._rows_passed(edge) if row % 2 == 0 or row in self._labelled]
        lanes = [Slot(row, _LANE, _LANE) for row in rows]
        if edge.label:
            lanes[0].right += text_width(edge.label, LABEL_SIZE) + _LANE
        for lane in lanes:
            self.rows[lane.row].append(lane)
        edge.slots = [self.slots[edge.start], *lanes, self.slots[edge.end]]
        for one, other in pairwise(edge.slots):
            pull = 4 if one in lanes and other in lanes else 1  # which keeps long edges straight
            one.links += [other] * pull
            other.links += [one] * pull

    def _stack_rows(self) -> list[Point]:
        """Place the boxes, and return each row's top and bottom."""
        bands, bottom = [], float(MARGIN)
        turns = {e.slots[0].row + 1 for e in self.edges if e.slots[0].row == e.slots[-1].row}
        for number, row in enumerate(self.rows):
            links = [abs(s.x - link.x) for s in row for link in s.links if link.row < number]
            top = bottom + (round(min(110, 22 + max(links) / 5)) if links else 0)
            boxes = {slot: self._box_at[slot] for slot in row if slot in self._box_at}
            centre = top + max([box.rise for box in boxes.values()], default=0)
            for slot, box in boxes.items():
                box.x, box.y = slot.x, centre
            room = 18 if number in self._labelled or number in turns else 0
            bottom = centre + max([box.half_height for box in boxes.values()], default=room)
            bands.append((top, bottom))
        return bands

    def _place_ports(self) -> dict[tuple[_Edge, int], Point]:
        """Spread the ends of edges along the nodes' tops and bottoms. An edge's are 0 and −1."""
        sides = defaultdict(list)
        for edge in self.edges:
            for end, next_slot in ((0, edge.slots[1]), (-1, edge.slots[-2])):
                slot, leads_back = edge.slots[end], edge.slots[-1].row < edge.slots[0].row
                sides[slot, next_slot.row < slot.row].append(((next_slot.x, leads_back), edge, end))
        ports = {}
        for (slot, is_top), ends in sides.items():
            box = self._box_at[slot]
            is_tip = box.kind == ("max" if is_top else "min") and not (box.board and is_top)
            room = box.half_width * (1.1 if is_tip else 2)
            for place, (_, edge, end) in enumerate(sorted(ends, key=itemgetter(0))):
                across = (place - (len(ends) - 1) / 2) * min(_PORTS, room / len(ends))
                reach = 3 + (box.rise if is_top else box.half_height)
                if is_tip:
                    reach -= 1.6 * box.half_height * abs(across) / box.half_width
                ports[edge, end] = box.x + across, box.y + (-reach if is_top else reach)
        return ports

    def _edge_svg(self, edge: _Edge) -> str:
        start, *lanes, end = edge.slots
        points = [self._ports[edge, 0]]
        for lane in lanes:
            top, bottom = self.bands[lane.row]
            ends = {1: (top, bottom), 0: (top, top), -1: (bottom, top)}
            points += [(lane.x, y) for y in ends[(end.row > start.row) - (end.row < start.row)]]
        points.append(self._ports[edge, -1])
        line = "M{:.0f} {:.0f}".format(*points[0])
        for one, other in zip(points[::2], points[1::2], strict=True):
            controls = self._controls(edge, one, other)
            line += "L{:.0f} {:.0f}C".format(*one)
            line += " ".join([f"{x:.0f} {y:.0f}" for x, y in (*controls, other)])
        line += _head(controls[1], points[-1])
        kind = "arrow pick" if edge.is_best else "arrow"
        label = ""
        if edge.label:
            label = svg_text(
                "right", lanes[0].x + _LANE, self.bands[lanes[0].row][1] - 4, edge.label
            )
        return f'<path class="{kind}" d="{line}"/>{label}'

    def _controls(self, edge: _Edge, one: Point, other: Point) -> tuple[Point, Point]:
        """The control points of the part of an edge between two slots."""
        (x, y), (next_x, next_y), (start, *lanes, end) = one, other, edge.slots
        middle, bottom = (y + next_y) / 2, self.bands[start.row][1]
        if end.row > start.row:
            is_steep = abs(next_x - x) < 1.5 * (next_y - y) and not lanes
            lean = (next_x - x) / (2 if is_steep else 8)
            return (x + lean, middle), (next_x - lean, middle)
        if end.row == start.row and lanes:
            return (x, max(y, next_y)), (next_x, max(y, next_y))
        if end.row == start.row:
            spread = 14 if start is end else 0
            return (x - spread, bottom + 40), (next_x + spread, bottom + 40)
        if lanes:
            return (x, middle), (next_x, middle)
        bow = (
            (x + next_x) / 2 + 12,
            middle + copysign(9, next_x - x),
        )  # beside an edge that leads on
        return bow, bow

    def svg(self, step: int = -1, standalone: bool = False) -> str:
        step %= len(self.steps)
        marks = dict(change for past in self.steps[: step + 1] for change in past.changes)
        arrows = dict.fromkeys(marks, "")
        for edge in self.edges:
            arrows[edge.start] += self._edge_svg(edge)
        parts = [f'<g data-edge="{n}" class="{marks[n].state}">{arrows[n]}</g>' for n in marks]
        parts = ['<g aria-hidden="true">', *parts, "</g>"]
        parts += [self._node_svg(number, mark) for number, mark in marks.items()]
        width = round(max(slot.x + slot.right for row in self.rows for slot in row))
        size = width, round(self.bands[-1][1] + MARGIN)
        say = f"Game graph. {self.steps[step].say}"
        return whole_svg(parts, size, say, standalone, css="mm-svg mm-graph")

    def _node_svg(self, number: int, mark: Mark) -> str:
        box, look = self.boxes[number], self.looks[number]
        spoken = [f"{box.kind.title()} {look.name}".strip()]
        if look.board:
            spoken.append(f"board {look.board.text}")
        spoken += [f"move {move}" for move in look.moves]
        return node_svg(number, box, mark, ", ".join(spoken))

    def drawing(self) -> Drawing:
        items: list[DrawnItem] = [
            {"path": look.path, "parent": self.parents[number], "kind": self.boxes[number].kind}
            for number, look in enumerate(self.looks)
        ]
        return {"svg": self.svg(), "steps": list(map(drawn_step, self.steps)), "items": items}


def _node_slot(box: Box) -> Slot:
    half = max(box.half_width, box.board.size[0] / 2 if box.board else 0)
    left = max(half, box.side + text_width(box.label, LABEL_SIZE))
    return Slot(0, left + _GAP, half + _GAP)


def _head(behind: Point, tip: Point) -> str:
    """Two strokes at the tip of an arrow."""
    slope = atan2(tip[1] - behind[1], tip[0] - behind[0])
    (x, y), (other_x, other_y) = [(8 * cos(slope + t), 8 * sin(slope + t)) for t in (0.45, -0.45)]
    return f"m{-x:.1f} {-y:.1f}l{x:.1f} {y:.1f}l{-other_x:.1f} {-other_y:.1f}"
