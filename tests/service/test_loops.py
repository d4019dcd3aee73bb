"""The service in real time, over HTTP."""

import asyncio
import logging

import aiohttp
import pytest
from telegram.ext import Job, JobQueue

from bot.playground.stand_in.faults import Trouble
from bot.service import timer_job, waiting
from bot.service.webhook import MAX_BODY, SECRET_HEADER
from bot.settings import SetupError
from bot.storage import outbox_rows, updates
from bot.storage.errors import Deadlock
from tests.kit import disk_is_full
from tests.postgres import free_port

SECRET = "shared-with-telegram"


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(waiting, "_LONGEST_PAUSE", 0.05)


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as session:
        yield session


def webhook_settings():
    port = free_port()
    url = f"http://127.0.0.1:{port}/telegram"
    return {"webhook_url": url, "webhook_port": port, "webhook_secret": SECRET}


async def test_the_job_queue_closes_a_lobby_at_its_deadline(site):
    async with site.running(lobby_seconds=0.3):
        site.ann.write("/newgame classic", site.group)
        await site.until(lambda: site.group.texts)
        lobby = site.group.bot_messages[0]
        await site.until(lambda: lobby.deleted or not lobby.button("Join"))


async def test_a_clock_that_is_moved_by_hand_wakes_the_timers(site):
    async with site.running():
        site.ann.write("/newgame classic", site.group)
        await site.until(lambda: site.group.pinned or site.group.texts)
        lobby = site.group.bot_messages[0]
        site.telegram.clock.advance(1000)
        site.service.clock_moved()
        await site.until(lambda: lobby.deleted or not lobby.button("Join"))


async def test_a_stop_while_the_job_runs_logs_no_error(site, monkeypatch, caplog):
    ringing, stopping, stop_queue = asyncio.Event(), asyncio.Event(), JobQueue.stop

    async def ring_until_the_stop(job, application):
        ringing.set()
        await stopping.wait()

    async def stop(queue, wait=True):
        asyncio.get_running_loop().call_soon(stopping.set)
        await stop_queue(queue, wait)

    monkeypatch.setattr(timer_job, "TICK_SECONDS", 0.05)
    monkeypatch.setattr(Job, "run", ring_until_the_stop)
    monkeypatch.setattr(JobQueue, "stop", stop)
    async with site.running():
        await site.until(ringing.is_set)

    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


async def test_a_tap_whose_answer_hangs_holds_up_no_other(site):
    async with site.running():
        site.ann.write("/newgame classic", site.group)
        await site.until(lambda: site.group.texts)
        hang = site.telegram.fail(Trouble.TIMEOUT, "answerCallbackQuery")
        first = site.people[1].tap("Join", site.group)
        await site.until(lambda: hang.hits)
        second = site.people[2].tap("Join", site.group)
        await site.until(lambda: second.answer)
        assert first.answer is None


async def test_polling_outlasts_a_bad_network(site):
    for trouble in (Trouble.BAD_GATEWAY, Trouble.DROPPED_CONNECTION):
        site.telegram.fail(trouble, "getUpdates", times=2)
    async with site.running():
        site.ann.write("/help")
        await site.until(lambda: site.ann.chat.texts)


async def test_a_token_that_is_revoked_stops_the_bot_with_a_message(site):
    with pytest.raises(SetupError, match="rejected BOT_TOKEN"):
        async with site.running():
            site.telegram.token = "1:another"
            await site.until(site.task.done)


async def test_of_two_pollers_the_newcomer_gives_way(site, tmp_path):
    async with site.running():
        await site.until(lambda: site.telegram.calls_to("getUpdates"))
        await asyncio.sleep(1)
        with pytest.raises(SetupError, match="Another program is taking this bot's updates"):
            async with site.running(database_url=f"sqlite:///{tmp_path}/other.db"):
                await site.until(site.task.done)
        site.ann.write("/help")
        await site.until(lambda: site.ann.chat.texts)


