"""A game's timers, and the ways in which they stand still or move."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from engine import Seat


class Timer(StrEnum):
    END = "end"
    PICKS = "picks"
    FIRST_PICKS = "first_picks"
    REMIND = "remind"
    REMIND_PICKS = "remind_picks"
    REMIND_SPEAK = "remind_speak"
    ROLL_CALL = "roll_call"
    # While this is pending, Ready cannot end the talk (G15).
    MINIMUM_TALK = "minimum_talk"
    # A night does not end before this, even if all have moved (Q24).
    MINIMUM_NIGHT = "minimum_night"
    # All have moved, and the stage ends then (Q24).
    CLOSE = "close"
    # Followed by a seat: a computer player's turn.
    COMPUTER = "computer"
    # The same for his turn to speak, and for his vote where he first hears the talk out.
    COMPUTER_TALK = "computer_talk"
    COMPUTER_VOTE = "computer_vote"
    RELEASE = "release"
    # Telegram does not say that a message was deleted, so a quiet lobby or ballot is looked at.
    LOOK = "look"
    EXPIRE = "expire"
    REPEAT_MUTED = "repeat_muted"
    # While this is pending, a buried lobby does not return to the foot of its chat.
    LOBBY_REST = "lobby_rest"
    LAST_CALL = "last_call"


DEADLINES = (Timer.PICKS, Timer.FIRST_PICKS, Timer.END)
COMPUTERS_TIMERS = (Timer.COMPUTER, Timer.COMPUTER_TALK, Timer.COMPUTER_VOTE)
BEFORE_END = (Timer.REMIND, Timer.REMIND_SPEAK, Timer.ROLL_CALL)
# A stage waits this long for its prompts at most. The sender gives up on one player's much sooner.
LONGEST_HOLD = 600.0
LONGEST_UNSEEN = {"live": 30.0, "forum": 3600.0}

PauseCause = Literal["host", "muted", "fault"]


def turn_of(computer: Seat, timer: Timer = Timer.COMPUTER) -> str:
    return f"{timer} {computer}"


@dataclass
class Pause:
    cause: PauseCause
    since: float
    expires_at: float | None
    # When it expires the game goes on, instead of being closed as abandoned.
    is_timed: bool = False
    # The players agreed to it, so they can also agree to end it.
    is_agreed: bool = False
    # When a muted bot next says so in the group.
    repeats_at: float | None = None


@dataclass
class PromptWait:
    """The stage's prompts are still on their way."""

    # The timers count from here; they move only if the prompts take longer.
    planned_start: float
    gives_up_at: float


@dataclass
class Timetable:
    due: dict[str, float] = field(default_factory=dict)
    hold: PromptWait | None = None
    pause: Pause | None = None

    @property
    def deadline(self) -> float:
        return self.due[Timer.END]

    @property
    def computer_turns(self) -> list[float]:
        """When computers are due to move. No stage waits for their turns to speak."""
        moving = (f"{Timer.COMPUTER} ", f"{Timer.COMPUTER_VOTE} ")
        return [at for name, at in self.due.items() if name.startswith(moving)]

    def next(self) -> tuple[str, float] | None:
        if pause := self.pause:
            if pause.expires_at and pause.repeats_at and pause.repeats_at < pause.expires_at:
                return Timer.REPEAT_MUTED, pause.repeats_at
            return (Timer.EXPIRE, pause.expires_at) if pause.expires_at else None
        if self.hold:
            return Timer.RELEASE, self.hold.gives_up_at
        return min(self.due.items(), key=lambda timer: timer[1], default=None)

    def release(self, now: float) -> float:
        """Starts the clock, and returns how much later than planned."""
        delay = max(now - self.hold.planned_start, 0.0) if self.hold else 0.0
        self.hold = None
        self.shift(delay)
        return delay

    def shift(self, seconds: float) -> None:
        self.due = {name: at + seconds for name, at in self.due.items()}
        if self.hold:
            self.hold.planned_start += seconds
            self.hold.gives_up_at += seconds

    def extend(self, seconds: float) -> None:
        """Moves the stage's end, and every timer that was set by it."""
        # Picks have an hour of their own, unless that is the stage's end.
        picks = [name for name in DEADLINES if self.due.get(name) == self.deadline]
        if not any(self.due.get(name, self.deadline) < self.deadline for name in DEADLINES):
            picks.append(Timer.REMIND_PICKS)
        for name in self.due.keys() & {*picks, *BEFORE_END}:
            self.due[name] += seconds

    def is_near(self, instant: float) -> bool:
        """Whether a deadline falls before then."""
        return any(self.due.get(name, instant) < instant for name in DEADLINES)

    def keep_open_until(self, earliest: float) -> bool:
        """Moves the deadlines that would fall sooner, and says whether there were any."""
        early = [name for name in DEADLINES if self.due.get(name, earliest) < earliest]
        self.due.update(dict.fromkeys(early, earliest))
        return bool(early)
