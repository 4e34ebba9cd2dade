"""Variants of an exercise: one problem of each chosen kind, for each of a run of seeds."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import SystemRandom
from typing import NamedTuple

from minimax_core.formats.decoding import CONTROL
from minimax_core.model.errors import AmbiguousError, InputError, quote
from minimax_core.model.settings import Settings, SomeSettings
from minimax_core.practice.catalogue import PROBLEM_KINDS
from minimax_core.practice.problem import Problem
from minimax_core.practice.pruning import Pruning
from minimax_core.practice.spec import (
    EDITIONS,
    MOST_SEED,
    Spec,
    make_problem,
    shuffled_problem,
    suited_kinds,
)
from minimax_core.textbook.solving import read_for_search

MOST_VARIANTS = 500
MOST_TREES = 10
# Far from the numbers that students meet on the practice page, and with room for every variant.
SECRET_SEEDS = range(100_000_000, MOST_SEED - MOST_VARIANTS)
_HOW_TO_ANSWER = (
    "To settle that, open the text in the tree lab, choose a reading, "
    "and use the outline from Share in its place."
)


def draw_seed() -> int:
    return SystemRandom().choice(SECRET_SEEDS)


class SetProblem(NamedTuple):
    """A problem at its place in a worksheet. Both numbers count from 1."""

    variant: int
    number: int
    spec: Spec
    problem: Problem

    @property
    def kind_title(self) -> str:
        return PROBLEM_KINDS[self.spec.kind].title

    @property
    def title(self) -> str:
        return f"{self.variant}.{self.number} {self.kind_title}"


@dataclass(frozen=True)
class Worksheet:
    """The choices that name a worksheet. Variant n has the problems of the nth seed from `seed`.

    With `trees`, the problems are set on those: as they are in the first variant, and with their
    leaves shuffled in the others.
    """

    kinds: Sequence[str] = field(default=("values", "alphabeta"), hash=False)
    level: int = 1
    variants: int = 1
    seed: int = 1
    title: str = ""
    settings: SomeSettings = field(default_factory=dict, hash=False)
    windows: bool = False
    edition: int = EDITIONS[-1]
    trees: Sequence[str] = field(default=(), hash=False)
    tree_files: Sequence[str] = field(default=(), hash=False)  # where they were read from, if any

    def __post_init__(self) -> None:
        if not self.kinds:
            raise InputError("Choose at least one kind of problem.")
        if len(set(self.kinds)) < len(self.kinds):
            raise InputError("Name each kind of problem once. For more problems, add variants.")
        if type(self.variants) is not int or not 1 <= self.variants <= MOST_VARIANTS:
            raise InputError(
                f"A worksheet has 1 to {MOST_VARIANTS} variants, not {quote(str(self.variants))}."
            )
        if len(self.trees) > MOST_TREES:
            raise InputError(f"A worksheet has at most {MOST_TREES} trees of your own.")

    @property
    def name(self) -> str:
        return " ".join(CONTROL.sub(" ", self.title).split()) or "Game-tree search"

    @property
    def named_trees(self) -> list[tuple[str, str]]:
        """The text of each tree, after the name of the file from which `command` reads it."""
        names = self.tree_files or [f"tree-{n + 1}.txt" for n in range(len(self.trees))]
        return list(zip(names, self.trees, strict=True))

    def command(self, output: str) -> str:
        """The shell command that makes this sheet again."""
        words = ["minimax", "worksheet", "--seed", self.seed, "--variants", self.variants]
        words += ["--kinds", *self.kinds, "--level", self.level]
        # A rule that is left out may be set by a tree's own text.
        rules = self.settings if self.trees else vars(Settings.of(self.settings))
        for name in (*Pruning.conventions, "format"):
            if rules.get(name):
                words += [f"--{name}", rules[name]]
        if self.windows:
            words.append("--windows")
        if self.edition != Worksheet.edition:
            words += ["--edition", self.edition]
        if self.trees:
            words += ["--trees", *[file for file, _ in self.named_trees]]
        title = f" --title={shlex.quote(self.name)}" if self.title else ""
        # The output comes last, so that a command that is copied in part is refused.
        return f"{shlex.join(map(str, words))}{title} -o {shlex.quote(output)}"

    def notes(self) -> list[str]:
        """What was assumed, or left unused, in reading the trees."""
        trees = [read_for_search(text, None, self.settings)[0] for text in self.trees]
        return [
            f"In tree {number}: {note}"
            for number, tree in enumerate(trees, 1)
            for note in [*[ambiguity.say for ambiguity in tree.ambiguities], *tree.notes]
        ]

    @cached_property
    def _first_specs(self) -> list[Spec]:
        """What names each problem of the first variant."""
        plain = Spec(
            self.kinds[0], self.level, self.seed, "", self.settings, self.windows, self.edition
        )
        if not self.trees:
            return [replace(plain, kind=kind) for kind in self.kinds]
        specs = []
        for number, text in enumerate(self.trees, 1):
            own = replace(plain, kind=Spec.kind, text=text)
            try:
                kinds = suited_kinds(own, self.kinds)
                make_problem(replace(own, kind=kinds[0]))  # so that a refusal names the tree
            except AmbiguousError as error:
                raise InputError(f"In tree {number}: {error} {_HOW_TO_ANSWER}") from None
            except InputError as error:
                raise InputError(f"In tree {number}: {error}") from None
            specs += [replace(own, kind=kind) for kind in kinds]
        return specs

    @cached_property
    def _made(self) -> list[list[SetProblem]]:
        """The variants made so far. They are no field, since the fields travel as JSON."""
        return []

    def first_variants(self, count: int) -> list[list[SetProblem]]:
        """The problems of the first `count` variants. Each variant is made only once."""
        for index in range(len(self._made), min(count, self.variants)):
            specs = [replace(spec, seed=self.seed + index) for spec in self._first_specs]
            make = shuffled_problem if self.trees and index > 0 else make_problem
            self._made.append(
                [
                    SetProblem(index + 1, number, spec, make(spec))
                    for number, spec in enumerate(specs, 1)
                ]
            )
        return self._made[:count]

    @property
    def problems(self) -> list[list[SetProblem]]:
        """All the problems, by variant."""
        return self.first_variants(self.variants)
