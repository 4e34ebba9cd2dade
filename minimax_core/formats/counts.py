"""Reads a tree of wins/visits in any notation, and tells it from one with fractions for scores.

Each count is masked by a whole number of its length, which every notation reads as a value or
keeps in a label. So offsets hold, 4/6 is not reduced, and 0/0 is no error.
"""

import re
from collections.abc import Callable
from itertools import count, islice
from math import gcd

from minimax_core.formats.choices import AS_IS, STORED, join_format, topic_of
from minimax_core.formats.reading import Reading, blank
from minimax_core.formats.stages.labels import ESTIMATES
from minimax_core.model.counts import Count, CountsTextError
from minimax_core.model.errors import Ambiguity, AmbiguousError, InputError, Offer, error_at, quote
from minimax_core.model.tree import Node, Tree

_MOST_COUNTS = 900  # as many as the shortest has masks
_COUNT = re.compile(
    r"(?i)(?:(?<=\\n)|(?<![\w./−-]))(?:(?P<wins>\d{1,9}(?:\.\d)?) ?/ ?(?P<visits>\d{1,9})"
    r"|n ?= ?(?P<keyed>\d{1,9})|(?P<worded>\d{1,9}) visits)(?![\w/]|\.\d)"
)
_BRACKETED = rf"(?im)(?<=\w )\(({_COUNT.pattern.removeprefix('(?i)')})\)(?= *$)"
_BARE_ROOT = r"(?:[ \t]*\n)*([ \t]*)\d[\d./ ]*\n\1[ \t]+\w"
_WORDS = re.compile(
    r"(?i)\b(?:mcts|uct|ucb1?(?! ?(?:cs|ee))|monte.carlo|wins.{1,5}visits|\d+ visits)\b"
)
_CAPTION = re.compile(r"(?m)^[^\s\[({][^\n\[{]*$")
_C = re.compile(
    r"\b(?:[cC] ?= ?|exploration (?:constant|parameter)(?: of| is|:| =)? )"
    r"(√2|sqrt\(2\)|\d+/[1-9]\d*|\d*\.?\d+)(?=[,;)]?(?: (?!sqrt|ln|log)[^\W\d]|\.?$))"
)
_COMMENT = re.compile(r"(?m)(?:#|//).*$")
_RULE = re.compile(
    r"(?i)\bc ?=|\b(?:base|log_?(?:2|10)|player|mover|turn|ties?|moves first|view|perspective)\b"
)
_AS_SCORES, _AS_COUNTS = {"fractions": "scores"}, {"wins-visits": "wins/visits"}

Read = Callable[[Reading], Tree]


def read_scores(reading: Reading, read: Read) -> Tree:
    """Return the tree of scores that `read` gives, unless the text holds wins/visits, or may."""
    is_asked, is_stored = "wins-visits" in reading.asked, STORED in reading.asked
    is_said = bool(_WORDS.search(reading.text))
    as_scores, as_counts = reading.offers(_AS_SCORES), reading.offers(_AS_COUNTS)
    try:
        tree = _read_counts(reading, read)
    except InputError as error:
        if is_asked:
            raise
        scored = read(reading)
        is_mostly = _has_counts_as_names(scored) and reading.text.count("/") >= scored.leaf_count
        has_enough = 2 * reading.text.count("/") >= scored.leaf_count
        if ((is_said and has_enough) or is_mostly) and not (is_stored or scored.has_chance):
            error.offers += as_scores
            raise
        return scored
    counted = [node for node in tree.root.walk() if node.state and node.state.wins is not None]
    counts = [node.state for node in counted]
    is_odd = any(visits == 1 or gcd(int(wins), visits) != 1 for wins, visits in counts)
    is_large = any(visits > 6 for _, visits in counts)  # unlike halves, thirds and a die's sixths
    inner = [node for node in counted if node.children]
    adds_up = all(node.state.visits - visits_below(node) in (0, 1) for node in inner)
    fault = _fault_of(tree)
    is_telling = is_odd or is_large
    is_plain = (is_said and (inner or is_telling)) or (inner and (adds_up or fault) and is_odd)
    is_plain = is_plain or (inner and adds_up and is_large)
    if is_asked or (is_plain and not is_stored):
        if fault:
            fault.offers = as_scores
            raise fault
        _ask_about_rules(reading)
        if not (is_asked or is_said or (adds_up and is_odd)):
            tree.ambiguities.append(Ambiguity("The fractions were read as wins/visits.", as_scores))
        raise CountsTextError(tree, as_scores)
    if fault and not inner:
        return read(reading)
    try:
        scored = read(reading)
    except AmbiguousError:
        raise
    except InputError:  # as for 0/0
        raise fault or CountsTextError(tree, ()) from None
    say = "These fractions may be scores, or the wins/visits of Monte Carlo tree search."
    has_tenths = any(visits % 10 == 0 for _, visits in counts)
    is_named = _has_counts_as_names(scored)
    if (
        is_named or (not fault and (is_said or is_odd or has_tenths or (inner and is_large)))
    ) and not is_stored:
        offers = as_scores + as_counts
        question = error_at(reading.text, counted[0].offset, say, offers, AmbiguousError)
        question.readings = {as_scores[0].format: scored, as_counts[0].format: tree}
        raise question
    if not fault and (is_plain or is_odd or is_large):
        scored.ambiguities.append(Ambiguity(f"{say} They are read as scores.", as_counts))
    return scored


def _remarks(text: str) -> list[str]:
    """Return the captions and the comments."""
    captions = [line for line in _CAPTION.findall(text) if _is_caption(line)]
    return captions + _COMMENT.findall(text)


