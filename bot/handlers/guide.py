"""Help, rules, roles and the choice of language."""

from collections.abc import Callable
from dataclasses import replace

import engine
from bot.handlers import briefing
from bot.handlers.arguments import LANGUAGE, MODE, TEXT, Parameter
from bot.handlers.declarations import Command, Feature, Route, anywhere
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
from bot.views.command_menus import Menus
from bot.views.renderer import Renderer

_FOLLOW_GROUP = Parameter(lambda text: text.lower() == guide.FOLLOW_GROUP or None)


async def start(work: UnitOfWork, request: Request) -> Reply:
    if request.is_private:
        return guide.welcome(await _renderer(work, request))
    # The link that added the bot sends its payload, and the bot has just greeted the group.
    if request.addressed and request.tail != guide.ADDED_BY_LINK:
        return guide.choose_mode(await _renderer(work, request), "guide.greeting")
    return None


async def unknown(work: UnitOfWork, request: Request) -> Reply:
    """A button or a link that no feature has, or what only looks like a command."""
    if request.via != "command":
        return Phrase("refusal.stale")
    if request.name:
        return Phrase("usage.did_you_mean", command=request.name)
    return Phrase("guide.unknown_command")


async def only_in_group(work: UnitOfWork, request: Request) -> Reply:
    return Phrase("guide.only_in_group", command=request.name)


async def only_in_private(work: UnitOfWork, request: Request) -> Reply:
    return briefing.only_in_private(await _renderer(work, request), request.name)


async def usage(work: UnitOfWork, request: Request) -> Reply:
    """Says what a command takes. Its words are not quoted, or the dead could talk through us."""
    renderer, key = await _renderer(work, request), f"usage.{request.name}"
    if renderer.language.has(key):
        return renderer.text(key)
    return renderer.text("usage.takes_nothing", command=request.name)


def help_feature(menus: Callable[[], Menus]) -> Feature:
    """`/help`. It lists every command, itself too, so the menus are read only when it runs."""

    async def page(work: UnitOfWork, request: Request) -> Reply:
        return guide.help_page(await _renderer(work, request), menus())

    return Feature(commands=(anywhere("help", Route(page), "group", "private"),))


async def rules(work: UnitOfWork, request: Request) -> Reply:
    renderer, table = await _renderer(work, request), await _table(work, request)
    mode = request.value(MODE) or (table and table.setup.mode)
    return Content(guide.rules(renderer, mode)) if mode else guide.which_mode(renderer, "rules")


async def roles(work: UnitOfWork, request: Request) -> Reply:
    renderer, table = await _renderer(work, request), await _table(work, request)
    if mode := request.value(MODE):
        return Content(guide.roles(renderer, mode))
    if not table:
        return guide.which_mode(renderer, "roles")
    in_play = engine.town_view(table.game).line_up if table.is_running else None
    return guide.roles(renderer, table.setup.mode, in_play)


async def language(work: UnitOfWork, request: Request) -> Reply:
    chosen, follows_group = request.value(LANGUAGE), request.value(_FOLLOW_GROUP)
    if follows_group and (chosen or not request.is_private):
        return await explain_languages(work, request)
    if not (chosen or follows_group):
        return guide.languages(await _renderer(work, request), request.is_private)
    if request.is_private:
        key = await _set_own_language(work, request.require_author().id, chosen)
    else:
        key = await _set_group_language(work, request, chosen)
    return Content((await renderer_for(work, request)).text(key))


async def explain_languages(work: UnitOfWork, request: Request) -> Reply:
    renderer = await _renderer(work, request)
    menu = guide.languages(renderer, request.is_private)
    return replace(menu, html=f"{renderer.text('usage.language')} {menu.html}")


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


_PAGES = {
    "rules": Route(rules, is_page=True, takes=(MODE,)),
    "roles": Route(roles, is_page=True, takes=(MODE,)),
    "language": Route(
        language,
        checks_author=True,
        is_page=True,
        takes=(LANGUAGE, _FOLLOW_GROUP),
        explain=explain_languages,
    ),
}

FEATURE = Feature(
    commands=(
        Command("start", Route(start, takes=(TEXT,)), Route(start)),
        *(anywhere(name, route, "group", "private") for name, route in _PAGES.items()),
    ),
    buttons=_PAGES,
)
