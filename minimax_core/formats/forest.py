"""Reads trees of LaTeX's forest package: `[A [B [3] [5]] …]`."""

import re

from minimax_core.formats.reading import Reading
from minimax_core.formats.stages import tex
from minimax_core.formats.stages.exports import ExportedNode, restore_tree
from minimax_core.formats.stages.keys import player_in
from minimax_core.formats.stages.labels import read_labels
from minimax_core.model.tree import Node

_START = re.compile(r"\\begin\s*\{forest\}|\\Forest\*?\s*\{")


def is_forest(reading: Reading) -> bool:
    return bool(_START.search(reading.find(tex.without_comments)))


def read_forest(reading: Reading) -> Node:
    code = reading.find(tex.without_comments)
    start = _START.search(code)
    place = tex.skip_to(reading, code, start.end() if start else 0, "[")
    if place == len(code):
        raise reading.error(
            start.start() if start else 0, "This forest has no tree. Add [A [3] [5]]."
        )
    root, options, end = _read_brackets(reading, code, place)
    if stray := re.compile(r"\s*+([\[\]])").match(code, end):
        raise reading.error(
            stray.start(1), "The forest's tree has already ended. Check its brackets."
        )
    tex.keep_picture(reading, start.start() if start else place, end)
    if all(any(option.startswith("mm ") for option in listed) for listed in options.values()):
        restore_tree(
            reading, root, {node: _exported_node(node, listed) for node, listed in options.items()}
        )
        return root
    for node, listed in options.items():
        tex.apply_options(reading, node, listed)
    read_labels(reading, root)
    return root


def _read_brackets(
    reading: Reading, code: str, place: int
) -> tuple[Node, dict[Node, list[str]], int]:
    """Parse the tree at `place`. Return its root, the options of each node, and its end."""
    options: dict[Node, list[str]] = {}
    stack = [Node()]
    while True:
        if place == len(code):
            raise reading.unclosed_error(stack[-1].offset - 1, "forest node", "]")
        if code[place] == "]":
            node = stack.pop()
            if len(stack) == 1:
                return node, options, place + 1
            end = tex.skip_to(reading, code, place + 1, "[]")
            if code[place + 1 : end].strip():
                reading.unused.append((place + 1, code[place + 1 : end].strip()))
        else:
            reading.count_node(place, len(stack))
            end = tex.skip_to(reading, code, place + 1, "[]")
            content, *listed = tex.split_options(reading, code, place + 1, end)
            # forest takes the 5 of `[3,5]` for an option, and the author surely meant more.
            while listed and re.fullmatch(r"[-−+]?[\d.]+[)$]*", listed[0]):
                content += "," + listed.pop(0)
            node = Node(name=tex.plain(content), offset=place + 1)
            if "phantom" in listed and len(stack) > 1:
                reading.note("Left unused: the invisible nodes.")
            else:
                stack[-1].children.append(node)
            options[node] = listed
            stack.append(node)
        place = end


def _exported_node(node: Node, options: list[str]) -> ExportedNode:
    """Take apart a node of this project's own export, whose styles start with `mm`."""
    styles = [option[3:] for option in options if option.startswith("mm ")]
    shown = ExportedNode(node.name.replace("-", "−"), is_gap="gap" in styles)
    shown.is_skipped = "pruned" in styles or "beyond" in styles
    node.name, node.stated_player = "", player_in(styles[0])
    for option in options:
        key, _, value = option.partition("=")
        if key == "label" and value.startswith("{[font=\\small]"):  # a tuple beside its node
            shown.value = tex.plain(tex.label_text(value)).strip()
        elif key == "label":
            shown.remarks += tex.plain(tex.label_text(value)).split("\n")
        elif key == "edge label":
            node.move = tex.edge_text(value)
    return shown
