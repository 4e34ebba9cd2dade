"""Probabilities among a node's children are read as such, or asked about."""

from fractions import Fraction

import pytest

from minimax_core import AmbiguousError, InputError, solve

TREE = "A (max): R 2\nB = 8\nR (chance): "


@pytest.mark.parametrize(
    "line",
    [
        "1/4 B, 3/4 4",
        "B 0.25, 4 0.75",
        "25% B; 75% 4",
        "B 25 %, 4 75 %",
        "¼ B, ¾ 4",
        "B (1/4), 4 (3/4)",
        "B (.25) 4 (.75)",
        "B [0.25], 4 [0.75]",
        "(1/4) B, (3/4) 4",
        "1/4 B, 1/2 6, 1/4 0  # a comment",
    ],
)
def test_plain_odds_are_read(line):
    assert solve(TREE + line).value == 5


@pytest.mark.parametrize("line", ["1/2 A, 1/2 5", "A 0.5, W 0.5\nW = 5", "0.5 A, 0.5 W\nW = 5"])
def test_odds_in_a_loop(line):
    assert solve(f"A (max): R 2\nR (chance): {line}").value == 5


@pytest.mark.parametrize(
    "text",
    [
        TREE + "1/4 B 3/4 4",
        TREE + "0.3 B 0.3 4",
        TREE + "1/4 B, 4",
        TREE + "B 25, 4 75",
        TREE + "1 B, 3 4",
        TREE + "(0.25, B), (0.75, 4)",
        TREE + "1/2 B, 1/2 [1, 2]",
        "A: R 2\nR (chance): 0.25 0.5, 0.75 0.5",
        "A: R 2\nR: 0.25 B, 0.75 4\nB = 8",
        "A -> R\nR (chance) -> B 0.25\nR -> C 0.75\nB = 8\nC = 4",
        "{'A': ['R', 2], 'R': [0.25, 'B', 0.75, 'C'], 'B': 8, 'C': 4}",
        "Node,Type,Children,Value\nA,max,R 2,\nR,chance,0.25 B 0.75 C,\nB,,,8\nC,,,4",
    ],
)
def test_what_may_be_odds_is_asked_about(text):
    with pytest.raises(AmbiguousError, match="probabilities"):
        solve(text)
    assert solve(text, format="stored").value == solve(text, format="as-is").value


def test_odds_must_add_up():
    with pytest.raises(InputError, match=r"add up to 0\.6"):
        solve(TREE + "0.3 B, 0.3 4")


@pytest.mark.parametrize("line", ["B 1 0 3", "B, 0.5, 0.5", "B, 1, -1, 4", "B, [-2 5]"])
def test_outcomes_without_odds_are_equally_likely(line):
    assert solve(TREE + line).value == 3


def test_a_stored_text_opens_as_it_did_beside_the_question():
    stored = solve(TREE + "1/2 B, 1/2 5", format="stored")
    assert stored.value == Fraction(7, 2)
    odds = stored.tree.ambiguities[0].offers[1].format
    assert solve(TREE + "1/2 B, 1/2 5", format=odds).value == Fraction(13, 2)


@pytest.mark.parametrize(
    ("outcomes", "value"),
    [("1/4 3, 3/4 5", Fraction(9, 2)), ("3 (1/4), 5 (3/4)", Fraction(9, 2)), ("3 5", 4)],
)
def test_a_chance_node_can_be_the_whole_tree(outcomes, value):
    assert solve(f"R (chance): {outcomes}").value == value


def test_a_word_on_chance_beside_a_single_move_is_asked_about():
    text = "Use expectimax.\ntree = [3, 5]"
    with pytest.raises(AmbiguousError):
        solve(text)
    assert solve(text, format="odds").value == 4
