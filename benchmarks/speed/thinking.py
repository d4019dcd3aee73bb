"""What other groups' taps wait while all the computers of many games take their turns at once."""

import asyncio

from benchmarks.rig import ballots
from benchmarks.rig.findings import Finding, at_most
from benchmarks.rig.world import World

GAMES, COMPUTERS = 60, 29
VOTING_GAMES, VOTES_A_GAME, TAPS_A_SECOND = 10, 12, 20


async def measure() -> list[Finding]:
    async with World.open() as world:
        voters = await ballots.open_ballots(world, ["classic"] * VOTING_GAMES)
        async with world.virtual() as box:
            hosts = [world.party(1) for _ in range(GAMES)]
            for host in hosts:
                host.open_lobby("classic")
            await box.settle()
            for host in hosts:
                host.join()
                host.write_as_host(f"/addbots {COMPUTERS}")
                host.write_as_host("/startgame")
            await box.settle()
            while len(turns := world.table(hosts[0].group).timetable.computer_turns) < COMPUTERS:
                await box.skip_to_deadline(hosts[0].group)
            world.clock.advance(max(turns) - world.clock.now())
        votes = ballots.votes(world, voters, VOTES_A_GAME)
        taps, costs = [], []
        async with world.real(world.snapshot(), latency=0) as process:
            began = process.cpu_seconds
            for vote in votes:
                before = process.cpu_seconds
                taps.append(vote.cast())
                await ballots.answered(world, taps)
                costs.append(process.cpu_seconds - before)
                if not _is_behind(world):
                    break
                await asyncio.sleep(1 / TAPS_A_SECOND)
            await world.until(lambda: not _is_behind(world), within=600)
            total = process.cpu_seconds - began
        ballots.require_counted(taps)
    what = f"Longest wait of a tap, to the turns of {GAMES} × {COMPUTERS} computers"
    note = f"{max(costs):.2f} of {total:.1f} s of processor time"
    return [at_most(what, max(costs) / total, 0.1, "times", note)]


def _is_behind(world: World) -> bool:
    with world.sql() as database:
        (due,) = database.execute("SELECT min(due_at) FROM games").fetchone()
    return bool(due < world.clock.now())
