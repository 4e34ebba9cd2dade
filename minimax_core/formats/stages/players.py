"""Finds the players that a text states only in passing: in a sentence, a comment or a name."""

import re

from minimax_core.formats.leftovers import Statement, confirm_words, is_program, statements, use
from minimax_core.formats.reading import PLAYER_WORDS, Reading
from minimax_core.formats.stages.setting_lines import inner_levels
from minimax_core.model.errors import quote
from minimax_core.model.game import CHANCE, MAX, MIN, Player
from minimax_core.model.tree import Node

_PLAYER = r"(max|min)(?:imi[sz](?:er|ing))?\b"
_FIRST_MOVE = (
    r"(?i)(?<!of the )(?<!below the )"
    rf"\broot(?:\s++node)?(?:\s++is(?:\s++an?)?\s|\s*+:)\s*+{_PLAYER}"
    rf"|\b{_PLAYER}(?:\s++player)?\s++"
    r"(?:(?:moves|plays|goes)\s++first|starts|to\s++move|is\s++at\s++the\s++root)"
)
_FIRST_LINE = rf"(?im)^{_PLAYER}(?: root)?:?$"
_CONDITION = r"(?i)\b(?:if|when|suppose|not)\b[^.\n]*$"
# Min is often named only as the second player, or in the search's name.
_MENTION = (
    r"(?i)\b(?:min(?:[ /-]| and | or )?max|(?:child|below|second|opponent)[^.\n]{0,40}?min|\d ?min)"
    rf"|\b{_PLAYER}"
)
_SECOND_STARTS = (
    r"(?im)\b(?:player\s*+(?:2|two)|second\s++player|opponent|min)(?:['’]s\s++turn|\s++"
    r"(?:(?:\w++\s++){0,2}first|starts|begins|to\s++move|is\s++at\s++the\s++root))"
    r"|\b(?:start|begin)\w*+\s++with\s++min\b|\bmax\s++(?:\w++\s++){0,2}second"
    r"|(?<=[,(] )(?:is_?)?max\w*+(?: *: *bool)? *= *false(?=[^()\n]*+\) *+(?::|->))"  # a default
    r"""|^["']?(?:is_?)?(?:max\w*+["']?\s*+[:=]\s*+false|min\w*+["']?\s*+[:=]\s*+true)"""
)
_CHANCE = r"(?i)\b(chance|probabilit\w+|expectim\w+|at random|randomly)\b"
_ODDS_LIST = r"(?i)\b(?:prob\w*+|odds)(?=\s*+=\s*+[\[({])"
_OTHER_RULES = (
    r"(?i)\b(?:costs?\b|(?:lower|smaller) is better|swap\w*+ \w++|right[ -]to[ -]left"
    r"|not (?:an? )?max\b|all (?:the )?nodes are \w++|first player(?: \w++){0,3} minimi[sz]es?\b)"
)
_STYLE = r"(?i)(max|min)(?!imum|imax|len|max|ipage)"
_TELLING_KEY = r"(?i)prob|odds|chance|weight|player|turn\b"
NAMES_OR_TURNS = {
    "usual-players": "turns that alternate",
    "stated-players": "names that say who moves",
}
_WITHOUT_WORDS = {"usual-players": "a tree without them"}
_IN_NAMES = {word: player for word, player in PLAYER_WORDS.items() if word != "exp"}
_IN_NAMES |= dict.fromkeys(("random", "nature", "avg", "average"), CHANCE)


def take_first_player(reading: Reading, root: Node, first: Player) -> None:
    """Give the root the player that a sentence puts there, and ask about one that only may."""
    said = statements(reading, _FIRST_LINE) + statements(reading, _FIRST_MOVE, in_comments=True)
    said = [
        s
        for s in said
        if not re.search(_CONDITION, reading.text[max(0, s.offset - 100) : s.offset])
    ]
    said = [statement for statement in said if not statement.is_comment] or said
    if root.stated_seat is not None:
        return
    if len({statement.said for statement in said}) != 1:
        _doubt_first_player(reading, root, first)
        return
    statement, player = said[0], PLAYER_WORDS[said[0].said]
    use(reading, said)
    if player is (root.stated_player or first):
        return
    if statement.is_comment:
        ask_who_starts(reading, root, statement, player)
    elif root.stated_player:
        say = f"{quote(statement.words)} does not fit a root that is {root.stated_player.name}."
        reading.confirm(statement.offset, say)
    else:
        say = f"The words around the tree put {player.name} at the root."
        if reading.offer(say, "stated-players", _WITHOUT_WORDS) == "stated-players":
            root.stated_player = player


