"""A match between two players, and how far its score can be trusted. No clock has a say in it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from minimax_core.engine.analyse import analyse
from minimax_core.engine.monte_carlo import LONGEST_GAME, monte_carlo_move, random_move, result_of
from minimax_core.engine.play import choose_move
from minimax_core.engine.verdicts import Budget
from minimax_core.games.board import BoardGame
from minimax_core.model.errors import InputError, quote
from minimax_core.model.game import CHANCE, MAX, MIN, Player

PLAYERS = "random, perfect, depth:N, depth:N:HEURISTIC or mcts:PLAYOUTS"
MOST_GAMES = 100_000
_NODES_FOR_A_PERFECT_MOVE = 300_000
_NODES_TO_JUDGE_AN_OPENING = 20_000
_LARGEST = {"depth": 200, "mcts": 1_000_000}


class Contestant(NamedTuple):
    """A player of a match. `choose` is given a state and the dice, and returns a legal move."""

    name: str
    choose: Callable[[Any, Random], int]


def built_in_player(game: BoardGame[Any], name: str) -> Contestant | None:
    """The player that a name stands for, or None if it is none of `PLAYERS`."""
    if name == "random":
        return Contestant(name, partial(random_move, game))
    if name == "perfect":
        return Contestant(name, lambda state, _: _perfect_move(game, state))
    kind, number, heuristic = [*name.split(":", 2), "", ""][:3]
    if kind not in _LARGEST:
        return None
    count = int(number) if re.fullmatch(r"[0-9]{1,9}", number) else 0
    if not 1 <= count <= _LARGEST[kind] or (heuristic and kind == "mcts"):
        raise InputError(
            f"{quote(name)} is not a player. Write {kind}:N, with N from 1 to {_LARGEST[kind]:,}."
        )
    if kind == "mcts":
        return Contestant(name, lambda state, dice: monte_carlo_move(game, state, count, dice))
    budget, estimate = Budget(depth=count), game.heuristic(heuristic)
    return Contestant(name, lambda state, _: choose_move(game, state, budget, estimate).move)


def _perfect_move(game: BoardGame[Any], state: Any) -> int:
    found = analyse(game, state, Budget(nodes=_NODES_FOR_A_PERFECT_MOVE))
    if not found.verdict.proved or found.best_move is None:
        raise InputError(
            f"There is no perfect player here: {_NODES_FOR_A_PERFECT_MOVE:,} nodes prove no move "
            f"in {quote(game.write(state) or 'the start')}. Play to a depth, on a smaller board, "
            "or from a later position."
        )
    return found.best_move


class PlayedGame(NamedTuple):
    """One game of a match. Its `side` and its `result`, 1, 0 or −1, are the first player's."""

    number: int  # from 1
    side: Player
    moves: list[int]  # from the match's start, with the opening
    result: int
    is_cut_off: bool


@dataclass
class Match:
    """Games from `start`, in pairs that share an opening and swap the sides."""

    game: BoardGame[Any]
    start: Any
    first: Contestant
    second: Contestant
    seed: int = 0
    opening_plies: int = 2
    played: list[PlayedGame] = field(default_factory=list)

    def play(self, games: int, on_move: Callable[[], None] = lambda: None) -> None:
        """Adds each game to `played` as it ends, so that a match which is stopped has a score."""
        if not 1 <= games <= MOST_GAMES:
            raise InputError(f"A match has from 1 to {MOST_GAMES:,} games.")
        if not self.game.moves(self.start):
            raise InputError("The game is over in that position, so there is nothing to play.")
        openings = self._openings()
        for number in range(1, games + 1):
            if number % 2:
                opening = next(openings)
            self.played.append(self._play_game(number, opening, on_move))

    def _openings(self) -> Iterator[list[int]]:
        """Random first moves. Where the engine can tell, none of them changes who should win."""
        game, dice = self.game, Random(f"{self.seed} openings")
        has_perfect = "perfect" in (self.first.name, self.second.name)
        nodes = _NODES_FOR_A_PERFECT_MOVE if has_perfect else _NODES_TO_JUDGE_AN_OPENING

        def outcome(state: Any) -> int | None:
            verdict = analyse(game, state, Budget(nodes=nodes)).verdict
            return (verdict.value > 0) - (verdict.value < 0) if verdict.proved else None

        due = outcome(self.start) if self.opening_plies else None

        def is_fair(state: Any) -> bool:
            return bool(game.moves(state)) and (due is None or outcome(state) == due)

        while True:
            state, opening = self.start, list[int]()
            # Dice vary a game by themselves, and a random move there would spoil its odds.
            while len(opening) < self.opening_plies and not game.has_chance:
                moves = dice.sample(game.moves(state), len(game.moves(state)))
                move = next((move for move in moves if is_fair(game.play(state, move))), None)
                if move is None or game.player(state) is CHANCE:
                    break
                state = game.play(state, move)
                opening.append(move)
            yield opening

    def _play_game(self, number: int, opening: list[int], tell: Callable[[], None]) -> PlayedGame:
        game, state, moves = self.game, self.start, list[int]()
        side, dice = MAX if number % 2 else MIN, Random(f"{self.seed} game {number}")
        while game.moves(state) and len(moves) < LONGEST_GAME:
            tell()
            if len(moves) < len(opening):
                move = opening[len(moves)]
            elif (mover := game.player(state)) is CHANCE:
                move = random_move(game, state, dice)
            else:
                move = (self.first if mover is side else self.second).choose(state, dice)
            state = game.play(state, move)
            moves.append(move)
        is_cut_off = bool(game.moves(state))
        result = 0 if is_cut_off else side.sign * result_of(game, state)
        return PlayedGame(number, side, moves, result, is_cut_off)

    def with_result(self, result: int) -> list[PlayedGame]:
        return [played for played in self.played if played.result == result]

    def states(self, played: PlayedGame) -> list[Any]:
        """The state before each move of a game, and its last."""
        states = [self.start]
        for move in played.moves:
            states.append(self.game.play(states[-1], move))
        return states

    def score(self) -> tuple[float, float]:
        """The first player's share of the points, and its margin of error at 95%.

        The games of a pair share an opening, so the pair is the sample. As in Agresti and Coull's
        interval, two won and two lost pairs are added, or a clean sweep would have no margin.
        """
        points = [(played.result + 1) / 2 for played in self.played]
        pairs = [fmean(points[at : at + 2]) for at in range(0, len(points), 2)] + [0, 0, 1, 1]
        score = fmean(points)
        return score, abs(fmean(pairs) - score) + 1.96 * pstdev(pairs) / sqrt(len(pairs))
