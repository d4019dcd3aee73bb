"""Chats and their messages, as they now stand."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Protocol

from bot.clock import Clock
from bot.messages import Button, Keyboard
from bot.playground.stand_in.files import Files
from bot.playground.stand_in.keyboards import keyboard_json
from bot.playground.stand_in.markup import Text, covered_text
from bot.playground.stand_in.updates import UpdateQueue
from bot.playground.stand_in.wire import Json, Upload


class ChatServer(Protocol):
    """What a chat needs of the stand-in."""

    clock: Clock
    clock_lag: float
    privacy_mode: bool
    bot: Account
    chats: dict[int, Chat]
    files: Files
    updates: UpdateQueue

    def record(self, entry: Message) -> None:
        """Adds a message to the timeline."""


@dataclass(eq=False, repr=False)
class Account:
    """A user or a bot."""

    id: int
    name: str
    username: str | None = None
    language: str | None = None
    is_bot: bool = False

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def json(self) -> Json:
        """The Bot API's User."""
        optional = {"username": self.username, "language_code": self.language}
        user = {"id": self.id, "is_bot": self.is_bot, "first_name": self.name}
        return user | {name: value for name, value in optional.items() if value}


@dataclass(eq=False, repr=False, slots=True)
class Message:
    """A message as it now stands, with what it said before."""

    chat: Chat
    id: int
    sender: Account
    at: float
    # The text, or the caption of a file.
    body: Text = field(default_factory=Text)
    keyboard: Keyboard = ()
    topic: int | None = None
    reply_to: Message | None = None
    protected: bool = False
    photo: Upload | None = None
    document: Upload | None = None
    # What happened, in a service message: `{"new_chat_members": […]}`.
    service: Json = field(default_factory=dict)
    # Any other fields of the Bot API's Message, such as `sender_chat` or `sticker`.
    extra: Json = field(default_factory=dict)
    edited_at: float | None = None
    # What it said before each edit.
    earlier: list[tuple[Text, Keyboard]] = field(default_factory=list)
    deleted: bool = False
    # The emoji with which the bot has reacted.
    reaction: str | None = None

    def __repr__(self) -> str:
        buttons = "".join(f" [{button.text}]" for button in self.buttons)
        return f"<{self.sender.name}: {self.text or self.service!r}{buttons}>"

    @property
    def text(self) -> str:
        """Its text or caption, without markup."""
        return self.body.plain

    @property
    def entities(self) -> list[Json]:
        """Its formatting and links, as the Bot API's entities."""
        return self.body.entities

    @property
    def buttons(self) -> list[Button]:
        """Its buttons, row after row."""
        return [button for row in self.keyboard for button in row]

    @property
    def from_bot(self) -> bool:
        """Whether our bot sent it."""
        return self.sender is self.chat.telegram.bot

    @property
    def thread(self) -> Message | None:
        """The message at which its chain of replies starts, such as a channel's post."""
        root = self.reply_to
        while root and root.reply_to:
            root = root.reply_to
        return root

    def marked(self, kind: str) -> list[str]:
        """The pieces of text under entities of one type, such as `bold` or `text_mention`."""
        return [covered_text(self.text, each) for each in self.entities if each["type"] == kind]

    def button(self, label: str) -> Button | None:
        """The button with this very text, or else the first that contains it."""
        exact = (button for button in self.buttons if button.text == label)
        partial = (button for button in self.buttons if label in button.text)
        return next(exact, None) or next(partial, None)

    def edit(self, body: Text, keyboard: Keyboard) -> None:
        """Replaces its text and buttons, and keeps the old ones in `earlier`."""
        self.earlier.append((self.body, self.keyboard))
        self.body, self.keyboard = body, keyboard
        self.edited_at = self.chat.telegram.clock.now()
        self.chat.revision += 1

    def delete(self) -> None:
        """Deletes it, which Telegram does not tell a bot."""
        self.deleted = True
        self.chat.revision += 1
        self.chat.unpin(self)

    def json(self, *, nested: bool = False) -> Json:
        """The Bot API's Message. A `nested` one lacks the message that it answers."""
        json = {
            "message_id": self.id,
            "from": self.sender.json(),
            "chat": self.chat.json(),
            "date": self.chat.date(self.at),
            **self._content_json(),
            **self.chat.thread_json(self),
            **self.service,
            **self.extra,
        }
        # In a topic, a message that answers nothing is a reply to the topic's first message.
        answered = self.reply_to or (self.chat.message(self.topic) if self.topic else None)
        if answered and answered is not self and not answered.deleted and not nested:
            json["reply_to_message"] = answered.json(nested=True)
        if self.edited_at is not None:
            json["edit_date"] = self.chat.date(self.edited_at)
        if self.protected:
            json["has_protected_content"] = True
        if self.keyboard:
            json["reply_markup"] = keyboard_json(self.keyboard)
        return json

    def _content_json(self) -> Json:
        json: Json = {}
        if upload := self.photo or self.document:
            json = self.chat.telegram.files.json("photo" if self.photo else "document", upload)
        if self.text:
            json["caption" if upload else "text"] = self.text
        if self.entities:
            json["caption_entities" if upload else "entities"] = self.entities
        return json


