"""One plain sentence for each moment of a search.

Under chance, they speak of what the leaves read have proved. The code's own `low` and `high` take
a returned bound for a value, which is safe for the one test that follows, and false to show.
"""

from collections.abc import Callable
from math import inf

from minimax_core.model.bounds import show_interval
from minimax_core.model.game import CHANCE, MAX, MIN
from minimax_core.model.tree import Node
from minimax_core.model.values import Value, show_probability, show_value
from minimax_core.textbook.search import Visit, average_interval
from minimax_core.textbook.solution import Solution
from minimax_core.textbook.trace import Event
from minimax_core.views.narration.words import (
    count_of,
    join_words,
    move_name,
    mover_title,
    place_name,
    window_text,
)

_AT = {"=": "", "≤": "at most ", "≥": "at least "}


def worth_text(relation: str, value: Value) -> str:
    return _AT[relation] + show_value(value)


def _worth(visit: Visit[Node]) -> str:
    return worth_text(visit.relation, visit.value)


def arrival(node: Node) -> str:
    if node.parent is None:
        return "At the root"
    if not node.move:
        return f"At {place_name(node)}"
    after = f"After {'outcome' if node.parent.player is CHANCE else 'move'} {move_name(node)}"
    return f"{after}, at {place_name(node)}" if node.tag else after


def _opening(solution: Solution) -> str:
    if solution.uses_window:
        return f"The search starts with the window {window_text(solution)}."
    least, most = map(show_value, solution.bounds)
    if solution.bounds[0] == -inf:
        return f"No score is above {most}, so β starts there."
    if solution.bounds[1] == inf:
        return f"No score is below {least}, so α starts there."
    return f"Every score lies in [{least}, {most}], so α starts at {least} and β at {most}."


def enter(event: Event) -> str:
    solution, node = event.solution, event.visit.state
    count, window = len(node.children), ""
    if "alpha" in event.after:
        alpha, beta = show_value(event.after["alpha"]), show_value(event.after["beta"])
        window = f", with α = {alpha} and β = {beta}"
    if node.player is not CHANCE:
        say = f"{arrival(node)}, {node.player.title} has {count_of(count, 'move')} to try{window}."
    else:
        if solution.uses_bounds:
            window += f". So far the average may be anywhere in {show_interval(*solution.bounds)}"
        elif window:
            window = ", each searched without α or β"
        say = f"{arrival(node)}, chance picks from {count_of(count, 'outcome')}{window}."
    has_opening = (solution.uses_bounds or solution.uses_window) and not node.parent
    return f"{_opening(solution)} {say}" if has_opening else say


def score(event: Event, ending: str = "a score of") -> str:
    solution, node, value = event.solution, event.visit.state, event.visit.value
    worth = show_value(value)
    negates = solution.settings.method.negates
    if node.player is MIN and negates:
        worth += f" for Max, so {show_value(-value)} for Min, whose turn it is"
    elif node.player is MIN and solution.settings.scores == "mover":
        worth = f"{show_value(-value)} for Min, whose turn it is, so {worth} for Max"
    if node.formula:
        worth = f"{node.formula.shown}, which is now {worth}"
    if event.kind == "estimate":
        return f"{arrival(node)}, the depth limit is reached, and the estimate is {worth}."
    return f"{arrival(node)}, the game ends with {ending} {worth}."


def folded(event: Event, to_whom: str = " to Max") -> str:
    worth = _worth(event.visit) + to_whom
    return f"{arrival(event.visit.state)}, a search of the folded part finds it worth {worth}."


def unseen(event: Event) -> str:
    """Sum up a run of children that are not on show."""
    if event.visit.player is CHANCE:
        outcomes = count_of(event.searched, "outcome")
        return f"After {outcomes}, some not drawn, the average {_average(event)}."
    name = mover_title(event.solution.tree, event.visit.state)
    best = show_value(event.after["best"])
    return f"After {count_of(event.searched, 'move')}, some not drawn, {name}'s best is {best}."


