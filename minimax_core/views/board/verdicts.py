"""Puts the engine's verdicts on a board game into words, for the labs and the shell."""

from collections.abc import Sequence
from typing import Any

from minimax_core.analysis.blunders import Blunder, TurningPoint
from minimax_core.engine.verdicts import Analysis, Verdict, is_certain
from minimax_core.games.board import BoardGame
from minimax_core.model.checked_game import exact
from minimax_core.model.game import CHANCE, MIN, Player
from minimax_core.model.values import Value, json_value, show_value
from minimax_core.views.narration.words import count_of

_OUTCOMES = {1: "win", 0: "draw", -1: "loss"}
_LONGEST_FRACTION = 15


def move_verdict(game: BoardGame[Any], verdict: Verdict, mover: Player) -> list[str]:
    """What a move does for the player who makes it, in lines such as "wins" and "in 3"."""
    if not is_certain(verdict):
        return [estimate_text(verdict) if game.has_estimate or verdict.is_average else "?"]
    if (probability := verdict.win_probability) is not None:
        chance = 1 - probability if mover is MIN else probability
        whose = f"for {game.sides[0]}" if mover is CHANCE else "to win"
        return [f"{chance * 100}%" if chance in (0, 1) else _fraction(chance), whose]
    if verdict.is_average:
        return ["mean", _fraction(verdict.value)]
    if not game.is_won_or_lost:
        return ["ends at", _score_text(verdict)]
    if verdict.value == 0:
        return ["draws"]
    if mover is CHANCE:
        return [f"{game.winner(verdict.value)} wins"]
    return ["wins" if mover.sign * verdict.value > 0 else "loses", *_extent(game, verdict)]


def shared_verdict(
    game: BoardGame[Any], verdict: Verdict, lines: Sequence[str], is_of_all: bool
) -> str:
    """A sentence that gives the `move_verdict` of all moves, or of all that are not marked."""
    said, move = " ".join(lines), "move" if is_of_all else "other move"
    if not is_certain(verdict) and not verdict.is_average and not game.has_estimate:
        return f"No {move} is solved yet."
    if verdict.is_average or not is_certain(verdict):
        said = f"is rated “{said}”"
    return f"Every {move} {said}."


def position_verdict(game: BoardGame[Any], verdict: Verdict) -> str:
    """What a position is worth, such as "X wins in 3"."""
    first = game.sides[0]
    if not is_certain(verdict):
        is_estimate = game.has_estimate or verdict.is_average
        kind = " on average" if verdict.is_average else ""
        return f"{estimate_text(verdict)} for {first}{kind}" if is_estimate else "Not solved yet"
    if verdict.win_probability is not None:
        return f"{first} wins with probability {_with_decimal(verdict.win_probability)}"
    if verdict.is_average:
        return f"Worth {_with_decimal(verdict.value)} to {first} on average"
    if not game.is_won_or_lost:
        return f"Worth {_score_text(verdict)} to {first}"
    if verdict.value == 0:
        return "A draw"
    return " ".join([game.winner(verdict.value), "wins", *_extent(game, verdict)])


def ending(game: BoardGame[Any], score: Value) -> str:
    """How a finished game stands, such as "X has won"."""
    if not game.is_won_or_lost:
        return f"The game ends at {show_value(score)} for {game.sides[0]}"
    return win_text(game, score, "has won") if score else "The game is drawn"


def certainty(analysis: Analysis[Any]) -> str:
    """How sure a verdict is, such as "proved"."""
    verdict = analysis.verdict
    if not verdict.proved:
        return f"{'forced' if verdict.is_forced else 'estimated'} at depth {analysis.depth}"
    is_inherited = analysis.best_move is None and not verdict.is_average
    return "proved before the last move" if is_inherited else "proved"


def estimate_text(verdict: Verdict) -> str:
    value = round(float(verdict.value), 3) if verdict.is_average else verdict.value
    return f"≈ {show_value(exact(value)).lstrip('≈')}"


def win_text(game: BoardGame[Any], score: Value, verb: str = "wins") -> str:
    """Who wins with a score other than 0, and by how much in a game with margins."""
    if not game.is_won_or_lost:
        return f"ends at {show_value(score)}"
    margin = f" by {show_value(abs(score))}" if game.has_margin else ""
    return f"{game.winner(score)} {verb}{margin}"


def best_moves(analysis: Analysis[int], has_margin: bool) -> list[int]:
    """The moves whose verdicts read like the best move's, or none if all read alike."""
    # A margin's words leave out the length of the game, so that must not pick out a move.
    said = {
        move: (v.value, v.proved, v.is_forced, None if has_margin else v.plies)
        for move, v in analysis.moves.items()
    }
    if analysis.best_move is None or len(set(said.values())) < 2:
        return []
    return [move for move in said if said[move] == said[analysis.best_move]]


