"""The result of a tree with unknown leaves: one search, and the cases of one unknown."""

from dataclasses import replace
from typing import Any, TypeAlias

from minimax_core.analysis.exact import unpruned
from minimax_core.analysis.sweep import sweep, where
from minimax_core.analysis.unknowns import UnknownCase, cases_of, varying
from minimax_core.model.errors import InputError
from minimax_core.model.formula import read_let, write_let
from minimax_core.model.game import CHANCE
from minimax_core.model.interval import Interval
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node
from minimax_core.model.values import Value, json_value, show_value, write_value
from minimax_core.results.values import ValueReport
from minimax_core.results.view import CasesView, NumberLine, UnknownsView
from minimax_core.textbook.algorithms.alphabeta import ALPHABETA
from minimax_core.textbook.solution import Solution
from minimax_core.views import number_line
from minimax_core.views.answer.leaves import LeafNames
from minimax_core.views.answer.sheet import AnswerSheet, sheet_text
from minimax_core.views.narration.words import join_words, move_name, values_given
from minimax_core.views.table import Table
from minimax_core.views.tree.scene import Folds, Scene

MOST_CASES = 100  # in the lab

_Cases: TypeAlias = tuple[list[Interval], Table]
_last_cases: dict[tuple[str, Settings], _Cases | InputError] = {}


