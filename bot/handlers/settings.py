"""`/settings`: its menu's buttons, and the values that admins type."""

from dataclasses import replace

from bot.handlers.handler import Reply, renderer_for, rewrite
from bot.handlers.incoming import Request
from bot.handlers.preferences import save_preferences, setup_for
from bot.messages import Content, Panel, Priority
from bot.preferences.catalogue import SETTINGS, Change, Clash, Setting, changed, to_defaults
from bot.preferences.command_parser import BadValue, NoSuchSetting, NoSuchTable, read_wish
from bot.preferences.pages import HOME, Page
from bot.preferences.words import InvalidValue
from bot.storage import groups, outbox
from bot.table.phrases import Phrase, Refusal
from bot.table.setup import Preferences, Setup
from bot.transactions import UnitOfWork
from bot.views.renderer import Renderer, lines
from bot.views.settings import menu, words
from bot.views.settings.words import Current
from engine import MODES


async def typed(work: UnitOfWork, request: Request) -> Reply:
    """The command, or a reply to the menu."""
    page = Page.unpack(request.replied_page) or HOME
    if not request.is_admin and request.talk and _is_mere_talk(request.tail, page):
        return None
    _require_admin(request)
    renderer, current = await _current(work, request)
    try:
        wish = read_wish(request.tail, page)
        if isinstance(wish, Page):
            await _open(work, request, menu.content(renderer, current, wish))
            return None
        renderer, current = await _change(work, request, current, wish)
    except NoSuchSetting:
        return renderer.text("settings.no_such_setting")
    except NoSuchTable as error:
        return words.no_such_table(renderer, error.mode)
    except BadValue as bad:
        return words.bad_value(renderer, bad)
    except Clash as clash:
        return words.clash(renderer, clash, is_typed=True)
    page = page if request.talk else HOME
    rewrite(
        work, request, await _message_of_menu(work, request), menu.content(renderer, current, page)
    )
    return words.confirmation(renderer, current, wish)


async def tapped(work: UnitOfWork, request: Request) -> Reply:
    _require_admin(request)
    action, page = request.word(0), Page.unpack(request.word(1))
    if not page:
        raise Refusal("stale")
    renderer, current = await _current(work, request)
    match action:
        case menu.EXPLAIN:
            return words.explained(renderer, _setting(request))
        case menu.CLOSE:
            return await _close(work, request, renderer)
        case menu.OPEN:
            answer = menu.title(renderer, page)
        case menu.SET | menu.RESTORE:
            changes = _changes(request, page)
            try:
                renderer, current = await _change(work, request, current, changes)
            except Clash as clash:
                return words.clash(renderer, clash, is_typed=False)
            restored = renderer.text("settings.restored", page=menu.title(renderer, page))
            answer = (
                words.confirmation(renderer, current, changes)
                if action == menu.SET
                else lines(restored, words.from_next_game(renderer, current))
            )
        case _:
            raise Refusal("stale")
    rewrite(work, request, request.message, menu.content(renderer, current, page))
    return answer


async def in_private(work: UnitOfWork, request: Request) -> Reply:
    """The link on the menu."""
    return Phrase("guide.only_in_group", command=menu.COMMAND)


def _require_admin(request: Request) -> None:
    # In private, Telegram has been asked about no group, or about some game's.
    if request.is_private:
        raise Refusal("stale")
    if not request.is_admin:
        raise Refusal("settings_are_for_admins")


def _is_mere_talk(text: str, page: Page) -> bool:
    """Anybody may remark on the menu without being told off."""
    try:
        return isinstance(read_wish(text, page), Page)
    except (NoSuchSetting, NoSuchTable, BadValue):
        return True


def _setting(request: Request) -> Setting:
    if not (setting := SETTINGS.get(request.word(2))):
        raise Refusal("stale")
    return setting


def _changes(request: Request, page: Page) -> list[Change]:
    if request.word(0) == menu.RESTORE:
        return to_defaults(SETTINGS.values() if page == HOME else page.settings)
    setting = _setting(request)
    try:
        # An hour has the colon that also parts a button's data.
        return [(setting, setting.read(":".join(request.args[3:])))]
    except InvalidValue:
        raise Refusal("stale") from None


async def _change(
    work: UnitOfWork, request: Request, current: Current, changes: list[Change]
) -> tuple[Renderer, Current]:
    chosen = changed(current.chosen, changes)
    if chosen != current.chosen:
        await save_preferences(work, request.place.address.chat, chosen)
    return await _current(work, request)


async def _current(work: UnitOfWork, request: Request) -> tuple[Renderer, Current]:
    chat = request.place.address.chat
    chosen = await groups.preferences(work.connection, chat)
    if not chosen.language:
        # Or the menu would change its language with each admin who taps it.
        renderer = await renderer_for(work, request)
        chosen = replace(chosen, language=renderer.language.code)
        await save_preferences(work, chat, chosen)
    assert chosen.language
    is_running = any(table.is_running for table in await work.tables_in(chat))
    current = Current(chosen, _setups(work, chosen), _setups(work, Preferences()), is_running)
    return work.renderer(chosen.language), current


def _setups(work: UnitOfWork, chosen: Preferences) -> dict[str, Setup]:
    return {mode: setup_for(work, chosen, mode, chosen.pace) for mode in MODES}


async def _open(work: UnitOfWork, request: Request, content: Content) -> None:
    """A reply turns the page. The command brings the menu to the foot, and the old one goes."""
    if request.talk and (message := await _message_of_menu(work, request)):
        rewrite(work, request, message, content)
    elif request.may_reply:
        work.send(replace(_panel(request, content), to_foot=True))


async def _close(work: UnitOfWork, request: Request, renderer: Renderer) -> Reply:
    content = menu.closed(renderer)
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
