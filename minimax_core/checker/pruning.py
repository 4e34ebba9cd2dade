"""Finds the leaves that an alpha-beta reads and should have pruned."""

import ast
import sys
from collections.abc import Callable
from math import inf
from types import FrameType
from typing import Any

from minimax_core.checker.cases import Case
from minimax_core.checker.sandbox import FILE_NAME

_USES = ("lt", "le", "gt", "ge", "neg", "mul", "rmul", "sub", "rsub", "int", "float")


class Probe(float):
    """A leaf that reports being compared. It passes for an int in any leaf test.

    It is a float because comparing a float with a subclass of int never asks the subclass.
    """

    report: Callable[["Probe"], None]

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return int

    def __deepcopy__(self, memo: object) -> "Probe":
        return self

    def __format__(self, style: str) -> str:
        return format(float.__int__(self), style)

    def __repr__(self) -> str:
        return format(self)


def _reporting(name: str) -> Callable[..., Any]:
    def method(self: Probe, *others: Any) -> Any:
        self.report(self)
        return getattr(float, name)(float.__add__(self, 0), *others)

    return method


for _use in _USES:
    setattr(Probe, f"__{_use}__", _reporting(f"__{_use}__"))


def type_hiding_probes(*arguments: Any) -> Any:
    """Stands in for `type`, so that `type(node) is int` holds for a probe."""
    found: Any = type(*arguments)
    return int if found is Probe else found


def ordering_lines(module: ast.Module) -> set[int]:
    """The lines that sort by a key. A look at a leaf to order the moves is no search of it."""
    return {
        line
        for node in ast.walk(module)
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", getattr(node.func, "attr", "")) in ("sorted", "sort")
        and any(keyword.arg == "key" for keyword in node.keywords)
        for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
    }


def can_probe(case: Case) -> bool:
    """Without ties, the two cut-off rules agree."""
    values = [twig.value for twig in case.twig.walk() if not twig.children]
    return len(set(values)) == len(values) and all(isinstance(value, int) for value in values)


class Reading:
    """A tree of probes, and the order in which they were first used."""

    def __init__(self, case: Case, ignored_lines: set[int]) -> None:
        self._ignored_lines = ignored_lines
        self._maximizing = case.maximizing
        self._order: dict[float, int] = {}
        self._tree = case.twig.nested()
        self.probes = case.twig.nested(self._probe)

    def wasted(self, is_fail_soft: bool) -> list[tuple[int, bool, bool]]:
        """Each leaf read in vain, whether Max should have cut, and whether the cut-off is deep.

        The yardstick searches in the student's own order, with the strict rule. Unless their code
        is known to be fail-soft it is fail-hard, the correct variant that prunes least.
        """
        wasted = []

        def search(node: Any, alpha: float, beta: float, maximizing: bool, near: float) -> float:
            if not isinstance(node, list):
                return float(node)
            best = -inf if maximizing else inf
            children = sorted(node, key=self._first_use)
            for index, child in enumerate(children):
                window = (max(alpha, best), beta) if maximizing else (alpha, min(beta, best))
                value = search(child, *window, not maximizing, best)
                best = max(best, value) if maximizing else min(best, value)
                if best > beta if maximizing else best < alpha:
                    is_deep = best <= near if maximizing else best >= near
                    skipped = _leaves(children[index + 1 :])
                    wasted.extend([(x, maximizing, is_deep) for x in skipped if x in self._order])
                    break
            return best if is_fail_soft else min(max(best, alpha), beta)

        search(self._tree, -inf, inf, self._maximizing, 0)
        return wasted

    def _first_use(self, node: Any) -> float:
        return min([self._order.get(leaf, inf) for leaf in _leaves(node)])

    def _probe(self, value: float) -> Probe:
        probe = Probe(value)
        probe.report = self._record
        return probe

    def _record(self, probe: Probe) -> None:
        frame: FrameType | None = sys._getframe() if self._ignored_lines else None
        while frame:
            if frame.f_code.co_filename == FILE_NAME and frame.f_lineno in self._ignored_lines:
                return
            frame = frame.f_back
        self._order.setdefault(float.__int__(probe), len(self._order))


def _leaves(node: Any) -> list[int]:
    return [leaf for child in node for leaf in _leaves(child)] if isinstance(node, list) else [node]
