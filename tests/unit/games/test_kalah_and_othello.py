"""Kalah's and Othello's rules and end games, against oracles that share no code with them."""

from functools import cache
from random import Random

import pytest

from minimax_core.analysis.match import Match, built_in_player
from minimax_core.boards import Budget, analyse
from minimax_core.engine.verdicts import Verdict
from minimax_core.games.kalah import Kalah
from minimax_core.games.othello import PASS, Othello
from tests.support.margin_games import (
    end_game,
    open_spiel_action,
    open_spiel_state,
    random_game,
)


def sow_by_hand(counts, sign, pit):
    counts, pits = list(counts), len(counts) // 2 - 1
    south, north = range(pits), range(pits + 1, 2 * pits + 1)
    own, store, skipped = (south, pits, north.stop) if sign > 0 else (north, north.stop, pits)
    place = own[pit]
    hand, counts[place] = counts[place], 0
    while hand:
        place = (place + 1) % len(counts)
        if place != skipped:
            counts[place] += 1
            hand -= 1
    facing = 2 * pits - place
    if place in own and counts[place] == 1 and counts[facing] > 0:
        counts[store] += counts[place] + counts[facing]
        counts[place] = counts[facing] = 0
    if any(all(counts[at] == 0 for at in side) for side in (south, north)):
        for side in (south, north):
            for at in side:
                counts[side.stop] += counts[at]
                counts[at] = 0
    return tuple(counts), sign if place == store else -sign


def flips_by_hand(cells, width, cell, ours):
    board = {divmod(at, width): mark for at, mark in enumerate(cells)}
    flips = []
    for down, across in [(d, a) for d in (-1, 0, 1) for a in (-1, 0, 1) if cells[cell] == "."]:
        row, column, run = cell // width + down, cell % width + across, []
        while board.get((row, column), ".") not in (".", ours):
            run.append(row * width + column)
            row, column = row + down, column + across
        if board.get((row, column)) == ours:
            flips += run
    return flips


@pytest.mark.parametrize("pits", range(3, 7))
def test_kalah_sows_as_by_hand(pits):
    dice = Random(pits)
    for seeds in [*range(1, 7)] * 4:
        game = Kalah(pits, seeds)
        for state, _ in random_game(game, dice):
            assert not game.moves(state) or sorted(game.promising_moves(state)) == game.moves(state)
            for move in game.moves(state):
                assert game.play(state, move) == sow_by_hand(*state, move)


@pytest.mark.parametrize(("width", "games"), [(4, 20), (6, 3), (8, 1)])
def test_othello_turns_discs_as_by_hand(width, games):
    game, dice = Othello(width), Random(width)
    for state, _ in [step for _ in range(games) for step in random_game(game, dice)]:
        cells, (ours, theirs) = game.cells(state), "XO" if state[2] > 0 else "OX"
        flips = {c: flips_by_hand(cells, width, c, ours) for c in range(len(cells))}
        legal = [cell for cell in flips if flips[cell]]
        must_pass = not legal and any(flips_by_hand(cells, width, c, theirs) for c in flips)
        assert game.moves(state) == ([PASS] if must_pass else legal)
        for move in legal:
            after = [ours if at in (move, *flips[move]) else m for at, m in enumerate(cells)]
            assert game.cells(game.play(state, move)) == "".join(after)


def test_othello_has_the_known_numbers_of_move_sequences():
    game = Othello()
    level, counts = [game.start()], []
    assert [game.move_name(level[0], m) for m in game.moves(level[0])] == ["d3", "c4", "f5", "e6"]
    for _ in range(7):
        level = [game.play(state, move) for state in level for move in game.moves(state)]
        counts.append(len(level))
    assert counts == [4, 12, 56, 244, 1396, 8200, 55092]


def test_states_with_one_key_have_one_estimate():
    game = Othello()
    level = [game.start()]
    for distinct in (1, 3, 14, 60):
        level = [game.play(state, move) for state in level for move in game.moves(state)]
        assert len({game.key(state) for state in level}) == distinct
        assert len({(game.key(state), game.estimate(state)) for state in level}) == distinct


