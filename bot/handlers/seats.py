"""Taking a seat and giving it up."""

from bot.handlers import admission, briefing
from bot.handlers.declarations import Feature, Route, anywhere
from bot.handlers.handler import Reply, at_table, reachable_person
from bot.handlers.incoming import Membership, Request
from bot.messages import Address, Answer, Content, Post, Priority
from bot.storage import games, people, ratings
from bot.table import lobby, masks, seating
from bot.table.phrases import Name, Phrase, Refusal
from bot.table.state import Person, Stage, Table
from bot.transactions import UnitOfWork


@at_table
async def join(work: UnitOfWork, request: Request, table: Table) -> Reply:
    await work.run(table, lobby.require_joinable, request.person)
    if not (person := await _candidate(work, request, table)):
        return _to_private_chat(work, request, table)
    if table.setup.is_live and not table.guests:
        await admission.require_capacity(work, table.place.address.chat)
    joined = await work.run(table, lobby.join, person)
    await ratings.rename_person(work.connection, person.id, person.name)
    if request.via == "tap":
        return joined
    renderer = work.renderer_at(table, person.id)
    return Content(renderer.say(joined), (renderer.to_group(),))


@at_table
async def volunteer(work: UnitOfWork, request: Request, table: Table) -> Reply:
    seat = request.number(1)
    if not (person := await _candidate(work, request, table)):
        return _to_private_chat(work, request, table)
    await work.run(table, seating.volunteer, person, seat)
    await briefing.brief(work, table, person.id, with_link=True)
    return Phrase("seat.yours") if request.via == "tap" else None


@at_table
async def leave(work: UnitOfWork, request: Request, table: Table) -> Reply:
    if table.setup.masked and table.is_running and not request.is_private:
        return briefing.only_in_private(work.renderer_at(table), request.name)
    author = request.require_author()
    if seating.may_go_quietly(table, author.id):
        return await work.run(table, seating.go_quietly, author.id)
    await work.run(table, seating.quit_game, author.id)
    return Phrase("lobby.left", name=Name(author.name)) if table.stage == Stage.LOBBY else None


@at_table
async def release(work: UnitOfWork, request: Request, table: Table) -> Reply:
    if not request.is_private:
        raise Refusal("stale")
    released = await work.run(table, masks.release, request.require_author().id)
    return Content(work.renderer_at(table, request.person).say(released), protected=True)


async def _candidate(work: UnitOfWork, request: Request, table: Table) -> Person | None:
    """The sender, if he may sit down here; None if he must first start the bot."""
    # These buttons exist only in the group.
    if request.via == "tap" and request.is_private:
        raise Refusal("stale")
    if not request.is_member:
        raise Refusal("not_in_group")
    if request.membership is Membership.CHECK_FAILED:
        raise Refusal("check_failed")
    other = await people.live_game_of(work.connection, request.require_author().id)
    if table.setup.is_live and other and other != table.id:
        elsewhere = await games.read(work.connection, other)
        if elsewhere and elsewhere.setup.masked and elsewhere.is_running:
            _offer_release(work, elsewhere, request.require_author().id)
            raise Refusal("masked_elsewhere", group=Name(elsewhere.place.title))
        raise Refusal("plays_elsewhere", group=Name(elsewhere.place.title if elsewhere else ""))
    return await reachable_person(work, request)


def _offer_release(work: UnitOfWork, table: Table, person: int) -> None:
    """Somebody who is out of a masked game may go, once he has been told what that can show."""
    if masks.is_out(table, person):
        renderer = work.renderer_at(table, person)
        text = renderer.text("masks.release_warning", group=Name(table.place.title))
        keyboard = ((renderer.button("button.release", "release", style="danger"),),)
        content = Content(text, keyboard, protected=True)
        work.send(Post(to=Address(person), content=content, priority=Priority.REPLY))


def _to_private_chat(work: UnitOfWork, request: Request, table: Table) -> Answer:
    seat = [request.number(1)] if request.args[1:] else []
    return Answer(url=work.renderer_at(table).link(request.name, table.id, *seat))


_LEAVE = Route(leave, is_essential=True)
_SEATING = {
    "join": Route(join, checks_author=True, is_essential=True),
    "seat": Route(volunteer, checks_author=True, is_essential=True),
}

FEATURE = Feature(
    commands=(anywhere("leave", _LEAVE, "group", "private"),),
    buttons={"leave": _LEAVE, "release": Route(release), **_SEATING},
    links=_SEATING,
)
