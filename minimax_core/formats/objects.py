"""JSON objects with a name, a type, a value and children.

`json` would lose the positions that errors need, round the decimals, and recurse through C.
This scanner also takes what Python and JavaScript print: single quotes, bare keys, final commas.
"""

import json
import re
from dataclasses import dataclass, field

from minimax_core.formats.nested import ASSIGNMENT
from minimax_core.formats.source import (
    CONTROL,
    PLAYER_WORDS,
    Reading,
    blank_comments,
    probability_at,
    value_at,
)
from minimax_core.model.errors import (
    MAX_DEPTH,
    MAX_NODES,
    TOO_DEEP,
    TOO_MANY_NODES,
    error_at,
    quote,
)
from minimax_core.model.game import MAX, MIN
from minimax_core.model.tree import Node

_TOKEN = re.compile(
    r"""(?:#|//).*|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[^\s{}\[\]:,;"']+)(\s*:)?|[^\s,;]"""
)
_TYPES = PLAYER_WORDS | {"leaf": None, "terminal": None}
_IS_MAX = ("ismax", "is_max", "maximizing", "ismaximizing", "is_maximizing")
_NOTHING = ("null", "None", "undefined")


@dataclass(slots=True)
class _Open:
    """A bracket not yet closed. `node` is None inside data that is no part of the tree."""

    bracket: str
    offset: int
    node: Node | None
    key: str | None = None
    keys: set[str] = field(default_factory=set)


def read_objects(text: str) -> Reading:
    prefix = ASSIGNMENT.match(blank_comments(text))
    top = Node()
    stack = [_Open("[", 0, top)]
    count = 0
    for token in _TOKEN.finditer(text, prefix.end() if prefix else 0):
        word, offset, inside = token[1] or token[0], token.start(), stack[-1]
        if word.startswith(("#", "//")):
            continue
        if word in ("}", "]"):
            if len(stack) == 1 or inside.bracket + word not in ("{}", "[]") or inside.key:
                raise error_at(
                    text,
                    offset,
                    f"This {quote(word)} comes too soon. Check the brackets and values before it.",
                )
            stack.pop()
        elif len(stack) == 1 and top.children:
            raise error_at(text, offset, "The tree has already ended here. Keep one root object.")
        elif token[2]:
            if inside.bracket != "{" or inside.key is not None:
                raise error_at(text, offset, "A value belongs here, not a key. Add the value.")
            inside.key = _string(text, token).strip().lower()
            if inside.key in inside.keys:
                raise error_at(text, offset, f"The key {word} appears twice. Keep one.")
            inside.keys.add(inside.key)
        elif (inside.bracket == "{" and inside.key is None) or not (token[1] or word in "{["):
            raise error_at(text, offset, f'{quote(word)} is out of place. Write "key": value.')
        else:
            key, inside.key = inside.key, None
            count += inside.bracket == "["
            if word in ("{", "["):
                stack.append(_Open(word, offset, _open(text, token, inside.node, key)))
            elif inside.node and key is None:
                inside.node.children.append(Node(offset=offset))
                _set(text, token, inside.node.children[-1], "value", inside.keys)
            elif inside.node and key and word not in _NOTHING:
                _set(text, token, inside.node, key, inside.keys)
            if count > MAX_NODES or len(stack) > 2 * MAX_DEPTH + 4:
                raise error_at(text, offset, TOO_MANY_NODES if count > MAX_NODES else TOO_DEEP)
    if len(stack) > 1:
        bracket = stack[-1].bracket
        raise error_at(text, stack[-1].offset, f"This {quote(bracket)} is never closed. Close it.")
    root = top.children[0]
    if not root.children and root.value is None:
        raise error_at(
            text,
            root.offset,
            'This object has no "children" or "value". For lists by name, write lines '
            "such as A: B C.",
        )
    return Reading(root)


def _open(text: str, token: re.Match[str], node: Node | None, key: str | None) -> Node | None:
    """The node that a new bracket describes or lists children for."""
    if node and key is None:
        node.children.append(Node(offset=token.start()))
        return node.children[-1]
    if node and key == "children" and token[0] == "{":
        raise error_at(text, token.start(), "Children are a list. Put them between [ and ].")
    return node if key == "children" else None


def _set(text: str, token: re.Match[str], node: Node, key: str, keys: set[str]) -> None:
    word, offset = _string(text, token), token.start()
    if key == "name" or (key == "id" and "name" not in keys):
        node.name = " ".join(word.split())
    elif key == "move":
        node.move = " ".join(word.split())
    elif key == "value" and word.strip():
        node.value = value_at(text, offset, word.strip())
        quotes = int(word != token[0])
        node.value_span = (offset + quotes, token.end() - quotes)
    elif key == "probability":
        node.stated_probability = probability_at(text, offset, word.strip())
    elif key in _IS_MAX and word.lower() in ("true", "false"):
        node.stated_player = MAX if word.lower() == "true" else MIN
    elif key == "type" or key == "player":
        if word.strip().lower() not in _TYPES:
            raise error_at(text, offset, f"{quote(word)} is no type. Use MAX, MIN, CHANCE or LEAF.")
        node.stated_player = _TYPES[word.strip().lower()] or node.stated_player
    elif key == "children":
        raise error_at(text, offset, "Children are a list. Put them between [ and ].")


def _string(text: str, token: re.Match[str]) -> str:
    word = token[1]
    if word[0] not in "\"'":
        return word
    if "\\" not in word:
        return word[1:-1]
    try:
        unescaped = json.loads(
            word if word[0] == '"' else '"' + word[1:-1].replace("\\'", "'") + '"'
        )
    except ValueError:
        raise error_at(
            text, token.start(), "A backslash here escapes nothing. Double it."
        ) from None
    return CONTROL.sub(" ", unescaped)
