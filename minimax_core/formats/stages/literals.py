"""Parses literal values: the lists, dicts and constructor calls of any usual language.

Nothing is run. `json` and `ast` would know one language each, lose the places that errors need,
round the decimals, and recurse through C.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from minimax_core.formats.decoding import CONTROL
from minimax_core.formats.leftovers import NOT_RUN
from minimax_core.formats.reading import PLAYER_WORDS, STRING, Reading
from minimax_core.model.errors import (
    MAX_DEPTH,
    MAX_NODES,
    TOO_DEEP,
    TOO_MANY_NODES,
    InputError,
    LimitError,
    quote,
)
from minimax_core.model.formula import FORMULA, LOOSE_FORMULA, UNKNOWN
from minimax_core.model.values import is_number


class LiteralKind(Enum):
    """The syntactic form of a `Literal`."""

    WORD = "word"
    STRING = "string"
    GROUP = "group"  # anything in brackets
    CALL = "call"


WORD, TEXT, GROUP, CALL = LiteralKind


@dataclass(slots=True, eq=False)
class Literal:
    """A value as a program writes it: a word, a string, a group in brackets, or a call.

    `text` is a word, a string's content, a group's opening bracket, or the name called. `start`
    and `end` are offsets in the text.
    """

    kind: LiteralKind
    text: str
    start: int
    end: int
    # These stay tuples while they are empty, to save memory, as most literals are numbers.
    items: "Sequence[Literal]" = ()
    entries: "Sequence[tuple[Literal, Literal]]" = ()  # `key: value` and `key=value`
    flaw: tuple[int, str] | None = None  # an error, should this turn out to be part of the tree

    @property
    def is_atom(self) -> bool:
        return self.kind is WORD or self.kind is TEXT

    @property
    def is_number(self) -> bool:
        return self.is_atom and (self.text.isdecimal() or is_number(self.text) or self.text == "?")

    @property
    def is_nothing(self) -> bool:
        return self.kind is WORD and self.text.lower() in _NOTHING

    @property
    def is_name(self) -> bool:
        return self.is_atom and not self.is_number and not self.is_nothing

    @property
    def is_list(self) -> bool:
        return self.kind is GROUP and not self.entries

    @property
    def is_dict(self) -> bool:
        return self.kind is GROUP and bool(self.entries)

    @property
    def parts(self) -> "list[Literal]":
        return [*self.items, *[value for _, value in self.entries]]

    def own_items(self) -> "list[Literal]":
        """Return the items as a list that may be changed."""
        if not isinstance(self.items, list):
            self.items = list(self.items)
        return self.items

    def own_entries(self) -> "list[tuple[Literal, Literal]]":
        if not isinstance(self.entries, list):
            self.entries = list(self.entries)
        return self.entries

    def walk(self, most: int) -> "list[Literal]":
        """Return this literal and the first of those inside it, in the order written."""
        found: list[Literal] = []
        pending = [self]
        while pending and len(found) < most:
            literal = pending.pop()
            found.append(literal)
            if not literal.is_atom:
                inside = [*literal.items[:most], *[value for _, value in literal.entries[:most]]]
                pending += reversed(inside)
        return found


_NOTHING = {"none", "null", "nil", "nullptr", "undefined"}
SAMPLE = 400  # how many parts of a literal are looked at to tell its kind
LONE = "()"  # the `text` of a group whose round brackets only wrap one word, as in (3)
_CLOSER = {"[": "]", "(": ")", "{": "}"}
_OPENER = {closer: opener for opener, closer in _CLOSER.items()}
_WORD = r"""(?:[^\s\[\](){},;:="]|::)++"""
# Java's `new int[] {`, Go's `[]int{` and Rust's `vec![` say no more than their last bracket.
_ARRAY_TYPE = (
    r"new\s++[\w.<>]++\s*+(?:\[\s*+\]\s*+)++\{|(?:\[\]){1,9}\*?\w++\{|vec!\[|['`]\((?!.{0,200}')"
)
_CALL = r"(?:new\s++[\w.<>:]++\s*+|[-&]?[^\W\d][\w.<>:]{0,80}+)[({]"
_SPACED_CALL = r"[^\W\d][\w.]{0,80}+ ++\("
_LISP_HEAD = r"\((?<!\w\()(?<!\w \()[^\W\d]\w*+ ++[-(\d]|\(def"
# A formula without spaces or brackets is one word anyway.
_LETTER_IN_SUM = (
    r"(?<![^\W\d])[^\W\d](?![^\W\d])(?:\d* *+[-+−–*/×·^]|(?<=[-+−–*/×·^)].)|"
    r"(?<=[-+−–*/×·^] .)|(?<=[\d.].)|(?<=\d [xyz]))"
)
_MOST_LITERALS = 4 * MAX_NODES
_LIST_MAKERS = {"array", "asarray", "list", "tuple", "arraylist", "linkedlist", "freeze"}
_LIST_CALLS = {"aslist", "of", "listof", "arrayof", "mutablelistof", "intarrayof"}
_DICT_MAKERS = {"dict", "ordereddict", "defaultdict", "map", "hashmap", "linkedhashmap"}
_NUMBER_MAKERS = {"float", "int", "fraction", "decimal", "number", "some", "valueof"}
_NUMBER_SUFFIX = re.compile(r"(?<=[\d.])[fFdDlL]$|(?<=\d)_(?=\d)")


def _tokens(call: str, has_sums: bool, has_commas: bool) -> re.Pattern[str]:
    # Only where commas part the items can a space stand inside one.
    word = rf"[-−]?\d++ *+/ *+\d++(?=\s*+[,\])}}])|{_WORD}" if has_commas else _WORD
    formula = rf"{FORMULA}(?=[\s,;\])}}])" if has_sums else "(?!)"
    if has_sums and has_commas:
        formula = rf"{LOOSE_FORMULA}(?=\s*+[,\])}}])|{formula}"
    return re.compile(
        rf"(?P<formula>{formula})|(?P<plain>-?\d++(?! *+/)(?=[\s,\])}}]))"
        rf"|(?P<comma>[,;])|(?P<open>[\[({{]|{_ARRAY_TYPE})"
        rf"|(?P<close>[\])}}])|(?P<string>{STRING})|(?P<call>{call})|(?P<word>{word})"
        r"|(?P<key>=>|[:=])|(?P<stray>\S)"
    )


@dataclass(slots=True)
class _OpenBracket:
    """A bracket that is not yet closed, with what has been read inside it."""

    literal: Literal
    closer: str
    items: list[Literal] = field(default_factory=list)
    key: Literal | None = None
    rows: list[int] | tuple[()] = ()  # how many items stand before each semicolon

    def fault(self, offset: int, message: str) -> None:
        self.literal.flaw = self.literal.flaw or (offset, message)


class LiteralParser:
    """A tolerant parser that turns the text of a value, in any usual language, into a `Literal`.

    `variables` are those that a program has set so far; a word that names one stands for it.
    """

    def __init__(self, reading: Reading, variables: Mapping[str, Literal] = {}) -> None:
        self.reading = reading
        self.variables = variables
        self.end = 0  # of the last value read, which for a variable is not where its literal ends
        self._count = 0
        if reading.code.count(",") > 2 * MAX_NODES and not re.search(r"[^\W\d]", reading.code):
            raise LimitError(TOO_MANY_NODES)
        # Lisp needs no commas, and there `(A(1)(2))` and `(min (1 2))` call nothing.
        has_commas = "," in reading.code
        call = _CALL if re.search(_LISP_HEAD, reading.code) else f"{_CALL}|{_SPACED_CALL}"
        if not has_commas and re.match(r"\s*+['`]?[(\[]", reading.code):
            call = "(?!)"
        self._token = _tokens(call, bool(re.search(_LETTER_IN_SUM, reading.code)), has_commas)

    def parse(self, start: int, end: int | None = None) -> Literal:
        """Parse the one value that starts here. A fault that need not be fatal becomes a `flaw`."""
        code = self.reading.code
        stack: list[_OpenBracket] = []
        previous = ""
        for token in self._token.finditer(code, start, len(code) if end is None else end):
            kind, word, offset = token.lastgroup or "", token[0], token.start()
            value = None
            if kind == "formula":
                kind = "word"
                if stack and self._is_sum_of_variables(word):
                    stack[-1].fault(offset, "A sum is never worked out. Write the number.")
            if kind == "plain":
                value = Literal(WORD, word, offset, token.end())
            elif kind in ("open", "call"):
                stack.append(self._open(token, is_call=kind == "call", depth=len(stack)))
            elif kind == "string":
                value = Literal(TEXT, _unescape(word), offset, token.end())
                if "\\" in word and value.text == word and stack:
                    stack[-1].fault(offset, "A backslash here escapes nothing. Double it.")
            elif kind == "word" or not stack:
                value = Literal(WORD, _plain_number(word), offset, token.end())
                if word == "for" and stack:
                    stack[-1].literal.flaw = (offset, f"A loop makes this list. {NOT_RUN}")
            elif kind == "close":
                value = self._close(stack.pop(), token, previous)
            else:
                _punctuate(stack[-1], kind, token, previous)
            previous = kind
            if value is None:
                continue
            if not stack:
                self.end = token.end()
                return self._resolve(value)
            inside = stack[-1]
            if inside.key is None:
                inside.items.append(value)
                self._count += 1
            else:
                inside.literal.own_entries().append((inside.key, self._resolve(value)))
                inside.key = None
                self._count -= 1  # the key was taken for an item
            if self._count > _MOST_LITERALS or len(inside.items) > MAX_NODES:
                raise self.reading.limit_error(offset, TOO_MANY_NODES)
        if not stack:
            raise self.reading.error(start, "A value is missing here. Add one.")
        raise self._unclosed(stack[-1])

    def _unclosed(self, inside: _OpenBracket) -> InputError:
        reading, closer, start = self.reading, inside.closer, inside.literal.start
        for comment in reading.comments:
            hides_end = comment[0].count(closer) > comment[0].count(_OPENER[closer])
            if comment.start() > start and hides_end:
                message = f"This comment hides a {quote(closer)}. Start a new line after its words."
                return reading.error(comment.start(), message)
        message = (
            f"This {quote(_OPENER[closer])} is never closed. A {quote(closer)} is missing "
            "somewhere after it, and not always at the end."
        )
        return reading.error(reading.code.index(_OPENER[closer], start), message)

    def _is_sum_of_variables(self, word: str) -> bool:
        names = re.findall(UNKNOWN, word)
        return [word.lstrip("-")] != names and any(name in self.variables for name in names)

    def _open(self, token: re.Match[str], is_call: bool, depth: int) -> _OpenBracket:
        # A node takes up to four brackets, as in Node(Arrays.asList(new List(…))).
        if depth > 4 * MAX_DEPTH + 4:
            raise self.reading.limit_error(token.start(), TOO_DEEP)
        word = token[0]
        name = word[:-1].split()[-1].lstrip("&").partition("<")[0] if is_call else word[-1]
        return _OpenBracket(
            Literal(CALL if is_call else GROUP, name, token.start(), end=0), _CLOSER[word[-1]]
        )

    def _close(self, inside: _OpenBracket, token: re.Match[str], previous: str) -> Literal:
        if token[0] != inside.closer:
            opener = _OPENER[inside.closer]
            raise self.reading.error(
                token.start(),
                f"{quote(token[0])} cannot close {quote(opener)}. Use {quote(inside.closer)}.",
            )
        literal, items = inside.literal, inside.items
        literal.end = token.end()
        if inside.key is not None:
            inside.fault(token.start(), f"The key {quote(inside.key.text)} has no value. Add one.")
        if self.variables:
            items = [self._resolve(item) for item in items]
        literal.items = _in_rows(items, inside.rows) if inside.rows else items
        if literal.kind is CALL:
            return _unwrap(literal)
        # As in Python, `(3)` is a number and `(3,)` a list.
        is_lone = len(items) == 1 and items[0].is_atom and not literal.entries
        if is_lone and literal.text == "(" and previous not in ("comma", "close"):
            literal.text = LONE
        return literal

    def _resolve(self, value: Literal) -> Literal:
        """Return the value of the variable that a word names, or else the literal itself."""
        if self.variables and value.kind is WORD and value.text.lower() not in PLAYER_WORDS:
            negated = self.variables.get(value.text[1:]) if value.text[0] == "-" else None
            if negated and negated.is_number:
                return Literal(WORD, _negative(negated.text), value.start, value.end)
            return self.variables.get(value.text, value)
        return value


def _punctuate(inside: _OpenBracket, kind: str, token: re.Match[str], previous: str) -> None:
    """Take in a comma, a semicolon, the mark after a key, or a stray quote."""
    offset = token.start()
    if kind == "comma":
        if previous in ("comma", "open", "call", "key"):
            inside.fault(offset, "A value is missing before this comma. Add one.")
        if token[0] == ";":
            inside.rows = inside.rows or []
            inside.rows.append(len(inside.items))
    elif kind == "key" and inside.items and previous in ("plain", "word", "string", "close"):
        inside.key = inside.items.pop()
    elif kind == "key":
        inside.fault(offset, "A value belongs here, not a key. Is a comma missing?")
    else:
        inside.fault(offset, f"This {quote(token[0])} is never closed. Close it on its line.")


def _in_rows(items: list[Literal], ends: list[int]) -> list[Literal]:
    """Group the items of `[3 12; 2 4]` into rows, as MATLAB does. `[3; 12]` stays flat."""
    rows = [items[a:b] for a, b in zip([0, *ends], [*ends, len(items)], strict=True) if b > a]
    if len(rows) < 2 or len(rows) == len(items) or not all(item.is_number for item in items):
        return items
    return [Literal(GROUP, ";", row[0].start, row[-1].end, row) for row in rows]


def _unwrap(call: Literal) -> Literal:
    """Return the value of a call that only makes a list, a dict or a number."""
    name, items = call.text.lstrip("-").rpartition(".")[2].lower(), call.items
    if call.flaw:
        return call
    if name in _LIST_MAKERS and len(items) == 1 and items[0].is_list:
        return items[0]
    if name in _DICT_MAKERS and len(items) == 1 and items[0].is_dict:
        return items[0]
    if name in _DICT_MAKERS and call.text != "map" and all(item.is_name for item in items):
        return Literal(GROUP, "{", call.start, call.end, entries=call.entries)
    if (name in _LIST_CALLS or name in _LIST_MAKERS) and not call.entries:
        return Literal(GROUP, "[", call.start, call.end, items)
    most_arguments = 2 if name == "fraction" else 1
    is_plain = 0 < len(items) <= most_arguments and not call.entries
    if name in _NUMBER_MAKERS and is_plain and all(item.is_number for item in items):
        number = "/".join(item.text for item in items)
        if call.text.startswith("-"):
            number = _negative(number)
        if name != "int" or "." not in number:
            return Literal(WORD, number, call.start, call.end)
    return call


def _negative(number: str) -> str:
    return number[1:] if number.startswith("-") else "-" + number.lstrip("+")


def _plain_number(word: str) -> str:
    """Strip a number of what only a compiler needs, as in `2.5f` and `1_000`."""
    if word[0] not in "-−+.0123456789":
        return word
    plain = _NUMBER_SUFFIX.sub("", word).replace(" ", "")
    return plain if plain != word and is_number(plain) else word


def _unescape(word: str) -> str:
    """Return a string's content, or the whole word if an escape in it means nothing."""
    if "\\" not in word:
        return word[1:-1]
    inner = word[1:-1] if word[0] == '"' else re.sub(r'\\.|"', _as_json, word[1:-1])
    try:
        return CONTROL.sub(" ", json.loads(f'"{inner}"', strict=False))
    except ValueError:
        return word


def _as_json(escape: re.Match[str]) -> str:
    return {"\\'": "'", '"': '\\"'}.get(escape[0], escape[0])
