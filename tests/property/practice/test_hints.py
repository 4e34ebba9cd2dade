"""A reader who does just what a hint says is right, and a mistake is named only if it fits."""

import json
import re
from dataclasses import replace
from fractions import Fraction
from html import unescape
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minimax_core import Settings, read_tree
from minimax_core.analysis.generate import Dice
from minimax_core.jobs.practice import check
from minimax_core.lessons.catalogue import question_of
from minimax_core.lessons.on_trees import node_called
from minimax_core.lessons.question import QuestionSpec
from minimax_core.model.values import read_value
from minimax_core.practice.conditions import Terms
from minimax_core.practice.spec import KINDS, Spec, make_problem
from minimax_site.figures import render
from tests.support.drills import holds_at
from tests.support.lessons import LESSONS, Lesson
from tests.support.practice import alphabeta_answer, paths, strategies_answer
from tests.support.trees import Plain, reached, true_value

FAR_OFF = "987654"
NO_PRUNE = {"value:": "5", "move": "3"}


def grown(dice, players, depth=3):
    """A ragged tree with an estimate at each node, in which anybody may move at any node."""
    is_leaf = depth == 0 or (depth < 3 and dice.between(0, 3) == 0)
    children = [
        grown(dice, players, depth - 1) for _ in range(0 if is_leaf else dice.between(2, 3))
    ]
    player = dice.pick(players if children else ["max", "min"])
    return Plain(player, dice.between(-6, 6), children, dice.between(1, 3))


seeds = st.integers(0, 10**6)
finite_duels = seeds.map(lambda seed: grown(Dice(seed), ["max", "min"]))
gambles = seeds.map(lambda seed: grown(Dice(seed), ["max", "min", "chance"]))
scorings = st.sampled_from(["p1", "mover"])
courses = st.fixed_dictionaries(
    {
        "cutoff": st.sampled_from(["equal", "strict"]),
        "order": st.sampled_from(["left", "right"]),
        "scores": scorings,
    }
)


def asked_in(lesson, ask):
    headers = [fence for fence in Lesson(lesson).fences if f"ask={ask} " in f"{fence[0]} "]
    pages = ["".join(render(header, body, "")) for header, body in headers]
    configs = [json.loads(unescape(re.search("data-config='(.*?)'", page)[1])) for page in pages]
    return [QuestionSpec(**config["spec"]) for config in configs]


def lessons_asking(ask):
    return [spec for lesson in LESSONS for spec in asked_in(lesson, ask)]


def subject(spec):
    """The node that a question is about, as the oracles see it."""

    def plain(node):
        children = [plain(child) for child in node.children]
        return Plain(node.player.value, node.value, children, node.probability)

    tree = read_tree(spec.text, branching=spec.settings.get("branching"))
    return plain(node_called(tree, spec.of))


def say(spec, answer):
    return question_of(spec).respond(str(answer), {}).say


def value_by_hint(tree, hint):
    depth = re.search(r"stops (\d+) moves? below", hint)
    scores = "mover" if "change its sign" in hint else "p1"
    assert "●" in hint or "chance" not in tree.text()
    sign = -1 if "its negative" in hint else 1
    return sign * true_value(tree, depth and int(depth[1]), scores)


def value_by_method(node, at_max, at_min, depth, scores):
    if not node.children or depth == 0:
        return true_value(node, 0, scores)
    below = [value_by_method(c, at_max, at_min, depth and depth - 1, scores) for c in node.children]
    return (at_max if node.player == "max" else at_min)(below)


def mean(values):
    return Fraction(sum(values), len(values))


METHODS = {
    "Min is helping Max": (max, max),
    "Max is helping Min": (min, min),
    "Max and Min are swapped": (min, max),
    "the children are averaged": (mean, mean),
}


def check_value_question(spec, tree):
    question, sign = question_of(spec), -1 if spec.player == "min" else 1
    depth, scores = spec.settings.get("depth"), spec.settings.get("scores", "p1")
    rule = question.respond(FAR_OFF, {}).say
    assert question.respond(str(value_by_hint(tree, rule)), {}).is_right, rule
    for answer in question.known_answers():
        said, number = question.respond(answer, {}).say, sign * read_value(answer)
        if looks := re.search(r"That looks (\d+)", said):
            assert number == true_value(tree, int(looks[1]), scores)
        if "whole tree" in said:
            assert number == true_value(tree, None, scores)
        if named := re.search(r"comes out if (.*?)\. ", said):
            assert said.endswith(rule)
            fits = [
                t for t, m in METHODS.items() if value_by_method(tree, *m, depth, scores) == number
            ]
            is_on_show = any(
                abs(number) == abs(n.value) for n in paths(tree).values() if n.value is not None
            )
            assert [t for t in fits if not (is_on_show and "averaged" in t)] == [named[1]]
            assert number not in [true_value(c, depth and depth - 1, scores) for c in tree.children]


