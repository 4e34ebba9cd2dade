"""A problem as a self-marking question, whatever system is to mark it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from html import escape
from itertools import count, groupby, pairwise
from math import ceil, floor
from typing import NamedTuple
from zlib import crc32

from minimax_core.model.game import CHANCE
from minimax_core.model.tree import Node
from minimax_core.model.values import read_value, show_value, write_value
from minimax_core.practice.marking import key_of
from minimax_core.practice.problem import Problem, SearchProblem
from minimax_core.views.narration.words import edge_label, join_words, place_name
from minimax_core.views.table import Raw, Table
from minimax_core.views.tree.svg import draw_svg

_ASCII = str.maketrans({"−": "-", "≤": "<=", "≥": ">=", "≠": "!="})
_NUMBER = re.compile(r"(?<!\w)\d+(?:[./]\d+)?")  # without its sign
_CONDITION = re.compile(r"(\S+) ([<>!]?=|[<>]) (\S+)")
_TURNED = str.maketrans("<>", "><")
_TRAILING_ZEROS = re.compile(r"(\.\d*[1-9])0+\b|\.0+\b")
_LEADING_ZERO = re.compile(r"\b0(?=\.)")
_EXTRA_PLACES = 4  # a student may give this many more decimal places than are asked for


class Blank(NamedTuple):
    """What to ask for, and the key's text for each answer that is right."""

    label: str
    right: Sequence[str]
    choices: Sequence[str] = ()
    caption: str = ""  # of the table or list that it stands in
    column: str = ""  # in a table, where the label heads its row
    places: int = 2  # the fewest decimal places to which a number may be rounded

    @property
    def name(self) -> str:
        return f"{self.label} / {self.column}" if self.column else self.label

    def spellings(self) -> list[str]:
        """Every text that is marked as right."""
        if self.choices:
            found = [form for text in self.right for form in (text, text.replace("−", "-"))]
        else:
            found = [form for text in self.right for form in _spellings(text, self.places)]
        return list(dict.fromkeys(found))


class BankQuestion(NamedTuple):
    """A problem's task, its picture with a description in words, and its blanks."""

    name: str
    task: str
    svg: str
    description: str
    blanks: list[Blank]

    def html(self, picture_address: str, fields: Sequence[str]) -> str:
        """The question as HTML. `fields` has the quiz system's code for each blank."""
        placed = zip(self.blanks, fields, strict=True)
        rows = [
            _group_html(caption, list(group))
            for caption, group in groupby(placed, key=lambda pair: pair[0].caption)
        ]
        picture = f'<img src="{picture_address}" alt="{quiz_text(self.description)}"'
        picture += ' style="max-width:100%;height:auto">'
        return f"<p>{quiz_text(self.task)}</p><p>{picture}</p>{''.join(rows)}"


def bank_digest(title: str, groups: Mapping[str, Sequence[BankQuestion]]) -> str:
    """A name that keeps this bank apart from other imports. It is made without the seed."""
    return f"{crc32(repr([title, groups]).encode()):08x}"


def _group_html(caption: str, placed: list[tuple[Blank, str]]) -> str:
    """The blanks under one caption, each given with its field, as a list or a table."""
    heading = f"<p><b>{quiz_text(caption)}</b></p>" if caption else ""
    columns = dict.fromkeys(blank.column for blank, _ in placed if blank.column)
    if not columns:
        return heading + "".join(f"<p>{quiz_text(b.label)}: {field}</p>" for b, field in placed)
    rows = [
        [quiz_text(label), *[Raw(field) for _, field in row]]
        for label, row in groupby(placed, key=lambda pair: pair[0].label)
    ]
    return heading + Table(["", *map(quiz_text, columns)], rows, has_row_headings=True).html()


def quiz_text(text: str, syntax: str = "{}[]") -> Raw:
    """Text as HTML for a quiz system, with entities for the marks that it would read as syntax."""
    return Raw(escape(text).translate({ord(mark): f"&#{ord(mark)};" for mark in syntax}))


def _spellings(text: str, places: int) -> Iterator[str]:
    """The usual ways to type a number, a tuple of numbers, or a condition."""
    plain = text.translate(_ASCII)
    forms = [plain, text, text.replace("−", "-")]
    forms.append(_NUMBER.sub(lambda number: str(Fraction(number[0])), plain))
    forms += _with_decimals(plain, places)
    if (value := read_value(plain)) is not None:
        forms += [form.replace(".", ",") for form in forms]
        if value > 0:
            forms.append(f"+{plain}")
    forms += [form.replace("∞", word) for form in forms for word in ("inf", "infinity")]
    if condition := _CONDITION.fullmatch(plain):
        name, relation, number = condition.groups()
        forms.append(f"{number} {relation.translate(_TURNED)} {name}")
    for form in forms:
        for spaced in (form, form.replace(" ", "")):
            yield from (spaced, spaced.strip("()"))


