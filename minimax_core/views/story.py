"""A search as steps: for each, a sentence, the running line, and what changes in the picture."""

from dataclasses import dataclass
from typing import NamedTuple

from minimax_core.model.game import MAX, MIN
from minimax_core.model.tree import Node
from minimax_core.model.values import show_value
from minimax_core.search.solve import Solution
from minimax_core.search.trace import Event, trace
from minimax_core.views import sentences
from minimax_core.views.scene import Item, Scene
from minimax_core.views.words import conclusion, place_name, value_text, visit_text


class Mark(NamedTuple):
    """How an item looks at one step.

    `state` holds CSS classes: one of idle, open, done, pruned and beyond (the depth limit), and
    perhaps cut (the edge where pruning starts), best (on the best line) or tie (as good).
    """

    state: str = "idle"
    value: str = ""
    note: str = ""
    second_note: str = ""


class Step(NamedTuple):
    """`depth` calls lie under the running one, whose text is `call`; -1 means that none runs."""

    say: str
    changes: list[tuple[int, Mark]]
    line: int = 0
    item: int = -1
    depth: int = -1
    call: str = ""
    cause: int = -1  # the ancestor whose bound causes a cut-off


@dataclass(slots=True)
class _Call:
    """Which nodes set the α and the β that a running call holds."""

    alpha_from: Node | None = None
    beta_from: Node | None = None


