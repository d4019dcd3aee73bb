"""`/votes`, alone or with a day or a player. A bare number is a day, and `#2` is a seat."""

import re
from dataclasses import replace

from bot.handlers import which_game
from bot.handlers.arguments import NUMBER, Parameter, read_arguments
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table
from bot.handlers.incoming import Request
from bot.handlers.naming import PLAYER, Player, Unclear, player_named
from bot.messages import Button, Content
from bot.preferences.words import fold, without
from bot.table import roster
from bot.table.phrases import Refusal
from bot.table.state import Table
from bot.transactions import UnitOfWork
from bot.views import votes
from bot.views.renderer import Renderer

_SUBJECT = re.compile(r"([a-z])([0-9]{1,9})")
_OF_GAME = "votesof"


def _day(text: str) -> int | None:
    """`2`, `day 2`, `2. gün` or `2-kun`."""
    number = NUMBER.read(without(fold(text), "typed.day").rstrip(" .-"))
    return number if number is not None and number >= 0 else None


DAY = Parameter(_day, takes_rest=True)
_TAKES = (DAY, PLAYER)


async def in_private(work: UnitOfWork, request: Request) -> Reply:
    """Whoever is in several games is asked which he means, and his words are kept till then."""
    tables = await work.tables_of(request.require_author().id)
    if request.tail and len(tables) > 1:
        return await which_game.ask(work, request, tables, _OF_GAME)
    return await page(work, request)


@at_table
async def of_game(work: UnitOfWork, request: Request, table: Table) -> Reply:
    values = read_arguments(await which_game.kept_words(work, request), _TAKES)
    return await _page(work, replace(request, values=values), table)


@at_table
async def page(work: UnitOfWork, request: Request, table: Table) -> Reply:
    return await _page(work, request, table)


@at_table
async def in_group(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """The same answer for everybody, since any other could show who has a masked seat."""
    renderer = work.renderer_at(table)
    subject = _subject(request, table) if table.dealt else ""
    payload = [votes.PLAYERS] if isinstance(subject, Unclear) else filter(None, [subject])
    url = renderer.link(votes.ACTION, table.id, *payload)
    link = Button(renderer.plain("button.to_bot"), url=url)
    return Content(renderer.text("guide.only_in_private", command=request.name), ((link,),))


async def _page(work: UnitOfWork, request: Request, table: Table) -> Content:
    if not request.is_private:
        raise Refusal("stale")
    if not roster.find(table, request.person):
        raise Refusal("not_playing")
    await work.run_timers(table)
    if not table.dealt:
        raise Refusal("not_started")
    renderer = work.renderer_at(table, request.person)
    is_typed = request.via == "command" or request.values
    subject = _subject(request, table) if is_typed else "".join(request.args[1:2])
    if isinstance(subject, Unclear):
        return _ask_whose(renderer, subject)
    if subject == votes.PLAYERS:
        return votes.players(renderer)
    found, history = _SUBJECT.fullmatch(subject), await work.history(table)
    number = request.number(2) if request.args[2:] and not is_typed else 0
    if found and found[1] == votes.SEAT and int(found[2]) < len(table.chairs):
        return votes.by_player(renderer, history, int(found[2]), number)
    return votes.by_day(renderer, history, int(found[2]) if found else None, number)


def _subject(request: Request, table: Table) -> str | Unclear:
    """What a command asks for, as a button would say it. Empty is the latest day."""
    if (day := request.value(DAY)) is not None:
        return f"{votes.DAY}{day}"
    if not (request.value(PLAYER) or request.about):
        return ""
    named = player_named(request, table)
    return f"{votes.SEAT}{named.seat}" if isinstance(named, Player) else named


def _ask_whose(renderer: Renderer, unclear: Unclear) -> Content:
    """Those who are out are offered too, unlike in `naming.ask_whom`."""
    return votes.players(renderer, [player.seat for player in unclear.candidates], unclear.reason)


_PAGE = {votes.ACTION: Route(page, is_page=True)}

FEATURE = Feature(
    commands=(
        Command(
            "votes",
            Route(in_group, takes=_TAKES),
            Route(in_private, takes=_TAKES),
            menus=("private",),
        ),
    ),
    buttons={**_PAGE, _OF_GAME: Route(of_game, is_page=True)},
    links=_PAGE,
)
