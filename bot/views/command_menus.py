"""The commands, as Telegram's menus and `/help` list them."""

from typing import Literal

from locales import Language

GROUP_COMMANDS = (
    "newgame",
    "vote",
    "status",
    "leave",
    "nextgame",
    "lastgame",
    "top",
    "stats",
    "rules",
    "roles",
    "language",
    "help",
)
HOST_COMMANDS = (
    "startgame",
    "addbots",
    "extend",
    "next",
    "pause",
    "resume",
    "warn",
    "kick",
    "replace",
    "stopgame",
    "settings",
)
PRIVATE_COMMANDS = (
    "status",
    "graveyard",
    "surrender",
    "leave",
    "lastgame",
    "stats",
    "rules",
    "roles",
    "language",
    "privacy",
    "forgetme",
    "help",
)


def command_menus(language: Language) -> dict[Literal["group", "private"], list[tuple[str, str]]]:
    def described(commands: tuple[str, ...]) -> list[tuple[str, str]]:
        return [(command, language.plain(f"command.{command}")) for command in commands]

    return {
        "group": described(GROUP_COMMANDS + HOST_COMMANDS),
        "private": described(PRIVATE_COMMANDS),
    }
