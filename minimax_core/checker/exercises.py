"""What the student is asked to write."""

from typing import NamedTuple

from minimax_core.model.errors import InputError, quote


class Exercise(NamedTuple):
    name: str
    title: str
    function: str
    parameters: tuple[str, ...]
    task: str
    hint: str

    @property
    def signature(self) -> str:
        return f"{self.function}({', '.join(self.parameters)})"

    @property
    def starter(self) -> str:
        comments = "".join(f"    # {line}\n" for line in self.hint.split("\n"))
        return f"def {self.signature}:\n{comments}    return None\n"


_NODE = "A node is a number, which is Max's score, or a list of one or more nodes."

_ALL = (
    Exercise(
        "minimax",
        "Minimax",
        "minimax",
        ("node", "maximizing"),
        f"{_NODE} Max moves at the node if maximizing is True and Min if it is False, and then "
        "they take turns. Return the node's value to Max.",
        "A leaf is its own value: isinstance(node, list) tells it from an inner node.\n"
        "Otherwise find each child's value, with the other player to move.",
    ),
    Exercise(
        "alphabeta",
        "Alpha-beta",
        "alphabeta",
        ("node", "alpha", "beta", "maximizing"),
        f"{_NODE} Return its minimax value, with Max to move if maximizing is True, and skip the "
        "children that alpha-beta prunes. The first call has alpha = −∞ and beta = ∞; either "
        "cut-off rule passes, fail-soft or fail-hard.",
        "Start from minimax. Max raises alpha, Min lowers beta, and both go to each child.\n"
        "Leave the loop once alpha >= beta. Infinity is float('inf').",
    ),
    Exercise(
        "negamax",
        "Negamax",
        "negamax",
        ("node", "color"),
        f"{_NODE} Max moves at the node if color is 1 and Min if it is −1, and then they take "
        "turns. Return the node's value to the player who moves there.",
        "A leaf holds Max's score. What is it worth to the player `color`?\n"
        "What is good for the player at a child is just as bad for the player here.",
    ),
    Exercise(
        "depth-limited",
        "Depth-limited minimax",
        "minimax",
        ("game", "state", "depth"),
        "Return the state's value to Max, looking at most depth moves ahead. game.moves(state) "
        "lists the moves, game.play(state, move) gives the next state, and game.player(state) is "
        "MAX or MIN; a player may move twice in a row. A state with no moves is worth "
        "game.score(state), and any other at the limit game.estimate(state).",
        "Two things end the search: no moves are left, or depth is 0. Which comes first?\n"
        "Otherwise play each move, and ask game.player(state) whether MAX or MIN chooses.",
    ),
)

EXERCISES: dict[str, Exercise] = {exercise.name: exercise for exercise in _ALL}


def find_exercise(name: str) -> Exercise:
    if name not in EXERCISES:
        raise InputError(f"{quote(name)} is not an exercise. Use {', '.join(EXERCISES)}.")
    return EXERCISES[name]
