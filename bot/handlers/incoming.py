"""What can come in, in the bot's own terms."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, TypeVar

from bot.handlers.arguments import Parameter, Values
from bot.messages import Address
from bot.table.context import Actor
from bot.table.phrases import Refusal
from bot.table.state import Place, Rights

T = TypeVar("T")


@dataclass(frozen=True)
class Author:
    id: int
    name: str
    # His client's language, as one of ours.
    language: str
    username: str | None = None


class Membership(Enum):
    """What Telegram said of the sender's place in the group that a request concerns."""

    # Also where nobody asked, and where Telegram never tells this bot.
    MEMBER = auto()
    # He has left, is banned, or was never in it.
    OUTSIDER = auto()
    # The check failed for a passing reason, so `is_admin` is not known either.
    CHECK_FAILED = auto()


@dataclass(frozen=True)
class Attachment:
    """A file that was sent to the bot: Telegram's id for it, and its size in bytes."""

    id: str
    size: int
    # None until it has been fetched, and if that has failed.
    content: bytes | None = None


@dataclass(frozen=True, kw_only=True)
class Request:
    """A command, a tap, or a deep link, which stands for a tap."""

    via: Literal["command", "tap", "link"]
    name: str
    args: tuple[str, ...]
    # None for an anonymous admin or a channel.
    author: Author | None
    place: Place
    message: int | None = None
    # Sent as /command@this_bot.
    addressed: bool = False
    # The writer of the message that it replies to.
    about: int | None = None
    # The arguments as they were typed, line breaks and all.
    tail: str = ""
    # What its route's parameters have read in them.
    values: Values = field(default_factory=dict)
    # The names in it that are links to accounts: the text, and the person.
    mentions: tuple[tuple[str, int], ...] = ()
    # It only looks like a command. `name` is what may have been meant, or empty.
    is_mistyped: bool = False
    is_caption: bool = False
    file: Attachment | None = None
    # It is in a thread of replies, such as a post's comments, where only a quoting answer lands.
    is_in_thread: bool = False
    # It is a comment on a post of the group's channel.
    is_comment: bool = False
    # When a tap reached the bot, on the steady clock.
    arrived_at: float = 0.0
    # For a reply that stands for a command: the page that it answers, and the reply as talk.
    replied_page: str = ""
    talk: "Talk | None" = None
    # Found out from Telegram, for the routes that ask.
    is_admin: bool = False
    membership: Membership = Membership.MEMBER
    rights: Rights = field(default_factory=Rights)
    # False once the sender has had his share of the chat's messages.
    may_reply: bool = True

    @property
    def is_private(self) -> bool:
        return self.place.address.is_private

    @property
    def is_member(self) -> bool:
        """False only if Telegram said so."""
        return self.membership is not Membership.OUTSIDER

    @property
    def is_from_group(self) -> bool:
        """Whether an anonymous admin has sent it, in the group's name."""
        return self.author is None and self.is_admin

    @property
    def person(self) -> int | None:
        return self.author.id if self.author else None

    @property
    def actor(self) -> Actor:
        return Actor(self.person, self.is_admin)

    @property
    def says_more(self) -> bool:
        """Whether its message holds more than a command, and so could be a way to talk."""
        return self.via == "command" and bool(self.args or self.is_caption)

    def value(self, parameter: Parameter[T]) -> T | None:
        return self.values.get(parameter)

    def require_author(self) -> Author:
        if not self.author:
            raise Refusal("anonymous")
        return self.author

    def word(self, index: int) -> str:
        """A part of a button's data or a link's payload. A forged one may lack it."""
        if index >= len(self.args):
            raise Refusal("stale")
        return self.args[index]

    def number(self, index: int) -> int:
        word = self.word(index)
        if not (word.isascii() and word.isdigit() and len(word) <= 16):
            raise Refusal("stale")
        return int(word)


@dataclass(frozen=True, kw_only=True)
class Talk:
    """Any other message. Its text is None if it is a sticker, a photo or the like."""

    author: Author | None
    place: Place
    message: int
    text: str | None
    # The links in the bot's message that it replies to.
    reply_links: tuple[str, ...]
    is_reply: bool
    is_from_group: bool
    is_old: bool
    # It is forwarded, or holds a block of quotation.
    is_quotation: bool = False
    # In a private chat: its text or its caption as HTML, and its photo's file id.
    html: str | None = None
    photo: str | None = None
    # The writer of the message that it replies to.
    about: int | None = None


@dataclass(frozen=True)
class Edited:
    """A message in a private chat, as it reads after an edit."""

    talk: Talk


@dataclass(frozen=True)
class BotStatus:
    """The bot was added to a group or put out of it, or its rights there changed."""

    place: Place
    author: Author
    was_present: bool
    is_present: bool
    can_write: bool
    rights: Rights
    is_old: bool


@dataclass(frozen=True)
class BotAdded:
    """The service message that says that somebody has added the bot to a group."""

    chat: int


@dataclass(frozen=True)
class Blocking:
    person: int
    blocked: bool


@dataclass(frozen=True)
class MemberLeft:
    chat: int
    person: int


@dataclass(frozen=True)
class Migration:
    old: int
    new: int


@dataclass(frozen=True)
class TopicReopened:
    address: Address


@dataclass(frozen=True)
class PinNotice:
    """The service message that one of the bot's own pins has left."""

    address: Address
    message: int


Incoming = (
    Request
    | Talk
    | Edited
    | BotStatus
    | BotAdded
    | Blocking
    | MemberLeft
    | Migration
    | TopicReopened
    | PinNotice
)
