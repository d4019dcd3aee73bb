"""A private command with words, from somebody in several games: they are kept until he chooses."""

from collections.abc import Sequence

from bot.handlers.handler import renderer_for
from bot.handlers.incoming import Request
from bot.messages import Button, Content
from bot.storage import lines
from bot.table.chats import Draft
from bot.table.phrases import Refusal
from bot.table.state import Table
from bot.transactions import UnitOfWork
from bot.views import buttons


async def ask(work: UnitOfWork, request: Request, tables: Sequence[Table], action: str) -> Content:
    """Each button runs `action` on its game, whose handler then gets the `kept_words`."""
    person, message = request.require_author().id, request.message
    assert message
    await lines.keep_draft(work.connection, person, message, Draft(request.tail, work.now, None))
    places = [table.place for table in tables]
    keys = (
        Button(table.place.label_among(places), buttons.pack(action, table.id, message))
        for table in tables
    )
    question = (await renderer_for(work, request)).text("guide.which_game", command=request.name)
    return Content(question, buttons.rows(keys, 1))


async def kept_words(work: UnitOfWork, request: Request) -> str:
    draft = await lines.draft(work.connection, request.require_author().id, request.number(1))
    if not draft:
        raise Refusal("draft_gone")
    return draft.text
