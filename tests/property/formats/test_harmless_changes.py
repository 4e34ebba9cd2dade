"""Spaces, line breaks, comments, letter case and captions give the same tree, or a question."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minimax_core import AmbiguousError, InputError, read_tree
from tests.property.formats.test_formats import FOR_EACH, WRITERS, lists, written
from tests.support.samples import SPELLINGS

CAPTIONS = [
    "Figure 1",
    "Fig. 5.2: A game tree",
    "Answer: 7",
    "Exercise 3 (10 points)",
    "Find the minimax value of this tree.",
]
COMMENT_MARKS = {"forest": "%", "qtree": "%", "tikz": "%", "mermaid": "%%", "dot": "//"}
# Where a notation's own grammar forbids a change, a refusal is right too.
NO_COMMENTS = {"efg", "berkeley", "sheet"}
CASE_SENSITIVE = {"efg", "berkeley", "dot", "qtree", "tikz", "forest"}
IN_LINES = {"adjacency", "cmput355", "berkeley", "outline", "mermaid", "sheet", "listing"}
# LaTeX allows no space inside `[.A` or `{forest}`.
BESIDE_A_MARK = r"(?<=\S)(?<!forest)(?: |(?=[,()\[\]{}:=;]))|(?<=[,()\[\]{}:=;])(?!\.|forest)"


def gist(text):
    tree = read_tree(text)
    return [(len(n.children), n.player if n.children else n.value) for n in tree.root.walk()]


def assert_same(changed, text, allowed=AmbiguousError):
    try:
        found = gist(changed)
    except allowed:
        return
    assert found == gist(text), changed


def insert(words, pattern, text, pick):
    places = [place.start() for place in re.finditer(pattern, text)] or [len(text)]
    place = places[pick % len(places)]
    return text[:place] + words + text[place:]


@pytest.mark.parametrize("name", WRITERS)
@FOR_EACH
@given(tree=lists, pick=st.integers(0, 999))
def test_in_each_notation(name, tree, pick):
    text = written(name, tree).rstrip("\n")
    caption = CAPTIONS[pick % len(CAPTIONS)]
    assert gist(f"{caption}\n{text}") == gist(f"{text}\n{caption}") == gist(text)
    assert_same(insert("\n", r"(?m)^", text, pick), text)
    assert_same(text.replace("\n", "  \n"), text)
    if name != "drawing":
        assert_same(insert(" ", BESIDE_A_MARK, text, pick), text)
    if name not in IN_LINES and name != "drawing":
        assert_same(insert("\n", r"(?<=[,\[({])(?!\.|forest)", text, pick), text)
    comment = f"{COMMENT_MARKS.get(name, '#')} see page 3, twice"
    allowed = InputError if name in NO_COMMENTS else AmbiguousError
    assert_same(insert(f"{comment}\n", r"(?m)^", text, pick), text, allowed)
    assert_same(insert(f"  {comment}", r"(?m)$", text, pick), text, allowed)
    for changed in (text.upper(), text.lower()):
        assert_same(changed, text, InputError if name in CASE_SENSITIVE else AmbiguousError)


@pytest.mark.parametrize("text", [text for *_, text in SPELLINGS], ids=lambda text: text[:24])
def test_no_spelling_gives_another_tree(text):
    changes = [text.upper(), text.lower()]
    changes += [f"{caption}\n{text}" for caption in CAPTIONS]
    changes += [f"{text}\n{caption}" for caption in CAPTIONS]
    if read_tree(text).format != "drawing":
        spaces = re.finditer(BESIDE_A_MARK, text)
        changes += [f"{text[: place.start()]} {text[place.start() :]}" for place in spaces]
    for changed in changes:
        assert_same(changed, text, allowed=InputError)


def test_a_comment_beside_a_drawings_only_stroke():
    assert gist("n\n|  # one move\n0") == gist("n\n|\n0")
