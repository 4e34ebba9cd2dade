"""Names the likely mistake behind a failure, and says so where it cannot."""

import ast
from math import inf
from typing import NamedTuple

from minimax_core.checker.cases import Case, Twig, call_text, right_answer
from minimax_core.checker.mistakes import known_mistakes, wrong_answer
from minimax_core.checker.runner import Failure, Runner
from minimax_core.checker.sandbox import StudentError
from minimax_core.checker.trials import has_fractions, trial_cases
from minimax_core.model.values import show_value

_HUGE = 10**15
_LEAF_TEST_ERRORS = ("is not iterable", "has no len()", "is not subscriptable", "not reversible")


class Diagnosis(NamedTuple):
    mistake: str
    text: str


def diagnose(runner: Runner, failure: Failure) -> Diagnosis:
    if failure.case.earlier:
        return Diagnosis(
            "leak",
            f"This call is right on its own, and wrong after "
            f"{call_text(runner.exercise, failure.case.earlier)}. Something outlives a call: a "
            "global, a mutable default argument, or a cache whose key leaves out an argument.",
        )
    if failure.error:
        return diagnose_error(failure.error)
    if failure.kind == "spoiled":
        return Diagnosis(
            "changes-tree",
            "Your function changes the tree, so a second call on it goes wrong. Read the lists "
            "without changing them.",
        )
    if failure.kind == "waste":
        return _diagnose_waste(runner, failure)
    if failure.got is None:
        return Diagnosis(
            "no-return", "Your function returned None. Every path through it must return a value."
        )
    if failure.kind == "no-number":
        return Diagnosis(
            "not-a-number",
            f"Your function returned {failure.got}. Return only the value, as one number.",
        )
    return _diagnose_value(runner, failure)


def diagnose_error(error: StudentError) -> Diagnosis:
    if is_leaf_test_error(error):
        return Diagnosis(
            "leaf-test", f"{error.message}. A leaf is treated as a list: test for a leaf first."
        )
    if "NoneType" in error.message and "not supported between" in error.message:
        return Diagnosis(
            "no-return",
            f"{error.message}. Does a call end without a return, or the best value start as None?",
        )
    if "'tuple'" in error.message and "not supported between" in error.message:
        return Diagnosis(
            "not-a-number", f"{error.message}. Does a call return a pair in place of one number?"
        )
    if "positional argument" in error.message and not error.line:
        return Diagnosis("signature", f"{error.message}. Use the parameters that the task gives.")
    return Diagnosis(error.cause, error.message)


def is_leaf_test_error(error: StudentError) -> bool:
    is_number = "'int'" in error.message or "'float'" in error.message
    return is_number and any(words in error.message for words in _LEAF_TEST_ERRORS)


def _answer(runner: Runner, case: Case) -> float | str | None:
    try:
        return runner.call(case, runner.subject(case))
    except StudentError:
        return None


