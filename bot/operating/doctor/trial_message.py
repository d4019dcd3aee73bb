"""Tries in one chat what a game needs: to post, edit, pin and delete."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable

from telegram import Bot, ChatMember, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.constants import KeyboardButtonStyle, ParseMode
from telegram.error import ChatMigrated, TelegramError

from bot.operating.doctor.findings import Finding, fault, note, ok
from locales import DEFAULT_LANGUAGE, language

_ADMIN = "Make the bot an admin of the group"
_MARKUP = "Games need the markup and the buttons of Bot API 10. Check TELEGRAM_API_URL."


async def examine(telegram: Bot, chat: int) -> AsyncIterator[Finding]:
    try:
        if chat < 0:
            yield _rights(await telegram.get_chat_member(chat, telegram.id), telegram)
        posted = await telegram.send_message(
            chat,
            _text("trial.posted"),
            ParseMode.HTML,
            reply_markup=_keyboard(),
            disable_notification=True,
        )
    except ChatMigrated as error:
        yield fault("post", "That group has a new id.", f"Use --chat {error.new_chat_id}.")
        return
    except TelegramError as error:
        remedy = (
            _MARKUP
            if "parse" in error.message
            else "Check the id. Add the bot to that group and let it write, or start it there."
        )
        yield fault("post", _refused(error), remedy)
        return
    yield ok("post", "A message with a countdown, a folded quote and a coloured button went out.")
    message = posted.message_id

    async def edit() -> None:
        await telegram.edit_message_text(
            _text("trial.edited"), chat, message, parse_mode=ParseMode.HTML
        )

    async def pin() -> None:
        await telegram.pin_chat_message(chat, message, disable_notification=True)
        await telegram.unpin_chat_message(chat, message)

    try:
        yield await _attempt("edit", edit, "See that nothing deletes the bot's messages there.")
        yield (pinned := await _attempt("pin", pin, f'{_ADMIN}, with "Pin messages".'))
        if pinned.level == "ok":
            # Its number is not known here, and the next one may be somebody's message.
            yield note("pin", "Telegram's notice of the pin stays, unless the bot is running.")
    finally:
        deleted = await _attempt(
            "delete", lambda: telegram.delete_message(chat, message), "Delete it by hand."
        )
    yield deleted


def _rights(own: ChatMember, telegram: Bot) -> Finding:
    if getattr(own, "can_delete_messages", False):
        return ok("rights", "The bot is an admin there, and may delete messages.")
    hears = own.status == ChatMember.ADMINISTRATOR or telegram.bot.can_read_all_group_messages
    loss = "cannot keep the dead quiet" + ("" if hears else ", and hears no talk")
    return fault("rights", f"There the bot {loss}.", f'{_ADMIN}, with "Delete messages".')


async def _attempt(subject: str, call: Callable[[], Awaitable[object]], remedy: str) -> Finding:
    try:
        await call()
    except TelegramError as error:
        return fault(subject, _refused(error), remedy)
    return ok(subject, "It works.")


def _refused(error: TelegramError) -> str:
    return f"It failed: {error.message}."


def _text(key: str) -> str:
    return str(language(DEFAULT_LANGUAGE).text(key, unix=int(time.time()) + 60))


def _keyboard() -> InlineKeyboardMarkup:
    label = language(DEFAULT_LANGUAGE).plain("button.join")
    button = InlineKeyboardButton(label, callback_data="trial", style=KeyboardButtonStyle.SUCCESS)
    return InlineKeyboardMarkup([[button]])
