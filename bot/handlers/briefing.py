"""`/status`, and all that a player needs in order to play on."""

import engine
from bot.handlers.handler import Reply, at_table
from bot.handlers.incoming import Request
from bot.messages import Content
from bot.storage import lines
from bot.table import council, moves
from bot.table.phrases import Phrase
from bot.table.state import Table
from bot.views import deal, envelopes, status
from bot.views.voice import Voice, paragraphs
from bot.work import Work


@at_table
async def public_status(work: Work, request: Request, table: Table) -> Reply:
    await work.run_timers(table)
    return None if table.ending else status.public(work.voice_at(table))


async def private_status(work: Work, request: Request) -> Reply:
    person = request.require_sender().id
    tables = await work.tables_of(person)
    for table in tables:
        await brief(work, table, person)
    return None if tables else Phrase("refusal.in_no_game")


@at_table
async def not_in_group(work: Work, request: Request, table: Table) -> Reply:
    """The same answer for everybody, since any other would say something of his seat."""
    return only_in_private(work.voice_at(table), request.name)


def only_in_private(voice: Voice, command: str) -> Content:
    text = voice.text("guide.only_in_private", command=command)
    return Content(text, (voice.to_bot("button.to_bot"),))


async def brief(work: Work, table: Table, person: int, *, with_link: bool = False) -> None:
    await work.run_timers(table)
    if table.ending:
        return
    voice, seat = work.voice_at(table, person), table.seat_of(person)
    reader = next(known for known in table.people() if known.id == person)
    if seat is None:
        sheet = deal.referee_sheet(voice) if table.is_running and table.is_referee(person) else None
        work.send(envelopes.post(table, reader, paragraphs(sheet, status.public(voice))))
        await work.run(table, council.ask_referee)
        return
    text = status.private(voice, seat, await work.history(table))
    work.send(envelopes.post(table, reader, text, (voice.to_group(),)))
    link = engine.link(table.game, seat) if with_link else None
    if link and (said := await lines.of_link(work.connection, table.id, link.id)):
        work.send(envelopes.post(table, reader, status.link_so_far(voice, said)))
    await work.run(table, moves.show_prompts, person)
