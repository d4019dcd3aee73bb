"""What happens to games when the bot can no longer write to a chat, can again, or it moves.

An update and a failed delivery may both bring the same news, so each of these can be repeated.
"""

from dataclasses import replace

from bot.messages import Address
from bot.storage import (
    access,
    games,
    groups,
    outbox,
    outbox_rows,
    people,
    ratings,
    seasons,
    usage,
    waiting_list,
)
from bot.table import lobby, moderation, pauses, topics
from bot.table.state import Stage, Table
from bot.transactions import planning
from bot.transactions.unit_of_work import UnitOfWork


async def person_unreachable(work: UnitOfWork, person: int) -> None:
    """Takes him out of lobbies. In a game he stays: he can vote, and nothing public may change."""
    profile = await people.profile(work.connection, person)
    if profile.reachable:
        await people.save(work.connection, person, replace(profile, reachable=False))
    for table in await work.tables_of(person):
        if table.stage == Stage.LOBBY:
            await work.run_first(table, lobby.leave, person)


async def group_gone(work: UnitOfWork, chat: int) -> None:
    for table in await work.tables_in(chat):
        await work.run_first(table, pauses.lose_group)
    await planning.drop_group(work, chat)
    await work.flush()
    await outbox.forget_chat(work.connection, chat)


async def further_topic_lost(work: UnitOfWork, address: Address) -> None:
    """The ballot's messages go to the game's own topic. The dead's must not (C37)."""
    table = await work.table_at(address)
    if table and (use := topics.use_of(table, address.topic)):
        await work.flush()
        await outbox.leave_topic(
            work.connection, address, table.place.address if use == topics.BALLOT else None
        )
        await work.run_first(table, topics.lose, use)


async def group_muted(work: UnitOfWork, address: Address) -> None:
    table = await work.table_at(address)
    if table and table.place.address != address:
        # While the whole group is closed to the bot, the topic is not to blame.
        if not table.hosting.muted_by:
            await further_topic_lost(work, address)
    elif table:
        await work.run_first(table, pauses.pause, "muted")


async def group_back(work: UnitOfWork, address: Address) -> None:
    """Resumes a muted game. If the bot still may not write there, the next message finds out."""
    if table := await work.table_at(address):
        await work.run_first(table, pauses.unmute)
    await work.flush()
    await outbox.unpark(work.connection, address)


async def deletion_refused(work: UnitOfWork, chat: int) -> None:
    for table in await work.tables_in(chat):
        await work.run_first(table, moderation.change_rights, replace(table.rights, deletes=False))


async def topic_gone(work: UnitOfWork, address: Address) -> None:
    await planning.move_to_general(work, address)
    if table := await work.table_at(address):
        await _move(work, table, Address(address.chat))


async def group_migrated(work: UnitOfWork, old: int, new: int) -> None:
    """Moves all that is stored of a group to its id as a supergroup."""
    await work.flush()
    await outbox.move_chat(work.connection, old, new)
    await waiting_list.move(work.connection, old, new)
    await groups.move(work.connection, old, new)
    await planning.move_group(work, old, new)
    await access.move(work.connection, old, new)
    await usage.move(work.connection, old, new)
    await ratings.move(work.connection, old, new)
    await seasons.move(work.connection, old, new)
    await games.move_ended(work.connection, old, new)
    for table in await work.tables_in(old):
        await _move(work, table, Address(new))


async def park(work: UnitOfWork, table: Table) -> None:
    """Pauses a muted game and parks its messages. The first that gets through resumes it."""
    await work.run_first(table, pauses.pause, "muted")
    await work.flush()
    await outbox_rows.park(work.connection, table.place.address, work.now)


async def _move(work: UnitOfWork, table: Table, address: Address) -> None:
    if await games.open_at(work.connection, address):
        await work.run_first(table, pauses.lose_group)
    else:
        await work.run_first(table, pauses.move_to, replace(table.place, address=address))
        await group_back(work, address)
