"""For which x: say for which values of an unknown leaf a node is pruned, or a move is best."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from minimax_core.analysis.generate import Dice
from minimax_core.analysis.sweep import where
from minimax_core.model.formula import read_formula, write_let
from minimax_core.model.game import Player
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Value, show_value
from minimax_core.practice.conditions import (
    RELATIONS,
    Condition,
    Question,
    Terms,
    answer_to,
    answer_unsolved,
    answers_to,
    condition_of,
    own_questions,
    prune_questions,
    term_text,
)
from minimax_core.practice.marking import Answer, Marking, exact_text, key_of
from minimax_core.practice.problem import (
    FormRow,
    FormView,
    Help,
    Problem,
    cutoff_test,
    direction,
    extreme,
)
from minimax_core.practice.trees import ProblemRequest, Recipe, leaves_of, name_nodes
from minimax_core.textbook.flawed import FlawedSearch, SearchRules
from minimax_core.textbook.mistakes import MISTAKES
from minimax_core.textbook.solution import Solution
from minimax_core.views.narration.search_animation import SearchAnimation
from minimax_core.views.narration.words import join_words, place_name
from minimax_core.views.tree.animation import Animation, Mark, Step

_CLAIMS = {"pruned": "pruned", "best": "a best move", "only-best": "the only best move"}
_TURNED = {"<": ">", "≤": "≥", "≥": "≤", ">": "<"}
_OPPOSITE = {"<": "≥", "≤": ">", "≥": "<", ">": "≤"}
_WRONG_PRUNING = ("cuts-on-tie", "misses-tie", "shallow", "other-order", "unknown-alone")
_WRONG_VALUES = ("unknown-alone", "swapped-players", "always-max", "always-min")
# One answer in five is "always" or "never", so that neither can be ruled out unseen.
_SIDES = (*"<>" * 4, "always", "never")


@dataclass(frozen=True)
class UnknownRecipe(Recipe):
    """A recipe for trees with x on a leaf, and perhaps a formula on another."""

    formulas: tuple[str, ...] = ()

    def find_questions(self, dice: Dice, settings: Settings) -> tuple[Tree, list[Question]]:
        """Draw the sides of the two answers, so that none is favoured, and then a tree to fit."""
        sides = dice.pick(_SIDES), dice.pick(_SIDES)
        if all(side.isalpha() for side in sides):
            sides = sides[0], dice.pick("<>")
        counts_tie = dice.pick((True, False))
        while True:
            tree = self._tree(dice, settings)
            prunes = [q for q in prune_questions(tree, settings) if not q.node.formula]
            prune = _pick(dice.shuffled(prunes), sides[0], tree, _courses(settings))
            if not prune:
                continue
            moves = [Question("best" if counts_tie else "only-best", m) for m in tree.root.children]
            if sides[1] == "never":
                moves = [q for q in moves if any(node.formula for node in q.node.walk())]
            move = _pick(dice.shuffled(moves), sides[1], tree, _courses(settings)[:1])
            if move and (not self.formulas or _needs_solving([prune, move], tree, settings)):
                return tree, [prune, move]

    def _tree(self, dice: Dice, settings: Settings) -> Tree:
        root = self.draw(dice).root
        leaves = dice.shuffled(leaves_of(root))
        words = ["x", dice.pick(self.formulas)] if self.formulas else ["x"]
        for leaf, word in zip(leaves, words, strict=False):
            leaf.value, leaf.formula = None, read_formula(word)
        return Tree(root, Player(settings.root))


def _courses(settings: Settings) -> list[Settings]:
    """The cut-off rules, all of which must leave a student the same tree and questions."""
    rules = (("equal", "soft"), ("strict", "hard"), ("strict", "soft"))
    return [Settings.of({"order": settings.order, "cutoff": c, "fail": f}) for c, f in rules]


def _pick(
    questions: list[Question], side: str, tree: Tree, courses: list[Settings]
) -> Question | None:
    """The first question whose answer has this side, and one whole number in every course."""
    numbers: dict[Question, Value | None] = {}
    for course in courses:
        answered = zip(questions, answers_to(questions, tree, course), strict=True)
        questions = []
        for question, answer in answered:
            if answer and answer.side == side and (answer.number or 0) % 1 == 0:
                first = numbers.setdefault(question, answer.number)
                if first == answer.number:
                    questions.append(question)
    return questions[0] if questions else None


def _needs_solving(questions: list[Question], tree: Tree, settings: Settings) -> bool:
    """Whether a formula bears on an answer."""
    course = _courses(settings)[0]
    return any(answer_to(q, tree, course) != answer_unsolved(q, tree, course) for q in questions)


_RECIPES = {
    1: UnknownRecipe(((3,), (2, 3)), range(7, 9), range(1, 13)),
    2: UnknownRecipe(((2, 3), (2,), (0, 2, 2, 2)), range(8, 12), range(-5, 10)),
    3: UnknownRecipe(
        ((3,), (2,), (0, 2, 2)),
        range(10, 12),
        range(-5, 13),
        formulas=("2x + 1", "2x - 3", "x + 4", "10 - x", "6 - x", "7 - 2x"),
    ),
}


def make_unknown(request: ProblemRequest) -> Problem:
    given = request.settings
    settings = Settings(
        algorithm="alphabeta",
        cutoff=given.cutoff,
        fail=given.fail,
        root=given.root,
        order=given.order,
    )
    if request.own_tree is not None:
        settings = replace(settings, scores=given.scores)
        return ForWhich(request.own_tree, settings, own_questions(request.own_tree, settings))
    tree, questions = _RECIPES[request.level].find_questions(request.dice, settings)
    problem = ForWhich(tree, settings, questions)
    problem.conventions = ("cutoff", "order", "root")  # no answer turns on `fail`
    return problem


class ForWhich(Problem):
    """The problem of answering each question with a relation and a number, in a blank each."""

    conventions: tuple[str, ...] = ("cutoff", "fail", "order", "root", "scores")

    def __init__(self, tree: Tree, settings: Settings, questions: list[Question]) -> None:
        super().__init__(tree, settings)
        self.name = tree.unknowns[0]
        self.questions = {key_of(question.asks, question.node): question for question in questions}
        self.conditions = {
            question: condition
            for question in questions
            if (condition := answer_to(question, tree, settings))
        }
        self.answers = {k: self.conditions[q].text(self.name) for k, q in self.questions.items()}
        self.marked_nodes = [question.node for question in questions if question.asks == "pruned"]
        name_nodes(tree)  # first, so that a marked leaf takes the next letter
        name_nodes(tree, also=self.marked_nodes)
        self._test = cutoff_test(settings)
        self.task = " ".join([f"For which {self.name} is {self._claim(q, '')}?" for q in questions])

    def _claim(self, question: Question, verb: str = "is ") -> str:
        node = question.node
        subject = place_name(node) if question.asks == "pruned" else self.moves[node.path]
        return f"{subject} {verb}{_CLAIMS[question.asks]}"

    def rules(self) -> list[str]:
        rules = [f"Give an inequality, or say always or never: {self.name} may be any real number."]
        if self.marked_nodes:
            order = direction(self.settings)
            rules.append(f"Alpha-beta searches {order}, and cuts off when {self._test}.")
            if self.settings.cutoff == "strict" and "fail" in self.conventions:
                rules.append(f"It is fail-{self.settings.fail}.")
        if any(question.asks == "best" for question in self.conditions):
            rules.append("A move that ties for best is a best move.")
        return rules + (super().rules() or ["Leaves hold Max's scores."])

    def widest_value(self) -> str:
        return ""

    def solved_values(self) -> dict[Node, str]:
        worths = {node: Terms(self.settings).worth(node) for node in self.inner}
        return {node: show_value(w) for node, w in worths.items() if not isinstance(w, str)}

    def forms(self) -> list[FormView]:
        with_number = [(sign, f"when {self.name} {sign}", True) for sign in RELATIONS]
        choices = [*with_number, ("always", "always", False), ("never", "never", False)]
        rows = [
            FormRow(self._claim(question), [key, f"number-{key}"], choices=choices)
            for key, question in self.questions.items()
        ]
        return [FormView("", [], rows)]

    def how_to_write(self, answer: Answer) -> tuple[str, str]:
        return "Not a number", "Choose the relation from the list, and write just the number."

    def _given(self, marking: Marking, key: str) -> Condition | None:
        relation = marking.answer.get(key, "")
        if relation in ("always", "never"):
            return Condition(relation)
        if relation not in RELATIONS:
            marking.marks[key] = "missing"
            return None
        number = marking.read(f"number-{key}")
        if number in (inf, -inf):
            is_below = relation in "<≤"
            return Condition("always" if is_below == (number == inf) else "never")
        return None if number is None else Condition(relation, number)

    def mark_steps(self, marking: Marking) -> None:
        for key, question in self.questions.items():
            if given := self._given(marking, key):
                marking.judge(key, is_true=given == self.conditions[question], is_consistent=False)

    def diagnose(self, marking: Marking) -> str | None:
        key = marking.having("wrong")[0]
        given = self._given(marking, key)
        # Too many wrong methods lead to "always" or "never" to tell which one was followed.
        if given is None or given.number is None:
            return None
        wrong_answers = self._wrong_answers(self.questions[key])
        return next((name for name, condition in wrong_answers if condition == given), None)

    def _wrong_answers(self, question: Question) -> Iterator[tuple[str, Condition | None]]:
        """What each known mistake makes of a question, the likeliest first."""
        tree, settings, right = self.tree, self.settings, self.conditions[question]
        if question.asks == "best":
            yield "tie-left-out", answer_to(Question("only-best", question.node), tree, settings)
        elif question.asks == "only-best":
            yield "tie-counted", answer_to(Question("best", question.node), tree, settings)
        if right.number is not None:
            yield "turned-inequality", Condition(_TURNED[right.relation], right.number)
            yield "opposite-case", Condition(_OPPOSITE[right.relation], right.number)
        if not tree.has_chance:
            for name in _WRONG_PRUNING if question.asks == "pruned" else _WRONG_VALUES:
                yield name, self._answer_by(MISTAKES[name].rules, question)
        yield "unsolved-leaf", answer_unsolved(question, tree, settings)

    def _answer_by(self, rules: SearchRules, question: Question) -> Condition | None:
        rules = replace(rules, prunes=question.asks == "pruned")

        def holds(solution: Solution) -> bool:
            search = FlawedSearch(self.tree, self.settings, rules, solution.unknowns)
            if rules.prunes:
                return question.node in search.skipped
            values = search.values
            moves = [move for move in self.root.children if move in values]
            return question.is_among([m for m in moves if values[m] == values[self.root]])

        return condition_of(where(self.tree, self.settings, self.name, holds))

    def help(self, key: str) -> Help:
        question = self.questions[key.removeprefix("number-")]
        before = list(self.conditions)[: list(self.conditions).index(question)]
        step = sum([len(self._trials(earlier)) + 2 for earlier in before])
        what = "the prune" if question.asks == "pruned" else "the move"
        return Help(f"the question about {what}", self._hints(question), step)

    def _hints(self, question: Question) -> list[str]:
        if question.asks == "pruned":
            rule = (
                f"{place_name(question.node)} is pruned if {self._test} holds before the "
                f"search comes to it. Write α and β there in terms of {self.name}."
            )
        else:
            rule = (
                f"{self.root.player.title} takes the {extreme(self.root)} value. Write what each "
                f"move is worth in terms of {self.name}, and compare."
            )
        condition = self.conditions[question]
        if condition.number is None:
            claim = self._claim(question, f"is {condition.relation} ")
            verdict = f"So {claim}, whatever {self.name} is."
        else:
            verdict = f"So {self._claim(question)} when {condition.text(self.name)}."
        rule += self.sign_reminder(self.root.walk())
        # Fail-soft's terms are shorter, and will do where no answer turns on that rule.
        fail = self.settings.fail if "fail" in self.conventions else "soft"
        facts = self._facts(question, Terms(replace(self.settings, fail=fail)))
        return [rule, f"The {facts}.", verdict]

    def _facts(self, question: Question, terms: Terms) -> str:
        if question.asks == "pruned":
            alpha, beta = map(term_text, terms.window(question.node))
            return f"moves before {place_name(question.node)} give α = {alpha} and β = {beta}"
        names = join_words(list(self.moves.values()))
        values = join_words([term_text(terms.worth(move)) for move in self.root.children])
        return f"moves {names} are worth {values}"

    def _trials(self, question: Question) -> list[Value]:
        """The values to try: where the answer changes and to each side, or else two far apart."""
        if (number := self.conditions[question].number) is not None:
            return [number - 1, number, number + 1]
        return [-20, 20]

    @cached_property
    def worked(self) -> Animation:
        """The solution. Each question gets its working, trials of some values, and its answer."""
        animation = Animation(self.scene, has_windows=bool(self.marked_nodes))
        unsearched = list(animation.marks)

        def show(marks: list[Mark], say: str, node: Node) -> None:
            for item, mark in zip(self.scene.items, marks, strict=True):
                animation.mark(item, mark)
            animation.add(Step(say, [], item=self.scene.item_of[node].number))

        for question in self.conditions:
            rule, facts, verdict = self._hints(question)
            show(unsearched, f"{rule} {facts}", question.node)
            settings = replace(self.settings, algorithm=question.algorithm)
            for number in self._trials(question):
                solution = Solution(
                    self.tree, replace(settings, let=write_let({self.name: number}))
                )
                found = self._facts(question, Terms(settings, solution.unknowns))
                claim = self._claim(question, "is " if question.holds(solution) else "is not ")
                say = f"With {self.name} = {exact_text(number)}, the {found}, so {claim}."
                show(SearchAnimation(solution, self.scene).marks, say, question.node)
            show(unsearched, f"{facts} {verdict}", question.node)
        return animation
