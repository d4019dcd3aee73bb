"""Making one planned call to Telegram."""

import asyncio
import json
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from telegram import Bot, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import TelegramError

from bot.delivery.calls import CallKind, PlannedCall
from bot.delivery.failures import Cause, Failure, classify
from bot.delivery.merging import html_of
from bot.messages import (
    Address,
    Button,
    Content,
    Deletion,
    Document,
    Edit,
    Keyboard,
    Panel,
    Photo,
    Picture,
    Post,
    Reaction,
)
from bot.splitting import MAX_CAPTION, shorten, split
from bot.storage.outbox import Pin, Removal

log = logging.getLogger(__name__)

Painter = Callable[[str], bytes]

_NO_PREVIEW = {"link_preview_options": json.dumps({"is_disabled": True})}
_UPLOAD_SECONDS = 30


@dataclass(slots=True)
class Outcome:
    """What came of a call."""

    call: PlannedCall
    failure: Failure | None = None
    # The message that was sent or edited.
    message: int = 0
    # What is left of a post that was too long for one message.
    rest: Post | None = None
    # The picture that was drawn.
    png: bytes = b""
    # A check did not find the panel, so only an edit can tell whether it is there.
    is_unconfirmed: bool = False


class ApiCaller:
    def __init__(self, telegram: Bot, painter: Painter, *, pays: bool) -> None:
        """With `pays`, Telegram may charge for new messages beyond its free limit."""
        self._telegram = telegram
        self._painter = painter
        self._pays = pays or None

    async def run(self, call: PlannedCall) -> Outcome:
        """Makes the call. Any error goes into the outcome."""
        outcome = Outcome(call, message=call.shown.message if call.shown else call.target)
        try:
            if call.kind not in (CallKind.ADJUST, CallKind.RELEASE):
                await self._make(outcome)
        except TelegramError as error:
            failure = classify(error)
            if failure.cause is not Cause.NOT_MODIFIED:
                outcome.failure = failure
                _log_failure(call, failure, error)
        except Exception:
            log.exception("A message to chat %d is dropped.", call.to.chat)
            outcome.failure = Failure(Cause.REJECTED)
        return outcome

    async def _make(self, outcome: Outcome) -> None:
        telegram, call, to = self._telegram, outcome.call, outcome.call.to
        match message := call.message:
            case Post(content=content) if call.kind is CallKind.APPEND:
                await self._edit(to, call.target, content)
            case Post(content=content):
                head, rest = split(content.html)
                keyboard = () if rest else content.keyboard
                part = Content(head, keyboard, content.protected)
                outcome.message = await self._send(to, part, message.reply_to)
                if rest:
                    outcome.rest = replace(message, content=replace(content, html=rest))
            case Panel() if call.kind is CallKind.CHECK:
                outcome.is_unconfirmed = await self._pinned_in(to.chat) != outcome.message
            case Panel(content=content) if call.kind is CallKind.SEND:
                short = replace(content, html=shorten(html_of(message)))
                outcome.message = await self._send(to, short)
            case Panel(content=content):
                await self._edit(to, outcome.message, replace(content, html=html_of(message)))
            case Edit():
                await self._edit(to, message.message, message.content)
            case Deletion():
                messages = [row.message for row in call.rows]
                ids = {each.message for each in messages if isinstance(each, Deletion)}
                await telegram.delete_messages(to.chat, sorted(ids))
            case Reaction():
                await telegram.set_message_reaction(to.chat, message.message, message.emoji)
            case Removal():
                await telegram.delete_message(to.chat, message.message)
            case Pin(pinned=True):
                await telegram.pin_chat_message(to.chat, message.message, disable_notification=True)
            case Pin():
                await telegram.unpin_chat_message(to.chat, message.message)
            case Document():
                await telegram.send_document(
                    to.chat,
                    message.text.encode(),
                    filename=message.filename,
                    caption=shorten(message.caption, MAX_CAPTION) or None,
                    parse_mode=ParseMode.HTML,
                    message_thread_id=to.topic,
                    allow_paid_broadcast=self._pays,
                    read_timeout=_UPLOAD_SECONDS,
                )
            case Photo():
                await telegram.send_photo(
                    to.chat,
                    message.file,
                    caption=message.caption or None,
                    parse_mode=ParseMode.HTML,
                    protect_content=message.protected or None,
                    message_thread_id=to.topic,
                    allow_paid_broadcast=self._pays,
                )
            case Picture() if call.kind is CallKind.DRAW:
                outcome.png = await asyncio.to_thread(self._painter, message.sketch)
            case Picture():
                await telegram.send_photo(
                    to.chat,
                    call.png,
                    filename="game.png",
                    message_thread_id=to.topic,
                    allow_paid_broadcast=self._pays,
                    read_timeout=_UPLOAD_SECONDS,
                )

    async def _pinned_in(self, chat: int) -> int | None:
        try:
            pinned = (await self._telegram.get_chat(chat)).pinned_message
        except TelegramError:
            return None
        return pinned.message_id if pinned else None

    async def _send(self, to: Address, content: Content, reply_to: int | None = None) -> int:
        quote = ReplyParameters(reply_to, allow_sending_without_reply=True) if reply_to else None
        sent = await self._telegram.send_message(
            to.chat,
            content.html,
            parse_mode=ParseMode.HTML,
            message_thread_id=to.topic,
            reply_parameters=quote,
            protect_content=content.protected or None,
            allow_paid_broadcast=self._pays,
            api_kwargs=_NO_PREVIEW | _markup(content.keyboard),
        )
        return sent.message_id

    async def _edit(self, to: Address, message: int, content: Content) -> None:
        await self._telegram.edit_message_text(
            shorten(content.html),
            to.chat,
            message,
            parse_mode=ParseMode.HTML,
            api_kwargs=_NO_PREVIEW | _markup(content.keyboard),
        )


def _markup(keyboard: Keyboard) -> dict[str, str]:
    """The keyboard as JSON: the library's object for each button would cost more than the call."""
    rows = [[_button(button) for button in row] for row in keyboard]
    return {"reply_markup": json.dumps({"inline_keyboard": rows})} if rows else {}


def _button(button: Button) -> dict[str, str]:
    extras = {"url": button.url, "callback_data": button.data, "style": button.style}
    return {"text": button.text} | {name: value for name, value in extras.items() if value}


def _log_failure(call: PlannedCall, failure: Failure, error: TelegramError) -> None:
    if isinstance(call.message, Pin | Reaction) and failure.cause is Cause.REJECTED:
        # Many groups do not let the bot pin or react.
        return
    # Who is sent something in private, and when, can betray a role.
    where = "a private chat" if call.to.is_private else f"chat {call.to.chat}"
    # Telegram quotes the text or the button that it cannot parse.
    quotes_us = failure.cause in (Cause.BAD_MARKUP, Cause.BAD_KEYBOARD)
    is_ours = quotes_us or failure.cause in (Cause.REJECTED, Cause.FLOOD)
    reason = failure.cause.name if quotes_us else error.message
    log.log(logging.WARNING if is_ours else logging.INFO, "A call to %s failed: %s", where, reason)
