"""Sending, editing, pinning and deleting, as python-telegram-bot sees them."""

import pytest
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup as Keys
from telegram.error import BadRequest, Forbidden, RetryAfter

from bot.playground.stand_in.limits import Limits
from tests.kit import png

JOIN = Keys([[Key("Join", callback_data="join:1", style="success")]])
# python-telegram-bot warns whenever it builds a RetryAfter.
pytestmark = pytest.mark.filterwarnings("ignore:.*retry_after")


async def test_a_message_stands_as_it_was_last_edited(bot, group):
    sent = await bot.send_message(group.id, "<b>1</b> player", "HTML", reply_markup=JOIN)
    assert group.last.button("Join").style == "success"

    await bot.edit_message_text("2 players", group.id, sent.id)

    assert (group.texts, group.last.buttons) == (["2 players"], [])
    with pytest.raises(BadRequest, match="Message is not modified"):
        await bot.edit_message_text("2 players", group.id, sent.id)


async def test_length_is_counted_after_markup_in_code_points(bot, ann):
    await bot.send_message(ann.id, f"<b>{'🌙' * 4096}</b>", "HTML")
    with pytest.raises(BadRequest, match="Message is too long"):
        await bot.send_message(ann.id, "x" * 4097)
    with pytest.raises(BadRequest, match="Message text is empty"):
        await bot.send_message(ann.id, "<b> </b>", "HTML")


@pytest.mark.parametrize(
    ("rows", "error"),
    [
        ([[Key("x", callback_data="я" * 33)]], "Button_data_invalid"),
        ([[Key("x")]], "text buttons are unallowed"),
        ([[Key("x", url="nowhere")]], "is invalid"),
        ([[Key("x", callback_data="x")] * 9], "too long"),
        ([[Key("x", callback_data="x")]] * 101, "too long"),
    ],
)
async def test_bad_keyboards_are_refused(bot, ann, rows, error):
    with pytest.raises(BadRequest, match=error):
        await bot.send_message(ann.id, "Choose", reply_markup=Keys(rows))


async def test_a_bot_cannot_write_first(bot, telegram):
    cy = telegram.person("Cy", started=False)
    with pytest.raises(Forbidden, match="can't initiate conversation"):
        await bot.send_message(cy.id, "Your role")

    assert cy.open_link("https://t.me/mafia_bot?start=join-1").text == "/start join-1"
    await bot.send_message(cy.id, "Your role")


@pytest.mark.parametrize(
    ("mishap", "error"), [("block", "blocked by the user"), ("delete_account", "deactivated")]
)
async def test_people_go_out_of_reach(bot, ann, mishap, error):
    getattr(ann, mishap)()
    with pytest.raises(Forbidden, match=error):
        await bot.send_message(ann.id, "Your role")


async def test_a_protected_message_cannot_be_forwarded(bot, ann, group):
    await bot.send_message(ann.id, "You are the Don", protect_content=True)
    with pytest.raises(ValueError, match="cannot be forwarded"):
        ann.forward(ann.chat.last, group)


async def test_deleting_and_pinning_need_their_rights(bot, telegram, ann, group):
    own, hers = await bot.send_message(group.id, "Ballot"), ann.write("Hello", group)
    await bot.pin_chat_message(group.id, own.id)
    assert (await bot.get_chat(group.id)).pinned_message.text == "Ballot"

    group.promote(telegram.bot, rights=[])

    with pytest.raises(BadRequest, match="manage pinned messages"):
        await bot.unpin_chat_message(group.id, own.id)
    with pytest.raises(BadRequest, match="can't be deleted"):
        await bot.delete_message(group.id, hers.id)
    await bot.delete_messages(group.id, [own.id, 999])
    assert (group.messages, group.pinned) == ([hers], None)
    with pytest.raises(BadRequest, match="Message to edit not found"):
        await bot.edit_message_text("Ballot 2", group.id, own.id)


async def test_a_message_of_two_days_ago_cannot_be_deleted(bot, clock, ann):
    sent = await bot.send_message(ann.id, "Old news")
    clock.advance(48 * 3600)
    with pytest.raises(BadRequest, match="can't be deleted"):
        await bot.delete_message(ann.id, sent.id)


async def test_a_photo_must_be_a_picture(bot, ann):
    sent = await bot.send_photo(ann.id, png(40, 30), caption="The end")
    assert (sent.photo[0].width, sent.caption) == (40, "The end")
    with pytest.raises(BadRequest, match="Image_process_failed"):
        await bot.send_photo(ann.id, b"not a picture")


async def test_a_tap_is_answered_once_and_within_15_seconds(bot, clock, ann, bob, group):
    await bot.send_message(group.id, "Lobby", reply_markup=JOIN)
    hers, his = ann.tap("Join", group), bob.tap("Join", group)
    with pytest.raises(BadRequest, match="Message_too_long"):
        await bot.answer_callback_query(hers.id, "x" * 201)
    with pytest.raises(BadRequest, match="Url_invalid"):
        await bot.answer_callback_query(hers.id, url="https://t.me/another_bot?start=1")

    await bot.answer_callback_query(hers.id, "You are in")
    assert hers.text == "You are in"
    with pytest.raises(BadRequest, match="too old"):
        await bot.answer_callback_query(hers.id, "Again")
    clock.advance(16)
    with pytest.raises(BadRequest, match="too old"):
        await bot.answer_callback_query(his.id, "Late")


async def test_a_group_takes_20_messages_a_minute_edits_included(bot, telegram, clock, group):
    telegram.flood.limits = Limits()
    sent = await bot.send_message(group.id, "0")
    for count in range(1, 20):
        clock.advance(1)
        await bot.edit_message_text(str(count), group.id, sent.id)
    clock.advance(1)

    with pytest.raises(RetryAfter, match="Retry in 40 seconds"):
        await bot.send_message(group.id, "One too many")
    clock.advance(40)
    await bot.send_message(group.id, "In time")
    assert telegram.floods == 1


async def test_a_chat_takes_a_short_burst_and_all_chats_30_a_second(bot, telegram, ann):
    telegram.flood.limits = Limits()
    for _ in range(3):
        await bot.send_message(ann.id, "Burst")
    with pytest.raises(RetryAfter):
        await bot.send_message(ann.id, "The fourth")
    for _ in range(27):
        await bot.send_message(telegram.person("Guest").id, "Hello")
    with pytest.raises(RetryAfter):
        await bot.send_message(telegram.person("The 31st").id, "Hello")
