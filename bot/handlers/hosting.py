"""The host's commands and buttons."""

from collections.abc import Callable

from bot.handlers.handler import Handler, Reply, at_table, rewrite_tapped
from bot.handlers.incoming import Request
from bot.storage import outbox
from bot.table import council, host, lobby, seating
from bot.table.context import Actor, CommandContext
from bot.table.phrases import Phrase, Refusal, who
from bot.table.state import Measure, Stage, Table
from bot.transactions import UnitOfWork
from bot.views import host as views
from engine import MODES, Seat


def power(command: Callable[[CommandContext, Actor], None]) -> Handler:
    """A power that needs no argument, and speaks for itself in the group."""

    @at_table
    async def handle(work: UnitOfWork, request: Request, table: Table) -> Reply:
        await work.run(table, command, request.actor)
        return None

    return handle


@at_table
async def resume(work: UnitOfWork, request: Request, table: Table) -> Reply:
    await work.run(table, host.resume, request.actor)
    # If the bot still may not write there, the next message finds out and pauses the game again.
    await outbox.unpark(work.connection, table.place.address)
    return None


@at_table
async def add_computers(work: UnitOfWork, request: Request, table: Table) -> Reply:
    typed = request.args[0] if request.via == "command" and request.args else "1"
    try:
        count = int(typed)
    except ValueError:
        raise Refusal("how_many_computers", most=MODES[table.setup.mode].max_players - 1) from None
    seated = await work.run(table, lobby.add_computers, request.actor, count)
    return seated if request.via == "tap" or table.computer_guests != count else None


@at_table
async def ask_to_stop(work: UnitOfWork, request: Request, table: Table) -> Reply:
    CommandContext(table, work.now).require_host(request.actor)
    return views.confirm_stop(work.renderer_at(table))


@at_table
async def stop(work: UnitOfWork, request: Request, table: Table) -> Reply:
    # Before any timer: a game that fails at each deadline must still be stoppable.
    await work.run_first(table, host.stop, request.actor)
    rewrite_tapped(work, request, work.renderer_at(table).text("host.stop_confirmed"))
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
    """A measure, or with None a warning. Its player is named by a reply or by a button."""

    @at_table
    async def handle(work: UnitOfWork, request: Request, table: Table) -> Reply:
        await work.run_timers(table)
        context = CommandContext(table, work.now)
        context.require_host(request.actor)
        if measure == "kick" and table.stage == Stage.LOBBY and request.about:
            await work.run(table, lobby.leave, request.about)
            return None
        context.require_running()
        seat = _named_seat(request, table)
        if seat is None:
            return views.whom(work.renderer_at(table), request.name)
        if measure:
            await work.run(table, host.take_measure, request.actor, measure, seat)
        else:
            await work.run(table, host.warn, request.actor, seat)
        chosen = Phrase("host.chosen", player=who(seat))
        if request.is_private:
            return chosen
        rewrite_tapped(work, request, work.renderer_at(table).say(chosen))
        return None

    return handle


@at_table
async def agree(work: UnitOfWork, request: Request, table: Table) -> Reply:
    return await work.run(table, host.back_motion, request.person, request.number(1))


@at_table
async def give_to_computer(work: UnitOfWork, request: Request, table: Table) -> Reply:
    await work.run(table, seating.give_to_computer, request.actor, request.number(1))
    return None


@at_table
async def answer_council(work: UnitOfWork, request: Request, table: Table) -> Reply:
    answer = bool(request.number(2))
    said = await work.run(table, council.answer, request.person, request.number(1), answer)
    rewrite_tapped(work, request, work.renderer_at(table, request.person).say(said))
    return None


def _named_seat(request: Request, table: Table) -> Seat | None:
    if request.via == "tap":
        return request.number(1)
    # Under masks, a reply to a person must not show which seat is his.
    if request.about is None or table.setup.masked:
        return None
    if (seat := table.seat_of(request.about)) is None:
        raise Refusal("has_no_seat")
    return seat
