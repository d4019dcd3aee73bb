"""The menu of a game's own set-up: its buttons, and the texts that a host types for it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.handlers.handler import Reply, at_table, rewrite
from bot.handlers.incoming import Request, Talk
from bot.handlers.preferences import change_own_setup, settings_of
from bot.messages import Address, Content, Document, Priority
from bot.preferences import own_setup, setup_file
from bot.preferences.catalogue import Setting
from bot.preferences.masks import split_names
from bot.preferences.words import InvalidValue
from bot.storage import games
from bot.table import casting, topics
from bot.table.context import CommandContext
from bot.table.own_setup import OwnSetup, Typing
from bot.table.phrases import Name, Phrase, Refusal
from bot.table.setup import MINUTE
from bot.table.state import Stage, Table
from bot.transactions import UnitOfWork
from bot.views.own_setup import casting_pages, pages
from bot.views.renderer import lines
from bot.views.settings import words
from engine import MODES, Refused

# For how long a message that is no reply still answers a prompt.
TYPING_SECONDS = 30 * MINUTE

_PROMPT = re.compile(rf"\?start={pages.PROMPT_LINK}_([a-z0-9]+)_([a-z]+)(?:_(\w+))?$")
_OPEN_ALL_GAME = ("home", "file", "topics", "untopic")
_CASTING = ("cast", "guest", "give", "bonus", "award", "round", "time", "uncast")


async def hosted_by(work: UnitOfWork, person: int, his: Sequence[Table]) -> list[Table]:
    """The open games that he hosts or referees. `his` are those in which he has a part."""
    opened = await work.load(await games.opened_by(work.connection, person))
    tables = {table.id: table for table in (*his, *opened)}
    return [table for table in tables.values() if table.has_hosts_powers(person)]


@at_table
async def tapped(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """Does what the button says, and turns its message into the page that follows."""
    person, page = request.require_author().id, "".join(request.args[1:2]) or "home"
    if not request.is_private:
        raise Refusal("stale")
    await work.run(table, _require_may_edit, person, page in _OPEN_ALL_GAME)
    table.hosting.typing.pop(person, None)
    try:
        if page in _CASTING:
            content = await _cast(work, request, table, page)
        elif page == "explain":
            setting = _setting(table, request.word(2))
            return words.explained(work.renderer_at(table, person), setting)
        else:
            content = await _page(work, table, person, await _act(work, request, table, page))
    except InvalidValue as invalid:
        return invalid.cause
    if request.via != "tap" or not request.message:
        return content
    rewrite(work, request, request.message, content)
    return None


async def typed(work: UnitOfWork, talk: Talk, person: int, his: Sequence[Table]) -> Reply:
    """Takes a private message that answers a prompt. None if it is something else."""
    if not (talk.text and (asked := await _prompt_answered(work, talk, person, his))):
        return None
    table, subject = asked
    try:
        await work.run(table, _require_may_edit, person)
        if subject[0] == "setting":
            code = work.renderer_at(table, person).language.code
            if _setting(table, subject[1]).kind.is_too_long(talk.text, code):
                raise InvalidValue("too_long")
        page = await _write(work, table, subject, talk.text)
    except Refusal as refusal:
        table.hosting.typing.pop(person, None)
        return work.renderer_at(table, person).say(refusal.phrase)
    except InvalidValue as invalid:
        renderer = work.renderer_at(table, person)
        again = await _page(work, table, person, ("ask", *subject))
        return replace(again, html=f"{renderer.say(invalid.cause)}\n\n{again.html}")
    table.hosting.typing.pop(person, None)
    return await _page(work, table, person, (page,))


async def send_file(work: UnitOfWork, table: Table, person: int) -> None:
    renderer = work.renderer_at(table, person)
    file = setup_file.of_game(table.setup, table.own, await settings_of(work, table))
    caption = lines(
        renderer.text("setup.home", group=Name(table.place.label)), renderer.text("setup.file")
    )
    work.send(document(file, person, caption))


def document(file: setup_file.SetupFile, person: int, caption: str) -> Document:
    return Document(
        to=Address(person),
        priority=Priority.REPLY,
        filename=f"mafia-setup-{file.mode}.toml",
        text=setup_file.write(file),
        caption=str(caption),
    )


def _require_may_edit(context: CommandContext, person: int, is_open_all_game: bool = False) -> None:
    context.require_open()
    if not context.table.has_hosts_powers(person):
        raise Refusal("setup_is_for_hosts")
    if not is_open_all_game:
        context.require_lobby()


async def _prompt_answered(
    work: UnitOfWork, talk: Talk, person: int, his: Sequence[Table]
) -> tuple[Table, tuple[str, ...]] | None:
    for found in filter(None, map(_PROMPT.search, talk.reply_links)):
        if table := await work.table(found[1]):
            return table, tuple(filter(None, found.groups()[1:]))
    # A line for the mafia's chat must never become a title, so a player has to reply.
    if any(table.is_running for table in his):
        return None
    waiting = [
        (typing.until, table, typing.subject)
        for table in await hosted_by(work, person, his)
        if (typing := table.hosting.typing.get(person)) and work.now <= typing.until
    ]
    return max(waiting, key=lambda each: each[0])[1:] if waiting else None


async def _act(work: UnitOfWork, request: Request, table: Table, page: str) -> tuple[str, ...]:
    """Returns the page to show, with its arguments."""
    person, own, mode = request.require_author().id, table.own, table.setup.mode
    match page:
        case "file":
            await send_file(work, table, person)
        case "untopic":
            await work.run(table, topics.take_back, person, request.word(2))
            return ("topics",)
        case "clear":
            return (await _write(work, table, request.args[2:], ""),)
        case "set":
            # An hour has the colon that also parts a button's data.
            value = ":".join(request.args[3:])
            return (await _write(work, table, ("setting", request.word(2)), value),)
        case "inherit":
            known, section = own_setup.settings(mode), request.word(2)
            kept = {n: v for n, v in own.settings.items() if pages.section_of(known[n]) != section}
            await change_own_setup(work, table, replace(own, settings=kept))
            return (section,)
        case "role" | "mafia" | "usual":
            await change_own_setup(work, table, _with_roles(request, table, page))
            return ("line_up",)
    return page, *request.args[2:]


def _with_roles(request: Request, table: Table, page: str) -> OwnSetup:
    own, mode = table.own, MODES[table.setup.mode]
    if page == "usual":
        return replace(own, line_up=(), mafia=None)
    if page == "mafia":
        return replace(own, mafia=min(request.number(2), mode.max_players) or None)
    role, count = _role(table, request.word(2)), min(request.number(3), mode.max_players)
    roles = own.line_up
    with suppress(Refused):
        roles = roles or tuple(r for r in casting.line_up(table) if r != mode.filler.id)
    rivals = next((group for group in mode.rivals if role in group and count), (role,))
    roles = (*(other for other in roles if other not in rivals), *[role] * count)
    if len(roles) > mode.max_players:
        raise InvalidValue("too_many_roles", most=mode.max_players)
    # A fixed number of mafia would undo what he has just asked for.
    mafia = None if mode.roles[role].side == "mafia" else own.mafia
    return own_setup.with_line_up(replace(own, mafia=mafia), mode.id, roles)


async def _write(work: UnitOfWork, table: Table, subject: Sequence[str], text: str) -> str:
    """Sets what a prompt asks for, and returns the page that it belongs to."""
    own, mode, page = table.own, table.setup.mode, "home"
    match subject:
        case ["title"]:
            own = own_setup.with_title(own, text)
        case ["prologue"]:
            own = own_setup.with_prologue(own, text)
        case ["masks"]:
            own = own_setup.with_masks(own, split_names(text))
        case ["name", role]:
            own, page = own_setup.with_role_names(own, mode, {_role(table, role): text}), "names"
        case ["setting", name]:
            setting, now = _setting(table, name), await settings_of(work, table)
            own = own_setup.with_settings(own, mode, {setting: setting.read(text)}, now)
            page = pages.section_of(setting)
        case _:
            raise Refusal("stale")
    await change_own_setup(work, table, own)
    return page


async def _page(work: UnitOfWork, table: Table, person: int, page: tuple[str, ...]) -> Content:
    renderer = work.renderer_at(table, person)
    match page:
        case ("ask", "title" | "prologue" | "masks"):
            pass
        case ("ask", "name", role):
            _role(table, role)
        case ("ask", "setting", name):
            _setting(table, name)
        case ("names",):
            return pages.role_names(renderer)
        case ("line_up",):
            return pages.roles(renderer)
        case ("topics",):
            return pages.topic_list(renderer)
        case (section,) if section in pages.SECTIONS and table.stage == Stage.LOBBY:
            return pages.section(renderer, section, await settings_of(work, table))
        case _:
            return pages.home(renderer, person)
    table.hosting.typing[person] = Typing(page[1:], work.now + TYPING_SECONDS)
    return pages.prompt(renderer, page[1:], await settings_of(work, table))


async def _cast(work: UnitOfWork, request: Request, table: Table, page: str) -> Content:
    person, renderer = request.person, work.renderer_at(table, request.person)
    await work.run(table, casting.look, person)
    is_chance = request.args[-1] == casting_pages.CHANCE
    match page:
        case "guest":
            return casting_pages.role_of(renderer, _guest(request, table))
        case "bonus":
            return casting_pages.bonus_holder(renderer)
        case "round":
            return casting_pages.bonus_round(renderer)
        case "give":
            role = None if is_chance else request.word(3)
            await work.run(table, casting.give_role, person, _guest(request, table), role)
        case "award":
            guest = None if is_chance else _guest(request, table)
            await work.run(table, casting.give_bonus, person, guest)
        case "time":
            number = None if is_chance else request.number(2)
            await work.run(table, casting.time_bonus, person, number)
        case "uncast":
            await work.run(table, casting.clear, person)
    return casting_pages.overview(renderer)


def _guest(request: Request, table: Table) -> int:
    for guest in casting.guests(table):
        if str(guest) == request.word(2):
            return guest
    raise Refusal("stale")


def _role(table: Table, role: str) -> str:
    if role not in MODES[table.setup.mode].roles:
        raise Refusal("stale")
    return role


def _setting(table: Table, name: str) -> Setting:
    if not (setting := own_setup.settings(table.setup.mode).get(name)):
        raise Refusal("stale")
    return setting


async def prompt_link(work: UnitOfWork, request: Request) -> Reply:
    return Phrase("setup.how_to_answer")
