"""`minimax match`: plays two players against each other, and prints the score."""

import argparse
import sys
from contextlib import ExitStack
from typing import Any

from minimax_core.analysis.match import PLAYERS, Contestant, Match, built_in_player
from minimax_core.checker.any_language.contestant import ProgramContestant, ProgramFault
from minimax_core.checker.shell.processes import terminating_as_interrupt
from minimax_core.checker.shell.report import printable
from minimax_core.cli.boards import chosen_game, running
from minimax_core.cli.files import Commands, add_json_flag, print_json
from minimax_core.cli.progress import progress
from minimax_core.games.board import Position
from minimax_core.games.registry import read_in
from minimax_core.model.errors import InputError, quote
from minimax_core.views.board.match import describe_match, match_report

_MOST_PRINTED_GAMES = 5


def add_commands(commands: Commands) -> None:
    parser = commands.add_parser("match", help="play two players against each other")
    add = parser.add_argument
    add("game", metavar="GAME|FILE.py", help="as for minimax board")
    add("first", metavar="A", help=f"{PLAYERS}; anything else is run as a command")
    add("second", metavar="B", help="its opponent")
    add("--games", type=int, default=100, metavar="N", help="default: 100")
    add("--seed", type=int, default=0, metavar="S", help="default: 0")
    add("--opening", type=int, default=2, metavar="PLIES", help="random first moves (default: 2)")
    add("--start", default="", metavar="POSITION", help="play from this position")
    add("--seconds", type=float, default=20, help="for each move of a command (default: 20)")
    add("--size", metavar="WxH", help="as for minimax board")
    add("--misere", action="store_true", help="as for minimax board")
    add("--take", default="", metavar="1,4,5", help="as for minimax board")
    add_json_flag(parser)
    parser.set_defaults(run=_match)


def _match(options: argparse.Namespace) -> int:
    if not 0 < options.seconds <= 3600:
        raise InputError("The time limit must be above 0 and at most 3600 seconds.")
    if not 0 <= options.opening <= 100:
        raise InputError("An opening has from 0 to 100 plies.")
    game, fault, status = chosen_game(options), None, 0
    with terminating_as_interrupt(), ExitStack() as stack:
        show = stack.enter_context(progress("Choosing an opening"))
        stack.enter_context(running(game))
        start = read_in(game, options.start, keeps_size=bool(options.size))
        first = _contestant(start, options.first, options.seconds, stack)
        second = _contestant(start, options.second, options.seconds, stack)
        match = Match(start.game, start.state, first, second, options.seed, options.opening)
        try:
            match.play(
                options.games, lambda: show(f"Game {len(match.played) + 1:,} of {options.games:,}")
            )
        except ProgramFault as error:
            fault, status = _fault_report(error), 2
        except KeyboardInterrupt:
            status = 130
        report: dict[str, Any] = match_report(match) | {
            "notes": start.notes,
            "fault": fault,
            "finished": not status,
        }
        lines = describe_match(match, first.name) if match.played else []
    if options.json:
        print_json(report)
    elif lines:
        lost = report["lost_games"]
        for shown in lost[:_MOST_PRINTED_GAMES]:
            lines.append(
                f"Lost game {shown['number']}, as {shown['side']}: {'; '.join(shown['moves'])}"
            )
        if lost[_MOST_PRINTED_GAMES:]:
            lines.append(f"--json lists all {len(lost):,} lost games.")
        print(printable("\n".join(lines + [f"Note: {note}" for note in start.notes])))
    if status:
        told = f"minimax: stopped in game {len(match.played) + 1:,}."
        if fault:
            told += f" {quote(fault['player'])} was sent {fault['position'] or 'an empty line'}"
            told += f"\n{fault['cause']}\n{fault['output']}"
        print(printable(told.rstrip()), file=sys.stderr)
    return status


def _contestant(start: Position, name: str, seconds: float, stack: ExitStack) -> Contestant:
    if built_in := built_in_player(start.game, name):
        return built_in
    program = ProgramContestant(start.game, start.state, name, seconds)
    stack.callback(program.player.close)
    return Contestant(name, program.choose)


def _fault_report(fault: ProgramFault) -> dict[str, str]:
    program = fault.program
    program.player.close()  # which gathers its standard error
    return {
        "player": program.command,
        "position": program.game.write(fault.state),
        "cause": fault.say,
        "output": program.player.errors,
    }
