"""Reads leaves that are written as win, loss and draw, or as W, L and D.

Each such word is masked by a number of its own length, so every notation reads it and no offset
moves. The reading holds only if the masks come out as exactly the leaves.
"""

import re

from minimax_core.formats.reading import Reading, splice
from minimax_core.model.errors import AmbiguousError, error_at, quote
from minimax_core.model.tree import Node

_WORDS = r"(?i)\b(?:win|loss|lose|draw)\b"
_LETTERS = {"outcomes": r"(?i)\b[WLD]\b", "win-loss": r"(?i)\b[WL]\b"}  # in the second, D is a name
_WHOSE = r"(?i)\b(?:[XO]|p ?[12]|max|min|white|black|player|first|second|opponent|no|not|for)\b"
_MASKS = {"w": "7", "l": "8", "d": "9"}
_SCORES = {"7": 1, "8": -1, "9": 0}
_NOTE = (
    "A win was read as 1, a loss as −1 and a draw as 0: Max's scores, unless set to the mover's."
)


def outcome_readings(reading: Reading) -> list[str]:
    """Return the words of the format that are worth a try on a text that could not be read."""
    if {"no-outcomes", *_LETTERS} & set(reading.asked):
        return []
    if re.search(_WORDS, reading.text) or re.search(_LETTERS["win-loss"], reading.text):
        return list(_LETTERS)
    return []


def mask_outcomes(reading: Reading) -> list[re.Match[str]]:
    """Put a number in place of each outcome, if the format asks for that, and return the words."""
    letters = next((_LETTERS[word] for word in reading.asked if word in _LETTERS), None)
    if not letters:
        return []
    # Beside whole words, a letter is a name.
    words = list(re.finditer(_WORDS, reading.code)) or list(re.finditer(letters, reading.code))
    reading.body = splice(reading.body, [(*word.span(), _mask(word[0])) for word in words])
    return words


def _mask(word: str) -> str:
    return _MASKS[word[0].lower()] * len(word)


def settle_outcomes(reading: Reading, root: Node, words: list[re.Match[str]]) -> None:
    """Give the masked leaves their scores or, if none was masked, offer that for W, L and D."""
    if not words:
        _offer_for_unknowns(reading, root)
        return
    leaves = [node for node in root.walk() if not (node.children or node.is_blank or node.same_as)]
    are_leaves = sorted([str(leaf.value) for leaf in leaves]) == sorted(
        [_mask(w[0]) for w in words]
    )
    if not are_leaves or not root.children:
        message = "Write every leaf as a win, a loss or a draw, and nothing else in that way."
        raise reading.error(words[0].start(), message)
    for leaf in leaves:
        if re.search(_WHOSE, leaf.name):
            message = f"A win here counts for Max, whatever {quote(leaf.name)} says. Write 1 or −1."
            raise error_at(reading.text, leaf.offset, message, kind=AmbiguousError)
        # Without a span, an edit writes all the leaves as numbers, and never mixes the two.
        leaf.value, leaf.value_span = _SCORES[str(leaf.value)[0]], None
    reading.note(_NOTE)
    names = {node.name.lower() for node in root.walk()}
    for word in words:
        letter = word[0].lower()
        is_lone = len(letter) == 1 and chr(ord(letter) - 1) in names
        if is_lone and sum([other[0] == word[0] for other in words]) == 1:
            say = f"{quote(word[0])} is taken for the end of a game, but it may be a node's name."
            reading.confirm(word.start(), say)


def _offer_for_unknowns(reading: Reading, root: Node) -> None:
    for node in root.walk():
        if not node.children and str(node.formula).lower() not in _MASKS:
            return
    say = "The letters on the leaves were read as unknowns."
    reading.offer(say, "no-outcomes", {"outcomes": "wins, losses and draws"})
