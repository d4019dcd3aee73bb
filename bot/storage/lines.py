"""Typed lines that are kept for a while: a link's chat, and drafts."""

from collections.abc import Sequence
from dataclasses import fields

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import outbox_rows
from bot.storage.schema import drafts, link_lines
from bot.storage.upserts import upsert
from bot.table.chats import Draft

DRAFT_MENU = "draft:"
# In place of a message's number: the set-up file that waits for its group to be chosen.
SETUP_DRAFT = 0


def menu_key(draft: int) -> str:
    return f"{DRAFT_MENU}{draft}"


async def keep(
    connection: AsyncConnection, game: str, said: Sequence[tuple[str, str, str]]
) -> None:
    rows = [{"game": game, "link": link, "speaker": by, "text": text} for link, by, text in said]
    await connection.execute(insert(link_lines), rows)


async def of_link(connection: AsyncConnection, game: str, link: str) -> list[tuple[str, str]]:
    query = select(link_lines.c.speaker, link_lines.c.text).order_by(link_lines.c.id)
    rows = await connection.execute(
        query.where(link_lines.c.game == game, link_lines.c.link == link)
    )
    return [(row.speaker, row.text) for row in rows]


async def forget_game(connection: AsyncConnection, game: str) -> None:
    await connection.execute(delete(link_lines).where(link_lines.c.game == game))


async def keep_draft(connection: AsyncConnection, person: int, message: int, draft: Draft) -> None:
    adding = upsert(connection, drafts).values(
        person=person,
        message=message,
        text=draft.text,
        answers=draft.answers,
        html=draft.html,
        photo=draft.photo,
        written_at=draft.written_at,
    )
    await connection.execute(adding.on_conflict_do_nothing())


async def draft(connection: AsyncConnection, person: int, message: int) -> Draft | None:
    query = select(*(drafts.c[field.name] for field in fields(Draft))).with_for_update()
    found = await connection.execute(
        query.where(drafts.c.person == person, drafts.c.message == message)
    )
    row = found.first()
    return Draft(*row) if row else None


async def count_drafts(connection: AsyncConnection, person: int, since: float) -> int:
    recent = (drafts.c.person == person, drafts.c.written_at > since)
    return await connection.scalar(select(func.count()).where(*recent)) or 0


async def drop_draft(connection: AsyncConnection, person: int, message: int) -> None:
    await connection.execute(
        delete(drafts).where(drafts.c.person == person, drafts.c.message == message)
    )


async def drop_drafts_before(connection: AsyncConnection, instant: float) -> None:
    """The menu that asks for a draft's audience goes too, or it would keep coming back."""
    dropping = delete(drafts).where(drafts.c.written_at < instant)
    dropped = await connection.execute(dropping.returning(drafts.c.person, drafts.c.message))
    for person, message in dropped.all():
        await outbox_rows.forget_panel(connection, person, menu_key(message))
