"""Failures that a test orders in advance."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.playground.stand_in.wire import ApiError, Call, too_many_requests


class Trouble(Enum):
    """What can go wrong with a call."""

    FLOOD = auto()
    SERVER_ERROR = auto()
    BAD_GATEWAY = auto()
    TIMEOUT = auto()
    DROPPED_CONNECTION = auto()


@dataclass(frozen=True, slots=True)
class Delay:
    """A wait after which the call succeeds. None: until the fault is lifted."""

    seconds: float | None


class NoReply(Exception):
    """The caller hears nothing: he waits in vain, or his connection breaks."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.name)
        self.trouble = trouble


@dataclass(slots=True)
class Fault:
    """What `StandIn.fail` or `delay` ordered. `hits` counts the calls that it has met."""

    trouble: Trouble | Delay
    method: str | None
    chat: int | None
    when: Callable[[Call], bool] | None
    # None: until it is lifted.
    times_left: int | None
    after_effect: bool
    retry_after: int
    hits: int = 0
    lifted: asyncio.Event = field(default_factory=asyncio.Event)

    def lift(self) -> None:
        """Ends the fault, and lets the calls that it holds go on."""
        self.times_left = 0
        self.lifted.set()

    def strikes(self, call: Call) -> bool:
        """Whether this call is to fail, which is then counted."""
        if (
            self.times_left == 0
            or self.method not in (None, call.method)
            or self.chat not in (None, call.chat)
            or (self.when and not self.when(call))
        ):
            return False
        self.hits += 1
        if self.times_left is not None:
            self.times_left -= 1
        return True

    def error(self) -> Exception:
        """What the caller gets in place of a result."""
        assert isinstance(self.trouble, Trouble), "a delayed call gets its result"
        match self.trouble:
            case Trouble.FLOOD:
                return too_many_requests(self.retry_after)
            case Trouble.SERVER_ERROR:
                return ApiError(500, "Internal Server Error")
            case Trouble.BAD_GATEWAY:
                return ApiError(502, "Bad Gateway")
        return NoReply(self.trouble)
