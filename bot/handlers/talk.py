"""Messages that are no commands: talk in the group, and lines for the bot to pass on."""

from dataclasses import replace

import locales
from bot.handlers import narrating, own_setup
from bot.handlers.briefing import NOT_IN_GROUP
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table, follow_rename
from bot.handlers.incoming import Author, Request, Talk
from bot.messages import Address, Content, Panel, Priority, Reaction
from bot.storage import lines, people
from bot.table import chats, masks, moderation, moves, narration, topics
from bot.table.chats import Draft
from bot.table.notices import Channel
from bot.table.phrases import Name, Phrase, Refusal
from bot.table.setup import DAY, MINUTE
from bot.table.state import Table
from bot.table.talk import statements
from bot.transactions import UnitOfWork
from bot.views import buttons, relays
from engine import Refused

# A line typed just after a game has ended may have been meant for that game.
RECENTLY_ENDED = {"live": MINUTE, "forum": DAY}


async def in_group(work: UnitOfWork, talk: Talk) -> None:
    if not talk.is_from_group and (table := await work.table_at(talk.place.address)):
        person = talk.author.id if talk.author else None
        await follow_rename(work, table, talk.author)
        if topics.use_of(table, talk.place.address.topic) == topics.HALL:
            is_to_relayed = (
                work.renderer_at(table).link(relays.HALL_LINK, table.id) in talk.reply_links
            )
            answers_dead = is_to_relayed or bool(talk.about and masks.is_out(table, talk.about))
            message = None if talk.is_old else talk.message
            await work.run(table, moderation.keep_order_in_hall, person, message, answers_dead)
            return
        await work.run(
            table, chats.note_group_message, person, None if talk.is_old else talk.message
        )
        # Under masks, whoever writes in the group does not speak for his seat.
        is_his_word = not (table.setup.masked or talk.is_old or talk.is_quotation)
        if talk.text and is_his_word and table.has_computers:
            is_heard = await work.run(table, statements.hear, person, talk.text)
            if is_heard:
                work.send(Reaction(to=talk.place.address, message=talk.message))


async def after_command(work: UnitOfWork, request: Request) -> None:
    """Moderates the words after a command, which must not be a way for the dead to talk."""
    if request.message and (table := await work.table_at(request.place.address)):
        said = request.person, request.message
        if topics.use_of(table, request.place.address.topic) == topics.HALL:
            await work.run(table, moderation.keep_order_in_hall, *said, answers_dead=False)
        else:
            await work.run(table, moderation.delete_if_forbidden, *said)


async def in_private(work: UnitOfWork, talk: Talk, author: Author) -> Reply:
    tables = await work.tables_of(author.id)
    for table in tables:
        await work.run_timers(table)
        moves.note_attempt(table, author.id)
        await follow_rename(work, table, author)
    if page := await own_setup.typed(work, talk, author.id, tables):
        return page
    if not (running := [table for table in tables if table.is_running]):
        return Phrase("talk.in_lobby" if tables else "talk.no_game")
    renderer = work.renderer_at(running[0], author.id)
    is_referee = any(table.is_referee(author.id) for table in running)
    if not (talk.text or (talk.photo and is_referee)):
        return renderer.text("refusal.text_or_photo" if is_referee else "talk.text_only")
    answered = (t.id for t in running if renderer.link(relays.HALL_LINK, t.id) in talk.reply_links)
    text = talk.text or locales.plain(talk.html or "")
    formatting = (talk.html, talk.photo) if is_referee else (None, None)
    draft = Draft(text, work.now, next(answered, None), *formatting, talk.message)
    if addressed := narrating.addressee_of(talk, tables, author.id):
        return await _write_as_referee(work, *addressed, author.id, draft)
    audiences = [
        (table, channel)
        for table in running
        for channel in chats.channels(table, author.id, work.now, draft.answers == table.id)
        if talk.text or channel in chats.REFEREES_CHANNELS
    ]
    if not audiences:
        return renderer.say(chats.why_unheard(running[0], author.id))
    try:
        chats.require_short(draft.text, max(chats.longest_line(to) for _, to in audiences))
        if len(tables) == 1 and await _is_beyond_doubt(work, talk, author.id, audiences):
            channel = await _send(
                work, *audiences[0], author.id, draft, None if talk.is_quotation else talk.message
            )
            if receipt := chats.receipt(running[0], author.id, channel):
                return renderer.say(receipt)
        else:
            await _ask(work, talk, author.id, draft, audiences, tables)
    except Refusal as refusal:
        return renderer.say(refusal.phrase)
    return None


async def edited(work: UnitOfWork, talk: Talk) -> None:
    """A referee's edit changes what has yet to go out: his story, or a message that waits."""
    person = talk.place.address.chat
    tables = [table for table in await work.tables_of(person) if table.is_referee(person)]
    if not (tables and (talk.html or talk.photo)):
        return
    text = talk.text or locales.plain(talk.html or "")
    new = Draft(text, work.now, None, talk.html, talk.photo, talk.message)
    for table in tables:
        await work.run(table, narration.revise, new.passage(person))
    if old := await lines.draft(work.connection, person, talk.message):
        await lines.drop_draft(work.connection, person, talk.message)
        new = replace(new, written_at=old.written_at, answers=old.answers)
        await lines.keep_draft(work.connection, person, talk.message, new)


