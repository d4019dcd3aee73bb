"""Cutting long HTML into messages that Telegram takes."""

import html

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.playground.stand_in.markup import parse_html
from bot.splitting import shorten, split


def parts_of(markup, most=4096):
    parts = []
    while markup:
        head, markup = split(markup, most)
        parts.append(head)
    return parts


def read(markup):
    return parse_html(markup, lambda id: {"id": id})


def test_the_cut_is_at_a_line_end_and_open_tags_carry_over():
    markup = "<blockquote expandable>one <b>two\nthree</b> four</blockquote>"
    assert parts_of(markup, 14) == [
        "<blockquote expandable>one <b>two</b></blockquote>",
        "<blockquote expandable><b>three</b> four</blockquote>",
    ]


def test_a_long_line_is_cut_at_a_space_and_a_long_word_between_characters():
    assert parts_of("ab cd &lt;&lt;&lt;😀😀", 4) == ["ab", "cd", "&lt;&lt;&lt;", "😀😀"]


def test_a_message_holds_a_hundred_entities():
    markup = "\n".join(['<a href="tg://user?id=5000000001">Ann</a>'] * 250)
    assert [len(read(part).entities) for part in parts_of(markup)] == [100, 100, 50]


def test_what_must_stay_one_message_is_shortened():
    assert shorten("<b>one two three</b>", 10) == "<b>one two</b>…"


texts = st.text("ab \n<&😀", min_size=1, max_size=30).map(html.escape)
markups = st.recursive(
    texts,
    lambda inner: (
        st.lists(inner, min_size=1).map("".join)
        | st.tuples(st.sampled_from("biu"), inner).map(lambda t: f"<{t[0]}>{t[1]}</{t[0]}>")
    ),
    max_leaves=8,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(markups.filter(lambda markup: read(markup).plain.strip()), st.integers(2, 30))
def test_the_parts_are_well_formed_fit_and_lose_only_white_space(markup, most):
    texts = [read(part).plain for part in parts_of(markup, most)]
    assert all(text.strip() and len(text) <= most for text in texts)
    assert "".join("".join(texts).split()) == "".join(read(markup).plain.split())
