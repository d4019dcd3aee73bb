"""Steering a bot through its database. What needs a game or a message is left to it as a job."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection
from telegram.error import ChatMigrated, TelegramError

from bot.bot_api.client import logged_in
from bot.bot_api.http import AiohttpRequest
from bot.handlers import operator_orders
from bot.settings import Settings, SetupError
from bot.storage import access, flags, games, health, jobs, recent_groups, schema
from bot.storage.copying import require_existing
from bot.storage.database import Database
from bot.storage.flags import Flag
from bot.storage.jobs import Job
from bot.storage.migrations import revision_of, revisions
from bot.table.anonymity import NOBODY
from bot.table.setup import DAY

_SOON = "within seconds, or when it next starts"


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    """Neither makes a database nor migrates one, since an older bot may be running on it."""
    database = Database(url)
    try:
        require_existing(database)
        async with database.reading() as connection:
            if await connection.run_sync(revision_of) != revisions()[-1]:
                raise SetupError(
                    f"{database.name} is not ready for this release. Start the bot on it first."
                )
        yield database
    finally:
        await database.close()


async def stop_game(connection: AsyncConnection, game: str) -> str:
    query = select(schema.games.c.ended_at).where(schema.games.c.id == game)
    if (found := (await connection.execute(query)).first()) is None:
        raise SetupError(f"There is no game {game}. `mafia-bot games` lists them.")
    if found.ended_at is not None:
        raise SetupError(f"Game {game} is over already.")
    await jobs.schedule(connection, Job(operator_orders.STOP_GAME, subject=game))
    return f"The bot will stop game {game} {_SOON}."


async def people_of(connection: AsyncConnection, game: str) -> str:
    """The ids that `ban` and `admit` take, in an order that lifts no mask."""
    try:
        table = await games.read(connection, game)
    except ValueError:
        raise SetupError(f"Game {game} cannot be read.") from None
    if table is None:
        raise SetupError(f"There is no game {game}. `mafia-bot games` lists them.")
    names = {person.id: person.name for person in table.people() if person.id != NOBODY}
    lines = [f"{_named(await games.chat_of(connection, game) or 0)}: {table.place.title}"]
    for id_, name in sorted(names.items()):
        lines.append(f"{_named(id_)}: {name}" + (" (host)" if table.is_host(id_) else ""))
    return "\n".join(lines)


async def ban(connection: AsyncConnection, id_: int) -> str:
    await access.put(connection, id_, banned=True)
    await jobs.schedule(connection, Job(operator_orders.ENFORCE_BAN, subject=str(id_)))
    effect = "stop its games" if id_ < 0 else "take them out of their games"
    return f"{_named(id_)} is banned. The bot will {effect} {_SOON}."


async def admit(connection: AsyncConnection, id_: int) -> str:
    was_banned = await access.remove(connection, id_)
    await access.put(connection, id_, banned=False)
    return f"{_named(id_)} is {'no longer banned, and ' if was_banned else ''}on the allow-list."


async def unlist(connection: AsyncConnection, id_: int) -> str:
    if (was_banned := await access.remove(connection, id_)) is None:
        raise SetupError(f"{_named(id_)} is neither banned nor on the allow-list.")
    return f"{_named(id_)} is no longer {'banned' if was_banned else 'on the allow-list'}."


async def allow_list(connection: AsyncConnection, is_on: bool | None) -> str:
    """Switches it, unless `is_on` is None, and describes it."""
    if is_on is not None:
        await (flags.put if is_on else flags.clear)(connection, Flag.ALLOW_LIST)
    lines = [
        "The allow-list is on: games open only in admitted groups, or for admitted people."
        if await flags.is_set(connection, Flag.ALLOW_LIST)
        else "The allow-list is off: anybody who is not banned can open games."
    ]
    for id_, is_banned in (await access.listed(connection)).items():
        lines.append(f"{_named(id_)}: {'banned' if is_banned else 'admitted'}")
    return "\n".join(lines)


async def drain(connection: AsyncConnection, is_on: bool) -> str:
    await (flags.put if is_on else flags.clear)(connection, Flag.DRAINING)
    if not is_on:
        return "Live games can open again."
    left = sum(count for pace, _, count in await health.open_games(connection) if pace == "live")
    return f"No new live game opens until `mafia-bot drain --undo`. Live games still open: {left}."


async def send_notice(
    connection: AsyncConnection, text: str, days: int, language: str | None, *, dry_run: bool
) -> str:
    notice = operator_orders.Notice(text=text, since=time.time() - days * DAY, language=language)
    job = Job(operator_orders.SEND_NOTICE, subject=language or "", data=notice.model_dump_json())
    if await jobs.is_scheduled(connection, job):
        raise SetupError("An earlier notice is still going out. Wait, or use --cancel.")
    count = len(await recent_groups.since(connection, notice.since, language))
    if dry_run or not count:
        return f"Groups that played in the last {days} days: {count}. Nothing is sent."
    await jobs.schedule(connection, job)
    return f"The notice goes out whenever the games leave room for it. Groups: {count}."


async def cancel_notices(connection: AsyncConnection) -> str:
    notices = [
        j for j in await jobs.of_chat(connection, 0) if j.kind == operator_orders.SEND_NOTICE
    ]
    if not notices:
        raise SetupError("No notice is going out.")
    for job in notices:
        await jobs.cancel(connection, job)
    return "No more groups get the notice."


async def leave(settings: Settings, chat: int) -> str:
    """Telegram then tells the bot that it is out, which ends the group's games and plans."""
    try:
        async with logged_in(settings, AiohttpRequest(settings.telegram_api_url)) as telegram:
            await telegram.leave_chat(chat)
    except ChatMigrated as error:
        raise SetupError(f"Group {chat} is now {error.new_chat_id}. Leave that one.") from None
    except TelegramError as error:
        raise SetupError(f"Cannot leave group {chat}: {error.message}.") from None
    return f"The bot has left group {chat}. Ban it too, or it can add the bot and play again."


def _named(id_: int) -> str:
    return f"{'Group' if id_ < 0 else 'Person'} {id_}"