def _ask_about_rules(reading: Reading) -> None:
    """Ask before a rule is passed over that the words around the tree may state."""
    for remark in _remarks(reading.text):
        if AS_IS not in reading.asked and _RULE.search(_C.sub("", remark)):
            say = f"{quote(remark)} may state a rule, which you must set yourself."
            offers = reading.offers({AS_IS: "it stands"})
            raise error_at(reading.text, reading.text.index(remark), say, offers, AmbiguousError)


def _has_counts_as_names(tree: Tree) -> bool:
    return any(re.search(r"\d/\d", node.name) for node in tree.root.walk())


def visits_below(node: Node) -> int:
    """Add up the visits of a node's children, and look further down where they have no count."""
    total, pending = 0, list(node.children)
    while pending:
        below = pending.pop()
        if below.state:
            total += below.state.visits
        else:
            pending += below.children
    return total


def _read_counts(reading: Reading, read: Read) -> Tree:
    """Read the masked text, and give each node that has a count that as its `state`."""
    if any(islice(_COUNT.finditer(reading.text), _MOST_COUNTS, None)):
        raise InputError(f"A tree of wins/visits has at most {_MOST_COUNTS} counts. Use fewer.")
    captions = [c for c in _CAPTION.findall(reading.text) if _is_caption(c)]
    text = _CAPTION.sub(
        lambda line: blank(line[0]) if line[0] in captions else line[0], reading.text
    )
    text = _COMMENT.sub(lambda c: _C.sub(lambda stated: blank(stated[0]), c[0]), text)
    text = re.sub(_BRACKETED, r" \1 ", text)
    taken = set(re.findall(r"\d+", text))
    masks: dict[str, re.Match[str]] = {}

    def mask(found: re.Match[str]) -> str:
        numbers = map(str, count(10 ** (len(found[0]) - 1)))
        free = next(number for number in numbers if number not in taken and number not in masks)
        masks[free] = found
        return free

    def unmask(words: str) -> str:
        return re.sub(r"\d+", lambda n: masks[n[0]][0] if n[0] in masks else n[0], words)

    asked = [w for w in reading.asked if topic_of(w) not in ("list-commas", "fractions", STORED)]
    if re.match(_BARE_ROOT, text) and "notation" not in map(topic_of, asked):
        asked.append("outline")  # and not a row of leaves
    masked = Reading(
        _COUNT.sub(mask, text), [*asked, "list-commas", "wins-visits"], reading.branching
    )
    try:
        tree = read(masked)
    except InputError as error:
        error.message, error.readings = unmask(error.message), {}
        error.offers = tuple([Offer(unmask(label), format) for label, format in error.offers])
        raise
    tree.text, tree.asked = reading.text, join_format(reading.asked)
    if tree.loop or tree.has_chance or not tree.root.children:
        raise InputError("Wins/visits need a tree with moves, and with no loop or chance node.")
    for node in tree.root.walk():
        _take_count(tree, node, masks)
    tree.notes = [unmask(note) for note in tree.notes if note != ESTIMATES]
    for remark in _remarks(reading.text):
        if stated := _C.search(remark):
            tree.defaults["c"] = stated[1]
    for caption in captions:
        if re.search(r"\d|log", _C.sub("", _WORDS.sub("", caption))):
            tree.notes.append(
                f"The formula is not taken from {quote(caption)}. Check c and the log."
            )
    return tree


def _is_caption(line: str) -> bool:
    is_heading = _WORDS.search(line) or re.match(r"[#/ ]*[cC] ?= ?[^/]*$|[#/ ]*c ?=", line)
    has_count = _COUNT.search(_C.sub("", _COMMENT.sub("", line)))
    return bool(is_heading) and not has_count and not re.search("->|--", line)


def _take_count(tree: Tree, node: Node, masks: dict[str, re.Match[str]]) -> None:
    """Move a node's count from its value or its labels to its `state`."""
    numbers = re.findall(r"\d+", f"{node.written} {node.name} {node.move}")
    found = [masks[number] for number in numbers if number in masks]
    root_visits = re.fullmatch(r"(?i)(?:root )?(\d{1,9})", node.written or node.name)
    has_score = node.written and node.written not in masks
    node.name, node.move = [_without_masks(label, masks) for label in (node.name, node.move)]
    if len(found) == 1 and not has_score and (found[0]["wins"] or not node.parent):
        wins, visits = found[0]["wins"], found[0]["visits"] or found[0]["keyed"]
        node.state = Count(float(wins) if wins else None, int(visits or found[0]["worded"]))
    elif root_visits and not found and not node.parent:
        node.state = Count(None, int(root_visits[1]))
        node.name = node.name.removesuffix(f" {root_visits[1]}")
    elif found or has_score or not node.children:
        raise tree.error(node, f"{quote(node.title)} needs one count of wins/visits, such as 3/5.")
    node.value, node.unfinished = None, not node.children


def _without_masks(label: str, masks: dict[str, re.Match[str]]) -> str:
    rest = re.sub(r"(?:\bhas )?[(\[]?(\d+)[)\]]?", lambda n: "" if n[1] in masks else n[0], label)
    return label if rest == label else rest.strip(" :=,")


def _fault_of(tree: Tree) -> InputError | None:
    """Return the error for the first count that no search could have left."""
    for node in tree.root.walk():
        if not node.state:
            continue
        has = f"{quote(node.title)} has {node.state}"
        if (node.state.wins or 0) > node.state.visits:
            return tree.error(node, f"{has}, which is more wins than visits. Write wins/visits.")
        if (below := visits_below(node)) > node.state.visits:
            cause = "Each visit to a child is also one to its parent."
            return tree.error(node, f"{has}, but its children have {below} visits. {cause}")
    return None
