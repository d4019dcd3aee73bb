"""Hands each incoming thing to its handler, and gets the reply to whoever asked."""

from dataclasses import replace
from typing import assert_never

import locales
from bot.handlers import greeting, guide, membership, talk
from bot.handlers.arguments import BadArguments, read_arguments
from bot.handlers.declarations import Route
from bot.handlers.handler import Reply, reason_for, renderer_for, rewrite
from bot.handlers.incoming import (
    Blocking,
    BotAdded,
    BotStatus,
    Edited,
    Incoming,
    MemberLeft,
    Migration,
    PinNotice,
    Request,
    Talk,
    TopicReopened,
)
from bot.handlers.routes import route_for
from bot.intake.throttle import Throttle
from bot.messages import Answer, Content, Deletion, Post, Priority
from bot.table.phrases import Phrase, Refusal
from bot.transactions import UnitOfWork, reachability

# A toast fades before a longer text is read, so that comes as a dialog.
LONGEST_TOAST = 110


async def dispatch(work: UnitOfWork, incoming: Incoming, throttle: Throttle) -> Answer | None:
    match incoming:
        case Request():
            return await _request(work, incoming)
        case Talk():
            await _talk(work, incoming, throttle)
        case Edited(said):
            await talk.edited(work, said)
        case BotStatus():
            await membership.bot_status(work, incoming)
        case BotAdded(chat):
            await greeting.greet_now(work, chat)
        case Blocking(person, blocked=True):
            await membership.person_blocked(work, person)
        case Blocking(person):
            await membership.person_reachable(work, person)
        case MemberLeft(chat, person):
            await membership.person_left(work, chat, person)
        case Migration(old, new):
            await membership.group_upgraded(work, old, new)
        case TopicReopened(address):
            await reachability.group_back(work, address)
        case PinNotice(address, message):
            work.send(Deletion(to=address, message=message, priority=Priority.CHAT))
        case _:
            assert_never(incoming)
    return None


def toast(html: str) -> Answer:
    text = locales.plain(html)
    return Answer(text, alert=len(text) > LONGEST_TOAST)


async def _request(work: UnitOfWork, request: Request) -> Answer | None:
    address = request.place.address
    if request.is_private and request.via != "tap":
        await membership.person_reachable(work, address.chat)
    route = route_for(request)
    try:
        reply = await _handle(work, request, route)
    except Refusal as refusal:
        reply = reason_for(request, refusal)
    reply = await _worded(work, request, reply)
    if request.via != "tap":
        if request.may_reply:
            _post(work, request, reply or await _way_to_game(work, request))
        if request.talk:
            await talk.in_group(work, request.talk)
        elif request.says_more and not (request.is_private or request.is_from_group):
            await talk.after_command(work, request)
        return None
    if isinstance(reply, Content) and request.message:
        rewrite(work, request, request.message, reply)
    elif isinstance(reply, Content) and route.is_page:
        # Telegram no longer shows the bot the message that was tapped.
        _post(work, request, reply)
    if isinstance(reply, str):
        return toast(reply)
    return reply if isinstance(reply, Answer) else None


async def _handle(work: UnitOfWork, request: Request, route: Route) -> Reply:
    """Runs the handler, once every argument has been read."""
    if request.via == "command":
        words = request.tail
    else:
        # Only a button that declares parameters has its data read so, after the game's id.
        words = " ".join(request.args[route.needs_game :]) if route.takes else ""
    try:
        values = read_arguments(words, route.takes)
    except BadArguments:
        if request.via != "command":
            raise Refusal("stale") from None
        may_be_for_another_bot = route.needs_game and not (request.is_private or request.addressed)
        if may_be_for_another_bot and not await work.table_at(request.place.address):
            return None
        return await (route.explain or guide.usage)(work, request)
    return await route.handler(work, replace(request, values=values) if values else request)


async def _talk(work: UnitOfWork, said: Talk, throttle: Throttle) -> None:
    address = said.place.address
    if not address.is_private:
        await talk.in_group(work, said)
    elif said.author:
        await membership.person_reachable(work, said.author.id)
        reply = await _worded(work, said, await talk.in_private(work, said, said.author))
        if reply and throttle.may_reply(said.author.id, address):
            _post(work, said, reply)


async def _worded(work: UnitOfWork, asked: Request | Talk, reply: Reply) -> Reply:
    if isinstance(reply, Phrase):
        return (await renderer_for(work, asked)).say(reply)
    return reply


async def _way_to_game(work: UnitOfWork, request: Request) -> Content | None:
    """A pointer to the game for somebody in a post's comments, else None.

    Whoever writes among a post's comments does not see what the game shows in the main chat.
    """
    if not (request.is_comment and (table := await work.table_at(request.place.address))):
        return None
    renderer = work.renderer_at(table)
    return Content(renderer.text("comments.see_group"), (renderer.to_group(),))


def _post(work: UnitOfWork, asked: Request | Talk, reply: Reply) -> None:
    # Even a refusal can prove a role, so in private only whole pages may be forwarded.
    is_private = asked.place.address.is_private
    content = Content(reply, protected=is_private) if isinstance(reply, str) else reply
    if isinstance(content, Content):
        quoted = asked.message if isinstance(asked, Request) and asked.is_in_thread else None
        address = asked.place.address
        work.send(Post(to=address, content=content, priority=Priority.REPLY, reply_to=quoted))
