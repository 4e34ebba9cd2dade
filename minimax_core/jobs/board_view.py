"""All that a board widget needs to show a position, as JSON."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from minimax_core.engine.verdicts import Analysis, is_certain, is_complete
from minimax_core.formats.boards.position import OtherGameError
from minimax_core.games.board import BoardGame, Position
from minimax_core.jobs.analysis_json import AnalysisJson, write_analysis
from minimax_core.jobs.board_position import Board
from minimax_core.model.checked_game import exact_odds
from minimax_core.model.diagram import Colour
from minimax_core.model.errors import AmbiguousError, InputError, Offer
from minimax_core.model.game import CHANCE, Side, side_of
from minimax_core.model.values import json_value, show_probability, show_value
from minimax_core.views.board.playable import CellLabel, draw_board, round_to_fit
from minimax_core.views.board.verdicts import (
    best_moves,
    certainty,
    ending,
    move_verdict,
    obstacle_text,
    position_verdict,
    shared_verdict,
)

_LISTED_FRACTION_PIXELS = 70
_MANY_MOVES = 3


class BoardOffer(TypedDict):
    """Another reading of the reader's text, and the change that takes it."""

    label: str
    changes: Annotated[dict[str, Any], "Partial<Board>"]
    mover: NotRequired[str]  # the side to move in that reading
    picture: NotRequired[str]  # a small SVG of the board that it gives


class BoardNote(TypedDict):
    """Something that was assumed in reading a position."""

    say: str
    offers: list[BoardOffer]


class LegalMove(TypedDict):
    """A move, with the one or two cells that a reader selects for it, if there are such."""

    move: int
    name: str
    cells: list[int]
    probability: NotRequired[str]  # of a move of chance


class MoveView(TypedDict):
    """A legal move with its verdict. A pass has no cell."""

    move: int
    name: str
    cell: int | None
    verdict: str
    isEstimate: bool
    best: bool
    isSafe: bool  # it is certain not to lose


class PlayedMove(TypedDict):
    """A position of a game, with the move that led to it. The first has no move."""

    position: str
    by: str
    move: str
    cell: int | None
    isWon: bool


class OpenLineCount(TypedDict):
    """How many lines are open for one side."""

    side: str
    colour: Colour
    count: int


class OpenLinesView(TypedDict):
    """The sum that makes the open-lines heuristic."""

    first: OpenLineCount
    second: OpenLineCount
    difference: str


class BoardView(TypedDict):
    """A position's picture, and what is known of it."""

    svg: str  # empty in a game with no picture
    caption: NotRequired[str]  # what the picture does not show, as lines in a fixed pitch
    legal: NotRequired[list[LegalMove]]
    listsMoves: bool  # the verdicts are not in the cells
    isWonOrLost: bool  # if not, each side has a proof of its own
    hasChance: bool
    output: NotRequired[str]  # what a reader's rules have printed
    columns: int
    sides: tuple[str, str]
    heuristics: list[str]
    size: str
    misere: bool
    take: str
    isAlwaysSolved: bool
    summary: list[str]
    value: str
    moves: list[MoveView]
    unmarked: NotRequired[str]  # a sentence on the moves whose cells have no words
    findings: NotRequired[AnalysisJson]
    isComplete: NotRequired[bool]  # searching on could add nothing
    line: NotRequired[list[PlayedMove]]  # as far as the text tells how it came about
    namesRule: NotRequired[bool]  # the text itself sets `misere` or `take`
    turn: NotRequired[Side | Literal["chance"]]  # not once the game is over, or if it is impossible
    canPass: NotRequired[bool]
    problem: NotRequired[str]
    remedies: NotRequired[list[BoardOffer]]
    unread: NotRequired[bool]  # the text shows no board at all, so this is the game's empty one
    position: NotRequired[str]  # as the game writes it
    notes: NotRequired[list[BoardNote]]
    openLines: NotRequired[OpenLinesView]