def choose(event: Event) -> str:
    player, child = event.visit.player, event.child
    old, new = event.before["best"], event.after["best"]
    value, best, name = show_value(event.after["value"]), show_value(new), player.title
    negates = event.solution.settings.method.negates
    extreme = "larger" if negates or player is MAX else "smaller"
    if negates and child.player.sign != player.sign:
        returned = show_value(-event.after["value"])
        lead = f"The turn changed, so {returned} becomes {value}, and "
    else:
        lead = ""
    if event.searched == 1 and old in (-inf, inf) and child.relation == "=":
        return f"{lead}{name} notes {value}, the only option so far."
    if child.relation != "=" and new == old:
        return f"{name} keeps {best}, as move {move_name(child.state)} is worth {_worth(child)}."
    if child.relation != "=":
        return (
            f"{name} notes {best}, though move {move_name(child.state)} is only known to be "
            f"worth {_worth(child)}."
        )
    if old == event.after["value"]:
        return f"{lead}{name} keeps {best}, as the new option ties with it."
    return f"{lead}{name} takes {best}, the {extreme} of {show_value(old)} and {value}."


def weigh(event: Event, weighed: str = "Max's value") -> str:
    product = f"{show_probability(event.child.state.probability)} × {show_value(event.child.value)}"
    total = show_value(event.after["average"])
    return f"Chance adds probability times {weighed}, {product}, for a total so far of {total}."


def aim(event: Event) -> str:
    """Say where an outcome's window comes from, or nothing if it is as wide as the bounds."""
    after, (least, most) = event.after, event.solution.bounds
    is_last = event.searched + 1 == len(event.visit.state.children)
    is_strict = event.solution.settings.cutoff == "strict"
    sides = (
        ("a", least, most, "α", "alpha", "at least" if is_strict else "more than"),
        ("b", most, least, "β", "beta", "at most" if is_strict else "less than"),
    )
    needs = []
    for edge, unmoved, rest, letter, name, relation in sides:
        if after[edge] != unmoved:
            others = "" if is_last else f", even if all that follow are {show_value(rest)}"
            needs.append(
                f"To average {relation} {letter} = {show_value(after[name])}, chance needs "
                f"{relation} {show_value(after[edge])} from the next outcome{others}."
            )
    return " ".join(needs)


def proved_average(event: Event, exactly: str = "", within: str = "") -> str:
    """What a chance node's outcomes so far prove: a number or an interval, each after its words."""
    solution = event.solution
    low, high = average_interval(solution.game, event.visit, event.searched, *solution.bounds)
    return exactly + show_value(low) if low == high else within + show_interval(low, high)


def _average(event: Event) -> str:
    return proved_average(event, exactly="is ", within="lies in ")


def narrow(event: Event) -> str:
    visit, child, result = event.visit, event.child, _average(event)
    found = child.low if child.relation == "≥" else child.high
    lead = (
        f"This outcome is worth {worth_text(child.relation, found)}, with probability "
        f"{show_probability(child.state.probability)}."
    )
    if event.searched == len(visit.state.children):
        return f"{lead} No other is left, so the average {result}."
    rest = 1 - sum([seen.state.probability for seen in visit.children[: event.searched]])
    return (
        f"{lead} The remaining {show_probability(rest)} may bring anything in "
        f"{show_interval(*event.solution.bounds)}, so the average {result}."
    )


def bound(event: Event) -> str:
    if event.visit.player is MAX:
        alpha = show_value(event.after["alpha"])
        return f"α rises to {alpha}: Max need not settle for less than {alpha}."
    beta = show_value(event.after["beta"])
    return f"β falls to {beta}: Min need not allow more than {beta}."


def cut(event: Event) -> str:
    visit = event.visit
    if visit.player is CHANCE:
        kind, reason = "outcome", _why_chance_stops(event)
    else:
        kind, reason = "move", _why_player_stops(event)
    if not visit.skipped:
        return f"{reason}, though no {kind} is left to prune."
    rest = f"last {kind} is" if visit.skipped == 1 else f"other {visit.skipped:,} {kind}s are"
    return f"{reason}, so the {rest} pruned."


