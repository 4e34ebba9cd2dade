"""Reads Newick, in which a label follows its children: `((a:4,b:8)U,(c:1,d:6)V)S;`."""

import re

from minimax_core.formats.reading import Reading
from minimax_core.formats.stages.labels import read_labels
from minimax_core.model.tree import Node

_START = re.compile(r"""(?m)(?:^|[=:] *["']?)[ \t]*+(?=\(\s*+(?:\(|[^\s(),]*+ *[,:)]))""")
_SIGN = re.compile(r"[^\s(),:]: *[-−+.\d]|\)[^\W\d]\w*+ *[,;:)]|\)[^\W\d]\w*+\s*\Z")
_TOKEN = re.compile(r"""[(),;"]|(?:'[^'\n]*+'|[^\s(),;"]|[ \t]++(?=[^\s(),;]))++""")


def is_newick(reading: Reading) -> bool:
    start = _START.search(reading.code)
    if not start or re.search(r"[\[{]|->|→", reading.code):
        return False
    tree = reading.code[start.end() : start.end() + 20_000].partition("\n\n")[0]
    return bool(re.search("[,;]", tree) and _SIGN.search(tree)) and not re.match(
        r"\([^()]*\)(?:\s|$)(?!\s*\Z)", tree
    )


def read_newick(reading: Reading) -> Node:
    start = _START.search(reading.code)
    if not start:
        raise reading.error(0, "A Newick tree starts with “(”, as in ((3,5)B,(2,9)C)A;.")
    root = node = Node(offset=start.end())
    stack: list[Node] = []
    end = start.end()
    for token in _TOKEN.finditer(reading.code, start.end()):
        word, offset = token[0], token.start()
        is_ended = not stack and root.children
        if is_ended and (word in ';"' or "\n" in reading.code[end:offset]):
            break
        if word in "(,":
            if (word == "(" and (node.name or node.children)) or (word == "," and not stack):
                raise reading.error(offset, f"Newick allows no “{word}” here. Check the brackets.")
            if word == "(":
                stack.append(node)
            reading.count_node(offset, len(stack))
            node = Node(offset=offset + 1)
            stack[-1].children.append(node)
        elif word == ")":
            if not stack:
                raise reading.error(offset, "This “)” closes nothing. Remove it.")
            node = stack.pop()
        elif word in ';"':
            break
        else:
            node.name, node.offset = f"{node.name[:999]} {word}".replace("'", ""), offset
        end = token.end()
    if stack:
        raise reading.unclosed_error(stack[-1].offset, "Newick “(”", ")")
    reading.keep_only([(start.end(), end)])
    read_labels(reading, root)
    return root
