"""Questions on a tree: what it is worth, how best play goes, and how it is searched."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from minimax_core.analysis.cost import node_count
from minimax_core.analysis.exact import exact_values, unpruned
from minimax_core.analysis.strategies import Strategies
from minimax_core.lessons.question import LessonQuestion, NumberQuestion, QuestionSpec
from minimax_core.model.bounds import show_interval
from minimax_core.model.errors import MAX_DEPTH, InputError, quote
from minimax_core.model.game import CHANCE, MAX, MIN, Player
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Value, show_value
from minimax_core.practice.problem import cutoff_test
from minimax_core.practice.trees import MOST_NODES, leaves_of
from minimax_core.textbook.flawed import FlawedSearch, mean
from minimax_core.textbook.mistakes import mistakes_named
from minimax_core.textbook.search import Visit
from minimax_core.textbook.solution import Solution
from minimax_core.textbook.solving import read_for_search, solution_of
from minimax_core.views.narration.words import choice_names, count_of, join_words, place_name
from minimax_core.views.tree.animation import Animation, Step
from minimax_core.views.tree.scene import Scene

_USUAL_MISTAKES = mistakes_named("always-max", "always-min", "swapped-players", "average")


def read_subject(spec: QuestionSpec) -> tuple[Tree, Settings]:
    """A question's tree, and the settings in force."""
    tree, settings = read_for_search(spec.text, None, spec.settings)
    if tree.root.size > MOST_NODES or not tree.root.children:
        raise InputError(f"A question's tree has a move, and at most {MOST_NODES} nodes.")
    if tree.unknowns or settings.deepen:
        raise InputError("A question's tree has no unknown, and is searched once.")
    if settings.window:
        raise InputError("A question's search has no starting window. Show that in a figure.")
    return tree, settings


def node_called(tree: Tree, name: str) -> Node:
    """Find a node by its name, its move, its tag or its path. No name means the root."""
    found = [n for n in tree.root.walk() if name in (n.name, n.move, n.tag, n.path)]
    if name and len(found) != 1:
        raise InputError(f"{quote(name)} must name one node, and names {len(found)}.")
    return found[0] if name else tree.root


def leaf_name(leaf: Node) -> str:
    """What a sentence calls a leaf: its name and its score."""
    score = show_value(leaf.payoffs or leaf.value or 0)
    return f"{place_name(leaf)} {score}" if leaf.payoffs else f"{place_name(leaf)} ({score})"


def _unsearched(solution: Solution) -> Animation:
    """The picture of the tree before its search."""
    animation = Animation(Scene(solution.tree), solution.depth)
    animation.has_mover_scores = solution.settings.scores == "mover"
    animation.add(Step("Nothing has been searched yet.", []))
    return animation


def _is_worth(solution: Solution) -> str:
    return "is estimated at" if solution.depth < solution.tree.height else "is worth"


def value(spec: QuestionSpec) -> LessonQuestion:
    solution = Solution(*read_subject(spec))
    node, values = node_called(solution.tree, spec.of), exact_values(solution)
    if node not in values:
        raise InputError(f"{place_name(node)} lies beyond the depth limit.")
    sign = -1 if spec.player == "min" else 1
    name = place_name(node) if node.parent else "the game"
    if not (node.children or node.name or node.move):
        name = leaf_name(node)
    rule = _rule(solution, node, for_min=sign < 0)
    answer = f"To {spec.player.title()}, {name} {_is_worth(solution)} {{}}."
    question = NumberQuestion(sign * values[node], answer, rule)
    if sign < 0:
        question.add_wrong(values[node], "That is Max's score. What Max gains, Min loses.")
    for number, say in _wrong_values(solution, node, values):
        question.add_wrong(sign * number, say)
    for number, title in _wrong_methods(solution, node).items():
        question.add_wrong(sign * number, f"That is what comes out if {title}. {rule}")
    question.drawn = _unsearched(solution)
    return question


def _rule(solution: Solution, node: Node, for_min: bool) -> str:
    """How to find a node's value, with a step for each setting that bears on it."""
    is_turned = solution.settings.scores == "mover"
    if not node.children or node.depth == solution.depth:
        owner = node.player if is_turned else MAX
        start = "The search stops here, and takes the estimate"
        if not node.children:
            start = "Start from the number on the leaf"
        return f"{start}, which is {owner.title}'s score. What one player gains, the other loses."
    steps = []
    start, scored = "the leaves", "a leaf"
    if any(below.children and below.depth == solution.depth for below in node.walk()):
        limit = count_of(int(solution.depth), "move")
        steps.append(f"The search stops {limit} below the root, and takes the estimates there.")
        start, scored = "where it stops", "a leaf or an estimate"
    if is_turned:
        steps.append(f"Where it is Min's turn, {scored} is Min's score: change its sign first.")
    steps.append(f"Work up from {start}: ▲ takes the largest value below it, and ▼ the smallest.")
    if solution.tree.has_chance:
        steps.append("At ●, multiply each value by its probability, and add.")
    if for_min:
        steps.append("That gives Max's score, and Min's is its negative.")
    return " ".join(steps)


