"""The jobs of a board widget: showing a position, moving, and the engine's verdicts and proofs."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, wraps
from random import Random
from time import perf_counter
from typing import Any, Literal, NotRequired, TypedDict

from minimax_core.analysis.blunders import turning_point
from minimax_core.analysis.census import Census
from minimax_core.analysis.proof import Proof, prover_of
from minimax_core.engine.analyse import analyse
from minimax_core.engine.budget import BudgetTracker
from minimax_core.engine.compare import count_nodes
from minimax_core.engine.monte_carlo import monte_carlo_move, random_move
from minimax_core.engine.play import after_move, analyse_moves, choose_move, with_inherited
from minimax_core.engine.verdicts import Analysis, Budget, is_certain
from minimax_core.formats.boards.position import plain_text, position_text
from minimax_core.jobs import board_graph, board_match, board_mcts, board_tree
from minimax_core.jobs.analysis_json import AnalysisJson, read_analysis, write_analysis
from minimax_core.jobs.board_position import Board
from minimax_core.jobs.board_view import (
    BoardView,
    PlayedMove,
    board_view,
    played_move,
    take_of,
    with_problem,
)
from minimax_core.jobs.protocol import Text
from minimax_core.model.errors import InputError
from minimax_core.model.game import CHANCE, MAX, MIN, Player, Side, side_of
from minimax_core.views.board.census import describe_counts, position_table
from minimax_core.views.board.proofs import ProofView, board_proof_view
from minimax_core.views.board.verdicts import analysis_report, certainty, describe_loss
from minimax_core.views.narration.words import count_of
from minimax_core.views.tree.scene import Folds

MOST_COMPARED_NODES = 600_000
MOST_LISTED_POSITIONS = 500
_NODES_IN_A_FIRST_TREE = 3000
_DEEPEST_FIRST_TREE = 40
_LONGEST_LINE = 10
# An audit takes a while, and a page takes a long silence for a dead worker.
_SECONDS_BETWEEN_AUDITS = 1
# Both times stay under the time that a page gives a job.
_SECONDS_FOR_A_PROVED_MOVE = 20
# The nodes run out long before the time, so that a review is the same on every visit.
_FOR_A_POSITION_IN_REVIEW = Budget(nodes=60_000, seconds=12)


class SearchProgress(TypedDict):
    """How far a search has come, and the position with the verdicts so far."""

    say: str
    view: BoardView


class Selection(TypedDict):
    """The position after a cell is selected, with the rules that its text no longer names."""

    position: str
    misere: bool
    take: str
    # Only after a move: whose it was, its entry in the game's line, and the inherited analysis.
    mover: NotRequired[Side | Literal["chance"]]
    played: NotRequired[PlayedMove]
    known: NotRequired[AnalysisJson | None]


class EngineMove(Selection):
    """The position after the engine's move, and a sentence on it."""

    say: str


class Bar(TypedDict):
    """One bar of a chart. `share` is its length against the longest."""

    name: str
    share: float
    figure: str


class Comparison(TypedDict):
    """The nodes that a search visits as one idea after another is added."""

    bars: list[Bar]


class Review(TypedDict):
    """A sentence on how a game was lost, and the number of the losing move if that is proved."""

    say: str
    place: int | None


class CensusView(TypedDict):
    """Sentences on a game's size, and a table of its positions."""

    counts: list[str]
    header: list[str]
    rows: list[list[str]]


class Opening(TypedDict):
    """A position, and how deep a tree of it is quick to draw."""

    view: BoardView
    treeDepth: int


def view(board: Board, lines: bool, setup: bool, last: int | None = None) -> BoardView:
    """The position without verdicts. A text that shows no board gets the empty board and why."""
    try:
        return board_view(board, None, lines, setup, last)
    except InputError as error:
        if board.source and error.line:  # the fault is in the rules
            raise
        unread = _empty_view(board) | {"summary": ["Not read"], "unread": True}
        return with_problem(unread, board, error)


def _empty_view(board: Board) -> BoardView:
    try:
        shown = board_view(replace(board, position="", format=""), None)
    except InputError:  # the fault is in the size or the rules
        if board.source:
            raise
        shown = board_view(Board(board.game), None)
    shown.pop("turn", None)
    shown.pop("position", None)
    return shown


def opening(board: Board) -> Opening:
    """What a board starts from when its rules are not known until they run."""
    shown = view(board, lines=False, setup=False)
    level, nodes, depth = [board.state] if "turn" in shown else [], 1, 0
    while depth < _DEEPEST_FIRST_TREE:
        moves = [(state, move) for state in level for move in board.rules.moves(state)]
        nodes += len(moves)
        if not moves or nodes > _NODES_IN_A_FIRST_TREE:
            break
        level, depth = [board.rules.play(state, move) for state, move in moves], depth + 1
    return {"view": shown, "treeDepth": max(1, depth)}


