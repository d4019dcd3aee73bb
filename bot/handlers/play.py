"""A player's moves and votes."""

from bot.handlers.briefing import NOT_IN_GROUP
from bot.handlers.declarations import Command, Feature, Route, anywhere
from bot.handlers.handler import Handler, Reply, at_table
from bot.handlers.incoming import Request
from bot.table import moves
from bot.table.phrases import Phrase, Refusal
from bot.table.stages import FINISH_BUTTONS
from bot.table.state import Stage, Table
from bot.transactions import UnitOfWork
from bot.views import buttons
from engine import Phase, Words


@at_table
async def move(work: UnitOfWork, request: Request, table: Table) -> Reply:
    return await work.run(
        table, moves.choose, request.person, phase_at(request, 1), words_at(request, 2)
    )


@at_table
async def back_to_menu(work: UnitOfWork, request: Request, table: Table) -> Reply:
    await work.run(table, moves.back_to_menu, request.person, phase_at(request, 1))
    return None


@at_table
async def vote_early(work: UnitOfWork, request: Request, table: Table) -> Reply:
    return await work.run(table, moves.vote_early, request.person, phase_at(request, 1))


def finish(stage: Stage) -> Handler:
    @at_table
    async def handle(work: UnitOfWork, request: Request, table: Table) -> Reply:
        return await work.run(
            table, moves.finish_stage, request.person, phase_at(request, 1), stage
        )

    return handle


@at_table
async def surrender(work: UnitOfWork, request: Request, table: Table) -> Reply:
    return await work.run(table, moves.surrender, request.person)


@at_table
async def show_ballot(work: UnitOfWork, request: Request, table: Table) -> Reply:
    if not request.is_private:
        await work.run(table, moves.show_ballot)
    elif table.setup.masked:
        await work.run(table, moves.show_own_ballot, request.person)
    else:
        return Phrase("guide.only_in_group", command="vote")
    return None


def phase_at(request: Request, index: int) -> Phase:
    """The phase in that part of a button's data."""
    try:
        return buttons.unpack_phase(request.word(index))
    except ValueError:
        raise Refusal("stale") from None


def words_at(request: Request, index: int) -> Words:
    """The move in that part of a button's data."""
    try:
        return buttons.unpack_words(request.word(index))
    except ValueError:
        raise Refusal("stale") from None


FEATURE = Feature(
    commands=(
        anywhere("vote", Route(show_ballot), "group"),
        Command("surrender", NOT_IN_GROUP, Route(surrender), menus=("private",)),
    ),
    buttons={
        "vote": Route(show_ballot),
        "surrender": Route(surrender),
        "move": Route(move),
        "step": Route(back_to_menu),
        "early": Route(vote_early),
        **{action: Route(finish(stage)) for stage, action in FINISH_BUTTONS.items()},
    },
)
