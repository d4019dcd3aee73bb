"""People who come back or leave a group, and changes of the bot's own status in one."""

from dataclasses import replace

from bot.handlers import briefing, greeting
from bot.handlers.incoming import BotStatus
from bot.storage import games, outbox, people
from bot.table import moderation, seating
from bot.transactions import UnitOfWork, planning, reachability


async def person_reachable(work: UnitOfWork, person: int) -> None:
    """Notes that the bot may write to him, and tells him again what he may have missed."""
    profile = await people.profile(work.connection, person)
    if not profile.reachable:
        await people.save(work.connection, person, replace(profile, reachable=True))
        for table in await work.tables_of(person):
            table.hosting.absent = [other for other in table.hosting.absent if other != person]
            await briefing.brief(work, table, person)


async def person_blocked(work: UnitOfWork, person: int) -> None:
    """Unlike a failed message, this news comes at a moment that says nothing of his role."""
    await reachability.person_unreachable(work, person)
    opened = await work.load(await games.opened_by(work.connection, person))
    for table in [*opened, *await work.tables_of(person)]:
        await work.run(table, seating.lose_touch, person)


async def person_left(work: UnitOfWork, chat: int, person: int) -> None:
    await planning.drop_person(work, person, chat)
    for table in await work.tables_in(chat):
        await work.run(table, seating.leave_group, person)


async def bot_status(work: UnitOfWork, status: BotStatus) -> None:
    """The bot was added to a group or put out of it, or its rights there have changed."""
    if status.is_present:
        await _apply_status(work, status)
        await greeting.note_status(work, status)
    else:
        await reachability.group_gone(work, status.place.address.chat)


async def group_upgraded(work: UnitOfWork, old: int, new: int) -> None:
    """Moves the group to its new id. Its games get the rights that the bot has there."""
    await reachability.group_migrated(work, old, new)
    if status := await greeting.note_upgrade(work, new):
        await _apply_status(work, status)


async def _apply_status(work: UnitOfWork, status: BotStatus) -> None:
    address = status.place.address
    await planning.change_rights(work, address.chat, status.rights)
    for table in await work.tables_in(address.chat):
        await work.run(table, moderation.change_rights, status.rights)
        if status.can_write:
            await reachability.group_back(work, table.place.address)
        else:
            table.hosting.muted_by = table.hosting.muted_by or status.author.id
            await reachability.park(work, table)
    if status.can_write:
        await outbox.retry_parked(work.connection, address.chat)
