"""`/status`, and all that a player needs in order to play on."""

from dataclasses import replace

import engine
from bot.handlers.arguments import TEXT
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table
from bot.handlers.incoming import Request
from bot.messages import Content, Priority
from bot.storage import lines
from bot.table import council, moves, narration, roster
from bot.table.phrases import Phrase, Refusal
from bot.table.state import Table
from bot.transactions import UnitOfWork
from bot.views import addressing, deal, status
from bot.views.renderer import Renderer


@at_table
async def public_status(work: UnitOfWork, request: Request, table: Table) -> Reply:
    await work.run_timers(table)
    return None if table.ending else status.public(work.renderer_at(table))


async def private_status(work: UnitOfWork, request: Request) -> Reply:
    person = request.require_author().id
    tables = await work.tables_of(person)
    for table in tables:
        await brief(work, table, person)
    return None if tables else Phrase("refusal.in_no_game")


@at_table
async def not_in_group(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """The same answer for everybody, since any other would say something of his seat."""
    return only_in_private(work.renderer_at(table), request.name)


def only_in_private(renderer: Renderer, command: str) -> Content:
    text = renderer.text("guide.only_in_private", command=command)
    return Content(text, (renderer.to_bot("button.to_bot"),))


async def brief(work: UnitOfWork, table: Table, person: int, *, with_link: bool = False) -> None:
    await work.run_timers(table)
    if table.ending:
        return
    renderer, seat = work.renderer_at(table, person), table.seat_of(person)
    reader = next(known for known in table.people() if known.id == person)
    if seat is None:
        work.send(addressing.post(table, reader, status.public(renderer)))
        if table.is_running and table.is_referee(person):
            work.send(deal.referee_sheet(renderer, reader))
            await work.run(table, council.ask_referee)
        return
    text = status.private(renderer, seat, await work.history(table))
    work.send(addressing.post(table, reader, text, (renderer.to_group(),)))
    link = engine.link(table.game, seat) if with_link else None
    if link and (said := await lines.of_link(work.connection, table.id, link.id)):
        work.send(addressing.post(table, reader, status.link_so_far(renderer, said)))
    await work.run(table, moves.show_prompts, person)


async def send_chat_log(work: UnitOfWork, table: Table, referee: int, chat: str) -> None:
    """Sends a referee all that was said in one of `narration.secret_chats`."""
    if chat not in narration.secret_chats(table):
        raise Refusal("stale")
    renderer = work.renderer_at(table, referee)
    said = await lines.of_link(work.connection, table.id, chat.split()[-1])
    text = status.chat_log(renderer, narration.addressee_name(table, chat), said)
    post = addressing.post(table, roster.find(table, referee), text)
    work.send(replace(post, priority=Priority.REPLY))


# The group's route of a command that is for the private chat alone.
NOT_IN_GROUP = Route(not_in_group, takes=(TEXT,))

FEATURE = Feature(
    commands=(
        Command("status", Route(public_status), Route(private_status), menus=("group", "private")),
    )
)
