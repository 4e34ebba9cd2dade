"""A searched tree for Graphviz."""

from minimax_core.views.style import LIGHT
from minimax_core.views.tree.animation import Animation
from minimax_core.views.tree.geometry import Geometry
from minimax_core.views.tree.seats import look_of, mover_remark, split_at

_SHAPES = {"max": "triangle", "min": "invtriangle", "chance": "ellipse", "leaf": "box"}


def draw_dot(animation: Animation, step: int = -1) -> str:
    marks = animation.marks_at(step)
    lines = [
        "digraph game {",
        "  graph [ordering=out, nodesep=0.9, ranksep=0.7];",
        '  node [fontname="Helvetica", margin=0.03, width=0.4, height=0.4];',
        '  edge [fontname="Helvetica", arrowhead=none];',
    ]
    for item, box, mark in zip(
        animation.scene.items, Geometry(animation).boxes, marks, strict=True
    ):
        states = mark.state.split()
        style = f", penwidth={3 if 'best' in states or 'now' in states else 1}"
        if "pruned" in states or "beyond" in states:
            style += f", style={'dashed' if 'pruned' in states else 'dotted'}, fontcolor=gray40"
        window = " ".join(filter(None, [mark.note, mark.second_note]))
        beside = [box.name, box.estimate, window, box.below, animation.turn_at(item)]
        shape, colour, value = _SHAPES.get(box.kind, "plain"), str(box.kind), _quoted(mark.value)
        if box.seat is not None:
            shape, colour = look_of(box.seat).shape, look_of(box.seat).colour
            beside.append(mover_remark(box.seat))
        if box.stress is not None and mark.value:
            value = "<{}<B><U>{}</U></B>{}>".format(*split_at(mark.value, box.stress))
        lines.append(
            f"  n{item.number} [shape={shape}, label={value}"
            f', xlabel={_quoted(*beside)}, color="{LIGHT.get(colour, LIGHT["ink"])}"{style}];'
        )
        if item.parent:
            label = _quoted(box.move)
            snip = ", arrowhead=teetee" if "cut" in states else ""
            if item.gap is None and item.node.tag:  # as an xlabel it would be read back as a name
                style += f", headlabel={_quoted(item.node.tag)}, labeldistance=1.6, labelangle=55"
            lines.append(f"  n{item.parent.number} -> n{item.number} [label={label}{style}{snip}];")
    return "\n".join(lines) + "\n}\n"


def _quoted(*lines: str) -> str:
    # Graphviz expands entities and backslash codes even inside quotes.
    escaped = (
        line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        for line in lines
        if line
    )
    return '"' + "\\n".join(escaped) + '"'
