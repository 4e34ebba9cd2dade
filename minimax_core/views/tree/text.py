"""A searched tree as plain text, for a terminal."""

from minimax_core.model.game import CHANCE, MAX, MIN
from minimax_core.views.narration.words import edge_label, estimate_label
from minimax_core.views.tree.animation import Animation, Mark
from minimax_core.views.tree.scene import Item
from minimax_core.views.tree.seats import look_of, mover_remark

_SYMBOLS = {MAX: "▲", MIN: "▼", CHANCE: "●"}
_REMARKS = {
    "best": "← best line",
    "tie": "← as good",
    "pruned": "(pruned)",
    "beyond": "(past the depth limit)",
    "now": "← here",
}


def draw_text(animation: Animation, step: int = -1) -> str:
    marks = animation.marks_at(step)
    lines = []
    indents = {0: ""}
    for item in animation.scene.items:
        branch = ""
        if item.parent:
            is_last = item is item.parent.children[-1]
            indent = indents[item.parent.number]
            branch = indent + ("└─ " if is_last else "├─ ")
            indents[item.number] = indent + ("   " if is_last else "│  ")
        lines.append(branch + _describe(animation, item, marks[item.number]))
    return "\n".join(lines) + "\n"


def _describe(animation: Animation, item: Item, mark: Mark) -> str:
    node = item.node
    if item.gap is not None:
        return f"… {len(item.gap):,} more"
    seat = animation.scene.seat_at(item)
    symbol = _SYMBOLS[node.player] if seat is None else look_of(seat).symbol
    label = edge_label(node, animation.is_exact)
    parts = [f"{label} →" if label else "", symbol if node.children else "", node.name]
    if mark.value:
        needs_equals = (node.name or node.formula) and mark.value[0] not in "≤≥"
        parts.append(f"= {mark.value}" if needs_equals else mark.value)
    tag = node.tag and f"{'node' if node.children else 'leaf'} {node.tag}"
    remarks = [tag, mark.note, mark.second_note, animation.turn_at(item), mover_remark(seat)]
    remarks.append(estimate_label(node, animation.is_exact))
    if item.folded:
        remarks.append(f"{node.size - 1:,} nodes folded")
    if any(remarks):
        parts.append(f" [{', '.join(filter(None, remarks))}]")
    if item.parent:
        parts.extend(f" {_REMARKS[state]}" for state in mark.state.split() if state in _REMARKS)
    return " ".join(filter(None, parts))
