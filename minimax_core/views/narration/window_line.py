"""The window of alpha-beta at each step, as places on a number line."""

from collections.abc import Mapping
from math import inf
from typing import TypedDict

from minimax_core.model.values import Value, show_value

Window = tuple[Value, Value, Value | None]  # α, β, and the value that the step is about

# The finite numbers lie between these percentages of the line, and −∞ and ∞ at its ends.
_FIRST, _LAST = 14, 86


class WindowLine(TypedDict):
    """Each number's label and its place from 0 to 100. A step has α, β and perhaps a value."""

    numbers: list[tuple[str, float]]
    steps: list[list[int]]  # as places in `numbers`


def window_line(windows: Mapping[int, Window], step_count: int) -> WindowLine:
    """Place each step's window on one line. A step without a window keeps the one before."""
    met = {number for window in windows.values() for number in window if number is not None}
    finite = sorted(met - {-inf, inf})
    numbers = [-inf, *finite, inf]
    order = {number: place for place, number in enumerate(numbers)}
    steps = [[order[number] for number in windows.get(0, (-inf, inf, None)) if number is not None]]
    for step in range(1, step_count):
        known = [order[number] for number in windows.get(step, ()) if number is not None]
        steps.append(known or steps[-1][:2])
    places = [0, *_places(finite), 100]
    labels = [(show_value(number), place) for number, place in zip(numbers, places, strict=True)]
    return {"numbers": labels, "steps": steps}


def _places(numbers: list[Value]) -> list[float]:
    """Space numbers half by size and half by rank, so that a huge one does not crowd the rest."""
    if len(numbers) < 2:
        return [50] * len(numbers)
    span, last = numbers[-1] - numbers[0], len(numbers) - 1
    shares = [(float((n - numbers[0]) / span) + rank / last) / 2 for rank, n in enumerate(numbers)]
    return [round(_FIRST + share * (_LAST - _FIRST), 1) for share in shares]
