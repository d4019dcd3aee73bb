"""What a handler is, and the helpers that handlers share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.handlers.incoming import Author, BotStatus, Membership, Request, Talk
from bot.messages import Answer, Button, Content, Edit, Priority
from bot.storage import groups, people
from bot.table import lobby, moves, roster, seating
from bot.table.phrases import Phrase, Refusal
from bot.table.state import Person, Stage, Table
from bot.transactions import UnitOfWork
from bot.views import buttons
from bot.views.renderer import Renderer
from engine import Refused
from locales import DEFAULT_LANGUAGE

# Text answers a tap as a toast and a command as a message. `Content` replaces a tapped message.
Reply = Phrase | str | Content | Answer | None
Handler = Callable[[UnitOfWork, Request], Awaitable[Reply]]
TableHandler = Callable[[UnitOfWork, Request, Table], Awaitable[Reply]]


@dataclass(frozen=True)
class AtTable:
    """Finds the game that a request is about, and words the reply in that game's terms."""

    handler: TableHandler

    async def __call__(self, work: UnitOfWork, request: Request) -> Reply:
        tables = await _tables_meant(work, request)
        if not tables:
            return _no_game(request)
        if len(tables) > 1:
            return _which_game(await renderer_for(work, request), request, tables)
        (table,) = tables
        if request.person and not request.is_member:
            # Only an admin bot hears of every ban, so this may be the first news of it.
            await work.run_first(table, seating.leave_group, request.person)
        moves.note_attempt(table, request.person)
        await follow_rename(work, table, request.author)
        try:
            reply = await self.handler(work, request, table)
        except Refusal as refusal:
            reply = reason_for(request, refusal)
        except Refused as refused:
            reply = Phrase("refusal.by_the_rules", reason=refused)
        if not isinstance(reply, Phrase):
            return reply
        is_for_group = request.via == "command" and not request.is_private
        return work.renderer_at(table, None if is_for_group else request.person).say(reply)


async def follow_rename(work: UnitOfWork, table: Table, author: Author | None) -> None:
    """A lobby learns of a new name from whatever its bearer next writes or taps."""
    known = roster.find(table, author.id) if author and table.stage == Stage.LOBBY else None
    if author and known and (known.name, known.username) != (author.name, author.username):
        await work.run_first(table, lobby.rename, author.id, author.name, author.username)


def at_table(handler: TableHandler) -> Handler:
    """The decorator for a handler that acts on a game."""
    return AtTable(handler)


def reason_for(request: Request, refusal: Refusal) -> Phrase:
    """The phrase that explains a refusal.

    Nobody is told that he is no admin when Telegram has only failed to say.
    """
    is_about_rank = refusal.phrase.key.endswith(("host_only", "_for_admins"))
    if is_about_rank and request.membership is Membership.CHECK_FAILED:
        return Phrase("refusal.check_failed")
    return refusal.phrase


async def renderer_for(work: UnitOfWork, asked: Request | Talk | BotStatus) -> Renderer:
    """For a reply that is about no game: a group's language, a person's choice, or his client's."""
    author, place, language = asked.author, asked.place, None
    if not place.address.is_private:
        language = (await groups.preferences(work.connection, place.address.chat)).language
    if author and not language:
        language = (await people.profile(work.connection, author.id)).language or author.language
    return work.renderer(language or DEFAULT_LANGUAGE)


async def reachable_person(work: UnitOfWork, request: Request) -> Person | None:
    """The sender, if the bot may write to him."""
    author = request.require_author()
    profile = await people.profile(work.connection, author.id)
    person = Person(author.id, author.name, profile.language, author.username)
    return person if profile.reachable else None


def rewrite(work: UnitOfWork, request: Request, message: int | None, content: Content) -> None:
    """Edits a message of the request's chat, if Telegram still shows it to the bot."""
    if message:
        address = request.place.address
        work.send(Edit(to=address, message=message, content=content, priority=Priority.REPLY))


def rewrite_tapped(work: UnitOfWork, request: Request, html: str) -> None:
    """Replaces the tapped question, and its buttons, with the answer."""
    if request.via == "tap":
        rewrite(work, request, request.message, Content(html))


async def _tables_meant(work: UnitOfWork, request: Request) -> list[Table]:
    if request.via != "command":
        table = await work.table(request.word(0))
        # Another group's admin has no powers here, whatever data his tap carries.
        chat = request.place.address.chat
        return [table] if table and (request.is_private or table.place.address.chat == chat) else []
    if request.is_private:
        return await work.tables_of(request.require_author().id)
    return list(filter(None, [await work.table_at(request.place.address)]))


def _no_game(request: Request) -> Phrase | None:
    if request.via != "command":
        return Phrase("refusal.stale")
    if request.is_private:
        return Phrase("refusal.in_no_game")
    # Other game bots in the group use the same commands.
    return Phrase("refusal.no_game") if request.addressed else None


def _which_game(renderer: Renderer, request: Request, tables: list[Table]) -> Content:
    """Asks which of his games a command is meant for.

    The buttons are named after the command, so one that works in private declares such.
    """
    places = [table.place for table in tables]
    keys = (
        Button(table.place.label_among(places), buttons.pack(request.name, table.id))
        for table in tables
    )
    return Content(renderer.text("guide.which_game", command=request.name), buttons.rows(keys, 1))