class CasesReport(ValueReport):
    """A search at one value of each unknown, and what it does as one of them varies."""

    @property
    def name(self) -> str:
        """The unknown that varies."""
        return varying(self.solution.tree, self.solution.settings)

    @property
    def has_value(self) -> bool:
        """Whether the reader gave that unknown a value. If not, the shell tells only of cases."""
        return self.name in read_let(self.asked.let or "")

    def cases(self) -> list[UnknownCase]:
        return cases_of(self.solution.tree, self.solution.settings)

    def summary(self) -> list[str]:
        headline, *rest = super().summary()
        return [f"{headline} at {values_given(self.solution)}", *rest]

    def answer(self, folds: Folds | None = None) -> AnswerSheet:
        sheet = super().answer(folds)
        sheet.facts.insert(0, ("With", values_given(self.solution)))
        sheet.tables.insert(0, self._cases_table(self.cases()))
        return sheet

    def what_if(self, node: Node | None) -> str:
        return _say_of_branch(self.solution, node) if node else super().what_if(node)

    def view(self, folds: Folds) -> CasesView:
        solution = self.solution
        values = {name: write_value(solution.unknowns[name]) for name in solution.tree.unknowns}
        unknowns: UnknownsView = {"values": values, "varying": self.name}
        shown = self.number_view(Scene(solution.tree, folds))
        cases = self._cached_cases()
        if isinstance(cases, InputError):
            unknowns["problem"] = cases.message
        else:
            unknowns["line"] = self._number_line(*cases)
        return {**shown, "kind": "cases", "unknowns": unknowns}

    def lines(self) -> list[str]:
        if self.has_value:
            search = [*super().lines(), ""]
        else:
            search = [self.text_picture(step=0).partition("Searched with")[0]]
        sheet = AnswerSheet(tables=[self._cases_table(self.cases())])
        return [*search, sheet_text(sheet).removesuffix("\n")]

    def json(self) -> dict[str, Any]:
        cases = [_case_json(case) for case in self.cases()]
        found = super().json() | {"unknown": self.name, "cases": cases}
        if self.has_value:
            return found
        # Each key then holds only what is true of every case.
        held = {name: at for name, at in self.solution.unknowns.items() if name != self.name}
        found["settings"] = vars(self.solution.settings) | {"let": write_let(held) or None}
        found |= dict.fromkeys(["principal_variation", "visited", "best_moves"])
        for key in ("value", "best_move", "leaves_evaluated"):
            found[key] = cases[0][key] if len({case[key] for case in cases}) == 1 else None
        return found

    def _cached_cases(self) -> _Cases | InputError:
        """The cases, which are kept while the reader drags the unknown, as that changes none."""
        solution = self.solution
        held: dict[str, Value] = {**solution.unknowns, self.name: 0}
        key = solution.tree.text, replace(solution.settings, let=write_let(held), vary=self.name)
        if key not in _last_cases:
            _last_cases.clear()
            try:
                _last_cases[key] = self._cases_for_lab()
            except InputError as error:
                _last_cases[key] = error
        return _last_cases[key]

    def _cases_for_lab(self) -> _Cases:
        cases = self.cases()
        if len(cases) > MOST_CASES:
            raise InputError(
                f"There are {len(cases):,} cases, and the lab shows at most {MOST_CASES}."
            )
        return [case.interval for case in cases], self._cases_table(cases)

    def _number_line(self, intervals: list[Interval], table: Table) -> NumberLine:
        name, values = self.name, self.solution.unknowns
        points = number_line.breakpoints(intervals)
        whole = intervals[0].through(intervals[-1])
        stops = [stop for stop in number_line.stops(points) if stop in whole]
        inside = [[n for n, stop in enumerate(stops) if stop in case] for case in intervals]
        middles = [places[len(places) // 2] for places in inside]
        current = next(number for number, case in enumerate(intervals) if values[name] in case)
        return {
            "stops": [
                {"shown": show_value(stop), "let": write_let({**values, name: stop})}
                for stop in stops
            ],
            "stop": number_line.nearest_stop(stops, points, values[name]),
            "ticks": number_line.ticks_html(stops, points),
            "table": number_line.cases_html(table, middles, current),
        }

    def _cases_table(self, cases: list[UnknownCase]) -> Table:
        settings, name = self.solution.settings, self.name
        leaves = LeafNames(self.solution.tree, self.solution.depth)
        table = Table(["When", "Value"], title=f"Cases of {name}")
        has_moves = any(case.best_move for case in cases)
        if has_moves:
            table.header.append("Move")
        if settings.method.prunes:
            # One pass may prune a leaf that another reads.
            table.header.append("Never read" if settings.deepen else "Pruned")
        for case in cases:
            row = [case.interval.condition(name), case.value.shown]
            if has_moves:
                row.append(move_name(case.best_move) if case.best_move else "")
            if settings.method.prunes:
                row.append(leaves.listed(leaves.all_but(case.leaves_read)))
            table.rows.append(row)
        return table


def _case_json(case: UnknownCase) -> dict[str, Any]:
    interval, value = case.interval, case.value
    return {
        "from": json_value(interval.low),
        "to": json_value(interval.high),
        "from_included": interval.includes_low,
        "to_included": interval.includes_high,
        "value": str(value) if value.terms else json_value(value.constant),
        "best_move": None if case.best_move is None else str(case.best_move),
        "leaves_evaluated": len(case.leaves_read),
        "leaves_read": [leaf.title for leaf in case.leaves_read],
    }


def _say_of_branch(solution: Solution, node: Node) -> str:
    """Say for which values of the unknown a node is pruned or chosen, and what it is worth."""
    tree, settings = solution.tree, solution.settings
    name = varying(tree, settings)
    if node.depth > solution.depth:
        return "This lies past the depth limit."
    said = []
    if node.depth > 1:
        prunes = settings.method.prunes
        pruning = settings if prunes else replace(settings, algorithm=ALPHABETA.name)
        pruned = where(tree, pruning, name, lambda found: node not in found.visit_of)
        say = f"pruned {_when(pruned, name)}." if pruned else "never pruned."
        said.append(say[0].upper() + say[1:] if prunes else f"With alpha-beta, {say}")
    if node.depth == 1 and solution.root.player is not CHANCE:
        chosen = where(tree, settings, name, lambda found: found.best_move is node)
        said.append(f"Move {move_name(node)} is chosen {_when(chosen, name)}.")
    if node.children and node.depth < solution.depth:
        exact = unpruned(settings)
        pieces = sweep(tree, exact, name, lambda found: (found.visit_of[node].value, None))
        worths = [f"{piece.value.shown} {_when([piece.interval], name)}" for piece in pieces]
        said.append(f"Worth {join_words(worths)}.")
    return " ".join(said)


def _when(intervals: list[Interval], name: str) -> str:
    if not intervals:
        return f"for no {name}"
    conditions = " or ".join([interval.condition(name) for interval in intervals])
    return f"for every {name}" if intervals == [Interval()] else f"when {conditions}"
