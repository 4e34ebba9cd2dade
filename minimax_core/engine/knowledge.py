"""What a game may tell a search beyond its rules, and what stands in when it does not."""

from collections.abc import Callable, Hashable
from typing import Any, TypeAlias

from minimax_core.games.board import BoardGame, Heuristic
from minimax_core.model.errors import InputError
from minimax_core.model.game import Game, State
from minimax_core.model.values import Value

# Equal for states that may share a table entry. None keeps a state out of the table.
Key: TypeAlias = Callable[[State], Hashable]


def default_heuristic(game: Game[State, Any], depth: int | None) -> Heuristic[State]:
    """The game's own heuristic, or 0 for every state if it has none."""
    if isinstance(game, BoardGame) and game.heuristics:
        first: Heuristic[State] = next(iter(game.heuristics.values()))
        return first
    if depth is not None and type(game).estimate is not Game.estimate:
        return game.estimate

    # A tree may lack estimates, which is no fault unless the reader asked for a depth limit.
    def estimate_or_zero(state: State) -> Value:
        try:
            return game.estimate(state)
        except InputError:
            return 0

    return estimate_or_zero


def symmetric_key(game: Game[State, Any], heuristic: Heuristic[State] | None) -> Key[State]:
    """The game's `key`, unless a heuristic from elsewhere might tell mirror images apart."""
    if heuristic is None or heuristic in getattr(game, "heuristics", {}).values():
        return getattr(game, "key", plain_key)
    return plain_key


def plain_key(state: object) -> Hashable:
    try:
        hash(state)
    except TypeError:
        return None
    return state