class Chat(ABC):
    """A private chat or a group, with all its messages."""

    def __init__(self, telegram: ChatServer, id: int) -> None:
        self.telegram = telegram
        self.id = id
        # Every message there ever was, the deleted ones too.
        self.history: list[Message] = []
        self.pins: list[Message] = []
        # The reactions that the admins allow, or None for all.
        self.allowed_reactions: list[str] | None = None
        # Rises with every visible change.
        self.revision = 0
        telegram.chats[id] = self

    @property
    def messages(self) -> list[Message]:
        """What can be read now, without service messages."""
        return [each for each in self.history if not each.deleted and not each.service]

    @property
    def bot_messages(self) -> list[Message]:
        """The bot's messages that can be read now."""
        return [message for message in self.messages if message.from_bot]

    @property
    def texts(self) -> list[str]:
        """What the bot's messages now say."""
        return [message.text for message in self.bot_messages]

    @property
    def last(self) -> Message:
        """The bot's latest message."""
        return self.find("")

    @property
    def pinned(self) -> Message | None:
        """The latest of the pinned messages."""
        return max(self.pins, key=lambda message: message.id, default=None)

    @property
    def pin_notices(self) -> list[Message]:
        """The service messages that pins have left, and that nobody has deleted."""
        notices = (each for each in self.history if "pinned_message" in each.service)
        return [notice for notice in notices if not notice.deleted]

    def find(self, text: str = "", *, button: str | None = None) -> Message:
        """The bot's latest message that contains this text and has this button."""
        for message in reversed(self.bot_messages):
            if text in message.text and (button is None or message.button(button)):
                return message
        wanted = f"{text!r}" + (f" and a button {button!r}" if button else "")
        raise LookupError(f"No message with {wanted}. The latest: {self.bot_messages[-3:]}")

    def message(self, id: int) -> Message | None:
        """The message with this id, unless it was deleted."""
        message = self.history[id - 1] if 0 < id <= len(self.history) else None
        return None if message is None or message.deleted else message

    def append(self, sender: Account, **fields: Any) -> Message:
        """Adds a message without telling the bot."""
        message = Message(self, len(self.history) + 1, sender, self.telegram.clock.now(), **fields)
        self.history.append(message)
        self.telegram.record(message)
        self.revision += 1
        return message

    def post(self, sender: Account, **fields: Any) -> Message:
        """Appends a message and tells the bot, if it may see it."""
        message = self.append(sender, **fields)
        self.report("message", message)
        return message

    def report(self, kind: str, message: Message) -> None:
        """Queues an update about a message, if the bot may see it."""
        if self.bot_sees(message):
            self.telegram.updates.add(kind, message.json(), self.id)

    def pin(self, message: Message, by: Account) -> None:
        """Pins a message, which posts a service message."""
        if message not in self.pins:
            self.pins.append(message)
            pinned = {"pinned_message": message.json(nested=True)}
            self.post(by, service=pinned, topic=message.topic)

    def unpin(self, message: Message) -> None:
        """Unpins a message, if it is pinned."""
        if message in self.pins:
            self.pins.remove(message)
            self.revision += 1

    def report_membership(self, kind: str, by: Account, old: Json, new: Json) -> None:
        """Queues an update about a change of somebody's status."""
        change = {
            "chat": self.json(),
            "from": by.json(),
            "date": self.date(self.telegram.clock.now()),
            "old_chat_member": old,
            "new_chat_member": new,
        }
        self.telegram.updates.add(kind, change, self.id)

    def date(self, at: float) -> int:
        """An instant as Telegram's own clock shows it."""
        return int(at - self.telegram.clock_lag)

    def thread_json(self, message: Message) -> Json:
        """The fields that place a message in a topic or a thread."""
        return {}

    def bot_sees(self, message: Message) -> bool:
        """Whether Telegram delivers this message to the bot."""
        return True

    def bot_may(self, right: str) -> bool:
        """Whether the bot has this admin right here."""
        return True

    def topic_to_write_in(self, thread: int) -> int | None:
        """The topic for the bot's message. Raises Telegram's error if it may not write there."""
        return None

    @abstractmethod
    def check_access(self) -> None:
        """Raises Telegram's error if the chat is out of the bot's reach."""

    @abstractmethod
    def json(self) -> Json:
        """The Bot API's Chat."""
