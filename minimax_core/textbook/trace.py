"""Watches the lines of a search as they run, and keeps the moments worth a step.

The search is run a second time under `sys.settrace`. Parts of the tree that are not on show
return their recorded values at once, so a trace costs no more than its picture.
"""

import sys
from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise
from types import FrameType
from typing import Any, Literal

from minimax_core.model.algorithm import SearchFunction
from minimax_core.model.game import CHANCE, MIN
from minimax_core.model.tree import Node
from minimax_core.model.values import Value
from minimax_core.textbook.listing import StepKind
from minimax_core.textbook.search import Visit
from minimax_core.textbook.solution import Solution


@dataclass(slots=True)
class Event:
    """A line that has just run, with the call's variables before and after it."""

    solution: Solution
    kind: StepKind | Literal["enter", "folded", "return"]
    function: str
    line: int
    visit: Visit[Node]
    before: dict[str, Any]
    after: dict[str, Any]
    searched: int = 0  # how many of the node's children have returned
    cause: Node | None = None  # of a cut: the ancestor that set the bound which was crossed

    @property
    def child(self) -> Visit[Node]:
        """The child that has just returned."""
        return self.visit.children[self.searched - 1]

    @property
    def is_cut_by_alpha(self) -> bool:
        """Whether a cut is made because the node's value is too low, and not too high."""
        if self.visit.player is not CHANCE:
            return self.visit.player is MIN
        high, alpha = self.after["high"], self.after["alpha"]
        return bool(high < alpha if self.solution.settings.cutoff == "strict" else high <= alpha)


def trace(solution: Solution, shown: Container[Node], opened: Container[Node]) -> list[Event]:
    """Run a search again, and return its events at the `shown` nodes.

    A node that is not `opened` is searched in a single event.
    """
    return _Tracer(solution, shown, opened).run()


@dataclass(slots=True)
class _TracedCall:
    """A running call, with the step that its present line will make."""

    visit: Visit[Node]
    arguments: list[Any]  # after the game and the state
    searched: int = 0
    running: tuple[StepKind, int, dict[str, Any]] | None = None


class _Tracer:
    """A second run of a search, which follows its lines."""

    def __init__(self, solution: Solution, shown: Container[Node], opened: Container[Node]) -> None:
        self.solution = solution
        self.shown = shown
        self.opened = opened
        self.events: list[Event] = []
        self.calls: list[_TracedCall] = []
        self.listing = solution.listing
        self.codes = {id(code) for code in self.listing.functions}  # hashing code itself is slow
        self.functions: dict[str, SearchFunction] = {}
        self.listing.bind(self._watch)

    def run(self) -> list[Event]:
        root, depth, (alpha, beta) = self.solution.root, self.solution.depth, self.solution.window
        first = self.functions[self.listing.function_for(root.player).co_name]
        debugger = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            self._call(first, root, self.listing.first_arguments(depth, alpha, beta))
        finally:
            sys.settrace(debugger)
        return self.events

    def _watch(self, function: SearchFunction) -> SearchFunction:
        self.functions[function.__name__] = function

        count = len(self.listing.parameters)

        def recurse(
            game: object, state: Node, a: Any = None, b: Any = None, c: Any = None
        ) -> Value:
            caller = self.calls[-1]
            siblings = caller.visit.children
            visit = siblings[caller.searched]
            caller.searched += 1
            if state in self.shown:
                sys._getframe(1).f_trace_lines = True
                return self._call(function, visit, [a, b, c][:count])
            # Of a run of children that are not on show, only the last is followed.
            is_last = caller.searched == len(siblings)
            ends_run = is_last or siblings[caller.searched].state in self.shown
            sys._getframe(1).f_trace_lines = ends_run
            return self._returned(visit)

        return recurse

    def _call(self, function: SearchFunction, visit: Visit[Node], given: list[Any]) -> Value:
        if visit.children:
            kind: Literal["enter", "folded"] = "enter" if visit.state in self.opened else "folded"
            arguments = dict(zip(self.listing.parameters, given, strict=True))
            name, line = function.__name__, function.__code__.co_firstlineno
            self.events.append(Event(self.solution, kind, name, line, visit, {}, arguments))
            if kind == "folded":
                return self._returned(visit)
        self.calls.append(_TracedCall(visit, given))
        game, state = self.solution.game, visit.state
        match given:  # no *args, as in the first run
            case [a, b, c]:
                value = function(game, state, a, b, c)
            case [a, b]:
                value = function(game, state, a, b)
            case [a]:
                value = function(game, state, a)
            case _:
                value = function(game, state)
        self.calls.pop()
        return value

    def _returned(self, visit: Visit[Node]) -> Value:
        negated = self.solution.settings.method.negates and visit.player is MIN
        return -visit.value if negated else visit.value

    def _source_of_bound(self, name: str) -> Node | None:
        """The ancestor that set the running call's "alpha" or "beta", unless it never moved."""
        place = self.listing.parameters.index(name)
        widest = self.solution.bounds[name == "beta"]
        for call, caller in pairwise(reversed(self.calls)):
            bound = call.arguments[place]
            if caller.visit.player is CHANCE:  # which gives each outcome a window of its own
                return None if bound == widest else caller.visit.state
            if bound != caller.arguments[place]:
                return caller.visit.state
        return None

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        return self._on_line if id(frame.f_code) in self.codes else None

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        solution, call, name = self.solution, self.calls[-1], frame.f_code.co_name
        if call.running:
            kind, line, before = call.running
            after = frame.f_locals.copy()
            step = Event(solution, kind, name, line, call.visit, before, after, call.searched)
            if kind == "cut":
                step.cause = self._source_of_bound("alpha" if step.is_cut_by_alpha else "beta")
            self.events.append(step)
            call.running = None
        # Not by its line: Python 3.14 reports none for a `return` that follows a finished loop.
        if event == "return" and call.visit.children:
            line, last = frame.f_lineno, frame.f_locals.copy()
            self.events.append(Event(solution, "return", name, line, call.visit, last, last))
        if event == "line" and frame.f_lineno in self.listing.steps:
            kind = self.listing.steps[frame.f_lineno]
            old = frame.f_locals.copy() if kind in ("choose", "bound") else {}
            call.running = kind, frame.f_lineno, old
        return self._on_line
