"""Three real processes on one PostgreSQL, while the sender is killed and the server crashes."""

import asyncio
import os
import random
import signal

import aiohttp
import pytest
from aiohttp import web
from sqlalchemy import text

from bot.playground.scripted import Party
from bot.playground.stand_in.server import listen
from bot.service.webhook import SECRET_HEADER
from bot.storage import games
from bot.storage.database import Database
from bot.views import buttons
from engine import MOVED, records
from locales import language
from tests import postgres

pytestmark = pytest.mark.skipif(
    not (os.environ.get("TEST_DATABASE_URL") and postgres.programs()),
    reason="runs with the PostgreSQL tests: python -m tests.postgres make test",
)

SECRET = "shared-with-telegram"
QUICK = {"reading_seconds": 0, "talk_seconds": 1, "vote_seconds": 2, "night_seconds": 2}


@pytest.fixture
def server():
    with postgres.running_server() as server:
        yield server


@pytest.fixture
def ports():
    return [postgres.free_port() for _ in range(3)]


@pytest.fixture
async def balancer(ports):
    """Hands each request to one of the ports at random."""
    chance = random.Random(1)

    async def forward(request):
        url = f"http://127.0.0.1:{chance.choice(ports)}/"
        headers = {SECRET_HEADER: request.headers[SECRET_HEADER]}
        try:
            async with client.post(url, data=await request.read(), headers=headers) as response:
                return web.Response(status=response.status)
        except aiohttp.ClientConnectionError:
            return web.Response(status=502)

    application = web.Application()
    application.router.add_post("/", forward)
    async with aiohttp.ClientSession() as client, listen(application) as url:
        yield url


def confirmed_moves(telegram):
    """The taps that were answered with "your vote" or "your move"."""
    texts = [language("en").plain(key, move="\0") for key in ("toast.voted", "toast.moved")]
    openings = tuple(text.partition("\0")[0] for text in texts)
    assert all(openings)
    return [tap for tap in telegram.taps.values() if tap.answer and tap.text.startswith(openings)]


async def stored_game(url):
    database = Database(url)
    async with database.reading() as connection:
        (summary,) = await games.summaries(connection)
        stored = (
            await games.read(connection, summary.id),
            await games.history(connection, summary.id),
        )
    await database.close()
    return stored


async def test_no_move_is_lost_and_no_phase_is_resolved_twice(server, ports, balancer, site):
    telegram = site.telegram
    shared = {
        "database_url": server.url,
        "webhook_url": balancer,
        "webhook_secret": SECRET,
        **QUICK,
    }
    workers = {port: await site.spawn("run", webhook_port=port, **shared) for port in ports}
    await site.until(lambda: len(telegram.calls_to("setWebhook")) == 3)
    party = Party(site.group, site.people, random.Random(1))
    playing = asyncio.create_task(party.play_in_real_time("classic", pause=0.2))

    await site.until(lambda: len(confirmed_moves(telegram)) >= 3)
    (port,) = (port for port, worker in workers.items() if "is now the sender" in worker.output)
    workers.pop(port).signal(signal.SIGKILL)
    await asyncio.sleep(0.3)
    ports.remove(port)

    before_crash = len(confirmed_moves(telegram)) + 3
    await site.until(lambda: len(confirmed_moves(telegram)) >= before_crash)
    await asyncio.to_thread(server.crash)
    await asyncio.sleep(2)
    await asyncio.to_thread(server.start)
    before_recovery = len(confirmed_moves(telegram))
    await asyncio.wait_for(playing, 150)
    assert len(confirmed_moves(telegram)) > before_recovery

    table, events = await stored_game(server.url)
    made = {(e.seats["player"][0], e.phase, e.move) for e in events if e.kind == MOVED}
    for tap in confirmed_moves(telegram):
        _, (_, phase, words) = buttons.unpack(tap.data)
        seat = table.seat_of(tap.person.id)
        assert (seat, buttons.unpack_phase(phase), buttons.unpack_words(words)) in made
    record = records.export(table.game, events, [chair.label for chair in table.chairs])
    assert records.replay(records.parse(record)).events == events
    assert table.game.winner

    for worker in workers.values():
        worker.signal(signal.SIGTERM)
        assert await worker.exit_code() == 0
        assert 'File "' not in worker.output


async def test_a_sender_that_freezes_inside_a_transaction_is_replaced(server, site):
    frozen = await site.spawn("run", database_url=server.url)
    await site.until(lambda: "is now the sender" in frozen.output)
    spare = await site.spawn("run", database_url=server.url)
    await site.until(lambda: "Running as" in spare.output)
    database = Database(server.url)
    waiting = text("SELECT count(*) FROM pg_locks WHERE NOT granted")
    # It is frozen at its update's last statement, and so holds the locks of all the others.
    async with database.transaction() as connection:
        await connection.execute(text("LOCK TABLE outbox"))
        site.ann.write("/newgame classic", site.group)
        while not await connection.scalar(waiting):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        frozen.signal(signal.SIGSTOP)

    await site.until(lambda: "is now the sender" in spare.output)

    async with database.reading() as connection:
        stale = "SELECT count(*) FROM pg_stat_activity WHERE xact_start < now() - interval '12 s'"
        assert await connection.scalar(text(stale)) == 0
    await database.close()
    await site.until(lambda: site.group.bot_messages)