def _wrong_values(
    solution: Solution, node: Node, values: dict[Node, Value]
) -> Iterator[tuple[Value, str]]:
    """Max's value after each single slip, the likeliest first."""
    settings, tree = solution.settings, solution.tree
    below = [values[child] for child in node.children if child in values]
    if settings.depth is not None:
        if not any(leaf.unfinished for leaf in leaves_of(node)):
            deep = _value_to_depth(solution, node, None)
            yield deep, "That takes the whole tree. This search sees nothing below its limit."
        for depth in (settings.depth - 1, settings.depth + 1):
            stops = [other for other in tree.root.walk() if other.depth == depth]
            if depth > node.depth and all(stop.value is not None for stop in stops):
                looks = f"That looks {count_of(depth, 'move')} ahead"
                say = f"{looks}, and this search looks {settings.depth}."
                yield _value_to_depth(solution, node, depth), say
    if settings.opponent == "random":
        best = Solution(solution.written_tree, replace(unpruned(settings), opponent="min"))
        twin = best.visit_of[solution.written_tree.find(node.path) or best.tree.root]
        yield twin.value, "That is against Min's best replies. This opponent moves at random."
    if node.player is CHANCE and below:
        say = "That treats the outcomes as equally likely. Weigh each by its probability."
        yield mean(below), say
        say = "The probabilities add up to 1 already, so do not divide again."
        yield values[node] * Fraction(1, len(below)), say
        say = "That is one outcome. Nobody chooses at ●, so weigh each by its probability."
        yield from [(outcome, say) for outcome in below]
    if settings.scores == "mover":
        unsigned = exact_values(Solution(tree, replace(settings, scores="p1", bounds=None)))
        yield unsigned[node], "Where it is Min's turn, a leaf is Min's score. Change its sign."
    for name, child in zip(choice_names(node), node.children, strict=True):
        if child in values:
            mover = node.player.title
            yield values[child], f"That is what move {name} leads to. {mover} has a better one."


def _value_to_depth(solution: Solution, node: Node, depth: int | None) -> Value:
    settings = replace(solution.settings, depth=depth, bounds=None)
    return exact_values(Solution(solution.tree, settings))[node]


def _wrong_methods(solution: Solution, node: Node) -> dict[Value, str]:
    """The numbers that point to one wrong method, each with that method's title."""
    if solution.tree.has_chance:
        return {}
    titles: dict[Value, list[str]] = {}
    scores = {solution.game.score(n) for n in node.walk() if n.value is not None}
    for mistake in _USUAL_MISTAKES:
        number = FlawedSearch(solution.tree, solution.settings, mistake.rules).values[node]
        # A number that stands in the tree is likelier to come from a wrong choice.
        if mistake.name != "average" or (number not in scores and -number not in scores):
            titles.setdefault(number, []).append(mistake.title.replace("The ", "the "))
    return {number: found[0] for number, found in titles.items() if len(found) == 1}


def _whole(spec: QuestionSpec) -> Solution:
    """Search without pruning, so that every node has its value and all its best moves."""
    solution = solution_of(*read_subject(spec))  # refuses settings that do not suit the tree
    return solution_of(solution.written_tree, unpruned(solution.settings))


def _refuse_open_ties(visits: Iterable[Visit[Node]]) -> None:
    """Refuse a tie between tuples that pay the mover alike, and the others differently."""
    for visit in visits:
        if len({visit.children[place].value for place in visit.best}) > 1:
            raise InputError(
                f"The best moves at {place_name(visit.state)} tie, and pay the others differently. "
                "The answer may depend on which is taken, so change a payoff."
            )


