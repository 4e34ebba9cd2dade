"""Reads trees drawn from the top down with `/`, `|` and `\\`, or with bars such as `┌──┴──┐`."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import islice, pairwise, zip_longest

from minimax_core.formats.captions import is_caption
from minimax_core.formats.reading import LINE, Reading, splice
from minimax_core.formats.stages.keys import player_in
from minimax_core.formats.stages.labels import read_labels
from minimax_core.formats.stages.strokes import (
    WIDEST,
    Segment,
    ends_of,
    fans_of,
    is_connector,
    labels_in,
    nearest_to,
    strokes_in,
)
from minimax_core.model.errors import InputError, quote
from minimax_core.model.tree import Node
from minimax_core.model.values import is_number

_ONLY_STROKES = r"[ \t_]*+[/\\|╱╲│][/\\|╱╲│_ \t]*+(?=$|#)"
_ROW_OF_STROKES = re.compile(
    rf"(?m)^(?:{_ONLY_STROKES}|[ \t_]*+(?:[\w.]{{1,6}} ?)?"
    r"(?:[/╱][^\n]{0,400}?[\\╲]|[┌╭]─*+[┴┼┬]|\+-++\+-))"
)
_TALLEST = 200
_LOOSE_STROKE = "This stroke of the drawing leads to nothing. Add its node."
_TOO_LARGE = f"A drawing has at most {WIDEST:,} columns and {_TALLEST} lines, the limit."


def is_drawing(reading: Reading) -> bool:
    code = reading.find(_with_all_strokes)
    row = _ROW_OF_STROKES.search(code)
    return bool(row and is_connector(code[row.start() : row.start() + WIDEST].partition("\n")[0]))


def _with_all_strokes(reading: Reading) -> str:
    """Return the code, with each row of strokes put back that `//` made look like a comment."""
    code, rows = reading.code, []
    for row in re.finditer(rf"(?m)^(?=.*?//){_ONLY_STROKES}", reading.body):
        above = code[code.rfind("\n", 0, max(0, row.start() - 1)) + 1 : row.start()]
        if above.strip() or "\\" in row[0]:
            rows.append((*row.span(), row[0]))
    return splice(code, rows)


def read_drawing(reading: Reading) -> Node:
    """Go down the drawing line by line, and follow each stroke from its parent to its child."""
    lines = _lines_of_drawing(reading)
    reading.keep_only([(lines[0].start(), lines[-1].end())])
    strokes: list[Segment] = []
    labels: list[Segment] = []
    root = None
    for line in lines:
        if is_connector(line[0]):
            row = strokes_in(reading, line)
            if root is None:
                labels = _fit_root(reading, labels, row)
                root = labels[0].node
            strokes = (
                _continue_strokes(reading, strokes, row)
                if strokes
                else _start_strokes(reading, labels, row)
            )
        elif strokes:
            labels = _end_strokes(reading, strokes, labels_in(line))
            strokes = []
        elif labels:
            _add_to_labels(reading, labels, labels_in(line))
        else:
            labels = labels_in(line)
    if strokes or root is None:
        offset = strokes[0].offset if strokes else lines[0].start()
        raise reading.error(offset, _LOOSE_STROKE)
    for node in root.walk():
        node.children.sort(key=lambda child: child.index)
    read_labels(reading, root)
    return root


def _lines_of_drawing(reading: Reading) -> list[re.Match[str]]:
    """Return the lines from the root's label, if it has one, to the last line of a leaf."""
    code = reading.find(_with_all_strokes)
    first = _ROW_OF_STROKES.search(code)
    if not first:
        raise reading.error(0, "A drawing has its root on top, and / | \\ under it. Add them.")
    start = code.rfind("\n", 0, max(0, first.start() - 5000)) + 1
    above = list(LINE.finditer(code, start, first.start()))
    start = first.start()
    while above and is_connector(above[-1][0]):
        start = above.pop().start()
    if above and not re.search(r"(?:[^\W\d]{2,}\W{1,2}){4}|\w:\s*$", above[-1][0][:WIDEST]):
        start = above[-1].start()
    top, *below = islice(LINE.finditer(code, start), _TALLEST + 1)
    lines = [top]
    spacing = reading.text.count("\n", top.end(), below[0].start()) if below else 1
    for line, following in zip_longest(below, below[1:]):
        if max(len(line[0].rstrip()), len(top[0].rstrip())) > WIDEST:
            raise reading.limit_error(line.start(), _TOO_LARGE)
        is_linked = is_connector(line[0]) or is_connector(lines[-1][0])
        is_apart = reading.text.count("\n", lines[-1].end(), line.start()) > spacing
        leads_on = following and is_connector(following[0]) and not is_apart
        if not (is_linked or leads_on or (not is_apart and _is_second_line(line, lines[-1]))):
            break
        lines.append(line)
    if len(lines) > _TALLEST:
        raise reading.limit_error(lines[-1].start(), _TOO_LARGE)
    return lines