def _is_cut_by_window(event: Event) -> bool:
    """Tell whether the edge that a cut has crossed is still that of the starting window."""
    least, most = event.solution.bounds
    is_narrow = (
        event.after["alpha"] > least if event.is_cut_by_alpha else event.after["beta"] < most
    )
    return event.cause is None and bool(is_narrow)


def _why_player_stops(event: Event) -> str:
    player, cause = event.visit.player, event.cause
    alpha, beta = show_value(event.after["alpha"]), show_value(event.after["beta"])
    test = f"α = {alpha} {'>' if event.solution.settings.cutoff == 'strict' else '≥'} β = {beta}"
    if cause is None and not _is_cut_by_window(event):
        return f"{test}: nothing is better for {player.title} than {alpha}"
    found = f"Min can hold this to {beta}" if player is MIN else f"Max can get {alpha} here"
    if cause is None or cause.player is CHANCE:
        return f"{test}: {found}, and {_other_choice(event)}"
    held = alpha if player is MIN else beta
    return f"{test}: {found}, but {cause.player.title} already has {held} at {place_name(cause)}"


def _why_chance_stops(event: Event) -> str:
    visit, after, is_strict = event.visit, event.after, event.solution.settings.cutoff == "strict"
    if event.is_cut_by_alpha:
        extent, bound = worth_text("≤", visit.high), f"α = {show_value(after['alpha'])}"
        relation = "below" if is_strict else "which does not beat"
    else:
        extent, bound = worth_text("≥", visit.low), f"β = {show_value(after['beta'])}"
        relation = "above" if is_strict else "which does not undercut"
    return f"The average is {extent}, {relation} {bound}: {_other_choice(event)}"


def _other_choice(event: Event) -> str:
    cause, side = event.cause, "low" if event.is_cut_by_alpha else "high"
    if _is_cut_by_window(event):
        return f"that is too {side} for the starting window"
    if cause is None:
        return f"no score is {side}er"
    if cause.player is CHANCE:
        return f"that is too {side} for {place_name(cause)} to matter"
    return f"{cause.player.title} already has as good a choice at {place_name(cause)}"


def finish(event: Event) -> str:
    solution, visit = event.solution, event.visit
    place = place_name(visit.state)
    if visit.player is CHANCE and visit.relation == "=":
        if visit.skipped:
            return f"No pruned outcome could change that, so {place} is worth {_worth(visit)}."
        return f"Every outcome is weighed, so {place} is worth {_worth(visit)} on average."
    if visit.relation != "=":
        returned = show_value(visit.value)
        if solution.settings.fail == "hard":
            returned = f"{'α' if visit.relation == '≤' else 'β'} = {returned}"
        return f"The search returns {returned} as a bound: {place} is worth {_worth(visit)}."
    worth = _worth(visit)
    if visit.skipped:  # only the best value that there can be is exact after a prune
        return (
            f"No pruned move could be better for {visit.player.title}, so {place} is worth {worth}."
        )
    if "values" in event.after:
        extreme = "largest" if visit.player is MAX else "smallest"
        values = join_words([show_value(value) for value in event.after["values"]])
        chosen = f"the {extreme} of {values}" if len(visit.children) > 1 else "the only move"
        return f"{visit.player.title} takes {chosen}, so {place} is worth {worth}."
    if solution.settings.method.negates:
        worth = f"{show_value(visit.player.sign * visit.value)} to {visit.player.title}"
    return f"{visit.player.title} has no more moves to try, so {place} is worth {worth}."


# By the kind of event.
SENTENCES: dict[str, Callable[[Event], str]] = {
    "enter": enter,
    "leaf": score,
    "estimate": score,
    "folded": folded,
    "choose": choose,
    "weigh": weigh,
    "aim": aim,
    "narrow": narrow,
    "bound": bound,
    "cut": cut,
    "return": finish,
}
