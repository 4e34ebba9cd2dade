"""The result of a tree of wins/visits: the next round of Monte Carlo tree search."""

from dataclasses import replace
from math import inf
from typing import Any

from minimax_core.analysis.next_round import RESULTS, WINS, NextRound
from minimax_core.model.errors import InputError
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.results.report import Report, notes_of, view_without_search
from minimax_core.results.view import CountsView
from minimax_core.views.narration.words import join_words, place_name
from minimax_core.views.next_round import label, remarks_at, round_steps, round_tables, rules_of
from minimax_core.views.tree.as_json import drawing
from minimax_core.views.tree.scene import Folds, Scene
from minimax_core.views.tree.svg import draw_svg


class CountsReport(Report):
    """The round on what a `CountsTextError` carries, under its settings and those `given`."""

    def __init__(self, tree: Tree, given: dict[str, Any]) -> None:
        asked = Settings.of(tree.defaults | given)
        self.round = round = NextRound(tree, asked)
        self.settings = replace(asked, c=round.written_c, log=round.log, wins=round.wins)
        self.tree = tree.with_notes(self._notes(is_set=bool(asked.wins)))

    def _notes(self, is_set: bool) -> list[str]:
        round, notes = self.round, []
        if bare := [place_name(node) for node in round.root.walk() if not node.state]:
            notes.append(f"With no count given, {join_words(bare)} got the sum of the children's.")
        if node := round.misfit(round.wins):
            notes.append(
                f"The wins of {place_name(node)} do not follow from its children's, if a node "
                f"counts those of {WINS[round.wins]}. Check whose wins your course counts."
            )
        for rule in () if is_set else ("mover", "root"):
            path = NextRound(round.tree, replace(self.settings, wins=rule)).path
            if path != round.path and not round.misfit(rule):
                other = " → ".join(map(label, path))
                notes.append(f"If a node counts the wins of {WINS[rule]}, the path is {other}.")
        for node in [round.root, *round.path[:-1]]:
            notes += remarks_at(round, node)
        return notes

    def _summary(self) -> list[str]:
        path = self.round.path
        is_new = not self.round.counts[path[-1]].visits
        rest = [f"{label(path[-1])} has no visit yet"] if is_new else []
        return [f"Selects {' → '.join(map(label, path))}", "in the next Monte Carlo round", *rest]

    def draw(self, kind: str, step: int) -> str:
        if kind != "svg":
            raise InputError("A tree of wins/visits is drawn only as SVG.")
        return draw_svg(round_steps(self.round, Scene(self.tree)), step)

    def view(self, folds: Folds) -> CountsView:
        tables = round_tables(self.round)
        drawn = drawing(round_steps(self.round, Scene(self.tree)))
        shown = view_without_search(drawn, self.tree, self.settings, self._summary())
        shown["reading"]["title"] += ", with wins/visits"
        return {
            **shown,
            "kind": "counts",
            "rules": rules_of(self.round),
            "tables": "".join([t.html({"class": "mm-table"}, caption=t.title) for t in tables]),
        }

    def text(self) -> str:
        head = f"{' '.join(self._summary()[:2])}.\n{'. '.join(rules_of(self.round))}."
        tables = [f"{table.title}\n{table.text().rstrip()}" for table in round_tables(self.round)]
        return "\n\n".join([head, *tables, *notes_of(self.tree)])

    def json(self) -> dict[str, Any]:
        round = self.round
        nodes = [round.root, *round.path]
        sums = [[(_key(child), round.ucb1(child)) for child in n.children] for n in nodes[:-1]]
        return {
            "selected": [_key(node) for node in round.path],
            "ucb1": [[{"node": n, "value": _finite(v)} for n, v in level] for level in sums],
            "after": {
                name: [{"node": _key(n), **round.after(n, result)._asdict()} for n in nodes]
                for name, result in RESULTS.items()
            },
            "ranges": [
                {"node": _key(node), "from": low, "to": _finite(high)}
                for node, low, high in round.ranges()
            ],
            "notes": notes_of(self.tree),
            "settings": {"c": round.c, "log": round.log, "wins": round.wins},
        }


def _key(node: Node) -> str:
    return node.name or node.move or node.path or "Root"


def _finite(number: float) -> float | None:
    return None if number == inf else number
