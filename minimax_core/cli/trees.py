"""`minimax tree`, `draw`, `answer` and `matrix`."""

import argparse
import sys
from pathlib import Path
from typing import Any

from minimax_core.analysis.ordering import extreme_order
from minimax_core.analysis.unknowns import is_all_blank, varying, with_every_value
from minimax_core.api import exam_answer
from minimax_core.checker.shell.processes import terminating_as_interrupt
from minimax_core.checker.shell.supervisor import watch_file
from minimax_core.cli.files import Commands, add_json_flag, print_json, read_input, write_files
from minimax_core.cli.progress import progress
from minimax_core.formats.decoding import decode_program, decode_text
from minimax_core.formats.edit import as_written, rewrite
from minimax_core.formats.matrix import read_matrix
from minimax_core.formats.notations import FORMAT_TITLES
from minimax_core.formats.python_programs import is_python
from minimax_core.model.errors import InputError, quote
from minimax_core.model.formula import read_let
from minimax_core.model.settings import SETTING_NAMES, Settings, setting_choices
from minimax_core.model.tree import GraphTextError, Tree
from minimax_core.model.values import show_value
from minimax_core.results.export import (
    FILE_KINDS,
    draw,
    export_warning,
    numbered_pictures,
    steps_of,
)
from minimax_core.results.graph import graph_solution
from minimax_core.results.kinds import report_of
from minimax_core.results.matrix import table_report
from minimax_core.results.report import Report, notes_of
from minimax_core.results.unfinished import BlankReport
from minimax_core.textbook.solution import Solution
from minimax_core.textbook.solving import read_for_search, solution_of
from minimax_core.views.narration.words import values_given
from minimax_core.views.tree.beamer import draw_beamer
from minimax_core.views.tree.scene import SHOW_ALL_UP_TO

SETTING_HELP = {
    "form": "how the code that runs is written; the values are the same",
    "algorithm": "default: minimax, or the file's own",
    "cutoff": "alpha-beta cuts when α ≥ β (equal, the default) or α > β (strict)",
    "fail": "a cut node returns its best value (soft, the default) or the window's edge (hard)",
    "root": "who moves first, unless the file says (default: max)",
    "order": "the side to search from (default: left)",
    "scores": "leaves hold the first player's score (p1, the default) or the mover's",
    "opponent": "Min plays its best (min, the default) or any move with the same probability",
}


def add_commands(commands: Commands) -> None:
    tree = commands.add_parser("tree", help="solve a tree")
    add_tree_arguments(tree)
    tree.add_argument(
        "--orders", action="store_true", help="the fewest and the most leaves read in any order"
    )
    add_json_flag(tree)
    tree.set_defaults(run=_tree)

    picture = commands.add_parser("draw", help="draw a tree, or convert it")
    add_tree_arguments(picture)
    endings = ", ".join(f".{kind}" for kind in FILE_KINDS)
    picture.add_argument("-o", "--output", type=Path, metavar="OUT", help=f"ends in {endings}")
    picture.add_argument(
        "--step", type=int, default=-1, help="0 draws the problem (default: the solution)"
    )
    picture.add_argument(
        "--steps", action="store_true", help="draw every step: .tex for Beamer, .svg for pictures"
    )
    picture.set_defaults(run=_draw)

    answer = commands.add_parser("answer", help="a tree's answer, as an exam asks for it")
    add_tree_arguments(answer)
    answer.add_argument("-o", "--output", type=Path, metavar="OUT", help="ends in .txt, .csv, .tex")
    answer.set_defaults(run=_answer)

    matrix = commands.add_parser("matrix", help="solve a matrix game, or a table of pairs")
    matrix.add_argument(
        "file", metavar="FILE", help="rows of the row player's scores, or - for standard input"
    )
    matrix.add_argument("--format", metavar="NAME", help="a reading that a question offers")
    add_json_flag(matrix)
    matrix.set_defaults(run=_matrix)


def add_tree_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a tree in any format, or - for standard input"
    )
    parser.add_argument(
        "--run",
        action="store_true",
        dest="runs_program",
        help="run a Python program, and take the tree that it searches",
    )
    for name, choices in setting_choices().items():
        parser.add_argument(f"--{name}", choices=choices, help=SETTING_HELP[name])
    parser.add_argument("--depth", type=int, metavar="PLIES", help="stop here and use estimates")
    parser.add_argument(
        "--let", action="append", default=[], metavar="x=3", help="give an unknown leaf a value"
    )
    parser.add_argument("--vary", metavar="NAME", help="the unknown whose cases are listed")
    parser.add_argument(
        "--deepen", action="store_true", default=None, help="search to depth 1, 2, … in turn"
    )
    parser.add_argument(
        "--bounds", metavar="LOW,HIGH", help="of the leaves: --bounds=-2,2 or --bounds=-inf,10"
    )
    parser.add_argument(
        "--window", metavar="ALPHA,BETA", help="that alpha-beta starts with: --window=-1,1"
    )
    parser.add_argument("--branching", type=int, metavar="B", help="for a flat row of leaves")
    parser.add_argument(
        "--format",
        metavar="NAME",
        help=f"a reading that a note offers, or one of {', '.join(FORMAT_TITLES)}",
    )


def _chosen_settings(options: argparse.Namespace) -> dict[str, Any]:
    given = {name: getattr(options, name, None) for name in SETTING_NAMES}
    given["let"] = ",".join(options.let) or None
    return {name: choice for name, choice in given.items() if choice is not None}


