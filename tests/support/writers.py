"""A tree in each format that the core only reads."""

import json


def _named(tree):
    return {node: f"n{number}" for number, node in enumerate(tree.root.walk())}


def as_adjacency(tree):
    names = _named(tree)
    return "\n".join(
        f"{name}: [{', '.join(names[child] for child in node.children)}]"
        if node.children
        else f"{name} = {node.value}"
        for node, name in reversed(names.items())
    )


def as_cmput355(tree):
    letters = {node: chr(0x4E00 + number) for number, node in enumerate(tree.root.walk())}
    lines = [
        f"{name}: {''.join(letters[child] for child in node.children)}"
        if node.children
        else f"{name} {node.value}"
        for node, name in letters.items()
    ]
    return "\n".join(["".join(letters.values()), *lines])


def as_objects(tree):
    def describe(node):
        if not node.children:
            return {"id": node.title, "type": "LEAF", "value": str(node.value)}
        return {"type": node.player.name, "children": [describe(c) for c in node.children]}

    return json.dumps(describe(tree.root), indent=1)


def as_berkeley(tree):
    names = _named(tree)
    moves = [f"{names[node]} m{c} {names[c]}" for node in names for c in node.children]
    scores = [f"{name} {node.value}" for node, name in names.items() if not node.children]
    blocks = ["\n".join(lines) for lines in (moves, scores)]
    return (
        f'start_state: "n0"\nsuccessors: """\n{blocks[0]}\n"""\nevaluation: """\n{blocks[1]}\n"""'
    )
