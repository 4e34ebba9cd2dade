"""Reads TikZ trees: `\\node {A} child {node {3}} child {node {5}};`."""

import re

from minimax_core.formats.reading import Reading
from minimax_core.formats.stages import tex
from minimax_core.formats.stages.labels import read_labels
from minimax_core.model.errors import quote
from minimax_core.model.tree import Node

_CHILD = re.compile(r"(?<![\w\\])child\s*+(?:\[[^\]]*+\]\s*+)?(?:\{|foreach\b)")
_NODE = re.compile(r"\\?\bnode\b(?=\s*+(?:[\[({]|at\b))")
_TOKEN = re.compile(r"\s*+(child|\\?node|coordinate|edge from parent|at\b|\([^()]*+\)|\w++|\S)")


def is_tikz(reading: Reading) -> bool:
    return _root_start(reading) is not None


def _root_start(reading: Reading) -> int | None:
    """Return the offset of the root, which is the last node before the first child."""
    code = reading.find(tex.without_comments)
    child = _CHILD.search(code)
    if not child:
        return None
    return max([node.start() for node in _NODE.finditer(code, 0, child.start())], default=None)


def read_tikz(reading: Reading) -> Node:
    code, start = reading.find(tex.without_comments), _root_start(reading) or 0
    parser = _TikzTreeParser(reading, code, start)
    picture = code.rfind("\\begin{tikzpicture}", 0, start)
    # The picture's own options, and the styles that follow them, only say how it looks.
    if other := re.compile(r"\\(?:node|draw)\b").search(code, max(0, picture), start):
        tex.leave_out(reading, other.start(), start)
    tex.keep_picture(reading, start if picture < 0 else picture, parser.place)
    read_labels(reading, parser.root)
    return parser.root


class _TikzTreeParser:
    """A parser of one TikZ tree of nested `child`s, which builds `root` when it is made."""

    def __init__(self, reading: Reading, code: str, start: int) -> None:
        self.reading, self.code, self.place = reading, code, start
        self.root = Node(offset=start)
        self._stack = [self.root]
        self._on_edge: Node | None = None
        while token := _TOKEN.match(code, self.place):
            self.place = token.end()
            if token[1] in (";", "\\") and len(self._stack) == 1:
                if token[1] == "\\":  # the next command, where the semicolon is missing
                    self.place -= 1
                return
            self._read(token[1], token.start(1))
        if len(self._stack) > 1:
            raise reading.unclosed_error(self._stack[-1].offset, "TikZ child", "}")

    def _read(self, word: str, offset: int) -> None:
        if word == "child":
            self._child(offset)
        elif word.endswith("node"):
            self._node()
        elif word == "edge from parent":
            self._on_edge = self._stack[-1]
        elif word == "}" and len(self._stack) > 1:
            self._stack.pop()
            self._on_edge = None
        elif word == "[":
            self.place = offset
            self.reading.unused_keys |= {o.partition("=")[0].strip(): None for o in self._options()}
        elif word not in ("coordinate", "at") and word[0] != "(":
            raise self.reading.error(
                offset, f"TikZ needs child, node or edge from parent here, not {quote(word)}."
            )

    def _skip(self, pattern: str) -> bool:
        found = re.compile(pattern).match(self.code, self.place)
        self.place = found.end() if found else self.place
        return bool(found)

    def _options(self) -> list[str]:
        if not self._skip(r"\s*+\["):
            return []
        start, end = self.place, tex.skip_to(self.reading, self.code, self.place, "]")
        self.place = end + 1
        options = tex.split_options(self.reading, self.code, start, end)
        return [option for option in options if option]

    def _child(self, offset: int) -> None:
        self.reading.count_node(offset, len(self._stack))
        options = self._options()
        if self._skip(r"\s*+foreach"):
            raise self.reading.error(offset, "A TikZ foreach is never run. Write each child out.")
        node = Node(offset=offset)
        if "missing" not in options:
            self._stack[-1].children.append(node)
            tex.apply_options(self.reading, node, options)
        self._on_edge = None
        if self._skip(r"\s*+\{"):
            self._stack.append(node)

    def _node(self) -> None:
        options = self._options()
        while self._skip(r"\s*+(?:at\b|\([^()]*+\))"):
            options += self._options()
        options += self._options()
        if not self._skip(r"\s*+\{"):
            raise self.reading.error(self.place, "A TikZ node needs its label in { } here.")
        start, end = self.place, tex.skip_to(self.reading, self.code, self.place, "}")
        self.place = end + 1
        label = tex.plain(self.code[start:end])
        if self._on_edge:
            self._on_edge.move += " " + label
        else:
            node = self._stack[-1]
            node.name, node.offset = f"{node.name}\n{label}", start
            tex.apply_options(self.reading, node, options)
