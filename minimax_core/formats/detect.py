"""Reads a tree from any text: finds its notation, and runs the stages before and after that."""

import gc
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from minimax_core.formats.captions import stray_numbers
from minimax_core.formats.choices import STORED, check_format, join_format, split_format
from minimax_core.formats.decoding import decode_text
from minimax_core.formats.leftovers import confirm_leftovers
from minimax_core.formats.notations import FORMAT_TITLES, NUMBERS, notation_of
from minimax_core.formats.python_lists import text_of_lists
from minimax_core.formats.questions import settle
from minimax_core.formats.reading import Reading, Span
from minimax_core.formats.stages import framing
from minimax_core.formats.stages.graph import CycleError
from minimax_core.formats.stages.loops import settle_loop
from minimax_core.formats.stages.non_trees import refuse_board, refuse_matrix, refuse_non_tree
from minimax_core.formats.stages.odds import settle_odds
from minimax_core.formats.stages.outcomes import (
    mask_outcomes,
    outcome_readings,
    settle_outcomes,
)
from minimax_core.formats.stages.payoffs import settle_payoffs
from minimax_core.formats.stages.players import (
    doubt_chance,
    take_first_player,
    take_players_from_names,
)
from minimax_core.formats.stages.setting_lines import (
    give_levels,
    may_give_bounds,
    read_levels_line,
    read_settings_line,
)
from minimax_core.formats.stages.sizes import follow_sizes
from minimax_core.formats.stages.slips import confirm_leaves
from minimax_core.model.counts import CountsTextError
from minimax_core.model.errors import (
    MATRIX_FORMAT,
    Ambiguity,
    AmbiguousError,
    InputError,
    LimitError,
    MatrixTextError,
    Offer,
    ShapeError,
    quote,
)
from minimax_core.model.game import CHANCE, Player
from minimax_core.model.settings import Settings
from minimax_core.model.tree import GraphTextError, Tree

_MOST_BLOCKS = 12
_KEYED_COUNTS = r"(?i)\b[wtq] ?= ?\d{1,9},? n ?= ?\d"


def may_bring_settings(text: str, format: str | None) -> bool:
    """Tell cheaply whether a text may set `Tree.defaults`. It errs only towards yes."""
    clue = re.search(r"Searched with|start_state|(?i:window|beta ?=|β)|\bMax \$?[-−\d∞]", text)
    answer = re.search("stated-depth|mover-scores", format or "")
    return bool(clue or answer) or may_give_bounds(text)


def read_tree(
    source: str | bytes | Sequence[Any] | Mapping[Any, Any],
    root: str = "max",
    branching: int | None = None,
    format: str | None = None,
) -> Tree:
    """Read a tree in any format.

    Args:
        source: The text, a file's bytes, nested lists of numbers, or a dict of children.
        root: Who moves first, "max" or "min", unless the text says.
        branching: Children per node, if the text is a flat row of leaves.
        format: How to read a text that can be read in several ways, such as "leaves".

    Raises:
        InputError: With the line, the column and the cause.
        AmbiguousError: If a guess would decide the result. It carries the `readings`.
    """
    side = root.value if isinstance(root, Player) else root
    Settings.of({"root": side, "branching": branching, "format": format})  # refuses bad ones
    if isinstance(source, bytearray):
        source = bytes(source)
    is_typed = isinstance(source, str | bytes)
    if not isinstance(source, str | bytes):
        source = text_of_lists(source)
        if branching and not re.search(r"[\[(]", source[1:]):
            format = format or "leaves"
    asked = split_format(format)
    if MATRIX_FORMAT in asked:
        raise MatrixTextError
    check_format(asked, FORMAT_TITLES)
    reading = Reading(decode_text(source), asked, branching)
    with _collector_paused():
        try:
            if is_typed and _may_hold_counts(reading):
                from minimax_core.formats.counts import read_scores  # which few trees need

                tree = read_scores(reading, lambda attempt: _read(attempt, Player(root)))
            else:
                tree = _read(reading, Player(root))
        except (AmbiguousError, CountsTextError, LimitError, MatrixTextError):
            raise
        except InputError as error:
            if re.search(_KEYED_COUNTS, reading.text):
                error.message += " For wins and visits, write a node a line, as in A 5/9."
            if isinstance(error, CycleError):
                error.message += " Remove one, or write a graph with arrows, as in A -> B."
            if reading.is_graph or reading.loop:
                raise
            with suppress(InputError):  # a spreadsheet's error stands for a number that is lost
                numbers = stray_numbers(Reading(reading.text).code)
                if NUMBERS.name not in asked and any(islice(numbers, 1, 2)):
                    error.offers += (Offer(NUMBERS.title, NUMBERS.name),)
            raise
    if tree.loop:
        raise GraphTextError(tree)
    return tree


