"""The worker's one entry point: a job's name and JSON arguments in, a JSON reply out."""

import json
from collections.abc import Callable
from typing import Any

from minimax_core.app import tree_jobs
from minimax_core.model.errors import InputError

JOBS: dict[str, Callable[..., dict[str, Any]]] = {
    "tree.view": tree_jobs.view,
    "tree.edit": tree_jobs.edit,
    "tree.whatIf": tree_jobs.what_if,
    "tree.conventions": tree_jobs.conventions,
    "tree.ordering": tree_jobs.ordering,
    "tree.export": tree_jobs.export,
    "tree.result": tree_jobs.result,
    "tree.generate": tree_jobs.generate,
    "file.decode": tree_jobs.decode,
}


def run_job(name: str, arguments: str, report: Callable[[str], None] | None = None) -> str:
    """Reply with `{"result": …}` or, for bad input, `{"error": {message, line, column}}`."""
    try:
        reply = {"result": JOBS[name](**json.loads(arguments))}
    except InputError as error:
        reply = {"error": {"message": error.message, "line": error.line, "column": error.column}}
    return json.dumps(reply, separators=(",", ":"))
