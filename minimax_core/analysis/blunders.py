"""Where a shallow search with a heuristic does worse than perfect play, in a small game."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Generic

from minimax_core.games.board import BoardGame
from minimax_core.model.game import MAX, State
from minimax_core.model.values import Value


@dataclass(frozen=True)
class Blunder(Generic[State]):
    """A move that the search rates best, and that gives away a win or a draw."""

    state: State
    move: int
    before: Value
    after: Value


class Survey(Generic[State]):
    """Every position that play can reach, nearest the start first."""

    def __init__(self, game: BoardGame[State]) -> None:
        self.game = game
        self.children: dict[State, list[State]] = {}
        level = [game.start()]
        while level:
            for state in level:
                self.children[state] = [game.play(state, move) for move in game.moves(state)]
            following = (child for state in level for child in self.children[state])
            level = [child for child in dict.fromkeys(following) if child not in self.children]
        self.choices = [state for state, children in self.children.items() if children]
        self.truth = {
            state: game.score(state) for state in self.children if not self.children[state]
        }
        for state in reversed(self.choices):
            self.truth[state] = self._backed_up(state, self.truth)

    def _backed_up(self, state: State, values: dict[State, Value]) -> Value:
        options = [values[child] for child in self.children[state]]
        return max(options) if self.game.player(state) is MAX else min(options)

    def blunders(
        self, heuristic: Callable[[State], Value], deepest: int
    ) -> list[list[Blunder[State]]]:
        """For each depth from 1, the positions in which some best-rated move is a mistake."""
        ended = {
            state: value * inf if value else 0
            for state, value in self.truth.items()
            if not self.children[state]
        }
        values = ended | {state: heuristic(state) for state in self.choices}
        found = []
        for _ in range(deepest):
            deeper = ended | {state: self._backed_up(state, values) for state in self.choices}
            mistakes = (self._mistake(state, deeper[state], values) for state in self.choices)
            found.append([mistake for mistake in mistakes if mistake])
            values = deeper
        return found

    def _mistake(
        self, state: State, best: Value, values: dict[State, Value]
    ) -> Blunder[State] | None:
        for move, child in zip(self.game.moves(state), self.children[state], strict=True):
            if values[child] == best and self.truth[child] != self.truth[state]:
                return Blunder(state, move, self.truth[state], self.truth[child])
        return None
