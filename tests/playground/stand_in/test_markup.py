"""The stand-in reads HTML as Telegram does."""

import pytest

from bot.playground.stand_in.markup import covered_text, parse_html
from bot.playground.stand_in.wire import ApiError


def marks(html):
    text = parse_html(html, lambda id: {"id": id} if id == 7 else None)
    return [(entity["type"], covered_text(text.plain, entity)) for entity in text.entities]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<b>a <I>b</I></b>", [("bold", "a b"), ("italic", "b")]),
        ("<blockquote expandable>log</blockquote>", [("expandable_blockquote", "log")]),
        ('<span class="tg-spoiler">Don</span>', [("spoiler", "Don")]),
        ("<a href='https://t.me/x'>here</a>", [("text_link", "here")]),
        ('<a href="tg://user?id=7">Ann</a>', [("text_mention", "Ann")]),
        ('<a href="tg://user?id=8">a stranger</a>', []),
        ('<a href="javascript:alert(1)">no link</a>', []),
        ("<b></b>empty", []),
        ("\n <b> trimmed </b>\n", [("bold", "trimmed")]),
        ("/vote@mafia_bot, @admin", [("bot_command", "/vote@mafia_bot"), ("mention", "@admin")]),
        ("<b>/stopgame</b>", [("bold", "/stopgame"), ("bot_command", "/stopgame")]),
        ("<code>/stopgame @admin</code>", [("code", "/stopgame @admin")]),
        ("and/or 1/2", []),
        ("🙂.com, 1.2.3.4 or t.me/x.", [("url", "🙂.com"), ("url", "1.2.3.4"), ("url", "t.me/x")]),
        ("#·a #01 $USD", [("hashtag", "#·a"), ("cashtag", "$USD")]),
        ("ann@mail.org", [("email", "ann@mail.org")]),
        ("4111 1111 1111 1111", [("bank_card_number", "4111 1111 1111 1111")]),
        ("4111 1111 1111 1112, 3.14, game.json, e.g. this", []),
        ("<code>/kick <code>@admin</code></code>", [("code", "/kick @admin")]),
        ('<a href="tg://user?id=7"><code>Ann</code></a>', [("text_mention", "Ann")]),
    ],
)
def test_tags_commands_and_mentions_become_entities(html, expected):
    assert marks(html) == expected


def test_offsets_count_utf16_units():
    assert parse_html("🌙 <b>🔪x</b>").entities == [{"type": "bold", "offset": 3, "length": 3}]


def test_a_time_keeps_its_instant_and_format():
    (entity,) = parse_html('<tg-time unix="1800000060" format="r">soon</tg-time>').entities
    assert (entity["unix_time"], entity["date_time_format"]) == (1800000060, "r")


def test_only_telegrams_character_references_are_decoded():
    assert parse_html("&lt;b&gt; &amp;lt; &#39;&#x41; &nbsp; &").plain == "<b> &lt; 'A &nbsp; &"


def test_entities_past_the_hundredth_are_ignored():
    assert len(marks("<b>x</b> " * 101)) == 100


@pytest.mark.parametrize(
    ("html", "detail"),
    [
        ("я<x>", 'Unsupported start tag "x" at byte offset 2'),
        ("Ann >_< won", 'Unsupported start tag "" at byte offset 6'),
        ("<b", "Unclosed start tag at byte offset 0"),
        ("<b>x", 'Can\'t find end tag corresponding to start tag "b"'),
        ("x</b>", "Unexpected end tag at byte offset 1"),
        ("<b>x</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("<span>x</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
        ('<tg-time unix="1" format="rt">x</tg-time>', "Invalid date format used"),
    ],
)
def test_broken_markup_is_refused_in_telegrams_words(html, detail):
    with pytest.raises(ApiError) as refusal:
        parse_html(html)
    assert refusal.value.description == f"Bad Request: can't parse entities: {detail}"
