"""A flat row of leaves, under a complete tree."""

import re

from minimax_core.formats.source import Reading, blank_comments, leaf_at
from minimax_core.model.errors import MAX_NODES, TOO_MANY_NODES, InputError, error_at, quote
from minimax_core.model.tree import Node

WORD = re.compile(r"[^\s,;]+")
_DECIMAL_COMMA = re.compile(r"\d,\d+(?:[^\S\n]+|[^\S\n]*;\s*)[-−+.\d]|\d(?: +|\t|; *)[-−]?\d+,\d")


def read_leaves(text: str, branching: int | None) -> Reading:
    plain = blank_comments(text)
    if mixed := _DECIMAL_COMMA.search(plain):
        raise error_at(
            text,
            mixed.start(),
            f"In {quote(mixed[0])} the comma may part two leaves or mark a decimal. "
            "Use one kind of separator, and a point for decimals.",
        )
    if len(WORD.findall(plain)) > MAX_NODES:
        raise InputError(TOO_MANY_NODES)
    level = [leaf_at(text, word) for word in WORD.finditer(plain)]
    count = len(level)
    notes = []
    if count == 1:
        return Reading(level[0])
    if branching is None:
        branching = next(b for b in range(2, count + 1) if _is_power(count, b))
        if branching == count > 3:
            raise error_at(
                text,
                level[0].offset,
                f"{count} leaves fill no complete tree of two or more levels. Give the branching "
                f"factor ({count} for a single move), or show the shape with brackets.",
            )
        notes.append(f"The {count:,} leaves were read with branching factor {branching}.")
    elif not _is_power(count, branching):
        raise error_at(
            text,
            level[0].offset,
            f"A complete tree with branching factor {branching} has {branching}, {branching**2}, "
            f"{branching**3}, … leaves, and here are {count}. Change the factor or the leaves.",
        )
    while len(level) > 1:
        level = [
            Node(children=level[start : start + branching], offset=level[start].offset)
            for start in range(0, len(level), branching)
        ]
    return Reading(level[0], notes)


def _is_power(count: int, base: int) -> bool:
    while count % base == 0:
        count //= base
    return count == 1