def decode(data: str) -> Text:
    """A file's bytes, sent as hexadecimal digits, as the text of a position."""
    text = position_text(bytes.fromhex(data)).strip("\n")
    if not plain_text(text).strip():
        raise InputError("The file is empty.")
    return {"text": text}


def evaluate(
    board: Board,
    lines: bool,
    budget: Budget,
    report: Callable[[SearchProgress], None],
    known: AnalysisJson | None = None,
    last: int | None = None,
) -> BoardView:
    """The position with every move's verdict. The search goes on from what is `known`."""
    rules, state, earlier = board.rules, board.state, read_analysis(known)
    game, heuristic = board.searched

    def progress(found: Analysis[int]) -> None:
        say = f"Depth {found.depth}"
        if found.best_move is not None:
            say += f", best move so far {rules.move_name(state, found.best_move)}"
        shown = board_view(board, with_inherited(game, state, found, earlier), lines, last=last)
        report({"say": f"{say}.", "view": shown})

    analysis = analyse_moves(game, state, budget, heuristic, earlier, progress)
    return board_view(board, analysis, lines, last=last)


def reply(
    board: Board,
    budget: Budget,
    known: AnalysisJson | None = None,
    seed: int = 0,
    playouts: int = 0,
) -> EngineMove:
    """Plays the engine's move or, by the `seed`, that of chance, a random side or `playouts`."""
    rules, state, earlier = board.rules, board.state, read_analysis(known)
    game, heuristic = board.searched
    if game.moves(state) and game.player(state) is CHANCE:
        move = random_move(game, state, Random(seed))
        name = rules.move_name(state, move)
        is_side = rules.player(state) is not CHANCE
        say = (
            f"{rules.mover(state)} played {name} at random." if is_side else f"Chance gave {name}."
        )
        return {**_moved(board, move, None), "say": say}
    if playouts and game.moves(state):
        move = monte_carlo_move(game, state, playouts, Random(seed))
        inherited, how = None, f"MCTS with {count_of(playouts, 'playout')}"
    else:
        move, search, inherited = choose_move(
            game, state, budget, heuristic, earlier, patience=_SECONDS_FOR_A_PROVED_MOVE
        )
        how = certainty(search)
    say = f"{rules.mover(state)} played {rules.move_name(state, move)} ({how})."
    if list(rules.moves(state)) == [rules.move_at(state, None)]:
        say = f"{rules.mover(state)} had no move, and passed."
    return {**_moved(board, move, inherited), "say": say}


def line(board: Board, known: AnalysisJson, budget: Budget) -> list[PlayedMove]:
    """Both sides' best moves, as far as the `known` search saw. `budget` is for each of them.

    The line of a certain verdict ends where a search no longer bears that out.
    """
    first, state, played = read_analysis(known), board.state, list[PlayedMove]()
    game, heuristic = board.searched
    # With neither a proof nor an estimate, any move would be as good a guess.
    if not first or not (is_certain(first.verdict) or board.rules.has_estimate):
        return []
    move = known["bestMove"]
    while move is not None and len(played) < _LONGEST_LINE:
        played.append(played_move(board.rules, state, move))
        state = game.play(state, move)
        depth = budget.depth if first.verdict.proved else first.depth - len(played)
        if depth is not None and depth < 1:
            break
        found = analyse(game, state, replace(budget, depth=depth), heuristic)
        agrees = is_certain(found.verdict) and found.verdict.value == first.verdict.value
        move = found.best_move if agrees or not is_certain(first.verdict) else None
    return played


def select(
    board: Board, cell: int | None, setup: bool, known: AnalysisJson | None = None
) -> Selection:
    """Plays the reader's move at a cell, or changes the cell in setting up. None is a pass."""
    try:
        if setup and cell is not None:
            return _at(board, board.rules.set_up(board.cells(), cell, board.mover_in_setup()))
        move = board.rules.move_at(board.state, cell)
    except InputError:  # the view says what is wrong
        return {"position": board.position, "misere": board.misere, "take": board.take}
    return _at(board, board.position) if move is None else play(board, move, known)


def play(board: Board, move: int, known: AnalysisJson | None = None) -> Selection:
    """Plays one of the view's legal moves."""
    if move not in board.rules.moves(board.state):
        return _at(board, board.position)
    game, _ = board.searched
    return _moved(board, move, after_move(game, board.state, read_analysis(known), move))


def follow(board: Board, positions: list[str]) -> list[PlayedMove]:
    """The moves that lead from the board's position through these, one after another."""
    rules, state, played = board.rules, board.state, []
    for position in positions:
        ways = [
            move for move in rules.moves(state) if rules.write(rules.play(state, move)) == position
        ]
        if not ways:
            raise InputError("That board does not follow from this one.")
        played.append(played_move(rules, state, ways[0]))
        state = rules.play(state, ways[0])
    return played


def _at(board: Board, position: str) -> Selection:
    return {"position": position, "misere": board.rules.misere, "take": take_of(board.rules)}


