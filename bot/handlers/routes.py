"""Which handler takes which command, button and deep link. Each feature declares its own."""

from collections.abc import Iterable
from typing import TypeVar, get_args

from bot.handlers import (
    briefing,
    guide,
    history,
    hosting,
    narrating,
    next_game,
    opening,
    plans,
    play,
    privacy,
    referee,
    say,
    seasons,
    seats,
    settings,
    setup_files,
    stats,
    talk,
    topics,
    votes,
)
from bot.handlers.arguments import TEXT
from bot.handlers.declarations import Feature, Route
from bot.handlers.handler import AtTable
from bot.handlers.incoming import Request
from bot.views.command_menus import Menus, Section

T = TypeVar("T")

# In the order of the command menus.
FEATURES: tuple[Feature, ...] = (
    opening.FEATURE,
    briefing.FEATURE,
    play.FEATURE,
    votes.FEATURE,
    talk.FEATURE,
    say.FEATURE,
    seats.FEATURE,
    next_game.FEATURE,
    plans.FEATURE,
    history.FEATURE,
    stats.FEATURE,
    seasons.FEATURE,
    guide.FEATURE,
    privacy.FEATURE,
    hosting.FEATURE,
    referee.FEATURE,
    narrating.FEATURE,
    setup_files.FEATURE,
    topics.FEATURE,
    settings.FEATURE,
    guide.help_feature(lambda: MENUS),
)


def _by_name(entries: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    for name, entry in entries:
        if found.setdefault(name, entry) is not entry:
            raise ValueError(f"Two features declare {name!r}.")
    return found


COMMANDS = _by_name((each.name, each) for feature in FEATURES for each in feature.commands)
TAPS = _by_name(entry for feature in FEATURES for entry in feature.buttons.items())
LINKS = _by_name(entry for feature in FEATURES for entry in feature.links.items())
MENUS: Menus = {
    section: tuple(name for name, command in COMMANDS.items() if section in command.menus)
    for section in get_args(Section)
}

_UNKNOWN = Route(guide.unknown, takes=(TEXT,))
_UNKNOWN_AT_TABLE = Route(
    AtTable(lambda work, request, _: guide.unknown(work, request)), takes=(TEXT,)
)
_ONLY_IN_GROUP = Route(guide.only_in_group, takes=(TEXT,))
_ONLY_IN_PRIVATE = Route(guide.only_in_private, takes=(TEXT,))


def route_for(request: Request) -> Route:
    if request.via != "command":
        return (TAPS if request.via == "tap" else LINKS).get(request.name, _UNKNOWN)
    if not (command := COMMANDS.get(request.name)):
        return _UNKNOWN
    if request.is_private:
        return _UNKNOWN if request.is_mistyped else command.private or _ONLY_IN_GROUP
    route = command.group or _ONLY_IN_PRIVATE
    if not request.is_mistyped:
        return route
    # Where the command itself would be left to other bots, so is a slip for it.
    return _UNKNOWN_AT_TABLE if route.needs_game and not request.addressed else _UNKNOWN
