"""What a sentence or a heading names can be found in the picture."""

import json
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given

from minimax_core import InputError, draw, normal_form, solve
from minimax_core.jobs import practice as practice_jobs
from minimax_core.jobs import strategies as strategies_jobs
from minimax_core.practice.spec import Spec, make_problem
from minimax_core.results import document
from minimax_core.views.narration.search_animation import SearchAnimation
from minimax_core.views.tree.animation import Animation, Step
from minimax_core.views.tree.geometry import Geometry
from minimax_core.views.tree.scene import Scene
from minimax_core.views.tree.svg import draw_svg
from tests.support.commands import minimax
from tests.support.trees import TWO_PLY, all_settings, any_trees

TWINS = "MAX\n a -> 1\n a -> 2"


def texts(svg, kind):
    root = ElementTree.fromstring(svg) if isinstance(svg, str) else svg
    return [part.text for part in root.iter() if kind in part.get("class", "").split()]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("[[[1, 2], 3], [4, 5]]", "A B D L1 L2 L3 C L4 L5"),
        ("A\n MIN\n  L2 = 1\n  2\n left -> 3", "A B L2 L2′ left"),
        ("MAX\n l -> MIN\n  l -> 1\n  r -> 2", "A B L1 r"),
        ("MAX\n l -> B\n  l -> 1", "root B L1"),
        ("# Players: A, B\nP1\n P2\n  (1, 2)\n (0, 0)", "A′ B′ L1 L2"),
    ],
)
def test_a_node_gets_a_tag_unless_its_own_label_tells_it_apart(text, labels):
    assert [node.label for node in solve(text).tree.root.walk()] == labels.split()


def test_a_tag_is_never_an_unknown():
    moves = solve("[[4, 8], [2B, 6]]", let="B=1").tree.root.children
    assert [node.label for node in moves] == ["C", "D"]


def test_a_best_move_whose_label_is_shared_goes_by_its_tag():
    assert document.view(TWINS, {}, {})["summary"][1] == "best move L2"


@pytest.mark.parametrize("text", ["[[3, 12], [2, 40]]", "[[3, 12], 5, [[1, 2], 40]]"])
@pytest.mark.parametrize("kind", ["values", "alphabeta"])
def test_practice_calls_the_nodes_of_a_readers_tree_as_the_lab_does(text, kind):
    roots = make_problem(Spec(kind, text=text)).tree.root, solve(text).tree.root
    in_practice, in_lab = ([n.label for n in root.walk() if n.children] for root in roots)
    assert in_practice == in_lab


def test_a_name_that_comes_twice_is_kept_beside_the_tag():
    assert texts(draw(solve("R\n a = 1\n a = 2")), "name") == ["R", "a (L1)", "a (L2)"]


def test_a_huge_tree_has_a_name_for_each_node():
    nodes = list(solve([[[1, 2]] * 30] * 30).tree.root.walk())
    assert len({node.label for node in nodes}) == len(nodes)


def test_only_a_readers_labels_and_odds_stand_on_edges():
    assert texts(draw(solve(TWO_PLY)), "move") == []
    assert texts(draw(solve("MAX\n left -> 1\n b = 2\n 3")), "move") == ["left"]
    assert texts(draw(solve("CHANCE\n 1\n 2")), "move") == ["1/2", "1/2"]


@given(any_trees, all_settings)
def test_each_edge_reaches_its_node_and_no_two_labels_on_edges_overlap(tree, settings):
    solution = solve(tree.text(), **settings)
    animation = SearchAnimation(solution, Scene(solution.tree))
    boxes, svg = Geometry(animation).boxes, ElementTree.fromstring(draw_svg(animation))
    for box, edge in zip(boxes[1:], svg.findall(".//*[@class='edge']"), strict=True):
        assert float(re.split("[ V]", edge.get("d"))[-1]) == box.y - box.rise
    pills = [
        [float(pill.get(key)) for key in ("y", "x", "width")]
        for pill in svg.findall(".//*[@class='pill']")
    ]
    for (y, x, width), (next_y, next_x, _) in pairwise(sorted(pills)):
        assert y < next_y or x + width < next_x


