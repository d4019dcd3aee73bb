"""`/newgame`, and everything else that opens a lobby or waits for one."""

from dataclasses import replace

from bot.handlers import admission
from bot.handlers.arguments import MODE, PACE, TEXT
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table, reachable_person, renderer_for
from bot.handlers.incoming import Request
from bot.handlers.preferences import setup_for
from bot.messages import Address, Button, Content, Post
from bot.storage import groups, people
from bot.table import lobby
from bot.table.phrases import Name, Phrase, Refusal, mode_name
from bot.table.setup import Pace
from bot.table.state import Hosting, Person, Stage, Table
from bot.transactions import UnitOfWork
from bot.views import guide

_ID_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_ID_LENGTH = 9


async def new_game(work: UnitOfWork, request: Request) -> Reply:
    if request.is_private:
        return guide.welcome(await renderer_for(work, request))
    mode, pace = request.value(MODE), request.value(PACE)
    if mode:
        return await _open(work, request, mode, pace)
    if table := await work.table_at(request.place.address):
        return await _already_open(work, request, table)
    return guide.choose_mode(await renderer_for(work, request), "guide.choose_mode", pace)


async def explain_modes(work: UnitOfWork, request: Request) -> Reply:
    if table := await work.table_at(request.place.address):
        return await _already_open(work, request, table)
    pace = next(filter(None, map(PACE.read, request.args)), None)
    return guide.choose_mode(await renderer_for(work, request), "guide.unknown_mode", pace)


@at_table
async def play_again(work: UnitOfWork, request: Request, table: Table) -> Reply:
    if request.is_private:
        raise Refusal("stale")
    if request.place.address == table.place.address:
        place = replace(request.place, topic_name=table.place.topic_name)
        request = replace(request, place=place)
    return await _open(work, request, table.setup.mode, table.setup.pace)


async def next_game(work: UnitOfWork, request: Request) -> Reply:
    author, chat = request.require_author(), request.place.address.chat
    renderer = await renderer_for(work, request)
    await groups.join_waiting_list(work.connection, chat, author.id, renderer.language.code)
    if not (person := await reachable_person(work, request)):
        text = renderer.text("next_game.start_first", name=Name(author.name))
        return Content(text, (renderer.to_bot("button.to_bot"),))
    own = work.renderer(person.language or renderer.language.code)
    text = own.text("next_game.noted", group=Name(request.place.title))
    work.send(Post(to=Address(person.id), content=Content(text)))
    return None


async def _open(work: UnitOfWork, request: Request, mode: str, pace: Pace | None) -> Reply:
    place = request.place
    if not request.author and not request.is_admin:
        raise Refusal("anonymous")
    if not request.is_member:
        raise Refusal("not_in_group")
    if table := await work.table_at(place.address):
        await work.run_timers(table)
        if table.stage != Stage.OVER:
            return await _already_open(work, request, table)
    chosen = await groups.preferences(work.connection, place.address.chat)
    pace = pace or chosen.pace
    await admission.require_may_open(work, place, request.person, request.is_admin, mode, pace)
    if not chosen.language:
        chosen.language = (await renderer_for(work, request)).language.code
        await groups.save(work.connection, place.address.chat, chosen)
    entropy = work.bot_context.entropy
    table = Table(
        id="".join(entropy.choices(_ID_CHARACTERS, k=_ID_LENGTH)),
        seed=entropy.randbytes(16).hex(),
        place=place,
        setup=setup_for(work, chosen, mode, pace),
        host=await _host(work, request),
        rights=request.rights,
        opened_at=work.now,
        hosting=Hosting(request.person, await admission.is_for_admins(work, place.address.chat)),
    )
    await work.add(table)
    await work.run(table, lobby.open_lobby)
    await _call_waiting(work, table)
    return Phrase("lobby.opened") if request.via == "tap" else None


async def _already_open(work: UnitOfWork, request: Request, table: Table) -> Reply:
    if table.stage != Stage.LOBBY:
        return Phrase("refusal.game_running")
    if request.via == "command":
        await work.run(table, lobby.bring_back)
    return Phrase("refusal.lobby_open")


async def _host(work: UnitOfWork, request: Request) -> Person | None:
    if not (author := request.author):
        return None
    profile = await people.profile(work.connection, author.id)
    return Person(author.id, author.name, profile.language, author.username)


async def _call_waiting(work: UnitOfWork, table: Table) -> None:
    for person, code in await groups.take_waiting_list(work.connection, table.place.address.chat):
        profile = await people.profile(work.connection, person)
        if profile.reachable:
            renderer = work.renderer(profile.language or code, table)
            mode = mode_name(table.setup.mode)
            text = renderer.text("next_game.opened", group=Name(table.place.title), mode=mode)
            join = Button(renderer.plain("button.join"), url=renderer.link("join", table.id))
            keyboard = ((join,), renderer.to_group())
            work.send(Post(to=Address(person), content=Content(text, keyboard)))


_NEW_GAME = Route(
    new_game, checks_author=True, checks_rights=True, takes=(MODE, PACE), explain=explain_modes
)

FEATURE = Feature(
    commands=(
        Command("newgame", _NEW_GAME, Route(new_game, takes=(TEXT,)), menus=("group",)),
        Command("nextgame", Route(next_game), menus=("group",)),
    ),
    buttons={"new": _NEW_GAME, "again": Route(play_again, checks_author=True, checks_rights=True)},
)
