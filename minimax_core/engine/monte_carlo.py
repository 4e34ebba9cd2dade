"""Monte Carlo tree search as a player. It is the textbook's UCT, but it records nothing, and it
hands a certain result up the tree, so that no playout is spent on what is already known."""

from math import log, sqrt
from random import Random
from typing import Any

from minimax_core.games.grid_game import GridGame
from minimax_core.model.checked_game import exact_odds
from minimax_core.model.game import CHANCE, Game

LONGEST_GAME = 1000  # plies, after which a game with loops counts as a draw
_EXPLORATION = 2  # for results from −1 to 1, so it is the textbook's c = 1


class _Node:
    """Its `total` and its certain `result` are Max's, with 1 for a win and −1 for a loss."""

    __slots__ = ("children", "result", "sign", "state", "total", "untried", "visits")

    def __init__(self, game: Game[Any, int], state: Any) -> None:
        self.state = state
        self.untried = list(game.moves(state))
        self.children: dict[int, _Node] = {}
        self.total = self.visits = self.sign = 0  # chance has no sign
        self.result = None if self.untried else result_of(game, state)
        if self.untried and (player := game.player(state)) is not CHANCE:
            self.sign = player.sign


def monte_carlo_move(game: Game[Any, int], state: Any, playouts: int, dice: Random) -> int:
    """A certain win if one is found, else the most visited move that is no certain loss."""
    root = _Node(game, state)
    for _ in range(playouts):
        _one_round(game, root, dice)
        if root.result is not None:
            break

    def merit(move: int) -> tuple[int, int, int]:
        child = root.children[move]
        return root.sign * (child.result or 0), child.visits, root.sign * child.total

    return max(root.children, key=merit)


def _one_round(game: Game[Any, int], node: _Node, dice: Random) -> None:
    path = [node]
    while len(path) == 1 or (node.visits and node.result is None):
        if not node.sign:
            move = random_move(game, node.state, dice)
        elif node.untried:
            move = node.untried.pop(int(dice.random() * len(node.untried)))
        else:
            move = _most_promising(node)
        if move not in node.children:
            node.children[move] = _Node(game, game.play(node.state, move))
        node = node.children[move]
        path.append(node)
    is_certain = node.result is not None
    result = _play_out(game, node.state, dice) if node.result is None else node.result
    for node in reversed(path):
        node.visits += 1
        node.total += result
        if is_certain and node.result is None:
            node.result = _certain_result(node)
            is_certain = node.result is not None


def _most_promising(node: _Node) -> int:
    """The move with the highest UCB1. A certain result gets no bonus for exploring."""
    sign, reach = node.sign, _EXPLORATION * sqrt(log(node.visits))
    highest, best = -2.0, 0
    for move, child in node.children.items():
        if child.result is None:
            bound = sign * child.total / child.visits + reach / sqrt(child.visits)
        else:
            bound = sign * child.result
        if bound > highest:
            highest, best = bound, move
    return best


def _certain_result(node: _Node) -> int | None:
    known = [node.sign * c.result for c in node.children.values() if c.result is not None]
    is_whole = not node.untried and len(known) == len(node.children)
    return node.sign * max(known) if node.sign and (is_whole or 1 in known) else None


def _play_out(game: Game[Any, int], state: Any, dice: Random) -> int:
    moves_in, player, play, random = game.moves, game.player, game.play, dice.random
    may_have_chance = not isinstance(game, GridGame)  # asking costs a tenth of a playout
    for _ in range(LONGEST_GAME):
        moves = moves_in(state)
        if not moves:
            return result_of(game, state)
        if may_have_chance and player(state) is CHANCE:
            state = play(state, random_move(game, state, dice))
        else:
            state = play(state, moves[int(random() * len(moves))])
    return 0


def random_move(game: Game[Any, int], state: Any, dice: Random) -> int:
    """Any legal move, or for chance one by its probability."""
    if game.player(state) is not CHANCE:
        return dice.choice(game.moves(state))
    return dice.choices(game.moves(state), list(map(float, exact_odds(game, state))))[0]


def result_of(game: Game[Any, int], state: Any) -> int:
    """1 if Max has won a finished game, −1 if Min has, and 0 for a draw."""
    score = game.score(state)
    return (score > 0) - (score < 0)
