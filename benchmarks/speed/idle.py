"""Ten thousand forum games that wait for their deadlines."""

import asyncio
import time
from dataclasses import dataclass

from benchmarks.rig import ballots, fill_database, processes
from benchmarks.rig.findings import Finding, at_least, at_most
from benchmarks.rig.world import Snapshot, World

GAMES, ACTIVE_GAMES = 10_000, 10
WATCHED_SECONDS = 30
# What the bot admits from a player at once is ten.
VOTES_A_GAME, RUNS = 13 * 9, 5
# Two runs of one thing differ by about this much.
AS_FAST = 0.9
# Start-up and the processor at rest are small figures, and vary more.
AS_CHEAP = 2


@dataclass(frozen=True)
class _Rest:
    megabytes: float
    start_up: float
    percent_of_a_core: float


async def measure() -> list[Finding]:
    async with World.open() as world:
        # The bot's own command runs on the system's clock.
        world.clock.stop(time.time())
        active = await ballots.open_ballots(world, ["ranked"] * ACTIVE_GAMES)
        few = world.snapshot()
        async with world.virtual() as box:
            parties = await ballots.start_games(world, box, ["classic forum", "ranked forum"])
        for party in parties:
            fill_database.copy_game(world, party, GAMES // len(parties) - 1)
        many = world.snapshot()
        backlog = ballots.votes(world, active, VOTES_A_GAME)
        alone, among = await ballots.compare(world, [(few, backlog), (many, backlog)], RUNS)
        empty, full = await _at_rest(world, few), await _at_rest(world, many)
    ratio = among.taps_a_second / alone.taps_a_second
    note = f"{among.taps_a_second:,.0f} against {alone.taps_a_second:,.0f}"
    return [
        at_most(f"{GAMES:,} idle forum games: memory", full.megabytes, 150, "MB"),
        _to_none("start-up", full.start_up, empty.start_up, "s"),
        _to_none("processor", full.percent_of_a_core, empty.percent_of_a_core, "% of a core"),
        at_least("… taps a second, to 10 games'", ratio, AS_FAST, "times", note),
    ]


def _to_none(what: str, value: float, baseline: float, unit: str) -> Finding:
    note = f"{value:.2g} against {baseline:.2g} {unit}"
    return at_most(f"… {what}, to that with no games", value / baseline, AS_CHEAP, "times", note)


async def _at_rest(world: World, start: Snapshot) -> _Rest:
    """What `mafia-bot run` costs with only the forum games of that moment."""
    world.restore(start)
    with world.sql() as database:
        database.execute("DELETE FROM games WHERE pace = 'live'")
    world.clock.run(0)
    calls, began = len(world.telegram.calls), time.monotonic()
    command = ("-c", "from bot.cli import main; main()", "run")
    async with processes.python(*command, settings=world.settings, folder=world.folder) as bot:
        await world.until(lambda: world.count_calls("getUpdates", calls))
        start_up = time.monotonic() - began
        await asyncio.sleep(2)
        spent = bot.cpu_seconds
        await asyncio.sleep(WATCHED_SECONDS)
        share = 100 * (bot.cpu_seconds - spent) / WATCHED_SECONDS
        return _Rest(bot.megabytes, start_up, share)