@pytest.mark.parametrize("game", [Kalah(), Othello()], ids=repr)
def test_the_rules_and_pictures_agree_with_open_spiel(game):
    pytest.importorskip("pyspiel")
    dice = Random(1)
    for _ in range(4):
        for state, moves in random_game(game, dice):
            rival = open_spiel_state(game, moves)
            actions = [open_spiel_action(game, rival, move) for move in game.moves(state)]
            assert actions == sorted(rival.legal_actions())
            if actions and len(moves) % 8 == 1:
                read = game.read_position(str(rival), False, ())
                assert (read.state, read.notes) == (state, [])
        score = game.score(state)
        assert rival.returns()[0] == (score > 0) - (score < 0)
        assert game.score(game.read(str(rival))) == score


@pytest.mark.parametrize(("game", "left"), [(Kalah(), 8), (Othello(), 7)], ids=repr)
def test_end_games_have_open_spiels_winner(game, left):
    minimax = pytest.importorskip("open_spiel.python.algorithms.minimax")
    dice = Random(2)
    for _ in range(8):
        state, moves = end_game(game, left, dice)
        rival = open_spiel_state(game, moves)
        winner, _ = minimax.alpha_beta_search(rival.get_game(), rival, None, 200, 0)
        margin = analyse(game, state).verdict.value
        assert winner == (margin > 0) - (margin < 0)


def check_against_brute_force(game, states):
    @cache
    def ranks(state):
        """For each move, the margin and then the plies, counted against the winner."""
        found = {}
        for move in game.moves(state):
            child = game.play(state, move)
            margin, hurry = best(child) if game.moves(child) else (game.score(child), 0)
            found[move] = margin, hurry - (margin > 0) + (margin < 0)
        return found

    def best(state):
        return (max if game.player(state).sign > 0 else min)(ranks(state).values())

    def verdict(rank):
        return Verdict(rank[0], True, abs(rank[1]) or None)

    for state in states:
        first_best = next(move for move, rank in ranks(state).items() if rank == best(state))
        found = analyse(game, state)
        assert (found.verdict, found.best_move) == (verdict(best(state)), first_best)
        found = analyse(game, state, Budget(nodes=10**6), every_move=True)
        assert found.moves == {move: verdict(rank) for move, rank in ranks(state).items()}
        # A search that is cut short may prove less, but nothing false.
        found = analyse(game, state, Budget(nodes=60), every_move=True)
        for move, hurried in found.moves.items():
            assert not hurried.proved or hurried.value == ranks(state)[move][0]


@pytest.mark.parametrize(
    ("game", "left"),
    [
        *[(Kalah(3, 2), 10), (Kalah(3, 6), 9), (Kalah(4, 3), 8), (Kalah(), 6)],
        *[(Othello(4), 9), (Othello(6), 7), (Othello(), 6), (Othello(), 2), (Othello(4), 1)],
    ],
    ids=repr,
)
def test_end_games_have_the_margin_length_and_move_of_brute_force(game, left):
    dice = Random(left)
    check_against_brute_force(game, [end_game(game, left, dice)[0] for _ in range(5)])


def test_a_sowing_that_laps_the_board_is_solved_as_by_brute_force():
    game = Kalah(3, 2)
    check_against_brute_force(game, [((7, 0, 1, 0, 0, 1, 0, 3), 1), ((1, 0, 0, 2, 0, 9, 1, 0), -1)])


def test_white_wins_the_smallest_othello_by_eight():
    assert analyse(Othello(4)).verdict.value == -8


@pytest.mark.parametrize(("game", "openings"), [(Kalah(), 50), (Othello(6), 5)], ids=repr)
def test_the_heuristic_beats_a_plain_count(game, openings):
    players = [built_in_player(game, f"depth:2:{name}") for name in game.heuristics]
    match = Match(game, game.start(), *players, opening_plies=4)
    match.play(2 * openings)
    assert len(match.with_result(1)) >= 2 * len(match.with_result(-1))
