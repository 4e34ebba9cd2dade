"""The `minimax` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from minimax_core import __version__
from minimax_core.cli import boards, check, counts, match, strategies, trees, worksheets
from minimax_core.model.errors import InputError, ShapeError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Bad input gives status 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # ▲ and α must survive a Windows pipe
            stream.reconfigure(encoding="utf-8", errors="replace")
    parser = argparse.ArgumentParser(prog="minimax", description="Solve and draw game trees.")
    parser.add_argument("--version", action="version", version=f"minimax {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    trees.add_commands(commands)
    counts.add_commands(commands)
    strategies.add_commands(commands)
    boards.add_commands(commands)
    match.add_commands(commands)
    check.add_commands(commands)
    worksheets.add_commands(commands)
    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options) or 0
        sys.stdout.flush()
    except InputError as error:
        source = getattr(options, "file", "-") if error.line else "-"
        print(f"minimax: {'' if source == '-' else source + ': '}{error}", file=sys.stderr)
        for offer in error.offers:
            print(offer, file=sys.stderr)
        if isinstance(error, ShapeError):
            print('For another shape, use --format "shape:2 / 3 2".', file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("minimax: stopped.", file=sys.stderr)
        return 130
    except OSError as error:
        # What standard output still holds would fail again when Python ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # such as `| head`
            return 0
        place = f"{error.filename}: " if error.filename else ""
        print(f"minimax: {place}{error.strerror or error}.", file=sys.stderr)
        return 2
    return status
