"""The one renderer: lessons, the editor and exported files all get this picture."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from math import atan2, cos, sin

from minimax_core.model.tree import seat_label
from minimax_core.views.narration.words import edge_label, node_name
from minimax_core.views.style import LIGHT, standalone_css
from minimax_core.views.tree.animation import Animation, Mark
from minimax_core.views.tree.geometry import (
    ESTIMATE_GAP,
    LINE_HEIGHT,
    MARGIN,
    NOTE_GAP,
    PILL,
    Box,
    Geometry,
)
from minimax_core.views.tree.scene import Item
from minimax_core.views.tree.seats import look_of, seat_outline, tuple_svg


def draw_svg(animation: Animation, step: int = -1, standalone: bool = True) -> str:
    """The picture at a step; by default the last. On a page, the site's CSS styles it."""
    marks = animation.marks_at(step)
    geometry = Geometry(animation)
    boxes = geometry.boxes
    parts = ['<g aria-hidden="true">']
    parts.extend(_levels(geometry, animation.depth_limit))
    is_still = len(animation.steps) == 1  # only then is the reader asked to select edges
    for item in geometry.items[1:]:
        width = animation.edge_widths.get(item.number)
        parts.append(_edge(item, boxes, marks[item.number], is_still, width))
    parts.append("</g>")
    for item, box, mark in zip(geometry.items, boxes, marks, strict=True):
        parts.append(node_svg(item.number, box, mark, _spoken(item, box)))
    size = geometry.width, geometry.height
    return whole_svg(parts, size, f"Game tree. {animation.steps[step].say}", standalone)


def whole_svg(
    shapes: list[str],
    size: tuple[int, int],
    description: str,
    standalone: bool,
    css: str = "mm-svg",
) -> str:
    (width, height), description = size, escape(description)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{css}" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" '
        f'style="--mm-width:{width}px;--mm-ratio:{width / height:.3f}" '
        f'role="img" aria-label="{description}">'
    ]
    if standalone:
        parts.append(
            f"<title>{description}</title><style>{standalone_css()}</style>"
            f'<rect width="{width}" height="{height}" fill="{LIGHT["paper"]}"/>'
        )
    return "".join([*parts, *shapes, "</svg>"])


@lru_cache(maxsize=2048)
def svg_text(kind: str, x: float, y: float, text: str) -> str:
    return f'<text class="{kind}" x="{x:g}" y="{y:g}">{escape(text)}</text>'


def _levels(geometry: Geometry, depth_limit: float) -> list[str]:
    parts = []
    for depth, (level, label) in enumerate(
        zip(geometry.levels, geometry.level_labels, strict=True)
    ):
        box = geometry.boxes[level[0].number]
        seat = geometry.seat_of(level)
        kind = escape(label.lower()) if seat is None else look_of(seat).css
        parts.append(svg_text(f"level {kind}", MARGIN - 4, box.y + 4, label))
        if depth == depth_limit + 1:
            y = box.edge_end - 12
            parts.append(f'<path class="horizon" d="M0 {y:g}H{geometry.width}"/>')
            parts.append(svg_text("level", MARGIN - 4, y - 5, "limit"))
    return parts


def _edge(
    item: Item, boxes: Sequence[Box], mark: Mark, is_target: bool, width: float | None
) -> str:
    box = boxes[item.number]
    parent = boxes[item.parent.number if item.parent else 0]
    x, y, top = parent.x, parent.y + parent.half_height, box.y - box.rise
    line = f"M{x:g} {y:g}L{box.x:g} {box.edge_end:g}"
    if box.edge_end < top:
        line += f"V{top:g}"
    hit = f'<path class="hit" d="{line}"/>' if is_target else ""
    style = f' style="stroke-width:{width:.1f}"' if width else ""
    snip = _snip(box.x - x, box.edge_end - y)
    return (
        f'<g data-edge="{item.number}" class="{mark.state}">'
        f'<path class="edge" d="{line}"{style}/>{hit}'
        f'<path class="snip" d="M{box.x:g} {box.edge_end:g}{snip}"/>{_move_label(box)}</g>'
    )


def _move_label(box: Box) -> str:
    if not box.move:
        return ""
    (x, y), half = box.move_place, box.move_reach
    return (
        f'<rect class="pill" x="{x - half:g}" y="{y - PILL:g}" width="{2 * half}" '
        f'height="{2 * PILL}" rx="{PILL}"/>{svg_text("move", x, y + 4, box.move)}'
    )


@lru_cache(maxsize=256)
def _snip(across: float, down: float) -> str:
    """Two slanted strokes over an edge's lower end, where the edges lie furthest apart."""
    slope = atan2(down, across)
    x, y = 11 * cos(slope + 1), 11 * sin(slope + 1)
    return "".join(
        f"m{-back * cos(slope) - x * share:.1f} "
        f"{-back * sin(slope) - y * share:.1f}l{x:.1f} {y:.1f}"
        for back, share in ((8, 0.5), (5, 1))
    )


