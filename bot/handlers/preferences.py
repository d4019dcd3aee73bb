"""A group's preferences, on their way into its lobbies."""

from bot.storage import groups
from bot.table import lobby
from bot.table.setup import Pace, Preferences, Setup, set_up
from bot.transactions import UnitOfWork
from locales import DEFAULT_LANGUAGE, language

_OPERATOR_LENGTHS = ("lobby", "reading", "talk", "vote", "night")


def setup_for(work: UnitOfWork, chosen: Preferences, mode: str, pace: Pace) -> Setup:
    speech = language(chosen.language or DEFAULT_LANGUAGE)
    lengths = {
        name: getattr(work.bot_context.settings, f"{name}_seconds") for name in _OPERATOR_LENGTHS
    }
    return set_up(
        chosen,
        mode,
        pace,
        language=speech.code,
        operator_lengths={name: value for name, value in lengths.items() if value is not None},
        stock_masks=tuple(speech.plain("names.masks").splitlines()),
        computer_names=tuple(speech.plain("names.computers").splitlines()),
    )


async def save_preferences(work: UnitOfWork, chat: int, chosen: Preferences) -> None:
    await groups.save(work.connection, chat, chosen)
    for table in await work.tables_in(chat):
        setup = setup_for(work, chosen, table.setup.mode, table.setup.pace)
        await work.run(table, lobby.change_setup, setup)
