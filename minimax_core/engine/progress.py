"""A running search's budget, and the best answer that it has so far."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from time import perf_counter
from typing import Generic

from minimax_core.engine.findings import Analysis, Budget
from minimax_core.model.game import Move

SECONDS_BETWEEN_REPORTS = 0.2
_NODES_BETWEEN_CHECKS = 32


class OutOfBudget(Exception):
    """Unwinds a search."""


class Progress(Generic[Move]):
    def __init__(
        self,
        answer: Analysis[Move],
        budget: Budget,
        report: Callable[[Analysis[Move]], None] | None = None,
    ) -> None:
        self.answer = answer
        self.nodes = 0
        self._budget = budget
        self._report = report
        self._started = self._reported = perf_counter()
        self.allow(1)

    def allow(self, share: float) -> None:
        """Stop the search once this share of the whole budget is spent."""
        nodes, seconds = self._budget.nodes, self._budget.seconds
        self._most_nodes = inf if nodes is None else int(nodes * share)
        self._deadline = inf if seconds is None else self._started + seconds * share
        self._next_check: float = 0

    def count_node(self) -> None:
        if self.nodes >= self._next_check:
            now = perf_counter()
            if self.nodes >= self._most_nodes or now >= self._deadline:
                raise OutOfBudget
            if now - self._reported >= SECONDS_BETWEEN_REPORTS:
                self.improve(self.answer)
            self._next_check = min(self.nodes + _NODES_BETWEEN_CHECKS, self._most_nodes)
        self.nodes += 1

    def improve(self, answer: Analysis[Move]) -> None:
        self.answer = answer
        if self._report:
            self._report(self.result())
        self._reported = perf_counter()

    def result(self) -> Analysis[Move]:
        return replace(self.answer, nodes=self.nodes, moves=dict(self.answer.moves))