@settings(max_examples=60, deadline=None)
@given(
    finite_duels | gambles,
    st.none() | st.integers(1, 3),
    scorings,
    st.sampled_from(["max", "min"]),
)
def test_each_response_on_a_value_fits_the_settings(tree, depth, scores, player):
    spec = QuestionSpec("value", tree.text(), {"depth": depth, "scores": scores}, player=player)
    check_value_question(spec, tree)


def test_each_response_on_a_value_in_the_lessons_fits():
    specs = [spec for spec in lessons_asking("value") if "format" not in spec.settings]
    inner = [spec for spec in specs if subject(spec).children]
    assert len(inner) >= 6
    for spec in inner:
        check_value_question(spec, subject(spec))


def test_a_guess_that_is_trusted_too_soon_is_not_sent_to_the_leaves():
    first, second = asked_in("heuristics", "value")
    assert say(first, 6) == "That looks 1 move ahead, and this search looks 2."
    assert "from the leaves" not in say(second, 6)


def test_a_move_s_value_is_not_blamed_on_averaging():
    text = "A\n B\n  D\n   2\n   9\n  7\n C\n  E\n   6\n   1\n  F\n   3\n   5"
    spec = QuestionSpec("value", text, player="min")
    assert say(spec, -5) == "That is what move C leads to. Max has a better one."


def leaves_by_hint(tree, hint):
    scores = "mover" if "change its sign" in hint else "p1"
    visited = reached(tree, "α > β" in hint, "from the right" in hint, None, scores)
    return sum(not tree.at(path).children for path in visited)


@settings(max_examples=40, deadline=None)
@given(finite_duels, courses)
def test_the_hint_on_leaves_read_fits_the_settings(tree, course):
    spec = QuestionSpec("leaves-read", tree.text(), course | {"algorithm": "alphabeta"})
    assert question_of(spec).respond(str(leaves_by_hint(tree, say(spec, FAR_OFF))), {}).is_right


def test_the_lessons_hints_on_leaves_read_name_the_side_and_the_bounds():
    _, bounded, from_right = asked_in("faster-search", "leaves-read")
    assert "[−10, 10]" in say(bounded, 6)
    assert "Start at the right" in say(from_right, 9)
    assert leaves_by_hint(subject(from_right), say(from_right, 7)) == 6


def count_by_hint(node, hint):
    def reduced(node, own):
        below = [reduced(child, own) for child in node.children]
        if node.player == own and below:
            return sum(below)
        return len(list(product(*map(range, below))))

    if own := re.search(r"add at (\w+)'s nodes", hint):
        return reduced(node, own[1].lower())
    own = re.search(r"Multiply the numbers of moves at all of (\w+)'s", hint)[1].lower()
    return int(strategies_answer(node)[f"full:{own}"])


def test_each_count_of_strategies_is_led_to_the_kind_that_was_asked_for():
    for spec in lessons_asking("strategies"):
        question = question_of(spec)
        other = question_of(replace(spec, reduced=not spec.reduced))
        for answer in [FAR_OFF, *question.known_answers()[1:]]:
            if not other.respond(answer, {}).is_right:
                count = count_by_hint(subject(spec), say(spec, answer))
                assert question.respond(str(count), {}).is_right


def test_no_response_points_at_a_node_or_move_that_is_refused():
    [spec] = asked_in("minimax-search", "first-valued")
    for path in question_of(spec).known_answers():
        assert not re.search(r"\b[qrwknp]\b", say(spec, path))
    turned = {path: str(n) for n, path in enumerate(["1.1", "1.2", "2.1", "2.2", "3.1"])}
    response = question_of(QuestionSpec("face-down", "[[4,4],[5,5],[2,9]]")).respond("3", turned)
    assert "move 1" not in response.say


def test_hints_on_boards_tables_and_sizes_lead_to_what_was_asked():
    [horizon] = asked_in("horizon", "depth")
    assert "Stop at the first" in say(horizon, 6)  # six cells are empty, and depth 4 is enough
    assert "fewest games" in say(asked_in("proofs", "proof-size")[0], 8)
    assert "add them up" in say(asked_in("cost", "nodes")[0], 12)
    _, with_saddle = asked_in("mixed-strategies", "probability")
    assert all("saddle point" in say(with_saddle, share) for share in (0, "1/2", "7/5"))
    uneven = QuestionSpec("value", "chance\n  (1/4) 8\n  (3/4) 0")
    assert "by its probability" in say(uneven, 8)


