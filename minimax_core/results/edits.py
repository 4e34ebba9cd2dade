"""An edit made in the picture of a tree, as a new text and new settings."""

from typing import Literal, TypeAlias, TypedDict

from minimax_core.analysis.ordering import in_named_order
from minimax_core.analysis.unknowns import with_every_value
from minimax_core.formats.edit import as_written, edit_tree, rewrite
from minimax_core.model.errors import AmbiguousError, InputError
from minimax_core.model.formula import read_let, write_let
from minimax_core.model.settings import Settings, SomeSettings
from minimax_core.model.tree import Tree
from minimax_core.results.document import read_document, settings_in_force, solved

EditAction: TypeAlias = Literal[
    "value",
    "name",
    "move",
    "probability",
    "player",
    "add",
    "delete",
    "shift",
    "order",
    "let",
    "vary",
]


class EditedTree(TypedDict):
    """The new text, the node to select, and the document's own settings."""

    text: str
    path: str
    settings: SomeSettings


def edit(
    text: str,
    settings: SomeSettings,
    path: str,
    action: EditAction,
    argument: str,
    base: SomeSettings | None = None,
) -> EditedTree:
    """Apply an action to the node at `path`. `base` holds the course's settings."""
    in_force = settings_in_force(text, settings, base)
    is_rewritten = True
    if action in ("let", "vary"):
        tree = read_document(text, in_force)
        if action == "let":
            given = _with_value(tree, Settings.of(in_force), argument)
            return {"text": text, "path": path, "settings": settings | given}
        name = _fresh_unknown(tree)
        given = _with_value(tree, Settings.of(in_force), f"{name}={argument}") | {"vary": name}
        return edit(text, settings | given, path, "value", name, base)
    if action == "order":
        solution = solved(text, in_force)
        tree = solution.tree
        text = rewrite(as_written(in_named_order(solution, argument)))
    else:
        tree = read_document(text, in_force)
        if (
            (path, action) == ("", "player")
            and argument != "chance"
            and not (tree.root.stated_player or tree.has_payoffs)
        ):
            return {"text": text, "path": path, "settings": settings | {"root": argument}}
        node = tree.find(path)
        span = node.value_span if node and action == "value" else None
        text, path = edit_tree(tree, path, action, argument, in_force["scores"] == "mover")
        is_rewritten = not (span and _differs_only_within(span, tree.text, text))
    # A rewritten file no longer carries its own settings, and is no longer in the chosen format.
    # Bounds or a window still in the text stay the text's, so that typing there changes them.
    in_text = () if is_rewritten else ("bounds", "window")
    of_text = {name: v for name, v in tree.defaults.items() if name not in in_text}
    settings = of_text | settings | tree.fixed
    if is_rewritten:
        settings.pop("format", None)
    return {"text": text, "path": path, "settings": settings | _answer(text, settings, base)}


def _answer(text: str, settings: SomeSettings, base: SomeSettings | None) -> SomeSettings:
    """The format that settles a question about an edited text, which is meant as it stands."""
    try:
        solved(text, settings_in_force(text, settings, base))  # kept for the view that follows
    except InputError as error:
        if isinstance(error, AmbiguousError) and error.offers:
            return {"format": error.offers[0].format}
    return {}


def _differs_only_within(span: tuple[int, int], old: str, new: str) -> bool:
    return new.startswith(old[: span[0]]) and new.endswith(old[span[1] :])


def _with_value(tree: Tree, settings: Settings, given: str) -> dict[str, str | None]:
    """The settings that change when one unknown is given a value, as in `x=3`."""
    if "," in given:
        raise InputError("Give one number, and write decimals with a point.")
    settings = with_every_value(tree, settings)
    let = write_let(read_let(settings.let or "") | read_let(given))
    return {"let": let, "vary": settings.vary}


def _fresh_unknown(tree: Tree) -> str:
    names = [*"xyz", *[f"x{number}" for number in range(1, len(tree.unknowns) + 1)]]
    return next(name for name in names if name not in tree.unknowns)
