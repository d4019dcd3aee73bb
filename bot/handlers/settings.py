"""`/settings`: its menu's buttons, and the values that admins type."""

from contextlib import suppress
from dataclasses import replace

from bot.handlers.arguments import TEXT
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, renderer_for, rewrite
from bot.handlers.incoming import Request
from bot.handlers.preferences import operator_lengths, save_preferences
from bot.messages import Content, Panel, Priority
from bot.preferences import catalogue
from bot.preferences.catalogue import HOME, Page
from bot.preferences.changes import BadChange, Change, GroupSettings, to_defaults
from bot.preferences.command_parser import read_line
from bot.preferences.words import InvalidValue
from bot.storage import groups, outbox
from bot.table.phrases import Phrase, Refusal
from bot.transactions import UnitOfWork
from bot.views.renderer import Renderer, lines
from bot.views.settings import menu, words


async def typed(work: UnitOfWork, request: Request) -> Reply:
    """The command, or a reply to the menu."""
    page = catalogue.unpack_page(request.replied_page) or HOME
    if not request.is_admin and request.talk and not _asks_for_change(request.tail, page):
        return None
    _require_admin(request)
    renderer, group = await _load(work, request)
    try:
        asked = read_line(request.tail, page)
        if not isinstance(asked, Page):
            for setting, _ in asked:
                if setting.kind.is_too_long(request.tail, renderer.language.code):
                    raise BadChange(InvalidValue("too_long").cause, setting)
            renderer, group = await _change(work, request, group, asked)
    except BadChange as bad:
        return words.refusal(renderer, bad)
    message = await _message_of_menu(work, request)
    if not isinstance(asked, Page):
        rewrite(work, request, message, menu.content(renderer, group, page))
        return words.confirmation(renderer, group, asked)
    # A reply turns the page. The command brings the menu to the foot, and the old one goes.
    content = menu.content(renderer, group, asked)
    if request.talk and message:
        rewrite(work, request, message, content)
    elif request.may_reply:
        work.send(replace(_panel(request, content), to_foot=True))
    return None


async def tapped(work: UnitOfWork, request: Request) -> Reply:
    _require_admin(request)
    action, page = request.word(0), catalogue.unpack_page(request.word(1))
    if not page:
        raise Refusal("stale")
    renderer, group = await _load(work, request)
    setting = catalogue.settings().get(request.args[2]) if request.args[2:] else None
    try:
        if action == menu.CLOSE:
            return await _close(work, request, Content(renderer.text("settings.closed")))
        if action == menu.EXPLAIN and setting:
            return words.explained(renderer, setting)
        if action == menu.OPEN:
            answer = menu.title(renderer, page)
        elif action == menu.SET and setting:
            # An hour has the colon that also parts a button's data.
            changes = [(setting, setting.read(":".join(request.args[3:])))]
            renderer, group = await _change(work, request, group, changes)
            answer = words.confirmation(renderer, group, changes)
        elif action == menu.RESTORE:
            restored = catalogue.settings().values() if page == HOME else page.settings
            renderer, group = await _change(work, request, group, to_defaults(restored))
            done = renderer.text("settings.restored", page=menu.title(renderer, page))
            answer = lines(done, words.from_next_game(renderer, group))
        else:
            raise Refusal("stale")
    except BadChange as bad:
        return renderer.say(bad.cause)
    except InvalidValue:
        raise Refusal("stale") from None
    rewrite(work, request, request.message, menu.content(renderer, group, page))
    return answer


async def in_private(work: UnitOfWork, request: Request) -> Reply:
    """The link on the menu."""
    return Phrase("guide.only_in_group", command=menu.COMMAND)


_TYPED = Route(typed, checks_author=True, is_essential=True, takes=(TEXT,))
FEATURE = Feature(
    commands=(Command(menu.COMMAND, _TYPED, menus=("host",)),),
    buttons={menu.COMMAND: Route(tapped, checks_author=True)},
    links={menu.COMMAND: Route(in_private)},
)


def _require_admin(request: Request) -> None:
    # In private, Telegram has been asked about no group, or about some game's.
    if request.is_private:
        raise Refusal("stale")
    if not request.is_admin:
        raise Refusal("settings_are_for_admins")


def _asks_for_change(text: str, page: Page) -> bool:
    """Anybody may remark on the menu without being told off."""
    with suppress(BadChange):
        return not isinstance(read_line(text, page), Page)
    return False


async def _change(
    work: UnitOfWork, request: Request, group: GroupSettings, changes: list[Change]
) -> tuple[Renderer, GroupSettings]:
    if (chosen := group.changed(changes)) != group.chosen:
        await save_preferences(work, request.place.address.chat, chosen)
    return await _load(work, request)


async def _load(work: UnitOfWork, request: Request) -> tuple[Renderer, GroupSettings]:
    chat = request.place.address.chat
    chosen = await groups.preferences(work.connection, chat)
    renderer = await renderer_for(work, request)
    if not chosen.language:
        # Or the menu would change its language with each admin who taps it.
        chosen = replace(chosen, language=renderer.language.code)
        await save_preferences(work, chat, chosen)
    is_running = any(table.is_running for table in await work.tables_in(chat))
    return renderer, GroupSettings(chosen, operator_lengths(work), is_running)


async def _close(work: UnitOfWork, request: Request, content: Content) -> Reply:
    if request.message == await _message_of_menu(work, request):
        work.send(replace(_panel(request, content), closing=True))
    else:
        rewrite(work, request, request.message, content)
    return content.html


def _panel(request: Request, content: Content) -> Panel:
    address = request.place.address
    return Panel(to=address, key=_key(request), content=content, priority=Priority.REPLY)


async def _message_of_menu(work: UnitOfWork, request: Request) -> int | None:
    return await outbox.message_of_panel(work.connection, request.place.address.chat, _key(request))


def _key(request: Request) -> str:
    return f"{menu.COMMAND}:{request.place.address.topic or 0}"
