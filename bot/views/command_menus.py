"""The commands, as Telegram's menus and `/help` list them."""

from collections.abc import Mapping
from typing import Literal

from locales import Language

Section = Literal["group", "host", "private"]
# The names of each section's commands, in their order.
Menus = Mapping[Section, tuple[str, ...]]


def command_menus(
    language: Language, menus: Menus
) -> dict[Literal["group", "private"], list[tuple[str, str]]]:
    def described(commands: tuple[str, ...]) -> list[tuple[str, str]]:
        return [(command, language.plain(f"command.{command}")) for command in commands]

    return {
        "group": described(menus["group"] + menus["host"]),
        "private": described(menus["private"]),
    }