@settings(max_examples=40, deadline=None)
@given(finite_duels, scorings)
def test_the_rule_for_a_value_in_practice_gives_that_value(tree, scores):
    problem = make_problem(Spec(text=tree.text(), settings={"scores": scores}))
    for key, number in problem.truth.items():
        node, rule = tree.at(key.partition(":")[2]), problem.help(key).hints[0]
        as_read = scores if "change its sign" in rule else "p1"
        below = [true_value(c, None, scores if c.children else as_read) for c in node.children]
        assert (max if "largest" in rule else min)(below) == number


@pytest.mark.parametrize("kind", ["alphabeta", "strategies"])
def test_each_rule_that_reads_a_leaf_says_whose_score_it_is(kind):
    for scores in ("p1", "mover"):
        problem = make_problem(Spec(kind, text="[5,[7,[2,1]]]", settings={"scores": scores}))
        keys = ["value:", "move", "cut:2.2"] if kind == "alphabeta" else list(problem.cells)
        for key in keys:
            assert ("change its sign" in problem.help(key).hints[0]) == (scores == "mover")


@settings(max_examples=40, deadline=None)
@given(finite_duels, courses, st.sampled_from(["soft", "hard"]))
def test_the_rule_for_the_move_in_alpha_beta_gives_a_best_move(tree, course, fail):
    course = course | {"fail": fail}
    problem = make_problem(Spec("alphabeta", text=tree.text(), settings=course))
    trace, rule = alphabeta_answer(tree, **course), problem.help("move").hints[0]
    moves = list(problem.moves)[:: 1 if course["order"] == "left" else -1]
    leaves = {f"value:{m}": str(true_value(tree.at(m), None, course["scores"])) for m in moves}
    tied = [move for move in moves if (leaves | trace)[f"value:{move}"] == trace["value:"]]
    assert set(tied[:1] if "searched first" in rule else tied) <= set(problem.best_moves)


@pytest.mark.parametrize("fail", ["soft", "hard"])
@pytest.mark.parametrize("cutoff", ["equal", "strict"])
@pytest.mark.parametrize("text", ["[5,[[x,1],9,2]]", "[[4,[[x,7],2,3]],1]", "[3,[x,[6,[2,8]]]]"])
def test_the_window_in_a_hint_on_x_is_closed_just_when_the_node_is_pruned(text, cutoff, fail):
    root, course = read_tree(text).root, {"cutoff": cutoff, "fail": fail}
    for x, node in product(range(10), list(root.walk())[1:]):
        alpha, beta = Terms(Settings(**course), {"x": x}).window(node)
        is_closed = alpha > beta if cutoff == "strict" else alpha >= beta
        assert is_closed == holds_at(root, f"pruned:{node.path}", x, course), (x, node.path)


def test_the_rule_for_tuples_says_how_a_tie_goes():
    spec = Spec("tuples", text="[[(5,1),(2,1)],(3,3)]", settings={"order": "right"})
    assert "furthest right" in make_problem(spec).help("value:1").hints[0]


@pytest.mark.parametrize(
    ("kind", "text", "answer"),
    [
        ("values", "[2,6,10]", {"value:": "6"}),  # the mean, but also a move
        ("alphabeta", "[[[4,4],[8,9]],[[1,4],[6,8,6]],[[2,5,4],[7,8]]]", NO_PRUNE),
        ("strategies", "[[1,[2,3]],[4,5],[6,[7,8,9]]]", {"reduced:max": "8"}),  # Max's moves
    ],
)
def test_practice_names_no_method_that_only_happens_to_fit(kind, text, answer):
    grade = check(Spec(kind, text=text), answer)
    assert grade["verdict"] == "wrong"
    assert (grade["misconception"] or {}).get("id") not in ("average", "other-order", "added")


@pytest.mark.parametrize("kind", KINDS)
def test_a_locked_problem_s_one_hint_holds_nothing_of_the_answer(kind):
    spec = Spec(kind, level=2, windows=True)
    problem = make_problem(spec)
    for key in [*problem.answers, *(["move"] if problem.asks_move else [])]:
        rule = problem.help(key).hints[0]
        assert not re.search(r"(?<!P)(?<!Count )\d|∞|always|never", rule), rule
    grade = check(spec, {}, locked=True)
    assert grade["hints"] == check(spec, {})["hints"][:1]


def test_a_locked_problem_does_not_point_at_a_prune_that_is_still_to_mark():
    spec = Spec("alphabeta", text="[[5,6],[4,7]]")
    assert check(spec, {})["what"] == "the pruning at C"
    assert check(spec, {}, locked=True)["what"] == "the value that A returns"
