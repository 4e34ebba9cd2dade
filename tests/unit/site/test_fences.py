"""Fences in a page's Markdown become figures, and a broken one is explained."""

import re

import pytest
from markdown import markdown

from minimax_site.extension import FenceError
from tests.support.hosting import build_site


def render(text):
    return markdown(text, extensions=["minimax", "admonition", "pymdownx.superfences"])


def test_a_fence_becomes_a_solved_figure():
    html = render('```minimax-tree root=min caption="a <b>"\n[4, 9]\n```')
    assert html.startswith("<figure")
    assert all(part in html for part in ('data-value="4"', "<svg", "a &lt;b&gt;"))


@pytest.mark.parametrize("fence", ["\nX........", "\nXXXOO....", " game=nim\n2"])
def test_only_a_tiny_game_on_nine_cells_unfolds(fence):
    assert "X is to move" in render("```minimax-unfolding\nOOX/X../OX.\n```")
    with pytest.raises(FenceError, match="ends in 1 to 3 moves"):
        render(f"```minimax-unfolding{fence}\n```")


def test_a_fence_of_wins_and_visits_takes_its_rules():
    html = render('```minimax-tree c=3 show="steps course"\nR 11/20\n A 6/10\n B 4/6\n C 1/4\n```')
    assert all(part in html for part in ("Selects C", "<svg", "c &gt; 2.624"))


def test_a_figure_s_digest_follows_its_options_and_its_body():
    fences = [f"```minimax-tree {rest}\n```" for rest in ("\n[1]", "\n[2]", "root=min\n[1]")]
    assert len({re.search(r'"digest":"(\w+)"', render(fence))[1] for fence in fences}) == 3


@pytest.mark.parametrize("show", ["steps", "strategies"])
def test_a_figure_shows_its_ambiguity_until_a_format_settles_it(show):
    fence = "```minimax-tree show={} {}\n[4, 8, 1, 6]\n```"
    assert 'class="mm-ambiguity"' in render(fence.format(show, ""))
    settled = render(fence.format(show, "format=leaves"))
    assert 'data-value="4"' in settled
    assert 'class="mm-ambiguity"' not in settled


@pytest.mark.parametrize("kind", ["tree", "practice"])
@pytest.mark.parametrize(
    ("body", "option"), [("scores = [4, 8, 1, 6]", "leaves"), ("1 2 3 4 5 6", "shape:2/3")]
)
def test_a_question_fails_the_build_with_the_format_to_add(kind, body, option):
    with pytest.raises(FenceError, match=f"add format={option}"):
        render(f"```minimax-{kind}\n{body}\n```")
    assert "<svg" in render(f"```minimax-{kind} format={option}\n{body}\n```")


def test_backticks_in_a_caption_swallow_nothing():
    html = render('```minimax-tree caption="`x`"\n[1]\n```\n\ntext\n\n```minimax-tree\n[2]\n```')
    assert html.count("<figure") == 2 and "<figcaption>`x`<" in html


def test_backticks_outside_quotes_swallow_nothing_and_inline_code_is_no_fence():
    after = "\n\n```minimax-tree\n[2]\n```"
    assert render("```minimax-tree caption=`x`\n[1]\n```" + after).count("<figure") == 2
    assert render("```minimax-tree``` draws a tree." + after).count("<figure") == 1


def test_a_fence_works_in_a_block_quote():
    html = render("> Look:\n>\n> ```minimax-tree\n> MAX\n>   1\n>\n>   7\n> ```\n> There.")
    assert html.count("<blockquote>") == 1 and 'data-value="7"' in html
    assert html.index("</figure>") < html.index("There.") < html.index("</blockquote>")


def test_a_fence_works_inside_an_admonition_and_not_inside_an_example():
    assert "<svg" in render("!!! note\n\n    ```minimax-tree\n    MAX\n      1\n    ```")
    assert "<svg" not in render("````markdown\n```minimax-tree\n[1]\n```\n````")


@pytest.mark.parametrize(
    ("fence", "cause"),
    [
        ("```minimax-tree colour=red\n[1]\n```", "“colour” is no option"),
        ("```minimax-tree cutoff=maybe\n[1]\n```", "no choice for cutoff"),
        ("```minimax-trees\n[1]\n```", "is no fence"),
        ("```minimax-tree\n[1]", "never closed"),
    ],
)
def test_a_broken_fence_is_explained(fence, cause):
    with pytest.raises(FenceError, match=cause):
        render(fence)


def test_a_broken_fence_fails_the_build_and_names_the_page(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/week3.md").write_text("```minimax-tree\n[1, oops]\n```")
    (tmp_path / "mkdocs.yml").write_text("site_name: t\nmarkdown_extensions: [minimax]")
    with pytest.raises(AssertionError, match=r"week3\.md: in the minimax-tree fence.*column 5"):
        build_site(tmp_path / "site", tmp_path / "mkdocs.yml")


def test_a_figure_of_tuples_tells_of_its_tie():
    html = render("```minimax-tree\n[(2, 2), [(0, 1), (3, 1)]]\n```")
    assert 'data-value="(2, 2)"' in html
    assert '<p class="mm-payoff-remark">A tie changes the outcome' in html


def test_a_board_that_needs_a_question_names_the_format_to_add():
    fence = (
        "```minimax-board game=kalah show=board {}\n[9, 2, 1, 0, 3, 1, 1, 0, 1, 1, 0, 2, 0, 1]\n```"
    )
    with pytest.raises(FenceError, match="add format=store-first"):
        render(fence.format(""))
    assert "<minimax-board" in render(fence.format("format=store-first"))
