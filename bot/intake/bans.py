"""Turns away what comes from a person or a group that the operator has banned."""

from collections.abc import Iterable

from bot.handlers import privacy, talk
from bot.handlers.handler import renderer_for
from bot.handlers.incoming import BotStatus, Edited, Incoming, Request, Talk
from bot.handlers.routes import route_for
from bot.intake.dispatch import toast
from bot.intake.update_filter import Admitted
from bot.messages import Answer, Content, Post, Priority
from bot.storage import access
from bot.transactions import UnitOfWork

# Whoever is banned can still have his data erased.
_ALWAYS_ALLOWED = {*(each.name for each in privacy.FEATURE.commands), *privacy.FEATURE.buttons}


async def among_senders(work: UnitOfWork, batch: Iterable[Admitted]) -> set[int]:
    """One query for a whole batch."""
    return await access.banned_among(work.connection, {id_ for e in batch for id_ in _senders(e)})


def applies_to(incoming: Incoming, banned: set[int]) -> bool:
    if isinstance(incoming, Request) and incoming.is_private and incoming.name in _ALWAYS_ALLOWED:
        return False
    return not banned.isdisjoint(_senders(incoming))


async def turn_away(work: UnitOfWork, incoming: Incoming, banned: set[int]) -> Answer | None:
    """Says why, where that cannot be used to fill a group with the bot's messages."""
    if not isinstance(incoming, Request):
        return None
    address = incoming.place.address
    is_group = not address.is_private and address.chat in banned
    renderer = await renderer_for(work, incoming)
    reason = renderer.text("refusal.group_banned" if is_group else "refusal.banned")
    if incoming.via == "tap":
        return toast(reason)
    opens_a_game = route_for(incoming).checks_rights
    if incoming.may_reply and (address.is_private or opens_a_game):
        work.send(Post(to=address, content=Content(reason), priority=Priority.REPLY))
    if incoming.says_more and not address.is_private:
        await talk.after_command(work, incoming)
    return None


def _senders(admitted: Admitted) -> tuple[int, ...]:
    """Talk in a group is no use of the bot, and must still be moderated."""
    match admitted:
        case Request(author=author, place=place):
            return (place.address.chat, *([author.id] if author else []))
        case Talk(place=place) | Edited(Talk(place=place)) if place.address.is_private:
            return (place.address.chat,)
        case BotStatus(place=place, is_present=True):
            return (place.address.chat,)
    return ()
