"""Reads Graphviz DOT, whether a person wrote it or this project exported it."""

import re
from html import unescape
from itertools import pairwise

from minimax_core.formats.reading import Reading
from minimax_core.formats.stages.exports import ExportedNode, restore_tree
from minimax_core.formats.stages.graph import Vertex
from minimax_core.formats.stages.keys import player_in
from minimax_core.formats.stages.labelled_graph import LabelledGraph
from minimax_core.model.errors import MAX_DEPTH, TOO_DEEP, InputError, quote
from minimax_core.model.game import CHANCE, MAX, MIN
from minimax_core.model.tree import Node

_START = re.compile(
    r"""(?i)(?:^|(?<=["'`])|(?<=\*/))[ \t]*+(?:strict\s++)?(di)?graph\b"""
    r"""\s*+(?:\w++|"[^"\n]*+")?\s*+\{""",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|\#.*
      | (?P<token>"(?:[^"\\]|\\(?s:.))*+"|<(?:[^<>]|<[^<>]*+>)*+>|->|--|[-−+]?[\w.∞]++|\S)""",
    re.VERBOSE,
)
_EXPORT = re.compile(r"\s*+digraph game \{\s*+graph \[ordering=out, nodesep")
_SHAPES = {"triangle": MAX, "trapezium": MAX, "house": MAX, "circle": CHANCE, "ellipse": CHANCE}
_SHAPES |= {"invtriangle": MIN, "invtrapezium": MIN, "invhouse": MIN, "oval": CHANCE}
_READ_KEYS = ("label", "xlabel", "shape", "orientation", "class", "type", "value")
_KEPT_KEYS = (*_READ_KEYS, "style", "dir")
_Attributes = dict[str, tuple[str, int]]  # for each key, its value and that value's offset


def is_dot(reading: Reading) -> bool:
    return bool(_START.search(reading.body))


def read_dot(reading: Reading) -> Node:
    start = _START.search(reading.body)
    if not start:
        raise reading.error(0, "A Graphviz file starts with digraph {. Add that line.")
    parser = _DotParser(reading, start)
    reading.keep_only([(start.start(), parser.end)])
    is_export = _EXPORT.match(reading.body, start.start()) and all(
        "xlabel" in attributes for attributes in parser.attributes.values()
    )
    return parser.as_export() if is_export else parser.as_drawn()