def describe_analysis(game: BoardGame[Any], state: Any, analysis: Analysis[int]) -> list[str]:
    """The lines that the shell prints below the board."""
    verdict, score = analysis.verdict, analysis.verdict.value
    is_plain = game.is_won_or_lost and is_certain(verdict) and not verdict.is_average
    shown = show_value(score)
    if verdict.is_average:
        shown = _fraction(score) if verdict.proved else estimate_text(verdict)
    value = f"Value {show_value(_sign(score)) if is_plain and game.has_margin else shown}"
    if not game.moves(state):
        if not game.is_won_or_lost:
            return [f"{value}: the game is over."]
        result = win_text(game, score, "has won") if score else "drawn"
        return [f"{value}: the game is over, and {result}."]
    if verdict.is_forced and game.has_margin:
        outcome = f"{win_text(game, score)} or more, and the exact margin is not proved"
    elif verdict.is_forced:
        outcome = f"{game.winner(score)} can force that, and perhaps a larger score"
    elif not verdict.proved and not game.has_estimate and not verdict.is_average:
        value, outcome = "Not solved", f"neither side can force a win within {analysis.depth} plies"
    elif not verdict.proved:
        outcome = f"an estimate for {game.sides[0]} at depth {analysis.depth}, not proved"
    elif verdict.win_probability is not None:
        outcome = f"{position_verdict(game, verdict)}, proved"
    elif not is_plain:
        kind = "average" if verdict.is_average else "final"
        outcome = f"the {kind} score for {game.sides[0]}, proved"
    elif score:
        length = f" in {count_of(verdict.plies, 'ply', 'plies')}" if verdict.plies else ""
        outcome = f"{win_text(game, score)}{length}, proved"
    else:
        outcome = "a draw, proved"
    lines = [f"{value}: {outcome}."]
    if (move := analysis.best_move) is not None:
        lines.append(f"Best move for {game.mover(state)}: {game.move_name(state, move)}")
    lines.append(f"{count_of(analysis.nodes, 'node')} searched")
    return [*lines, obstacle_text(analysis)] if analysis.obstacle else lines


def obstacle_text(analysis: Analysis[Any]) -> str:
    return f"{analysis.obstacle} So this is the best answer of a search to depth {analysis.depth}."


def analysis_report(game: BoardGame[Any], state: Any, analysis: Analysis[int]) -> dict[str, object]:
    """The JSON that the shell prints."""
    verdict, move = analysis.verdict, analysis.best_move
    report: dict[str, object] = {
        "value": json_value(verdict.value),
        "best_move": None if move is None else game.move_name(state, move),
        "nodes": analysis.nodes,
        "proved": verdict.proved,
        "plies": verdict.plies,
        "depth": analysis.depth,
    }
    if verdict.win_probability is not None:
        report["win_probability"] = json_value(verdict.win_probability)
    if game.has_margin and is_certain(verdict) and not verdict.is_average:
        key = "margin" if verdict.proved else "least_margin"
        report |= {"value": _sign(verdict.value), key: json_value(verdict.value)}
    if verdict.is_average:
        return report
    return report | game.facts(state, verdict.value if verdict.proved else None, verdict.plies)


def describe_blunder(game: BoardGame[Any], blunder: Blunder[Any]) -> str:
    mover = game.player(blunder.state).sign
    before, after = (_OUTCOMES[_sign(mover * value)] for value in (blunder.before, blunder.after))
    move = game.move_name(blunder.state, blunder.move)
    return f"Move {move} is rated best, and turns a {before} into a {after}."


def describe_loss(game: BoardGame[Any], states: Sequence[Any], point: TurningPoint | None) -> str:
    """Says where the game that went through these states was lost."""
    loser = game.winner(-game.score(states[-1]))
    if point is None:
        return f"{loser} could not have saved this game, against best play."
    if not point.verdict.proved:
        return (
            f"After move {point.place + 1}, {loser} was lost, and may have been lost sooner. "
            "The engine cannot prove which move was at fault."
        )
    better = game.move_name(states[point.place], point.better)
    outcome = "won" if point.verdict.value else "drawn"
    return (
        f"{loser} lost the game at move {point.place + 1}. Playing {better} would have {outcome}."
    )


def _fraction(value: Value) -> str:
    """A value as a fraction, unless that is too long to take in."""
    text = str(value).replace("-", "−")
    return text if len(text) <= _LONGEST_FRACTION else f"≈ {float(value):.4f}".replace("-", "−")


def _with_decimal(value: Value) -> str:
    """A fraction and, unless its size is plain to see, its decimal too."""
    text = _fraction(value)
    is_plain = len(text.partition("/")[2]) < 2
    return text if is_plain else f"{text} ({float(value):.3f})".replace("-", "−")


def _score_text(verdict: Verdict) -> str:
    """A score that is proved, or the least that the side which it favours can force."""
    if verdict.proved:
        return show_value(verdict.value)
    return f"{show_value(verdict.value)} or {'more' if verdict.value > 0 else 'less'}"


def _extent(game: BoardGame[Any], win: Verdict) -> list[str]:
    if game.has_margin:
        return [f"by {show_value(abs(win.value))}{'' if win.proved else '+'}"]
    return [f"in {win.plies}"] if win.plies else []


def _sign(score: Value) -> int:
    if score == 0:
        return 0
    return 1 if score > 0 else -1
