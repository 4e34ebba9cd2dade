"""`minimax match`, and the share of right moves in `minimax check`."""

import json
import shlex
import signal
import subprocess
import sys
from random import Random

import pytest

from minimax_core.analysis.match import Match, PlayedGame
from minimax_core.cli import main
from minimax_core.games.registry import GAMES, make_game, read_position
from minimax_core.games.shelved import SHELF
from minimax_core.model.game import MAX
from tests.support.commands import minimax, minimax_json

posix = pytest.mark.skipif(sys.platform == "win32", reason="quotes for a POSIX shell")
ENDLESS = """from minimax_core import MAX, MIN, Game
class Endless(Game):
    def start(self): return 0
    def player(self, state): return MIN if state else MAX
    def moves(self, state): return ["on"]
    def play(self, state, move): return 1 - state
    def score(self, state): return 0
"""


def match(capsys, *arguments):
    status = main(["match", "--json", *map(str, arguments)])
    out, error = capsys.readouterr()
    return status, json.loads(out) if out else error


def program(answer):
    source = f"import sys, time\nfor line in sys.stdin: print({answer}, flush=True)"
    return shlex.join([sys.executable, "-IS", "-c", source])


def test_no_opening_costs_a_perfect_player_the_game(capsys):
    _, report = match(capsys, "tic-tac-toe", "perfect", "perfect", "--opening", 4)
    assert (report["wins"], report["draws"], report["losses"]) == (0, 100, 0)
    _, report = match(capsys, "hexapawn", "perfect", "perfect", "--games", 6)
    assert [game["number"] for game in report["lost_games"]] == [1, 3, 5]


@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_played_and_a_lost_one_reads_back(capsys, name):
    status, report = match(capsys, name, "mcts:2", "depth:1", "--games", 3)
    assert (status, report["wins"] + report["draws"] + report["losses"]) == (0, 3)
    for lost in report["lost_games"]:
        position = read_position(name, lost["position"])
        game = position.game
        assert not game.moves(position.state)
        assert game.winner(game.score(position.state)) != lost["side"]


def test_a_seed_fixes_the_games(capsys):
    runs = [match(capsys, "die-race", "random", "mcts:5", "--seed", s)[1] for s in (1, 1, 2)]
    assert runs[0] == runs[1]
    assert runs[0]["lost_games"] != runs[2]["lost_games"]


@pytest.mark.parametrize("chance", [0.5, 0.8, 0.97])
@pytest.mark.parametrize("pairs", [2, 10, 50])
def test_the_margin_covers_the_true_score_even_if_a_pair_always_agrees(chance, pairs):
    dice, covered = Random(0), 0
    for _ in range(300):
        results = [1 if dice.random() < chance else -1 for _ in range(pairs)]
        played = [PlayedGame(0, MAX, [], result, False) for result in results for _ in "XO"]
        score, margin = Match(make_game("nim"), None, None, None, played=played).score()
        covered += abs(score - chance) <= margin
    assert covered >= 0.93 * 300


def test_an_endless_game_is_a_draw(tmp_path):
    (tmp_path / "endless.py").write_text(ENDLESS)
    report = minimax_json("match", tmp_path / "endless.py", "random", "random", "--games", 2)
    assert (report["draws"], report["cut_off"]) == (2, 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nim mcts:0 random", "from 1 to 1,000,000"),
        ("nim depth random", "Write depth:N"),
        ("kalah depth:2:luck random", "is not a heuristic"),
        ("nim random random --games 0", "from 1 to 100,000 games"),
        ("tic-tac-toe random random --start XXXOO....", "The game is over"),
        ("othello perfect random", "no perfect player here"),
    ],
)
def test_refusals(capsys, monkeypatch, arguments, words):
    monkeypatch.setattr("minimax_core.analysis.match._NODES_FOR_A_PERFECT_MOVE", 500)
    status, message = match(capsys, *arguments.split())
    assert status == 2
    assert words in message


@posix
def test_a_program_may_count_from_0_or_1(capsys):
    answers = [program(f"line.index('.') + {first}") for first in (0, 1)]
    zero, one = [match(capsys, "tic-tac-toe", a, "perfect", "--games", 6)[1] for a in answers]
    assert zero["lost_games"] == one["lost_games"] != []


@posix
def test_a_program_plays_by_a_file_of_rules(tmp_path):
    rules = tmp_path / "race.py"
    rules.write_text(next(game for game in SHELF if game.name == "die-race").source())
    assert minimax_json("match", rules, program("'walk'"), "perfect", "--games", 4)["games"] == 4


@posix
@pytest.mark.parametrize(
    ("answer", "cause"),
    [("1 / 0", "crashed"), ("time.sleep(60)", "no answer in 2 s"), ("77", "no legal move")],
)
def test_a_fault_has_its_position_and_is_no_loss(capsys, answer, cause):
    status, report = match(capsys, "tic-tac-toe", program(answer), "random", "--seconds", 2)
    assert (status, report["losses"], report["finished"]) == (2, 0, False)
    assert cause in report["fault"]["cause"]
    assert len(report["fault"]["position"]) == 9


@posix
@pytest.mark.parametrize("game", ["hexapawn", "minimax_core/games/shelf/hexapawn.py"])
def test_a_stopped_match_gives_the_score_so_far(game):
    command = [sys.executable, "-m", "minimax_core", "match", game, "mcts:99", "mcts:99"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--games", "100000"], **pipes) as process:
        assert " of 100,000" in process.stderr.readline()
        process.send_signal(signal.SIGTERM)
        out, error = process.communicate()
    assert process.returncode == 130
    assert "Its score is" in out
    assert "stopped in game" in error


@posix
def test_check_can_go_on_past_a_misplay():
    # Of the piles up to 10, taking 1 is right in 4, 7 and 10, and wrong in 2, 5 and 8.
    flags = ["check", "--game", "nim", "--take", "1,2", "--start", "10", "--json"]
    done = minimax(*flags, "--command", program("1, 1"), "--share")
    share = json.loads(done.stdout)["share"]
    assert done.returncode == 1
    assert 0 < share["right"] < share["of"]
    flags = ["check", "--game", "tic-tac-toe", "--json", "--command", program("line.index('.')")]
    stopped, whole = [json.loads(minimax(*flags, *more).stdout) for more in ([], ["--share"])]
    assert stopped["positions"] < whole["positions"] == whole["total"]
    assert "share" not in stopped
    assert stopped["diagnosis"] == whole["diagnosis"]


def test_repeated_games_give_no_confidence(capsys):
    words = ["tic-tac-toe", "depth:3", "depth:1", "--games", "20", "--opening", "0"]
    assert main(["match", *words]) == 0
    assert "most games were repeats" in capsys.readouterr().out
