"""`/referee`: taking the chair, and the referee's pages with their buttons."""

from bot.handlers.briefing import send_chat_log
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, at_table, reachable_person, rewrite, rewrite_tapped
from bot.handlers.incoming import Membership, Request
from bot.handlers.play import phase_at, words_at
from bot.messages import Address, Answer, Button, Content, Post, Priority
from bot.splitting import size_of
from bot.table import host, narration, referees, rulings
from bot.table.context import Actor, CommandContext
from bot.table.phrases import Phrase, Refusal
from bot.table.referee_state import STORY
from bot.table.state import Measure, Stage, Table
from bot.transactions import UnitOfWork
from bot.views.referee import pages
from engine import EXCUSE, Seat


async def in_private(work: UnitOfWork, request: Request) -> Reply:
    person = request.require_author().id
    tables = [table for table in await work.tables_of(person) if table.is_referee(person)]
    for table in tables:
        await work.run_timers(table)
        if not table.ending:
            _send_home(work, table, person)
    return None if tables else Phrase("refusal.not_a_referee")


@at_table
async def in_group(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """The same answer for everybody, since any other could show who has a masked seat."""
    renderer = work.renderer_at(table)
    link = Button(renderer.plain("button.to_bot"), url=renderer.link("referee", table.id))
    return Content(renderer.text("referee.in_private"), ((link,),))


@at_table
async def take_chair(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """The lobby's button, which a referee taps to step down, and the link to the private chat."""
    person = request.require_author().id
    if table.is_referee(person):
        if request.via == "tap" and table.stage == Stage.LOBBY:
            return await work.run(table, referees.step_down, person)
        return await new_desk(work, request)
    if not request.is_member:
        raise Refusal("not_in_group")
    if request.membership is Membership.CHECK_FAILED:
        raise Refusal("check_failed")
    await work.run(table, referees.require_eligible, person, request.is_admin)
    if not (applicant := await reachable_person(work, request)):
        return Answer(url=work.renderer_at(table).link(request.name, table.id))
    return await work.run(table, referees.apply, applicant, request.is_admin)


@at_table
async def decide_on_applicant(work: UnitOfWork, request: Request, table: Table) -> Reply:
    admits = bool(request.number(2))
    said = await work.run(table, referees.decide, request.person, request.number(1), admits)
    rewrite_tapped(work, request, work.renderer_at(table, request.person).say(said))
    return said


@at_table
async def new_desk(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """For a button on a message that must stay as it is."""
    await work.run_timers(table)
    _send_home(work, table, CommandContext(table, work.now).require_referee(request.person).id)
    return None


@at_table
async def excuse(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """The buttons under a player's `/away`."""
    words = (EXCUSE, request.number(1))
    return await work.run(table, rulings.rule, request.person, phase_at(request, 2), words)


@at_table
async def tapped(work: UnitOfWork, request: Request, table: Table) -> Reply:
    """Does what the button says, and turns its message into the page that follows."""
    await work.run(table, narration.end, request.person)
    page = request.word(1)
    if not request.is_private or not (table.is_running or page in _LOBBY_PAGES):
        raise Refusal("stale")
    answer = await _act(work, request, table, page)
    renderer = work.renderer_at(table, request.person)
    if table.ending or not table.is_referee(request.person):
        content = Content(renderer.say(answer or Phrase("refusal.game_over")))
    elif page == "write" and answer and request.word(2) != STORY:
        content = pages.writing(renderer, renderer.say(answer))
    else:
        content = _page(work, request, table, page)
    if size_of(content.html).fits():
        rewrite(work, request, request.message, content)
    else:
        # An edit would be cut short, where a post is split.
        work.send(Post(to=request.place.address, content=content, priority=Priority.REPLY))
    return answer


async def _act(work: UnitOfWork, request: Request, table: Table, page: str) -> Phrase | None:
    person = request.require_author().id
    match page:
        case "write":
            return await work.run(table, narration.begin, person, request.word(2))
        case "read":
            await send_chat_log(work, table, person, request.word(2))
        case "rule":
            phase, words = phase_at(request, 3), words_at(request, 4)
            return await work.run(table, rulings.rule, person, phase, words)
        case "do":
            move = _seat(request, table), phase_at(request, 3), words_at(request, 4)
            return await work.run(table, rulings.enter_move, person, *move)
        case "warn":
            await work.run(table, host.warn, Actor(person), _seat(request, table))
        case "unwarn":
            return await work.run(table, rulings.withdraw_warning, person, _seat(request, table))
        case "offer" | "removed":
            measure = _MEASURES[page]
            await work.run(table, host.take_measure, Actor(person), measure, _seat(request, table))
        case "resigned":
            return await work.run(table, referees.step_down, person)
    return Phrase("referee.ruled") if page in ("warn", *_MEASURES) else None


def _page(work: UnitOfWork, request: Request, table: Table, page: str) -> Content:
    renderer = work.renderer_at(table, request.person)
    match page:
        case "seats" | "removed":
            return pages.seats(renderer)
        case "seat" | "rule" | "do" | "warn" | "unwarn" | "offer":
            return pages.seat(renderer, _seat(request, table))
        case "move":
            words = words_at(request, 4) if request.args[4:] else ()
            return pages.entry(renderer, _seat(request, table), phase_at(request, 3), words)
        case "phase":
            return pages.phase(renderer)
        case "chats" | "read":
            return pages.chats(renderer)
        case "remove":
            return pages.confirm_removal(renderer, _seat(request, table))
        case "resign":
            return pages.confirm_resignation(renderer)
    return pages.home(renderer)


def _seat(request: Request, table: Table) -> Seat:
    if (seat := request.number(2)) >= len(table.chairs):
        raise Refusal("stale")
    return seat


def _send_home(work: UnitOfWork, table: Table, person: int) -> None:
    content = pages.home(work.renderer_at(table, person))
    work.send(Post(to=Address(person), game=table.id, content=content, priority=Priority.REPLY))


_LOBBY_PAGES = ("home", "resign", "resigned")
_MEASURES: dict[str, Measure] = {"offer": "replace", "removed": "kick"}
_CHAIR = {"referee": Route(take_chair, checks_author=True)}

FEATURE = Feature(
    commands=(Command("referee", Route(in_group), Route(in_private), menus=("host", "private")),),
    buttons={
        **_CHAIR,
        pages.ACTION: Route(tapped),
        "desk": Route(new_desk),
        "applicant": Route(decide_on_applicant),
        "excuse": Route(excuse),
    },
    links=_CHAIR,
)
