"""Positions of Kalah and Othello, for tests and benchmarks."""

from minimax_core.games.kalah import Kalah
from minimax_core.games.othello import PASS


def random_game(game, dice):
    """Each state of one game, with the moves that led to it."""
    state, moves = game.start(), []
    yield state, ()
    while legal := game.moves(state):
        moves.append(dice.choice(legal))
        state = game.play(state, moves[-1])
        yield state, tuple(moves)


def left_to_play(game, state):
    if isinstance(game, Kalah):
        return sum(map(sum, game.rows_of(state)))
    return game.cells(state).count(".")


def end_game(game, left, dice):
    """An unfinished state from random play, with so many seeds in the pits or empty cells."""
    while True:
        for state, moves in random_game(game, dice):
            if left_to_play(game, state) == left and game.moves(state):
                return state, moves


def open_spiel_action(game, rival, move):
    if isinstance(game, Kalah):
        return move + 1 + 7 * rival.current_player()
    return 64 if move == PASS else move


def open_spiel_state(game, moves):
    import pyspiel

    rival = pyspiel.load_game("mancala" if isinstance(game, Kalah) else "othello")
    rival = rival.new_initial_state()
    for move in moves:
        rival.apply_action(open_spiel_action(game, rival, move))
    return rival
