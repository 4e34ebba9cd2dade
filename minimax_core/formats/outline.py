"""The outline: one node a line, children indented, each part of a line optional.

move (probability) -> name MAX|MIN|CHANCE = value  # comment
"""

import re
from functools import cache

from minimax_core.formats.source import PLAYER_WORDS, Reading, probability_at, value_at
from minimax_core.model.errors import (
    MAX_DEPTH,
    MAX_NODES,
    TOO_DEEP,
    TOO_MANY_NODES,
    InputError,
    error_at,
    quote,
)
from minimax_core.model.game import CHANCE, Player
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import is_number, write_probability, write_value

VERSION = 1
HEADER = re.compile(r"\s*# *minimax-outline +(\d{1,9})\b.*\n?")

_LINE = re.compile(r"^([^\S\n]*)(\S.*)?$", re.MULTILINE)
_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
      | (?P<quoted>"(?:[^"\\]|\\.)*"|“[^”]*”)
      | (?P<probability>\([^()]*\))
      | (?P<arrow>->|→)
      | (?P<equals>[=:])
      | (?P<word>(?:[^\s#"“()=:→-]|-(?!>))+)
      | (?P<stray>\S)""",
    re.VERBOSE,
)
_BARE_ODDS = re.compile(r"([\d./]+%?)(?:\s*:|(?=\s|->|→|$))")
_BULLETS = ("*", "•", "-")
_BARE_LABEL = re.compile(r"[^\W\d][\w.']*(?: [^\W\d][\w.']*)*")


def read_outline(text: str) -> Reading:
    header = HEADER.match(text)
    if header and int(header[1]) > VERSION:
        raise error_at(
            text,
            header.start(1),
            f"This outline is of version {header[1]}, and this release reads version {VERSION}. "
            "Open it in a newer Minimax Lab.",
        )
    lines = []
    above = ""
    for line in _LINE.finditer(text, header.end() if header else 0):
        if line[2] and line[2].startswith("#"):
            above += line[2].rstrip() + "\n"
        elif line[2]:
            lines.append((len(line[1].expandtabs(4)), line, above))
            above = ""
            if len(lines) > MAX_NODES:
                raise error_at(text, line.start(2), TOO_MANY_NODES)
    if not lines:
        raise InputError("There is no tree here yet. Try [[3, 12], [2, 4]].")

    top = Node(offset=lines[0][1].start(2))
    stack = [(-1, top)]
    for number, (indent, line, comments) in enumerate(lines, 1):
        closed = indent
        while stack[-1][0] >= indent:
            closed = stack.pop()[0]
        if closed != indent:
            raise error_at(
                text,
                line.start(2),
                "This line lines up with none above it. Indent it as far as its siblings.",
            )
        is_last = number == len(lines)
        is_leaf = is_last or lines[number][0] <= indent
        node = _read_line(text, line, is_leaf, stack[-1][1].stated_player is CHANCE)
        if comments or (is_last and above):
            node.comments = (comments + (above if is_last else ""), node.comments[1])
        stack[-1][1].children.append(node)
        stack.append((indent, node))
        if len(stack) > MAX_DEPTH + 2:
            raise error_at(text, node.offset, TOO_DEEP)
    if len(top.children) > 1:
        return Reading(top, ["The unindented lines were read as the moves from one root."])
    return Reading(top.children[0])


def _read_line(text: str, line: re.Match[str], is_leaf: bool, by_chance: bool) -> Node:
    start = line.start(2)
    node = Node(offset=start)
    if is_leaf and line[2].isdecimal():  # most lines of a huge tree
        node.value, node.value_span = value_at(text, start, line[2]), line.span(2)
        return node
    rest = start
    # Under a chance node, `0.9 -> 4` and `90% 4` give a probability too.
    odds = _BARE_ODDS.match(text, start, line.end(2)) if by_chance else None
    if odds and not (is_leaf and re.match(r"\s*(#|$)", text[odds.end() : line.end(2)])):
        word = odds[1].removesuffix("%")
        if is_number(word) and 0 < value_at(text, start, word) < (1 if word == odds[1] else 100):
            node.stated_probability, rest = probability_at(text, start, odds[1]), odds.end()
    words: list[re.Match[str]] = []
    after_equals: list[re.Match[str]] | None = None
    for token in _TOKEN.finditer(text, rest, line.end(2)):
        kind = token.lastgroup
        if kind == "comment":
            node.comments = ("", token[0].rstrip())
        elif kind == "probability" and token[0][1:-1].strip().lower() in PLAYER_WORDS:
            node.stated_player = PLAYER_WORDS[token[0][1:-1].strip().lower()]
        elif kind == "probability" and node.stated_probability is None:
            node.stated_probability = probability_at(text, token.start(), token[0][1:-1].strip())
        elif kind == "arrow" and not node.move and after_equals is None:
            node.move, words = _label(words), []
        elif kind == "equals" and after_equals is None:
            after_equals = []
        elif kind not in ("word", "quoted"):
            raise error_at(
                text,
                token.start(),
                f"{quote(token[0])} is out of place. A line reads move -> name MAX = value; "
                'a label with such marks goes between "quotes".',
            )
        elif token.start() == start and token[0] in _BULLETS:
            if token[0] == "-" and re.match(r"- +[\d.]+\s*(#|$)", line[2]):
                raise error_at(
                    text, start, "Is this dash a minus sign? Join it to the number, or remove it."
                )
        else:
            (words if after_equals is None else after_equals).append(token)
    words = _take_player(text, node, words)
    numbers = _take_player(text, node, after_equals or [])
    if is_leaf and not numbers:  # a leaf needs no `=` before its value
        while words and not _looks_like_name(words[-1][0]):
            numbers.insert(0, words.pop())
    if len(numbers) > 1:
        raise error_at(
            text,
            numbers[-1].start(),
            "A line holds one node. Give each child an indented line, or list them as A: B C.",
        )
    if numbers:
        node.value = value_at(text, numbers[0].start(), numbers[0][0])
        node.value_span = numbers[0].span()
    if (
        not is_leaf
        and len(words) == 1
        and is_number(words[0][0])
        and not numbers
        and not node.stated_player
    ):
        raise error_at(
            text,
            words[0].start(),
            f"{quote(words[0][0])} looks like a leaf, but the next line is indented under it. "
            'Line the two up; or write = before an estimate, or put a name in "quotes".',
        )
    node.name = _label(words)
    return node


def _take_player(text: str, node: Node, words: list[re.Match[str]]) -> list[re.Match[str]]:
    rest = []
    for word in words:
        player = PLAYER_WORDS.get(word[0].lower())
        if player and node.stated_player:
            raise error_at(text, word.start(), "This node has two players. Keep one.")
        if player:
            node.stated_player = player
        else:
            rest.append(word)
    return rest


def _looks_like_name(word: str) -> bool:
    return (word[0].isalpha() or word[0] in '"“') and not is_number(word)


def _label(words: list[re.Match[str]]) -> str:
    return " ".join([_unquote(word[0]) for word in words])


def _unquote(word: str) -> str:
    if word[0] == '"':
        return re.sub(r"\\(.)", r"\1", word[1:-1])
    return word[1:-1] if word[0] == "“" else word


def write_outline(tree: Tree, first: Player | None = None, header: bool = False) -> str:
    """An outline that gives the same tree when read with `first` to move at the root."""
    write_label = cache(_write_label)
    lines = [f"# minimax-outline {VERSION}"] if header else []
    pending = [(tree.root, first or tree.first)]
    while pending:
        node, turn = pending.pop()
        indent = "  " * node.depth
        parts = [write_label(node.move)] if node.move else []
        if node.stated_probability is not None:
            parts.append(f"({write_probability(node.stated_probability)})")
        if node.move:
            parts.append("->")
        if node.name:
            parts.append(write_label(node.name))
        if node.stated_player or node.player is not turn:
            parts.append(node.player.name)
        if node.value is not None:
            needs_equals = node.name or node.children
            parts.append(("= " if needs_equals else "") + write_value(node.value))
        above, beside = node.comments
        lines.extend(indent + comment for comment in above.splitlines())
        lines.append(indent + (" ".join(parts) or "*") + (f"  {beside}" if beside else ""))
        following = turn if node.player is CHANCE else node.player.opponent
        pending.extend([(child, following) for child in reversed(node.children)])
    return "\n".join(lines) + "\n"


def _write_label(label: str) -> str:
    if _BARE_LABEL.fullmatch(label) and not any(
        word.lower() in PLAYER_WORDS or not _looks_like_name(word) for word in label.split()
    ):
        return label
    return '"' + label.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ") + '"'