def board_view(
    board: Board,
    analysis: Analysis[int] | None,
    lines: bool = False,
    setup: bool = False,
    last: int | None = None,
) -> BoardView:
    """Draws a position with the verdicts of an analysis, and with its open `lines` if asked.

    `last` is the cell of the move that led here, if the text does not tell.
    """
    rules = board.rules
    diagram = rules.setup_diagram(board.cells()) if setup else rules.diagram(board.cells())
    view: BoardView = {
        "svg": "",
        "listsMoves": rules.lists_moves,
        "isWonOrLost": rules.is_won_or_lost,
        "hasChance": rules.has_chance,
        "columns": diagram.layout.columns,
        "sides": rules.sides,
        "heuristics": list(rules.heuristics),
        "size": rules.size,
        "misere": rules.misere,
        "take": take_of(rules),
        "isAlwaysSolved": rules.is_always_solved,
        "summary": ["Impossible"],
        "value": "",
        "moves": [],
    }
    try:
        state = board.state
    except InputError as error:
        view["svg"] = draw_board(diagram)
        return with_problem(view, board, error)
    view["position"] = rules.write(state)
    view["caption"], view["legal"] = rules.caption(state), _legal_moves(rules, state)
    view["line"] = line = _line(board)
    if not setup:
        cells = [rules.move_cell(state, move) for move in rules.moves(state)]
        diagram = diagram._replace(
            last=line[-1]["cell"] if last is None else last,
            legal=tuple([cell for cell in cells if cell is not None]),
        )
    if rules.misere or rules.amounts:
        plain = Board(board.game, board.position, format=board.format).rules
        view["namesRule"] = plain.misere or bool(plain.amounts)
    view["notes"] = [
        {"say": ambiguity.say, "offers": _offers(board, ambiguity.offers)}
        for ambiguity in board.reading.ambiguities
    ]

    if not rules.moves(state):
        score = rules.score(state)
        svg = draw_board(diagram._replace(lit=tuple(rules.winning_cells(state))))
        return view | {"svg": svg, "summary": [ending(rules, score)], "value": str(score)}

    mover = rules.player(state)
    view["turn"] = "chance" if mover is CHANCE else side_of(mover)
    view["summary"] = [f"{rules.mover(state)} to move"]
    if rules.move_at(state, None) is not None:
        view["canPass"] = True
        view["summary"] = [f"{rules.mover(state)} has no move, and must pass"]
    labels = _add_verdicts(view, board, analysis) if analysis else {}
    drawn = _add_open_lines(view, board) if lines and rules.open_lines_heuristic else []
    return view | {"svg": draw_board(diagram, labels, drawn)}


def _legal_moves(rules: BoardGame[Any], state: Any) -> list[LegalMove]:
    legal: list[LegalMove] = [
        {"move": m, "name": rules.move_name(state, m), "cells": list(rules.selections(state, m))}
        for m in rules.moves(state)
    ]
    if legal and rules.player(state) is CHANCE:
        for move, probability in zip(legal, exact_odds(rules, state), strict=True):
            move["probability"] = show_probability(probability)
    return legal


def take_of(rules: BoardGame[Any]) -> str:
    """The amounts that a move may take, as `Board.take` writes them."""
    return ",".join(map(str, rules.amounts))


def played_move(rules: BoardGame[Any], state: Any, move: int) -> PlayedMove:
    after = rules.play(state, move)
    can_be_reviewed = rules.is_won_or_lost and not rules.has_chance
    return {
        "position": rules.write(after),
        "by": rules.mover(state),
        "move": rules.move_name(state, move),
        "cell": rules.move_cell(state, move),
        "isWon": can_be_reviewed and not rules.moves(after) and rules.score(after) != 0,
    }


def _line(board: Board) -> list[PlayedMove]:
    """The positions that the text leads through: all of a list of moves, or else just one."""
    rules, moves = board.rules, board.reading.moves
    state = rules.start() if moves else board.state
    line: list[PlayedMove] = [
        {"position": rules.write(state), "by": "", "move": "", "cell": None, "isWon": False}
    ]
    for move in moves:
        line.append(played_move(rules, state, move))
        state = rules.play(state, move)
    return line