def _diagnose_value(runner: Runner, failure: Failure) -> Diagnosis:
    name, is_game = runner.exercise.name, failure.case.depth is not None
    runner.restart()
    # A leaf test for int alone is no mistake, so fractions count only where they are the trouble.
    fractions = has_fractions(failure.case)
    sample = [case for case in trial_cases(is_game)[::3] if fractions or not has_fractions(case)]
    answers = {case: _answer(runner, case) for case in sample} | {failure.case: failure.got}

    def explains(mistake: str, start: tuple[float, float] = (-inf, inf)) -> bool:
        return all(wrong_answer(name, mistake, c, start) == got for c, got in answers.items())

    for mistake, text in known_mistakes(name).items():
        if explains(mistake):
            return Diagnosis(mistake, text)
    if name == "alphabeta" and (
        runner.under_window([3], True) == 5 or runner.under_window([3], False) == 0
    ):
        return Diagnosis(
            "returns-bound",
            "A node returns the other player's bound. Return the best value found, or else alpha "
            "at a Max node and beta at a Min node.",
        )
    start = _start_value(runner, True, is_game), _start_value(runner, False, is_game)
    if explains("", start) or (failure.got in start and failure.got not in (-inf, inf)):
        shown = " or ".join(dict.fromkeys(show_value(x) for x in start if abs(x) != inf))
        return Diagnosis(
            "start-value",
            f"The best value starts at {shown or 'the wrong infinity'}, which can beat every "
            "child. Start Max at float('-inf') and Min at float('inf').",
        )
    if any(isinstance(node, ast.Global | ast.Nonlocal) for node in ast.walk(runner.program.syntax)):
        return Diagnosis(
            "shared-variable",
            "The value is wrong, perhaps because recursive calls share a global or nonlocal "
            "variable. Each call needs its own best value, and its own bounds.",
        )
    if any(
        isinstance(default, ast.List | ast.Dict | ast.Set)
        for default in _defaults(runner.program.syntax)
    ):
        return Diagnosis(
            "shared-variable",
            "The value is wrong, perhaps because of a list or dict as a default argument: all "
            "calls share that one object. Make a new one inside the function.",
        )
    if name == "negamax" and "-alpha, -beta" in ast.unparse(runner.program.syntax):
        return Diagnosis(
            "unswapped-window", "The child's window is negated but not swapped. Pass -beta, -alpha."
        )
    if name == "alphabeta" and _needs_cut(failure.case):
        return Diagnosis(
            "prunes-too-much",
            "The value is wrong, probably because a child that matters is pruned. Check how "
            "alpha and beta change, and what a cut-off returns.",
        )
    expected = show_value(right_answer(runner.exercise, failure.case))
    return Diagnosis(
        "unknown",
        f"The value should be {expected}, and no mistake that the checker knows explains yours. "
        "Follow your function through this tree to the first call that returns a wrong value.",
    )


def _defaults(module: ast.Module) -> list[ast.expr]:
    return [
        d for node in ast.walk(module) if isinstance(node, ast.arguments) for d in node.defaults
    ]


def _needs_cut(case: Case) -> bool:
    """The smallest failure has a choice, so that skipping a child could cause it."""
    return sum(not twig.children for twig in case.twig.walk()) > 2


def _start_value(runner: Runner, maximizing: bool, is_game: bool) -> float:
    """What the function returns in place of an only child that is as bad as can be."""
    worst = -_HUGE if maximizing else _HUGE
    case = Case(Twig(0, (Twig(worst),)), maximizing, 1 if is_game else None)
    got = _answer(runner, case)
    if isinstance(got, int | float) and got != right_answer(runner.exercise, case):
        return got
    return -inf if maximizing else inf


def _diagnose_waste(runner: Runner, failure: Failure) -> Diagnosis:
    def wastes_simplest(maximizing: bool) -> bool:
        low, high = Twig(1), Twig(3)
        runner.restart()
        for pair in ((low, high), (high, low)):
            for children in ((Twig(2), Twig(0, pair)), (Twig(0, pair), Twig(2))):
                if runner.test_pruning(Case(Twig(0, children), not maximizing)):
                    return True
        return False

    leaf, _, is_deep = failure.wasted[0]
    opening = f"The value is right, but the leaf {show_value(leaf)} is read and should be pruned. "
    at_max, at_min = wastes_simplest(True), wastes_simplest(False)
    if at_max and at_min:
        advice = "Update alpha or beta after each child, pass both down, and stop at alpha >= beta."
        return Diagnosis("never-prunes", opening + advice)
    if at_max or at_min:
        cutter, bound = ("Max", "Min lower beta") if at_max else ("Min", "Max raise alpha")
        advice = f"{cutter} does not cut off. Does {bound}, and does {cutter} test alpha >= beta?"
        return Diagnosis("one-sided", opening + advice)
    if is_deep:
        advice = (
            "A bound from higher up is dropped. Pass both to every child, and never let alpha "
            "fall or beta rise."
        )
        return Diagnosis("dropped-bound", opening + advice)
    return Diagnosis("prunes-too-little", opening + "Test for a cut-off after every child.")
