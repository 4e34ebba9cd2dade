"""Puts positions to a program until it misplays one, and words the verdict."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from minimax_core.checker.any_language.player import (
    NUMBERINGS,
    ONLY_MOVES,
    CommandPlayer,
    Numbering,
    ProtocolError,
    looks_like_a_move,
)
from minimax_core.checker.parts import Deadline
from minimax_core.checker.proved_positions import (
    ProvedPosition,
    every_position,
    late_positions,
)
from minimax_core.checker.shell.report import HEADLINES, MORE_TIME, Report, printable
from minimax_core.engine.analyse import analyse
from minimax_core.engine.verdicts import Budget
from minimax_core.games.board import BoardGame, Position
from minimax_core.model.errors import InputError, quote
from minimax_core.views.narration.words import count_of, join_words

_ANSWERS_TO_TELL_NUMBERINGS_APART = 30
_NODES_TO_EXPLAIN = 100_000
_OUTCOMES = {1: "a win", 0: "a draw", -1: "a loss"}
_OUT_OF_STEP = ("extra-output", "unreadable")  # after which no earlier answer can be trusted


class CommandCheck(NamedTuple):
    """The result of checking a program."""

    report: Report  # as `--json` prints it
    text: str  # for a terminal
    was_interrupted: bool


def check_command(
    command: str, start: Position, plies: int | None, seconds: float, goes_on: bool = False
) -> CommandCheck:
    """Check the moves of the program that `command` starts, in positions that follow `start`.

    With `plies`, it is asked only about positions whose game ends within that many. If it
    `goes_on` past a misplay, the report has the share of right moves.
    """
    game = start.game
    if not game.moves(start.state):
        raise InputError("The game is over in that position, so there is nothing to ask.")
    listed = every_position(game, start.state, plies)
    referee = Referee(game, command, seconds, goes_on)
    if listed is None:
        total = None
        referee.run(late_positions(game, start.state, plies, referee.deadline))
    else:
        total = len(listed)
        referee.run(listed)

    verdict, shown = _verdict(referee, total)
    may_lack_depth = listed is None and verdict["passed"] is False
    report = {"reply": None, "move": None} | verdict
    report |= {
        "position": game.write(shown.state) if shown else None,
        "right_moves": _names(game, shown, shown.right_moves) if shown else None,
        "positions": len(referee.answers),
        "total": total,
        "remarks": start.notes + _remarks(referee, may_lack_depth),
        "output": referee.player.errors,
    }
    if goes_on:
        report |= _share(referee, total)
    board = game.printout(shown.state) if shown else []
    return CommandCheck(report, _describe(report, board), referee.was_interrupted)


class Answer(NamedTuple):
    """A position, the program's reply, and the legal move that each numbering makes of that."""

    position: ProvedPosition
    reply: str
    moves: dict[Numbering, int | None]

    def is_right(self, numbering: Numbering) -> bool:
        return self.moves[numbering] in self.position.right_moves


