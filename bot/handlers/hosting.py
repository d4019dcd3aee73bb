"""The host's commands and buttons."""

from typing import Any

from bot.handlers import guide, naming
from bot.handlers.arguments import LENGTH, NUMBER, Parameter
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Handler, Reply, at_table, rewrite_tapped
from bot.handlers.incoming import Request
from bot.preferences.lengths import names_a_year
from bot.storage import outbox
from bot.table import council, host, lobby
from bot.table.context import CommandContext
from bot.table.phrases import Name, Phrase, Refusal
from bot.table.state import Measure, Stage, Table
from bot.transactions import UnitOfWork
from bot.views import host as views
from engine import Seat


@at_table
async def start(work: UnitOfWork, request: Request, table: Table) -> Reply:
    await work.run(table, lobby.start, request.actor)
    return None


@at_table
async def pause(work: UnitOfWork, request: Request, table: Table) -> Reply:
    if _is_for_years(work, request, table):
        return await guide.usage(work, request)
    await work.run(table, host.pause, request.actor, request.value(LENGTH))
    return None


@at_table
async def resume(work: UnitOfWork, request: Request, table: Table) -> Reply:
    await work.run(table, host.resume, request.actor)
    # If the bot still may not write there, the next message finds out and pauses the game again.
    await outbox.unpark(work.connection, table.place.address)
    return None


@at_table
async def add_computers(work: UnitOfWork, request: Request, table: Table) -> Reply:
    count = request.value(NUMBER)
    seated = await work.run(
        table, lobby.add_computers, request.actor, 1 if count is None else count
    )
    return seated if request.via == "tap" or table.computer_guests != count else None


@at_table
async def extend(work: UnitOfWork, request: Request, table: Table) -> Reply:
    if _is_for_years(work, request, table):
        return await guide.usage(work, request)
    await work.run(table, host.extend, request.actor, request.value(LENGTH))
    return None


def _is_for_years(work: UnitOfWork, request: Request, table: Table) -> bool:
    return names_a_year(request.tail, work.renderer_at(table).language.code)


@at_table
async def ask_to_stop(work: UnitOfWork, request: Request, table: Table) -> Reply:
    CommandContext(table, work.now).require_host(request.actor)
    return views.confirm_stop(
        work.renderer_at(table), not host.may_stop_alone(table, request.actor)
    )


@at_table
async def stop(work: UnitOfWork, request: Request, table: Table) -> Reply:
    # Before any timer: a game that fails at each deadline must still be stoppable.
    await work.run_first(table, host.stop, request.actor)
    outcome = "host.stop_confirmed" if table.ending else "host.stop_proposed"
    rewrite_tapped(work, request, work.renderer_at(table).text(outcome))
    return None


@at_table
async def keep_playing(work: UnitOfWork, request: Request, table: Table) -> Reply:
    context = CommandContext(table, work.now)
    context.require_open()
    context.require_host(request.actor)
    rewrite_tapped(work, request, work.renderer_at(table).text("host.stop_withdrawn"))
    return None


@at_table
async def end_phase(work: UnitOfWork, request: Request, table: Table) -> Reply:
    await work.run(table, host.take_measure, request.actor, "next")
    return None


def against_player(measure: Measure | None) -> Handler:
    """A measure, or with None a warning."""

    @at_table
    async def handle(work: UnitOfWork, request: Request, table: Table) -> Reply:
        await work.run_timers(table)
        context = CommandContext(table, work.now)
        context.require_host(request.actor)
        if not (measure == "kick" and table.stage == Stage.LOBBY):
            context.require_running()
        player = naming.player_named(request, table)
        if isinstance(player, naming.Unclear):
            question = f"host.whom.{request.name}"
            return naming.ask_whom(work.renderer_at(table), question, request.name, player)
        if table.stage == Stage.LOBBY and player.person:
            await work.run(table, lobby.kick, request.actor, player.person)
        elif measure:
            await work.run(table, host.take_measure, request.actor, measure, player.seat)
        else:
            await _warn(work, request, table, player.seat)
        chosen = Phrase("host.chosen", player=Name(player.label))
        if request.is_private:
            return chosen
        rewrite_tapped(work, request, work.renderer_at(table).say(chosen))
        return None

    return handle


@at_table
async def agree(work: UnitOfWork, request: Request, table: Table) -> Reply:
    return await work.run(table, host.back_motion, request.actor, request.number(1))


@at_table
async def give_to_computer(work: UnitOfWork, request: Request, table: Table) -> Reply:
    await work.run(table, host.take_measure, request.actor, "computer", request.number(1))
    return None


@at_table
async def answer_council(work: UnitOfWork, request: Request, table: Table) -> Reply:
    answer = bool(request.number(2))
    said = await work.run(table, council.answer, request.person, request.number(1), answer)
    rewrite_tapped(work, request, work.renderer_at(table, request.person).say(said))
    return None


async def _warn(work: UnitOfWork, request: Request, table: Table, seat: Seat) -> None:
    """A menu warns once, though its buttons stay until the group's budget allows an edit."""
    is_tap = request.via == "tap"
    if is_tap and request.message in (None, table.hosting.warning_menu):
        raise Refusal("stale")
    await work.run(table, host.warn, request.actor, seat)
    if is_tap:
        table.hosting.warning_menu = request.message


def _checked(handler: Handler, *takes: Parameter[Any], is_essential: bool = False) -> Route:
    return Route(handler, checks_author=True, is_essential=is_essential, takes=takes)


_AGAINST_PLAYER = {
    "warn": against_player(None),
    "kick": against_player("kick"),
    "replace": against_player("replace"),
}
_START = _checked(start, is_essential=True)
_COMMANDS = {
    "startgame": _START,
    "addbots": _checked(add_computers, NUMBER),
    "extend": _checked(extend, LENGTH),
    "next": _checked(end_phase),
    "pause": _checked(pause, LENGTH),
    "resume": _checked(resume, is_essential=True),
    **{name: _checked(handler, naming.PLAYER) for name, handler in _AGAINST_PLAYER.items()},
    "stopgame": _checked(ask_to_stop),
}

FEATURE = Feature(
    commands=[Command(name, route, menus=("host",)) for name, route in _COMMANDS.items()],
    buttons={
        **{name: _checked(handler) for name, handler in _AGAINST_PLAYER.items()},
        "start": _START,
        "bots": _checked(add_computers),
        "computer": _checked(give_to_computer),
        "stop": _checked(stop),
        "keep": _checked(keep_playing),
        "agree": _checked(agree),
        "reply": _checked(answer_council),
    },
)
