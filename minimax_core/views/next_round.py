"""The steps and the tables of the next Monte Carlo round on an exam's tree."""

from math import inf

from minimax_core.analysis.next_round import LOGS, RESULTS, WINS, NextRound
from minimax_core.model.tree import Node
from minimax_core.views.narration.words import join_words, place_name
from minimax_core.views.table import Row, Table
from minimax_core.views.tallies import Ucb1, add_selection
from minimax_core.views.tree.animation import Animation, Mark, Step
from minimax_core.views.tree.scene import Scene


def label(node: Node) -> str:
    return node.label if node.parent or node.tag else node.name or "Root"


def rules_of(round: NextRound) -> list[str]:
    formula = f"UCB1 = w/n + c·√({LOGS[round.log][2]} / n)"
    return [formula, f"c = {round.written_c}", f"A node counts the wins of {WINS[round.wins]}"]


def round_steps(round: NextRound, scene: Scene) -> Animation:
    """Animate the selection, and then the backing up of a win and of a loss."""
    animation = Animation(scene)
    nodes, last = [round.root, *round.path], place_name(round.path[-1])

    def show(node: Node, state: str, result: float | None = None) -> None:
        if item := scene.item_of.get(node):
            count = round.counts[node] if result is None else round.after(node, result)
            animation.mark(item, Mark(state, str(count), animation.marks[item.number].note))

    for node in round.counts:
        show(node, "idle")
    animation.add(Step("Each node shows its wins/visits. A round starts at the root.", []))
    show(round.root, "open best")
    for node, chosen in zip(nodes, round.path, strict=False):
        _add_choice(animation, round, node, chosen)
    mover = round.root.player.title
    for name in ("win", "loss"):
        for node in nodes:
            show(node, "done best", RESULTS[name])
        counts = join_words([f"{label(n)} {round.after(n, RESULTS[name])}" for n in nodes[::-1]])
        animation.add(
            Step(f"Backing up. A playout that is a {name} for {mover} leaves {counts}.", [])
        )
    for node in nodes:
        show(node, "done best")
    start = "a new child of it, if the game goes on" if round.counts[nodes[-1]].visits else "there"
    animation.add(Step(f"The selection ends at {last}. The playout starts from {start}.", []))
    return animation


def _add_choice(animation: Animation, round: NextRound, node: Node, chosen: Node) -> None:
    tied = round.best_children(node)
    if round.ucb1(chosen) == inf:
        for child in tied:
            if item := animation.scene.item_of.get(child):
                state = "open best" if child is chosen else "done"
                animation.mark(item, Mark(state, str(round.counts[child]), "∞"))
        say = "Selection. A child with no visit has an infinite UCB1. "
        say += f"So the search goes to {place_name(chosen)}."
        animation.add(Step(say, [], item=animation.scene.number_of(chosen)))
    else:
        add_selection(animation, {child: terms_of(round, child) for child in node.children}, chosen)
    step = animation.steps[-1]
    animation.steps[-1] = step._replace(say=" ".join([step.say, *remarks_at(round, node)]))


def terms_of(round: NextRound, child: Node) -> Ucb1:
    share, bonus = round.line(child)
    return Ucb1(share, round.c * bonus)


def remarks_at(round: NextRound, node: Node) -> list[str]:
    """Tell of a tie among a node's children, and of shares that are turned round."""
    remarks, tied = [], round.best_children(node)
    if any(round.is_opposed(child) for child in node.children):
        whose = f"{node.player.title} chooses at {place_name(node)}"
        remarks.append(f"{whose}, and the wins below are the opponent's, so the share is 1 − w/n.")
    if len(tied) > 1:
        remarks.append(f"{join_words([label(n) for n in tied])} tie, and the leftmost is taken.")
    return remarks


def round_tables(round: NextRound) -> list[Table]:
    """Tabulate the sums at each choice, the new counts, and the root's choice for every c."""
    nodes, tables = [round.root, *round.path], []
    for node, chosen in zip(nodes, round.path, strict=False):
        rows: list[Row] = []
        for child in node.children:
            count = round.counts[child]
            total = str(terms_of(round, child)) if count.visits else "∞, as it has no visit"
            rows.append([label(child), str(count), total + (" ✓" if child is chosen else "")])
        title = f"Selection at {place_name(node)}, with N = {round.counts[node].visits}"
        tables.append(Table(["Child", "w/n", "Share + bonus = UCB1"], rows, title=title))
    rows = [
        [
            label(node),
            str(round.counts[node]),
            *[str(round.after(node, r)) for r in RESULTS.values()],
        ]
        for node in nodes
    ]
    title = f"New counts, by the result for {round.root.player.title}"
    tables.append(Table(["Node", "Now", *map(str.title, RESULTS)], rows, title=title))
    ranges = {child: _range_text(low, high) for child, low, high in round.ranges()}
    rows = [[label(child), ranges.get(child, "never")] for child in round.root.children]
    return [*tables, Table(["Child", "Selected for"], rows, title="The first choice as c grows")]


def _range_text(low: float, high: float) -> str:
    if high == inf:
        return f"c > {low:.4g}" if low else "every c"
    return f"{low:.4g} < c < {high:.4g}" if low else f"c < {high:.4g}"
