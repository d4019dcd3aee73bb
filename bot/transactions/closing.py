"""All that follows a game's end, in the transaction that ends it, and so exactly once.

Each extra may fail by itself: it is then undone and logged, and the game still ends.
"""

import logging
from collections.abc import Awaitable, Callable, Collection, Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Outgoing
from bot.statistics.ratings import results, skill
from bot.statistics.ratings.standing import Change
from bot.storage import forgetting, lines, ratings, usage
from bot.storage.errors import isolated
from bot.table import anonymity
from bot.table.state import Table
from bot.views import ending
from bot.views.picture import sketch
from bot.views.renderer import Renderer
from engine import Event, winners

log = logging.getLogger(__name__)

History = Callable[[Table], Awaitable[Sequence[Event]]]


async def close(
    connection: AsyncConnection, renderer: Renderer, history: History
) -> list[Outgoing]:
    """Returns the game's last messages."""
    table = renderer.table
    await lines.forget_game(connection, table.id)
    await forgetting.drop_stuck_lines(connection, table.id, table.place.address.chat)
    await forgetting.drop_idle_drafts(connection, {person.id for person in table.people()})
    leaving = await forgetting.due_at_end(connection, table.id)

    if table.chairs:
        async with isolated(connection, f"Counting game {table.id}"):
            await usage.log_game(connection, table, renderer.now)
    changes: list[Change] = []
    if table.ending == "finished":
        async with isolated(connection, f"Rating game {table.id}"):
            changes = await _count(connection, table, await history(table), leaving)
    last = (
        _attempt(
            table, lambda: ending.message(renderer, changes), lambda: ending.bare_message(renderer)
        ),
        _attempt(table, lambda: sketch.picture(renderer)),
    )

    anonymity.forget_idle_host(table)
    for person in leaving:
        anonymity.forget(table, person)
        await forgetting.erase_parts(connection, person, [table.id])
    return list(filter(None, last))


async def _count(
    connection: AsyncConnection, table: Table, history: Sequence[Event], leaving: Collection[int]
) -> list[Change]:
    everybody = results.of(table, history)
    kept = [result for result in everybody if result.person.id not in leaving]
    await ratings.add_results(connection, table.id, kept)
    if not (rated := [result for result in kept if result.is_rated]):
        return []
    before = await ratings.lock_skills(connection, table, [r.person.id for r in everybody])
    won, seats = winners(table.game), range(len(table.chairs))
    camps = [skill.Camp(results.side_of(table, seat), seat in won) for seat in seats]
    after = skill.rate(camps, everybody, before, results.lone_sides(table.setup.mode))
    await ratings.save_skills(connection, table, rated, after)
    return [
        Change(
            person.id,
            person.name,
            before.get(person.id, skill.Skill()).points,
            after[person.id].points,
        )
        for person in (result.person for result in rated)
    ]


def _attempt(table: Table, *views: Callable[[], Outgoing | None]) -> Outgoing | None:
    """The first of these that works."""
    for view in views:
        try:
            return view()
        except Exception:
            log.exception("A last message of game %s could not be made.", table.id)
    return None
