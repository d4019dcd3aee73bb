"""Between referees and players: a referee's messages and his story, and a player's `/away`."""

import re
from collections.abc import Sequence

from bot.handlers import which_game
from bot.handlers.arguments import TEXT
from bot.handlers.briefing import NOT_IN_GROUP
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table
from bot.handlers.incoming import Request, Talk
from bot.handlers.play import phase_at
from bot.table import chats, held_report, narration, rulings
from bot.table.phrases import Phrase, Refusal
from bot.table.referee_state import STORY
from bot.table.state import Table
from bot.transactions import UnitOfWork
from bot.views import relays
from bot.views.referee import story_panel

_QUESTION = re.compile(rf"\?start={relays.QUESTION_LINK}_([a-z0-9]+)_(\d+)$")


def addressee_of(talk: Talk, tables: Sequence[Table], person: int) -> tuple[Table, str] | None:
    """Where a referee's message goes without a question: back to a player, or where he chose."""
    his = {table.id: table for table in tables if table.is_running and table.is_referee(person)}
    for found in filter(None, map(_QUESTION.search, talk.reply_links)):
        if found[1] in his:
            return his[found[1]], f"{narration.SEAT} {found[2]}"
    expected = [
        (table, addressee)
        for table in his.values()
        if (addressee := narration.expected(table, person, is_only_game=len(tables) == 1))
        # A reply is seldom meant for the whole town.
        and not (addressee == STORY and talk.is_reply)
    ]
    return expected[0] if len(expected) == 1 else None


@at_table
async def story_button(work: UnitOfWork, request: Request, table: Table) -> Reply:
    person = request.person
    match request.word(1):
        case story_panel.WRITE:
            addressee = " ".join((STORY, *request.args[2:]))
            return await work.run(table, narration.begin, person, addressee)
        case story_panel.DELETE:
            passage = request.number(2), request.number(3)
            return await work.run(table, narration.delete, person, *passage)
        case story_panel.PREVIEW:
            await work.run(table, narration.preview, person)
            return None
        case story_panel.PUBLISH:
            return await work.run(table, held_report.publish, person, phase_at(request, 2))
    await work.run(table, narration.end, person)
    return Phrase("referee.story.kept")


async def away(work: UnitOfWork, request: Request) -> Reply:
    """Handles `/away` and its note.

    Whoever plays in several games is asked which he means, and his note is kept till then.
    """
    person, note = request.require_author().id, request.value(TEXT) or ""
    chats.require_short(note, chats.LONGEST_LINE)
    tables = await work.tables_of(person)
    playing = [table for table in tables if table.seat_of(person) is not None]
    if len(playing) < 2 or not request.message:
        if not (playing or tables):
            raise Refusal("in_no_game")
        return await _go_away(work, (playing or tables)[0], person, note)
    return await which_game.ask(work, request, playing, "away")


@at_table
async def away_from(work: UnitOfWork, request: Request, table: Table) -> Reply:
    note = await which_game.kept_words(work, request)
    return await _go_away(work, table, request.require_author().id, note)


async def _go_away(work: UnitOfWork, table: Table, person: int, note: str) -> str:
    await work.run(table, chats.count_line, person)
    return work.renderer_at(table, person).say(await work.run(table, rulings.go_away, person, note))


@at_table
async def question_link(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """The link by which a reply is known to answer a player."""
    return Phrase("referee.reply_to_answer")


FEATURE = Feature(
    commands=(Command("away", NOT_IN_GROUP, Route(away, takes=(TEXT,)), menus=("private",)),),
    buttons={story_panel.ACTION: Route(story_button), "away": Route(away_from)},
    links={relays.QUESTION_LINK: Route(question_link)},
)
