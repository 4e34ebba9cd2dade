"""How nodes, moves and results are put in words."""

from collections.abc import Sequence

from minimax_core.model.game import CHANCE, MIN
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Value, show_probability, show_value
from minimax_core.textbook.search import Visit
from minimax_core.textbook.solution import Solution

_LONGEST_LABEL = 24
_FLIPPED = {"=": "=", "≤": "≥", "≥": "≤"}


def shorten(label: str, longest: int = _LONGEST_LABEL) -> str:
    return label if len(label) <= longest else label[: longest - 1] + "…"


def count_of(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def join_words(words: Sequence[str], last: str = "and", *, in_full: bool = False) -> str:
    if len(words) > 6 and not in_full:
        words = [*words[:5], f"{len(words) - 5:,} more"]
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def move_name(node: Node) -> str:
    """What a reader calls the move to this node: its own label, or else where it leads."""
    siblings = node.parent.children if node.parent and node.move and node.tag else []
    is_shared = any(other.move == node.move and other is not node for other in siblings)
    return shorten(node.move) if node.move and not is_shared else node_name(node)


def choice_names(node: Node) -> list[str]:
    """What tells a node's moves apart: their labels or, if two are alike, where they lead."""
    names = [child.move or child.label for child in node.children]
    return names if len(set(names)) == len(names) else [child.label for child in node.children]


def node_name(node: Node) -> str:
    """The node's label, as short as a picture needs it. The tag is never cut off."""
    own = node.name or node.move
    return node.label.replace(own, shorten(own), 1) if own else node.label


def place_name(node: Node) -> str:
    """What a sentence calls this node."""
    return node_name(node) if node.parent or node.name or node.move or node.tag else "the root"


def mover_title(tree: Tree, node: Node) -> str:
    """The player who moves at a node, as the subject of a sentence."""
    name = shorten(tree.mover_name(node))
    return f"Player {name}" if name.isdecimal() else name


def edge_label(node: Node, exact: bool = False) -> str:
    """What is written on the edge into this node."""
    if node.parent and node.parent.player is CHANCE:
        chance = show_probability(node.probability, exact)
        return f"{shorten(node.move)} ({chance})" if node.move else chance
    return shorten(node.move)


def estimate_label(node: Node, exact: bool) -> str:
    """What is written beside an inner node that has an estimate."""
    estimate = node.payoffs or node.value
    return f"h {show_value(estimate, exact)}" if node.children and estimate is not None else ""


def value_text(solution: Solution, node: Node, relation: str, value: Value) -> str:
    """Max's value or bound as the picture has it: negamax shows the mover's side."""
    if solution.settings.method.negates and node.player is MIN:
        relation, value = _FLIPPED[relation], -value
    return show_value(value) if relation == "=" else f"{relation} {show_value(value)}"


def visit_text(solution: Solution, visit: Visit[Node]) -> str:
    return value_text(solution, visit.state, visit.relation, visit.value)


def describe_moves(solution: Solution) -> str:
    """Name the best moves, as in "best move B", or nothing where nobody chooses at the root."""
    moves = [move_name(node) for node in solution.best_moves]
    return f"best move{'s' if len(moves) > 1 else ''} {join_words(moves)}" if moves else ""


def describe_work(solution: Solution) -> str:
    if solution.settings.deepen:
        passes = count_of(len(solution.passes), "pass", "passes")
        return f"{count_of(solution.leaves_evaluated, 'evaluation')} in {passes}"
    if solution.depth < solution.tree.height or solution.tree.illustrate:
        return f"{count_of(solution.leaves_evaluated, 'position')} scored"
    leaves = count_of(solution.tree.leaf_count, "leaf", "leaves")
    return f"{solution.leaves_evaluated:,} of {leaves} read"


def rests_on_estimates(solution: Solution) -> bool:
    return solution.settings.depth is not None and any(
        not visit.children and solution.game.moves(visit.state) for visit in solution.root.walk()
    )


def values_given(solution: Solution) -> str:
    """List the values of the unknowns, as in "x = 3 and y = 0"."""
    values = solution.unknowns
    return join_words([f"{name} = {show_value(values[name])}" for name in solution.tree.unknowns])


def window_text(solution: Solution) -> str:
    alpha, beta = map(show_value, solution.window)
    return f"({alpha}, {beta})"


def describe_failure(solution: Solution) -> str:
    """Say how a search left its starting window and what that proves, or nothing if it did not."""
    if not solution.fails:
        return ""
    fails = f"From the window {window_text(solution)} the search fails {solution.fails}"
    value = show_value(solution.value)
    if not solution.bound:
        return f"{fails}, though the leaves that it read prove that {value} is exact."
    kind = "a lower" if solution.bound == "lower" else "an upper"
    return f"{fails}: it returns {value}, which is only {kind} bound."


def conclusion(solution: Solution) -> str:
    return " ".join(filter(None, [describe_failure(solution), _worth_and_move(solution)]))


def worth_of_game(solution: Solution, worth: str, whom: str = "") -> str:
    """Begin the last sentence of a search, which calls an estimate an estimate."""
    if rests_on_estimates(solution) or any(leaf.unfinished for leaf in solution.leaves_read):
        return f"At this depth the estimate is {worth}{whom and ' for '}{whom}"
    return f"The game is worth {worth}{whom and ' to '}{whom}"


def _worth_and_move(solution: Solution) -> str:
    at = {"lower": "at least ", "upper": "at most "}.get(solution.bound or "", "")
    value = worth_of_game(solution, at + show_value(solution.value), "Max")
    if solution.tree.unknowns:
        value = f"With {values_given(solution)}, {value[0].lower()}{value[1:]}"
    if solution.bound:
        return f"{value}. To learn more, search with a wider window."
    moves = [move_name(node) for node in solution.best_moves]
    player = solution.root.player.title
    if len(moves) > 1:
        return f"{value}, and {player}'s moves {join_words(moves)} are equally good."
    return f"{value}, and {player}'s best choice is move {moves[0]}." if moves else f"{value}."
