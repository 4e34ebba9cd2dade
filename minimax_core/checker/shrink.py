"""Makes a failing case as small and plain as it can be while it still fails."""

from collections.abc import Callable, Iterator

from minimax_core.checker.cases import Case, Twig
from minimax_core.checker.runner import Failure


def shrink(failure: Failure, test: Callable[[Case], Failure | None]) -> Failure:
    tried = {failure.case}
    while True:
        for case in simpler_cases(failure.case):
            if case not in tried:
                tried.add(case)
                found = test(case)
                if found and found.resembles(failure):
                    failure = found
                    break
        else:
            return failure


def simpler_cases(case: Case) -> Iterator[Case]:
    """The boldest changes come first."""
    twig, depth = case.twig, case.depth
    if case.earlier and case.earlier.twig == twig:  # a stale cache needs the same tree twice
        for other in _simpler_twigs(twig):
            yield case._replace(twig=other, earlier=case.earlier._replace(twig=other))
    for child in twig.children:
        below = depth and depth - 1
        yield Case(child._replace(again=False), case.maximizing == child.again, below, case.earlier)
    for other in _simpler_twigs(twig):
        yield case._replace(twig=other)
    if depth:
        yield case._replace(depth=depth - 1)
    if not case.maximizing:
        yield case._replace(maximizing=True)
    if case.earlier:
        for earlier in simpler_cases(case.earlier):
            yield case._replace(earlier=earlier)


def _simpler_twigs(twig: Twig) -> Iterator[Twig]:
    yield from _smaller(twig)
    values = sorted({each.value for each in twig.walk()} - {0})
    ranks = {value: rank for rank, value in enumerate(values, 1)}
    yield twig.revalued(lambda value: ranks.get(value, 0))
    negatives = sum(value < 0 for value in values)
    if negatives:
        yield twig.revalued(lambda value: value and ranks[value] - negatives - (value < 0))


def _smaller(twig: Twig) -> Iterator[Twig]:
    children = twig.children
    for index in range(len(children) if len(children) > 1 else 0):
        yield twig._replace(children=children[:index] + children[index + 1 :])
    yield from list(twig.walk())[1:]
    if twig.again:
        yield twig._replace(again=False)
    for index, child in enumerate(children):
        for other in _smaller(child):
            yield twig._replace(children=(*children[:index], other, *children[index + 1 :]))
