"""`/nextgame`: a private call when a group's next lobby opens, or whenever one does."""

from collections.abc import Collection

from bot.handlers.arguments import Parameter
from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, reachable_person, renderer_for
from bot.handlers.incoming import Request
from bot.messages import Address, Button, Content, Post
from bot.preferences.words import means
from bot.storage import people, waiting_list
from bot.storage.waiting_list import CALLS_A_DAY
from bot.table.phrases import Name, Phrase, Refusal, mode_name
from bot.table.state import Table
from bot.transactions import UnitOfWork
from bot.views import buttons
from bot.views.renderer import Renderer


def _on_or_off(text: str) -> bool | None:
    if means(text, "typed.always", "typed.on"):
        return True
    return False if means(text, "typed.stop_calls", "typed.off") else None


_STANDING = Parameter(_on_or_off)


async def in_group(work: UnitOfWork, request: Request) -> Reply:
    author, chat = request.require_author(), request.place.address.chat
    renderer = await renderer_for(work, request)
    person = await reachable_person(work, request)
    own = work.renderer((person and person.language) or renderer.language.code)
    group, always = Name(request.place.title), request.value(_STANDING)
    if always is False:
        await waiting_list.leave(work.connection, author.id, chat)
        content = Content(own.text("next_game.ended"))
    elif await waiting_list.join(
        work.connection, chat, author.id, renderer.language.code, standing=bool(always)
    ):
        text = own.text("next_game.standing", group=group, count=CALLS_A_DAY)
        content = Content(text, (_stop_button(own, chat),))
    else:
        offer = Button(own.plain("button.call_always"), buttons.pack("callme", chat))
        content = Content(own.text("next_game.noted", group=group), ((offer,),))
    if person:
        work.send(Post(to=Address(person.id), content=content))
        return None
    if always is False:
        return content
    text = renderer.text("next_game.start_first", name=Name(author.name))
    return Content(text, (renderer.to_bot("button.to_bot"),))


async def in_private(work: UnitOfWork, request: Request) -> Reply:
    """Calls can be ended here, for all groups at once, but are asked for only in a group."""
    if request.value(_STANDING) is not False:
        return Phrase("next_game.ask_in_group")
    await waiting_list.leave(work.connection, request.require_author().id)
    return Phrase("next_game.all_ended")


async def make_standing(work: UnitOfWork, request: Request) -> Reply:
    """Turns his request for one call into a standing one.

    Only a request that he made in the group can be changed, so no stranger gets its calls.
    """
    chat = _group_of(request)
    if not await waiting_list.make_standing(work.connection, chat, request.require_author().id):
        return Phrase("next_game.ask_in_group")
    renderer = await renderer_for(work, request)
    text = renderer.text("next_game.made_standing", count=CALLS_A_DAY)
    return Content(text, (_stop_button(renderer, chat),))


async def stop_calls(work: UnitOfWork, request: Request) -> Reply:
    person = request.require_author().id
    if await waiting_list.leave(work.connection, person, _group_of(request)):
        return Phrase("next_game.ended")
    return Phrase("next_game.none_here")


async def call(work: UnitOfWork, table: Table, but: Collection[int] = ()) -> None:
    """Calls those who wait for this group's lobby. A standing request spares whoever is busy."""
    chat, called = table.place.address.chat, []
    for person, code, is_standing in await waiting_list.due_a_call(work.connection, chat, work.now):
        profile = await people.profile(work.connection, person)
        if person in but or not profile.reachable:
            continue
        if is_standing and (
            table.is_host(person) or await people.live_game_of(work.connection, person)
        ):
            continue
        renderer = work.renderer(profile.language or code, table)
        mode = mode_name(table.setup.mode)
        text = renderer.text("next_game.opened", group=Name(table.place.title), mode=mode)
        join = Button(renderer.plain("button.join"), url=renderer.link("join", table.id))
        stop = _stop_button(renderer, chat) if is_standing else ()
        content = Content(text, ((join,), renderer.to_group(), stop))
        work.send(Post(to=Address(person), content=content))
        called.append(person)
    await waiting_list.note_calls(work.connection, chat, called, work.now)


def _stop_button(renderer: Renderer, chat: int) -> tuple[Button, ...]:
    return (Button(renderer.plain("button.stop_calls"), buttons.pack("nocalls", chat)),)


def _group_of(request: Request) -> int:
    digits = request.word(0).removeprefix("-")
    if not (request.is_private and digits.isascii() and digits.isdigit() and len(digits) < 18):
        raise Refusal("stale")
    return -int(digits)


FEATURE = Feature(
    commands=(
        Command(
            "nextgame",
            Route(in_group, takes=(_STANDING,)),
            Route(in_private, takes=(_STANDING,)),
            menus=("group",),
        ),
    ),
    buttons={"callme": Route(make_standing), "nocalls": Route(stop_calls)},
)
