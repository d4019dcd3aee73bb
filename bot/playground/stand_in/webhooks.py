"""Delivery to a webhook: in order within a lane, and retried at doubling gaps on the clock."""

import asyncio
from contextlib import suppress

import aiohttp

from bot.clock import Clock
from bot.playground.stand_in.updates import Update, UpdateQueue, Webhook

MAX_GAP = 60
# A clock that is moved by hand wakes nobody, so waiting retries are looked at this often.
_GLANCE_SECONDS = 0.02


async def deliver_webhooks(updates: UpdateQueue, clock: Clock) -> None:
    """Posts the waiting updates to the webhook, until it is cancelled."""
    busy: set[tuple[str, int]] = set()

    async def deliver(update: Update, webhook: Webhook) -> None:
        error = await _post(session, update, webhook)
        if error is None:
            updates.confirm(update)
        else:
            updates.last_error = clock.now(), error
            update.retry_at = clock.now() + min(2**update.failures, MAX_GAP)
            update.failures += 1
        busy.discard(update.lane)
        updates.arrived.set()

    timeout = aiohttp.ClientTimeout(total=60)
    async with aiohttp.ClientSession(timeout=timeout) as session, asyncio.TaskGroup() as tasks:
        while True:
            updates.arrived.clear()
            heads: dict[tuple[str, int], Update] = {}
            if webhook := updates.webhook:
                for update in updates.waiting():
                    heads.setdefault(update.lane, update)
                for lane, update in heads.items():
                    has_room = lane not in busy and len(busy) < webhook.max_connections
                    if has_room and update.retry_at <= clock.now():
                        busy.add(lane)
                        tasks.create_task(deliver(update, webhook))
            with suppress(TimeoutError):
                async with asyncio.timeout(_GLANCE_SECONDS if heads else None):
                    await updates.arrived.wait()


async def _post(session: aiohttp.ClientSession, update: Update, webhook: Webhook) -> str | None:
    """Returns what went wrong, in the words of `getWebhookInfo`."""
    headers = {"X-Telegram-Bot-Api-Secret-Token": webhook.secret} if webhook.secret else {}
    try:
        async with session.post(
            webhook.url, json=update.json, headers=headers, allow_redirects=False
        ) as response:
            if 200 <= response.status < 300:
                return None
            return f"Wrong response from the webhook: {response.status} {response.reason}"
    except TimeoutError:
        return "Read timeout expired"
    except aiohttp.ClientConnectorError:
        return "Connection refused"
    except aiohttp.ClientError:
        return "Connection reset by peer"