@at_table
async def send_draft(work: UnitOfWork, request: Request, table: Table) -> Reply:
    person, number = request.require_author().id, request.number(1)
    draft = await lines.draft(work.connection, person, number)
    if not draft:
        raise Refusal("draft_gone")
    channel = await _send(work, table, request.word(2), person, draft, number)
    renderer = work.renderer_at(table, person)
    tables = await work.tables_of(person)
    sent = renderer.text(
        "talk.sent", audience=Name(relays.audience(renderer, person, channel, tables))
    )
    if not table.setup.masked and (receipt := chats.receipt(table, person, channel)):
        sent = renderer.say(receipt)
    await _settle(work, person, number, sent)
    return sent


@at_table
async def discard_draft(work: UnitOfWork, request: Request, table: Table) -> Reply:
    person, number = request.require_author().id, request.number(1)
    if not await lines.draft(work.connection, person, number):
        raise Refusal("draft_gone")
    discarded = work.renderer_at(table, person).text("talk.discarded")
    await _settle(work, person, number, discarded)
    return discarded


@at_table
async def visit_hall(work: UnitOfWork, request: Request, table: Table) -> Reply:
    entering = bool(request.number(1)) if request.args[1:] and request.via == "tap" else None
    return await work.run(table, chats.visit_hall, request.person, entering)


@at_table
async def hall_link(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """The link on a dead player's line."""
    return Phrase("hall.door")


async def _write_as_referee(
    work: UnitOfWork, table: Table, addressee: str, person: int, draft: Draft
) -> Reply:
    try:
        said = await work.run(
            table, narration.write, person, addressee, draft.passage(person), draft.text
        )
    except Refusal as refusal:
        said = refusal.phrase
    return work.renderer_at(table, person).say(said) if said else None


async def _is_beyond_doubt(
    work: UnitOfWork, talk: Talk, person: int, audiences: list[tuple[Table, Channel]]
) -> bool:
    (table, channel), *others = audiences
    since = {pace: work.now - seconds for pace, seconds in RECENTLY_ENDED.items()}
    return not (
        others
        or talk.is_old
        or chats.needs_confirming(table, person, channel, talk.is_reply)
        or await people.left_a_game_since(work.connection, person, since)
    )


async def _send(
    work: UnitOfWork, table: Table, audience: str, person: int, draft: Draft, message: int | None
) -> Channel:
    """Passes the line on. Computers listen to it if `message`, which it came in, is given."""
    try:
        channel = await work.run(table, chats.write, person, audience, draft)
    except Refused as refused:
        raise Refusal("by_the_rules", reason=refused) from None
    if message and channel in ("town", "link") and table.has_computers:
        hear = statements.hear if channel == "town" else statements.hear_proposal
        if await work.run(table, hear, person, draft.text):
            work.send(Reaction(to=Address(person), message=message))
    return channel


async def _ask(
    work: UnitOfWork,
    talk: Talk,
    person: int,
    draft: Draft,
    audiences: list[tuple[Table, Channel]],
    tables: list[Table],
) -> None:
    if await lines.count_drafts(work.connection, person, work.now - MINUTE) >= chats.LINES_A_MINUTE:
        raise Refusal("too_many_lines", count=chats.LINES_A_MINUTE)
    await lines.keep_draft(work.connection, person, talk.message, draft)
    keys = [
        relays.audience_button(work.renderer_at(table, person), person, to, talk.message, tables)
        for table, to in audiences
    ]
    renderer = work.renderer_at(audiences[0][0], person)
    keys.append(renderer.button("button.discard", "discard", talk.message))
    content = Content(relays.ask_audience(renderer, draft.text or "🖼"), buttons.rows(keys, 1), True)
    work.send(_chooser(person, talk.message, content))


async def _settle(work: UnitOfWork, person: int, number: int, html: str) -> None:
    await lines.drop_draft(work.connection, person, number)
    work.send(_chooser(person, number, Content(html, protected=True)))


def _chooser(person: int, number: int, content: Content) -> Panel:
    return Panel(
        to=Address(person),
        key=lines.menu_key(number),
        content=content,
        priority=Priority.REPLY,
        awaited=bool(content.keyboard),
        closing=not content.keyboard,
    )


FEATURE = Feature(
    commands=(Command("graveyard", NOT_IN_GROUP, Route(visit_hall), menus=("private",)),),
    buttons={
        "graveyard": Route(visit_hall),
        "hall": Route(visit_hall),
        "send": Route(send_draft),
        "discard": Route(discard_draft),
    },
    links={"room": Route(hall_link)},
)
