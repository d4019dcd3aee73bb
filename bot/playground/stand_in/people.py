"""The users' side: what a person can do with a Telegram client."""

from __future__ import annotations

import re
from dataclasses import dataclass
from html import escape
from typing import Any, Protocol
from urllib.parse import parse_qs, urlsplit

from bot.messages import Answer, Button
from bot.playground.stand_in.chats import Account, Chat, ChatServer, Message
from bot.playground.stand_in.files import blank_picture
from bot.playground.stand_in.groups import LINKED_CHANNEL, Group
from bot.playground.stand_in.markup import Text, parse_html, parse_plain
from bot.playground.stand_in.wire import Json, Upload, forbidden

_ANONYMOUS_ADMIN = Account(1087968824, "Group", "GroupAnonymousBot", is_bot=True)
_CHANNEL_SENDER = Account(136817688, "Channel", "Channel_Bot", is_bot=True)
_AUTOMATIC_FORWARDER = Account(777000, "Telegram")
_CHANNEL = {"id": -1_009_000_000_000, "type": "channel", "title": "A channel"}
_STICKER = {
    **{"file_id": "sticker", "file_unique_id": "sticker", "type": "regular", "emoji": "🙂"},
    **{"width": 512, "height": 512, "is_animated": False, "is_video": False},
}
_START_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{0,64}")


class UserServer(ChatServer, Protocol):
    """What a person needs of the stand-in."""

    people: dict[int, Person]
    taps: dict[str, Tap]
    timeline: list[Message | Tap]

    def is_link_to_bot(self, url: str) -> bool:
        """Whether this is a `t.me` address of the bot."""


@dataclass(slots=True, eq=False)
class Tap:
    """A press of a button, with the bot's answer once that has come."""

    id: str
    person: Person
    message: Message
    data: str
    at: float
    # The button's text, unless the data was forged.
    label: str | None = None
    answer: Answer | None = None
    answered_at: float | None = None

    @property
    def text(self) -> str:
        """What the answer said."""
        if self.answer is None:
            raise LookupError(f"The tap on {self.label or self.data!r} has no answer yet.")
        return self.answer.text


class PrivateChat(Chat):
    """A person's chat with the bot."""

    def __init__(self, telegram: ChatServer, person: Person, *, started: bool) -> None:
        super().__init__(telegram, person.id)
        self.person = person
        self.started = started
        self.blocked = False

    def __repr__(self) -> str:
        return f"<Private chat of {self.person.name}>"

    def json(self) -> Json:
        json = {"id": self.id, "type": "private", "first_name": self.person.name}
        return json | {"username": self.person.username} if self.person.username else json

    def check_access(self) -> None:
        if self.person.is_deleted:
            raise forbidden("user is deactivated")
        if self.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.started:
            raise forbidden("bot can't initiate conversation with a user")


