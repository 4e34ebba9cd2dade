"""Each reader gives back what was written, and meets any text with a tree or a clear error."""

import re
from fractions import Fraction
from math import inf

import hypothesis
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from minimax_core import AmbiguousError, InputError, draw, solve
from minimax_core.analysis.generate import random_tree
from minimax_core.formats.detect import read_tree
from minimax_core.formats.edit import edit_tree, rewrite
from minimax_core.formats.nested import write_nested
from minimax_core.model.values import require_value, write_value
from minimax_core.results.report import notes_of
from tests.support.samples import SPELLINGS
from tests.support.trees import RUNNING, TWO_PLY, all_settings, any_trees, chance_trees, shape
from tests.support.writers import (
    FOREIGN_WRITERS,
    as_adjacency,
    as_berkeley,
    as_cmput355,
    as_objects,
)

# A property that runs for each notation shares the usual number of examples among several.
FOR_EACH = hypothesis.settings(max_examples=hypothesis.settings.default.max_examples // 4)

numbers = st.integers(-99, 99) | st.fractions(-99, 99, max_denominator=1000)
values = numbers | st.sampled_from([inf, -inf])
lists = st.lists(
    st.recursive(values, lambda inner: st.lists(inner, min_size=1, max_size=3), max_leaves=12),
    min_size=1,
    max_size=3,
)
pieces = st.sampled_from(
    [*"\"\\#:=()[]{}“”'-,*/ ", "->", "max", "inf", "3", "é", "木", "a b", "//"]
)
labels = st.lists(pieces, max_size=4).map(lambda parts: " ".join("".join(parts).split()))
WRITERS = {
    "nested": write_nested,
    "adjacency": as_adjacency,
    "cmput355": as_cmput355,
    "objects": as_objects,
    "berkeley": as_berkeley,
    "efg": lambda tree: draw(solve(write_nested(tree).replace("inf", "100")), "efg"),
    "outline": lambda tree: draw(solve(write_nested(tree)), "tree"),
    **FOREIGN_WRITERS,
}


def nested_text(node):
    return f"[{', '.join(map(nested_text, node))}]" if isinstance(node, list) else str(node)


def written(name, tree):
    """The lists in a notation. Fractions that may be wins/visits are tested elsewhere."""
    text = WRITERS[name](read_tree(nested_text(tree), format="fractions"))
    try:
        read_tree(text)
    except AmbiguousError as question:
        assume("fractions" not in [offer.format for offer in question.offers])
    return text


def as_lists(node, finite=False):
    if node.children:
        return [as_lists(child, finite) for child in node.children]
    return max(-100, min(100, node.value)) if finite else node.value


@given(values | st.integers() | st.decimals(-9, 9, places=9).map(Fraction))
def test_a_written_number_reads_back(value):
    assert require_value(write_value(value)) == value


@pytest.mark.parametrize("name", WRITERS)
@FOR_EACH
@given(tree=lists)
def test_round_trip(name, tree):
    original = read_tree(nested_text(tree), format="fractions")  # and not wins/visits
    assert as_lists(original.root) == tree
    again = read_tree(written(name, tree))
    assert again.format == name
    if name != "labelled" and original.height > 1:
        assert again.notes == []
    assert as_lists(again.root) == as_lists(original.root, finite=name == "efg")


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "drawing"])
def test_round_trip_of_a_tree_larger_than_what_detection_looks_at(name):
    original = read_tree(write_nested(random_tree(4, 6, seed=1)))
    again = read_tree(WRITERS[name](original))
    assert (again.format, as_lists(again.root)) == (name, as_lists(original.root))


def outcome(text):
    """All that a reader is shown of a text."""
    try:
        tree = read_tree(text)
    except InputError as error:
        return str(error)
    return shape(tree.root), notes_of(tree)


NUMBER = re.compile(r"(?<![\w.])\d+(?!\w)")


@pytest.mark.parametrize("name", WRITERS)
@FOR_EACH
@given(tree=lists, pick=st.integers(0, 999))
def test_a_changed_number_or_bracket_shows(name, tree, pick):
    text = written(name, tree)
    places = [number.span() for number in NUMBER.finditer(text)]
    if name == "efg":  # its other numbers only tell information sets and outcomes apart
        places = [number.span() for number in re.finditer(r"(?<=\{ )\d+|(?<=, -)\d+", text)]
    changes = [text[:a] + str(int(text[a:b]) + 7) + text[b:] for a, b in places]
    nesting = r"(?<=\n) +(?=[\d*├└-])" if name in ("outline", "listing") else r"[\[\](){}]"
    changes += [text[: mark.start()] + text[mark.end() :] for mark in re.finditer(nesting, text)]
    if changes:
        assert outcome(changes[pick % len(changes)]) != outcome(text)


def test_every_number_of_a_text_without_notes_counts():
    for _, is_noted, text in SPELLINGS:
        for number in [] if is_noted else NUMBER.finditer(text):
            changed = text[: number.start()] + "77" + text[number.end() :]
            assert outcome(changed) != outcome(text), changed


