"""A search as steps: for each, a sentence, the running line, and what changes in the picture."""

from minimax_core.model.game import CHANCE, MAX, MIN
from minimax_core.model.values import show_value
from minimax_core.textbook.solution import Solution
from minimax_core.textbook.trace import Event, trace
from minimax_core.views.narration import passes, sentences
from minimax_core.views.narration.window_line import Window
from minimax_core.views.narration.words import conclusion, place_name, value_text, visit_text
from minimax_core.views.tree.animation import Animation, Mark, Step
from minimax_core.views.tree.scene import Item, Scene

_TAKES_A_VALUE = ("choose", "weigh", "narrow")  # the events that follow a child's return


class SearchAnimation(Animation):
    """The steps of a search through a scene. The first has nothing searched, the last all.

    If it `is_abridged`, the steps between are blank, and the last makes all their changes. That is
    quicker, and gives the same last picture and the same step numbers.
    """

    _sentences = sentences.SENTENCES

    def __init__(self, solution: Solution, scene: Scene, is_abridged: bool = False) -> None:
        super().__init__(scene, solution.depth, solution.settings.method.prunes)
        self.solution = solution
        self.is_abridged = is_abridged
        self.has_mover_scores = solution.settings.scores == "mover"
        self.has_chance_windows = solution.uses_bounds
        self.pass_ends: list[int] = []  # the step that ends each pass of iterative deepening
        self.windows: dict[int, Window] = {}  # by step
        if solution.uses_window:
            self.windows[0] = (*solution.window, None)
        self.add(Step("Nothing has been searched yet.", []))
        if solution.settings.deepen:
            self._tell_passes(solution)
        else:
            self._tell_search()
            self.add(Step(self._conclusion(), []))

    def _conclusion(self) -> str:
        return conclusion(self.solution)

    def _tell_passes(self, solution: Solution) -> None:
        for search, previous in zip(solution.passes, [None, *solution.passes], strict=False):
            self.solution = search
            passes.begin_pass(self, search, previous)
            self._tell_search()
            self.pass_ends.append(len(self.steps))
            passes.end_pass(self, search)
        self.solution = solution
        self.add(Step(conclusion(solution) + passes.total(solution), []))

    def _tell_search(self) -> None:
        solution, scene = self.solution, self.scene
        opened = {item.node for item in scene.items if item.children}
        for event in trace(solution, scene.item_of, opened):
            self._tell(event, scene.item_of[event.visit.state])
        for node in solution.best_moves[1:]:
            self.light(node, "done tie")
        for node in (solution.tree.root, *solution.principal_variation):
            self.light(node, "done best")

    def _tell(self, event: Event, item: Item) -> None:
        """Change the picture as an event does, and add its step if there is anything to say."""
        visit = event.visit
        match event.kind:
            case "enter" | "narrow":
                has_interval = self.has_chance_windows and visit.player is CHANCE
                interval = sentences.proved_average(event) if has_interval else ""
                self.mark(item, Mark("open", interval, *self._window(event)))
            case "leaf" | "estimate":
                self._score(event, item)
            case "folded":
                self.mark(item, Mark("done", visit_text(self.solution, visit)))
            case "choose":
                self._choose(event, item)
            case "aim":
                outcome = visit.children[event.searched]
                is_opened = outcome.children and outcome.state in self.scene.item_of
                if not (is_opened and sentences.aim(event)):
                    return
            case "bound":
                if not self._move_bound(event, item):
                    return
            case "cut":
                for child in item.children:
                    self.prune(child)
            case "return":
                self._finish(event, item)
        sentence = self._sentences[event.kind]
        if event.kind in _TAKES_A_VALUE and event.child.state not in self.scene.item_of:
            place = event.child.state.index
            self.restate(next(c for c in item.children if c.gap and place in c.gap), "done")
            if event.kind != "weigh":
                sentence = sentences.unseen
        if "alpha" in event.after:
            is_read = event.kind in ("leaf", "estimate", "folded", "return")
            value = event.visit.value if is_read else event.after.get("value")
            self.windows[len(self.steps)] = event.after["alpha"], event.after["beta"], value
        if self.is_abridged:
            self.steps.append(Step("", [], depth=item.depth))  # the call stack keeps its room
        else:
            self._add_step(event, item, sentence(event))

    def _add_step(self, event: Event, item: Item, say: str) -> None:
        option = None
        if event.kind in _TAKES_A_VALUE:
            option = event.child.state
        elif event.kind == "return" and "values" in event.after:
            option = event.visit.children[event.visit.best[0]].state
        self.add(
            Step(
                say,
                [],
                line=event.line,
                item=item.number,
                depth=item.depth,
                call=self._call(event),
                cause=self.scene.number_of(event.cause),
                option=self.scene.number_of(option),
            )
        )

    def _call(self, event: Event) -> str:
        """The running call with its arguments, as the stack beside the code shows it."""
        after = event.after
        arguments = place_name(event.visit.state).removeprefix("the ")
        if self.solution.settings.depth is not None or "limit" in after:
            arguments += f", depth={after['depth']}"
        if "alpha" in after:
            arguments += f", α={show_value(after['alpha'])}, β={show_value(after['beta'])}"
        name = "best" if "best" in after else "average"
        so_far = f"  {name} = {show_value(after[name])}" if after.get(name, ()) != () else ""
        return f"{event.function}({arguments}){so_far}"

    def _window(self, event: Event) -> tuple[str, ...]:
        after = event.after
        if "alpha" not in after or (event.visit.player is CHANCE and not self.has_chance_windows):
            return ()
        return f"α {show_value(after['alpha'])}", f"β {show_value(after['beta'])}"

    def _score(self, event: Event, item: Item) -> None:
        shown = visit_text(self.solution, event.visit)
        is_negated = self.solution.settings.method.negates and item.node.player is MIN
        seen = -event.visit.value if is_negated else event.visit.value
        written = self.marks[item.number].value
        if not item.is_leaf or shown == written:
            self.mark(item, Mark("done", shown))
        elif item.node.formula and item.node.formula.at(self.solution.unknowns) == seen:
            self.mark(item, Mark("done", written, f"= {shown}"))
        else:  # the box keeps the reader's number, and the other side's view goes below it
            side = "Min" if self.solution.settings.method.negates else "Max"
            self.mark(item, Mark("done", written, f"{side} {shown}"))

    def _choose(self, event: Event, item: Item) -> None:
        """Show the best so far as a bound, where the children searched prove it to be one."""
        visit = event.visit
        negated = self.solution.settings.method.negates and visit.player is MIN
        best = -event.after["best"] if negated else event.after["best"]
        searched = visit.children[: event.searched]
        if visit.player is MAX:
            relation, proved = "≥", max([child.low for child in searched])
        else:
            relation, proved = "≤", min([child.high for child in searched])
        value = value_text(self.solution, item.node, relation, best) if proved == best else ""
        self.mark(item, Mark("open", value, *self.marks[item.number][2:]))

    def _move_bound(self, event: Event, item: Item) -> bool:
        """Show a new α or β, and return whether the picture changed."""
        window = self._window(event)
        name = "alpha" if event.visit.player is MAX else "beta"
        # A bound that moved among children not on show has no event of its own.
        if event.before[name] == event.after[name] and window == self.marks[item.number][2:]:
            return False
        self.mark(item, Mark("open", self.marks[item.number].value, *window))
        return True

    def _finish(self, event: Event, item: Item) -> None:
        if "values" in event.after:  # no line of its own has passed a stand-in
            for gap in [child for child in item.children if child.gap]:
                self.restate(gap, "done")
        self.mark(item, Mark("done", visit_text(self.solution, event.visit), *self._window(event)))
