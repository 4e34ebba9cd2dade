"""The public functions that search a tree or a game, and answer what exams ask of it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from minimax_core.analysis import unknowns
from minimax_core.analysis.unknowns import UnknownCase
from minimax_core.engine.checks import check_state
from minimax_core.engine.verdicts import Analysis
from minimax_core.model.display import as_html, as_svg
from minimax_core.model.errors import MOST_LINES, InputError, quote
from minimax_core.model.game import Game, Move, State, require_game
from minimax_core.model.settings import Settings
from minimax_core.model.tree import GraphTextError, Node, Tree
from minimax_core.results.export import draw
from minimax_core.results.kinds import report_of
from minimax_core.textbook.search import Result
from minimax_core.textbook.solution import Solution
from minimax_core.textbook.solving import Source, given_settings, read_for_search, solution_of

if TYPE_CHECKING:
    from minimax_core.analysis.bimatrix_game import BimatrixSolution
    from minimax_core.analysis.matrix_game import MatrixSolution
    from minimax_core.results.graph import GraphSolution
    from minimax_core.views.pair_table import PairTable

_ONLY_FOR_TREES = {"root", "order", "scores", "branching", "format"}


def solve(
    source: Source, settings: Settings | None = None, **keywords: Any
) -> "Solution | GraphSolution":
    """Search a tree with a textbook algorithm, or solve a graph with a loop backwards.

    Args:
        source: A text in any format, a file's bytes, nested lists, a dict, or a `Tree`.
            As in a text, tuples may be payoffs. Unless they are pairs with one sum, the search
            is backward induction, and the value a tuple.
        settings: How to search. Where it has a default, the text's own setting holds.
        **keywords: Any fields of `Settings`. They override both `settings` and the text.
            `let` may also be a dict, such as `{"x": 3}`.

    Raises:
        InputError: With the cause, and its line and column in a text.

    Examples:
        >>> solution = solve([[3, 12, 8], [2, 4, 6], [14, 5, 2]], algorithm="alphabeta")
        >>> solution
        <Solution value=3 best_move=1 nodes_visited=11 leaves_evaluated=7>
        >>> solve("3 12 2 4", Settings(root="min")).value
        4
        >>> solve({"A": ["B", -1], "B": ["A", 1]}).values
        {'A': 0, 'B': 0}
    """
    try:
        return solution_of(*read_for_search(source, settings, keywords))
    except GraphTextError as error:
        from minimax_core.results.graph import graph_solution  # which plain trees do not need

        return graph_solution(error.tree, given_settings(settings, keywords))


def search(
    game: Game[State, Move],
    settings: Settings | None = None,
    *,
    state: State | None = None,
    **keywords: Any,
) -> Result[State, Move]:
    """Search a game with a textbook algorithm, and record every visit.

    This is for seeing how a search goes. To solve a game, `analyse` is far faster.

    Args:
        game: The rules.
        settings: How to search. The algorithm, its form and rules, and the depth apply.
        state: Where to start, if not at the game's start.
        **keywords: Any fields of `Settings`. They override `settings`.

    With a depth limit, a win in a `BoardGame` outranks every estimate, and the sooner the better.
    Visits, averages and pictures count it as the game's `win_score` less its plies.
    Any other game's scores and estimates are compared as they are.
    """
    require_game(game)
    check_state(game, state)
    given = given_settings(settings, keywords)
    refused = given.keys() & {"bounds", "window", "opponent", "deepen", "let", "vary"}
    refused |= keywords.keys() & _ONLY_FOR_TREES
    if refused:
        raise InputError(f"The setting {min(refused)} is for solve. A game has its own rules.")
    return Result(game, game.start() if state is None else state, Settings.of(given))


def cases(source: Source, settings: Settings | None = None, **keywords: Any) -> list[UnknownCase]:
    """Split the number line by what the search of a tree with an unknown leaf does.

    The arguments are those of `solve`. Of several unknowns, `let` holds all but one.

    Examples:
        >>> for case in cases("[2, [x, 1]]", algorithm="alphabeta"):
        ...     print(case.interval.condition("x"), case.value, len(case.leaves_read))
        x ≤ 2 2 2
        x > 2 2 3
    """
    return unknowns.cases_of(*read_for_search(source, settings, keywords))


def always_read(source: Source, settings: Settings | None = None, **keywords: Any) -> list[Node]:
    """The leaves that alpha-beta reads in a tree of this shape, whatever their finite values.

    The arguments are those of `solve`.

    Examples:
        >>> [leaf.path for leaf in always_read("[[?, ?], [?, ?]]")]
        ['1.1', '1.2', '2.1']
    """
    return unknowns.always_read(*read_for_search(source, settings, keywords))


def exam_answer(solution: Solution, kind: str = "txt") -> str:
    """What `solve` found, as an exam asks for it: value, move, leaves read, cuts, and α and β.

    `kind` is "txt", "csv" or "tex".
    """
    from minimax_core.views.answer.sheet import SHEET_WRITERS

    if not isinstance(solution, Solution):
        raise InputError("An exam answer is made from what solve returns for a tree.")
    if kind not in SHEET_WRITERS:
        raise InputError(f"{quote(kind)} is no kind of answer. Use {', '.join(SHEET_WRITERS)}.")
    return SHEET_WRITERS[kind](report_of(solution).answer())


def solve_matrix(
    source: str | bytes | Sequence[Any], format: str | None = None
) -> "MatrixSolution | BimatrixSolution":
    """Solve a matrix game exactly, in mixed strategies. The row player maximises.

    Pairs of payoffs that have no one sum give a `BimatrixSolution`, with all Nash equilibria.

    Args:
        source: Rows of numbers, at most 20 by 20: nested lists, a text or a file's bytes.
            In lists, a pair of payoffs is a tuple.
        format: How to read a text that can be read in several ways, such as "title".

    Raises:
        InputError: With the cause, and its line and column in a text.
        AmbiguousError: If a guess would decide the result. It carries the `readings`.

    Examples:
        >>> solve_matrix([[3, 2], [0, 4]])
        <MatrixSolution value=12/5 rows=[4/5, 1/5] columns=[2/5, 3/5]>
        >>> solve_matrix([[(3, 3), (0, 5)], [(5, 0), (1, 1)]]).equilibria
        [MixedEquilibrium(rows=(0, 1), columns=(0, 1), payoffs=(1, 1))]
    """
    # Loaded late, so that a page of trees starts without them.
    from minimax_core.analysis.bimatrix_game import BimatrixSolution
    from minimax_core.analysis.matrix_game import MatrixSolution
    from minimax_core.formats.matrix import read_matrix
    from minimax_core.views.matrix import bimatrix
    from minimax_core.views.matrix.table import matrix_html

    as_html.register(MatrixSolution, matrix_html)
    as_html.register(BimatrixSolution, bimatrix.html)
    matrix = read_matrix(source, format)
    return BimatrixSolution(matrix) if matrix.second_payoffs else MatrixSolution(matrix)


def normal_form(solution: Solution, full: bool = False) -> "PairTable":
    """The table of a two-player tree, with its pure Nash and subgame-perfect equilibria.

    Args:
        solution: What `solve` returned. Where the text gives a leaf one number, Min gets its
            negative.
        full: Tabulate full strategies, not reduced ones.

    Raises:
        InputError: With more than two players, or more than 64 strategies for one.
    """
    from minimax_core.views.pair_table import PairTable
    from minimax_core.views.strategy_choices import StrategyChoices

    if not isinstance(solution, Solution):
        raise InputError("normal_form takes what solve returns, as in normal_form(solve(tree)).")
    table = StrategyChoices(solution, {"reduced": not full, "pairs": True}, by_path=True).table()
    if not isinstance(table, PairTable):
        raise InputError(f"A player has more than {MOST_LINES} strategies, the limit for a table.")
    return table


def _picture(thing: Result[Any, Any] | Tree) -> str | None:
    try:
        return draw(thing)
    except InputError:  # too large to draw, so the notebook falls back to text
        return None


@as_svg.register(Analysis)
def _analysis_picture(found: Analysis[Any]) -> str | None:
    from minimax_core.views.board.best_line import draw_analysis  # late, as it loads the boards

    return found.origin and draw_analysis(found, found.origin)


as_svg.register(Tree, _picture)
as_svg.register(Result, _picture)
