"""Reads lists of children (`A: B C`, `D = 7`), and CMPUT 355's form with names run together."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from minimax_core.formats.leaves import LEAF_WORDS
from minimax_core.formats.reading import LINE, PLAYER_WORDS, Reading
from minimax_core.formats.stages.commas import settle_commas
from minimax_core.formats.stages.graph import Vertex, find_root, unfold, unfold_any
from minimax_core.formats.stages.literals import LONE, Literal, LiteralParser
from minimax_core.formats.stages.odds import HOW_TO_WRITE_ODDS, doubt_leaves
from minimax_core.formats.stages.rows import doubt_one_move
from minimax_core.formats.stages.titles import drop_titles
from minimax_core.model.errors import MAX_NODES, TOO_MANY_NODES, InputError, LimitError, quote
from minimax_core.model.formula import FORMULA, is_formula, is_unknown_among
from minimax_core.model.game import CHANCE
from minimax_core.model.tree import Node
from minimax_core.model.values import is_number, require_probability, write_value

_LINE = re.compile(r"\S.*")
_NAME = r"""(?:"[^"\n]*+"|'[^'\n]*+'|(?:[^\s,;:=\[\](){}"→-]|-(?!>))++)"""
_WORD = re.compile(_NAME)
_FORMULA_OR_WORD = rf"{FORMULA}(?![^\s,;\])}}])|{_NAME}"
_PLAYER = "(?i:max|min|chance)"
_HEADING = "(?i:nodes?|states?|levels?|player|starts?|turn|moves?)"  # as in "Min nodes: B C"
_HEAD = re.compile(
    rf"(?:(?P<mover>{_PLAYER}) ++(?:at ++)?(?!{_HEADING} *+:)(?={_NAME} *+:))?"
    rf"(?P<name>{_NAME})[ \t]*+(?:[(\[] *(?P<player>{_PLAYER}) *[)\]][ \t]*+)?"
    r"(?P<mark>[:=]|->|→|)"
)
_QUOTED = re.compile(r""""[^"]*+"|'[^']*+'""")
_CHARACTER = re.compile(r"[^\s,]")
_FLAT = re.compile(
    r"\s*+(?:[^\[\](){}]*+|\[[^\[\](){}]*+\]|\([^\[\](){}]*+\)|\{[^\[\](){}]*+\})[\s,;]*+"
)
_LIST_LINE = re.compile(
    r"""^[^\S\n]*+(?:"[^"\n]*+"|[^\s:="]++)[^\S\n]*+(?P<chance>[(\[] *(?i:chance) *[)\]] *+)?"""
    r"(?::|=(?=[^\S\n]*\[))(?P<rest>.*)",
    re.MULTILINE,
)
_ODDS = r"(?P<odds>[\d./¼-¾⅐-⅞]++(?: ?%)?)"
# A child after its probability, before it, and before it in brackets.
_OUTCOMES = (
    rf"\s*+\(?{_ODDS}[)\s]++(?P<child>{_NAME})\s*+(?:[,;]|$)",
    rf"\s*+(?P<child>{_NAME})\s++{_ODDS}\s*+(?:[,;]|$)",
    rf"\s*+(?P<child>{_NAME})\s*+[(\[]{_ODDS}[)\]]\s*+[,;]?",
)
_GROUP = r"[\w%] +[-−+]?[.\w]"  # two words with no comma between them
_SAMPLE = 300


@dataclass(slots=True)
class _AdjacencyLine:
    """A line that gives one node its children or its value, such as `A: B C` or `D = 7`."""

    vertex: Vertex
    head: re.Match[str]
    words: list[re.Match[str]]
    is_flat: bool  # no brackets are nested among the children


def is_cmput355(reading: Reading) -> bool:
    """Tell whether the text starts as such a file does: all names, then one-character heads."""
    first, *lines = [line[0] for line in islice(_LINE.finditer(reading.code), 40)] or [""]
    return (
        len(first.strip()) > 1
        and not re.search("[:=]|^[-*•] ", first)
        and all(re.match(r"\S(?:\s|[:=]|$)", line) for line in lines)
        and any(line[0] == first[0] and ":" in line for line in lines)
        and 2 * sum(line[0] in first for line in lines) > len(lines)
    )


