"""What a command on the table wants shown. The views turn each notice into messages."""

from dataclasses import dataclass
from typing import Literal

from bot.table.discussion import Remark
from bot.table.phrases import Phrase
from bot.table.referee_state import Passage
from bot.table.state import Motion, Person, Table
from engine import Event, Phase, Seat, TownView, Words

# The last two are a referee's.
Channel = Literal[
    "town", "link", "hall", "last_words", "referee", "council", "story", "announcement"
]


@dataclass(frozen=True)
class ActionButton:
    """A button that runs the named command on this game."""

    label: Phrase
    name: str
    args: tuple[object, ...] = ()


@dataclass(frozen=True)
class Say:
    phrase: Phrase
    # None is the group.
    reader: Person | None = None
    actions: tuple[ActionButton, ...] = ()
    leads_to_group: bool = False
    # For a referee: the seat to which his reply to this message goes.
    reply_to: Seat | None = None


@dataclass(frozen=True)
class ShowLobby:
    to_foot: bool = False
    doubted: bool = False


@dataclass(frozen=True)
class Dealt:
    events: list[Event]


@dataclass(frozen=True)
class Happened:
    """Events in mid-phase, or with `closed`, the outcome of that phase."""

    events: list[Event]
    departed: tuple[Seat, ...] = ()
    closed: Phase | None = None
    story: tuple[Passage, ...] = ()
    # Who has changed his role, and gets its card.
    recast: tuple[Seat, ...] = ()


@dataclass(frozen=True)
class Resumed:
    """Says why, and repeats what the stage asks of everybody."""

    reason: Phrase


@dataclass(frozen=True)
class ShowBallot:
    to_foot: bool = False
    opening: bool = False
    doubted: bool = False


@dataclass(frozen=True)
class CloseBallot:
    """The ballot or a later step as it stood at its end, with the news that headed it."""

    town: TownView
    news: tuple[Event, ...] = ()
    # Its report waits, and a referee may yet enter a vote.
    is_held: bool = False
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class ShowOwnBallot:
    """Under masks everybody votes in private."""

    seat: Seat
    opening: bool = False


@dataclass(frozen=True)
class ShowMenu:
    seat: Seat
    phase: Phase
    cause: Literal["prompt", "tap", "partner", "news", "deadline"]
    words: Words = ()


@dataclass(frozen=True)
class ShowOffer:
    seat: Seat


@dataclass(frozen=True)
class ShowMotion:
    motion: Motion
    result: Literal["carried", "decided", "lapsed"] | None = None


@dataclass(frozen=True)
class ChatLine:
    channel: Channel
    seat: Seat
    text: str | Phrase | Remark
    # Lines to the town and last words go to the group instead.
    readers: tuple[Person, ...] = ()


@dataclass(frozen=True)
class DeleteMessage:
    message: int


@dataclass(frozen=True)
class MovesClosed:
    """The deadline has passed, and the report waits for the referees."""


@dataclass(frozen=True)
class Outlook:
    """What a waiting report will say, with a copy of the table as it will then stand."""

    table: Table
    news: Happened


@dataclass(frozen=True)
class ShowNarration:
    """A referee's panel of his story, and of the report if that waits for it."""

    reader: Person
    outlook: Outlook | None
    to_foot: bool = False


@dataclass(frozen=True)
class CloseNarration:
    """That panel has served, and this takes its place."""

    reader: Person
    reason: Phrase


@dataclass(frozen=True)
class PreviewStory:
    reader: Person
    outlook: Outlook | None


@dataclass(frozen=True)
class LastStory:
    """What the referees had written when the game ended without a report."""

    story: tuple[Passage, ...]


@dataclass(frozen=True)
class FromReferee:
    """A referee's message. A reader of None is the group."""

    passage: Passage
    addressee: Phrase
    readers: tuple[Person | None, ...]
    # The use of the further topic in which the group reads it.
    topic: str | None = None


@dataclass(frozen=True)
class BriefReferee:
    """Somebody has become a referee in mid-game."""

    reader: Person


Notice = (
    Say
    | ShowLobby
    | Dealt
    | Happened
    | Resumed
    | ShowBallot
    | CloseBallot
    | ShowOwnBallot
    | ShowMenu
    | ShowOffer
    | ShowMotion
    | ChatLine
    | DeleteMessage
    | MovesClosed
    | ShowNarration
    | CloseNarration
    | PreviewStory
    | LastStory
    | FromReferee
    | BriefReferee
)
