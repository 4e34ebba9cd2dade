"""Every step of a search as the overlays of one Beamer frame.

The nodes stand where the SVG has them, so nothing moves from one slide to the next.
"""

from collections.abc import Iterator
from itertools import groupby

from minimax_core.views.board.tikz import POINTS_PER_PIXEL, draw_tikz
from minimax_core.views.latex_text import escape_latex, latex_document
from minimax_core.views.style import LIGHT
from minimax_core.views.tree.animation import Animation, Mark
from minimax_core.views.tree.geometry import LINE_HEIGHT, MARGIN, NOTE_GAP, Box, Geometry
from minimax_core.views.tree.seats import look_of, seat_corners

_ROOM = (400, 175)  # on a slide, in points
_COLOURS = ("max", "min", "chance", "p3", "p4", "p5", "p6", "now", "line", "muted")
_PREAMBLE = (
    "\\usepackage{tikz}\n\\setbeamertemplate{navigation symbols}{}\n"
    + "".join(f"\\definecolor{{mm{n}}}{{HTML}}{{{LIGHT[n][1:].upper()}}}\n" for n in _COLOURS)
    + r"""\colorlet{mmleaf}{black}\colorlet{mmgap}{mmline}
\tikzset{every node/.style={inner sep=0pt}, mm edge/.style={draw=mmline},
  mm open/.style={draw=black, thick}, mm best/.style={draw=black, line width=2.2pt},
  mm move/.style={fill=white, draw=mmline, rounded corners, inner sep=1.5pt, font=\small},
  mm name/.style={mmmuted, font=\small\itshape},
  mm taken/.style={mm open}, mm tie/.style={mm open},
  mm pruned/.style={dashed, opacity=.5}, mm beyond/.style={dotted, opacity=.5}}
"""
)
_EDGE_STATES = ("open", "taken", "tie", "best", "pruned", "beyond")


def draw_beamer(animation: Animation) -> str:
    geometry = Geometry(animation)
    width, height = geometry.width * POINTS_PER_PIXEL, geometry.height * POINTS_PER_PIXEL
    scale = min(_ROOM[0] / width, _ROOM[1] / height, 1.3)
    by_step = [animation.marks_at(step) for step in range(len(animation.steps))]
    edges, nodes = [], []
    for item, box in zip(geometry.items, geometry.boxes, strict=True):
        marks = [marks[item.number] for marks in by_step]
        if item.parent:
            parent = geometry.boxes[item.parent.number]
            edges += _overlays([_edge(parent, box, mark) for mark in marks])
        nodes += [*_overlays([_node(box, mark) for mark in marks]), *_fixed_labels(box)]
    levels = [
        _text(MARGIN - 4, geometry.boxes[level[0].number].y, label, "right, mmmuted")
        for level, label in zip(geometry.levels, geometry.level_labels, strict=True)
    ]
    sentences = _overlays([escape_latex(step.say) for step in animation.steps])
    lines = [
        r"\begin{frame}[t]\centering",
        rf"\scalebox{{{scale:.3f}}}{{\begin{{tikzpicture}}"
        rf"[x={POINTS_PER_PIXEL}pt, y=-{POINTS_PER_PIXEL}pt]",
        rf"\useasboundingbox (0,0) rectangle ({geometry.width},{geometry.height});",
        *levels,
        *edges,
        *nodes,
        r"\end{tikzpicture}}\par\medskip",
        *sentences,
        r"\end{frame}",
    ]
    body = "".join(f"{line}%\n" for line in lines if line)
    return latex_document("[aspectratio=169]{beamer}", _PREAMBLE, body)


def _overlays(by_step: list[str]) -> list[str]:
    """Make one Beamer overlay for each run of steps in which something looks the same."""
    lines, first = [], 1
    for code, run in groupby(by_step):
        last = first + len(list(run)) - 1
        lines.append(rf"\only<{first}-{last}>{{{code}}}")
        first = last + 1
    return lines


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return rf"\node[{style}] at ({x:g},{y:g}) {{{escape_latex(text)}}};" if text else ""


def _edge(parent: Box, box: Box, mark: Mark) -> str:
    states = mark.state.split()
    style = ", ".join(["mm edge", *[f"mm {state}" for state in _EDGE_STATES if state in states]])
    snip = r" node[pos=.8, sloped, opacity=1]{$\parallel$}" if "cut" in states else ""
    rest = f" -- ({box.x:g},{box.y - box.rise:g})"
    start = f"({parent.x:g},{parent.y + parent.half_height:g})"
    return rf"\draw[{style}] {start} -- ({box.x:g},{box.edge_end:g}){snip}{rest};"


def _node(box: Box, mark: Mark) -> str:
    x, y, w, h, states = box.x, box.y, box.half_width, box.half_height, mark.state.split()
    colour = box.kind if box.seat is None else look_of(box.seat).colour
    if box.seat is not None:
        corners = [f"({x + dx:.1f},{y + dy:.1f})" for dx, dy in seat_corners(box.seat)]
        outline = " -- ".join([*corners, "cycle"])
    elif box.kind in ("max", "min"):
        tip = -h if box.kind == "max" else h
        outline = f"({x:g},{y + tip:g}) -- ++({w:g},{-2 * tip:g}) -- ++({-2 * w:g},0) -- cycle"
    elif box.kind == "chance":
        outline = f"({x:g},{y:g}) ellipse ({w:g} and {h:g})"
    else:
        outline = f"({x - w:g},{y - h:g}) rectangle ++({2 * w:g},{2 * h:g})"
    fill = f"mm{colour}!12" if "done" in states else "white"
    if "now" in states:
        fill = "mmnow"
    faded = [f"mm {state}" for state in ("pruned", "beyond") if state in states]
    style = ", ".join([f"draw=mm{colour}", "thick", f"fill={fill}", *faded])
    parts = [rf"\path[{style}] {outline};"]
    if box.has_tuple and box.kind != "leaf":
        parts.append(_text(x + box.side, y, mark.value, "right"))
    else:
        inside = y + {"max": 11, "min": -11}.get(box.kind, 0)
        parts.append(
            _text(x, inside, box.name if box.kind == "gap" else mark.value, "".join(faded))
        )
    if box.kind == "leaf":
        parts.append(_text(x, y + h + LINE_HEIGHT * (1.6 if box.label else 0.6), mark.note))
    elif box.has_notes_above:
        parts.append(_text(x - NOTE_GAP, y - box.rise - 12, mark.note, "left"))
        parts.append(_text(x + NOTE_GAP, y - box.rise - 12, mark.second_note, "right"))
    else:
        parts.append(_text(x + box.side, y - 8, mark.note, "right"))
        parts.append(_text(x + box.side, y + 8, mark.second_note, "right"))
    return "".join(parts)


def _fixed_labels(box: Box) -> Iterator[str]:
    yield _text(*box.move_place, box.move, "mm move")
    if box.board:
        board = draw_tikz(box.board, escape_latex)
        yield rf"\node[below] at ({box.x:g},{box.y - box.rise:g}) {{{board}}};"
    if box.kind == "leaf":
        yield _text(box.x, box.y + box.half_height + LINE_HEIGHT * 0.6, box.label, "mm name")
    elif box.kind != "gap":
        apart = 8 if box.label and box.estimate else 0
        yield _text(box.x - box.side, box.y - apart, box.label, "left, mm name")
        yield _text(box.x - box.side, box.y + apart, box.estimate, "left")
        yield _text(box.x, box.y + box.half_height + LINE_HEIGHT, box.below)
