"""What the bot has to say, as plain data: views make it, the outbox keeps it, delivery sends it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

Style = Literal["danger", "success", "primary"]


@dataclass(frozen=True, slots=True)
class Address:
    """A private chat (a positive id), a group, or one topic of a group."""

    chat: int
    topic: int | None = None

    @property
    def is_private(self) -> bool:
        return self.chat > 0


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None


Keyboard = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True, slots=True)
class Content:
    html: str
    keyboard: Keyboard = ()
    # Cannot be forwarded or saved.
    protected: bool = False

    def __post_init__(self) -> None:
        # `Markup` would escape whatever is joined to it, and Telegram refuses an empty row.
        object.__setattr__(self, "html", str(self.html))
        object.__setattr__(self, "keyboard", tuple(filter(None, self.keyboard)))


class Priority(IntEnum):
    """What a message is to its reader, which decides who goes first when the budget is short."""

    REPORT = 0
    PROMPT = 1
    # The answer to a command or a tap. As a post it is dropped when it is stale or a repeat.
    REPLY = 2
    CHAT = 3
    COSMETIC = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class BaseMessage:
    """What every kind of outgoing message has."""

    to: Address
    priority: Priority = Priority.PROMPT
    game: str | None = None
    # The game's clock waits until this is sent or has failed for good.
    holds_clock: bool = False


@dataclass(frozen=True, slots=True)
class Writer:
    """The person who typed a relayed line, and what to tell him if it is late."""

    chat: int
    slow_down: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Post(BaseMessage):
    """A new message. It keeps its order among its like, and is split if it is too long."""

    content: Content
    # A relayed line: neighbours may share one message, and it is not kept after its game.
    relayed: bool = False
    writer: Writer | None = None
    # A relayed line that must not push an open ballot up: it is added to the lines under it.
    appends: bool = False
    # It may share a message with the post or the new panel that its game sends next.
    joins_next: bool = False
    # The message that it quotes, if that is still there.
    reply_to: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Panel(BaseMessage):
    """A message that is edited in place. Only the newest content for a chat and key is sent.

    Its first sending keeps its order like a post; its edits yield to posts.
    """

    key: str
    content: Content
    pinned: bool = False
    # Delete the message and send it again at the foot of the chat.
    to_foot: bool = False
    # Still waits for an answer, so it returns to the foot after relayed lines have buried it.
    awaited: bool = False
    # It may have been deleted, so it is edited even if nothing has changed.
    doubted: bool = False
    # The last content: unpin it and forget it. A panel that was never sent stays unsent.
    closing: bool = False
    # Nobody waits for this change, so it is gathered with later ones for some seconds.
    unhurried: bool = False
    # A tap's answer has told its reader of this change, so neither it nor earlier `unhurried`
    # ones are worth an edit, unless the content that is shown is `perishable`.
    answered: bool = False
    # This content would mislead its reader after his next move.
    perishable: bool = False
    # The post with which it shares its message. The sender sets this, and keeps it through edits.
    intro: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Edit(BaseMessage):
    """New content for the message whose button was tapped. Only the newest is sent."""

    message: int
    content: Content


@dataclass(frozen=True, slots=True, kw_only=True)
class Deletion(BaseMessage):
    """Deletes somebody's message."""

    message: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Reaction(BaseMessage):
    """Marks somebody's message as understood. It is dropped if it is late or forbidden."""

    message: int
    emoji: str = "✍"


@dataclass(frozen=True, slots=True, kw_only=True)
class Document(BaseMessage):
    """A text file."""

    filename: str
    text: str
    caption: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Picture(BaseMessage):
    """Drawn when its turn comes, off the event loop. If drawing fails it is dropped."""

    # JSON for the painter.
    sketch: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Photo(BaseMessage):
    """A photo that somebody has sent to the bot, by Telegram's id for its file."""

    file: str
    caption: str = ""
    protected: bool = False


Outgoing = Post | Panel | Edit | Deletion | Reaction | Document | Picture | Photo


@dataclass(frozen=True, slots=True)
class Answer:
    """The answer to a tap: the one thing that goes out directly, after the commit."""

    text: str = ""
    alert: bool = False
    url: str | None = None