class Person(Account):
    """A user, with all that he can do in a Telegram client. `chat` is his chat with the bot."""

    def __init__(
        self, telegram: UserServer, name: str, username: str | None, language: str, *, started: bool
    ) -> None:
        super().__init__(5_000_000_001 + len(telegram.people), name, username, language)
        self.telegram = telegram
        self.is_deleted = False
        self.chat = PrivateChat(telegram, self, started=started)
        self.taps: list[Tap] = []
        telegram.people[self.id] = self

    @property
    def mention(self) -> str:
        """His name as a text mention, for a text that is written with `html=True`."""
        return f'<a href="tg://user?id={self.id}">{escape(self.name)}</a>'

    def rename(self, name: str, *, username: str | None = None) -> None:
        """Changes his name, and his username if one is given. The bot sees it when he next acts."""
        self.name, self.username = name, username or self.username

    def write(
        self,
        text: str,
        to: Chat | None = None,
        *,
        topic: int | None = None,
        reply_to: Message | None = None,
        html: bool = False,
    ) -> Message:
        """Writes to the bot, or in the chat given, or in the chat of the message he answers.

        With `html` the text is formatted by Telegram's tags, and may hold somebody's `mention`.
        """
        return self._send(to, topic, reply_to, body=self._body(text, html))

    def send_photo(
        self,
        to: Chat | None = None,
        *,
        content: bytes | None = None,
        caption: str = "",
        html: bool = False,
        album: str | None = None,
        topic: int | None = None,
        reply_to: Message | None = None,
    ) -> Message:
        """Sends a picture, by default a blank one. Those with the same `album` belong together."""
        photo = Upload("photo.png", content or blank_picture())
        photo.picture_size()
        body, extra = self._body(caption, html), {"media_group_id": album} if album else {}
        return self._send(to, topic, reply_to, body=body, photo=photo, extra=extra)

    def send_document(
        self,
        filename: str,
        content: bytes,
        to: Chat | None = None,
        *,
        caption: str = "",
        topic: int | None = None,
        reply_to: Message | None = None,
    ) -> Message:
        """Sends a file."""
        document = Upload(filename, content)
        return self._send(to, topic, reply_to, body=parse_plain(caption), document=document)

    def send_checklist(
        self, title: str, to: Chat | None = None, *, topic: int | None = None
    ) -> Message:
        """Sends a checklist with one task."""
        checklist = {"title": title, "tasks": [{"id": 1, "text": title}]}
        return self._send(to, topic, None, extra={"checklist": checklist})

    def send_rich_message(
        self, text: str, to: Chat | None = None, *, topic: int | None = None
    ) -> Message:
        """Sends a rich message of one paragraph, which has no `text` field."""
        blocks = [{"type": "paragraph", "text": text}]
        return self._send(to, topic, None, extra={"rich_message": {"blocks": blocks}})

    def send_unknown(
        self, to: Chat | None = None, *, topic: int | None = None, fields: Json | None = None
    ) -> Message:
        """Sends a message with these fields as its content, by default of a kind yet to come."""
        extra = {"hologram": {"file_id": "hologram"}} if fields is None else fields
        return self._send(to, topic, None, extra=extra)

    def write_anonymously(self, text: str, to: Group, *, topic: int | None = None) -> Message:
        """An admin writes in the group's name."""
        if not to.member(self).is_admin:
            raise ValueError(f"{self.name} is not an admin of {to.title}.")
        extra = {"sender_chat": to.json()}
        return self._post(to, _ANONYMOUS_ADMIN, body=parse_plain(text), topic=topic, extra=extra)

    def write_as_channel(
        self, text: str, to: Group, *, topic: int | None = None, linked: bool = False
    ) -> Message:
        """Writes in the name of a channel of his.

        With `linked` it is a post of the group's own channel, which Telegram forwards there.
        Replies to that are its comments.
        """
        sender, extra = _CHANNEL_SENDER, dict[str, Any](sender_chat=_CHANNEL)
        if linked:
            sender, to.has_linked_channel = _AUTOMATIC_FORWARDER, True
            extra = {"sender_chat": LINKED_CHANNEL, "is_automatic_forward": True}
        return self._post(to, sender, body=parse_plain(text), topic=topic, extra=extra)

    def send_sticker(self, to: Chat | None = None, *, topic: int | None = None) -> Message:
        """Sends a sticker."""
        return self._post(to or self.chat, self, topic=topic, extra={"sticker": _STICKER})

    def forward(self, message: Message, to: Chat) -> Message:
        """Forwards a message. The copy loses its buttons."""
        if message.protected:
            raise ValueError("This message cannot be forwarded.")
        origin = {"type": "user", "date": int(message.at), "sender_user": message.sender.json()}
        return self._post(to, self, body=message.body, extra={"forward_origin": origin})

    def edit(self, message: Message, text: str, *, html: bool = False) -> None:
        """Changes the text or the caption of a message of his."""
        message.edit(self._body(text, html), ())
        message.chat.report("edited_message", message)

    def tap(self, label: str | Button, where: Message | Chat | None = None) -> Tap:
        """Taps a button by its text, on a message or on a chat's latest message that has it.

        The chat is by default his private one. The answer is on the tap once the bot has run.
        """
        text = label if isinstance(label, str) else label.text
        message = where if isinstance(where, Message) else (where or self.chat).find(button=text)
        button = message.button(label) if isinstance(label, str) else label
        if button is None:
            raise LookupError(f"No button {text!r} on {message}")
        if button.data is None:
            raise ValueError(f"{button.text!r} is a link: open {button.url} instead.")
        tap = self.send_data(button.data, message)
        tap.label = button.text
        return tap

    def send_data(self, data: str, message: Message) -> Tap:
        """A tap with any data at all, as a stale or a doctored client can send."""
        telegram = self.telegram
        tap = Tap(str(len(telegram.taps) + 1), self, message, data, telegram.clock.now())
        telegram.taps[tap.id] = tap
        telegram.timeline.append(tap)
        self.taps.append(tap)
        inaccessible = {"chat": message.chat.json(), "message_id": message.id, "date": 0}
        query = {
            "id": tap.id,
            "from": self.json(),
            "message": inaccessible if message.deleted else message.json(),
            "chat_instance": str(message.chat.id),
            "data": data,
        }
        telegram.updates.add("callback_query", query, self.id)
        return tap

    def open_link(self, url: str, *, group: Group | None = None) -> Message | None:
        """Follows a link to the bot and presses Start. A `startgroup` link needs the group."""
        if not self.telegram.is_link_to_bot(url):
            raise ValueError(f"{url} does not lead to the bot.")
        query = parse_qs(urlsplit(url).query, keep_blank_values=True)
        if "startgroup" in query:
            return self._add_bot(group, query)
        if "start" not in query and self.chat.started:
            return None
        payload = query.get("start", [""])[0]
        return self.write(f"/start {payload if _START_PAYLOAD.fullmatch(payload) else ''}")

    def join(self, group: Group) -> None:
        """Joins a group."""
        group.add(self)

    def leave(self, group: Group) -> None:
        """Leaves a group."""
        group.remove(self)

    def block(self) -> None:
        """Blocks the bot."""
        self._set_blocked(True)

    def unblock(self, *, restart: bool = True) -> None:
        """Unblocks the bot. With `restart` he also sends /start, as the Restart button does."""
        self._set_blocked(False)
        if restart:
            self.write("/start")

    def delete_account(self) -> None:
        """Deletes his account, which Telegram does not tell a bot."""
        self.is_deleted = True

    def _add_bot(self, group: Group | None, query: dict[str, list[str]]) -> Message:
        if group is None:
            raise ValueError("This link adds the bot to a group: say which.")
        bot = self.telegram.bot
        if not group.member(bot).is_present:
            group.add(bot)
        if rights := query.get("admin", [""])[0].split():
            group.promote(bot, [f"can_{right}" for right in rights])
        return self.write(f"/start@{bot.username} {query['startgroup'][0]}", group)

    def _set_blocked(self, blocked: bool) -> None:
        self.chat.blocked = blocked
        member = {"status": "member", "user": self.telegram.bot.json()}
        kicked = member | {"status": "kicked", "until_date": 0}
        old, new = (member, kicked) if blocked else (kicked, member)
        self.chat.report_membership("my_chat_member", self, old, new)

    def _body(self, text: str, html: bool) -> Text:
        def find_user(id: int) -> Json | None:
            person = self.telegram.people.get(id)
            return person.json() if person else None

        return parse_html(text, find_user) if html else parse_plain(text)

    def _send(
        self, to: Chat | None, topic: int | None, reply_to: Message | None, **content: Any
    ) -> Message:
        chat = to or (reply_to.chat if reply_to else self.chat)
        topic = reply_to.topic if reply_to else topic
        return self._post(chat, self, topic=topic, reply_to=reply_to, **content)

    def _post(self, chat: Chat, sender: Account, **fields: Any) -> Message:
        if isinstance(chat, Group):
            if not chat.member(self).is_present or chat.migrated_to:
                raise ValueError(f"{self.name} cannot write in {chat.title}.")
        elif chat is not self.chat:
            raise ValueError(f"That is not the private chat of {self.name}.")
        else:
            if self.chat.blocked:
                self._set_blocked(False)
            self.chat.started = True
        return chat.post(sender, **fields)