def _read_file(options: argparse.Namespace) -> tuple[Tree, Settings]:
    chosen = _chosen_settings(options)
    tree, settings = (_run_program if options.runs_program else _read_text)(options.file, chosen)
    for name in [*read_let(chosen.get("let", "")), options.vary]:
        if name and name not in tree.unknowns:
            raise InputError(f"No leaf of this tree has the unknown {quote(name)}.")
    return tree, settings


def _read_text(file: str, chosen: dict[str, Any]) -> tuple[Tree, Settings]:
    data = read_input(file)
    try:
        return read_for_search(data, None, chosen)
    except InputError as error:
        if is_python(data.decode(errors="replace")):
            error.message += "\nTo run this program and take the tree that it searches, use --run."
        raise


def _run_program(file: str, chosen: dict[str, Any]) -> tuple[Tree, Settings]:
    decode = decode_program if file.endswith(".py") else decode_text
    with terminating_as_interrupt(), progress("Running"):
        text, notes = watch_file(file, decode(read_input(file)))
    tree, settings = read_for_search(text, None, chosen)
    tree.notes[:0] = notes
    for node in tree.root.walk():
        node.offset = -1  # an error must not point into a text that the reader has not seen
    return tree, settings


def _solve_holding(tree: Tree, settings: Settings, but: str | None = None) -> Solution:
    """Solve with each unknown at some value. A note tells of those that we chose, except `but`."""
    complete = with_every_value(tree, settings)
    for name, value in read_let(complete.let or "").items():
        if name != but and name not in read_let(settings.let or ""):
            tree.notes.append(
                f"{name} was held at {show_value(value)}. For another value, use --let {name}=3."
            )
    with progress("Searching"):
        return solution_of(tree, complete)


def solve_file(options: argparse.Namespace) -> Solution:
    return _solve_holding(*_read_file(options))


def warn(solution: Solution) -> None:
    """Print what the reading assumed on standard error, apart from what may go into a file."""
    for note in notes_of(solution.tree):
        print(f"minimax: {note}", file=sys.stderr)


def _print(report: Report, as_json: bool) -> None:
    if as_json:
        print_json(report.json())
    else:
        print(report.text())


def _tree(options: argparse.Namespace) -> None:
    try:
        tree, settings = _read_file(options)
    except GraphTextError as error:
        if options.orders:
            raise InputError(f"{error.tree.loop} Only a tree has orders to compare.") from None
        _print(graph_solution(error.tree, _chosen_settings(options)), as_json=options.json)
        return
    if is_all_blank(tree) and not options.orders:
        _print(BlankReport(tree, settings), as_json=options.json)
        return
    solution = _solve_holding(
        tree, settings, but=varying(tree, settings) if tree.unknowns else None
    )
    report = report_of(solution, asked=settings)
    if options.orders:
        _print_with_orders(report, solution, as_json=options.json)
    else:
        _print(report, as_json=options.json)


def _print_with_orders(report: Report, solution: Solution, as_json: bool) -> None:
    found: dict[str, Any] = {}
    held = f", with {values_given(solution)}" if solution.tree.unknowns else ""
    lines = []
    for name in ("fewest", "most"):
        leaves, tree = extreme_order(solution, fewest=name == "fewest")
        order = rewrite(as_written(tree)).strip()
        found |= {f"{name}_leaves": leaves, f"{name}_order": order}
        lines += [
            f"The {name} leaves that alpha-beta reads{held}: {leaves:,}, in this order:",
            order,
        ]
    if as_json:
        print_json(report.json() | found)
    else:
        print("\n".join([report.text(), "", *lines]))


def _matrix(options: argparse.Namespace) -> None:
    matrix = read_matrix(read_input(options.file), options.format)
    _print(table_report(matrix), as_json=options.json)


def _answer(options: argparse.Namespace) -> None:
    tree, settings = _read_file(options)
    if is_all_blank(tree) and options.output is None:
        print(BlankReport(tree, settings).text())
        return
    solution = _solve_holding(tree, settings)
    warn(solution)
    if options.output is None:
        print(exam_answer(solution), end="")
        return
    answer = exam_answer(solution, options.output.suffix[1:].lower())
    write_files({options.output: answer}, inputs=[options.file])
    print(f"Wrote {options.output}.")


def _draw(options: argparse.Namespace) -> None:
    kind = options.output.suffix[1:].lower() if options.output else "txt"
    if kind not in FILE_KINDS:
        raise InputError(f"Name the output with one of the endings .{', .'.join(FILE_KINDS)}.")
    solution = solve_file(options)
    warn(solution)
    if options.steps:
        _draw_steps(solution, options.file, options.output, kind)
        return
    if warning := export_warning(solution, kind):
        print(f"minimax: {warning}", file=sys.stderr)
    if options.output is None:
        print(draw(solution, kind, options.step), end="")
        return
    write_files({options.output: draw(solution, kind, options.step)}, inputs=[options.file])
    is_folded = solution.tree.root.size > SHOW_ALL_UP_TO and kind not in ("efg", "tree")
    print(f"Wrote {options.output}{', with the lower levels folded' if is_folded else ''}.")


def _draw_steps(solution: Solution, source: str, output: Path, kind: str) -> None:
    if kind not in ("tex", "svg"):
        raise InputError("With --steps, give -o with the ending .tex for Beamer, or .svg.")
    animation = steps_of(solution)
    if kind == "tex":
        files = {output: draw_beamer(animation)}
    else:
        pictures = numbered_pictures(animation, output.stem)
        files = {output.with_name(name): text for name, text in pictures.items()}
    write_files(files, inputs=[source], unnamed=files.keys() - {output})
    first = next(iter(files))
    print(f"Wrote {len(animation.steps)} steps, {'in' if kind == 'tex' else 'from'} {first}.")
