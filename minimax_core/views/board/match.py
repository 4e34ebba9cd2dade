"""The result of a match, in words and as JSON."""

from math import ceil, floor
from typing import Any

from minimax_core.analysis.match import Match, PlayedGame
from minimax_core.engine.monte_carlo import LONGEST_GAME
from minimax_core.model.game import MIN
from minimax_core.views.narration.words import count_of


def describe_match(match: Match, name: str) -> list[str]:
    """The counts of the first player, who is called `name`, and then what follows from them."""
    wins, draws, losses = [len(match.with_result(result)) for result in (1, 0, -1)]
    lines = [f"{name} won {wins:,}, drew {draws:,} and lost {losses:,}."]
    if not match.played:
        return lines
    score, margin = match.score()
    finding = "These games do not show which player is stronger."
    if abs(score - 0.5) > margin:
        finding = f"It is the {'stronger' if score > 0.5 else 'weaker'} player."
    low, high = max(floor(100 * (score - margin)), 0), min(ceil(100 * (score + margin)), 100)
    different = len({(played.side, *played.moves) for played in match.played})
    if 2 * different < len(match.played):
        lines.append(
            f"Its score is {score:.0%}. But most games were repeats, so that "
            "has no margin of error. Use longer openings."
        )
    elif margin >= 0.5:
        lines.append(f"Its score is {score:.0%}, from too few games to tell.")
    else:
        lines.append(f"Its score is {score:.0%} ({low}% to {high}%, at 95% confidence). {finding}")
    if cut_off := sum([played.is_cut_off for played in match.played]):
        lines.append(
            f"The draws include {count_of(cut_off, 'game')} cut off at {LONGEST_GAME:,} plies."
        )
    if not match.game.is_won_or_lost:
        lines.append(f"A score above 0 counts as a win for {match.game.sides[0]}, and 0 as a draw.")
    return lines


def game_report(match: Match, played: PlayedGame) -> dict[str, Any]:
    game, (*before, last) = match.game, match.states(played)
    return {
        "number": played.number,
        "side": game.sides[played.side is MIN],
        "moves": list(map(game.move_name, before, played.moves)),
        "position": game.write(last),
    }


def match_report(match: Match) -> dict[str, Any]:
    score, margin = match.score() if match.played else (None, None)
    return {
        "players": [match.first.name, match.second.name],
        "seed": match.seed,
        "start": match.game.write(match.start),
        "games": len(match.played),
        "wins": len(match.with_result(1)),
        "draws": len(match.with_result(0)),
        "losses": len(match.with_result(-1)),
        "cut_off": sum([played.is_cut_off for played in match.played]),
        "score": score,
        "margin": margin,
        "lost_games": [game_report(match, played) for played in match.with_result(-1)],
    }
