"""How much the SQLite file grows with each finished game of 13 people."""

from benchmarks.rig import ballots, fill_database
from benchmarks.rig.findings import Finding, at_most
from benchmarks.rig.world import World

PLAYED, COPIES = 3, 200


async def measure() -> list[Finding]:
    findings = []
    for mode in ("classic", "ranked"):
        async with World.open() as world:
            async with world.virtual() as box:
                parties = []
                for _ in range(PLAYED):
                    parties += await ballots.start_games(world, box, [mode])
                    await box.play(parties[-1])
            before = _bytes(world)
            # In turns, so that pages hold a mix of games, as they do in use.
            for _ in range(COPIES):
                for party in parties:
                    fill_database.copy_game(world, party, 1)
            size = (_bytes(world) - before) / (PLAYED * COPIES) / 1000
        findings.append(at_most(f"A finished {mode} game on disk", size, 10, "kB"))
    return findings


def _bytes(world: World) -> int:
    """The pages in use, with their indexes and their slack."""
    with world.sql() as database:
        pages, free, size = (
            database.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return int((pages - free) * size)
