"""Tries a program on every case, and reports the smallest failure."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minimax_core.checker.cases import Case
from minimax_core.checker.diagnose import Diagnosis, diagnose, diagnose_error, is_leaf_test_error
from minimax_core.checker.exercises import Exercise
from minimax_core.checker.runner import Failure, Runner
from minimax_core.checker.sandbox import Program, StudentError
from minimax_core.checker.shrink import shrink
from minimax_core.checker.trials import has_fractions, trial_cases

_LINES_TO_SHRINK = 2_000_000


class Verdict(NamedTuple):
    """`failure` is None for right code, and for code that fails before it meets a tree."""

    passed: bool
    trees: int
    output: str
    diagnosis: Diagnosis
    line: int = 0
    failure: Failure | None = None


def judge(exercise: Exercise, source: str) -> Verdict:
    program = None
    try:
        program = Program(source)
        return _judge(Runner(exercise, program))
    except StudentError as error:
        output = program.output if program else ""
        return Verdict(False, 0, output, diagnose_error(error), error.line)


def _judge(runner: Runner) -> Verdict:
    cases = trial_cases(runner.exercise.name == "depth-limited")
    runner.restart()
    passed: list[Case] = []
    remark = ""
    for case in cases:
        failure = runner.test_value(case)
        if not failure:
            passed.append(case)
        elif failure.error and is_leaf_test_error(failure.error) and has_fractions(case):
            remark = " Its leaf test accepts only whole numbers, so fractions were left out."
        else:
            return _explain(runner, runner.test_value, failure, passed)
    output = runner.program.output
    if runner.exercise.name == "alphabeta":
        runner.restart()
        for case in passed:
            if failure := runner.test_pruning(case):
                return _explain(runner, runner.test_pruning, failure, passed)
    praise = f"Your function is right on all {len(passed)} trees.{remark}"
    return Verdict(True, len(passed), output, Diagnosis("", praise))


def _explain(
    runner: Runner, test: Callable[[Case], Failure | None], failure: Failure, passed: Sequence[Case]
) -> Verdict:
    program = runner.program
    trees, output = len(passed) + (failure.kind != "waste"), program.output
    last_line = program.lines_run + _LINES_TO_SHRINK

    def afresh(case: Case) -> Failure | None:
        runner.prepare(case)
        return test(case)

    def while_affordable(case: Case) -> Failure | None:
        return afresh(case) if program.lines_run < last_line else None

    suspects = [failure.case._replace(earlier=earlier) for earlier in (None, *reversed(passed))]
    repeated = next(filter(None, map(while_affordable, suspects)), None)
    if repeated:
        failure = shrink(repeated, while_affordable)
        afresh(failure.case)  # for the prints of this call alone
        output = program.output
        diagnosis = diagnose(runner, failure)
    else:
        diagnosis = Diagnosis(
            "leak",
            "This call went wrong after many others, and is right on its own. Does your function "
            "keep something between calls, or depend on chance?",
        )
    line = failure.error.line if failure.error else 0
    return Verdict(False, trees, output, diagnosis, line, failure)
