"""Erasing a person, and what he has typed."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import schema, usage
from bot.storage.archive import decode_if_over
from bot.storage.lines import DRAFT_MENU, SETUP_DRAFT
from bot.storage.schema import drafts, games, outbox, panels, parts, people, to_forget
from bot.storage.upserts import upsert
from bot.table.setup import PACES


async def open_games_naming(connection: AsyncConnection, person: int) -> list[str]:
    # A host need have no part. Only an open game remembers such a one.
    is_host = games.c.state.contains(f'"host":{{"id":{person},')
    query = select(games.c.id).where(games.c.ended_at.is_(None), _has_part(person) | is_host)
    # Naming the paces lets the index of open games be used.
    return sorted(await connection.scalars(query.where(games.c.pace.in_(PACES))))


async def blank_written_off(connection: AsyncConnection, ids: Collection[str]) -> set[str]:
    """A game that was closed as unreadable cannot lose one name, so it loses all its state."""
    ended = select(games.c.id, games.c.state).where(
        games.c.id.in_(ids), games.c.ended_at.is_not(None)
    )
    lost = {row.id for row in await connection.execute(ended) if not decode_if_over(row.state)}
    if lost:
        await connection.execute(update(games).where(games.c.id.in_(lost)).values(state=""))
        await connection.execute(
            delete(schema.link_lines).where(schema.link_lines.c.game.in_(lost))
        )
    return lost


async def erase_figures(connection: AsyncConnection, person: int) -> None:
    for table in (schema.ratings, schema.season_ratings, schema.results, schema.waiting_list):
        await connection.execute(delete(table).where(table.c.person == person))
    await _drop_drafts(connection, [person])
    await connection.execute(delete(drafts).where(drafts.c.person == person))


async def erase_parts(connection: AsyncConnection, person: int, ids: Collection[str]) -> None:
    """Removes his parts in games that he has been erased from."""
    await unmark(connection, person, ids)
    await _drop_parts(connection, person, parts.c.game.in_(ids))


async def mark_finished(connection: AsyncConnection, person: int, but: Collection[str]) -> None:
    """Marks all his other games for erasing, and removes his parts in them."""
    others = parts.c.game.not_in(but)
    his = select(parts.c.game, parts.c.person).where(parts.c.person == person, others)
    marking = upsert(connection, to_forget).from_select(["game", "person"], his)
    await connection.execute(marking.on_conflict_do_nothing())
    await _drop_parts(connection, person, others)


async def due_in_finished(connection: AsyncConnection, person: int, most: int) -> list[str]:
    """Some of the games that are over and that he is yet to be erased from."""
    is_over = exists().where(games.c.id == to_forget.c.game, games.c.ended_at.is_not(None))
    marked = select(to_forget.c.game).where(to_forget.c.person == person, is_over)
    return list(await connection.scalars(marked.order_by(to_forget.c.game).limit(most)))


async def unmark(connection: AsyncConnection, person: int, ids: Collection[str]) -> None:
    marks = (to_forget.c.person == person, to_forget.c.game.in_(ids))
    await connection.execute(delete(to_forget).where(*marks))


async def _drop_parts(connection: AsyncConnection, person: int, which: ColumnElement[bool]) -> None:
    """With his last part in any game, his language goes too."""
    await connection.execute(delete(parts).where(parts.c.person == person, which))
    await usage.forget(connection, person)
    has_a_part = exists().where(parts.c.person == person)
    await connection.execute(delete(people).where(people.c.id == person, ~has_a_part))


async def erase_later(connection: AsyncConnection, person: int, game: str) -> None:
    adding = upsert(connection, to_forget).values(game=game, person=person)
    await connection.execute(adding.on_conflict_do_nothing())


async def due_at_end(connection: AsyncConnection, game: str) -> set[int]:
    return set(await connection.scalars(select(to_forget.c.person).where(to_forget.c.game == game)))


async def drop_idle_drafts(connection: AsyncConnection, among: Collection[int]) -> None:
    """Of those who are in no running game, where a draft could still be sent."""
    playing = select(parts.c.person).join_from(parts, games, parts.c.game == games.c.id)
    playing = playing.where(parts.c.person.in_(among), parts.c.present, games.c.phase.is_not(None))
    await _drop_drafts(connection, set(among) - set(await connection.scalars(playing)))


async def drop_stuck_lines(connection: AsyncConnection, game: str, chat: int) -> None:
    """Relayed lines that wait for a group where the bot may not write. The others soon go out."""
    if await connection.scalar(
        select(exists().where(outbox.c.chat == chat, outbox.c.parked_until.is_not(None)))
    ):
        is_relayed = outbox.c.payload.contains('"relayed":true')
        await connection.execute(
            delete(outbox).where(outbox.c.game == game, outbox.c.chat == chat, is_relayed)
        )


def _has_part(person: int) -> ColumnElement[bool]:
    return games.c.id.in_(select(parts.c.game).where(parts.c.person == person))


async def _drop_drafts(connection: AsyncConnection, writers: Collection[int]) -> None:
    """The menu that asks for a draft's audience quotes it, so that goes too."""
    # A set-up file is for a game yet to come.
    is_line = drafts.c.message != SETUP_DRAFT
    await connection.execute(delete(drafts).where(drafts.c.person.in_(writers), is_line))
    await connection.execute(
        delete(outbox).where(
            outbox.c.chat.in_(writers), outbox.c.payload.contains(f'"key":"{DRAFT_MENU}')
        )
    )
    await connection.execute(
        delete(panels).where(panels.c.chat.in_(writers), panels.c.key.startswith(DRAFT_MENU))
    )
