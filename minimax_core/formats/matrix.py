"""Reads a matrix game, which is rows of numbers with or without labels, or asks what is meant."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import Any

from minimax_core.formats.cells import Cell
from minimax_core.formats.choices import check_format, split_format
from minimax_core.formats.decoding import decode_text
from minimax_core.formats.leftovers import confirm_leftovers, confirm_words
from minimax_core.formats.matrix_cells import LATEX_START, PAIR, RULE, SPACED_COMMAS, Row, is_entry
from minimax_core.formats.matrix_layout import EXAMPLE, Layout
from minimax_core.formats.python_lists import text_of_lists
from minimax_core.formats.questions import settle
from minimax_core.formats.reading import Reading, Span
from minimax_core.formats.stages.commas import settle_commas, settle_number
from minimax_core.formats.stages.framing import code_blocks, keep_block
from minimax_core.model.errors import MATRIX_FORMAT, MAX_MATRIX_TEXT, InputError, LimitError, quote
from minimax_core.model.formula import is_surely_formula
from minimax_core.model.matrix import MAX_MATRIX_SIDE, Cells, Matrix
from minimax_core.model.values import Value, simplest

_TOO_LONG = f"A matrix's text has at most {MAX_MATRIX_TEXT:,} characters. Use a smaller matrix."
_MARGIN_ROW = r"col(?:umn|\.)? max\w*|probability|total|sum"
_MARGIN_COLUMN = r"row min\w*|probability|total|sum"
_COMMA_NUMBER = r"[-−–+]?\d++,\d++%?"
_SPACED_NUMBER = r"(?<![^\t;,\n])[-−]?[1-9]\d{0,2}(?:[ \u202f]\d{3})++(?![^\t;,.\n])"
# One whole matrix: in LaTeX, in lists, or as a run of lines with several numbers under any heading.
_WHOLE_MATRICES = (
    rf"(?s)(?:{LATEX_START.pattern})(?:(?!\\end\{{).)*+(?:\\end\{{[\w*]*+\}})?",
    r"(?:\[\s*+){3}(?s:.*)|[\[{]\s*+[\[{](?:[^\]}]|[\]}](?![\s,]*+[\]}]))*+(?:.[\s,]*+.)?"
    r"|\[[^\[\];]*+;[^\[\]]*+\]",
    r"(?m)(?:^.++\n)??(?:^(?=.*?\d[^\w\n.]++\d).++\n?){2,}+",
)
_SOLUTION = r"\n\nValue .*+\nMax picks a row(?:.++\n?)++"  # as an exported text ends
# The entries are taken for the row player's scores.
_OTHER_SIDE = (
    r"(?i)\brow(?: player)?(?: \w++){0,2} (?:minimi[sz]\w*+|pays|loss\w*+)"
    r"|\bcolumn(?: player)?(?: \w++){0,2} maximi[sz]\w*+|\b(?:loss|cost) (?:matrix|table)"
    r"|\brow player['’]s (?:loss|cost)\w*+|\b(?:to|of|for) the column player"
)
# In a table of pairs both players want more, and the row player's payoff comes first.
_OTHER_PAYOFFS = (
    r"(?i)\b(?:minimi[sz]\w*+|costs?|loss(?:es)?|years|(?:lower|smaller|less) is better)\b"
    r"|\bcolumn\b[^.,;\n]{0,30}\bfirst\b|\bfirst\b(?:(?!\brow)[^.,;\n]){0,40}\bcolumn\b"
)
_TUPLE_IN_A_ROW = r"(?:[\[(]|\{[^:]*+: )[\[(]\("
_TRIPLE = r"\([^(),\n]*+(?:,[^(),\n]*+){2,}+\)"
_ROW_OF_TRIPLES = rf"(?m)^[^(\[\n]*+{_TRIPLE}[ \t|&]++{_TRIPLE}"
# The row player's name, which textbooks print before one of the rows' labels.
_SIDE_NAME = r"(?im)^ *+(?:player|prisoner|firm) \w{1,3}+(?= ++[^\W\d]\w*+ ++\(?[-−\d])"
_MOST_OFFERED = 6


def read_matrix(source: str | bytes | Sequence[Any], format: str | None = None) -> Matrix:
    """Read a matrix, or raise an `AmbiguousError` whose offers each hold a `format` to pass."""
    if not isinstance(source, str | bytes):
        source = text_of_lists(source)
        if not re.match(_TUPLE_IN_A_ROW, source):
            source = source.replace("(", "[").replace(")", "]")
    asked = split_format(format)
    check_format(asked, [MATRIX_FORMAT])
    reading = Reading(decode_text(source, if_too_large=_TOO_LONG), asked)
    matrix = settle(reading, _build_matrix, lambda matrix: (matrix.cells, matrix.second_payoffs))
    return replace(matrix, ambiguities=tuple(reading.ambiguities))


def is_only_a_matrix(text: str) -> bool:
    """Tell whether a text is laid out as nothing but a matrix would be, even a faulty one."""
    if re.search(r"(?i)\b(?:parent|child(?:ren)?|lea(?:f|ves))\b|tikzpicture|forest|\\Tree", text):
        return False
    if re.match(r"(?i)\s*root\b.*\n[ \t]+\S", text):  # and its indented children
        return False
    layout = _rows_of_numbers(text)
    if latex := LATEX_START.search(text):
        return layout is not None or "matrix" in latex[0]
    if layout is None:
        return False
    # Brackets, arrows and colons are a tree's marks too, so they are allowed only under a heading.
    code = layout.reading.body
    if re.search(r"(?m)^[ \t]+\w+ ?\([^()]*\):", code):  # a node of an outline, with its estimate
        return False
    cells = [cell.text for row in layout.rows for cell in row]
    if all(cell.startswith("(") for cell in cells) and not re.search(r"[\[({=>]", code):
        return True  # rows of pairs, whose own brackets are hidden in the code
    above = code[: layout.rows[0][0].offset] if layout.column_labels() else code
    if re.search(r"[\[{=]|->|→|[\w)]: *\S", above) or re.search(r"(?m)^\s*[\[(].*[\[(]", above):
        return False
    is_ruled = "|" in text and any(RULE.fullmatch(line) for line in text.split("\n"))
    is_even = len(set(map(len, layout.rows))) == 1
    return is_ruled or (layout.has_row_labels and (is_even or bool(layout.column_labels())))


def may_be_a_matrix(text: str, even: bool) -> bool:
    """Tell whether a text has rows of numbers, all of one length if `even`."""
    layout = _rows_of_numbers(text)
    return layout is not None and (not even or len(set(map(len, layout.rows))) == 1)


def _rows_of_numbers(text: str) -> Layout | None:
    """Return the layout of a text if it is mostly rows of several numbers, and else None."""
    try:
        layout = _layout(Reading(text))
    except InputError:
        return None
    entries = layout.entries
    numbers = sum(is_entry(cell.text) for row in entries for cell in row)
    wide = sum(len(row) > 1 for row in entries)
    is_headed = layout.has_row_labels and len(entries) > 1 and len(layout.column_labels()) > 1
    is_wide = wide > max(1, len(entries) // 2) or (is_headed and wide > 0)
    return layout if is_wide and 4 * numbers >= 3 * sum(map(len, entries)) else None


def _layout(reading: Reading) -> Layout:
    if len(reading.text) > MAX_MATRIX_TEXT:
        raise LimitError(_TOO_LONG)
    if solution := re.search(_SOLUTION, reading.body):
        reading.put_aside([solution.span()])
    names = list(re.finditer(_SIDE_NAME, reading.body))
    if len(names) == 1 and re.search(r"\d, ?[-−\d]", reading.body):
        reading.put_aside([names[0].span()])
    _keep_one_matrix(reading)
    if len(triples := list(re.finditer(_ROW_OF_TRIPLES, reading.body))) > 1:
        say = "These cells seem to hold three or more payoffs, and each is taken for a row."
        reading.confirm(triples[0].start(), say)
    _settle_separators(reading)
    return Layout(reading)


def _keep_one_matrix(reading: Reading) -> None:
    """Erase all but one matrix, and ask which if there are several."""
    blocks = code_blocks(reading) or [(0, len(reading.body))]
    spans: list[Span] = []
    for start, end in blocks:
        finds = (re.compile(whole).finditer(reading.code, start, end) for whole in _WHOLE_MATRICES)
        inside = next(filter(None, ([found.span() for found in each] for each in finds)), [])
        if len(inside) > 1:
            spans += inside
        elif re.search(r"\d[^\w.]++\d" if spans else r"\d", reading.code[start:end]):
            spans.append((start, end))
    choices = {f"block-{number}": span for number, span in enumerate(spans[:_MOST_OFFERED], 1)}
    readings = {
        word: f"the matrix from line {_first_line(reading, s)}" for word, s in choices.items()
    }
    if unknown := [w for w in reading.asked if w.startswith("block-") and w not in choices]:
        raise InputError(f"This text has no {unknown[0]}. Use a word that a question offers.")
    kept = spans[0] if spans else blocks[0]
    if len(spans) > 1:
        if kept not in blocks and not LATEX_START.search(reading.body):
            readings = {"rows": "one matrix with all the rows"} | readings
        word = reading.ask(kept[0], "This text may hold several matrices.", readings)
        kept = choices.get(word) or next(block for block in blocks if block[1] > kept[0])
    keep_block(reading, kept, [span for span in spans if not kept[0] <= span[0] < kept[1]])


def _first_line(reading: Reading, span: Span) -> int:
    return reading.line_of(span[1] - len(reading.body[slice(*span)].lstrip()))


def _settle_separators(reading: Reading) -> None:
    """Ask about a space or a comma between digits, if entries are parted in another way too."""
    if re.search(r"[\t;,]", reading.code) and (grouped := re.search(_SPACED_NUMBER, reading.code)):
        say = f"{quote(grouped[0])} may be one number, or several."
        readings = {"list-commas": "separate numbers", "thousands": "thousands"}
        if reading.ask(grouped.start(), say, readings) == "thousands":
            reading.body = re.sub(
                _SPACED_NUMBER, lambda n: "".join(n[0].split()).rjust(len(n[0])), reading.body
            )
    code = reading.code
    number = re.search(r"(?<![\d.])\d++,\d++", code)
    if not number or re.search(r'[\t"|&]|;.*\n.*;|\( *+[-−]?\d', code):  # cells show the meaning
        return
    readings = {"list-commas": "separate numbers", "decimal-commas": "decimals"}
    if re.search(r"\d,\d{3}\b", code):
        readings["thousands"] = "thousands"
    say = f"The comma in {quote(number[0])} can be read in several ways."
    is_mixed = re.search(r"\d, ++[-−]?\d|\d,0\d\d\b", code) and not re.search(SPACED_COMMAS, code)
    if is_mixed and reading.ask(number.start(), say, readings) != "list-commas":
        settle_commas(reading)


def _build_matrix(reading: Reading) -> Matrix:
    """Check the rows, drop any margins, and read the numbers."""
    layout = _layout(reading)
    heading, rows, width = layout.column_labels(), layout.entries, layout.width
    if not heading and layout.heading and not layout.heading[0].text:
        raise reading.error(
            layout.heading[0].offset,
            f"The heading names {len(layout.heading) - 1} columns, and the rows have {width}. "
            "Give each column one label.",
        )
    layout.leave_out(heading[:-width] if heading else layout.heading)
    heading = heading[-width:]
    names = [row[0] for row in layout.rows] if layout.has_row_labels else []
    rows = _with_points(reading, rows)
    if names[1:] and _is_margin(reading, names[-1], _MARGIN_ROW, max, [*zip(*rows, strict=False)]):
        names, rows = names[:-1], rows[:-1]
        width = len(heading) or len(rows[0])
    _check_shape(layout, rows, width)
    if heading[1:] and _is_margin(reading, heading[-1], _MARGIN_COLUMN, min, rows):
        heading, rows = heading[:-1], [row[:-1] for row in rows]
    for lines, noun in (([row[0] for row in rows], "rows"), (rows[0], "columns")):
        if len(lines) > MAX_MATRIX_SIDE:
            message = f"This matrix has {len(lines):,} {noun}, and the limit is {MAX_MATRIX_SIDE}."
            raise reading.limit_error(lines[MAX_MATRIX_SIDE].offset, message)
    cells, seconds = _values(reading, rows)
    confirm_words(reading, _OTHER_PAYOFFS if seconds else _OTHER_SIDE)
    confirm_leftovers(reading)
    labels = [tuple(cell.text.rstrip(":") for cell in side) for side in (names, heading)]
    return Matrix(cells, labels[0], labels[1], tuple(reading.all_notes()), second_payoffs=seconds)


def _with_points(reading: Reading, rows: list[Row]) -> list[Row]:
    """Rewrite the entries whose commas mark decimals or group thousands."""
    cells = [cell for row in rows for cell in row]
    numbers = [cell for cell in cells if re.fullmatch(_COMMA_NUMBER, cell.text)]
    may_be_pairs = all(PAIR.fullmatch(cell.text) for cell in cells)
    may_be_pairs &= not any(re.search(r",0\d", cell.text) for cell in numbers)  # as in 1,05
    if not numbers or (may_be_pairs and numbers != cells):
        return rows
    decimals = [cell for cell in numbers if not re.search(r"\b[1-9]\d{0,2},\d{3}\b", cell.text)]
    if decimals:
        text, offset = decimals[0]
        say = f"The comma in {quote(text)} may mark a decimal, or part two numbers."
        readings = {"decimal-commas": "decimals", "pairs": "pairs of payoffs"}
        if may_be_pairs and reading.ask(offset, say, readings) == "pairs":
            return rows
        is_plain = may_be_pairs or re.search(r'[\t;"|&]', reading.body)
        if "decimal-commas" not in reading.asked and not is_plain:
            reading.confirm(offset, f"The comma in {quote(text)} is taken for a decimal point.")
        reading.note("Commas within cells were read as decimal points.")
    pointed = {cell: cell.text.replace(",", ".") for cell in numbers if decimals}
    return [
        [Cell(pointed.get(c) or settle_number(reading, c.offset, c.text), c.offset) for c in row]
        for row in rows
    ]


def _is_margin(
    reading: Reading,
    label: Cell,
    usual_labels: str,
    extreme: Callable[[list[Value]], Value],
    across: Sequence[Sequence[Cell]],
) -> bool:
    """Tell whether the last row or column only sums up the others, and note it if so.

    It does if it has one of the `usual_labels`, or if it is called max or min and holds that
    `extreme` of each line that runs `across` it.
    """
    is_margin = bool(re.fullmatch(usual_labels, label.text.lower()))
    if label.text.lower() == extreme.__name__:
        lines = [[_value(reading, cell) for cell in line] for line in across]
        is_margin = all(line[1:] and line[-1] == extreme(line[:-1]) for line in lines)
    if is_margin:
        reading.note(f"{quote(label.text)} was read as a margin, and not as a strategy.")
    return is_margin


def _check_shape(layout: Layout, rows: list[Row], width: int) -> None:
    for number, (row, line) in enumerate(zip(rows, layout.rows, strict=False), 1):
        if len(row) == width:
            continue
        for cell in row:  # a faulty entry is the likelier cause
            if not PAIR.fullmatch(cell.text):
                _value(layout.reading, cell)
        model = next((n for n, other in enumerate(rows, 1) if len(other) == width), 0)
        raise layout.reading.error(
            (row[width] if len(row) > width else line[-1]).offset,
            f"Row {number} has {len(row)} {'entry' if len(row) == 1 else 'entries'}, and "
            f"{f'row {model}' if model else 'the heading'} has {width}. Give every row one "
            "number for each column.",
        )
    if not width:
        raise layout.reading.error(layout.rows[0][0].offset, f"This is no number. {EXAMPLE}")


def _values(reading: Reading, rows: list[Row]) -> tuple[Cells, Cells]:
    """Read the row player's payoffs, and the column player's if pairs have no one sum."""
    cells = [cell for row in rows for cell in row]
    payoffs = {cell: pair.groups() for cell in cells if (pair := PAIR.fullmatch(cell.text))}
    if len(payoffs) < len(cells):
        return tuple(tuple(_value(reading, cell) for cell in row) for row in rows), ()
    pairs = {cell: [reading.value(cell.offset, word) for word in payoffs[cell]] for cell in cells}
    firsts, seconds = (tuple(tuple(pairs[c][seat] for c in row) for row in rows) for seat in (0, 1))
    if len(set(map(sum, pairs.values()))) > 1:
        return firsts, seconds
    reading.note("The pairs all have one sum, so each was read as its first payoff.")
    return firsts, ()


def _value(reading: Reading, cell: Cell) -> Value:
    text, offset = cell
    if not text:
        raise reading.error(offset, "This cell is empty. Write its number, even a 0.")
    if PAIR.fullmatch(text):
        message = f"{quote(text)} has a comma. Write a number in every cell, or a pair in all."
        raise reading.error(offset, message)
    if not is_entry(text) and is_surely_formula(text):  # which a tree would take for an unknown
        raise reading.error(offset, f"{quote(text)} is not a number. A matrix has no unknowns.")
    value = reading.value(offset, text.removesuffix("%"))
    if abs(value) == inf:
        raise reading.error(offset, "A mix has no average with ∞. Use a large number.")
    return simplest(value * Fraction(1, 100)) if text.endswith("%") else value
