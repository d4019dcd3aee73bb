"""The sends and edits of a 13-player game of four rounds. Virtual time, within the limits."""

from bisect import bisect_left
from statistics import fmean

from benchmarks.rig.crowd import MODES, Crowd, Played
from benchmarks.rig.findings import Finding, at_most
from benchmarks.rig.world import World

GAMES, ROUNDS, MOST_CALLS = 40, 4, 130


async def measure() -> list[Finding]:
    async with World.open() as world, world.virtual(limited=True) as box:
        crowd = Crowd(world)
        crowd.grow(GAMES, over=60, plays_again=False)
        while len(crowd.games) < GAMES or not all(game.ended_at for game in crowd.games):
            await crowd.play_in_virtual_time(box, 60)
        await box.advance(60)
        await crowd.play_in_virtual_time(box, 1)
    findings = []
    for mode in MODES:
        counts = [_count(g) for g in crowd.games if g.mode == mode and ROUNDS in g.calls_before]
        note = f"{len(counts)} games, at most {max(counts)}"
        findings.append(at_most(f"Sends and edits, {mode}", fmean(counts), MOST_CALLS, note=note))
    busiest = max(map(busiest_minute, crowd.games))
    return [*findings, at_most("… in a group's busiest minute", busiest, 18)]


def _count(game: Played) -> int:
    """A longer game is counted as if it had ended after the fourth round."""
    cut = game.calls_before.get(ROUNDS + 1)
    return len(game.calls) if cut is None else cut + game.closing_calls


def busiest_minute(game: Played) -> int:
    times = [call.at for call in game.calls if call.chat and call.chat < 0]
    return max((bisect_left(times, at + 60) - n for n, at in enumerate(times)), default=0)
