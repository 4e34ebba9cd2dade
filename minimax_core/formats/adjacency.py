"""Lists of children (`A: B C`, `D = 7`), and CMPUT 355's form with names run together."""

import re

from minimax_core.formats.graph import Vertex, measure, unfold
from minimax_core.formats.source import (
    PLAYER_WORDS,
    Reading,
    blank_comments,
    straighten_quotes,
    value_at,
)
from minimax_core.model.errors import MAX_NODES, TOO_MANY_NODES, InputError, error_at, quote
from minimax_core.model.values import is_number

_LINE = re.compile(r"\S.*")
_NAME = r"""(?:"[^"\n]*"|'[^'\n]*'|[^\s,;:=\[\](){}"]+)"""
_WORD = re.compile(_NAME)
_HEAD = re.compile(rf"({_NAME})\s*([:=]?)")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_SEPARATOR = re.compile("[:=]")
_CHARACTER = re.compile(r"[^\s,]")


def has_name_line(text: str) -> bool:
    """Whether the text starts as a CMPUT 355 file does: all names, then one-character heads."""
    lines = _LINE.findall(blank_comments(text)[:20_000])[:40]
    return (
        len(lines) > 1
        and not re.search("[:=]", lines[0])
        and len(lines[0].strip()) > 1
        and all(re.match(r"\S(?:\s|[:=]|$)", line) for line in lines[1:])
        and any(line[0] == lines[0][0] and ":" in line for line in lines[1:])
    )


def read_adjacency(text: str, run_together: bool = False) -> Reading:
    plain = blank_comments(straighten_quotes(text))
    lines = list(_LINE.finditer(plain))
    if len(lines) > 2 * MAX_NODES:
        raise InputError(TOO_MANY_NODES)
    listed = lines.pop(0) if run_together else None
    vertices: dict[str, Vertex] = {}
    bodies = []
    for line in lines:
        head = _HEAD.match(plain, line.start(), line.end())
        if not head or not (words := list(_WORD.finditer(plain, head.end(), line.end()))):
            if head and head[2]:  # `D:` or `D: []` only says that D has no children
                continue
            raise error_at(
                text, line.start(), "Write A: B C to list children, or D = 7 to give a value."
            )
        if extra := _SEPARATOR.search(_QUOTED.sub(_blank, plain[head.end() : line.end()])):
            raise error_at(
                text, head.end() + extra.start(), "A line describes one node. Start a new line."
            )
        name = _unquote(head[1])
        bodies.append((vertices.setdefault(name, Vertex(name, line.start())), head, words))

    mentioned = {_unquote(word[0]) for _, _, words in bodies if len(words) > 1 for word in words}
    for vertex, head, words in bodies:
        if _sets_value(plain, head, words, vertices, mentioned):
            if vertex.value is not None:
                raise error_at(
                    text, head.start(), f"{quote(vertex.name)} has two values. Keep one."
                )
            vertex.value = value_at(text, words[0].start(), words[0][0])
            vertex.value_span = words[0].span()
            continue
        if vertex.moves:
            raise error_at(
                text,
                head.start(),
                f"The children of {quote(vertex.name)} are listed twice. Keep one list.",
            )
        vertex.player = PLAYER_WORDS.get(vertex.name.lower().rstrip("0123456789_"))
        if listed:
            words = list(_CHARACTER.finditer(plain, words[0].start(), words[-1].end()))
        vertex.moves = [("", _child(text, word, vertices, bool(listed))) for word in words]
    if not vertices:
        raise error_at(text, 0, "No node has children or a value. Write A: B C, then B = 3.")
    root = _find_root(text, vertices)
    if listed:
        _check_listed(text, listed, vertices, root)
    return Reading(*unfold(text, root))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _unquote(word: str) -> str:
    return word[1:-1] if len(word) > 1 and word[0] in "\"'" and word[0] == word[-1] else word


def _sets_value(
    plain: str,
    head: re.Match[str],
    words: list[re.Match[str]],
    vertices: dict[str, Vertex],
    mentioned: set[str],
) -> bool:
    if len(words) > 1 or "[" in plain[head.end() : words[0].start()]:
        return False
    word = words[0][0]
    if head[2] != ":":
        return _unquote(word) not in vertices or is_number(word)
    # With numbers for names, `1: 2` is a move only if node 2 would otherwise have no parent.
    is_orphan = word in vertices and word not in mentioned and word != next(iter(vertices))
    return is_number(word) and not (is_orphan and word != head[1])


def _child(text: str, word: re.Match[str], vertices: dict[str, Vertex], named: bool) -> Vertex:
    name = _unquote(word[0])
    if name in vertices:
        return vertices[name]
    # Where nodes are numbered, an unknown number is a forgotten node, not a leaf's value.
    if is_number(name) and not named and not is_number(next(iter(vertices))):
        return Vertex("", word.start(), value_at(text, word.start(), name), word.span())
    raise error_at(
        text,
        word.start(),
        f"{quote(name)} has neither a value nor children. Add a line such as "
        f"{quote(name + ' = 0')}.",
    )


def _find_root(text: str, vertices: dict[str, Vertex]) -> Vertex:
    sizes: dict[Vertex, int] = {}
    for vertex in vertices.values():
        measure(text, vertex, sizes)
    children = {child for vertex in vertices.values() for _, child in vertex.moves}
    roots = [vertex for vertex in vertices.values() if vertex not in children]
    if len(roots) > 1:
        raise error_at(
            text,
            roots[1].offset,
            f"Both {quote(roots[0].name)} and {quote(roots[1].name)} are nobody's child, and a "
            "tree has one root. List one of them as a child, or remove it.",
        )
    return roots[0]


def _check_listed(
    text: str, listed: re.Match[str], vertices: dict[str, Vertex], root: Vertex
) -> None:
    if listed[0][0] != root.name:
        raise error_at(
            text, listed.start(), f"The root is {quote(root.name)}, so list that name first."
        )
    for name, vertex in vertices.items():
        if name not in listed[0]:
            raise error_at(
                text, vertex.offset, f"{quote(name)} is not in the line of all names. Add it there."
            )
