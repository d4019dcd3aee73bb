"""What a step of the table wants shown. The views turn each notice into messages."""

from dataclasses import dataclass
from typing import Literal

from bot.table.phrases import Phrase
from bot.table.state import Motion, Person
from engine import Event, Phase, Seat, TownView, Words

Channel = Literal["town", "link", "hall", "last_words", "referee", "council", "story"]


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
    narration: tuple[str, ...] = ()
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
    text: str | Phrase
    # Lines to the town and last words go to the group instead.
    readers: tuple[Person, ...] = ()


@dataclass(frozen=True)
class DeleteMessage:
    message: int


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
)