def _add_verdicts(view: BoardView, board: Board, analysis: Analysis[int]) -> dict[int, CellLabel]:
    """Adds the verdicts to the view, and returns the labels for the picture's cells."""
    rules, state = board.rules, board.state
    outcome = position_verdict(rules, analysis.verdict)
    if board.random:
        outcome += f" if {rules.sides[board.random == 'min']} moves at random"
    view["summary"] += [outcome, certainty(analysis)]
    if analysis.obstacle:
        view["notes"].append({"say": obstacle_text(analysis), "offers": []})
    view["value"] = str(json_value(analysis.verdict.value))
    view["findings"], view["isComplete"] = write_analysis(analysis), is_complete(analysis)
    best, labels, mover = best_moves(analysis, rules.has_margin), {}, rules.player(state)
    said = {move: move_verdict(rules, verdict, mover) for move, verdict in analysis.moves.items()}
    unmarked = [] if rules.lists_moves or mover is CHANCE else _commonest(said, best)
    if unmarked:
        one, is_of_all = unmarked[0], len(unmarked) == len(said)
        view["unmarked"] = shared_verdict(rules, analysis.moves[one], said[one], is_of_all)
    for move, verdict in analysis.moves.items():
        cell, words = rules.move_cell(state, move), said[move]
        is_sure = mover is not CHANCE and is_certain(verdict) and not verdict.is_average
        is_safe = is_sure and mover.sign * verdict.value >= 0
        view["moves"].append(
            {
                "move": move,
                "name": rules.move_name(state, move),
                "cell": cell,
                "verdict": " ".join(
                    [round_to_fit(line, _LISTED_FRACTION_PIXELS) for line in words]
                ),
                "isEstimate": not is_certain(verdict),
                "best": move in best,
                "isSafe": is_safe,
            }
        )
        if cell is not None and len(rules.selections(state, move)) == 1:
            is_written = not rules.lists_moves and move not in unmarked
            labels[cell] = CellLabel(words, move in best, is_safe, is_written)
    return labels


def _commonest(said: dict[int, list[str]], best: list[int]) -> list[int]:
    """The moves that share a verdict, if they are many, half of all or more, and not the best."""
    counts = Counter([tuple(words) for move, words in said.items() if move not in best])
    for words, count in counts.most_common(1):
        if count >= max(_MANY_MOVES, len(said) / 2) or count == len(said) > 1:
            return [move for move in said if move not in best and tuple(said[move]) == words]
    return []


def _add_open_lines(view: BoardView, board: Board) -> list[tuple[Colour, Sequence[int]]]:
    """Adds the count of each side's open lines to the view, and returns the lines to draw."""
    rules = board.rules
    counts: list[OpenLineCount] = []
    drawn: list[tuple[Colour, Sequence[int]]] = []
    for side, lines in zip(rules.sides, rules.open_lines(board.state), strict=True):
        colour = rules.pieces[side].colour
        counts.append({"side": side, "colour": colour, "count": len(lines)})
        drawn += [(colour, line) for line in lines]
    difference = show_value(rules.heuristics[rules.open_lines_heuristic](board.state))
    view["openLines"] = {"first": counts[0], "second": counts[1], "difference": difference}
    return drawn


def with_problem(view: BoardView, board: Board, error: InputError) -> BoardView:
    """Adds why the text is no position, and the readings under which it would be one."""
    if isinstance(error, OtherGameError):
        changes = {"game": error.game, "size": "", "heuristic": "", "misere": False, "take": ""}
        remedy: BoardOffer = {"label": f"Read as {error.title}", "changes": changes}
        return view | {"problem": f"This looks like a {error.title} board.", "remedies": [remedy]}
    is_one_line = "\n" not in board.position.strip()
    problem = error.message if is_one_line else str(error)
    return view | {"problem": problem, "remedies": _remedies(board, error)}


def _remedies(board: Board, error: InputError) -> list[BoardOffer]:
    """Return each reading that an error offers, with a picture of its board."""
    remedies = []
    for offer in error.offers:
        other: Position | None = error.readings.get(offer.format)
        for remedy in _offers(board, [offer]):
            if other:
                remedy["picture"] = draw_board(other.game.diagram(other.game.cells(other.state)))
            remedies.append(remedy)
    return remedies


def _offers(board: Board, offers: Sequence[Offer]) -> list[BoardOffer]:
    """Return each other reading, as a change that puts its position in place of the text."""
    found: list[BoardOffer] = []
    for offer in offers:
        label = f"Read as {offer.label}"
        try:
            other = board.read(offer.format)
        except AmbiguousError:  # the text must stay, for its next question
            found.append({"label": label, "changes": {"format": offer.format}})
        except InputError:
            continue
        else:
            mover = other.game.mover(other.state)
            found.append({"label": label, "changes": _changes_for(other), "mover": mover})
    return found


def _changes_for(other: Position) -> dict[str, Any]:
    """Return a position as the game writes it, with any rule that only the text named."""
    changes: dict[str, Any] = {"position": other.game.write(other.state)}
    if other.game.misere or other.game.amounts:
        changes |= {"misere": other.game.misere, "take": take_of(other.game)}
    return changes
