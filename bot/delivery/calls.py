"""One planned call to Telegram, and how urgent it is."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from bot.messages import Address, Post, Priority
from bot.storage.outbox import Queued
from bot.storage.outbox_rows import OutboxRow, ShownPanel


class CallKind(Enum):
    SEND = auto()
    EDIT = auto()
    # Relayed lines are added to an earlier message, by an edit.
    APPEND = auto()
    # A deletion, a pin or an unpin.
    TIDY = auto()
    # Asks for the chat's pinned message, to learn without an edit that a panel is still there.
    CHECK = auto()
    # No call: a panel's content stays as it is, but it is pinned, closed or no longer awaited.
    ADJUST = auto()
    # No call: a picture is drawn, so that its upload can follow at once when its turn comes.
    DRAW = auto()
    # No call: the games' clocks stop waiting for this chat.
    RELEASE = auto()


class Urgency(IntEnum):
    """A message's priority, refined by what the call does. Players wait for the first four."""

    REPORT = auto()
    PROMPT = auto()
    # The next page of a private menu.
    MENU_PAGE = auto()
    # A change to a game's open panel in the group, such as a vote on the ballot.
    TALLY = auto()
    REPLY = auto()
    CHAT = auto()
    COSMETIC = auto()

    @classmethod
    def of(cls, priority: Priority) -> "Urgency":
        return cls[priority.name]


class Tier(IntEnum):
    """A call of an earlier tier always goes before one of a later tier."""

    AWAITED = auto()
    # It spends none of Telegram's allowance.
    FREE = auto()
    LESSER = auto()


@dataclass(frozen=True, slots=True)
class PlannedCall:
    """One call, and the rows that it settles."""

    kind: CallKind
    rows: tuple[OutboxRow, ...]
    message: Queued
    urgency: Urgency
    # The panel that it changes, if that is in the chat already.
    shown: ShownPanel | None = None
    not_before: float = 0
    # The message that an APPEND edits.
    target: int = 0
    # A picture that has been drawn.
    png: bytes = b""

    @property
    def to(self) -> Address:
        return self.rows[0].to

    @property
    def id(self) -> int:
        """Its first row's, which gives its place in the chat's order."""
        return self.rows[0].id

    @property
    def since(self) -> float:
        """When it began to wait, on the steady clock."""
        return self.rows[0].since

    @property
    def is_free(self) -> bool:
        return self.kind in (CallKind.TIDY, CallKind.CHECK) or self.is_local

    @property
    def is_local(self) -> bool:
        """Whether it is done without Telegram."""
        return self.kind in (CallKind.ADJUST, CallKind.DRAW, CallKind.RELEASE)

    @property
    def is_awaited(self) -> bool:
        return self.urgency <= Urgency.TALLY

    @property
    def is_relayed(self) -> bool:
        return isinstance(self.message, Post) and self.message.relayed

    @property
    def tier(self) -> Tier:
        return Tier.FREE if self.is_free else Tier.AWAITED if self.is_awaited else Tier.LESSER

    @property
    def was_parked(self) -> bool:
        return any(row.parked_until is not None for row in self.rows)


@dataclass(frozen=True, slots=True)
class Turn:
    """A call, and the earliest moment that its chat allows for it."""

    at: float
    call: PlannedCall
