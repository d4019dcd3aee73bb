"""Who can be reached where: people who block the bot or leave, and groups that change."""

from dataclasses import replace

from bot.handlers import briefing
from bot.handlers.handler import renderer_for
from bot.handlers.incoming import BotStatus
from bot.messages import Address, Post, Priority
from bot.storage import games, groups, outbox, outbox_rows, people, ratings
from bot.table import lobby, moderation, pauses, seating
from bot.table.state import Stage, Table
from bot.transactions import UnitOfWork
from bot.views import guide


async def person_reachable(work: UnitOfWork, person: int) -> None:
    """He may have missed anything while the bot was blocked, so he is told it all again."""
    profile = await people.profile(work.connection, person)
    if not profile.reachable:
        await people.save(work.connection, person, replace(profile, reachable=True))
        for table in await work.tables_of(person):
            await briefing.brief(work, table, person)


async def person_unreachable(work: UnitOfWork, person: int) -> None:
    """In a game he keeps his seat, since he can still vote and nothing public may change."""
    profile = await people.profile(work.connection, person)
    if profile.reachable:
        await people.save(work.connection, person, replace(profile, reachable=False))
    for table in await work.tables_of(person):
        if table.stage == Stage.LOBBY:
            await work.run_first(table, lobby.leave, person)


async def person_left(work: UnitOfWork, chat: int, person: int) -> None:
    await groups.leave_waiting_list(work.connection, chat, person)
    for table in await work.tables_in(chat):
        await work.run(table, seating.leave_group, person)


async def bot_status(work: UnitOfWork, status: BotStatus) -> None:
    address = status.place.address
    if not status.is_present:
        await group_gone(work, address.chat)
        return
    tables = await work.tables_in(address.chat)
    for table in tables:
        await work.run(table, moderation.change_rights, status.rights)
        if status.can_write:
            await group_back(work, table.place.address)
        else:
            await _park(work, table)
    if status.can_write:
        await outbox.retry_parked(work.connection, address.chat)
    if not (status.was_present or status.is_old or tables):
        renderer = await renderer_for(work, status)
        greeting = guide.choose_mode(renderer, "guide.greeting")
        work.send(Post(to=address, content=greeting, priority=Priority.REPLY))


async def group_gone(work: UnitOfWork, chat: int) -> None:
    for table in await work.tables_in(chat):
        await work.run_first(table, pauses.lose_group)
    await work.flush()
    await outbox.forget_chat(work.connection, chat)


async def group_muted(work: UnitOfWork, address: Address) -> None:
    if table := await work.table_at(address):
        await work.run_first(table, pauses.pause, "muted")


async def group_back(work: UnitOfWork, address: Address) -> None:
    """If the bot still may not write there, the next message finds out."""
    if table := await work.table_at(address):
        await work.run_first(table, pauses.unmute)
    await work.flush()
    await outbox.unpark(work.connection, address)


async def deletion_refused(work: UnitOfWork, chat: int) -> None:
    for table in await work.tables_in(chat):
        await work.run_first(table, moderation.change_rights, replace(table.rights, deletes=False))


async def topic_gone(work: UnitOfWork, address: Address) -> None:
    if table := await work.table_at(address):
        await _move(work, table, Address(address.chat))


async def group_migrated(work: UnitOfWork, old: int, new: int) -> None:
    """Heard of up to three times: from each of the two chats, and from a failed send."""
    await work.flush()
    await outbox.move_chat(work.connection, old, new)
    await groups.move(work.connection, old, new)
    await ratings.move(work.connection, old, new)
    await games.move_ended(work.connection, old, new)
    for table in await work.tables_in(old):
        await _move(work, table, Address(new))


async def _park(work: UnitOfWork, table: Table) -> None:
    """The sender reports the first parked message that gets through."""
    await work.run_first(table, pauses.pause, "muted")
    await work.flush()
    await outbox_rows.park(work.connection, table.place.address, work.now)


async def _move(work: UnitOfWork, table: Table, address: Address) -> None:
    if await games.open_at(work.connection, address):
        await work.run_first(table, pauses.lose_group)
    else:
        await work.run_first(table, pauses.move_to, replace(table.place, address=address))
        await group_back(work, address)
