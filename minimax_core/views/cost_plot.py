"""How nodes and strategies grow with depth, on a scale where each step is a power of ten."""

from math import log10

from minimax_core.analysis.cost import node_count, strategy_digits

MOST_DEPTH = 10
_MOST_POWER = 16
_LEFT, _TOP, _WIDTH, _HEIGHT = 48, 30, 290, 190
_TICKS = {0: "1", 3: "10³", 6: "10⁶", 9: "10⁹", 12: "10¹²", 15: "10¹⁵"}


def _point(depth: float, power: float) -> tuple[float, float]:
    return _LEFT + depth * _WIDTH / MOST_DEPTH, _TOP + _HEIGHT * (1 - power / _MOST_POWER)


def _curve(kind: str, powers: list[float], depth: int) -> str:
    points = []
    for at, power in enumerate(powers):
        if power > _MOST_POWER:  # leave the plot where the line does
            share = (_MOST_POWER - powers[at - 1]) / (power - powers[at - 1])
            points.append(_point(at - 1 + share, _MOST_POWER))
            break
        points.append(_point(at, power))
    path = f'<path class="curve {kind}" d="M{"L".join(f"{x:.1f} {y:.1f}" for x, y in points)}"/>'
    if powers[depth] > _MOST_POWER:
        return path
    x, y = points[depth]
    return f'{path}<circle class="dot {kind}" cx="{x:.1f}" cy="{y:.1f}" r="5"/>'


def draw_cost(branching: int, depth: int) -> str:
    width, height = _LEFT + _WIDTH + 14, _TOP + _HEIGHT + 42
    parts = [
        f'<svg class="mm-svg mm-plot" viewBox="0 0 {width} {height}" style="--mm-width:{width}px" '
        f'role="img" aria-label="Nodes and strategies against depth, for {branching} moves a turn">'
    ]
    for power, label in _TICKS.items():
        y = _point(0, power)[1]
        parts.append(f'<path class="rule" d="M{_LEFT} {y:.1f}h{_WIDTH}"/>')
        parts.append(f'<text class="left note" x="{_LEFT - 8}" y="{y + 4:.1f}">{label}</text>')
    depths = range(MOST_DEPTH + 1)
    parts += [
        f'<text class="note" x="{_point(at, 0)[0]:.0f}" y="{_TOP + _HEIGHT + 19}">{at}</text>'
        for at in depths
    ]
    parts += [
        f'<text class="note" x="{_LEFT + _WIDTH / 2}" y="{height - 5}">depth d</text>',
        f'<path class="horizon" d="M{_point(depth, 0)[0]:.0f} {_TOP}v{_HEIGHT}"/>',
        _curve("strategies", [strategy_digits(branching, at, False) for at in depths], depth),
        _curve("nodes", [log10(node_count(branching, at)) for at in depths], depth),
        f'<path class="curve nodes" d="M{_LEFT} 11h24"/><text class="right" '
        f'x="{_LEFT + 30}" y="15">nodes</text>',
        f'<path class="curve strategies" d="M{_LEFT + 90} 11h24"/>',
        f'<text class="right" x="{_LEFT + 120}" y="15">Max’s full strategies</text></svg>',
    ]
    return "".join(parts)
