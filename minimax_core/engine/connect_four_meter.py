"""Counts the nodes of the Connect Four searches, and stops them when their allowance is spent."""

import sys
from collections.abc import Callable
from math import inf
from time import perf_counter

from minimax_core.engine.findings import Budget

REPORT_SECONDS = 0.2
# The rest of a time budget goes on freeing the tables and handing over the result.
SEARCH_SHARE = 0.95
UNLIMITED = sys.maxsize


class AllowanceSpentError(Exception):
    """Unwinds a search. Its tables stay true, so a second attempt soon regains the lost ground."""


class Meter:
    """A search does `if meter.nodes >= meter.next_check: meter.check()`, then counts its node.

    That is inlined, since a call for each node would cost a tenth of the speed.
    """

    def __init__(self, budget: Budget | None = None, nodes_per_check: int = 256) -> None:
        budget = budget or Budget()
        self.nodes = 0
        self.next_check = 0
        self.on_progress: Callable[[], None] | None = None
        self._nodes_per_check = nodes_per_check
        self._node_limit = UNLIMITED if budget.nodes is None else budget.nodes
        self._turn_end = self._node_limit
        now = perf_counter()
        self._deadline = inf if budget.seconds is None else now + SEARCH_SHARE * budget.seconds
        self._next_report = now + REPORT_SECONDS

    def allow(self, nodes: int) -> None:
        """Starts a turn of this many nodes, or of what is left of the budget."""
        self._turn_end = min(self.nodes + nodes, self._node_limit)
        self.next_check = self.nodes

    def spent(self) -> bool:
        return self.nodes >= self._node_limit or perf_counter() >= self._deadline

    def check(self) -> None:
        now = perf_counter()
        if self.nodes >= self._turn_end or now >= self._deadline:
            raise AllowanceSpentError
        if now >= self._next_report and self.on_progress:
            self._next_report = now + REPORT_SECONDS
            self.on_progress()
        self.next_check = min(self.nodes + self._nodes_per_check, self._turn_end)

    def count(self) -> None:
        if self.nodes >= self.next_check:
            self.check()
        self.nodes += 1
