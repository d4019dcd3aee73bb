"""Failures that a test orders in advance."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.playground.stand_in.wire import ApiError, Call, too_many_requests


class Trouble(Enum):
    FLOOD = auto()
    SERVER_ERROR = auto()
    BAD_GATEWAY = auto()
    TIMEOUT = auto()
    DROPPED_CONNECTION = auto()


class NoReply(Exception):
    """The caller hears nothing: he waits in vain, or his connection breaks."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.name)
        self.trouble = trouble


@dataclass(slots=True)
class Fault:
    trouble: Trouble
    method: str | None
    chat: int | None
    when: Callable[[Call], bool] | None
    # None: until it is lifted.
    times_left: int | None
    after_effect: bool
    retry_after: int
    hits: int = 0

    def lift(self) -> None:
        self.times_left = 0

    def strikes(self, call: Call) -> bool:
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
        match self.trouble:
            case Trouble.FLOOD:
                return too_many_requests(self.retry_after)
            case Trouble.SERVER_ERROR:
                return ApiError(500, "Internal Server Error")
            case Trouble.BAD_GATEWAY:
                return ApiError(502, "Bad Gateway")
        return NoReply(self.trouble)
