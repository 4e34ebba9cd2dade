"""Sizes and places of everything in a tree's picture. Nothing moves between steps."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, TypeAlias

from minimax_core.model.game import CHANCE, Player
from minimax_core.model.tree import seat_label
from minimax_core.views.board.drawing import BoardDrawing, small_drawing
from minimax_core.views.narration.words import edge_label, estimate_label, node_name, shorten
from minimax_core.views.tree.animation import Animation
from minimax_core.views.tree.layout import place, text_width
from minimax_core.views.tree.scene import Item
from minimax_core.views.tree.seats import SEAT_SIZE, chooser_of

VALUE_SIZE = 15
LABEL_SIZE = 13
SMALL_SIZE = 12  # of names, and of the labels on edges
LINE_HEIGHT = 16
MARGIN = 10
PILL = 8  # half the height of the label on an edge
NOTE_GAP = 5  # between an edge and the α or β on each side of it
ESTIMATE_GAP = 3
_CROWDED = 6  # this many nodes on a level leave no room for α and β between them

Kind: TypeAlias = Literal["max", "min", "chance", "leaf", "gap"]


@dataclass(slots=True)
class Box:
    """An item's shape around the centre (x, y), and its fixed labels."""

    kind: Kind
    half_width: float
    half_height: float
    name: str = ""  # the reader's own
    label: str = ""  # what the picture calls the node: that name, its tag, or both
    estimate: str = ""
    move: str = ""
    below: str = ""
    has_name_beside: bool = False  # in a graph, where edges may also arrive from below
    has_notes: bool = False
    has_notes_above: bool = False
    board: BoardDrawing | None = None  # a small board, drawn above the shape
    beside: float = 0  # the width of a tuple beside the shape
    side: float = 0  # how far from the centre the labels beside the shape start
    has_tuple: bool = False  # it stands beside an inner node's shape, which it would not fit
    seat: int | None = None  # with tuples, who moves here
    stress: int | None = None  # and whose payoff is picked out
    x: float = 0
    y: float = 0
    edge_end: float = 0  # the y where the sloping part of the edge into this item ends
    move_place: tuple[float, float] = (0, 0)  # the middle of the label on that edge

    @property
    def move_reach(self) -> int:
        """Half the width of the label on the edge into the item."""
        return round(text_width(self.move, SMALL_SIZE) / 2 + 5) if self.move else 0

    @property
    def rise(self) -> float:
        """How far above its centre the item starts."""
        return self.half_height + (round(self.board.size[1]) + 5 if self.board else 0)


class Geometry:
    """The box of each item in a picture, and the picture's size."""

    def __init__(self, animation: Animation) -> None:
        self.items = items = animation.scene.items
        values, notes = [0.0] * len(items), [0.0] * len(items)
        for number, mark in {change for step in animation.steps for change in step.changes}:
            values[number] = max(values[number], text_width(mark.value, VALUE_SIZE))
            for note in (mark.note, mark.second_note):
                notes[number] = max(notes[number], _note_width(note))
        # Pruned nodes get room for α and β too, or the spacing of a problem would betray them.
        if animation.has_windows:
            for item in items:
                if item.children and (
                    item.node.player is not CHANCE or animation.has_chance_windows
                ):
                    notes[item.number] = max(notes[item.number], _note_width("α −∞"))
        self.levels: list[list[Item]] = []
        for item in items:
            if item.depth == len(self.levels):
                self.levels.append([])
            self.levels[item.depth].append(item)
        # Triangles of one size on a level look calmer, unless one value is far longer.
        widths = [
            min(44, max([values[item.number] for item in level if not item.is_leaf], default=0))
            for level in self.levels
        ]
        self.boxes = [
            _box(item, values[item.number], widths[item.depth], animation) for item in items
        ]
        self.players = animation.scene.tree.players
        for item, box in zip(items, self.boxes, strict=True):
            if self.players and item.gap is None:
                _fit_tuple(item, box, values[item.number])
                box.stress = box.stress if animation.stresses_payoffs else None
        if illustrate := animation.scene.tree.illustrate:
            for item, box in zip(items, self.boxes, strict=True):
                if item.gap is None:
                    box.board = small_drawing(illustrate(item.node))
                    box.name = box.board.diagram.remark
                    box.label = box.name or item.node.tag
        for level in self.levels:
            noted = [self.boxes[i.number] for i in level if notes[i.number] and not i.is_leaf]
            for box in noted:
                box.has_notes_above = len(noted) >= _CROWDED and box.board is None
        reach = [_reach(box, note) for box, note in zip(self.boxes, notes, strict=True)]
        self.level_labels = animation.level_labels or list(map(self._level_label, self.levels))
        xs = place(items, reach)
        gutter = max(
            text_width(label, SMALL_SIZE) + reach[level[0].number][0] - xs[level[0].number]
            for level, label in zip(self.levels, self.level_labels, strict=False)
        )
        for box, x in zip(self.boxes, xs, strict=True):
            box.x = round(MARGIN + 3 + gutter + x)
        self.width = round(
            max(b.x + r for b, (_, r) in zip(self.boxes, reach, strict=True)) + MARGIN - 3
        )
        self.height = self._stack_levels()

    def _level_label(self, level: list[Item]) -> str:
        kinds = {self.boxes[item.number].kind for item in level} - {"leaf", "gap"}
        if not kinds:
            if any(item.node.unfinished and item.node.value is None for item in level):
                return ""
            return "guess" if all(item.node.unfinished for item in level) else "score"
        if self.players and kinds != {"chance"}:
            seat = self.seat_of(level)
            return "mixed" if seat is None else _short_names(self.players)[seat]
        return "mixed" if len(kinds) > 1 else kinds.pop().upper()

    def seat_of(self, level: list[Item]) -> int | None:
        """The one player who moves on a level of a tree with payoff tuples, if there is one."""
        seats = {self.boxes[i.number].seat for i in level if i.gap is None and not i.is_leaf}
        return seats.pop() if len(seats) == 1 else None

    def _stack_levels(self) -> int:
        """Give each box its y. Those of a level start at one height, so no edge cuts a corner."""
        bottom = float(MARGIN)
        for level in self.levels:
            boxes = [self.boxes[item.number] for item in level]
            parents = [self.boxes[item.parent.number] for item in level if item.parent]
            top = self._route_edges(parents, boxes, bottom) if parents else bottom
            for box in boxes:
                box.y = top + box.rise
            bottom = max([box.y + box.half_height + _room_below(box) for box in boxes])
        return round(bottom + MARGIN - 3)

    def _route_edges(self, parents: list[Box], boxes: list[Box], bottom: float) -> float:
        """Place the edges into a level and their labels, and return the y at which they arrive.

        Edges are straight if their labels fit halfway. If not, they end in an upright stem.
        """
        edges = list(zip(parents, boxes, strict=True))
        spread = max([abs(box.x - parent.x) for parent, box in edges])
        top = bend = bottom + round(min(72, 26 + spread / 12))
        if any(box.move for box in boxes):
            top += 2 * PILL + 8
            for parent, box in edges:
                share = (2 * PILL + 8) / (top - parent.y - parent.half_height)
                box.move_place = round(box.x + share * (parent.x - box.x)), bend
            lean = PILL * spread / (top - bottom)  # how far an edge moves aside beside a label
            if not any(box.has_notes_above for box in boxes) and all(
                two.move_place[0] - one.move_place[0] > one.move_reach + two.move_reach + lean + 4
                for one, two in pairwise(boxes)
            ):
                bend = top
        if any(box.has_notes_above for box in boxes):
            top += LINE_HEIGHT + 6
        for box in boxes:
            box.edge_end = bend
            if bend < top:
                box.move_place = box.x, bend + PILL
        return top


