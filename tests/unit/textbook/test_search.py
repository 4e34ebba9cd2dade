"""Known values, and the mistakes that other tools make."""

from fractions import Fraction
from math import inf

import pytest

from minimax_core import Game, InputError, Player, Settings, search, solve
from minimax_core.analysis.conventions import effects
from minimax_core.views.narration.search_animation import SearchAnimation
from minimax_core.views.tree.scene import Scene
from tests.support.trees import PI, RUNNING, TWO_PLY

ALGORITHMS = ["minimax", "negamax", "alphabeta"]


def prune(text, **settings):
    return solve(text, algorithm="alphabeta", **settings)


def marks(solution):
    animation = SearchAnimation(solution, Scene(solution.tree))
    return {
        item.path: mark for item, mark in zip(animation.scene.items, animation.marks, strict=True)
    }


def sentences(solution, **scene):
    return [step.say for step in SearchAnimation(solution, Scene(solution.tree, **scene)).steps]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("text", "value", "line"),
    [
        pytest.param("MAX\n A -> 3\n B -> 7", 7, "B", id="one move"),
        pytest.param("[[2,10],[4,6]]", 4, "2 1", id="the largest leaf is bait"),
        pytest.param(TWO_PLY, 3, "1 1", id="two plies"),
        pytest.param("[0.2,0.9]", Fraction(9, 10), "2", id="no rounding"),
        pytest.param(
            "[0.3, 0.30000000000000001]", Fraction("0.30000000000000001"), "2", id="exact"
        ),
        pytest.param("[[1,2],3]", 3, "2", id="leaves on two levels"),
        pytest.param("MAX\n MIN\n  MIN\n   8\n   1\n  6\n 0", 1, "1 1 2", id="Min moves twice"),
        pytest.param("CHANCE\n (1/2) 2\n (1/2) 4", 3, "", id="chance weighs once"),
        pytest.param("[[-3,-5],[-4,-9]]", -5, "1 2", id="all negative"),
        pytest.param("[-inf,-inf]", -inf, "1", id="every move loses"),
    ],
)
def test_value_and_line(algorithm, text, value, line):
    solution = solve(text, algorithm=algorithm)
    assert solution.value == value
    assert " ".join(map(str, solution.principal_variation)) == line


def test_the_running_tree_has_the_lectures_values_and_order():
    solution = solve(RUNNING)
    values = {visit.state.name: visit.value for visit in solution.visits() if visit.children}
    assert values == {"j": 2, "q": 2, "k": 6, "r": 0, "n": 5, "p": 4, "w": 4, "t": 4}
    assert [node.name for node in solution.principal_variation] == ["w", "p", "i"]
    assert "".join(visit.state.name for visit in solution.visits()) == "tqhjabrkcdmwnefpgi"


@pytest.mark.parametrize(
    ("text", "cutoff", "value", "leaves"),
    [
        (TWO_PLY, "equal", 3, 7),
        (PI, "equal", 2, 31),
        (PI, "strict", 2, 50),
        ("[[5,6],[5,1],[4,9]]", "equal", 5, 4),
        ("[[5,6],[5,1],[4,9]]", "strict", 5, 5),
    ],
)
def test_leaves_that_alpha_beta_reads(text, cutoff, value, leaves):
    solution = prune(text, cutoff=cutoff)
    assert (solution.value, solution.leaves_evaluated) == (value, leaves)


def test_a_bound_that_ties_is_no_best_move():
    solution = prune("[[5,6],[5,1]]")
    assert list(map(str, solution.best_moves)) == ["1"]
    assert marks(solution)["2"][:2] == ("done", "≤ 5")


def test_nothing_under_a_pruned_edge_has_a_backed_up_value():
    shown = marks(prune("[5, [4, [[8, 9], 7]]]"))
    assert [shown[path][:2] for path in ("2.2", "2.2.1")] == [("pruned cut", ""), ("pruned", "")]