@lru_cache(maxsize=256)
def _outline(kind: str, w: float, h: float) -> str:
    """A shape that reaches `w` to each side and `h` up and down."""
    if kind in ("max", "min"):
        tip = -h if kind == "max" else h
        return f"M0 {tip}L{w} {-tip}H{-w}Z"
    r = h if kind in ("chance", "gap") else 4
    arc = f"a{r} {r} 0 0 1"
    return (
        f"M{r - w} {-h}H{w - r}{arc} {r} {r}V{h - r}{arc} {-r} {r}"
        f"H{r - w}{arc} {-r} {-r}V{r - h}{arc} {r} {-r}Z"
    )


def _labels(box: Box, mark: Mark) -> str:
    if box.kind == "gap":
        return svg_text("", 0, 4.5, box.name)
    value_y = {"max": 16, "min": -6}.get(box.kind, 5.5)
    parts = [svg_text("value", 0, value_y, mark.value)]
    if box.has_tuple:
        parts = _tuple_labels(box, mark)
    if box.board:
        corner = f"{-box.board.size[0] / 2:.1f} {-box.rise:g}"
        parts.append(f'<g transform="translate({corner})">{box.board.whole()}</g>')
    if box.kind == "leaf" and not box.has_name_beside:
        y = box.half_height + LINE_HEIGHT - 1
        if box.label:
            parts.append(svg_text("name", 0, y, box.label))
        if box.has_notes:
            parts.append(svg_text("note", 0, y + (LINE_HEIGHT if box.label else 0), mark.note))
        return "".join(parts)
    # Beside a triangle there is room towards its tip.
    upper = {"max": -11, "min": 4}.get(box.kind, -3)
    lower = upper + LINE_HEIGHT - 1
    if box.label:  # close to a triangle, or it might seem to name the node on its left
        nearer = 5 if box.kind in ("max", "min") and (box.seat or 0) < 2 else 0
        y = upper if box.estimate else {"max": 0, "min": 7}.get(box.kind, 4.5)
        parts.append(svg_text("name left", nearer - box.side, y, box.label))
    if box.estimate:
        x, y = -box.side - ESTIMATE_GAP, lower if box.label else 4.5
        parts.append(svg_text("left", x, y, box.estimate))
    if box.has_notes_above:
        parts.append(svg_text("note left", -NOTE_GAP, -box.rise - 9, mark.note))
        parts.append(svg_text("note right", NOTE_GAP, -box.rise - 9, mark.second_note))
    elif box.has_notes:
        parts.append(svg_text("note right", box.side, upper, mark.note))
        parts.append(svg_text("note right", box.side, lower, mark.second_note))
    if box.below:
        half, top = max(20, 4.5 * len(box.below) + 2), box.half_height + 6
        parts.append(
            f'<rect class="fold" x="{-half}" y="{top}" width="{2 * half}" height="20" rx="10"/>'
        )
        parts.append(svg_text("count", 0, top + 14.5, box.below))
    return "".join(parts)


def _tuple_labels(box: Box, mark: Mark) -> list[str]:
    if box.kind == "leaf":
        return [tuple_svg("", 0, mark.value, box.stress)]
    parts = [tuple_svg("right", box.side, mark.value, box.stress)]
    if box.seat is not None:
        y = {"triangle": 14, "invtriangle": -5.5, "pentagon": 6}.get(look_of(box.seat).shape, 4)
        parts.append(svg_text("seat", 0, y, seat_label(box.seat)))
    return parts


def _spoken(item: Item, box: Box) -> str:
    if item.gap is not None:
        return f"{box.name} moves"
    node = item.node
    kind = box.kind.title() if box.seat is None else f"Player {box.seat + 1} at"
    if box.kind == "leaf" and node.children:  # in a Monte Carlo tree, every node is a box
        kind = "Node"
    parts = [f"{kind} {node.label}"]
    if edge_label(node) not in ("", node_name(node)):
        parts.append(f"by {edge_label(node)}")
    if box.board:
        parts.append(f"board {box.board.diagram.text}")
    if box.estimate:
        parts.append(f"estimate {box.estimate[2:]}")
    if item.folded:
        parts.append(f"{box.below[1:]} nodes folded")
    return ", ".join(parts)


def node_svg(number: int, box: Box, mark: Mark, spoken: str) -> str:
    kind: str = box.kind
    outline = _outline(kind, box.half_width, box.half_height)
    if box.seat is not None:
        outline, kind = seat_outline(box.seat), look_of(box.seat).css
    return (
        f'<g data-node="{number}" class="{mark.state}" '
        f'transform="translate({box.x:g} {box.y:g})"><title>{escape(spoken)}</title>'
        f'<path class="halo" d="{outline}"/><path class="shape {kind}" d="{outline}"/>'
        f"{_labels(box, mark)}</g>"
    )