def _may_hold_counts(reading: Reading) -> bool:
    if "wins-visits" in reading.asked:
        return True
    is_export = "minimax-outline" in reading.text or reading.text.lstrip().startswith("EFG 2")
    is_settled = "fractions" in reading.asked or is_export
    return not is_settled and "/" in reading.text and bool(re.search(r"\d ?/ ?\d", reading.text))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which would rescan the many objects that reading makes."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _read(reading: Reading, first: Player) -> Tree:
    """Read a text. If that fails, try with wins and losses, or with curly quotes as delimiters."""
    try:
        scored = settle(reading, lambda attempt: _build_tree(attempt, first), _essence)
        return _as_outcomes(reading, first, scored) or scored
    except InputError as error:
        if type(error) is AmbiguousError or NUMBERS.name in reading.asked:
            raise
        refuse_non_tree(reading, error)
        is_final = isinstance(error, LimitError | MatrixTextError)
        if not is_final and (tree := _read_outcomes(reading, first)):
            return tree
        has_both = '"' in reading.text and re.search("[“”„]", reading.text)
        if reading.has_mixed_quotes or not has_both:
            raise
        reading.has_mixed_quotes = True
        return _read(reading.again(reading.asked), first)


def _as_outcomes(reading: Reading, first: Player, tree: Tree) -> Tree | None:
    """Read unknowns that are only W, L and perhaps D as outcomes, unless the text was stored."""
    letters = {name.lower() for name in tree.unknowns}
    if STORED in reading.asked or letters - {"d"} != {"w", "l"}:
        return None
    if outcomes := _read_outcomes(reading, first):
        offers = reading.offers({"no-outcomes": "unknowns"})
        outcomes.ambiguities.append(Ambiguity("The letters were read as outcomes.", offers))
    return outcomes


def _read_outcomes(reading: Reading, first: Player) -> Tree | None:
    """Read a text whose leaves are all wins, losses and draws. Return None for any other."""
    for word in outcome_readings(reading):
        attempt = reading.again([*reading.asked, word])
        try:
            return settle(attempt, lambda again: _build_tree(again, first), _essence)
        except InputError as error:
            is_row_of_words = isinstance(error, ShapeError) and not re.search(r"\d", reading.text)
            if is_row_of_words or type(error) is AmbiguousError:
                raise
    return None


def _essence(tree: Tree) -> object:
    """Return all of a tree that bears on a result, which its names and estimates do not."""
    nodes = list(tree.root.walk())
    turns = [(node.player, node.seat) if node.children else node.written for node in nodes]
    moves = [(node.size, node.probability, node.same_as and node.same_as.path) for node in nodes]
    return turns, moves, tree.defaults


