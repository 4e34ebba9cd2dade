"""Talks to a program in any language: sends it a position, and reads the move that it prints."""

import re
import subprocess
from contextlib import suppress
from queue import Empty, Full, Queue
from threading import Thread
from typing import IO, Any, NamedTuple

from minimax_core.checker.parts import Deadline
from minimax_core.checker.shell.processes import kill_with_children, postponing_interrupts
from minimax_core.games.board import BoardGame
from minimax_core.model.errors import quote

_WORD = re.compile(r"[a-z]\d{1,2}\b|-?\d{1,9}|[^\W\d]+|\?")
# The words that are passed over in a reply.
_FILLERS = "best move my i play is ai at cell square row col column pit take remove from pile heap"
_PLACE = re.compile(r"[a-z]\d+|-?\d+")
_LONGEST_LINE = 1_000
_LINES_KEPT = 100
_ERROR_BYTES_KEPT = 2_000
_SECONDS_FOR_A_STRAY_LINE = 0.1
_SECONDS_TO_EXIT = 0.5
_SECONDS_FOR_A_FIRST_ANSWER = 5.0
_NOT_FOUND = (126, 127, 9009)  # what shells exit with, when they cannot start a command
ONLY_MOVES = "Print nothing but the move there, and send prompts and debugging to standard error."


class ProtocolError(Exception):
    """The program did not answer a position with one line. `mistake` is a short name for how."""

    def __init__(self, mistake: str, say: str) -> None:
        self.mistake = mistake
        self.say = say


class _RunningCommand:
    """One run of the command. Threads read its output, since Windows cannot poll a pipe."""

    def __init__(self, command: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, shell=True, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        self.errors = b""
        self._has_ended = False
        self._lines: Queue[str] = Queue(_LINES_KEPT)
        self._error_reader = Thread(
            target=self._keep_errors, args=[self.process.stderr], daemon=True
        )
        self._error_reader.start()
        Thread(target=self._keep_lines, args=[self.process.stdout], daemon=True).start()

    def _keep_lines(self, stream: IO[bytes]) -> None:
        with stream, suppress(Full):  # a flood is reported by its first lines
            while data := stream.readline(_LONGEST_LINE):
                if line := data.decode("utf-8-sig", "replace").strip():
                    self._lines.put_nowait(line)
            self._lines.put_nowait("")

    def _keep_errors(self, stream: IO[bytes]) -> None:
        with stream:
            while data := stream.readline(_ERROR_BYTES_KEPT):
                self.errors = (self.errors + data)[-_ERROR_BYTES_KEPT:]

    def send(self, line: str) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # it has ended, which reading will show
            self.process.stdin.write(f"{line}\n".encode())
            self.process.stdin.flush()

    def close_input(self) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()

    def read(self, seconds: float) -> str | None:
        """The next line that is not blank, "" after the last, or None if none comes in time."""
        if self._has_ended:
            return ""
        try:
            line = self._lines.get(timeout=seconds)
        except Empty:
            return None
        self._has_ended = not line
        return line

    def status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_SECONDS_TO_EXIT)
        return self.process.returncode

    def end(self) -> None:
        kill_with_children(self.process)
        self.close_input()
        self._error_reader.join(_SECONDS_TO_EXIT)


