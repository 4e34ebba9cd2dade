"""Questions on a position in a board game."""

from functools import cache
from typing import Any

from minimax_core.engine.analyse import analyse
from minimax_core.engine.verdicts import Analysis, Budget
from minimax_core.games.registry import read_position
from minimax_core.lessons.question import LessonQuestion, NumberQuestion, QuestionSpec
from minimax_core.model.errors import InputError
from minimax_core.model.values import Value
from minimax_core.views.board.playable import draw_board
from minimax_core.views.narration.words import count_of, join_words

_MOST_NODES = 30_000
_TOO_LARGE = "This position is too large to solve for a question."


class _AskedPosition:
    """A position in which somebody is to move."""

    def __init__(self, spec: QuestionSpec) -> None:
        position = read_position(spec.game, spec.text)
        self.rules, self.state = position.game, position.state
        if not self.rules.moves(self.state):
            raise InputError("This game is over, so there is nothing to ask.")

    def analysis(self, depth: int | None = None) -> Analysis[int]:
        budget = Budget(depth, nodes=None if depth else _MOST_NODES)
        found = analyse(self.rules, self.state, budget, every_move=True)
        if not depth and not all(verdict.proved for verdict in found.moves.values()):
            raise InputError(_TOO_LARGE)
        return found

    def ending(self, value: Value) -> str:
        return f"a win for {self.rules.winner(value)}" if value else "a draw"

    def with_board(self, question: LessonQuestion) -> LessonQuestion:
        question.html = draw_board(self.rules.diagram(self.rules.cells(self.state)))
        return question


def move(spec: QuestionSpec) -> LessonQuestion:
    """Ask for a best move. Any move that keeps the position's value is right."""
    position = _AskedPosition(spec)
    rules, found = position.rules, position.analysis()
    names = {move: rules.move_name(position.state, move) for move in found.moves}
    values = {names[move]: found.moves[move].value for move in sorted(found.moves)}
    best = found.verdict.value
    named = join_words([f"“{name}”" for name in values if values[name] == best], "or")
    question = LessonQuestion("choice", f"After {named}, it ends in {position.ending(best)}.")
    for name, value in values.items():
        say = f"After that, best play ends in {position.ending(value)}. There is a better move."
        question.add(name, value == best, say)
    question.cells = {str(rules.move_cell(position.state, move)): names[move] for move in names}
    return position.with_board(question)


def winner(spec: QuestionSpec) -> LessonQuestion:
    position = _AskedPosition(spec)
    rules, value = position.rules, position.analysis().verdict.value
    question = LessonQuestion("choice", f"Best play ends in {position.ending(value)}.")
    hint = "Try each move, and look for the best answer to it."
    for side, sign in zip(rules.sides, (1, -1), strict=True):
        question.add(side, sign * value > 0, hint)
    question.add("Neither", not value, "One of them can force a win.")
    return position.with_board(question)


def estimate(spec: QuestionSpec) -> LessonQuestion:
    position = _AskedPosition(spec)
    rules, state = position.rules, position.state
    guess = next(iter(rules.heuristics.values()))(state)
    first, second = rules.sides
    method = f"h is high when {first} stands well, and low when {second} does."
    if rules.open_lines_heuristic:
        method = (
            f"Count the lines that hold an {first} and no {second}. Take away those that hold an "
            f"{second} and no {first}."
        )
    question = NumberQuestion(guess, "h = {}.", method)
    question.add_wrong(-guess, f"Mind the sign: h is high when {first} stands well.")
    if rules.open_lines_heuristic:
        ours, _ = rules.open_lines(state)
        question.add_wrong(len(ours), f"Those are {first}'s lines. Take {second}'s away.")
    return position.with_board(question)


def depth(spec: QuestionSpec) -> LessonQuestion:
    """Ask for the least depth at which no move that the heuristic rates best is a blunder."""
    position = _AskedPosition(spec)
    rules, truth = position.rules, position.analysis()
    misled: list[str] = []
    while True:
        seen = position.analysis(len(misled) + 1)
        best = seen.verdict.value, seen.verdict.proved
        liked = [m for m, verdict in seen.moves.items() if (verdict.value, verdict.proved) == best]
        blunders = [m for m in liked if truth.moves[m].value != truth.verdict.value]
        if not blunders:
            break
        misled.append(rules.move_name(position.state, blunders[0]))
    question = NumberQuestion(
        len(misled) + 1,
        "It takes depth {}.",
        "Try depth 1, then 2, and so on. Stop at the first at which no blunder is rated best.",
    )
    question.add_wrong(0, "A search looks at least one move ahead.")
    for plies, name in enumerate(misled, 1):
        question.add_wrong(plies, f"At that depth, the blunder {name} is still rated best.")
    return position.with_board(question)


def proof_size(spec: QuestionSpec) -> LessonQuestion:
    """Ask for the fewest finished games that a winning strategy has to cover."""
    position = _AskedPosition(spec)
    rules, value = position.rules, position.analysis().verdict.value
    if not value:
        raise InputError("This position is a draw, so nobody has a winning strategy.")

    @cache
    def count(state: Any) -> tuple[int, int]:
        """Count all games from here, and those in the smallest proof, or 0 without one."""
        if count.cache_info().currsize > _MOST_NODES:
            raise InputError(_TOO_LARGE)
        below = [count(rules.play(state, move)) for move in rules.moves(state)]
        if not below:
            return 1, int(rules.score(state) * value > 0)
        games, proofs = sum([games for games, _ in below]), [size for _, size in below]
        if rules.player(state).sign * value > 0:
            return games, min([size for size in proofs if size], default=0)
        return games, sum(proofs) if all(proofs) else 0

    games, size = count(position.state)
    prover, other = rules.winner(value), rules.winner(-value)
    question = NumberQuestion(
        size,
        f"The smallest proof has {count_of(size, 'game')}.",
        f"Follow every move of {other}'s, and for {prover} the one winning move that leaves the "
        "fewest games. Count the games that end.",
    )
    question.add_wrong(1, f"One game fixes {other}'s moves too, and {other} need not agree.")
    question.add_wrong(games, f"That is every game. {prover} needs only one good move a turn.")
    return position.with_board(question)
