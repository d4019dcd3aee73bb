"""How long ten prompt people take over a quick game. Virtual time, within the limits.

They tap at random within a few seconds of each prompt, and never tap Ready or Sleep.
"""

from statistics import median

from benchmarks.rig.findings import Finding, at_most
from benchmarks.rig.world import World
from bot.playground.sandbox import Sandbox
from bot.table.state import Stage

GAMES, PLAYERS = 21, 10
# The seconds between one person's taps.
REACTION = 5


async def measure() -> list[Finding]:
    async with World.open() as world, world.virtual(limited=True) as box:
        minutes = [await _play(box, number) / 60 for number in range(GAMES)]
    note = f"{GAMES} games, {min(minutes):.1f} to {max(minutes):.1f}"
    return [at_most("A quick game of ten, median", median(minutes), 8, "min", note)]


async def _play(box: Sandbox, number: int) -> float:
    """The seconds from the deal to the end."""
    people = [box.telegram.person(f"Player {number}.{seat}") for seat in range(PLAYERS)]
    group = box.telegram.group(f"Group {number}", people)
    party = await box.start_game(group, people, "quick")
    dealt_at = box.clock.now()
    while (table := await box.table(group)) and table.stage != Stage.OVER:
        living = {person.id for _, person in table.living_sitters()}
        for user in party.users:
            if user.person.id in living and not user.use_menu():
                user.vote()
        await box.advance(REACTION)
    assert table and table.ending == "finished" and table.ended_at
    return table.ended_at - dealt_at
