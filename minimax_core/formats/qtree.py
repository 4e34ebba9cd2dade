"""Reads trees of LaTeX's qtree and tikz-qtree packages: `\\Tree [.A [.B 3 5 ] … ]`."""

import re

from minimax_core.formats.reading import Reading
from minimax_core.formats.stages import tex
from minimax_core.formats.stages.labels import read_labels
from minimax_core.model.tree import Node

_START = re.compile(r"\\Tree\s*+(?=\[)|(?m:^)[ \t]*+(?=\[\.(?:[^\W\d]|[{$\\]))")
_TOKEN = re.compile(r"\s*+(\[\.?|\]\.?|\\edge\b[^;]*+;|(?=\S))")
_NODE = re.compile(
    r"\\node\s*+(?:\([^()]*+\))?\s*+(?:\[(?P<options>[^\]]{0,999}+)\])?[^{;]{0,99}+(?=\{)"
)
_PART = re.compile(r"\$[^$]*+\$|\\.|[^\s\[\]{$\\]++|\$")


def is_qtree(reading: Reading) -> bool:
    return bool(_START.search(reading.find(tex.without_comments)))


def read_qtree(reading: Reading) -> Node:
    code = reading.find(tex.without_comments)
    start = _START.search(code)
    if not start:
        raise reading.error(0, "A qtree starts with \\Tree [. Add that.")
    stack, place, move = [Node()], start.end(), ""
    while len(stack) > 1 or not stack[0].children:
        token = _TOKEN.match(code, place)
        if not token:
            raise reading.unclosed_error(stack[-1].offset, "qtree node", "]")
        word, place = token[1], token.end()
        if word.startswith("\\edge"):
            move = tex.edge_text(word.removesuffix(";"))
            continue
        if word.startswith("]"):
            node = stack.pop()
        else:
            reading.count_node(place, len(stack))
            node, move = Node(move=move, offset=place), ""
            stack[-1].children.append(node)
            if word:
                stack.append(node)
        if word not in ("[", "]"):
            place = _read_label(reading, code, place, node)
    if stray := re.compile(r"\s*+([\[\]])").match(code, place):
        raise reading.error(stray.start(1), "The qtree has already ended. Check its brackets.")
    tex.keep_picture(reading, start.start(), place)
    read_labels(reading, stack[0].children[0])
    return stack[0].children[0]


def _read_label(reading: Reading, code: str, start: int, node: Node) -> int:
    """Read a node's label, up to the next space outside braces, and return the place after it."""
    drawn = _NODE.match(code, start)
    place = start = drawn.end() if drawn else start
    while True:
        if code.startswith("{", place):
            place = tex.skip_to(reading, code, place + 1, "}") + 1
        elif part := _PART.match(code, place):
            place = part.end()
        else:
            break
    if place == start and code[start : start + 1] == "\\":
        place += 1
    node.name = tex.plain(code[start:place].removesuffix(";"))
    if drawn and (end := re.compile(r"\s*+;").match(code, place)):
        place = end.end()
    if drawn and drawn["options"]:
        tex.apply_options(reading, node, tex.split_options(reading, code, *drawn.span("options")))
    return place
