"""The manual's shell sessions print what the manual shows."""

import re
import shlex

import pytest

from tests.support.commands import minimax
from tests.support.hosting import ROOT

SESSION = re.compile(r"```console\n\$ (?:echo '(.*)' \| )?minimax (.*)\n([^`]*)```")


@pytest.mark.parametrize("name", ["command-line", "formats", "boards"])
def test_a_pages_sessions(name):
    page = (ROOT / f"docs/reference/{name}.md").read_text("utf-8")
    sessions = SESSION.findall(page)
    assert len(sessions) == page.count("```console") > 0
    for text, arguments, shown in sessions:
        done = minimax(*shlex.split(arguments), text=text)
        assert done.stdout + done.stderr == shown