class Referee:
    """Asks a program for its moves, and keeps its answers and the reason that it stopped."""

    def __init__(self, game: BoardGame[Any], command: str, seconds: float, goes_on: bool) -> None:
        self.game = game
        self.goes_on = goes_on
        self.seconds = seconds
        self.deadline = Deadline(seconds)
        self.player = CommandPlayer(command, self.deadline)
        self.answers: list[Answer] = []
        self.last_asked: ProvedPosition | None = None
        self.error: ProtocolError | None = None
        self.was_interrupted = False

    def run(self, positions: Iterable[ProvedPosition]) -> None:
        """Ask about each position in turn, and then end the program."""
        try:
            self._ask_all(positions)
            self.player.refuse_stray_line()
        except ProtocolError as error:
            self.error = error
        except KeyboardInterrupt:
            self.was_interrupted = True
        finally:
            self.player.close()

    def _ask_all(self, positions: Iterable[ProvedPosition]) -> None:
        faultless = NUMBERINGS
        for position in positions:
            reply = self._ask(position) if self.deadline.left else None
            if reply is None:
                return
            moves = {n: n.move_meant(self.game, position.state, reply) for n in NUMBERINGS}
            self.last_asked = position
            if set(moves.values()) == {None} and not looks_like_a_move(reply):
                raise ProtocolError(
                    "unreadable",
                    f"The program printed {quote(reply)} to standard output, and that is no move. "
                    + ONLY_MOVES,
                )
            self.answers.append(Answer(position, reply, moves))
            faultless = [n for n in faultless if self.answers[-1].is_right(n)]
            is_settled = not faultless and len(self.answers) >= _ANSWERS_TO_TELL_NUMBERINGS_APART
            if is_settled and not self.goes_on:
                return

    def _ask(self, position: ProvedPosition) -> str | None:
        left = self.deadline.left
        try:
            reply = self.player.ask(self.game.write(position.state))
        except ProtocolError as error:
            is_about_earlier = error.mistake == "extra-output" and self.answers
            if not is_about_earlier and error.mistake != "not-started":
                self.last_asked = position
            raise
        if reply is None and (left > self.seconds / 2 or not self.answers):
            self.last_asked = position
            cause = (
                "It may be in an endless loop, or only slow: then raise --seconds."
                if self.answers
                else "It may be in an endless loop or slow to start, or it may not end its answer "
                "with a line break and flush it."
            )
            raise ProtocolError("time", f"The program gave no answer in {left:.1f} s. {cause}")
        return reply

    def numbering(self) -> Numbering:
        """The numbering that makes the most answers legal, and then the most of them right."""
        return max(
            NUMBERINGS,
            key=lambda numbering: (
                sum(answer.moves[numbering] is not None for answer in self.answers),
                sum(answer.is_right(numbering) for answer in self.answers),
            ),
        )


def _verdict(referee: Referee, total: int | None) -> tuple[Report, ProvedPosition | None]:
    """The verdict, and the position that it is about, if any.

    `total` is the number of positions, or None for a sample. A misplay counts only if every answer
    was understood.
    """
    game, error, numbering = referee.game, referee.error, referee.numbering()
    faults = [answer for answer in referee.answers if not answer.is_right(numbering)]
    illegal = [answer for answer in faults if answer.moves[numbering] is None]
    if error and (error.mistake in _OUT_OF_STEP or not faults):
        count = len(referee.answers)
        before = f" Before that it gave {count_of(count, 'right answer')}."
        say = error.say + (before if count and not faults else "")
        return _undecided(error.mistake, say), referee.last_asked
    if illegal:
        position, reply, _ = illegal[0]
        legal = join_words(_names(game, position, list(position.outcomes)), "or")
        say = (
            f"The program answered {quote(reply)}, which is no legal move here. It could play "
            f"{legal}. Does it read the position as it is sent, and print a move, not a value?"
        )
        return _undecided("illegal", say) | {"reply": reply}, position
    if faults:
        return _misplay(game, faults[0], numbering), faults[0].position
    could_go_wrong = any(answer.position.can_be_misplayed for answer in referee.answers)
    say = "No position was reached in which a move could be wrong."
    if could_go_wrong:
        say = _how_far(referee, total)
    if len(referee.answers) != total:
        if referee.was_interrupted:
            return _undecided("time", f"{say} Then the check was stopped."), None
        if not referee.deadline.left:
            return _undecided("time", f"{say} Then the time ran out. {MORE_TIME}"), None
    if not could_go_wrong:
        return _undecided("too-few", f"{say} Raise --plies, or change the game."), None
    if total is None:
        say += " Earlier positions were not asked."
    return {"passed": True, "standing": "right", "mistake": "", "diagnosis": say}, None


def _share(referee: Referee, total: int | None) -> Report:
    """The share of right moves, among the positions in which a move could be wrong."""
    numbering, error = referee.numbering(), referee.error
    telling = [answer for answer in referee.answers if answer.position.can_be_misplayed]
    if not telling or (error and error.mistake in _OUT_OF_STEP):
        return {"share": None}
    right = sum(answer.is_right(numbering) for answer in telling)
    percent = 1000 * right // len(telling) / 10  # rounded down, so that 100% means all
    say = (
        f"Its move is right in {right:,} of {count_of(len(telling), 'position')} in which a move "
        f"could be wrong: {percent:g}%."
    )
    if error:
        say += f" The check ended early. {error.say}"
    elif total is None:
        say += " They are a sample, from late in the game."
    elif len(referee.answers) < total:
        say += f" The check ended after {len(referee.answers):,} of all {total:,} positions."
    return {"share": {"right": right, "of": len(telling), "say": say}}