def _moved(board: Board, move: int, inherited: Analysis[int] | None) -> Selection:
    rules, state = board.rules, board.state
    played = played_move(rules, state, move)
    # The widget keeps no margin that may yet grow.
    is_kept = inherited and (inherited.verdict.proved or not rules.has_margin)
    return _at(board, played["position"]) | {
        "mover": "chance" if rules.player(state) is CHANCE else side_of(rules.player(state)),
        "played": played,
        "known": write_analysis(inherited) if inherited and is_kept else None,
    }


@lru_cache(maxsize=2)
def _proof(board: Board, prover: Player, forced_depth: int | None) -> Proof:
    """The proof on show, which is kept so that unfolding it does not find its moves again."""
    budget = Budget(seconds=_SECONDS_FOR_A_PROVED_MOVE)
    return Proof(board.rules, prover, board.rules.move_name, budget, forced_depth=forced_depth)


def proof(board: Board, known: AnalysisJson, side: Side, folds: Folds) -> ProofView:
    """Draws the proof of the `known` verdict. In a draw, it is that `side` need not lose."""
    found = read_analysis(known)
    if found is None or not is_certain(found.verdict) or found.verdict.is_average:
        raise InputError("Only a verdict that is proved, and is no average, has a proof.")
    if found.verdict.is_forced:  # only the side that it favours has a strategy to show
        shown = _proof(board, MAX if found.verdict.value > 0 else MIN, found.depth)
    else:
        shown = _proof(board, prover_of(board.rules, found.verdict.value, Player(side)), None)
    shown.use_move(board.state, found.best_move)
    return board_proof_view(board.rules, board.state, shown, found.verdict.value, folds)


def review(board: Board, positions: list[str]) -> Review:
    """Finds where a game was lost, given its positions from the first to the last."""
    states = [replace(board, position=position, format="").state for position in positions]
    point = turning_point(board.rules, states, _FOR_A_POSITION_IN_REVIEW)
    place = point.place + 1 if point and point.verdict.proved else None
    return {"say": describe_loss(board.rules, states, point), "place": place}


def comparison(board: Board, depth: int | None) -> Comparison:
    counts = count_nodes(board.rules, board.state, depth, board.estimate, MOST_COMPARED_NODES)
    if board.rules.has_chance:  # which may have come to light only now
        raise InputError("These searches are for games without chance.")
    longest = max(count.nodes for count in counts)
    bars: list[Bar] = []
    for count in counts:
        name = f"+ {count.technique}" if bars else count.technique
        figure = f"{count.nodes:,}" if count.finished else f"over {count.nodes:,}"
        bars.append({"name": name, "share": count.nodes / longest, "figure": figure})
    return {"bars": bars}


def census(board: Board, report: Callable[[Text], None]) -> CensusView:
    """Counts and solves all the positions that can follow the board's."""
    tracker = BudgetTracker(Budget())
    tracker.report = lambda nodes: report({"text": f"{count_of(nodes, 'node')} so far."})
    found = Census(board.rules, board.state, tracker)
    counts = describe_counts(found)
    if len(found.positions) > MOST_LISTED_POSITIONS:
        counts.append(f"The table has the nearest {MOST_LISTED_POSITIONS} positions.")
    table = position_table(found, MOST_LISTED_POSITIONS)
    header, *rows = [list(map(str, row)) for row in [table.header, *table.rows]]
    return {"counts": counts, "header": header, "rows": rows}


def solve(
    game: str, position: str, size: str | None, seconds: float | None, depth: int | None
) -> dict[str, object]:
    """The shell's JSON for a position, with which benchmarks time the engine in a browser."""
    board = Board(game, position, size or "")
    analysis = analyse(board.rules, board.state, Budget(depth, seconds=seconds), board.estimate)
    return analysis_report(board.rules, board.state, analysis)


def _audited(job: Callable[..., Any]) -> Callable[..., Any]:
    """The job, which lets nothing out that comes of a reader's rules until they are audited."""

    @wraps(job)
    def run(board: Board, **arguments: Any) -> Any:
        if not board.source:
            return job(board, **arguments)
        game, report, audited = board.readers_game, arguments.get("report"), perf_counter()

        def audit_and_report(progress: Any) -> None:
            nonlocal audited
            if report and perf_counter() > audited + _SECONDS_BETWEEN_AUDITS:
                game.own.audit()
                report(progress)
                audited = perf_counter()

        with game.running():
            result = job(board, **arguments | ({"report": audit_and_report} if report else {}))
        if isinstance(result, dict) and "legal" in result:
            result["output"] = game.own.program.output
        return result

    return run


_ON_A_BOARD: list[Callable[..., Any]] = [
    view,
    opening,
    evaluate,
    reply,
    line,
    select,
    play,
    follow,
    board_tree.tree,
    board_tree.outline,
    board_tree.export,
    board_graph.graph,
    board_mcts.mcts,
    board_match.match,
    proof,
    review,
    comparison,
    census,
]
JOBS: dict[str, Callable[..., Any]] = {"decode": decode, "solve": solve}
JOBS |= {job.__name__: _audited(job) for job in _ON_A_BOARD}
