"""What each of a course's conventions changes on a given tree."""

from minimax_core.formats.detect import read_tree
from minimax_core.model.errors import InputError
from minimax_core.model.settings import CONVENTIONS, Settings
from minimax_core.model.tree import stated_seat
from minimax_core.textbook.solution import Solution
from minimax_core.textbook.solving import solution_of


def effects(solution: Solution) -> dict[str, str]:
    """For each convention, how the other choice would change the result; empty if it would not."""
    found = {}
    for name, choices in CONVENTIONS.items():
        other = next(c for c in choices if c != getattr(solution.settings, name))
        settings = Settings.of(vars(solution.settings) | {name: other})
        tree = solution.written_tree
        if name == "root" and stated_seat(tree.root) is not None:
            found[name] = "nothing changes, as the text itself says who starts"
            continue
        try:
            if name == "root":
                tree = read_tree(tree.text, other, settings.branching, settings.format)
            found[name] = _difference(solution, solution_of(tree, settings))
        except InputError:
            found[name] = "the search reaches a node that it cannot value"
    return found


def _difference(now: Solution, other: Solution) -> str:
    changes = []
    if other.shown_value != now.shown_value:
        changes.append(f"the value is {other.shown_value}")
    if other.best_move and now.best_move and other.best_move.index != now.best_move.index:
        move = other.best_move
        changes.append(f"the move is {move.move or move.name or move}")
    if other.leaves_evaluated != now.leaves_evaluated:
        changes.append(f"{other.leaves_evaluated:,} leaves are read, not {now.leaves_evaluated:,}")
    if changes:
        return "; ".join(changes)
    ours, theirs = _returns(now), _returns(other)
    if ours.keys() != theirs.keys():
        return "other nodes are pruned"
    differing = sum(ours[place] != theirs[place] for place in ours)
    if differing == 1:
        return "one node returns a different number"
    return f"{differing:,} nodes return different numbers" if differing else ""


def _returns(solution: Solution) -> dict[int, object]:
    """What each visited node returned, by its place in preorder."""
    visit_of = solution.visit_of
    nodes = enumerate(solution.tree.root.walk())
    return {place: visit_of[node].value for place, node in nodes if node in visit_of}
