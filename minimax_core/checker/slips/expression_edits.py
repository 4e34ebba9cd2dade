"""Small edits inside a line: another name, sign, operator or order, or a part that is missing."""

import ast
import builtins
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, pairwise, permutations, product

from minimax_core.checker.slips.edits import Edit, Source, is_power, last_line
from minimax_core.checker.slips.vocabulary import Vocabulary, confused_with, is_infinity
from minimax_core.checker.syntax import name_of

# Operators that are mistaken for each other. Each stands beside its opposite, the likeliest.
_FAMILIES = (
    ["<", ">", "<=", ">=", "==", "!="],
    ["is", "is not", "==", "!="],
    ["in", "not in"],
    ["and", "or"],
    ["+", "-", "*", "/", "//", "%"],
)
# How each course makes the state that follows a move.
_SUCCESSORS = ("result({0}, {1})", "{2}.result({0}, {1})", "{0}.generateSuccessor({2}, {1})")
_SIGN = "has a wrong sign"
_BACKWARDS = "has true and false the wrong way round"


class ExpressionEdits:
    """The edits of one program's expressions. The number in each is its `Edit.rarity`."""

    def __init__(self, source: Source, vocabulary: Vocabulary, crash_line: int) -> None:
        self._source, self._vocabulary = source, vocabulary
        self._opposite, self._crash_line = vocabulary.symmetry.opposite, crash_line

    def of(self, node: ast.expr) -> Iterator[Edit]:
        source, parent = self._source, self._source.parents[node]
        match node:
            case ast.Name():
                yield from self._names(node)
            case ast.Attribute():
                yield from self._attributes(node)
            case ast.Constant(str()):
                yield from self._words(node)
            case ast.Constant(bool(value)):
                yield source.replace(node, str(not value), _BACKWARDS, 1)
            case ast.Constant(int(value) | float(value)):
                for other in (value - 1, value + 1, 0, 1, 2):
                    rarity = 3.5 if abs(other - value) == 1 else 5
                    yield source.replace(node, str(other), f"has the wrong number, {value}", rarity)
            case ast.UnaryOp(op, operand):
                fault = _BACKWARDS if isinstance(op, ast.Not) else _SIGN
                yield source.replace(node, self._enclosed(operand), fault, 1.5)
            case ast.Compare(left, _, others):
                rarity = 2.5 if isinstance(parent, ast.UnaryOp) else 1.5  # drop the `not` first
                yield from self._operators([left, *others], "makes the wrong comparison", rarity)
            case ast.BoolOp(_, values):
                yield from self._operators(values, "joins its conditions in the wrong way", 2.5)
                yield from self._halves(node, values)
            case ast.BinOp(left, _, right):
                yield from self._operators([left, right], "has the wrong operator", 3)
                yield source.swap(left, right, "has its operands swapped", 6)
                yield from self._halves(node, [left, right])
            case ast.Call():
                yield from self._calls(node)
                if node.lineno == self._crash_line:
                    yield from self._arguments(node)
            case ast.Tuple(items) if len(items) <= 3:
                yield from self._halves(node, items if isinstance(parent, ast.Return) else [])
                for first, second in combinations(items, 2):
                    yield source.swap(first, second, "has two things in the wrong order", 3)
            case ast.IfExp(_, body, orelse):
                yield source.swap(body, orelse, "has its two cases the wrong way round", 2)
            case ast.Subscript(value, index):
                if isinstance(value, ast.Subscript):
                    yield source.swap(value.slice, index, "has its indices swapped", 3)
                fault, rarity = "takes only a part of a list", 3 if type(index) is ast.Slice else 7
                yield source.replace(node, source.text(value), fault, rarity)
        if not isinstance(getattr(node, "ctx", ast.Load()), ast.Store | ast.Del):
            yield from self._additions(node)
            yield from self._fixed_values(node)
            yield from self._forgotten_call(node)
        if isinstance(parent, ast.Assign) and node is parent.value:
            yield from self._copies(node)
        if getattr(parent, "test", None) is node:
            yield from self._conditions(node)

    def _enclosed(self, node: ast.expr) -> str:
        is_loose = isinstance(node, ast.BinOp | ast.BoolOp | ast.IfExp | ast.NamedExpr)
        return f"({self._source.text(node)})" if is_loose else self._source.text(node)

    def _is_called(self, node: ast.expr) -> bool:
        return getattr(self._source.parents[node], "func", None) is node

    def _names(self, node: ast.Name) -> Iterator[Edit]:
        source, vocabulary, name = self._source, self._vocabulary, node.id
        scope, parent = vocabulary.scope(node), source.parents[node]
        is_set, is_local = isinstance(node.ctx, ast.Store), name in scope.variables
        fault = f"{'sets' if is_set else 'uses'} the wrong variable, {name}"
        others: dict[str, float] = {}
        if self._is_called(node) or name in ("max", "min"):
            fault = f"calls the wrong function, {name}"
            if not hasattr(builtins, name):
                others = dict.fromkeys(vocabulary.functions, 4)
        elif is_local or type(parent) is not ast.Attribute or node.lineno == self._crash_line:
            is_global = name in vocabulary.globals and not is_local
            rarity = 5.5 if is_set or is_global else 4
            if name in scope.unread and isinstance(parent, ast.Assign):
                rarity = -2  # it is set and never used, so most likely misspelt
            others = {v: 2 if v in scope.unread else rarity for v in reversed(scope.variables)}
            others |= dict.fromkeys(vocabulary.globals, 3 if is_global else 8)
        others |= dict.fromkeys([] if is_local else confused_with(name), 3)
        if vocabulary.is_undefined(node):
            known = [*scope.variables, *vocabulary.globals, *vocabulary.functions]
            others |= dict.fromkeys(get_close_matches(name, known, n=1), -2)
        others[self._opposite(name)] = 2
        if is_local and not is_set and isinstance(parent, ast.Call | ast.Assign | ast.Return):
            others |= dict.fromkeys(vocabulary.constants, 8)
        for other, rarity in others.items():
            if not self._would_double(node, other):
                yield source.replace(node, other, fault, rarity)
        loop = next((above for above in source.ancestors(node) if type(above) is ast.For), None)
        if loop and loop.iter is not parent and is_local and isinstance(parent, ast.Call):
            given = [name_of(n) for n in ast.walk(loop) if type(source.parents[n]) is ast.Call]
            move, fault = name_of(loop.target), f"passes on {name} without making the move"
            for form, other in product(_SUCCESSORS, scope.variables) if move not in given else ():
                yield source.replace(node, form.format(name, move, other), fault, 2)

    def _would_double(self, node: ast.Name, other: str) -> bool:
        """Whether an edit gives `path + path`, which fills the memory within a few lines."""
        match self._source.parents[node]:
            case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
                return getattr(right if left is node else left, "id", "") == other
            case ast.Call(ast.Attribute(ast.Name(name), "extend")):
                return name == other
        return False

    def _attributes(self, node: ast.Attribute) -> Iterator[Edit]:
        name, end, own = node.attr, self._source.end(node), self._vocabulary.functions
        others = {a: 4 if {a, name} <= own.keys() else 7.0 for a in self._vocabulary.attributes}
        others |= dict.fromkeys(confused_with(name), 3) | {self._opposite(name): 1.5}
        fault = f"uses the wrong {'method' if self._is_called(node) else 'attribute'}, {name}"
        for other, rarity in others.items():
            yield Edit(end - len(name.encode()), end, other, last_line(node), fault, rarity)

    def _forgotten_call(self, node: ast.expr) -> Iterator[Edit]:
        vocabulary, name, end = self._vocabulary, name_of(node), self._source.end(node)
        variables, parent = vocabulary.scope(node).variables, self._source.parents[node]
        if self._is_called(node) or is_infinity(node) or isinstance(parent, ast.Attribute):
            return
        counts = [0, 1] if type(node) is ast.Attribute and name not in vocabulary.fields else []
        if name in vocabulary.functions and name not in variables:
            counts = [vocabulary.fewest_arguments(name)]
        fault = f"names {name} but never calls it"
        for count in [count for count in counts if count <= 2]:
            for given in permutations(variables, count):
                yield Edit(end, end, f"({', '.join(given)})", node.lineno, fault, 1 + count / 2)

    def _words(self, node: ast.Constant) -> Iterator[Edit]:
        word, text = str(node.value), self._source.text(node)
        others = dict.fromkeys(self._vocabulary.words, 6.0)
        others |= {word.swapcase(): 4, word.replace("0", "O"): 1}
        fault = f"has the wrong text, {text}"
        if "inf" in word.lower():
            others, fault = {word[1:] if "-" in word else f"-{word}": 1.5}, _SIGN
        for other, rarity in others.items() if word in self._vocabulary.words else ():
            yield self._source.replace(node, text.replace(word, other), fault, rarity)

    def _fixed_values(self, node: ast.expr) -> Iterator[Edit]:
        """Edits for a constant that stands where infinity or a variable belongs."""
        source, parent = self._source, self._source.parents[node]
        bare = node.operand if isinstance(node, ast.UnaryOp) else node
        value = bare.value if isinstance(bare, ast.Constant) else None
        is_fixed = type(bare) is ast.Constant or is_power(bare) or is_infinity(bare)
        if not is_fixed or isinstance(value, str) or isinstance(parent, ast.UnaryOp):
            return
        is_set = isinstance(parent, ast.Assign | ast.AnnAssign | ast.IfExp | ast.Tuple)
        if not isinstance(value, bool) and not isinstance(parent, ast.Subscript | ast.BinOp):
            fault = "starts from the wrong value" if is_set else "has a wrong value"
            for text in (f"-{self._vocabulary.infinity}", self._vocabulary.infinity):
                yield source.replace(node, text, fault, 1.5 if is_set else 5)
        scope = self._vocabulary.scope(node)
        fault = f"always uses {source.text(node)}, where the value should vary"
        for text in self._vocabulary.quantities(node) if type(value) is int else ():
            yield source.replace(node, text, fault, 6 if value in (0, 1) else 2.5)
        for name in scope.variables:
            rarity = 3 if name in scope.unread else 6
            yield source.replace(node, name, fault, rarity)
            if isinstance(value, bool):
                yield source.replace(node, f"not {name}", fault, rarity)

    def _additions(self, node: ast.expr) -> Iterator[Edit]:
        """Edits that add a minus, a `not` or a step of one."""
        source, parent = self._source, self._source.parents[node]
        text = self._enclosed(node)
        is_test = getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp)
        if isinstance(parent, ast.UnaryOp | ast.Attribute | ast.Expr) or self._is_called(node):
            return
        if is_test and not isinstance(node, ast.Compare | ast.UnaryOp):
            yield source.replace(node, f"not {text}", _BACKWARDS, 3)
        if is_test or getattr(parent, "iter", None) is node:
            return
        if isinstance(node, ast.Name | ast.Call | ast.Attribute | ast.Subscript | ast.Constant):
            yield source.replace(node, f"-{text}", _SIGN, 2 if is_infinity(node) else 4.5)
        is_argument = isinstance(parent, ast.Call | ast.keyword)
        if isinstance(node, ast.Name) and is_argument:
            yield source.replace(node, f"not {text}", f"passes {text} on unchanged", 4)
        if isinstance(node, ast.Name | ast.Call | ast.Attribute) and type(parent) is not ast.BinOp:
            rarity = 6 if is_argument else 8
            if text in self._vocabulary.numbers or name_of(getattr(node, "func", node)) == "len":
                rarity = 3
            for step in ("-", "+"):
                yield source.replace(node, f"{text} {step} 1", f"has {text} off by one", rarity)
        for name in self._vocabulary.scope(node).variables if type(parent) is ast.Return else ():
            if name in self._vocabulary.numbers and name not in self._vocabulary.compared:
                yield source.replace(node, f"{name} * {text}", "leaves out a factor", 7)

    def _operators(self, operands: list[ast.expr], fault: str, rarity: float) -> Iterator[Edit]:
        for left, right in pairwise(operands):
            start, end = self._source.end(left), self._source.start(right)
            gap = self._source.between(start, end)
            written = gap.strip("()\\ \t\r\n")
            family = next((family for family in _FAMILIES if written in family), [])
            for place, meant in enumerate(family):
                is_opposite = place // 2 == family.index(written) // 2
                text, extra = gap.replace(written, meant), 0 if is_opposite else 1.5 + place / 4
                yield Edit(start, end, text, left.lineno, fault, rarity + extra)

    def _halves(self, node: ast.expr, operands: list[ast.expr]) -> Iterator[Edit]:
        fault = f"has a {'condition' if isinstance(node, ast.BoolOp) else 'term'} too many"
        # To drop a name that is not defined would hide the slip.
        for operand in [] if any(map(self._vocabulary.is_undefined, ast.walk(node))) else operands:
            yield self._source.replace(node, self._enclosed(operand), fault, 3.25)

    def _calls(self, node: ast.Call) -> Iterator[Edit]:
        source, name = self._source, getattr(node.func, "id", "")
        given = [*node.args, *[keyword.value for keyword in node.keywords]]
        for first, second in combinations(given if name not in ("max", "min") else [], 2):
            words = [source.text(argument).lstrip("-") for argument in (first, second)]
            rarity = 1.5 if self._opposite(words[0]) == words[1] else 4
            yield source.swap(first, second, "passes arguments in the wrong order", rarity)
        if len(node.args) == 1 and name and not is_infinity(node):
            yield source.replace(node, self._enclosed(node.args[0]), f"should not call {name}", 6)

    def _arguments(self, call: ast.Call) -> Iterator[Edit]:
        source, vocabulary, name = self._source, self._vocabulary, name_of(call.func)
        variables = vocabulary.scope(call).variables
        given = [source.text(argument) for argument in call.args]
        texts = [*variables, "0"] if isinstance(call.func, ast.Attribute) else []
        if name == "isinstance":
            texts = ["list", "(int, float)", "dict"]
        elif len(given) < vocabulary.fewest_arguments(name):
            forms = ("{}", "{} - 1", "{} + 1", "not {}", "-{}")
            texts = [form.format(v) for form in forms for v in variables] + vocabulary.constants
        for order, text in enumerate(texts if not call.keywords else []):
            for at in range(len(given) + 1) if text not in given else ():
                edited = f"{source.text(call.func)}({', '.join([*given[:at], text, *given[at:]])})"
                fault = f"gives {name} too few arguments"
                yield source.replace(call, edited, fault, 3.5 + order / len(texts))

    def _copies(self, node: ast.expr) -> Iterator[Edit]:
        """Edits that copy a board which is shared, or whose rows are."""
        for name in map(name_of, ast.walk(node)) if not self._source.is_in_loop(node) else ():
            if name in self._vocabulary.scope(node).variables:
                text = f"[row[:] for row in {name}]"
                yield self._source.replace(node, text, "makes no full copy", 2.5)

    def _conditions(self, test: ast.expr) -> Iterator[Edit]:
        """Edits that add a condition which the program tests elsewhere, or the fellow of one."""
        source, text = self._source, self._source.text(test)
        fault = "leaves a condition out of its test"
        for node in ast.walk(test):
            for other in confused_with(getattr(node, "attr", "")):
                call = source.text(source.parents[node]).replace(name_of(node), other)
                yield source.replace(test, f"{text} or {call}", fault, 3)
        for other in map(source.text, self._vocabulary.conditions):
            for form in ("{} and {}", "not {} and {}", "{} or {}") if other not in text else ():
                yield source.replace(test, form.format(other, self._enclosed(test)), fault, 7)
