"""`/say`: a statement to the town, by buttons or in words."""

from bot.handlers import which_game
from bot.handlers.arguments import TEXT
from bot.handlers.briefing import only_in_private
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table
from bot.handlers.incoming import Request
from bot.handlers.play import words_at
from bot.messages import Address, Content, Post, Priority, Reaction
from bot.table.phrases import Refusal
from bot.table.state import Table
from bot.table.talk import statements
from bot.table.talk.cast import nameable_roles
from bot.transactions import UnitOfWork
from bot.views import say_menu
from engine.speaking import statement_from
from engine.statements import FINDINGS, SAY


@at_table
async def in_group(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """A command reaches the bot even where it cannot read the group."""
    renderer = work.renderer_at(table)
    if table.setup.masked and table.has_computers:
        return only_in_private(renderer, request.name)
    if request.tail and request.message:
        await work.run(table, statements.say_in_group, request.person, request.tail)
        work.send(Reaction(to=request.place.address, message=request.message))
        return None
    await work.run(table, statements.speaker, request.person)
    person = request.require_author().id
    menu = say_menu.first_page(work.renderer_at(table, person))
    work.send(Post(to=Address(person), game=table.id, content=menu, priority=Priority.REPLY))
    return Content(renderer.text("say.in_private"), (renderer.to_bot("button.to_bot"),))


@at_table
async def in_private(work: UnitOfWork, request: Request, table: Table) -> Reply:
    seat = await work.run(table, statements.speaker, request.person)
    renderer = work.renderer_at(table, request.person)
    if request.via == "command" and request.tail:
        said = statements.read(table, seat, request.tail)
    elif request.via == "tap" and request.args[1:]:
        said = [statement_from((SAY, *words_at(request, 1)))]
        is_known = said[0].term in ("", *FINDINGS, *nameable_roles(table))
        if not is_known or any(target >= len(table.chairs) for target in said[0].targets):
            raise Refusal("stale")
        if page := say_menu.next_page(renderer, seat, said[0]):
            return page
    else:
        return say_menu.first_page(renderer)
    await work.run(table, statements.say, request.person, said)
    return say_menu.first_page(renderer, "say.done")


async def typed_in_private(work: UnitOfWork, request: Request) -> Reply:
    tables = await work.tables_of(request.require_author().id)
    if request.tail and request.message and len(tables) > 1:
        return await which_game.ask(work, request, tables, "sayin")
    return await in_private(work, request)


@at_table
async def say_in_game(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """The words that waited for him to choose a game."""
    seat = await work.run(table, statements.speaker, request.person)
    said = statements.read(table, seat, await which_game.kept_words(work, request))
    await work.run(table, statements.say, request.person, said)
    return say_menu.first_page(work.renderer_at(table, request.person), "say.done")


FEATURE = Feature(
    commands=(
        Command(
            "say",
            Route(in_group, takes=(TEXT,)),
            Route(typed_in_private, takes=(TEXT,)),
            ("private",),
        ),
    ),
    buttons={"say": Route(in_private), "sayin": Route(say_in_game)},
)
