"""The playground's web page, and the few requests that it makes."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from bot.clock import SkippingClock
from bot.messages import Answer
from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.chats import Chat
from bot.playground.stand_in.people import Person
from bot.playground.stand_in.server import listen
from bot.playground.stand_in.wire import Json
from bot.playground.web.guard import guard
from bot.playground.web.snapshot import snapshot
from bot.playground.web.visit import Visit
from locales import closest_language

PAGE = Path(__file__).with_name("page")
# Some systems register other types for these, and a browser would then refuse the files.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_LONG_POLL_SECONDS = 25
_GROUP_LINK = re.compile(r"https://t\.me/c/\d+(?:/(\d{1,12}))*")


class Order(BaseModel):
    """What the page asks for. Each action reads the fields that it needs."""

    person: int
    chat: Literal["group", "private"] = "group"
    message: int = 0
    reply_to: int = 0
    text: str = Field("", max_length=4096)
    data: str = Field("", max_length=64)
    url: str = Field("", max_length=4096)
    name: str = Field("", max_length=128)
    language: str = ""


@asynccontextmanager
async def open_playground(port: int, seed: int | None = None) -> AsyncIterator[tuple[str, Visit]]:
    """Runs the stand-in, the bot and the page, and gives the page's address. Nothing is kept."""
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{Path(folder, 'playground.db')}"
        async with Sandbox.open(url, seed=seed, over_http=True, clock=SkippingClock()) as box:
            visit = Visit(box)
            async with listen(website(visit), port) as address, asyncio.TaskGroup() as tasks:
                timekeeper = tasks.create_task(visit.keep_time())
                yield address, visit
                timekeeper.cancel()


def website(visit: Visit) -> web.Application:
    site = _Site(visit)
    app = web.Application()
    guard(app)
    app.router.add_get("/", site.page)
    app.router.add_get("/page/{name}", site.page)
    app.router.add_get(r"/files/{chat:-?\d{1,16}}/{message:\d{1,12}}", site.file)
    app.router.add_get("/api/view", site.view)
    app.router.add_post("/api/{action:write|tap|open|add|language|skip|read}", site.act)
    return app


class _Site:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._telegram = visit.telegram
        self._files = {path.name: path for path in PAGE.iterdir() if path.suffix in _TYPES}

    async def page(self, request: web.Request) -> web.StreamResponse:
        path = self._files.get(request.match_info.get("name", "index.html"))
        if path is None:
            raise web.HTTPNotFound
        return web.FileResponse(path, headers={"Content-Type": _TYPES[path.suffix]})

    async def file(self, request: web.Request) -> web.Response:
        chat = self._telegram.chats.get(int(request.match_info["chat"]))
        message = chat.message(int(request.match_info["message"])) if chat else None
        if message and message.photo:
            return web.Response(body=message.photo.content, content_type="image/png")
        if message and message.document:
            download = {"Content-Disposition": "attachment"}
            return web.Response(body=message.document.content, headers=download)
        raise web.HTTPNotFound

    async def view(self, request: web.Request) -> web.Response:
        """Waits until there is something that the page has not seen."""
        visit, query = self._visit, request.query
        if not visit.version:
            await asyncio.shield(self._begin(closest_language(query.get("language"))))
        if query.get("seen") == str(visit.version):
            await visit.next_change(_LONG_POLL_SECONDS)
        people = {str(id): person for id, person in self._telegram.people.items()}
        me = people.get(query.get("person", "")) or next(iter(people.values()))
        return web.json_response(snapshot(visit, me))

    async def act(self, request: web.Request) -> web.Response:
        try:
            order = Order.model_validate_json(await request.read())
            me = self._telegram.people.get(order.person)
            if me is None:
                raise ValueError("There is no such person.")
            # A page that is closed halfway must not interrupt the bot.
            reply = await asyncio.shield(self._carry_out(request.match_info["action"], order, me))
        except ValidationError as error:
            faults = (" ".join([*map(str, each["loc"]), each["msg"]]) for each in error.errors())
            raise web.HTTPBadRequest(text="; ".join(faults)) from None
        except ValueError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        return web.json_response(reply)

    async def _begin(self, code: str) -> None:
        async with self._visit.turn():
            self._visit.begin(code)

    async def _carry_out(self, action: str, order: Order, me: Person) -> Json:
        visit = self._visit
        chat: Chat = visit.group if order.chat == "group" else me.chat
        if action == "read":
            visit.read[me.id, chat.id] = order.message
            return {}
        if action == "skip":
            await visit.skip()
            return {"view": snapshot(visit, me)}
        reply: Json = {}
        tap = None
        async with visit.turn():
            match action:
                case "write" if order.text.strip():
                    me.write(order.text, chat, reply_to=chat.message(order.reply_to))
                case "tap" if message := chat.message(order.message):
                    tap = me.send_data(order.data, message)
                case "open":
                    reply = self._open(order.url, me)
                case "add":
                    reply = {"person": visit.add_person(order.name).id}
                case "language":
                    visit.change_language(closest_language(order.language))
        if tap:
            reply = asdict(tap.answer or Answer())
        return reply | {"view": snapshot(visit, me)}

    def _open(self, url: str, me: Person) -> Json:
        if self._telegram.is_link_to_bot(url):
            sent = me.open_link(url, group=self._visit.group)
            return {"leads_to": "group" if sent and sent.chat is self._visit.group else "private"}
        if link := _GROUP_LINK.fullmatch(url):
            return {"leads_to": "group", "message": int(link[1] or 0)}
        return {}
