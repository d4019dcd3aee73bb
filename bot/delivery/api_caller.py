"""Running one call: the calls to Telegram."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from telegram import Bot, LinkPreviewOptions
from telegram.constants import ParseMode
from telegram.error import TelegramError

from bot.delivery.call_planner import CallKind, PlannedCall
from bot.delivery.failures import Cause, Failure, classify
from bot.messages import (
    Address,
    Button,
    Content,
    Deletion,
    Document,
    Edit,
    Keyboard,
    Panel,
    Picture,
    Post,
)
from bot.splitting import MAX_CAPTION, shorten, split

log = logging.getLogger(__name__)

Painter = Callable[[str], bytes]

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_UPLOAD_SECONDS = 30
# A pin is not worth holding up a chat for longer.
_COURTESY_SECONDS = 2


@dataclass(slots=True)
class Outcome:
    call: PlannedCall
    failure: Failure | None = None
    # The message that was sent or edited.
    message: int = 0
    # What is left of a post that was too long for one message.
    rest: Post | None = None
    calls: int = 0


class ApiCaller:
    def __init__(self, telegram: Bot, painter: Painter) -> None:
        self._telegram = telegram
        self._painter = painter

    async def run(self, call: PlannedCall) -> Outcome:
        """Never raises."""
        outcome = Outcome(call, message=call.shown.message if call.shown else 0)
        try:
            if call.kind is not CallKind.ADJUST:
                outcome.calls += 1
                await self._make(outcome)
        except TelegramError as error:
            failure = classify(error)
            if failure.cause is not Cause.NOT_MODIFIED:
                outcome.failure = failure
                _log_failure(call, failure, error)
        except Exception:
            log.exception("A message to chat %d is dropped.", call.to.chat)
            outcome.failure = Failure(Cause.REJECTED)
        if isinstance(call.message, Panel) and not outcome.failure:
            await self._tidy(call.message, outcome)
        return outcome

    async def _make(self, outcome: Outcome) -> None:
        call, to = outcome.call, outcome.call.to
        match message := call.message:
            case Post(content=content):
                head, rest = split(content.html)
                keyboard = () if rest else content.keyboard
                await self._send(to, replace(content, html=head, keyboard=keyboard))
                if rest:
                    outcome.rest = replace(message, content=replace(content, html=rest))
            case Panel(content=content) if call.kind is CallKind.SEND:
                short = replace(content, html=shorten(content.html))
                outcome.message = await self._send(to, short)
            case Panel():
                await self._edit(to, outcome.message, message.content)
            case Edit():
                await self._edit(to, message.message, message.content)
            case Deletion():
                messages = [row.message for row in call.rows]
                ids = {each.message for each in messages if isinstance(each, Deletion)}
                await self._telegram.delete_messages(to.chat, sorted(ids))
            case Document():
                await self._telegram.send_document(
                    to.chat,
                    message.text.encode(),
                    filename=message.filename,
                    caption=shorten(message.caption, MAX_CAPTION) or None,
                    parse_mode=ParseMode.HTML,
                    message_thread_id=to.topic,
                    read_timeout=_UPLOAD_SECONDS,
                )
            case Picture():
                await self._telegram.send_photo(
                    to.chat,
                    await asyncio.to_thread(self._painter, message.sketch),
                    filename="game.png",
                    message_thread_id=to.topic,
                    read_timeout=_UPLOAD_SECONDS,
                )

    async def _send(self, to: Address, content: Content) -> int:
        sent = await self._telegram.send_message(
            to.chat,
            content.html,
            parse_mode=ParseMode.HTML,
            message_thread_id=to.topic,
            api_kwargs=_markup(content.keyboard),
            protect_content=content.protected or None,
            link_preview_options=_NO_PREVIEW,
        )
        return sent.message_id

    async def _edit(self, to: Address, message: int, content: Content) -> None:
        await self._telegram.edit_message_text(
            shorten(content.html),
            to.chat,
            message,
            parse_mode=ParseMode.HTML,
            api_kwargs=_markup(content.keyboard),
            link_preview_options=_NO_PREVIEW,
        )

    async def _tidy(self, panel: Panel, outcome: Outcome) -> None:
        """Removes the old copy of a panel that has moved, and pins or unpins it."""
        telegram, chat, shown = self._telegram, outcome.call.to.chat, outcome.call.shown
        has_moved = shown is not None and shown.message != outcome.message
        was_pinned = shown is not None and shown.panel.pinned and not has_moved
        is_pinned = panel.pinned and not panel.closing
        if shown and has_moved:
            await _try(outcome, telegram.delete_message(chat, shown.message))
        if is_pinned and not was_pinned:
            pin = telegram.pin_chat_message(chat, outcome.message, disable_notification=True)
            await _try(outcome, pin)
        elif was_pinned and not is_pinned:
            await _try(outcome, telegram.unpin_chat_message(chat, outcome.message))


async def _try(outcome: Outcome, request: Awaitable[object]) -> None:
    outcome.calls += 1
    with suppress(TelegramError, TimeoutError):
        async with asyncio.timeout(_COURTESY_SECONDS):
            await request


def _markup(keyboard: Keyboard) -> dict[str, str]:
    """Written out at once: the library's object for each button would cost more than the call."""
    rows = [[_button(button) for button in row] for row in keyboard]
    return {"reply_markup": json.dumps({"inline_keyboard": rows})} if rows else {}


def _button(button: Button) -> dict[str, str]:
    extras = {"url": button.url, "callback_data": button.data, "style": button.style}
    return {"text": button.text} | {name: value for name, value in extras.items() if value}


def _log_failure(call: PlannedCall, failure: Failure, error: TelegramError) -> None:
    # Who is sent something in private, and when, can betray a role.
    where = "a private chat" if call.to.is_private else f"chat {call.to.chat}"
    # Telegram quotes the text or the button that it cannot parse.
    quotes_us = failure.cause in (Cause.BAD_MARKUP, Cause.BAD_KEYBOARD)
    is_ours = quotes_us or failure.cause in (Cause.REJECTED, Cause.FLOOD)
    reason = failure.cause.name if quotes_us else error.message
    log.log(logging.WARNING if is_ours else logging.INFO, "A call to %s failed: %s", where, reason)
