"""All that a tree widget needs to show a solution and step through it, as JSON."""

from collections.abc import Mapping
from typing import Any

from minimax_core.formats.detect import FORMAT_TITLES
from minimax_core.model.game import CHANCE
from minimax_core.model.values import json_value, show_value, write_value
from minimax_core.search.solve import Solution
from minimax_core.views.scene import PAGE, Item, Scene
from minimax_core.views.story import Story
from minimax_core.views.svg import draw_svg
from minimax_core.views.words import describe_moves, describe_work, place_name


def tree_view(solution: Solution, folds: Mapping[str, int] | None = None) -> dict[str, Any]:
    """`TreeView` in the widgets' `types.ts` describes the keys."""
    tree = solution.tree
    story = Story(solution, Scene(tree, folds))
    notes = list(tree.notes)
    if solution.settings.algorithm == "negamax":
        notes.append("In negamax a triangle holds the value for the player who moves there.")
    return {
        "svg": draw_svg(story, standalone=False),
        "value": str(json_value(solution.value)),
        "summary": [
            f"Value {show_value(solution.value)}",
            *filter(None, [describe_moves(solution), describe_work(solution)]),
        ],
        "format": FORMAT_TITLES[tree.format],
        "notes": notes,
        "height": tree.height,
        "settings": vars(solution.settings),
        "defaults": tree.defaults,
        "source": solution.listing.source,
        "steps": story.steps,
        "items": [_item(item, story) for item in story.scene.items],
    }


def _item(item: Item, story: Story) -> dict[str, Any]:
    node = item.node
    facts: dict[str, Any] = {"path": item.path, "parent": item.parent.number if item.parent else -1}
    if item.gap is not None:
        return facts | {"kind": "gap", "page": item.gap.start or max(0, item.gap.stop - PAGE)}
    facts["kind"] = "leaf" if item.is_leaf else node.player.value
    optional = {
        "title": place_name(node),
        "value": "" if node.value is None else write_value(node.value),
        "name": node.name,
        "move": node.move,
        "probability": str(node.probability)
        if node.parent and node.parent.player is CHANCE
        else "",
        "folded": item.folded,
        "prunedAt": story.reasons.get(item.number),
    }
    return facts | {key: fact for key, fact in optional.items() if fact}
