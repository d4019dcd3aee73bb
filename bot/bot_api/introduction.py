"""Gives Telegram the bot's command menus, its descriptions and the admin rights that it asks for.

The database remembers what was given, so a start at which nothing has changed loads no language.
"""

import asyncio
import hashlib
import logging
from dataclasses import dataclass
from functools import cache

from pydantic import BaseModel
from telegram import (
    Bot,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
    ChatAdministratorRights,
)

import locales
from bot.handlers import routes
from bot.storage import flags
from bot.storage.database import Database
from bot.storage.errors import StorageUnavailable
from bot.storage.flags import Flag
from bot.views.command_menus import command_menus
from locales import DEFAULT_LANGUAGE, LANGUAGES

log = logging.getLogger(__name__)

RIGHTS = ("can_delete_messages", "can_pin_messages")
_SCOPES = {"group": BotCommandScopeAllGroupChats(), "private": BotCommandScopeAllPrivateChats()}
# What an empty chat with the bot shows, and what its profile does.
_KINDS = ("description", "short_description")


class _Remembered(BaseModel):
    """What Telegram was given."""

    bot: int
    # By language: a hash of all that its menus, and its descriptions, were made from.
    menu_sources: dict[str, str] = {}
    description_sources: dict[str, str] = {}
    # By language and kind, to tell our texts from the operator's.
    descriptions: dict[str, dict[str, str]] = {}
    rights: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Texts:
    menus: dict[str, list[tuple[str, str]]]
    descriptions: dict[str, str]


async def introduce(telegram: Bot, database: Database) -> None:
    """The bot works without any of it, so a failure is logged, and left for the next start."""
    try:
        async with database.reading() as connection:
            stored = await flags.get(connection, Flag.INTRODUCTION)
        known = _Remembered.model_validate_json(stored) if stored else None
        if known is None or known.bot != telegram.id:
            known = _Remembered(bot=telegram.id)
        steps = {"command menus": _set_menus, "descriptions": _describe, "rights": _ask_for_rights}
        for name, step in steps.items():
            try:
                await step(telegram, known)
            except Exception as error:
                log.warning("The %s were not all registered: %s.", name, type(error).__name__)
        if (now_known := known.model_dump_json()) != stored:
            async with database.transaction() as connection:
                await flags.put(connection, Flag.INTRODUCTION, now_known)
    except StorageUnavailable as error:
        log.warning("The menus and descriptions will be registered at the next start: %s.", error)


async def _set_menus(telegram: Bot, known: _Remembered) -> None:
    for code in LANGUAGES:
        if known.menu_sources.get(code) != (source := _source(code, routes.MENUS)):
            for scope, commands in (await asyncio.to_thread(_texts, code)).menus.items():
                await telegram.set_my_commands(commands, _SCOPES[scope], _audience(code))
            known.menu_sources[code] = source


async def _describe(telegram: Bot, known: _Remembered) -> None:
    # The operator's general text must reach everybody, and one of ours in a reader's language would
    # hide it. He may write or erase his at any time, so that one is looked at on every start.
    general = {kind: await _description(telegram, kind, None) for kind in _KINDS}
    earlier = known.descriptions.get(DEFAULT_LANGUAGE, {})
    his = [
        kind
        for kind, text in general.items()
        if text not in ("", earlier.get(kind))
        and text != _texts(DEFAULT_LANGUAGE).descriptions[kind]
    ]
    if not all(general.values()):
        known.description_sources.pop(DEFAULT_LANGUAGE, None)
    for code in LANGUAGES:
        if known.description_sources.get(code) != (source := _source(code, his)):
            await _describe_in(telegram, code, known.descriptions.setdefault(code, {}), his)
            known.description_sources[code] = source


async def _describe_in(telegram: Bot, code: str, given: dict[str, str], his: list[str]) -> None:
    """Leaves alone a text that is not ours, and withdraws ours of the kinds that he has written."""
    for kind, ours in (await asyncio.to_thread(_texts, code)).descriptions.items():
        current = await _description(telegram, kind, _audience(code))
        wanted = "" if kind in his else ours
        # A server may answer with the general text for a language that has none.
        if current in ("", ours, given.get(kind), _texts(DEFAULT_LANGUAGE).descriptions[kind]):
            if current != wanted:
                await getattr(telegram, f"set_my_{kind}")(wanted, _audience(code))
            given[kind] = wanted


async def _ask_for_rights(telegram: Bot, known: _Remembered) -> None:
    """Adds ours to any that the operator has chosen."""
    if known.rights != RIGHTS:
        asked = (await telegram.get_my_default_administrator_rights()).to_dict()
        wanted = ChatAdministratorRights.de_json(asked | dict.fromkeys(RIGHTS, True))
        await telegram.set_my_default_administrator_rights(wanted)
        known.rights = RIGHTS


def _source(code: str, more: object) -> str:
    return hashlib.sha256(repr((locales.digest(code), more)).encode()).hexdigest()


def _audience(code: str) -> str | None:
    """The default language's texts also serve the languages that have none."""
    return None if code == DEFAULT_LANGUAGE else code


async def _description(telegram: Bot, kind: str, audience: str | None) -> str:
    text: str = getattr(await getattr(telegram, f"get_my_{kind}")(audience), kind)
    return text


@cache
def _texts(code: str) -> _Texts:
    """Reads a copy of the language that is not kept, since nobody may ever play in it."""
    language = locales.language(code) if code == DEFAULT_LANGUAGE else locales.Language(code)
    return _Texts(
        {str(scope): menu for scope, menu in command_menus(language, routes.MENUS).items()},
        {kind: language.plain(f"introduction.{kind}") for kind in _KINDS},
    )
