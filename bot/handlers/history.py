"""The story and the record of a game that is over, for its players and its group."""

import hmac
from typing import Literal

from bot.handlers.declarations import Feature, Route, anywhere
from bot.handlers.handler import Handler, Reply, renderer_for
from bot.handlers.incoming import Request
from bot.messages import Answer, Button, Content
from bot.storage import archive, games, people
from bot.table import roster
from bot.table.phrases import Phrase, Refusal
from bot.table.state import Table
from bot.transactions import UnitOfWork
from bot.views import ending, history_messages
from bot.views.renderer import lines

HistoryKind = Literal["story", "record"]

# With this many messages waiting for him, he is asked to read those first.
_MOST_UNSENT = 6


def send(kind: HistoryKind) -> Handler:
    """For a button in the group, a button in private, or a deep link."""

    async def handle(work: UnitOfWork, request: Request) -> Reply:
        reader, game = request.require_author().id, request.word(0)
        table = await archive.played(work.connection, game)
        if not table:
            raise Refusal("not_over")
        if not (roster.find(table, reader) or await _is_of_group(work, request, table)):
            raise Refusal("not_your_game")
        if not await _is_reachable(work, request):
            return Answer(url=work.renderer_at(table).link(kind, game, _ticket(work, game, reader)))
        await _deliver(work, table, reader, kind)
        return None if request.is_private else Phrase(f"chronicle.sent.{kind}")

    return handle


async def last_game(work: UnitOfWork, request: Request) -> Reply:
    if request.is_private:
        reader = request.require_author().id
        if not (table := await archive.last_of(work.connection, reader)):
            return Phrase("chronicle.none_yours")
        await _deliver(work, table, reader, "story")
        return None
    address = request.place.address
    if not (table := await archive.last_in(work.connection, address.chat, address.topic)):
        return Phrase("chronicle.none_here")
    renderer = work.renderer((await renderer_for(work, request)).language.code, table)
    key, link = "chronicle.last_game.plain", []
    # Somebody who comments on a channel's post can write in its group without being in it.
    if request.person and request.is_member and await _is_reachable(work, request):
        await _deliver(work, table, request.person, "story")
        key = "chronicle.last_game"
    elif request.person and request.is_member:
        url = renderer.link("story", table.id, _ticket(work, table.id, request.person))
        key, link = (
            "chronicle.last_game.by_link",
            [Button(renderer.plain("button.to_bot"), url=url)],
        )
    text = lines(renderer.text(key), ending.headline(renderer))
    return Content(text, (tuple(link), ending.history_buttons(renderer)))


async def _deliver(work: UnitOfWork, table: Table, reader: int, kind: HistoryKind) -> None:
    await work.flush()
    if await archive.count_unsent(work.connection, reader) >= _MOST_UNSENT:
        raise Refusal("still_sending")
    language = (await people.profile(work.connection, reader)).language or table.setup.language
    renderer, history = work.renderer(language, table), await work.history(table)
    if kind == "record":
        work.send(history_messages.record(renderer, history, reader))
    else:
        button = renderer.button("button.record", "record", _ticket(work, table.id, reader))
        work.send(*history_messages.story(renderer, history, reader, button))


async def _is_reachable(work: UnitOfWork, request: Request) -> bool:
    person = request.require_author().id
    return request.is_private or (await people.profile(work.connection, person)).reachable


async def _is_of_group(work: UnitOfWork, request: Request, table: Table) -> bool:
    """Whether the reader belongs to the game's group.

    Telegram does not always say who is in a group, so he must also have been seen there.
    """
    if not request.is_member:
        return False
    if request.is_private:
        shown = "".join(request.args[1:2]).encode()
        return hmac.compare_digest(
            shown, _ticket(work, table.id, request.require_author().id).encode()
        )
    # The two differ once the group has become a supergroup.
    chats = (table.place.address.chat, await games.chat_of(work.connection, table.id))
    return request.place.address.chat in chats


def _ticket(work: UnitOfWork, game: str, person: int) -> str:
    """Given to whoever has asked in the game's group. It is of no use to anybody else."""
    secret = work.bot_context.settings.bot_token.get_secret_value().encode()
    return hmac.digest(secret, f"history/{game}/{person}".encode(), "sha256").hex()[:20]


_HISTORY = {
    "story": Route(send("story"), checks_author=True),
    "record": Route(send("record"), checks_author=True),
}

FEATURE = Feature(
    commands=(anywhere("lastgame", Route(last_game, checks_author=True), "group", "private"),),
    buttons=_HISTORY,
    links=_HISTORY,
)
