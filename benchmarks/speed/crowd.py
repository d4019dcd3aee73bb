"""250 live games on one token. They start in virtual time, and are measured in real time."""

from benchmarks.rig.crowd import Crowd
from benchmarks.rig.findings import Finding, at_most, p99
from benchmarks.rig.watch import BALLOT, EDITS, PROMPT, REPORT, SENDS, STEP
from benchmarks.rig.world import World
from bot.playground.sandbox import Sandbox
from bot.storage import games

GAMES = 250
GAME_SECONDS = 1300
# The first seconds after the change of process are not measured, nor are the last ones' waits cut.
SETTLING_SECONDS, MEASURED_SECONDS = 20, 240
LONGEST_WAITS = {REPORT: 2, PROMPT: 2, STEP: 2, BALLOT: 6}
_COARSE_TICK = 2.0


async def measure() -> list[Finding]:
    async with World.open() as world:
        crowd = await gather(world, GAMES)
        async with world.real(world.snapshot()) as bot:
            await crowd.play_in_real_time(SETTLING_SECONDS)
            start, spent = world.clock.now(), bot.cpu_seconds
            await crowd.play_in_real_time(MEASURED_SECONDS)
            share = (bot.cpu_seconds - spent) / MEASURED_SECONDS
            load = f"{message_rate(world, start):.1f} messages a second, {share:.0%} of a core"
        return [Finding(f"{GAMES} live games", "", load), *judge(crowd, start)]


async def gather(world: World, groups: int) -> Crowd:
    """Groups that have started over one game's length. Each opens another when its game ends."""
    async with world.virtual() as box:
        crowd = Crowd(world)
        crowd.grow(groups, over=GAME_SECONDS)
        await crowd.play_in_virtual_time(box, GAME_SECONDS, tick=_COARSE_TICK)
        await box.settle()
        await _scatter_deadlines(world, box)
    return crowd


async def _scatter_deadlines(world: World, box: Sandbox) -> None:
    """They have all come to lie on the ticks."""
    async with box.app.database.transaction() as connection:
        running = [each.id for each in await games.summaries(connection) if each.due_at]
        tables = [games.decode(state) for state in (await games.lock(connection, running)).values()]
        for table in tables:
            table.timetable.shift(world.chance.uniform(0, _COARSE_TICK))
        await games.save(connection, [(table, games.encode(table)) for table in tables])


def judge(crowd: Crowd, start: float) -> list[Finding]:
    findings = [at_most("… 429s", crowd.world.telegram.floods, 0)]
    for kind, longest in LONGEST_WAITS.items():
        waits = crowd.waits.since(kind, start)
        findings.append(at_most(f"… {kind}, p99", p99(waits), longest, "s", f"of {len(waits):,}"))
    return findings


def message_rate(world: World, start: float) -> float:
    calls = world.telegram.calls_to(*SENDS, *EDITS)
    return sum(call.at >= start for call in calls) / (world.clock.now() - start)