class CommandPlayer:
    """A program that answers line after line, or that is started afresh for each position."""

    def __init__(self, command: str, deadline: Deadline) -> None:
        self.starts = 0
        self.needs_closed_input = False
        self.errors = ""  # the end of what its last run wrote to standard error
        self._command = command
        self.deadline = deadline
        self._seconds_before_closing_input = min(_SECONDS_FOR_A_FIRST_ANSWER, deadline.left / 4)
        self._run: _RunningCommand | None = None
        self._last_reply = ""

    def ask(self, position: str) -> str | None:
        """The line that it prints for a position, or None if the time ran out."""
        self.refuse_stray_line(seconds=0)
        reply: str | None = ""  # which means that it has ended, or has not started
        if self._run and not self.needs_closed_input:
            self._run.send(position)
            reply = self._run.read(self.deadline.left)
        if reply == "":
            reply = self._ask_afresh(position)
        is_first = not self._last_reply
        self._last_reply = reply or ""
        if reply and is_first:
            self.refuse_stray_line()
        return reply

    def refuse_stray_line(self, seconds: float = _SECONDS_FOR_A_STRAY_LINE) -> None:
        """Raise an error at a second line, which would be taken for the next position's answer."""
        if self._run and self._last_reply and (stray := self._run.read(seconds)):
            raise ProtocolError(
                "extra-output",
                f"The program printed more than one line for one position: "
                f"{quote(self._last_reply)} and then {quote(stray)}. The checker reads standard "
                f"output. {ONLY_MOVES}",
            )

    def _ask_afresh(self, position: str) -> str | None:
        self.close()
        self.starts += 1
        with postponing_interrupts():
            run = self._run = _RunningCommand(self._command)
        run.send(position)
        reply = None
        if not self.needs_closed_input:
            reply = run.read(
                self._seconds_before_closing_input if self.starts == 1 else self.deadline.left
            )
        if reply is None and self.deadline.left:
            # The end of its input makes a program stop reading, and flush what it has printed.
            run.close_input()
            reply = run.read(self.deadline.left)
            if reply:
                self.needs_closed_input = True
        if reply == "":
            raise _ended_early(run.status())
        return reply

    def close(self) -> None:
        if self._run:
            self._run.end()
            self.errors = self._run.errors.decode(errors="replace")
            self._run = None


def _ended_early(status: int | None) -> ProtocolError:
    if status in _NOT_FOUND:
        return ProtocolError(
            "not-started",
            "The command could not be started. Try it in this folder by itself; a program here "
            "may need ./ before its name.",
        )
    if status:
        say = f"The program ended with status {status} before it answered, so it probably crashed."
        return ProtocolError("crash", say)
    return ProtocolError(
        "ended",
        "The program ended without an answer. It must read the position from standard input, and "
        "print its move to standard output.",
    )


class Numbering(NamedTuple):
    """How a program numbers its moves. All its answers together show which it uses."""

    counts_from: int  # the number of the first cell, row or column
    is_reversed: bool  # whether a pair is the other way round

    def move_meant(self, game: BoardGame[Any], state: Any, reply: str) -> int | None:
        """The legal move that a reply stands for, if any."""
        words = _words(reply)
        if self.is_reversed:
            words.reverse()
        return next(
            (m for m in game.moves(state) if words in self._spellings(game, state, m)), None
        )

    def _spellings(self, game: BoardGame[Any], state: Any, move: int) -> list[list[str]]:
        """The ways to write a move: by its name, by its row and column, or by its cell."""
        name = _words(game.move_name(state, move))
        is_numbered = bool(name) and name[-1].isdecimal()
        if is_numbered:  # the last number is a place, and any before it an amount
            name[-1] = str(int(name[-1]) - 1 + self.counts_from)
        cell = game.move_cell(state, move)
        is_grid = len(game.cells(state)) == game.width * game.height
        if cell is None or len(name) > 1 or not is_grid:
            return [name]
        row, column = divmod(cell, game.width)
        pair = [str(row + self.counts_from), str(column + self.counts_from)]
        # A numbered move may also be written as b2, and a lettered one as its cell's number.
        other = (
            f"{chr(ord('a') + column)}{row + 1}" if is_numbered else str(cell + self.counts_from)
        )
        return [name, pair, [other]]


NUMBERINGS = [Numbering(first, is_reversed) for is_reversed in (False, True) for first in (1, 0)]


def looks_like_a_move(reply: str) -> bool:
    words = _words(reply)
    return words == ["pass"] or (0 < len(words) <= 2 and all(map(_PLACE.fullmatch, words)))


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in _FILLERS.split()]
