"""A tree's picture and its steps, as JSON. Keys that would be empty are left out."""

from typing import NotRequired, TypedDict

from minimax_core.model.game import CHANCE, MIN
from minimax_core.model.tree import Tree
from minimax_core.model.values import write_probability, write_value
from minimax_core.views.narration.words import place_name
from minimax_core.views.tree.animation import Animation, Mark, Step
from minimax_core.views.tree.geometry import Kind
from minimax_core.views.tree.scene import PAGE, Item
from minimax_core.views.tree.svg import draw_svg


class DrawnMark(TypedDict):
    """How an item looks from a step on. `state` holds CSS classes."""

    item: int
    state: str
    value: NotRequired[str]
    note: NotRequired[str]
    secondNote: NotRequired[str]


class DrawnStep(TypedDict):
    """A sentence, and what changes in the picture with it. Items are given by their numbers."""

    say: str
    changes: list[DrawnMark]
    line: NotRequired[int]
    item: NotRequired[int]
    cause: NotRequired[int]  # the ancestor whose bound causes a cut-off
    option: NotRequired[int]  # the child whose value the running node takes in
    call: NotRequired[str]  # the running call, if there is one
    depth: NotRequired[int]  # how many calls lie under it


class DrawnItem(TypedDict):
    """A node on show or, as a "gap", the stand-in for some of a node's children."""

    path: str
    parent: int
    kind: Kind
    title: NotRequired[str]
    value: NotRequired[str]
    seat: NotRequired[int]  # with payoff tuples, who moves here
    name: NotRequired[str]
    move: NotRequired[str]
    probability: NotRequired[str]
    isRandomMin: NotRequired[bool]  # the text has Min here, who plays at random
    folded: NotRequired[bool]
    unfinished: NotRequired[bool]  # only the depth limit makes this a leaf
    position: NotRequired[str]  # in a board game's tree
    prunedAt: NotRequired[int]  # a step
    page: NotRequired[int]  # the first child to show when a gap is opened


class Drawing(TypedDict):
    """A picture at its last step, with all that is needed to show any other."""

    svg: str
    steps: list[DrawnStep]
    items: list[DrawnItem]


def drawing(animation: Animation) -> Drawing:
    return {
        "svg": draw_svg(animation, standalone=False),
        "steps": [drawn_step(step) for step in animation.steps],
        "items": [_item(item, animation) for item in animation.scene.items],
    }


def show_as_written(items: list[DrawnItem], written: Tree) -> None:
    """Describe a random opponent's nodes as the text has them, since edits go to the text."""
    for item in items:
        node = written.find(item["path"])
        if node and item["kind"] == "chance" and node.player is MIN:
            item["isRandomMin"] = True
            if node.value is not None:
                item["value"] = write_value(node.value)
        if node and node.parent and node.parent.player is MIN:
            item.pop("probability", None)


def drawn_step(step: Step) -> DrawnStep:
    changes = [_mark(number, mark) for number, mark in dict(step.changes).items()]
    drawn: DrawnStep = {"say": step.say, "changes": changes}
    if step.line:
        drawn["line"] = step.line
    if step.item >= 0:
        drawn["item"] = step.item
    if step.cause >= 0:
        drawn["cause"] = step.cause
    if step.option >= 0:
        drawn["option"] = step.option
    if step.depth >= 0:
        drawn["call"], drawn["depth"] = step.call, step.depth
    return drawn


def _mark(item: int, mark: Mark) -> DrawnMark:
    drawn: DrawnMark = {"item": item, "state": mark.state}
    if mark.value:
        drawn["value"] = mark.value
    if mark.note:
        drawn["note"] = mark.note
    if mark.second_note:
        drawn["secondNote"] = mark.second_note
    return drawn


def _item(item: Item, animation: Animation) -> DrawnItem:
    node, parent = item.node, item.parent.number if item.parent else -1
    if item.gap is not None:
        page = item.gap.start or max(0, item.gap.stop - PAGE)
        return {"path": item.path, "parent": parent, "kind": "gap", "page": page}
    drawn: DrawnItem = {
        "path": item.path,
        "parent": parent,
        "kind": "leaf" if item.is_leaf else node.player.value,
        "title": place_name(node),
    }
    if written := node.written:
        drawn["value"] = written
    if (seat := animation.scene.seat_at(item)) is not None:
        drawn["seat"] = seat
    if node.name:
        drawn["name"] = node.name
    if node.move:
        drawn["move"] = node.move
    if node.parent and node.parent.player is CHANCE:
        drawn["probability"] = write_probability(node.probability)
    if item.folded:
        drawn["folded"] = True
    if node.unfinished:
        drawn["unfinished"] = True
    if item.number in animation.reasons:
        drawn["prunedAt"] = animation.reasons[item.number]
    return drawn
