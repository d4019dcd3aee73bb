"""Help, rules, roles and the choice of language."""

from dataclasses import replace

import engine
from bot.handlers.handler import Reply, renderer_for
from bot.handlers.incoming import Request
from bot.handlers.preferences import save_preferences
from bot.messages import Content
from bot.storage import groups, people
from bot.table import roster
from bot.table.phrases import Phrase, Refusal
from bot.table.state import Table
from bot.transactions import UnitOfWork
from bot.views import guide
from bot.views.renderer import Renderer
from locales import LANGUAGES


async def start(work: UnitOfWork, request: Request) -> Reply:
    if request.is_private:
        return guide.welcome(await _renderer(work, request))
    # With a payload it comes from the link that added the bot, which has greeted the group.
    if request.addressed and not request.args:
        return guide.choose_mode(await _renderer(work, request), "guide.greeting")
    return None


async def unknown(work: UnitOfWork, request: Request) -> Reply:
    return Phrase("guide.unknown_command" if request.via == "command" else "refusal.stale")


async def only_in_group(work: UnitOfWork, request: Request) -> Reply:
    return Phrase("guide.only_in_group", command=request.name)


async def help_page(work: UnitOfWork, request: Request) -> Reply:
    return guide.help_page(await _renderer(work, request))


async def rules(work: UnitOfWork, request: Request) -> Reply:
    renderer, table = await _renderer(work, request), await _table(work, request)
    mode = request.mode or (table and table.setup.mode)
    return Content(guide.rules(renderer, mode)) if mode else guide.which_mode(renderer, "rules")


async def roles(work: UnitOfWork, request: Request) -> Reply:
    renderer, table = await _renderer(work, request), await _table(work, request)
    if mode := request.mode:
        return Content(guide.roles(renderer, mode))
    if not table:
        return guide.which_mode(renderer, "roles")
    in_play = engine.town_view(table.game).line_up if table.is_running else None
    return guide.roles(renderer, table.setup.mode, in_play)


async def language(work: UnitOfWork, request: Request) -> Reply:
    code = request.args[0].lower() if request.args else None
    if code not in (*LANGUAGES, guide.FOLLOW_GROUP):
        return guide.languages(await _renderer(work, request), request.is_private)
    chosen = code if code in LANGUAGES else None
    if request.is_private:
        key = await _set_own_language(work, request.require_author().id, chosen)
    else:
        key = await _set_group_language(work, request, chosen)
    return Content((await renderer_for(work, request)).text(key))


async def _set_own_language(work: UnitOfWork, person: int, code: str | None) -> str:
    profile = await people.profile(work.connection, person)
    await people.save(work.connection, person, replace(profile, language=code))
    for table in await work.tables_of(person):
        roster.set_language(table, person, code)
    return "language.yours_set" if code else "language.follows_group"


async def _set_group_language(work: UnitOfWork, request: Request, code: str | None) -> str:
    chat, table = request.place.address.chat, await _table(work, request)
    if not (request.is_admin or (table and table.is_host(request.person))):
        raise Refusal("language_is_for_admins")
    chosen = await groups.preferences(work.connection, chat)
    await save_preferences(work, chat, replace(chosen, language=code or chosen.language))
    return "language.from_next_game" if table and table.is_running else "language.groups_set"


async def _table(work: UnitOfWork, request: Request) -> Table | None:
    if not request.is_private:
        return await work.table_at(request.place.address)
    tables = await work.tables_of(request.require_author().id)
    return tables[0] if len(tables) == 1 else None


async def _renderer(work: UnitOfWork, request: Request) -> Renderer:
    if table := await _table(work, request):
        return work.renderer_at(table, request.person if request.is_private else None)
    return await renderer_for(work, request)
