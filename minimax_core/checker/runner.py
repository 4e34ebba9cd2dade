"""Calls the student's function on a case, and says how the call failed."""

import reprlib
from contextlib import suppress
from functools import cached_property
from numbers import Real
from typing import Any, Literal, NamedTuple

from minimax_core.checker.cases import Case, PracticeGame, Twig, arguments_after_node, right_answer
from minimax_core.checker.exercises import Exercise
from minimax_core.checker.pruning import Reading, can_probe, ordering_lines, type_hiding_probes
from minimax_core.checker.sandbox import Program, StudentError, Watcher
from minimax_core.model.game import MAX, MIN

_LINES_A_NODE = 1000
_LINES_A_CALL = 10_000
_LARGEST = 10**300  # a larger number cannot be shown as a float


class Failure(NamedTuple):
    kind: Literal["error", "no-number", "value", "spoiled", "waste"]
    case: Case
    got: float | str | None = None
    error: StudentError | None = None
    wasted: tuple[tuple[int, bool, bool], ...] = ()

    def resembles(self, other: "Failure") -> bool:
        return self.kind == other.kind and (self.error and self.error.cause) == (
            other.error and other.error.cause
        )


def plain_result(result: object) -> float | str | None:
    """A number or None as it is, and anything else as short text."""
    if result is None:
        return None
    if type(result) is int:
        return result if abs(result) < _LARGEST else "a huge number"
    if isinstance(result, Real) and not isinstance(result, bool) and result == result:
        number = float(result)
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    return reprlib.repr(result)


class Runner:
    """A loaded program. What its calls leave behind stays until the next `restart`."""

    def __init__(self, exercise: Exercise, program: Program) -> None:
        self.exercise = exercise
        self.program = program
        self._ordering_lines = ordering_lines(program.syntax)

    def restart(self) -> None:
        self._games: dict[tuple[Twig, bool], PracticeGame] = {}
        self._kept: list[Any] = []  # so that a cache keyed by id() never meets a reused one
        with self.program.running():
            self.program.load({"MAX": MAX, "MIN": MIN})
            self._function = self.program.get(self.exercise.function)

    def subject(self, case: Case) -> Any:
        """The nested lists, or the game."""
        if case.depth is None:
            return case.twig.nested()
        key = case.twig, case.maximizing
        if key not in self._games:
            self._games[key] = PracticeGame(case.tree())
        return self._games[key]

    def call(self, case: Case, subject: Any, watch: Watcher | None = None) -> float | str | None:
        self._kept.append(subject)
        first = (subject,) if case.depth is None else (subject, subject.start())
        rest = arguments_after_node(self.exercise, case)
        lines = _LINES_A_CALL + _LINES_A_NODE * len(list(case.twig.walk()))
        with self.program.running(lines, watch):
            return plain_result(self._function(*first, *rest))

    def prepare(self, case: Case) -> None:
        """Start afresh, up to the moment before this case's call."""
        self.restart()
        if case.earlier:
            with suppress(StudentError):
                self.call(case.earlier, self.subject(case.earlier))
        self.program.clear_output()

    def test_value(self, case: Case) -> Failure | None:
        subject, expected = self.subject(case), right_answer(self.exercise, case)
        try:
            got = self.call(case, subject)
        except StudentError as error:
            return Failure("error", case, error=error)
        if got != expected:
            return Failure("value" if isinstance(got, int | float) else "no-number", case, got)
        if case.depth is None and subject != case.twig.nested():
            again = None
            with suppress(StudentError):
                again = self.call(case, subject)
            if again != expected:
                return Failure("spoiled", case, again)
        return None

    def under_window(self, nested: list[int], maximizing: bool) -> object:
        """What an alpha-beta returns when called with α = 0 and β = 5, or None if it fails."""
        with suppress(StudentError), self.program.running():
            return self._function(nested, 0, 5, maximizing)
        return None

    @cached_property
    def is_fail_soft(self) -> bool:
        """Whether it heeds its window, and yet returns values outside it on both sides."""
        calls = (([7, 9], True), ([-7, -9], False), ([-7], True), ([7], False))
        return all(self.under_window(nested, side) == nested[0] for nested, side in calls)

    def test_pruning(self, case: Case) -> Failure | None:
        if not can_probe(case):
            return None
        is_fail_soft = self.is_fail_soft
        reading = Reading(case, self._ordering_lines)
        self.program.namespace.setdefault("type", type_hiding_probes)
        try:
            self.call(case, reading.probes)
        except StudentError:
            return None  # it handled real numbers, so the probes are to blame
        wasted = tuple(reading.wasted(is_fail_soft))
        expected = right_answer(self.exercise, case)
        return Failure("waste", case, expected, wasted=wasted) if wasted else None
