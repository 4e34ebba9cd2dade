"""The cases that every program meets: seeded, and small ones first."""

from collections.abc import Callable
from functools import cache

from minimax_core.analysis.generate import Dice
from minimax_core.checker.cases import Case, Twig, twig_of

_CLASSICS = (
    [1, 2],
    [[1, 2], 3],
    [[5, 6], [4, 7]],
    [[5, 6], [5, 1], [4, 9]],
    [[3, 12, 8], [2, 4, 6], [14, 5, 2]],
    [[-3, -5], [-4, -9]],
    [5, [[[4, 7], 1], 9]],
    [5, [[[6, 3], 9], 1]],
    [5, [[1, [3, 9]]]],
    [5, [[9, [7, 1]]]],
    [0, 1, -1],
    [[0, 2], [-1, 0]],
    [[2]],
    7,
)


def _grow(dice: Dice, height: int, draw: Callable[[], float], is_game: bool) -> Twig:
    again = is_game and dice.between(1, 5) == 1
    if height == 0:
        return Twig(draw())
    width = dice.pick((1, 2, 2, 2, 3, 3) if height > 2 else (1, 2, 2, 3, 3, 4))
    heights = [
        height - 1 if dice.between(0, 5) else dice.between(0, height - 1) for _ in range(width)
    ]
    children = tuple([_grow(dice, below, draw, is_game) for below in heights])
    return Twig(draw() if is_game else 0, children, again)


@cache
def trial_cases(is_game: bool) -> tuple[Case, ...]:
    """Each tree comes with both root players or at two depths, which exposes a careless cache."""
    dice = Dice("code lab")
    draws: list[tuple[int, Callable[[], float]]] = [
        (30, lambda: dice.between(1, 30)),
        (30, lambda: dice.between(-20, 20)),
        (15, lambda: dice.between(-1, 1)),
        (5, lambda: dice.between(-9, -1)),
        (5, lambda: dice.between(-9, 9) * 1500),
        (5, lambda: dice.between(-9, 9) * 10**12),
        (10, lambda: dice.between(-30, 30) / 10),
        (5, lambda: dice.between(1, 9) / 10000),
    ]
    twigs = [] if is_game else [twig_of(tree) for tree in _CLASSICS]
    for count, draw in draws:
        twigs += [_grow(dice, 1 + index * 5 // count, draw, is_game) for index in range(count)]
    if not is_game:
        # Only trees without ties can show wasted work, and deep ones seldom lack them by luck.
        for _ in range(16):
            twigs.append(_grow(dice, 4, iter(dice.shuffled(range(1, 200))).__next__, is_game))
        return tuple([Case(twig, first) for twig in twigs for first in (True, False)])
    return tuple(
        Case(twig._replace(again=False), index % 3 > 0, depth)
        for index, twig in enumerate(twigs)
        for depth in (1 + index % 2, dice.pick((0, 3, 3, 4, 6)))
    )


def has_fractions(case: Case) -> bool:
    return any(isinstance(twig.value, float) for twig in case.twig.walk())


def default_case(is_game: bool) -> Case:
    """A tree to step through when no test has failed."""
    if not is_game:
        return Case(twig_of([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    left = Twig(4, (Twig(3, (Twig(1), Twig(9))), Twig(7)))
    right = Twig(6, (Twig(5, (Twig(2), Twig(4))), Twig(8, (Twig(6), Twig(0)))))
    return Case(Twig(0, (left, right)), True, 2)
