"""The token, the bot's settings at @BotFather, the way in for updates, and the clock."""

import asyncio
import time
from collections.abc import AsyncIterator
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from telegram import Bot, WebhookInfo
from telegram.error import Conflict, TelegramError

from bot.bot_api.client import logged_in
from bot.bot_api.http import AiohttpRequest
from bot.operating.doctor import trial_message
from bot.operating.doctor.database_checks import Stored
from bot.operating.doctor.findings import Finding, fault, note, ok
from bot.settings import Settings, SetupError
from bot.storage import identity
from bot.storage.flags import Flag

# Another poller gets this long to show itself.
LISTEN_SECONDS = 2
# Players' apps count down to a deadline by their own clocks.
MOST_CLOCK_DIFFERENCE = 10
# An older failure of the webhook, or an older conflict between pollers, is over.
RECENT_SECONDS = 300

_STOP_THE_OTHER = "Stop the other program, or take its token away with /revoke at @BotFather."
_NO_ANSWER = "Check TELEGRAM_API_URL, the network and HTTPS_PROXY, then try again."


async def examine(settings: Settings, stored: Stored, chat: int | None) -> AsyncIterator[Finding]:
    request = AiohttpRequest(settings.telegram_api_url)
    try:
        async with logged_in(settings, request) as telegram:
            yield _owner(telegram, stored)
            yield _group_access(telegram)
            yield _privacy_mode(telegram)
            webhook = await telegram.get_webhook_info()
            now = _telegrams_time(request)
            yield _clock(now)
            yield _webhook(webhook, settings, stored, now or time.time())
            if not webhook.url:
                yield await _second_poller(telegram, stored)
            if chat is not None:
                async for finding in trial_message.examine(telegram, chat):
                    yield finding
    except SetupError as error:
        yield fault("token", "The bot cannot log in, so Telegram was not checked.", str(error))
    except TelegramError as error:
        yield fault("telegram", f"A call failed: {error.message}.", _NO_ANSWER)


def _owner(telegram: Bot, stored: Stored) -> Finding:
    try:
        identity.require_same(stored.flags.get(Flag.BOT), telegram.id, telegram.username)
    except SetupError as error:
        return fault("token", "It does not go with the database.", str(error))
    return ok("token", f"It is that of @{telegram.username}.")


def _group_access(telegram: Bot) -> Finding:
    if telegram.bot.can_join_groups:
        return ok("groups", "People can add the bot to groups.")
    remedy = "Send /setjoingroups to @BotFather, and choose Enable."
    return fault("groups", "Nobody can add the bot to a group.", remedy)


def _privacy_mode(telegram: Bot) -> Finding:
    if telegram.bot.can_read_all_group_messages:
        return ok("privacy mode", "It is off: the bot hears its groups.")
    return note(
        "privacy mode",
        "It is on: where the bot is no admin, it hears no talk and can miss a bare /command.",
        "Make it an admin, or disable /setprivacy at @BotFather and add it to the group again.",
    )


def _telegrams_time(request: AiohttpRequest) -> float | None:
    try:
        # The header is cut down to whole seconds.
        return parsedate_to_datetime(request.server_date or "").timestamp() + 0.5
    except ValueError:
        return None


def _clock(telegrams: float | None) -> Finding:
    if telegrams is None:
        return note("clock", "The server does not tell its time, so it was not checked.")
    ahead = time.time() - telegrams
    if abs(ahead) <= MOST_CLOCK_DIFFERENCE:
        return ok("clock", f"It is within {abs(ahead) + 0.5:.0f} s of Telegram's.")
    return fault(
        "clock",
        f"It is {abs(ahead):.0f} s {'ahead of' if ahead > 0 else 'behind'} Telegram's, "
        "so players see wrong countdowns.",
        "Have this machine set its time, for example with `timedatectl set-ntp true`.",
    )


def _webhook(info: WebhookInfo, settings: Settings, stored: Stored, now: float) -> Finding:
    if info.url and info.url != settings.webhook_url:
        # The rest of the address may be a secret.
        text = f"Updates go to an address at {urlsplit(info.url).hostname} that is not WEBHOOK_URL."
        remedy = f"{_STOP_THE_OTHER} Then restart the bot, which replaces or removes the webhook."
        return fault("webhook", text, remedy)
    if not settings.webhook_url:
        return ok("webhook", "There is none: the bot polls.")
    if not info.url and stored.is_running:
        text = "Telegram has lost it. A program that polls with this token removes it."
        return fault("webhook", text, f"{_STOP_THE_OTHER} Then restart the bot.")
    if not info.url:
        return note("webhook", "It is not registered yet. The bot does that when it starts.")
    failed_at = info.last_error_date.timestamp() if info.last_error_date else 0
    if info.pending_update_count and now - failed_at < RECENT_SECONDS:
        return fault(
            "webhook",
            f"Telegram cannot deliver ({info.last_error_message}). "
            f"Updates waiting: {info.pending_update_count}.",
            "See that the bot runs, that the proxy has a valid certificate, and that it passes "
            f"WEBHOOK_URL on to {settings.webhook_host}:{settings.webhook_port}.",
        )
    return ok("webhook", f"It is registered. Updates waiting: {info.pending_update_count}.")


async def _second_poller(telegram: Bot, stored: Stored) -> Finding:
    if stored.is_running is None:
        return note("second poller", "It was not looked for, since the bot itself may be polling.")
    if stored.is_running:
        # A poll from here would end the bot's own, so we go by what the bot has noticed.
        conflict_at = float(stored.flags.get(Flag.POLL_CONFLICT_AT, 0))
        is_found = time.time() - conflict_at < RECENT_SECONDS
    else:
        is_found = await _hears_a_poller(telegram)
    if is_found:
        remedy = f"{_STOP_THE_OTHER} If that is this bot, give doctor the same DATABASE_URL."
        return fault("second poller", "Another program takes this bot's updates.", remedy)
    return ok("second poller", "There is no sign of one.")


async def _hears_a_poller(telegram: Bot) -> bool:
    """A poll without an offset confirms nothing. Another poller ends it, or takes what waits."""
    try:
        waiting = await telegram.get_updates(limit=1, timeout=LISTEN_SECONDS)
        if not waiting:
            return False
        await asyncio.sleep(LISTEN_SECONDS / 2)
        still = await telegram.get_updates(limit=1)
    except Conflict:
        return True
    # A tap that nobody fetches expires by itself, so its going proves nothing.
    is_gone = not still or still[0].update_id != waiting[0].update_id
    return is_gone and not waiting[0].callback_query
