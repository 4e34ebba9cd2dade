"""The words of the setting `format`, with which a reader chooses how a text is read."""

import re
from collections.abc import Collection, Iterable, Sequence

from minimax_core.model.errors import InputError, quote

AS_IS = "as-is"  # confirms a reading that passes over something, or that may hold a slip
# Marks a text that an earlier release stored. It is read as it was then, beside any question.
STORED = "stored"
SHAPE = "shape:"  # the rest of the format is the shape of a row of leaves
WHICH_TREE = re.compile(r"(tree|block)-([1-9]\d{0,5})")
WHICH_BOARD = re.compile(r"(board)-([1-9]\d{0,5})")

# The words that are no notation's name. Those of one row exclude each other.
TREE_CHOICES = (
    ("list-commas", "decimal-commas", "thousands"),
    ("decimal-points", "thousand-points"),
    ("aligned", "indented"),
    ("title", "no-title"),
    ("line-numbers", "no-line-numbers"),
    ("odds", "no-odds"),
    ("rows", "no-rows"),
    ("pairs", "no-pairs"),
    ("own-values", "no-own-values"),
    ("first-number", "last-number"),
    ("by-position", "by-edges"),
    ("stated-players", "usual-players"),
    ("stated-shape", "usual-shape"),
    ("max-scores", "mover-scores"),
    ("stated-depth", "all-depths"),
    ("first-node", "top-node"),
    ("start-moves", "start-names"),
    ("one-way", "both-ways"),
    ("fractions", "wins-visits"),
    ("no-window", "window"),
    ("no-outcomes", "outcomes", "win-loss"),
)
BOARD_CHOICES = (
    ("x-first", "o-first"),
    ("top-down", "bottom-up", "columns", "columns-down"),
    ("signed", "minus-empty", "swapped", "unswapped"),
    ("from-0", "from-1"),
    ("p1-to-move", "p2-to-move"),
    ("as-drawn", "sowing-order", "store-first", "own-stores-first"),
    ("all-piles", "count-first"),
)
BOARD_WORDS = tuple([word for row in BOARD_CHOICES for word in row])
_ROWS = (*TREE_CHOICES, *BOARD_CHOICES, (AS_IS,), (STORED,))
_TOPICS = {word: row[0] for row in _ROWS for word in row}


def topic_of(word: str) -> str:
    """Return the question that a word answers. A format answers each at most once."""
    if which := WHICH_TREE.fullmatch(word) or WHICH_BOARD.fullmatch(word):
        return which[1]
    return SHAPE if word.startswith(SHAPE) else _TOPICS.get(word, "notation")


def split_format(format: str | None) -> list[str]:
    """Split a format into its words, of which a shape is one."""
    listed, mark, shape = (format or "").lower().partition(SHAPE)
    words = listed.replace(",", " ").split()
    return [*words, mark + shape.strip()] if mark else words


def join_format(words: Iterable[str]) -> str:
    return ",".join(sorted(words, key=lambda word: word.startswith(SHAPE)))


def check_format(words: list[str], notations: Collection[str]) -> None:
    """Refuse the words of a tree's format that are unknown, and those that exclude each other."""
    for word in words:
        if _is_board_word(word) or (topic_of(word) == "notation" and word not in notations):
            raise InputError(
                f"{quote(word)} is no format. Use a word that a note offers, or one of "
                f"{', '.join(notations)}."
            )
    _check_exclusions(words)


def check_board_format(words: Sequence[str]) -> None:
    """Refuse the words of a board's format that are unknown, and those that exclude each other."""
    for word in words:
        if not _is_board_word(word) and word not in (AS_IS, STORED):
            known = ", ".join([*BOARD_WORDS, AS_IS])
            raise InputError(f"{quote(word)} is no format of a board. Use {known}.")
    _check_exclusions(words)


def _is_board_word(word: str) -> bool:
    return word in BOARD_WORDS or bool(WHICH_BOARD.fullmatch(word))


def _check_exclusions(words: Iterable[str]) -> None:
    answers: dict[str, str] = {}
    for word in words:
        if (earlier := answers.setdefault(topic_of(word), word)) != word:
            raise InputError(f"The formats {earlier} and {word} exclude each other. Keep one.")
