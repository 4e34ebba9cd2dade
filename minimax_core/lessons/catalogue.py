"""What a question can ask. Each kind is a function of the question's spec, listed below."""

from collections.abc import Callable, Mapping

from minimax_core.lessons import on_boards, on_leaves, on_tables, on_trees
from minimax_core.lessons.question import LessonQuestion, QuestionSpec
from minimax_core.model.errors import InputError, quote

ASKS: Mapping[str, Mapping[str, Callable[[QuestionSpec], LessonQuestion]]] = {
    "tree": {
        "value": on_trees.value,
        "move": on_trees.move,
        "probability": on_trees.probability,
        "highest": on_trees.highest,
        "outcome": on_trees.outcome,
        "first-valued": on_trees.first_valued,
        "pruned": on_trees.pruned,
        "leaves-read": on_trees.leaves_read,
        "strategies": on_trees.strategies,
        "nodes": on_trees.nodes,
        "change": on_leaves.ChangeOfMind,
        "face-down": on_leaves.FaceDown,
    },
    "table": {
        "safest": on_tables.safest,
        "better": on_tables.better,
        "value": on_tables.value,
        "probability": on_tables.probability,
    },
    "board": {
        "move": on_boards.move,
        "winner": on_boards.winner,
        "estimate": on_boards.estimate,
        "depth": on_boards.depth,
        "proof-size": on_boards.proof_size,
    },
}

# The questions that heed each option. Any other would answer something that was not asked.
_HEEDED_BY = {
    "of": {("tree", "value"), ("tree", "move"), ("tree", "change")},
    "player": {("tree", "value"), ("tree", "strategies"), ("table", "safest")},
    "reduced": {("tree", "strategies")},
}


def _unheeded(spec: QuestionSpec, subject: str) -> list[str]:
    """The options and settings that the spec gives, and its question would ignore."""
    plain = QuestionSpec(spec.ask)
    names = [
        name
        for name, asks in _HEEDED_BY.items()
        if getattr(spec, name) != getattr(plain, name) and (subject, spec.ask) not in asks
    ]
    if subject != "tree":
        names += [name for name in spec.settings if (subject, name) != ("table", "format")]
    return names


def question_of(spec: QuestionSpec) -> LessonQuestion:
    subject = "table" if spec.settings.get("format") == "matrix" else "tree"
    if spec.game:
        subject = "board"
    if spec.ask not in ASKS[subject]:
        raise InputError(
            f"{quote(spec.ask)} cannot be asked of a {subject}. Set ask to one of "
            f"{', '.join(ASKS[subject])}."
        )
    if names := _unheeded(spec, subject):
        raise InputError(f"{names[0]} has no part in ask={spec.ask} on a {subject}. Leave it out.")
    return ASKS[subject][spec.ask](spec)
