"""A searched tree for LaTeX's forest package."""

from collections.abc import Sequence

from minimax_core.views.board.tikz import POINTS_PER_PIXEL, draw_tikz
from minimax_core.views.latex_text import escape_latex, latex_document
from minimax_core.views.style import LIGHT
from minimax_core.views.tree.animation import Animation, Mark
from minimax_core.views.tree.geometry import Box, Geometry
from minimax_core.views.tree.scene import Item
from minimax_core.views.tree.seats import look_of, mover_remark, split_at

FOREST_PREAMBLE = "".join(
    rf"\definecolor{{mm{kind}}}{{HTML}}{{{LIGHT[kind][1:].upper()}}}" + "\n"
    for kind in ("max", "min", "chance")
) + (
    r"""\usetikzlibrary{shapes.geometric}
\forestset{
  game tree/.style={for tree={parent anchor=south, child anchor=north, anchor=center,
    l sep=9mm, s sep=3mm, font=\small, tier/.option=level,
    ignore edge}}, % or packing can overflow where an edge is parallel to a triangle's side
  mm player/.style={isosceles triangle, isosceles triangle apex angle=70, inner sep=1pt,
    minimum width=10mm, thick},
  mm max/.style={mm player, shape border rotate=90, draw=mmmax},
  mm min/.style={mm player, shape border rotate=270, draw=mmmin},
  mm chance/.style={circle, minimum size=8mm, inner sep=1pt, thick, draw=mmchance},
  mm leaf/.style={draw, minimum size=6mm},
  mm gap/.style={},
  mm tag/.style={label={[font=\scriptsize\itshape, text=gray]#1}},
  % A board above the node: its number, its width and height in points, and its opacity.
  mm board/.style n args=4{
    if level=0{}{for parent={l sep=#3pt+12mm}},
    before packing={if={s_sep()<#2pt-3mm}{s sep=#2pt-3mm}{}},
    edge path'={(!u.parent anchor) -- ([yshift=#3pt+4pt].child anchor)},
    tikz+={\node[anchor=south, inner sep=2pt, opacity=#4] at (.north)
      {\csname mmboard#1\endcsname};}},
  mm best/.style={edge+={ultra thick}},
  mm tie/.style={edge+={thick}},
  mm now/.style={fill=yellow!50},
  mm cause/.style={double},
  mm pruned/.style={dashed, text=gray, edge+={dashed, gray}},
  mm beyond/.style={dotted, text=gray, edge+={dotted, gray}},
}
"""
)
_SEAT_STYLES = "".join(
    rf"\definecolor{{mm{name}}}{{HTML}}{{{LIGHT[name][1:].upper()}}}" + "\n"
    for name in ("p3", "p4", "p5", "p6")
) + (
    r"""\forestset{
  mm p1/.style={mm max}, mm p2/.style={mm min},
  mm seat/.style={minimum size=9mm, inner sep=0pt, thick},
  mm p3/.style={mm seat, diamond, draw=mmp3},
  mm p4/.style={mm seat, regular polygon, regular polygon sides=5, draw=mmp4},
  mm p5/.style={mm seat, regular polygon, regular polygon sides=6, draw=mmp5},
  mm p6/.style={mm seat, star, star points=6, draw=mmp6},
  mm taken/.style={edge+={thick}},
}
"""
)
_STYLED_STATES = ("taken", "best", "tie", "now", "cause", "pruned", "beyond")


def draw_latex(animation: Animation, step: int = -1) -> str:
    """The picture at a step, as a whole LaTeX document."""
    preamble = f"\\usepackage{{forest}}\n{FOREST_PREAMBLE}"
    return latex_document("[border=6pt]{standalone}", preamble, draw_forest(animation, step))


