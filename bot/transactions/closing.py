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
from bot.transactions import season_keeping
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
    kept: list[results.Result] = []
    changes: list[Change] = []
    if table.ending == "finished":
        async with isolated(connection, f"Rating game {table.id}"):
            kept, changes = await _count(connection, renderer, await history(table), leaving)
    last = (
        _attempt(
            table,
            lambda: ending.message(renderer, changes, kept),
            lambda: ending.bare_message(renderer),
        ),
        _attempt(table, lambda: sketch.picture(renderer)),
    )

    anonymity.forget_idle_host(table)
    for person in leaving:
        anonymity.forget(table, person)
        await forgetting.erase_parts(connection, person, [table.id])
    return list(filter(None, last))


async def _count(
    connection: AsyncConnection,
    renderer: Renderer,
    history: Sequence[Event],
    leaving: Collection[int],
) -> tuple[list[results.Result], list[Change]]:
    """Stores and returns the results, and the changes of the all-time ratings."""
    table = renderer.table
    everybody = results.of(table, history)
    try:
        everybody = results.with_honours(table, history, everybody)
    except Exception:
        log.exception("The honours of game %s could not be worked out.", table.id)
    kept = [result for result in everybody if result.person.id not in leaving]
    await ratings.add_results(connection, table.id, kept)
    if not (rated := [result for result in kept if result.is_rated]):
        return kept, []
    before = await ratings.lock_skills(connection, table, [r.person.id for r in everybody])
    won, seats = winners(table.game), range(len(table.chairs))
    camps = [skill.Camp(results.side_of(table, seat), seat in won) for seat in seats]
    after = skill.rate(camps, everybody, before, results.lone_sides(table.setup.mode))
    await ratings.save_skills(connection, table, rated, after)
    async with isolated(connection, f"Counting game {table.id} in its season"):
        await season_keeping.count_game(
            connection, table, camps, everybody, rated, before, renderer.now
        )
    return kept, [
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
