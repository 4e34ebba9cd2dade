"""`minimax check`: its flags, and the printing of its three forms."""

import argparse
import json
import sys
from pathlib import Path

from minimax_core.checker.any_language.judge import check_command
from minimax_core.checker.exercises import EXERCISES
from minimax_core.checker.shell.class_table import class_table, progress_word
from minimax_core.checker.shell.folders import find_submissions
from minimax_core.checker.shell.processes import terminating_as_interrupt
from minimax_core.checker.shell.report import (
    Report,
    describe_report,
    exit_status,
    json_report,
    printable,
)
from minimax_core.checker.shell.supervisor import CheckRequest, check_file, check_files
from minimax_core.cli.files import (
    Commands,
    add_json_flag,
    print_json,
    read_input,
    refuse_overwriting,
    write_files,
)
from minimax_core.formats.decoding import decode_program
from minimax_core.games.registry import GAMES, read_position
from minimax_core.games.rules import RulesGame
from minimax_core.model.errors import InputError

_SECONDS_FOR_AN_EXERCISE = 10
_SECONDS_OTHERWISE = 180  # a right CS50 search without pruning may need 60 on a busy machine
_MOST_JOBS = 64
_INTERRUPTED = 130  # the exit status that shells give to Ctrl-C
_FLAGS_OF_FILES = ("exercise", "call", "mended", "jobs", "output")
_FLAGS_OF_A_COMMAND = ("size", "misere", "take", "start", "plies", "share")


def add_commands(commands: Commands) -> None:
    parser = commands.add_parser("check", help="test your own search, or a whole class's")
    # With nargs="*", Python 3.11 refuses a file that follows an option.
    parser.add_argument(
        "paths",
        nargs="+",
        default=[],
        metavar="FILE",
        help="Python files or folders of them, or - for standard input",
    ).required = False
    parser.add_argument(
        "--seconds",
        type=float,
        help=f"the time limit for each program (default: {_SECONDS_OTHERWISE}, or "
        f"{_SECONDS_FOR_AN_EXERCISE} with --exercise)",
    )
    add_json_flag(parser)

    add = parser.add_argument_group("Python files").add_argument
    add("--exercise", choices=EXERCISES, help="default: find out what the program is")
    add("--call", help="how to call the search, if the inferred call is wrong")
    add("--mended", action="store_true", help="also show a faulty line as it would pass")
    add("--jobs", type=int, metavar="N", help="files at a time (default: one a core, up to 4)")
    add("-o", "--output", type=Path, metavar="OUT", help="write a table, as .csv or .json")

    add = parser.add_argument_group("a program in any language").add_argument
    add(
        "--game",
        choices=[name for name, game in GAMES.items() if not issubclass(game, RulesGame)],
        help="what it plays",
    )
    add("--command", metavar="CMD", help="starts it; it reads a position and prints a move a line")
    add("--size", metavar="WxH", help="as for minimax board")
    add("--misere", action="store_true", help="as for minimax board")
    add("--take", metavar="1,4,5", help="as for minimax board")
    add("--start", metavar="POSITION", help="ask only what can follow this position")
    add("--plies", type=int, metavar="N", help="ask only positions whose game ends within N plies")
    add("--share", action="store_true", help="go on past a misplay, and count the right moves")
    parser.set_defaults(run=_check)


def _check(options: argparse.Namespace) -> int:
    if options.seconds is None:
        options.seconds = _SECONDS_FOR_AN_EXERCISE if options.exercise else _SECONDS_OTHERWISE
    if not 0 < options.seconds <= 3600:
        raise InputError("The time limit must be above 0 and at most 3600 seconds.")
    try:
        with terminating_as_interrupt():
            if options.game or options.command:
                return _check_command(options)
            return _check_files(options)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _check_command(options: argparse.Namespace) -> int:
    if not options.game or not (options.command or "").strip():
        raise InputError('Give both the game and the command: --game GAME --command "java Main".')
    if options.paths:
        raise InputError(
            "Give either files or --command. Put a command of several words in quotes."
        )
    _refuse_flags(options, _FLAGS_OF_FILES, "Python files, not for --command")
    if options.plies is not None and options.plies < 1:
        raise InputError("--plies must be at least 1.")
    start = read_position(
        options.game, options.start or "", options.size, options.misere, take=options.take or ""
    )
    checked = check_command(options.command, start, options.plies, options.seconds, options.share)
    if options.json:
        print_json(checked.report)
    else:
        print(checked.text)
    return _INTERRUPTED if checked.was_interrupted else exit_status([checked.report])


def _check_files(options: argparse.Namespace) -> int:
    if not options.paths:
        raise InputError("Give a Python file or a folder, or else --game and --command.")
    _refuse_flags(options, _FLAGS_OF_A_COMMAND, "--game and --command")
    if options.exercise and options.call:
        raise InputError("An exercise has a call of its own. Give either --exercise or --call.")
    if options.jobs is not None and not 1 <= options.jobs <= _MOST_JOBS:
        raise InputError(f"--jobs must be from 1 to {_MOST_JOBS}.")
    request = CheckRequest(options.exercise or "", options.call or "", options.seconds)
    file, *others = options.paths
    if others or options.output or (file != "-" and Path(file).is_dir()):
        return _check_class(options, request)
    options.file = file  # for the place of an error
    report = check_file(file, _read_code(file), request)
    if options.json:
        print_json(json_report(report, options.mended))
    else:
        print(
            describe_report(report, is_exercise=bool(options.exercise), shows_mended=options.mended)
        )
    return exit_status([report])


def _check_class(options: argparse.Namespace, request: CheckRequest) -> int:
    out: Path | None = options.output
    if out and out.suffix.lower() not in (".csv", ".json"):
        raise InputError("The table's file must end in .csv or .json.")
    found = find_submissions(options.paths)
    if out:
        refuse_overwriting([out], inputs=found.files)  # now, and not after a long run

    def print_progress(finished: int, file: str, report: Report) -> None:
        progress = f"[{finished}/{len(found.files)}] {file}: {progress_word(report)}"
        print(printable(progress), file=sys.stderr, flush=True)

    reports = check_files(found.files, request, options.jobs, _read_code, print_progress)
    table = class_table(found, reports, _read_code, shows_mended=options.mended)
    try:
        if out and out.suffix.lower() == ".csv":
            write_files({out: table.csv()}, inputs=found.files)
        elif out:
            write_files({out: json.dumps(table.json(), ensure_ascii=False)}, inputs=found.files)
    finally:  # the results are shown even if they cannot be saved
        if options.json:
            print_json(table.json())
        else:
            print(table.text())
    return _INTERRUPTED if table.unchecked else exit_status(list(table.reports.values()))


def _read_code(file: str) -> str:
    return decode_program(read_input(file))


def _refuse_flags(options: argparse.Namespace, flags: tuple[str, ...], purpose: str) -> None:
    for flag in flags:
        value = getattr(options, flag)
        if value is not None and value is not False:
            raise InputError(f"--{flag} is for {purpose}.")