def is_adjacency(reading: Reading) -> bool:
    """Tell whether nearly every line is about one node, and some name others as children."""
    code = reading.code
    lines = list(islice(_LINE.finditer(code), _SAMPLE))
    if lines:  # a long text is judged by its start and its end
        lines += _LINE.finditer(code, max(lines[-1].end(), code.rfind("\n", 0, -20_000)))
    heads, lists = {}, []
    for line in lines:
        head = _HEAD.match(code, *line.span())
        rest = _QUOTED.sub("_", code[head.end() : line.end()][:2000]) if head else line[0]
        if head and head["mark"] == "=" and is_formula(rest.strip()):
            rest = ""
        if head and head["mark"] == "=" and re.search(r"\w\[|[-+*] ?[^\W\d_iI]", rest):
            return False  # a program's sum, or its index
        if re.search(r"[:=]|\w\(|[\[({]\s*$", rest) or (not head and re.search(r"[\[\]{}]", rest)):
            if re.search(r"[\[\](){}]", line[0]) and not (head and head["mark"] == ":"):
                return False
        elif head:
            heads[_unquote(head["name"])] = head
            if head["mark"] in (":", "->", "→") or (head["mark"] == "=" and "[" in rest):
                lists.append(
                    (head, _WORD.findall(code, head.end(), min(line.end(), head.end() + 2000)))
                )
    if len(lines) == 1 and lists and lists[0][0]["mark"] == ":":
        return not re.fullmatch(LEAF_WORDS, lists[0][0]["name"]) and _has_list(code)
    is_indented = len({line.start() - code.rfind("\n", 0, line.start()) for line in lines}) > 1
    return any(
        _unquote(word) in heads and word != head["name"] and word.lower() not in PLAYER_WORDS
        for head, words in lists
        if head["mark"] in ":=" or not (is_indented or (len(words) == 2 and is_number(words[1])))
        for word in words
        if len(words) > 1 or not is_number(word)
    )


def has_lists(reading: Reading) -> bool:
    """Tell whether a line reads `A: B C`, where an outline has at most a player and a value."""
    reading.once(drop_titles)
    reading.once(settle_commas)
    lines = list(islice(LINE.finditer(reading.code), 2))
    is_outline = len(lines) == 2 and len(lines[1][1]) > len(lines[0][1])
    return _has_list(lines[0][0] if is_outline else reading.code)


def _has_list(code: str) -> bool:
    for line in _LIST_LINE.finditer(code):
        rest = line["rest"]
        words = [word for word in rest.split(None, 9) if word.lower() not in PLAYER_WORDS]
        is_value = len(words) == 1 and (is_number(words[0]) or words[0] == "?")
        has_odds = "(" in rest and not re.search(r"\w ?\([^()]*\)[ ,]+[^\W\d]", rest[:200])
        if words and not is_value and (line["chance"] or not has_odds):
            return True
    return False


def read_cmput355(reading: Reading) -> Node:
    """Read a line of all the one-character names, and then lists of children without spaces."""
    listed = _LINE.search(reading.code)
    vertices, entries = _read_lines(reading, listed.end() if listed else 0)
    _link(reading, vertices, entries, run_together=True)
    root = find_root(reading, list(vertices.values()))
    if listed and listed[0][0] != root.name:
        raise reading.error(
            listed.start(), f"The root is {quote(root.name)}, so list that name first."
        )
    names = set(_CHARACTER.findall(listed[0] if listed else ""))
    for name, vertex in vertices.items():
        if name not in names:
            raise reading.error(
                vertex.offset, f"{quote(name)} is not in the line of all names. Add it there."
            )
    if spare := sorted(names.difference(vertices)):
        reading.note(f"Left unused: {quote(''.join(spare))} in the line of all names.")
    return unfold(reading, root)


def read_adjacency(reading: Reading) -> Node:
    reading.once(drop_titles)
    reading.once(settle_commas)
    reading.is_graph = not reading.is_last_resort
    vertices, entries = _read_lines(reading, start=0)
    _link(reading, vertices, entries, run_together=False)
    top = unfold_any(reading, list(vertices.values()), origins={})
    if len(entries) == 1:
        doubt_one_move(reading, top, "adjacency")
    return top


