"""Writes the widgets' types, and their lists of games and algorithms, from the core's own.

So a job whose arguments or result no longer suit a widget fails the type check.
"""

import inspect
import json
import os
import sys
from collections import abc
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

ROOT = Path(__file__).resolve().parents[2]
OUTPUT = ROOT / "site_src" / ".build"

_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_PLAIN |= {Any: "unknown", object: "unknown"}


class Declarations:
    """The TypeScript interfaces of the Python classes met so far."""

    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.interfaces: list[str] = []

    def type_of(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return str(arguments[1])
        if origin is NotRequired:
            return self.type_of(arguments[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type_of, arguments)))
        if origin in (list, abc.Sequence) or (origin is tuple and arguments[-1] is ...):
            return f"Array<{self.type_of(arguments[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.type_of, arguments))}]"
        if origin in (dict, abc.Mapping):
            return f"Record<string, {self.type_of(arguments[1])}>"
        if hint in _PLAIN:
            return _PLAIN[hint]
        if isinstance(hint, type) and (is_typeddict(hint) or is_dataclass(hint)):
            return self._declare(hint)
        raise TypeError(f"{hint} has no JSON form. Use a TypedDict.")

    def record(self, hints: abc.Mapping[str, Any], optional: abc.Container[str]) -> str:
        members = [
            f"  {name}{'?' if name in optional else ''}: {self.type_of(hint)};\n"
            for name, hint in hints.items()
        ]
        return f"{{\n{''.join(members)}}}"

    def _declare(self, kind: Any) -> str:
        name: str = kind.__name__
        if name not in self.classes:
            self.classes[name] = kind
            hints = get_type_hints(kind, include_extras=True)
            optional = kind.__optional_keys__ if is_typeddict(kind) else ()
            summary = (kind.__doc__ or name).split("\n")[0]
            record = self.record(hints, optional)
            self.interfaces.append(f"/** {summary} */\nexport interface {name} {record}")
        elif self.classes[name] is not kind:
            raise TypeError(f"Two classes are called {name}. Rename one.")
        return name

    def job(self, job: abc.Callable[..., Any]) -> str:
        """Its arguments, its result and its reports of progress."""
        hints = get_type_hints(job, include_extras=True)
        result, report = hints.pop("return"), hints.pop("report", None)
        progress = self.type_of(get_args(report)[0][0]) if report else "never"
        parameters = inspect.signature(job).parameters
        optional = [name for name, p in parameters.items() if p.default is not p.empty]
        return f"[{self.record(hints, optional)}, {self.type_of(result)}, {progress}]"


def typescript() -> dict[str, str]:
    """The files by name. The games hold the shelf's rules, so only a board loads theirs."""
    from minimax_core.jobs import dispatch, menus
    from minimax_core.model.settings import Settings
    from minimax_core.results.view import InputProblem

    known = Declarations()
    for kind in (Settings, InputProblem, menus.CodeTask):
        known.type_of(kind)
    jobs = [
        f'"{family}.{name}": {known.job(job)};\n'
        for family in dispatch.FAMILIES
        for name, job in dispatch.jobs_of(family).items()
    ]
    games, algorithms = [
        f"export const {name}: {known.type_of(get_type_hints(facts)['return'])} = "
        f"{json.dumps(facts(), indent=2)};"
        for name, facts in (("GAMES", menus.game_facts), ("ALGORITHMS", menus.algorithm_facts))
    ]
    defaults = f"export const DEFAULT_SETTINGS: Settings = {json.dumps(vars(Settings()))};"
    parts = ["// Written by build/protocol.py.", *known.interfaces, algorithms, defaults]
    return {
        "protocol.ts": "\n\n".join([*parts, f"export interface Jobs {{\n{''.join(jobs)}}}\n"]),
        "games.ts": f'import type {{ GameFacts }} from "./protocol";\n\n{games}\n',
    }


def main() -> None:
    # A wheel is built where the core is not installed.
    sys.path.insert(0, str(ROOT))
    OUTPUT.mkdir(exist_ok=True)
    for name, text in typescript().items():
        # Another build may be reading the file.
        fresh = OUTPUT / f"{name}.{os.getpid()}"
        fresh.write_text(text, encoding="utf-8")
        fresh.replace(OUTPUT / name)


if __name__ == "__main__":
    main()