def move(spec: QuestionSpec) -> LessonQuestion:
    solution = _whole(spec)
    tree, node = solution.tree, node_called(solution.tree, spec.of)
    visit = solution.visit_of.get(node)
    if not visit or not visit.best:
        raise InputError(f"Nobody chooses a move at {place_name(node)}.")
    _refuse_open_ties([below for below in visit.walk() if below is not visit])
    best, mover = [visit.children[place].state for place in visit.best], tree.mover_name(node)
    names = dict(zip(node.children, choice_names(node), strict=True))
    worth = {child: show_value(solution.visit_of[child].value) for child in node.children}
    moves = join_words([names[child] for child in best], "or")
    worths = join_words(list(dict.fromkeys([worth[child] for child in best])), "or")
    answer = f"{mover}'s best move is {moves}, which {_is_worth(solution)} {worths}."
    question = LessonQuestion("choice", answer)
    for child, name in names.items():
        say = f"After that, best play gives {worth[child]}. {mover} can do better."
        if node.player is MIN and not tree.players:
            say = f"That is worth {worth[child]} to Max, and Min wants less."
        elif solution.depth < tree.height:
            say = f"To this depth, that is worth {worth[child]}. Another move looks better."
        elif tree.has_chance:
            say = f"On average, that is worth {worth[child]}. {mover} can do better."
        question.add(name, child in best, say)
    question.drawn = _unsearched(solution)
    return question


def probability(spec: QuestionSpec) -> LessonQuestion:
    solution = _whole(spec)
    for node in solution.tree.root.walk():
        if node.player is not CHANCE if node.children else node.value not in (0, 1):
            raise InputError("This question needs only chance nodes, and leaves of 0 or 1.")
    method = "Multiply the probabilities of all that must happen together."
    right = exact_values(solution)[solution.tree.root]
    question = NumberQuestion(right, "The probability is {}.", method)
    question.drawn = _unsearched(solution)
    return question


def highest(spec: QuestionSpec) -> LessonQuestion:
    solution = _whole(spec)
    root, values = solution.tree.root, exact_values(solution)
    if solution.tree.height != 1 or root.player is not MAX or solution.tree.players:
        raise InputError("This question needs a root for Max, with one score on each move.")
    question = LessonQuestion("choice", f"The highest score is {show_value(values[root])}.")
    for name, leaf in zip(choice_names(root), root.children, strict=True):
        say = f"{name} scores {show_value(values[leaf])}. Another scores higher."
        question.add(name, values[leaf] == values[root], say)
    question.drawn = _unsearched(solution)
    return question


def outcome(spec: QuestionSpec) -> LessonQuestion:
    solution = _whole(spec)
    if solution.tree.has_chance or solution.depth < solution.tree.height:
        raise InputError("Where the game ends is certain only with no chance and no depth limit.")
    _refuse_open_ties([visit for visit in solution.visits() if visit is not solution.root])
    ends = []
    detours: dict[Node, Node] = {}  # where best play turns away from a node
    for visit in solution.visits():
        node = visit.state
        best = [visit.children[place].state for place in visit.best]
        for child in node.children:
            if node in detours or child not in best:
                detours[child] = detours.get(node, node)
        if not node.children and node not in detours:
            ends.append(node)
    named = join_words([leaf_name(leaf) for leaf in ends], "or")
    question = LessonQuestion("node", f"The game ends at {named}.", "A game ends at a leaf.")
    for leaf in leaves_of(solution.tree.root):
        if turn := detours.get(leaf):
            mover = solution.tree.mover_name(turn)
            say = f"Play does not get there: at {place_name(turn)}, {mover} has a better move."
            question.add(leaf.path, is_right=False, if_wrong=say)
        else:
            question.add(leaf.path, is_right=True)
    question.drawn = _unsearched(solution)
    return question


def first_valued(spec: QuestionSpec) -> LessonQuestion:
    solution = solution_of(*read_subject(spec))
    inner = [visit for visit in solution.visits() if visit.children]
    if not inner:
        raise InputError("At depth 0 the search enters no node.")
    first = next(visit for visit in inner if not any(child.children for child in visit.children))
    question = LessonQuestion(
        "node", f"The first is {place_name(first.state)}.", "A leaf has its score already."
    )
    for visit in inner:
        say = (
            "The search comes there later. It goes depth first, from the "
            f"{solution.settings.order}, and finishes a subtree before it starts on the next."
        )
        if first in visit.walk():
            say = "The search enters that node, but has to wait for a value from further down."
        question.add(visit.state.path, visit is first, say)
    for node in solution.tree.root.walk():
        if node.children:
            question.add(node.path, False, "The search never goes below that node.")
    question.drawn = _unsearched(solution)
    return question


def _pruning(spec: QuestionSpec) -> Solution:
    solution = Solution(*read_subject(spec))
    if not solution.settings.method.prunes or solution.depth < solution.tree.height:
        raise InputError("This question needs an algorithm that prunes, and no depth limit.")
    return solution


