"""A group's preferences, on their way into its lobbies."""

from bot.preferences.stored import Preferences, set_up
from bot.storage import groups, jobs
from bot.storage.jobs import Job
from bot.table import lobby
from bot.table.setup import Pace, Setup
from bot.transactions import UnitOfWork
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
    if before.time_zone != chosen.time_zone:
        await jobs.schedule(work.connection, Job(RESCHEDULE, chat))
    await groups.save(work.connection, chat, chosen)
    for table in await work.tables_in(chat):
        setup = setup_for(work, chosen, table.setup.mode, table.setup.pace)
        table.hosting.admins_only = chosen.hosts == "admins"
        await work.run(table, lobby.change_setup, setup)