class _DotParser:
    """A parser of one DOT graph, which collects its nodes, edges and attributes when it is made."""

    def __init__(self, reading: Reading, start: re.Match[str]) -> None:
        self.reading = reading
        self.start = start
        self.graph = LabelledGraph(reading)
        self.attributes: dict[Vertex, _Attributes] = {}
        self.keys: dict[str, None] = {}
        self._tokens = (t for t in _TOKEN.finditer(reading.body, start.end()) if t["token"])
        self.next, self.offset = "", 0
        self._take()
        self._defaults: list[dict[str, _Attributes]] = [{"node": {}, "edge": {}, "graph": {}}]
        while self._defaults:
            self.end = self.offset + 1
            self._statement()

    def _take(self) -> str:
        taken, token = self.next, next(self._tokens, None)
        self.next = token[0] if token else ""
        self.offset = token.start() if token else len(self.reading.body.rstrip())
        return taken

    def _unexpected(self, wanted: str) -> InputError:
        found = quote(self.next) if self.next else "the end of the text"
        return self.reading.error(self.offset, f"DOT needs {wanted} here, not {found}.")

    def _word(self, wanted: str) -> str:
        """Take a name or a string, and return its plain text. `wanted` describes it in an error."""
        if not re.match(r'[-−+]?[\w.∞]|["<].', self.next, re.DOTALL):
            raise self._unexpected(wanted)
        word = self._take()
        if word[0] == "<":
            return unescape(
                re.sub(r"<[^<>]*>", "", re.sub(r"(?i)<(?:br|/td)[^<>]*>", "\n", word[1:-1]))
            )
        if word[0] != '"':
            return word
        codes = {"n": "\n", "l": "\n", "r": "\n", "\n": "", "N": "\\N"}
        return unescape(re.sub(r"(?s)\\(.)", lambda code: codes.get(code[1], code[1]), word[1:-1]))

    def _statement(self) -> None:
        word = self.next.lower()
        if word in (";", ","):
            self._take()
        elif word == "}":
            self._defaults.pop()
            self._take()
        elif word in ("subgraph", "{"):
            if self._take() != "{":
                if self.next != "{":
                    self._word("a name")
                if self._take() != "{":
                    raise self._unexpected("a “{”")
            if len(self._defaults) > MAX_DEPTH:
                raise self.reading.limit_error(self.offset, TOO_DEEP)
            self._defaults.append({kind: dict(d) for kind, d in self._defaults[-1].items()})
        elif word in ("node", "edge", "graph"):
            self._take()
            given = self._attributes()
            # Each node gets a copy of the defaults, so only those that matter are kept.
            kept = {
                key: said for key, said in given.items() if word != "graph" and key in _KEPT_KEYS
            }
            self._defaults[-1][word] |= kept
            self.keys |= dict.fromkeys(key for key in given if key not in kept)
        else:
            self._nodes_or_edges()

    def _nodes_or_edges(self) -> None:
        offset, name = self.offset, self._word("a node, or a “}” to close the graph")
        if self.next == "=":
            self._take()
            self._word("a value")
            self.keys[name] = None
            return
        chain = [self._ends([self._vertex(name, offset)])]
        while self.next in ("->", "--"):
            self._take()
            chain.append(self._group() if self.next == "{" else self._ends([self._node()]))
        given = self._attributes()
        if len(chain) == 1:
            for vertex in chain[0]:
                self.attributes[vertex] |= given
            return
        given = self._defaults[-1]["edge"] | given
        if "invis" in given.get("style", ("", 0))[0]:
            self.reading.note("Left unused: the invisible edges.")
            return
        is_two_way = given.get("dir", ("", 0))[0] == "both"
        if is_two_way:
            del given["dir"]
        if "headlabel" in given and _EXPORT.match(self.reading.body):
            del given["headlabel"]  # a tag, which is made anew
        written = [key for key in given if key.endswith("label") or key in ("p", "prob")]
        self.keys |= dict.fromkeys(key for key in given if key not in written)
        move = " ".join(given[key][0] for key in written)
        for parents, children in pairwise(chain):
            self.graph.link(parents, children, move)
            if is_two_way:
                self.graph.link_back(offset, parents, children)

    def _ends(self, vertices: list[Vertex]) -> list[Vertex]:
        """Add the nodes that follow after commas, as in `a, b -> c`."""
        while self.next == ",":
            self._take()
            vertices.append(self._node())
        return vertices

    def _group(self) -> list[Vertex]:
        """Take the nodes between braces, as in `a -> {b c}`."""
        self._take()
        vertices: list[Vertex] = []
        while self.next != "}":
            if self.next in (",", ";"):
                self._take()
            else:
                vertices.append(self._node())
                self.attributes[vertices[-1]] |= self._attributes()
        self._take()
        return vertices

    def _node(self) -> Vertex:
        offset = self.offset
        return self._vertex(self._word("a node's name"), offset)

    def _vertex(self, name: str, offset: int) -> Vertex:
        while self.next == ":":  # a port, which only places the edge
            self._take()
            self._word("a port")
        vertex = self.graph.vertex(name, offset)
        if vertex not in self.attributes:
            self.attributes[vertex] = dict(self._defaults[-1]["node"])
        return vertex

    def _attributes(self) -> _Attributes:
        given = {}
        while self.next == "[":
            self._take()
            while self.next != "]":
                key = self._word("an attribute, or a “]”")
                if self.next != "=":
                    raise self._unexpected("a “=”")
                self._take()
                offset = self.offset
                given[key] = (self._word("a value"), offset)
                while self.next in (",", ";"):
                    self._take()
            self._take()
        return given

    def as_drawn(self) -> Node:
        """Build the tree of a graph that a person wrote, from its labels and shapes."""
        for vertex, given in self.attributes.items():
            said = {key: word for key, (word, _) in given.items()}
            if written := [key for key in ("label", "xlabel", "value") if key in said]:
                parts = [
                    said.get("label", "\\N"),
                    *[said[key] for key in written if key != "label"],
                ]
                label = "\n".join(parts).replace("\\N", vertex.name)
                is_record = "record" in said.get("shape", "").lower()
                self.graph.labels[vertex] = (
                    re.sub(r"<\w+>|[{}|]", "\n", label) if is_record else label
                )
                vertex.offset = given[written[-1]][1]
            if shape := _SHAPES.get(said.get("shape", "")):
                is_turned = said.get("orientation") == "180" and shape is not CHANCE
                self.graph.shapes[vertex] = shape.opponent if is_turned else shape
            vertex.player = player_in(said.get("type", "")) or player_in(said.get("class", ""))
            self.keys |= dict.fromkeys(key for key in said if key not in _READ_KEYS)
        self.reading.unused_keys |= self.keys
        return self.graph.build(self.start.start(), is_directed=bool(self.start[1]))

    def as_export(self) -> Node:
        """Build the tree of a graph that this project exported, which also shows a search."""
        root = self.graph.unfold(self.start.start())
        shown = {}
        for node, vertex in self.graph.origins.items():
            said = {key: word for key, (word, _) in self.attributes[vertex].items()}
            node.name, node.stated_player = "", _SHAPES.get(said.get("shape", ""))
            remarks = said["xlabel"].split("\n") if said["xlabel"] else []
            is_gap = said.get("shape") == "plain"
            shown[node] = ExportedNode(
                said.get("label", ""), remarks, is_skipped="style" in said, is_gap=is_gap
            )
        restore_tree(self.reading, root, shown)
        return root