def _undecided(mistake: str, say: str) -> Report:
    standing = "no-fault-seen" if mistake == "time" else "unjudged"
    return {"passed": None, "standing": standing, "mistake": mistake, "diagnosis": say}


def _names(game: BoardGame[Any], position: ProvedPosition, moves: list[int]) -> list[str]:
    return [game.move_name(position.state, move) for move in moves]


def _misplay(game: BoardGame[Any], answer: Answer, numbering: Numbering) -> Report:
    position, move = answer.position, answer.moves[numbering]
    assert move is not None
    state, right = position.state, position.right_moves
    name = game.move_name(state, move)
    before, after = (_OUTCOMES[position.outcomes[m]] for m in (right[0], move))
    say = (
        f"As {game.mover(state)}, the program played {name}, which turns {before} into {after}. "
        f"{_refutation(game, game.play(state, move))} "
        f"To keep {before}, play {join_words(_names(game, position, right), 'or')}."
    )
    verdict = {"passed": False, "mistake": "misplay", "diagnosis": " ".join(say.split())}
    return verdict | {"standing": "wrong", "reply": answer.reply, "move": name}


def _refutation(game: BoardGame[Any], state: Any) -> str:
    """A sentence on how the game goes on from a state with best play, if that can be proved."""
    found = analyse(game, state, Budget(nodes=_NODES_TO_EXPLAIN))
    verdict = found.verdict
    if not verdict.proved:
        return ""
    result = f"{game.winner(verdict.value)} wins" if verdict.value else "it is drawn"
    if found.best_move is None:
        return f"That ends the game, and {result}."
    reply = f"{game.mover(state)} then plays {game.move_name(state, found.best_move)}"
    if not game.moves(game.play(state, found.best_move)):
        return f"{reply}, which ends the game, and {result}."
    length = f" within {count_of(verdict.plies, 'ply', 'plies')}" if verdict.plies else ""
    return f"{reply}, and with best play {result}{length}."


def _how_far(referee: Referee, total: int | None) -> str:
    """A sentence on the positions in which the program was right."""
    count = len(referee.answers)
    if count == total:
        return f"The program's move is right in all {count_of(count, 'position')}."
    stages = [a.position.stage for a in referee.answers if a.position.can_be_misplayed]
    plies = count_of(max(stages) if total is None else min(stages), "ply", "plies")
    if total is None:
        reach = f"a sample of {count:,} positions, up to {plies} before a game's end"
    else:
        reach = f"{count:,} of {total:,} positions, from the fullest back to {plies} into the game"
    return f"The program's move is right in {reach}."


def _remarks(referee: Referee, may_lack_depth: bool) -> list[str]:
    numbering, player, remarks = referee.numbering(), referee.player, []
    if all(answer.moves[numbering] is not None for answer in referee.answers):
        if numbering.counts_from != NUMBERINGS[0].counts_from:
            remarks.append("Its answers were read as counted from 0. This report counts from 1.")
        if numbering.is_reversed:
            remarks.append("Its pairs were read with the column, or the pile, first.")
    if player.needs_closed_input:
        remarks.append(
            "It answered only after its input was closed, so it was started afresh for each "
            "position, which is slow. Probably it does not flush its output after each move, or "
            "it reads all its input first."
        )
    elif player.starts > 2:
        remarks.append(
            f"It was started {player.starts:,} times, since it ended after answering. A program "
            "that answers line after line is checked faster."
        )
    if may_lack_depth:
        remarks.append(
            "This is measured against perfect play. If the program stops at a depth limit, give "
            "that as --plies, and it is asked only what it can see to the end."
        )
    return remarks


def _describe(report: Report, board: list[str]) -> str:
    lines = [f"{HEADLINES[report['standing']]} {report['diagnosis']}"]
    if board:
        lines += ["", *board, "", f"Sent:     {report['position']}"]
    if report["reply"]:
        lines.append(f"Answered: {report['reply']}")
    if report.get("share"):
        lines += ["", report["share"]["say"]]
    if report["remarks"]:
        lines += ["", *[f"Remark: {remark}" for remark in report["remarks"]]]
    if report["output"].strip() and report["passed"] is None:
        lines += ["", "Its standard error ended with:", report["output"].rstrip()]
    return printable("\n".join(lines))
