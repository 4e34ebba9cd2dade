"""A starting window and the extremes over all orders, against brute force."""

from itertools import permutations, product
from math import factorial, inf, prod
from random import Random

import pytest

from minimax_core import draw, exam_answer, solve
from minimax_core.analysis.ordering import extreme_order
from minimax_core.textbook.solution import Solution

RULES = [{"cutoff": c, "fail": f} for c in ("equal", "strict") for f in ("soft", "hard")]
EDGES = [-inf, 0, 1, 2, 3, 4, 5, inf]


def outline(dice, height, players, depth=0):
    """A ragged tree with many ties, in which a player may move twice."""
    if depth == height or (depth and dice.random() < 0.25):
        return "  " * depth + f"{dice.randint(0, 5)}\n"
    children = [
        outline(dice, height, players, depth + 1) for _ in range(dice.choice((1, 2, 2, 3, 4)))
    ]
    player = dice.choice(players) if dice.random() < 0.25 else ("MAX", "MIN")[depth % 2]
    return "  " * depth + f"{player}\n" + "".join(children)


def window(dice):
    return sorted(dice.sample(EDGES, 2))


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_window_gives_the_value_or_a_true_bound(rules):
    for seed in range(150):
        dice = Random(seed)
        text = outline(dice, 3, ("MAX", "MIN", "CHANCE"))
        alpha, beta = window(dice)
        bounds = dice.choice([None, (-1, 6)])
        order = dice.choice(["left", "right"])
        truth = solve(text)
        found = solve(text, window=(alpha, beta), bounds=bounds, order=order, **rules)
        if found.bound is None:
            assert found.value == truth.value
            assert {move.index for move in found.best_moves} <= {m.index for m in truth.best_moves}
        elif found.bound == "lower":
            assert truth.value >= found.value >= beta
            assert (found.fails, found.best_move) == ("high", None)
        else:
            assert truth.value <= found.value <= alpha
            assert (found.fails, found.best_move) == ("low", None)
        if alpha < truth.value < beta:
            assert found.fails is None
        if seed % 5 == 0:
            assert found.shown_value in exam_answer(found)
            for kind in ("tree", "txt", "dot", "tex", "efg"):
                assert solve(draw(found, kind)).shown_value == found.shown_value


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_extremes_are_those_of_all_permutations(rules):
    tried, dice = 0, Random(1)
    while tried < 100:
        has_chance = dice.random() < 0.2
        text = outline(dice, dice.randint(2, 5), ("MAX", "CHANCE" if has_chance else "MIN"))
        found = solve(
            text,
            algorithm="alphabeta",
            window=dice.choice([None, None, sorted(dice.sample(EDGES[2:], 2))]),
            bounds=None if has_chance else dice.choice([None, (-1, 6), (0, 6)]),
            order=dice.choice(["left", "right"]),
            **rules,
        )
        inner = [node for node in found.tree.root.walk() if node.children]
        if not 8 <= prod(factorial(len(node.children)) for node in inner) <= 600:
            continue
        tried += 1
        counts = [
            Solution(
                found.tree, found.settings, orders=dict(zip(inner, order, strict=True))
            ).leaves_evaluated
            for order in product(*[permutations(node.children) for node in inner])
        ]
        for fewest, wanted in ((True, min(counts)), (False, max(counts))):
            leaves, tree = extreme_order(found, fewest)
            assert leaves == wanted == Solution(tree, found.settings).leaves_evaluated, text
