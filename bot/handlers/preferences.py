"""A group's preferences, on their way into its lobbies."""

from bot.preferences import own_setup
from bot.preferences.changes import GroupSettings
from bot.preferences.stored import Preferences, set_up
from bot.storage import groups, jobs
from bot.storage.jobs import Job
from bot.table import lobby
from bot.table.own_setup import OwnSetup
from bot.table.setup import Pace, Setup
from bot.table.state import Table
from bot.transactions import UnitOfWork, season_keeping
from bot.transactions.due_jobs import RESCHEDULE
from locales import DEFAULT_LANGUAGE, language

_OPERATOR_LENGTHS = ("lobby", "reading", "talk", "vote", "night")


def operator_lengths(work: UnitOfWork) -> dict[str, float]:
    """The lengths whose defaults the operator has changed."""
    given = {n: getattr(work.bot_context.settings, f"{n}_seconds") for n in _OPERATOR_LENGTHS}
    return {name: seconds for name, seconds in given.items() if seconds is not None}


def setup_for(work: UnitOfWork, chosen: Preferences, mode: str, pace: Pace) -> Setup:
    speech = language(chosen.language or DEFAULT_LANGUAGE)
    return set_up(
        chosen,
        mode,
        pace,
        language=speech.code,
        operator_lengths=operator_lengths(work),
        stock_masks=tuple(speech.plain("names.masks").splitlines()),
        computer_names=tuple(speech.plain("names.computers").splitlines()),
    )


async def save_preferences(work: UnitOfWork, chat: int, chosen: Preferences) -> None:
    before = await groups.preferences(work.connection, chat)
    # Without a zone of its own, a group's seasons go by that of its usual mode.
    if (before.time_zone, before.game) != (chosen.time_zone, chosen.game):
        await jobs.schedule(work.connection, Job(RESCHEDULE, chat))
    await groups.save(work.connection, chat, chosen)
    if before.seasons != chosen.seasons:
        await season_keeping.current(work.connection, chat, work.now)
    for table in await work.tables_in(chat):
        own = await settings_of(work, table)
        setup = setup_for(work, own.chosen, table.setup.mode, table.setup.pace)
        table.hosting.admins_only = chosen.hosts == "admins"
        await work.run(table, lobby.change_setup, setup)


async def settings_of(work: UnitOfWork, table: Table) -> GroupSettings:
    """The group's settings, with the game's own over them."""
    return own_setup.over(await _of_group(work, table), table.setup.mode, table.own)


async def change_own_setup(
    work: UnitOfWork, table: Table, own: OwnSetup, mode: str | None = None, pace: Pace | None = None
) -> None:
    mode, pace = mode or table.setup.mode, pace or table.setup.pace
    chosen = own_setup.over(await _of_group(work, table), mode, own).chosen
    await work.run(table, lobby.change_own_setup, own, setup_for(work, chosen, mode, pace))


async def _of_group(work: UnitOfWork, table: Table) -> GroupSettings:
    chosen = await groups.preferences(work.connection, table.place.address.chat)
    return GroupSettings(chosen, operator_lengths(work))
