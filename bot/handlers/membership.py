"""People who come back or leave a group, and changes of the bot's own status in one."""

from dataclasses import replace

from bot.handlers import briefing
from bot.handlers.handler import renderer_for
from bot.handlers.incoming import BotStatus
from bot.messages import Post, Priority
from bot.storage import games, outbox, people
from bot.table import moderation, seating, succession
from bot.transactions import UnitOfWork, planning, reachability
from bot.views import guide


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
        await work.run(table, succession.note_absent, person)


async def person_left(work: UnitOfWork, chat: int, person: int) -> None:
    await planning.drop_person(work, person, chat)
    for table in await work.tables_in(chat):
        await work.run(table, seating.leave_group, person)


async def bot_status(work: UnitOfWork, status: BotStatus) -> None:
    address = status.place.address
    if not status.is_present:
        await reachability.group_gone(work, address.chat)
        return
    await planning.change_rights(work, address.chat, status.rights)
    tables = await work.tables_in(address.chat)
    for table in tables:
        await work.run(table, moderation.change_rights, status.rights)
        if status.can_write:
            await reachability.group_back(work, table.place.address)
        else:
            table.hosting.muted_by = table.hosting.muted_by or status.author.id
            await reachability.park(work, table)
    if status.can_write:
        await outbox.retry_parked(work.connection, address.chat)
    if not (status.was_present or status.is_old or tables):
        renderer = await renderer_for(work, status)
        greeting = guide.choose_mode(renderer, "guide.greeting")
        work.send(Post(to=address, content=greeting, priority=Priority.REPLY))
