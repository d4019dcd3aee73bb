"""`mafia-bot doctor`: checks an installation and changes nothing."""

from collections.abc import AsyncIterator

from bot.operating.doctor import database_checks, settings_checks, telegram_checks
from bot.operating.doctor.findings import Finding


async def examine(chat: int | None) -> AsyncIterator[Finding]:
    """With a chat, it also tries there what a game needs."""
    settings, findings = settings_checks.load()
    for finding in findings:
        yield finding
    if settings is None:
        return
    stored = await database_checks.examine(settings.database_url)
    for finding in (*stored.findings, *settings_checks.ports(settings, stored.is_running)):
        yield finding
    async for finding in telegram_checks.examine(settings, stored, chat):
        yield finding
