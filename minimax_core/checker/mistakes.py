"""Known wrong algorithms. A program that agrees with one on every tree likely shares its fault."""

from math import inf

from minimax_core.checker.cases import Case, Twig

_ANY = {
    "always-max": "Every node takes the largest value. Min must take the smallest: does the turn "
    "pass to the other player in each recursive call?",
    "always-min": "Every node takes the smallest value. Max must take the largest.",
    "swapped-players": "Max takes the smallest value and Min the largest. Swap them.",
    "same-player": "The turn never passes: the root's player chooses at every level.",
    "min-keeps-turn": "Min never passes the turn. Its recursive call must say that Max moves.",
    "max-keeps-turn": "Max never passes the turn. Its recursive call must say that Min moves.",
    "forgets-zero": "A best value of 0 is taken for no value yet. Test it with `is None`.",
    "root-is-max": "Max always moves first in your search, even when the call says that Min does.",
    "first-child": "Only the first child counts. Is the return or a break inside the loop?",
    "last-child": "Only the last child counts. Compare each child with the best value so far, and "
    "set that up before the loop.",
    "two-children": "Only the first two children count. A node may have any number.",
    "skips-first": "The first child is skipped. Check where the loop starts.",
    "skips-last": "The last child is skipped. Check where the loop ends.",
    "truncates": "Values are cut to whole numbers. Compare and return them as they are.",
    "rounds": "Values are rounded. Compare and return them as they are.",
}
_BY_EXERCISE = {
    "minimax": {},
    "alphabeta": {
        "cut-reversed": "It prunes too much, because the cut-off test is the wrong way round. "
        "Stop when alpha >= beta.",
        "swapped-bounds": "It prunes too much: your Max changes beta, and your Min alpha. "
        "Max should raise alpha, and Min should lower beta.",
        "swapped-arguments": "It prunes too much: alpha and beta change places in the recursive "
        "call. Only negamax swaps them, and it negates them too.",
    },
    "negamax": {
        "leaf-sign": "A leaf holds Max's score, and you return it for either player. Return "
        "color * node.",
        "no-negation": "A child's value is for the other player. Negate it before you compare.",
        "negates-result": "The minus sign is outside the max. Negate each child's value first, "
        "and take the largest of those.",
        "same-color": "The recursive call keeps the same color. Pass -color.",
        "max-view": "You return the value to Max. Negamax returns it to the player who moves.",
    },
    "depth-limited": {
        "alternates": "Your search assumes that turns alternate. A player may move twice, so ask "
        "game.player(state) at every state.",
        "limit-first": "The depth limit is tested before the end of the game. A finished game "
        "has a score, even at depth 0.",
        "always-estimates": "A finished game gets an estimate. It is worth game.score(state).",
        "never-estimates": "At the depth limit you ask for the score, but the game is not over. "
        "Use game.estimate(state).",
        "no-limit": "The search ignores the limit. Stop when depth is 0.",
        "same-depth": "The depth never goes down. Pass depth - 1 to the recursive call.",
        "too-deep": "The search goes one move too deep. Stop when depth is 0.",
        "too-shallow": "The search stops one move early. Stop when depth is 0, not 1.",
    },
}


def known_mistakes(exercise: str) -> dict[str, str]:
    return _BY_EXERCISE[exercise] | _ANY


def wrong_answer(
    exercise: str, mistake: str, case: Case, start: tuple[float, float] = (-inf, inf)
) -> float:
    """What a search with this mistake returns. `start` holds Max's and Min's first best value."""

    def search(twig: Twig, is_max: bool, depth: float, alpha: float, beta: float) -> float:
        if not twig.children or depth <= 0:
            return _leaf_value(mistake, twig, depth)
        takes_max = {"always-max": True, "always-min": False, "swapped-players": not is_max}.get(
            mistake, is_max
        )
        best = start[0] if takes_max else start[1]
        for child in twig.children[_CHILDREN.get(mistake, slice(None))]:
            keeps_turn = ("same-player", "max-keeps-turn" if is_max else "min-keeps-turn")
            stays = mistake in keeps_turn or (child.again and mistake != "alternates")
            window = (beta, alpha) if mistake == "swapped-arguments" else (alpha, beta)
            value = search(child, is_max == stays, depth - (mistake != "same-depth"), *window)
            best = value if mistake == "forgets-zero" and not best else best
            best = max(best, value) if takes_max else min(best, value)
            if takes_max != (mistake == "swapped-bounds"):
                alpha = max(alpha, best)
            else:
                beta = min(beta, best)
            is_cut = alpha <= beta if mistake == "cut-reversed" else alpha >= beta
            if is_cut and mistake in _BY_EXERCISE["alphabeta"]:
                break
        return best

    def negamax(twig: Twig, color: int) -> float:
        if not twig.children:
            return _leaf_value(mistake, twig, inf) * (1 if mistake == "leaf-sign" else color)
        sign = 1 if mistake == "no-negation" else -1
        below = color if mistake == "same-color" else -color
        children = twig.children[_CHILDREN.get(mistake, slice(None))]
        if mistake == "negates-result":
            return -max([negamax(child, below) for child in children])
        return max([start[0], *[sign * negamax(child, below) for child in children]])

    if exercise == "negamax" and mistake != "max-view":
        return negamax(case.twig, 1 if case.maximizing else -1)
    depth = inf if case.depth is None else case.depth + _EXTRA_DEPTH.get(mistake, 0)
    return search(case.twig, case.maximizing or mistake == "root-is-max", depth, -inf, inf)


_CHILDREN = {
    "first-child": slice(1),
    "last-child": slice(-1, None),
    "two-children": slice(2),
    "skips-first": slice(1, None),
    "skips-last": slice(-1),
}
_EXTRA_DEPTH = {"no-limit": inf, "too-deep": 1, "too-shallow": -1}


def _leaf_value(mistake: str, twig: Twig, depth: float) -> float:
    if twig.children and mistake == "never-estimates":
        return 0
    is_guessed = mistake == "always-estimates" or (mistake == "limit-first" and depth == 0)
    if is_guessed and not twig.children:
        return 0
    if mistake == "truncates":
        return int(twig.value)
    return round(twig.value) if mistake == "rounds" else twig.value