@pytest.mark.parametrize(("fail", "returned"), [("soft", 2), ("hard", 5)])
def test_fail_soft_and_fail_hard(fail, returned):
    solution = prune("[[5,6],[2,9]]", fail=fail)
    assert solution.root.children[1].value == returned
    assert marks(solution)["2"].value == f"≤ {returned}"


def test_leaves_may_be_the_movers_scores():
    assert solve("[[1,2],3]", algorithm="negamax", scores="mover").value == 1


def test_the_depth_limit_uses_estimates_and_asks_for_a_missing_one():
    assert solve("MAX\n a = 6\n  -9\n b = 1\n  2", depth=1).value == 6
    with pytest.raises(InputError, match=r"Line 2, column 2: .*“a”.*no estimate"):
        solve("MAX\n a\n  -9", depth=1)


def test_an_average_of_both_infinities_is_refused():
    with pytest.raises(InputError, match=r"Line 1.*no average"):
        solve("CHANCE\n inf\n -inf")


def test_sentences():
    assert "Min takes 2, the smaller of 2 and 10." in sentences(solve("[[2,10],[4,6]]"))
    assert (
        "α = 5 ≥ β = 3: Min can hold this to 3, but Max already has 5 at A, "
        "so the last move is pruned."
    ) in sentences(prune("[5, [[[3, 9], 8], 7]]"))


@pytest.mark.parametrize("fail", ["soft", "hard"])
@pytest.mark.parametrize("text", ["[[3,-inf,5],[4,6]]", "[3,inf,5]"])
def test_a_node_that_pruned_is_not_said_to_have_tried_every_move(text, fail):
    said = sentences(prune(text, fail=fail))
    cut = next(place for place, say in enumerate(said) if say.endswith("is pruned."))
    assert said[cut + 1].startswith("No pruned move could be better")


@pytest.mark.parametrize("fail", ["soft", "hard"])
def test_each_step_names_the_line_that_ran(fail):
    solution = prune("[[5,6],[4,7]]", cutoff="strict", fail=fail)
    lines = ["", *solution.listing.source.splitlines()]
    ran = {
        step.say: lines[step.line].strip()
        for step in SearchAnimation(solution, Scene(solution.tree)).steps
    }
    assert ran["Min takes 5, the smaller of 5 and 6."] == "best = min(best, value)"
    cut = next(line for say, line in ran.items() if "pruned" in say)
    assert cut == {"soft": "break", "hard": "return beta if maximizing else alpha"}[fail]
    assert "        if alpha > beta:" in lines


def test_a_cut_among_children_that_are_not_drawn_still_names_its_cause():
    row = ", ".join(["1"] * 300 + ["7"] + ["1"] * 300)
    said = sentences(prune(f"[{row}, [3, 9]]"), folds={"": 601, "602": 0})
    assert any("Max already has 7 at A" in say for say in said)
    assert len(said) < 80


def test_conventions_say_what_they_change():
    assert effects(prune("[[5,6],[5,1],[4,9]]")) == {
        "cutoff": "5 leaves are read, not 4",
        "fail": "one node returns a different number",
        "root": "the move is 2; 6 leaves are read, not 4",
        "order": "5 leaves are read, not 4",
        "scores": "",
    }


class TakeAway(Game):
    """Take one or two stones; the last stone wins."""

    def start(self):
        return 7, Player.MAX

    def player(self, state):
        return state[1]

    def moves(self, state):
        return [take for take in (1, 2) if take <= state[0]]

    def play(self, state, move):
        return state[0] - move, state[1].opponent

    def score(self, state):
        return -state[1].sign


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_any_game_can_be_searched(algorithm):
    result = search(TakeAway(), Settings(algorithm=algorithm))
    assert (result.value, result.best_moves) == (1, [1])
    with pytest.raises(InputError, match="needs a heuristic"):
        search(TakeAway(), Settings(algorithm=algorithm, depth=2))
