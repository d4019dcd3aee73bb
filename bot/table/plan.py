"""A planned game, once or weekly: what is stored of it, and when its next step is due."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from bot.table import wall_clock
from bot.table.setup import DAY, MINUTE, Pace
from bot.table.state import Person, Place, Rights

WEEK = timedelta(weeks=1)

# How long before the game its sign-up message returns, and those who signed up are reminded.
ANNOUNCEMENT_LEAD = DAY
REMINDER_LEAD = 15 * MINUTE
# A lobby that cannot open, because of another game or an outage, may open this much later.
LONGEST_DELAY = 30 * MINUTE
# A weekly plan stops after this many games in a row that nobody joined.
MOST_UNJOINED = 2

PlanStep = Literal["announce", "remind", "open", "review"]


@dataclass
class Plan:
    id: str
    place: Place
    mode: str
    pace: Pace
    # None for an anonymous admin, and once he has left or been forgotten.
    host: Person | None
    # What Telegram said when the plan was made, or has said since: a job cannot ask it.
    host_is_admin: bool
    rights: Rights
    # The next game's time on the group's clock. It stays when the zone or its offset changes.
    local_time: datetime
    zone: str
    is_weekly: bool
    # Otherwise the zone is the mode's, and the sign-up message says so.
    zone_is_chosen: bool = True
    step: PlanStep = "open"
    # Counts the weeks, so that an earlier week's buttons are stale.
    edition: int = 0
    # The next game's sign-up message has been posted.
    is_shown: bool = True
    # The group has been told that the lobby cannot open yet.
    is_delayed: bool = False
    # The last lobby, until it is known whether anybody joined it.
    lobby: str | None = None
    unjoined: int = 0

    @property
    def starts_at(self) -> float:
        return wall_clock.instant_of(self.local_time, self.zone)

    @property
    def announces_at(self) -> float:
        return self.starts_at - ANNOUNCEMENT_LEAD

    @property
    def due_at(self) -> float:
        leads = {"announce": ANNOUNCEMENT_LEAD, "remind": REMINDER_LEAD}
        return self.starts_at - leads.get(self.step, 0)

    def first_step(self, now: float) -> PlanStep:
        """For a sign-up message that is posted now: no step follows hard on it."""
        left = self.starts_at - now
        if left > 2 * ANNOUNCEMENT_LEAD:
            return "announce"
        return "remind" if left > REMINDER_LEAD + 5 * MINUTE else "open"

    def move_on(self, now: float) -> None:
        """To the first later week that is still ahead."""
        self.local_time += WEEK
        while self.starts_at <= now:
            self.local_time += WEEK
        self.edition += 1
        self.step, self.is_shown, self.is_delayed = "announce", False, False

    def clashes_with(self, other: "Plan") -> bool:
        """Whether some lobby of one would open in the same place too close to one of the other."""
        earlier, later = sorted((self, other), key=lambda plan: plan.starts_at)
        gap, week = later.starts_at - earlier.starts_at, WEEK.total_seconds()
        if earlier.is_weekly:
            on_the_clock = wall_clock.local_time(later.starts_at, earlier.zone) - earlier.local_time
            gap = min(on_the_clock.total_seconds() % week, -on_the_clock.total_seconds() % week)
        return self.place.address == other.place.address and gap < LONGEST_DELAY