@pytest.mark.parametrize("kind", ["tex", "dot", "txt"])
def test_the_tags_do_not_come_back_from_an_export_as_labels(kind):
    exported = draw(solve(TWO_PLY), kind)
    assert "L9" in exported
    assert not any(node.move or node.name for node in solve(exported).tree.root.walk())


@given(any_trees, all_settings)
def test_each_node_that_a_step_names_is_lit_and_labelled(tree, settings):
    solution = solve(tree.text(), **settings)
    animation = SearchAnimation(solution, Scene(solution.tree))
    svg = ElementTree.fromstring(draw_svg(animation))
    nodes = svg.findall(".//*[@data-node]")
    for place, step in enumerate(animation.steps[:-1]):
        lit = [
            name
            for node, mark in zip(nodes, animation.marks_at(place), strict=True)
            if {"now", "cause", "option"} & set(mark.state.split())
            for name in texts(node, "name")
        ]
        assert set(re.findall(r"\b[A-Z]\d*\b", step.say)) <= set(lit), step.say


@pytest.mark.parametrize("text", ["[[5,6],[4,7]]", TWINS])
def test_a_strategy_names_only_moves_that_are_drawn(text):
    spec = Spec("strategies", text=text)
    view = practice_jobs.view(spec)
    named = set(re.findall(r"→(\w+)", str(view["forms"])))
    assert len(named) > 1
    for drawing in (view["drawing"], practice_jobs.solution(spec)):
        assert named <= set(texts(drawing["svg"], "name"))


def test_moves_with_one_label_are_told_apart_in_the_lab():
    view = strategies_jobs.view(TWINS, {}, {}, {})
    assert "root→L2" in view["table"]
    assert texts(view["drawing"]["svg"], "name") == ["L1", "L2"]


def test_programs_get_paths_and_the_numbers_of_moves():
    pairs = "[[(3, 1), (0, 0)], (2, 2)]"
    table = json.loads(minimax("strategies", "-", "--json", text=pairs).stdout)["table"]
    assert (table["rows"], table["columns"]) == (["root→1", "root→2"], ["1→1", "1→2"])
    form = normal_form(solve(pairs))
    assert (form.rows, form.columns) == (table["rows"], table["columns"])
    counts = minimax("mcts", "-", "--json", text="5/9\n  1/4\n  4/5")
    assert json.loads(counts.stdout)["selected"] == ["2"]


def test_a_search_that_stops_short_ends_on_an_estimate():
    solution = solve("A\n B = 4\n  3\n C = 1\n  2", depth=1)
    last = SearchAnimation(solution, Scene(solution.tree)).steps[-1]
    assert last.say == "At this depth the estimate is 4 for Max, and Max's best choice is move B."


def test_a_box_with_children_is_not_called_a_leaf():
    animation = Animation(Scene(solve("[[1, 2], 3]").tree))
    animation.edge_widths = {1: 4}
    animation.add(Step("", []))
    spoken = re.findall("<title>(.*?)</title>", draw_svg(animation, standalone=False))
    assert spoken == ["Node A", "Node B", "Leaf L1", "Leaf L2", "Leaf L3"]


def test_each_estimate_is_drawn_before_the_last_is_typed():
    view = document.view("MAX\n a = 6\n  1\n b\n  2\n c\n  3", {"depth": 1}, {})
    assert ">h 6<" in view["svg"]
    assert texts(view["svg"], "value").count("?") == 2
    assert view["summary"] == ["No value yet", "1 of 3 estimates typed"]
    assert "value" not in view


def test_a_tree_with_no_average_is_still_drawn():
    view = document.view("CHANCE\n inf\n -inf", {"depth": 2}, {})
    assert (view["summary"], len(view["items"])) == (["No value"], 3)


def test_a_line_of_levels_says_who_moves():
    lists = "[[[2,2],[1,2]],[[0,2],[-1,0]]]"
    solution = solve(f"Levels: max, chance, min\nbounds: -2, 2\n{lists}", algorithm="alphabeta")
    assert (solution.value, solution.leaves_evaluated, solution.tree.notes) == (1.5, 5, [])
    assert solve("levels: min max\n[[[1, 2], [3, 4]], [[5, 6]]]").value == 3
    with pytest.raises(InputError, match="puts MAX here"):
        solve("levels: max min\nMIN\n  1\n  2")
    with pytest.raises(InputError, match="levels: max, chance, min"):
        solve("[1, chance, 2]")