def pruned(spec: QuestionSpec) -> LessonQuestion:
    solution = _pruning(spec)
    leaves = leaves_of(solution.tree.root)
    skipped = [leaf for leaf in leaves if leaf not in solution.visit_of]
    if not skipped:
        raise InputError("No leaf of this tree is pruned.")
    named = join_words([leaf_name(leaf) for leaf in skipped])
    question = LessonQuestion("node", f"The search skips {named}.", "That is no leaf.")
    first_children = [visit.children[0].state for visit in solution.visits() if visit.children]
    for leaf in leaves:
        say = "That leaf is read. When the search gets there, the window is still open."
        if leaf in first_children:
            say = "That leaf is read. Once a node is entered, its first child always is."
        question.add(leaf.path, leaf in skipped, say)
    question.drawn = _unsearched(solution)
    return question


def leaves_read(spec: QuestionSpec) -> LessonQuestion:
    solution = _pruning(spec)
    tree, settings, read = solution.written_tree, solution.settings, solution.leaves_evaluated
    test = cutoff_test(settings)
    method = f"Take the leaves in order from the {settings.order}, and cut off when {test}."
    if solution.uses_bounds:
        method += (
            f" A leaf that is not yet read counts as anything in {show_interval(*solution.bounds)}."
        )
    if settings.scores == "mover":
        method += " Where it is Min's turn, a leaf is Min's score: change its sign first."
    if settings.cutoff == "strict" and settings.fail == "hard":
        method += " A triangle returns a value between its α and β."
    question = NumberQuestion(read, f"It reads {{}} of the {tree.leaf_count} leaves.", method)
    if settings.order == "right":
        from_left = Solution(tree, replace(settings, order="left")).leaves_evaluated
        question.add_wrong(from_left, "That is the count from the left. Start at the right.")
    question.add_wrong(tree.leaf_count, f"That is all of them, but not all are needed. {method}")
    other = replace(settings, cutoff="equal" if settings.cutoff == "strict" else "strict")
    rule = "does not stop" if settings.cutoff == "strict" else "stops"
    say = f"Look again where α equals β. Under this rule a node {rule} there."
    question.add_wrong(Solution(tree, other).leaves_evaluated, say)
    question.add_wrong(tree.leaf_count - read, f"That is how many it skips. {method}")
    question.drawn = _unsearched(solution)
    return question


def strategies(spec: QuestionSpec) -> LessonQuestion:
    solution, player = solution_of(*read_subject(spec)), Player(spec.player)
    own, kind = Strategies(solution, player), "reduced" if spec.reduced else "full"
    tree = solution.tree
    if tree.players and len(tree.players) != 2:
        raise InputError("This question needs a game for two players.")
    if not own.nodes or solution.depth < tree.height:
        raise InputError("This question needs a player who moves, and no depth limit.")
    name, count = tree.mover_name(own.nodes[0]), own.count(spec.reduced)
    method = f"Multiply the numbers of moves at all of {name}'s nodes."
    other = "That leaves out the states which the player's own moves rule out. Here they count."
    if spec.reduced:
        method = f"Count 1 at a leaf. Going up, add at {name}'s nodes, and multiply at all others."
        other = "That counts full strategies. Leave out what the player's own moves rule out."
    noun = "strategy" if count == 1 else "strategies"
    question = NumberQuestion(count, f"{name} has {{}} {kind} {noun}.", method)
    question.add_wrong(own.count(not spec.reduced), other)
    moves = sum(len(node.children) for node in own.nodes)
    if moves != tree.leaf_count:  # else the number does not tell which was counted
        question.add_wrong(moves, f"That is the number of {name}'s moves. {method}")
        question.add_wrong(tree.leaf_count, f"That is the number of ways to play a game. {method}")
    question.drawn = _unsearched(solution)
    return question


def nodes(spec: QuestionSpec) -> LessonQuestion:
    settings = Settings.of(spec.settings)
    branching, depth = settings.branching, settings.depth
    if not branching or not depth or branching > 1000 or depth > MAX_DEPTH:
        raise InputError(f"Give branching, up to 1,000, and depth, from 1 to {MAX_DEPTH}.")
    count = node_count(branching, depth)
    method = "Count each level, from the root down, and add them up."
    question = NumberQuestion(count, "It considers {} nodes.", method)
    question.add_wrong(branching**depth, "Those are the leaves. The levels above count too.")
    question.add_wrong(count - 1, "Nearly. The root is a node too.")
    question.add_wrong(count - branching**depth, "That stops a level short of the leaves.")
    question.add_wrong(
        branching * depth,
        f"Each level has {branching} times as many nodes as the one above. {method}",
    )
    return question
