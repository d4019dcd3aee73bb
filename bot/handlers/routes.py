"""Which handler takes which command, button and deep link."""

from bot.handlers import (
    briefing,
    guide,
    history,
    hosting,
    opening,
    play,
    privacy,
    seats,
    settings,
    stats,
    talk,
)
from bot.handlers.handler import Handler, Route
from bot.handlers.incoming import Request
from bot.table import host, lobby
from bot.views.stages import FINISH_ACTIONS


def _checked(handler: Handler, *, is_essential: bool = False) -> Route:
    return Route(handler, checks_author=True, is_essential=is_essential)


_NEW_GAME = Route(opening.new_game, checks_author=True, checks_rights=True)
_START = _checked(hosting.power(lobby.start), is_essential=True)
_LEAVE = Route(seats.leave, is_essential=True)

PAGES = {
    "rules": Route(guide.rules),
    "roles": Route(guide.roles),
    "language": _checked(guide.language),
}
_OWN_PAST = {
    "lastgame": _checked(history.last_game),
    "stats": Route(stats.stats),
    "privacy": Route(privacy.page),
    "forgetme": Route(privacy.ask_to_forget),
}
_HISTORY = {"story": _checked(history.send("story")), "record": _checked(history.send("record"))}
_AGAINST_PLAYER = {
    "warn": _checked(hosting.against_player(None)),
    "kick": _checked(hosting.against_player("kick")),
    "replace": _checked(hosting.against_player("replace")),
}
# Whoever is in several games is asked which one he means, by buttons named after the command.
_OWN_SEAT = {
    "leave": _LEAVE,
    "surrender": Route(play.surrender),
    "graveyard": Route(talk.visit_hall),
    "vote": Route(play.show_ballot),
}

GROUP_COMMANDS = {
    **PAGES,
    **_OWN_PAST,
    **_AGAINST_PLAYER,
    "start": Route(guide.start),
    "help": Route(guide.help_page),
    "newgame": _NEW_GAME,
    "settings": _checked(settings.typed, is_essential=True),
    "nextgame": Route(opening.next_game),
    "startgame": _START,
    "addbots": _checked(hosting.add_computers),
    "extend": _checked(hosting.power(host.extend)),
    "stopgame": _checked(hosting.ask_to_stop),
    "pause": _checked(hosting.power(host.pause)),
    "resume": _checked(hosting.resume, is_essential=True),
    "next": _checked(hosting.end_phase),
    "vote": Route(play.show_ballot),
    "status": Route(briefing.public_status),
    "top": Route(stats.top),
    "leave": _LEAVE,
    "surrender": Route(briefing.not_in_group),
    "graveyard": Route(briefing.not_in_group),
}

PRIVATE_COMMANDS = {
    **dict.fromkeys(GROUP_COMMANDS, Route(guide.only_in_group)),
    **PAGES,
    **_OWN_PAST,
    **_OWN_SEAT,
    "start": Route(guide.start),
    "help": Route(guide.help_page),
    "newgame": Route(opening.new_game),
    "status": Route(briefing.private_status),
}

TAPS = {
    **PAGES,
    **_HISTORY,
    **_AGAINST_PLAYER,
    **_OWN_SEAT,
    **{action: Route(play.finish(stage)) for stage, action in FINISH_ACTIONS.items()},
    "new": _NEW_GAME,
    "settings": _checked(settings.tapped),
    "again": Route(opening.play_again, checks_author=True, checks_rights=True),
    "join": Route(seats.join),
    "referee": Route(seats.referee),
    "seat": Route(seats.volunteer),
    "start": _START,
    "bots": _checked(hosting.add_computers),
    "computer": _checked(hosting.give_to_computer),
    "stop": _checked(hosting.stop),
    "keep": _checked(hosting.keep_playing),
    "agree": Route(hosting.agree),
    "reply": Route(hosting.answer_council),
    "move": Route(play.move),
    "step": Route(play.back_to_menu),
    "early": Route(play.vote_early),
    "hall": Route(talk.visit_hall),
    "send": Route(talk.send_draft),
    "discard": Route(talk.discard_draft),
    "forget": Route(privacy.forget),
    "remember": Route(privacy.remember),
}

LINKS = {
    **_HISTORY,
    "forgetme": Route(privacy.ask_to_forget),
    "join": _checked(seats.join, is_essential=True),
    "seat": _checked(seats.volunteer, is_essential=True),
    "referee": Route(seats.referee),
    "room": Route(talk.hall_link),
    "settings": Route(settings.in_private),
}

_UNKNOWN = Route(guide.unknown)


def route_for(request: Request) -> Route:
    commands = PRIVATE_COMMANDS if request.is_private else GROUP_COMMANDS
    routes = {"command": commands, "tap": TAPS, "link": LINKS}[request.via]
    return routes.get(request.name, _UNKNOWN)