def _is_second_line(line: re.Match[str], above: re.Match[str]) -> bool:
    """Tell whether each word stands under a label, as values do under the names of leaves."""
    labels, words = labels_in(above), labels_in(line)
    is_under = [nearest_to(labels, word.middle).distance(word.middle) <= 1.5 for word in words]
    under = [word.text for word, is_placed in zip(words, is_under, strict=True) if is_placed]
    # Longer words are a sentence, unless each label has one.
    is_sentence = any(re.search(r"[^\W\d]{3}", word) and not is_number(word) for word in under)
    if is_sentence and len(under) == len(labels):
        is_sentence = is_caption(line[0]) or any(map(player_in, under))
    return bool(labels) and all(is_under[1:-1] or is_under) and not is_sentence


def _fit_root(reading: Reading, labels: list[Segment], strokes: list[Segment]) -> list[Segment]:
    """Pick the root among the labels of the top line, or make one if there is no such line."""
    if not labels:
        first, last = strokes[0], strokes[-1]
        return [Segment("", first.left, last.right, first.offset, Node(offset=first.offset))]
    labels = _join(labels, count=1)
    root = nearest_to(labels, (strokes[0].left + strokes[-1].right) / 2)
    _read_margin(reading, [label for label in labels if label is not root], [root])
    return [root]


def _join(labels: list[Segment], count: int) -> list[Segment]:
    """Join words that are one space apart into one label, but leave at least `count` labels."""
    joined = labels[:1]
    for before, label in pairwise(labels):
        are_values = all(re.fullmatch(r"[-−+(\[]*[\d.]+[)\]]?", p.text) for p in (before, label))
        if len(labels) > count and label.left - before.right == 2 and not are_values:
            last = joined[-1]
            last.text = last.node.name = f"{last.text} {label.text}"
            last.right = label.right
        else:
            joined.append(label)
    return joined if len(joined) >= count else labels


def _read_margin(reading: Reading, margin: list[Segment], labels: list[Segment]) -> None:
    """Give a level the player that a word beside it names. Other such words are unused."""
    for segment in margin:
        words = re.findall(r"[^\W\d]+", segment.text)
        players = {player for word in words if (player := player_in(word))}
        if len(players) == 1:
            for label in labels:
                label.node.stated_player = next(iter(players))
        else:
            reading.unused.append((segment.offset, segment.text))


def _start_strokes(
    reading: Reading, labels: list[Segment], strokes: list[Segment]
) -> list[Segment]:
    """Give each stroke the node above it."""
    fans = fans_of(strokes)
    if len(fans) == len(labels) and all(fan[0].lean < 0 < fan[-1].lean for fan in fans):
        for label, fan in zip(labels, fans, strict=True):
            for stroke in fan:
                stroke.node = label.node
        return strokes
    for stroke in strokes:
        stroke.node = _above(reading, labels, stroke).node
    counts = Counter(stroke.node for stroke in strokes)
    if any(stroke.lean and counts[stroke.node] == 1 for stroke in strokes):
        say = "A label with one slanted stroke below it is taken for a node, not a move."
        reading.confirm(strokes[0].offset, say)
    for before, stroke in pairwise(strokes):
        if stroke.node is before.node and stroke.lean < before.lean:
            raise _unclear_stroke(reading, stroke)
    return strokes


