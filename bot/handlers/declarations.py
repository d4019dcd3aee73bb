"""How a feature declares its commands, buttons and deep links. `routes.py` lists the features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.handlers.arguments import Parameter
from bot.handlers.handler import AtTable, Handler
from bot.views.command_menus import Section


@dataclass(frozen=True)
class Route:
    """A handler, and what must be done before it runs."""

    handler: Handler
    # Ask Telegram whether the sender is in the group and its admin, and what the bot may do there.
    checks_author: bool = False
    checks_rights: bool = False
    # Carried out even when its sender has had his share of the chat's messages.
    is_essential: bool = False
    # A button that shows a page, which costs a group as much as a command does.
    is_page: bool = False
    # What a command's words, or a button's data, may be. The handler gets `request.value(...)`.
    takes: Sequence[Parameter[Any]] = ()
    # Answers words that cannot be read, in place of the text `usage.NAME`.
    explain: Handler | None = None

    @property
    def needs_game(self) -> bool:
        return isinstance(self.handler, AtTable)


@dataclass(frozen=True)
class Command:
    """A command's one declaration.

    Its texts are `command.NAME`, for the menus and `/help`, and `usage.NAME` if it takes anything.
    In the kind of chat for which it has no route, it says where to send it.
    """

    name: str
    group: Route | None = None
    private: Route | None = None
    # The menus that list it.
    menus: Sequence[Section] = ()


@dataclass(frozen=True)
class Feature:
    """Buttons and links go by the first word of their data."""

    commands: Sequence[Command] = ()
    buttons: Mapping[str, Route] = field(default_factory=dict)
    links: Mapping[str, Route] = field(default_factory=dict)


def anywhere(name: str, route: Route, *menus: Section) -> Command:
    """A command that works alike in a group and in private."""
    return Command(name, route, route, menus)
