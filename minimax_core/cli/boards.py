"""`minimax board`: reads positions, and prints their values, best moves and proofs."""

import argparse
import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from math import inf
from time import perf_counter
from typing import Any

from minimax_core.analysis.census import Census
from minimax_core.checker.own_game import ReadersGame, load_game
from minimax_core.cli.files import Commands, add_json_flag, print_json, read_input
from minimax_core.cli.progress import progress
from minimax_core.engine.analyse import analyse
from minimax_core.engine.verdicts import Analysis, Budget
from minimax_core.formats.boards.position import plain_text
from minimax_core.formats.choices import AS_IS, BOARD_WORDS
from minimax_core.formats.decoding import decode_program
from minimax_core.games.board import BoardGame, Heuristic, Position
from minimax_core.games.registry import GAMES, make_game, read_in
from minimax_core.games.shelved import SHELF
from minimax_core.model.errors import InputError
from minimax_core.model.game import CHANCE, MAX, Game
from minimax_core.model.random_opponent import RandomOpponent
from minimax_core.views.board.census import describe_counts, position_table
from minimax_core.views.board.proofs import describe_argument, describe_proof, proof_reports
from minimax_core.views.board.verdicts import analysis_report, describe_analysis
from minimax_core.views.narration.words import count_of

_SECONDS_IN_A_VAST_GAME = 20
_SHELVED = [game.name for game in SHELF]
_COMMENT = re.compile(r"#(?!\S).*")  # not a spreadsheet's #N/A
_FILE_NAME = re.compile(r"[\w./\\~-]*\w\.(?:txt|md|csv|json|py|js|java|cpp|c|png|jpe?g|pdf)")


def _position_help() -> str:
    games = [f"{name}: {game.notation}, as in '{game.example}'" for name, game in GAMES.items()]
    return (
        f"{'; '.join(games)} (default: the opening position); or a picture or a list of the "
        "board, a file that holds one, or - for standard input. Put -- before a position that "
        "starts with a hyphen"
    )


def _size_help() -> str:
    usual = {name: make_game(name) for name, game in GAMES.items() if game.sizes}
    sizes = [f"{game.size} for {name}" for name, game in usual.items()]
    return f"default: the picture's, else {', '.join(sizes)}"


def add_commands(commands: Commands) -> None:
    board = commands.add_parser("board", help="solve a position of a board game")
    board.add_argument(
        "game", metavar="GAME|FILE.py", help=f"{', '.join(GAMES)}; or a file with rules, to be run"
    )
    # With nargs="*", Python 3.11 refuses a position that follows an option.
    position = board.add_argument(
        "position", nargs="+", default=[], metavar="POSITION", help=_position_help()
    )
    position.required = False
    board.add_argument("--size", metavar="WxH", help=_size_help())
    board.add_argument(
        "--format",
        default="",
        metavar="NAME",
        help=f"pick a reading: {', '.join(BOARD_WORDS)}, {AS_IS}",
    )
    reversible = ", ".join([name for name, game in GAMES.items() if game.has_misere])
    board.add_argument(
        "--misere", action="store_true", help=f"in {reversible}, the last move loses"
    )
    board.add_argument(
        "--take", default="", metavar="1,4,5", help="the amounts that a move may take"
    )
    board.add_argument(
        "--why", action="store_true", help="print the strategy that proves the value"
    )
    board.add_argument(
        "--count", action="store_true", help="count the positions, nodes and games from here"
    )
    board.add_argument(
        "--positions", action="store_true", help="list each position from here, and who wins it"
    )
    board.add_argument(
        "--opponent",
        choices=("best", "random"),
        default="best",
        help="how the side that is not to move plays",
    )
    board.add_argument("--depth", type=int, metavar="PLIES", help="stop here and use estimates")
    board.add_argument("--heuristic", metavar="NAME", help="default: the game's first")
    board.add_argument("--seconds", type=float, help="give the best answer found in this time")
    board.add_argument(
        "--batch", metavar="FILE", help="a position a line (- for standard input); prints JSON"
    )
    add_json_flag(board)
    board.set_defaults(run=_board)