def _with_decimals(text: str, fewest: int) -> Iterator[str]:
    """The text with its numbers as decimals, none rounded to fewer places than `fewest`."""

    def decimal(match: re.Match[str], places: int, half_up: bool) -> str:
        scaled = Fraction(match[0]) * 10**places
        if places < fewest and scaled.denominator > 1:
            return write_value(Fraction(match[0]))
        rounded = floor(scaled + Fraction(1, 2)) if half_up else ceil(scaled - Fraction(1, 2))
        whole, rest = divmod(rounded, 10**places)
        return f"{whole}.{rest:0{places}}"

    for places in range(1, fewest + _EXTRA_PLACES + 1):
        for half_up in (True, False):
            padded = _NUMBER.sub(partial(decimal, places=places, half_up=half_up), text)
            trimmed = _TRAILING_ZEROS.sub(r"\1", padded)
            yield from (trimmed, _LEADING_ZERO.sub("", trimmed))
            if places <= fewest:
                yield padded


def _places_needed(problem: Problem) -> int:
    """The fewest decimal places at which no number of the problem can pass for another."""
    leaves = [_score(node) for node in problem.root.walk() if not node.children]
    numbers = _NUMBER.findall(" ".join(["0", *leaves, *problem.answers.values()]))
    gap = min([b - a for a, b in pairwise(sorted(set(map(Fraction, numbers))))], default=1)
    return next(places for places in count(2) if gap * 10**places > 1)


def _score(leaf: Node) -> str:
    return leaf.formula.shown if leaf.formula else show_value(leaf.payoffs or leaf.value or 0)


def bank_question(name: str, problem: Problem) -> BankQuestion:
    task = problem.task
    if problem.asks_cuts:  # a picture in a quiz cannot be marked up
        task = "Trace alpha-beta on this tree."
    places = _places_needed(problem)
    blanks = [blank._replace(places=places) for blank in blanks_of(problem)]
    notes = _how_to_type(problem, places)
    svg = draw_svg(problem.picture())
    description = problem.description or _describe(problem)
    return BankQuestion(name, " ".join([task, *problem.rules(), *notes]), svg, description, blanks)


def _how_to_type(problem: Problem, places: int) -> Iterator[str]:
    if problem.has_windows:
        yield "Type inf for ∞, and pruned in each blank of a node that is not reached."
    if any(row.choices for form in problem.forms() for row in form.rows):
        yield f"Type a condition such as {problem.tree.unknowns[0]} <= 5, or always, or never."
    elif problem.tree.has_payoffs:
        yield "Type payoffs like (3, 1)."
    elif problem.tree.has_chance:
        yield f"Type a fraction in lowest terms, or as a decimal rounded to {places} places."


def blanks_of(problem: Problem) -> Iterator[Blank]:
    """All that a problem asks: its forms, then the values in its picture, then the best move."""
    asked: set[str] = set()
    for form in problem.forms():
        for row in form.rows:
            keys = row.keys[:1] if row.choices else row.keys
            for key, column in zip(keys, form.columns or [""], strict=False):
                asked.add(key)
                right = problem.answers.get(key, "pruned")
                yield Blank(row.heading, [right], problem.choices, form.caption, column)
    for node in problem.asked_nodes:
        if (key := key_of("value", node)) not in asked:
            yield Blank(f"Value of {place_name(node)}", [problem.answers[key]])
    if problem.asks_cuts and isinstance(problem, SearchProblem):
        yield Blank("Number of leaves read", [str(problem.solution.leaves_evaluated)])
    if problem.asks_move:
        moves = problem.moves
        # Canvas ignores case, so it could not tell the move a from the move A.
        if len({name.translate(_ASCII).lower() for name in moves.values()}) < len(moves):
            moves = {path: f"{path}: {name}" for path, name in moves.items()}
        yield Blank("Best move", [moves[path] for path in problem.best_moves], [*moves.values()])


def _describe(problem: Problem) -> str:
    """All that the picture shows, for a reader who cannot see it."""
    tree = problem.tree

    def phrase(node: Node) -> str:
        board = f" with the board {tree.illustrate(node).text}" if tree.illustrate else ""
        if node.children or board:
            return place_name(node) + board
        return f"the leaf {place_name(node)} worth {_score(node)}"

    sentences = []
    for node in problem.inner:
        mover = tree.mover_name(node)
        below = [
            f"{phrase(c)} by {edge_label(c)}" if edge_label(c) else phrase(c) for c in node.children
        ]
        chooses = "chance picks" if node.player is CHANCE else f"{mover} chooses"
        listed = join_words(below) if len(below) < 7 else ", ".join(below)
        sentences.append(f"At {phrase(node)}, {chooses} among {listed}.")
    return " ".join(["A game tree, with its moves from left to right.", *sentences])
