"""The state of one attempt to read a text: what is left, and what the reader must be told."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from minimax_core.formats.choices import AS_IS, SHAPE, STORED, join_format, topic_of
from minimax_core.model.errors import (
    MAX_DEPTH,
    MAX_NODES,
    TOO_DEEP,
    TOO_MANY_NODES,
    Ambiguity,
    InputError,
    LimitError,
    Offer,
    error_at,
    quote,
)
from minimax_core.model.formula import Formula, is_surely_formula, read_leaf
from minimax_core.model.game import CHANCE, MAX, MIN
from minimax_core.model.tree import Node
from minimax_core.model.values import Value, require_probability, require_value

Span = tuple[int, int]
Found = TypeVar("Found")

PLAYER_WORDS = {
    **dict.fromkeys(("max", "maximizer", "maximiser"), MAX),
    **dict.fromkeys(("min", "minimizer", "minimiser"), MIN),
    **dict.fromkeys(("chance", "exp", "expect", "expectation"), CHANCE),
}

# A line that is not empty: its indent, and the rest.
LINE = re.compile(r"^([^\S\n]*+)(\S.*)", re.MULTILINE)
STRING = r"""(?<!\\)"(?:[^"\\\n]|\\.)*+"|(?<![\w\\])'(?:[^'\\\n]|\\.)*+'"""
_COMMENT_MARKS = ("#", "//", "/*", '"""', "'''", ";;")
_COMMENT = (
    r"""(?s:\"\"\".*?\"\"\"|'''.*?'''|/\*.*?(?:\*/|\Z))|\#.*|(?<![\w:/])//.*|(?m:^[ \t]*;;.*)"""
)
_SHEET_ERROR = r"#(?:DIV/0!|N/A\b|VALUE!|REF!|NAME\?|NUM!|NULL!)"
_CURLY_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_MOST_NAMED = 6
_MOST_DOUBTS = 3


class Question(NamedTuple):
    """A doubt about the text at an offset. The first offer is the reading taken meanwhile."""

    say: str
    offset: int
    offers: tuple[Offer, ...]


def blank(text: str) -> str:
    """Return spaces in place of a text, with its line ends kept."""
    if "\n" not in text:
        return " " * len(text)
    return "\n".join([" " * len(line) for line in text.split("\n")])


def blank_matches(pattern: str, text: str) -> str:
    """Replace each match of a pattern with spaces, so that no offset moves."""
    return re.sub(pattern, lambda match: blank(match[0]), text)