def draw_forest(animation: Animation, step: int = -1) -> str:
    """The forest environment alone. It needs FOREST_PREAMBLE."""
    items = animation.scene.items
    marks = animation.marks_at(step)
    boxes = Geometry(animation).boxes
    boards = _saved_boards(boxes)
    lines = [*boards.values(), "\\begin{forest} game tree"]
    if animation.scene.tree.players:
        lines[0] = _SEAT_STYLES.replace("}\n", "}%\n") + lines[0]
    for item, box, mark in zip(items, boxes, marks, strict=True):
        following = items[item.number + 1].depth if item is not items[-1] else 0
        content = escape_latex(box.name if box.kind == "gap" else mark.value) or r"\phantom{0}"
        if box.has_tuple:
            content = _tuple(box, mark) if box.kind == "leaf" else r"\phantom{0}"
        closers = "]" * (item.depth + 1 - following)
        options = ", ".join(_options(item, box, mark, animation.turn_at(item)))
        if box.has_tuple and item.children:
            options += f", s sep={_tuple_gap(item, boxes)}mm"
        if item.number in boards:
            options += _board_options(item.number, box, mark)
        lines.append(f"{'  ' * item.depth}[{{{content}}}, {options}{closers}")
    return "\n".join(lines) + "\n\\end{forest}\n"


def _saved_boards(boxes: Sequence[Box]) -> dict[int, str]:
    """A macro for each item's board, since TikZ's code would confuse forest's parser."""
    return {
        number: rf"\expandafter\def\csname mmboard{number}\endcsname"
        + f"{{{draw_tikz(box.board, escape_latex)}}}%"
        for number, box in enumerate(boxes)
        if box.board
    }


def _board_options(number: int, box: Box, mark: Mark) -> str:
    assert box.board
    width, height = [round(side * POINTS_PER_PIXEL) for side in box.board.size]
    opacity = ".45" if "pruned" in mark.state.split() else "1"
    return f", mm board={{{number}}}{{{width}}}{{{height}}}{{{opacity}}}"


def _tuple_gap(item: Item, boxes: Sequence[Box]) -> int:
    """Room for what stands beside each node below, since forest does not count labels."""
    pixels, pending = 0.0, list(item.children)
    while pending:
        box = boxes[(below := pending.pop()).number]
        left = max(len(box.name), len(box.estimate), len(box.move), 0 if below.is_leaf else 8)
        pixels = max(pixels, box.beside + 9 * left)
        pending += below.children
    return 3 + round(pixels / 5.5)


def _tuple(box: Box, mark: Mark) -> str:
    if box.stress is None or not mark.value:
        return escape_latex(mark.value)
    before, own, after = map(escape_latex, split_at(mark.value, box.stress))
    return rf"{before}\underline{{\textbf{{{own}}}}}{after}"


def _options(item: Item, box: Box, mark: Mark, turn: str) -> list[str]:
    states = mark.state.split()
    options = [f"mm {box.kind}", *[f"mm {state}" for state in states if state in _STYLED_STATES]]
    if box.seat is not None:
        options[0] = f"mm {look_of(box.seat).css}"
    if box.has_tuple and box.kind != "leaf" and mark.value:
        options.append(f"label={{[font=\\small]right:{{\\,{_tuple(box, mark)}}}}}")
    if box.kind == "leaf":
        sides = {"below": [box.name, mark.note, turn]}
    elif box.kind == "gap":
        sides = {}
    else:
        sides = {
            "left": [box.name, box.estimate, mover_remark(box.seat)],
            "right": [mark.note, mark.second_note],
            "below": [box.below],
        }
    for side, texts in sides.items():
        if label := r"\\".join(f"{{{escape_latex(text)}}}" for text in texts if text):
            options.append(f"label={{[font=\\scriptsize, align=left]{side}:{{{label}}}}}")
    if sides and (tag := escape_latex(item.node.tag)):  # a plain label is read back as a name
        side = next(iter(sides))
        options.append(f"mm tag={{{'above left' if any(sides[side]) else side}:{tag}}}")
    # forest does not count labels when it packs nodes.
    widest = max(len(text) for text in (box.name, box.move, mark.note, box.estimate))
    is_beside = bool(box.label) and "left" in sides
    if (widest > 2 or is_beside) and item.parent and not box.has_tuple:
        options.append(f"for parent={{s sep={min(40, 4 + 2 * widest):.0f}mm}}")
    on_edge = ""
    if box.move:
        move = escape_latex(box.move)
        on_edge += f"node[pos=.55, fill=white, inner sep=1pt, font=\\scriptsize]{{{move}}}"
    if "cut" in states:
        on_edge += r"node[pos=.85, sloped, text=black]{$\parallel$}"
    return [*options, f"edge label={{{on_edge}}}"] if on_edge else options
