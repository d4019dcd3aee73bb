"""No name becomes a link, by the stand-in's reading of Telegram's rules."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from bot.playground.stand_in.markup import parse_html
from bot.table.names import clean_name
from bot.views import names, relays

PIECES = (*"/@#$.·:-_ a1Я🙂\u200c\u0dca", "com", "ru", "USD", "://", "tg", "4111 ", "255.", "admin")


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
@example("🙂.com")
@example("1.2.3.4")
@example("#·a")
@example("4111 1111 1111 1111")
@example("ann@mail.org")
@example("שרה.com")
def test_no_name_is_tappable_alone_or_in_a_computers_line(typed):
    name = clean_name(typed)
    sentence = Markup("I suspect {}.").format(names.shown(name))

    for html in (sentence, relays.quoted(name, sentence)):
        text = parse_html(html)
        assert name in text.plain
        assert {entity["type"] for entity in text.entities} <= {"code", "bold"}
        assert text.dropped == ()


@pytest.mark.parametrize("name", ["Ann", "Bob #01", "J. Smith", "Mr. T", "Agent 007", "Ёж 🦔"])
def test_an_ordinary_name_is_not_set_as_code(name):
    assert names.shown(name) == name
