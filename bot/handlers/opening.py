"""`/game`, `/newgame`, and everything else that opens a lobby."""

from dataclasses import replace

from bot.handlers import admission, next_game
from bot.handlers.arguments import MODE, PACE, TEXT
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table, renderer_for
from bot.handlers.incoming import Request
from bot.handlers.preferences import setup_for
from bot.preferences.stored import Preferences
from bot.storage import groups, people
from bot.table import lobby
from bot.table.phrases import Phrase, Refusal
from bot.table.setup import Pace
from bot.table.state import Hosting, Person, Place, Rights, Stage, Table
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


async def usual_game(work: UnitOfWork, request: Request) -> Reply:
    """`/game`, which a group can leave to another bot."""
    if not (usual := await _usual_mode(work, request)):
        return Phrase("refusal.game_command_off") if request.addressed else None
    return await _open(work, request, request.value(MODE) or usual, request.value(PACE))


async def explain_usual_game(work: UnitOfWork, request: Request) -> Reply:
    explain = explain_modes if await _usual_mode(work, request) else usual_game
    return await explain(work, request)


async def _usual_mode(work: UnitOfWork, request: Request) -> str | None:
    return (await groups.preferences(work.connection, request.place.address.chat)).usual_mode


@at_table
async def play_again(work: UnitOfWork, request: Request, table: Table) -> Reply:
    if request.is_private:
        raise Refusal("stale")
    if request.place.address == table.place.address:
        place = replace(request.place, topic_name=table.place.topic_name)
        request = replace(request, place=place)
    return await _open(work, request, table.setup.mode, table.setup.pace)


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
    pace = pace or chosen.pace_of(mode)
    await admission.require_may_open(work, place, request.person, request.is_admin, mode, pace)
    await settle_language(work, request, chosen)
    table = await open_lobby(work, place, await host_of(work, request), request.rights, mode, pace)
    await next_game.call(work, table)
    return Phrase("lobby.opened") if request.via == "tap" else None


async def open_lobby(
    work: UnitOfWork, place: Place, host: Person | None, rights: Rights, mode: str, pace: Pace
) -> Table:
    """Creates a table and shows its lobby.

    The caller has seen to it that the place is free and that `admission` allows it.
    """
    chat = place.address.chat
    table = Table(
        id=new_id(work),
        seed=work.bot_context.entropy.randbytes(16).hex(),
        place=place,
        setup=setup_for(work, await groups.preferences(work.connection, chat), mode, pace),
        host=host,
        rights=rights,
        opened_at=work.now,
        hosting=Hosting(host.id if host else None, await admission.is_for_admins(work, chat)),
    )
    await work.add(table)
    await work.run(table, lobby.open_lobby)
    return table


def new_id(work: UnitOfWork) -> str:
    return "".join(work.bot_context.entropy.choices(_ID_CHARACTERS, k=_ID_LENGTH))


async def settle_language(work: UnitOfWork, request: Request, chosen: Preferences) -> None:
    """A group that has chosen no language takes that of its first host."""
    if not chosen.language:
        chosen.language = (await renderer_for(work, request)).language.code
        await groups.save(work.connection, request.place.address.chat, chosen)


async def _already_open(work: UnitOfWork, request: Request, table: Table) -> Reply:
    if table.stage != Stage.LOBBY:
        return Phrase("refusal.game_running")
    if request.via == "command":
        await work.run(table, lobby.bring_back)
    return Phrase("refusal.lobby_open")


async def host_of(work: UnitOfWork, request: Request) -> Person | None:
    if not (author := request.author):
        return None
    profile = await people.profile(work.connection, author.id)
    return Person(author.id, author.name, profile.language, author.username)


_NEW_GAME = Route(
    new_game, checks_author=True, checks_rights=True, takes=(MODE, PACE), explain=explain_modes
)
_USUAL_GAME = replace(_NEW_GAME, handler=usual_game, explain=explain_usual_game)
_IN_PRIVATE = Route(new_game, takes=(TEXT,))

FEATURE = Feature(
    commands=(
        Command("game", _USUAL_GAME, _IN_PRIVATE, menus=("group",)),
        Command("newgame", _NEW_GAME, _IN_PRIVATE, menus=("group",)),
    ),
    buttons={"new": _NEW_GAME, "again": Route(play_again, checks_author=True, checks_rights=True)},
)
