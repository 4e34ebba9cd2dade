"""Backward induction as steps, with one plain sentence for each."""

from functools import partial

from minimax_core.model.game import CHANCE
from minimax_core.model.values import Payoffs, show_value
from minimax_core.textbook.trace import Event
from minimax_core.views.narration import sentences
from minimax_core.views.narration.search_animation import SearchAnimation
from minimax_core.views.narration.sentences import arrival
from minimax_core.views.narration.words import (
    count_of,
    join_words,
    move_name,
    mover_title,
    place_name,
    worth_of_game,
)
from minimax_core.views.tree.animation import Mark
from minimax_core.views.tree.scene import Item


def _enter(event: Event) -> str:
    node = event.visit.state
    if node.player is CHANCE:
        return sentences.enter(event)
    name, moves = mover_title(event.solution.tree, node), count_of(len(node.children), "move")
    return (
        f"{arrival(node)}, {name} has {moves} to try, and looks only at the "
        f"{_ordinal(node.seat + 1)} payoff."
    )


def _ordinal(number: int) -> str:
    words = ("first", "second", "third", "fourth", "fifth", "sixth")
    return words[number - 1] if number <= len(words) else f"{number}th"


def _choose(event: Event) -> str:
    node = event.visit.state
    name, best = mover_title(event.solution.tree, node), show_value(event.after["best"])
    old: Payoffs = event.before["best"]
    new: Payoffs = event.after["value"]
    gain = show_value(new[node.seat])
    if not old:
        return f"{name} notes {best}, the only option so far, worth {gain} to {name}."
    had = show_value(old[node.seat])
    if new[node.seat] > old[node.seat]:
        return f"{name} takes {best}: it is worth {gain} to {name}, which beats {had}."
    if new[node.seat] < old[node.seat]:
        return f"{name} keeps {best}: {show_value(new)} is worth {gain} to {name}, less than {had}."
    if new == old:
        return f"{name} keeps {best}, as the new option has the same payoffs."
    return (
        f"A tie: {show_value(new)} is also worth {gain} to {name}, who keeps {best}, found first."
    )


def _finish(event: Event) -> str:
    visit = event.visit
    if visit.player is CHANCE:
        return sentences.finish(event)
    name, place = mover_title(event.solution.tree, visit.state), place_name(visit.state)
    taken = move_name(visit.children[visit.best[0]].state)
    return f"{name} chooses move {taken}, so {place} is worth {show_value(visit.value)}."


class PayoffAnimation(SearchAnimation):
    """The steps of a `PayoffSolution`. A node that is being searched shows its best so far."""

    _sentences = sentences.SENTENCES | {
        "enter": _enter,
        "leaf": partial(sentences.score, ending="the payoffs"),
        "folded": partial(sentences.folded, to_whom=""),
        "choose": _choose,
        "weigh": partial(sentences.weigh, weighed="each payoff"),
        "return": _finish,
    }

    def _choose(self, event: Event, item: Item) -> None:
        self.mark(item, Mark("open", show_value(event.after["best"])))

    def _finish(self, event: Event, item: Item) -> None:
        """Keep a player's choice on show, as on paper. Together the choices are the strategies."""
        super()._finish(event, item)
        for place in event.visit.best[:1]:
            self.light(event.visit.children[place].state, "done taken")

    def _conclusion(self) -> str:
        solution = self.solution
        value = worth_of_game(solution, show_value(solution.value))
        moves = [move_name(node) for node in solution.best_moves]
        name = mover_title(solution.tree, solution.tree.root)
        if len(moves) > 1:
            return f"{value} by move {moves[0]}. Moves {join_words(moves)} pay {name} equally well."
        return f"{value}, and {name}'s best choice is move {moves[0]}." if moves else f"{value}."