def _read_lines(reading: Reading, start: int) -> tuple[dict[str, Vertex], list[_AdjacencyLine]]:
    """Return a vertex for each name that heads a line, and the lines that describe them."""
    code = reading.code
    vertices: dict[str, Vertex] = {}
    entries = []
    childless = []
    count = 0
    for line in _LINE.finditer(code, start):
        head = _HEAD.match(code, *line.span())
        rest = code[head.end() : line.end()] if head else ""
        if "'" in rest or '"' in rest:
            rest = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), rest)
        if re.fullmatch(r"[^\W\d][\w ()]{0,80}:\s*", line[0]) or (
            head and head["mark"] and not _WORD.search(rest)
        ):
            childless.append(line)  # `D:` or `D: []`, or a heading such as `Leaf values:`
            continue
        word = re.compile(_FORMULA_OR_WORD) if re.search(r" [-+−*/] |\)/|\d\(", rest) else _WORD
        words = list(islice(word.finditer(code, head.end(), line.end()), MAX_NODES)) if head else []
        if not head or not words:
            raise reading.error(
                line.start(), "Write A: B C to list children, or D = 7 to give a value."
            )
        count += len(words)
        if count > 2 * MAX_NODES or len(words) == MAX_NODES:
            raise LimitError(TOO_MANY_NODES)
        if extra := re.search("[:=]|->|→", rest):
            raise reading.error(
                head.end() + extra.start(), "A line describes one node. Start a new line."
            )
        name = _unquote(head["name"])
        if name not in vertices:
            vertices[name] = Vertex(name, line.start())
        entries.append(_AdjacencyLine(vertices[name], head, words, bool(_FLAT.fullmatch(rest))))
    if not vertices:
        raise reading.error(0, "No node has children or a value. Write A: B C, then B = 3.")
    for line in childless:
        if _unquote(line[0].partition(":")[0].partition("=")[0].strip()) not in vertices:
            reading.leave_out(*line.span())
    return vertices, entries


def _link(
    reading: Reading, vertices: dict[str, Vertex], entries: list[_AdjacencyLine], run_together: bool
) -> None:
    """Give each vertex its value or its children.

    If names `run_together`, each character among the children is a name.
    """
    mentioned = {_unquote(w[0]) for entry in entries if len(entry.words) > 1 for w in entry.words}
    # Where nodes are numbered, an unknown number is a forgotten node, not a leaf's value.
    has_bare_leaves = not run_together and not is_number(next(iter(vertices)))
    parser = None
    for entry in entries:
        vertex, head, words = entry.vertex, entry.head, entry.words
        if player := head["player"] or head["mover"]:
            vertex.player = PLAYER_WORDS[player.lower()]
        if _sets_value(entry, vertices, mentioned):
            if vertex.value is not None or vertex.formula:
                raise reading.error(head.start(), f"{quote(vertex.name)} has two values. Keep one.")
            _set_value(reading, vertex, words[0][0], words[0].start())
            continue
        if vertex.moves and head["mark"] not in ("->", "→"):
            raise reading.error(
                head.start(),
                f"The children of {quote(vertex.name)} are listed twice. Keep one list.",
            )
        vertex.player = vertex.player or PLAYER_WORDS.get(vertex.name.lower().rstrip("0123456789_"))
        if vertex.player is CHANCE and (outcomes := _outcomes(reading, entry)):
            for odds, found in outcomes:
                name, start = _unquote(found["child"]), found.start("child")
                vertex.moves.append((odds, _child(reading, name, start, vertices, has_bare_leaves)))
            continue
        if not entry.is_flat:
            parser = parser or LiteralParser(reading)
            _link_nested(
                reading, vertex, _literals(reading, parser, head), vertices, has_bare_leaves
            )
            continue
        if run_together:
            words = list(_CHARACTER.finditer(reading.code, words[0].start(), words[-1].end()))
        vertex.moves += [
            ("", _child(reading, _unquote(word[0]), word.start(), vertices, has_bare_leaves))
            for word in words
        ]


def _outcomes(reading: Reading, entry: _AdjacencyLine) -> list[tuple[str, re.Match[str]]]:
    """Return each child on a chance node's line after a label for its odds, if those are plain."""
    head = entry.head
    rest = reading.code[head.end() : head.endpos].rstrip()
    fitting = []
    for pattern in _OUTCOMES:
        if re.fullmatch(f"(?:{pattern}){{2,}}", rest):
            pairs = list(re.compile(pattern).finditer(reading.code, head.end(), head.endpos))
            with suppress(InputError):
                fitting.append({pair: require_probability(pair["odds"]) for pair in pairs})
    fitting = [shares for shares in fitting if sum(shares.values()) == 1] or fitting
    if len(fitting) == 1:
        say = f"Some numbers under {quote(entry.vertex.name)} may be leaves, or probabilities."
        readings = {"no-odds": "a tree with these leaves", "odds": "a tree with these odds"}
        if reading.revise(head.end(), say, readings) == "odds":
            return [(f"p={write_value(share)}", pair) for pair, share in fitting[0].items()]
    elif entry.is_flat and re.search("[,;]", rest) and re.search(_GROUP, _QUOTED.sub("_", rest)):
        doubt_leaves(reading, head.end(), entry.vertex.name)
    return []