def splice(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    """Put new text in place of some spans, each given in order as its start, end and new text."""
    parts, done = [], 0
    for start, end, replacement in replacements:
        parts += [text[done:start], replacement]
        done = end
    return "".join(parts) + text[done:]


class Reading:
    """One attempt to read a text, with the notes, offers and questions that come of it.

    `body` starts as the text. Stages blank what they have dealt with, so offsets never move.
    """

    def __init__(self, text: str, asked: Sequence[str] = (), branching: int | None = None) -> None:
        self.text = text
        self.asked = tuple(asked)  # the words of the reader's `format`
        self.branching = branching
        self.shape = next((w.removeprefix(SHAPE) for w in asked if w.startswith(SHAPE)), None)
        self.notes: dict[str, None] = {}  # a set that keeps its order, as is `unused_keys`
        self.ambiguities: list[Ambiguity] = []
        self.defaults: dict[str, Any] = {}  # the settings that the text asks for
        self.fixed: dict[str, Any] = {}  # the settings in which the text leaves no choice
        self.payoffs: dict[Node, list[Value]] = {}  # leaves that hold a number for each player
        self.has_told_of_pairs = False  # an offer or a question says how those leaves were read
        self.pair_sum: Value | None = None  # of pairs that were read as single values
        self.player_names: list[str] = []
        self.loop = ""  # if the moves go round in a loop, a sentence on where
        self.is_graph = False  # the text is plainly made of named nodes and their moves
        self.unused: list[tuple[int, str]] = []  # each skipped part, after its offset
        self.unused_keys: dict[str, None] = {}
        self.set_aside: list[Span] = []  # what a choice has skipped, which needs no check or note
        self.has_mixed_quotes = False  # curly and straight ones both delimit strings
        self.is_last_resort = False  # no notation was sure of the text
        self._questions: dict[tuple[str, ...], Question] = {}  # by the words of their readings
        self._offered: set[tuple[str, ...]] = set()
        self._doubts: dict[str, int] = {}  # what `confirm` has said, each with its offset
        self._nodes = 0
        self._done: set[Callable[..., None]] = set()
        self._found: dict[Callable[..., Any], Any] = {}
        self.body = text

    def again(self, asked: Sequence[str]) -> "Reading":
        """Start a new attempt on the same text, with other words of the format."""
        reading = Reading(self.text, asked, self.branching)
        reading.has_mixed_quotes = self.has_mixed_quotes
        return reading

    @property
    def body(self) -> str:
        return self._body

    @body.setter
    def body(self, body: str) -> None:
        self._body = body
        self._found = {}

    def find(self, stage: Callable[["Reading"], Found]) -> Found:
        """Return what a stage makes of the body. The result is cached until the body changes."""
        if stage not in self._found:
            self._found[stage] = stage(self)
        found: Found = self._found[stage]
        return found

    def once(self, stage: Callable[["Reading"], None]) -> None:
        """Run a stage that changes the body, unless it has run."""
        if stage not in self._done:
            self._done.add(stage)
            stage(self)

    @property
    def quoted_body(self) -> str:
        """The body, with straight quotes around its strings."""
        # Curly quotes are delimiters where there are no others, and else most likely in a label.
        has_straight = '"' in self.body and not self.has_mixed_quotes
        if has_straight or self.body.isascii():
            return self.body
        return self.body.translate(_CURLY_QUOTES)

    @property
    def code(self) -> str:
        """The body without comments."""
        return self.find(_without_comments)

    @property
    def comments(self) -> list[re.Match[str]]:
        return self.find(_comments)

    def error(self, offset: int, message: str, offers: Mapping[str, str] = {}) -> InputError:
        """Make an error at a place. `offers` maps the word of each other reading to its label."""
        return error_at(self.text, offset, message, self.offers(offers))

    def limit_error(self, offset: int, message: str) -> InputError:
        return error_at(self.text, offset, message, kind=LimitError)

    def unclosed_error(self, offset: int, what: str, closer: str) -> InputError:
        message = f"This {what} is never closed. A “{closer}” is missing somewhere after it."
        return self.error(offset, message)

    def repeated_key_error(self, offset: int, key: str) -> InputError:
        return self.error(offset, f"The key {quote(key)} appears twice. Keep one.")

    def value(self, offset: int, word: str) -> Value:
        """Read a word as a number, or raise an error at its offset."""
        try:
            return require_value(word)
        except InputError as error:
            if is_surely_formula(word):
                message = (
                    f"{quote(word)} is not a number, and only a leaf's one score may be unknown."
                )
                raise self.error(offset, message) from None
            raise self.error(offset, error.message) from None

    def leaf(self, offset: int, word: str) -> tuple[Value | None, Formula | None]:
        """Read a word as a leaf's number or else its formula, or raise an error at its offset."""
        try:
            return read_leaf(word)
        except InputError as error:
            message = error.message
            if word in ("%", "--"):
                message = f"{quote(word)} starts no comment here. Use # or //."
            if word.lower() in PLAYER_WORDS:
                message += " To say who moves, put a line such as levels: max, chance, min on top."
            raise self.error(offset, message) from None

    def probability(self, offset: int, word: str) -> Value:
        try:
            return require_probability(word)
        except InputError as error:
            raise self.error(offset, error.message) from None

    def set_value(self, node: Node, word: str, start: int) -> Node:
        """Give a node the value that a word of the text spells; `?` leaves it blank."""
        node.value_span = (start, start + len(word))
        if word == "?":
            node.is_blank = True
        else:
            node.value, node.formula = self.leaf(start, word)
        return node

    def count_node(self, offset: int, depth: int = 0) -> None:
        """Refuse a tree past a limit early. `Tree` checks the limits exactly."""
        self._nodes += 1
        if self._nodes > MAX_NODES + 1:
            raise self.limit_error(offset, TOO_MANY_NODES)
        if depth > MAX_DEPTH + 1:
            raise self.limit_error(offset, TOO_DEEP)

    def note(self, say: str) -> None:
        """Tell the reader something, once."""
        self.notes[say] = None

    def offer(self, say: str, taken: str, others: Mapping[str, str]) -> str:
        """Take the documented reading, which `say` puts in words, and offer the others in a note.

        A reading is named by a word of the format, and `others` maps each word to its label.
        Return the word that the reader has asked for, or else `taken`.
        """
        words = (taken, *others)
        if chosen := self._chosen(words):
            return chosen
        if words not in self._offered:
            self._offered.add(words)
            self.ambiguities.append(Ambiguity(say, self.offers(others)))
        return taken

    def ask(self, offset: int, say: str, readings: Mapping[str, str]) -> str:
        """Record a doubt between readings, and return the word of the one to go on with.

        That is the one which the reader has asked for, or else the first. The first must be what
        earlier releases took, since the texts that they stored open on it.
        """
        words = tuple(readings)
        if chosen := self._chosen(words):
            return chosen
        if words not in self._questions:
            self._questions[words] = Question(say, offset, self.offers(readings))
        return words[0]

    def revise(self, offset: int, say: str, readings: Mapping[str, str]) -> str:
        """Take the second of two readings, where earlier releases took the first.

        A text that one of them stored opens on the first, with `say` as the question.
        """
        if STORED in self.asked:
            return self.ask(offset, say, readings)
        return self._chosen(readings) or list(readings)[1]

    def confirm(self, offset: int, say: str) -> None:
        """Record a doubt that has no other reading, such as a likely slip."""
        if len(self._doubts) < _MOST_DOUBTS:
            self._doubts.setdefault(say, offset)
            if AS_IS in self.asked:  # the text may have changed since, so the doubt stays in view
                self.note(say)

    def questions(self) -> list[Question]:
        """Return the open questions. All that needs confirming is one, which comes last."""
        questions = list(self._questions.values())
        if self._doubts and AS_IS not in self.asked:
            say, offset = " ".join(self._doubts), next(iter(self._doubts.values()))
            questions.append(Question(say, offset, self.offers({AS_IS: "it stands"})))
        return questions

    def _chosen(self, words: Iterable[str]) -> str | None:
        return next((word for word in words if word in self.asked), None)

    def offers(self, labels: Mapping[str, str]) -> tuple[Offer, ...]:
        """Make an offer for each word and label. Each keeps the reader's other choices."""
        offers = []
        for word, label in labels.items():
            kept = [other for other in self.asked if topic_of(other) != topic_of(word)]
            offers.append(Offer(label, join_format([*kept, word])))
        return tuple(offers)

    def leave_out(self, start: int, end: int) -> None:
        """Have a note name this part of the body, unless it holds only comments and marks."""
        self.name_unused(start, self.code[start:end])

    def name_unused(self, start: int, part: str) -> None:
        """Have a note name this text, which starts at `start`, unless it has no letter or digit."""
        if re.search(r"[^\W_]", part):
            rest = part.lstrip("; \t\n")
            self.unused.append((start + len(part) - len(rest), rest.rstrip()))

    def keep_only(self, spans: Iterable[Span]) -> None:
        """Have a note name every part of the body that lies outside these spans."""
        done = 0
        for start, end in sorted(spans):
            if start > done:
                self.leave_out(done, start)
            done = max(done, end)
        self.leave_out(done, len(self.body))

    def erase(self, spans: Iterable[Span]) -> None:
        """Blank parts of the body that are dealt with."""
        blanks = [(start, end, blank(self.body[start:end])) for start, end in sorted(spans)]
        self.body = splice(self.body, blanks)

    def put_aside(self, spans: Collection[Span]) -> None:
        """Blank parts that a choice of reading has skipped, and that need no further mention."""
        self.set_aside += spans
        self.erase(spans)

    def line_of(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def passed_over(self) -> list[Span]:
        """Return the spans that gave nothing: comments, and what was left unused or put aside."""
        spans = [(start, start + len(part)) for start, part in self.unused]
        spans += [comment.span() for comment in self.comments if re.search(r"\w", comment[0])]
        return sorted(spans + self.set_aside)

    def all_notes(self) -> list[str]:
        """Return the notes, followed by those that name what was left unused."""
        notes = list(self.notes)
        if self.unused_keys:
            keys = quote_some(self.unused_keys)
            noun = "keys" if len(self.unused_keys) > 1 else "key"
            notes.append(f"Left unused: the {noun} {keys}.")
        if unused := sorted(self.unused):
            places = [self._place(*part) for part in unused[:_MOST_NAMED]]
            notes.append(f"Left unused: {_list_some(places, len(unused))}.")
        return notes

    def _place(self, start: int, part: str) -> str:
        """Describe an unused part by its words and its line, or by its lines if it is long."""
        first, more = self.line_of(start), part.count("\n")
        if len(words := " ".join(part[:500].split())) <= 80 and more < 3:
            return f"“{words}” from line {first}" if more else f"“{words}” on line {first}"
        return f"lines {first}–{first + more}" if more else f"{quote(words)} on line {first}"


def quote_some(names: Collection[str]) -> str:
    """Quote the first few names and count the rest, as in “a”, “b” and 7 more."""
    return _list_some([quote(name) for name in islice(names, _MOST_NAMED)], len(names))


def _list_some(names: Sequence[str], count: int) -> str:
    """Join names as in "a, b and c". They are the first of `count`, and the rest are counted."""
    named = list(names)
    if count > len(named):
        named.append(f"{count - len(named):,} more")
    return named[0] if len(named) == 1 else f"{', '.join(named[:-1])} and {named[-1]}"


def _comments(reading: Reading) -> list[re.Match[str]]:
    body = reading.quoted_body
    if not any(mark in body for mark in _COMMENT_MARKS):
        return []
    comments = [found for found in re.finditer(f"({_COMMENT})|{STRING}", body) if found[1]]
    for comment in comments:
        if cell := re.match(_SHEET_ERROR, comment[0]):
            message = f"{quote(cell[0])} is a spreadsheet's error. Put the number in its place."
            raise reading.error(comment.start(), message)
    return comments


def _without_comments(reading: Reading) -> str:
    blanks = [(*comment.span(), blank(comment[0])) for comment in reading.comments]
    return splice(reading.quoted_body, blanks)
