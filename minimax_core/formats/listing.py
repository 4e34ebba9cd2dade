"""Reads listings with a node a line, under branches such as `├──`, `└─` or `|--`."""

import re

from minimax_core.formats.captions import CAPTION_WORD
from minimax_core.formats.reading import LINE, Reading
from minimax_core.formats.stages.exports import SHOWN, SHOWN_TUPLE, ExportedNode, restore_tree
from minimax_core.formats.stages.keys import player_in
from minimax_core.formats.stages.labels import SYMBOLS, read_labels
from minimax_core.formats.stages.titles import ask_title, offer_title
from minimax_core.model.formula import FORMULA
from minimax_core.model.tree import Node

# In `|--3` the dashes are all the branch's. A minus sign follows a space, or a line of ─.
_BRANCH = re.compile(
    r"(?m)^(?P<indent>[ \t│┃║|:]*?)(?P<branch>[├└┣┗╰╠╚][─━═]*+[┬►>]?(?:--++)?"
    r"|[|+`\\'](?:--++|-(?= )|__++)>?)"
    r"[ \t]*+(?P<label>(?:(?![┐┬┴┼┘┤]|[-+]\+[ \t]*$|--\+).)*+)$"
)
_REMARKS = r"  (?:← (?:best line|as good|here)|\((pruned|past the depth limit)\))"
_MARK = r"(?:[▲▼●]|[◆⬟⬢★](?=.*\[(?:node [A-Z]+, )?P\d+ moves))"
_EXPORTED = re.compile(
    rf"(?:(?P<move>.*?) → (?!.* → {_MARK}))?(?:(?P<player>{_MARK})(?: |$))?"
    r"(?P<name>.*?)"
    rf"(?:(?:^|(?<= ))(?P<value>[≤≥] {SHOWN})"
    rf"|(?: = |(?<=[▲▼●◆⬟⬢★→] )|^)(?P<exact>{SHOWN}|{SHOWN_TUPLE}|\[{SHOWN}, {SHOWN}\])"
    rf"|(?:^|(?<= ))= (?P<formula>{FORMULA}))?"
    r"(?: +\[(?:(?:node [A-Z]+|leaf L\d+′*)(?:, |(?=\])))?"
    r"(?P<remarks>(?:[αβh=] |try |Max[ ']|Min[ ']|P\d+ moves|[\d,]+ nodes)[^\[\]]*)?(?<!\[)\])?"
)


def is_listing(reading: Reading) -> bool:
    branches = (
        line
        for line in _BRANCH.finditer(reading.body)
        if re.search(r"[^\W_]|[∞▲▼●?]", line["label"])
    )
    first = next(branches, None)
    return bool(first and (first["branch"][0] in "└┗╰╚" or next(branches, None)))


def read_listing(reading: Reading) -> Node:
    body = reading.body
    first = _BRANCH.search(body)
    if not first:
        raise reading.error(0, "A listing has a branch such as ├── before each child. Add them.")
    above = re.sub(r"(?:\n[ \t│┃|]*)+\Z", "", body[max(0, first.start() - 2000) : first.start()])
    name = above.rpartition("\n")[2].lstrip()
    start = max(0, first.start() - 2000) + len(above) - len(name)
    root = Node(name=name.strip(), offset=start)
    end = _read_branches(reading, root, first.start())
    reading.keep_only([(start, end)])
    if (
        re.match("(?:.{0,30} → )?" + _MARK, root.name)
        and first["branch"] in ("├─", "└─")
        and _are_exported(root)
    ):
        restore_tree(reading, root, {node: _exported_node(node) for node in root.walk()})
        return root
    if len(root.children) == 1 and (not root.name or _is_title(reading, root)):
        root = root.children[0]  # the root has a branch too
    for node in root.walk():
        if len(parts := [p.strip() for p in re.split(r"--?>|→", node.name, maxsplit=1)]) > 1:
            has_player = any(
                SYMBOLS.get(w) or player_in(w) for w in re.findall(r"\w+|\S", parts[0])
            )
            lists_leaves = re.fullmatch(r"\[?[-−\d.]+(?:,? [-−\d.]+)+\]?", parts[1])
            is_result = (
                node is root
                or (has_player and node.children)
                or lists_leaves
                or (node.children and re.fullmatch(SHOWN, parts[1]))
            )
            if is_result:
                node.move, node.name = "", " = ".join(parts)
            else:
                node.move, node.name = parts
    read_labels(reading, root)
    return root


def _is_title(reading: Reading, top: Node) -> bool:
    if not top.children[0].children:
        return False
    if re.match(CAPTION_WORD, top.name):
        return offer_title(reading, top.name, "the root")
    return len(top.name.split()) > 3 and ask_title(reading, top.offset, top.name)


def _read_branches(reading: Reading, root: Node, start: int) -> int:
    """Add a node under `root` for each line with a branch, and return where those lines end."""
    stack = [(-1, root)]
    end = start
    fewest_dashes = min(b["branch"].count("-") for b in _BRANCH.finditer(reading.body, start))
    for line in LINE.finditer(reading.body, start):
        branch = _BRANCH.match(reading.body, line.start(), line.end())
        if not branch:
            if line[2].strip(" \t│┃║|")[:1] in ("", "#"):
                continue
            is_last = not _BRANCH.search(reading.body, line.end(), line.end() + 300)
            if is_last or (not line[1] and line[2][0] not in "│┃║|" and _is_closed(reading, end)):
                break
            raise reading.error(line.start(2), "This line of the listing has no branch. Add ├──.")
        column = closed = len(branch["indent"].expandtabs(4))
        while stack[-1][0] >= column - 1 and len(stack) > 1:
            closed = stack.pop()[0]
        if abs(closed - column) > 1:
            raise reading.error(
                branch.start("branch"),
                "This branch lines up with none above it. Move it into line.",
            )
        reading.count_node(line.start(), len(stack))
        is_joined = branch.end("branch") == branch.start("label") and branch["label"][:1].isdigit()
        if is_joined and branch["branch"].count("-") > fewest_dashes:
            reading.confirm(branch.end("branch") - 1, "This dash may be a minus sign.")
        node = Node(name=branch["label"].rstrip(), offset=branch.start("label"))
        stack[-1][1].children.append(node)
        stack.append((column, node))
        end = line.end()
    return end


def _is_closed(reading: Reading, end: int) -> bool:
    """Tell whether the line that ends here is a last child's."""
    line = reading.body[reading.body.rfind("\n", 0, end) + 1 : end]
    return not re.search("[├┣╠│┃║]", line)


def _are_exported(root: Node) -> bool:
    """Tell whether this may be our own export, which has short labels and marks inner nodes."""
    return all(
        len(node.name) < 2000 and (re.search(_MARK, node.name) or not node.children)
        for node in root.walk()
    )


def _exported_node(node: Node) -> ExportedNode:
    """Take apart a line of this project's own export, and set the node's name, move and player."""
    is_skipped = any(re.findall(_REMARKS, node.name))
    line, node.name = re.sub(_REMARKS, "", node.name), ""
    parts = _EXPORTED.fullmatch(line)
    if not parts or re.fullmatch(r"… [\d,]+ more", line):
        return ExportedNode(is_gap=True)
    node.move, node.name = parts["move"] or "", parts["name"].strip()
    node.stated_player = SYMBOLS.get(parts["player"])
    remarks = re.split(r", (?![^()]*\))", parts["remarks"]) if parts["remarks"] else []
    value = parts["value"] or parts["exact"] or parts["formula"] or ""
    return ExportedNode(value, remarks, is_skipped=is_skipped)