async def test_a_webhook_takes_updates_and_polling_takes_over_again(site):
    async with site.running(**webhook_settings()):
        await site.until(lambda: site.telegram.updates.webhook)
        for person in site.people:
            person.write("/help")
        await site.until(lambda: all(person.chat.texts for person in site.people))
        assert not site.telegram.calls_to("getUpdates")
    async with site.running():
        site.ann.write("/help")
        await site.until(lambda: len(site.ann.chat.texts) == 2)


async def test_a_webhook_refuses_what_is_not_telegrams(site, client):
    settings = webhook_settings()

    async def status(body, secret=SECRET):
        headers = {SECRET_HEADER: secret} if secret else {}
        async with client.post(settings["webhook_url"], data=body, headers=headers) as response:
            return response.status

    async with site.running(**settings):
        await site.until(lambda: site.telegram.updates.webhook)
        update = '{"update_id": 1}'
        assert [await status(update, secret) for secret in (None, "wrong", "é")] == [403] * 3
        assert await status(" " * MAX_BODY + update) == 413
        for body in (
            *("", "[]", "[" * 100_000, b"\xff\xfe{", '{"update_id": "1"}', '{"update_id": 1e30}'),
        ):
            assert await status(body) == 400
        assert await status(update) == 200


async def test_a_webhook_acknowledges_an_update_only_once_it_is_stored(site, monkeypatch):
    async with site.running(**webhook_settings()):
        with monkeypatch.context() as patch:
            patch.setattr(updates, "claim", disk_is_full)
            site.ann.write("/help")
            await site.until(lambda: site.telegram.updates.history[-1].failures)
        site.telegram.clock.advance(60)
        await site.until(lambda: site.ann.chat.texts and not len(site.telegram.updates))


async def test_health_and_metrics_tell_how_the_bot_is(site, client):
    port = free_port()

    async def get(path):
        async with client.get(f"http://127.0.0.1:{port}/{path}") as response:
            return response.status, (await response.text()).splitlines()

    async with site.running(metrics_port=port) as app:
        site.telegram.fail(Trouble.FLOOD, "sendMessage", chat=site.ann.chat, retry_after=600)
        site.ann.write("/help")
        site.ann.write("/newgame classic", site.group)
        await site.until(lambda: site.group.texts and app.sender.failures)
        site.people[1].tap("Join", site.group)
        await site.until(lambda: site.people[1].taps[0].answer)
        await app.inbox.answers.finish()
        assert await get("healthz") == (200, ["ok"])
        metrics = dict(line.rsplit(" ", 1) for line in (await get("metrics"))[1])
        assert metrics['mafia_games{pace="live",status="lobby"}'] == "1.0"
        assert metrics["mafia_floods_total"] == metrics["mafia_tap_seconds_count"] == "1.0"
        assert float(metrics["mafia_outbox_depth"]) >= 1
        assert float(metrics["mafia_outbox_age_seconds"]) > 0

        site.telegram.fail(Trouble.BAD_GATEWAY, "getUpdates", times=None)
        site.telegram.updates.release_poller()
        await site.until(lambda: app.outages.is_lost)
        assert (await get("healthz"))[0] == 503


async def test_a_port_in_use_is_named(site):
    taken = int(site.settings["telegram_api_url"].rpartition(":")[2])
    with pytest.raises(SetupError, match=r"already in use.*METRICS_PORT"):
        async with site.running(metrics_port=taken):
            await site.until(site.task.done)


async def test_a_sender_that_loses_a_deadlock_sends_on_and_reports_no_outage(
    site, monkeypatch, caplog
):
    remove, losses = outbox_rows.remove, [Deadlock("deadlock detected")]

    async def lose_once(connection, rows):
        if rows and losses:
            raise losses.pop()
        return await remove(connection, rows)

    monkeypatch.setattr(outbox_rows, "remove", lose_once)
    async with site.running():
        site.ann.write("/help")
        await site.until(lambda: not losses)
        site.ann.write("/rules")
        await site.until(lambda: len(site.ann.chat.bot_messages) > 1)

    assert len(set(site.ann.chat.texts)) == len(site.ann.chat.texts)
    troubles = [record.message for record in caplog.records if record.levelno > logging.INFO]
    assert troubles == ["Sending gave way in a deadlock. Trying again."]
