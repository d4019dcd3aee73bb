"""The playground's web page, and the few requests that it makes."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from aiohttp import web
from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from bot.clock import SkippingClock
from bot.messages import Answer
from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.chats import Chat, Message
from bot.playground.stand_in.message_methods import MAX_CAPTION
from bot.playground.stand_in.people import Person
from bot.playground.stand_in.server import listen
from bot.playground.stand_in.wire import ApiError, Json, Upload
from bot.playground.web.formatting import typed_to_html
from bot.playground.web.guard import guard
from bot.playground.web.playground import Playground
from bot.playground.web.snapshot import MOST_FILE_MEGABYTES, snapshot
from locales import closest_language

PAGE = Path(__file__).with_name("page")
# Some systems register other types for these, and a browser would then refuse the files.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PHOTO_ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
_LONG_POLL_SECONDS = 25
_GROUP_LINK = re.compile(r"https://t\.me/c/\d+(?:/(\d{1,12}))*")


class PageRequest(BaseModel):
    """What the page asks for. Each action reads the fields that it needs."""

    person: int
    chat: Literal["group", "private"] = "group"
    # The topic that the page shows.
    topic: int | None = None
    message: int = 0
    reply_to: int = 0
    text: str = Field("", max_length=4096)
    data: str = Field("", max_length=64)
    url: str = Field("", max_length=4096)
    name: str = Field("", max_length=255)
    content: Base64Bytes = b""
    language: str = ""


@asynccontextmanager
async def open_playground(
    port: int, seed: int | None = None
) -> AsyncIterator[tuple[str, Playground]]:
    """Runs the stand-in, the bot and the page, and gives the page's address. Nothing is kept."""
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{Path(folder, 'playground.db')}"
        async with Sandbox.open(url, seed=seed, over_http=True, clock=SkippingClock()) as box:
            playground = Playground(box)
            async with listen(website(playground), port) as address, asyncio.TaskGroup() as tasks:
                loops = [playground.run_bot(), playground.run_scripted_users()]
                running = [tasks.create_task(loop) for loop in loops]
                yield address, playground
                for task in running:
                    task.cancel()


def website(playground: Playground) -> web.Application:
    """The page, its files and its requests."""
    site = _Site(playground)
    app = web.Application(client_max_size=2 * MOST_FILE_MEGABYTES * 10**6)
    guard(app)
    app.router.add_get("/", site.page)
    app.router.add_get("/page/{name}", site.page)
    app.router.add_get(r"/files/{chat:-?\d{1,16}}/{message:\d{1,12}}", site.file)
    app.router.add_get("/api/view", site.view)
    actions = "write|send|tap|open|add|topic|language|skip|rehearse|read|look"
    app.router.add_post(f"/api/{{action:{actions}}}", site.act)
    return app


class _Site:
    def __init__(self, playground: Playground) -> None:
        self._playground = playground
        self._telegram = playground.telegram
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
        playground, query = self._playground, request.query
        if not playground.version:
            await asyncio.shield(self._begin(closest_language(query.get("language"))))
        if query.get("seen") == str(playground.version):
            await playground.next_change(_LONG_POLL_SECONDS)
        people = {str(id): person for id, person in self._telegram.people.items()}
        me = people.get(query.get("person", "")) or next(iter(people.values()))
        topic = {str(id): id for id in playground.group.topics}.get(query.get("topic", ""))
        return web.json_response(snapshot(playground, me, topic))

    async def act(self, request: web.Request) -> web.Response:
        try:
            asked = PageRequest.model_validate_json(await request.read())
            me = self._telegram.people.get(asked.person)
            if me is None:
                raise ValueError("There is no such person.")
            if asked.topic is not None and asked.topic not in self._playground.group.topics:
                raise self._refusal("topic.gone")
            # A page that is closed halfway must not interrupt the bot.
            reply = await asyncio.shield(self._carry_out(request.match_info["action"], asked, me))
        except ValidationError as error:
            faults = (" ".join([*map(str, each["loc"]), each["msg"]]) for each in error.errors())
            raise web.HTTPBadRequest(text="; ".join(faults)) from None
        except ValueError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        return web.json_response(reply)

    async def _begin(self, code: str) -> None:
        async with self._playground.acting():
            self._playground.begin(code)

    async def _carry_out(self, action: str, asked: PageRequest, me: Person) -> Json:
        playground = self._playground
        chat: Chat = playground.group if asked.chat == "group" else me.chat
        topic = asked.topic if asked.chat == "group" else None
        reply: Json = {}
        match action:
            case "read":
                playground.read[me.id, chat.id, topic] = asked.message
                return {}
            case "look":
                pass
            case "skip":
                await playground.skip(asked.topic)
            case "rehearse":
                await playground.rehearse(me, asked.topic)
            case "tap" if message := chat.message(asked.message):
                async with playground.acting():
                    tap = me.send_data(asked.data, message)
                reply = asdict(tap.answer or Answer())
            case _:
                async with playground.acting():
                    reply = self._change(action, asked, me, chat, topic)
        return reply | {"view": snapshot(playground, me, asked.topic)}

    def _change(
        self, action: str, asked: PageRequest, me: Person, chat: Chat, topic: int | None
    ) -> Json:
        answered = chat.message(asked.reply_to)
        match action:
            case "write" if asked.text.strip():
                html = typed_to_html(asked.text)
                me.write(html, chat, topic=topic, reply_to=answered, html=True)
            case "send":
                self._send_file(asked, me, chat, topic, answered)
            case "open":
                return self._open(asked.url, me)
            case "add":
                return {"person": self._playground.add_person(asked.name).id}
            case "topic":
                return {"topic": self._playground.add_topic(asked.name, me)}
            case "language":
                self._playground.change_language(closest_language(asked.language))
        return {}

    def _send_file(
        self,
        asked: PageRequest,
        me: Person,
        chat: Chat,
        topic: int | None,
        answered: Message | None,
    ) -> None:
        """Sends a picture as a photo and anything else as a document, with the text as caption."""
        if not asked.content:
            raise self._refusal("file_empty")
        if len(asked.content) > MOST_FILE_MEGABYTES * 10**6:
            raise self._refusal("file_too_big", megabytes=MOST_FILE_MEGABYTES)
        if len(asked.text) > MAX_CAPTION:
            raise self._refusal("caption_too_long", most=MAX_CAPTION)
        content, name = asked.content, asked.name or "file"
        if _is_photo(Upload(name, content)):
            html = typed_to_html(asked.text)
            me.send_photo(
                chat, content=content, caption=html, html=True, topic=topic, reply_to=answered
            )
        else:
            me.send_document(
                name, content, chat, caption=asked.text, topic=topic, reply_to=answered
            )

    def _open(self, url: str, me: Person) -> Json:
        group = self._playground.group
        if self._telegram.is_link_to_bot(url):
            sent = me.open_link(url, group=group)
            if sent and sent.chat is group:
                return {"leads_to": "group", "topic": None}
            return {"leads_to": "private"}
        if link := _GROUP_LINK.fullmatch(url):
            message = group.message(int(link[1] or 0))
            topic = message.topic if message else None
            return {"leads_to": "group", "message": message and message.id, "topic": topic}
        return {}

    def _refusal(self, key: str, **values: int) -> ValueError:
        return ValueError(self._playground.language.plain(f"playground.{key}", **values))


def _is_photo(file: Upload) -> bool:
    with suppress(ApiError):
        return file.filename.lower().endswith(_PHOTO_ENDINGS) and bool(file.picture_size())
    return False