@pytest.mark.parametrize("kind", ["dot", "tex", "txt", "tree", "efg"])
@FOR_EACH
@given(plain=any_trees, words=st.lists(labels, min_size=1, max_size=5), settings=all_settings)
def test_an_export_reads_back_with_the_same_value(kind, plain, words, settings):
    assume(plain.children or kind != "txt")
    text = rewrite(labelled(plain, words))
    if kind == "efg":
        text, settings = text.replace("inf", "9"), settings | {"depth": None}
    solution = solve(text, **settings)
    exported = draw(solution, kind)
    assert solve(exported).value == solution.value
    assert solve(exported, scores=settings["scores"]).value == solution.value


@pytest.mark.parametrize("kind", ["dot", "tex", "txt"])
@FOR_EACH
@given(plain=any_trees, settings=all_settings, pick=st.integers(0, 99))
def test_a_folded_picture_reads_back_with_the_same_value(kind, plain, settings, pick):
    assume(plain.children)
    solution = solve(plain.text(), **settings | {"fail": "soft"})
    nodes = list(solution.tree.root.walk())
    folds = {nodes[pick % len(nodes)].path: -1} if pick % len(nodes) else {}
    assert solve(draw(solution, kind, folds=folds)).value == solution.value


@given(
    st.integers(2, 4), st.integers(1, 3), st.sampled_from([" ", ", ", "\t", "\n", ";"]), st.data()
)
def test_round_trip_of_a_row_of_leaves(branching, depth, separator, data):
    row = data.draw(st.lists(values, min_size=branching**depth, max_size=branching**depth))
    tree = read_tree(separator.join(map(str, row)), branching=branching, format="fractions")
    assert (tree.format, tree.height) == ("leaves", depth)
    assert [node.value for node in tree.root.walk() if not node.children] == row


def labelled(plain, words):
    tree = read_tree(plain.text())
    for number, node in enumerate(tree.root.walk()):
        node.name = words[number % len(words)]
        node.move = words[number * 3 % len(words)] if node.parent else ""
    return tree


@given(any_trees, st.lists(labels, min_size=1, max_size=5))
def test_an_outline_carries_everything(plain, words):
    tree = labelled(plain, words)
    assert shape(read_tree(rewrite(tree)).root) == shape(tree.root)


@given(chance_trees, st.lists(labels, min_size=1, max_size=5))
def test_efg_carries_players_labels_and_chance(plain, words):
    solution = solve(rewrite(labelled(plain, words)))
    again = solve(draw(solution, "efg"))
    for ours, theirs in zip(solution.tree.root.walk(), again.tree.root.walk(), strict=True):
        for label, kept in ((ours.name, theirs.name), (str(ours), str(theirs))):
            # Gambit takes no label twice, and no backslash last.
            plain = label.rstrip("\\ ")
            assert not plain or re.fullmatch(rf"{re.escape(plain)}( #\d+)?", kept)
        assert ours.probability == theirs.probability
        assert solution.visit_of[ours].value == again.visit_of[theirs].value


SEEDS = [write(read_tree(TWO_PLY)) for write in WRITERS.values()] + [RUNNING, "1 2 3 4"]
slips = st.tuples(st.floats(0, 1), st.integers(0, 12), pieces | st.text(max_size=3) | st.just("\n"))


@pytest.mark.parametrize("text", SEEDS, ids=[*WRITERS, "names", "leaves"])
@FOR_EACH
@given(changes=st.lists(slips, min_size=1, max_size=4))
def test_a_damaged_file_gives_a_picture_or_a_placed_error(text, changes):
    for where, cut, inserted in changes:
        place = int(where * len(text))
        text = text[:place] + inserted + text[place + cut :]
    try:
        assert draw(solve(text)).startswith("<svg")
    except InputError as error:
        assert (error.line > 0 and error.column > 0) or "no tree" in error.message


@given(st.binary(max_size=30) | st.lists(pieces | st.just("\n"), max_size=14).map("".join))
def test_noise_gives_a_tree_or_an_error(noise):
    try:
        assert solve(noise).nodes_visited > 0
    except InputError as error:
        assert error.message.endswith((".", "?"))


edits = st.sampled_from(
    [
        ("add", ""),
        ("delete", ""),
        ("shift", "left"),
        ("shift", "right"),
        ("value", "-1/3"),
        ("name", "max: 3"),
        ("move", "a -> b"),
        ("player", "chance"),
        ("player", "min"),
        ("player", "max"),
    ]
)


@given(st.sampled_from(SEEDS), st.lists(st.tuples(st.integers(1, 99), edits), max_size=6))
def test_edits_leave_a_readable_tree_and_every_other_player_alone(text, steps):
    for pick, (action, argument) in steps:
        tree = read_tree(text)
        nodes = list(tree.root.walk())[1:]
        if not nodes:
            return
        node, size = nodes[pick % len(nodes)], tree.root.size
        change = {"add": 1, "delete": -node.size}.get(action, 0)
        others = {n.path: n.player for n in nodes if n.children and n is not node}
        text, selected = edit_tree(tree, node.path, action, argument)
        edited = read_tree(text)
        assert edited.root.size == size + change
        assert edited.find(selected) is not None
        if action not in ("delete", "shift"):
            assert {path: edited.find(path).player for path in others} == others
