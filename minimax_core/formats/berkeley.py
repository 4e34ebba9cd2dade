"""The game-tree `.test` files of Berkeley CS188's autograder."""

import re
from collections.abc import Iterator

from minimax_core.formats.graph import Vertex, unfold
from minimax_core.formats.source import Reading, value_at
from minimax_core.model.errors import InputError, error_at, quote
from minimax_core.model.game import CHANCE, MAX, MIN

_FIELD = re.compile(r'\s*(?:#.*|(\w+)[^\S\n]*:\s*(?:"""((?s:.*?))"""|"(?!"")(.*)")|(\S))')
_ALGORITHMS = {
    "MinimaxAgent": {"algorithm": "minimax"},
    "AlphaBetaAgent": {"algorithm": "alphabeta", "cutoff": "strict"},
    "ExpectimaxAgent": {"algorithm": "minimax"},
}


class _Fields:
    """Where the text holds each field's value."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans: dict[str, tuple[int, int]] = {}
        for field in _FIELD.finditer(text.rstrip()):
            if field[4]:
                raise error_at(
                    text,
                    field.start(4),
                    'Write key: "value", or a block between """ and """. Is a quote missing?',
                )
            if field[1]:
                self.spans[field[1]] = field.span(2 if field[2] is not None else 3)

    def get(self, key: str) -> str:
        start, end = self.spans.get(key, (0, 0))
        return self.text[start:end].strip()

    def error(self, key: str, message: str) -> InputError:
        return error_at(self.text, self.spans.get(key, (0, 0))[0], message)

    def count(self, key: str, least: int) -> int | None:
        word = self.get(key)
        if word and not (word.isdecimal() and len(word) < 9 and int(word) >= least):
            raise self.error(key, f"{key} is a whole number from {least} up, not {quote(word)}.")
        return int(word) if word else None

    def rows(self, key: str, columns: str) -> Iterator[list[re.Match[str]]]:
        for line in re.compile(r"\S.*").finditer(self.text, *self.spans.get(key, (0, 0))):
            words = list(re.compile(r"\S+").finditer(self.text, *line.span()))
            if len(words) != len(columns.split()):
                raise error_at(self.text, line.start(), f"A line of {key} reads {quote(columns)}.")
            yield words


def read_berkeley(text: str) -> Reading:
    fields = _Fields(text)
    algorithm = fields.get("alg") or "MinimaxAgent"
    if algorithm not in _ALGORITHMS:
        raise fields.error("alg", f"{quote(algorithm)} is unknown. Use {' or '.join(_ALGORITHMS)}.")
    agents = fields.count("num_agents", 1) or 2
    rounds = fields.count("depth", 0)

    root, notes = unfold(text, _read_states(text, fields))
    others = CHANCE if algorithm == "ExpectimaxAgent" else MIN
    pending = [(root, 0)]
    while pending:
        node, ply = pending.pop()
        if node.children:
            node.stated_player = others if ply % agents else MAX
            pending.extend([(child, ply + 1) for child in node.children])
    depth = {} if rounds is None else {"depth": rounds * agents}
    if rounds is not None:
        notes.append(
            f"The file's depth counts rounds: {rounds} × {agents} agents = {rounds * agents} plies."
        )
    return Reading(root, notes, {**_ALGORITHMS[algorithm], **depth})


def _read_states(text: str, fields: _Fields) -> Vertex:
    vertices: dict[str, Vertex] = {}

    def vertex(word: re.Match[str]) -> Vertex:
        return vertices.setdefault(word[0], Vertex(word[0], word.start()))

    terminal = {*fields.get("win_states").split(), *fields.get("lose_states").split()}
    for state, action, following in fields.rows("successors", "state action next"):
        if state[0] not in terminal:
            vertex(state).moves.append((action[0], vertex(following)))
    for state, number in fields.rows("evaluation", "state number"):
        vertex(state).value = value_at(text, number.start(), number[0])
        vertex(state).value_span = number.span()
    start = fields.get("start_state")
    if start not in vertices:
        raise fields.error(
            "start_state", "start_state must name a state of successors or evaluation. Mend it."
        )
    return vertices[start]
