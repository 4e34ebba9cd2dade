"""All that a tree widget shows of a reader's work with strategies, as JSON."""

from itertools import islice
from typing import TypedDict

from minimax_core.analysis.exact import exact_values
from minimax_core.analysis.normal_form import PairForm
from minimax_core.analysis.strategies import options, play_out
from minimax_core.model.game import MAX, MIN, Player
from minimax_core.model.tree import Node
from minimax_core.model.values import Value, show_value
from minimax_core.views.matrix.as_json import MatrixView
from minimax_core.views.matrix.mixed import mix_table, mixed_view, text_as_matrix
from minimax_core.views.narration.words import join_words, place_name, values_given
from minimax_core.views.pair_table import PairTable
from minimax_core.views.strategy_choices import StrategyChoices, StrategyState
from minimax_core.views.strategy_table import show_count
from minimax_core.views.tree.animation import Animation, Mark, Step
from minimax_core.views.tree.as_json import Drawing, drawing
from minimax_core.views.tree.scene import Folds, Scene

_MOST_NAMED = 12


class StrategySide(TypedDict):
    """One player's choices so far, what they lack, and how many strategies the player has."""

    name: str
    choices: str
    missing: str
    counts: str


class StrategyView(TypedDict):
    """The tree with the reader's choices on it, and the normal form as HTML."""

    state: StrategyState
    drawing: Drawing
    summary: list[str]
    sides: list[StrategySide]
    table: str
    conclusion: str
    hasPairs: bool
    offersPairs: bool  # the table may hold Max's scores or both payoffs
    equilibria: list[str]  # paragraphs, for a table of pairs
    mixed: MatrixView | None  # of a table without a saddle point
    asMatrix: str  # the text of the matrix game that a tree of two levels makes, if any


def strategy_view(choices: StrategyChoices, folds: Folds) -> StrategyView:
    solution, tree = choices.solution, choices.solution.tree
    animation = Animation(Scene(tree, folds), solution.depth)
    if choices.playing:
        headline = _show_game(choices, choices.playing, animation)
    else:
        headline = _show_choices(choices, animation)
    summary = [headline]
    if tree.unknowns:  # the picture omits the values that the outcomes and the table rest on
        summary.append(f"with {values_given(solution)}")
    table = choices.table()
    mixed, worth = mix_table(table)
    return {
        "state": choices.state(),
        "drawing": drawing(animation),
        "summary": summary,
        "sides": [_describe_side(choices, side) for side in (MAX, MIN)],
        "table": table.html(_lit_lines(choices, MAX), _lit_lines(choices, MIN)) if table else "",
        "hasPairs": tree.has_payoffs,
        "offersPairs": not tree.has_payoffs and (choices.pairs or tree.pair_sum is not None),
        "equilibria": table.remarks() if isinstance(table, PairTable) else [],
        "mixed": mixed_view(mixed) if mixed else None,
        "asMatrix": text_as_matrix(solution),
        "conclusion": f"{table.conclusion()} {worth}".strip() if table else _too_large(choices),
    }


def _too_large(choices: StrategyChoices) -> str:
    rows, columns = (show_count(side.count(choices.reduced)) for side in choices.sides.values())
    return (
        f"The whole table has {rows} rows and {columns} columns. Pick some by number, "
        "or build strategies on the tree and add them."
    )


def _describe_side(choices: StrategyChoices, side: Player) -> StrategySide:
    own = choices.own(side)
    missing = [choices.labels.place(node) for node in choices.sides[side].reduce(own).missing]
    named = choices.labels.choices(dict(islice(own.items(), _MOST_NAMED)))
    if len(own) > _MOST_NAMED:
        named.append("…")
    remark = ""
    if missing:
        remark = f"Still to choose at {join_words(missing)}."
    elif choices.lines[side] and not _lit_lines(choices, side):
        remark = "(not in the table)"
    return {
        "name": choices.labels.player(side),
        "choices": ", ".join(named),
        "missing": remark,
        "counts": choices.counts(side),
    }


def _lit_lines(choices: StrategyChoices, side: Player) -> list[int]:
    """The lines that agree with the choices on the tree, once those make a strategy."""
    own = choices.own(side).items()
    if choices.sides[side].reduce(choices.own(side)).missing:
        return []
    lines = [strategy.items() for _, strategy in choices.shown_lines(side)]
    return [place for place, line in enumerate(lines) if line <= own or own <= line]


def _show_choices(choices: StrategyChoices, animation: Animation) -> str:
    """Mark the chosen edges and where they lead, and return the headline."""
    score, passed = play_out(choices.solution, choices.chosen)
    states = {
        child: f"idle chosen by-{node.player.value}" for node, child in choices.chosen.items()
    }
    ends = [node for node in passed if not options(choices.solution, node)]
    for node in passed:
        outcome = "" if options(choices.solution, node) else " outcome"
        states[node] = states.get(node, "idle").replace("idle", "done") + " path" + outcome
    for node, state in states.items():
        animation.light(node, state)
    if score is None:
        animation.add(
            Step("An outcome needs both players' choices. Select an edge to choose it.", [])
        )
        return "No outcome yet"
    shown, verdict = show_value(score), ""
    scores = f"where Max scores {shown}"
    if choices.has_pairs:
        shown, verdict = _judge_pair(choices, score)
        scores = f"with the payoffs {shown}"
    if len(ends) > 1:
        say = f"Chance decides among {len(ends):,} endings, worth {shown} on average."
        animation.add(Step(say + verdict, []))
        return f"Expected outcome {shown}"
    animation.add(Step(f"These choices lead to {place_name(ends[0])}, {scores}.{verdict}", []))
    return f"Outcome {shown}"


def _judge_pair(choices: StrategyChoices, first: Value) -> tuple[str, str]:
    """Both payoffs and, once the choices make two strategies, whether those are an equilibrium."""
    second = play_out(choices.solution, choices.chosen, seat=1)[0] or 0
    shown = show_value((first, second))
    if any(side.reduce(choices.chosen).missing for side in choices.sides.values()):
        return shown, ""
    form = PairForm(choices.solution, [choices.own(MAX)], [choices.own(MIN)])
    return shown, " " + PairTable(form, choices.labels).verdict(row=0, column=0)


def _show_game(choices: StrategyChoices, reader: Player, animation: Animation) -> str:
    """Mark the moves of the reader's game against minimax, and return the headline."""
    solution, at = choices.solution, choices.at
    node: Node | None = at
    while node:
        animation.light(node, "done best")
        node = node.parent
    item = animation.scene.item_of.get(at)
    focus = animation.scene.number_of(at)
    value = show_value(solution.value)
    if options(solution, at):
        goal = "above" if reader is MAX else "below"
        say = (
            f"You are {reader.title}, at {place_name(at)}. Select a move, and try to end "
            f"{goal} {value}."
        )
        animation.add(Step(say, [], item=focus))
        return "Your move"
    score = exact_values(solution)[at]
    if score == solution.value:
        say = f"That is the value of the game, {value}: the best that you can be sure of."
    elif reader.sign * score > reader.sign * solution.value:
        say = f"That beats the value, {value}, by luck: on average you cannot."
    elif solution.tree.has_chance:
        say = f"The value is {value}, so that is worse for you than it had to be on average."
    else:
        say = f"You could have had {value}: a minimax strategy keeps what a mistake gives away."
    if item and not item.is_leaf:
        animation.mark(item, Mark("done best", show_value(score)))
    animation.add(Step(say, [], item=focus))
    return f"The game ends at {show_value(score)}"