class Story:
    """The steps of a search through a scene. The first has nothing searched, the last all."""

    def __init__(self, solution: Solution, scene: Scene) -> None:
        self.solution = solution
        self.scene = scene
        self.marks = [self._first_mark(item) for item in scene.items]
        self.steps: list[Step] = []
        self.reasons: dict[int, int] = {}  # from a pruned item to the step that pruned it
        self._changes = list(enumerate(self.marks))
        self._calls: list[_Call] = []
        self._add(Step("Nothing has been searched yet.", []))
        opened = {item.node for item in scene.items if item.children}
        for event in trace(solution, scene.item_of, opened):
            self._tell(event, scene.item_of[event.visit.state])
        self._mark_best_line()
        self._add(Step(conclusion(solution), []))

    def marks_at(self, step: int) -> list[Mark]:
        """Every item's look at a step, with the running node and a cut-off's cause picked out."""
        marks = dict(change for past in self.steps[: step + 1] for change in past.changes)
        for number, state in ((self.steps[step].item, "now"), (self.steps[step].cause, "cause")):
            if number >= 0:
                marks[number] = marks[number]._replace(state=f"{marks[number].state} {state}")
        return list(marks.values())

    def _first_mark(self, item: Item) -> Mark:
        state = "beyond" if item.depth > self.solution.depth else "idle"
        if item.is_leaf and item.node.value is not None:
            return Mark(state, show_value(item.node.value))
        return Mark(state)

    def _set(self, item: Item, mark: Mark) -> None:
        self.marks[item.number] = mark
        self._changes.append((item.number, mark))

    def _restate(self, item: Item, state: str) -> None:
        self._set(item, Mark(state, *self.marks[item.number][1:]))

    def _add(self, step: Step) -> None:
        step.changes.extend(self._changes)
        self._changes = []
        self.steps.append(step)

    def _tell(self, event: Event, item: Item) -> None:
        solution, visit, cause = self.solution, event.visit, None
        match event.kind:
            case "enter":
                inherits = self._calls and item.parent and item.parent.node.player in (MAX, MIN)
                above = self._calls[-1] if inherits else _Call()
                self._calls.append(_Call(above.alpha_from, above.beta_from))
                self._set(item, Mark("open", "", *self._window(event)))
                say = sentences.enter(event)
            case "leaf" | "estimate":
                self._score(event, item)
                say = sentences.score(solution, event)
            case "folded":
                self._set(item, Mark("done", visit_text(solution, visit)))
                say = sentences.folded(event)
            case "choose":
                self._choose(event, item)
                say = sentences.choose(solution, event, self._pass_gap(event, item))
            case "weigh":
                self._pass_gap(event, item)
                say = sentences.weigh(event)
            case "bound":
                if not self._move_bound(event, item):
                    return
                say = sentences.bound(event)
            case "cut":
                call = self._calls[-1]
                cause = call.alpha_from if visit.player is MIN else call.beta_from
                self._prune(event, item)
                say = sentences.cut(solution, event, cause)
            case "return":
                self._calls.pop()
                self._set(item, Mark("done", visit_text(solution, visit), *self._window(event)))
                say = sentences.finish(solution, event)
        blamed = self.scene.item_of[cause].number if cause else -1
        self._add(Step(say, [], event.line, item.number, item.depth, self._call(event), blamed))

    def _call(self, event: Event) -> str:
        after = event.after
        arguments = place_name(event.visit.state).removeprefix("the ")
        if self.solution.settings.depth is not None:
            arguments += f", depth={after['depth']}"
        if "alpha" in after:
            arguments += f", α={show_value(after['alpha'])}, β={show_value(after['beta'])}"
        name = "best" if "best" in after else "average"
        so_far = f"  {name} = {show_value(after[name])}" if name in after else ""
        return f"{self.solution.listing.name}({arguments}){so_far}"

    def _window(self, event: Event) -> tuple[str, ...]:
        after = event.after
        if "alpha" not in after or event.visit.player not in (MAX, MIN):
            return ()
        return f"α {show_value(after['alpha'])}", f"β {show_value(after['beta'])}"

    def _score(self, event: Event, item: Item) -> None:
        shown = visit_text(self.solution, event.visit)
        written = self.marks[item.number].value
        if not item.is_leaf or shown == written:
            self._set(item, Mark("done", shown))
        else:  # the box keeps the reader's number, and the other side's view goes below it
            side = "Min" if self.solution.settings.algorithm == "negamax" else "Max"
            self._set(item, Mark("done", written, f"{side} {shown}"))

    def _choose(self, event: Event, item: Item) -> None:
        """Show the best so far as a bound, where the children searched prove it to be one."""
        visit = event.visit
        negated = self.solution.settings.algorithm == "negamax" and visit.player is MIN
        best = -event.after["best"] if negated else event.after["best"]
        searched = visit.children[: event.searched]
        if visit.player is MAX:
            relation, proved = "≥", max([child.low for child in searched])
        else:
            relation, proved = "≤", min([child.high for child in searched])
        value = value_text(self.solution, item.node, relation, best) if proved == best else ""
        self._set(item, Mark("open", value, *self.marks[item.number][2:]))

    def _pass_gap(self, event: Event, item: Item) -> bool:
        """Whether the child just searched is one that a stand-in hides."""
        child = event.visit.children[event.searched - 1].state
        if child in self.scene.item_of:
            return False
        self._restate(next(c for c in item.children if c.gap and child.index in c.gap), "done")
        return True

    def _move_bound(self, event: Event, item: Item) -> bool:
        window = self._window(event)
        name = "alpha" if event.visit.player is MAX else "beta"
        # A bound that moved among children not on show has no event of its own.
        if event.before[name] == event.after[name] and window == self.marks[item.number][2:]:
            return False
        setattr(self._calls[-1], f"{name}_from", item.node)
        self._set(item, Mark("open", self.marks[item.number].value, *window))
        return True

    def _prune(self, event: Event, item: Item) -> None:
        untried = [child for child in item.children if self.marks[child.number].state == "idle"]
        pending = [(child, "pruned cut") for child in untried]
        while pending:
            below, state = pending.pop()
            if self.marks[below.number].state == "idle":
                self._restate(below, state)
                self.reasons[below.number] = len(self.steps)
                pending.extend([(child, "pruned") for child in below.children])

    def _mark_best_line(self) -> None:
        item_of = self.scene.item_of
        for node in self.solution.best_moves[1:]:
            if node in item_of:
                self._restate(item_of[node], "done tie")
        for node in (self.solution.tree.root, *self.solution.principal_variation):
            if node in item_of:
                self._restate(item_of[node], "done best")
