"""The command `minimax strategies`, which counts a tree's strategies and tabulates them."""

import argparse
import sys
from pathlib import Path

from minimax_core.analysis.exact import without_window
from minimax_core.cli.files import Commands, add_json_flag, print_json, write_files
from minimax_core.cli.trees import add_tree_arguments, solve_file, warn
from minimax_core.model.errors import MOST_LINES, InputError
from minimax_core.model.game import MAX, MIN
from minimax_core.model.values import json_value, show_value
from minimax_core.results.kinds import report_of
from minimax_core.results.matrix import MatrixReport
from minimax_core.views.matrix.mixed import mix_table
from minimax_core.views.matrix.words import mixing
from minimax_core.views.pair_table import PairTable
from minimax_core.views.strategy_choices import StrategyChoices

_MOST_PRINTED_CHOICES = 40
_TOO_LARGE = (
    f"Pick at most {MOST_LINES} strategies a side with --rows and --columns to see a table."
)


def add_commands(commands: Commands) -> None:
    parser = commands.add_parser("strategies", help="count strategies, and show the normal form")
    add_tree_arguments(parser)
    parser.add_argument("--full", action="store_true", help="tabulate full strategies, not reduced")
    parser.add_argument("--pairs", action="store_true", help="both payoffs, even of a constant sum")
    parser.add_argument("--rows", default="", metavar="1-4,7", help="Max's strategies, by number")
    parser.add_argument("--columns", default="", metavar="1-4,7", help="Min's strategies")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="the table, as .csv or .tex"
    )
    add_json_flag(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    solution = solve_file(options)
    if solution.uses_window:
        solution = without_window(solution)
        solution.tree.notes.append("Left unused: the starting window, as strategies need values.")
    warn(solution)
    state = {"reduced": not options.full, "pairs": options.pairs}
    choices = StrategyChoices(solution, state, by_path=options.json)
    choices.pick_numbers(MAX, options.rows)
    choices.pick_numbers(MIN, options.columns)
    table = choices.table()
    mixed, worth = mix_table(table)
    if options.output:
        ending = options.output.suffix.lower()
        if table is None or ending not in (".csv", ".tex"):
            raise InputError("Name the output with .csv or .tex." if table else _TOO_LARGE)
        text = table.csv() if ending == ".csv" else table.latex()
        write_files({options.output: text}, inputs=[options.file])
    if options.json:
        sys.set_int_max_str_digits(0)  # a count may have tens of thousands of digits
        counts = {
            "full": [side.count(reduced=False) for side in choices.sides.values()],
            "reduced": [side.count(reduced=True) for side in choices.sides.values()],
        }
        report: dict[str, object] = {"value": report_of(solution).json_value(), "counts": counts}
        if choices.has_pairs:
            report["table"] = _pairs_report(table) if isinstance(table, PairTable) else None
        if mixed:
            report["mixed"] = MatrixReport(mixed).json()
        print_json(report)
        return
    print(f"Value {show_value(solution.value)}")
    for player, side in choices.sides.items():
        print(f"{choices.labels.player(player)} has {choices.counts(player)}.")
        if len(side.nodes) <= _MOST_PRINTED_CHOICES:
            kind = "By backward induction" if solution.tree.has_payoffs else "Minimax strategy"
            print(f"  {kind}: {choices.labels.of(side.minimax())}")
    print(f"\n{table.text() if table else _TOO_LARGE}")
    if worth:
        print(worth)
    if mixed:
        print("\n".join(mixing(mixed)))


def _pairs_report(table: PairTable) -> dict[str, object]:
    return {
        "rows": table.rows,
        "columns": table.columns,
        "cells": [[list(map(json_value, cell)) for cell in row] for row in table.cells],
        "is_whole": table.form.is_whole,
        "equilibria": [
            {
                "row": cell.row + 1,
                "column": cell.column + 1,
                "payoffs": list(map(json_value, cell.payoffs)),
                "subgame_perfect": cell.is_subgame_perfect,
            }
            for cell in table.equilibria
        ],
    }
