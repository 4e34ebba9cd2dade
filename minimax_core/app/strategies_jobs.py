"""What a tree widget asks for while it shows strategies."""

from collections.abc import Callable
from typing import Any

from minimax_core.analysis.exact import exact_values
from minimax_core.analysis.strategies import options, play_out
from minimax_core.app.strategy_desk import Desk
from minimax_core.app.tree_jobs import Json, solved
from minimax_core.app.tree_view import drawing
from minimax_core.model.errors import InputError
from minimax_core.model.game import MAX, MIN, Player
from minimax_core.model.tree import Node
from minimax_core.model.values import show_value
from minimax_core.views.film import Film, Mark, Step
from minimax_core.views.scene import Scene
from minimax_core.views.table import show_count
from minimax_core.views.words import join_words, place_name


def view(
    text: str, settings: Json, folds: Json, state: Json, action: list[Any] | None = None
) -> Json:
    """`StrategyView` in the widgets' `tree/strategies.ts` describes the keys."""
    desk = Desk(solved(text, settings), state)
    if action:
        desk.act(*action)
    return desk_view(desk, folds)


def desk_view(desk: Desk, folds: Json) -> Json:
    solution = desk.solution
    film = Film(Scene(solution.tree, folds), solution.depth)
    film.names_choices = True
    headline = _show_game(desk, desk.playing, film) if desk.playing else _show_choices(desk, film)
    table = desk.table()
    sizes = [show_count(desk.sides[side].count(desk.reduced)) for side in (MAX, MIN)]
    return {
        "state": desk.state(),
        "drawing": drawing(film),
        "summary": [headline],
        "sides": [_describe_side(desk, side) for side in (MAX, MIN)],
        "table": table.html(_lit(desk, MAX), _lit(desk, MIN)) if table else "",
        "conclusion": table.conclusion()
        if table
        else f"The whole table has {sizes[0]} rows and {sizes[1]} columns. Pick some by number, "
        "or build strategies on the tree and add them.",
    }


def _describe_side(desk: Desk, side: Player) -> Json:
    strategies, own = desk.sides[side], desk.own(side)
    missing = [desk.labels.place(node) for node in strategies.reduce(own)[1]]
    choices = desk.labels.choices(dict(list(own.items())[:12])) + ["…"] * (len(own) > 12)
    full, reduced = (show_count(strategies.count(kind)) for kind in (False, True))
    if missing:
        remark = f"Still to choose at {join_words(missing)}."
    else:
        remark = "(not in the table)" if desk.lines[side] and not _lit(desk, side) else ""
    return {
        "choices": ", ".join(choices),
        "missing": remark,
        "counts": f"{full} full and {reduced} reduced strategies",
    }


def _lit(desk: Desk, side: Player) -> list[int]:
    """The lines that agree with the choices on the tree, once those make a strategy."""
    own = desk.own(side).items()
    if desk.sides[side].reduce(desk.own(side))[1]:
        return []
    lines = [strategy.items() for _, strategy in desk.shown_lines(side)]
    return [place for place, line in enumerate(lines) if line <= own or own <= line]


def _light(film: Film, node: Node, state: str) -> None:
    if item := film.scene.item_of.get(node):
        film.restate(item, state)


def _show_choices(desk: Desk, film: Film) -> str:
    score, passed = play_out(desk.solution, desk.chosen)
    states = {child: f"idle chosen by-{node.player.value}" for node, child in desk.chosen.items()}
    ends = [node for node in passed if not options(desk.solution, node)]
    for node in passed:
        outcome = " outcome" * (node in ends)
        states[node] = states.get(node, "idle").replace("idle", "done") + " path" + outcome
    for node, state in states.items():
        _light(film, node, state)
    if score is None:
        film.add(Step("An outcome needs both players' choices. Select an edge to choose it.", []))
        return "No outcome yet"
    shown = show_value(score)
    if len(ends) > 1:
        film.add(Step(f"Chance decides among {len(ends):,} endings, worth {shown} on average.", []))
        return f"Expected outcome {shown}"
    film.add(Step(f"These choices lead to {place_name(ends[0])}, where Max scores {shown}.", []))
    return f"Outcome {shown}"


def _show_game(desk: Desk, reader: Player, film: Film) -> str:
    solution, at = desk.solution, desk.at
    node: Node | None = at
    while node:
        _light(film, node, "done best")
        node = node.parent
    item = film.scene.item_of.get(at)
    value = show_value(solution.value)
    if options(solution, at):
        goal = "above" if reader is MAX else "below"
        say = (
            f"You are {reader.title}, at {place_name(at)}. Select a move, and try to end "
            f"{goal} {value}."
        )
        film.add(Step(say, [], item=item.number if item else -1))
        return "Your move"
    score = exact_values(solution)[at]
    gain = reader.sign * ((score > solution.value) - (score < solution.value))
    verdicts = {
        0: f"That is the value of the game, {value}: the best that you can be sure of.",
        -1: f"The value is {value}, so that is worse for you than it had to be on average."
        if solution.tree.has_chance
        else f"You could have had {value}: a minimax strategy keeps what a mistake gives away.",
        1: f"That beats the value, {value}, by luck: on average you cannot.",
    }
    if item and not item.is_leaf:
        film.mark(item, Mark("done best", show_value(score)))
    film.add(Step(verdicts[gain], [], item=item.number if item else -1))
    return f"The game ends at {show_value(score)}"


def export(text: str, settings: Json, state: Json, kind: str) -> Json:
    table = Desk(solved(text, settings), state).table()
    if table is None:
        raise InputError("There is no table yet. Pick its rows and columns first.")
    return {"text": table.csv() if kind == "csv" else table.latex()}


JOBS: dict[str, Callable[..., Json]] = {"view": view, "export": export}