def _above(reading: Reading, segments: list[Segment], stroke: Segment) -> Segment:
    """Return the segment that a stroke comes from: for `/` above it or to its right, and so on."""
    if stroke.lean < 0:
        place = bisect_left(segments, stroke.left, key=lambda segment: segment.right)
    elif stroke.lean > 0:
        place = bisect_left(segments, stroke.left + 1, key=lambda segment: segment.left) - 1
    else:
        joint = re.search("[┴┼|]", stroke.text)
        column = stroke.left + joint.start() if joint else stroke.middle
        nearest = nearest_to(segments, column)
        if len(segments) > 1 and nearest.distance(column) > max(2, len(stroke.text) / 2):
            raise _unclear_stroke(reading, stroke)
        return nearest
    if not 0 <= place < len(segments):
        raise _unclear_stroke(reading, stroke)
    return segments[place]


def _continue_strokes(
    reading: Reading, above: list[Segment], strokes: list[Segment]
) -> list[Segment]:
    """Give each stroke the node of the stroke that it continues from the line above."""
    are_lines = all(len(segment.text) == 1 for segment in above + strokes)
    fans = fans_of(strokes)
    if are_lines and len(above) == len(strokes):
        sources = above
    elif are_lines and len(above) == len(fans):
        sources = [source for source, fan in zip(above, fans, strict=True) for _ in fan]
    elif are_lines:
        sources = [nearest_to(above, stroke.middle - stroke.lean) for stroke in strokes]
    else:
        sources = [_above(reading, above, stroke) for stroke in strokes]
    _check_all_lead_on(reading, above, sources)
    siblings, continuations = Counter(segment.node for segment in above), Counter(sources)
    for source, stroke in zip(sources, strokes, strict=True):
        forks = continuations[source] > 1 or len(stroke.text) > 1
        if forks and len(source.text) == 1 and (source.lean or siblings[source.node] > 1):
            # An edge that forks ends in a node without a label.
            fork = Node(offset=source.offset)
            _attach(source, fork)
            source.node, source.move, source.text = fork, "", "  "
        stroke.node, stroke.move = source.node, f"{source.move} {stroke.move}".strip()
    return strokes


def _attach(stroke: Segment, child: Node) -> None:
    """Add a child at a stroke's end. Its `index` holds its column, by which siblings are sorted."""
    child.move, child.index = stroke.move, stroke.left
    stroke.node.children.append(child)


def _end_strokes(reading: Reading, strokes: list[Segment], labels: list[Segment]) -> list[Segment]:
    """Make each label a child of the node that its stroke comes from."""
    ends = [end for stroke in strokes for end in ends_of(stroke)]
    labels = _join(labels, len(ends))
    spare = len(labels) - len(ends)
    if spare < 0:
        unmatched = max(
            ends, key=lambda e: nearest_to(labels, e.middle).distance(e.middle) if labels else 0
        )
        raise reading.error(unmatched.offset, _LOOSE_STROKE)
    first = min(
        range(min(spare, 20) + 1),
        key=lambda n: sum(
            p.distance(e.middle + e.lean) for p, e in zip(labels[n:], ends, strict=False)
        ),
    )
    margin = labels[:first] + labels[first + len(ends) :]
    labels = labels[first : first + len(ends)]
    for segment in margin:
        is_near = nearest_to(labels, segment.middle).distance(segment.middle) < 5
        if is_near and re.fullmatch(r"[-−+(\[]*[\d./]+[)\]]?", segment.text):
            raise reading.error(
                segment.offset,
                f"No stroke of the drawing leads to {quote(segment.text)}. "
                "Draw one for each child.",
            )
    _read_margin(reading, margin, labels)
    for end, label in zip(ends, labels, strict=True):
        _attach(end, label.node)
    return labels


def _add_to_labels(reading: Reading, labels: list[Segment], words: list[Segment]) -> None:
    """Add each word of a further line to the label above it."""
    added_to = None
    for word in words:
        label = nearest_to(labels, word.middle) if labels else None
        if label and label.distance(word.middle) <= 1.5:
            label.node.name += (" " if label is added_to else "\n") + word.text
            added_to = label
        else:
            reading.unused.append((word.offset, word.text))


def _check_all_lead_on(reading: Reading, strokes: list[Segment], continued: list[Segment]) -> None:
    if ended := set(strokes).difference(continued):
        raise _unclear_stroke(reading, min(ended, key=lambda stroke: stroke.offset))


def _unclear_stroke(reading: Reading, stroke: Segment) -> InputError:
    return reading.error(
        stroke.offset,
        "It is not clear which nodes this stroke of the drawing joins. Move it under its parent.",
    )
