"""Thirty players vote within 5 s, and again within 60 s. Real time, within the limits."""

import asyncio
from itertools import product

from benchmarks.rig import ballots
from benchmarks.rig.findings import Finding, at_most
from benchmarks.rig.watch import BALLOT, EDITS, REPORT, Waits, Watch
from benchmarks.rig.world import World
from bot.playground.scripted import Party

PLAYERS = 30
SPREADS = (5, 60)
# A classic ballot closes with its last vote, and a ranked one at its deadline.
MODES = ("classic", "ranked")
LENGTHS = {"reading_seconds": 0, "night_seconds": 10, "talk_seconds": 10, "vote_seconds": 60}


async def measure() -> list[Finding]:
    waits = {spread: Waits() for spread in SPREADS}
    cases = enumerate(product(SPREADS, MODES))
    # Alembic can create only one database at a time.
    turn = asyncio.Lock()
    floods = await asyncio.gather(*(_play(n, mode, s, waits[s], turn) for n, (s, mode) in cases))
    findings = [at_most("30 votes: 429s", sum(floods), 0)]
    for spread, found in waits.items():
        shown, verdicts = found.since(BALLOT, 0), found.since(REPORT, 0)
        if (len(shown), len(verdicts)) != (PLAYERS * len(MODES), len(MODES)):
            raise RuntimeError(f"Only {len(shown)} votes and {len(verdicts)} verdicts were seen.")
        findings += [
            at_most(f"… within {spread} s: the slowest to show", max(shown), 5, "s"),
            at_most(f"… within {spread} s: close to verdict", max(verdicts), 1.5, "s"),
        ]
    return findings


async def _play(seed: int, mode: str, spread: float, waits: Waits, turn: asyncio.Lock) -> int:
    """A bot of its own. The ballot opens in real time, so that it counts against the limits."""
    async with World.open(seed) as world:
        async with turn, world.virtual(limited=False, **LENGTHS) as box:
            (party,) = await ballots.start_games(world, box, [mode], PLAYERS)
        async with world.real(world.snapshot()):
            await _vote(world, party, spread, Watch(waits))
        return world.telegram.floods


async def _vote(world: World, party: Party, spread: float, watch: Watch) -> None:
    group, calls = party.group, world.telegram.calls
    await world.until(lambda: group.pinned)
    ballot, opened = group.pinned, world.clock.now()
    assert ballot
    votes = ballots.votes(world, [party], PLAYERS)
    times = sorted(opened + world.chance.uniform(0, spread) for _ in votes)
    seen, has_verdict = len(calls), False

    def is_over() -> bool:
        nonlocal seen, has_verdict
        for call in calls[seen:]:
            if call.chat == group.id and call.method in EDITS:
                watch.edited(call, ballot)
            elif call.chat == group.id and call.method == "sendMessage":
                table = world.table(group)
                watch.see(table, world.clock.now())
                watch.sent(call)
                has_verdict = table.game.phase.kind == "night"
        seen = len(calls)
        while times and times[0] <= world.clock.now():
            del times[0]
            watch.see(world.table(group), world.clock.now())
            watch.voted(votes.pop().cast())
        return has_verdict and not ballot.keyboard

    await world.until(is_over)
