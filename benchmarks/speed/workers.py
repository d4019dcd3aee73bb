"""Taps a second on PostgreSQL, by webhook, with one worker and with two."""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from itertools import cycle
from statistics import median

import aiohttp
from sqlalchemy import make_url, text

from benchmarks.rig import ballots
from benchmarks.rig.findings import Finding
from benchmarks.rig.world import Snapshot, World
from bot.playground.stand_in.server import LOOPBACK
from bot.playground.stand_in.wire import Json
from bot.service.webhook import MAX_CONNECTIONS, SECRET_HEADER
from bot.storage.copying import copy_database
from bot.storage.database import Database
from tests import postgres

GAMES, VOTES_A_GAME, RUNS = 100, 20, 3
WORKERS = (1, 2)


async def measure() -> list[Finding]:
    if not postgres.programs():
        return [Finding("Workers on PostgreSQL", "", "not run: PostgreSQL is not installed")]
    rates: dict[int, list[float]] = {workers: [] for workers in WORKERS}
    async with World.open() as world:
        modes = ["classic", "ranked"] * (GAMES // 2)
        parties = await ballots.open_ballots(world, modes, players=VOTES_A_GAME + 1)
        start, backlog = world.snapshot(), ballots.votes(world, parties, VOTES_A_GAME)
        with postgres.running_server(fsync=True) as server:
            for workers in WORKERS * RUNS:
                url = await _copy(world, start, server.url)
                rates[workers].append(await _run(world, url, workers, backlog))
    return [
        Finding(f"Workers on PostgreSQL: {workers}", "", f"{median(found):,.0f} taps a second")
        for workers, found in rates.items()
    ]


async def _copy(world: World, start: Snapshot, server_url: str) -> str:
    name, server = f"run_{secrets.token_hex(4)}", Database(server_url)
    async with server.reading() as connection:
        await connection.execution_options(isolation_level="AUTOCOMMIT")
        await connection.execute(text(f"CREATE DATABASE {name}"))
    await server.close()
    world.restore(start)
    url = make_url(server_url).set(database=name).render_as_string()
    await copy_database(f"sqlite:///{world.file}", url)
    return url


async def _run(world: World, url: str, workers: int, backlog: Sequence[ballots.Vote]) -> float:
    secret, ports = secrets.token_hex(), [postgres.free_port() for _ in range(workers)]
    hooks = [f"http://{LOOPBACK}:{port}/" for port in ports]
    shared = world.settings | {"database_url": url, "webhook_url": hooks[0]}
    settings: list[Mapping[str, object]] = [
        shared | {"webhook_secret": secret, "webhook_port": port} for port in ports
    ]
    calls = len(world.telegram.calls)
    async with world.contenders("bot without its sender", settings, latency=0):
        await world.until(lambda: world.count_calls("setWebhook", calls) == workers)
        taps = [vote.cast() for vote in backlog]
        # The stand-in knows one address, so the updates are spread from here, as a proxy would.
        updates = [update.json for update in world.telegram.updates.waiting()]
        world.telegram.updates.clear()
        began = world.clock.now()
        await _post(updates, hooks, secret)
        seconds = max(await ballots.answered(world, taps)) - began
    ballots.require_counted(taps)
    return len(taps) / seconds


async def _post(updates: Sequence[Json], hooks: Sequence[str], secret: str) -> None:
    deliveries = zip(updates, cycle(hooks))

    async def deliver() -> None:
        for update, hook in deliveries:
            (await session.post(hook, json=update)).release()

    async with aiohttp.ClientSession(
        headers={SECRET_HEADER: secret}, raise_for_status=True
    ) as session:
        await asyncio.gather(*(deliver() for _ in range(MAX_CONNECTIONS)))
