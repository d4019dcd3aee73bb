"""`/votes`"""

import re

from bot.handlers.arguments import TEXT
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table
from bot.handlers.incoming import Request
from bot.messages import Button, Content
from bot.table import roster
from bot.table.phrases import Refusal
from bot.table.state import Table
from bot.transactions import UnitOfWork
from bot.views import votes


@at_table
async def page(work: UnitOfWork, request: Request, table: Table) -> Reply:
    if not request.is_private:
        raise Refusal("stale")
    if not roster.find(table, request.person):
        raise Refusal("not_playing")
    await work.run_timers(table)
    if not table.dealt:
        raise Refusal("not_started")
    renderer = work.renderer_at(table, request.person)
    subject = "".join(request.args[1:2])
    if subject == votes.PLAYERS:
        return votes.players(renderer)
    found = re.fullmatch(r"([a-z])([0-9]{1,4})", subject)
    history, number = await work.history(table), request.number(2) if request.args[2:] else 0
    if found and found[1] == votes.SEAT and int(found[2]) < len(table.chairs):
        return votes.by_player(renderer, history, int(found[2]), number)
    return votes.by_day(renderer, history, int(found[2]) if found else None, number)


@at_table
async def in_group(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """The same answer for everybody, since any other could show who has a masked seat."""
    renderer = work.renderer_at(table)
    link = Button(renderer.plain("button.to_bot"), url=renderer.link(votes.ACTION, table.id))
    return Content(renderer.text("guide.only_in_private", command=request.name), ((link,),))


_PAGE = {votes.ACTION: Route(page, is_page=True)}

FEATURE = Feature(
    commands=(Command("votes", Route(in_group, takes=(TEXT,)), Route(page), menus=("private",)),),
    buttons=_PAGE,
    links=_PAGE,
)