def _doubt_first_player(reading: Reading, root: Node, first: Player) -> None:
    """Ask who moves first if the unused words, or the names of styles, have Min before Max."""
    mentions = [] if is_program(reading) else statements(reading, _MENTION)
    mentions[:0] = [s._replace(said="min") for s in statements(reading, _SECOND_STARTS)]
    for key in reading.unused_keys:
        if style := re.search(_STYLE, key):
            mentions.append(Statement(reading.text.find(key), key, style[1].lower(), False))
    mention = next((mention for mention in mentions if mention.said in PLAYER_WORDS), None)
    if mention and mention.said == "min" and first is MAX:
        ask_who_starts(reading, root, mention, MIN)


def ask_who_starts(reading: Reading, root: Node, statement: Statement, player: Player) -> None:
    """Ask whether a statement puts a player at a root that states none."""
    if root.stated_player or "minimax-outline" in reading.body:
        return
    readings = {
        "usual-players": f"{player.opponent.title} moving first",
        "stated-players": f"{player.title} moving first",
    }
    say = f"{quote(statement.words)} may mean that {player.title} moves first."
    if reading.ask(statement.offset, say, readings) == "stated-players":
        root.stated_player = player


def doubt_chance(reading: Reading, root: Node, first: Player) -> None:
    """Ask about words and keys on chance, turns and scores that the tree knows nothing of."""
    for key in reading.unused_keys:
        if re.search(_TELLING_KEY, key):
            reading.confirm(reading.text.find(key), f"Nothing was made of the key {quote(key)}.")
    confirm_words(reading, _ODDS_LIST if is_program(reading) else _OTHER_RULES)
    mentions = [] if is_program(reading) else statements(reading, _CHANCE)
    if mentions and not any(node.stated_player is CHANCE for node in root.walk()):
        say = f"The text says {quote(mentions[0].words)}, and its tree has no chance node."
        is_one_move = not any(child.children for child in root.children)
        place = "at the root" if is_one_move else "in place of Min"
        readings = {"no-odds": "a game of Max and Min", "odds": f"chance {place}"}
        if reading.ask(mentions[0].offset, say, readings) == "odds":
            use(reading, mentions)
            put_chance_for_min(root, MIN if is_one_move else root.stated_player or first)


def put_chance_for_min(root: Node, first: Player) -> None:
    turns = (CHANCE, MAX) if first is MIN else (MAX, CHANCE)
    for depth, level in enumerate(inner_levels(root)):
        for node in level:
            node.stated_player = turns[depth % 2]


def take_players_from_names(reading: Reading, root: Node, is_likely: bool) -> bool:
    """Decide whether names such as "Min 2" overrule the turns. Return True if a player changed.

    The nodes must be linked in a `Tree`, so that they know whose turn it would be.
    """
    if "minimax-outline" in reading.body or not re.search(
        "(?i)max|min|chance|random|nature|av[eg]|expect", reading.body
    ):
        return False
    named = {
        node: player
        for node in root.walk()
        if node.children and node.name and not node.stated_player and (player := _in_name(node))
        if node.stated_seat is None
    }
    node = next((node for node, player in named.items() if player is not node.player), None)
    if node is None:
        return False
    most_words = 2 if node.name[-1].isdigit() else 1  # "Min 2", or "MinNode"
    if is_likely and len(node.name.split()) <= most_words:
        say = f"The name {quote(node.name)} was taken to say who moves there."
        choice = reading.offer(say, "stated-players", {"usual-players": "turns that alternate"})
    else:
        say = f"It is {node.player.title}'s turn at {quote(node.name)}, whose name says otherwise."
        choice = reading.ask(node.offset, say, NAMES_OR_TURNS)
    if choice == "usual-players":
        return False
    for node, player in named.items():
        node.stated_player = player
    return True


def _in_name(node: Node) -> Player | None:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", node.name[:100])
    if re.search(r"(?i)\b(?:picks|chooses|chosen|best|for)\b", node.name[:100]):  # a remark
        return None
    players = {_IN_NAMES.get(word.lower()) for word in words} - {None}
    return players.pop() if len(players) == 1 else None