def _choose_block(reading: Reading, first: Player, blocks: list[Span]) -> Span:
    """Return the code block that the reader asked for, or else the likeliest to hold the tree."""
    chosen = [int(word[6:]) for word in reading.asked if word.startswith("block-")]
    if chosen and chosen[0] > len(blocks):
        raise InputError(f"The text has {len(blocks)} code blocks, and none of number {chosen[0]}.")
    if chosen or len(blocks) == 1:
        return blocks[chosen[0] - 1 if chosen else 0]
    # Each try passes over the whole text, so a long one gets fewer.
    tries = max(2, min(_MOST_BLOCKS, 1_000_000 // len(reading.text)))
    with_digits = [
        n for n, span in enumerate(blocks, 1) if re.search(r"\d", reading.text[slice(*span)])
    ]
    heights, failed = {}, []
    for number in with_digits[:tries]:
        try:
            tree = _build_tree(reading.again([*reading.asked, f"block-{number}"]), first)
        except InputError:
            failed.append(number)
            continue
        if tree.root.size > 2:  # a program's output, such as `Value: 3`, reads as one leaf
            heights[number] = tree.height
    trees = sorted(heights, key=lambda number: heights[number] < 2)
    if len(trees) < 2:
        return blocks[(trees or failed or with_digits or [1])[0] - 1]
    readings = {f"block-{n}": f"the tree in code block {n}" for n in trees[:4]}
    reading.ask(blocks[trees[0] - 1][0], "Several code blocks hold a tree.", readings)
    return blocks[trees[0] - 1]


def _question_unknowns(reading: Reading, names: list[str]) -> None:
    """Refuse a board that passed for a tree, and note unknowns that may be mistyped digits."""
    refuse_board(reading)
    for name in names:
        if name[0] in "OoIl":
            reading.note(f"{quote(name)} starts with a letter, so it was read as an unknown.")


def _build_tree(reading: Reading, first: Player) -> Tree:
    """Run all the stages in order, and give the tree their notes and settings."""
    if blocks := framing.code_blocks(reading):
        framing.keep_block(reading, _choose_block(reading, first, blocks), blocks)
    read_settings_line(reading)
    levels = read_levels_line(reading)
    masks = mask_outcomes(reading)
    framing.strip_framing(reading)
    notation = notation_of(reading)
    reading.is_last_resort = notation.is_last_resort
    root = notation.read(reading)
    settle_outcomes(reading, root, masks)
    if levels and reading.loop:
        raise InputError(f"{reading.loop} Such a graph has no levels. Give each node its player.")
    give_levels(reading, root, levels)
    if notation.has_loose_odds:
        settle_odds(reading, root)
    is_outline = notation.name == "outline"
    settle_payoffs(reading, root, may_hide_tuples=notation.has_loose_odds, is_outline=is_outline)
    if reading.unused and not root.children:  # what looks like a lone leaf is a part of the rest
        raise reading.error(root.offset, "No tree was found in this text. Try [[3, 12], [2, 4]].")
    has_rest = bool(reading.unused)
    take_first_player(reading, root, first)
    doubt_chance(reading, root, first)
    tree = Tree(root, first, reading.text, reading.player_names)
    if take_players_from_names(reading, root, is_likely=not notation.has_plain_names):
        tree = Tree(root, first, reading.text, reading.player_names)
    if reading.loop:
        settle_loop(reading, tree)
    if tree.unknowns:
        _question_unknowns(reading, tree.unknowns)
    if has_rest and not (notation.name in ("outline", "drawing") and tree.height > 1):
        refuse_matrix(reading)
    if has_rest:
        follow_sizes(reading, tree)
        # A number beside a row may give its shape, in words that are not known here.
        values = {node.value for node in root.walk() if node.value is not None}
        confirm_leftovers(reading, known=() if notation.name == "leaves" else values)
    confirm_leaves(reading, root)
    tree.format, tree.notes, tree.pair_sum = notation.name, reading.all_notes(), reading.pair_sum
    tree.ambiguities, tree.passed_over = reading.ambiguities, reading.passed_over()
    tree.defaults, tree.fixed = reading.defaults, reading.fixed
    tree.asked, tree.branching = join_format(reading.asked) or None, reading.branching
    if first is Player.MIN and tree.root.player not in (first, CHANCE):
        mover = tree.players[0] if tree.has_payoffs else "MAX"
        tree.notes.append(f"The text itself puts {mover} at the root, so {mover} moves first.")
    return tree
