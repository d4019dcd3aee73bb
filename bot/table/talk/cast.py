"""The names by which a game's players and roles can be meant."""

from collections.abc import Iterable

import locales
from bot.table.state import Table
from bot.table.talk.reader import Cast
from engine import MODES


def cast_of(table: Table, language: str) -> Cast:
    """The names of players and roles that a line may use.

    Under masks no username counts, or a reaction would show whose mask is whose.
    """
    players = [
        [chair.label, chair.person.username]
        if chair.person and chair.person.username and not table.setup.masked
        else [chair.label]
        for chair in table.chairs
    ]
    mode = table.setup.mode
    roles = role_names(language, mode, nameable_roles(table))
    for role in roles.keys() & table.own.role_names:
        roles[role].append(table.own.role_names[role])
    return Cast(mode, players, roles)


def nameable_roles(table: Table) -> list[str]:
    """The roles that were dealt and the filler, in the mode's order."""
    mode = MODES[table.setup.mode]
    return [role for role in mode.roles if role in table.game.dealt_roles or role == mode.filler.id]


def role_names(language: str, mode: str, roles: Iterable[str]) -> dict[str, list[str]]:
    texts = locales.language(language)
    return {role: [texts.plain(f"{mode}.role.{role}.name")] for role in roles}