def _note_width(note: str) -> float:
    return 1.08 * text_width(note, LABEL_SIZE)  # the running node's notes are bold


def shape_box(player: Player | None, value_width: float, level_width: float = 0) -> Box:
    """A shape with room for its value: that of the player who moves, or else a leaf's."""
    if player is None:
        box = Box("leaf", round(max(15, value_width / 2 + 5)), 15)
        box.side = box.half_width + 10
    elif player is CHANCE:
        box = Box("chance", round(max(19, value_width / 2 + 8)), 19)
        box.side = box.half_width + 5
    else:
        box = Box(player.value, round(max(24, max(value_width, level_width) * 0.72 + 8)), 22)
        box.side = round(box.half_width * 0.8 + 4)
    return box


def _box(item: Item, value_width: float, level_width: float, animation: Animation) -> Box:
    node, exact = item.node, animation.is_exact
    if item.gap is not None:
        label = f"{len(item.gap):,} more"
        return Box("gap", round(text_width(label, LABEL_SIZE) / 2 + 7), 15, name=label)
    is_box = item.is_leaf or animation.edge_widths
    box = shape_box(None if is_box else node.player, value_width, level_width)
    box.name, box.move = shorten(node.name), edge_label(node, exact)
    box.label = node_name(node) if node.name or node.tag else ""
    box.estimate = estimate_label(node, exact)
    if item.folded:
        box.below = f"+{node.size - 1:,}"
    return box


def _fit_tuple(item: Item, box: Box, width: float) -> None:
    node = item.node
    box.has_tuple, box.stress = True, chooser_of(node)
    if item.is_leaf:
        return
    box.seat = None if node.player is CHANCE else node.seat
    box.half_width = box.half_height = SEAT_SIZE - 4 if box.seat is None else SEAT_SIZE
    box.side, box.beside = box.half_width + 7, width


def _short_names(players: tuple[str, ...]) -> list[str]:
    fit = all(len(name) <= 8 and not name.isdecimal() for name in players)
    return [name if fit else seat_label(seat) for seat, name in enumerate(players)]


def _reach(box: Box, note_width: float) -> tuple[float, float]:
    box.has_notes = note_width > 0
    centred = max(
        box.half_width,
        box.board.size[0] / 2 + 2 if box.board else 0,
        box.move_reach,
        text_width(box.below, LABEL_SIZE) / 2 + 6,
    )
    estimate_width = text_width(box.estimate, LABEL_SIZE) + 2 * ESTIMATE_GAP if box.estimate else 0
    label_width = max(text_width(box.label, SMALL_SIZE), estimate_width)
    if box.kind in ("leaf", "gap"):
        centred = max(centred, label_width / 2, note_width / 2)
        return centred, centred
    if box.has_notes_above:
        centred = max(centred, NOTE_GAP + note_width)
        return max(centred, box.side + label_width), centred
    return max(centred, box.side + label_width), max(centred, box.side + note_width + box.beside)


def _room_below(box: Box) -> float:
    if box.kind == "leaf":
        return LINE_HEIGHT * [bool(box.label), box.has_notes].count(True)
    return 28 if box.below else 0