def _literals(reading: Reading, parser: LiteralParser, head: re.Match[str]) -> list[Literal]:
    """Parse the children on a line that has nested brackets."""
    literals: list[Literal] = []
    place = head.end()
    while following := re.compile(r"[^\s,;]").search(reading.code, place, head.endpos):
        if following[0] in ")]}":
            raise reading.error(
                following.start(), f"This {quote(following[0])} closes nothing. Remove it."
            )
        literals.append(parser.parse(following.start(), head.endpos))
        place = parser.end
    return list(literals[0].items) if len(literals) == 1 and literals[0].is_list else literals


def _link_nested(
    reading: Reading,
    top: Vertex,
    literals: list[Literal],
    vertices: dict[str, Vertex],
    has_bare_leaves: bool,
) -> None:
    """Give `top` its children. A list among them becomes a node without a name."""
    pending = [(top, literals)]
    while pending:
        parent, children = pending.pop()
        for before, literal in zip([None, *children], children, strict=False):
            if literal.flaw:
                raise reading.error(*literal.flaw)
            if literal.is_atom:
                child = _child(reading, literal.text, literal.start, vertices, has_bare_leaves)
            elif not literal.is_list or (literal.text == LONE and before and before.is_name):
                raise reading.error(
                    literal.start,
                    "A list of children has no place for a value beside a name. "
                    f"Give a value its own line, as in B = 3. {HOW_TO_WRITE_ODDS}",
                )
            elif not literal.items:
                raise reading.error(literal.start, "These brackets are empty. Put a value in them.")
            elif literal.text == LONE:
                only = literal.items[0]
                child = _child(reading, only.text, only.start, vertices, has_bare_leaves)
            else:
                child = Vertex("", literal.start)
                pending.append((child, list(literal.items)))
            parent.moves.append(("", child))


def _unquote(word: str) -> str:
    return word[1:-1] if len(word) > 1 and word[0] in "\"'" and word[0] == word[-1] else word


def _sets_value(entry: _AdjacencyLine, vertices: dict[str, Vertex], mentioned: set[str]) -> bool:
    """Tell whether a line gives a value and not an only child.

    `mentioned` holds the names that other lines list among several children.
    """
    head, words = entry.head, entry.words
    word = words[0][0]
    if len(words) > 1 or "[" in head.string[head.end() : words[0].start()]:
        return False
    if head["mark"] in ("->", "→"):
        return False
    if is_unknown_among(word, vertices):
        return True
    if not entry.is_flat:
        return False
    if head["mark"] != ":":
        return _unquote(word) not in vertices or is_number(word)
    # With numbers for names, `1: 2` is a move only if node 2 would otherwise have no parent.
    is_orphan = word in vertices and word not in mentioned and word != next(iter(vertices))
    return word == "?" or (is_number(word) and not (is_orphan and word != head["name"]))


def _set_value(reading: Reading, vertex: Vertex, word: str, start: int) -> Vertex:
    leaf = reading.set_value(Node(), word, start)
    vertex.value, vertex.value_span, vertex.is_blank = leaf.value, leaf.value_span, leaf.is_blank
    vertex.formula = leaf.formula
    return vertex


def _child(
    reading: Reading, name: str, start: int, vertices: dict[str, Vertex], has_bare_leaves: bool
) -> Vertex:
    """Return the vertex of a name, or a new leaf if the name is a number or an unknown."""
    if name in vertices:
        return vertices[name]
    if has_bare_leaves and (is_number(name) or name == "?" or is_unknown_among(name, vertices)):
        return _set_value(reading, Vertex("", start), name, start)
    raise reading.error(
        start,
        f"{quote(name)} has neither a value nor children. If the game ends there, add Max's "
        f"score, such as {quote(name + ' = 1')} for a win or {quote(name + ' = −1')} for a loss. "
        "If whoever cannot move loses, it is −1 where Max is to move, and 1 where Min is.",
    )