def _board(options: argparse.Namespace) -> None:
    words = " ".join(options.position)
    if re.fullmatch(r"\d+x\d+", words) and not options.size and options.game in _SHELVED:
        words, options.size = "", words
    game = chosen_game(options)
    budget = Budget(depth=options.depth, seconds=options.seconds)
    if game.is_vast and budget == Budget():
        budget = Budget(seconds=_SECONDS_IN_A_VAST_GAME)
    if options.batch is not None and words:
        raise InputError("Give either a position or --batch, not both.")
    source = _source(game, words, options) if options.batch is None else read_input(options.batch)
    with running(game):
        is_one = options.batch is None
        positions = [_read(game, source, options)] if is_one else _read_batch(game, source, options)
    for position in positions:
        with progress("Searching") as show, running(game):
            report, lines = _answer(position, budget, options, show)
        if options.json or options.batch is not None:
            print_json(report)
        else:
            print(*lines, sep="\n")


def chosen_game(options: argparse.Namespace) -> BoardGame[Any]:
    if not options.game.lower().endswith(".py"):
        return make_game(options.game, options.size, options.misere, take=options.take)
    if options.size or options.misere or options.take:
        raise InputError("A file's rules have no options. Change the file instead.")
    options.file = options.game  # for the place of an error
    return load_game(decode_program(read_input(options.game)))


def running(game: BoardGame[Any]) -> AbstractContextManager[None]:
    return game.running() if isinstance(game, ReadersGame) else nullcontext()


def _answer(
    position: Position, budget: Budget, options: argparse.Namespace, show: Callable[[str], None]
) -> tuple[dict[str, object], list[str]]:
    """All that was asked of a position, as JSON and as text. One time limit is for the value and
    its proof together."""
    game, state = position.game, position.state
    census = Census(game, state) if options.count or options.positions else None
    deadline = inf if budget.seconds is None else perf_counter() + budget.seconds
    searched: Game[Any, int] = game
    heuristic: Heuristic[Any] | None = game.heuristic(options.heuristic)
    notes = position.notes
    if options.opponent == "random":
        if (mover := game.player(state)) is CHANCE:
            raise InputError("Chance moves here, so neither side is the opponent.")
        searched, heuristic = RandomOpponent(game, mover.opponent), None
        notes.append(f"{game.sides[mover is MAX]} moves at random.")

    def tell(so_far: Analysis[int]) -> None:
        show(f"Searching: {count_of(so_far.nodes, 'node')}")

    analysis = analyse(searched, state, budget, heuristic, report=tell)
    report = analysis_report(game, state, analysis) | {"notes": notes}
    lines = [*game.printout(state), "", *describe_analysis(game, state, analysis)]
    lines += [f"Note: {note}" for note in notes]
    if census and options.count:
        report["count"] = census.counts._asdict()
        lines += ["", *describe_counts(census)]
    if census and options.positions:
        table = position_table(census)
        report["positions"] = [dict(zip(table.header, row, strict=True)) for row in table.rows]
        lines += ["", table.text()]
    is_text = not options.json and options.batch is None
    if options.why and is_text and (argument := describe_argument(game, state, analysis)):
        lines += argument
    elif options.why:
        show("Writing the proof")
        report["why"] = why = proof_reports(game, state, analysis, budget, deadline)
        lines += [line for proof in why for line in describe_proof(game, proof)]
        if analysis.verdict.is_average:
            lines.append("An average has no proof to show.")
        elif not analysis.verdict.proved:
            lines.append("Only a proved value has a proof. Search for longer.")
    return report, lines


def _source(game: BoardGame[Any], words: str, options: argparse.Namespace) -> str | bytes:
    """The content of the file that the words name, or else the words. Words that read as a
    position without a note are never taken for a file."""
    if words != "-" and not _FILE_NAME.fullmatch(words):
        if not os.path.isfile(words):  # noqa: PTH113, as Path raises on a name that is too long
            return words
        with suppress(InputError), running(game):
            if not read_in(game, words, keeps_size=bool(options.size)).notes:
                return words
    options.file = words  # for the place of an error
    return read_input(words)


def _read(game: BoardGame[Any], source: str | bytes, options: argparse.Namespace) -> Position:
    if isinstance(source, bytes) and not plain_text(source).strip():
        raise InputError("The text is empty. Leave it out to solve the opening position.")
    return read_in(game, source, keeps_size=bool(options.size), format=options.format)


def _read_batch(
    game: BoardGame[Any], source: str | bytes, options: argparse.Namespace
) -> list[Position]:
    """Reads every line before any is solved, so that a mistake shows before a long run."""
    positions = []
    for number, line in enumerate(plain_text(source).split("\n"), 1):
        position = _COMMENT.sub("", line)
        try:
            if position.strip(" \t,;"):
                positions.append(_read(game, position, options))
        except InputError as error:
            raise InputError(error.message, number, error.column, error.offers) from None
    if not positions:
        raise InputError("The batch is empty. Write a position on each line.")
    return positions
